//! Grading by searches, for a level with too many states to audit.

use super::grade::{Grade, GradeOf, Verdict};
use crate::error::Result;
use crate::grid::{Clearance, Grid};
use crate::rules::internal::Arithmetic;
use crate::rules::{Cost, Movement, Refusal};
use crate::search::ends::{Call, Ends};
use crate::search::plan::Plan;
use crate::search::stage::Stage;
use crate::search::workspace::Workspace;
use crate::search::{Query, Route, RouteOf};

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
    let clearance = &mut Clearance::default();
    let stage = Stage::new(&rule, grid, clearance)?;
    let ends = Ends::resolve(stage, query, Call::Analysis)?;
    let plan = ends.plan(stage, query);
    let mut grader = Grader { plan, workspace: Workspace::new() };
    let optimal = grader.least_cost(plan.starts, None)?;

    let mut best = grader.replay(&plan.starts[0], answer, optimal)?;
    for start in &plan.starts[1..] {
        best = std::cmp::min_by_key(best, grader.replay(start, answer, optimal)?, Grade::rank);
    }
    Ok(best)
}

struct Grader<'a, M: Movement> {
    plan: Plan<'a, M>,
    workspace: Workspace<M::State, M::Cost>,
}

impl<M: Movement<Move: PartialEq>> Grader<'_, M> {
    fn least_cost(
        &mut self,
        starts: &[M::State],
        max_cost: Option<M::Cost>,
    ) -> Result<Option<M::Cost>> {
        if !self.plan.has_end() {
            return Ok(None);
        }
        self.workspace.distance(&Plan { starts, max_cost, ..self.plan })
    }

    fn replay(
        &mut self,
        start: &M::State,
        answer: &[M::Move],
        optimal: Option<M::Cost>,
    ) -> Result<GradeOf<M>> {
        let Plan { rule, grid, .. } = self.plan;
        let mut route = Route::starting_at(start.clone());
        let mut spent = vec![M::Cost::ZERO];
        let mut illegal = None;
        let mut explanation = None;
        for (index, via) in answer.iter().enumerate() {
            let here = route.end();
            if self.plan.is_goal(here) {
                illegal = Some(Verdict::Illegal { index, reason: Refusal::AfterGoal });
                break;
            }
            let Some((to, cost)) = self.outcome(here, via)? else {
                illegal = Some(Verdict::Illegal { index, reason: rule.refusal(grid, here, via) });
                explanation = rule.explanation(grid, here, via);
                break;
            };
            route.extend(rule, grid, via.clone(), to, cost)?;
            spent.push(route.cost());
        }
        route.reaches_goal = self.plan.is_goal(route.end());

        let verdict = illegal.unwrap_or_else(|| Verdict::of_legal(&route, optimal));
        let first_mistake = match optimal.filter(|_| verdict != Verdict::Optimal) {
            Some(optimal) => Some(self.sound_moves(&route, &spent, optimal)?),
            None => None,
        };
        let first_mistake = first_mistake.filter(|&index| index < answer.len());
        Ok(Grade { verdict, explanation, first_mistake, route })
    }

    /// Where a move leads, and its cost. Of one that is offered twice, the better counts.
    fn outcome(&mut self, here: &M::State, via: &M::Move) -> Result<Option<(M::State, M::Cost)>> {
        let mut offered = Vec::new();
        self.plan.rule.moves(self.plan.grid, here, |name, to, cost| {
            if name == *via && to != *here {
                offered.push((to, cost));
            }
        });
        if offered.len() < 2 {
            return Ok(offered.pop());
        }
        let mut ranked = Vec::new();
        for (to, cost) in offered {
            let rest = self.least_cost(std::slice::from_ref(&to), None)?;
            ranked.push((rest.and_then(|rest| rest.checked_add(cost)), (to, cost)));
        }
        let best = ranked.into_iter().min_by_key(|&(total, _)| (total.is_none(), total));
        Ok(best.map(|(_, outcome)| outcome))
    }

    /// How many of the route's first moves lie on an optimal route. Once play has left them all it
    /// cannot get back, so a bisection finds the place.
    fn sound_moves(
        &mut self,
        route: &RouteOf<M>,
        spent: &[M::Cost],
        optimal: M::Cost,
    ) -> Result<usize> {
        let mut sound = 0;
        let mut unsound = spent.partition_point(|&spent| spent <= optimal);
        while unsound - sound > 1 {
            let middle = sound.midpoint(unsound);
            let left = optimal.excess_over(spent[middle]);
            if self.least_cost(&route.stops()[middle..=middle], Some(left))?.is_some() {
                sound = middle;
            } else {
                unsound = middle;
            }
        }
        Ok(sound)
    }
}
