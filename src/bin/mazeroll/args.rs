//! The commands and their flags.

use std::ops::RangeInclusive;
use std::path::PathBuf;

use clap::{Args, Parser, Subcommand, ValueEnum};
use mazeroll::formats::{Dialect, Glyph};
use mazeroll::{CornerCutting, Direction, Pos};

/// Solves, audits, grades and generates mazes and sliding puzzles.
#[derive(Parser)]
#[command(
    name = "mazeroll",
    version,
    after_help = "A FILE of `-` is standard input. Positions are ROW,COL from 0.\n\
                  Exit status: 0 success, 1 no route or a wrong answer, 2 bad input."
)]
pub enum Command {
    /// Find an optimal route
    Solve(SolveArgs),
    /// Count the optimal routes, decisions and traps of each level
    Audit(AuditArgs),
    /// Replay an answer and compare it with all the optimal routes
    Grade(GradeArgs),
    /// Read the Count Luck judge's input, and print Impressed or Oops! for each case
    Luck {
        #[arg(default_value = "-")]
        file: PathBuf,
    },
    /// Make mazes or sliding levels
    #[command(subcommand)]
    Generate(GenerateKind),
}

#[derive(Args)]
pub struct SolveArgs {
    pub file: PathBuf,
    #[command(flatten)]
    pub play: Play,
}

#[derive(Args)]
pub struct AuditArgs {
    #[arg(required = true, value_name = "FILE")]
    pub files: Vec<PathBuf>,
    /// Also list the walls whose removal leaves the optimal cost as it is (a search for each)
    #[arg(long)]
    pub spare_walls: bool,
    #[command(flatten)]
    pub play: Play,
}

#[derive(Args)]
pub struct GradeArgs {
    pub file: PathBuf,
    /// Moves such as LDRU or "up, left"; or a file of them, or `-`
    #[arg(allow_hyphen_values = true)]
    pub answer: String,
    #[command(flatten)]
    pub play: Play,
}

#[derive(Args)]
pub struct Play {
    /// How to move [default: the usual rule of the file's dialect, or step with --weights]
    #[arg(long)]
    pub rule: Option<RuleName>,
    /// What a route is measured in
    #[arg(long, default_value = "cells")]
    pub minimize: Measure,
    /// Read each number as the cost of entering its cell, and 0 as a wall (step or step8)
    #[arg(long)]
    pub weights: bool,
    /// When a diagonal step may pass a corner (step8) [default: never]
    #[arg(long, value_parser = named(&CORNERS))]
    pub corner_cutting: Option<CornerCutting>,
    /// The unit covers N by N cells, and its position is the top left one (step or step8)
    #[arg(long, value_name = "N", value_parser = unit_size)]
    pub unit_size: Option<usize>,
    /// Start here instead of at the mark
    #[arg(long, value_name = "R,C", value_parser = position)]
    pub start: Option<Pos>,
    /// End here instead of at the marks; may be repeated
    #[arg(long, value_name = "R,C", value_parser = position)]
    pub goal: Vec<Pos>,
    /// Make each goal catch a passing ball, like F
    #[arg(long)]
    pub goal_stops: bool,
    /// Of equal routes, show the alphabetically first
    #[arg(long)]
    pub alphabetical: bool,
    /// Draw the result
    #[arg(long, value_name = "OUT.svg|png", value_parser = picture)]
    pub picture: Option<Picture>,
    /// Print one JSON object a line
    #[arg(long)]
    pub json: bool,
    #[command(flatten)]
    pub reading: Reading,
}

