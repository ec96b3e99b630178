//! Entering a run, and finding its exits.

use std::slice;

use super::entry::{EndTally, RunEntry};
use crate::grid::plane::{Lines, Plane};
use crate::grid::{Axis, Grid, Paged, ThinWalls};
use crate::search::meter::Meter;
use crate::search::trail::Trail;
use crate::space::scratch::{Claims, Pile};
use crate::space::{Abort, Attempt};

/// What the number in a tally stands for. An enum cannot be a const parameter.
pub(super) mod counting {
    pub const NOTHING: u8 = 0;
    pub const FORKS: u8 = 1;
    pub const TRAIL: u8 = 2;
}

/// The grid, as the runs of one axis see it.
#[derive(Clone, Copy)]
pub(super) struct RunScanner<'a> {
    walls: Lines<'a>,
    /// Between the lines of the other axis.
    crossing_stride: u32,
    thin: Option<&'a ThinWalls>,
    /// Only if there are arrows or portals among them.
    diversions: Option<&'a Paged>,
}

/// A word's worth of a line. Each bit belongs to a cell.
struct LineWord {
    /// No step leads here from the cell before.
    barriers: u64,
    /// No step leads from here to the line before, and to the line after.
    closed: [u64; 2],
}

impl<'a> RunScanner<'a> {
    pub fn new(grid: &'a Grid, axis: Axis) -> Self {
        Self {
            walls: grid.walls(axis),
            crossing_stride: grid.walls(axis.crossing()).stride as u32,
            thin: grid.thin_wall_planes(),
            diversions: grid.plane_of_deflectors(),
        }
    }

    pub fn is_plain(self) -> bool {
        self.thin.is_none() && self.diversions.is_none()
    }

    /// The same scanner, in a form that shows the compiler that it has only walls.
    #[inline(always)]
    pub fn known_plain(self) -> Self {
        Self { thin: None, diversions: None, ..self }
    }

    #[inline(always)]
    fn word(self, byte: usize) -> LineWord {
        let line = self.walls.stride / 8;
        let [before, own, after] = self.walls.load_three(byte, line);
        let mut word = LineWord { barriers: own | own << 1, closed: [before, after] };
        if let Some(thin) = self.thin {
            word.barriers |= thin.before.load(byte);
            word.closed[0] |= thin.beside.load(byte);
            word.closed[1] |= thin.beside.load(byte + line);
        }
        word
    }

    /// The word with a cell near its middle, and that cell's place in it.
    #[inline(always)]
    fn word_around(self, cell: u32) -> (usize, u32) {
        (cell as usize / 8 - 3, 24 + cell % 8)
    }

    /// Whether a step leads from a cell to the one before it, to the one after it, and to each
    /// side.
    pub fn exits(self, cell: u32) -> [bool; 4] {
        let (byte, place) = self.word_around(cell);
        let LineWord { barriers, closed } = self.word(byte);
        [barriers, barriers >> 1, closed[0], closed[1]].map(|bits| bits >> place & 1 == 0)
    }

    pub fn count_exits(self, cell: u32) -> usize {
        self.exits(cell).into_iter().filter(|&is_open| is_open).count()
    }

    /// Whether an entry's cell is a fork, other than an end of the route.
    pub fn is_fork(self, entry: RunEntry) -> bool {
        entry.steps > 0 && self.count_exits(entry.cell) > 2
    }
}

/// What entering runs writes to.
pub(super) struct RunWalker<'a, 'm, C> {
    /// A bit for each run, at its first cell.
    pub entered: &'a mut C,
    pub exits: &'a mut Pile<RunEntry>,
    pub trail: &'a mut Trail,
    pub meter: &'a mut Meter<'m>,
}

