//! A user's rule around a built-in one gets the right answer, or an error.

use std::fmt::Debug;

use mazeroll::formats::{Glyph, Reader};
use mazeroll::{
    AnyRule, Collect, Direction, ErrorKind, Grid, InMoves, Lineup, Movement, Pieces, Pos, Query,
    Searcher, State, Step, Step8, Weighted, Weights, audit, branches, grade, regions,
};

use crate::support::{Wrapped, assert_fails, grid};

/// A state of the user's own, which hides the one inside.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct Tired<S>(S, bool);

impl<S: State> State for Tired<S> {
    fn pos(&self) -> Pos {
        self.0.pos()
    }
}

struct Tiring<M> {
    rule: M,
    passes_on_its_end: bool,
}

impl<M: Movement> Movement for Tiring<M> {
    type State = Tired<M::State>;
    type Move = M::Move;
    type Cost = M::Cost;

    fn moves(
        &self,
        grid: &Grid,
        from: &Self::State,
        mut emit: impl FnMut(M::Move, Self::State, M::Cost),
    ) {
        self.rule.moves(grid, &from.0, |via, to, cost| emit(via, Tired(to, !from.1), cost));
    }

    fn is_done(&self, grid: &Grid, state: &Self::State) -> Option<bool> {
        self.rule.is_done(grid, &state.0).filter(|_| self.passes_on_its_end)
    }
}

fn marked(text: &str) -> Grid {
    Reader::new().legend("$AB", Glyph::Mark).read(text).unwrap().into_grid()
}

#[track_caller]
fn costs_as_much_or_fails<M>(rule: M, level: &Grid, start: M::State, cost: u64)
where
    M: Movement<Cost = u64, Move: PartialEq, State: Debug>,
{
    let query = Query::from_start(Tired(start.clone(), false));
    let whole = Tiring { rule: &rule, passes_on_its_end: true };
    assert_eq!(Searcher::new(&whole).solve(level, &query).unwrap().unwrap().cost(), cost);
    assert_eq!(audit(&whole, level, &query).unwrap().cost(), Some(cost));
    assert_eq!(grade(&whole, level, &query, &[]).unwrap().optimal_cost(), Some(cost));

    let partial = Tiring { rule: &rule, passes_on_its_end: false };
    for outcome in [
        Searcher::new(&partial).solve(level, &query).map(drop),
        Searcher::new(&partial).flow_field(level, &query).map(drop),
        Searcher::new(Wrapped(&rule)).distance(level, start.clone(), start.pos()).map(drop),
        audit(&partial, level, &query).map(drop),
        branches(&partial, level, &query).map(drop),
        grade(&partial, level, &query, &[]).map(drop),
    ] {
        assert_fails(outcome, ErrorKind::InvalidOption, "pass on `Movement::is_done`");
    }
    assert!(Searcher::new(&partial).cost_field(level, &query).is_ok());
}

#[test]
fn a_wrapped_puzzle_is_the_same_puzzle_or_an_error() {
    let cave = &marked("$.SG$");
    costs_as_much_or_fails(Collect::marked(Step::new(), cave).unwrap(), cave, (0, 2).into(), 7);
    let room = &grid("S../...");
    costs_as_much_or_fails(Collect::every_cell(Step::new(), room).unwrap(), room, (0, 0).into(), 5);

    // The lead's own goal replaces the marked one, and a helper's does not.
    let board = &marked("A.G\n..B");
    for (piece, goal, cost) in [('A', (1, 0), 1), ('B', (1, 0), 4)] {
        let pieces = Pieces::marked(board).unwrap().goal(piece, goal).unwrap();
        costs_as_much_or_fails(&pieces, board, pieces.start(), cost);
    }
}

#[test]
fn a_wrapper_needs_no_word_where_its_end_is_known() {
    let cave = &marked("$.SG$");
    let coins = Collect::marked(Step::new(), cave).unwrap();
    let own = coins.clone();
    let query = Query::new().only_if(move |haul| own.left(haul).next().is_none());
    assert_eq!(Searcher::new(Wrapped(coins)).solve(cave, &query).unwrap().unwrap().cost(), 7);

    let board = &marked("A.G.\n...B");
    let pieces = Pieces::marked(board).unwrap();
    let found = Searcher::new(Wrapped(&pieces)).distance(board, pieces.start(), (0, 2));
    assert_eq!(found.unwrap(), Some(3));
}

