//! Choosing the part of a reply that is its answer.

use super::assemble::{Found, Reading};
use super::conventions::Grammar;
use super::fault::Fault;
use super::json::{self, Field};
use super::labels::Weight;
use super::marks::{self, Kind};
use super::{claim, runs};
use crate::formats::read::source::split_lines;

/// Enough for a string in an object in an object in a fence in tags.
const DEEPEST_MARK: usize = 6;

pub(super) fn answer(reply: &str, grammar: Grammar) -> Reading {
    let chooser = Chooser { grammar, depth: 0 };
    let reading = chooser.last_marked(reply).or_else(|| chooser.unmarked(reply));
    reading.unwrap_or_else(|| {
        Err(Fault::absent("no answer is marked, and no line holds only moves or cells"))
    })
}

#[derive(Clone, Copy)]
struct Chooser<'a> {
    grammar: Grammar<'a>,
    /// How many marks enclose the text.
    depth: usize,
}

impl Chooser<'_> {
    fn last_marked(self, text: &str) -> Option<Reading> {
        let marks = marks::find(text, self.grammar, self.depth > 0);
        marks.into_iter().rev().find_map(|mark| {
            let span = &text[mark.span];
            let reading = match mark.kind {
                Kind::Enclosed => self.enclosed(span),
                Kind::Label => self.labelled(span, mark.weight),
            };
            (mark.weight == Weight::Firm || is_attempt(&reading)).then_some(reading)
        })
    }

    fn enclosed(self, span: &str) -> Reading {
        if self.depth == DEEPEST_MARK {
            return Err(Fault::absent("its marks are nested too deeply"));
        }
        let inside = Self { depth: self.depth + 1, ..self };
        let span = span.trim();
        let is_one_value = || json::Brackets::of(span).closing(0) == Some(span.len() - 1);
        if json::begins_object(span) && is_one_value() {
            return inside.object(span);
        }
        if claim::is_bare_claim(span) {
            return Ok(Found::NoRoute);
        }
        let fault = match runs::whole(span, self.grammar) {
            Ok(found) => return inside.firm_answer(span).unwrap_or(Ok(found)),
            Err(fault) => fault,
        };
        // A list would only find itself as a mark again.
        let is_list = json::begins_list(span, self.grammar.has_actions()) && is_one_value();
        let marked = if is_list { None } else { inside.last_marked(span) };
        marked.or_else(|| claim_in(first_line(span))).unwrap_or(Err(fault))
    }

    /// Prose after an answer's full stop is passed over. But a fence or a box that is never closed
    /// takes in all that follows, and that may hold the real answer.
    fn firm_answer(self, span: &str) -> Option<Reading> {
        if !self.holds_firm_mark(span) {
            return None;
        }
        self.last_marked(span).filter(is_attempt)
    }

    /// At any depth, since a second fence may be left open too.
    fn holds_firm_mark(self, span: &str) -> bool {
        let inside = Self { depth: self.depth + 1, ..self };
        marks::find(span, self.grammar, true).into_iter().any(|mark| {
            // A list is its own mark, and has nothing new inside.
            let is_inner = mark.kind == Kind::Enclosed && mark.span.len() < span.len();
            let looks_inside = is_inner && self.depth < DEEPEST_MARK;
            mark.weight == Weight::Firm || looks_inside && inside.holds_firm_mark(&span[mark.span])
        })
    }

    fn object(self, object: &str) -> Reading {
        let readings = json::fields(object).into_iter().rev().map(|field| match field {
            Field::NoRoute => Ok(Found::NoRoute),
            // `"steps": 6` is a length.
            Field::Answer(value) if value.parse::<u64>().is_ok() => Err(Fault::stray(value)),
            Field::Answer(value) => {
                self.enclosed(json::unquoted(value).as_deref().unwrap_or(value))
            }
        });
        let no_answer = || Err(Fault::absent("no field of the object holds an answer"));
        readings.into_iter().find(is_attempt).unwrap_or_else(no_answer)
    }

    fn labelled(self, span: &str, weight: Weight) -> Reading {
        let first_line = first_line(span);
        if claim::is_bare_claim(first_line) {
            return Ok(Found::NoRoute);
        }
        // `Moves: 3` is a length, even where 3 is an action.
        if weight == Weight::Loose && first_line.trim_matches(['*', ' ', '.']).parse::<u8>().is_ok()
        {
            return Err(Fault::stray(first_line));
        }
        runs::first(span, self.grammar).or_else(|fault| {
            // `Solution:` may head all the working, with the answer at its foot.
            let heads_working = weight == Weight::Firm && !fault.is_botched_answer;
            let below = heads_working.then(|| self.unmarked(span)).flatten();
            below.or_else(|| claim_in(first_line)).unwrap_or(Err(fault))
        })
    }

    /// A claim counts in the closing line, or failing all else in the opening one. In between it is
    /// more likely about a dead end.
    fn unmarked(self, text: &str) -> Option<Reading> {
        let last_line = text.trim_end().rsplit(['\n', '\r']).next().unwrap_or(text);
        claim_in(last_line)
            .or_else(|| runs::last(text, self.grammar))
            .or_else(|| claim_in(first_line(text)))
    }
}

fn is_attempt(reading: &Reading) -> bool {
    reading.as_ref().err().is_none_or(|fault| fault.is_botched_answer)
}

fn claim_in(line: &str) -> Option<Reading> {
    claim::is_in(line).then_some(Ok(Found::NoRoute))
}

/// The first that holds more than decoration.
fn first_line(text: &str) -> &str {
    let mut lines = split_lines(text).map(|line| line.text);
    lines.find(|line| line.contains(char::is_alphanumeric)).unwrap_or_default()
}
