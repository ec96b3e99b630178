//! The commands and their flags.

mod generate;
mod options;
mod values;

use std::path::PathBuf;

use clap::{Args, Parser};
use mazeroll::level::PromptForm;

pub use generate::{BatchArgs, Ends, GenerateKind, IceArgs, MazeArgs, PiecesArgs};
use options::Flags;
pub use values::Picture;
use values::{answer, picture};

/// Solves, audits, grades and generates mazes and sliding puzzles.
#[derive(Parser)]
#[command(
    name = "mazeroll",
    version,
    after_help = "A FILE of `-` is standard input. Positions are ROW,COL from 0.\n\
                  For solve, audit, grade, hint and prompt it may be a set: JSON Lines, with \"rows\" on each line.\n\
                  A flag counts before a level's header line of the same name.\n\
                  Exit status: 0 success, 1 no route or a wrong answer, 2 bad input."
)]
pub enum Command {
    /// Find an optimal route
    Solve(SolveArgs),
    /// Count the optimal routes, decisions and traps of each level
    Audit(AuditArgs),
    /// Replay an answer and compare it with all the optimal routes
    Grade(GradeArgs),
    /// Tell the best next moves, from the start or after some moves
    Hint(HintArgs),
    /// Draw a level without its solution
    Draw(DrawArgs),
    /// Write a level as a prompt for a language model, or add one to each line of a set
    Prompt(PromptArgs),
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
    pub output: OutputArgs,
    #[command(flatten)]
    pub flags: Flags<false>,
}

#[derive(Args)]
pub struct AuditArgs {
    #[arg(required = true, value_name = "FILE")]
    pub files: Vec<PathBuf>,
    /// Also list the walls whose removal leaves the optimal cost as it is (a search for each)
    #[arg(long)]
    pub spare_walls: bool,
    #[command(flatten)]
    pub output: OutputArgs,
    #[command(flatten)]
    pub flags: Flags<false>,
}

#[derive(Args)]
pub struct GradeArgs {
    pub file: PathBuf,
    /// Moves such as LDRU, "up, left" or "Au Br"; or a file of them, or `-`. A set holds its own
    #[arg(allow_hyphen_values = true, value_parser = answer)]
    pub answer: Option<String>,
    /// The answer is somewhere in free text, as it always is in a set
    #[arg(long)]
    pub reply: bool,
    /// For a set, print the share that is optimal, its 95% interval and the mean partial credit
    #[arg(long, conflicts_with = "out")]
    pub accuracy: bool,
    /// The same, with a row for each value: of decisions, cost, size, solvable, rule or a key of the lines
    #[arg(long, value_name = "KEY,...", value_delimiter = ',', conflicts_with = "out")]
    pub by: Vec<String>,
    #[command(flatten)]
    pub output: OutputArgs,
    #[command(flatten)]
    pub flags: Flags<true>,
}

#[derive(Args)]
pub struct HintArgs {
    pub file: PathBuf,
    /// The moves so far, such as LDRU, "up, left" or "Au Br"
    #[arg(default_value = "", hide_default_value = true)]
    pub moves: String,
    /// Print one JSON object a line
    #[arg(long)]
    pub json: bool,
    #[command(flatten)]
    pub flags: Flags<false>,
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
    pub flags: Flags<false>,
}

#[derive(Args)]
pub struct PromptArgs {
    pub file: PathBuf,
    /// How the maze is shown
    #[arg(long, value_name = "glyphs|walls|joined|picture", default_value_t)]
    pub form: PromptForm,
    /// The characters for a wall, floor, the start and a goal, as in 10AB; or as in '1 0 A B' for a
    /// space between cells [default: #.SG]
    #[arg(long, value_name = "CHARS", allow_hyphen_values = true)]
    pub glyphs: Option<String>,
    /// Write the PNG of each level into this folder (--form picture)
    #[arg(long, value_name = "DIR")]
    pub out: Option<PathBuf>,
    #[command(flatten)]
    pub flags: Flags<true>,
}

#[derive(Args, Default)]
pub struct PictureArgs {
    /// Draw into this file
    #[arg(long = "picture", value_name = "OUT.svg|png", value_parser = picture)]
    pub out: Option<Picture>,
    /// The side of a cell in that picture [default: 44, or less on a large grid]
    #[arg(long, value_name = "N", requires = "out", value_parser = clap::value_parser!(u16).range(1..=1024))]
    pub cell_pixels: Option<u16>,
}

#[derive(Args, Default)]
pub struct OutputArgs {
    #[command(flatten)]
    pub picture: PictureArgs,
    /// Make that picture play the route out; it must be an SVG
    #[arg(long, requires = "out")]
    pub animate: bool,
    /// Print one JSON object a line
    #[arg(long)]
    pub json: bool,
}
