//! Rules inside rules: chosen at run time, or measured in moves.

use std::fmt::Debug;

use mazeroll::formats::Bearing;
use mazeroll::{
    AnyRule, Compass, Direction, Grid, InMoves, Movement, Octile, Pos, Query, Refusal, Roll,
    Searcher, Steer, Step, Step8, Verdict, Weighted, Weights, audit, regions,
};

use crate::support::naive::{self, Rule};
use crate::support::{Length, SOLVABLE_OR_NOT, cell, for_all_covering, grid, maps};

/// Walks, but never into a marked cell.
#[derive(Clone)]
struct LockedOut;

impl Movement for LockedOut {
    type State = Pos;
    type Move = Direction;
    type Cost = u64;

    fn moves(&self, grid: &Grid, from: &Pos, mut emit: impl FnMut(Direction, Pos, u64)) {
        Step::new().moves(grid, from, |way, to, cost| {
            if grid.mark(to).is_none() {
                emit(way, to, cost);
            }
        });
    }

    fn trace(&self, grid: &Grid, from: &Pos, via: &Direction, to: &Pos, visit: impl FnMut(Pos)) {
        Step::new().trace(grid, from, via, to, visit);
    }

    fn refusal(&self, grid: &Grid, from: &Pos, via: &Direction) -> Refusal {
        Step::new().refusal(grid, from, via)
    }

    fn explanation(&self, grid: &Grid, &from: &Pos, &via: &Direction) -> Option<String> {
        let door = grid.mark(grid.neighbor(from, via)?)?;
        Some(format!("door {door} is locked"))
    }
}

fn answers_as<M>(rule: M, naive_rule: Rule)
where
    M: Movement<State = Pos, Move: Bearing> + Clone + Send + Sync + 'static,
{
    let rule = AnyRule::new(rule).clone();
    for_all_covering(150, maps::small_terrain(9), SOLVABLE_OR_NOT, |mut map| {
        let grid = map.grid();
        let costs = naive::costs(&map, naive_rule, &[map.start], &[]);
        let expected = naive::distance(&map, naive_rule, map.start);
        let mut searcher = Searcher::new(&rule);
        for query in [Query::new(), Query::new().alphabetical()] {
            let route = searcher.solve(&grid, &query).unwrap();
            assert_eq!(route.as_ref().map(|route| route.cost().length()), expected);
            let Some(route) = route else { continue };
            let grade = audit(&rule, &grid, &query).unwrap().grade(route.moves()).unwrap();
            assert_eq!((grade.verdict(), grade.route()), (Verdict::Optimal, &route));
        }
        let flow = searcher.flow_field(&grid, &Query::from_anywhere()).unwrap();
        assert_eq!(flow.cost(map.start).map(Length::length), expected);

        // Under a rule with whole costs, these lie between two of them.
        let [range, head_start] = [9, 2].map(|most| Octile::new(map.dice.below(most) as u32, 1));
        for first in [Octile::new(0, 0), head_start] {
            let query = Query::from_starts_with_costs([(map.start, first)]).max_cost(range);
            let field = searcher.cost_field(&grid, &query).unwrap();
            for at in map.cells() {
                let total = costs.get(&at).map(|cost| cost + first.length());
                let in_range = total.filter(|&cost| cost <= range.length());
                assert_eq!(field.cost(at).map(Length::length), in_range, "{at:?}");
            }
        }
        let reach = regions(&rule, &grid).unwrap();
        assert!(map.cells().all(|at| reach.can_reach(map.start, at) == costs.contains_key(&at)));
        expected.is_some()
    });
}

#[test]
fn a_rule_chosen_at_run_time_gives_its_own_answers() {
    let muddy = Weighted::new(|pos| naive::weight(cell(pos))).least_weight(1);
    answers_as(Roll::new(), Rule::RollCells);
    answers_as(Step::new(), Rule::Step);
    answers_as(Step8::new(), Rule::Step8(2));
    answers_as(InMoves(Step8::new()), Rule::Step8InMoves(2));
    answers_as(muddy.clone(), Rule::Weighted(naive::weight));
    answers_as(muddy.eight_ways(), Rule::Weighted8(naive::weight, 2));
    answers_as(LockedOut, Rule::Step);
}

#[test]
fn the_rule_inside_can_be_edited() {
    let weights = Weights::from_rows([[1, 5]]).unwrap();
    let mut searcher = Searcher::new(AnyRule::new(Weighted::from_table(weights)));
    assert!(searcher.rule_mut().downcast_mut::<Step>().is_none());
    let inner: &mut Weighted = searcher.rule_mut().downcast_mut().unwrap();
    inner.weights_mut().set((0, 1), 3).unwrap();
    assert_eq!(searcher.distance(&grid(".."), (0, 0), (0, 1)).unwrap(), Some(Octile::new(3, 0)));
}

fn why_illegal<M>(rule: M, level: &Grid, answer: &[M::Move]) -> (Refusal, Option<String>)
where
    M: Movement<State: From<Pos>, Move: PartialEq, Cost: Debug>,
{
    let grade = audit(rule, level, &Query::new()).unwrap().grade(answer).unwrap();
    let Verdict::Illegal { reason, .. } = grade.verdict() else { panic!("{:?}", grade.verdict()) };
    (reason, grade.explanation().map(str::to_owned))
}

#[test]
fn reasons_pass_through_every_wrapper() {
    use Direction::{Down, Left, Right};
    let mut level = grid("S../O.G");
    level.set_mark((0, 2), Some('B')).unwrap();
    let locked = Some("door B is locked".to_owned());
    let cases: [(&[Direction], _); 4] = [
        (&[Left], (Refusal::Wall, None)),
        (&[Down], (Refusal::Pit, None)),
        (&[Right, Right], (Refusal::NotOffered, locked)),
        (&[Right, Down, Right, Direction::Up], (Refusal::AfterGoal, None)),
    ];
    for (answer, expected) in cases {
        assert_eq!(why_illegal(&LockedOut, &level, answer), expected);
        assert_eq!(why_illegal(InMoves(LockedOut), &level, answer), expected);
        let points = Vec::from_iter(answer.iter().map(|&way| Compass::from(way)));
        assert_eq!(why_illegal(AnyRule::new(LockedOut), &level, &points), expected);
    }
    assert_eq!(Roll::new().refusal(&level, &Pos::new(0, 0), &Right), Refusal::NotOffered);
    let diagonal = why_illegal(AnyRule::new(Step::new()), &level, &[Compass::SouthEast]);
    assert_eq!(diagonal, (Refusal::NotOffered, None));
    assert_eq!(why_illegal(InMoves(Steer::new()), &level, &[Down]).0, Refusal::Pit);
}

#[test]
fn steering_in_moves_pays_nothing_for_a_turn() {
    let rule = InMoves(Steer::new().turn_cost(1000));
    let route = Searcher::new(rule).solve(&grid("S.#/#.G"), &Query::new()).unwrap().unwrap();
    assert_eq!((route.cost(), route.to_string()), (3, "rdr".to_owned()));
}