/// Walks, and is done only in the last column.
#[derive(Clone)]
struct Eastward;

impl Movement for Eastward {
    type State = Pos;
    type Move = Direction;
    type Cost = u64;

    fn moves(&self, grid: &Grid, from: &Pos, emit: impl FnMut(Direction, Pos, u64)) {
        Step::new().moves(grid, from, emit);
    }

    fn is_done(&self, grid: &Grid, pos: &Pos) -> Option<bool> {
        Some(pos.col + 1 == grid.cols())
    }
}

#[test]
fn a_rule_on_cells_can_have_a_task() {
    for (rows, cost) in [("S.../....", Some(3)), ("SG../...G", Some(4)), ("SG..", None)] {
        let level = &grid(rows);
        let route = Searcher::new(InMoves(Eastward)).solve(level, &Query::new()).unwrap();
        assert_eq!(route.map(|route| route.cost()), cost, "{rows}");
        let report = audit(AnyRule::new(Eastward), level, &Query::new()).unwrap();
        assert_eq!(report.cost().map(|cost| cost.straight() as u64), cost, "{rows}");
        let flow = Searcher::new(Eastward).flow_field(level, &Query::from_anywhere()).unwrap();
        assert_eq!(flow.cost((0, 0)), cost, "{rows}");
    }
    assert_eq!(Searcher::new(Eastward).distance(&grid("..."), (0, 0), (0, 1)).unwrap(), None);
    let both = Collect::every_cell(Eastward, &grid(".."));
    assert_fails(both, ErrorKind::InvalidOption, "a task of its own");
}

/// Meets its weights only after the first move.
struct Wading(Weighted);

impl Movement for Wading {
    type State = Pos;
    type Move = Direction;
    type Cost = u64;

    fn moves(&self, grid: &Grid, from: &Pos, mut emit: impl FnMut(Direction, Pos, u64)) {
        match from.col {
            0 => Step::new().moves(grid, from, emit),
            _ => self.0.moves(grid, from, |via, to, cost| emit(via, to, 2 * cost)),
        }
    }
}

#[test]
fn wrapped_weights_of_another_size_are_an_error() {
    let level = &grid("S../..G");
    let weighted = |rows, cols| Weighted::from_table(Weights::from_fn(rows, cols, |_| 1).unwrap());
    for (rows, cols) in [(1, 2), (3, 2), (4, 4)] {
        let rule = weighted(rows, cols);
        for outcome in [
            Searcher::new(Wrapped(&rule)).solve(level, &Query::new()).map(drop),
            Searcher::new(Wrapped(rule.clone().eight_ways())).solve(level, &Query::new()).map(drop),
            Searcher::new(Wading(rule.clone())).solve(level, &Query::new()).map(drop),
            audit(Wading(rule.clone()), level, &Query::new()).map(drop),
            regions(Wading(rule.clone()), level).map(drop),
        ] {
            assert_fails(outcome, ErrorKind::InvalidOption, "the table of weights has");
        }
        // A call that no search listens to leaves nothing for the next.
        rule.moves(level, &Pos::new(0, 0), |_, _, _| {});
        let fitting = Searcher::new(Wading(weighted(2, 3))).distance(level, (0, 0), (1, 2));
        assert_eq!(fitting.unwrap(), Some(4));
    }
}

#[test]
fn a_wrapped_rule_still_checks_its_start() {
    let level = &grid("S../.#./..G");
    let ogre = Searcher::new(Wrapped(Step::new().unit_size(2))).solve(level, &Query::new());
    assert_fails(ogre, ErrorKind::Blocked, "no room");
    let giant = Searcher::new(Wrapped(Step8::new().unit_size(2))).solve(level, &Query::new());
    assert_fails(giant, ErrorKind::Blocked, "no room");

    let pieces = Wrapped(Pieces::new([('A', (0, 0)), ('B', (0, 2))]).unwrap());
    let on_wall = Query::from_start(Lineup::new([(0, 0), (1, 1)]).unwrap());
    assert_fails(Searcher::new(pieces).solve(level, &on_wall), ErrorKind::Blocked, "piece B");
}
