//! Finding the spans that a reply marks as its answer.

use std::cell::OnceCell;
use std::ops::Range;

use super::conventions::Grammar;
use super::json::{self, Brackets};
use super::labels::{self, Weight};
use super::markup::Tag;

const BOXES: [&str; 2] = ["\\boxed{", "\\fbox{"];
const FENCES: [&str; 2] = ["```", "~~~"];

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Kind {
    /// Tags, a box, a fence or a JSON value: the span has an end of its own.
    Enclosed,
    /// The span runs on to the next label.
    Label,
}

pub(super) struct Mark {
    pub kind: Kind,
    pub weight: Weight,
    pub span: Range<usize>,
}

/// The marks that are not enclosed in another, in order. `is_marked` says that the text itself is.
pub(super) fn find(text: &str, grammar: Grammar, is_marked: bool) -> Vec<Mark> {
    let scanner = Scanner { text, grammar, brackets: OnceCell::new() };
    let mut marks: Vec<Mark> = Vec::new();
    let mut last_label: Option<usize> = None;
    let mut at = 0;
    while at < text.len() {
        let expects_answer =
            is_marked || last_label.is_some_and(|label| marks[label].weight == Weight::Firm);
        let Some((mark, end)) = scanner.mark_at(at, expects_answer) else {
            at += 1;
            continue;
        };
        if mark.kind == Kind::Label
            && let Some(label) = last_label.replace(marks.len())
        {
            marks[label].span.end = end;
        }
        marks.push(mark);
        at = end;
    }
    marks
}

/// A mark, and where the search goes on.
type Hit = Option<(Mark, usize)>;

struct Scanner<'a> {
    text: &'a str,
    grammar: Grammar<'a>,
    /// Most replies never need them.
    brackets: OnceCell<Brackets>,
}

impl Scanner<'_> {
    fn mark_at(&self, at: usize, expects_answer: bool) -> Hit {
        match self.text.as_bytes()[at..] {
            [b'<', ..] => self.tags(at),
            [b'\\', ..] => self.boxed(at),
            [b'`' | b'~', ..] => self.fence(at),
            [b'[' | b'{', ..] => self.json(at),
            [b':', ..] => self.label(labels::ending(&self.text[..at])?, at + 1),
            [b'\n', ..] if labels::ends_with_heading(&self.text[..at]) => {
                self.label(Weight::Firm, at + 1)
            }
            [b' ', b'i', b's', b' ' | b'\n' | b'\r', ..] => {
                self.label_without_colon(at, expects_answer)
            }
            _ => None,
        }
    }

    fn closing_bracket(&self, opening: usize) -> Option<usize> {
        self.brackets.get_or_init(|| Brackets::of(self.text)).closing(opening)
    }

    /// A sampler often stops at the closing tag and leaves it out, so the text's end closes it too.
    fn tags(&self, at: usize) -> Hit {
        let opening = Tag::at_start_of(&self.text[at..])?;
        let closing = opening.closing_name()?;
        let mut start = at;
        for (offset, tag) in Tag::all(&self.text[at..]) {
            let end = at + offset + tag.len;
            if tag.is_one_of(&[opening.name]) && !tag.closes {
                // Any before this one were only mentioned.
                start = end;
            } else if tag.is_one_of(&[closing]) {
                return enclosed(Weight::Firm, start..at + offset, end);
            }
        }
        enclosed(Weight::Firm, start..self.text.len(), self.text.len())
    }

    fn boxed(&self, at: usize) -> Hit {
        let start = at + BOXES.iter().find(|name| self.text[at..].starts_with(*name))?.len();
        let end = self.closing_bracket(start - 1).unwrap_or(self.text.len());
        enclosed(Weight::Firm, start..end, end)
    }

    fn fence(&self, at: usize) -> Hit {
        let fence = FENCES.into_iter().find(|fence| self.text[at..].starts_with(fence))?;
        let past_fence = |from: usize| {
            let rest = self.text[from..].trim_start_matches(char::from(fence.as_bytes()[0]));
            self.text.len() - rest.len()
        };
        let start = past_fence(at);
        let end = self.text[start..].find(fence).map_or(self.text.len(), |length| start + length);
        let code = without_language(&self.text[start..end]);
        enclosed(Weight::Loose, end - code.len()..end, past_fence(end))
    }

    fn json(&self, at: usize) -> Hit {
        let rest = &self.text[at..];
        if !json::begins_object(rest) && !json::begins_list(rest, self.grammar.has_actions()) {
            return None;
        }
        let end = self.closing_bracket(at)? + 1;
        enclosed(Weight::Loose, at..end, end)
    }

    fn label(&self, weight: Weight, start: usize) -> Hit {
        Some((Mark { kind: Kind::Label, weight, span: start..self.text.len() }, start))
    }

    /// `The path is` announces an answer only where something else shows that one is coming.
    /// Otherwise what follows is words in a sentence.
    fn label_without_colon(&self, at: usize, expects_answer: bool) -> Hit {
        let before = &self.text[..at];
        let start = at + " is".len();
        let is_set_off = self.text[start + 1..].starts_with(['`', '*', '"', '$', '[', '(']);
        if !expects_answer && !is_set_off && !labels::ends_with_answer(before) {
            return None;
        }
        labels::ending(before)?;
        self.label(Weight::Loose, start)
    }
}

fn enclosed(weight: Weight, span: Range<usize>, end: usize) -> Hit {
    Some((Mark { kind: Kind::Enclosed, weight, span }, end))
}

/// A word right after the fence names the language, unless it is all that there is.
fn without_language(code: &str) -> &str {
    let rest = code.trim_start_matches(|character: char| character.is_ascii_alphanumeric());
    let is_language =
        rest.trim_start_matches(' ').starts_with(['\n', '\r']) && !rest.trim().is_empty();
    if is_language { rest } else { code }
}
