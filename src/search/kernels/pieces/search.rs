//! The levels, and the way back through them.

use std::collections::BTreeMap;
use std::ops::Range;

use super::Shift;
use super::board::{Board, Cell};
use super::bounds::HOPELESS;
use super::seen::SeenLineups;
use crate::grid::Direction;
use crate::memory::TryGrow;
use crate::rules::Minimize;
use crate::search::meter::Meter;
use crate::space::{Abort, Attempt, too_many_states};

/// A move that leads so many levels up, or fewer, is made again when that level's turn comes. One
/// that leads further is stored. By moves, only a one-way tile makes such a move.
const LOOK_BACK: u32 = 2;

/// The states whose moves are looked up together.
const BATCH: usize = 64;

#[derive(Clone, Copy)]
pub(super) struct LevelLimits {
    pub cost: u64,
    pub states: usize,
}

/// A state is the cells of the pieces that have goals, and then those of the helpers, in order.
pub(super) struct LevelSearch<'a, 'm, const N: usize> {
    board: &'a Board<'a>,
    /// For each piece that has a goal, by cell.
    bounds: &'a [Vec<u32>],
    limits: LevelLimits,
    meter: &'a mut Meter<'m>,
    seen: SeenLineups<N>,
    /// Each level that has states, and where they lie in the list.
    levels: Vec<(u64, Range<usize>)>,
    /// So many of the list have been tested for the goal and had their level's moves made.
    settled: usize,
    /// By level.
    stored: BTreeMap<u64, Vec<[Cell; N]>>,
    stored_count: usize,
    /// Room for the moves of a batch.
    fresh: Vec<[Cell; N]>,
}

/// One move.
#[derive(Clone, Copy)]
struct PieceLink<const N: usize> {
    is_legal: bool,
    shift: Shift,
    to: [Cell; N],
    /// How many levels up it leads.
    rise: u32,
}

impl<'a, 'm, const N: usize> LevelSearch<'a, 'm, N> {
    /// The moves of a best route.
    pub fn shifts(
        board: &'a Board<'a>,
        bounds: &'a [Vec<u32>],
        start: &[Cell],
        limits: LevelLimits,
        meter: &'a mut Meter<'m>,
    ) -> Attempt<Vec<Shift>> {
        let mut search = Self {
            board,
            bounds,
            limits,
            meter,
            seen: SeenLineups::new(board.grid.cells(), bounds.len()),
            levels: Vec::new(),
            settled: 0,
            stored: BTreeMap::new(),
            stored_count: 0,
            fresh: Vec::new(),
        };
        let goal = search.find_goal(std::array::from_fn(|piece| start[piece]))?;
        search.shifts_to(goal)
    }

    /// The index of a goal in the list.
    fn find_goal(&mut self, start: [Cell; N]) -> Attempt<usize> {
        let bound = self.bound(&start);
        if bound >= HOPELESS {
            return Err(Abort::NoRoute);
        }
        let mut level = u64::from(bound);
        self.store(level, start)?;
        while level <= self.limits.cost {
            let first = self.seen.list.len();
            let goal = self.fill(level)?;
            if first < self.seen.list.len() {
                self.levels.try_push((level, first..self.seen.list.len()))?;
            }
            if let Some(goal) = goal {
                return Ok(goal);
            }
            // Once no recent level can lead to the next, skip to the first that has stored states.
            level = match self.levels.last() {
                Some(&(last, _)) if level < last + u64::from(LOOK_BACK) => level + 1,
                _ => *self.stored.keys().next().ok_or(Abort::NoRoute)?,
            };
        }
        Err(Abort::NoRoute)
    }

    /// Lists the states of a level, until one is a goal.
    fn fill(&mut self, level: u64) -> Attempt<Option<usize>> {
        let mut stored = self.stored.remove(&level).unwrap_or_default();
        self.stored_count -= stored.len();
        for batch in stored.chunks_mut(BATCH) {
            self.seen.admit(batch)?;
            if let Some(goal) = self.settle(level)? {
                return Ok(Some(goal));
            }
        }

        for index in self.levels.len().saturating_sub(LOOK_BACK as usize)..self.levels.len() {
            let (lower, states) = self.levels[index].clone();
            if level - lower > u64::from(LOOK_BACK) {
                continue;
            }
            for first in states.clone().step_by(BATCH) {
                self.expand(first..states.end.min(first + BATCH), lower, (level - lower) as u32)?;
                if let Some(goal) = self.settle(level)? {
                    return Ok(Some(goal));
                }
            }
        }
        Ok(None)
    }

    /// Follows the moves that stay on the level from the newest states, until one is a goal.
    fn settle(&mut self, level: u64) -> Attempt<Option<usize>> {
        while self.settled < self.seen.list.len() {
            let batch = self.settled..self.seen.list.len().min(self.settled + BATCH);
            if self.seen.list.len() + self.stored_count > self.limits.states {
                return Err(too_many_states(self.limits.states).into());
            }
            if let Some(goal) = batch.clone().find(|&index| self.bound(&self.seen.list[index]) == 0)
            {
                return Ok(Some(goal));
            }
            self.meter.spend(batch.len() as u64)?;
            self.settled = batch.end;
            self.expand(batch, level, 0)?;
        }
        Ok(None)
    }

