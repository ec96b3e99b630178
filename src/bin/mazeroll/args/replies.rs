//! The flags that say how a reply is written.

use clap::Args;
use mazeroll::Compass;
use mazeroll::formats::{ReplyReader, read_moves};

#[derive(Args)]
#[command(next_help_heading = "Replies")]
pub struct Replies {
    /// The answer is somewhere in free text, as it always is in a set. The flags below imply this
    #[arg(long)]
    reply: bool,
    /// A cell is (x, y): the column, and then the row from the top
    #[arg(long)]
    xy: bool,
    /// The number of the top row and of the left column [default: 0]
    #[arg(long, value_name = "N")]
    count_from: Option<u8>,
    /// The letters W, A, S and D are up, left, down and right
    #[arg(long)]
    wasd: bool,
    /// Each digit is one of these moves, as in `--actions LDRU` for 0 left, 1 down, 2 right, 3 up
    #[arg(long, value_name = "MOVES", value_parser = actions)]
    actions: Option<Actions>,
    /// The digit of the first action [default: 0]
    #[arg(long, value_name = "N", requires = "actions", value_parser = clap::value_parser!(u8).range(0..=9))]
    first_action: Option<u8>,
}

/// clap would take a bare `Vec` for a flag that is repeated.
#[derive(Clone)]
struct Actions(Vec<Compass>);

fn actions(text: &str) -> Result<Actions, mazeroll::Error> {
    read_moves(text).map(Actions)
}

impl Replies {
    pub fn is_asked_for(&self) -> bool {
        self.reply || self.xy || self.wasd || self.count_from.is_some() || self.actions.is_some()
    }

    pub fn reader(&self) -> ReplyReader {
        ReplyReader::new()
            .xy(self.xy)
            .count_from(self.count_from.unwrap_or(0))
            .wasd(self.wasd)
            .actions(self.actions.iter().flat_map(|actions| actions.0.iter().copied()))
            .first_action(self.first_action.unwrap_or(0))
    }
}
