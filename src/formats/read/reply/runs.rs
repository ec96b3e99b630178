//! Joining lines into an answer.

use std::iter::Peekable;

use super::assemble::{Reading, assemble};
use super::conventions::Grammar;
use super::fault::Fault;
use super::lexer;
use super::line::Line;
use super::token::Token;
use crate::formats::read::source::split_lines;

/// A line that is not blank, and whether a blank one stands before it.
struct Filled {
    line: Line,
    follows_gap: bool,
}

fn filled_lines(text: &str, grammar: Grammar) -> Peekable<impl Iterator<Item = Filled>> {
    let mut follows_gap = false;
    let lines = split_lines(text).map(move |line| lexer::read(line.text, grammar));
    let filled = lines.filter_map(move |line| {
        let follows_gap = std::mem::replace(&mut follows_gap, line.is_blank());
        (!line.is_blank()).then_some(Filled { line, follows_gap })
    });
    filled.peekable()
}

fn nothing() -> Fault {
    Fault::absent("the answer is empty")
}

/// For text that must be all answer, up to a full stop.
pub(super) fn whole(text: &str, grammar: Grammar) -> Reading {
    let mut run = Run::default();
    for Filled { mut line, .. } in filled_lines(text, grammar) {
        match line.fault.take() {
            None => run.add(line),
            Some(_) if line.ends_sentence => {
                run.add(line);
                break;
            }
            Some(mut fault) => {
                fault.is_botched_answer |= !run.tokens.is_empty();
                return Err(fault);
            }
        }
    }
    run.finish(grammar)
}

/// For text that begins with the answer, and may go on in prose.
pub(super) fn first(text: &str, grammar: Grammar) -> Reading {
    let mut lines = filled_lines(text, grammar);
    let mut line = lines.next().ok_or_else(nothing)?.line;
    match line.fault.take() {
        None => Run::from(line, &mut lines).finish(grammar),
        Some(_) if line.ends_sentence => assemble(line.tokens, grammar),
        Some(fault) => Err(fault),
    }
}

/// The last run of lines that hold only moves or cells, if there is one.
pub(super) fn last(text: &str, grammar: Grammar) -> Option<Reading> {
    let mut lines = filled_lines(text, grammar);
    let mut last = None;
    while let Some(Filled { line, .. }) = lines.next() {
        if line.fault.is_none() && line.places() > 0 {
            last = Some(Run::from(line, &mut lines));
        }
    }
    last.map(|run| run.finish(grammar))
}

#[derive(Default)]
struct Run {
    tokens: Vec<Token>,
    /// Set if the lines are only a part of a list.
    fault: Option<Fault>,
}

impl Run {
    fn from(first: Line, lines: &mut Peekable<impl Iterator<Item = Filled>>) -> Self {
        let mut run = Self::default();
        // A list may spend its first item on `Start at S`, but no more.
        if first.number.is_some_and(|number| number > 2) {
            run.fault = Some(Fault::botched("the first items of the list are not moves or cells"));
        }
        let is_list = first.is_item;
        run.add(first);
        while let Some(Filled { mut line, .. }) = lines.next_if(|next| goes_on(next, is_list)) {
            if let Some(mut fault) = line.fault.take() {
                fault.is_botched_answer = true;
                run.fault.get_or_insert(fault);
            }
            run.add(line);
        }
        run
    }

    fn add(&mut self, line: Line) {
        if self.tokens.is_empty() {
            self.tokens = line.tokens;
            return;
        }
        // With a line for each move, from one cell to the next, every cell stands twice.
        let end = self.tokens.iter().rfind(|&&token| token != Token::Break);
        let restates_end =
            line.places() > 1 && end.is_some_and(Token::is_cell) && line.tokens.first() == end;
        self.tokens.push(Token::Break);
        self.tokens.extend(&line.tokens[usize::from(restates_end)..]);
    }

    fn finish(self, grammar: Grammar) -> Reading {
        match self.fault {
            Some(fault) => Err(fault),
            None if self.tokens.is_empty() => Err(nothing()),
            None => assemble(self.tokens, grammar),
        }
    }
}

/// Whether a line belongs to the run before it. A list's next item does even if it is unreadable,
/// so that no move is lost in silence.
fn goes_on(Filled { line, follows_gap }: &Filled, is_list: bool) -> bool {
    match line.number {
        Some(0 | 1) => false,
        Some(_) if is_list => true,
        _ if is_list && line.is_item && !follows_gap => true,
        // After a gap, a longer line is another try.
        _ => line.fault.is_none() && (!follows_gap || line.places() == 1),
    }
}
