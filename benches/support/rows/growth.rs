//! A job beside one of ten times the work. Here a ratio is how many times longer that one takes, so
//! 10 is linear and 100 quadratic.

use mazeroll::{
    Direction, Grid, Pos, Query, Roll, Searcher, Steer, Step, Step8, Tile, audit, roll_distance,
};

use crate::support::catalog::{Catalog, Side, side};
use crate::support::maps::{self, Dice, Growth};
use crate::support::sides::{self, Rule, length};

const GROUP: &str = "ten times the work";
const SQUARES: [usize; 2] = [1024, 3238];
const STRIPS: [usize; 2] = [50_000, 500_000];

pub fn add(catalog: &mut Catalog) {
    let mut add = |name, sizes: [usize; 2], job: fn(usize) -> Side| {
        catalog.yardstick(GROUP, name, move || {
            vec![job(sizes[0]), Side { name: "the larger", ..job(sizes[1]) }]
        });
    };
    add("roll_distance, 324² at 20%", [324, 1024], rolls);
    add("roll_distance, 1024² at 20%", SQUARES, rolls);
    add("decision_count, 323² winding", [323, 1023], decisions);
    add("decision_count, 1023² winding", [1023, 3235], decisions);
    add("Roll audit, 1024² at 20%", SQUARES, |size| {
        sides::audited("audit", Roll::new(), maps::level(size, 20))
    });
    add("Step audit, 1024² at 20%", SQUARES, |size| {
        sides::audited("audit", Step::new(), maps::level(size, 20))
    });
    add("spare walls, Step, 100² at 20%", [100, 316], |size| spare_walls(Step::new(), size));
    add("spare walls, Step8, 100² at 20%", [100, 316], |size| spare_walls(Step8::new(), size));
    add("nearest, 256², half of it goals", [256, 810], nearest);
    add("Roll flow field, 1 × 50,000", STRIPS, |len| roll_flow(Grid::new(1, len).unwrap()));
    add("Roll flow field, a belt of 50,000 arrows", STRIPS, |len| roll_flow(belt(len)));
    add("Steer, across an open 474²", [474, 1500], steering);
    add("a tile and a thin wall, set and cleared on 5181²", [5181, 16_384], edits);
}

/// Between the same places on both grids, so that the work grows with the cells.
fn rolls(size: usize) -> Side {
    let grid = maps::random_walls(size, 20);
    let in_play = maps::level(size, 20);
    let stops = Searcher::new(Roll::new()).cost_field(&in_play, &Query::new()).unwrap();
    let mut dice = Dice::new(0);
    let place = |_| {
        let [row, col] = [(); 2].map(|()| dice.below(900) * size / 1000);
        (col..).map(|col| Pos::new(row | 1, col)).find(|&pos| stops.cost(pos).is_some()).unwrap()
    };
    let ends = Vec::from_iter((0..40).map(place));
    side("roll_distance", move || {
        ends.chunks(2).map(|pair| length(roll_distance(&grid, pair[0], pair[1]))).collect()
    })
}

/// Between the ends of the longest route, so that the work grows with the cells. Between given
/// places, it would depend on how each maze happens to wind.
fn decisions(size: usize) -> Side {
    let grid = maps::maze(size, Growth::Winding);
    let furthest_from = |start: Pos| {
        let field =
            Searcher::new(Step::new()).cost_field(&grid, &Query::from_start(start)).unwrap();
        *field.states().max_by_key(|&&pos| field.cost(pos)).unwrap()
    };
    let start = furthest_from(Pos::new(1, 1));
    let goal = furthest_from(start);
    sides::decision_counts("decision_count", grid, &[(start, goal)])
}

fn spare_walls(rule: impl Rule, size: usize) -> Side {
    let level = audit(rule, &maps::level(size, 20), &Query::new()).unwrap();
    side("spare_walls", move || vec![Some(level.spare_walls().unwrap().len() as f64)])
}

/// A wall parts the start from goals on every other cell of the far side.
fn nearest(size: usize) -> Side {
    let grid = Grid::from_fn(size, size, |pos| pos.col == size / 2).unwrap();
    let goals = grid.positions().filter(|pos| pos.col > size / 2 && (pos.row + pos.col) % 2 == 0);
    let query = Query::from_start((0, 0)).goals(goals).nearest();
    sides::solves("solve", Step::new(), grid, vec![query])
}

fn belt(len: usize) -> Grid {
    let mut grid = Grid::new(1, len).unwrap();
    (0..len - 1).for_each(|col| grid.set_tile((0, col), Tile::Arrow(Direction::Right)).unwrap());
    grid
}

fn roll_flow(grid: Grid) -> Side {
    let query = Query::from_anywhere().goal((0, grid.cols() - 1));
    let mut searcher = Searcher::new(Roll::new());
    side("flow_field", move || {
        vec![length(searcher.flow_field(&grid, &query).map(|field| field.cost((0, 0))))]
    })
}

fn steering(size: usize) -> Side {
    let ends = (Pos::new(0, 0), Pos::new(size - 1, size - 1));
    sides::distances("distance", Steer::new(), Grid::new(size, size).unwrap(), &[ends])
}

fn edits(size: usize) -> Side {
    let mut grid = Grid::new(size, size).unwrap();
    let middle = Pos::new(size / 2, size / 2);
    side("edits", move || {
        grid.set_tile(middle, Tile::Arrow(Direction::Up)).unwrap();
        grid.set_tile(middle, Tile::Open).unwrap();
        grid.set_thin_wall(middle, Direction::Up, true).unwrap();
        grid.set_thin_wall(middle, Direction::Up, false).unwrap();
        vec![None]
    })
}
