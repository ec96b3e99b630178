//! The `Movement` contract, with rules that go to its edges.

use std::collections::BTreeMap;
use std::hash::{Hash, Hasher};
use std::panic::{AssertUnwindSafe, catch_unwind};

use mazeroll::{ErrorKind, Grid, Movement, Outlook, Pos, Query, Searcher, State, audit, branches};
use proptest::prelude::*;

use crate::support::{SOLVABLE_OR_NOT, assert_fails, for_all_covering, naive};

/// Moves from a table of `(from, to, cost)` between the columns of row 0, which may lie outside the
/// grid. A move's name is its index in the table.
#[derive(Clone, Debug)]
struct Table {
    moves: Vec<(usize, usize, u64)>,
    bounds: BTreeMap<usize, u64>,
}

fn table(moves: &[(usize, usize, u64)]) -> Table {
    Table { moves: moves.to_vec(), bounds: BTreeMap::new() }
}

impl Movement for Table {
    type State = Pos;
    type Move = usize;
    type Cost = u64;

    fn moves(&self, _: &Grid, from: &Pos, mut emit: impl FnMut(usize, Pos, u64)) {
        for (name, &(_, to, cost)) in
            self.moves.iter().enumerate().filter(|(_, next)| Pos::new(0, next.0) == *from)
        {
            emit(name, Pos::new(0, to), cost);
        }
    }

    fn lower_bound(&self, _: &Grid, from: &Pos, _: Pos) -> u64 {
        self.bounds.get(&from.col).copied().unwrap_or(0)
    }
}

fn board() -> Grid {
    Grid::new(3, 6).unwrap()
}

fn to<V>(goal: usize) -> Query<Pos, V> {
    Query::from_start((0, 0)).goal((0, goal))
}

/// Free moves, duplicates, moves to the same state, states that would alias row 1, and bounds that
/// never overestimate but jump about.
#[test]
fn any_graph_with_any_admissible_bound() {
    let costs = prop_oneof![Just(1..2_u64), Just(0..3), Just(0..50)];
    let moves =
        costs.prop_flat_map(|costs| prop::collection::vec((0..9_usize, 0..9_usize, costs), 0..30));
    for_all_covering(3000, (moves, any::<[bool; 9]>()), SOLVABLE_OR_NOT, |(moves, is_bounded)| {
        let to_goal = naive::least_costs(&[5], |to| {
            moves.iter().filter(|next| next.1 == to).map(|next| (next.0, next.2)).collect()
        });
        let bounds = to_goal
            .iter()
            .filter(|&(&col, _)| is_bounded[col])
            .map(|(&col, &cost)| (col, cost))
            .collect();
        let (rule, expected) = (Table { moves, bounds }, to_goal.get(&0).copied());

        let mut searcher = Searcher::new(&rule);
        assert_eq!(searcher.distance(&board(), (0, 0), (0, 5)).unwrap(), expected);
        assert_eq!(searcher.distance(&board(), (0, 0), (1, 0)).unwrap(), None);
        let flow = searcher.flow_field(&board(), &to(5)).unwrap();
        assert_eq!(flow.cost((0, 0)), expected);
        let followed = std::iter::successors(Some(Pos::new(0, 0)), |&pos| flow.next_state(pos));
        assert_eq!(followed.take(99).last() == Some(Pos::new(0, 5)), expected.is_some());
        let route = searcher.route(&board(), (0, 0), (0, 5)).unwrap();
        assert_eq!(
            route.map(|route| route.moves().iter().map(|&name| rule.moves[name].2).sum()),
            expected
        );

        let counted =
            branches(&rule, &board(), &to(5)).map(|found| found.map(|found| found.route_count()));
        let audited = audit(&rule, &board(), &to(5))
            .map(|level| level.branches().map(|found| found.route_count()));
        match &counted {
            Ok(count) => {
                assert_eq!(count.map(|count| count.at_least() > 0), expected.map(|_| true))
            }
            Err(error) => {
                let has_free_move =
                    rule.moves.iter().any(|&(from, to, cost)| from != to && cost == 0);
                assert!(
                    error.kind() == ErrorKind::ZeroCostCycle && has_free_move && expected.is_some(),
                    "{error}"
                );
            }
        }
        assert_eq!(counted.map_err(|error| error.kind()), audited.map_err(|error| error.kind()));
        expected.is_some()
    });
}

