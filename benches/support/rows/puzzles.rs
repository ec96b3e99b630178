//! Several pieces, painting and coins.

use std::path::PathBuf;

use mazeroll::formats::{Glyph, Reader};
use mazeroll::{
    Collect, Error, Grid, Minimize, Movement, Pieces, Query, QueryOf, Roll, Searcher, Step, audit,
};

use crate::support::baselines::{
    fewest_moves_of_robots, fewest_moves_to_paint, fewest_steps_to_collect,
};
use crate::support::catalog::{Catalog, Side, side};
use crate::support::maps::{self, Dice};

/// Boards of so many moves take the baseline seconds.
const LONG: u64 = 16;

pub fn add(catalog: &mut Catalog) {
    for open_cells in [50, 70, 80, 85, 90] {
        let name = format!("11², {open_cells} open cells");
        catalog.race("painting", name, move || painting(painting_level(open_cells)));
    }
    for count in [1, 2, 4, 12] {
        catalog.race("coins on foot", format!("{count} on 50² at 15%"), move || coins(count));
    }

    let Some(corpus) = std::env::var_os("MAZEROLL_CORPUS").map(PathBuf::from) else { return };
    let boards = std::fs::read_to_string(corpus.join("robots/boards.jsonl")).unwrap();
    for (number, line) in (1..).zip(boards.lines()) {
        let board: serde_json::Value = serde_json::from_str(line).unwrap();
        let moves = board["moves"].as_u64().unwrap();
        let group = if moves < LONG { "pieces, short" } else { "pieces, long" };
        catalog.race(group, format!("board {number}, {moves} moves"), move || {
            robots(board["drawing"].as_str().unwrap())
        });
    }
}

/// From a grid to a route, with a new searcher: the baselines make their tables each time too.
fn moves<M: Movement>(
    rule: Result<M, Error>,
    grid: &Grid,
    query: impl Fn(&M) -> QueryOf<M>,
) -> Option<f64> {
    let rule = rule.unwrap();
    let route = Searcher::new(&rule).solve(grid, &query(&rule)).unwrap();
    route.map(|route| route.moves().len() as f64)
}

fn robots(drawing: &str) -> Vec<Side> {
    let grid = Reader::new().legend("ABCD", Glyph::Mark).read(drawing).unwrap().into_grid();
    let pieces = ['A', 'B', 'C', 'D'].map(|name| grid.find_mark(name).unwrap());
    let goal = grid.goals().next().unwrap();
    let ours = grid.clone();
    vec![
        side("Pieces", move || {
            let rule = Pieces::marked(&ours).map(|rule| rule.minimize(Minimize::Moves));
            vec![moves(rule, &ours, |_| Query::new())]
        }),
        side("astar", move || vec![fewest_moves_of_robots(&grid, pieces, goal)]),
    ]
}

fn painting(grid: Grid) -> Vec<Side> {
    let ours = grid.clone();
    vec![
        side("Collect", move || {
            let rule = Collect::every_cell(Roll::new().minimize(Minimize::Moves), &ours);
            vec![moves(rule, &ours, |_| Query::new())]
        }),
        side("bfs", move || vec![fewest_moves_to_paint(&grid)]),
    ]
}

fn coins(count: usize) -> Vec<Side> {
    let grid = maps::random_walls(50, 15);
    let mut dice = Dice::new(count);
    let start = dice.open_cell(&grid);
    let field = Searcher::new(Step::new()).cost_field(&grid, &Query::from_start(start)).unwrap();
    let cells = std::iter::repeat_with(|| dice.open_cell(&grid));
    let coins = Vec::from_iter(cells.filter(|&cell| field.cost(cell).is_some()).take(count));
    let ours = (grid.clone(), coins.clone());
    vec![
        side("Collect", move || {
            let (grid, coins) = &ours;
            let rule = Collect::cells(Step::new(), grid, coins.iter().copied());
            vec![moves(rule, grid, |_| Query::from_start(start))]
        }),
        side("bfs", move || vec![fewest_steps_to_collect(&grid, start, &coins)]),
    ]
}

/// The first random level with just so many open cells, in which the ball passes over them all and
/// can always get back to its start. Such a level can be painted.
fn painting_level(open_cells: usize) -> Grid {
    let mut dice = Dice::new(open_cells);
    loop {
        let mut grid = Grid::from_fn(11, 11, |_| dice.below(100) < 18).unwrap();
        let start = dice.open_cell(&grid);
        grid.set_start(start).unwrap();
        let everywhere = audit(Roll::new(), &grid, &Query::new().goal_where(|_| false)).unwrap();
        for cell in everywhere.untouched_cells() {
            grid.set_wall(cell, true).unwrap();
        }
        if grid.positions().filter(|&pos| grid.is_open(pos)).count() != open_cells {
            continue;
        }
        let back = Query::from_starts(everywhere.states().copied()).goal(start);
        if audit(Roll::new(), &grid, &back).unwrap().traps().next().is_none() {
            return grid;
        }
    }
}
