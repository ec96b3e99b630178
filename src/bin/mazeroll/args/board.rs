//! The flags that say what is in a file.

use clap::Args;
use mazeroll::Pos;
use mazeroll::formats::{Dialect, Glyph, Reader};
use mazeroll::front::Setup;

use super::values::{legend, named, position};

#[derive(Args)]
pub struct Board {
    /// Read each number as the cost of entering its cell, and 0 as a wall (step or step8)
    #[arg(long)]
    pub weights: bool,
    /// Start here instead of at the mark
    #[arg(long, value_name = "R,C", value_parser = position)]
    pub start: Option<Pos>,
    /// End here instead of at the marks; may be repeated
    #[arg(long, value_name = "R,C", value_parser = position)]
    pub goal: Vec<Pos>,
    /// Make each goal catch a passing ball, like F
    #[arg(long)]
    pub goal_stops: bool,
    #[command(flatten)]
    pub reading: Reading,
}

#[derive(Args)]
#[command(next_help_heading = "Reading")]
pub struct Reading {
    /// Read this dialect instead of detecting it
    #[arg(long, value_parser = named::<Dialect>())]
    pub dialect: Option<Dialect>,
    /// Give characters a meaning, as in `--legend '@=start'`; may be repeated
    ///
    /// The meanings are open, wall, stop, pit, up, down, left, right, portal, start, goal,
    /// stop-goal and mark.
    #[arg(long, value_name = "CHARS=MEANING", value_parser = legend, allow_hyphen_values = true)]
    pub legend: Vec<(String, Glyph)>,
    /// In a tile map, the ids that are walls
    #[arg(long, value_name = "ID,...", value_delimiter = ',', allow_hyphen_values = true)]
    pub solid_ids: Option<Vec<i64>>,
    /// In a tile map, the ids that are open
    #[arg(
        long,
        value_name = "ID,...",
        value_delimiter = ',',
        allow_hyphen_values = true,
        conflicts_with = "solid_ids"
    )]
    pub empty_ids: Option<Vec<i64>>,
    /// Whether a space stands between each two cells
    #[arg(long, value_name = "true|false")]
    pub spaced: Option<bool>,
    /// Whether a title, a size line or a table's labels stand above the maze
    #[arg(long, value_name = "true|false")]
    pub header: Option<bool>,
    /// Find the cells of a picture that is scaled, has a margin or is drawn in thin lines
    #[arg(long, conflicts_with = "cell_size")]
    pub fit: bool,
    /// Pixels to a cell's side in a picture, or characters to a cell in a drawing
    #[arg(long, value_name = "N")]
    pub cell_size: Option<usize>,
    /// The brightness below which a pixel is a wall [default: 128]
    #[arg(long, value_name = "0-255")]
    pub threshold: Option<u8>,
}

impl Board {
    /// The ends alone.
    pub fn setup(&self) -> Setup {
        Setup {
            start: self.start,
            goals: self.goal.clone(),
            goal_stops: self.goal_stops,
            ..Setup::default()
        }
    }

    pub fn reader(&self) -> Reader {
        let flags = &self.reading;
        let mut reader = Reader::new().weights(self.weights).fit(flags.fit);
        if let Some(dialect) = flags.dialect {
            reader = reader.dialect(dialect);
        }
        if let Some(ids) = &flags.solid_ids {
            reader = reader.solid_ids(ids.iter().copied());
        }
        if let Some(ids) = &flags.empty_ids {
            reader = reader.empty_ids(ids.iter().copied());
        }
        if let Some(spaced) = flags.spaced {
            reader = reader.spaced(spaced);
        }
        if let Some(header) = flags.header {
            reader = reader.header(header);
        }
        if let Some(size) = flags.cell_size {
            reader = reader.cell_size(size);
        }
        if let Some(brightness) = flags.threshold {
            reader = reader.threshold(brightness);
        }
        for (characters, meaning) in &flags.legend {
            reader = reader.legend(characters, *meaning);
        }
        reader
    }
}
