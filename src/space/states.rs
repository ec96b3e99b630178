//! Numbers states in the order they are met.
//!
//! A search moves across the grid, so it soon asks again about the cells that it has just asked
//! about. States are therefore filed by cell, where they stay in the cache, and not scattered by
//! their hash. A cell's *shelf* holds a few states, with a byte of the hash of each, and one
//! subtraction finds the byte that matches. Only what does not fit there, or lies outside the grid,
//! goes in a hash table. Two states are one only if they are equal, whatever their position or
//! variant.

use std::hash::{BuildHasher, Hash};
use std::ops::Range;

use super::numbering::Node;
use super::scratch::{Erasable, FoldHashing, Hashed};
use crate::error::{Error, ErrorKind, Result};
use crate::grid::{Grid, Pos};
use crate::memory::TryGrow;
use crate::option_name::OptionName;
use crate::rules::State;
use crate::rules::spec::Shape;

const NONE: u32 = u32::MAX;

/// A shelf has room to spare, for states that their variant does not tell apart.
const VARIANTS_PER_SHELF: usize = 4;

#[derive(Clone, Debug)]
pub(crate) struct StateTable<S> {
    states: Vec<S>,
    pub limit: usize,
    rows: usize,
    cols: usize,
    shelves_per_cell: usize,
    /// The index of each shelf in use. Where states are cells there are none, and this holds the
    /// states' own numbers.
    index: Erasable<u32>,
    shelves: Vec<Shelf>,
    /// By hash. A state whose hash is taken by another has the next free key.
    overflow: Hashed<Node>,
}

#[derive(Clone, Copy, Debug, Default)]
struct Shelf {
    /// A byte for each place, lowest first. Its top bit is set if the place is taken.
    tags: u64,
    ids: [Node; 8],
}

impl Shelf {
    const LOW_BITS: u64 = 0x0101_0101_0101_0101;
    const TOP_BITS: u64 = Self::LOW_BITS << 7;

    #[inline(always)]
    fn tag(hash: u64) -> u64 {
        hash >> 56 | 0x80
    }

    #[inline(always)]
    fn find(&self, hash: u64, is_it: impl Fn(Node) -> bool) -> Option<Node> {
        // Only a byte that is zero borrows. The borrow may add a false match above a true one.
        let differences = self.tags ^ (Self::tag(hash) * Self::LOW_BITS);
        let mut matches = differences.wrapping_sub(Self::LOW_BITS) & !differences & Self::TOP_BITS;
        while matches != 0 {
            let id = self.ids[matches.trailing_zeros() as usize / 8];
            if is_it(id) {
                return Some(id);
            }
            matches &= matches - 1;
        }
        None
    }

    #[inline(always)]
    fn is_full(&self) -> bool {
        // Places are taken in order, so only the last one need be looked at.
        self.tags >> 63 != 0
    }

    #[inline(always)]
    fn add(&mut self, hash: u64, id: Node) {
        let place = (!self.tags & Self::TOP_BITS).trailing_zeros() / 8;
        self.tags |= Self::tag(hash) << (8 * place);
        self.ids[place as usize] = id;
    }
}

impl<S> Default for StateTable<S> {
    fn default() -> Self {
        Self {
            states: Vec::new(),
            limit: 0,
            rows: 0,
            cols: 0,
            shelves_per_cell: 1,
            index: Erasable::default(),
            shelves: Vec::new(),
            overflow: Hashed::default(),
        }
    }
}

impl<S: State> StateTable<S> {
    const ARE_CELLS: bool = matches!(S::SHAPE, Shape::Cell(_));

    pub fn new(grid: &Grid, limit: usize) -> Result<Self> {
        let mut table = Self::default();
        table.reset(grid, limit)?;
        Ok(table)
    }

    pub fn reset(&mut self, grid: &Grid, limit: usize) -> Result<()> {
        self.overflow.clear();
        self.states.clear();
        self.shelves.clear();
        self.limit = limit;
        self.rows = grid.rows();
        self.cols = grid.cols();
        // Every shelf's key must fit in 32 bits.
        let most_per_cell = NONE as usize / grid.cells();
        self.shelves_per_cell = S::VARIANTS.div_ceil(VARIANTS_PER_SHELF).clamp(1, most_per_cell);
        self.index.reset(Some(grid.cells() * self.shelves_per_cell), NONE, 0)
    }

