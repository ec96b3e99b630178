//! Sides that several groups of rows share.

use mazeroll::{
    Error, Grid, Movement, Octile, Pos, Query, QueryOf, Searcher, Step, audit, decision_count,
    roll_distance,
};

use super::baselines::Flat;
use super::catalog::{Side, each, side};
use super::maps::Ends;

/// A cost as a number that both sides can give.
pub trait Length: Copy {
    fn length(self) -> f64;
}

impl Length for u64 {
    fn length(self) -> f64 {
        self as f64
    }
}

impl Length for Octile {
    fn length(self) -> f64 {
        self.to_f64()
    }
}

pub fn length(cost: Result<Option<impl Length>, Error>) -> Option<f64> {
    cost.unwrap().map(Length::length)
}

/// A rule that can start from a cell.
pub trait Rule: Movement<State: From<Pos>, Cost: Length> + Clone + 'static {}
impl<M: Movement<State: From<Pos>, Cost: Length> + Clone + 'static> Rule for M {}

pub fn distances(name: &'static str, rule: impl Rule, grid: Grid, queries: &[Ends]) -> Side {
    let mut searcher = Searcher::new(rule);
    each(name, queries, move |(start, goal)| length(searcher.distance(&grid, start, goal)))
}

pub fn routes(name: &'static str, rule: impl Rule, grid: Grid, queries: &[Ends]) -> Side {
    let mut searcher = Searcher::new(rule);
    each(name, queries, move |(start, goal)| {
        searcher.route(&grid, start, goal).unwrap().map(|route| route.cost().length())
    })
}

pub fn solves<M: Rule>(name: &'static str, rule: M, grid: Grid, queries: Vec<QueryOf<M>>) -> Side {
    let mut searcher = Searcher::new(rule);
    side(name, move || {
        let routes = queries.iter().map(|query| searcher.solve(&grid, query).unwrap());
        routes.map(|route| route.map(|route| route.cost().length())).collect()
    })
}

pub fn roll_distances(name: &'static str, grid: Grid, queries: &[Ends]) -> Side {
    each(name, queries, move |(start, goal)| length(roll_distance(&grid, start, goal)))
}

pub fn decision_counts(name: &'static str, grid: Grid, queries: &[Ends]) -> Side {
    each(name, queries, move |(start, goal)| {
        decision_count(&grid, start, goal).unwrap().map(|count| count as f64)
    })
}

/// A cost field from the marked start, read at the marked goal.
pub fn cost_field(rule: impl Rule, grid: Grid) -> Side {
    let mut searcher = Searcher::new(rule);
    side("cost field", move || {
        let field = searcher.cost_field(&grid, &Query::new()).unwrap();
        grid.goals().map(|goal| field.cell_cost(goal).map(Length::length)).collect()
    })
}

pub fn audited(name: &'static str, rule: impl Rule, grid: Grid) -> Side {
    side(name, move || vec![length(audit(&rule, &grid, &Query::new()).map(|level| level.cost()))])
}

pub fn on_flat(
    name: &'static str,
    grid: &Grid,
    queries: &[Ends],
    search: impl Fn(&Flat, Ends) -> Option<f64> + 'static,
) -> Side {
    let flat = Flat::new(grid, 1);
    each(name, queries, move |ends| search(&flat, ends))
}

/// `ours`, beside `pathfinding` among plain walls.
pub fn rolling_race(ours: Side, grid: &Grid, queries: &[Ends]) -> Vec<Side> {
    vec![
        ours,
        on_flat("astar", grid, queries, |flat, ends| flat.roll::<false>(ends, true)),
        on_flat("dijkstra", grid, queries, |flat, ends| flat.roll::<false>(ends, false)),
    ]
}

pub fn stepping_race(grid: Grid, queries: Vec<Ends>) -> Vec<Side> {
    vec![
        distances("Searcher", Step::new(), grid.clone(), &queries),
        on_flat("astar", &grid, &queries, Flat::step_astar),
        on_flat("bfs", &grid, &queries, Flat::step_bfs),
        on_flat("bfs_bidirectional", &grid, &queries, Flat::step_bfs_bidirectional),
    ]
}
