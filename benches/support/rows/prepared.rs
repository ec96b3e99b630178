//! Prepared maps, beside a warm `Searcher`.

use mazeroll::{Grid, Pos, Roll, Searcher, Step, Step8, Weighted, prepare};

use super::corpus;
use super::games::mud;
use super::headline::Knight;
use crate::support::catalog::{Catalog, Side, each, side};
use crate::support::maps::{self, Ends, Goal, Growth};
use crate::support::sides::{self, Rule, length};

const QUERIES: usize = 100;

pub fn add(catalog: &mut Catalog) {
    for (growth, opened) in
        [0, 3].into_iter().flat_map(|it| Growth::BOTH.map(|growth| (growth, it)))
    {
        let name = format!("1023² {}, {opened}% opened", growth.name());
        catalog.race("prepared mazes", name, move || {
            walks(Step::new(), maps::braided_maze(1023, growth, opened))
        });
    }
    for percent in [5, 20] {
        catalog.race("prepared Roll", format!("1024² at {percent}%"), move || {
            let grid = maps::random_walls(1024, percent);
            let queries = maps::roll_queries(&grid, QUERIES, Goal::Reachable);
            race(Roll::new(), grid, &queries)
        });
    }
    let (group, specks) = ("prepared, other rules", || maps::random_walls(512, 10));
    catalog.race(group, "weights 1 to 9, 512² at 10%", move || {
        walks(Weighted::from_table(mud(89, 1)), specks())
    });
    catalog.race(group, "user's knight, 512² at 10%", move || walks(Knight::<false>, specks()));
    for (name, load) in corpus::maps() {
        catalog.race("prepared Step", name, move || scenarios(Step::new(), load()));
    }
    for (name, load) in corpus::maps() {
        catalog.race("prepared Step8", name, move || scenarios(Step8::new(), load()));
    }

    let specks = || maps::random_walls(1024, 10);
    let maze = || maps::braided_maze(1023, Growth::Winding, 3);
    catalog.yardstick("preparing", "Step, 1023² winding, 3% opened", move || {
        preparing(Step::new(), maze())
    });
    catalog
        .yardstick("preparing", "Step8, 1024² at 10%", move || preparing(Step8::new(), specks()));
    catalog.yardstick("preparing", "Roll, 1024² at 10%", move || preparing(Roll::new(), specks()));
    catalog.yardstick("preparing", "weights 1 to 9, 1024² at 10%", move || {
        let weights = mud(89, 1);
        preparing(
            Weighted::new(move |pos| weights.get((pos.row % 512, pos.col % 512)).unwrap()),
            specks(),
        )
    });
}

fn race(rule: impl Rule<State = Pos>, grid: Grid, queries: &[Ends]) -> Vec<Side> {
    let map = prepare(rule.clone(), &grid).unwrap();
    vec![
        each("prepared", queries, move |(start, goal)| length(map.distance(start, goal))),
        sides::distances("Searcher", rule, grid, queries),
    ]
}

fn walks(rule: impl Rule<State = Pos>, grid: Grid) -> Vec<Side> {
    let queries = maps::joined_pairs(&grid, QUERIES);
    race(rule, grid, &queries)
}

fn scenarios(rule: impl Rule<State = Pos>, (grid, queries): (Grid, Vec<Ends>)) -> Vec<Side> {
    race(rule, grid, &queries)
}

/// Beside one flow field, for a scale.
fn preparing(rule: impl Rule<State = Pos>, grid: Grid) -> Vec<Side> {
    let (mut searcher, same_grid) = (Searcher::new(rule.clone()), grid.clone());
    let query = mazeroll::Query::from_anywhere().goal(maps::Dice::new(0).halting_cell(&grid));
    vec![
        side("prepare", move || vec![prepare(&rule, &grid).map(|_| 0.0).ok()]),
        side("a flow field", move || {
            vec![searcher.flow_field(&same_grid, &query).map(|_| 0.0).ok()]
        }),
    ]
}
