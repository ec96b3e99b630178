//! What small random maps do not reach: long lines, huge costs and large grids.

use proptest::prop_oneof;

use super::questions::ask_on;
use super::support::maps;
use super::support::naive::{self, Rule};
use super::support::{Length, Tested, Wrapped, cell, for_all, for_all_covering};
use super::trial::{Ask, Duty, Terrain};
use crate::search::choose::Backend;
use crate::search::switch::forcing;
use crate::space::Rolls;
use crate::{
    CornerCutting, Direction, Grid, InMoves, Leap, Movement, Pos, Query, Roll, Searcher, Steer,
    Step, Step8, Weighted,
};

/// Rolls that share their endings, and scans that pause.
#[test]
fn long_lines() {
    const TERRAIN: &[Terrain] = &[Terrain::Arrows, Terrain::Portals, Terrain::ThinWalls];
    const ROUTES: &[Ask] = &[Ask::Distance, Ask::Route, Ask::GoalsApart];
    let rolling =
        [Duty(Backend::Roll, ROUTES, TERRAIN), Duty(Backend::Engine, Ask::OF_A_RULE, TERRAIN)];
    ask_on(maps::long_lines(), 60, Roll::new(), Rule::RollCells, &rolling);
    let jumping = [Duty(Backend::Jump, ROUTES, TERRAIN)];
    ask_on(maps::long_lines(), 30, Step::new(), Rule::Step, &jumping);
    ask_on(maps::long_lines(), 30, Step8::new(), Rule::Step8(2), &jumping);
}

#[test]
fn remembered_rolls_end_as_plain_ones_do() {
    let maps = prop_oneof![maps::long_lines(), maps::small_terrain(12)];
    for_all(80, maps, |map| {
        let grid = map.grid();
        let mut rolls = Rolls::default();
        for from in map.cells().filter(|&at| map.is_open(at)) {
            for (way, direction) in Direction::ALL.into_iter().enumerate() {
                let (entered, cells, halt) = naive::roll(&map, from, way);
                let took_portal = entered.iter().any(|&at| map.tile(at).is_ascii_digit());
                let end =
                    entered.last().filter(|&&end| end != from && matches!(halt, "Wall" | "Stop"));
                let rest = rolls.follow(&grid, from.into(), direction).unwrap();
                assert_eq!(
                    rest.map(|rest| (cell(rest.pos), rest.cells, rest.took_portal)),
                    end.map(|&end| (end, cells, took_portal))
                );
            }
        }
    });
}

/// A pair of portals is left out of the bound only if no route can use it.
#[test]
fn portals_in_closets() {
    fn check<M: Tested>(rule: M, naive_rule: Rule, backends: &[Backend]) {
        // A leap or a cut corner gets into any closet.
        let can_be_shut_out = !matches!(naive_rule, Rule::Leap(_) | Rule::Step8(0));
        let least_weight =
            if matches!(naive_rule, Rule::Weighted(_) | Rule::Weighted8(..)) { 3 } else { 1 };
        let outcomes: &[bool] = if can_be_shut_out { &[true, false] } else { &[true] };
        for_all_covering(150, maps::portals_in_closets(), outcomes, |map| {
            let grid = map.grid();
            let expected = naive::distance(&map, naive_rule, map.start);
            for &backend in backends {
                let distance = || Searcher::new(&rule).distance(&grid, map.start, map.goals[0]);
                let (cost, _) = forcing(backend, distance);
                assert_eq!(cost.unwrap().map(Length::length), expected, "{backend:?}");
            }
            // Only a route through the portals is this short.
            expected.is_some_and(|cost| cost < 30 * least_weight * naive::ONE)
        });
    }
    check(Roll::new(), Rule::RollCells, &[Backend::Roll, Backend::Engine]);
    check(Step::new(), Rule::Step, &[Backend::Detours, Backend::Jump, Backend::Engine]);
    check(Step8::new(), Rule::Step8(2), &[Backend::Jump, Backend::Octants, Backend::Engine]);
    let cutting = Step8::new().corner_cutting(CornerCutting::Always);
    check(cutting, Rule::Step8(0), &[Backend::Octants, Backend::Engine]);
    let muddy = Weighted::new(|pos| naive::rare_mud(cell(pos))).least_weight(3);
    check(&muddy, Rule::Weighted(naive::rare_mud), &[Backend::Detours, Backend::Engine]);
    check(
        muddy.eight_ways(),
        Rule::Weighted8(naive::rare_mud, 2),
        &[Backend::Octants, Backend::Engine],
    );
    check(Leap::knight(), naive::KNIGHT, &[Backend::Engine]);
}

