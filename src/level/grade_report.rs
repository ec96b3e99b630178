//! A grade, in a type that is the same under every rule.

#[cfg(feature = "serde")]
mod stored;

use super::spelled::Spelled;
use super::{AnyCost, Level, Solution};
use crate::analysis::{Grade, Verdict};
use crate::error::Result;
use crate::formats::Drawing;
use crate::rules::{Cost, State};

/// How an answer compares with every optimal route of a [`Level`]. [`Level::grade`] returns it. Its
/// figures are those of a [`Grade`], and its moves count from 0.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(into = "stored::Stored", try_from = "stored::Stored"))]
pub struct GradeReport {
    verdict: Verdict<AnyCost>,
    explanation: Option<String>,
    first_mistake: Option<usize>,
    optimal_cost: Option<AnyCost>,
    cost_to_go: Option<AnyCost>,
    answer: Solution,
}

impl GradeReport {
    pub(super) fn of<S: State, V: Spelled, C: Cost + Into<AnyCost>>(
        grade: Grade<S, V, C>,
    ) -> Result<Self> {
        Ok(Self {
            verdict: match grade.verdict() {
                Verdict::Optimal => Verdict::Optimal,
                Verdict::Longer { by } => Verdict::Longer { by: by.into() },
                Verdict::Illegal { index, reason } => Verdict::Illegal { index, reason },
                Verdict::Short => Verdict::Short,
                Verdict::Unreadable => Verdict::Unreadable,
                Verdict::Wrong => Verdict::Wrong,
            },
            explanation: grade.explanation().map(str::to_owned),
            first_mistake: grade.first_mistake(),
            optimal_cost: grade.optimal_cost().map(Into::into),
            cost_to_go: grade.cost_to_go().map(Into::into),
            answer: Solution::of(grade.into_route())?,
        })
    }

    /// What the answer amounts to.
    pub fn verdict(&self) -> Verdict<AnyCost> {
        self.verdict
    }

    /// The cost above the optimal one, for a longer answer.
    pub fn longer_by(&self) -> Option<AnyCost> {
        if let Verdict::Longer { by } = self.verdict { Some(by) } else { None }
    }

    /// The index of the illegal move, for an answer with one.
    pub fn illegal_move(&self) -> Option<usize> {
        if let Verdict::Illegal { index, .. } = self.verdict { Some(index) } else { None }
    }

    /// What the verdict itself does not say: why a reply is unreadable, or why a cell, a count or
    /// a claim in it is wrong.
    pub fn explanation(&self) -> Option<&str> {
        self.explanation.as_deref()
    }

    /// The explanation, or else why the illegal move is illegal.
    pub fn reason(&self) -> Option<String> {
        self.explanation.clone().or_else(|| match self.verdict {
            Verdict::Illegal { reason, .. } => Some(reason.to_string()),
            _ => None,
        })
    }

    /// The index of the first move that left every optimal route.
    pub fn first_mistake(&self) -> Option<usize> {
        self.first_mistake
    }

    /// The cost of the level's optimal routes, if it has any.
    pub fn optimal_cost(&self) -> Option<AnyCost> {
        self.optimal_cost
    }

    /// The least cost from where the answer ended to a goal, if one can be reached.
    pub fn cost_to_go(&self) -> Option<AnyCost> {
        self.cost_to_go
    }

    /// Partial credit, from 0 to 1, which only an optimal answer gets. It is the cost that the
    /// answer took off the way to a goal, over what the whole way would cost by this start. An
    /// illegal move costs 1 and gains nothing. An answer that is not read, or is no route, gets 0.
    ///
    /// ```
    /// let level: mazeroll::Level = "rule: step\n\nS...G".parse()?;
    /// assert_eq!(level.grade("right")?.credit(), 0.25);
    /// assert_eq!(level.grade("RLRLRRRR")?.credit(), 0.5);
    /// # Ok::<(), mazeroll::Error>(())
    /// ```
    pub fn credit(&self) -> f64 {
        let wasted = match self.verdict {
            Verdict::Optimal => return 1.0,
            Verdict::Unreadable | Verdict::Wrong => return 0.0,
            Verdict::Illegal { .. } => 1.0,
            Verdict::Longer { .. } | Verdict::Short => 0.0,
        };
        let Some((optimal, left)) = self.optimal_cost.zip(self.cost_to_go) else { return 0.0 };
        let gained = optimal.to_f64() - left.to_f64();
        if gained > 0.0 {
            gained / (self.answer.cost().to_f64() + wasted + left.to_f64())
        } else {
            0.0
        }
    }

    /// The answer as far as it was legal.
    pub fn answer(&self) -> &Solution {
        &self.answer
    }

    /// The answer on its level, with its first mistake and its verdict.
    pub fn draw<'a>(&'a self, level: &'a Level) -> Drawing<'a> {
        let drawing = self.answer.draw(level).title(&self.verdict.to_string());
        self.first_mistake.into_iter().fold(drawing, Drawing::mistake)
    }
}
