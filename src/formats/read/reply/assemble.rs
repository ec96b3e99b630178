//! From tokens to moves with their counts, or to cells.

use super::conventions::Grammar;
use super::fault::Fault;
use super::token::{Style, Token, Touch};
use super::vocabulary;
use crate::answer::{Counted, Spot};
use crate::grid::Compass;

/// A move may say where it leaves from and where it ends. More cells than that are a route.
const MOST_CELLS_BESIDE_A_MOVE: usize = 2;

pub(super) type Reading = Result<Found, Fault>;

pub(super) enum Found {
    Moves(Vec<Counted<Named>>),
    Cells(Vec<Spot>),
    NoRoute,
}

/// A move, before it has the rule's type.
#[derive(Clone, Copy)]
pub(super) struct Named {
    pub piece: Option<char>,
    pub point: Compass,
}

pub(super) fn assemble(mut tokens: Vec<Token>, grammar: Grammar) -> Reading {
    drop_names_of_ends(&mut tokens);
    drop_idle_arrows(&mut tokens, grammar);
    if !tokens.iter().any(Token::is_move) {
        return cells(&tokens, grammar);
    }
    check_mixtures(&tokens)?;
    if !grammar.has_diagonals {
        split_lone_pair(&mut tokens);
    }
    moves(&tokens, grammar).map(Found::Moves)
}

fn has_style(tokens: &[Token], style: Style) -> bool {
    tokens.iter().any(|token| token.style() == Some(style))
}

/// In `S -> down -> left -> E`, the letters are the start and the end, not south and east.
fn drop_names_of_ends(tokens: &mut Vec<Token>) {
    let is_other_notation =
        |token: &Token| token.is_cell() || token.style() == Some(Style::SideWord);
    if !has_style(tokens, Style::Nsew) || !tokens.iter().any(is_other_notation) {
        return;
    }
    let letters = tokens.iter().filter(|token| token.style() == Some(Style::Nsew));
    let start = Token::Move(Compass::South, Style::Nsew);
    let end = Token::Move(Compass::East, Style::Nsew);
    let letters = Vec::from_iter(letters.take(3).copied());
    if letters == [start] || letters == [start, end] || letters == [end] {
        tokens.retain(|token| token.style() != Some(Style::Nsew));
    }
}

/// Beside words or letters, arrows only join or repeat them. Among cells, right arrows join them.
fn drop_idle_arrows(tokens: &mut Vec<Token>, grammar: Grammar) {
    let joint = Token::Move(Compass::East, Style::Arrow);
    let is_arrow = |token: &Token| token.style() == Some(Style::Arrow);
    if !tokens.iter().any(is_arrow) {
        return;
    }
    let has_other_moves = tokens.iter().any(|token| token.is_move() && !is_arrow(token));
    let joins_cells = tokens.iter().any(Token::is_cell)
        && tokens.iter().all(|token| !is_arrow(token) || *token == joint);
    let mut previous = Token::Break;
    for token in tokens {
        let is_idle = match previous {
            Token::Piece(_) => false,
            _ => grammar.has_pieces() || has_other_moves || joins_cells,
        };
        previous = *token;
        if is_idle && is_arrow(token) {
            *token = Token::Break;
        }
    }
}

fn cells(tokens: &[Token], grammar: Grammar) -> Reading {
    let mut cells = Vec::new();
    for token in tokens {
        match *token {
            Token::Cell(cell) => cells.push(cell),
            Token::Break => {}
            _ => return Err(Fault::absent("it holds a number or a piece, but no move for it")),
        }
    }
    if grammar.has_pieces() {
        return Err(Fault::absent("cells do not say which piece moves"));
    }
    Ok(Found::Cells(cells))
}

fn check_mixtures(tokens: &[Token]) -> Result<(), Fault> {
    let has = |style| has_style(tokens, style);
    let mut gaps = tokens.split(Token::is_move);
    let cause = if has(Style::Nsew) && has(Style::Ldru) {
        "the letters LDRU and NSEW are mixed; WASD is read only if it is named"
    } else if has(Style::Action)
        && tokens.iter().any(|token| token.style().is_some_and(|style| style != Style::Action))
    {
        "numbered actions are mixed with other moves"
    } else if gaps
        .any(|gap| gap.iter().filter(|token| token.is_cell()).count() > MOST_CELLS_BESIDE_A_MOVE)
    {
        "it is partly moves and partly cells"
    } else {
        return Ok(());
    };
    Err(Fault::botched(cause))
}

/// Four ways, `SE` or `down-right` on its own can only be two moves.
fn split_lone_pair(tokens: &mut Vec<Token>) {
    if let [Token::Pair(first, second)] | [Token::Pair(first, second), Token::Break] = tokens[..] {
        *tokens = [first, second].map(|point| Token::Move(point, Style::SideWord)).into();
    }
}

fn moves(tokens: &[Token], grammar: Grammar) -> Result<Vec<Counted<Named>>, Fault> {
    let mut moves: Vec<Counted<Named>> = Vec::with_capacity(tokens.len().min(256));
    let mut piece = None;
    let mut is_piece_unmoved = false;
    // A count that stands before its move.
    let mut count = None;
    let ends_with_count =
        tokens.iter().rfind(|&&token| token != Token::Break).is_some_and(Token::is_count);
    for (at, &token) in tokens.iter().enumerate() {
        let point = match token {
            Token::Move(point, _) => point,
            Token::Pair(vertical, horizontal) => {
                vocabulary::between(vertical, horizontal).expect("a pair is a diagonal")
            }
            Token::Piece(_) if is_piece_unmoved => break,
            Token::Piece(name) => {
                piece = Some(name);
                is_piece_unmoved = true;
                continue;
            }
            Token::Count(number, touch) => {
                let uncounted = moves.last_mut().filter(|last| last.count.is_none());
                let follows_move = uncounted.is_some() && tokens[at - 1].is_move();
                let precedes_move = tokens.get(at + 1).is_some_and(Token::is_move);
                match (owner(follows_move, precedes_move, touch, ends_with_count)?, uncounted) {
                    (Owner::Next, _) => count = Some(number),
                    (Owner::Last, Some(last)) => last.count = Some(number),
                    (Owner::Last, None) => return Err(stray_count()),
                }
                continue;
            }
            Token::Cell(_) | Token::Break => continue,
        };
        if grammar.has_pieces() && piece.is_none() {
            return Err(Fault::botched("a move names no piece; write each as in Au"));
        }
        is_piece_unmoved = false;
        moves.push(Counted { via: Named { piece, point }, count: count.take() });
    }
    if is_piece_unmoved {
        return Err(Fault::botched("a piece has no direction; write each move as in Au"));
    }
    Ok(moves)
}

/// The move that a count belongs to.
enum Owner {
    Last,
    Next,
}

/// `follows_move` holds only if that move has no count yet.
fn owner(
    follows_move: bool,
    precedes_move: bool,
    touch: Touch,
    ends_with_count: bool,
) -> Result<Owner, Fault> {
    match (follows_move, precedes_move, touch) {
        // `D 3L`, `3 left`
        (_, true, Touch::NextMove) | (false, true, _) => Ok(Owner::Next),
        // `D3L2U`
        (true, true, Touch::BothMoves) if !ends_with_count => {
            Err(Fault::botched("a count could belong to the move before it or to the one after"))
        }
        // `left 3`, `["left", 3]`
        (true, ..) | (_, _, Touch::ClosingBracket) => Ok(Owner::Last),
        _ => Err(stray_count()),
    }
}

fn stray_count() -> Fault {
    Fault::botched("a number belongs to no move")
}
