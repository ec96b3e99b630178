//! From a file name and the flags to a level that is ready to play.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use mazeroll::formats::{Dialect, Drawing, Reader};
use mazeroll::limits::MAX_INPUT_BYTES;
use mazeroll::{Error, ErrorKind, Grid, Tile, Weights};

use crate::args::{Play, Reading, RuleName};
use crate::failure::{self, Failure, is_stdin};

const LEGEND_HINT: &str = "name the characters that are marks, as in --legend ABCD=mark";

pub struct Level<'a> {
    pub path: &'a Path,
    pub grid: Grid,
    pub weights: Option<Weights>,
    pub rule: RuleName,
    /// The grid with the pieces' own goals marked too, if they have any.
    shown: Option<Grid>,
}

impl Level<'_> {
    pub fn blame(&self, error: Error) -> Failure {
        Failure::about(self.path, failure::for_command_line(&error))
    }

    /// The level alone, with its weights.
    pub fn drawing(&self) -> Drawing<'_> {
        let grid = self.shown.as_ref().unwrap_or(&self.grid);
        self.weights.iter().fold(Drawing::new(grid), Drawing::weights)
    }
}

pub fn bytes(path: &Path) -> Result<Vec<u8>, Failure> {
    let (mut bytes, limit) = (Vec::new(), MAX_INPUT_BYTES as u64);
    let length = match is_stdin(path) {
        true => io::stdin().take(limit + 1).read_to_end(&mut bytes).map(|length| length as u64),
        false => File::open(path).and_then(|file| match file.metadata()?.len() {
            length if length > limit => Ok(length),
            _ => file.take(limit + 1).read_to_end(&mut bytes).map(|length| length as u64),
        }),
    };
    if length.map_err(|error| Failure::about(path, error))? > limit {
        return Err(Failure::about(
            path,
            format_args!("the input is past the limit of {limit} bytes"),
        ));
    }
    Ok(bytes)
}

pub fn level<'a>(path: &'a Path, play: &Play) -> Result<Level<'a>, Failure> {
    let (bytes, blame) = (bytes(path)?, |error| Failure::about(path, error));
    // A puzzle may need no goal, so none is guessed from the border.
    let reader = reader(&play.reading).weights(play.weights).mark_openings(!play.is_puzzle());
    let maze = reader.read(&bytes).map_err(|error| match error.kind() {
        ErrorKind::UnknownGlyph if play.needs_named_marks() => {
            Failure::about(path, format_args!("{error}; {LEGEND_HINT}"))
        }
        _ => blame(error),
    })?;
    let weights = maze.weights().cloned();
    let dialect = maze.dialect();
    let mut grid = maze.into_grid();
    let rule = play.rule.unwrap_or(if play.weights { RuleName::Step } else { usual_rule(dialect) });
    play.check_flags_apply(rule).map_err(|cause| Failure::about(path, cause))?;
    set_ends(&mut grid, play).map_err(blame)?;
    check_marks(&grid, rule, play).map_err(|cause| Failure::about(path, cause))?;
    let shown = (!play.piece_goal.is_empty()).then(|| with_piece_goals(&grid, play));
    Ok(Level { path, shown: shown.transpose().map_err(blame)?, grid, weights, rule })
}

fn check_marks(grid: &Grid, rule: RuleName, play: &Play) -> Result<(), String> {
    let has_pieces = rule == RuleName::Pieces;
    let needs_goal = play.collect.is_none() && play.piece_goal.is_empty();
    let missing = |end| {
        let border = if play.is_puzzle() { "" } else { ", and the border does not show one" };
        format!("no {end} is marked{border}; give --{end} R,C")
    };
    Err(if play.needs_named_marks() && grid.marked().len() == 0 {
        let what = if has_pieces { "no pieces" } else { "no marks to collect" };
        format!("there are {what}; {LEGEND_HINT}")
    } else if let Some(start) = grid.start().filter(|_| has_pieces) {
        format!("the start at {start} is no piece; make its letter one, as in --legend S=mark")
    } else if grid.start().is_none() && !has_pieces {
        missing("start")
    } else if grid.goals().len() == 0 && needs_goal {
        missing("goal")
    } else {
        return Ok(());
    })
}

fn with_piece_goals(grid: &Grid, play: &Play) -> Result<Grid, Error> {
    let mut shown = grid.clone();
    // A piece that starts there matters more.
    for &(_, goal) in play.piece_goal.iter().filter(|&&(_, goal)| grid.mark(goal).is_none()) {
        shown.set_goal(goal, true)?;
    }
    Ok(shown)
}

fn usual_rule(dialect: Dialect) -> RuleName {
    match dialect {
        Dialect::Native | Dialect::Westminster | Dialect::Matrix | Dialect::Stored => {
            RuleName::Roll
        }
        Dialect::MovingAi => RuleName::Step8,
        _ => RuleName::Step,
    }
}

fn reader(flags: &Reading) -> Reader {
    let mut reader = Reader::new();
    reader = flags.dialect.into_iter().fold(reader, Reader::dialect);
    reader = flags.solid_ids.clone().into_iter().fold(reader, Reader::solid_ids);
    reader = flags.empty_ids.clone().into_iter().fold(reader, Reader::empty_ids);
    reader = flags.spaced.into_iter().fold(reader, Reader::spaced);
    reader = flags.cell_size.into_iter().fold(reader, Reader::cell_size);
    reader = flags.threshold.into_iter().fold(reader, Reader::threshold);
    flags
        .legend
        .iter()
        .fold(reader, |reader, (characters, meaning)| reader.legend(characters, *meaning))
}

fn set_ends(grid: &mut Grid, play: &Play) -> Result<(), Error> {
    if let Some(start) = play.start {
        grid.set_start(start)?;
    }
    if !play.goal.is_empty() {
        Vec::from_iter(grid.goals())
            .into_iter()
            .try_for_each(|marked| grid.set_goal(marked, false))?;
        play.goal.iter().try_for_each(|&goal| grid.set_goal(goal, true))?;
    }
    // A goal on a wall stays there, for the search to refuse.
    let stopping =
        Vec::from_iter(grid.goals().filter(|&goal| play.goal_stops && grid.is_open(goal)));
    stopping.into_iter().try_for_each(|goal| grid.set_tile(goal, Tile::Stop))
}
