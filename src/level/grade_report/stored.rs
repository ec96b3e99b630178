//! The serde form of a grade, which has a field for each part of the verdict.

use serde::{Deserialize, Serialize};

use super::GradeReport;
use crate::analysis::Verdict;
use crate::level::{AnyCost, Solution};
use crate::rules::Refusal;

/// These words are stored, so they stay as they are if a refusal comes to print otherwise.
const REFUSALS: [(Refusal, &str); 10] = [
    (Refusal::Wall, "a wall is in the way"),
    (Refusal::Pit, "it enters a pit"),
    (Refusal::Endless, "the roll never ends"),
    (Refusal::Arrow, "the arrow points another way"),
    (Refusal::GoesNowhere, "it ends where it began"),
    (Refusal::AfterGoal, "play had already ended on the goal"),
    (Refusal::NotOffered, "not offered"),
    (Refusal::Piece, "another piece is in the way"),
    (Refusal::Obstacle, "something is in the way"),
    (Refusal::Forbidden, "the move is forbidden"),
];

#[derive(Serialize, Deserialize)]
pub(super) struct Stored {
    verdict: String,
    longer_by: Option<AnyCost>,
    illegal_move: Option<usize>,
    refusal: Option<String>,
    explanation: Option<String>,
    first_mistake: Option<usize>,
    optimal_cost: Option<AnyCost>,
    cost_to_go: Option<AnyCost>,
    path: Solution,
}

impl From<GradeReport> for Stored {
    fn from(report: GradeReport) -> Self {
        let is_given = |refusal| matches!(report.verdict, Verdict::Illegal { reason, .. } if reason == refusal);
        Self {
            verdict: report.verdict.name().into(),
            longer_by: report.longer_by(),
            illegal_move: report.illegal_move(),
            refusal: REFUSALS.iter().find(|it| is_given(it.0)).map(|it| it.1.into()),
            explanation: report.explanation,
            first_mistake: report.first_mistake,
            optimal_cost: report.optimal_cost,
            cost_to_go: report.cost_to_go,
            path: report.answer,
        }
    }
}

impl TryFrom<Stored> for GradeReport {
    type Error = &'static str;

    fn try_from(stored: Stored) -> Result<Self, Self::Error> {
        let refusal = REFUSALS.iter().find(|it| Some(it.1) == stored.refusal.as_deref());
        let illegal = stored.illegal_move.zip(refusal);
        let possible = [
            Some(Verdict::Optimal),
            stored.longer_by.map(|by| Verdict::Longer { by }),
            illegal.map(|(index, &(reason, _))| Verdict::Illegal { index, reason }),
            Some(Verdict::Short),
            Some(Verdict::Unreadable),
            Some(Verdict::Wrong),
        ];
        let verdict = possible.into_iter().flatten().find(|it| it.name() == stored.verdict);
        Ok(Self {
            verdict: verdict.ok_or("the verdict is unknown, or lacks one of its parts")?,
            explanation: stored.explanation,
            first_mistake: stored.first_mistake,
            optimal_cost: stored.optimal_cost,
            cost_to_go: stored.cost_to_go,
            answer: stored.path,
        })
    }
}
