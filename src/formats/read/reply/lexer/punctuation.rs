//! Brackets, stops, arrows and markup.

use super::Lexer;
use super::words::leading_letters;
use crate::formats::read::reply::fault::Fault;
use crate::formats::read::reply::markup::{self, Command, Tag};
use crate::formats::read::reply::token::{Style, Token};
use crate::formats::read::reply::vocabulary::{self, Word};
use crate::formats::read::reply::{cells, letters};

impl Lexer<'_> {
    /// A dot among others, or on its own, is the floor of a drawn maze or stands for lost moves.
    pub fn read_full_stop(&mut self, stop: char) -> Result<(), Fault> {
        let follows_something = self.passed().ends_with(|last: char| !last.is_whitespace());
        let runs_on = self.rest[stop.len_utf8()..]
            .starts_with(|next: char| next == '.' || next.is_alphanumeric());
        if !follows_something || runs_on {
            return Err(Fault::stray(self.rest));
        }
        self.take_break(stop.len_utf8());
        if self.bracket.is_none() {
            self.full_stop = Some(self.line.tokens.len());
        }
        Ok(())
    }

    /// Prose may follow it, as it may a full stop.
    pub fn read_dash(&mut self) {
        self.take('—'.len_utf8());
        if self.bracket.is_none() {
            self.full_stop = Some(self.line.tokens.len());
        }
    }

    pub fn read_symbol(&mut self, symbol: char) -> Result<(), Fault> {
        let piece = self.grammar.piece(symbol).map(Token::Piece);
        let arrow =
            letters::one(symbol, self.grammar).map(|(point, style)| Token::Move(point, style));
        let token = piece.or(arrow).ok_or_else(|| Fault::stray(&self.rest[..symbol.len_utf8()]))?;
        self.push(token);
        self.take(symbol.len_utf8());
        Ok(())
    }

    pub fn read_tag_or_arrow(&mut self) -> Result<(), Fault> {
        let Some(tag) = Tag::at_start_of(self.rest) else { return self.read_symbol('<') };
        if tag.closing_name().is_some() {
            return Err(Fault::stray(&self.rest[..tag.len]));
        } else if let Some(cell) = cells::hyphenated(tag.name, self.grammar.conventions) {
            self.push(Token::Cell(cell));
        } else if let Some(Word::Move(point, style)) = vocabulary::look_up(tag.name)
            && !tag.closes
        {
            self.push(Token::Move(point, style));
        }
        // Any other tag, such as `<br>` or `<|im_end|>`, only parts what is around it.
        self.take_break(tag.len);
        Ok(())
    }

    pub fn read_command(&mut self) -> Result<(), Fault> {
        let name = leading_letters(&self.rest[1..]);
        match markup::command(name) {
            Some(Command::Arrow(point)) => self.push(Token::Move(point, Style::Arrow)),
            Some(Command::Decoration) => {}
            None => return Err(Fault::stray(&self.rest[..=name.len()])),
        }
        self.take(1 + name.len());
        Ok(())
    }

    pub fn open_bracket(&mut self, bracket: char) {
        // Among numbered actions, `[1, 0]` is two of them.
        let may_be_cell = bracket == '(' || !self.grammar.has_actions();
        if may_be_cell && let Some(cell) = cells::bracketed(self.rest, self.grammar.conventions) {
            return self.push_cell(cell);
        }
        if bracket == '(' && self.line.tokens.last().is_some_and(|&last| last != Token::Break) {
            self.bracket.get_or_insert(self.line.tokens.len());
        }
        self.take(1);
    }

    pub fn close_bracket(&mut self, bracket: char) {
        if bracket == ')'
            && let Some(opened) = self.bracket.take()
            && let [Token::Move(point, style), Token::Move(same, other_style)] =
                self.line.tokens[opened - 1..]
            && point == same
            && style != other_style
        {
            // `Right (R)` is one move.
            self.line.tokens.pop();
        }
        // Braces only style their content, as in `\text{left} 3`.
        if bracket == '}' { self.take(1) } else { self.take_break(1) }
    }

    /// Goes past the end of the round bracket that is open, or to the end of the line.
    pub fn skip_remark(&mut self) {
        let mut depth = 1_usize;
        let end = self.rest.bytes().position(|byte| {
            depth += usize::from(byte == b'(');
            depth -= usize::from(byte == b')');
            depth == 0
        });
        self.take(end.map_or(self.rest.len(), |end| end + 1));
    }
}
