//! Routes, terrain, weights, fields and users' states, beside what one would write by hand.

use std::rc::Rc;

use mazeroll::{
    Direction, Grid, Leap, Movement, Pos, Roll, Searcher, State, Steer, Step, Tile, Weighted,
};

use crate::support::baselines::{Exits, Flat};
use crate::support::catalog::{Catalog, Side, each};
use crate::support::maps::{self, Dice, Ends, Goal, Growth};
use crate::support::sides::{self, length};

const ODD_CELLS: usize = 2600;

pub fn add(catalog: &mut Catalog) {
    for percent in [5, 20] {
        catalog.race("Roll route", format!("512² at {percent}%"), move || roll_routes(percent));
    }
    let terrains = [
        ("roll_distance, 2,600 stop tiles", add_stop as fn(&mut Grid, &mut Dice)),
        ("roll_distance, 2,600 thin walls", add_thin_wall),
    ];
    for (group, add_one) in terrains {
        for percent in [5, 20] {
            catalog.race(group, format!("512² at {percent}%"), move || rolls(percent, add_one));
        }
    }
    for growth in Growth::BOTH {
        catalog.race("decision_count, thin walls", format!("512² {}", growth.name()), move || {
            decisions(maps::thin_maze(512, growth), Exits::decisions_in_tree)
        });
    }
    for growth in Growth::BOTH {
        catalog.race("Step route, thin walls", format!("512² {}", growth.name()), move || {
            step_routes(maps::thin_maze(512, growth))
        });
    }
    for growth in Growth::BOTH {
        catalog.race(
            "decision_count, 3% of walls opened",
            format!("1023² {}", growth.name()),
            move || decisions(maps::braided_maze(1023, growth, 3), Exits::fewest_decisions),
        );
    }
    catalog.race("Weighted distance", "512² at 10%", weighted);
    for [least, most] in [[1, 3], [4, 10]] {
        let name = format!("512² at 10%, runs of {least} to {most}");
        catalog.race("Steer with weights", name, move || steered([least, most]));
    }
    catalog.race("Leap::knight", "512² at 20%", knight);
    catalog.race("Step cost field", "1024² at 20%", || {
        let grid = maps::level(1024, 20);
        vec![sides::cost_field(Step::new(), grid.clone()), array_bfs(&grid)]
    });
    for percent in [5, 20] {
        catalog.race("Roll cost field", format!("512² at {percent}%"), move || {
            let grid = maps::level(512, percent);
            let baseline =
                on_exits("array heap", &grid, &[maps::marked_ends(&grid)], Exits::roll_field);
            vec![sides::cost_field(Roll::new(), grid), baseline]
        });
    }
    catalog.race("Step audit", "1024² at 20%", || {
        let grid = maps::level(1024, 20);
        vec![sides::audited("audit", Step::new(), grid.clone()), array_bfs(&grid)]
    });
    catalog.race("user's digger", "256² at 35%", digging::<false>);
    catalog.race("user's digger", "256² at 35%, with a bound", digging::<true>);
}

fn on_exits(
    name: &'static str,
    grid: &Grid,
    queries: &[Ends],
    search: impl Fn(&Exits, Ends) -> Option<f64> + 'static,
) -> Side {
    let exits = Exits::new(grid);
    each(name, queries, move |ends| search(&exits, ends))
}

fn array_bfs(grid: &Grid) -> Side {
    on_exits("array BFS", grid, &[maps::marked_ends(grid)], Exits::step_field)
}

fn roll_routes(percent: usize) -> Vec<Side> {
    let grid = maps::random_walls(512, percent);
    let queries = maps::roll_queries(&grid, 100, Goal::Reachable);
    let ours = sides::routes("route", Roll::new(), grid.clone(), &queries);
    sides::rolling_race(ours, &grid, &queries)
}

fn add_stop(grid: &mut Grid, dice: &mut Dice) {
    grid.set_tile(dice.open_cell(grid), Tile::Stop).unwrap();
}

fn add_thin_wall(grid: &mut Grid, dice: &mut Dice) {
    grid.set_thin_wall(dice.open_cell(grid), Direction::ALL[dice.below(4)], true).unwrap();
}

