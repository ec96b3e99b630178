//! Sliding puzzles by `pathfinding`, on packed states and with tables of the slides.

use std::collections::VecDeque;

use mazeroll::{Direction, Grid, Pos};
use pathfinding::prelude::{astar, bfs};

/// The cells that a lone piece enters, by their numbers in reading order.
fn slide(grid: &Grid, from: usize, way: Direction) -> impl Iterator<Item = usize> {
    let step = move |&pos: &Pos| {
        grid.neighbor(pos, way).filter(|&next| grid.is_open(next) && !grid.has_thin_wall(pos, way))
    };
    let from = Pos::new(from / grid.cols(), from % grid.cols());
    std::iter::successors(Some(from), step).skip(1).map(|pos| number(grid, pos))
}

fn number(grid: &Grid, pos: Pos) -> usize {
    pos.row * grid.cols() + pos.col
}

/// Four pieces on 16 × 16, a byte each with the helpers sorted. The first is the lead, and the
/// bound is what it would need if it could stop anywhere.
pub fn fewest_moves_of_robots(grid: &Grid, pieces: [Pos; 4], goal: Pos) -> Option<f64> {
    let halts: [[u8; 4]; 256] = std::array::from_fn(|cell| {
        Direction::ALL.map(|way| slide(grid, cell, way).last().unwrap_or(cell) as u8)
    });
    let goal = number(grid, goal);
    let mut bounds = [u8::MAX; 256];
    bounds[goal] = 0;
    let mut queue = VecDeque::from([goal]);
    while let Some(cell) = queue.pop_front() {
        for next in Direction::ALL.into_iter().flat_map(|way| slide(grid, cell, way)) {
            if bounds[next] == u8::MAX {
                bounds[next] = bounds[cell] + 1;
                queue.push_back(next);
            }
        }
    }

    let pack = |mut cells: [u8; 4]| {
        cells[1..].sort_unstable();
        u32::from_le_bytes(cells)
    };
    let halts = &halts;
    let successors = |&state: &u32| {
        let cells = state.to_le_bytes();
        (0..16).filter_map(move |index| {
            let piece = index / 4;
            let way = index % 4;
            let from = cells[piece];
            let mut to = halts[usize::from(from)][way];
            for other in cells {
                let is_in_column = other % 16 == from % 16;
                match Direction::ALL[way] {
                    Direction::Down if is_in_column && from < other && other <= to => {
                        to = other - 16
                    }
                    Direction::Up if is_in_column && to <= other && other < from => to = other + 16,
                    Direction::Right if from < other && other <= to => to = other - 1,
                    Direction::Left if to <= other && other < from => to = other + 1,
                    _ => {}
                }
            }
            let mut next = cells;
            next[piece] = to;
            (to != from).then(|| (pack(next), 1_u32))
        })
    };
    let bound = |&state: &u32| u32::from(bounds[state as usize % 256]);
    let start = pack(pieces.map(|pos| number(grid, pos) as u8));
    astar(&start, successors, bound, |state| bound(state) == 0).map(|(_, moves)| moves.into())
}

/// Up to 121 cells: a bit for each that is still bare, and the ball's cell in the top seven.
pub fn fewest_moves_to_paint(grid: &Grid) -> Option<f64> {
    const BALL: u32 = 121;
    let strokes = Vec::from_iter((0..grid.rows() * grid.cols()).map(|cell| {
        Direction::ALL.map(|way| {
            let paint = slide(grid, cell, way).fold(0_u128, |paint, cell| paint | 1 << cell);
            (slide(grid, cell, way).last().unwrap_or(cell) as u128, paint)
        })
    }));
    let start = grid.start()?;
    let open = grid.positions().filter(|&pos| grid.is_open(pos) && pos != start);
    let bare = open.fold(0_u128, |bare, pos| bare | 1 << number(grid, pos));

    let successors = |&state: &u128| {
        let bare = state % (1 << BALL);
        let legal = strokes[(state >> BALL) as usize].into_iter().filter(|&(_, paint)| paint != 0);
        legal.map(move |(to, paint)| to << BALL | bare & !paint)
    };
    let start = (number(grid, start) as u128) << BALL | bare;
    bfs(&start, successors, |state| state % (1 << BALL) == 0).map(|stops| stops.len() as f64 - 1.0)
}

/// On foot, to up to 16 coins on up to 2¹⁶ cells: the walker's cell, and a bit for each coin left.
pub fn fewest_steps_to_collect(grid: &Grid, start: Pos, coins: &[Pos]) -> Option<f64> {
    let cells = grid.rows() * grid.cols();
    let steps = Vec::from_iter(
        (0..cells).map(|cell| Direction::ALL.map(|way| slide(grid, cell, way).next())),
    );
    let mut coins_on = vec![0_u32; cells];
    for (bit, &coin) in coins.iter().enumerate() {
        coins_on[number(grid, coin)] |= 1 << bit;
    }

    let pack = &|cell: usize, left: u32| (cell as u32) << 16 | left & !coins_on[cell];
    let successors = |&state: &u32| {
        steps[state as usize >> 16].into_iter().flatten().map(move |to| pack(to, state & 0xffff))
    };
    let start = pack(number(grid, start), (1 << coins.len()) - 1);
    bfs(&start, successors, |state| state & 0xffff == 0).map(|stops| stops.len() as f64 - 1.0)
}
