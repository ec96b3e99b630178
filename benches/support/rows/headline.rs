//! The two headline calls, `Step` and a user's rule, on generated grids.

use mazeroll::{Grid, Luck, Movement, Pos, Searcher, count_luck};

use crate::support::baselines::{Flat, KNIGHT, fewest_leaps};
use crate::support::catalog::{Catalog, Side, each};
use crate::support::maps::{self, Dice, Ends, Goal, Growth};
use crate::support::sides::{self, length};

pub fn add(catalog: &mut Catalog) {
    for (size, percent, count) in [(100, 20, 400), (1024, 1, 40), (1024, 5, 40), (1024, 20, 40)] {
        catalog.race("roll, reachable", format!("{size}² at {percent}%"), move || {
            rolls(maps::random_walls(size, percent), count, Goal::Reachable)
        });
    }
    for percent in [1, 5, 20] {
        catalog.race("roll, unreachable", format!("1024² at {percent}%"), move || {
            rolls(maps::random_walls(1024, percent), 20, Goal::Unreachable)
        });
    }
    let mazes =
        [(99, Growth::Winding, 400), (1023, Growth::Winding, 40), (1023, Growth::Bushy, 40)];
    for (size, growth, count) in mazes {
        catalog.race("count luck", format!("{size}² {}", growth.name()), move || {
            decisions(maps::maze(size, growth), count)
        });
    }
    for percent in [1, 3, 30] {
        catalog.race("Step, generated", format!("512² at {percent}%"), move || {
            let grid = maps::random_walls(512, percent);
            let queries = Dice::new(0).pairs(&grid, 100);
            sides::stepping_race(grid, queries)
        });
    }
    catalog.race("Step, among blocks", "512² at 10%, in blocks of 4²", || {
        let grid = maps::random_blocks(512, 4, 10);
        let queries = Dice::new(0).pairs(&grid, 100);
        sides::stepping_race(grid, queries)
    });
    catalog.race("Step, unreachable", "512² at 30%", || {
        let grid = maps::random_walls(512, 30);
        let queries = maps::parted_pairs(&grid, 20);
        sides::stepping_race(grid, queries)
    });
    catalog.race("worked examples", "rolling", worked_roll);
    catalog.race("worked examples", "forest", worked_forest);
    catalog.race("user's knight", "512² at 20%", knight::<false>);
    catalog.race("user's knight, with a bound", "512² at 20%", knight::<true>);
}

fn roll_race(grid: Grid, queries: &[Ends]) -> Vec<Side> {
    let ours = sides::roll_distances("roll_distance", grid.clone(), queries);
    sides::rolling_race(ours, &grid, queries)
}

fn rolls(grid: Grid, count: usize, goal: Goal) -> Vec<Side> {
    let queries = maps::roll_queries(&grid, count, goal);
    roll_race(grid, &queries)
}

fn decisions(grid: Grid, count: usize) -> Vec<Side> {
    let queries = Dice::new(0).pairs(&grid, count);
    let baseline = sides::on_flat("array BFS", &grid, &queries, Flat::decisions_by_array_bfs);
    vec![sides::decision_counts("decision_count", grid, &queries), baseline]
}

fn worked_roll() -> Vec<Side> {
    let grid = Grid::from_lines(["..#.S", ".....", "...#.", "##.##", "....G"]).unwrap();
    let queries = [maps::marked_ends(&grid); 1000];
    roll_race(grid, &queries)
}

fn worked_forest() -> Vec<Side> {
    let grid =
        Grid::from_lines([".X.X......X", ".X*.X.XXX.X", ".XX.X.XM...", "......XXXX."]).unwrap();
    let queries = [maps::marked_ends(&grid); 1000];
    let flat = Flat::new(&grid, 1);
    vec![
        each("count_luck", &[3; 1000], move |guess| {
            (count_luck(&grid, guess).unwrap() == Luck::Impressed).then_some(3.0)
        }),
        each("bfs", &queries, move |ends| flat.decisions_on_bfs(ends)),
    ]
}

/// Written as a user would, against the public API.
#[derive(Clone)]
pub struct Knight<const GUIDED: bool>;

impl<const GUIDED: bool> Movement for Knight<GUIDED> {
    type State = Pos;
    type Move = ();
    type Cost = u64;

    fn moves(&self, grid: &Grid, from: &Pos, mut emit: impl FnMut((), Pos, u64)) {
        for (rows, cols) in KNIGHT {
            let to =
                Pos::new(from.row.wrapping_add_signed(rows), from.col.wrapping_add_signed(cols));
            if grid.is_open(to) {
                emit((), to, 1);
            }
        }
    }

    fn lower_bound(&self, _: &Grid, from: &Pos, goal: Pos) -> u64 {
        let gaps = [from.row.abs_diff(goal.row) as u32, from.col.abs_diff(goal.col) as u32];
        if GUIDED { fewest_leaps(gaps).into() } else { 0 }
    }
}

fn knight<const GUIDED: bool>() -> Vec<Side> {
    let grid = maps::random_walls(512, 20);
    let queries = Dice::new(0).pairs(&grid, 30);
    let flat = Flat::new(&grid, 2);
    let mut searcher = Searcher::new(Knight::<GUIDED>);
    vec![
        each("Searcher", &queries, move |(start, goal)| {
            length(searcher.distance(&grid, start, goal))
        }),
        each(if GUIDED { "astar" } else { "bfs" }, &queries, move |ends| flat.knight(ends, GUIDED)),
    ]
}
