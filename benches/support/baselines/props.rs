//! Crates and keys on packed states. Each has walls all round it, and fewer than 256 cells but for
//! the vault.

use mazeroll::{Grid, Pos, Prop};
use pathfinding::prelude::{astar, bfs, dijkstra};

const FAR: u32 = 1 << 16;

struct Board {
    is_open: Vec<bool>,
    steps: [isize; 4],
    start: usize,
    goal: Option<usize>,
    props: Vec<(usize, Prop)>,
}

impl Board {
    fn new(grid: &Grid) -> Self {
        let number = |pos: Pos| pos.row * grid.cols() + pos.col;
        Self {
            is_open: grid.positions().map(|pos| grid.is_open(pos)).collect(),
            steps: [1, -1, grid.cols() as isize, -(grid.cols() as isize)],
            start: number(grid.start().unwrap()),
            goal: grid.goals().next().map(number),
            props: grid.props().map(|(pos, prop)| (number(pos), prop)).collect(),
        }
    }

    fn cells_with(&self, prop: Prop) -> impl Iterator<Item = usize> + Clone {
        self.props.iter().filter(move |it| it.1 == prop).map(|it| it.0)
    }

    /// By cell, the steps from the `first` ones. `may_step` is given a cell and the step.
    fn flood(
        &self,
        first: impl Iterator<Item = usize>,
        may_step: impl Fn(usize, isize) -> bool,
    ) -> Vec<u32> {
        let mut distances = vec![FAR; self.is_open.len()];
        let mut queue = std::collections::VecDeque::from_iter(first);
        queue.iter().for_each(|&cell| distances[cell] = 0);
        while let Some(cell) = queue.pop_front() {
            for step in self.steps {
                let next = cell.wrapping_add_signed(step);
                if self.is_open[next] && distances[next] == FAR && may_step(cell, step) {
                    distances[next] = distances[cell] + 1;
                    queue.push_back(next);
                }
            }
        }
        distances
    }
}

/// With dead squares, and each crate's pushes to the nearest target as its bound. A state has a bit
/// for each of up to 120 cells, and the porter's cell above those.
pub struct Sokoban {
    board: Board,
    pushes: Vec<u32>,
    targets: u128,
}

const PORTER: u32 = 120;
const CRATES: u128 = (1 << PORTER) - 1;

impl Sokoban {
    pub fn new(grid: &Grid) -> Self {
        let board = Board::new(grid);
        let has_room = |cell: usize, step| board.is_open[cell.wrapping_add_signed(2 * step)];
        let pushes = board.flood(board.cells_with(Prop::Target), has_room);
        Self { targets: board.cells_with(Prop::Target).map(|cell| 1 << cell).sum(), pushes, board }
    }

    /// The state after a step from this cell, which may push.
    #[inline]
    fn step(&self, crates: u128, from: usize, step: isize) -> Option<u128> {
        let [to, behind] = [step, 2 * step].map(|step| from.wrapping_add_signed(step));
        let porter = (to as u128) << PORTER;
        if crates >> to & 1 == 0 {
            return self.board.is_open[to].then_some(porter | crates);
        }
        let is_free = self.pushes[behind] != FAR && crates >> behind & 1 == 0;
        is_free.then(|| porter | crates ^ 1 << to ^ 1 << behind)
    }

    fn solve<I: IntoIterator<Item = (u128, u32)>>(
        &self,
        successors: impl FnMut(&u128) -> I,
    ) -> Option<f64> {
        let crates: u128 = self.board.cells_with(Prop::Crate).map(|cell| 1 << cell).sum();
        let bound = |&state: &u128| {
            let rest = |&left: &u128| Some(left & (left - 1)).filter(|&left| left != 0);
            let lefts = std::iter::successors(Some(state & CRATES), rest);
            lefts.map(|left| self.pushes[left.trailing_zeros() as usize]).sum()
        };
        let start = (self.board.start as u128) << PORTER | crates;
        astar(&start, successors, bound, |state| state & CRATES == self.targets)
            .map(|it| it.1.into())
    }

    pub fn by_steps(&self) -> Option<f64> {
        self.solve(|&state| {
            let step =
                move |step| Some((self.step(state & CRATES, (state >> PORTER) as usize, step)?, 1));
            self.board.steps.into_iter().filter_map(step)
        })
    }

    /// A move is a walk and then a push.
    pub fn by_pushes(&self) -> Option<f64> {
        self.solve(|&state| {
            let (crates, porter) = (state & CRATES, (state >> PORTER) as usize);
            let mut pushes = Vec::with_capacity(16);
            let mut is_seen = [false; PORTER as usize];
            let (mut queue, mut len, mut done) = ([(porter as u8, 0_u8); PORTER as usize], 1, 0);
            is_seen[porter] = true;
            while done < len {
                let (from, steps) = queue[done];
                done += 1;
                for step in self.board.steps {
                    let to = usize::from(from).wrapping_add_signed(step);
                    if crates >> to & 1 != 0 {
                        pushes.extend(
                            self.step(crates, from.into(), step)
                                .map(|it| (it, u32::from(steps) + 1)),
                        );
                    } else if self.board.is_open[to] && !std::mem::replace(&mut is_seen[to], true) {
                        queue[len] = (to as u8, steps + 1);
                        len += 1;
                    }
                }
            }
            pushes
        })
    }
}

