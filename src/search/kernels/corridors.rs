//! Walking a maze without loops, from both ends, a straight run at a time.
//!
//! Idea: where there is one route, the order of the search does not matter. So there is no priority
//! queue and no step from cell to cell: three loads show a whole run with its side exits, and each
//! exit enters a crossing run. Rows and columns take turns, and the end with fewer open exits goes
//! next. Entering a run twice is either the two ends meeting, once, or a loop, and then the kernel
//! declines.
//!
//! Invariant: the runs entered form one tree from each end. After the ends meet, each goes on until
//! its open exits are all further from it than the meeting cell. Any other route must leave the
//! trees by such an exit or come back by one, so it is longer.

use super::Outcome;
use crate::error::Result;
use crate::grid::plane::{Lines, clear_down};
use crate::grid::{Grid, Pos};
use crate::memory::TryGrow;

pub(super) struct Walk {
    pub steps: u32,
    pub decisions: u32,
}

/// A cell at which a run is entered, in that run's order of coordinates.
#[derive(Clone, Copy, Default)]
struct Entry {
    line: u32,
    offset: u32,
    steps: u32,
    /// The forks strictly between the end of the route and this cell.
    forks: u32,
}

/// A stack whose spare room can be written before deciding whether to keep it.
#[derive(Clone, Default)]
struct Entries {
    slots: Vec<Entry>,
    len: usize,
}

impl Entries {
    #[inline]
    fn reserve(&mut self, more: usize) -> Result<()> {
        if self.len + more > self.slots.len() {
            self.slots.try_resize((2 * (self.len + more)).max(16), Entry::default())?;
        }
        Ok(())
    }

    #[inline]
    fn push(&mut self, entry: Entry) -> Result<()> {
        self.reserve(1)?;
        self.slots[self.len] = entry;
        self.len += 1;
        Ok(())
    }
}

#[derive(Clone, Default)]
pub(super) struct Corridors {
    /// A bit for each run, at the wall before it: the rows' bits, then the columns'.
    entered: Vec<u64>,
    /// For the start and for the goal, the entries into rows and into columns.
    open: [[Entries; 2]; 2],
}

impl Corridors {
    /// Decisions are counted only if `FORKS`.
    pub fn walk<const FORKS: bool>(
        &mut self,
        grid: &Grid,
        start: Pos,
        goal: Pos,
    ) -> Result<Outcome<Walk>> {
        let planes = [grid.blocked_lines(false), grid.blocked_lines(true)];
        self.entered.clear();
        self.entered
            .try_resize(planes[0].bits().div_ceil(64) + planes[1].bits().div_ceil(64), 0)?;
        for (open, end) in self.open.iter_mut().zip([start, goal]) {
            for (entries, cell) in open.iter_mut().zip([end, end.transposed()]) {
                entries.len = 0;
                entries.push(Entry {
                    line: cell.row as u32,
                    offset: cell.col as u32,
                    steps: 0,
                    forks: 0,
                })?;
            }
        }

        let (mut walk, mut reach) = (None, [u32::MAX; 2]);
        for turn in 0_usize.. {
            let [from_start, from_goal] =
                self.open.each_ref().map(|[rows, cols]| rows.len + cols.len);
            let side = match (from_start, from_goal) {
                _ if turn < 2 => turn,
                (0, 0) => break,
                (0, _) | (_, 0) if walk.is_none() => break,
                (0, _) | (_, 0) => usize::from(from_start == 0),
                _ => usize::from(from_goal < from_start),
            };
            for axis in 0..2 {
                while let Some(clash) = self.advance::<FORKS>(planes, side, axis, reach[side])? {
                    let Some(other) =
                        self.take_twin(1 - side, 1 - axis, clash).filter(|_| walk.is_none())
                    else {
                        return Ok(Outcome::Declined);
                    };
                    (reach[side], reach[1 - side]) = (clash.steps, other.steps);
                    let is_between = clash.steps > 0 && other.steps > 0;
                    let is_fork = is_between && entry_exits(planes[axis], clash) > 2;
                    let at_start = planes[0].clear_neighbors(planes[0].index(start)) > 1;
                    let decisions =
                        clash.forks + other.forks + u32::from(is_fork) + u32::from(at_start);
                    walk = Some(Walk { steps: clash.steps + other.steps, decisions });
                }
            }
        }
        Ok(Outcome::Solved(walk))
    }

    /// Removes the entry by which the other end was about to come the opposite way through a cell.
    fn take_twin(&mut self, side: usize, axis: usize, entry: Entry) -> Option<Entry> {
        let open = &mut self.open[side][axis];
        let is_twin = |other: &Entry| (other.line, other.offset) == (entry.offset, entry.line);
        let index = open.slots[..open.len].iter().position(is_twin)?;
        open.len -= 1;
        open.slots.swap(index, open.len);
        Some(open.slots[open.len])
    }