    /// With no array for the grid, so that its memory follows its states.
    pub fn hashed(limit: usize) -> Self {
        Self { limit, ..Self::default() }
    }

    pub fn states(&self) -> &[S] {
        &self.states
    }

    pub fn ids(&self) -> Range<Node> {
        0..self.states.len() as Node
    }

    #[inline]
    pub fn state(&self, id: Node) -> &S {
        &self.states[id as usize]
    }

    /// Where a state inside the grid is in the index.
    #[inline(always)]
    fn key(&self, state: &S) -> Option<u32> {
        let Pos { row, col } = state.pos();
        if row >= self.rows || col >= self.cols {
            return None;
        }
        let cell = row * self.cols + col;
        if S::VARIANTS <= VARIANTS_PER_SHELF {
            return Some(cell as u32);
        }
        let shelf = (state.variant() / VARIANTS_PER_SHELF).min(self.shelves_per_cell - 1);
        Some((cell * self.shelves_per_cell + shelf) as u32)
    }

    pub fn find(&self, state: &S) -> Option<Node> {
        if let Some(key) = self.key(state) {
            let filed = self.index.table.get(key);
            if filed == NONE {
                return None;
            }
            if Self::ARE_CELLS {
                return Some(filed);
            }
            let shelf = &self.shelves[filed as usize];
            let found = shelf.find(hash(state), |id| self.state(id) == state);
            if found.is_some() || !shelf.is_full() {
                return found;
            }
        }
        self.find_in_overflow(state).ok()
    }

    /// The state's number, or else the key that it would get.
    #[inline]
    fn find_in_overflow(&self, state: &S) -> std::result::Result<Node, u32> {
        let mut key = hash(state) as u32;
        loop {
            match self.overflow.get(key) {
                Some(id) if self.state(id) == state => return Ok(id),
                Some(_) => key = key.wrapping_add(1),
                None => return Err(key),
            }
        }
    }

    /// The state's number. A new state gets the next one.
    #[inline(always)]
    pub fn intern(&mut self, state: S) -> Result<Node> {
        let Some(key) = self.key(&state) else { return self.intern_in_overflow(state) };
        let mut filed = self.index.table.get(key);
        if Self::ARE_CELLS {
            if filed == NONE {
                filed = self.add(state)?;
                self.file(key, filed)?;
            }
            return Ok(filed);
        }

        if filed == NONE {
            filed = self.shelves.len() as u32;
            self.shelves.try_push(Shelf::default())?;
            self.file(key, filed)?;
        }
        let hash = hash(&state);
        let shelf = &self.shelves[filed as usize];
        if let Some(id) = shelf.find(hash, |id| *self.state(id) == state) {
            return Ok(id);
        }
        if shelf.is_full() {
            return self.intern_in_overflow(state);
        }
        let id = self.add(state)?;
        self.shelves[filed as usize].add(hash, id);
        Ok(id)
    }

    #[inline(always)]
    fn file(&mut self, key: u32, filed: u32) -> Result<()> {
        self.index.note([key].into_iter());
        *self.index.table.entry(key)? = filed;
        Ok(())
    }

    #[inline(always)]
    fn add(&mut self, state: S) -> Result<Node> {
        let id = self.states.len();
        if id >= self.limit {
            return Err(too_many_states(self.limit));
        }
        self.states.try_push(state)?;
        Ok(id as Node)
    }

    #[inline(never)]
    fn intern_in_overflow(&mut self, state: S) -> Result<Node> {
        self.find_in_overflow(&state).or_else(|free_key| {
            let id = self.add(state)?;
            self.overflow.entry(free_key, id)?;
            Ok(id)
        })
    }
}

#[cold]
pub(crate) fn too_many_states(limit: usize) -> Error {
    let cause = format!("the search passed its limit of {limit} states; ");
    Error::new(ErrorKind::StateLimit, cause).naming(OptionName::StateLimit).then(" raises it")
}

#[inline(always)]
fn hash(state: &impl Hash) -> u64 {
    FoldHashing.hash_one(state)
}
