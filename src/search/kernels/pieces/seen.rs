//! The states that have been met: a hash table while they are few, and then a bit for every state
//! that there could be, if those are not too many.

use std::collections::HashSet;

use super::board::Cell;
use crate::error::Result;
use crate::memory::{self, refused};
use crate::space::scratch::FoldHashing;

/// 256 MiB. Four pieces on 16 × 16 need a third of it.
const MOST_BITS: u64 = 1 << 31;

/// Clearing the bits is worth it once the hash table would take this share of their memory.
const HASHED_SHARE: u64 = 16;

const FIRST_CAPACITY: usize = 256;

pub(super) struct SeenLineups<const N: usize> {
    /// Every state, in the order met.
    pub list: Vec<[Cell; N]>,
    index: Index<N>,
    cells: usize,
    /// The pieces before the helpers.
    aimed: usize,
}

enum Index<const N: usize> {
    Hashed(HashSet<[Cell; N], FoldHashing>),
    Bits {
        words: Vec<u64>,
        /// By piece and cell. Their sum over a state is the number of its bit.
        ranks: Vec<[u32; N]>,
    },
}

impl<const N: usize> SeenLineups<N> {
    pub fn new(cells: usize, aimed: usize) -> Self {
        Self { list: Vec::new(), index: Index::Hashed(HashSet::default()), cells, aimed }
    }

    /// Adds to the list those of the states that are new. It overwrites the slice.
    pub fn admit(&mut self, states: &mut [[Cell; N]]) -> Result<()> {
        let needed = self.list.len() + states.len();
        if matches!(&self.index, Index::Hashed(set) if set.capacity() < needed) {
            self.rebuild((2 * needed).max(FIRST_CAPACITY))?;
        }
        // With no branch on the outcome, many look-ups wait for memory at once.
        let mut new = 0;
        for index in 0..states.len() {
            let state = states[index];
            states[new] = state;
            new += usize::from(self.index.insert(state));
        }
        self.list.try_reserve(new).map_err(refused)?;
        self.list.extend_from_slice(&states[..new]);
        Ok(())
    }

    fn rebuild(&mut self, capacity: usize) -> Result<()> {
        // The list has all that the old table holds, so the two need not fit in memory together.
        self.index = Index::Hashed(HashSet::default());
        let hashed_bits = 2 * capacity as u64 * N as u64 * u64::from(Cell::BITS);
        let bits = self.possible_states();
        self.index = if bits <= MOST_BITS.min(hashed_bits * HASHED_SHARE) {
            let words = memory::filled(0, bits.div_ceil(64) as usize)?;
            Index::Bits { words, ranks: self.ranks()? }
        } else {
            let mut set = HashSet::default();
            set.try_reserve(capacity).map_err(refused)?;
            Index::Hashed(set)
        };
        for &state in &self.list {
            self.index.insert(state);
        }
        Ok(())
    }

    fn possible_states(&self) -> u64 {
        let aimed = (self.cells as u64).saturating_pow(self.aimed as u32);
        aimed.saturating_mul(self.sets_of_helpers())
    }

    fn sets_of_helpers(&self) -> u64 {
        combinations(self.cells, N - self.aimed)
    }

    /// The helpers are in order, so the combinatorial number system ranks their sets with no gaps.
    /// The other pieces are the higher digits: most moves are a helper's, and so stay near.
    fn ranks(&self) -> Result<Vec<[u32; N]>> {
        let rank = |piece: usize, cell: usize| match piece.checked_sub(self.aimed) {
            Some(helper) => combinations(cell, helper + 1),
            None => cell as u64 * (self.cells as u64).pow(piece as u32) * self.sets_of_helpers(),
        };
        memory::collect(
            (0..self.cells).map(|cell| std::array::from_fn(|piece| rank(piece, cell) as u32)),
        )
    }
}

impl<const N: usize> Index<N> {
    /// Whether the state is new.
    #[inline(always)]
    fn insert(&mut self, state: [Cell; N]) -> bool {
        match self {
            Self::Bits { words, ranks } => {
                let number: u32 = (0..N).map(|piece| ranks[usize::from(state[piece])][piece]).sum();
                let word = &mut words[number as usize / 64];
                let bit = 1 << (number % 64);
                let is_new = *word & bit == 0;
                *word |= bit;
                is_new
            }
            Self::Hashed(set) => set.insert(state),
        }
    }
}

/// The ways to choose some of so many things, or `u64::MAX` if they are more.
fn combinations(things: usize, chosen: usize) -> u64 {
    let mut ways = 1_u128;
    for taken in 0..chosen {
        ways = ways * things.saturating_sub(taken) as u128 / (taken as u128 + 1);
    }
    ways.try_into().unwrap_or(u64::MAX)
}
