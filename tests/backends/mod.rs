//! Every back end, forced in turn, against the naive solver.
//!
//! Each test lists what each back end must have answered, and on what terrain. One that gave way
//! would otherwise pass on the answers of the next.

mod boards;
mod choices;
mod extremes;
mod oracle;
mod prepared;
mod props;
mod puzzles;
mod questions;
mod regions;
mod rolling;
mod steering;
#[allow(dead_code, reason = "the suite uses the rest")]
#[path = "../suite/support/mod.rs"]
mod support;
mod trial;
mod units;
mod updates;
mod weights;

use proptest::prelude::*;

use crate::search::switch::in_tests::Backend;
use crate::{
    CornerCutting, Grid, InMoves, Leap, Minimize, Movement, Pos, Roll, Step, Step8, Weighted,
};
use crate::{Luck, count_luck, decision_count};
use questions::{ask_everything, ask_on};
use support::maps::{self, Map};
use support::naive::{self, Rule};
use support::{Tested, cell, for_all};
use trial::{Ask, Duty, Terrain, Trial};

fn any_map() -> impl Strategy<Value = Map> {
    prop_oneof![
        3 => maps::plain(),
        4 => maps::plain_with_terrain(),
        1 => maps::thin_mazes(),
        2 => maps::mazes_with_tiles(),
        6 => maps::small_terrain(9),
        2 => maps::sparse(),
    ]
}

/// Routes to goal cells.
const TO_CELLS: &[Ask] = &[
    Ask::Distance,
    Ask::Route,
    Ask::MaxCost,
    Ask::Budget,
    Ask::Partial,
    Ask::GoalsTogether,
    Ask::GoalsApart,
    Ask::Condition,
    Ask::SeveralStarts,
];
const TO_ONE_GOAL: &[Ask] = TO_CELLS.split_at(5).0;
const TO_GOALS: &[Ask] = TO_CELLS.split_at(7).0;
const FROM_ONE_START: &[Ask] = TO_CELLS.split_at(8).0;
const BUT_GRAPHS: &[Ask] = Ask::OF_A_RULE.split_at(16).0;

const OCTILE: Duty = Duty(Backend::OctileAStar, TO_GOALS, Terrain::ALL);
const ON_CELLS: Duty = Duty(Backend::OnCells, Ask::OF_A_RULE, Terrain::ALL);
const ON_STATES: Duty = Duty(Backend::OnStates, Ask::OF_A_RULE, Terrain::ALL);
const WIDE_COSTS: Duty = Duty(Backend::Wide, BUT_GRAPHS, Terrain::ALL);

#[test]
fn rolling() {
    let duties = [
        Duty(Backend::Roll, TO_CELLS, Terrain::ALL),
        Duty(Backend::Roll, &[Ask::GoalTest, Ask::Nearest], Terrain::ALL),
        ON_CELLS,
        ON_STATES,
        WIDE_COSTS,
    ];
    ask_everything(200, Roll::new(), Rule::RollCells, &duties);
    ask_everything(100, Roll::new().minimize(Minimize::Moves), Rule::RollMoves, &duties);
}

#[test]
fn stepping_four_ways() {
    let duties = [
        Duty(Backend::Corridors, TO_ONE_GOAL, Terrain::ALL),
        Duty(Backend::Hadlock, TO_GOALS, Terrain::ALL),
        Duty(Backend::JumpPoints, TO_CELLS, Terrain::ALL),
        Duty(Backend::Dial, &[Ask::Route, Ask::GoalTest, Ask::Partial], Terrain::ALL),
        ON_CELLS,
        ON_STATES,
        WIDE_COSTS,
    ];
    let maps = prop_oneof![6 => any_map(), 1 => maps::mazes_with_tiles()];
    ask_on(maps, 170, Step::new(), Rule::Step, &duties);
}

#[test]
fn stepping_eight_ways() {
    const IN_MAZES: &[Terrain] = &[Terrain::Walls, Terrain::ThinWalls];
    let duties = [
        Duty(Backend::Corridors, TO_ONE_GOAL, IN_MAZES),
        Duty(Backend::JumpPoints, TO_CELLS, Terrain::ALL),
        OCTILE,
        ON_CELLS,
        ON_STATES,
        WIDE_COSTS,
    ];
    ask_everything(120, Step8::new(), Rule::Step8(2), &duties);
}

#[test]
fn cutting_corners() {
    for (cutting, free_sides) in [(CornerCutting::PastOneWall, 1), (CornerCutting::Always, 0)] {
        let rule = Step8::new().corner_cutting(cutting);
        ask_everything(60, rule, Rule::Step8(free_sides), &[OCTILE, ON_CELLS]);
    }
}

