//! The workloads on public maps, which run only if `MAZEROLL_CORPUS` names their folder.

use std::path::{Path, PathBuf};
use std::rc::Rc;

use mazeroll::formats::read_scenarios;
use mazeroll::{Grid, Octile, Searcher, Step, Step8, roll_distance};

use super::baselines::{Ends, Flat};
use super::generated::length;
use super::{Catalog, Side, each, side};

const MAPS: [&str; 9] = [
    "den520d",
    "brc202d",
    "AR0011SR",
    "Aftershock",
    "Boston_0_512",
    "maze512-1-0",
    "maze512-8-0",
    "random512-10-0",
    "8room_000",
];

pub fn add(catalog: &mut Catalog) {
    let Some(corpus) = std::env::var_os("MAZEROLL_CORPUS").map(PathBuf::from) else { return };
    for (group, sides) in [("Step", four_ways as fn(_, _) -> _), ("Step8", eight_ways)] {
        for name in MAPS {
            let file = corpus.join(format!("moving-ai/{name}.map"));
            catalog.add(group, name, move || {
                let (grid, queries) = load(&file);
                sides(grid, queries)
            });
        }
    }
    catalog.add("text to answer", "puzzle_1280", move || {
        westminster(&corpus.join("ice/westminster/puzzle_1280.txt"))
    });
}

/// A map, and about 200 evenly spaced scenarios.
fn load(file: &Path) -> (Grid, Vec<Ends>) {
    let scenarios =
        read_scenarios(std::fs::read(file.with_extension("map.scen")).unwrap()).unwrap();
    let spaced = scenarios.iter().step_by((scenarios.len() / 200).max(1));
    (
        std::fs::read_to_string(file).unwrap().parse().unwrap(),
        spaced.map(|scenario| (scenario.start, scenario.goal)).collect(),
    )
}

fn baseline(
    name: &'static str,
    grid: &Grid,
    queries: &[Ends],
    search: impl Fn(&Flat, Ends) -> Option<f64> + 'static,
) -> Side {
    let flat = Flat::new(grid, 1);
    each(name, queries, move |ends| search(&flat, ends))
}

pub fn four_ways(grid: Grid, queries: Vec<Ends>) -> Vec<Side> {
    let mut searcher = Searcher::new(Step::new());
    let ours = grid.clone();
    vec![
        each("Searcher", &queries, move |(start, goal)| {
            length(searcher.distance(&ours, start, goal))
        }),
        baseline("astar", &grid, &queries, Flat::step_astar),
        baseline("bfs", &grid, &queries, Flat::step_bfs),
        baseline("bfs_bidirectional", &grid, &queries, Flat::step_bfs_bidirectional),
    ]
}

fn eight_ways(grid: Grid, queries: Vec<Ends>) -> Vec<Side> {
    let mut searcher = Searcher::new(Step8::new());
    let ours = grid.clone();
    vec![
        each("Searcher", &queries, move |(start, goal)| {
            searcher.distance(&ours, start, goal).unwrap().map(Octile::to_f64)
        }),
        baseline("astar", &grid, &queries, |flat, ends| flat.step8(ends, true)),
        baseline("dijkstra", &grid, &queries, |flat, ends| flat.step8(ends, false)),
    ]
}

fn westminster(file: &Path) -> Vec<Side> {
    let text = Rc::<str>::from(std::fs::read_to_string(file).unwrap());
    let baseline = |name, is_guided| {
        let text = Rc::clone(&text);
        side(name, move || {
            let (flat, ends) = Flat::parse(&text);
            vec![flat.roll::<true>(ends, is_guided)]
        })
    };
    let baselines = [baseline("astar", true), baseline("dijkstra", false)];
    let ours = side("parse and roll_distance", move || {
        let grid: Grid = text.parse().unwrap();
        vec![length(roll_distance(&grid, grid.start().unwrap(), grid.goals().next().unwrap()))]
    });
    std::iter::once(ours).chain(baselines).collect()
}
