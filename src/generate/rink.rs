//! A quick survey of a draft under `Roll`, which serves every possible goal at once. The level that
//! it settles on is confirmed by the rule itself.

use super::draft::{Draft, Item, Square};
use crate::error::Result;
use crate::memory;

/// The fewest moves to a cell, and whether several routes take that many.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Arrival {
    pub moves: u32,
    pub is_tied: bool,
}

const UNREACHED: Arrival = Arrival { moves: u32::MAX, is_tied: false };

impl Arrival {
    /// Adds a route, and says whether it is the first.
    #[inline]
    fn add(&mut self, route: Self) -> bool {
        let is_first = self.moves == u32::MAX;
        self.is_tied =
            if is_first { route.is_tied } else { self.is_tied | (self.moves == route.moves) };
        self.moves = self.moves.min(route.moves);
        is_first
    }
}

/// A cell that could be the goal.
pub(super) struct Candidate {
    pub cell: usize,
    pub arrival: Arrival,
    /// As last counted.
    pub idle_tiles: usize,
}

/// How a survey departs from the draft.
#[derive(Clone, Copy, Default)]
struct Variant {
    /// Play ends on it.
    goal: Option<usize>,
    /// The index of a tile that counts as floor, with its twin if it has one.
    absent: Option<usize>,
}

pub(super) struct Rink {
    goal_stops: bool,
    rests: Vec<Arrival>,
    /// Kept only if the goal stops the ball, since it may then lie on any cell that is crossed.
    crossings: Vec<Arrival>,
    /// The cells where the ball can rest, in the order found, and where it rolls from each.
    found: Vec<(u32, [u32; 4])>,
    is_safe: Vec<bool>,
    with_all_tiles: Vec<Arrival>,
    idle_tiles: Vec<u32>,
}

impl Rink {
    /// The draft's first item is the start.
    pub fn new(draft: &Draft, goal_stops: bool) -> Result<Self> {
        let cells = draft.squares.len();
        Ok(Self {
            goal_stops,
            rests: memory::filled(UNREACHED, cells)?,
            crossings: memory::filled(UNREACHED, cells)?,
            found: memory::filled((0, [0; 4]), cells)?,
            is_safe: memory::filled(false, cells)?,
            with_all_tiles: Vec::new(),
            idle_tiles: memory::filled(0, cells)?,
        })
    }

    /// Rolls everywhere from the start, breadth first, and returns how many resting places there
    /// are.
    fn explore(&mut self, draft: &Draft, variant: Variant) -> usize {
        let start = draft.cell_of(0);
        let outset = Arrival { moves: 0, is_tied: false };
        for arrivals in [&mut self.rests, &mut self.crossings] {
            arrivals.fill(UNREACHED);
            arrivals[start] = outset;
        }
        self.found[0].0 = start as u32;
        let mut len = 1;
        let mut done = 0;
        while done < len {
            let from = self.found[done].0 as usize;
            let route = Arrival { moves: self.rests[from].moves + 1, ..self.rests[from] };
            for way in 0..4 {
                let is_over = variant.goal == Some(from);
                let end = if is_over { from } else { self.roll(draft, variant, from, way, route) };
                self.found[done].1[way] = end as u32;
                if self.rests[end].add(route) {
                    self.found[len].0 = end as u32;
                    len += 1;
                }
            }
            done += 1;
        }
        len
    }

    /// Where the ball comes to rest, or `from` if it never does. The cells that it crosses count
    /// even then, since a goal that stops it could lie on one.
    #[inline(always)]
    fn roll(
        &mut self,
        draft: &Draft,
        variant: Variant,
        from: usize,
        way: usize,
        route: Arrival,
    ) -> usize {
        let stride = draft.stride() as isize;
        // In the order of `Direction::ALL`, so that an arrow's direction is an index.
        let steps = [stride, -1, 1, -stride];
        let hole = if self.goal_stops { variant.goal } else { None };
        let squares = &draft.squares[..];
        let crossings = &mut self.crossings[..];
        let mut step = steps[way];
        let mut cell = from;
        // A roll that enters one tile twice from the same side never ends.
        for _ in 0..4 * draft.items.len() {
            while squares[cell.wrapping_add_signed(step)] == Square::Open {
                cell = cell.wrapping_add_signed(step);
                if self.goal_stops {
                    crossings[cell].add(route);
                }
                if hole == Some(cell) {
                    return cell;
                }
            }
            if squares[cell.wrapping_add_signed(step)] == Square::Wall {
                return cell;
            }
            cell = cell.wrapping_add_signed(step);
            let tile = draft.item_on(cell);
            match draft.items[tile] {
                _ if variant.absent == Some(tile) => {}
                Item::Portal(twin) if variant.absent == Some(twin) => {}
                Item::Portal(twin) => cell = draft.cell_of(twin),
                Item::Arrow(direction) => step = steps[direction as usize],
                Item::Pit => return from,
                _ => return cell,
            }
        }
        from
    }

    fn arrivals(&self) -> &[Arrival] {
        if self.goal_stops { &self.crossings } else { &self.rests }
    }

    /// A goal changes nothing on the way to it, so one survey finds them all.
    pub fn candidates(&mut self, draft: &Draft) -> impl Iterator<Item = Candidate> {
        self.explore(draft, Variant::default());
        let cells = self.arrivals().iter().zip(&self.idle_tiles).enumerate();
        cells.filter_map(|(cell, (&arrival, &idle_tiles))| {
            let is_fit =
                (1..u32::MAX).contains(&arrival.moves) && draft.squares[cell] == Square::Open;
            is_fit.then_some(Candidate { cell, arrival, idle_tiles: idle_tiles as usize })
        })
    }

    /// For each goal, counts the tiles without which it would take just as many moves.
    pub fn count_idle_tiles(&mut self, draft: &Draft) -> Result<()> {
        self.explore(draft, Variant::default());
        self.with_all_tiles = memory::copied(self.arrivals())?;
        self.idle_tiles.fill(0);
        for tile in draft.tiles() {
            self.explore(draft, Variant { goal: None, absent: Some(tile) });
            for cell in 0..self.idle_tiles.len() {
                let is_idle = self.arrivals()[cell].moves == self.with_all_tiles[cell].moves;
                self.idle_tiles[cell] += u32::from(is_idle);
            }
        }
        Ok(())
    }

    /// How many resting places have no way to the goal.
    pub fn traps(&mut self, draft: &Draft, goal: usize) -> usize {
        let len = self.explore(draft, Variant { goal: Some(goal), absent: None });
        self.is_safe.fill(false);
        self.is_safe[goal] = true;
        let mut traps = len - 1;
        // Safety spreads back from the goal, so sweeps from the last found settle it soonest.
        loop {
            let before = traps;
            for &(cell, ends) in self.found[..len].iter().rev() {
                if !self.is_safe[cell as usize]
                    && ends.iter().any(|&end| self.is_safe[end as usize])
                {
                    self.is_safe[cell as usize] = true;
                    traps -= 1;
                }
            }
            if traps == before {
                return traps;
            }
        }
    }
}
