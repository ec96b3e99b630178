//! The cells that there are to collect, and those that play has passed over.

use super::State;
use crate::error::{Error, ErrorKind, Result};
use crate::grid::{Grid, Pos};
use crate::limits::MAX_TARGETS;

/// The state of [`Collect`](crate::Collect): a position, and what has been collected on the way.
/// One that is made from a position has collected only that, so for a hint in the middle of a game
/// take the haul from the end of a route or a grade. The rule says what is
/// [`left`](crate::Collect::left).
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Haul {
    pos: Pos,
    /// A bit for each target, with no last word of zero. The bit of `pos` is never set: it goes
    /// without saying, and so a start can be made from a position alone.
    collected: Vec<u64>,
}

impl Haul {
    fn has(&self, target: usize) -> bool {
        self.collected.get(target / 64).is_some_and(|word| word >> (target % 64) & 1 != 0)
    }

    fn add(&mut self, target: usize) {
        if self.collected.len() <= target / 64 {
            self.collected.resize(target / 64 + 1, 0);
        }
        self.collected[target / 64] |= 1 << (target % 64);
    }
}

impl State for Haul {
    #[inline]
    fn pos(&self) -> Pos {
        self.pos
    }
}

impl From<Pos> for Haul {
    fn from(pos: Pos) -> Self {
        Self { pos, collected: Vec::new() }
    }
}

impl From<(usize, usize)> for Haul {
    fn from(pos: (usize, usize)) -> Self {
        Pos::from(pos).into()
    }
}

/// The cells to collect. Each is known by its index in reading order.
#[derive(Clone, Debug)]
pub struct Targets(Vec<Pos>);

impl Targets {
    pub(super) fn new(cells: impl Iterator<Item = Pos>) -> Result<Self> {
        let mut sorted = Vec::new();
        for cell in cells {
            if let Err(place) = sorted.binary_search(&cell) {
                sorted.insert(place, cell);
            }
            if sorted.len() > MAX_TARGETS {
                let cause = format!("there are more than {MAX_TARGETS} cells to collect");
                return Err(Error::new(ErrorKind::TooLarge, cause));
            }
        }
        Ok(Self(sorted))
    }

    pub(super) fn check(&self, grid: &Grid) -> Result<()> {
        self.0.iter().try_for_each(|&cell| grid.standable("the cell to collect", cell).map(drop))
    }

    pub(crate) fn cells(&self) -> &[Pos] {
        &self.0
    }

    pub(crate) fn index_of(&self, cell: Pos) -> Option<usize> {
        self.0.binary_search(&cell).ok()
    }

    /// The indices of those that have been passed over, in order.
    pub(crate) fn collected(&self, haul: &Haul) -> impl Iterator<Item = usize> {
        (0..self.0.len()).filter(|&target| self.is_collected(haul, target))
    }

    /// The indices of those that are still to collect.
    pub(crate) fn left(&self, haul: &Haul) -> impl Iterator<Item = usize> + Clone {
        (0..self.0.len()).filter(|&target| !self.is_collected(haul, target))
    }

    fn is_collected(&self, haul: &Haul, target: usize) -> bool {
        haul.has(target) || self.0[target] == haul.pos
    }

    /// The haul after a move to `to`. `trace` is to visit the cells that the move enters.
    pub(super) fn after(
        &self,
        haul: &Haul,
        to: Pos,
        trace: impl FnOnce(&mut dyn FnMut(Pos)),
    ) -> Haul {
        let mut next = Haul { pos: to, collected: haul.collected.clone() };
        let mut collect = |cell| {
            if let Some(target) = self.index_of(cell) {
                next.add(target);
            }
        };
        collect(haul.pos);
        trace(&mut collect);

        // Equal hauls must have equal bits, so bring these to the form that `collected` describes.
        if let Some(here) = self.index_of(to).filter(|&here| next.has(here)) {
            next.collected[here / 64] &= !(1 << (here % 64));
        }
        while next.collected.last() == Some(&0) {
            next.collected.pop();
        }
        next
    }
}
