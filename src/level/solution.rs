//! A route, in a type that is the same under every rule.

use super::spelled::Spelled;
use super::{AnyCost, Level};
use crate::error::Result;
use crate::formats::Drawing;
use crate::grid::{Pos, Track};
use crate::rules::{Cost, State};
use crate::search::Route;

/// A route through a [`Level`], from [`Level::solve`] or in a report. It is a [`Route`] whose type
/// does not depend on the rule.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(try_from = "Stored")
)]
pub struct Solution {
    cost: AnyCost,
    moves: String,
    stops: Vec<Pos>,
    #[cfg_attr(feature = "serde", serde(with = "TrackFields"))]
    track: Track,
}

#[cfg(feature = "serde")]
#[derive(serde::Serialize, serde::Deserialize)]
#[serde(remote = "Track")]
struct TrackFields {
    cells: Vec<Pos>,
    move_ends: Vec<usize>,
    breaks: Vec<usize>,
    #[serde(default)]
    pushes: Vec<crate::grid::Push>,
}

#[cfg(feature = "serde")]
#[derive(serde::Deserialize)]
struct Stored {
    cost: AnyCost,
    moves: String,
    stops: Vec<Pos>,
    #[serde(with = "TrackFields")]
    track: Track,
}

#[cfg(feature = "serde")]
impl TryFrom<Stored> for Solution {
    type Error = &'static str;

    fn try_from(
        Stored { cost, moves, stops, track }: Stored,
    ) -> std::result::Result<Self, Self::Error> {
        track.check()?;
        if stops.len() != track.move_ends.len() + 1 {
            return Err("there must be one more of the `stops` than of the `move_ends`");
        }
        Ok(Self { cost, moves, stops, track })
    }
}

impl Solution {
    pub(super) fn of<S: State, V: Spelled, C: Cost + Into<AnyCost>>(
        route: Route<S, V, C>,
    ) -> Result<Self> {
        let moves = V::write(route.moves())?;
        let cost = route.cost().into();
        let (stops, track) = route.into_stops_and_track();
        Ok(Self { cost, moves, stops: stops.into_iter().map(|stop| stop.pos()).collect(), track })
    }

    /// In cells, weights or moves.
    pub fn cost(&self) -> AnyCost {
        self.cost
    }

    /// As text that [`Level::grade`] reads: `rrd`, `ne e` with diagonals, or `Au Br` for pieces.
    pub fn moves(&self) -> &str {
        &self.moves
    }

    /// How many moves there are.
    pub fn move_count(&self) -> usize {
        self.stops.len() - 1
    }

    /// The start, and then where each move ends. Among pieces, these are the lead's cells.
    pub fn stops(&self) -> &[Pos] {
        &self.stops
    }

    /// The last of the stops.
    pub fn end(&self) -> Pos {
        self.stops[self.move_count()]
    }

    /// Every cell that is passed, the start first.
    pub fn cells(&self) -> &[Pos] {
        &self.track.cells
    }

    /// The cells of one move, from where its player or piece stood: what to animate. Past the last
    /// move there are none.
    pub fn cells_of_move(&self, index: usize) -> &[Pos] {
        let end = self.track.move_ends.get(index);
        end.map_or(&[], |&end| &self.track.cells[self.track.move_start(index)..=end])
    }

    /// As [`Route::pushed`].
    pub fn pushed(&self, index: usize) -> &[Pos] {
        self.track.pushed(index)
    }

    /// The route on its level.
    pub fn draw<'a>(&'a self, level: &'a Level) -> Drawing<'a> {
        level.draw().route(&self.track)
    }
}
