//! How dark each weight is drawn.

use std::collections::BTreeSet;

use crate::grid::{Grid, Pos, Weights};

/// Shades go by the rank of a weight and not its size, so that one huge weight does not make all
/// the others look alike.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Shading<'a> {
    pub weights: &'a Weights,
    /// The weights of the open cells, each once, in order.
    in_use: Vec<u32>,
}

impl<'a> Shading<'a> {
    pub fn new(grid: &Grid, weights: &'a Weights) -> Self {
        let open = grid.positions().filter(|&pos| grid.is_open(pos));
        let in_use = BTreeSet::from_iter(open.filter_map(|pos| weights.get(pos)));
        Self { weights, in_use: Vec::from_iter(in_use) }
    }

    /// The least and the greatest weight, unless they are the same.
    pub fn range(&self) -> Option<[u32; 2]> {
        match self.in_use[..] {
            [least, .., greatest] => Some([least, greatest]),
            _ => None,
        }
    }

    /// 0 for the least weight and no other, and `darkest` for the greatest.
    pub fn shade(&self, pos: Pos, darkest: usize) -> usize {
        let rank = self.weights.get(pos).and_then(|weight| self.in_use.binary_search(&weight).ok());
        match rank {
            None | Some(0) => 0,
            Some(rank) => (rank * darkest).div_ceil(self.in_use.len() - 1),
        }
    }
}
