//! The choice, as a table: for each request, the back ends that answer when none is forced.

use crate::search::switch::in_tests::answering;
use crate::{
    AnyRule, Collect, CornerCutting, Direction, Grid, InMoves, Leap, Movement, Pieces, Pos, Prop,
    Props, Query, QueryOf, Roll, Searcher, Steer, Step, Step8, Tile, Weighted, audit, count_luck,
    regions,
};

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

/// Blocks of 4×4 on a tenth of the grid.
fn blocks() -> Grid {
    walled(|Pos { row, col }| (3 * (row / 4) + col / 4) % 10 == 3)
}

fn few_specks() -> Grid {
    walled(|Pos { row, col }| (5 * row + col) % 23 == 3)
}

fn many_specks() -> Grid {
    walled(|Pos { row, col }| (2 * row + col) % 5 == 3)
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

/// Their names, with spaces between.
fn answered<T>(work: impl FnOnce() -> T) -> String {
    answering(work).1.join(" ")
}

fn for_route<M: Movement>(rule: M, grid: &Grid, query: QueryOf<M>) -> String {
    answered(|| Searcher::new(rule).solve(grid, &query))
}

#[track_caller]
fn assert_rows<const N: usize>(rows: [(String, &str); N]) {
    for (row, (answered, expected)) in rows.into_iter().enumerate() {
        assert_eq!(answered, expected, "in row {row}");
    }
}

#[test]
fn a_route_by_rule() {
    let grid = &rooms();
    let cutting = Step8::new().corner_cutting(CornerCutting::Always);
    let huge = &with_ends(Grid::new(1024, 1024).unwrap());
    let small = &with_ends(Grid::new(9, 9).unwrap());
    assert_rows([
        (for_route(Roll::new(), small, Query::new()), "Roll"),
        (for_route(Step::new(), grid, Query::new()), "JumpPoints"),
        (for_route(Step8::new(), grid, Query::new()), "JumpPoints"),
        (for_route(InMoves(Step8::new()), grid, Query::new()), "OnCells"),
        (for_route(AnyRule::new(Step::new()), grid, Query::new()), "JumpPoints"),
        (for_route(cutting, grid, Query::new()), "OctileAStar"),
        (for_route(Weighted::new(|_| 2), grid, Query::new()), "Dial"),
        (for_route(Leap::knight(), grid, Query::new()), "OnCells"),
        (for_route(Steer::new(), grid, Query::new()), "OnCells"),
        (for_route(Users, grid, Query::new()), "BitboardBfs"),
        (for_route(Users, huge, Query::new()), "BitboardBfs"),
        (for_route(Users, huge, Query::new().goal((3, 4))), "OnStates"),
    ]);
}

#[test]
fn a_walk_by_terrain() {
    let four_ways = |grid| for_route(Step::new(), &grid, Query::new());
    let eight_ways = |grid| for_route(Step8::new(), &grid, Query::new());
    assert_rows([
        (four_ways(specks()), "Hadlock"),
        (four_ways(comb()), "Corridors"),
        (four_ways(with_arrows(rooms(), 5000)), "JumpPoints"),
        (four_ways(with_arrows(rooms(), 10)), "Hadlock"),
        (four_ways(blocks()), "Hadlock"),
        (eight_ways(few_specks()), "OctileAStar"),
        (eight_ways(many_specks()), "JumpPoints"),
        (eight_ways(blocks()), "JumpPoints"),
        (eight_ways(comb()), "Corridors"),
        (eight_ways(with_arrows(rooms(), 10)), "OctileAStar"),
    ]);
}

#[test]
fn a_walk_by_weights() {
    let grid = &rooms();
    let light = &Weighted::new(|pos| if pos.col == 7 { 9 } else { 2 }).least_weight(2);
    let heavy = &Weighted::new(|_| 9).least_weight(2);
    assert_rows([
        (for_route(light, grid, Query::new()), "Hadlock"),
        (for_route(heavy, grid, Query::new()), "Dial"),
        (for_route(light.clone().eight_ways(), grid, Query::new()), "OctileAStar"),
        (for_route(light, grid, Query::new().goals([(0, 1), (0, 99)])), "Hadlock"),
        (for_route(heavy, grid, Query::new().estimate(|_| 0)), "OnCells"),
    ]);
}

#[test]
fn a_route_by_option() {
    let walk = |query| for_route(Step::new(), &specks(), query);
    let anywhere = |_: &Pos| true;
    let far_apart = |count| (0..count).map(|goal| (7 * goal, goal % 2 * 70));
    let first_row = (100..117).map(|col| (0, col));
    let long_runs = Steer::new().max_run(99);
    assert_rows([
        (walk(Query::new().budget(9).max_cost(9).state_limit(9)), "Hadlock"),
        (walk(Query::new().goals([(0, 1), (0, 2)])), "Hadlock"),
        (walk(Query::new().goals(far_apart(16))), "Hadlock"),
        (walk(Query::new().goals(far_apart(17))), "OnCells"),
        (walk(Query::from_starts([(0, 1), (0, 2)])), "OnCells"),
        (for_route(Step::new(), &rooms(), Query::from_starts([(0, 1), (0, 2)])), "JumpPoints"),
        (walk(Query::new().goal_where(anywhere)), "Dial"),
        (for_route(Roll::new(), &rooms(), Query::new().goal_where(anywhere)), "Roll"),
        (for_route(Steer::new(), &rooms(), Query::new().goal_where(|_| true)), "OnStates"),
        (for_route(Steer::new(), &rooms(), Query::new().budget(9)), "OnCells"),
        (for_route(long_runs, &rooms(), Query::new().budget(9)), "OnStates"),
        (for_route(Users, &comb(), Query::new().goals(first_row)), "OnStates"),
        (walk(Query::new().only_if(anywhere).budget(9).partial()), "Hadlock"),
        (walk(Query::new().estimate(|_| 0)), "Hadlock"),
        (for_route(Users, &rooms(), Query::new().estimate(|_| 0)), "OnStates"),
    ]);
}

/// The benchmarks of each kernel beside plain A* rely on this.
#[test]
fn a_start_with_a_cost_takes_no_kernel() {
    fn costing<V>(cost: u64) -> Query<Pos, V> {
        Query::from_starts_with_costs([((0, 1), cost)])
    }
    assert_rows([
        (for_route(Step::new(), &specks(), costing(0)), "OnCells"),
        (for_route(Roll::new(), &Grid::new(9, 9).unwrap(), costing(0).goal((8, 8))), "OnCells"),
        (for_route(Users, &specks(), costing(0)), "OnStates"),
        (for_route(Step::new(), &specks(), costing(1 << 62)), "Wide"),
    ]);
}

#[test]
fn a_limit_that_can_run_out_is_not_risked_on_a_bet() {
    assert_rows([
        (for_route(Step::new(), &comb(), Query::new().budget(9999)), "JumpPoints"),
        (for_route(Step::new(), &comb(), Query::new().budget(99_999)), "Corridors"),
        (for_route(Users, &rooms(), Query::new().budget(9999)), "OnStates"),
        (for_route(Users, &rooms(), Query::new().budget(99_999)), "BitboardBfs"),
    ]);
}

#[test]
fn a_route_in_a_puzzle() {
    let small = &with_ends(Grid::new(4, 4).unwrap());
    let large = &with_ends(Grid::new(257, 256).unwrap());
    let pieces = &Pieces::new([('A', (0, 0))]).unwrap();
    let paint = &Collect::every_cell(Roll::new(), small).unwrap();
    assert_rows([
        (for_route(pieces, small, Query::new()), "Pieces"),
        (for_route(InMoves(pieces), small, Query::new().max_cost(9)), "Pieces"),
        (for_route(pieces, large, Query::new()), "OnStates"),
        (for_route(pieces, small, Query::new().budget(9)), "OnStates"),
        (for_route(pieces, small, Query::new().only_if(|_| true)), "OnStates"),
        (for_route(paint, small, Query::new()), "Tour"),
        (for_route(paint, small, Query::from_starts([(0, 0), (0, 1)])), "OnStates"),
    ]);
}

#[test]
fn a_route_among_props() {
    let with = |side, props: &[Prop]| {
        let mut grid = with_ends(Grid::new(side, side).unwrap());
        props.iter().zip(0..).for_each(|(&prop, col)| grid.set_prop((2, col), prop, true).unwrap());
        grid
    };
    let (step, roll) = (&Step::new().with(Props::new()), &Roll::new().with(Props::new()));
    let keys = &with(4, &[Prop::Key('a'), Prop::Key('b'), Prop::Door('A')]);
    assert_rows([
        (for_route(step, &with(4, &[Prop::Crate]), Query::new()), "Crates"),
        (for_route(InMoves(roll), &with(32, &[Prop::Crate]), Query::new()), "Crates"),
        (for_route(roll, &with(33, &[Prop::Crate]), Query::new()), "OnStates"),
        (for_route(step, &with(4, &[Prop::Crate, Prop::Crack]), Query::new()), "OnStates"),
        (for_route(step, &with(4, &[Prop::Crate]), Query::new().budget(999)), "OnStates"),
        (for_route(step, keys, Query::new()), "Keys OnStates"),
        (for_route(roll, keys, Query::new()), "OnStates"),
        (for_route(step, &with(4, &[Prop::Key('a'), Prop::Door('A')]), Query::new()), "OnStates"),
    ]);
}

#[test]
fn the_other_questions() {
    let comb_with_goals = |count| {
        let mut grid = comb();
        (1..count).for_each(|goal| grid.set_goal((9, 2 * goal), true).unwrap());
        grid
    };
    let luck = |grid| answered(|| count_luck(&grid, 0));
    let leaps = |offsets: &[(isize, isize)]| {
        let rule = Leap::new(offsets.to_vec());
        answered(|| audit(rule, &comb(), &Query::new().alphabetical()))
    };
    let many_leaps = Vec::from_iter((1..300).map(|cols| (0, cols)));
    let grid = &comb();
    assert_rows([
        (luck(comb_with_goals(3)), "Corridors"),
        (luck(comb_with_goals(4)), "Forks"),
        (luck(rooms()), "Forks"),
        (answered(|| Searcher::new(Step::new()).cost_field(grid, &Query::new())), "OnCells"),
        (answered(|| Searcher::new(Steer::new()).cost_field(grid, &Query::new())), "OnStates"),
        (for_route(Step::new(), grid, Query::new().alphabetical()), "OnCells"),
        (answered(|| regions(Step::new(), grid)), "Strips"),
        (answered(|| regions(Roll::new(), grid)), "OnCells"),
        (answered(|| regions(Users, grid)), "OnStates"),
        (answered(|| audit(Users, grid, &Query::new())), "OnStates"),
        (leaps(&[(0, 1), (1, 0)]), "OnCells"),
        (leaps(&[(1, 0), (0, 1)]), "OnStates"),
        (leaps(&many_leaps), "OnStates"),
    ]);
}
