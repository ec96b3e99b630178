//! The queue of pushes, and the flood that follows each.

use std::hash::BuildHasher;

use super::board::{Board, Cell, FAR, NOWHERE};
use super::bound::PushBound;
use crate::error::Result;
use crate::grid::{Direction, Prop};
use crate::limits::{DEFAULT_PACKED_STATES, MAX_STATES};
use crate::memory::{self, TryGrow, refused};
use crate::search::kernels::props::{PropRequest, Solved};
use crate::space::scratch::{Buckets, FoldHashing, Hashed};
use crate::space::{Abort, Attempt, too_many_states};

const NONE: u32 = u32::MAX;

/// It bets that costs stay below this, which leaves room in 16 bits for the longest slide.
const MOST_COST: u16 = 1 << 15;

/// Under the default limit, an array counts as a state for so many cells, however few it reaches.
const CELLS_PER_STATE: usize = 8;

/// Under the default limit a layout counts as so many states, for the memory that it takes.
const STATES_PER_LAYOUT: usize = 4;

/// The player just after a push.
#[derive(Clone, Copy, Default)]
struct Pushed {
    layout: u32,
    /// The index among those expanded of the push before.
    parent: u32,
    cell: Cell,
    cost: u16,
    /// The push was made from here. With no `way`, this is only the walk to a goal there.
    from: Cell,
    way: Option<u8>,
}

#[derive(Clone, Copy)]
struct Layout {
    /// `FAR` if it is lost.
    bound: u16,
    /// The number of its array of costs, once it has been expanded.
    array: u32,
}

pub(super) struct PushSearch<'a> {
    board: &'a Board<'a>,
    request: &'a PropRequest<'a>,
    bound: PushBound<'a>,
    goals: Vec<Cell>,
    /// By cell: moves that the player cannot beat. All 0 without goals.
    to_goal: Vec<u16>,
    ceiling: u16,

    layouts: Vec<Layout>,
    /// The sorted cells of the crates of each layout, one after another.
    crates: Vec<Cell>,
    crate_count: usize,
    /// By hash. A layout whose hash is taken by another has the next free key.
    index: Hashed<u32>,
    /// The arrays. A cell that is taken costs 0, so that no flood enters it.
    costs: Vec<u16>,
    states: usize,

    queue: Buckets<Pushed>,
    expanded: Vec<Pushed>,
    flood: Flood,
    /// The crates before and after the push in hand.
    before: Vec<Cell>,
    after: Vec<Cell>,
}

impl<'a> PushSearch<'a> {
    pub fn new(board: &'a Board<'a>, request: &'a PropRequest<'a>) -> Attempt<Self> {
        let grid = request.ends.grid;
        let mut crates =
            memory::collect(request.start.state().crates(grid).map(|it| board.cell(it)))?;
        crates.sort_unstable();
        crates.dedup();
        let targets = memory::collect(grid.cells_with(Prop::Target).map(|it| board.cell(it)))?;
        if crates.len() < targets.len() {
            return Err(Abort::NoRoute);
        }
        let goals = request.ends.goals.iter().map(|&goal| board.cell(goal));
        let to_goal = if request.ends.ends_anywhere {
            memory::filled(0, board.cells())?
        } else {
            // Where each cell has a cost, a slide is as good as that many steps.
            let most = if board.gait.cost_of(2) > 1 { 1 } else { usize::MAX };
            let back = board.moves_back(|from, way| {
                let cells = if board.ahead[usize::from(from)][way] == NOWHERE { 0 } else { most };
                &board.way(from, way)[..cells.min(board.way(from, way).len())]
            })?;
            back.distances(goals.clone())?
        };
        let mut queue = Buckets::default();
        queue.reset(255)?;
        Ok(Self {
            board,
            request,
            bound: PushBound::new(board, &targets, crates.len())?,
            goals: memory::collect(goals.filter(|&goal| goal != NOWHERE))?,
            to_goal,
            ceiling: request.ends.ceiling().min((FAR - 1).into()) as u16,
            layouts: Vec::new(),
            crates: Vec::new(),
            crate_count: crates.len(),
            index: Hashed::default(),
            costs: Vec::new(),
            states: 0,
            queue,
            expanded: Vec::new(),
            flood: Flood::new(board.cells())?,
            before: Vec::new(),
            after: crates,
        })
    }

