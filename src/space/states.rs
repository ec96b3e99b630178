//! Numbers states in the order they are met.
//!
//! States are hashed until there are enough of them to pay for a slot for each cell and variant.
//! From then on the first state to claim a slot lives there and only the others are hashed, so two
//! states never alias, whatever their position or variant.
//!
//! Both stores hold `base + id`. Raising `base` forgets everything without touching memory.

use std::hash::Hasher;
use std::ops::Range;

use super::numbering::Node;
use crate::error::{Error, ErrorKind, Result};
use crate::grid::{Grid, Pos};
use crate::memory::{self, TryGrow};
use crate::rules::State;
use crate::rules::spec::Shape;

#[derive(Clone, Debug)]
pub(crate) struct StateTable<S> {
    states: Vec<S>,
    pub limit: usize,
    rows: usize,
    cols: usize,
    base: u32,
    slots: Vec<u32>,
    uses_slots: bool,
    /// The number of states at which slots become worth their memory.
    slots_from: usize,
    /// Open addressing, at most half full.
    hashed: Vec<Hashed>,
    hashed_len: usize,
}

#[derive(Clone, Copy, Debug, Default)]
struct Hashed {
    hash: u32,
    entry: u32,
}

enum Lookup {
    Found(Node),
    FreeSlot(usize),
    Unhashed(u32),
}

impl<S> Default for StateTable<S> {
    fn default() -> Self {
        Self {
            states: Vec::new(),
            limit: 0,
            rows: 0,
            cols: 0,
            base: 1,
            slots: Vec::new(),
            uses_slots: false,
            slots_from: 0,
            hashed: Vec::new(),
            hashed_len: 0,
        }
    }
}

impl<S: State> StateTable<S> {
    pub fn new(grid: &Grid, limit: usize) -> Self {
        let mut table = Self::default();
        table.reset(grid, limit);
        table
    }

