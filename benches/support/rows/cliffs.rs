//! A small change to a grid or a query, beside our own plain query. 1 is the best.

use mazeroll::{
    Direction, Grid, Luck, Pos, Query, QueryOf, Roll, Searcher, Step, Step8, Tile, count_luck,
};

use crate::support::catalog::{Catalog, Side, side};
use crate::support::maps::{self, Dice, Ends, Goal, Growth};
use crate::support::sides::{self, Rule};

const SIDE: usize = 768;
const LAST: usize = SIDE - 1;

#[derive(Clone, Copy)]
enum Change {
    Arrow,
    Portals,
    PortalsApart,
    ThinWall,
    Budget,
    FiveGoals,
    SecondGoal,
}

pub fn add(catalog: &mut Catalog) {
    let changes = [
        ("one arrow, sealed off", Change::Arrow),
        ("two portals, sealed off", Change::Portals),
        ("two portals, in opposite corners", Change::PortalsApart),
        ("one thin wall, sealed off", Change::ThinWall),
        ("a budget never reached", Change::Budget),
        ("the goal's neighbours as goals", Change::FiveGoals),
        ("a second goal, anywhere", Change::SecondGoal),
    ];
    for (group, change) in changes {
        // Nearer goals give other answers.
        let adds_goals = matches!(change, Change::FiveGoals | Change::SecondGoal);
        let add = if adds_goals { Catalog::yardstick } else { Catalog::race };
        let rows: [(_, fn(Change) -> Vec<Side>); 3] =
            [("Roll", rolling), ("Step", stepping), ("Step8", stepping_eight_ways)];
        for (name, sides) in rows {
            add(catalog, group, name, Box::new(move || sides(change)) as Box<dyn FnOnce() -> _>);
        }
    }
    catalog.yardstick("a second goal, among few walls", "Step, 512² at 10%", || {
        let grid = maps::random_walls(512, 10);
        let ends = maps::joined_pairs(&grid, 100);
        changed(Step::new(), grid, &ends, Change::SecondGoal)
    });
    add_short_queries(catalog);

    let group = "count_luck, 1023² winding";
    catalog.yardstick(group, "a second goal", || luck(add_second_goal));
    catalog.race(group, "one thin wall", || luck(add_thin_wall));
    catalog.race(group, "one arrow", || luck(add_arrow));
    catalog.race("roll without a route", "one thin wall", no_route);
    catalog.yardstick("flow field with max_cost", "Step, 1024² at 20%", flow_in_range);

    let group = "alphabetical route";
    catalog.race(group, "Step, 1024² at 20%", || alphabetical(Step::new(), 1024, 20));
    catalog.race(group, "Step, 1024² at 1%", || alphabetical(Step::new(), 1024, 1));
    catalog.race(group, "Step8, 512² at 1%", || alphabetical(Step8::new(), 512, 1));
    catalog.race(group, "Roll, 1024² at 20%", || alphabetical(Roll::new(), 1024, 20));
}

/// The grid with a closed room of 2 × 2 cells in its first and its last corner.
fn with_rooms(mut grid: Grid) -> Grid {
    for (row, col) in Grid::new(3, 3).unwrap().positions().map(|pos| (pos.row, pos.col)) {
        let is_wall = row == 2 || col == 2;
        grid.set_wall((row, col), is_wall).unwrap();
        grid.set_wall((LAST - row, LAST - col), is_wall).unwrap();
    }
    grid
}

fn rolling(change: Change) -> Vec<Side> {
    let grid = with_rooms(maps::random_walls(SIDE, 20));
    let ends = maps::roll_queries(&grid, 60, Goal::Reachable);
    changed(Roll::new(), grid, &ends, change)
}

fn stepping(change: Change) -> Vec<Side> {
    let grid = with_rooms(maps::random_walls(SIDE, 20));
    let ends = maps::joined_pairs(&grid, 100);
    changed(Step::new(), grid, &ends, change)
}

fn stepping_eight_ways(change: Change) -> Vec<Side> {
    let grid = with_rooms(maps::random_blocks(SIDE, 16, 20));
    let ends = maps::joined_pairs(&grid, 100);
    changed(Step8::new(), grid, &ends, change)
}

fn changed<M: Rule>(rule: M, plain: Grid, ends: &[Ends], change: Change) -> Vec<Side> {
    let mut grid = plain.clone();
    match change {
        Change::Arrow => grid.set_tile((0, 0), Tile::Arrow(Direction::Right)),
        Change::Portals => grid.set_tile((0, 0), Tile::Portal(Pos::new(1, 1))),
        Change::PortalsApart => grid.set_tile((0, 0), Tile::Portal(Pos::new(LAST, LAST))),
        Change::ThinWall => grid.set_thin_wall((0, 0), Direction::Right, true),
        Change::Budget | Change::FiveGoals | Change::SecondGoal => Ok(()),
    }
    .unwrap();
    let query = |(&(start, goal), &(_, other_goal)): (&Ends, &Ends)| -> QueryOf<M> {
        let query = Query::from_start(start).goal(goal);
        let neighbors = Direction::ALL.into_iter().filter_map(|way| grid.neighbor(goal, way));
        match change {
            Change::Budget => query.budget(10 * (SIDE * SIDE) as u64),
            Change::FiveGoals => query.goals(neighbors.filter(|&pos| grid.is_open(pos))),
            Change::SecondGoal => query.goal(other_goal),
            _ => query,
        }
    };
    let queries = ends.iter().zip(ends.iter().rev()).map(query).collect();
    vec![
        sides::solves("solve", rule.clone(), grid, queries),
        sides::routes("plain", rule, plain, ends),
    ]
}

