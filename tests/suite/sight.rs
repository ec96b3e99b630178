//! Line of sight against plain geometry, and the waypoints that rest on it.

use mazeroll::{Grid, Pos, Query, Roll, Searcher, Steer, Step, Step8, Track, Weighted, Weights};

use crate::support::maps::{self, Cell, Map};
use crate::support::naive;
use crate::support::{Tested, Wrapped, cell, for_all, for_all_covering, grid, table};

/// In half cells, so that centres and corners are both whole.
type Point = [i64; 2];

fn centre((row, col): Cell) -> Point {
    [2 * row as i64, 2 * col as i64]
}

/// Whether a line touches the closed box with these two corners: they overlap along both axes, and
/// the box does not lie wholly to one side.
fn touches([from, to]: [Point; 2], low: Point, high: Point) -> bool {
    let overlaps = |axis: usize| {
        from[axis].min(to[axis]) <= high[axis] && low[axis] <= from[axis].max(to[axis])
    };
    let side = |[row, col]: Point| {
        (to[0] - from[0]) * (col - from[1]) - (to[1] - from[1]) * (row - from[0])
    };
    let sides = [low, high, [low[0], high[1]], [high[0], low[1]]].map(side);
    let is_aside = sides.iter().all(|&side| side > 0) || sides.iter().all(|&side| side < 0);
    overlaps(0) && overlaps(1) && !is_aside
}

/// Whether the line between two centres touches what the cells `a` and `b` share, where `a <= b`:
/// a whole cell, or the edge between two.
fn meets(ends: [Cell; 2], a: Cell, b: Cell) -> bool {
    touches(ends.map(centre), centre(b).map(|half| half - 1), centre(a).map(|half| half + 1))
}

fn sees(map: &Map, from: Cell, to: Cell) -> bool {
    let walls = map.cells().filter(|&at| map.tile(at) == '#').map(|at| (at, at));
    let thin_walls = map.thin_walls.iter().copied().filter(|(a, b)| a < b);
    !walls.chain(thin_walls).any(|(a, b)| meets([from, to], a, b))
}

#[test]
fn a_line_of_sight_touches_no_wall() {
    for_all(400, maps::small_terrain(12), |map| {
        let grid = map.grid();
        for to in map.cells() {
            let expected = sees(&map, map.start, to);
            assert_eq!(grid.has_line_of_sight(map.start, to), expected, "to {to:?}");
            assert_eq!(grid.has_line_of_sight(to, map.start), expected, "from {to:?}");
        }
        for outside in [(map.rows, 0), (0, map.cols), (usize::MAX, usize::MAX)] {
            assert!(!grid.has_line_of_sight(map.start, outside));
            assert!(!grid.has_line_of_sight(outside, map.start));
        }
    });
}

/// Each leg is a move of the route as it was, or a line that the unit can follow.
fn check_waypoints<M: Tested>(size: usize, rule: impl Fn(&Map) -> M, weight: naive::Weight) {
    for_all_covering(300, maps::roomy(size), &[true, false], |map| {
        let grid = map.grid();
        let mut map = naive::as_met_by_unit(&map, size);
        let mut searcher = Searcher::new(rule(&map));
        let query = Query::new().goal(map.any_cell()).nearest();
        let route = searcher.solve(&grid, &query).unwrap().unwrap();
        let cells = Vec::from_iter(route.cells().iter().copied().map(cell));
        let waypoints =
            Vec::from_iter(searcher.waypoints(&grid, &route).unwrap().into_iter().map(cell));
        assert_eq!((waypoints.first(), waypoints.last()), (cells.first(), cells.last()));

        let mut ahead = &cells[1..];
        for leg in waypoints.windows(2) {
            let length = ahead.iter().position(|&at| at == leg[1]).unwrap() + 1;
            let stretch = ahead.split_off(..length).unwrap();
            if stretch.len() == 1 {
                continue;
            }
            assert!(sees(&map, leg[0], leg[1]), "{leg:?}");
            let lightest = stretch.iter().map(|&at| weight(at)).min().unwrap();
            let off_route = map.cells().filter(|at| *at != leg[0] && !stretch.contains(at));
            let is_straight = stretch.iter().all(|&at| meets([leg[0], leg[1]], at, at));
            for at in off_route.filter(|&at| meets([leg[0], leg[1]], at, at) && !is_straight) {
                assert!(
                    "._/\\".contains(map.tile(at)) && weight(at) <= lightest,
                    "{at:?} on {leg:?}"
                );
            }
        }
        waypoints.len() < cells.len()
    });
}