#[test]
fn narrow_costs_give_way_before_they_overflow() {
    let grid = Grid::new(9, 9).unwrap();
    for (weight, fits) in [(1 << 26, true), (1 << 28, false), (u32::MAX, false)] {
        let mut searcher = Searcher::new(Steer::new().turn_cost(0).weights(move |_| weight));
        let distance = || searcher.distance(&grid, (0, 0), (8, 8)).unwrap();
        assert_eq!(forcing(Backend::Narrow, distance), (Some(16 * u64::from(weight)), fits));
    }
}

#[test]
fn very_long_runs_are_left_to_a_search_that_counts_states() {
    let mut searcher = Searcher::new(Steer::new().max_run(u32::MAX));
    for (cols, is_served) in [(1024, true), (1025, false)] {
        let grid = Grid::new(2, cols).unwrap();
        let distance = || searcher.distance(&grid, (0, 0), (1, cols - 1)).unwrap();
        assert_eq!(forcing(Backend::Engine, distance), (Some(cols as u64), is_served));
    }
}

#[test]
fn the_scout_answers_only_short_queries() {
    let grid = Grid::new(2048, 2048).unwrap();
    let mut searcher = Searcher::new(Wrapped(Step::new()));
    for (goal, steps, is_short) in [((1003, 1004), 7, true), ((1000, 1090), 90, false)] {
        let distance = || searcher.distance(&grid, (1000, 1000), goal).unwrap();
        assert_eq!(forcing(Backend::Scout, distance), (Some(steps), is_short));
        let route = || searcher.route(&grid, (1000, 1000), goal).unwrap().unwrap().moves().len();
        assert_eq!(forcing(Backend::Scout, route), (steps as usize, is_short));
    }
}

/// With this budget, no search of the open part could end.
#[test]
fn a_walled_in_goal_is_refused_from_its_own_side() {
    fn check<M: Movement<State: From<Pos>>>(rule: M, backend: Backend) {
        let is_ring = |pos: Pos| pos.row.abs_diff(500).max(pos.col.abs_diff(500)) == 2;
        let is_speck = |pos: Pos| (pos.row * pos.row + 3 * pos.col * pos.col + pos.col) % 11 == 5;
        let mut grid = Grid::from_fn(1000, 1000, |pos| is_ring(pos) || is_speck(pos)).unwrap();
        grid.set_wall((500, 500), false).unwrap();
        let query = Query::from_start(Pos::new(0, 0)).goal((500, 500)).budget(20_000);
        let is_refused = || Searcher::new(&rule).solve(&grid, &query).unwrap().is_none();
        assert_eq!(forcing(backend, is_refused), (true, true), "{backend:?}");
    }
    check(Roll::new(), Backend::Roll);
    check(Roll::new(), Backend::Engine);
    check(Step::new(), Backend::Detours);
    check(Step::new(), Backend::Jump);
    check(Step8::new(), Backend::Jump);
    check(Step8::new().corner_cutting(CornerCutting::Always), Backend::Octants);
    check(InMoves(Step8::new()), Backend::Engine);
    check(Weighted::new(|_| 3), Backend::Engine);
    let bounded = Weighted::new(|_| 3).least_weight(2);
    check(&bounded, Backend::Detours);
    check(&bounded, Backend::Tide);
    check(bounded.clone().eight_ways(), Backend::Octants);
    check(bounded.eight_ways(), Backend::Engine);
    check(Leap::king(), Backend::Engine);
    check(Steer::new(), Backend::Interned);
    check(Steer::new(), Backend::Engine);
}
