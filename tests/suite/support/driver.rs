//! `Steer`, naively: a driver goes one cell at a time, and may turn or finish only after a long
//! enough run.

use std::collections::BTreeMap;

use mazeroll::{Direction, Pos, Pose, Steer};
use proptest::prelude::*;

use super::cell;
use super::maps::{Cell, Map};
use super::naive::{self, Length, ONE};

#[derive(Clone, Copy, Debug)]
pub struct Driver {
    turn_cost: u32,
    min_run: u32,
    max_run: Option<u32>,
    u_turns: bool,
    /// The way that it faces at the start.
    facing: Option<usize>,
    ground: Ground,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Ground {
    Even,
    Free,
    Weighted,
}

/// A cell, the heading and the cells run that way.
type Place = (Cell, Option<usize>, u32);

impl Driver {
    pub fn any() -> impl Strategy<Value = Self> {
        let turn_cost = prop_oneof![4 => 0..20_u32, 1 => Just(1000)];
        let runs = (1..4_u32, prop::option::of(1..7_u32));
        let grounds = vec![Ground::Even, Ground::Free, Ground::Weighted, Ground::Weighted];
        let facing = prop::option::of(0..4_usize);
        (turn_cost, runs, any::<bool>(), facing, prop::sample::select(grounds)).prop_map(
            |(turn_cost, (min_run, max_run), u_turns, facing, ground)| Self {
                turn_cost,
                min_run,
                max_run,
                u_turns,
                facing,
                ground,
            },
        )
    }

    /// The library's rule with the same options.
    pub fn rule(self) -> Steer {
        let rule = match self.ground {
            Ground::Even => Steer::new(),
            Ground::Free => Steer::fewest_turns(),
            Ground::Weighted => {
                Steer::new().weights::<fn(Pos) -> u32>(|pos| naive::weight(cell(pos)))
            }
        };
        let rule = rule.turn_cost(self.turn_cost).min_run(self.min_run).u_turns(self.u_turns);
        self.max_run.into_iter().fold(rule, Steer::max_run)
    }

    pub fn start(self, at: Cell) -> Pose {
        self.facing.map_or(at.into(), |way| Pose::new(at, Direction::ALL[way]))
    }

    /// The least cost of finishing on each cell.
    pub fn arrivals(self, map: &Map, starts: &[Cell]) -> BTreeMap<Cell, Length> {
        let starts = Vec::from_iter(starts.iter().map(|&at| (at, self.facing, 0)));
        let drives = |from| (0..4).filter_map(|way| self.drive(map, from, way)).collect();
        let mut arrivals = BTreeMap::new();
        for ((at, _, run), cost) in naive::least_costs(&starts, drives) {
            if self.may_turn(run) {
                let least = arrivals.entry(at).or_insert(cost);
                *least = cost.min(*least);
            }
        }
        arrivals
    }

    fn may_turn(self, run: u32) -> bool {
        run == 0 || run >= self.min_run
    }

    fn drive(self, map: &Map, (at, heading, run): Place, way: usize) -> Option<(Place, Length)> {
        let turns = match heading {
            Some(heading) if heading + way == 3 => 2,
            Some(heading) if heading != way => 1,
            _ => 0,
        };
        let next_run = if turns == 0 { run + 1 } else { 1 };
        let is_allowed = (turns == 0 || self.may_turn(run))
            && (turns < 2 || self.u_turns)
            && self.max_run.is_none_or(|most| next_run <= most);
        let cells = naive::step(map, at, way).filter(|_| is_allowed)?;
        let weight = match self.ground {
            Ground::Even => 1,
            Ground::Free => 0,
            Ground::Weighted => naive::weight(cells[0]),
        };
        // Without a limit, all runs that are long enough are alike.
        let counted_run = next_run.min(self.max_run.unwrap_or(self.min_run));
        let place = (*cells.last()?, Some(way), counted_run);
        Some((place, u64::from(turns * self.turn_cost + weight) * ONE))
    }
}