    /// Enters one end's runs along one axis, up to the first that was entered before.
    #[inline]
    fn advance<const FORKS: bool>(
        &mut self,
        planes: [Lines; 2],
        side: usize,
        axis: usize,
        reach: u32,
    ) -> Result<Option<Entry>> {
        let walls = planes[axis];
        let entered = &mut self.entered[axis * planes[0].bits().div_ceil(64)..];
        let [rows, cols] = &mut self.open[side];
        let (entries, exits) = if axis == 0 { (rows, cols) } else { (cols, rows) };
        let pending = &entries.slots[..entries.len];
        let clash = enter_runs::<FORKS>(walls, entered, pending, reach, exits)?;
        entries.len = clash.unwrap_or(0);
        Ok(clash.map(|index| entries.slots[index]))
    }
}

fn entry_exits(walls: Lines, entry: Entry) -> u32 {
    walls.clear_neighbors(walls.index(Pos::new(entry.line as usize, entry.offset as usize)))
}

/// Sets a bit, and says whether it was clear.
#[inline]
fn claim(bits: &mut [u64], index: usize) -> bool {
    let (word, bit) = (&mut bits[index / 64], 1 << (index % 64));
    let was_clear = *word & bit == 0;
    *word |= bit;
    was_clear
}

/// Pushes the exits of each run, from the last entry down, and stops at the index of one that was
/// entered before.
#[inline(never)]
fn enter_runs<const FORKS: bool>(
    walls: Lines,
    entered: &mut [u64],
    pending: &[Entry],
    reach: u32,
    exits: &mut Entries,
) -> Result<Option<usize>> {
    exits.reserve(pending.len())?;
    for (remaining, entry) in
        pending.iter().enumerate().rev().filter(|(_, entry)| entry.steps <= reach)
    {
        // One word, with the entry near its middle.
        let index = walls.index(Pos::new(entry.line as usize, entry.offset as usize));
        let (byte, middle, line_bytes) = (index / 8 - 3, 24 + index as u32 % 8, walls.stride / 8);
        let (own, above, below) =
            (walls.load(byte), walls.load(byte - line_bytes), walls.load(byte + line_bytes));
        let here = 1_u64 << middle;
        let walls_lower = own & (here - 1);
        let walls_higher = own ^ walls_lower;
        if walls_lower == 0 || walls_higher == 0 {
            if !enter_long_run(walls, entered, *entry, exits)? {
                return Ok(Some(remaining));
            }
            exits.reserve(remaining)?;
            continue;
        }
        let wall_before = walls_lower.ilog2();
        if !claim(entered, byte * 8 + wall_before as usize) {
            return Ok(Some(remaining));
        }

        // The entry was reached from the side, so it is a fork unless it is a mere corner.
        let is_corner = (own << 1 | own >> 1) & (above | below) & here != 0;
        let forks = entry.forks + u32::from(FORKS & !is_corner & (entry.steps > 0));
        let run = (walls_higher & walls_higher.wrapping_neg()) - (2 << wall_before);
        let sides = (run ^ here) & !(above & below);
        let exit = |bit: u32, forks| {
            let (line, steps) =
                ((entry.offset + bit).wrapping_sub(middle), entry.steps + bit.abs_diff(middle));
            Entry { line, offset: entry.line, steps, forks }
        };
        if sides & sides.wrapping_sub(1) == 0 {
            exits.slots[exits.len] = exit((sides | 1).ilog2(), forks);
            exits.len += usize::from(sides != 0);
            continue;
        }

        // Every exit that is passed by is a fork.
        let (mut up, mut down) = (sides & here.wrapping_neg(), sides & (here - 1));
        exits.reserve(remaining + 64)?;
        for forks in forks.. {
            exits.slots[exits.len] = exit((up | 1 << 63).trailing_zeros(), forks);
            exits.len += usize::from(up != 0);
            exits.slots[exits.len] = exit((down | 1).ilog2(), forks);
            exits.len += usize::from(down != 0);
            (up, down) = (up & up.wrapping_sub(1), down & !(1 << (down | 1).ilog2()));
            if up | down == 0 {
                break;
            }
        }
    }
    Ok(None)
}

/// The same, cell by cell, for a run that does not fit in its word. False if it was entered before.
#[cold]
fn enter_long_run(
    walls: Lines,
    entered: &mut [u64],
    entry: Entry,
    exits: &mut Entries,
) -> Result<bool> {
    let index = walls.index(Pos::new(entry.line as usize, entry.offset as usize));
    if !claim(entered, index - 1 - clear_down(index - 1, |cell| walls.window_down(cell))) {
        return Ok(false);
    }
    for way in [1, -1] {
        let mut forks = entry.forks + u32::from(entry.steps > 0 && entry_exits(walls, entry) > 2);
        let cells =
            (1..).map(|steps: i32| (steps, index.wrapping_add_signed((way * steps) as isize)));
        for (steps, cell) in cells.take_while(|&(_, cell)| !walls.get(cell)) {
            if !walls.get(cell - walls.stride) || !walls.get(cell + walls.stride) {
                let line = entry.offset.wrapping_add_signed(way * steps);
                exits.push(Entry {
                    line,
                    offset: entry.line,
                    steps: entry.steps + steps as u32,
                    forks,
                })?;
                forks += 1;
            }
        }
    }
    Ok(true)
}
