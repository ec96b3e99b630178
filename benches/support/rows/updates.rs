//! Fields and regions after edits, beside making them afresh.

#[allow(dead_code, reason = "it has a `main` of its own")]
#[path = "../../../examples/tactics.rs"]
mod tactics;

use mazeroll::{Grid, Pos, Query, Regions, Roll, Searcher, Step, Step8, Weighted, regions};

use super::corpus;
use super::games::mud;
use crate::support::catalog::{Catalog, Side, staged};
use crate::support::maps::{self, Dice};
use crate::support::sides::{Length, Rule};
use tactics::Colony;

const FRAMES: usize = 100;

/// Each cell, and whether a wall then stands there.
type Frame = [(Pos, bool); 4];

pub fn add(catalog: &mut Catalog) {
    let groups = [
        ("updating a Step flow field", (|grid| flows(Step::new(), grid)) as fn(_) -> _),
        ("updating a Step8 flow field", |grid| flows(Step8::new(), grid)),
        ("updating regions", labels),
    ];
    for (group, sides) in groups {
        for (side, percent) in [(512, 2), (1024, 20)] {
            let name = format!("{side}² at {percent}%");
            catalog.race(group, name, move || sides(maps::random_walls(side, percent)));
        }
        for (name, load) in corpus::maps() {
            catalog.race(group, name, move || sides(load().0));
        }
    }
    let group = "updating other fields";
    catalog
        .race(group, "Roll flow, 512² at 20%", || flows(Roll::new(), maps::random_walls(512, 20)));
    catalog.race(group, "flow over weights 1 to 9, 512² at 10%", || {
        flows(Weighted::from_table(mud(89, 1)), maps::random_walls(512, 10))
    });
    catalog.race(group, "Step costs, 512² at 20%", || {
        costs(Step::new(), maps::random_walls(512, 20))
    });
    catalog.race(group, "Roll costs, 512² at 20%", || {
        costs(Roll::new(), maps::random_walls(512, 20))
    });
    catalog.race("a frame of a colony", "512², 200 units, four edits", colony);
}

/// A cell that many others are joined to, and a probe.
fn far_reaching(rule: impl Rule, grid: &Grid) -> [Pos; 2] {
    let (mut dice, mut searcher) = (Dice::new(0), Searcher::new(rule));
    let mut joins = |a: Pos, b: Pos| searcher.distance(grid, a, b).unwrap().is_some();
    let pairs = std::iter::repeat_with(|| [(); 2].map(|()| dice.halting_cell(grid)));
    pairs.into_iter().find(|&[a, b]| joins(a, b) && joins(b, a)).unwrap()
}

/// In each, three walls are built and one that was built comes down.
fn frames(grid: &Grid, spared: [Pos; 2]) -> Vec<Frame> {
    let (mut grid, mut dice, mut built) = (grid.clone(), Dice::new(1), Vec::new());
    let mut edit = |index| {
        let mut cells = std::iter::repeat_with(|| dice.open_cell(&grid));
        let (cell, is_wall) = if index < 3 {
            built.extend(cells.find(|cell| !spared.contains(cell)));
            (built[built.len() - 1], true)
        } else {
            (built.swap_remove(dice.below(built.len())), false)
        };
        grid.set_wall(cell, is_wall).unwrap();
        (cell, is_wall)
    };
    (0..FRAMES).map(|_| std::array::from_fn(&mut edit)).collect()
}

/// Both sides play the same frames, and `read` their result after each.
fn race<M: Rule, T: 'static>(
    rule: M,
    grid: Grid,
    make: fn(&mut Searcher<M>, &Grid, Pos) -> T,
    update: fn(&mut Searcher<M>, &Grid, &mut T),
    read: fn(&T, Pos) -> Option<f64>,
) -> Vec<Side> {
    let ends @ [source, probe] = far_reaching(rule.clone(), &grid);
    let side = |name, is_ours: bool| {
        let (rule, grid, frames) = (rule.clone(), grid.clone(), frames(&grid, ends));
        let set_up = move || {
            let (mut searcher, grid) = (Searcher::new(rule.clone()), grid.clone());
            let result = make(&mut searcher, &grid, source);
            (searcher, grid, result)
        };
        staged(name, set_up, move |(searcher, grid, result)| {
            let play = |frame: &Frame| {
                frame.iter().for_each(|&(cell, is_wall)| grid.set_wall(cell, is_wall).unwrap());
                match is_ours {
                    true => update(searcher, grid, result),
                    false => *result = make(searcher, grid, source),
                }
                read(result, probe)
            };
            frames.iter().map(play).collect()
        })
    };
    vec![side("update", true), side("afresh", false)]
}

fn flows<M: Rule<State = Pos>>(rule: M, grid: Grid) -> Vec<Side> {
    race(
        rule,
        grid,
        |searcher, grid, goal| {
            searcher.flow_field(grid, &Query::from_anywhere().goal(goal)).unwrap()
        },
        |searcher, grid, flow| searcher.update_flow_field(grid, flow).unwrap(),
        |flow, probe| flow.cost(probe).map(Length::length),
    )
}

fn costs<M: Rule<State = Pos>>(rule: M, grid: Grid) -> Vec<Side> {
    race(
        rule,
        grid,
        |searcher, grid, start| searcher.cost_field(grid, &Query::from_start(start)).unwrap(),
        |searcher, grid, field| searcher.update_cost_field(grid, field).unwrap(),
        |field, probe| field.cost(probe).map(Length::length),
    )
}

fn labels(grid: Grid) -> Vec<Side> {
    race(
        Step::new(),
        grid,
        |searcher, grid, _| regions(searcher.rule(), grid).unwrap(),
        |searcher, grid, map| searcher.update_regions(grid, map).unwrap(),
        |map: &Regions, probe| Some((map.iter().len() << 24 | map.region(probe)?.size()) as f64),
    )
}

/// The example's loop, beside the same with its fields and regions made afresh.
fn colony() -> Vec<Side> {
    let side = |name, frame: fn(&mut Colony)| {
        staged(
            name,
            || Colony::new(512, 150, 50).unwrap(),
            move |colony| {
                let play = |_| {
                    frame(colony);
                    Some(colony.arrivals as f64)
                };
                (0..FRAMES).map(play).collect()
            },
        )
    };
    let rebuilding = |colony: &mut Colony| {
        colony.edit().unwrap();
        let Colony { grid, searcher, depots, .. } = colony;
        for (depot, flow) in depots {
            *flow = searcher.flow_field(grid, &Query::from_anywhere().goal(*depot)).unwrap();
        }
        colony.regions = regions(colony.searcher.rule(), &colony.grid).unwrap();
        colony.move_units().unwrap();
    };
    vec![side("updates", |colony| colony.frame().unwrap()), side("afresh", rebuilding)]
}
