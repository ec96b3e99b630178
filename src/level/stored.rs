//! The serde form of a level. `docs/formats.md` describes it.

use std::borrow::Cow;
use std::collections::BTreeMap;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::values::Weighing;
use super::{Findings, Level, Options};
use crate::error::{Error, ErrorKind, Result, quoted};
use crate::grid::{Grid, Pos};
use crate::option_name::OptionName;

const VERSION: u32 = 1;

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Stored<'a> {
    version: u32,
    grid: Cow<'a, Grid>,
    /// The values of its header lines.
    #[serde(default)]
    options: BTreeMap<String, Vec<String>>,
    #[serde(default)]
    openings: Option<[[usize; 2]; 2]>,
    /// Whether a weight of 0 is a cell that costs nothing, as in version 1 of Python's pickles.
    #[serde(default)]
    zero_is_free: bool,
}

impl Stored<'_> {
    fn into_level(self) -> Result<Level> {
        let malformed = |cause| Error::new(ErrorKind::Malformed, cause);
        let version = self.version;
        if version != VERSION {
            return Err(malformed(format!(
                "level format version {version} is unknown; this release reads version {VERSION}"
            )));
        }
        let mut play = Options::new();
        for (name, texts) in &self.options {
            let unknown = || malformed(format!("{} is no option", quoted(name)));
            play.set(OptionName::named(name).ok_or_else(unknown)?, texts)?;
        }
        super::check_is_for_play(&play, false)?;
        if let Some(Weighing::Table { zero_is_wall, .. }) = &mut play.weights {
            *zero_is_wall = !self.zero_is_free;
        }
        let openings = self.openings.map(|ends| ends.map(|[row, col]| Pos::new(row, col)));
        Level::assemble(self.grid.into_owned().into(), openings, play, Findings::default())
    }
}

/// A versioned form that holds everything in the level. Every later release reads it.
impl Serialize for Level {
    fn serialize<S: Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
        let play = self.options();
        let entry = |option: OptionName| Some((option.name().to_owned(), play.get(option)?));
        let stored = Stored {
            version: VERSION,
            grid: Cow::Borrowed(&self.0.drawn),
            options: play.names().filter_map(entry).collect(),
            openings: self.0.openings.map(|ends| ends.map(|end| [end.row, end.col])),
            zero_is_free: matches!(play.weights, Some(Weighing::Table { zero_is_wall: false, .. })),
        };
        stored.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Level {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> std::result::Result<Self, D::Error> {
        Stored::deserialize(deserializer)?.into_level().map_err(de::Error::custom)
    }
}
