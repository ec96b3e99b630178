//! Walking a maze without loops, from both ends, a straight run at a time.
//!
//! Idea: where there is one route, the order of the search does not matter. So there is no priority
//! queue and no step from cell to cell: three loads show a whole run with its side exits, and each
//! exit enters a crossing run. Entering a run twice is either the two ends meeting, once, or a
//! loop, and then the kernel declines.
//!
//! Invariant: the runs entered form one tree from each end. After the ends meet, they go on until
//! every open exit is further from its own end than the meeting cell is. Any other route must leave
//! one tree by such an exit and enter the other by one, so it is longer.

use std::slice;

use super::Outcome;
use super::entries::{Entries, Entry, Tally};
use crate::error::Result;
use crate::grid::flags::claim;
use crate::grid::plane::{Lines, Plane};
use crate::grid::{Axis, Grid, Pos};
use crate::memory::TryGrow;

pub(super) struct Walk {
    pub steps: u32,
    pub decisions: u32,
}

#[derive(Clone, Default)]
pub(super) struct Corridors {
    /// A bit for each run, at the wall before it.
    entered: Vec<u64>,
    /// The open exits of both trees, into rows and into columns. Taking both trees together gives
    /// the processor more runs to overlap.
    open: [Entries; 2],
}

impl Corridors {
    /// Decisions are counted only if `FORKS`.
    pub fn walk<const FORKS: bool>(
        &mut self,
        grid: &Grid,
        start: Pos,
        goal: Pos,
    ) -> Result<Outcome<Walk>> {
        let [mut walls, mut across] = [grid.walls(Axis::Horizontal), grid.walls(Axis::Vertical)];
        let [mut entries, mut exits] = self.open.each_mut();
        self.entered.clear();
        self.entered.try_resize(walls.bits().div_ceil(64), 0)?;
        entries.clear();
        exits.clear();
        for (end, tally) in [(start, Tally::OF_START), (goal, Tally::OF_GOAL)] {
            let (cell, twin) = (walls.index(end) as u32, across.index(end.transposed()) as u32);
            entries.push(Entry { cell, twin, steps: 0, tally })?;
            exits.push(Entry { cell: twin, twin: cell, steps: 0, tally })?;
        }

        let at_start = u32::from(walls.clear_neighbors(walls.index(start)) > 1);
        let (mut walk, mut reach) = (None, [0; 2]);
        for turn in 1_usize.. {
            let mut pending = entries.as_slice().iter();
            while let Some(clash) = enter_runs::<FORKS>(
                walls,
                across.stride as u32,
                &mut self.entered,
                &mut pending,
                exits,
            )? {
                // If the ends have met, the other was about to come the opposite way here.
                let meets =
                    |other: &Entry| walk.is_none() && other.tally.end() != clash.tally.end();
                let Some(other) = exits.take(clash.twin).filter(meets) else {
                    return Ok(Outcome::Declined);
                };
                (reach[clash.tally.end()], reach[other.tally.end()]) = (clash.steps, other.steps);
                let at_meeting = u32::from(is_fork(walls, clash));
                let decisions = at_start + clash.tally.forks() + at_meeting + other.tally.forks();
                walk = Some(Walk { steps: clash.steps + other.steps, decisions });
            }
            entries.clear();
            (walls, across, entries, exits) = (across, walls, exits, entries);

            if walk.is_some() {
                entries.retain(|entry| entry.steps <= reach[entry.tally.end()]);
            } else if turn.is_power_of_two() && !entries.has_both_ends() {
                break;
            }
            if entries.as_slice().is_empty() {
                break;
            }
        }
        Ok(Outcome::Solved(walk))
    }
}

/// Whether an entry's cell is a fork, other than an end of the route.
fn is_fork(walls: Lines, entry: Entry) -> bool {
    entry.steps > 0 && walls.clear_neighbors(entry.cell as usize) > 2
}

/// Pushes the exits of each run, into lines `stride` apart, up to a run that was entered before.
#[inline(always)]
fn enter_runs<const FORKS: bool>(
    walls: Lines,
    stride: u32,
    entered: &mut [u64],
    pending: &mut slice::Iter<Entry>,
    exits: &mut Entries,
) -> Result<Option<Entry>> {
    for &entry in pending {
        // One word, with the entry near its middle.
        let (byte, middle) = (entry.cell as usize / 8 - 3, 24 + entry.cell % 8);
        let [above, own, below] = walls.load_three(byte, walls.stride / 8);
        let here = 1_u64 << middle;
        let walls_lower = own & (here - 1);
        let walls_higher = own ^ walls_lower;
        if walls_lower == 0 || walls_higher == 0 {
            if enter_long_run(walls, stride, entered, entry, exits)? {
                continue;
            }
            return Ok(Some(entry));
        }
        let wall_before = walls_lower.ilog2();
        if !claim(entered, byte * 8 + wall_before as usize) {
            return Ok(Some(entry));
        }

        // The entry was reached from the side, so it is a fork unless it is a mere corner.
        let is_corner = (own << 1 | own >> 1) & (above | below) & here != 0;
        let mut tally = entry.tally.counting(FORKS & !is_corner & (entry.steps > 0));
        let run = (walls_higher & walls_higher.wrapping_neg()) - (2 << wall_before);
        let sides = (run ^ here) & !(above & below);

        let exit = |bit: u32, tally| entry.exit(bit as i32 - middle as i32, stride, tally);
        if sides & sides.wrapping_sub(1) == 0 {
            exits.push_if(sides != 0, exit(sides.trailing_zeros(), tally))?;
            continue;
        }

        // Every exit that is passed by is a fork.
        let (mut up, mut down) = (sides & here.wrapping_neg(), sides & (here - 1));
        while up | down != 0 {
            let nearest_down = (down | 1).ilog2();
            exits.push_if(up != 0, exit(up.trailing_zeros(), tally))?;
            exits.push_if(down != 0, exit(nearest_down, tally))?;
            tally = tally.counting(true);
            (up, down) = (up & up.wrapping_sub(1), down & !(1 << nearest_down));
        }
    }
    Ok(None)
}

/// The same, cell by cell, for a run that does not fit in its word. False if it was entered before.
#[cold]
fn enter_long_run(
    walls: Lines,
    stride: u32,
    entered: &mut [u64],
    entry: Entry,
    exits: &mut Entries,
) -> Result<bool> {
    let index = entry.cell as usize;
    let (before, after) = walls.clear_around(index);
    if !claim(entered, index - before - 1) {
        return Ok(false);
    }
    for (way, cells) in [(1, after), (-1, before)] {
        let mut tally = entry.tally.counting(is_fork(walls, entry));
        for offset in (1..=cells as i32).map(|steps| way * steps) {
            let cell = index.wrapping_add_signed(offset as isize);
            if !walls.get(cell - walls.stride) || !walls.get(cell + walls.stride) {
                exits.push(entry.exit(offset, stride, tally))?;
                tally = tally.counting(true);
            }
        }
    }
    Ok(true)
}
