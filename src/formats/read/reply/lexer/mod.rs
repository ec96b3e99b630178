//! Cutting a line into tokens.

mod numbers;
mod punctuation;
mod words;

use super::conventions::Grammar;
use super::fault::Fault;
use super::line::Line;
use super::token::Token;
use crate::answer::Spot;

pub(super) fn read(text: &str, grammar: Grammar) -> Line {
    let text = text.trim();
    let is_item = ["- ", "* ", "• "].iter().any(|bullet| text.starts_with(bullet));
    let line = Line { is_item, ..Line::default() };
    let mut lexer = Lexer {
        grammar,
        text,
        rest: text,
        line,
        last_number: None,
        bracket: None,
        full_stop: None,
    };
    if let Err(fault) = lexer.read_all() {
        lexer.line.break_off(fault, lexer.full_stop);
    }
    lexer.line
}

struct Lexer<'a> {
    grammar: Grammar<'a>,
    text: &'a str,
    rest: &'a str,
    line: Line,
    /// Of a list whose items share this line.
    last_number: Option<u64>,
    /// The count of tokens before an open round bracket, which may hold a remark.
    bracket: Option<usize>,
    /// The count of tokens before the last full stop.
    full_stop: Option<usize>,
}

impl<'a> Lexer<'a> {
    fn read_all(&mut self) -> Result<(), Fault> {
        // In a drawn maze, the start would pass for a move south.
        if self.text.starts_with(['|', '+']) {
            return Err(Fault::stray(&self.text[..1]));
        }
        // Nor are the arrows of a route that is drawn among walls.
        if self.text.contains('#') && !self.text.contains(' ') {
            return Err(Fault::stray(self.text));
        }
        while let Some(first) = self.rest.chars().next() {
            let count = self.line.tokens.len();
            let Err(fault) = self.read_next(first) else { continue };
            // Words in brackets are a remark, as in `up (the way out)`.
            let remark = self.bracket.take();
            self.line.tokens.truncate(remark.unwrap_or(count));
            if remark.is_none() {
                return Err(fault);
            }
            self.skip_remark();
        }
        if self.line.places() == 0 && self.line.tokens.iter().any(Token::is_count) {
            return Err(Fault::stray(self.text));
        }
        self.line.drop_total(self.text);
        Ok(())
    }

    fn read_next(&mut self, first: char) -> Result<(), Fault> {
        match first {
            ' ' => self.take(1),
            ',' | ';' | '|' | '/' => self.take_break(1),
            '-' | '=' if self.rest[1..].starts_with('>') => self.take_break(2),
            '0'..='9' => return self.read_number(),
            // A fence is a mark, and not decoration.
            '`' if self.rest.starts_with("```") => return Err(Fault::stray("```")),
            '<' => return self.read_tag_or_arrow(),
            '\\' => return self.read_command(),
            '(' | '[' | '{' => self.open_bracket(first),
            ')' | ']' | '}' => self.close_bracket(first),
            '.' | '!' | '。' => return self.read_full_stop(first),
            '—' => self.read_dash(),
            '，' | '、' | '•' | '⟶' | '⇒' => self.take_break(first.len_utf8()),
            '-' | '–' | '_' | '*' | '×' | '+' | '=' | ':' | '$' | '~' | '"' | '\'' | '`' | '“'
            | '”' | '‘' | '’' | '\u{fe0f}' | '\u{200b}' | '\u{feff}' => {
                self.take(first.len_utf8());
            }
            _ if first.is_whitespace() => self.take(first.len_utf8()),
            _ if first.is_alphabetic() => return self.read_word(),
            _ => return self.read_symbol(first),
        }
        Ok(())
    }

    fn take(&mut self, bytes: usize) {
        self.rest = &self.rest[bytes..];
    }

    /// The line up to here.
    fn passed(&self) -> &'a str {
        &self.text[..self.text.len() - self.rest.len()]
    }

    fn push(&mut self, token: Token) {
        if self.line.tokens.is_empty() {
            // Enough for an ordinary answer without growing.
            self.line.tokens.reserve(self.text.len().min(512) / 2);
        }
        self.line.tokens.push(token);
    }

    fn take_break(&mut self, bytes: usize) {
        self.take(bytes);
        if self.line.tokens.last().is_some_and(|&last| last != Token::Break) {
            self.line.tokens.push(Token::Break);
        }
    }

    fn push_cell(&mut self, (cell, rest): (Spot, &'a str)) {
        self.push(Token::Cell(cell));
        self.rest = rest;
    }
}
