//! Many questions at once, shared between rayon's threads.
//!
//! Answers come in the order of the questions, each with its own error, and are the same for any
//! number of threads. Call these inside a rayon pool's `install` to choose the threads. Batches of
//! generated levels use threads by themselves.
//!
//! ```
//! use mazeroll::{Grid, Step, batch};
//!
//! let grid: Grid = "..#.".parse()?;
//! let answers = batch::distances(Step::new(), &grid, &[((0, 0), (0, 1)), ((0, 0), (0, 3)), ((0, 0), (0, 2))]);
//! assert!(matches!(answers[..], [Ok(Some(1)), Ok(None), Err(_)]));
//! # Ok::<(), mazeroll::Error>(())
//! ```

use std::borrow::Borrow;

use rayon::prelude::*;

use crate::analysis::{Audit, audit};
use crate::error::Result;
use crate::grid::{Grid, Pos};
use crate::rules::Movement;
use crate::search::{Query, Route, Searcher};

/// [`Searcher::distance`] for each start and goal. Use it to fill a table of costs between many
/// places.
pub fn distances<M, S, D>(rule: M, grid: &Grid, ends: &[(S, D)]) -> Vec<Result<Option<M::Cost>>>
where
    M: Movement + Sync,
    S: Into<M::State> + Clone + Sync,
    D: Into<Pos> + Clone + Sync,
{
    share(&rule, ends, |searcher, (start, goal)| {
        searcher.distance(grid, start.clone(), goal.clone())
    })
}

/// [`Searcher::solve`] for each query. It suits many units that each have a goal of their own.
/// Units that share their goals can share one [`FlowField`](crate::FlowField) instead.
pub fn routes<M>(
    rule: M,
    grid: &Grid,
    queries: &[Query<M::State, M::Move, M::Cost>],
) -> Vec<Result<Option<Route<M::State, M::Move, M::Cost>>>>
where
    M: Movement<State: Send + Sync, Move: Send> + Sync,
{
    share(&rule, queries, |searcher, query| searcher.solve(grid, query))
}

/// [`audit`] for each grid. Use it to measure or sift a whole set of levels.
pub fn audits<M>(
    rule: M,
    grids: &[impl Borrow<Grid> + Sync],
    query: &Query<M::State, M::Move, M::Cost>,
) -> Vec<Result<Audit<M>>>
where
    M: Movement<State: Send + Sync, Move: Send> + Clone + Send + Sync,
{
    grids.par_iter().map(|grid| audit(rule.clone(), grid.borrow(), query)).collect()
}

/// Each run of questions that a thread takes shares one warm searcher.
fn share<M: Movement + Sync, Q: Sync, A: Send>(
    rule: &M,
    questions: &[Q],
    answer: impl Fn(&mut Searcher<&M>, &Q) -> A + Send + Sync,
) -> Vec<A> {
    questions.par_iter().map_init(|| Searcher::new(rule), answer).collect()
}
