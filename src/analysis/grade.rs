//! Grading an answer by replaying it.

use std::fmt;

use super::Audit;
use super::replay::Court;
use crate::error::Result;
use crate::grid::{Direction, Pos};
use crate::rules::{Cost, Movement, Refusal, State};
use crate::search::Route;

/// What an answer amounts to. It prints as a phrase, with moves counted from 1. [`Grade::verdict`]
/// and [`GradeReport::verdict`](crate::level::GradeReport::verdict) return it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Verdict<C = u64> {
    /// It is one of the optimal routes.
    Optimal,
    /// It reaches a goal, at a higher cost.
    Longer {
        /// The cost above the optimal one.
        by: C,
    },
    /// One of its moves is illegal.
    Illegal {
        /// The index of that move, from 0.
        index: usize,
        /// Why it is illegal.
        reason: Refusal,
    },
    /// Its moves are legal, but end short of every goal. Or it wrongly says that there is no route.
    Short,
    /// No answer could be read in a [`Reply`](crate::Reply). [`Grade::explanation`] says why.
    Unreadable,
    /// It is a [length alone](crate::formats::AnswerForm::Length), and not the optimal one.
    Wrong,
}

impl<C> Verdict<C> {
    /// One word: `optimal`, `longer`, `illegal`, `short`, `unreadable` or `wrong`.
    pub fn name(&self) -> &'static str {
        match self {
            Self::Optimal => "optimal",
            Self::Longer { .. } => "longer",
            Self::Illegal { .. } => "illegal",
            Self::Short => "short",
            Self::Unreadable => "unreadable",
            Self::Wrong => "wrong",
        }
    }
}

impl<C: Cost> Verdict<C> {
    /// For an answer whose moves are all legal.
    pub(super) fn of_legal<S: State, V>(route: &Route<S, V, C>, optimal: Option<C>) -> Self {
        if !route.reaches_goal() {
            return Self::Short;
        }
        match optimal {
            Some(optimal) if route.cost() == optimal => Self::Optimal,
            Some(optimal) => Self::Longer { by: route.cost().excess_over(optimal) },
            None => Self::Short,
        }
    }
}

impl<C: fmt::Display> fmt::Display for Verdict<C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Optimal => f.write_str("optimal"),
            Self::Longer { by } => write!(f, "valid, but longer by {by}"),
            Self::Illegal { index, reason } => {
                write!(f, "illegal at move {}: {reason}", index.saturating_add(1))
            }
            Self::Short => f.write_str("ends short of the goal"),
            Self::Unreadable => f.write_str("unreadable"),
            Self::Wrong => f.write_str("wrong"),
        }
    }
}

/// The result of [`Audit::grade`], [`grade`](crate::grade) or [`grade_reply`](crate::grade_reply).
#[derive(Clone, Debug, PartialEq)]
pub struct Grade<S = Pos, V = Direction, C = u64> {
    pub(super) verdict: Verdict<C>,
    pub(super) explanation: Option<String>,
    pub(super) first_mistake: Option<usize>,
    pub(super) route: Route<S, V, C>,
    pub(super) optimal_cost: Option<C>,
    pub(super) cost_to_go: Option<C>,
}

impl<S: State, V, C: Cost> Grade<S, V, C> {
    /// What the answer amounts to.
    pub fn verdict(&self) -> Verdict<C> {
        self.verdict
    }

    /// Why the illegal move is illegal, if the rule has [words](Movement::explanation) of its own
    /// for that. For a [`Reply`](crate::Reply), also why it is unreadable, or why a cell, a count
    /// or a claim in it is wrong.
    pub fn explanation(&self) -> Option<&str> {
        self.explanation.as_deref()
    }

    /// The index of the first move that left every optimal route, legally or not. `None` if no move
    /// did, if the level has no route, or if finding out would pass the query's budget or state
    /// limit.
    pub fn first_mistake(&self) -> Option<usize> {
        self.first_mistake
    }

    /// The answer as far as it was legal.
    pub fn route(&self) -> &Route<S, V, C> {
        &self.route
    }

    /// The cell where the answer ended, or stood before its illegal move.
    pub fn end(&self) -> Pos {
        self.route.end().pos()
    }

    /// The least cost from the [`end`](Self::end) to a goal. `None` if none can be reached from
    /// there, or if finding out would pass the query's budget or state limit.
    pub fn cost_to_go(&self) -> Option<C> {
        self.cost_to_go
    }

    /// The cost of the level's optimal routes, if it has any. Less the
    /// [`cost_to_go`](Self::cost_to_go), it is the progress that the answer made.
    pub fn optimal_cost(&self) -> Option<C> {
        self.optimal_cost
    }

    pub(crate) fn into_route(self) -> Route<S, V, C> {
        self.route
    }

    /// Lower is better.
    pub(super) fn rank(&self) -> impl Ord + use<S, V, C> {
        let verdict = match self.verdict {
            Verdict::Optimal => (0, C::ZERO),
            Verdict::Longer { by } => (1, by),
            Verdict::Short => (2, C::ZERO),
            Verdict::Illegal { .. } | Verdict::Wrong => (3, C::ZERO),
            Verdict::Unreadable => (4, C::ZERO),
        };
        // Among equal verdicts, the answer that stays legal for longer, and then right for longer.
        let legal_moves = self.route.moves().len();
        let right_moves = self.first_mistake.unwrap_or(usize::MAX);
        (verdict, std::cmp::Reverse((legal_moves, right_moves)))
    }
}

pub(super) type GradeOf<M> =
    Grade<<M as Movement>::State, <M as Movement>::Move, <M as Movement>::Cost>;

impl<M: Movement<Move: PartialEq>> Audit<M> {
    /// Replays an answer and compares it with all the optimal routes at once.
    /// [`read_moves`](crate::formats::read_moves) turns text into moves.
    ///
    /// With several starts, the one that gives the best grade counts. Where the rule offers the
    /// same move twice from one state, the answer takes the better.
    ///
    /// ```
    /// use mazeroll::formats::read_moves;
    /// use mazeroll::{Query, Step, Verdict, audit};
    ///
    /// let level = audit(Step::new(), &"S.\n.G".parse()?, &Query::new())?;
    /// assert_eq!(level.grade(&read_moves("down, right")?)?.verdict(), Verdict::Optimal);
    ///
    /// let detour = level.grade(&read_moves("RLDR")?)?;
    /// assert_eq!((detour.verdict(), detour.first_mistake()), (Verdict::Longer { by: 2 }, Some(1)));
    /// # Ok::<(), mazeroll::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the answer's cost overflows, or memory is refused. A wrong answer is no error.
    pub fn grade(&self, answer: &[M::Move]) -> Result<Grade<M::State, M::Move, M::Cost>> {
        let Self { rule, grid, .. } = self;
        let graph = &self.findings.graph;
        let mut court = Court { rule, grid, optimal: self.cost(), referee: &mut &*graph };
        let starts = graph.starts().map(|id| (graph.state(id), graph.start_cost(id)));
        court.best_of(starts, |mut replay| {
            let fault = replay.moves(answer)?;
            replay.grade(fault)
        })
    }
}
