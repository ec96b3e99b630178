//! Runs a check under each back end, and keeps the score of who answered what.

use std::cell::RefCell;
use std::collections::BTreeSet;
use std::panic::{AssertUnwindSafe, catch_unwind};

use super::support::maps::{Dice, Map};
use crate::search::switch::in_tests::Backend;
use crate::search::switch::in_tests::forcing;
use crate::space::scratch::hash_until;

/// A question, or an option of one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Ask {
    Distance,
    Route,
    GoalsTogether,
    GoalsApart,
    SeveralStarts,
    GoalTest,
    MaxCost,
    Budget,
    Condition,
    Estimate,
    Partial,
    StartCosts,
    Nearest,
    Alphabetical,
    CostField,
    FlowFromAnywhere,
    FlowFromStart,
    Branches,
    Audit,
    Decisions,
    DecisionsToSeveral,
    Regions,
}

impl Ask {
    /// All that can be asked under any rule.
    pub const OF_A_RULE: &[Self] = &[
        Self::Distance,
        Self::Route,
        Self::GoalsTogether,
        Self::GoalsApart,
        Self::SeveralStarts,
        Self::GoalTest,
        Self::MaxCost,
        Self::Budget,
        Self::Condition,
        Self::Estimate,
        Self::Partial,
        Self::StartCosts,
        Self::Nearest,
        Self::Alphabetical,
        Self::CostField,
        Self::Branches,
        Self::FlowFromAnywhere,
        Self::FlowFromStart,
        Self::Audit,
    ];
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Terrain {
    /// Nothing else.
    Walls,
    Stops,
    Pits,
    Arrows,
    Portals,
    ThinWalls,
}

impl Terrain {
    pub const ALL: &[Self] =
        &[Self::Walls, Self::Stops, Self::Pits, Self::Arrows, Self::Portals, Self::ThinWalls];

    fn of(map: &Map) -> BTreeSet<Self> {
        let of_tile = |tile: &char| match tile {
            '.' | '#' => None,
            '_' => Some(Self::Stops),
            'O' => Some(Self::Pits),
            '1'..='9' => Some(Self::Portals),
            _ => Some(Self::Arrows),
        };
        let mut kinds = BTreeSet::from_iter(map.tiles.iter().flatten().filter_map(of_tile));
        if !map.thin_walls.is_empty() {
            kinds.insert(Self::ThinWalls);
        }
        if kinds.is_empty() {
            kinds.insert(Self::Walls);
        }
        kinds
    }
}

/// A back end must answer each of these questions on each of these terrains.
#[derive(Clone, Copy)]
pub struct Duty(pub Backend, pub &'static [Ask], pub &'static [Terrain]);

pub struct Trial {
    duties: Vec<Duty>,
    dice: RefCell<Dice>,
    answered: RefCell<BTreeSet<(Backend, Ask, Terrain)>>,
}

impl Trial {
    pub fn new(duties: &[Duty]) -> Self {
        Self { duties: duties.to_vec(), dice: RefCell::new(Dice(0)), answered: RefCell::default() }
    }

    /// Runs the `check` once for each back end that has the question among its duties.
    pub fn each_backend(&self, ask: Ask, map: &Map, mut check: impl FnMut()) {
        self.run(ask, map, &mut check);
    }

    fn run(&self, ask: Ask, map: &Map, check: &mut dyn FnMut()) {
        let terrains = Terrain::of(map);
        // On maps this small, tables would always be arrays.
        hash_until(self.dice.borrow_mut().pick(&[None, None, Some(5), Some(usize::MAX)]));
        for &Duty(backend, ..) in self.duties.iter().filter(|duty| duty.1.contains(&ask)) {
            let (outcome, has_answered) =
                forcing(backend, || catch_unwind(AssertUnwindSafe(&mut *check)));
            assert!(outcome.is_ok(), "{backend:?} is wrong about {ask:?}");
            if has_answered {
                let done = terrains.iter().map(|&terrain| (backend, ask, terrain));
                self.answered.borrow_mut().extend(done);
            }
        }
    }

    pub fn assert_duties_done(&self) {
        let answered = self.answered.borrow();
        for &Duty(backend, asks, terrains) in &self.duties {
            for &ask in asks {
                for &terrain in terrains {
                    let is_done = answered.contains(&(backend, ask, terrain));
                    assert!(is_done, "{backend:?} never answered {ask:?} among {terrain:?}");
                }
            }
        }
    }
}
