//! Runs of letters.

use super::Lexer;
use crate::formats::read::reply::fault::Fault;
use crate::formats::read::reply::letters;
use crate::formats::read::reply::token::{Token, Touch};
use crate::formats::read::reply::vocabulary::{self, Word};
use crate::grid::Compass;

const HYPHENS: [char; 2] = ['-', '_'];

impl Lexer<'_> {
    pub fn read_word(&mut self) -> Result<(), Fault> {
        let run = leading_letters(self.rest);
        let after = &self.rest[run.len()..];
        // A piece may be named G or X.
        let is_piece = self.grammar.has_pieces()
            && run.parse().is_ok_and(|name| self.grammar.piece(name).is_some());
        match vocabulary::look_up(run).filter(|_| !is_piece) {
            Some(Word::Move(point, style)) => {
                if let Some((horizontal, length)) = self.second_of_pair(point, after) {
                    self.push(Token::Pair(point, horizontal));
                    self.take(length);
                } else {
                    self.push(Token::Move(point, style));
                }
            }
            Some(Word::Count(count)) => self.push(Token::Count(count, Touch::Nothing)),
            Some(Word::Joint) => self.take_break(0),
            // `Goal: (0, 1)` describes the maze.
            Some(Word::Landmark) if after.trim_start_matches('*').starts_with(':') => {
                return Err(Fault::stray(run));
            }
            Some(Word::Step) => {
                self.take(run.len());
                self.skip_step_number();
                return Ok(());
            }
            Some(Word::Filler | Word::Landmark) => {}
            None => letters::read(run, self.grammar, &mut self.line.tokens)?,
        }
        self.take(run.len());
        Ok(())
    }

    /// The `-left` of `down-left`, and its length. In a longer chain, hyphens only part moves.
    fn second_of_pair(&self, vertical: Compass, after: &str) -> Option<(Compass, usize)> {
        let word = leading_letters(after.strip_prefix(HYPHENS)?);
        let Word::Move(horizontal, _) = vocabulary::look_up(word)? else { return None };
        vocabulary::between(vertical, horizontal)?;

        let length = 1 + word.len();
        let earlier = self.passed().strip_suffix(HYPHENS).unwrap_or_default();
        let later = after[length..].strip_prefix(HYPHENS).unwrap_or_default();
        let is_chain =
            earlier.ends_with(char::is_alphabetic) || later.starts_with(char::is_alphabetic);
        (!is_chain).then_some((horizontal, length))
    }
}

pub(super) fn leading_letters(text: &str) -> &str {
    &text[..text.find(|next: char| !next.is_alphabetic()).unwrap_or(text.len())]
}
