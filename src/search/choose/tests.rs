//! The choice, as a table: for each case, the back ends that are tried, in order.

use super::Backend::{self, *};
use super::Question;
use crate::grid::{Clearance, Direction, Grid, Pos, Tile};
use crate::rules::{
    self, AnyRule, CornerCutting, InMoves, Leap, Movement, Steer, Step, Step8, Weighted,
};
use crate::search::ends::{Call, Ends};
use crate::search::stage::Stage;
use crate::search::{Query, QueryOf};

const SIDE: usize = 129;

fn with_ends(mut grid: Grid) -> Grid {
    let last = (grid.rows() - 1, grid.cols() - 1);
    for end in [(0, 0), last] {
        grid.set_wall(end, false).unwrap();
    }
    grid.set_start((0, 0)).and(grid.set_goal(last, true)).unwrap();
    grid
}

fn walled(is_wall: fn(Pos) -> bool) -> Grid {
    with_ends(Grid::from_fn(SIDE, SIDE, is_wall).unwrap())
}

fn rooms() -> Grid {
    walled(|Pos { row, col }| (row % 32 == 16) != (col % 32 == 16) && (row + col) % 32 > 2)
}

fn specks() -> Grid {
    walled(|Pos { row, col }| (3 * row + col) % 7 == 3)
}

fn comb() -> Grid {
    walled(|Pos { row, col }| row > 0 && col % 2 == 1)
}

/// With an arrow on one cell in so many.
fn with_arrows(mut grid: Grid, spacing: usize) -> Grid {
    for pos in Vec::from_iter(grid.positions().skip(1).step_by(spacing)) {
        grid.set_tile(pos, Tile::Arrow(Direction::Down)).unwrap();
    }
    grid
}

/// A rule that the search knows only by its moves.
struct Users;

impl Movement for Users {
    type State = Pos;
    type Move = ();
    type Cost = u64;

    fn moves(&self, _: &Grid, _: &Pos, _: impl FnMut((), Pos, u64)) {}
}

fn tried<M: Movement>(question: Question, rule: M, grid: &Grid, query: QueryOf<M>) -> Vec<Backend> {
    let clearance = &mut Clearance::default();
    let stage = Stage::new(&rule, grid, clearance).unwrap();
    let ends = Ends::resolve(stage, &query, Call::Solve).unwrap();
    let case = ends.plan(stage, &query).case(question);
    let mut untried = &Backend::ALL[..];
    Vec::from_iter(std::iter::from_fn(|| case.next_backend(&mut untried)))
}

/// Those that come before the two that serve every route.
#[track_caller]
fn for_route<M: Movement>(rule: M, grid: &Grid, query: QueryOf<M>) -> Vec<Backend> {
    let tried = tried(Question::Route, rule, grid, query);
    tried.strip_suffix(&[Interned, Reference]).unwrap().to_vec()
}

#[track_caller]
fn assert_rows<const N: usize>(rows: [(Vec<Backend>, &[Backend]); N]) {
    for (row, (tried, expected)) in rows.into_iter().enumerate() {
        assert_eq!(tried, expected, "in row {row}");
    }
}

#[test]
fn a_route_by_rule() {
    let grid = &rooms();
    let cutting = Step8::new().corner_cutting(CornerCutting::Always);
    let huge = &with_ends(Grid::new(1024, 1024).unwrap());
    assert_rows([
        (for_route(rules::Roll::new(), grid, Query::new()), &[Roll, Engine]),
        (for_route(Step::new(), grid, Query::new()), &[Jump, Engine]),
        (for_route(Step8::new(), grid, Query::new()), &[Jump, Octants, Engine]),
        (for_route(InMoves(Step8::new()), grid, Query::new()), &[Engine]),
        (for_route(AnyRule::new(Step::new()), grid, Query::new()), &[Jump, Engine]),
        (for_route(cutting, grid, Query::new()), &[Octants, Engine]),
        (for_route(Weighted::new(|_| 2), grid, Query::new()), &[Engine]),
        (for_route(Leap::knight(), grid, Query::new()), &[Engine]),
        (for_route(Steer::new(), grid, Query::new()), &[Engine]),
        (for_route(Steer::new().weights(|_| 2), grid, Query::new()), &[Narrow, Engine]),
        (for_route(Users, grid, Query::new()), &[Patches]),
        (for_route(Users, huge, Query::new()), &[Scout, Patches]),
    ]);
}

#[test]
fn a_walk_by_terrain() {
    let four_ways = |grid| for_route(Step::new(), &grid, Query::new());
    let eight_ways = |grid| for_route(Step8::new(), &grid, Query::new());
    assert_rows([
        (four_ways(specks()), &[Detours, Engine]),
        (four_ways(comb()), &[Corridors, Jump, Engine]),
        (four_ways(with_arrows(rooms(), 5000)), &[Jump, Engine]),
        (four_ways(with_arrows(rooms(), 10)), &[Detours, Engine]),
        (eight_ways(specks()), &[Jump, Octants, Engine]),
        (eight_ways(comb()), &[Corridors, Jump, Octants, Engine]),
        (eight_ways(with_arrows(rooms(), 10)), &[Octants, Engine]),
    ]);
}

