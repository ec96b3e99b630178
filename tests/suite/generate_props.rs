//! Ice with props, and what every ice level must be.

use std::collections::BTreeSet;
use std::panic::catch_unwind;

use mazeroll::generate::{IceOrder, Order, RuleOrder};
use mazeroll::{Direction, ErrorKind, Grid, Pos, Prop, Props, Query, Searcher, Step, Tile, audit};

use crate::support::assert_fails;

fn assert_nothing_is_sealed(grid: &Grid) {
    let mut reached = BTreeSet::new();
    let mut pending = vec![grid.start().unwrap()];
    while let Some(cell) = pending.pop() {
        if grid.is_open(cell) && reached.insert(cell) {
            pending.extend(Direction::ALL.into_iter().filter_map(|side| grid.neighbor(cell, side)));
        }
    }
    assert!(grid.positions().all(|cell| !grid.is_open(cell) || reached.contains(&cell)), "{grid}");
}

#[test]
fn each_prop_matters_and_every_best_solution_uses_it() {
    let order = || IceOrder::new(7, 7);
    for (order, expected) in [
        (order().crates(2), "crate crate"),
        (order().crates(1).targets(1).moves(5..=9).unique(true), "crate target"),
        (order().keys(1).doors(2).goal_stops(true), "door door key"),
        (order().switches(1).pits(1), "gate switch"),
        (order().open_gates(1).walls(9), "open-gate switch"),
        (order().cracks(1), "crack"),
        (order().mirrors(2), "mirror mirror"),
    ] {
        let rule = order.rule().with(Props::new());
        let cost = |grid: &Grid| {
            Searcher::new(&rule).solve(grid, &Query::new()).unwrap().map(|it| it.cost())
        };
        for level in order.levels(3, 3) {
            let grid = level.unwrap().grid;
            assert_nothing_is_sealed(&grid);
            let mirrors = grid.positions().filter(|&pos| matches!(grid.tile(pos), Tile::Mirror(_)));
            let things = grid.props().map(|(pos, prop)| (pos, Some(prop)));
            let things = Vec::from_iter(things.chain(mirrors.map(|pos| (pos, None))));
            let mut names =
                Vec::from_iter(things.iter().map(|it| it.1.map_or("mirror", Prop::name)));
            names.sort_unstable();
            assert_eq!(names.join(" "), expected);

            let whole = audit(&rule, &grid, &Query::new()).unwrap();
            for (pos, prop) in things {
                let mut without = grid.clone();
                prop.into_iter().for_each(|prop| without.set_prop(pos, prop, false).unwrap());
                without.set_tile(pos, Tile::Open).unwrap();
                assert_ne!(cost(&without), whole.cost(), "{pos} in\n{grid}");
                for route in whole
                    .optimal_routes()
                    .map(Result::unwrap)
                    .filter(|_| prop != Some(Prop::Target))
                {
                    let is_pushed =
                        (0..route.moves().len()).any(|it| route.pushed(it).first() == Some(&pos));
                    assert!(
                        if prop == Some(Prop::Crate) {
                            is_pushed
                        } else {
                            route.cells().contains(&pos)
                        },
                        "{grid}"
                    );
                }
            }
        }
    }
}

#[test]
fn props_may_be_left_idle() {
    let order = IceOrder::new(6, 6).keys(2).doors(0).cracks(4).moves(1..=1);
    assert_fails(order.level(1, 0), ErrorKind::InvalidOption, "each key has a door");
    assert_eq!(order.every_prop_matters(false).level(1, 0).unwrap().props().count(), 6);
}

#[test]
fn an_order_that_cannot_hold_says_why() {
    let order = || IceOrder::new(5, 5);
    for (order, words) in [
        (order().targets(1), "1 targets need as many crates, not 0"),
        (order().gates(1).switches(0), "no gate without a switch"),
        (order().crates(usize::MAX).cracks(2), "25 cells cannot hold"),
        (IceOrder::new(9, 9).keys(20), "at most 19 keys"),
    ] {
        assert_fails(order.level(1, 0), ErrorKind::InvalidOption, words);
    }
    let too_short = order().crates(3).moves(1..=2).attempts(200).level(1, 0);
    assert_fails(too_short, ErrorKind::OrderNotMet, "props or mirrors that do not matter");
}

#[test]
fn no_floor_is_sealed_off() {
    for (order, walls) in [
        (IceOrder::new(8, 8).moves(6..), None),
        (IceOrder::new(8, 8).pits(4).stops(2), None),
        (IceOrder::new(8, 8).walls(30), Some(30)),
        (IceOrder::new(60, 60).walls(1000), Some(1000)),
    ] {
        for grid in order.levels(5, 12).map(|level| level.unwrap().grid) {
            assert_nothing_is_sealed(&grid);
            assert!(walls.is_none_or(|walls| grid.to_string().matches('#').count() == walls));
        }
    }
}

#[test]
fn an_order_can_judge_the_solution() {
    let two_pushes = |route: &mazeroll::Route| {
        (0..route.moves().len()).filter(|&it| !route.pushed(it).is_empty()).count() == 2
    };
    let order = IceOrder::new(6, 6).crates(1).accept(move |_, route| two_pushes(route));
    for grid in order.levels(1, 4).map(|level| level.unwrap().grid) {
        let route = Searcher::new(order.rule().with(Props::new()))
            .solve(&grid, &Query::new())
            .unwrap()
            .unwrap();
        assert_eq!((0..route.moves().len()).filter(|&it| !route.pushed(it).is_empty()).count(), 2);
    }

    let order =
        IceOrder::new(6, 6).moves(3..).accept(|_, route| route.to_string().starts_with("ul"));
    let route = Searcher::new(order.rule()).solve(&order.level(1, 0).unwrap(), &Query::new());
    assert!(route.unwrap().unwrap().to_string().starts_with("ul"));

    let order = RuleOrder::new(5, 5, Step::new())
        .accept(|_, route| route.cells().contains(&Pos::new(2, 2)));
    let route = Searcher::new(Step::new()).solve(&order.level(1, 0).unwrap(), &Query::new());
    assert!(route.unwrap().unwrap().cells().contains(&Pos::new(2, 2)));
    let never = IceOrder::new(4, 4).attempts(50).accept(|_, _| false).level(1, 0);
    assert_fails(never, ErrorKind::OrderNotMet, "a solution that was not accepted");
}

#[test]
fn a_panic_in_the_test_of_an_order_can_be_caught() {
    let order = IceOrder::new(4, 4).accept(|_, _| panic!("the test's own fault"));
    assert!(catch_unwind(|| order.level(1, 0)).is_err());
    assert!(catch_unwind(move || order.level(1, 0)).is_err());
}
