//! How every rule on foot treats tiles.

use super::MarkedGoals;
use super::{Refusal, wrapped};
use crate::error::{self, Error};
use crate::grid::{Direction, Footing, Grid, Pos, Tile, Wrap};
use crate::option_name::OptionName;

/// Where one step lands.
#[inline]
pub(crate) fn step(footing: Footing, from: Pos, direction: Direction) -> Result<Pos, Refusal> {
    step_round(footing, Wrap::None, from, direction)
}

/// The same where edges may be joined.
#[inline]
pub(super) fn step_round(
    footing: Footing,
    wrap: Wrap,
    from: Pos,
    direction: Direction,
) -> Result<Pos, Refusal> {
    land(footing, wrap.fold(footing.grid, leave(footing, from, direction)?))
}

/// The cell that a step sets foot on, whatever it holds.
#[inline]
pub(super) fn leave(footing: Footing, from: Pos, direction: Direction) -> Result<Pos, Refusal> {
    if arrow(footing, from).is_some_and(|arrow| arrow != direction) {
        return Err(Refusal::Arrow);
    }
    if footing.has_thin_wall(from, direction) {
        return Err(Refusal::Wall);
    }
    Ok(from.ahead(direction, 1))
}

/// Inside a user's rule, a unit must still have a size, and room at the start.
#[inline]
pub(super) fn check_room(footing: Footing, wrap: Wrap, from: Pos) {
    if footing.size != 1 {
        wrapped::at_start(|| {
            check_large_unit(wrap)?;
            footing.standable("start", from).map(|_| MarkedGoals::Required)
        });
    }
}

/// A large unit's floor has no position that lies across an edge.
pub(crate) fn check_large_unit(wrap: Wrap) -> error::Result<()> {
    if wrap == Wrap::None {
        return Ok(());
    }
    Err(Error::about(OptionName::Wrap, " does not go with ").naming(OptionName::UnitSize))
}

/// Calls `emit` for each of the four steps that is a legal move.
#[inline]
pub(crate) fn steps(footing: Footing, wrap: Wrap, from: Pos, mut emit: impl FnMut(Direction, Pos)) {
    check_room(footing, wrap, from);
    let Footing { grid, size } = footing;
    // Replaying an answer asks this at every step, and most mazes have nothing but walls.
    let only_walls_matter = size == 1 && !grid.has_special_tiles() && !grid.has_thin_walls();
    for direction in Direction::ALL {
        let next = wrap.fold(grid, from.ahead(direction, 1));
        if !grid.is_open(next) {
            continue;
        }
        let landing =
            if only_walls_matter { Ok(next) } else { step_round(footing, wrap, from, direction) };
        if let Ok(to) = landing
            && to != from
        {
            emit(direction, to);
        }
    }
}

/// Why a step that is not offered is illegal.
pub(super) fn refusal<S: PartialEq>(from: &S, landing: Result<S, Refusal>) -> Refusal {
    match landing {
        Err(reason) => reason,
        Ok(to) if to == *from => Refusal::GoesNowhere,
        // The move is legal, so a rule that wraps this one has left it out.
        Ok(_) => Refusal::NotOffered,
    }
}

#[inline]
pub(super) fn arrow(footing: Footing, pos: Pos) -> Option<Direction> {
    if !footing.grid.has_special_tiles() {
        return None;
    }
    match footing.tile(pos) {
        Tile::Arrow(direction) => Some(direction),
        _ => None,
    }
}

/// Where someone who sets foot on `cell` ends up.
#[inline]
pub(super) fn land(footing: Footing, cell: Pos) -> Result<Pos, Refusal> {
    match footing.tile(cell) {
        Tile::Wall => Err(Refusal::Wall),
        Tile::Pit => Err(Refusal::Pit),
        Tile::Portal(twin) => Ok(twin),
        Tile::Open | Tile::Stop | Tile::Arrow(_) | Tile::Mirror(_) => Ok(cell),
    }
}

/// The cell on which someone who ended up on `landing` set foot. Portals work both ways.
#[inline]
pub(crate) fn entered(grid: &Grid, landing: Pos) -> Pos {
    entered_on(grid.into(), landing)
}

#[inline]
fn entered_on(footing: Footing, landing: Pos) -> Pos {
    if footing.grid.has_portals() { land(footing, landing).unwrap_or(landing) } else { landing }
}

#[inline]
pub(super) fn trace(footing: Footing, landing: Pos, mut visit: impl FnMut(Pos)) {
    let cell = entered_on(footing, landing);
    if cell != landing {
        visit(cell);
    }
    visit(landing);
}

/// A lower bound on straight steps. A portal can beat any distance.
#[inline]
pub(super) fn fewest_steps(grid: &Grid, wrap: Wrap, from: Pos, goal: Pos) -> u64 {
    let [rows, cols] = wrap.offset(grid, from, goal).map(isize::unsigned_abs);
    if grid.has_portals() { 0 } else { rows.saturating_add(cols) as u64 }
}
