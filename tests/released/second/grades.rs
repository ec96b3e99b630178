//! Grades without an audit, replies, and what a user's rule can say about a move.

use mazeroll::Direction::{self, Down, Left, Right, Up};
use mazeroll::formats::ReplyReader;
use mazeroll::{
    Compass, Grade, Grid, Movement, PieceMove, Pieces, Pos, Query, Refusal, Reply, Roll, Step,
    Step8, Verdict, grade, grade_reply,
};

use super::{Outcome, grid};

#[test]
fn grades() -> Outcome {
    let level = grid("S../##G");
    let short: Grade = grade(Step::new(), &level, &Query::new(), &[Right])?;
    assert_eq!((short.verdict(), short.end()), (Verdict::Short, Pos::new(0, 1)));
    assert_eq!((short.cost_to_go(), short.optimal_cost()), (Some(2), Some(3)));
    assert_eq!(short.explanation(), None);

    let illegal = Verdict::Illegal { index: 0, reason: Refusal::Piece };
    let verdicts: [Verdict; 5] =
        [Verdict::Optimal, Verdict::Longer { by: 1 }, illegal, Verdict::Short, Verdict::Unreadable];
    let names: [&'static str; 5] = verdicts.map(|verdict| verdict.name());
    assert_eq!(names, ["optimal", "longer", "illegal", "short", "unreadable"]);
    Ok(())
}

#[test]
fn replies() -> Outcome {
    let (level, plain) = (grid("S../##G"), ReplyReader::new());
    let verdict = |reply: &Reply| {
        grade_reply(Step::new(), &level, &Query::new(), reply).map(|grade| grade.verdict())
    };
    for (reader, text) in [
        (ReplyReader::default(), "<think>Left?</think>\nAnswer: right 2, down"),
        (plain.clone().wasd(true), "dds"),
        (plain.clone().xy(true).count_from(1), "(2,1) (3,1) (3,2)"),
        (plain.clone().actions([Up, Right, Down, Left]).first_action(1), "2 2 3"),
    ] {
        let reply: Reply = reader.read(text);
        assert_eq!((reply.why_unreadable(), reply.claims_no_route()), (None, false), "{text}");
        assert_eq!(verdict(&reply)?, Verdict::Optimal, "{text}");
    }

    let (claim, nothing) = (plain.read("There is no path."), plain.read(b""));
    assert_eq!((claim.claims_no_route(), verdict(&claim)?), (true, Verdict::Short));
    assert_eq!(verdict(&nothing)?, Verdict::Unreadable);
    assert!(nothing.why_unreadable().is_some_and(|why: &str| why.contains("empty")));

    let diagonal: Reply<Compass> = plain.read("Answer: southeast");
    let crossed = grade_reply(Step8::new(), &grid("S./.G"), &Query::new(), &diagonal)?;
    assert_eq!(crossed.verdict(), Verdict::Optimal);

    let pieces = Pieces::new([('A', (0, 0)), ('B', (1, 3))])?;
    let reply: Reply<PieceMove> = plain.read_piece_moves("Answer: Bu Ar", pieces.names());
    let query = Query::from_start(pieces.start());
    let helped = grade_reply(&pieces, &grid("..G./...."), &query, &reply)?;
    assert_eq!((helped.verdict(), helped.route().cost()), (Verdict::Optimal, 3));
    Ok(())
}

/// Rolls, and leaves every other method as it is.
struct Bare;

impl Movement for Bare {
    type State = Pos;
    type Move = Direction;
    type Cost = u64;

    fn moves(&self, grid: &Grid, from: &Pos, emit: impl FnMut(Direction, Pos, u64)) {
        Roll::new().moves(grid, from, emit);
    }
}

/// Rolls, and overrides every method that is new.
struct Talkative;

impl Movement for Talkative {
    type State = Pos;
    type Move = Direction;
    type Cost = u64;

    fn moves(&self, grid: &Grid, from: &Pos, emit: impl FnMut(Direction, Pos, u64)) {
        Roll::new().moves(grid, from, emit);
    }

    fn trace(&self, grid: &Grid, from: &Pos, via: &Direction, to: &Pos, visit: impl FnMut(Pos)) {
        Roll::new().trace(grid, from, via, to, visit);
    }

    fn sets_off_from(&self, from: &Pos, _: &Direction) -> Option<Pos> {
        Some(*from)
    }

    fn slides(&self) -> bool {
        true
    }

    fn refusal(&self, grid: &Grid, from: &Pos, via: &Direction) -> Refusal {
        Roll::new().refusal(grid, from, via)
    }

    fn explanation(&self, _: &Grid, from: &Pos, via: &Direction) -> Option<String> {
        Some(format!("no {via} in column {}", from.col))
    }
}

#[test]
fn a_rule_need_not_say_more_than_its_moves() {
    let (lane, start) = (grid("S..G"), Pos::new(0, 0));
    assert_eq!((Bare.sets_off_from(&start, &Right), Bare.slides()), (None, false));
    assert_eq!(Bare.refusal(&lane, &start, &Up), Refusal::NotOffered);
    assert_eq!(Bare.explanation(&lane, &start, &Up), None);
}

#[test]
fn a_grade_passes_on_what_a_rule_says() -> Outcome {
    let lane = grid("S..G");
    let refused = grade(Talkative, &lane, &Query::new(), &[Up])?;
    assert_eq!(refused.verdict(), Verdict::Illegal { index: 0, reason: Refusal::Wall });
    assert_eq!(refused.explanation(), Some("no u in column 0"));

    let counted = ReplyReader::new().read("right 3");
    assert_eq!(grade_reply(Talkative, &lane, &Query::new(), &counted)?.verdict(), Verdict::Optimal);
    let repeated = grade_reply(Bare, &lane, &Query::new(), &counted)?;
    assert_eq!(repeated.verdict(), Verdict::Illegal { index: 1, reason: Refusal::AfterGoal });
    Ok(())
}