#[test]
fn measured_in_moves() {
    let duties = [Duty(Backend::Corridors, TO_ONE_GOAL, &[Terrain::Walls]), ON_CELLS, ON_STATES];
    ask_everything(60, InMoves(Step8::new()), Rule::Step8InMoves(2), &duties);

    let muddy = Weighted::new(|pos| naive::rare_mud(cell(pos))).least_weight(3);
    let cutting = muddy.clone().eight_ways().corner_cutting(CornerCutting::Always);
    ask_everything(40, InMoves(cutting), Rule::Step8InMoves(0), &[ON_CELLS, ON_STATES]);
    ask_everything(40, InMoves(muddy), Rule::Step, &[ON_CELLS, ON_STATES]);
    ask_everything(40, InMoves(Roll::new()), Rule::RollMoves, &[ON_CELLS, ON_STATES]);
}

const LOPSIDED: &[(isize, isize)] = &[(0, 5), (-2, 0), (1, -1), (4, -3), (0, -1), (0, 0)];

/// These reach the edges of the patch that a cell's moves are gathered in.
const WIDE: &[(isize, isize)] = &[(-3, -3), (-3, 4), (4, -3), (3, 4), (4, 3), (0, -1)];

#[test]
fn leaping() {
    let duties = [ON_CELLS, ON_STATES];
    ask_everything(50, Leap::knight(), naive::KNIGHT, &duties);
    for offsets in [LOPSIDED, WIDE] {
        ask_everything(40, Leap::new(offsets.iter().copied()), Rule::Leap(offsets), &duties);
    }
}

/// A user's rule with the moves, the bound and the cells of another.
struct Guided<M>(M);

impl<M: Movement<State = Pos>> Movement for Guided<M> {
    type State = Pos;
    type Move = M::Move;
    type Cost = M::Cost;

    fn moves(&self, grid: &Grid, from: &Pos, emit: impl FnMut(M::Move, Pos, M::Cost)) {
        self.0.moves(grid, from, emit);
    }

    fn lower_bound(&self, grid: &Grid, from: &Pos, goal: Pos) -> M::Cost {
        self.0.lower_bound(grid, from, goal)
    }

    fn trace(&self, grid: &Grid, from: &Pos, via: &M::Move, to: &Pos, visit: impl FnMut(Pos)) {
        self.0.trace(grid, from, via, to, visit);
    }
}

#[test]
fn a_users_rule() {
    let duties = [Duty(Backend::BitboardBfs, FROM_ONE_START, Terrain::ALL), ON_STATES, WIDE_COSTS];
    ask_everything(50, Guided(Leap::knight()), naive::KNIGHT, &duties);
    for offsets in [LOPSIDED, WIDE] {
        let rule = Guided(Leap::new(offsets.iter().copied()));
        ask_everything(40, rule, Rule::Leap(offsets), &duties[..1]);
    }
    ask_everything(60, Guided(Roll::new()), Rule::RollCells, &duties[1..]);
    ask_everything(40, Guided(Step8::new()), Rule::Step8(2), &duties[1..]);
}

#[test]
fn decisions() {
    const BOTH: &[Ask] = &[Ask::Decisions, Ask::DecisionsToSeveral];
    let trial = Trial::new(&[
        Duty(Backend::Corridors, BOTH, Terrain::ALL),
        Duty(Backend::Forks, BOTH, Terrain::ALL),
        Duty(Backend::OnCells, BOTH, Terrain::ALL),
    ]);
    let maps = prop_oneof![2 => any_map(), 1 => maps::mazes(), 1 => maps::thin_mazes(), 1 => maps::mazes_with_tiles()];
    for_all(300, maps, |mut map| {
        map.goals.truncate(1);
        let grid = map.grid();
        let expected = naive::fewest_decisions(&map);
        trial.each_backend(Ask::Decisions, &map, || {
            assert_eq!(decision_count(&grid, map.start, map.goals[0]).unwrap(), expected);
        });

        let more_goals = [map.open_cell(), map.open_cell()];
        map.goals.extend(more_goals);
        let grid = map.grid();
        let expected = naive::fewest_decisions(&map);
        trial.each_backend(Ask::DecisionsToSeveral, &map, || {
            let luck = count_luck(&grid, expected.unwrap_or(0)).unwrap();
            assert_eq!(luck == Luck::Impressed, expected.is_some());
        });
    });
    trial.assert_duties_done();
}
