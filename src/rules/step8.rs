//! Walking eight ways.

use super::spec::{Kind, Private, Spec};
use super::{Cost, Movement, Octile, Refusal, walk};
use crate::grid::{Compass, Direction, Footing, Grid, Pos, Wrap};

/// When a diagonal step may pass a corner. There are two ways round it, one through each side cell.
/// Give it to [`Step8::corner_cutting`] where your game lets units squeeze past walls.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "kebab-case")
)]
#[non_exhaustive]
pub enum CornerCutting {
    /// Both ways round must be free of walls, pits and thin walls.
    #[default]
    Never,
    /// One way round must be free.
    PastOneWall,
    /// The side cells do not matter. One way round must still be free of thin walls, so that no
    /// step passes through a line of them.
    Always,
}

/// One cell in any of eight directions: straight for 1, diagonally for √2. Costs are
/// [`Octile`]s, and exact.
///
/// Use it for units that cross open ground at an angle. Where a diagonal should cost 1 too, wrap it
/// in [`InMoves`](crate::InMoves).
///
/// ```
/// use mazeroll::{CornerCutting, Grid, Octile, Searcher, Step8};
///
/// let grid: Grid = ".#\n..".parse()?;
/// let round = Searcher::new(Step8::new()).distance(&grid, (0, 0), (1, 1))?;
/// assert_eq!(round.map(Octile::to_f64), Some(2.0));
///
/// let cutting = Step8::new().corner_cutting(CornerCutting::PastOneWall);
/// assert_eq!(Searcher::new(cutting).distance(&grid, (0, 0), (1, 1))?, Some(Octile::new(0, 1)));
/// # Ok::<(), mazeroll::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Step8 {
    corner_cutting: CornerCutting,
    unit_size: usize,
    wrap: Wrap,
}

impl Step8 {
    /// Walking eight ways, never cutting a corner.
    pub fn new() -> Self {
        Self { corner_cutting: CornerCutting::Never, unit_size: 1, wrap: Wrap::None }
    }

    /// Chooses when a diagonal may pass a corner.
    #[must_use]
    pub fn corner_cutting(mut self, corner_cutting: CornerCutting) -> Self {
        self.corner_cutting = corner_cutting;
        self
    }

    /// As [`Step::unit_size`](crate::Step::unit_size). The two ways round a corner then lead
    /// through the unit's positions to either side.
    #[must_use]
    pub fn unit_size(mut self, size: usize) -> Self {
        self.unit_size = size;
        self
    }

    /// As [`Step::wrap`](crate::Step::wrap). The two ways round a corner may cross an edge too.
    #[must_use]
    pub fn wrap(mut self, wrap: Wrap) -> Self {
        self.wrap = wrap;
        self
    }

    #[inline]
    pub(super) fn step(&self, grid: &Grid, from: Pos, point: Compass) -> Result<Pos, Refusal> {
        let footing = Footing { grid, size: self.unit_size };
        let (vertical, Some(horizontal)) = point.parts() else {
            return walk::step_round(footing, self.wrap, from, point.parts().0);
        };
        if walk::arrow(footing, from).is_some() {
            return Err(Refusal::Arrow);
        }
        let is_free = |first: Direction, second: Direction| {
            let side = self.wrap.fold(grid, from.ahead(first, 1));
            (footing.is_open(side) || self.corner_cutting == CornerCutting::Always)
                && !footing.has_thin_wall(from, first)
                && !footing.has_thin_wall(side, second)
        };
        let passes = match self.corner_cutting {
            CornerCutting::Never => is_free(vertical, horizontal) && is_free(horizontal, vertical),
            _ => is_free(vertical, horizontal) || is_free(horizontal, vertical),
        };
        let landing = walk::land(footing, self.wrap.fold(grid, from.toward(point)))?;
        if passes { Ok(landing) } else { Err(Refusal::Wall) }
    }
}

impl Default for Step8 {
    fn default() -> Self {
        Self::new()
    }
}

impl Movement for Step8 {
    type State = Pos;
    type Move = Compass;
    type Cost = Octile;

    #[inline]
    fn moves(&self, grid: &Grid, &from: &Pos, mut emit: impl FnMut(Compass, Pos, Octile)) {
        walk::check_room(Footing { grid, size: self.unit_size }, self.wrap, from);
        for point in Compass::ALL {
            let length = if point.is_diagonal() { Octile::new(0, 1) } else { Octile::new(1, 0) };
            if let Ok(to) = self.step(grid, from, point)
                && to != from
            {
                emit(point, to, length);
            }
        }
    }

    #[inline]
    fn lower_bound(&self, grid: &Grid, &from: &Pos, goal: Pos) -> Octile {
        if grid.has_portals() || !grid.contains(from) || !grid.contains(goal) {
            return Octile::ZERO;
        }
        let [rows, cols] = self.wrap.offset(grid, from, goal).map(isize::unsigned_abs);
        // Diagonals close the narrower gap, and straight steps what is left of the wider.
        Octile::new(rows.abs_diff(cols) as u32, rows.min(cols) as u32)
    }

    #[inline]
    fn trace(&self, grid: &Grid, _: &Pos, _: &Compass, &to: &Pos, visit: impl FnMut(Pos)) {
        walk::trace(Footing { grid, size: self.unit_size }, to, visit);
    }

    #[inline]
    fn spec(&self, _: Private) -> Spec<'_, Compass> {
        Spec {
            kind: Kind::Step8(self.corner_cutting).wrapping(self.wrap),
            steps: &Compass::ALL,
            unit_size: self.unit_size,
        }
    }

    fn refusal(&self, grid: &Grid, &from: &Pos, &via: &Compass) -> Refusal {
        walk::refusal(&from, self.step(grid, from, via))
    }
}
