//! Grades against brute force.

use mazeroll::formats::read_moves;
use mazeroll::{
    Compass, Direction, Movement, Octile, Pos, Query, Refusal, Roll, Step, Step8, Verdict,
    Weighted, audit,
};

use crate::support::maps;
use crate::support::naive::{self, Rule};
use crate::support::{Length, Tested, cell, for_all_covering, grid};

fn grades_follow_brute_force<M: Tested>(rule: M, naive_rule: Rule, all_moves: &[M::Move]) {
    for_all_covering(
        1500,
        maps::small_terrain(5),
        &["optimal", "longer", "illegal", "short"],
        |mut map| {
            // A walk of mostly legal moves that mostly stops on a goal.
            let (mut answer, mut at, mut cost, mut illegal) = (Vec::new(), map.start, 0, None);
            while answer.len() < 12
                && illegal.is_none()
                && map.dice.below(10) >= if map.goals.contains(&at) { 9 } else { 1 }
            {
                let legal = Vec::from_iter(
                    naive::moves(&map, naive_rule, at)
                        .into_iter()
                        .filter(|_| !map.goals.contains(&at)),
                );
                let play =
                    |via: &M::Move| legal.iter().find(|next| next.name == format!("{via:?}"));
                let tries = [(); 5].map(|()| map.dice.pick(all_moves));
                let via = tries.into_iter().find(|via| play(via).is_some()).unwrap_or(tries[0]);
                match play(&via) {
                    Some(next) => (at, cost) = (next.to, cost + next.cost),
                    None => illegal = Some(answer.len()),
                }
                answer.push(via);
            }

            let grade = audit(&rule, &map.grid(), &Query::new()).unwrap().grade(&answer).unwrap();
            assert_eq!(mazeroll::grade(&rule, &map.grid(), &Query::new(), &answer).unwrap(), grade);
            let routes = naive::optimal_routes(&map, naive_rule, &[map.start]);
            let shared = routes.iter().map(|(_, moves)| {
                moves
                    .iter()
                    .zip(&answer)
                    .take_while(|(next, via)| next.name == format!("{via:?}"))
                    .count()
            });
            assert_eq!(grade.first_mistake(), shared.max().filter(|&shared| shared < answer.len()));
            assert_eq!((cell(*grade.route().end()), grade.route().cost().length()), (at, cost));
            assert_eq!(cell(grade.end()), at);
            let to_go = grade.cost_to_go().map(Length::length);
            assert_eq!(to_go, naive::distance(&map, naive_rule, at));
            let best = grade.optimal_cost().map(Length::length);
            assert_eq!(best, naive::distance(&map, naive_rule, map.start));
            let extra = naive::distance(&map, naive_rule, map.start)
                .filter(|_| map.goals.contains(&at))
                .map(|best| cost - best);
            match (grade.verdict(), illegal, extra) {
                (Verdict::Illegal { index, .. }, Some(expected), _) if index == expected => {
                    "illegal"
                }
                (Verdict::Optimal, None, Some(0)) => "optimal",
                (Verdict::Longer { by }, None, Some(extra @ 1..)) if by.length() == extra => {
                    "longer"
                }
                (Verdict::Short, None, None) => "short",
                wrong => panic!("{answer:?} was graded {wrong:?}"),
            }
        },
    );
}

#[test]
fn grades() {
    grades_follow_brute_force(Roll::new(), Rule::RollCells, &Direction::ALL);
    grades_follow_brute_force(Step::new(), Rule::Step, &Direction::ALL);
    grades_follow_brute_force(Step8::new(), Rule::Step8(2), &Compass::ALL);
}

#[test]
fn illegal_moves_say_why() {
    fn reason(
        rule: impl Movement<State = Pos, Move = Direction>,
        rows: &str,
        answer: &str,
    ) -> Refusal {
        match audit(rule, &grid(rows), &Query::new())
            .unwrap()
            .grade(&read_moves(answer).unwrap())
            .unwrap()
            .verdict()
        {
            Verdict::Illegal { reason, .. } => reason,
            verdict => panic!("{answer} is {verdict}"),
        }
    }
    assert_eq!(reason(Roll::new(), "S#G", "r"), Refusal::Wall);
    assert_eq!(reason(Roll::new(), "S.OG", "r"), Refusal::Pit);
    assert_eq!(reason(Roll::new(), "S><G", "r"), Refusal::Endless);
    assert_eq!(reason(Roll::new(), "S.<G", "r"), Refusal::GoesNowhere);
    assert_eq!(reason(Roll::new(), "S.G", "rl"), Refusal::AfterGoal);
    assert_eq!(reason(Step::new(), "S.G", "u"), Refusal::Wall);
    assert_eq!(reason(Step::new(), "SOG", "r"), Refusal::Pit);
    let by_reference = &Weighted::new(|_| 1);
    assert_eq!(reason(by_reference, "S<G", "rr"), Refusal::Arrow);
    assert_eq!(reason(Step::new(), "S11G", "rl"), Refusal::GoesNowhere);
    assert_eq!(reason(crate::support::Wrapped(Step::new()), "S#G", "r"), Refusal::NotOffered);
    assert_eq!(
        Verdict::<u64>::Illegal { index: 0, reason: Refusal::Pit }.to_string(),
        "illegal at move 1: it enters a pit"
    );
}

#[test]
fn a_detour_of_straight_steps_is_longer_by_an_exact_amount() {
    let level = audit(Step8::new(), &grid("S./.G"), &Query::new()).unwrap();
    let Verdict::Longer { by } = level.grade(&read_moves("rd").unwrap()).unwrap().verdict() else {
        panic!()
    };
    assert!((by.straight(), by.diagonal()) == (2, -1) && by > Octile::new(0, 0));
}

#[test]
fn of_several_starts_the_best_grade_counts() {
    let level =
        audit(Step::new(), &grid("..G../.#.#."), &Query::from_starts([(0, 0), (0, 3), (1, 4)]))
            .unwrap();
    let grade = |answer| {
        level
            .grade(&read_moves(answer).unwrap())
            .map(|grade| (grade.verdict(), grade.first_mistake()))
            .unwrap()
    };
    assert_eq!(grade("l"), (Verdict::Optimal, None));
    assert_eq!(grade("rr"), (Verdict::Longer { by: 1 }, Some(0)));
    assert_eq!(grade("u"), (Verdict::Short, Some(0)));
    assert_eq!(grade(""), (Verdict::Short, None));
    assert_eq!(grade("ulu").0, Verdict::Illegal { index: 2, reason: Refusal::Wall });
}

#[test]
fn grading_by_searches_agrees_with_an_audit_from_several_starts() {
    for_all_covering(600, maps::small_terrain(4), &[true, false], |mut map| {
        let query = Query::from_starts([map.start, map.open_cell(), map.open_cell()]);
        let answer = Vec::from_iter((0..map.dice.below(4)).map(|_| map.dice.pick(&Direction::ALL)));
        let by_audit = audit(Step::new(), &map.grid(), &query).unwrap().grade(&answer).unwrap();
        assert_eq!(mazeroll::grade(Step::new(), &map.grid(), &query, &answer).unwrap(), by_audit);
        by_audit.verdict() == Verdict::Optimal
    });
}
