//! Seeded grids and queries. `MAZEROLL_SEED` picks others of the same kinds.

use mazeroll::{Direction, Grid, Pos};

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

    pub fn pairs(&mut self, grid: &Grid, count: usize) -> Vec<(Pos, Pos)> {
        (0..count).map(|_| (self.open_cell(grid), self.open_cell(grid))).collect()
    }
}

pub fn random_walls(side: usize, percent: usize) -> Grid {
    let mut dice = Dice::new(side + percent);
    Grid::from_fn(side, side, |_| dice.below(100) < percent).unwrap()
}

/// A perfect maze, grown from its newest room (winding) or from a random one (bushy).
pub fn maze(side: usize, bushy: bool) -> Grid {
    let (mut dice, mut grid) =
        (Dice::new(side), Grid::from_fn(side, side, |p| p != Pos::new(1, 1)).unwrap());
    let mut rooms = vec![Pos::new(1, 1)];
    while !rooms.is_empty() {
        let index = if bushy { dice.below(rooms.len()) } else { rooms.len() - 1 };
        let ways = Direction::ALL.iter().filter_map(|&way| {
            let door = grid.neighbor(rooms[index], way)?;
            Some((door, grid.neighbor(door, way).filter(|&room| !grid.is_open(room))?))
        });
        match &Vec::from_iter(ways)[..] {
            [] => _ = rooms.swap_remove(index),
            ways => {
                let (door, room) = ways[dice.below(ways.len())];
                grid.set_wall(door, false).and(grid.set_wall(room, false)).unwrap();
                rooms.push(room);
            }
        }
    }
    grid
}
