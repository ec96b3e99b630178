//! The kernels for crates and for keys, and plain A* behind them.

use proptest::prelude::*;

use super::support::maps::{self, Map};
use super::support::props::{Gait, Game};
use super::support::{cell, for_all_covering};
use crate::search::switch::in_tests::{Backend, forcing};
use crate::{Direction, Query, Searcher};

const KINDS: [&str; 3] = ["no route", "a route", "too many states"];

fn gaits() -> impl Strategy<Value = Gait> {
    prop::sample::select(vec![Gait::Step, Gait::RollCells, Gait::RollMoves])
}

fn without(mut map: Map, tiles: &str) -> Map {
    for cell in
        map.clone().cells().filter(|&cell| tiles.contains(map.tile(cell))).collect::<Vec<_>>()
    {
        map.set(cell, '.');
    }
    map
}

/// From the start, and from a few moves on, as a grade asks.
fn agrees(mut game: Game, kernel: Backend) -> &'static str {
    let (rule, grid) = (&game.rule(), &game.grid());
    let mut situation = game.start.player.into();
    let mut kind = KINDS[0];
    for _ in 0..2 {
        let Some(costs) = game.costs(3000) else { return KINDS[2] };
        let expected = game.least_cost(&costs);
        for backend in [kernel, Backend::OnStates] {
            let solve = |most| {
                let query = Query::from_start(Clone::clone(&situation)).max_cost(most);
                let (route, has_answered) =
                    forcing(backend, || Searcher::new(rule).solve(grid, &query));
                assert!(has_answered, "{backend:?} gave way");
                route.unwrap()
            };
            let route = solve(u64::MAX / 8);
            assert_eq!(
                route.as_ref().map(|route| route.cost()),
                expected,
                "{backend:?} on {game:?}"
            );
            let Some(route) = route else { continue };
            assert_eq!(game.replay(route.moves()), route.cost());
            assert!(solve(route.cost()).is_some());
            assert!(route.cost() == 0 || solve(route.cost() - 1).is_none());
            kind = KINDS[1];
        }
        for _ in 0..12 {
            let way = game.map.dice.below(4);
            if let Some(played) = game.play(&game.start, way) {
                situation = rule.play(grid, &situation, Direction::ALL[way]).unwrap();
                game.start = played.world;
            }
        }
        assert_eq!(cell(situation.pos()), game.start.player);
    }
    kind
}

#[test]
fn crates_on_any_terrain_without_pits_or_portals() {
    let kinds = prop::sample::select(vec!["$", "$$", "$$$", "$x", "$x", "$$x", "$$xx", "$xx"]);
    for_all_covering(
        900,
        (maps::small_terrain(6), gaits(), kinds),
        &KINDS[..2],
        |(map, gait, kinds)| {
            let game = Game::on(without(map, "O12"), gait, kinds);
            if game.start.crates.is_empty() { KINDS[2] } else { agrees(game, Backend::Crates) }
        },
    );
}

/// Random targets can seldom be met, so these are where random play has left the crates.
#[test]
fn crates_whose_targets_can_be_met() {
    let maps = maps::small_terrain(7).prop_filter("roomy", |map| map.rows.min(map.cols) > 3);
    for_all_covering(250, (maps, gaits(), 2..6_usize), &[true], |(map, gait, crates)| {
        let mut game = Game::on(without(map, "O12"), gait, &"$".repeat(crates));
        let mut world = game.start.clone();
        for _ in 0..150 {
            let way = game.map.dice.below(4);
            world = game.play(&world, way).map_or(world, |played| played.world);
        }
        if world.crates.is_empty() {
            return false;
        }
        game.targets = world.crates;
        game.map.goals = game.map.dice.pick(&[vec![], vec![world.player]]);
        let query = Query::new().state_limit(30_000);
        let solve =
            |backend| forcing(backend, || Searcher::new(game.rule()).solve(&game.grid(), &query)).0;
        let Ok(plain) = solve(Backend::OnStates) else { return false };
        let route = solve(Backend::Crates).unwrap().unwrap();
        assert_eq!(game.replay(route.moves()), plain.unwrap().cost());
        route.cost() > 15
    });
}

#[test]
fn keys_on_any_terrain() {
    let kinds =
        prop::sample::select(vec!["aA", "abAB", "aabAABC", "abcdABCD", "abcde", "abcABBCC"]);
    let maps = prop_oneof![
        maps::small_terrain(7),
        maps::mazes().prop_filter("small", |it| it.rows * it.cols < 250)
    ];
    for_all_covering(600, (maps, kinds), &KINDS[..2], |(map, kinds)| {
        let mut game = Game::on(map, Gait::Step, kinds);
        let is_no_portal = |&cell: &_, _: &mut char| !game.map.tile(cell).is_ascii_digit();
        game.start.keys.retain(is_no_portal);
        game.start.doors.retain(is_no_portal);
        agrees(game, Backend::Keys)
    });
}