impl Play {
    /// The value of `--corner-cutting`, given or not, as it is typed.
    pub fn corners_name(&self) -> Option<&'static str> {
        let chosen = self.corner_cutting.unwrap_or_default();
        CORNERS.into_iter().find(|&(_, cutting)| cutting == chosen).map(|(name, _)| name)
    }

    /// Refuses a flag that the rule has no use for.
    pub fn check_flags_apply(&self, rule: RuleName) -> Result<(), String> {
        let (flag, rules) = if self.corner_cutting.is_some() && rule != RuleName::Step8 {
            ("--corner-cutting", "step8")
        } else if self.weights && rule == RuleName::Roll {
            ("--weights", "step or step8")
        } else if self.unit_size.is_some() && rule == RuleName::Roll {
            ("--unit-size", "step or step8")
        } else {
            return Ok(());
        };
        let origin = if self.rule.is_none() { ", the usual one for this file" } else { "" };
        let rule = flag_value(rule);
        Err(format!("{flag} does not apply to the rule {rule}{origin}; give --rule {rules}"))
    }
}

/// A value as it is typed.
pub fn flag_value(value: impl ValueEnum) -> String {
    value.to_possible_value().map(|value| value.get_name().to_owned()).unwrap_or_default()
}

#[derive(Args)]
#[command(next_help_heading = "Reading")]
pub struct Reading {
    /// Read this dialect instead of detecting it
    #[arg(long, value_parser = named(&DIALECTS))]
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
    /// Pixels to a cell's side in a picture, or columns from post to post in a drawing
    #[arg(long, value_name = "N")]
    pub cell_size: Option<usize>,
    /// The brightness below which a pixel is a wall [default: 128]
    #[arg(long, value_name = "0-255")]
    pub threshold: Option<u8>,
}

#[derive(Subcommand)]
pub enum GenerateKind {
    /// Mazes to walk through, perfect by default
    Maze(MazeArgs),
    /// Sliding levels, judged by the fewest moves
    Ice(IceArgs),
}

#[derive(Args)]
pub struct MazeArgs {
    #[command(flatten)]
    pub batch: BatchArgs,
    /// Exactly this many decisions
    #[arg(long, value_name = "K")]
    pub decisions: Option<usize>,
    /// How passages are carved
    #[arg(long, default_value = "backtracker")]
    pub layout: LayoutName,
    /// Open this share of the dead ends into loops
    #[arg(long, value_name = "PERCENT", default_value_t = 0)]
    pub braid: u8,
    /// Scatter walls over this share of the cells instead of carving
    #[arg(long, value_name = "PERCENT", conflicts_with_all = ["layout", "braid"])]
    pub random_walls: Option<u8>,
}

#[derive(Args)]
pub struct IceArgs {
    #[command(flatten)]
    pub batch: BatchArgs,
    /// Exactly this many walls
    #[arg(long, value_name = "N")]
    pub walls: Option<usize>,
    /// Only one solution with the fewest moves
    #[arg(long)]
    pub unique: bool,
    /// The goal stays in reach whatever the player does
    #[arg(long)]
    pub no_traps: bool,
    /// Search for the level with the most moves
    #[arg(long)]
    pub hardest: bool,
    /// The goal catches a passing ball
    #[arg(long)]
    pub goal_stops: bool,
}

