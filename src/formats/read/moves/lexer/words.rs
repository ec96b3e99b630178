//! Runs of letters.

use super::{Lexed, Lexer};
use crate::error::ErrorKind;
use crate::formats::read::moves::fault::Fault;
use crate::formats::read::moves::token::{Style, Token, Touch};
use crate::formats::read::moves::vocabulary::{self, Lowered, Word};
use crate::formats::read::moves::{cells, letters};
use crate::grid::Compass;

const HYPHENS: [char; 2] = ['-', '_'];

impl Lexer<'_, '_> {
    pub fn read_word(&mut self) -> Lexed {
        let run = leading_letters(self.rest);
        let after = &self.rest[run.len()..];
        let Some(word) = self.meaning(run) else {
            // `row 1, column 4`
            if let Some(cell) =
                cells::bare(self.rest, self.grammar.conventions).filter(|_| !self.grammar.is_strict)
            {
                return self.take_cell(cell);
            }
            return if self.grammar.has_pieces() {
                self.read_pieces(run)
            } else {
                self.read_letters(run)
            };
        };
        let is_label = || after.trim_start_matches('*').starts_with(':') && self.own().is_empty();
        match word {
            Word::Move(point, style) => return self.take_move(point, style, run.len()),
            Word::Count(count) => self.tokens.push_count(count, Touch::Nothing)?,
            Word::Joint => self.take_break(0)?,
            Word::Landmark if is_label() => self.line.names_end = true,
            // `Moves:` begins another answer.
            Word::Filler if run.ends_with('s') && is_label() => return Err(Fault::stray(run)),
            _ => {}
        }
        // In `from cell (1, 2)` and `from the start (1, 2)`, the cell is still an origin.
        let keeps_last = word == Word::Filler
            || self.last_word == Some(Word::From) && (word == Word::Landmark || run == "the");
        if !keeps_last {
            self.last_word = Some(word);
        }
        self.take(run.len());
        if word == Word::Step { self.skip_step_number() } else { Ok(()) }
    }

    fn meaning(&self, run: &str) -> Option<Word> {
        // A piece may be named G or X.
        if self.grammar.has_pieces() && run.parse().is_ok_and(|it| self.grammar.piece(it).is_some())
        {
            return None;
        }
        let word = Lowered::new(run);
        let names_end = matches!(run, "S" | "E")
            && matches!(self.last_word, Some(Word::Landmark | Word::Towards | Word::From));
        let meaning = match () {
            _ if names_end => Word::Landmark,
            _ if self.grammar.has_heading() => vocabulary::look_up_relative(&word)?,
            _ => vocabulary::look_up(&word)?,
        };
        let is_known = match meaning {
            Word::Move(..) | Word::Joint | Word::Verb | Word::Step => true,
            Word::Subject => self.line.is_item && !self.grammar.is_strict,
            _ => !self.grammar.is_strict,
        };
        is_known.then_some(meaning)
    }

    fn take_move(&mut self, point: Compass, style: Style, len: usize) -> Lexed {
        if self.last_word == Some(Word::Turn) {
            return self.take_token(Token::Move(point, Style::Turn), len);
        }
        match self.second_of_pair(point, style, &self.rest[len..]) {
            Some((diagonal, more)) => {
                self.take_token(Token::Move(diagonal, Style::Hyphenated), len + more)
            }
            None => self.take_token(Token::Move(point, style), len),
        }
    }

    /// The diagonal of `down-left`, and the length of its `-left`. In a longer chain, and among
    /// pieces, hyphens only part moves. A space will do for the hyphen where commas part the moves.
    fn second_of_pair(
        &self,
        vertical: Compass,
        style: Style,
        after: &str,
    ) -> Option<(Compass, usize)> {
        let spaced = after.strip_prefix(' ').filter(|_| self.grammar.has_diagonals);
        let word = leading_letters(after.strip_prefix(HYPHENS).or(spaced)?);
        let Word::Move(horizontal, second_style) = vocabulary::look_up(&Lowered::new(word))? else {
            return None;
        };
        let diagonal = vocabulary::between(vertical, horizontal)?;

        let length = 1 + word.len();
        if spaced.is_some() {
            let before = self.passed().trim_end().chars().next_back();
            let ends = [before, after[length..].trim_start().chars().next()];
            if !ends.contains(&Some(',')) || ends.into_iter().flatten().any(char::is_alphanumeric) {
                return None;
            }
        }
        let earlier = self.passed().strip_suffix(HYPHENS).unwrap_or_default();
        let later =
            after[length..].strip_prefix(HYPHENS).unwrap_or_default().trim_start_matches(HYPHENS);
        let is_chain =
            earlier.ends_with(char::is_alphabetic) || later.starts_with(char::is_alphabetic);
        (!is_chain && style == second_style && !self.grammar.has_pieces())
            .then_some((diagonal, length))
    }