fn rolls(percent: usize, add_one: fn(&mut Grid, &mut Dice)) -> Vec<Side> {
    let mut grid = maps::random_walls(512, percent);
    let mut dice = Dice::new(ODD_CELLS);
    (0..ODD_CELLS).for_each(|_| add_one(&mut grid, &mut dice));
    let queries = maps::roll_queries(&grid, 100, Goal::Reachable);
    vec![
        sides::roll_distances("roll_distance", grid.clone(), &queries),
        on_exits("astar", &grid, &queries, |exits, ends| exits.roll(ends, true)),
        on_exits("dijkstra", &grid, &queries, |exits, ends| exits.roll(ends, false)),
    ]
}

fn decisions(grid: Grid, by_hand: fn(&Exits, Ends) -> Option<f64>) -> Vec<Side> {
    let queries = Dice::new(0).pairs(&grid, 40);
    let baseline = on_exits("array BFS", &grid, &queries, by_hand);
    vec![sides::decision_counts("decision_count", grid, &queries), baseline]
}

fn step_routes(grid: Grid) -> Vec<Side> {
    let queries = Dice::new(0).pairs(&grid, 40);
    let baseline = on_exits("array BFS", &grid, &queries, Exits::step_route);
    vec![sides::routes("route", Step::new(), grid, &queries), baseline]
}

/// A grid, its weights from 1 to 9 as a table and as a closure, and queries.
fn rough_ground() -> (Grid, Rc<[u8]>, impl Fn(Pos) -> u32 + Clone, Vec<Ends>) {
    let grid = maps::random_walls(512, 10);
    let mut dice = Dice::new(9);
    let weights = Rc::from_iter(grid.positions().map(|_| 1 + dice.below(9) as u8));
    let table = Rc::<[u8]>::clone(&weights);
    let queries = Dice::new(0).pairs(&grid, 16);
    (grid, weights, move |pos: Pos| u32::from(table[pos.row * 512 + pos.col]), queries)
}

fn weighted() -> Vec<Side> {
    let (grid, weights, weight, queries) = rough_ground();
    let baseline =
        on_exits("array heap", &grid, &queries, move |exits, ends| exits.weighted(ends, &weights));
    vec![sides::distances("Searcher", Weighted::new(weight), grid, &queries), baseline]
}

fn steered(runs: [u32; 2]) -> Vec<Side> {
    let (grid, weights, weight, queries) = rough_ground();
    let rule = Steer::new().min_run(runs[0]).max_run(runs[1]).weights(weight);
    let baseline = on_exits("array heap", &grid, &queries, move |exits, ends| {
        exits.steered(ends, &weights, runs)
    });
    vec![sides::distances("Searcher", rule, grid, &queries), baseline]
}

fn knight() -> Vec<Side> {
    let grid = maps::random_walls(512, 20);
    let queries = Dice::new(0).pairs(&grid, 30);
    let flat = Flat::new(&grid, 2);
    vec![
        sides::distances("Searcher", Leap::knight(), grid, &queries),
        each("astar", &queries, move |ends| flat.knight(ends, true)),
    ]
}

#[derive(Clone, PartialEq, Eq, Hash)]
struct Digger {
    pos: Pos,
    charges: u8,
}

impl State for Digger {
    fn pos(&self) -> Pos {
        self.pos
    }
}

/// Written as a user would, against the public API.
struct Dig<const GUIDED: bool>;

impl<const GUIDED: bool> Movement for Dig<GUIDED> {
    type State = Digger;
    type Move = Direction;
    type Cost = u64;

    fn moves(&self, grid: &Grid, from: &Digger, mut emit: impl FnMut(Direction, Digger, u64)) {
        for way in Direction::ALL {
            let Some(pos) = grid.neighbor(from.pos, way) else { continue };
            if let Some(charges) = from.charges.checked_sub(u8::from(!grid.is_open(pos))) {
                emit(way, Digger { pos, charges }, 1);
            }
        }
    }

    fn lower_bound(&self, _: &Grid, from: &Digger, goal: Pos) -> u64 {
        if GUIDED { from.pos.manhattan(goal) as u64 } else { 0 }
    }
}

fn digging<const GUIDED: bool>() -> Vec<Side> {
    const CHARGES: u8 = 5;
    let grid = maps::random_walls(256, 35);
    let queries = Dice::new(0).pairs(&grid, 20);
    let flat = Flat::new(&grid, 1);
    let mut searcher = Searcher::new(Dig::<GUIDED>);
    vec![
        each("Searcher", &queries, move |(pos, goal)| {
            length(searcher.distance(&grid, Digger { pos, charges: CHARGES }, goal))
        }),
        each(if GUIDED { "astar" } else { "bfs" }, &queries, move |ends| {
            flat.dig(ends, CHARGES.into(), GUIDED)
        }),
    ]
}