#[test]
fn a_range_holds_up_to_the_greatest_costs() {
    const UNIT: u64 = 1 << 58;
    let moves = prop::collection::vec((0..6_usize, 0..6_usize, 1..10_u64), 0..20);
    for_all_covering(300, (moves, 0..64_u64), SOLVABLE_OR_NOT, |(moves, range)| {
        let moves = Vec::from_iter(moves.iter().map(|&(from, to, cost)| (from, to, cost * UNIT)));
        let costs = naive::least_costs(&[0], |from| {
            moves.iter().filter(|next| next.0 == from).map(|next| (next.1, next.2)).collect()
        });
        let range = range * UNIT;
        let expected = costs.get(&5).copied().filter(|&cost| cost <= range);

        let mut searcher = Searcher::new(table(&moves));
        let route = searcher.solve(&board(), &to(5).max_cost(range)).unwrap();
        assert_eq!(route.map(|route| route.cost()), expected);
        let field = searcher.cost_field(&board(), &Query::from_start((0, 0)).max_cost(range));
        assert_eq!(field.unwrap().cost((0, 5)), expected);
        let flow = searcher.flow_field(&board(), &to(5).max_cost(range));
        assert_eq!(flow.unwrap().cost((0, 0)), expected);
        expected.is_some()
    });
}

#[test]
fn each_emitted_move_counts_but_one_way_on_is_no_decision() {
    let found = branches(table(&[(0, 0, 0), (0, 1, 1), (0, 1, 1), (1, 2, 0)]), &board(), &to(2))
        .unwrap()
        .unwrap();
    assert_eq!((found.route_count().exact(), found.decisions_max()), (Some(2), 0));
}

#[test]
fn a_free_cycle_matters_only_on_optimal_routes() {
    let rule = table(&[(0, 1, 1), (1, 2, 0), (2, 1, 0), (1, 3, 1), (0, 4, 1)]);
    assert_eq!(Searcher::new(&rule).distance(&board(), (0, 0), (0, 3)).unwrap(), Some(2));
    assert_fails(audit(&rule, &board(), &to(3)), ErrorKind::ZeroCostCycle, "(0, 1)");
    assert_fails(
        Searcher::new(&rule).solve(&board(), &to(3).alphabetical()),
        ErrorKind::ZeroCostCycle,
        "circle",
    );
    assert_eq!(audit(&rule, &board(), &to(4)).unwrap().route_count().exact(), Some(1));
}

#[test]
fn costs_never_wrap() {
    const TOP: u64 = u64::MAX;
    let distance =
        |moves: &[_], goal| Searcher::new(table(moves)).distance(&board(), (0, 0), (0, goal));
    assert_eq!(distance(&[(0, 1, TOP - 1), (1, 2, 1)], 2).unwrap(), Some(TOP));
    assert_eq!(distance(&[(0, 1, TOP), (1, 0, TOP)], 2).unwrap(), None);
    for moves in [[(0, 1, TOP), (1, 2, TOP)], [(0, 1, TOP), (1, 2, 1)]] {
        assert_fails(distance(&moves, 2), ErrorKind::CostOverflow, "cost");
        assert_fails(audit(table(&moves), &board(), &to(2)), ErrorKind::CostOverflow, "cost");
        assert_fails(branches(table(&moves), &board(), &to(2)), ErrorKind::CostOverflow, "cost");
        assert_fails(
            Searcher::new(table(&moves)).cost_field(&board(), &Query::from_start((0, 0))),
            ErrorKind::CostOverflow,
            "cost",
        );
        assert!(
            Searcher::new(table(&moves)).solve(&board(), &to(2).max_cost(TOP)).unwrap().is_none()
        );
    }

    // Too dear a detour does not spoil a cheap route.
    let rule = table(&[(0, 1, 1), (1, 3, TOP), (1, 2, 1), (3, 2, 1)]);
    assert_eq!(branches(&rule, &board(), &to(2)).unwrap().unwrap().route().cost(), 2);
    let level = audit(&rule, &board(), &to(2)).unwrap();
    assert_eq!(level.branches().unwrap().decisions()[0].choices()[0].outlook(), Outlook::Worse);
    assert_fails(level.grade(&[0, 1, 3]), ErrorKind::CostOverflow, "cost");
}

#[test]
fn a_rule_may_offer_hundreds_of_moves() {
    let rule = table(&Vec::from_iter((1..300).map(|to| (0, to, 1)).chain([(2, 300, 1)])));
    assert_eq!(
        Searcher::new(rule).distance(&Grid::new(1, 301).unwrap(), (0, 0), (0, 300)).unwrap(),
        Some(2)
    );
}

/// Its `variant` is wrong on purpose: out of range for some states, and shared by others.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct Counter(Pos, u64);

impl State for Counter {
    const VARIANTS: usize = 2;

    fn pos(&self) -> Pos {
        self.0
    }

    fn variant(&self) -> usize {
        self.1 as usize % 3
    }
}

/// Counts for ever, and may step right at 1000.
struct Endless;

