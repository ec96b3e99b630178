//! The kernels for several pieces and for collecting, and the back ends behind them.

use proptest::prelude::*;

use super::support::maps::{self, Map};
use super::support::naive::{self, Rule};
use super::support::puzzles::{self, Finding, Game};
use super::support::{Length, Tested, cell, for_all, for_all_covering};
use crate::search::switch::in_tests::Backend;
use crate::search::switch::in_tests::forcing;
use crate::{
    Collect, Grid, InMoves, Leap, Minimize, Movement, Pieces, Query, QueryOf, Roll, RouteOf,
    Searcher, Step, Step8,
};

fn solved_by<M: Movement>(
    backend: Backend,
    rule: M,
    grid: &Grid,
    query: &QueryOf<M>,
) -> Option<RouteOf<M>> {
    let (route, has_answered) = forcing(backend, || Searcher::new(rule).solve(grid, query));
    assert!(has_answered, "{backend:?} gave way");
    route.unwrap()
}

/// Plays a route by the naive rule.
fn replay_pieces(game: &Game, map: &Map, route: &RouteOf<Pieces>) {
    let mut pieces = game.start.clone();
    let mut total = 0;
    for (via, stop) in route.moves().iter().zip(&route.stops()[1..]) {
        let mut offered = game.moves(map, &pieces).into_iter();
        let (_, after, cost) = offered.find(|(name, ..)| *name == via.to_string()).unwrap();
        assert_eq!(after, Vec::from_iter(stop.cells().map(cell)));
        pieces = after;
        total += cost;
    }
    assert!(game.is_won(map, &pieces) && total == route.cost());
}

#[test]
fn pieces_on_any_terrain() {
    let kinds = ["no route", "alone", "with help", "out of range"];
    for_all_covering(700, (maps::small_terrain(7), 1..=8_usize), &kinds, |(mut map, most)| {
        let game = Game::on(&mut map, most);
        let rule = &game.rule();
        let grid = &map.grid();
        let query = Query::new();
        let finding = game.solve(&map);
        let mut is_helped = false;
        for backend in [Backend::Pieces, Backend::OnStates] {
            let within = |cost| solved_by(backend, rule, grid, &query.clone().max_cost(cost));
            match finding {
                Finding::Costs(cost, _) => {
                    let route = solved_by(backend, rule, grid, &query).unwrap();
                    replay_pieces(&game, &map, &route);
                    assert_eq!((route.cost(), within(cost).is_some()), (cost, true));
                    assert!(cost == 0 || within(cost - 1).is_none());
                    is_helped = route.moves().iter().any(|via| via.piece() != 'A');
                }
                Finding::NoRoute => assert!(solved_by(backend, rule, grid, &query).is_none()),
                Finding::AtLeast(cost) => assert!(within(cost - 1).is_none()),
            }
        }
        match finding {
            Finding::Costs(..) => kinds[1 + usize::from(is_helped)],
            Finding::NoRoute => kinds[0],
            Finding::AtLeast(_) => kinds[3],
        }
    });
}

/// Too long for the naive solver, so the hash table grows and gives way to bits.
#[test]
fn pieces_on_longer_searches() {
    let maps = maps::small_terrain(12).prop_filter("large", |map| map.rows.min(map.cols) > 7);
    for_all_covering(40, maps, &[true], |mut map| {
        let game = Game::on(&mut map, 3);
        let rule = &game.rule();
        let query = Query::new();
        let [packed, plain] = [Backend::Pieces, Backend::OnStates].map(|backend| {
            solved_by(backend, InMoves(rule), &map.grid(), &query.clone().max_cost(9))
        });
        assert_eq!(packed.as_ref().map(|route| route.cost()), plain.map(|route| route.cost()));
        packed.is_some_and(|route| route.cost() > 6)
    });
}

/// Slides that cross several words of a line.
#[test]
fn puzzles_on_sparse_boards() {
    for_all_covering(70, maps::sparse(), &[true, false], |mut map| {
        let game = Game::on(&mut map, 2);
        let grid = &map.grid();
        let pieces = &game.rule().minimize(Minimize::Moves);
        let [packed, plain] = [Backend::Pieces, Backend::OnStates].map(|backend| {
            solved_by(backend, pieces, grid, &Query::new().max_cost(6)).map(|route| route.cost())
        });
        assert_eq!(packed, plain);

        let stops = naive::costs(&map, Rule::RollCells, &[map.start], &[]).into_keys();
        let stops = Vec::from_iter(stops);
        let targets = [(); 3].map(|()| map.dice.pick(&stops));
        let coins = &Collect::cells(Roll::new(), grid, targets).unwrap();
        map.goals.clear();
        let [short, plain] = [Backend::Tour, Backend::OnStates].map(|backend| {
            solved_by(backend, coins, &map.grid(), &Query::new()).map(|route| route.cost())
        });
        assert_eq!(short, plain);
        short.is_some()
    });
}

