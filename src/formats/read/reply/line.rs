//! One line as tokens, up to the first thing that has no place in an answer.

use super::fault::Fault;
use super::token::Token;

/// Text with this many moves or cells before a fault was meant as an answer.
const TELLING_PLACES: usize = 2;

#[derive(Default)]
pub(super) struct Line {
    pub tokens: Vec<Token>,
    /// The number that it has as an item of a list.
    pub number: Option<u64>,
    /// It begins with a number or a bullet.
    pub is_item: bool,
    pub fault: Option<Fault>,
    /// The tokens are whole sentences, and the fault is in the next.
    pub ends_sentence: bool,
}

impl Line {
    /// How many moves and cells it holds.
    pub fn places(&self) -> usize {
        places(&self.tokens)
    }

    /// It has only spaces, decoration or words that add nothing.
    pub fn is_blank(&self) -> bool {
        self.tokens.is_empty() && self.fault.is_none()
    }

    /// `full_stop` is the count of tokens before the last one.
    pub fn break_off(&mut self, mut fault: Fault, full_stop: Option<usize>) {
        fault.is_botched_answer = self.places() >= TELLING_PLACES;
        self.fault = Some(fault);
        // The next sentence may begin with a direction, as in `DLL. Down is the only way out`.
        if let Some(end) = full_stop.filter(|&end| places(&self.tokens[end..]) < TELLING_PLACES) {
            self.tokens.truncate(end);
            self.ends_sentence = self.places() > 0;
        }
    }

    /// Drops the number in a closing `(6 moves)`, where it cannot be the last move's own count.
    pub fn drop_total(&mut self, text: &str) {
        let words = text.trim_end_matches(|last: char| !last.is_alphanumeric());
        if !words.ends_with("moves") && !words.ends_with("steps") {
            return;
        }
        let Some(at) = self.tokens.iter().rposition(|&token| token != Token::Break) else { return };
        let Token::Count(total, _) = self.tokens[at] else { return };
        let earlier = &self.tokens[..at];
        let moves = earlier.iter().filter(|token| token.is_move()).count() as u64;
        let is_sum = total == moves && moves > 1 && !earlier.iter().any(Token::is_count);
        if is_sum || earlier.last().is_some_and(|last| !last.is_move()) {
            self.tokens.truncate(at);
        }
    }
}

fn places(tokens: &[Token]) -> usize {
    tokens.iter().filter(|token| token.is_move() || token.is_cell()).count()
}