    pub fn run(mut self) -> Attempt<Solved> {
        let cell = self.board.cell(self.request.start.pos());
        self.offer(Pushed { layout: 0, parent: NONE, cell, cost: 0, from: cell, way: Some(0) })?;
        while let Some(pushed) = self.queue.pop_newest()? {
            let is_done = self.layouts[pushed.layout as usize].bound == 0;
            if pushed.way.is_none() || is_done && self.request.ends.ends_anywhere {
                let moves =
                    if self.request.ends.wants_route { self.moves_to(pushed)? } else { Vec::new() };
                return Ok((pushed.cost.into(), moves));
            }
            self.expand(pushed, is_done)?;
        }
        Err(Abort::NoRoute)
    }

    fn crates_of(&self, layout: u32) -> &[Cell] {
        &self.crates[layout as usize * self.crate_count..][..self.crate_count]
    }

    fn expand(&mut self, pushed: Pushed, is_done: bool) -> Attempt<()> {
        let (board, cells) = (self.board, self.board.cells());
        let layout = &mut self.layouts[pushed.layout as usize];
        let is_new = layout.array == NONE;
        if is_new {
            layout.array = (self.costs.len() / cells) as u32;
            self.costs.try_reserve(cells).map_err(refused)?;
            self.costs.resize(self.costs.len() + cells, FAR);
        }
        let first = layout.array as usize * cells;
        if pushed.cost >= self.costs[first + usize::from(pushed.cell)] {
            return Ok(());
        }
        self.before.clear();
        self.before
            .extend(&self.crates[pushed.layout as usize * self.crate_count..][..self.crate_count]);
        let costs = &mut self.costs[first..][..cells];
        self.states += self.flood.spread(board, &self.before, costs, pushed.cell, pushed.cost)?;
        self.check_limit()?;

        let parent = self.expanded.len() as u32;
        self.expanded.try_push(pushed)?;
        let goals = self.goals.iter().filter(|&&goal| is_done && self.flood.has_improved(goal));
        if let Some((cost, from)) = goals.map(|&it| (self.costs[first + usize::from(it)], it)).min()
        {
            let arrival = Pushed { parent, cost, from, way: None, ..pushed };
            self.queue.push_if(cost <= self.ceiling, cost.into(), arrival)?;
            self.ceiling = self.ceiling.min(cost);
        }
        for index in 0..self.crate_count {
            let stood = self.before[index];
            for (way, &from) in board.behind[usize::from(stood)].iter().enumerate() {
                if !self.flood.has_improved(from) {
                    continue;
                }
                let is_taken =
                    |it| it == from || it != stood && self.flood.is_taken[usize::from(it)];
                let (to, _) = board.slide(stood, way, is_taken);
                if to == stood || self.bound.is_dead[usize::from(to)] {
                    continue;
                }
                self.move_crate(index, to);
                if !self.bound.freezes(&self.after, to) {
                    let cell = if board.gait.rolls() { from } else { stood };
                    let cost = self.costs[first + usize::from(from)] + 1;
                    self.offer(Pushed {
                        layout: 0,
                        parent,
                        cell,
                        cost,
                        from,
                        way: Some(way as u8),
                    })?;
                }
            }
        }
        Ok(())
    }

    /// Makes `after` of `before`.
    #[inline]
    fn move_crate(&mut self, mut index: usize, to: Cell) {
        let after = &mut self.after[..];
        after.copy_from_slice(&self.before);
        while index > 0 && after[index - 1] > to {
            after[index] = after[index - 1];
            index -= 1;
        }
        while index + 1 < after.len() && after[index + 1] < to {
            after[index] = after[index + 1];
            index += 1;
        }
        after[index] = to;
    }

    /// Queues a push that has left the crates as in `after`.
    #[inline]
    fn offer(&mut self, pushed: Pushed) -> Attempt<()> {
        let to_goal = self.to_goal[usize::from(pushed.cell)];
        if pushed.cost.saturating_add(to_goal) > self.ceiling {
            return Ok(());
        }
        let layout = self.intern()?;
        let Layout { bound, array } = self.layouts[layout as usize];
        // A push on ice brings the ball no nearer, and one on foot may.
        let rest = if self.board.gait.rolls() {
            bound.saturating_add(to_goal)
        } else {
            bound.max(to_goal)
        };
        let level = pushed.cost.saturating_add(rest);
        let known = || self.costs[array as usize * self.board.cells() + usize::from(pushed.cell)];
        let is_wanted = level <= self.ceiling && (array == NONE || pushed.cost < known());
        Ok(self.queue.push_if(is_wanted, level.into(), Pushed { layout, ..pushed })?)
    }

