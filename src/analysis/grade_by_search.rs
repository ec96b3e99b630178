//! Grading by searches, for a level with too many states to audit.

use super::grade::{Grade, GradeOf, Verdict};
use super::referee::Searches;
use super::replay::{Court, Fault, Replay};
use crate::answer::{Answer, Reply};
use crate::error::Result;
use crate::grid::{Grid, Pos};
use crate::rules::{Cost, DynRule, Movement};
use crate::search::{Purpose, Query, QueryOf, Request, RequestMemory};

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
/// let graded = grade(&pieces, &"..G.\n....".parse()?, &Query::new(), &answer)?;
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
    grade_knowing(&rule, grid, query, None, Given::Moves(answer))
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
/// Those of [`Searcher`](crate::Searcher). A wrong or unreadable reply is no error.
pub fn grade_reply<M: Movement<Move: PartialEq>>(
    rule: M,
    grid: &Grid,
    query: &Query<M::State, M::Move, M::Cost>,
    reply: &Reply<M::Move>,
) -> Result<Grade<M::State, M::Move, M::Cost>> {
    grade_knowing(&rule, grid, query, None, Given::Reply(reply))
}

pub(crate) enum Given<'a, V> {
    Moves(&'a [V]),
    Reply(&'a Reply<V>),
}

/// With the optimal cost, or the lack of a route, if that is `known`.
pub(crate) fn grade_knowing<M: Movement<Move: PartialEq>>(
    rule: &M,
    grid: &Grid,
    query: &QueryOf<M>,
    known: Option<Option<M::Cost>>,
    given: Given<M::Move>,
) -> Result<GradeOf<M>> {
    let memory = &mut RequestMemory::default();
    let request = Request::check(DynRule::new(rule), grid, query, Purpose::Audit, memory)?;
    let referee = &mut Searches::new(DynRule::new(rule), request, known)?;
    let mut court = Court { rule, grid, optimal: referee.optimal, referee };
    court.best_of(request.costed_starts(), |replay| play(replay, &given, request.goals))
}

fn play<M: Movement<Move: PartialEq>>(
    mut replay: Replay<M>,
    given: &Given<M::Move>,
    goals: &[Pos],
) -> Result<GradeOf<M>> {
    let fault = match given {
        Given::Moves(moves) => replay.moves(moves)?,
        Given::Reply(Reply(answer)) => match answer {
            Answer::Steps(steps) => replay.steps(steps, goals)?,
            Answer::Sketch(sketch) => replay.sketch(sketch, goals)?,
            Answer::Unreadable(reason) => Some(Fault::Unreadable(reason.clone())),
            Answer::NoRoute => return replay.grade(None).map(as_claim_of_no_route),
            Answer::Length(length) => return replay.grade(None).map(|it| as_length(it, *length)),
        },
    };
    replay.grade(fault)
}

/// From the grade for making no move.
fn as_claim_of_no_route<S, V, C>(standing_still: Grade<S, V, C>) -> Grade<S, V, C> {
    if standing_still.optimal_cost.is_none() {
        return Grade { verdict: Verdict::Optimal, ..standing_still };
    }
    let explanation = Some("it says that there is no route, but there is one".to_owned());
    Grade { verdict: Verdict::Short, explanation, ..standing_still }
}

/// Likewise. A cost with diagonals need be right only to two decimals, rounded or cut.
fn as_length<S, V, C: Cost>(standing_still: Grade<S, V, C>, length: f64) -> Grade<S, V, C> {
    let explanation = match standing_still.optimal_cost.map(|cost| cost.to_octile().to_f64()) {
        Some(cost) if length == cost || cost.fract() > 0.0 && (length - cost).abs() < 0.01 => {
            return Grade { verdict: Verdict::Optimal, ..standing_still };
        }
        Some(cost) => format!("it gives the length as {length}, but that is {cost}"),
        None => format!("it gives the length as {length}, but there is no route"),
    };
    Grade { verdict: Verdict::Wrong, explanation: Some(explanation), ..standing_still }
}
