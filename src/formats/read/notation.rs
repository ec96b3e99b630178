//! Answers that mix ways of writing a move.

use super::source::Span;
use crate::error::{ErrorKind, Result};
use crate::grid::Compass;
use Notation::{Arrow, Ldru, Nsew};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Notation {
    CompassWord,
    SideWord,
    Ldru,
    Nsew,
    Arrow,
}

/// A move, how it was written, and where.
#[derive(Clone, Copy)]
pub(super) struct Written<'a> {
    pub point: Compass,
    pub notation: Notation,
    pub source: Span<'a>,
}

/// A right arrow between each two words or letters only joins them.
pub(super) fn drop_joints(moves: &mut Vec<Written>) {
    let is_joint = |written: &Written| written.point == Compass::East && written.notation == Arrow;
    let alternates = moves.iter().enumerate().all(|(index, written)| {
        if index % 2 == 1 { is_joint(written) } else { written.notation != Arrow }
    });
    if alternates && moves.len() % 2 == 1 {
        moves.retain(|written| !is_joint(written));
    }
}

pub(super) fn refuse_mixed_letters(moves: &[Written]) -> Result<()> {
    let first = |notation| moves.iter().position(|written| written.notation == notation);
    let Some((ldru, nsew)) = first(Ldru).zip(first(Nsew)) else { return Ok(()) };
    let cause =
        "the letters LDRU and NSEW are mixed, so this might be WASD; keep to one of the two";
    Err(moves[ldru.max(nsew)].source.error(ErrorKind::Ambiguous, cause))
}

/// Refuses the mixtures that could be read in two ways.
pub(super) fn refuse_mixtures(moves: &[Written]) -> Result<()> {
    let used = |notation| moves.iter().filter(move |written| written.notation == notation);
    let points = |notation| used(notation).map(|written| written.point);
    let refuse =
        |written: &Written, cause: &str| Err(written.source.error(ErrorKind::Ambiguous, cause));

    refuse_mixed_letters(moves)?;
    let mut earlier = Vec::new();
    for written @ &Written { notation, .. } in moves {
        if earlier.contains(&notation) {
            continue;
        }
        if earlier.iter().any(|&other| points(other).eq(points(notation))) {
            return refuse(
                written,
                "this might only restate the moves in another notation; write each move once",
            );
        }
        earlier.push(notation);
    }
    let sideways =
        used(Arrow).find(|written| matches!(written.point, Compass::East | Compass::West));
    let is_mixed = earlier.len() > 1;
    match sideways {
        Some(arrow) if is_mixed => refuse(
            arrow,
            "among words or letters, this arrow might be a move or only punctuation; keep to one notation",
        ),
        _ => Ok(()),
    }
}
