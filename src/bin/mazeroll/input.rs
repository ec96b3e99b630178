//! From a file name and the flags to a level that is ready to play.

use std::fmt::Display;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use mazeroll::formats::{Dialect, Drawing, Fit, Parsed, Reader};
use mazeroll::limits::MAX_INPUT_BYTES;
use mazeroll::{Error, ErrorKind, Grid, Query, Searcher, Step, Tile, Weights};

use crate::args::{Board, Play, RuleName};
use crate::failure::{self, Failure, is_stdin};

/// A picture of so few rows is a pixel to a cell, even if its walls come in larger blocks.
const LARGEST_UNSCALED: usize = 32;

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
        read(&bytes(path)?, path, &reader, &play.board, is_playable).map_err(
            |error| match error.kind() {
                ErrorKind::UnknownGlyph if play.needs_named_marks() => Failure::about(
                    path,
                    format_args!("{}; {LEGEND_HINT}", failure::for_command_line(&error)),
                ),
                _ => Failure::of(path, &error),
            },
        )?;
    let rule =
        play.rule.unwrap_or(if play.board.weights { RuleName::Step } else { usual_rule(dialect) });
    play.check_flags_apply(rule).map_err(|cause| Failure::about(path, cause))?;
    check_marks(&grid, play).map_err(|cause| Failure::about(path, cause))?;
    let shown = (!play.piece_goal.is_empty()).then(|| with_piece_goals(&grid, play));
    let shown = shown.transpose().map_err(|error| Failure::of(path, &error))?;
    Ok(Level { path, shown, grid, weights, rule })
}

/// What a file holds, with the ends that the flags give.
pub struct Maze {
    pub grid: Grid,
    pub weights: Option<Weights>,
    dialect: Dialect,
}

impl Maze {
    fn new(parsed: Parsed, board: &Board) -> Result<Self, Error> {
        let weights = parsed.weights().cloned();
        let dialect = parsed.dialect();
        let mut grid = parsed.into_grid();
        set_ends(&mut grid, board)?;
        Ok(Self { grid, weights, dialect })
    }
}

/// A picture that is of no use a pixel to a cell is fitted instead.
pub fn read(
    bytes: &[u8],
    path: &Path,
    reader: &Reader,
    board: &Board,
    is_of_use: impl Fn(&Grid) -> bool,
) -> Result<Maze, Error> {
    let note = |what: &dyn Display| failure::note(format_args!("{}: {what}", failure::name(path)));
    let parsed = reader.read(bytes)?;
    if let Some(fit) = parsed.fit() {
        note(&format_args!("fitted {fit}"));
    }
    let is_by_pixel = parsed.dialect() == Dialect::Picture
        && parsed.fit().is_none()
        && board.reading.cell_size.is_none();
    if !is_by_pixel {
        return Maze::new(parsed, board);
    }

    let pixel_rows = parsed.grid().rows();
    let serves = |maze: &Result<Maze, Error>| maze.as_ref().is_ok_and(|maze| is_of_use(&maze.grid));
    let by_pixel = Maze::new(parsed, board);
    let fitted = match reader.clone().fit(true).read(bytes) {
        Ok(fitted) => fitted,
        Err(_) if serves(&by_pixel) => return by_pixel,
        Err(error) => {
            note(&format_args!("read a pixel to a cell, since {error}"));
            return by_pixel;
        }
    };
    let found = fitted.fit().map(Fit::to_string).unwrap_or_default();
    let is_scaled = pixel_rows > LARGEST_UNSCALED && 2 * fitted.grid().rows() <= pixel_rows;
    let fitted = Maze::new(fitted, board);
    if !serves(&by_pixel) && serves(&fitted) {
        note(&format_args!("fitted {found}"));
        fitted
    } else if is_scaled && !serves(&by_pixel) {
        note(&format_args!("fitted {found}; with --fit, --start and --goal count in these cells"));
        fitted
    } else {
        if is_scaled {
            note(&format_args!("read a pixel to a cell; --fit finds {found}"));
        }
        by_pixel
    }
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

fn set_ends(grid: &mut Grid, board: &Board) -> Result<(), Error> {
    if let Some(start) = board.start {
        grid.set_start(start)?;
    }
    if !board.goal.is_empty() {
        Vec::from_iter(grid.goals())
            .into_iter()
            .try_for_each(|marked| grid.set_goal(marked, false))?;
        board.goal.iter().try_for_each(|&goal| grid.set_goal(goal, true))?;
    }
    // A goal on a wall stays there, for the search to refuse.
    let stopping =
        Vec::from_iter(grid.goals().filter(|&goal| board.goal_stops && grid.is_open(goal)));
    stopping.into_iter().try_for_each(|goal| grid.set_tile(goal, Tile::Stop))
}
