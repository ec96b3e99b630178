//! The cells that play can cross.

use crate::error::Result;
use crate::grid::plane::Crossed;
use crate::grid::{Axis, Grid, Pos};
use crate::rules::internal::{Kind, Private};
use crate::rules::{Movement, State};
use crate::search::graph::GraphOf;

/// A cell is touched if it is set in either plane.
#[derive(Clone)]
pub(super) struct Touched(Crossed);

impl Touched {
    pub fn of<M: Movement>(rule: &M, grid: &Grid, graph: &GraphOf<M>) -> Result<Self> {
        let mut touched = Self(Crossed::new(grid.rows(), grid.cols(), false)?);
        // Rolls across open ice are long, and a straight one can be marked a byte at a time.
        let rolls_straight =
            matches!(rule.kind(Private), Kind::Roll(_)) && grid.arrows_and_portals() == 0;
        for id in graph.ids() {
            let from = graph.state(id);
            touched.touch(grid, from.pos());
            for edge in graph.edges(id) {
                let to = graph.state(edge.to);
                if rolls_straight {
                    touched.touch_line(from.pos().min(to.pos()), from.pos().max(to.pos()));
                } else {
                    rule.trace(grid, from, &edge.via, to, |cell| touched.touch(grid, cell));
                }
            }
        }
        Ok(touched)
    }

    #[inline]
    fn touch(&mut self, grid: &Grid, cell: Pos) {
        if grid.contains(cell) {
            self.0.set_at(Axis::Horizontal, cell, true);
        }
    }

    fn touch_line(&mut self, first: Pos, last: Pos) {
        if first.row == last.row {
            self.0.set_run(Axis::Horizontal, first.row, first.col, last.col);
        } else {
            self.0.set_run(Axis::Vertical, first.col, first.row, last.row);
        }
    }

    pub fn contains(&self, cell: Pos) -> bool {
        self.0.at(Axis::Horizontal, cell) || self.0.at(Axis::Vertical, cell)
    }
}
