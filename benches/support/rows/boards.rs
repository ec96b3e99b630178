//! Hexagons, and edges that wrap.

use mazeroll::{Grid, Hex, HexLayout, Roll, Searcher, Step, Step8, Weights, Wrap};

use super::games::mud;
use crate::support::baselines::{Hexagons, Torus};
use crate::support::catalog::{Catalog, Side, each};
use crate::support::maps::{self, Dice, Ends};
use crate::support::sides::{self, Rule};

const SIDE: usize = 512;

pub fn add(catalog: &mut Catalog) {
    for percent in [10, 30] {
        catalog.race("hexagons", format!("512² at {percent}%"), move || hexagons(percent, None));
    }
    catalog.race("hexagons", "weights 1 to 9, 512² at 10%", || hexagons(10, Some(mud(89, 1))));
    for percent in [10, 25] {
        catalog.race("wrapping", format!("Step, 512² at {percent}%"), move || {
            torus(Step::new().wrap(Wrap::Both), percent, &[("astar", Torus::step)])
        });
        catalog.race("wrapping", format!("Step8, 512² at {percent}%"), move || {
            torus(Step8::new().wrap(Wrap::Both), percent, &[("astar", Torus::step8)])
        });
    }
    for percent in [5, 20] {
        catalog.race("wrapping", format!("Roll, 512² at {percent}%"), move || {
            let baselines: [Baseline; 2] = [
                ("astar", |it, ends| it.roll(ends, true)),
                ("dijkstra", |it, ends| it.roll(ends, false)),
            ];
            torus(Roll::new().wrap(Wrap::Both), percent, &baselines)
        });
    }
}

fn pairs_with_routes(rule: impl Rule, grid: &Grid) -> Vec<Ends> {
    let (mut dice, mut searcher) = (Dice::new(0), Searcher::new(rule));
    let pairs = std::iter::repeat_with(|| (dice.open_cell(grid), dice.halting_cell(grid)));
    pairs
        .filter(|&(start, goal)| searcher.distance(grid, start, goal).unwrap().is_some())
        .take(40)
        .collect()
}

fn hexagons(percent: usize, weights: Option<Weights>) -> Vec<Side> {
    let grid = maps::random_walls(SIDE, percent);
    let rule = weights.iter().cloned().fold(Hex::new(HexLayout::OddR), Hex::with_weights);
    let queries = pairs_with_routes(rule.clone(), &grid);
    let baseline = |name, search: fn(&Hexagons, Ends) -> _| {
        let board =
            Hexagons::new(&grid, |pos| weights.as_ref().map_or(1, |it| it.get(pos).unwrap()));
        each(name, &queries, move |ends| search(&board, ends))
    };
    let mut sides = vec![
        sides::routes("Hex", rule, grid.clone(), &queries),
        baseline("astar", Hexagons::by_astar),
    ];
    sides.extend(weights.is_none().then(|| baseline("bfs", Hexagons::by_bfs)));
    sides
}

type Baseline = (&'static str, fn(&Torus, Ends) -> Option<f64>);

fn torus(rule: impl Rule, percent: usize, baselines: &[Baseline]) -> Vec<Side> {
    let grid = maps::random_walls(SIDE, percent);
    let queries = pairs_with_routes(rule.clone(), &grid);
    let baselines = baselines.iter().map(|&(name, search)| {
        let board = Torus::new(&grid);
        each(name, &queries, move |ends| search(&board, ends))
    });
    std::iter::once(sides::routes("route", rule, grid.clone(), &queries)).chain(baselines).collect()
}
