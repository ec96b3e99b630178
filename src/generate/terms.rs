//! What can be asked of a level that is found by search, and how far a level is from that.

use std::fmt;
use std::ops::RangeInclusive;
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::sync::Arc;

use super::digest::Digest;
use super::draft::Item;
use super::even::KnownValues;
use super::order::invalid;
use super::ranges::{gap, moves_within};
use crate::error::Result;
use crate::grid::{Direction, Grid, Pos, check_size};
use crate::search::Route;

/// Text has a digit for so many pairs.
const MOST_PORTALS: usize = 9;

/// A route with the fewest moves, without the types of its rule.
pub(super) type Solution = Route<Pos, ()>;

/// The user's own test of a level.
#[derive(Clone)]
pub(super) struct Accept(pub Arc<dyn Fn(&Grid, &Solution) -> Result<bool> + Send + Sync>);

// So that an order can be used inside `catch_unwind`. The test is `Sync`, so it guards whatever it
// changes.
impl UnwindSafe for Accept {}
impl RefUnwindSafe for Accept {}

impl fmt::Debug for Accept {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Accept")
    }
}

#[derive(Clone, Debug)]
pub(super) struct Terms {
    pub rows: usize,
    pub cols: usize,
    pub moves: RangeInclusive<usize>,
    pub even_moves: bool,
    pub walls: Option<usize>,
    pub stops: usize,
    pub pits: usize,
    pub arrows: usize,
    pub portals: usize,
    pub unique: bool,
    pub no_traps: bool,
    pub every_tile_matters: bool,
    pub every_prop_matters: bool,
    pub accept: Option<Accept>,
    pub hardest: bool,
    pub attempts: Option<u64>,
    pub known_moves: KnownValues,
}

/// A level that has a route, as far as it has been measured.
#[derive(Clone, Copy, Default)]
pub(super) struct Measures {
    pub moves: usize,
    // Each of these is a fault, and is left at nothing unless the order forbids it.
    pub is_tied: bool,
    pub traps: usize,
    pub idle_tiles: usize,
    pub idle_marks: usize,
    pub idle_props: usize,
    /// Of those, the ones that the solution does not even use.
    pub unused_props: usize,
    pub is_rejected: bool,
}

impl Terms {
    pub fn new(rows: usize, cols: usize) -> Self {
        Self {
            rows,
            cols,
            moves: moves_within(..),
            even_moves: false,
            walls: None,
            stops: 0,
            pits: 0,
            arrows: 0,
            portals: 0,
            unique: false,
            no_traps: false,
            every_tile_matters: false,
            every_prop_matters: true,
            accept: None,
            hardest: false,
            attempts: None,
            known_moves: KnownValues::default(),
        }
    }

    pub fn cells(&self) -> usize {
        self.rows * self.cols
    }

    /// The attempts count too, since they set when the search starts afresh.
    pub fn digest(&self, kind: &str) -> Digest {
        Digest::new(kind, self.rows, self.cols)
            .span("moves", Some(&self.moves))
            .switch("even-moves", self.even_moves)
            .term("walls", self.walls)
            .count("stops", self.stops)
            .count("pits", self.pits)
            .count("arrows", self.arrows)
            .count("portals", self.portals)
            .switch("unique", self.unique)
            .switch("no-traps", self.no_traps)
            .switch("every-tile-matters", self.every_tile_matters)
            .switch("hardest", self.hardest)
            .switch("idle-props", !self.every_prop_matters)
            .switch("accept", self.accept.is_some())
            .term("attempts", self.attempts)
    }

