//! Walking four ways over ground that costs more in some places.

use std::fmt;

use super::spec::{Kind, Private, Spec};
use super::weigh::{Ground, Weigh};
use super::{Movement, Refusal, Step, wrapped};
use crate::grid::{Direction, Grid, Pos, Weights, Wrap};

/// The moves of [`Step`], each at the weight of the cell entered. Use it for terrain such as roads
/// and swamps. A step onto a portal costs that portal's weight, not its twin's.
/// [`eight_ways`](Self::eight_ways) adds diagonals.
///
/// With a table of [`Weights`] the type is plain `Weighted`, so a searcher can be kept in a struct:
///
/// ```
/// use mazeroll::{Grid, Searcher, Weighted, Weights};
///
/// let grid = Grid::new(2, 3)?;
/// let mud = Weights::from_rows([[1, 9, 1], [1, 1, 1]])?;
/// let mut searcher: Searcher<Weighted> = Searcher::new(Weighted::from_table(mud));
/// assert_eq!(searcher.distance(&grid, (0, 0), (0, 2))?, Some(4));
///
/// searcher.rule_mut().weights_mut().set((0, 1), 2)?;
/// assert_eq!(searcher.distance(&grid, (0, 0), (0, 2))?, Some(3));
/// # Ok::<(), mazeroll::Error>(())
/// ```
///
/// A closure can read a map of your own:
///
/// ```
/// use mazeroll::{Grid, Searcher, Weighted};
///
/// let mud = [[1, 9, 1], [1, 1, 1]];
/// let mut searcher = Searcher::new(Weighted::new(|p| mud[p.row][p.col]).least_weight(1));
/// assert_eq!(searcher.distance(&Grid::new(2, 3)?, (0, 0), (0, 2))?, Some(4));
/// # Ok::<(), mazeroll::Error>(())
/// ```
#[derive(Clone)]
pub struct Weighted<W = Weights> {
    source: W,
    stated_least: u32,
    pub(super) step: Step,
}

impl<W: Fn(Pos) -> u32> Weighted<W> {
    /// `weight` is asked only about open cells of the grid. It may return 0.
    pub fn new(weight: W) -> Self {
        Self { source: weight, stated_least: 0, step: Step::new() }
    }

    /// States that no cell weighs less than this, which lets a search head for its goal. A lower
    /// answer from the closure counts as this weight.
    #[must_use]
    pub fn least_weight(mut self, weight: u32) -> Self {
        self.stated_least = weight;
        self
    }
}

impl Weighted {
    /// A search fails with [`InvalidOption`](crate::ErrorKind::InvalidOption) unless the table has
    /// the size of its grid, also where this rule is inside another.
    pub fn from_table(weights: Weights) -> Self {
        Self { source: weights, stated_least: 0, step: Step::new() }
    }

    /// The table.
    pub fn weights(&self) -> &Weights {
        &self.source
    }

    /// The table, to edit between queries.
    pub fn weights_mut(&mut self) -> &mut Weights {
        &mut self.source
    }
}

impl<W> Weighted<W> {
    /// As [`Step::unit_size`]. A step costs the weight of the cell that the unit's top left corner
    /// enters.
    #[must_use]
    pub fn unit_size(mut self, size: usize) -> Self {
        self.step = self.step.unit_size(size);
        self
    }

    /// As [`Step::wrap`].
    #[must_use]
    pub fn wrap(mut self, wrap: Wrap) -> Self {
        self.step = self.step.wrap(wrap);
        self
    }
}

impl<W: Weigh> Weighted<W> {
    #[inline]
    pub(super) fn weight(&self, grid: &Grid, entered: Pos) -> u32 {
        self.source.at(self.step.wrap.fold(grid, entered)).max(self.stated_least)
    }

    /// False for a table of another size than the grid, which a search then reports.
    #[inline]
    pub(super) fn covers(&self, grid: &Grid) -> bool {
        let table = self.source.table();
        table.is_none_or(|table| table.check_covers(grid).map_err(wrapped::complain).is_ok())
    }

    #[inline]
    pub(super) fn ground(&self) -> Ground<'_> {
        Ground::new(&self.source, self.stated_least)
    }
}

impl<W: Weigh> Movement for Weighted<W> {
    type State = Pos;
    type Move = Direction;
    type Cost = u64;

    #[inline]
    fn moves(&self, grid: &Grid, from: &Pos, mut emit: impl FnMut(Direction, Pos, u64)) {
        if !self.covers(grid) {
            return;
        }
        self.step.moves(grid, from, |direction, to, _| {
            emit(direction, to, self.weight(grid, from.ahead(direction, 1)).into());
        });
    }

    #[inline]
    fn lower_bound(&self, grid: &Grid, from: &Pos, goal: Pos) -> u64 {
        self.step.lower_bound(grid, from, goal).saturating_mul(self.ground().least.into())
    }

    #[inline]
    fn trace(&self, grid: &Grid, from: &Pos, via: &Direction, to: &Pos, visit: impl FnMut(Pos)) {
        self.step.trace(grid, from, via, to, visit);
    }

    fn refusal(&self, grid: &Grid, from: &Pos, via: &Direction) -> Refusal {
        self.step.refusal(grid, from, via)
    }

    #[inline]
    fn spec(&self, private: Private) -> Spec<'_, Direction> {
        Spec {
            kind: Kind::Weighted(self.ground()).wrapping(self.step.wrap),
            ..self.step.spec(private)
        }
    }
}

impl<W> fmt::Debug for Weighted<W> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Weighted").field("unit_size", &self.step.unit_size).finish_non_exhaustive()
    }
}
