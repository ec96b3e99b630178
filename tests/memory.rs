//! The memory figures, held by an allocator that counts and can refuse.

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;
use std::fmt::Debug;

use mazeroll::formats::{Drawing, Glyph, Reader, ReplyReader, read_moves};
use mazeroll::{
    Direction, Error, ErrorKind, Grid, Leap, Luck, Minimize, Movement, Octile, Pieces, Pos,
    Progress, Query, Roll, RouteOf, RouteSearch, Searcher, Steer, Step, Step8, Tile, Weighted,
    audit, branches, count_luck, decision_count, floor_plan, grade_reply, prepare, regions,
    roll_distance,
};

const MIB: isize = 1 << 20;

/// Bytes, since the thread began to measure.
#[derive(Clone, Copy)]
struct Usage {
    held: isize,
    peak: isize,
    allocations: usize,
    cap: isize,
}

const UNUSED: Usage = Usage { held: 0, peak: 0, allocations: 0, cap: isize::MAX };

thread_local! {
    static USAGE: Cell<Usage> = const { Cell::new(UNUSED) };
}

struct Counting;

// SAFETY: every call goes to `System` unchanged, or reports failure with a null pointer.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        let Usage { held, peak, allocations, cap } = USAGE.get();
        let held = held.saturating_add_unsigned(layout.size());
        // Small blocks are never refused: an error message needs one.
        if held > cap && layout.size() > 4096 {
            return std::ptr::null_mut();
        }
        USAGE.set(Usage { held, peak: peak.max(held), allocations: allocations + 1, cap });
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        let usage = USAGE.get();
        USAGE.set(Usage { held: usage.held - layout.size() as isize, ..usage });
        unsafe { System.dealloc(pointer, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Counting = Counting;

fn capped<T>(cap: isize, work: impl FnOnce() -> T) -> (T, Usage) {
    USAGE.set(Usage { cap, ..UNUSED });
    let result = work();
    (result, USAGE.replace(UNUSED))
}

fn measured<T>(work: impl FnOnce() -> T) -> (T, Usage) {
    capped(isize::MAX, work)
}

/// Walls on a fifth of the cells. The edges are open, and the ends lie in opposite corners.
fn scattered(side: usize) -> Grid {
    let is_wall = |pos: Pos| {
        let mixed = (pos.row as u64 * 0x9e37_79b9 + pos.col as u64).wrapping_pow(2);
        let is_inner = pos.row.min(pos.col) > 0 && pos.row.max(pos.col) < side - 1;
        is_inner && (mixed ^ mixed >> 29).wrapping_mul(0xbf58_476d_1ce4_e5b9) < u64::MAX / 5
    };
    with_ends(Grid::from_fn(side, side, is_wall).unwrap(), (side - 1, side - 1))
}

/// One corridor that runs to and fro through every other row. `side` is odd.
fn winding(side: usize) -> Grid {
    let gap = |row: usize| if row % 4 == 1 { side - 1 } else { 0 };
    let grid = Grid::from_fn(side, side, |pos| pos.row % 2 == 1 && pos.col != gap(pos.row));
    with_ends(grid.unwrap(), (side - 1, gap(side)))
}

fn with_ends(mut grid: Grid, goal: (usize, usize)) -> Grid {
    grid.set_start((0, 0)).and(grid.set_goal(goal, true)).unwrap();
    grid
}

fn goal(grid: &Grid) -> Pos {
    grid.goals().next().unwrap()
}

/// The fewest decisions from the top left corner to the bottom right, among plain walls, a row at a
/// time. Some route must go only down and right: those that do are then the shortest.
fn decisions_downhill(grid: &Grid) -> usize {
    // With a wall at each end.
    let open_in = |row: usize| {
        Vec::from_iter((0..grid.cols() + 2).map(|col| grid.is_open((row, col.wrapping_sub(1)))))
    };
    let (mut above, mut here) = (open_in(usize::MAX), open_in(0));
    // The decisions up to and including each cell of the row.
    let mut fewest: Vec<Option<usize>> = vec![None; grid.cols() + 1];
    fewest[1] = Some(0);
    for row in 0..grid.rows() {
        let below = open_in(row + 1);
        for col in 1..=grid.cols() {
            let sides = [above[col], below[col], here[col - 1], here[col + 1]];
            let ways_back = usize::from((row, col) != (0, 1));
            let is_decision = sides.iter().filter(|&&is_open| is_open).count() >= 2 + ways_back;
            let before = fewest[col].into_iter().chain(fewest[col - 1]).min();
            fewest[col] = before.filter(|_| here[col]).map(|sum| sum + usize::from(is_decision));
        }
        (above, here) = (here, below);
    }
    // The goal is in a corner, and so adds none.
    fewest[grid.cols()].expect("a route that goes only down and right")
}

#[test]
fn plain_walls_take_at_most_three_bits_a_cell() {
    for (rows, cols) in [(256, 256), (257, 263), (256, 5000), (1024, 1024)] {
        let (mut grid, built) =
            measured(|| Grid::from_fn(rows, cols, |pos| pos.row == pos.col).unwrap());
        assert!(built.peak as usize * 8 <= 3 * rows * cols, "{} bytes", built.peak);

        let ((), edited) = measured(|| {
            grid.set_tile((0, 1), Tile::Stop).unwrap();
            grid.set_thin_wall((0, 1), Direction::Right, true).unwrap();
            grid.set_tile((0, 1), Tile::Open).unwrap();
            grid.set_thin_wall((0, 1), Direction::Right, false).unwrap();
        });
        assert!(edited.peak > 0 && edited.held == 0, "tiles take memory only while in use");
    }
}

#[test]
fn the_first_tile_and_thin_wall_take_a_few_pages() {
    let mut grid = Grid::new(8192, 8192).unwrap();
    let ((), usage) = measured(|| {
        grid.set_tile((4000, 4000), Tile::Portal(Pos::new(9, 8000))).unwrap();
        grid.set_thin_wall((77, 1), Direction::Right, true).unwrap();
    });
    // One plane of bits for this grid is 8 MiB.
    assert!(usage.peak < MIB, "{} bytes", usage.peak);
}

fn allocates_nothing_when_warm(rule: impl Movement<State: From<Pos>>, grid: &Grid) {
    let mut searcher = Searcher::new(rule);
    let open = Vec::from_iter(grid.positions().filter(|&pos| grid.is_open(pos)).step_by(997));
    let mut round = || {
        let distances = open.iter().map(|&start| searcher.distance(grid, start, goal(grid)));
        distances.filter_map(Result::unwrap).count()
    };
    let ((solved, cold), (again, warm)) = (measured(&mut round), measured(&mut round));
    assert_eq!((again, cold.allocations > 0, warm.allocations), (solved, true, 0));
}

#[test]
fn a_warm_searcher_allocates_nothing_for_a_distance() {
    let mut tiled = scattered(150);
    tiled.set_tile((75, 0), Tile::Arrow(Direction::Right)).unwrap();
    let rooms = Grid::from_fn(150, 150, |pos| pos.row % 16 == 8 && pos.col % 32 != 0);
    for grid in [scattered(150), winding(151), with_ends(rooms.unwrap(), (149, 0)), tiled] {
        allocates_nothing_when_warm(Roll::new(), &grid);
        allocates_nothing_when_warm(Step::new(), &grid);
        allocates_nothing_when_warm(Step8::new(), &grid);
        allocates_nothing_when_warm(Weighted::new(|pos| pos.col as u32 % 9 + 1), &grid);
        allocates_nothing_when_warm(Users, &grid);
        allocates_nothing_when_warm(Leap::knight(), &grid);
        allocates_nothing_when_warm(Steer::new().turn_cost(3).max_run(4), &grid);
    }
}

/// A user's rule, which steps four ways.
struct Users;

impl Movement for Users {
    type State = Pos;
    type Move = Direction;
    type Cost = u64;

    fn moves(&self, grid: &Grid, from: &Pos, emit: impl FnMut(Direction, Pos, u64)) {
        Step::new().moves(grid, from, emit);
    }
}

/// A ball can roll from one to the other.
const NEAR_ENDS: [Pos; 2] = [Pos::new(4001, 4001), Pos::new(4001, 4006)];

/// One plane of bits for a grid of 8192² is 8 MiB.
#[track_caller]
fn assert_small<T: PartialEq + Debug>(
    expected: T,
    work: impl FnOnce() -> Result<Option<T>, Error>,
) {
    let (answer, usage) = measured(work);
    assert_eq!(answer.unwrap(), Some(expected));
    assert!(usage.peak < MIB / 4, "{} bytes", usage.peak);
}

fn answers_nearby<M: Movement<State: From<Pos>, Move: Ord>>(rule: M, grid: &Grid, cost: M::Cost) {
    let [start, goal] = NEAR_ENDS;
    let searcher = || Searcher::new(&rule);
    let to_goal = || Query::from_start(start).goal(goal);
    let cost_of = |route: Option<RouteOf<M>>| route.map(|route| route.cost());
    assert_small(cost, || searcher().distance(grid, start, goal));
    assert_small(cost, || searcher().route(grid, start, goal).map(cost_of));
    assert_small(cost, || searcher().solve(grid, &to_goal().alphabetical()).map(cost_of));
    assert_small(cost, || searcher().solve(grid, &to_goal().nearest()).map(cost_of));
    assert_small(cost, || Ok(branches(&rule, grid, &to_goal())?.map(|found| found.route().cost())));
    assert_small(cost, || {
        Ok(searcher().cost_field(grid, &Query::from_start(start).max_cost(cost))?.cell_cost(goal))
    });
}

#[test]
fn a_short_query_takes_little_of_a_huge_grid() {
    let [start, goal] = NEAR_ENDS;
    let mut grid = Grid::new(8192, 8192).unwrap();
    grid.set_wall((goal.row, goal.col + 1), true).unwrap();
    assert_small(5, || roll_distance(&grid, start, goal));
    assert_small(5, || decision_count(&grid, start, goal));
    answers_nearby(Roll::new(), &grid, 5);
    answers_nearby(Step::new(), &grid, 5);
    answers_nearby(Step8::new(), &grid, Octile::new(5, 0));
    answers_nearby(Weighted::new(|_| 2), &grid, 10);
    answers_nearby(Leap::knight(), &grid, 3);
    answers_nearby(Steer::new().max_run(6), &grid, 5);
    answers_nearby(Users, &grid, 5);
}

#[test]
fn a_flow_field_on_foot_takes_at_most_nine_bytes_a_cell() {
    fn held<M: Movement<State = Pos>>(rule: M, grid: &Grid) -> usize {
        let flow = || Searcher::new(rule).flow_field(grid, &Query::from_anywhere()).unwrap();
        measured(flow).1.held as usize
    }
    let mut tiled = scattered(1024);
    tiled.set_tile((75, 0), Tile::Arrow(Direction::Right)).unwrap();
    for grid in [scattered(1024), tiled] {
        assert!(held(Step::new(), &grid) <= 9 * 1024 * 1024);
        assert!(held(Step8::new(), &grid) <= 9 * 1024 * 1024);
    }
}

#[test]
fn a_search_under_way_keeps_at_most_200_bytes_for_each_state_seen() {
    let grid = winding(4095);
    let mut searcher = Searcher::new(Step::new());
    let mut search = RouteSearch::new(Query::new());
    let mut resume =
        || assert_eq!(searcher.resume(&grid, &mut search, 1000).unwrap(), Progress::Searching);
    // The first call uses the searcher's own memory.
    resume();
    let ((), usage) = measured(|| (0..5).for_each(|_| resume()));
    assert!(usage.held <= 200 * 5000, "{}", usage.held);
}

#[test]
fn a_prepared_map_keeps_at_most_256_bytes_a_cell_for_four_ways_and_400_for_eight() {
    fn check(rule: impl Movement<State = Pos>, grid: &Grid, bytes: isize) {
        let (_map, usage) = measured(|| {
            let map = prepare(rule, grid).unwrap();
            assert!(map.distance((0, 0), goal(grid)).unwrap().is_some());
            map
        });
        let cells = (grid.rows() * grid.cols()) as isize;
        assert!(
            usage.held <= bytes * cells && usage.peak <= 3 * bytes * cells,
            "{} {}",
            usage.held / cells,
            usage.peak / cells
        );
    }
    let mud = || Weighted::new(|pos: Pos| 1 + (pos.row * pos.col % 251 % 9) as u32);
    for grid in [scattered(255), winding(255), with_ends(Grid::new(255, 255).unwrap(), (254, 254))]
    {
        check(mud(), &grid, 256);
        check(Roll::new(), &grid, 256);
        check(mud().eight_ways(), &grid, 400);
    }
}

#[test]
fn an_update_that_is_refused_memory_leaves_what_the_next_can_mend() {
    let (before, to_goal) = (scattered(255), Query::from_anywhere());
    let mut searcher = Searcher::new(Step8::new());
    let mut after = before.clone();
    (0..250).for_each(|col| after.set_wall((230, 254 - col), true).unwrap());
    let expected = searcher.flow_field(&after, &to_goal).unwrap();
    let mut refusals = 0;
    for cap in [0, 10_000, 100_000, 1_000_000] {
        let mut flow = searcher.flow_field(&before, &to_goal).unwrap();
        refusals +=
            usize::from(capped(cap, || searcher.update_flow_field(&after, &mut flow)).0.is_err());
        searcher.update_flow_field(&after, &mut flow).unwrap();
        assert!(after.positions().all(|pos| flow.cost(pos) == expected.cost(pos)));
    }
    assert!(refusals > 1);
}

#[test]
fn ten_times_the_cells_take_at_most_eleven_times_the_memory() {
    fn peak(make: fn(usize) -> Grid, side: usize, expected: fn(&Grid) -> (usize, usize)) -> isize {
        let ((grid, rolled, decisions), usage) = measured(|| {
            let grid = make(side);
            let rolled = roll_distance(&grid, (0, 0), goal(&grid)).unwrap();
            let decisions = decision_count(&grid, (0, 0), goal(&grid)).unwrap();
            (grid, rolled, decisions)
        });
        assert_eq!(rolled.map(|cells| cells as usize).zip(decisions), Some(expected(&grid)));
        usage.peak
    }
    let check = |make, expected| {
        let (small, large) = (peak(make, 511, expected), peak(make, 1617, expected));
        assert!(large <= 11 * small, "{small} bytes, then {large}");
    };
    check(scattered, |grid| (2 * (grid.rows() - 1), decisions_downhill(grid)));
    check(winding, |grid| (grid.positions().filter(|&pos| grid.is_open(pos)).count() - 1, 0));
}

#[test]
#[cfg_attr(debug_assertions, ignore = "slow without optimisation")]
fn a_huge_winding_corridor_fits_in_512_mib() {
    let (answers, _) = capped(512 * MIB, || {
        let grid = winding(16_383);
        (roll_distance(&grid, (0, 0), goal(&grid)).unwrap(), count_luck(&grid, 0).unwrap())
    });
    assert_eq!(answers, (Some(8192 * 16_382 + 16_382), Luck::Impressed));
}

/// With the open edges cut, both searches must cross the whole grid. Returns the cells rolled.
fn cross_scattered(side: usize, cut: usize) -> u64 {
    let rolled = |grid: &Grid| roll_distance(grid, grid.start().unwrap(), goal(grid)).unwrap();
    let mut grid = scattered(side);
    grid.set_wall((0, cut), true).and(grid.set_wall((cut, 0), true)).unwrap();
    assert_eq!(count_luck(&grid, decisions_downhill(&grid)).unwrap(), Luck::Impressed);

    // The mirror image is searched in another order, and has the same answer.
    let cells = rolled(&grid).unwrap();
    grid = grid.mirrored().unwrap();
    assert_eq!(rolled(&grid), Some(cells));
    cells
}

#[test]
fn a_small_grid_of_scattered_walls_is_crossed_like_the_huge_one() {
    let (cells, _) = capped(8 * MIB, || cross_scattered(512, 281));
    assert!(cells >= 2 * 511, "{cells}");
}

#[test]
#[cfg_attr(debug_assertions, ignore = "slow without optimisation")]
fn a_huge_grid_of_scattered_walls_fits_in_512_mib() {
    let (cells, _) = capped(512 * MIB, || cross_scattered(16_384, 9001));
    assert!(cells > 2 * 16_383, "{cells}");
}

/// Tries ever larger caps, so that one allocation after another is the first to be refused. An
/// allocation that could not fail gracefully would abort the test.
#[track_caller]
fn survives_every_cap<T>(mut work: impl FnMut() -> Result<T, Error>) {
    let peak = measured(|| work().map(drop).unwrap()).1.peak;
    let outcomes = (0..=24).map(|share| capped(peak * share / 24, || work().map(drop)).0);
    let kinds = Vec::from_iter(outcomes.filter_map(Result::err).map(|error| error.kind()));
    assert!(!kinds.is_empty() && kinds.iter().all(|&kind| kind == ErrorKind::OutOfMemory));
}

#[test]
fn refused_memory_is_an_error() {
    for grid in [scattered(255), winding(255)] {
        let (text, end) = (grid.to_string(), goal(&grid));
        survives_every_cap(|| Grid::new(255, 255));
        survives_every_cap(|| text.parse::<Grid>());
        survives_every_cap(|| grid.to_text());
        survives_every_cap(|| grid.canonical());
        survives_every_cap(|| roll_distance(&grid, (0, 0), end));
        survives_every_cap(|| count_luck(&grid, 0));
        // Its memory follows the runs along the rows, and a winding grid has few unless it is
        // turned.
        let turned = grid.turned().unwrap();
        survives_every_cap(|| floor_plan(&turned));
        survives_every_cap(|| Searcher::new(Step::new()).route(&grid, (0, 0), end));
        survives_every_cap(|| Searcher::new(Step8::new()).route(&grid, (0, 0), end));
        survives_every_cap(|| Searcher::new(Leap::king()).distance(&grid, (0, 0), end));
        survives_every_cap(|| Searcher::new(Steer::new()).cost_field(&grid, &Query::new()));
        survives_every_cap(|| {
            Searcher::new(Step::new()).flow_field(&grid, &Query::from_anywhere())
        });
        survives_every_cap(|| Searcher::new(Users).route(&grid, (0, 0), end));
        survives_every_cap(|| Searcher::new(Weighted::new(|_| 300)).route(&grid, (0, 0), end));
        survives_every_cap(|| Searcher::new(Steer::new().weights(|_| 2)).route(&grid, (0, 0), end));
        survives_every_cap(|| {
            Searcher::new(Step::new()).solve(&grid, &Query::new().alphabetical())
        });
        survives_every_cap(|| {
            Searcher::new(Roll::new()).flow_field(&grid, &Query::from_anywhere())
        });
        survives_every_cap(|| branches(Step::new(), &grid, &Query::new()));
        survives_every_cap(|| regions(Roll::new(), &grid));
        survives_every_cap(|| prepare(Users, &grid));
        survives_every_cap(|| audit(Step::new(), &grid, &Query::new()));
        survives_every_cap(|| Drawing::new(&grid).to_svg());
    }
    let (tiles, answer) = ("_>.O\n".repeat(5000), "up, ".repeat(5000));
    survives_every_cap(|| tiles.parse::<Grid>());
    survives_every_cap(|| read_moves::<Direction>(&answer));
}

#[test]
#[ignore = "needs the corpus"]
fn four_pieces_at_25_moves_take_under_a_gibibyte() {
    let corpus = std::env::var("MAZEROLL_CORPUS").expect("MAZEROLL_CORPUS must name the corpus");
    let boards = std::fs::read_to_string(corpus + "/robots/boards.jsonl").unwrap();
    let hardest: serde_json::Value = serde_json::from_str(boards.lines().last().unwrap()).unwrap();
    let reader = Reader::new().legend("ABCD", Glyph::Mark);
    let grid = reader.read(hardest["drawing"].as_str().unwrap()).unwrap().into_grid();
    let pieces = Pieces::marked(&grid).unwrap().minimize(Minimize::Moves);
    let solve = || Searcher::new(&pieces).distance(&grid, pieces.start(), goal(&grid));
    assert_eq!(capped(1024 * MIB, solve).0.unwrap(), Some(25));
}

#[test]
fn a_short_game_of_pieces_does_not_pay_for_a_bit_a_state() {
    let grid = Grid::new(16, 16).unwrap();
    let pieces = Pieces::new(('A'..='D').zip((0..4).map(|row| (row, 0)))).unwrap();
    let mut searcher = Searcher::new(pieces.clone().minimize(Minimize::Moves));
    let (moves, usage) = measured(|| searcher.distance(&grid, pieces.start(), (14, 15)));
    assert!(moves.unwrap() == Some(4) && usage.peak < MIB / 4, "{} bytes", usage.peak);
}

#[cfg(feature = "pictures")]
#[path = "suite/support/pictures.rs"]
mod pictures;

#[cfg(feature = "pictures")]
#[test]
fn a_picture_that_is_cut_short_takes_no_memory_for_its_claim() {
    use image::ImageFormat::{Bmp, Gif, Jpeg, Png, Pnm};

    for format in [Png, Jpeg, Gif, Bmp, Pnm] {
        let file = pictures::claiming(format, 16_384);
        let (read, usage) = measured(|| Reader::new().read(&file));
        let error = read.unwrap_err();
        assert!(error.to_string().contains("too short"), "{error}");
        assert!(usage.peak < 4 * MIB, "{format:?}: {} bytes", usage.peak);
    }
}

#[test]
fn a_reply_takes_under_ten_bytes_for_each_of_its_own() {
    let grid: Grid = "S.\n.G".parse().unwrap();
    let pieces =
        ["u", "rl", "u1", "u,", "^", "1,1 ", "(1,1)u", "Au", "u\r\n", "[", "[\"", ":", "|u|\n"];
    for before in ["", "<think></think>x = [1]\n<answer>", "{\"path\": \"\\n", "|Move|\n|--|\n"] {
        for piece in pieces {
            let text = before.to_owned() + &piece.repeat((1 << 20) / piece.len());
            let (_, usage) = measured(|| {
                drop(ReplyReader::new().read_piece_moves(&text, &['A']));
                grade_reply(Step::new(), &grid, &Query::new(), &ReplyReader::new().read(&text))
            });
            assert!((usage.peak as usize) < 10 * text.len(), "{before}{piece}: {}", usage.peak);
        }
    }
}