#[test]
fn each_waypoint_sees_the_next() {
    check_waypoints(1, |_| Step::new(), |_| 1);
    check_waypoints(1, |_| Step8::new(), |_| 1);
    check_waypoints(2, |_| Step8::new().unit_size(2), |_| 1);
    check_waypoints(1, |map| Weighted::from_table(table(map, naive::rare_mud)), naive::rare_mud);
}

fn waypoints<M: Tested>(rule: M, level: &Grid) -> Vec<Cell> {
    let mut searcher = Searcher::new(rule);
    let route = searcher.solve(level, &Query::new()).unwrap().unwrap();
    searcher.waypoints(level, &route).unwrap().into_iter().map(cell).collect()
}

#[test]
fn waypoints_are_only_where_a_route_must_turn() {
    assert_eq!(waypoints(Step::new(), &grid("S..../...../....G")), [(0, 0), (2, 4)]);
    assert_eq!(waypoints(Roll::new(), &grid("S..../...../....G")), [(0, 0), (2, 4)]);
    assert_eq!(waypoints(Step::new(), &grid("S.1#1.G")), [(0, 0), (0, 2), (0, 4), (0, 6)]);
    assert_eq!(waypoints(Step::new(), &grid("SOG/...")), [(0, 0), (1, 0), (1, 2), (0, 2)]);

    let swamp = Weights::from_rows([[1, 9, 1], [1, 1, 1]]).unwrap();
    let round = waypoints(Weighted::from_table(swamp), &grid("S.G/..."));
    assert_eq!(round, [(0, 0), (1, 0), (1, 2), (0, 2)]);
}

#[test]
fn the_ends_of_a_line_may_be_what_it_could_not_cross() {
    let track = Track::from_iter([(0, 0), (0, 1), (1, 1)].map(Pos::from));
    let ends = [(0, 0), (1, 1)].map(Pos::from);
    for level in ["../.>", "..1/.1."] {
        assert_eq!(Searcher::new(Step::new()).waypoints(&grid(level), &track).unwrap(), ends);
    }
    let from_swamp = Weighted::from_table(Weights::from_rows([[9, 1], [1, 1]]).unwrap());
    assert_eq!(Searcher::new(from_swamp).waypoints(&grid("../.."), &track).unwrap(), ends);
}

#[test]
fn steering_keeps_off_heavy_ground_too() {
    let level = grid("S.G/...");
    let mut searcher =
        Searcher::new(Steer::new().weights(|pos| if pos == Pos::new(0, 1) { 9 } else { 1 }));
    let route = searcher.solve(&level, &Query::new()).unwrap().unwrap();
    let round = [(0, 0), (1, 0), (1, 2), (0, 2)].map(Pos::from);
    assert_eq!(searcher.waypoints(&level, &route).unwrap(), round);
}

#[test]
fn no_line_leaves_the_route_of_a_users_rule() {
    let level = Grid::new(2, 3).unwrap();
    let errand = Track::from_iter([(0, 0), (1, 0), (0, 0), (0, 1), (0, 2)].map(Pos::from));
    let mut own = Searcher::new(Wrapped(Step::new()));
    let turns = [(0, 0), (1, 0), (0, 0), (0, 2)].map(Pos::from);
    assert_eq!(own.waypoints(&level, &errand).unwrap(), turns);
    assert_eq!(own.waypoints(&level, &Track::default()).unwrap(), []);

    let pulled = Searcher::new(Step::new()).waypoints(&level, &errand).unwrap();
    assert_eq!(pulled, [(0, 0), (0, 2)].map(Pos::from));
}

#[test]
fn a_route_from_another_grid_keeps_the_cells_that_it_cannot_skip() {
    let mut searcher = Searcher::new(Weighted::new(|pos| [1][pos.col / 9]));
    let route = searcher.route(&grid("...."), (0, 0), (0, 3)).unwrap().unwrap();
    let kept = searcher.waypoints(&grid(".."), &route).unwrap();
    assert_eq!(kept, [0, 1, 2, 3].map(|col| Pos::new(0, col)));

    let mut one_row = Searcher::new(Weighted::new(|pos| [1][pos.row]));
    let bend = [(0, 0), (1, 0), (1, 1)].map(Pos::from);
    assert_eq!(one_row.waypoints(&grid(".."), &Track::from_iter(bend)).unwrap(), bend);
}