    /// A move for each letter.
    fn read_letters(&mut self, run: &str) -> Lexed {
        let grammar = self.grammar;
        if let Some(diagonal) = letters::diagonal(run, grammar).filter(|_| run.len() == 2) {
            return self.take_token(Token::Move(diagonal, Style::Nsew), 2);
        }
        if !grammar.is_strict && letters::is_english(run, grammar) {
            return Err(Fault::stray(run));
        }
        let start = self.place();
        for letter in run.chars() {
            let Some((point, style)) = letters::one(letter, grammar) else {
                self.go_back(start);
                let cause =
                    format!("is not a move: {letter:?} is not one of LDRU, NSEW or the arrows");
                return Err(Fault::at_word(run, cause));
            };
            if grammar.has_diagonals && letters::diagonal(self.rest, grammar).is_some() {
                let cause =
                    "could be one diagonal or two moves; put spaces between moves and diagonals";
                return Err(Fault::at_word(&self.rest[..2], cause).of_kind(ErrorKind::Ambiguous));
            }
            self.take_token(Token::Move(point, style), letter.len_utf8())?;
        }
        Ok(())
    }

    /// Pieces and directions take turns, which tells the piece `D` from down.
    fn read_pieces(&mut self, run: &str) -> Lexed {
        let start = self.place();
        let is_one_letter = run.chars().nth(1).is_none();
        let mut rest = run;
        while let Some(letter) = rest.chars().next() {
            let as_move = letters::one(letter, self.grammar);
            // A strict answer may name a piece that is not there, for a grade to refuse.
            let stranger = (self.grammar.is_strict && as_move.is_none()).then_some(letter);
            let (awaits_direction, before) = (self.awaits_direction(), self.rest.len());
            match (vocabulary::look_up(&Lowered::new(rest)), as_move) {
                (Some(Word::Move(point, style)), _)
                    if awaits_direction || self.grammar.is_strict && rest != run =>
                {
                    self.take_token(Token::Move(point, style), rest.len())?;
                }
                (_, Some((point, style))) if awaits_direction => {
                    self.take_token(Token::Move(point, style), letter.len_utf8())?;
                }
                _ => match self.grammar.piece(letter).or(stranger) {
                    Some(name) if !awaits_direction => {
                        self.tokens.push_piece(name)?;
                        self.take(letter.len_utf8());
                    }
                    None if is_one_letter && as_move.is_some() => {
                        let fault = Fault::at_word(run, "names no piece; write each move as in Au");
                        return Err(fault.of_kind(ErrorKind::Malformed));
                    }
                    _ => break,
                },
            }
            rest = &rest[before - self.rest.len()..];
        }
        // A longer run must be whole moves, or `red up` would pass for `Re Du`.
        if !rest.is_empty() || !is_one_letter && self.awaits_direction() {
            self.go_back(start);
            return Err(Fault::at_word(run, "is no move; write a piece and a direction, as in Au"));
        }
        Ok(())
    }

    fn awaits_direction(&self) -> bool {
        matches!(self.own(), [.., Token::Piece(_)] | [.., Token::Piece(_), Token::Break])
    }
}

pub(super) fn leading_letters(text: &str) -> &str {
    let ascii = text.bytes().take_while(u8::is_ascii_alphabetic).count();
    let rest = &text[ascii..];
    &text[..ascii + rest.find(|next: char| !next.is_alphabetic()).unwrap_or(rest.len())]
}