impl Movement for Endless {
    type State = Counter;
    type Move = ();
    type Cost = u64;

    fn moves(
        &self,
        _: &Grid,
        &Counter(pos, count): &Counter,
        mut emit: impl FnMut((), Counter, u64),
    ) {
        emit((), Counter(pos, count + 1), 1);
        if count == 1000 && pos.col == 0 {
            emit((), Counter(Pos::new(0, 1), 0), 1);
        }
    }
}

#[test]
fn endless_states_meet_the_default_limit() {
    let (start, mut searcher) = (Counter(Pos::new(0, 0), 0), Searcher::new(Endless));
    assert_fails(
        searcher.distance(&board(), start.clone(), (2, 2)),
        ErrorKind::StateLimit,
        "8388608 states",
    );
    assert_eq!(searcher.distance(&board(), start.clone(), (0, 1)).unwrap(), Some(1001));
    let query = Query::from_start(start).goal((0, 1));
    assert_eq!(branches(Endless, &board(), &query).unwrap().unwrap().decisions_max(), 1);
    assert_fails(
        audit(Endless, &board(), &query.state_limit(5000)),
        ErrorKind::StateLimit,
        "5000 states",
    );
}

#[test]
fn a_panic_in_a_rule_leaves_the_searcher_usable() {
    struct Fragile;

    impl Movement for Fragile {
        type State = Pos;
        type Move = ();
        type Cost = u64;

        fn moves(&self, grid: &Grid, from: &Pos, mut emit: impl FnMut((), Pos, u64)) {
            mazeroll::Step::new().moves(grid, from, |_, to, cost| emit((), to, cost));
            assert!(from.col < 4, "the rule's own fault");
        }
    }

    let mut searcher = Searcher::new(Fragile);
    for _ in 0..2 {
        assert!(
            catch_unwind(AssertUnwindSafe(|| searcher.distance(&board(), (0, 0), (2, 5)))).is_err()
        );
        assert_eq!(searcher.distance(&board(), (2, 0), (1, 1)).unwrap(), Some(2));
        assert!(
            catch_unwind(AssertUnwindSafe(|| searcher.route(&board(), (0, 0), (2, 5)))).is_err()
        );
        assert_eq!(searcher.route(&board(), (2, 0), (1, 1)).unwrap().unwrap().cost(), 2);
    }
}

#[test]
fn a_field_can_be_used_where_panics_are_caught() {
    let mut searcher = Searcher::new(mazeroll::Step::new());
    let grid = Grid::new(1, 4).unwrap();

    let query = Query::from_start((0, 0)).max_cost(2);
    let costs = searcher.cost_field(&grid, &query).unwrap();
    assert_eq!(catch_unwind(|| costs.cost((0, 2))).unwrap(), Some(2));
    assert_eq!(catch_unwind(move || costs.cost((0, 3))).unwrap(), None);

    let query = Query::from_anywhere().goal_where(|pos: &Pos| pos.col == 3);
    let flow = searcher.flow_field(&grid, &query).unwrap();
    assert_eq!(catch_unwind(|| flow.cost((0, 0))).unwrap(), Some(3));
    assert_eq!(catch_unwind(move || flow.cost((0, 3))).unwrap(), Some(0));
}

/// Many share a cell, some have a `variant` that is out of range, and all have the same hash.
#[derive(Clone, Debug, PartialEq, Eq)]
struct Pedometer(Pos, usize);

impl Hash for Pedometer {
    fn hash<H: Hasher>(&self, _: &mut H) {}
}

impl State for Pedometer {
    const VARIANTS: usize = 9;

    fn pos(&self) -> Pos {
        self.0
    }

    fn variant(&self) -> usize {
        self.1
    }
}

#[test]
fn states_are_told_apart_however_badly_they_are_filed() {
    /// Makes up to 60 steps.
    struct Stroll;

    impl Movement for Stroll {
        type State = Pedometer;
        type Move = ();
        type Cost = u64;

        fn moves(&self, grid: &Grid, from: &Pedometer, mut emit: impl FnMut((), Pedometer, u64)) {
            if from.1 < 60 {
                let step = |_, to, cost| emit((), Pedometer(to, from.1 + 1), cost);
                mazeroll::Step::new().moves(grid, &from.0, step);
            }
        }
    }

    let query = Query::from_start(Pedometer(Pos::new(0, 0), 0));
    let field = Searcher::new(Stroll).cost_field(&board(), &query).unwrap();
    for pos in board().positions() {
        for steps in 0..=60 {
            let least = pos.row + pos.col;
            let is_reached = steps >= least && (steps - least) % 2 == 0;
            assert_eq!(field.cost(Pedometer(pos, steps)), is_reached.then_some(steps as u64));
        }
    }
}
