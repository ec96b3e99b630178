//! Digits: the number of an item, an action, a cell, a piece or a count.

use super::Lexer;
use crate::answer::Spot;
use crate::formats::read::reply::fault::Fault;
use crate::formats::read::reply::token::{Style, Token, Touch};
use crate::formats::read::reply::{cells, letters};

impl<'a> Lexer<'a> {
    /// The number of `Step 2:` or of `"step": 2`.
    pub fn skip_step_number(&mut self) {
        let is_key = self.passed().ends_with("step") && self.rest.starts_with("\":");
        let (digits, rest) = split_digits(self.rest.trim_start_matches(['"', ':', ' ']));
        let is_label =
            self.rest.starts_with(' ') && (closes_list_number(rest) || rest.starts_with(" - "));
        if !digits.is_empty() && (is_key || is_label) {
            self.begin_item(digits.parse().unwrap_or(u64::MAX));
            self.rest = rest.strip_prefix('.').unwrap_or(rest);
        }
    }

    fn begin_item(&mut self, number: u64) {
        if self.line.tokens.is_empty() {
            self.line.number.get_or_insert(number);
            self.line.is_item = true;
        }
        self.last_number = Some(number);
        self.full_stop = None;
        self.take_break(0);
    }

    pub fn read_number(&mut self) -> Result<(), Fault> {
        let (digits, rest) = split_digits(self.rest);
        let number = digits.parse().unwrap_or(u64::MAX);
        let is_next_item = match self.last_number {
            Some(last) => last.checked_add(1) == Some(number),
            None => self.line.tokens.is_empty(),
        };
        if is_next_item && closes_list_number(rest) {
            self.begin_item(number);
            self.rest = &rest[1..];
        } else if self.grammar.has_actions() {
            for digit in digits.bytes() {
                let point = self.grammar.action(digit);
                let point =
                    point.ok_or_else(|| Fault::at_word(digits, "is not one of the actions"))?;
                self.push(Token::Move(point, Style::Action));
            }
            self.rest = rest;
        } else if let Some(cell) = self.bare_cell() {
            self.push_cell(cell);
        } else if digits.len() == 1
            && self.grammar.pieces.contains(&char::from(digits.as_bytes()[0]))
        {
            letters::read(digits, self.grammar, &mut self.line.tokens)?;
            self.rest = rest;
        } else {
            self.push(Token::Count(number, touch(self.passed(), rest)));
            self.rest = rest;
        }
        Ok(())
    }

    /// `1,4` is a cell only among cells: in `down 1, 3 left` it is two counts.
    fn bare_cell(&self) -> Option<(Spot, &'a str)> {
        let first = self.line.tokens.first();
        cells::bare(self.rest, self.grammar.conventions)
            .filter(|_| first.is_none_or(Token::is_cell))
    }
}

fn split_digits(text: &str) -> (&str, &str) {
    text.split_at(text.bytes().take_while(u8::is_ascii_digit).count())
}

/// Whether the text after a number makes it a list's. A full stop that ends the line does not.
fn closes_list_number(after: &str) -> bool {
    after.len() > 1 && after.starts_with(['.', ')', ':'])
}

fn touch(before: &str, after: &str) -> Touch {
    // The x of `x3` and `3x` means times.
    let is_move = |letter: char| letter.is_alphabetic() && !letter.eq_ignore_ascii_case(&'x');
    match (before.ends_with(is_move), after.starts_with(is_move)) {
        (true, true) => Touch::BothMoves,
        (false, true) => Touch::NextMove,
        _ if after.starts_with([')', ']', '}']) => Touch::ClosingBracket,
        _ => Touch::Nothing,
    }
}
