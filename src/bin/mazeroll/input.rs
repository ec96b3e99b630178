//! From a file name and the flags to a level that is ready to play.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use mazeroll::formats::{Dialect, Drawing};
use mazeroll::limits::MAX_INPUT_BYTES;
use mazeroll::{Error, ErrorKind, Grid, Query, Searcher, Step, Weights};

use crate::args::{Play, RuleName};
use crate::failure::{self, Failure, is_stdin};
use crate::maze::Maze;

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
        Failure::of(self.path, &error)
    }

    /// For a level without a route. A maze in the project's glyphs is rolled by default, though it
    /// may be meant for walking.
    pub fn suggest_walking(&self, play: &Play) {
        let can_walk = || {
            let route = Searcher::new(Step::new()).solve(&self.grid, &Query::new());
            route.is_ok_and(|route| route.is_some())
        };
        if self.rule == RuleName::Roll && !play.is_puzzle() && can_walk() {
            let name = failure::name(self.path);
            failure::note(format_args!(
                "{name}: a ball finds no route, but a walker does: try --rule step"
            ));
        }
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
    // A puzzle may need no goal, so none is guessed from the border.
    let reader = play.board.reader().mark_openings(!play.is_puzzle());
    let is_playable = |grid: &Grid| {
        let ends_are_open =
            grid.start().into_iter().chain(grid.goals()).all(|end| grid.is_open(end));
        ends_are_open && check_marks(grid, play).is_ok()
    };
    let Maze { grid, weights, dialect } =
        Maze::read(&bytes(path)?, path, &reader, &play.board, is_playable).map_err(|error| {
            match error.kind() {
                ErrorKind::UnknownGlyph if play.needs_named_marks() => Failure::about(
                    path,
                    format_args!("{}; {LEGEND_HINT}", failure::for_command_line(&error)),
                ),
                _ => Failure::of(path, &error),
            }
        })?;
    let rule =
        play.rule.unwrap_or(if play.board.weights { RuleName::Step } else { usual_rule(dialect) });
    play.check_flags_apply(rule).map_err(|cause| Failure::about(path, cause))?;
    check_marks(&grid, play).map_err(|cause| Failure::about(path, cause))?;
    let shown = (!play.piece_goal.is_empty()).then(|| with_piece_goals(&grid, play));
    let shown = shown.transpose().map_err(|error| Failure::of(path, &error))?;
    Ok(Level { path, shown, grid, weights, rule })
}

fn check_marks(grid: &Grid, play: &Play) -> Result<(), String> {
    let has_pieces = play.rule == Some(RuleName::Pieces);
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