    /// Checks the order, and adds its tiles to the other items. One more cell stays free.
    pub fn with_tiles(&self, mut items: Vec<Item>) -> Result<Vec<Item>> {
        check_size(self.rows, self.cols)?;
        if self.moves.is_empty() {
            return Err(invalid("the range of moves is empty, or holds only 0"));
        }
        if self.even_moves && self.hardest {
            return Err(invalid("the hardest levels cannot fill a span of moves evenly"));
        }
        if self.portals > MOST_PORTALS {
            return Err(invalid(format!("a level has at most {MOST_PORTALS} pairs of portals")));
        }
        let walls = self.walls.unwrap_or(0);
        let single_tiles = self.stops.saturating_add(self.pits).saturating_add(self.arrows);
        let tiles = single_tiles.saturating_add(2 * self.portals);
        if walls.saturating_add(tiles).saturating_add(items.len()) >= self.cells() {
            let ends = match items[..] {
                [Item::Start] => "a start, a goal".to_owned(),
                [Item::Start, .., Item::Prop(_) | Item::Mirror(_)] => {
                    format!("{} ends and props, a free cell", items.len())
                }
                _ => format!("{} marks, a free cell", items.len()),
            };
            let tiles = if tiles > 0 { format!(", {tiles} tiles") } else { String::new() };
            let cells = self.cells();
            return Err(invalid(format!(
                "{cells} cells cannot hold {ends}{tiles} and {walls} walls"
            )));
        }

        items.extend(std::iter::repeat_n(Item::Stop, self.stops));
        items.extend(std::iter::repeat_n(Item::Pit, self.pits));
        items.extend(std::iter::repeat_n(Item::Arrow(Direction::Up), self.arrows));
        for _ in 0..self.portals {
            let first = items.len();
            items.extend([Item::Portal(first + 1), Item::Portal(first)]);
        }
        Ok(items)
    }

    /// How far a level is from the order. 0 meets it.
    #[inline]
    pub fn miss(&self, level: &Measures) -> usize {
        // The number of traps jumps about from edit to edit, so only its size is a guide.
        let traps = usize::from(level.traps > 0) + usize::from(level.traps > 4);
        let faults = usize::from(level.is_tied) + traps + usize::from(level.is_rejected);
        let idle = level.idle_tiles + level.idle_marks + level.idle_props + level.unused_props;
        gap(&self.moves, level.moves).saturating_add(faults + idle)
    }
}

impl fmt::Display for Measures {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} moves", self.moves)?;
        if self.is_tied {
            f.write_str(", several solutions")?;
        }
        if self.is_rejected {
            f.write_str(", a solution that was not accepted")?;
        }
        let counts = [
            (self.traps, "traps"),
            (self.idle_tiles, "tiles that do not matter"),
            (self.idle_marks, "marks that do not matter"),
            (self.idle_props, "props or mirrors that do not matter"),
        ];
        for (count, what) in counts {
            if count > 0 {
                write!(f, ", {count} {what}")?;
            }
        }
        Ok(())
    }
}

/// The options of an order that has a field `terms`.
macro_rules! options {
    () => {
        /// The fewest moves that solve the level.
        pub fn moves(mut self, range: impl std::ops::RangeBounds<usize>) -> Self {
            self.terms.moves = super::ranges::moves_within(range);
            self
        }

        /// Each number of [`moves`](Self::moves) that can be met gets an equal share of the levels.
        /// Otherwise most have whichever is the easiest to find.
        pub fn even_moves(mut self, even: bool) -> Self {
            self.terms.even_moves = even;
            self
        }

        /// Exactly this many walls.
        pub fn walls(mut self, walls: usize) -> Self {
            self.terms.walls = Some(walls);
            self
        }

        /// Exactly this many stop tiles, besides any under the goal.
        pub fn stops(mut self, stops: usize) -> Self {
            self.terms.stops = stops;
            self
        }

        /// Exactly this many pits.
        pub fn pits(mut self, pits: usize) -> Self {
            self.terms.pits = pits;
            self
        }

        /// Exactly this many arrows.
        pub fn arrows(mut self, arrows: usize) -> Self {
            self.terms.arrows = arrows;
            self
        }

        /// Exactly this many pairs of portals, up to nine.
        pub fn portals(mut self, pairs: usize) -> Self {
            self.terms.portals = pairs;
            self
        }

        /// Only one solution with the fewest moves.
        pub fn unique(mut self, unique: bool) -> Self {
            self.terms.unique = unique;
            self
        }

        /// The goal stays in reach whatever the player does.
        pub fn no_traps(mut self, no_traps: bool) -> Self {
            self.terms.no_traps = no_traps;
            self
        }

        /// With floor in place of any one stop, pit, arrow or pair of portals, the level would take
        /// another number of moves, or have no solution.
        pub fn every_tile_matters(mut self, matters: bool) -> Self {
            self.terms.every_tile_matters = matters;
            self
        }

        /// Uses every attempt, and returns the level with the most moves that meets the rest of the
        /// order. It is the hardest found, not proven the hardest there is.
        pub fn hardest(mut self, hardest: bool) -> Self {
            self.terms.hardest = hardest;
            self
        }
    };
}

pub(super) use options;
