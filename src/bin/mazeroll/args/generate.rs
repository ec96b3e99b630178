//! The flags of `generate`.

use std::ops::RangeInclusive;
use std::path::PathBuf;

use clap::{ArgAction, Args, Subcommand, ValueEnum};
use mazeroll::generate::{Layout, Splits};

use super::values::range;

#[derive(Subcommand)]
pub enum GenerateKind {
    /// Mazes to walk through, perfect by default
    Maze(MazeArgs),
    /// Sliding levels, judged by the fewest moves
    Ice(IceArgs),
    /// Sliding levels for several pieces, of which A must reach the goal
    Pieces(PiecesArgs),
}

#[derive(Args)]
pub struct MazeArgs {
    #[command(flatten)]
    pub batch: BatchArgs,
    /// The decisions on the shortest route that has the fewest; a range includes both its ends, and is filled evenly
    #[arg(long, value_name = "K|A..B", value_parser = range)]
    pub decisions: Option<RangeInclusive<usize>>,
    /// Where the start and the goal lie
    #[arg(long, default_value = "corners")]
    pub ends: Ends,
    /// No route joins the start and the goal, though each has room to wander; made from a maze that meets the other flags
    #[arg(long)]
    pub unsolvable: bool,
    /// The walls stand between cells, and every cell is open
    #[arg(long)]
    pub thin_walls: bool,
    /// How passages are carved: backtracker, wilson or kruskal
    #[arg(long, default_value = "backtracker")]
    pub layout: Layout,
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
    #[command(flatten)]
    pub terms: Terms,
    /// The goal catches a passing ball
    #[arg(long)]
    pub goal_stops: bool,
    #[command(flatten)]
    pub props: PropArgs,
}

#[derive(Args)]
#[command(next_help_heading = "Props, each of which must matter and be used")]
pub struct PropArgs {
    /// Exactly this many crates
    #[arg(long, value_name = "N")]
    pub crates: Option<usize>,
    /// Exactly this many targets, which need as many crates
    #[arg(long, value_name = "N")]
    pub targets: Option<usize>,
    /// Exactly this many keys [default: one for each door]
    #[arg(long, value_name = "N")]
    pub keys: Option<usize>,
    /// Exactly this many doors [default: one for each key]
    #[arg(long, value_name = "N")]
    pub doors: Option<usize>,
    /// Exactly this many switches [default: one if there are gates]
    #[arg(long, value_name = "N")]
    pub switches: Option<usize>,
    /// Exactly this many gates that begin shut [default: one if a switch would have none]
    #[arg(long, value_name = "N")]
    pub gates: Option<usize>,
    /// Exactly this many gates that begin open
    #[arg(long, value_name = "N")]
    pub open_gates: Option<usize>,
    /// Exactly this many cracks
    #[arg(long, value_name = "N")]
    pub cracks: Option<usize>,
    /// Exactly this many mirrors
    #[arg(long, value_name = "N")]
    pub mirrors: Option<usize>,
    /// With false, props and mirrors may lie idle
    #[arg(long, value_name = "true|false", default_value_t = true, default_missing_value = "true", num_args = 0..=1, action = ArgAction::Set)]
    pub every_prop_matters: bool,
}

#[derive(Args)]
pub struct PiecesArgs {
    #[command(flatten)]
    pub batch: BatchArgs,
    /// How many pieces, up to 8: A to E, and then H to J
    #[arg(long, value_name = "N", default_value_t = 3)]
    pub pieces: usize,
    #[command(flatten)]
    pub terms: Terms,
    /// Without any one helper, the fewest moves would be another number
    #[arg(long)]
    pub every_piece_matters: bool,
    /// Pass over a layout that is not solved within this many states [default: 262144]
    #[arg(long, value_name = "N")]
    pub state_limit: Option<usize>,
}

#[derive(Args)]
pub struct Terms {
    /// Exactly this many walls
    #[arg(long, value_name = "N")]
    pub walls: Option<usize>,
    /// Exactly this many stop tiles
    #[arg(long, value_name = "N", default_value_t = 0)]
    pub stops: usize,
    /// Exactly this many pits
    #[arg(long, value_name = "N", default_value_t = 0)]
    pub pits: usize,
    /// Exactly this many arrows
    #[arg(long, value_name = "N", default_value_t = 0)]
    pub arrows: usize,
    /// Exactly this many pairs of portals, up to 9
    #[arg(long, value_name = "PAIRS", default_value_t = 0)]
    pub portals: usize,
    /// Without any one stop, pit, arrow or pair of portals, the fewest moves would be another number
    #[arg(long)]
    pub every_tile_matters: bool,
    /// Only one solution with the fewest moves
    #[arg(long)]
    pub unique: bool,
    /// The goal stays in reach whatever the player does
    #[arg(long)]
    pub no_traps: bool,
    /// Search for the level with the most moves
    #[arg(long)]
    pub hardest: bool,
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
    /// Give each number of moves that can be met an equal share of the levels
    #[arg(long)]
    pub even_moves: bool,
    /// How many layouts to try for each level
    #[arg(long, value_name = "N")]
    pub attempts: Option<u64>,
    /// Write each level to a file in this folder
    #[arg(long, value_name = "DIR")]
    pub out: Option<PathBuf>,
    /// Print a set: one JSON object a line, which solve, audit and grade can read
    #[arg(long)]
    pub json: bool,
    /// Add a key "split" to each line, as in train=8,test=2; no two splits share a maze
    #[arg(long, value_name = "NAME=SHARE,...", requires = "json")]
    pub split: Option<Splits>,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Ends {
    /// Opposite corners, unless decisions or a length are ordered
    Corners,
    /// Any open cells, so that the mazes of a set seldom share a solution
    Random,
}
