//! The workloads on public maps, which run only if `MAZEROLL_CORPUS` names their folder.

use std::path::{Path, PathBuf};
use std::rc::Rc;

use mazeroll::formats::read_scenarios;
use mazeroll::{Grid, Step8, roll_distance};

use crate::support::baselines::Flat;
use crate::support::catalog::{Catalog, Side, side};
use crate::support::maps::Ends;
use crate::support::sides::{self, length};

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

fn corpus() -> Option<PathBuf> {
    std::env::var_os("MAZEROLL_CORPUS").map(PathBuf::from)
}

/// Each map's name, and what loads it.
pub fn maps() -> impl Iterator<Item = (&'static str, impl FnOnce() -> (Grid, Vec<Ends>))> {
    MAPS.into_iter().filter_map(|name| {
        let file = corpus()?.join(format!("moving-ai/{name}.map"));
        Some((name, move || load(&file)))
    })
}

pub fn add(catalog: &mut Catalog) {
    let Some(corpus) = corpus() else { return };
    let groups = [
        ("Step", sides::stepping_race as fn(_, _) -> _),
        ("Step8", eight_ways),
        ("Step8 route", route_and_distance),
        ("regions of maps", |grid, _| super::games::labelling(grid)),
    ];
    for (group, sides) in groups {
        for (name, load) in maps() {
            catalog.race(group, name, move || {
                let (grid, queries) = load();
                sides(grid, queries)
            });
        }
    }
    catalog.race("text to answer", "puzzle_1280", move || {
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

fn eight_ways(grid: Grid, queries: Vec<Ends>) -> Vec<Side> {
    vec![
        sides::distances("Searcher", Step8::new(), grid.clone(), &queries),
        sides::on_flat("astar", &grid, &queries, |flat, ends| flat.step8(ends, true)),
        sides::on_flat("dijkstra", &grid, &queries, |flat, ends| flat.step8(ends, false)),
    ]
}

fn route_and_distance(grid: Grid, queries: Vec<Ends>) -> Vec<Side> {
    vec![
        sides::routes("route", Step8::new(), grid.clone(), &queries),
        sides::distances("our distance", Step8::new(), grid, &queries),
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
