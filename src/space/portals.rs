//! The portals that a search has to reckon with.

use crate::grid::{Compass, Grid, Pos};
use crate::rules::spec::Kind;
use crate::rules::{CornerCutting, walk};

/// As many as a text can hold. With more, one is never far, and no bound is worth its cost.
pub(super) const MOST_PORTALS: usize = 18;

/// The largest pocket that is looked for round a pair.
const MOST_SEALED_CELLS: usize = 24;

/// A search between ends that are nearer than this takes less time than looking for pockets.
const LEAST_SPAN: usize = 64;

#[derive(Clone, Copy)]
pub(crate) struct Portals {
    cells: [[u32; 2]; MOST_PORTALS],
    /// More than there is room for, if there are too many to list.
    len: usize,
}

impl Portals {
    pub const NONE: Self = Self { cells: [[0; 2]; MOST_PORTALS], len: 0 };

    /// All of them, but for pairs that are walled off from the `starts`, if the search is long.
    pub fn of(
        grid: &Grid,
        kind: Kind,
        starts: impl Iterator<Item = Pos> + Clone,
        span: usize,
    ) -> Self {
        let mut portals = Self::NONE;
        if grid.portals().nth(MOST_PORTALS).is_some() {
            return Self { len: usize::MAX, ..portals };
        }
        // These have other ways out of a pocket than the cells beside it.
        let gets_out = matches!(kind, Kind::Leap(_) | Kind::Lattice(..) | Kind::WrappingRoll(..));
        let looks_for_pockets = span >= LEAST_SPAN && !gets_out;
        for first in grid.portals() {
            let pair = [first, walk::entered(grid, first)];
            let was_met_before = pair[1] < first;
            if was_met_before || looks_for_pockets && is_sealed(grid, kind, pair, starts.clone()) {
                continue;
            }
            for portal in pair {
                portals.cells[portals.len] = [portal.row as u32, portal.col as u32];
                portals.len += 1;
            }
        }
        portals
    }

    /// `None` if there are too many.
    pub fn list(&self) -> Option<impl Iterator<Item = Pos> + Clone> {
        let cells = self.cells.get(..self.len)?;
        Some(cells.iter().map(|&[row, col]| Pos::new(row as usize, col as usize)))
    }

    /// No route through a portal crosses fewer rows plus columns. `u64::MAX` if there is none.
    pub fn shortest_way(&self, from: Pos, to: Pos) -> u64 {
        let Some(portals) = self.list() else { return 0 };
        let nearest = |end: Pos| portals.clone().map(|portal| portal.manhattan(end) as u64).min();
        nearest(from).zip(nearest(to)).map_or(u64::MAX, |(before, after)| before + after)
    }
}

/// Whether the open cells round a pair are few, and hold no start and no other portal.
fn is_sealed(
    grid: &Grid,
    kind: Kind,
    pair: [Pos; 2],
    mut starts: impl Iterator<Item = Pos>,
) -> bool {
    // Any other diagonal has a way round it by straight steps.
    let passes_corners = kind.corners() == Some(CornerCutting::Always);
    let ways = Compass::ALL.into_iter().filter(|way| passes_corners || !way.is_diagonal());
    let mut pocket = [pair[0]; MOST_SEALED_CELLS];
    pocket[1] = pair[1];
    let mut len = 2;
    let mut done = 0;
    while let Some(&cell) = pocket[..len].get(done) {
        for (rows, cols) in ways.clone().map(Compass::delta) {
            let Some(next) = cell.offset(rows, cols) else { continue };
            if grid.is_open(next) && !pocket[..len].contains(&next) {
                let is_portal = walk::entered(grid, next) != next;
                if len == MOST_SEALED_CELLS || is_portal {
                    return false;
                }
                pocket[len] = next;
                len += 1;
            }
        }
        done += 1;
    }
    !starts.any(|start| pocket[..len].contains(&start))
}
