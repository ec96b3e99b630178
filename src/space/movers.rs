//! The cells whose moves an edit may have changed.

use super::abort::Attempt;
use super::arrivals::Arrivals;
use super::floor::Floor;
use super::leaps::Leaps;
use crate::grid::{Compass, Direction, Grid, Pos, Tile};
use crate::rules::spec::Kind;
use crate::rules::{Minimize, Rolling};

/// Visits each cell that has, or had, a move which depends on the `edited` one: on its tile, its
/// weight or its thin walls. Some may come twice, and some may be walls. The rule is on cells.
pub(crate) fn movers(
    kind: Kind,
    grid: &Grid,
    edited: Pos,
    mut visit: impl FnMut(Pos) -> Attempt<()>,
) -> Attempt<()> {
    visit(edited)?;
    let wrap = kind.wrap();
    match kind {
        // Up to its first meeting with an edit, a roll goes as it did before.
        Kind::Roll(_) | Kind::WrappingRoll(..) => {
            let branches = &mut Vec::new();
            let mut arrivals = Arrivals::new(grid, Minimize::Cells, wrap, branches);
            for direction in Direction::ALL {
                let behind = wrap.fold(grid, edited.ahead(direction.opposite(), 1));
                // A ball may also come out of a portal there, and meet a thin wall.
                let portal = matches!(grid.tile(edited), Tile::Portal(_)).then_some(edited);
                for pos in portal.into_iter().chain(grid.is_open(behind).then_some(behind)) {
                    visit(pos)?;
                    arrivals.upstream(Rolling { pos, direction }, &mut visit)?;
                }
            }
            Ok(())
        }
        Kind::Leap(offsets) => {
            let leaps = Leaps { floor: Floor::new(grid), offsets };
            leaps.takeoffs(edited).try_for_each(|(_, from)| visit(from))
        }
        _ => {
            let around = Compass::ALL.into_iter().map(|way| wrap.fold(grid, edited.toward(way)));
            around.filter(|&cell| grid.contains(cell)).try_for_each(visit)
        }
    }
}
