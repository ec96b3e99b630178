//! Routes and grades, in types that are the same under every rule.

use serde::{Deserialize, Serialize};

use super::figure::Figure;
use super::spelled::Spelled;
use crate::analysis::{Grade, Verdict};
use crate::error::Result;
use crate::formats::Drawing;
use crate::grid::{Pos, Track};
use crate::rules::{Cost, State};
use crate::search::Route;

/// A route.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Path {
    pub cost: Figure,
    /// As they are read back.
    pub moves: String,
    /// The start, and then where each move ends. Among pieces, these are the lead's cells.
    pub stops: Vec<Pos>,
    #[serde(with = "TrackFields")]
    pub track: Track,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Track")]
struct TrackFields {
    cells: Vec<Pos>,
    move_ends: Vec<usize>,
    breaks: Vec<usize>,
}

impl Path {
    pub(super) fn of<S: State, V: Spelled, C: Cost + Into<Figure>>(
        route: Route<S, V, C>,
    ) -> Result<Self> {
        let moves = V::write(route.moves())?;
        let cost = route.cost().into();
        let (stops, track) = route.into_stops_and_track();
        Ok(Self { cost, moves, stops: stops.into_iter().map(|stop| stop.pos()).collect(), track })
    }

    pub fn move_count(&self) -> usize {
        self.stops.len() - 1
    }

    pub fn end(&self) -> Pos {
        self.stops[self.move_count()]
    }

    pub fn cells(&self) -> &[Pos] {
        &self.track.cells
    }
}

/// A grade. Its moves count from 0.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Score {
    /// One word.
    pub verdict: String,
    pub longer_by: Option<Figure>,
    pub illegal_move: Option<usize>,
    /// Why the illegal move is illegal, in the library's few phrases.
    pub refusal: Option<String>,
    pub explanation: Option<String>,
    pub first_mistake: Option<usize>,
    pub optimal_cost: Option<Figure>,
    pub cost_to_go: Option<Figure>,
    /// The answer as far as it was legal.
    pub path: Path,
}

impl Score {
    pub(super) fn of<S: State, V: Spelled, C: Cost + Into<Figure>>(
        grade: Grade<S, V, C>,
    ) -> Result<Self> {
        let (longer_by, illegal) = match grade.verdict() {
            Verdict::Longer { by } => (Some(by.into()), None),
            Verdict::Illegal { index, reason } => (None, Some((index, reason.to_string()))),
            _ => (None, None),
        };
        let (illegal_move, refusal) = illegal.unzip();
        Ok(Self {
            verdict: grade.verdict().name().into(),
            longer_by,
            illegal_move,
            refusal,
            explanation: grade.explanation().map(str::to_owned),
            first_mistake: grade.first_mistake(),
            optimal_cost: grade.optimal_cost().map(Into::into),
            cost_to_go: grade.cost_to_go().map(Into::into),
            path: Path::of(grade.into_route())?,
        })
    }

    pub fn is_optimal(&self) -> bool {
        self.verdict == Verdict::<u64>::Optimal.name()
    }

    /// What is wrong with an illegal move, a claim or an unreadable reply.
    pub fn reason(&self) -> Option<&str> {
        self.explanation.as_deref().or(self.refusal.as_deref())
    }

    /// The verdict as a [`Verdict`] prints it.
    pub fn phrase(&self) -> String {
        match (self.longer_by, self.illegal_move.zip(self.refusal.as_ref())) {
            (Some(by), _) => Verdict::Longer { by }.to_string(),
            (_, Some((index, refusal))) => format!("illegal at move {}: {refusal}", index + 1),
            _ if self.verdict == Verdict::<u64>::Short.name() => Verdict::<u64>::Short.to_string(),
            _ => self.verdict.clone(),
        }
    }

    /// Adds the answer, its first mistake and the verdict.
    pub fn draw<'a>(&'a self, maze: Drawing<'a>) -> Drawing<'a> {
        let drawing = maze.route(&self.path.track).title(&self.phrase());
        match self.first_mistake {
            Some(index) => drawing.mistake(index),
            None => drawing,
        }
    }
}
