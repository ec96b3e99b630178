//! Seeded grids and queries. `MAZEROLL_SEED` picks others of the same kinds.

use mazeroll::{Direction, Grid, Movement, Pos, Query, Searcher, Step, roll_distance};

pub type Ends = (Pos, Pos);

/// SplitMix64.
pub struct Dice(u64);

impl Dice {
    pub fn new(stream: usize) -> Self {
        let seed: u64 = std::env::var("MAZEROLL_SEED").map_or(1, |seed| seed.parse().unwrap());
        Self(seed << 32 | stream as u64)
    }

    pub fn below(&mut self, bound: usize) -> usize {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mut bits = self.0;
        for (shift, factor) in [(30, 0xbf58_476d_1ce4_e5b9), (27, 0x94d0_49bb_1331_11eb), (31, 1)] {
            bits = (bits ^ bits >> shift).wrapping_mul(factor);
        }
        (bits % bound as u64) as usize
    }

    pub fn open_cell(&mut self, grid: &Grid) -> Pos {
        let cells =
            std::iter::repeat_with(|| Pos::new(self.below(grid.rows()), self.below(grid.cols())));
        cells.into_iter().find(|&cell| grid.is_open(cell)).unwrap()
    }

    /// A cell with a wall on one side and open floor opposite.
    pub fn halting_cell(&mut self, grid: &Grid) -> Pos {
        let is_open = |cell, side| grid.neighbor(cell, side).is_some_and(|next| grid.is_open(next));
        let halts = |&cell: &Pos| {
            Direction::ALL
                .iter()
                .any(|&side| !is_open(cell, side) && is_open(cell, side.opposite()))
        };
        std::iter::repeat_with(|| self.open_cell(grid)).find(halts).unwrap()
    }

    pub fn pairs(&mut self, grid: &Grid, count: usize) -> Vec<Ends> {
        (0..count).map(|_| (self.open_cell(grid), self.open_cell(grid))).collect()
    }
}

pub fn random_walls(side: usize, percent: usize) -> Grid {
    let mut dice = Dice::new(side + percent);
    Grid::from_fn(side, side, |_| dice.below(100) < percent).unwrap()
}

/// Which room a maze grows from.
#[derive(Clone, Copy)]
pub enum Growth {
    /// The newest.
    Winding,
    /// A random one.
    Bushy,
}

impl Growth {
    pub const BOTH: [Self; 2] = [Self::Winding, Self::Bushy];

    pub fn name(self) -> &'static str {
        match self {
            Self::Winding => "winding",
            Self::Bushy => "bushy",
        }
    }
}

/// Whether a query has a route.
#[derive(Clone, Copy, PartialEq)]
pub enum Goal {
    Reachable,
    Unreachable,
}

impl Goal {
    fn at(distance: Option<u64>) -> Self {
        if distance.is_some() { Self::Reachable } else { Self::Unreachable }
    }
}

/// A perfect maze.
pub fn maze(side: usize, growth: Growth) -> Grid {
    let mut dice = Dice::new(side);
    let mut grid = Grid::from_fn(side, side, |pos| pos != Pos::new(1, 1)).unwrap();
    let mut rooms = vec![Pos::new(1, 1)];
    while !rooms.is_empty() {
        let index = match growth {
            Growth::Winding => rooms.len() - 1,
            Growth::Bushy => dice.below(rooms.len()),
        };
        let ways = Direction::ALL.iter().filter_map(|&way| {
            let door = grid.neighbor(rooms[index], way)?;
            Some((door, grid.neighbor(door, way).filter(|&room| !grid.is_open(room))?))
        });
        let ways = Vec::from_iter(ways);
        if ways.is_empty() {
            rooms.swap_remove(index);
            continue;
        }
        let (door, room) = ways[dice.below(ways.len())];
        grid.set_wall(door, false).unwrap();
        grid.set_wall(room, false).unwrap();
        rooms.push(room);
    }
    grid
}

/// The same kind of maze, with `percent` of the walls between its rooms opened.
pub fn braided_maze(side: usize, growth: Growth, percent: usize) -> Grid {
    let perfect = maze(side, growth);
    let mut dice = Dice::new(percent);
    let is_door =
        |Pos { row, col }| (row + col) % 2 == 1 && row.min(col) > 0 && row.max(col) < side - 1;
    let is_wall = |pos| !(perfect.is_open(pos) || is_door(pos) && dice.below(100) < percent);
    Grid::from_fn(side, side, is_wall).unwrap()
}

