//! The commands and their flags.

mod board;
mod generate;
mod values;

use std::path::PathBuf;

use clap::{Args, Parser, ValueEnum};
use mazeroll::{CornerCutting, Pos};

pub use board::Board;
pub use generate::{BatchArgs, Ends, GenerateKind, IceArgs, LayoutName, MazeArgs, PiecesArgs};
pub use values::Picture;
use values::{CORNERS, named, picture, piece_goal, unit_size};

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
    /// Draw a level without its solution
    Draw(DrawArgs),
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
    /// Moves such as LDRU, "up, left" or "Au Br"; or a file of them, or `-`
    #[arg(allow_hyphen_values = true)]
    pub answer: String,
    #[command(flatten)]
    pub play: Play,
}

#[derive(Args)]
pub struct DrawArgs {
    pub file: PathBuf,
    #[command(flatten)]
    pub picture: PictureArgs,
    /// Write this above the level
    #[arg(long, value_name = "TEXT")]
    pub title: Option<String>,
    #[command(flatten)]
    pub board: Board,
}

#[derive(Args)]
pub struct PictureArgs {
    /// Draw into this file
    #[arg(long = "picture", value_name = "OUT.svg|png", value_parser = picture)]
    pub out: Option<Picture>,
    /// The side of a cell in that picture [default: 44, or less on a large grid]
    #[arg(long, value_name = "N", requires = "out", value_parser = clap::value_parser!(u16).range(1..=1024))]
    pub cell_pixels: Option<u16>,
}

#[derive(Args)]
pub struct Play {
    /// How to move [default: the usual rule of the file's dialect, or step with --weights]
    #[arg(long)]
    pub rule: Option<RuleName>,
    /// What a route is measured in
    #[arg(long, default_value = "cells")]
    pub minimize: Measure,
    /// When a diagonal step may pass a corner (step8) [default: never]
    #[arg(long, value_parser = named(&CORNERS))]
    pub corner_cutting: Option<CornerCutting>,
    /// The unit covers N by N cells, and its position is the top left one (step or step8)
    #[arg(long, value_name = "N", value_parser = unit_size)]
    pub unit_size: Option<usize>,
    /// Pass over all these cells, and then end on a goal if there is one (roll or step)
    #[arg(long, conflicts_with_all = ["weights", "unit_size"])]
    pub collect: Option<Targets>,
    /// This piece must end here too; may be repeated (pieces)
    #[arg(long, value_name = "PIECE=R,C", value_parser = piece_goal)]
    pub piece_goal: Vec<(char, Pos)>,
    /// Give up after storing this many states, instead of the usual millions
    #[arg(long, value_name = "N")]
    pub state_limit: Option<usize>,
    /// Of equal routes, show the alphabetically first
    #[arg(long)]
    pub alphabetical: bool,
    #[command(flatten)]
    pub picture: PictureArgs,
    /// Print one JSON object a line
    #[arg(long)]
    pub json: bool,
    #[command(flatten)]
    pub board: Board,
}

impl Play {
    /// The value of `--corner-cutting`, given or not, as it is typed.
    pub fn corners_name(&self) -> Option<&'static str> {
        let chosen = self.corner_cutting.unwrap_or_default();
        CORNERS.into_iter().find(|&(_, cutting)| cutting == chosen).map(|(name, _)| name)
    }

    /// Whether the rule is made from each level's own marks or cells.
    pub fn is_puzzle(&self) -> bool {
        self.rule == Some(RuleName::Pieces) || self.collect.is_some()
    }

    pub fn needs_named_marks(&self) -> bool {
        self.rule == Some(RuleName::Pieces) || self.collect == Some(Targets::Marks)
    }

    /// Refuses a flag that the rule has no use for.
    pub fn check_flags_apply(&self, rule: RuleName) -> Result<(), String> {
        use RuleName::{Pieces, Roll, Step, Step8};
        let flags: [(_, _, &[RuleName]); 6] = [
            ("--corner-cutting", self.corner_cutting.is_some(), &[Step8]),
            ("--weights", self.board.weights, &[Step, Step8]),
            ("--unit-size", self.unit_size.is_some(), &[Step, Step8]),
            ("--collect", self.collect.is_some(), &[Roll, Step]),
            ("--piece-goal", !self.piece_goal.is_empty(), &[Pieces]),
            ("--start", self.board.start.is_some(), &[Roll, Step, Step8]),
        ];
        let misplaced =
            flags.iter().find(|(_, is_given, rules)| *is_given && !rules.contains(&rule));
        let Some((flag, _, rules)) = misplaced else { return Ok(()) };

        let rules = Vec::from_iter(rules.iter().copied().map(flag_value)).join(" or ");
        let origin = if self.rule.is_none() { ", the usual one for this file" } else { "" };
        let rule = flag_value(rule);
        Err(format!("{flag} does not apply to the rule {rule}{origin}; give --rule {rules}"))
    }
}

/// A value as it is typed.
pub fn flag_value(value: impl ValueEnum) -> String {
    value.to_possible_value().map(|value| value.get_name().to_owned()).unwrap_or_default()
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum RuleName {
    Roll,
    Step,
    Step8,
    /// Each named mark is a piece, and the alphabetically first must reach the goal
    Pieces,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Measure {
    Cells,
    Moves,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Targets {
    /// Every cell with a named mark
    Marks,
    /// Every open cell, as in a painting puzzle
    All,
}
