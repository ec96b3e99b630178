//! Moves that are one letter each, and the names of pieces among them.

use super::conventions::Grammar;
use super::fault::Fault;
use super::token::{Style, Token};
use crate::formats::read::answer::{diagonal, letter_or_arrow};
use crate::formats::read::notation::Notation;
use crate::grid::Compass::{self, East, North, South, West};

/// Adds the tokens for a run of letters that is no word. After a fault there may be some too many.
pub(super) fn read(run: &str, grammar: Grammar, tokens: &mut Vec<Token>) -> Result<(), Fault> {
    if grammar.has_pieces() {
        return with_pieces(run, grammar, tokens);
    }
    let first = tokens.len();
    for character in run.chars() {
        let (point, style) = one(character, grammar).ok_or_else(|| Fault::stray(run))?;
        tokens.push(Token::Move(point, style));
    }

    let moves = &tokens[first..];
    // `Due` and `We` are English, though each of their letters is a move.
    let is_one_alphabet = moves.iter().all(|token| token.style() == moves[0].style());
    let is_one_case = !run.contains(char::is_lowercase) || !run.contains(char::is_uppercase);
    if !is_one_alphabet || !is_one_case {
        return Err(Fault::stray(run));
    }
    match *moves {
        [Token::Move(vertical, Style::Nsew), Token::Move(horizontal, _)]
            if diagonal(run).is_some() =>
        {
            tokens.truncate(first);
            tokens.push(Token::Pair(vertical, horizontal));
        }
        [Token::Move(_, Style::Nsew), ..] if grammar.has_diagonals && holds_diagonal(run) => {
            return Err(Fault::at_word(run, "could hold diagonals or only straight moves"));
        }
        _ => {}
    }
    Ok(())
}

fn holds_diagonal(run: &str) -> bool {
    (0..run.len()).filter_map(|at| run.get(at..at + 2)).any(|pair| diagonal(pair).is_some())
}

/// Pieces and directions take turns, which tells the piece `D` from down.
fn with_pieces(run: &str, grammar: Grammar, tokens: &mut Vec<Token>) -> Result<(), Fault> {
    let stray = || Fault::at_word(run, "is not a piece and a direction, as in Au");
    for character in run.chars() {
        let token = if awaits_direction(tokens) {
            one(character, grammar).map(|(point, style)| Token::Move(point, style))
        } else {
            grammar.piece(character).map(Token::Piece)
        };
        tokens.push(token.ok_or_else(stray)?);
    }
    // A longer run must be whole moves, or `red up` would pass for `Re Du`.
    if run.chars().count() > 1 && awaits_direction(tokens) {
        return Err(stray());
    }
    Ok(())
}

fn awaits_direction(tokens: &[Token]) -> bool {
    matches!(tokens, [.., Token::Piece(_)] | [.., Token::Piece(_), Token::Break])
}

/// A letter or an arrow.
pub(super) fn one(character: char, grammar: Grammar) -> Option<(Compass, Style)> {
    if grammar.conventions.is_wasd && character.is_ascii_alphabetic() {
        let index = "wasd".find(character.to_ascii_lowercase())?;
        return Some(([North, West, South, East][index], Style::Wasd));
    }
    let (point, notation) = letter_or_arrow(character)?;
    let style = match notation {
        Notation::Ldru => Style::Ldru,
        Notation::Nsew => Style::Nsew,
        _ => Style::Arrow,
    };
    Some((point, style))
}
