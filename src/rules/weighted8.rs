//! Walking eight ways over ground that costs more in some places.

use std::fmt;

use super::spec::{Kind, Private, Spec};
use super::weigh::Weigh;
use super::{CornerCutting, Movement, Octile, Refusal, Step, Step8, Weighted};
use crate::grid::{Compass, Grid, Pos, Weights};

/// The moves of [`Step8`], each at the weight of the cell entered, times √2 on a diagonal. Costs
/// are [`Octile`]s, and exact. [`Weighted::eight_ways`] makes one, for terrain that units may also
/// cross diagonally.
///
/// ```
/// use mazeroll::{Grid, Octile, Searcher, Weighted, Weighted8, Weights};
///
/// let mud = Weights::from_rows([[1, 9, 3], [1, 2, 9]])?;
/// let mut searcher: Searcher<Weighted8> = Searcher::new(Weighted::from_table(mud).eight_ways());
/// assert_eq!(searcher.distance(&Grid::new(2, 3)?, (0, 0), (0, 2))?, Some(Octile::new(0, 5)));
/// # Ok::<(), mazeroll::Error>(())
/// ```
#[derive(Clone)]
pub struct Weighted8<W = Weights> {
    four_ways: Weighted<W>,
    corner_cutting: CornerCutting,
}

impl<W> Weighted<W> {
    /// The same weights, edges and size of unit, with diagonal steps that never cut a corner.
    pub fn eight_ways(self) -> Weighted8<W> {
        Weighted8 { four_ways: self, corner_cutting: CornerCutting::Never }
    }
}

impl<W> Weighted8<W> {
    /// Chooses when a diagonal may pass a corner.
    #[must_use]
    pub fn corner_cutting(mut self, corner_cutting: CornerCutting) -> Self {
        self.corner_cutting = corner_cutting;
        self
    }

    #[inline]
    fn step8(&self) -> Step8 {
        let Step { unit_size, wrap } = self.four_ways.step;
        Step8::new().corner_cutting(self.corner_cutting).unit_size(unit_size).wrap(wrap)
    }
}

impl Weighted8 {
    /// The table.
    pub fn weights(&self) -> &Weights {
        self.four_ways.weights()
    }

    /// The table, to edit between queries.
    pub fn weights_mut(&mut self) -> &mut Weights {
        self.four_ways.weights_mut()
    }
}

impl<W: Weigh> Movement for Weighted8<W> {
    type State = Pos;
    type Move = Compass;
    type Cost = Octile;

    #[inline]
    fn moves(&self, grid: &Grid, from: &Pos, mut emit: impl FnMut(Compass, Pos, Octile)) {
        if !self.four_ways.covers(grid) {
            return;
        }
        self.step8().moves(grid, from, |point, to, length| {
            emit(point, to, length * self.four_ways.weight(grid, from.toward(point)));
        });
    }

    #[inline]
    fn lower_bound(&self, grid: &Grid, from: &Pos, goal: Pos) -> Octile {
        self.step8().lower_bound(grid, from, goal) * self.four_ways.ground().least
    }

    #[inline]
    fn trace(&self, grid: &Grid, from: &Pos, via: &Compass, to: &Pos, visit: impl FnMut(Pos)) {
        self.step8().trace(grid, from, via, to, visit);
    }

    fn refusal(&self, grid: &Grid, from: &Pos, via: &Compass) -> Refusal {
        self.step8().refusal(grid, from, via)
    }

    #[inline]
    fn spec(&self, _: Private) -> Spec<'_, Compass> {
        let Step { unit_size, wrap } = self.four_ways.step;
        let kind = Kind::Weighted8(self.four_ways.ground(), self.corner_cutting).wrapping(wrap);
        Spec { kind, steps: &Compass::ALL, unit_size }
    }
}

impl<W> fmt::Debug for Weighted8<W> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Weighted8")
            .field("corner_cutting", &self.corner_cutting)
            .field("unit_size", &self.four_ways.step.unit_size)
            .finish_non_exhaustive()
    }
}