/// A grid of 200², and one of 8192² that holds it in its middle, with the same short queries.
fn near_ends(
    small: Grid,
    ends: fn(&Grid) -> Vec<Ends>,
    side: fn(&'static str, Grid, &[Ends]) -> Side,
) -> Vec<Side> {
    const OFFSET: usize = 4000;
    let large = Grid::from_fn(8192, 8192, |pos| !small.is_open((pos.row % 200, pos.col % 200)));
    let shifted = |pos: Pos| Pos::new(pos.row + OFFSET, pos.col + OFFSET);
    let ends = ends(&small);
    let far_in = Vec::from_iter(ends.iter().map(|&(start, goal)| (shifted(start), shifted(goal))));
    vec![side("8192²", large.unwrap(), &far_in), side("200²", small, &ends)]
}

fn add_short_queries(catalog: &mut Catalog) {
    let group = "ends under 20 cells apart, on 8192²";
    let walks = |grid: &Grid| maps::near_pairs(Step::new(), grid, 200);
    catalog.race(group, "decision_count", move || {
        near_ends(maps::random_walls(200, 20), walks, sides::decision_counts)
    });
    let rolls = |grid: &Grid| maps::near_pairs(Roll::new(), grid, 200);
    catalog.race(group, "Roll, warm", move || {
        near_ends(maps::random_walls(200, 20), rolls, |name, grid, ends| {
            sides::distances(name, Roll::new(), grid, ends)
        })
    });
    catalog.race(group, "roll_distance", move || {
        near_ends(maps::random_walls(200, 20), rolls, sides::roll_distances)
    });
    catalog.race(group, "Step, warm", move || {
        near_ends(maps::random_walls(200, 20), walks, |name, grid, ends| {
            sides::routes(name, Step::new(), grid, ends)
        })
    });
    catalog.race(group, "Step8, warm, no walls", move || {
        near_ends(maps::random_walls(200, 0), walks, |name, grid, ends| {
            sides::routes(name, Step8::new(), grid, ends)
        })
    });
}

fn add_second_goal(grid: &mut Grid, dice: &mut Dice) {
    grid.set_goal(dice.open_cell(grid), true).unwrap();
}

/// Between two walls, where it changes no answer.
fn add_thin_wall(grid: &mut Grid, _: &mut Dice) {
    grid.set_thin_wall((0, 0), Direction::Right, true).unwrap();
}

/// In place of a corner of the outer wall, where it changes no answer.
fn add_arrow(grid: &mut Grid, _: &mut Dice) {
    grid.set_tile((0, 0), Tile::Arrow(Direction::Right)).unwrap();
}

fn luck(change: fn(&mut Grid, &mut Dice)) -> Vec<Side> {
    let maze = maps::maze(1023, Growth::Winding);
    let marked = |(start, goal): Ends| maps::with_ends(maze.clone(), (start, goal));
    let plain = Vec::from_iter(Dice::new(0).pairs(&maze, 20).into_iter().map(marked));
    let mut changed = plain.clone();
    let mut dice = Dice::new(1);
    changed.iter_mut().for_each(|grid| change(grid, &mut dice));

    let count = |grid: &Grid| {
        let (start, goal) = maps::marked_ends(grid);
        mazeroll::decision_count(grid, start, goal).unwrap().unwrap()
    };
    let guesses = Vec::from_iter(plain.iter().map(count));
    let guessing = |name, grids: Vec<Grid>| {
        let guesses = guesses.clone();
        side(name, move || {
            let lucks = grids.iter().zip(&guesses).map(|(grid, &k)| count_luck(grid, k).unwrap());
            lucks.map(|luck| (luck == Luck::Impressed).then_some(1.0)).collect()
        })
    };
    vec![guessing("count_luck", changed), guessing("plain", plain)]
}

fn no_route() -> Vec<Side> {
    let plain = with_rooms(maps::random_walls(SIDE, 20));
    let ends = maps::roll_queries(&plain, 20, Goal::Unreachable);
    let mut grid = plain.clone();
    grid.set_thin_wall((0, 0), Direction::Right, true).unwrap();
    vec![
        sides::roll_distances("roll_distance", grid, &ends),
        sides::roll_distances("plain", plain, &ends),
    ]
}

fn flow_in_range() -> Vec<Side> {
    let flow = |name, query: Query| {
        let grid = maps::level(1024, 20);
        let mut searcher = Searcher::new(Step::new());
        side(name, move || {
            let field = searcher.flow_field(&grid, &query).unwrap();
            vec![field.cost(grid.start().unwrap()).map(|cost| cost as f64)]
        })
    };
    // The range takes in nearly everything, so that it saves no work.
    let anywhere = Query::from_anywhere();
    vec![flow("flow_field", anywhere.clone().max_cost(1800)), flow("plain", anywhere)]
}

fn alphabetical<M: Rule<Move: Ord>>(rule: M, side: usize, percent: usize) -> Vec<Side> {
    let grid = maps::level(side, percent);
    let query = Query::new().alphabetical();
    vec![
        sides::solves("solve", rule.clone(), grid.clone(), vec![query]),
        sides::cost_field(rule, grid),
    ]
}
