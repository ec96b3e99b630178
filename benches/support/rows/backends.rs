//! Each back end, beside the plain search that would answer without it.

use mazeroll::{
    Collect, Grid, Leap, Minimize, Movement, Pieces, Pos, Props, Query, Roll, Searcher, Steer,
    Step, Step8, Tile, Weighted, regions,
};

use super::games::mud;
use super::headline::Knight;
use super::props::{vault, warehouse};
use crate::support::catalog::{Catalog, Side, side};
use crate::support::maps::{self, Dice, Ends, Goal, Growth};
use crate::support::sides::{self, Length, Rule};

const GROUP: &str = "back ends";

pub fn add(catalog: &mut Catalog) {
    let specks = || maps::random_walls(512, 10);
    let rooms = || maps::random_blocks(512, 16, 20);
    let muddy = || Weighted::from_table(mud(5, 1));
    catalog.race(GROUP, "roll: 1024² at 5%", || {
        let grid = maps::random_walls(1024, 5);
        let ends = maps::roll_queries(&grid, 40, Goal::Reachable);
        routes(Roll::new(), grid, &ends)
    });
    catalog.race(GROUP, "roll, from both ends: 1024² at 1%", || {
        let grid = maps::random_walls(1024, 1);
        let ends = maps::roll_queries(&grid, 40, Goal::Reachable);
        vec![
            sides::distances("distance", Roll::new(), grid.clone(), &ends),
            sides::routes("a route, from one end", Roll::new(), grid, &ends),
        ]
    });
    catalog.race(GROUP, "corridors: Step, 1023² winding", || {
        walks(Step::new(), maps::maze(1023, Growth::Winding))
    });
    catalog.race(GROUP, "hadlock: Step, 512² at 10%", move || walks(Step::new(), specks()));
    catalog.race(GROUP, "hadlock: Weighted, 5% mud", move || walks(muddy(), specks()));
    catalog.race(GROUP, "jump_points: Step, blocks of 16²", move || walks(Step::new(), rooms()));
    catalog.race(GROUP, "jump_points: Step8, blocks of 16²", move || walks(Step8::new(), rooms()));
    catalog.race(GROUP, "octile: Weighted8, 5% mud", move || walks(muddy().eight_ways(), specks()));
    catalog.race(GROUP, "dial: weights from 1 to 9", move || {
        walks(Weighted::from_table(mud(89, 1)), specks())
    });
    catalog.race(GROUP, "bitboard_bfs: user's knight", move || walks(Knight::<false>, specks()));
    catalog.race(GROUP, "pieces: three on 16² at 10%", pieces);
    catalog.race(GROUP, "tour: 8 coins on 50² at 15%", tour);
    catalog.race(GROUP, "crates: Sokoban with 3", || on_foot(warehouse(3, 0), Props::new()));
    catalog.race(GROUP, "keys: 8 in an 81² vault", || {
        on_foot(vault(Growth::Winding, 0, 8), Props::new().collect_keys(true))
    });
    catalog.yardstick(GROUP, "forks: 1023² winding, 3% of walls opened", forks);
    catalog.race(GROUP, "strips: regions of 1024² at 20%", || {
        let steps = Leap::new([(1, 0), (0, -1), (0, 1), (-1, 0)]);
        vec![region_count("strips", Step::new()), region_count("cell by cell", steps)]
    });
    catalog.race(GROUP, "on_cells: Steer, 128² at 10%", || {
        let mut sides = walks(Steer::new().max_run(3).turn_cost(2), maps::random_walls(128, 10));
        sides[1].name = "A* on states";
        sides
    });
}

fn walks(rule: impl Rule, grid: Grid) -> Vec<Side> {
    let ends = maps::joined_pairs(&grid, 20);
    routes(rule, grid, &ends)
}

/// No kernel takes a start that has a cost, even one of nothing.
fn routes<M: Rule>(rule: M, grid: Grid, ends: &[Ends]) -> Vec<Side> {
    let plain = |&(start, goal): &Ends| {
        Query::from_starts_with_costs([(start, mazeroll::Cost::ZERO)]).goal(goal)
    };
    vec![
        sides::routes("route", rule.clone(), grid.clone(), ends),
        sides::solves("plain A*", rule, grid, ends.iter().map(plain).collect()),
    ]
}

fn puzzle<M>(rule: M, grid: Grid, start: M::State, goals: &[Pos]) -> Vec<Side>
where
    M: Movement<Cost = u64> + Clone + 'static,
{
    let queries = [
        ("solve", Query::from_start(start.clone())),
        ("plain A*", Query::from_starts_with_costs([(start, 0)])),
    ];
    Vec::from(queries.map(|(name, query)| {
        let query = goals.iter().fold(query, |query, &goal| query.goal(goal));
        let (mut searcher, grid) = (Searcher::new(rule.clone()), grid.clone());
        side(name, move || {
            vec![searcher.solve(&grid, &query).unwrap().map(|it| it.cost().length())]
        })
    }))
}

fn on_foot(grid: Grid, props: Props) -> Vec<Side> {
    let start = grid.start().unwrap();
    puzzle(Step::new().with(props), grid, start.into(), &[])
}

fn pieces() -> Vec<Side> {
    let grid = maps::random_walls(16, 10);
    let mut dice = Dice::new(3);
    let rule = Pieces::new(['A', 'B', 'C'].map(|name| (name, dice.open_cell(&grid)))).unwrap();
    let rule = rule.minimize(Minimize::Moves);
    let mut searcher = Searcher::new(&rule);
    let is_far = |&goal: &Pos| searcher.distance(&grid, rule.start(), goal).unwrap() >= Some(10);
    let goal = std::iter::repeat_with(|| dice.open_cell(&grid)).find(is_far).unwrap();
    puzzle(rule.clone(), grid, rule.start(), &[goal])
}

fn tour() -> Vec<Side> {
    let grid = maps::random_walls(50, 15);
    let pairs = maps::joined_pairs(&grid, 8);
    let rule = Collect::cells(Step::new(), &grid, pairs.iter().map(|&(_, coin)| coin)).unwrap();
    puzzle(rule, grid, pairs[0].0.into(), &[])
}

/// The kernel gives way at a portal, so the baseline has a pair in the walls beside its start.
fn forks() -> Vec<Side> {
    let grid = maps::braided_maze(1023, Growth::Winding, 3);
    let ends = [(Pos::new(1, 1), Pos::new(1021, 1021))];
    let mut with_portals = grid.clone();
    with_portals.set_tile((0, 1), Tile::Portal(Pos::new(1, 0))).unwrap();
    vec![
        sides::decision_counts("decision_count", grid, &ends),
        sides::decision_counts("plain Dijkstra", with_portals, &ends),
    ]
}

fn region_count(name: &'static str, rule: impl Rule<State = Pos>) -> Side {
    let grid = maps::random_walls(1024, 20);
    side(name, move || vec![Some(regions(&rule, &grid).unwrap().iter().len() as f64)])
}