#[derive(Args)]
pub struct BatchArgs {
    /// Rows of cells, walls included
    #[arg(long, value_name = "N")]
    pub rows: usize,
    /// Columns of cells, walls included
    #[arg(long, value_name = "N")]
    pub cols: usize,
    /// The same seed gives the same levels [default: picked and printed]
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    /// How many distinct levels to make
    #[arg(long, value_name = "N", default_value_t = 1)]
    pub count: usize,
    /// The fewest moves that solve a level; both ends are included
    #[arg(long, value_name = "A..B", value_parser = range)]
    pub moves: Option<RangeInclusive<usize>>,
    /// How many layouts to try for each level
    #[arg(long, value_name = "N")]
    pub attempts: Option<u64>,
    /// Write each level to a file in this folder
    #[arg(long, value_name = "DIR")]
    pub out: Option<PathBuf>,
    /// Print one JSON object a line
    #[arg(long)]
    pub json: bool,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum RuleName {
    Roll,
    Step,
    Step8,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Measure {
    Cells,
    Moves,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum LayoutName {
    Backtracker,
    Wilson,
    Kruskal,
}

#[derive(Clone)]
pub enum Picture {
    Svg(PathBuf),
    Png(PathBuf),
}

const DIALECTS: [(&str, Dialect); 9] = [
    ("native", Dialect::Native),
    ("ascii", Dialect::Ascii),
    ("forest", Dialect::Forest),
    ("westminster", Dialect::Westminster),
    ("matrix", Dialect::Matrix),
    ("tiles", Dialect::Tiles),
    ("thin-walls", Dialect::ThinWalls),
    ("moving-ai", Dialect::MovingAi),
    ("picture", Dialect::Picture),
];

const CORNERS: [(&str, CornerCutting); 3] = [
    ("never", CornerCutting::Never),
    ("past-one-wall", CornerCutting::PastOneWall),
    ("always", CornerCutting::Always),
];

const MEANINGS: [(&str, Glyph); 13] = [
    ("open", Glyph::Open),
    ("wall", Glyph::Wall),
    ("stop", Glyph::Stop),
    ("pit", Glyph::Pit),
    ("up", Glyph::Arrow(Direction::Up)),
    ("down", Glyph::Arrow(Direction::Down)),
    ("left", Glyph::Arrow(Direction::Left)),
    ("right", Glyph::Arrow(Direction::Right)),
    ("portal", Glyph::Portal),
    ("start", Glyph::Start),
    ("goal", Glyph::Goal),
    ("stop-goal", Glyph::StopGoal),
    ("mark", Glyph::Mark),
];

fn named<T: Copy + Send + Sync + 'static>(
    names: &'static [(&'static str, T)],
) -> impl clap::builder::TypedValueParser<Value = T> {
    use clap::builder::{PossibleValuesParser, TypedValueParser};
    PossibleValuesParser::new(names.iter().map(|&(name, _)| name))
        .try_map(|name| look_up(names, &name))
}

fn look_up<T: Copy>(names: &[(&str, T)], wanted: &str) -> Result<T, String> {
    let known = || names.iter().map(|&(name, _)| name).collect::<Vec<_>>().join(", ");
    let found = names.iter().find(|&&(name, _)| name == wanted);
    found.map(|&(_, value)| value).ok_or_else(|| format!("{wanted:?} is not one of {}", known()))
}

fn legend(text: &str) -> Result<(String, Glyph), String> {
    let (characters, meaning) =
        text.rsplit_once('=').ok_or("expected CHARS=MEANING, as in RGB=mark")?;
    Ok((characters.to_owned(), look_up(&MEANINGS, meaning)?))
}

fn position(text: &str) -> Result<Pos, &'static str> {
    let parse = |(row, col): (&str, &str)| {
        Some(Pos::new(row.trim().parse().ok()?, col.trim().parse().ok()?))
    };
    text.split_once(',').and_then(parse).ok_or("expected a row and a column from 0, as in 2,7")
}

fn unit_size(text: &str) -> Result<usize, &'static str> {
    text.parse().ok().filter(|&size| size > 0).ok_or("expected a whole number of cells, from 1")
}

fn range(text: &str) -> Result<RangeInclusive<usize>, &'static str> {
    let (first, last) = text.split_once("..=").or(text.split_once("..")).unwrap_or((text, text));
    let end = |end: &str, open| {
        if end.is_empty() && text.contains("..") { Some(open) } else { end.trim().parse().ok() }
    };
    let range = end(first, 0).zip(end(last, usize::MAX)).map(|(first, last)| first..=last);
    range
        .filter(|range| !range.is_empty())
        .ok_or("expected a number, or a range from low to high, as in 10..14")
}

fn picture(text: &str) -> Result<Picture, &'static str> {
    let path = PathBuf::from(text);
    match path.extension().map(|extension| extension.to_ascii_lowercase()) {
        Some(extension) if extension == "svg" => Ok(Picture::Svg(path)),
        Some(extension) if extension == "png" => Ok(Picture::Png(path)),
        _ => Err("the name must end in .svg or .png"),
    }
}