    /// The number of the layout in `after`.
    #[inline]
    fn intern(&mut self) -> Result<u32> {
        let mut key = FoldHashing.hash_one(&self.after) as u32;
        let next = self.layouts.len() as u32;
        loop {
            let layout = *self.index.entry(key, next)?;
            if layout == next {
                break;
            } else if self.crates_of(layout).iter().eq(&self.after) {
                return Ok(layout);
            }
            key = key.wrapping_add(1);
        }
        self.layouts
            .try_push(Layout { bound: self.bound.of(&self.after).unwrap_or(FAR), array: NONE })?;
        self.crates.try_reserve(self.crate_count).map_err(refused)?;
        self.crates.extend_from_slice(&self.after);
        Ok(next)
    }

    fn check_limit(&self) -> Result<()> {
        let layouts = self.layouts.len();
        let by_memory = self.costs.len() / CELLS_PER_STATE + STATES_PER_LAYOUT * layouts;
        let (stored, limit) = match self.request.ends.state_limit {
            Some(limit) => (self.states.max(layouts), limit.min(MAX_STATES)),
            None => (self.states.max(by_memory), DEFAULT_PACKED_STATES),
        };
        if stored > limit { Err(too_many_states(limit)) } else { Ok(()) }
    }

    /// Floods each layout on the way again, and follows the flood back from the next push.
    fn moves_to(&mut self, mut pushed: Pushed) -> Attempt<Vec<Direction>> {
        let mut moves = Vec::new();
        while let Some(&parent) = self.expanded.get(pushed.parent as usize) {
            let costs = &mut memory::filled(FAR, self.board.cells())?;
            let crates = &memory::copied(self.crates_of(parent.layout))?;
            self.flood.spread(self.board, crates, costs, parent.cell, 0)?;
            pushed.way.map_or(Ok(()), |way| moves.try_push(Direction::ALL[usize::from(way)]))?;
            let mut cell = pushed.from;
            while cell != parent.cell {
                let (from, way) = self.flood.came_from[usize::from(cell)];
                moves.try_push(Direction::ALL[usize::from(way)])?;
                cell = from;
            }
            pushed = parent;
        }
        moves.reverse();
        Ok(moves)
    }
}

/// The player's moves among crates that stand still. All but the queue is by cell.
struct Flood {
    is_taken: Vec<bool>,
    /// The last flood to have lowered its cost.
    improved_in: Vec<u32>,
    round: u32,
    came_from: Vec<(Cell, u8)>,
    queue: Vec<Cell>,
}

impl Flood {
    fn new(cells: usize) -> Result<Self> {
        Ok(Self {
            is_taken: memory::filled(false, cells)?,
            improved_in: memory::filled(0, cells)?,
            round: 0,
            came_from: memory::filled((NOWHERE, 0), cells)?,
            queue: Vec::new(),
        })
    }

    #[inline(always)]
    fn has_improved(&self, cell: Cell) -> bool {
        self.improved_in[usize::from(cell)] == self.round
    }

    /// Lowers the `costs` that it can from one cell, and gives how many had none. Where slides
    /// differ in cost a cell may be queued again, which in so small a maze is quicker than sorting.
    #[inline]
    fn spread(
        &mut self,
        board: &Board,
        crates: &[Cell],
        costs: &mut [u16],
        start: Cell,
        cost: u16,
    ) -> Attempt<usize> {
        self.is_taken.fill(false);
        for &cell in crates.iter().chain(&[NOWHERE]) {
            (self.is_taken[usize::from(cell)], costs[usize::from(cell)]) = (true, 0);
        }
        let mut fresh = usize::from(costs[usize::from(start)] == FAR);
        costs[usize::from(start)] = cost;
        self.round += 1;
        self.queue.clear();
        self.queue.push(start);
        let mut done = 0;
        while let Some(&from) = self.queue.get(done) {
            done += 1;
            self.improved_in[usize::from(from)] = self.round;
            let spent = costs[usize::from(from)];
            if spent >= MOST_COST {
                return Err(Abort::LostBet);
            }
            for way in 0..4 {
                let (to, cells) = match board.gait.rolls() {
                    true => board.slide(from, way, |it| self.is_taken[usize::from(it)]),
                    false => (board.ahead[usize::from(from)][way], 1),
                };
                let cost = spent + board.gait.cost_of(cells.into()) as u16;
                let known = &mut costs[usize::from(to)];
                if cost < *known {
                    fresh += usize::from(*known == FAR);
                    *known = cost;
                    self.came_from[usize::from(to)] = (from, way as u8);
                    self.queue.try_push(to)?;
                }
            }
        }
        Ok(fresh)
    }
}
