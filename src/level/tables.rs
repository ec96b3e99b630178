//! Answers that have a value for each cell, in reading order.

use super::dispatch::{CellJob, OnCells};
use super::spelled::Spelled;
use super::{AnyCost, Level, Options, Rule};
use crate::error::Result;
use crate::grid::{Grid, Pos};
use crate::memory;
use crate::search::{QueryOf, Searcher};

/// Tables for arrays and agents, with the cells in reading order. A [puzzle](Self::is_puzzle) has
/// none, since its cells hold many states.
impl Level {
    /// The least cost from the start to each cell, which is infinite where there is no route.
    pub fn costs_from_start(&self) -> Result<Vec<f64>> {
        self.for_table()?.on_cells(Field { to_goal: false })
    }

    /// The same from each cell to a goal. It needs no start.
    pub fn costs_to_goal(&self) -> Result<Vec<f64>> {
        self.for_table()?.on_cells(Field { to_goal: true })
    }

    /// For each cell, where each move ends, if it is legal. The moves go clockwise from up: four of
    /// them, or eight under [`Rule::Step8`] and [`Rule::Hex`], where two are never legal. Use it as
    /// the table of transitions for an agent that learns.
    pub fn destinations(&self) -> Result<Vec<Option<Pos>>> {
        let has_diagonals = matches!(self.rule(), Some(Rule::Step8 | Rule::Hex));
        let moves = if has_diagonals { "N NE E SE S SW W NW" } else { "U R D L" };
        self.for_table()?.on_cells(Destinations { moves })
    }

    fn for_table(&self) -> Result<Self> {
        self.with(&Options::new().alphabetical(false))
    }
}

struct Field {
    to_goal: bool,
}

impl CellJob for Field {
    type Output = Vec<f64>;

    fn run<R: OnCells>(self, rule: R, grid: &Grid, query: QueryOf<R>) -> Result<Vec<f64>> {
        let figure =
            |cost: Option<R::Cost>| cost.map_or(f64::INFINITY, |cost| AnyCost::to_f64(cost.into()));
        let mut searcher = Searcher::new(rule);
        if !self.to_goal {
            let field = searcher.cost_field(grid, &query)?;
            return memory::collect(grid.positions().map(|cell| figure(field.cell_cost(cell))));
        }
        let field = searcher.flow_field(grid, &query.starting_anywhere())?;
        memory::collect(grid.positions().map(|cell| figure(field.cost(cell))))
    }
}

struct Destinations {
    moves: &'static str,
}

impl CellJob for Destinations {
    type Output = Vec<Option<Pos>>;

    fn run<R: OnCells>(self, rule: R, grid: &Grid, _: QueryOf<R>) -> Result<Self::Output> {
        let moves = R::Move::read(self.moves.as_bytes(), grid)?;
        let mut table = memory::filled(None, grid.rows() * grid.cols() * moves.len())?;
        let cells = grid.positions().zip(table.chunks_mut(moves.len()));
        for (cell, ends) in cells.filter(|&(cell, _)| grid.is_open(cell)) {
            rule.moves(grid, &cell, |via, to, _| {
                let index = moves.iter().position(|listed| *listed == via);
                if let Some(index) = index.filter(|_| to != cell) {
                    ends[index] = Some(to);
                }
            });
        }
        Ok(table)
    }
}
