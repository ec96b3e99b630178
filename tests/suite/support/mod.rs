//! Seeded generators, and a naive solver that shares no code with the library.

pub mod driver;
#[cfg(feature = "pictures")]
pub mod found_pictures;
pub mod fuzz_checks;
pub mod maps;
pub mod naive;
#[cfg(feature = "png")]
pub mod pictures;
pub mod props;
pub mod puzzles;

use std::cell::RefCell;
use std::collections::BTreeSet;
use std::fmt::Debug;

use mazeroll::{Error, ErrorKind, Grid, Movement, Octile, Pos, Route, State, Weights};
use proptest::strategy::Strategy;
use proptest::test_runner::{Config, RngSeed, TestRunner};

use maps::{Cell, Map};

/// Runs `test` on seeded cases. `MAZEROLL_CASES` multiplies their number.
pub fn for_all<S: Strategy>(cases: u32, strategy: S, test: impl Fn(S::Value)) {
    run_cases(cases, &strategy, &test);
}

/// The runner is large, and this way it is compiled once for each strategy, not for each test.
fn run_cases<S: Strategy>(cases: u32, strategy: &S, test: &dyn Fn(S::Value)) {
    let factor = std::env::var("MAZEROLL_CASES").map_or(1, |factor| factor.parse().unwrap());
    let config = Config {
        cases: cases * factor,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Config::default()
    };
    let result = TestRunner::new(config).run(strategy, |value| {
        test(value);
        Ok(())
    });
    result.unwrap_or_else(|failure| panic!("{failure}"));
}

/// Like [`for_all`], and fails unless the cases led to each of the `expected` outcomes.
pub fn for_all_covering<S: Strategy, T: Ord + Debug>(
    cases: u32,
    strategy: S,
    expected: &[T],
    test: impl Fn(S::Value) -> T,
) {
    let seen = RefCell::new(BTreeSet::new());
    for_all(cases, strategy, |value| {
        let outcome = test(value);
        seen.borrow_mut().insert(outcome);
    });
    for outcome in expected {
        assert!(seen.borrow().contains(outcome), "no generated case led to {outcome:?}");
    }
}

pub const SOLVABLE_OR_NOT: &[bool] = &[true, false];

pub fn grid(rows: &str) -> Grid {
    Grid::from_lines(rows.split('/')).unwrap()
}

/// These weights, as a table for the `map`.
pub fn table(map: &Map, weight: naive::Weight) -> Weights {
    Weights::from_fn(map.rows, map.cols, |pos| weight(cell(pos))).unwrap()
}

#[track_caller]
pub fn assert_fails<T>(result: Result<T, Error>, kind: ErrorKind, words: &str) {
    let Err(error) = result else { panic!("expected {kind:?} with {words:?}") };
    assert!(
        error.kind() == kind && error.to_string().contains(words),
        "expected {kind:?} with {words:?}, got {error:?}"
    );
}

pub fn cell(pos: Pos) -> Cell {
    (pos.row, pos.col)
}

/// A cost as the naive solver holds it.
pub trait Length: mazeroll::Cost + Send + Sync + 'static {
    fn length(self) -> naive::Length;
}

impl Length for u64 {
    fn length(self) -> naive::Length {
        self * naive::ONE
    }
}

impl Length for Octile {
    fn length(self) -> naive::Length {
        (self.straight() * naive::ONE as i64 + self.diagonal() * naive::ROOT_TWO as i64) as u64
    }
}

/// A rule whose moves and costs can be compared with the naive solver's.
pub trait Tested: Movement<State = Pos, Move: Debug + Ord + Copy, Cost: Length> {}
impl<M: Movement<State = Pos, Move: Debug + Ord + Copy, Cost: Length>> Tested for M {}

/// A rule with the same moves as another, which no kernel for a built-in rule recognises.
pub struct Wrapped<M>(pub M);

impl<M: Movement> Movement for Wrapped<M> {
    type State = M::State;
    type Move = M::Move;
    type Cost = M::Cost;

    fn moves(&self, grid: &Grid, from: &M::State, emit: impl FnMut(M::Move, M::State, M::Cost)) {
        self.0.moves(grid, from, emit);
    }
}

/// Plays a route by the naive rule, and checks its stops, cells and cost.
#[track_caller]
pub fn replay<V: Debug, C: Length>(map: &Map, rule: naive::Rule, route: &Route<Pos, V, C>) {
    assert_eq!(route.cost().length(), cost_of_moves(map, rule, route));
}

/// Plays a route by the naive rule, and checks its stops and cells.
#[track_caller]
pub fn cost_of_moves<V: Debug, C: Length>(
    map: &Map,
    rule: naive::Rule,
    route: &Route<Pos, V, C>,
) -> naive::Length {
    let (mut cost, mut cells) = (0, vec![cell(route.stops()[0])]);
    assert_eq!(route.stops().len(), route.moves().len() + 1);
    for (via, stops) in route.moves().iter().zip(route.stops().windows(2)) {
        let offered = naive::moves(map, rule, cell(stops[0]));
        let played = offered
            .into_iter()
            .find(|offered| offered.name == format!("{via:?}"))
            .expect("a legal move");
        assert_eq!(played.to, cell(stops[1].pos()));
        cost += played.cost;
        cells.extend(played.cells);
    }
    assert_eq!(route.cells().iter().copied().map(cell).collect::<Vec<_>>(), cells);
    cost
}
