//! Answers that have a value for each cell, in reading order.

use std::sync::Arc;

use super::rule::{Job, Rule};
use super::spelled::Spelled;
use super::{Figure, Game, Maze, RuleName, Setup, invalid};
use crate::error::Result;
use crate::grid::{Grid, Pos};
use crate::memory;
use crate::rules::State;
use crate::search::{QueryOf, Searcher};

/// The least cost from the start, or else to a goal. It is infinite where there is no route. Only
/// one of the two ends is needed.
pub fn cost_field(maze: Arc<Maze>, setup: Setup, to_goal: bool) -> Result<Vec<f64>> {
    if setup.is_puzzle() {
        return Err(invalid("a cost field is for one unit, with nothing to collect"));
    }
    Game::with_any_ends(maze, Setup { alphabetical: false, ..setup })?.dispatch(Field { to_goal })
}

/// Where each move from each cell ends, if it is legal. The moves go clockwise from up.
pub fn destinations(game: &Game) -> Result<Vec<Option<Pos>>> {
    if game.setup().is_puzzle() {
        return Err(invalid("a table of moves is for one unit, with nothing to collect"));
    }
    let moves = if game.rule() == RuleName::Step8 { "N NE E SE S SW W NW" } else { "U R D L" };
    game.dispatch(Destinations { moves })
}

struct Field {
    to_goal: bool,
}

impl Job for Field {
    type Output = Vec<f64>;

    fn run<R: Rule>(self, rule: R, grid: &Grid, query: QueryOf<R>) -> Result<Vec<f64>> {
        let figure =
            |cost: Option<R::Cost>| cost.map_or(f64::INFINITY, |cost| Figure::to_f64(cost.into()));
        let mut searcher = Searcher::new(rule);
        if !self.to_goal {
            let field = searcher.cost_field(grid, &query)?;
            return memory::collect(grid.positions().map(|cell| figure(field.cell_cost(cell))));
        }
        let as_state = R::State::SHAPE.cell().to_state;
        let field = searcher.flow_field(grid, &query.starting_anywhere(as_state))?;
        memory::collect(grid.positions().map(|cell| figure(field.cost(as_state(cell)))))
    }
}

struct Destinations {
    moves: &'static str,
}

impl Job for Destinations {
    type Output = Vec<Option<Pos>>;

    fn run<R: Rule>(self, rule: R, grid: &Grid, _: QueryOf<R>) -> Result<Self::Output> {
        let moves = R::Move::read(self.moves.as_bytes(), grid)?;
        let as_state = R::State::SHAPE.cell().to_state;
        let mut table = memory::filled(None, grid.rows() * grid.cols() * moves.len())?;
        let cells = grid.positions().zip(table.chunks_mut(moves.len()));
        for (cell, ends) in cells.filter(|&(cell, _)| grid.is_open(cell)) {
            rule.moves(grid, &as_state(cell), |via, to, _| {
                let index = moves.iter().position(|listed| *listed == via);
                if let Some(index) = index.filter(|_| to.pos() != cell) {
                    ends[index] = Some(to.pos());
                }
            });
        }
        Ok(table)
    }
}
