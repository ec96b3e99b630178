//! The cells that play can cross.

use crate::error::Result;
use crate::grid::plane::Crossed;
use crate::grid::{Axis, Direction, Grid, Pos};
use crate::rules::spec::{Kind, Private, Spec};
use crate::rules::{Movement, Rolling, State};
use crate::search::graph::GraphOf;
use crate::space::{Ice, Rolls};

/// A cell is touched if it is set in either plane.
#[derive(Clone)]
pub(super) struct Touched {
    cells: Crossed,
    unit_size: usize,
}

impl Touched {
    pub fn of<M: Movement>(rule: &M, grid: &Grid, graph: &GraphOf<M>) -> Result<Self> {
        let Spec { kind, unit_size, .. } = rule.spec(Private);
        let cells = Crossed::new(grid.rows(), grid.cols(), false)?;
        let mut touched = Self { cells, unit_size };
        for state in graph.states.list() {
            touched.touch(grid, state.pos());
        }
        match kind {
            Kind::Roll(_) => touched.add_rolls(rule, grid, graph)?,
            // Such moves cross no cells but the states' own.
            _ if kind.enters_one_cell() && !grid.has_portals() => {}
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
        let rolls_straight = grid.deflectors() == 0;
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
        if self.unit_size > 1 {
            for row in cell.row..cell.row + self.unit_size {
                self.cells.set_run(Axis::Horizontal, row, cell.col, cell.col + self.unit_size - 1);
            }
        } else if grid.contains(cell) {
            self.cells.set_at(Axis::Horizontal, cell, true);
        }
    }

    fn touch_line(&mut self, from: Pos, to: Pos) {
        let axis = if from.row == to.row { Axis::Horizontal } else { Axis::Vertical };
        let [first, last] = [from.min(to), from.max(to)].map(|pos| axis.orient(pos));
        self.cells.set_run(axis, first.row, first.col, last.col);
    }

    pub fn contains(&self, cell: Pos) -> bool {
        Axis::BOTH.into_iter().any(|axis| self.cells.at(axis, cell))
    }
}
