//! The commands and their flags.

mod board;
mod generate;
mod replies;
mod values;

use std::path::PathBuf;

use clap::{Args, Parser};
use mazeroll::front::{RuleName, Setup, Targets};
use mazeroll::{CornerCutting, Minimize, Pos};

pub use board::Board;
pub use generate::{BatchArgs, Ends, GenerateKind, IceArgs, MazeArgs, PiecesArgs};
pub use replies::Replies;
pub use values::Picture;
use values::{named, picture, piece_goal, unit_size};

/// Solves, audits, grades and generates mazes and sliding puzzles.
#[derive(Parser)]
#[command(
    name = "mazeroll",
    version,
    after_help = "A FILE of `-` is standard input. Positions are ROW,COL from 0.\n\
                  For solve, audit and grade it may be a set: JSON Lines, with \"rows\" on each line.\n\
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
    /// Moves such as LDRU, "up, left" or "Au Br"; or a file of them, or `-`. A set holds its own
    #[arg(allow_hyphen_values = true)]
    pub answer: Option<String>,
    #[command(flatten)]
    pub play: Play,
    #[command(flatten)]
    pub replies: Replies,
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
    ///
    /// Under `pieces` each named mark is a piece, and the alphabetically first must reach the goal.
    #[arg(long, value_parser = named::<RuleName>())]
    pub rule: Option<RuleName>,
    /// What a route is measured in
    #[arg(long, default_value = "cells", value_parser = named::<Minimize>())]
    pub minimize: Minimize,
    /// When a diagonal step may pass a corner (step8) [default: never]
    #[arg(long, value_parser = named::<CornerCutting>())]
    pub corner_cutting: Option<CornerCutting>,
    /// The unit covers N by N cells, and its position is the top left one (step or step8)
    #[arg(long, value_name = "N", value_parser = unit_size)]
    pub unit_size: Option<usize>,
    /// Pass over every named mark or every open cell, and then end on a goal if there is one (roll or step)
    #[arg(long, value_parser = named::<Targets>(), conflicts_with_all = ["weights", "unit_size"])]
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
    pub fn setup(&self) -> Setup {
        Setup {
            rule: self.rule,
            minimize: self.minimize,
            corner_cutting: self.corner_cutting,
            unit_size: self.unit_size,
            collect: self.collect,
            piece_goals: self.piece_goal.clone(),
            state_limit: self.state_limit,
            alphabetical: self.alphabetical,
            ..self.board.setup()
        }
    }
}