impl<C: Claims> RunWalker<'_, '_, C> {
    /// Pushes the exits of each run, up to one that was entered before.
    #[inline(always)]
    pub fn enter_runs<const COUNTS: u8>(
        &mut self,
        scanner: RunScanner,
        pending: &mut slice::Iter<RunEntry>,
    ) -> Attempt<Option<RunEntry>> {
        for &entry in pending {
            let (byte, middle) = scanner.word_around(entry.cell);
            let LineWord { barriers, closed } = scanner.word(byte);
            let here = 1_u64 << middle;
            let barriers_lower = barriers & (2 * here - 1);
            let barriers_higher = barriers ^ barriers_lower;
            let goes_past_word = barriers_lower == 0 || barriers_higher == 0;
            if goes_past_word {
                if self.enter_long_run::<COUNTS>(scanner, entry)? {
                    continue;
                }
                return Ok(Some(entry));
            }
            // The run lies between the nearest barriers on each side, and is known by its first cell.
            let first = barriers_lower.ilog2();
            if !self.entered.claim(byte as u32 * 8 + first)? {
                return Ok(Some(entry));
            }
            let end = 1_u64 << barriers_higher.trailing_zeros();
            let run = end - (1 << first);
            if scanner.diversions.load(byte) & run != 0 {
                return Err(Abort::LostBet);
            }

            // The entry was reached from the side, so it is a fork unless it is a mere corner.
            let ends_of_runs = barriers | barriers >> 1;
            let is_corner = ends_of_runs & (closed[0] | closed[1]) & here != 0;
            let mut tally = self.tally::<COUNTS>(entry, !is_corner & (entry.steps > 0))?;
            // The other cells of the run from which a step leads to either side.
            let sides = (run ^ here) & !(closed[0] & closed[1]);
            let exit = |bit: u32, tally| {
                entry.exit(bit as i32 - middle as i32, scanner.crossing_stride, tally)
            };
            let has_several = sides & sides.wrapping_sub(1) != 0;
            if !has_several {
                self.exits.push_if(sides != 0, exit(sides.trailing_zeros(), tally))?;
                continue;
            }

            // Go outwards both ways. Every exit that is passed by is a fork.
            let mut higher = sides & here.wrapping_neg();
            let mut lower = sides & (here - 1);
            while higher | lower != 0 {
                // The 1 gives `ilog2` a bit to find where none is left.
                let nearest_lower = (lower | 1).ilog2();
                self.exits.push_if(higher != 0, exit(higher.trailing_zeros(), tally))?;
                self.exits.push_if(lower != 0, exit(nearest_lower, tally))?;
                tally = tally.counting(COUNTS == counting::FORKS);
                higher &= higher.wrapping_sub(1);
                lower &= !(1 << nearest_lower);
            }
        }
        Ok(None)
    }

    /// The tally of the nearest exits from an entry.
    #[inline(always)]
    fn tally<const COUNTS: u8>(&mut self, entry: RunEntry, is_fork: bool) -> Attempt<EndTally> {
        Ok(match COUNTS {
            counting::FORKS => entry.tally.counting(is_fork),
            counting::TRAIL => EndTally::new(
                entry.tally.end(),
                self.trail.push(entry.node(), entry.tally.number())?,
            ),
            _ => entry.tally,
        })
    }

    /// The same, cell by cell, for a run that does not fit in its word. False if it was entered
    /// before.
    #[cold]
    #[inline(never)]
    fn enter_long_run<const COUNTS: u8>(
        &mut self,
        scanner: RunScanner,
        entry: RunEntry,
    ) -> Attempt<bool> {
        let nearest_tally = self.tally::<COUNTS>(entry, scanner.is_fork(entry))?;
        let exits_before = self.exits.len();
        for (side, way) in [(0, -1), (1, 1)] {
            let mut tally = nearest_tally;
            let mut offset = 0;
            loop {
                self.meter.spend(1)?;
                let cell = entry.cell.wrapping_add_signed(offset);
                if scanner.diversions.get(cell as usize) {
                    return Err(Abort::LostBet);
                }
                let exits = scanner.exits(cell);
                if offset != 0 && (exits[2] || exits[3]) {
                    self.exits.push(entry.exit(offset, scanner.crossing_stride, tally))?;
                    tally = tally.counting(COUNTS == counting::FORKS);
                }
                if !exits[side] {
                    break;
                }
                offset += way;
            }
            // Going down the line has led to the first cell of the run.
            if way < 0 && !self.entered.claim(entry.cell.wrapping_add_signed(offset))? {
                self.exits.truncate(exits_before);
                return Ok(false);
            }
        }
        Ok(true)
    }
}
