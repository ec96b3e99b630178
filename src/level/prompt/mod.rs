//! A level as a prompt for a language model.

mod answer;
mod glyphs;
mod picture;
mod read;
mod rules;
mod sentence;
mod style;

pub(super) use read::{is_prompt, read};
pub use style::{PromptForm, PromptStyle};

use std::fmt;

use super::dispatch::{Job, Reported};
use super::{Level, Options};
use crate::error::{Error, ErrorKind, Result};
use crate::formats::AnswerForm;
use crate::formats::lists::{Coordinates, check_listed_size, write_lists};
use crate::grid::{Grid, Tile, Weights};
use crate::memory;
use crate::option_name::OptionName;
use crate::rules::Minimize;
use crate::search::{QueryOf, Searcher};
use glyphs::Glyphs;

const OPENING: &str = "Find a route of the least cost in this maze.";
const FENCE: &str = "```";

const WALLS: &str = "These lists give the maze. A cell that is not listed as a wall or as another \
                     tile is floor.";
const JOINED: &str = "These lists give the maze. Two cells that share a side are joined if nothing \
                      stands between them. A cell that is in no list is a wall. Any other two \
                      that share a side and are not joined have a thin wall between them.";
const WEIGHTS: &str = "These are the weights of the cells, row by row from the top. A cell that \
                       cannot be entered has 0.";

impl Level {
    /// The text that sets this level as a task: the maze, the rules in plain words, and the form
    /// of the answer. That form follows the level's options for replies, so
    /// [`grade`](Self::grade) reads what the prompt asks for. Nothing in it depends on the
    /// solution, or on whether there is one.
    ///
    /// Send it to a language model, and give the reply to `grade`.
    ///
    /// ```
    /// use mazeroll::Level;
    /// use mazeroll::level::{PromptForm, PromptStyle};
    ///
    /// let level: Level = "rule: step\n\nS.#\n#.G".parse()?;
    /// assert!(level.prompt(&PromptStyle::new().glyphs("1 0 A B"))?.contains("A 0 1\n1 0 B"));
    ///
    /// let prompt = level.prompt(&PromptStyle::new().form(PromptForm::Walls))?;
    /// assert!(prompt.contains("Walls: (0,2), (1,0)"));
    /// assert_eq!(prompt.parse::<Level>()?, level);
    /// # Ok::<(), mazeroll::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`Unwritable`](ErrorKind::Unwritable) if the form cannot hold the level exactly, with a form
    /// that can. Also if glyphs clash, or the level could not be played or its answer graded.
    pub fn prompt(&self, style: &PromptStyle) -> Result<String> {
        self.play(Check)?;
        let text = compose(self, style)?;
        if style.form == PromptForm::Picture {
            return Ok(text);
        }
        match read::level_in(&text) {
            Ok((back, _)) if back.grid() == self.grid() && weights(&back) == weights(self) => {
                Ok(text)
            }
            Err(error) if error.kind() == ErrorKind::OutOfMemory => Err(error),
            _ => Err(cannot_hold(style.form, "it would not read back as the same maze")),
        }
    }
}

/// Refuses what a search would, such as an end with no room for the unit.
struct Check;

impl Job for Check {
    type Output = ();

    fn run<R: Reported>(self, rule: R, grid: &Grid, query: QueryOf<R>) -> Result<()> {
        match Searcher::new(rule).solve(grid, &query.budget(0)) {
            Err(error) if error.kind() != ErrorKind::BudgetExhausted => Err(error),
            _ => Ok(()),
        }
    }
}

fn compose(level: &Level, style: &PromptStyle) -> Result<String> {
    let (grid, coordinates, form) = (level.grid(), coordinates(level.options()), style.form);
    level.reply_reader().map(drop)?;
    if form != PromptForm::Glyphs && level.options().answer_form == Some(AnswerForm::Drawing) {
        return Err(Error::about(OptionName::AnswerForm, " drawing needs the form glyphs"));
    }
    if form != PromptForm::Glyphs && style.glyphs.is_some() {
        let cause = format!("the form {form} has no use for glyphs");
        return Err(Error::new(ErrorKind::InvalidOption, cause));
    }
    if form != PromptForm::Glyphs && grid.has_props() {
        let cause = format!("the form {form} cannot hold props; the form glyphs can");
        return Err(Error::new(ErrorKind::Unwritable, cause));
    }
    let needs_plain_squares = matches!(form, PromptForm::Joined | PromptForm::Picture);
    if needs_plain_squares && (level.hex_layout().is_some() || level.options().wraps()) {
        return Err(cannot_hold(form, "it has hexagons, or edges that wrap"));
    }
    let maze = match form {
        PromptForm::Glyphs => Glyphs::new(level, style)?.describe(coordinates)?,
        PromptForm::Walls | PromptForm::Joined => lists(grid, coordinates, form)?,
        PromptForm::Picture => picture::describe(level, coordinates)?,
    };
    let (rules, answer) = (rules::of(level), answer::of(level)?);
    memory::text(|out| {
        writeln!(out, "{OPENING}\n\n{maze}")?;
        if let Some(weights) = weights(level) {
            write_weights(out, grid, weights)?;
        }
        write!(out, "Rules:\n- {}\n\nYour answer:\n- {}", rules.join("\n- "), answer.join("\n- "))
    })
}

fn lists(grid: &Grid, coordinates: Coordinates, form: PromptForm) -> Result<String> {
    check_listed_size(grid.rows(), grid.cols())
        .map_err(|error| error.then("; the form glyphs has no such limit"))?;
    let as_joined = form == PromptForm::Joined;
    let is_wall = |pos| grid.tile(pos) == Tile::Wall;
    let mut thin_walls = grid.thin_walls().filter(|_| as_joined);
    if thin_walls.any(|(pos, side)| is_wall(pos) || is_wall(pos.ahead(side, 1))) {
        return Err(cannot_hold(form, "a thin wall stands beside a cell that is a wall"));
    }
    memory::text(|out| {
        writeln!(out, "{}\n\n{FENCE}", if as_joined { JOINED } else { WALLS })?;
        write_lists(out, grid, coordinates, as_joined)?;
        writeln!(out, "{FENCE}")
    })
}

fn write_weights(out: &mut dyn fmt::Write, grid: &Grid, weights: &Weights) -> fmt::Result {
    write!(out, "{WEIGHTS}\n\n{FENCE}")?;
    for pos in grid.positions() {
        let weight = weights.get(pos).filter(|_| grid.is_open(pos)).unwrap_or(0);
        write!(out, "{}{weight}", if pos.col == 0 { "\n" } else { ", " })?;
    }
    writeln!(out, "\n{FENCE}\n")
}

/// Counted in moves, every open cell weighs the same.
fn weights(level: &Level) -> Option<&Weights> {
    level.weights().filter(|_| level.minimize() != Minimize::Moves)
}

fn coordinates(options: &Options) -> Coordinates {
    Coordinates { is_xy: options.xy == Some(true), first: options.count_from.unwrap_or(0).into() }
}

fn cannot_hold(form: PromptForm, cause: &str) -> Error {
    let other = if form == PromptForm::Walls { "" } else { "; the form walls can" };
    let cause = format!("the form {form} cannot hold this level: {cause}{other}");
    Error::new(ErrorKind::Unwritable, cause)
}