#[test]
fn a_walk_by_weights() {
    let grid = &rooms();
    let light = &Weighted::new(|pos| if pos.col == 7 { 9 } else { 2 }).least_weight(2);
    let heavy = &Weighted::new(|_| 9).least_weight(2);
    assert_rows([
        (for_route(light, grid, Query::new()), &[Detours, Engine]),
        (for_route(heavy, grid, Query::new()), &[Tide, Detours, Engine]),
        (for_route(light.clone().eight_ways(), grid, Query::new()), &[Octants, Engine]),
        (for_route(light, grid, Query::new().goals([(0, 1), (0, 99)])), &[Engine]),
        (for_route(heavy, grid, Query::new().estimate(|_| 0)), &[Engine]),
    ]);
}

#[test]
fn a_route_by_option() {
    let walk = |query| for_route(Step::new(), &specks(), query);
    let anywhere = |_: &Pos| true;
    let first_row = (0..17).map(|col| (0, col));
    assert_rows([
        (walk(Query::new().budget(9).max_cost(9).state_limit(9)), &[Detours, Engine]),
        (walk(Query::new().goals([(0, 1), (0, 2)])), &[Detours, Engine]),
        (walk(Query::new().goals([(0, 1), (0, 99)])), &[Engine]),
        (walk(Query::from_starts([(0, 1), (0, 2)])), &[Engine]),
        (for_route(Step::new(), &rooms(), Query::from_starts([(0, 1), (0, 2)])), &[Jump, Engine]),
        (walk(Query::new().goal_where(anywhere)), &[Engine]),
        (
            for_route(rules::Roll::new(), &rooms(), Query::new().goal_where(anywhere)),
            &[Roll, Engine],
        ),
        (for_route(Steer::new(), &rooms(), Query::new().goal_where(|_| true)), &[]),
        (for_route(Steer::new().weights(|_| 2), &rooms(), Query::new().goal((1, 1))), &[Engine]),
        (for_route(Steer::new().weights(|_| 2), &rooms(), Query::new().budget(9)), &[Engine]),
        (for_route(Users, &comb(), Query::new().goals(first_row)), &[]),
        (walk(Query::from_starts_with_costs([((0, 1), 5)])), &[Engine]),
        (walk(Query::new().only_if(anywhere).budget(9).partial()), &[Detours, Engine]),
        (walk(Query::new().estimate(|_| 0)), &[Detours, Engine]),
        (for_route(Users, &rooms(), Query::new().estimate(|_| 0)), &[]),
    ]);
}

#[test]
fn a_route_in_a_puzzle() {
    let small = &with_ends(Grid::new(16, 16).unwrap());
    let large = &with_ends(Grid::new(257, 256).unwrap());
    let pieces = &rules::Pieces::new([('A', (0, 0))]).unwrap();
    let query = || Query::from_start(pieces.start());
    let paint = &rules::Collect::every_cell(Step::new(), small).unwrap();
    assert_rows([
        (for_route(pieces, small, query()), &[Pieces]),
        (for_route(InMoves(pieces), small, query().max_cost(9)), &[Pieces]),
        (for_route(pieces, large, query()), &[]),
        (for_route(pieces, small, query().budget(9)), &[]),
        (for_route(pieces, small, query().only_if(|_| true)), &[]),
        (for_route(paint, small, Query::new()), &[Tour]),
        (for_route(paint, small, Query::from_starts([(0, 0), (0, 1)])), &[]),
    ]);
}

#[test]
fn the_other_questions() {
    use Question::{CostField, Decisions, Flood, Graph, Nearest, Optimal, Regions};
    let walk = |question, grid| tried(question, Step::new(), &grid, Query::new());
    let leap = |question, offsets: &[(isize, isize)]| {
        tried(question, Leap::new(offsets.to_vec()), &comb(), Query::new().alphabetical())
    };
    let to_goals = |count| Query::new().goals((1..=count).map(|col| (0, col)));
    assert_rows([
        (walk(Decisions, comb()), &[Corridors, Forks, Engine]),
        (walk(Decisions, rooms()), &[Forks, Engine]),
        (tried(Decisions, Step::new(), &comb(), to_goals(3)), &[Corridors, Forks, Engine]),
        (tried(Decisions, Step::new(), &comb(), to_goals(4)), &[Forks, Engine]),
        (walk(Nearest, comb()), &[Engine, Interned, Reference]),
        (walk(CostField, comb()), &[Engine, Interned, Reference]),
        (walk(Optimal, comb()), &[Engine, Interned, Reference]),
        (walk(Graph, comb()), &[Engine, Reference]),
        (walk(Flood, comb()), &[Engine]),
        (walk(Regions, comb()), &[Strips, Engine, Reference]),
        (tried(Regions, rules::Roll::new(), &comb(), Query::new()), &[Engine, Reference]),
        (tried(Regions, Users, &comb(), Query::new()), &[Reference]),
        (tried(Flood, rules::Roll::new(), &comb(), Query::new()), &[]),
        (tried(CostField, Steer::new(), &comb(), Query::new()), &[Interned, Reference]),
        (tried(Graph, Users, &comb(), Query::new()), &[Reference]),
        (leap(Graph, &[(0, 1), (1, 0)]), &[Engine, Reference]),
        (leap(Graph, &[(1, 0), (0, 1)]), &[Reference]),
        (leap(Optimal, &[(1, 0), (0, 1)]), &[Engine, Interned, Reference]),
        (leap(Optimal, &Vec::from_iter((1..300).map(|cols| (0, cols)))), &[Interned, Reference]),
    ]);
}
