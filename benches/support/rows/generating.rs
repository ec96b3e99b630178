//! Levels made to order. A query is one level.

use mazeroll::generate::{IceOrder, MazeOrder, Order, RuleOrder};
use mazeroll::{Direction, Grid, Minimize, Query, Roll, Tile, audit};

use crate::support::catalog::{Catalog, Side, each};
use crate::support::maps::Dice;

const GROUP: &str = "generating";

pub fn add(catalog: &mut Catalog) {
    let plain = IceOrder::new(10, 11).moves(8..=12).unique(true);
    let tiled = plain.clone().stops(2).pits(2).arrows(2).portals(1);
    let ice = || levels("plain ice", IceOrder::new(10, 11).moves(8..=12).unique(true), 200);

    let ours = tiled.clone();
    catalog.yardstick(GROUP, "ice with eight tiles", move || {
        let mut dice = Dice::new(0);
        vec![
            levels("IceOrder", ours, 200),
            each("trial and error", &[(); 200], move |()| by_luck(&mut dice)),
        ]
    });
    let mattering = tiled.every_tile_matters(true);
    catalog.yardstick(GROUP, "ice with eight tiles that all matter", move || {
        vec![levels("IceOrder", mattering, 200), ice()]
    });

    let mazes = MazeOrder::new(15, 15).random_ends(true);
    let deciding = mazes.clone().decisions_in(3..=6);
    catalog.yardstick(GROUP, "15² mazes with 3 to 6 decisions and random ends", move || {
        vec![levels("MazeOrder", deciding, 200), ice()]
    });
    catalog.yardstick(GROUP, "15² mazes without a route", move || {
        vec![levels("MazeOrder", mazes.unsolvable(true), 200), ice()]
    });
    catalog.yardstick(GROUP, "three pieces that all matter, 8², 8 to 12 moves", move || {
        let order = RuleOrder::pieces(8, 8, 3).moves(8..=12).every_mark_matters(true);
        vec![levels("RuleOrder", order, 20), levels("plain ice", plain, 20)]
    });
    let small = || IceOrder::new(8, 8).moves(8..=14);
    for (name, order) in [
        ("two crates", small().crates(2)),
        ("two crates and two targets", small().crates(2).targets(2)),
        ("two keys and doors", small().keys(2)),
        ("a switch and two gates", small().gates(1).open_gates(1)),
        ("a crack", small().cracks(1)),
        ("two mirrors", small().mirrors(2)),
        ("one of each prop", small().crates(1).keys(1).switches(1).cracks(1).mirrors(1)),
    ] {
        catalog.yardstick("generating with props", name, move || {
            vec![levels("IceOrder", order, 10), levels("plain ice", small(), 10)]
        });
    }
}

/// On one thread.
fn levels(name: &'static str, order: impl Order + 'static, count: u64) -> Side {
    let indices = Vec::from_iter(0..count);
    each(name, &indices, move |index| Some(order.level(1, index).unwrap().rows() as f64))
}

/// Audits random layouts with the same tiles until one meets the order.
fn by_luck(dice: &mut Dice) -> Option<f64> {
    loop {
        let mut grid = Grid::from_fn(10, 11, |_| dice.below(6) == 0).unwrap();
        let mut cells = Vec::new();
        while cells.len() < 10 {
            let cell = dice.open_cell(&grid);
            if !cells.contains(&cell) {
                cells.push(cell);
            }
        }
        let [first, second] = [(); 2].map(|()| Tile::Arrow(Direction::ALL[dice.below(4)]));
        let tiles =
            [Tile::Stop, Tile::Stop, Tile::Pit, Tile::Pit, first, second, Tile::Portal(cells[7])];
        for (&cell, tile) in cells.iter().zip(tiles) {
            grid.set_tile(cell, tile).unwrap();
        }
        let query = Query::from_start(cells[8]).goal(cells[9]);
        let level = audit(Roll::new().minimize(Minimize::Moves), &grid, &query).unwrap();
        if matches!(level.cost(), Some(8..=12)) && level.route_count().exact() == Some(1) {
            return Some(grid.rows() as f64);
        }
    }
}
