//! The corridor kernel's turns, and the meeting of its two ends.

use std::borrow::Cow;

use super::entry::{EndTally, RunEntry};
use super::runs::{RunScanner, RunWalker, counting};
use crate::error::Result;
use crate::grid::{Axis, Grid, Pos};
use crate::memory::{self, TryGrow, refused};
use crate::search::kernels::Kernel;
use crate::search::meter::Meter;
use crate::search::request::Request;
use crate::search::switch;
use crate::search::trail::{Found, Trail};
use crate::space::scratch::{Claims, Pile, Seen};
use crate::space::{Abort, Attempt};

#[derive(Clone, Default)]
pub(crate) struct Corridors {
    entered: Seen,
    /// The open exits of both trees, into rows and into columns. Taking both trees together gives
    /// the processor more runs to overlap.
    open: [Pile<RunEntry>; 2],
}

/// One cell, as the start's tree and the goal's have reached it.
struct Meeting {
    entries: [RunEntry; 2],
    is_fork: bool,
}

impl Meeting {
    fn steps(&self) -> u32 {
        self.entries[0].steps + self.entries[1].steps
    }

    /// Strictly between the ends, if the tallies count forks.
    fn forks(&self) -> u32 {
        self.entries[0].tally.number() + u32::from(self.is_fork) + self.entries[1].tally.number()
    }
}

impl Kernel for Corridors {
    fn search(
        &mut self,
        request: &Request,
        trail: &mut Trail,
        meter: &mut Meter,
    ) -> Attempt<Found> {
        switch::running("Corridors");
        let ends = [request.starts[0], request.goals[0]];
        let most_steps =
            u32::try_from(request.ceiling() / request.step_units()).unwrap_or(u32::MAX);
        let meeting = if request.wants_route {
            self.meet::<{ counting::TRAIL }>(request.grid, ends, most_steps, trail, meter)?
        } else {
            self.meet::<{ counting::NOTHING }>(request.grid, ends, most_steps, trail, meter)?
        };
        if meeting.steps() > most_steps {
            return Err(Abort::NoRoute);
        }

        let mut nodes = Vec::new();
        if request.wants_route {
            let [from_start, from_goal] = meeting.entries;
            nodes = trail.chain(from_start.tally.number())?;
            nodes.try_push(from_start.node())?;
            let rest = trail.chain(from_goal.tally.number())?;
            nodes.try_reserve_exact(rest.len()).map_err(refused)?;
            nodes.extend(rest.iter().rev());
        }
        Ok(Found { cost: u64::from(meeting.steps()) * request.step_units(), nodes })
    }
}

impl Corridors {
    /// It searches once for each goal, so there should be few.
    pub fn decisions(&mut self, grid: &Grid, start: Pos, goals: &[Pos]) -> Attempt<u32> {
        switch::running("Corridors");
        let (trail, meter) = (&mut Trail::default(), &mut Meter::unlimited());
        // The fewest steps, and then the fewest forks.
        let mut best: Option<(u32, u32)> = None;
        for &goal in nearest_first(goals, start)?.iter() {
            let most_steps = best.map_or(u32::MAX, |(steps, _)| steps);
            let walk = match self.meet::<{ counting::FORKS }>(
                grid,
                [start, goal],
                most_steps,
                trail,
                meter,
            ) {
                Ok(meeting) => (meeting.steps(), meeting.forks()),
                Err(Abort::NoRoute) => continue,
                Err(other) => return Err(other),
            };
            best = Some(best.map_or(walk, |best| best.min(walk)));
        }
        let (_, forks) = best.ok_or(Abort::NoRoute)?;
        let first = grid.walls(Axis::Horizontal).index(start) as u32;
        let at_start = RunScanner::new(grid, Axis::Horizontal).count_exits(first) > 1;
        Ok(u32::from(at_start) + forks)
    }