    /// Makes the moves that lead just so many levels up from some states of one `level`. The first
    /// time round, it also stores those that lead too far.
    fn expand(&mut self, states: Range<usize>, level: u64, rise: u32) -> Attempt<()> {
        let helpers_rise_by_one = self.board.minimize == Minimize::Moves;
        let movers = if helpers_rise_by_one && rise != 1 { self.bounds.len() } else { N };
        let mut fresh = std::mem::take(&mut self.fresh);
        fresh.resize(fresh.len().max(states.len() * N * 4), [0; N]);
        let mut count = 0;
        let mut far = Vec::new();
        for state in &self.seen.list[states] {
            self.each_link(
                state,
                movers,
                #[inline(always)]
                |link| {
                    // Every move is written, and only one that is wanted stays.
                    fresh[count] = link.to;
                    count += usize::from(link.is_legal & (link.rise == rise));
                    if rise == 0 && link.rise > LOOK_BACK && link.is_legal {
                        far.push(link);
                    }
                },
            );
        }
        self.seen.admit(&mut fresh[..count])?;
        self.fresh = fresh;
        far.into_iter().try_for_each(|link| self.store(level + u64::from(link.rise), link.to))
    }

    fn store(&mut self, level: u64, state: [Cell; N]) -> Attempt<()> {
        if level <= self.limits.cost {
            self.stored.entry(level).or_default().try_push(state)?;
            self.stored_count += 1;
        }
        Ok(())
    }

    #[inline(always)]
    fn bound(&self, state: &[Cell; N]) -> u32 {
        self.bounds.iter().zip(state).map(|(bounds, &cell)| bounds[usize::from(cell)]).sum()
    }

    /// Offers the four moves of each of the first so many pieces.
    #[inline(always)]
    fn each_link(&self, state: &[Cell; N], movers: usize, mut offer: impl FnMut(PieceLink<N>)) {
        let by_columns = self.board.by_columns(state);
        for piece in (0..N).take(movers) {
            // Spelled out, so that each is compiled for its own direction.
            offer(self.link(state, &by_columns, piece, Direction::Down));
            offer(self.link(state, &by_columns, piece, Direction::Left));
            offer(self.link(state, &by_columns, piece, Direction::Right));
            offer(self.link(state, &by_columns, piece, Direction::Up));
        }
    }

    #[inline(always)]
    fn link(
        &self,
        state: &[Cell; N],
        by_columns: &[Cell; N],
        piece: usize,
        direction: Direction,
    ) -> PieceLink<N> {
        let rest = self.board.slide(state, by_columns, piece, direction);
        let shift = [state[piece], rest.cell];
        let to = std::array::from_fn(|other| if other == piece { rest.cell } else { state[other] });
        let is_legal = rest.cell != state[piece];
        match self.bounds.get(piece) {
            Some(bounds) => {
                let [before, after] = shift.map(|cell| bounds[usize::from(cell)]);
                let rise = rest.cost + after - before;
                PieceLink { is_legal: is_legal & (after != HOPELESS), shift, to, rise }
            }
            None => {
                PieceLink { is_legal, shift, to: self.with_helpers_in_order(to), rise: rest.cost }
            }
        }
    }

    /// Only one can be out of place, so a pass each way is enough.
    #[inline(always)]
    fn with_helpers_in_order(&self, mut state: [Cell; N]) -> [Cell; N] {
        let aimed = self.bounds.len();
        let mut order_pair = |later: usize| {
            if later > aimed {
                let [a, b] = [state[later - 1], state[later]];
                state[later - 1] = a.min(b);
                state[later] = a.max(b);
            }
        };
        for later in 2..N {
            order_pair(later);
        }
        for later in (2..N - 1).rev() {
            order_pair(later);
        }
        state
    }

    /// A state's parent lies before it in the list, so one pass back finds them all.
    fn shifts_to(&self, goal: usize) -> Attempt<Vec<Shift>> {
        let mut shifts = Vec::new();
        let mut child = self.seen.list[goal];
        let mut child_level = self.levels[self.levels.len() - 1].0;
        for (level, states) in self.levels.iter().rev() {
            for state in self.seen.list[states.start..states.end.min(goal)].iter().rev() {
                // A parent differs in one piece, which is quicker to rule out than its moves.
                let shared: usize =
                    state.iter().map(|cell| usize::from(child.contains(cell))).sum();
                if shared + 1 != N {
                    continue;
                }
                let mut found = None;
                self.each_link(state, N, |link| {
                    if link.is_legal
                        && link.to == child
                        && level + u64::from(link.rise) == child_level
                    {
                        found = Some(link.shift);
                    }
                });
                if let Some(shift) = found {
                    shifts.try_push(shift)?;
                    child = *state;
                    child_level = *level;
                }
            }
        }
        shifts.reverse();
        Ok(shifts)
    }
}
