//! Grading by searches, for a level with too many states to audit.

use super::grade::{Grade, GradeOf, Verdict};
use super::referee::Referee;
use super::replay::{Fault, Replay};
use crate::answer::{Answer, Reply};
use crate::error::Result;
use crate::grid::{Clearance, Grid};
use crate::rules::Movement;
use crate::search::ends::{Call, Ends};
use crate::search::stage::Stage;
use crate::search::{Query, QueryOf};

/// The same as [`Audit::grade`](crate::Audit::grade), with no audit: it takes one search, and a few
/// more to find a mistake. So it serves any level that can be solved, such as a full board of
/// [`Pieces`](crate::Pieces). For many answers to one small level, an audit is quicker.
///
/// ```
/// use mazeroll::formats::read_piece_moves;
/// use mazeroll::{Minimize, Pieces, Query, Verdict, grade};
///
/// let pieces = Pieces::new([('A', (0, 0)), ('B', (1, 3))])?.minimize(Minimize::Moves);
/// let answer = read_piece_moves("Bl Br Bu Ar", pieces.names())?;
/// let graded = grade(&pieces, &"..G.\n....".parse()?, &Query::from_start(pieces.start()), &answer)?;
/// assert_eq!((graded.verdict(), graded.first_mistake()), (Verdict::Longer { by: 2 }, Some(0)));
/// # Ok::<(), mazeroll::Error>(())
/// ```
///
/// # Errors
///
/// Those of [`Searcher`](crate::Searcher). A wrong answer is no error.
pub fn grade<M: Movement<Move: PartialEq>>(
    rule: M,
    grid: &Grid,
    query: &Query<M::State, M::Move, M::Cost>,
    answer: &[M::Move],
) -> Result<Grade<M::State, M::Move, M::Cost>> {
    best_of_starts(&rule, grid, query, |mut replay| {
        let fault = replay.moves(answer.iter().map(|via| (via, None)))?;
        replay.grade(fault)
    })
}

/// [`grade`] for the answer in free text, which a [`ReplyReader`](crate::formats::ReplyReader) has
/// read. [Replies](crate#replies) defines its counts, cells and claims.
///
/// ```
/// use mazeroll::formats::ReplyReader;
/// use mazeroll::{Grid, Pos, Query, Step, Verdict, grade_reply};
///
/// let grid: Grid = "S..\n.#G".parse()?;
/// let graded = |text| grade_reply(Step::new(), &grid, &Query::new(), &ReplyReader::new().read(text));
/// assert_eq!(graded("Down is a dead end.\n**Answer:** right 2, down")?.verdict(), Verdict::Optimal);
/// assert_eq!(graded("I give up.")?.verdict(), Verdict::Unreadable);
///
/// let part = graded("Path: (0, 0) -> (0, 1)")?;
/// assert_eq!((part.verdict(), part.end(), part.cost_to_go()), (Verdict::Short, Pos::new(0, 1), Some(2)));
/// # Ok::<(), mazeroll::Error>(())
/// ```
///
/// # Errors
///
/// Those of [`Searcher`](crate::Searcher). No reply is an error.
pub fn grade_reply<M: Movement<Move: PartialEq>>(
    rule: M,
    grid: &Grid,
    query: &Query<M::State, M::Move, M::Cost>,
    reply: &Reply<M::Move>,
) -> Result<Grade<M::State, M::Move, M::Cost>> {
    best_of_starts(&rule, grid, query, |mut replay| {
        let fault = match &reply.0 {
            Answer::Moves(moves) => replay.moves(moves.iter().map(|one| (&one.via, one.count)))?,
            Answer::Cells(cells) => replay.cells(cells)?,
            Answer::Unreadable(reason) => Some(Fault::Unreadable(reason.clone())),
            Answer::NoRoute => return replay.grade(None).map(as_claim_of_no_route),
        };
        replay.grade(fault)
    })
}

/// From the grade for making no move.
fn as_claim_of_no_route<S, V, C>(standing_still: Grade<S, V, C>) -> Grade<S, V, C> {
    if standing_still.optimal_cost.is_none() {
        return Grade { verdict: Verdict::Optimal, ..standing_still };
    }
    let explanation = Some("it says that there is no route, but there is one".to_owned());
    Grade { verdict: Verdict::Short, explanation, ..standing_still }
}

fn best_of_starts<M: Movement<Move: PartialEq>>(
    rule: &M,
    grid: &Grid,
    query: &QueryOf<M>,
    play: impl Fn(Replay<M>) -> Result<GradeOf<M>>,
) -> Result<GradeOf<M>> {
    let clearance = &mut Clearance::default();
    let stage = Stage::new(rule, grid, clearance)?;
    let ends = Ends::resolve(stage, query, Call::Analysis)?;
    let plan = ends.plan(stage, query);
    let mut referee = Referee::new(plan)?;

    let mut best = play(Replay::new(&mut referee, &plan.starts[0]))?;
    for start in &plan.starts[1..] {
        let other = play(Replay::new(&mut referee, start))?;
        best = std::cmp::min_by_key(best, other, Grade::rank);
    }
    Ok(best)
}
