//! The cells that play can cross.

use crate::error::Result;
use crate::grid::plane::Crossed;
use crate::grid::{Axis, Direction, Grid, Pos};
use crate::rules::spec::{Kind, Private};
use crate::rules::{Movement, Rolling, State};
use crate::search::graph::GraphOf;
use crate::space::{Ice, Rolls};

/// A cell is touched if it is set in either plane.
#[derive(Clone)]
pub(super) struct Touched(Crossed);

impl Touched {
    pub fn of<M: Movement>(rule: &M, grid: &Grid, graph: &GraphOf<M>) -> Result<Self> {
        let mut touched = Self(Crossed::new(grid.rows(), grid.cols(), false)?);
        for state in graph.states.list() {
            touched.touch(grid, state.pos());
        }
        match rule.spec(Private).kind {
            Kind::Roll(_) => touched.add_rolls(rule, grid, graph)?,
            // Such a move enters only the cell where it ends.
            Kind::Step | Kind::Step8(_) | Kind::Weighted(_) | Kind::Leap(_)
                if !grid.has_portals() => {}
            _ => {
                for id in graph.ids() {
                    for edge in graph.edges(id) {
                        let [from, to] = [id, edge.to].map(|id| graph.state(id));
                        rule.trace(grid, from, graph.via(edge), to, |cell| {
                            touched.touch(grid, cell)
                        });
                    }
                }
            }
        }
        Ok(touched)
    }

    /// Rolls are marked a line at a time, and what long ones share only once.
    fn add_rolls<M: Movement>(&mut self, rule: &M, grid: &Grid, graph: &GraphOf<M>) -> Result<()> {
        let rolls_straight = grid.arrows_and_portals() == 0;
        let mut rolls = Rolls::default();
        for id in graph.ids() {
            for edge in graph.edges(id) {
                let [from, to] = [id, edge.to].map(|id| graph.state(id));
                if rolls_straight && from.pos().manhattan(to.pos()) <= Ice::LONGEST {
                    self.touch_line(from.pos(), to.pos());
                } else if let Some(way) = graph.way(edge) {
                    rolls.trace(
                        grid,
                        from.pos(),
                        Direction::ALL[way],
                        |Rolling { pos, direction }, cells| {
                            self.touch_line(pos, pos.ahead(direction, cells));
                        },
                    )?;
                } else {
                    rule.trace(grid, from, graph.via(edge), to, |cell| self.touch(grid, cell));
                }
            }
        }
        Ok(())
    }

    #[inline]
    fn touch(&mut self, grid: &Grid, cell: Pos) {
        if grid.contains(cell) {
            self.0.set_at(Axis::Horizontal, cell, true);
        }
    }

    fn touch_line(&mut self, from: Pos, to: Pos) {
        let axis = if from.row == to.row { Axis::Horizontal } else { Axis::Vertical };
        let [first, last] = [from.min(to), from.max(to)].map(|pos| axis.orient(pos));
        self.0.set_run(axis, first.row, first.col, last.col);
    }

    pub fn contains(&self, cell: Pos) -> bool {
        Axis::BOTH.into_iter().any(|axis| self.0.at(axis, cell))
    }
}
