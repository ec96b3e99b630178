//! Units larger than a cell. The search on states plays the rule's own moves, and the other back ends
//! search the floor that is worked out from them.

use super::questions::{Unit, ask_unit};
use super::support::maps::{self, Map};
use super::support::naive::{self, Rule};
use super::support::{Tested, for_all, table};
use super::trial::{Duty, Terrain};
use super::weights::{EIGHT_WAYS, FOUR_WAYS};
use super::{OCTILE, ON_CELLS, ON_STATES, TO_CELLS, TO_GOALS};
use crate::grid::{Clearance, Footing};
use crate::search::switch::in_tests::Backend;
use crate::{CornerCutting, Direction, Step, Step8, Tile, Weighted};

const JUMP: Duty = Duty(Backend::JumpPoints, TO_CELLS, Terrain::ALL);

fn ask<M: Tested>(size: usize, rule: &dyn Fn(&Map) -> M, naive_rule: Rule, duties: &[Duty]) {
    ask_unit(maps::roomy(size), 80, Unit { rule, naive_rule, size }, duties);
}

#[test]
fn four_ways() {
    let duties = [Duty(Backend::Hadlock, TO_GOALS, Terrain::ALL), JUMP, ON_CELLS, ON_STATES];
    for size in [2, 3, 6] {
        ask(size, &|_| Step::new().unit_size(size), Rule::Step, &duties);
    }
}

#[test]
fn eight_ways() {
    ask(2, &|_| Step8::new().unit_size(2), Rule::Step8(2), &[JUMP, OCTILE, ON_CELLS, ON_STATES]);
    for (cutting, free_sides) in [(CornerCutting::PastOneWall, 1), (CornerCutting::Always, 0)] {
        for size in [2, 3] {
            let rule = |_: &Map| Step8::new().corner_cutting(cutting).unit_size(size);
            ask(size, &rule, Rule::Step8(free_sides), &[OCTILE, ON_CELLS, ON_STATES]);
        }
    }
}

#[test]
fn over_weights() {
    let rule = |map: &Map| Weighted::from_table(table(map, naive::rare_mud)).unit_size(2);
    ask(2, &rule, Rule::Weighted(naive::rare_mud), FOUR_WAYS);
    ask(2, &|map| rule(map).eight_ways(), Rule::Weighted8(naive::rare_mud, 2), EIGHT_WAYS);
}

#[test]
fn a_patched_floor_is_the_plain_footing() {
    for_all(200, (maps::roomy(3), 2..5_usize), |(mut map, size)| {
        let mut grid = map.grid();
        let mut clearance = Clearance::default();
        for _ in 0..10 {
            let footing = Footing { grid: &grid, size };
            let floor = clearance.floor(footing).unwrap();
            for pos in grid.positions() {
                let expected = match footing.tile(pos) {
                    Tile::Pit => Tile::Wall,
                    Tile::Stop => Tile::Open,
                    tile => tile,
                };
                assert_eq!(floor.tile(pos), expected, "at {pos}");
                for side in [Direction::Down, Direction::Right] {
                    assert_eq!(floor.has_thin_wall(pos, side), footing.has_thin_wall(pos, side));
                }
            }
            (0..map.dice.below(9)).for_each(|_| map.edit_at_random(&mut grid));
        }
    });
}
