//! What play has done to the props of a grid.

use std::hash::{Hash, Hasher};
use std::sync::Arc;

use super::Situation;
use crate::error::Result;
use crate::grid::{Grid, Pos, Prop, PropSet, Tile, key_for};

/// The state of [`Props`](crate::Props): how they differ from those that the grid has. The default
/// is no change. [`Situation::to_grid`] shows the level as it now stands.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(into = "Vec<Change>", from = "Vec<Change>"))]
pub struct Changes(
    /// Sorted, and `None` in place of an empty list. Most moves change nothing, and share it.
    Option<Arc<[Change]>>,
);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
struct Change {
    row: u32,
    col: u32,
    what: What,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
enum What {
    /// Every gate is the other way. It is noted at the first cell.
    Switched,
    /// A crate has come to the cell, or the grid's has gone.
    Crate,
    Broken,
    Filled,
    Taken(char),
}

impl Change {
    #[inline]
    fn at(pos: Pos, what: What) -> Self {
        Self { row: pos.row as u32, col: pos.col as u32, what }
    }

    fn pos(self) -> Pos {
        Pos::new(self.row as usize, self.col as usize)
    }
}

/// As one word, since a search hashes every state that it meets.
impl Hash for Change {
    #[inline]
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        let is_crate = u64::from(self.what == What::Crate);
        hasher.write_u64(u64::from(self.row) << 33 | u64::from(self.col) << 1 | is_crate);
    }
}

#[cfg(feature = "serde")]
impl From<Changes> for Vec<Change> {
    fn from(changes: Changes) -> Self {
        changes.list().to_vec()
    }
}

#[cfg(feature = "serde")]
impl From<Vec<Change>> for Changes {
    fn from(mut list: Vec<Change>) -> Self {
        list.sort_unstable();
        list.dedup();
        Self((!list.is_empty()).then(|| list.into()))
    }
}

/// Where a method takes `props`, they are those that the grid has on that cell.
impl Changes {
    #[inline]
    fn list(&self) -> &[Change] {
        self.0.as_deref().unwrap_or_default()
    }

    #[inline]
    fn has(&self, pos: Pos, what: What) -> bool {
        self.list().contains(&Change::at(pos, what))
    }

    /// Makes each change, or takes it back if it is there.
    fn toggle<const N: usize>(&mut self, changes: [Change; N]) {
        let mut list = Vec::with_capacity(self.list().len() + N);
        list.extend_from_slice(self.list());
        for change in changes {
            match list.binary_search(&change) {
                Ok(place) => drop(list.remove(place)),
                Err(place) => list.insert(place, change),
            }
        }
        self.0 = (!list.is_empty()).then(|| list.into());
    }

    #[inline]
    fn add(&mut self, pos: Pos, what: What) {
        if !self.has(pos, what) {
            self.toggle([Change::at(pos, what)]);
        }
    }

    #[inline]
    pub(super) fn has_crate(&self, pos: Pos, props: PropSet) -> bool {
        props.has(Prop::Crate) != self.has(pos, What::Crate)
    }

    /// In no order.
    pub(crate) fn crates(&self, grid: &Grid) -> impl Iterator<Item = Pos> {
        let moved = self.list().iter().filter(|it| it.what == What::Crate).map(|it| it.pos());
        let cells = grid.cells_with(Prop::Crate).chain(moved);
        cells.filter(|&pos| self.has_crate(pos, grid.prop_set(pos)))
    }

    /// Into a pit, which it then `fills`, or onto floor.
    pub(super) fn move_crate(&mut self, from: Pos, to: Pos, fills: bool) {
        let there = if fills { What::Filled } else { What::Crate };
        self.toggle([Change::at(from, What::Crate), Change::at(to, there)]);
    }

    pub(super) fn take_key(&mut self, pos: Pos, letter: char) {
        self.add(pos, What::Taken(letter));
    }

    pub(crate) fn is_taken(&self, pos: Pos, letter: char) -> bool {
        self.has(pos, What::Taken(letter))
    }

    pub(crate) fn opens(&self, door: char) -> bool {
        key_for(door).is_some_and(|key| self.list().iter().any(|it| it.what == What::Taken(key)))
    }

    pub(super) fn press_switch(&mut self) {
        self.toggle([Change::at(Pos::default(), What::Switched)]);
    }

    fn is_switched(&self) -> bool {
        self.has(Pos::default(), What::Switched)
    }

    #[inline]
    pub(super) fn has_shut_gate(&self, props: PropSet) -> bool {
        props.has(Prop::Gate) && !self.is_switched()
            || props.has(Prop::OpenGate) && self.is_switched()
    }

    pub(super) fn break_crack(&mut self, pos: Pos) {
        self.add(pos, What::Broken);
    }

    /// The cell's tile, with cracks that have broken and pits that are filled.
    #[inline]
    pub(super) fn tile(&self, grid: &Grid, pos: Pos, props: PropSet) -> Tile {
        let tile = grid.tile(pos);
        let is_broken = props.has(Prop::Crack) && self.has(pos, What::Broken);
        match (is_broken || tile == Tile::Pit, tile) {
            (false, _) => tile,
            _ if !self.has(pos, What::Filled) => Tile::Pit,
            (true, Tile::Pit) => Tile::Open,
            _ => tile,
        }
    }
}

impl Situation<Changes> {
    /// The level as it now stands, with its start where the player is: to draw, to save or to solve
    /// from there. Keys that were picked up are gone, and so are their doors.
    ///
    /// # Errors
    ///
    /// If this is a situation from another grid, or memory is refused.
    pub fn to_grid(&self, grid: &Grid) -> Result<Grid> {
        let changes = self.state();
        let mut now = grid.try_clone()?;
        now.set_start(self.pos())?;
        for (pos, prop) in grid.props() {
            match prop {
                Prop::Door(letter) if changes.opens(letter) => now.set_prop(pos, prop, false)?,
                Prop::Gate if changes.is_switched() => now.set_prop(pos, Prop::OpenGate, true)?,
                Prop::OpenGate if changes.is_switched() => now.set_prop(pos, Prop::Gate, true)?,
                _ => {}
            }
        }
        for change in changes.list() {
            let (pos, props) = (change.pos(), grid.prop_set(change.pos()));
            match change.what {
                What::Switched => {}
                What::Crate => now.set_prop(pos, Prop::Crate, changes.has_crate(pos, props))?,
                What::Taken(letter) => now.set_prop(pos, Prop::Key(letter), false)?,
                What::Broken | What::Filled => {
                    now.set_prop(pos, Prop::Crack, false)?;
                    match changes.tile(grid, pos, props) {
                        // It is there still, unless its twin has become a pit.
                        Tile::Portal(_) => {}
                        tile => now.set_tile(pos, tile)?,
                    }
                }
            }
        }
        Ok(now)
    }
}
