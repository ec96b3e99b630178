//! The versioned serde form of a route. `docs/formats.md` describes it.

use std::borrow::Cow;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::Route;
use crate::grid::{Pos, Push, Track};
use crate::versioned;

/// Version 2 adds the last. A route without pushes is written in version 1.
const FIELDS: &[&str] = &[
    "version",
    "cost",
    "moves",
    "stops",
    "cells",
    "move_ends",
    "reaches_goal",
    "breaks",
    "pushes",
];

#[derive(Serialize, Deserialize)]
#[serde(rename = "Route", deny_unknown_fields)]
struct Stored<'a, S: Clone, V: Clone, C> {
    version: u32,
    cost: C,
    moves: Cow<'a, [V]>,
    stops: Cow<'a, [S]>,
    cells: Cow<'a, [Pos]>,
    /// For each move, the index in `cells` at which it ends.
    move_ends: Cow<'a, [usize]>,
    reaches_goal: bool,
    /// Each index in `cells` at which another piece sets off.
    #[serde(default)]
    breaks: Cow<'a, [usize]>,
    #[serde(default, skip_serializing_if = "<[_]>::is_empty")]
    pushes: Cow<'a, [Push]>,
}

impl<S: Clone, V: Clone, C> Stored<'_, S, V, C> {
    /// Refuses what would make a route's own methods, or a drawing, panic.
    fn check(&self) -> Result<(), String> {
        let moves = self.moves.len();
        Err(if !matches!(self.version, 1 | 2) {
            let version = self.version;
            format!(
                "route format version {version} is unknown; this release reads versions 1 and 2"
            )
        } else if self.stops.len() != moves + 1 {
            format!("{moves} moves need {} `stops`, not {}", moves + 1, self.stops.len())
        } else if self.move_ends.len() != moves {
            format!("{moves} moves need as many `move_ends`, not {}", self.move_ends.len())
        } else {
            return Ok(());
        })
    }
}

/// A versioned form that every later release reads.
impl<S, V, C> Serialize for Route<S, V, C>
where
    S: Serialize + Clone,
    V: Serialize + Clone,
    C: Serialize,
{
    fn serialize<T: Serializer>(&self, serializer: T) -> Result<T::Ok, T::Error> {
        let stored = Stored {
            version: if self.track.pushes.is_empty() { 1 } else { 2 },
            cost: &self.cost,
            moves: Cow::Borrowed(&self.moves),
            stops: Cow::Borrowed(&self.stops),
            cells: Cow::Borrowed(&self.track.cells),
            move_ends: Cow::Borrowed(&self.track.move_ends),
            reaches_goal: self.reaches_goal,
            breaks: Cow::Borrowed(&self.track.breaks),
            pushes: Cow::Borrowed(&self.track.pushes),
        };
        stored.serialize(serializer)
    }
}

/// Its lists must fit together. Whether its moves are still legal on some grid is not checked.
impl<'de, S, V, C> Deserialize<'de> for Route<S, V, C>
where
    S: Deserialize<'de> + Clone,
    V: Deserialize<'de> + Clone,
    C: Deserialize<'de>,
{
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let stored: Stored<S, V, C> = versioned::deserialize(deserializer, "Route", FIELDS)?;
        stored.check().map_err(de::Error::custom)?;
        let track = Track {
            cells: stored.cells.into_owned(),
            move_ends: stored.move_ends.into_owned(),
            breaks: stored.breaks.into_owned(),
            pushes: stored.pushes.into_owned(),
        };
        track.check().map_err(de::Error::custom)?;
        Ok(Self {
            cost: stored.cost,
            moves: stored.moves.into_owned(),
            stops: stored.stops.into_owned(),
            track,
            reaches_goal: stored.reaches_goal,
        })
    }
}