/// The same kind of maze, with a cell for each room and thin walls between them.
pub fn thin_maze(side: usize, growth: Growth) -> Grid {
    let blocks = maze(2 * side + 1, growth);
    let mut grid = Grid::new(side, side).unwrap();
    for pos in grid.positions() {
        let room = Pos::new(2 * pos.row + 1, 2 * pos.col + 1);
        for way in [Direction::Right, Direction::Down] {
            let door = blocks.neighbor(room, way).unwrap();
            grid.set_thin_wall(pos, way, !blocks.is_open(door)).unwrap();
        }
    }
    grid
}

/// Square blocks of wall on a lattice.
pub fn random_blocks(side: usize, block: usize, percent: usize) -> Grid {
    let lattice = random_walls(side / block, percent);
    Grid::from_fn(side, side, |pos| !lattice.is_open((pos.row / block, pos.col / block))).unwrap()
}

/// Random walls with marked ends near opposite corners, so that routes span the grid.
pub fn level(size: usize, percent: usize) -> Grid {
    let grid = random_walls(size, percent);
    let mut dice = Dice::new(0);
    let ends = std::iter::repeat_with(|| (dice.open_cell(&grid), dice.halting_cell(&grid)));
    let mut far = ends.filter(|&(start, goal)| start.manhattan(goal) > size * 3 / 2);
    let ends = far.find(|&(start, goal)| roll_distance(&grid, start, goal).unwrap().is_some());
    with_ends(grid, ends.unwrap())
}

pub fn with_ends(mut grid: Grid, (start, goal): Ends) -> Grid {
    grid.set_start(start).unwrap();
    grid.set_goal(goal, true).unwrap();
    grid
}

pub fn marked_ends(grid: &Grid) -> Ends {
    (grid.start().unwrap(), grid.goals().next().unwrap())
}

/// From open cells to cells where a ball could halt.
pub fn roll_queries(grid: &Grid, count: usize, wanted: Goal) -> Vec<Ends> {
    let mut dice = Dice::new(0);
    let queries = std::iter::repeat_with(|| (dice.open_cell(grid), dice.halting_cell(grid)));
    let is_wanted =
        |&(start, goal): &Ends| Goal::at(roll_distance(grid, start, goal).unwrap()) == wanted;
    queries.filter(is_wanted).take(count).collect()
}

/// Open cells with a walk between them.
pub fn joined_pairs(grid: &Grid, count: usize) -> Vec<Ends> {
    walking_pairs(grid, count, Goal::Reachable)
}

/// Open cells without one.
pub fn parted_pairs(grid: &Grid, count: usize) -> Vec<Ends> {
    walking_pairs(grid, count, Goal::Unreachable)
}

fn walking_pairs(grid: &Grid, count: usize, wanted: Goal) -> Vec<Ends> {
    let mut dice = Dice::new(0);
    let mut searcher = Searcher::new(Step::new());
    let pairs = std::iter::repeat_with(|| (dice.open_cell(grid), dice.open_cell(grid)));
    let is_wanted =
        |&(start, goal): &Ends| Goal::at(searcher.distance(grid, start, goal).unwrap()) == wanted;
    pairs.filter(is_wanted).take(count).collect()
}

/// Ends under 20 cells apart, whose route is too short to meet the edge of the grid.
pub fn near_pairs(
    rule: impl Movement<State = Pos, Cost = u64>,
    grid: &Grid,
    count: usize,
) -> Vec<Ends> {
    const RANGE: usize = 60;
    let mut dice = Dice::new(0);
    let mut searcher = Searcher::new(rule);
    let mut pairs = Vec::new();
    while pairs.len() < count {
        let [row, col] = [(); 2].map(|()| RANGE + 1 + dice.below(grid.rows() - 2 * RANGE - 2));
        let start = Pos::new(row, col);
        let goal = Pos::new(row + dice.below(39) - 19, col + dice.below(39) - 19);
        let query = Query::from_start(start).goal(goal).max_cost(RANGE as u64);
        if start.manhattan(goal) < 20 && matches!(searcher.solve(grid, &query), Ok(Some(_))) {
            pairs.push((start, goal));
        }
    }
    pairs
}
