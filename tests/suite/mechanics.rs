//! A user's own mechanics.

use mazeroll::formats::{Glyph, Reader};
use mazeroll::{
    Contact, Direction, Effect, Grid, Mechanic, Movement, Pos, Query, Refusal, Roll, Searcher,
    Situation, Step, Tile, Verdict, audit,
};

use crate::support::{for_all, maps};

/// Has the effect of each tile of another grid, on a grid that has only its walls and portals.
struct Mimic(Grid);

impl Mechanic for Mimic {
    type State = ();

    fn enter(&self, _: &Grid, _: &mut (), Contact { cell, heading, .. }: Contact) -> Effect {
        match self.0.tile(cell) {
            Tile::Wall => Effect::Block,
            Tile::Stop => Effect::Stop,
            Tile::Pit => Effect::Forbid,
            Tile::Arrow(way) => Effect::Turn(way),
            Tile::Mirror(mirror) => Effect::Turn(mirror.reflect(heading)),
            Tile::Open => Effect::Floor,
            _ => Effect::Pass,
        }
    }
}

struct Idle;

impl Mechanic for Idle {
    type State = ();

    fn enter(&self, _: &Grid, _: &mut (), _: Contact) -> Effect {
        Effect::Pass
    }
}

/// Each move, with its end, its cost and its cells.
fn moves<M: Movement<State: From<Pos>, Move = Direction, Cost = u64>>(
    rule: M,
    grid: &Grid,
    from: Pos,
) -> Vec<(Direction, u64, Vec<Pos>)> {
    let (mut all, from) = (Vec::new(), &from.into());
    rule.moves(grid, from, |via, to, cost| {
        let mut cells = Vec::new();
        rule.trace(grid, from, &via, &to, |cell| cells.push(cell));
        assert_eq!(cells.last(), Some(&mazeroll::State::pos(&to)));
        all.push((via, cost, cells));
    });
    all
}

#[test]
fn a_mechanic_inherits_every_tile_and_can_stand_in_for_any() {
    for_all(300, maps::small_terrain(7), |mut map| {
        let grid = map.grid();
        // Its effects must replace whatever tile is there.
        let mut other = grid.clone();
        for pos in grid.positions().filter(|&pos| !matches!(grid.tile(pos), Tile::Portal(_))) {
            let tile =
                map.dice.pick(&[Tile::Open, Tile::Stop, Tile::Pit, Tile::Arrow(Direction::Up)]);
            other.set_tile(pos, tile).unwrap();
        }
        for from in grid.positions().filter(|&pos| grid.is_open(pos)) {
            let rolls = moves(Roll::new(), &grid, from);
            assert_eq!(moves(Roll::new().with(Idle), &grid, from), rolls);
            assert_eq!(moves(Roll::new().with(Mimic(grid.clone())), &other, from), rolls);
            assert_eq!(moves(Step::new().with(Idle), &grid, from), moves(Step::new(), &grid, from));
        }
    });
}

/// Counts the cells entered, and halts the ball on the one with this number.
struct Odometer(u64);

impl Mechanic for Odometer {
    type State = u64;

    fn enter(&self, _: &Grid, cells: &mut u64, _: Contact) -> Effect {
        *cells += 1;
        if *cells == self.0 { Effect::Stop } else { Effect::Pass }
    }
}

#[test]
fn a_loop_ends_if_the_state_ends_it_and_never_hangs() {
    let grid: Grid = "S>.<G".parse().unwrap();
    let start = &Situation::new((0, 0), 0);
    let after = Roll::new().with(Odometer(101)).play(&grid, start, Direction::Right);
    assert_eq!(after, Some(Situation::new((0, 1), 101)));
    assert_eq!(
        Roll::new().with(Odometer(0)).refusal(&grid, start, &Direction::Right),
        Refusal::Endless
    );
}

/// A wall `W` falls to the second knock, and the task is to have it down.
struct Knock;

impl Mechanic for Knock {
    type State = u8;

    fn enter(&self, grid: &Grid, knocks: &mut u8, contact: Contact) -> Effect {
        match grid.mark(contact.cell) {
            Some('W') if *knocks < 2 => *knocks += 1,
            Some('X') => return Effect::Forbid,
            _ => return Effect::Pass,
        }
        Effect::Block
    }

    fn is_done(&self, _: &Grid, situation: &Situation<u8>) -> Option<bool> {
        Some(*situation.state() == 2)
    }

    fn explanation(&self, _: &Grid, knocks: &u8, contact: Contact) -> Option<String> {
        Some(format!("not {} after {knocks} knocks", contact.cell))
    }
}

#[test]
fn a_change_without_a_step_is_a_move() {
    let read = |text| Reader::new().legend("WX", Glyph::Mark).read(text).unwrap().into_grid();
    for (rule, moves) in [(Roll::new().with(Knock), "rrr"), (Step::new().with(Knock), "rrrr")] {
        let route = Searcher::new(&rule).solve(&read("XSWG"), &Query::new()).unwrap().unwrap();
        assert_eq!((route.to_string().as_str(), route.cost()), (moves, 4));

        let level = audit(&rule, &read("XSW."), &Query::new()).unwrap();
        let grade = level.grade(&[Direction::Right, Direction::Left]).unwrap();
        assert_eq!(level.cost(), Some(2));
        assert_eq!(grade.verdict(), Verdict::Illegal { index: 1, reason: Refusal::Forbidden });
        assert_eq!(grade.explanation(), Some("not (0, 0) after 1 knocks"));
    }
}