/// The fewest moves on ice among three crates. A state is four bytes: the ball, and the sorted crates.
/// A* has the moves that the ball would need if it could stop anywhere, and a push for each bare target.
pub fn ice_with_crates(grid: &Grid, has_bound: bool) -> Option<f64> {
    let board = &Board::new(grid);
    let mut start = [board.start as u8; 4];
    board.cells_with(Prop::Crate).zip(1..).for_each(|(cell, at)| start[at] = cell as u8);
    let targets = &Vec::from_iter(board.cells_with(Prop::Target).map(|cell| cell as u8));
    let bare = |cells: [u8; 4]| targets.iter().filter(|it| !cells[1..].contains(it)).count() as u32;
    let successors = |&state: &u32| {
        board.steps.into_iter().filter_map(move |step| {
            let mut cells = state.to_le_bytes();
            let ahead = |cell: u8| cell.wrapping_add_signed(step as i8);
            let mover = cells.iter().position(|&it| it == ahead(cells[0])).unwrap_or(0);
            let mut cell = cells[mover];
            while board.is_open[usize::from(ahead(cell))] && !cells.contains(&ahead(cell)) {
                cell = ahead(cell);
            }
            if std::mem::replace(&mut cells[mover], cell) == cell {
                return None;
            } else if mover > 0 {
                cells[1..].sort_unstable();
            }
            Some(u32::from_le_bytes(cells))
        })
    };
    let is_won = |state: &u32| {
        let cells = state.to_le_bytes();
        board.goal.is_none_or(|goal| goal == usize::from(cells[0])) && bare(cells) == 0
    };
    let start = u32::from_le_bytes(start);
    if !has_bound {
        return bfs(&start, successors, is_won).map(|stops| stops.len() as f64 - 1.0);
    }

    let mut rolls = vec![if board.goal.is_some() { FAR } else { 0 }; board.is_open.len()];
    let mut queue = std::collections::VecDeque::from_iter(board.goal);
    board.goal.into_iter().for_each(|goal| rolls[goal] = 0);
    while let Some(end) = queue.pop_front() {
        for step in board.steps {
            let line =
                std::iter::successors(Some(end), |cell| Some(cell.wrapping_add_signed(step)));
            for cell in line.take_while(|&cell| board.is_open[cell]) {
                if rolls[cell] == FAR {
                    rolls[cell] = rolls[end] + 1;
                    queue.push_back(cell);
                }
            }
        }
    }
    let bound = |state: &u32| rolls[*state as u8 as usize] + bare(state.to_le_bytes());
    astar(&start, |state| successors(state).map(|next| (next, 1)), bound, is_won)
        .map(|it| it.1.into())
}

/// Every key of a vault, each of its own letter. A state has a bit for each key, and a place.
pub struct Vault {
    board: Board,
    /// By cell: the bit of its key, and that which its door needs.
    bits: Vec<[u32; 2]>,
    all: u32,
}

impl Vault {
    pub fn new(grid: &Grid) -> Self {
        let board = Board::new(grid);
        let mut bits = vec![[0; 2]; board.is_open.len()];
        for &(cell, prop) in &board.props {
            let bit = 1 << (prop.letter().unwrap().to_ascii_lowercase() as u8 - b'a');
            bits[cell][usize::from(matches!(prop, Prop::Door(_)))] = bit;
        }
        Self { all: bits.iter().map(|it| it[0]).sum(), bits, board }
    }

    /// A move is a walk to the next key or door.
    pub fn by_keys(&self) -> Option<f64> {
        let Self { board, bits, all } = self;
        let places =
            Vec::from_iter([board.start].into_iter().chain(board.props.iter().map(|it| it.0)));
        let links = Vec::from_iter(places.iter().map(|&from| {
            let distances =
                board.flood([from].into_iter(), |cell, _| cell == from || bits[cell] == [0; 2]);
            let links = places.iter().enumerate().skip(1).map(|(to, &cell)| (to, distances[cell]));
            Vec::from_iter(links.filter(|&(_, steps)| steps != FAR && steps > 0))
        }));
        let mut distances = vec![FAR; places.len()];
        let mut queue = std::collections::BinaryHeap::new();
        let successors = |&state: &u32| {
            let (from, held) = ((state >> 26) as usize, state % (1 << 26));
            let mut walks = Vec::with_capacity(16);
            distances.fill(FAR);
            queue.push(std::cmp::Reverse((0, from)));
            while let Some(std::cmp::Reverse((spent, place))) = queue.pop() {
                let key = bits[places[place]][0];
                if spent > distances[place] {
                    continue;
                } else if key & !held != 0 {
                    walks.push(((place as u32) << 26 | held | key, spent));
                    continue;
                }
                for &(to, steps) in &links[place] {
                    if bits[places[to]][1] & !held == 0 && spent + steps < distances[to] {
                        distances[to] = spent + steps;
                        queue.push(std::cmp::Reverse((spent + steps, to)));
                    }
                }
            }
            walks
        };
        dijkstra(&0, successors, |state| state & all == *all).map(|it| it.1.into())
    }
}
