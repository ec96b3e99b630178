//! Walking on hexagons.

use super::spec::{Kind, Private, Spec};
use super::weigh::{Ground, Weigh};
use super::{Lattice, Movement, Refusal, walk, wrapped};
use crate::grid::{Compass, Grid, HexLayout, Pos, Weights};

/// A step to any of six neighbours, for 1 or the weight of the cell entered. Cells keep their
/// (row, column), and a move is named by the way that it goes on the board.
///
/// Use it for a board of hexagons, with the [`HexLayout`] that the map was drawn in.
///
/// ```
/// use mazeroll::{Grid, Hex, HexLayout, Searcher, Weights};
///
/// let grid = Grid::new(3, 3)?;
/// let mut searcher = Searcher::new(Hex::new(HexLayout::OddR));
/// assert_eq!(searcher.route(&grid, (0, 0), (2, 1))?.unwrap().to_string(), "se se");
///
/// let mud = Weights::from_rows([[1, 1, 1], [9, 1, 1], [1, 1, 1]])?;
/// let mut searcher = Searcher::new(Hex::new(HexLayout::OddR).with_weights(mud));
/// assert_eq!(searcher.route(&grid, (0, 0), (2, 1))?.unwrap().to_string(), "e se sw");
/// # Ok::<(), mazeroll::Error>(())
/// ```
///
/// Tiles act as on foot. Two cells that share a side in the grid are neighbours in every layout, so
/// a thin wall between them bars that step, and an arrow leads to the next cell of its row or column.
#[derive(Clone, Debug)]
pub struct Hex {
    layout: HexLayout,
    weights: Option<Weights>,
}

impl Hex {
    /// Each step costs 1.
    pub fn new(layout: HexLayout) -> Self {
        Self { layout, weights: None }
    }

    /// A step costs the weight of the cell entered, as under [`Weighted`](crate::Weighted). A search
    /// fails unless the table has the size of its grid.
    #[must_use]
    pub fn with_weights(self, weights: Weights) -> Self {
        Self { weights: Some(weights), ..self }
    }

    /// The table, if it has one.
    pub fn weights(&self) -> Option<&Weights> {
        self.weights.as_ref()
    }

    /// The same, to edit between queries.
    pub fn weights_mut(&mut self) -> Option<&mut Weights> {
        self.weights.as_mut()
    }
}

impl Movement for Hex {
    type State = Pos;
    type Move = Compass;
    type Cost = u64;

    #[inline]
    fn moves(&self, grid: &Grid, &from: &Pos, mut emit: impl FnMut(Compass, Pos, u64)) {
        if let Some(Err(fault)) = self.weights().map(|table| table.check_covers(grid)) {
            return wrapped::complain(fault);
        }
        let lattice = Lattice::Hexagons(self.layout);
        for (way, &name) in self.layout.ways().iter().enumerate() {
            if let Ok(to) = lattice.step(grid, from, way)
                && to != from
            {
                let weight = |table: &Weights| table.at(lattice.neighbor(grid, from, way));
                emit(name, to, self.weights().map_or(1, weight).into());
            }
        }
    }

    #[inline]
    fn lower_bound(&self, grid: &Grid, &from: &Pos, goal: Pos) -> u64 {
        let steps = if grid.has_portals() { 0 } else { self.layout.distance(from, goal) as u64 };
        steps.saturating_mul(self.weights().map_or(1, Weights::least).into())
    }

    #[inline]
    fn trace(&self, grid: &Grid, _: &Pos, _: &Compass, &to: &Pos, visit: impl FnMut(Pos)) {
        walk::trace(grid.into(), to, visit);
    }

    #[inline]
    fn spec(&self, _: Private) -> Spec<'_, Compass> {
        let ground = self.weights().map(|table| Ground::new(table, 0));
        Spec::new(Kind::Lattice(Lattice::Hexagons(self.layout), ground), self.layout.ways())
    }

    fn refusal(&self, grid: &Grid, &from: &Pos, &via: &Compass) -> Refusal {
        let step = |way| Lattice::Hexagons(self.layout).step(grid, from, way);
        walk::refusal(&from, self.layout.index_of(via).ok_or(Refusal::NotOffered).and_then(step))
    }

    fn explanation(&self, _: &Grid, _: &Pos, &via: &Compass) -> Option<String> {
        let ways = || self.layout.ways().map(|way| way.to_string()).join(", ");
        let words = || format!("these hexagons have no side to the {via}; the ways are {}", ways());
        self.layout.index_of(via).is_none().then(words)
    }
}