/// Cell numbers wrap at the ends of these.
#[test]
fn pieces_on_the_largest_boards() {
    let sizes = prop::sample::select(vec![(256, 256), (1, 65_536), (65_536, 1), (255, 257)]);
    for_all(12, (sizes, any::<u64>()), |((rows, cols), seed)| {
        let mut dice = maps::Dice(seed);
        let grid = &Grid::new(rows, cols).unwrap();
        let last = (rows - 1, cols - 1);
        let rule = &Pieces::new([('A', (0, 0)), ('B', last)]).unwrap().minimize(Minimize::Moves);
        let near = |end: usize, dice: &mut maps::Dice| end.saturating_sub(dice.below(3));
        let goal = (near(last.0, &mut dice), near(last.1, &mut dice));
        let query = Query::new().goal(goal).max_cost(8);
        let [packed, plain] = [Backend::Pieces, Backend::OnStates]
            .map(|backend| solved_by(backend, rule, grid, &query).map(|route| route.cost()));
        assert_eq!(packed, plain);
    });
}

fn collects_like_brute_force(cases: u32, rule: impl Tested + Clone, naive_rule: Rule) {
    let kinds = ["no route", "to a goal", "anywhere"];
    for_all_covering(cases, (maps::small_terrain(6), 0..14_usize), &kinds, |(mut map, count)| {
        let goals = map.dice.pick(&[0, 0, 3]);
        map.goals.truncate(goals);
        let grid = &map.grid();
        // Few levels can be painted whole, so most targets are cells that play can cross.
        let stops = naive::costs(&map, naive_rule, &[map.start], &[]).into_keys();
        let moves = stops.flat_map(|stop| naive::moves(&map, naive_rule, stop));
        let mut crossed = Vec::from_iter(moves.flat_map(|next| next.cells));
        crossed.push(map.open_cell());
        let targets = Vec::from_iter((0..count).map(|_| map.dice.pick(&crossed)));

        let rule = &Collect::cells(rule.clone(), grid, targets.iter().copied()).unwrap();
        let expected = match puzzles::collect(&map, naive_rule, &targets) {
            Finding::Costs(cost, _) => Some(cost),
            Finding::NoRoute => None,
            Finding::AtLeast(_) => solved_by(Backend::Wide, rule, grid, &Query::new())
                .map(|route| route.cost().length()),
        };
        for backend in [Backend::Tour, Backend::OnStates] {
            let route = solved_by(backend, rule, grid, &Query::new());
            assert_eq!(route.as_ref().map(|route| route.cost().length()), expected);
            let Some(route) = route else { continue };
            assert!(targets.iter().all(|&target| route.cells().contains(&target.into())));
            assert!(map.goals.is_empty() || grid.is_goal(*route.cells().last().unwrap()));
            let in_range = solved_by(backend, rule, grid, &Query::new().max_cost(route.cost()));
            assert_eq!(in_range.map(|same| same.cost()), Some(route.cost()));
        }
        kinds[expected.map_or(0, |_| 1 + usize::from(map.goals.is_empty()))]
    });
}

#[test]
fn collecting_on_any_terrain() {
    collects_like_brute_force(400, Roll::new().minimize(Minimize::Moves), Rule::RollMoves);
    collects_like_brute_force(200, Roll::new(), Rule::RollCells);
    collects_like_brute_force(100, Step::new(), Rule::Step);
    collects_like_brute_force(60, Step8::new(), Rule::Step8(2));
    collects_like_brute_force(60, Leap::knight(), naive::KNIGHT);
}

/// So few of the places matter that the kernel keeps only those.
#[test]
fn collecting_a_few_targets_on_a_larger_map() {
    fn check(rule: impl Tested, map: &mut Map) -> bool {
        let goals = map.dice.pick(&[0, 3]);
        map.goals.truncate(goals);
        let grid = &map.grid();
        let targets = Vec::from_iter((0..map.dice.below(5)).map(|_| map.open_cell()));
        let rule = &Collect::cells(rule, grid, targets.iter().copied()).unwrap();
        let [short, plain] = [Backend::Tour, Backend::Wide]
            .map(|backend| solved_by(backend, rule, grid, &Query::new()));
        assert_eq!(short.as_ref().map(|route| route.cost()), plain.map(|route| route.cost()));
        let Some(route) = short else { return false };
        assert!(targets.iter().all(|&target| route.cells().contains(&target.into())));
        assert!(map.goals.is_empty() || grid.is_goal(*route.cells().last().unwrap()));
        true
    }
    for_all_covering(150, maps::small_terrain(20), &[true, false], |mut map| {
        check(Roll::new(), &mut map.clone());
        check(Step8::new(), &mut map.clone());
        check(Step::new(), &mut map)
    });
}
