//! The steps to every cell of a grid, for a search that has covered much of it.
//!
//! The edge of a breadth-first search runs across the rows. In a plain array each of its cells
//! would lie on another page of memory, and writing them would take as long as the search. So bands
//! of rows are interleaved, and cells that are near on the grid are near in memory.

use super::numbering::{Node, Numbering};
use crate::error::Result;
use crate::grid::{Grid, Pos};
use crate::memory;

const BAND: usize = 8;
const UNREACHED: u32 = u32::MAX;

#[derive(Clone, Debug)]
pub(crate) struct Depths {
    steps: Vec<u32>,
    layout: Bands,
}

#[derive(Clone, Copy, Debug)]
struct Bands {
    cells: Numbering,
    cols: usize,
}

impl Bands {
    #[inline(always)]
    fn index(self, node: Node) -> usize {
        let Pos { row, col } = self.cells.pos(node);
        (row / BAND * self.cols + col) * BAND + row % BAND
    }
}

impl Depths {
    pub fn new(grid: &Grid) -> Result<Self> {
        let steps = memory::filled(UNREACHED, grid.rows().next_multiple_of(BAND) * grid.cols())?;
        let layout = Bands { cells: Numbering::of(grid), cols: grid.cols() };
        Ok(Self { steps, layout })
    }

    /// For a cell of the grid.
    #[inline]
    pub fn get(&self, node: Node) -> Option<u32> {
        let steps = self.steps[self.layout.index(node)];
        (steps != UNREACHED).then_some(steps)
    }

    #[inline]
    pub fn set(&mut self, node: Node, steps: Option<u32>) {
        self.steps[self.layout.index(node)] = steps.unwrap_or(UNREACHED);
    }

    #[inline]
    pub fn set_all(&mut self, nodes: impl Iterator<Item = Node>, steps: u32) {
        let layout = self.layout;
        let all = &mut self.steps[..];
        nodes.for_each(|node| all[layout.index(node)] = steps);
    }
}