    fn meet<const COUNTS: u8>(
        &mut self,
        grid: &Grid,
        ends: [Pos; 2],
        most_steps: u32,
        trail: &mut Trail,
        meter: &mut Meter,
    ) -> Attempt<Meeting> {
        let [by_row, by_col] = Axis::BOTH.map(|axis| grid.walls(axis));
        self.entered.reset(by_row.bits(), ends[0].manhattan(ends[1]))?;
        let [into_rows, into_columns] = &mut self.open;
        into_rows.clear();
        into_columns.clear();
        for (end, pos) in ends.into_iter().enumerate() {
            let tally =
                EndTally::new(end, if COUNTS == counting::TRAIL { Trail::START } else { 0 });
            let cell = by_row.index(pos) as u32;
            let twin = by_col.index(pos.transposed()) as u32;
            into_rows.push(RunEntry { cell, twin, steps: 0, tally })?;
            into_columns.push(RunEntry { cell: twin, twin: cell, steps: 0, tally })?;
        }
        let mut trees = TwoTrees {
            grid,
            open: &mut self.open,
            trail,
            meter,
            reach: [most_steps; 2],
            meeting: None,
            turns: 0,
        };
        let is_plain = RunScanner::new(grid, Axis::Horizontal).is_plain();
        loop {
            let has_ended = match self.entered.words() {
                Some(words) if is_plain => trees.take_turns::<COUNTS, true>(words),
                Some(words) => trees.take_turns::<COUNTS, false>(words),
                None => trees.take_turns::<COUNTS, false>(&mut self.entered),
            }?;
            if has_ended {
                return trees.meeting.ok_or(Abort::NoRoute);
            }
        }
    }
}

struct TwoTrees<'a, 'm> {
    grid: &'a Grid,
    open: &'a mut [Pile<RunEntry>; 2],
    trail: &'a mut Trail,
    meter: &'a mut Meter<'m>,
    /// How far from each end an exit may still matter.
    reach: [u32; 2],
    meeting: Option<Meeting>,
    turns: usize,
}

impl TwoTrees<'_, '_> {
    /// Enters rows and columns by turns. False if it has only paused, since there is now a quicker
    /// form of `entered`. If `PLAIN`, the grid has only walls.
    #[inline(never)]
    fn take_turns<const COUNTS: u8, const PLAIN: bool>(
        &mut self,
        mut entered: impl Claims,
    ) -> Attempt<bool> {
        let [mut scanner, mut crossing] = Axis::BOTH.map(|axis| RunScanner::new(self.grid, axis));
        let [mut entries, mut exits] = self.open.each_mut();
        // A pause comes only before a turn of the rows, which is where this starts again.
        while self.turns % 2 == 1 || !entered.is_outgrown() {
            self.turns += 1;
            self.meter.spend(entries.len() as u64)?;
            let mut walker =
                RunWalker { entered: &mut entered, exits, trail: self.trail, meter: self.meter };
            let mut pending = entries.iter();
            let known = if PLAIN { scanner.known_plain() } else { scanner };
            while let Some(clash) = walker.enter_runs::<COUNTS>(known, &mut pending)? {
                // If the ends have met, the other was about to come the opposite way here.
                let index = walker.exits.iter().position(|exit| exit.cell == clash.twin);
                let other = walker.exits.swap_remove(index.ok_or(Abort::LostBet)?);
                if self.meeting.is_some() || other.tally.end() == clash.tally.end() {
                    return Err(Abort::LostBet);
                }
                let both = if clash.tally.end() == 0 { [clash, other] } else { [other, clash] };
                self.reach = both.map(|entry| entry.steps);
                self.meeting = Some(Meeting { entries: both, is_fork: scanner.is_fork(clash) });
            }
            entries.clear();
            std::mem::swap(&mut scanner, &mut crossing);
            std::mem::swap(&mut entries, &mut exits);

            let reach = self.reach;
            let is_limited = reach != [u32::MAX; 2];
            if is_limited {
                entries.retain(|entry| entry.steps <= reach[entry.tally.end()]);
            }
            // Once either tree has ended there is no route. Looking now and then costs next to
            // nothing.
            let is_time_to_look = self.meeting.is_none() && self.turns.is_power_of_two();
            if entries.is_empty() || is_time_to_look && !has_both_ends(entries) {
                return Ok(true);
            }
        }
        Ok(false)
    }
}

/// The first walk that is found limits the later searches, so it had best be short.
fn nearest_first(goals: &[Pos], start: Pos) -> Result<Cow<'_, [Pos]>> {
    if goals.len() == 1 {
        return Ok(goals.into());
    }
    let mut sorted = memory::copied(goals)?;
    sorted.sort_unstable_by_key(|goal| goal.manhattan(start));
    Ok(sorted.into())
}

fn has_both_ends(entries: &[RunEntry]) -> bool {
    entries.windows(2).any(|pair| pair[0].tally.end() != pair[1].tally.end())
}