    pub fn reset(&mut self, grid: &Grid, limit: usize) {
        self.forget_entries();
        self.states.clear();
        (self.rows, self.cols, self.limit) = (grid.rows(), grid.cols(), limit);
        let slots = self.slots_needed();
        self.uses_slots = self.slots.len() >= slots;
        self.slots_from = slots / if slots <= 1 << 24 { 64 } else { 8 };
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

    pub fn find(&self, state: &S) -> Option<Node> {
        match self.look_up(state) {
            Lookup::Found(id) => Some(id),
            _ => None,
        }
    }

    /// The state's number. A new state gets the next one.
    #[inline]
    pub fn intern(&mut self, state: S) -> Result<Node> {
        let place = match self.look_up(&state) {
            Lookup::Found(id) => return Ok(id),
            place => place,
        };
        let id = self.states.len();
        if id >= self.limit {
            return Err(too_many_states(self.limit));
        }
        self.states.try_push(state)?;
        self.record(place, id as Node)?;
        if !self.uses_slots && id == self.slots_from {
            self.move_to_slots()?;
        }
        Ok(id as Node)
    }

    fn slots_needed(&self) -> usize {
        (self.rows * self.cols).saturating_mul(S::VARIANTS)
    }

    fn forget_entries(&mut self) {
        self.base += self.states.len() as u32;
        self.hashed_len = 0;
        if self.base > 1 << 31 {
            self.base = 1;
            self.slots.fill(0);
            self.hashed.fill(Hashed::default());
        }
    }

    #[inline]
    fn look_up(&self, state: &S) -> Lookup {
        let (Pos { row, col }, variant) = (state.pos(), state.variant());
        if self.uses_slots && row < self.rows && col < self.cols && variant < S::VARIANTS {
            let slot = (row * self.cols + col) * S::VARIANTS + variant;
            let Some(id) = self.slots[slot].checked_sub(self.base) else {
                return Lookup::FreeSlot(slot);
            };
            let is_cell = matches!(S::SHAPE, Shape::Cell(_));
            if is_cell || self.state(id) == state {
                return Lookup::Found(id);
            }
        }
        self.look_up_hashed(state)
    }

    fn look_up_hashed(&self, state: &S) -> Lookup {
        let mut hasher = FoldHasher::default();
        state.hash(&mut hasher);
        let hash = hasher.finish() as u32;
        let found = self
            .probe(hash)
            .map(|index| self.hashed[index])
            .take_while(|held| held.entry >= self.base)
            .find(|held| held.hash == hash && self.state(held.entry - self.base) == state);
        found.map_or(Lookup::Unhashed(hash), |held| Lookup::Found(held.entry - self.base))
    }

    fn probe(&self, hash: u32) -> impl Iterator<Item = usize> + use<S> {
        let len = self.hashed.len();
        (0..len).map(move |step| (hash as usize).wrapping_add(step) & (len - 1))
    }

    #[inline]
    fn record(&mut self, place: Lookup, id: Node) -> Result<()> {
        match place {
            Lookup::FreeSlot(slot) => self.slots[slot] = self.base + id,
            Lookup::Unhashed(hash) => self.record_hashed(Hashed { hash, entry: self.base + id })?,
            Lookup::Found(_) => {}
        }
        Ok(())
    }

    fn record_hashed(&mut self, new: Hashed) -> Result<()> {
        if self.hashed_len * 2 >= self.hashed.len() {
            let larger = memory::filled(Hashed::default(), (self.hashed.len() * 2).max(64))?;
            for held in std::mem::replace(&mut self.hashed, larger) {
                if held.entry >= self.base {
                    self.place(held);
                }
            }
        }
        self.place(new);
        self.hashed_len += 1;
        Ok(())
    }

    fn place(&mut self, new: Hashed) {
        let free = self.probe(new.hash).find(|&index| self.hashed[index].entry < self.base);
        self.hashed[free.expect("the table is never full")] = new;
    }

    #[cold]
    fn move_to_slots(&mut self) -> Result<()> {
        // Without the memory for slots, hashing still works.
        if self.slots.try_resize(self.slots_needed(), 0).is_err() {
            return Ok(());
        }
        self.forget_entries();
        self.uses_slots = true;
        (0..self.states.len() as Node)
            .try_for_each(|id| self.record(self.look_up(self.state(id)), id))
    }
}

#[cold]
fn too_many_states(limit: usize) -> Error {
    let cause =
        format!("the search passed its limit of {limit} states; `Query::state_limit` sets it");
    Error::new(ErrorKind::StateLimit, cause)
}

/// Multiplies each word in and folds the product's halves together: quick, and the same in every
/// run.
#[derive(Default)]
struct FoldHasher(u64);

impl Hasher for FoldHasher {
    #[inline]
    fn write(&mut self, bytes: &[u8]) {
        for chunk in bytes.chunks(8) {
            let mut word = [0; 8];
            word[..chunk.len()].copy_from_slice(chunk);
            let mixed = self.0 ^ u64::from_le_bytes(word) ^ 0x243f_6a88_85a3_08d3;
            let product = u128::from(mixed) * 0x9e37_79b9_7f4a_7c15;
            self.0 = product as u64 ^ (product >> 64) as u64;
        }
    }

    #[inline]
    fn finish(&self) -> u64 {
        self.0 ^ self.0 >> 32
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn states_are_forgotten_when_the_base_starts_over() {
        let grid = Grid::new(2, 2).unwrap();
        let (inside, outside) = (Pos::new(1, 1), Pos::new(0, 2));
        let mut table = StateTable::new(&grid, 10);
        table.base = (1 << 31) - 2;
        assert_eq!((table.intern(inside).unwrap(), table.intern(outside).unwrap()), (0, 1));
        table.reset(&grid, 10);
        assert_eq!(table.base, 1);
        assert_eq!((table.find(&inside), table.find(&outside)), (None, None));
    }
}
