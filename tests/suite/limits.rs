//! The stated limits, and the longest and thinnest grids.

use mazeroll::formats::Drawing;
use mazeroll::limits::{MAX_CELLS, MAX_SIDE};
use mazeroll::{
    Direction, ErrorKind, Grid, Leap, Luck, Movement, Pos, Query, Roll, Searcher, Steer, Step,
    Step8, Verdict, Weighted,
};
use mazeroll::{audit, branches, count_luck, roll_distance};

use crate::support::assert_fails;

#[test]
fn sizes_past_the_limits_are_refused_at_once() {
    let never = |_| unreachable!("no cell is asked for");
    assert_fails(
        Grid::from_fn(1, MAX_SIDE + 1, never),
        ErrorKind::TooLarge,
        "1048576 cells a side",
    );
    assert_fails(Grid::from_fn(usize::MAX, usize::MAX, never), ErrorKind::TooLarge, "a side");
    assert_fails(
        Grid::from_fn(MAX_SIDE, MAX_CELLS / MAX_SIDE + 1, never),
        ErrorKind::TooLarge,
        "1073741824 cells in all",
    );
    assert_fails(".".repeat(MAX_SIDE + 1).parse::<Grid>(), ErrorKind::TooLarge, "a side");
    assert_fails(".\n".repeat(MAX_SIDE + 1).parse::<Grid>(), ErrorKind::TooLarge, "line 1048577");
    assert_fails("[".repeat(1_000_000).parse::<Grid>(), ErrorKind::TooLarge, "nested");
    // Zeroed memory that is never touched costs nothing.
    let too_long = vec![0; mazeroll::limits::MAX_INPUT_BYTES + 1];
    assert_fails(
        mazeroll::formats::Reader::new().read(too_long),
        ErrorKind::TooLarge,
        "2147483647 bytes",
    );
}

#[test]
fn the_longest_sides_work() {
    for (rows, cols) in [(MAX_SIDE, 2), (2, MAX_SIDE)] {
        let (grid, end, steps) =
            (Grid::new(rows, cols).unwrap(), (rows - 1, cols - 1), MAX_SIDE as u64);
        assert_eq!(roll_distance(&grid, (0, 0), end).unwrap(), Some(steps));
        assert_eq!(Searcher::new(Step::new()).distance(&grid, end, (0, 0)).unwrap(), Some(steps));
        assert_eq!(
            Searcher::new(Step8::new()).distance(&grid, (0, 0), end).unwrap().unwrap().straight(),
            steps as i64 - 2
        );
    }
}

const LENGTH: usize = 200_000;

fn crosses_the_corridor<M: Movement<State: From<Pos>, Move: Ord>>(rule: M, grid: &Grid) {
    let (mut searcher, query) = (Searcher::new(&rule), Query::new());
    let (start, goal) = (grid.start().unwrap(), grid.goals().next().unwrap());
    let route = searcher.route(grid, start, goal).unwrap().unwrap();
    let cost = Some(route.cost());
    assert_eq!(route.cells().len(), LENGTH);
    assert_eq!(searcher.distance(grid, start, goal).unwrap(), cost);
    assert_eq!(
        searcher.solve(grid, &query.clone().alphabetical()).unwrap().map(|route| route.cost()),
        cost
    );
    assert_eq!(searcher.cost_field(grid, &query).unwrap().cell_cost(goal), cost);
    assert_eq!(searcher.flow_field(grid, &query).unwrap().cost(start), cost);
    assert_eq!(branches(&rule, grid, &query).unwrap().unwrap().decisions_max(), 0);

    let level = audit(&rule, grid, &query).unwrap();
    assert_eq!(
        (level.optimal_routes().count(), level.on_every_route().len()),
        (1, route.stops().len())
    );
    assert_eq!(level.grade(route.moves()).unwrap().verdict(), Verdict::Optimal);
    assert_eq!(level.route_to(route.end().clone()).unwrap().map(|route| route.cost()), cost);
}

#[test]
fn a_long_corridor_works_everywhere_on_a_small_stack() {
    let everything = || {
        let across: Grid = format!("S{}G", ".".repeat(LENGTH - 2)).parse().unwrap();
        for grid in [across.turned().unwrap(), across] {
            assert_eq!(count_luck(&grid, 0).unwrap(), Luck::Impressed);
            crosses_the_corridor(Roll::new(), &grid);
            crosses_the_corridor(Step::new(), &grid);
            crosses_the_corridor(Step8::new(), &grid);
            crosses_the_corridor(Leap::king(), &grid);
            crosses_the_corridor(Steer::new(), &grid);
            crosses_the_corridor(Weighted::new(|_| u32::MAX), &grid);

            let route = Searcher::new(Step::new()).solve(&grid, &Query::new()).unwrap().unwrap();
            let (drawing, line) = (
                Drawing::new(&grid).route(&route),
                if route.moves()[0] == Direction::Down { '│' } else { '─' },
            );
            assert!(drawing.to_text().unwrap().matches(line).count() >= LENGTH - 2);
            assert!(drawing.to_svg().unwrap().ends_with("</svg>\n"));
            #[cfg(feature = "png")]
            assert!(drawing.to_png().unwrap().starts_with(b"\x89PNG"));
        }
    };
    std::thread::Builder::new().stack_size(256 << 10).spawn(everything).unwrap().join().unwrap();
}
