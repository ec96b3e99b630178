//! A grid together with how it is played: what a file holds, and what the command line and the
//! Python and JavaScript packages work on.
//!
//! ```
//! use mazeroll::level::{Options, Rule};
//! use mazeroll::{Level, Verdict};
//!
//! let level: Level = "rule: roll\nminimize: moves\n\nS..#\n#...\n#..G".parse()?;
//! assert_eq!(level.solve()?.unwrap().moves(), "rdr");
//! assert_eq!(level.grade("Answer: right, down, right")?.verdict(), Verdict::Optimal);
//!
//! let walked = level.with(&Options::new().rule(Rule::Step))?;
//! assert_eq!(walked.audit()?.optimal_routes(), 5);
//! assert_eq!(walked.to_text()?.parse::<Level>()?, walked);
//! # Ok::<(), mazeroll::Error>(())
//! ```

mod accuracy;
mod audit_report;
mod board;
mod cost;
mod dispatch;
mod game;
mod grade_report;
mod hint;
#[cfg(feature = "generate")]
mod kind;
mod names;
mod options;
mod play;
mod prepared;
mod prompt;
mod questions;
mod read;
#[cfg(feature = "json")]
mod set_line;
#[cfg(feature = "json")]
mod set_reader;
#[cfg(feature = "json")]
mod set_writer;
mod shown;
mod solution;
mod spelled;
#[cfg(feature = "serde")]
mod stored;
mod tables;
mod turns;
mod values;
mod write;

pub use accuracy::Accuracy;
pub use audit_report::{AuditReport, TrapMove};
pub use cost::AnyCost;
pub use game::Game;
pub use grade_report::GradeReport;
#[cfg(feature = "generate")]
pub use kind::Kind;
pub use names::{Rule, Targets};
pub use options::Options;
pub use prepared::PreparedLevel;
pub use prompt::{PromptForm, PromptStyle};
#[cfg(feature = "json")]
pub use set_line::SetLine;
#[cfg(feature = "json")]
pub use set_reader::{Record, SetReader};
#[cfg(feature = "json")]
pub use set_writer::SOLUTION_KEYS;
pub use solution::Solution;

use std::fmt;
use std::sync::Arc;

use crate::error::{Error, Result};
use crate::formats::{self, Drawing, Fit};
use crate::grid::{Axis, Grid, HexLayout, Pos, Weights, Wrap};
use crate::option_name::{OptionGroup, OptionName};
use crate::rules::{CornerCutting, Minimize, Pieces};
use board::Board;
use values::Weighing;

/// A [`Grid`] and its play: a rule by name, with its options. Use it where the rule comes from a
/// file or from a user. Where your program knows the rule, a [`Searcher`](crate::Searcher) is
/// quicker for many questions.
///
/// A level never guesses its rule. The first of these that names one decides: the [`Options`] that
/// it is given, its own header lines, a form of file that belongs to one game, and a sign of ice
/// such as a stop tile. Without any it can be drawn and saved, and every question is the error
/// [`Ambiguous`](crate::ErrorKind::Ambiguous).
///
/// It never changes, and a clone is cheap. Two levels are equal if they play alike. The
/// [module](self) has an example.
#[derive(Clone)]
pub struct Level(Arc<Parts>);

struct Parts {
    /// With the ends that were given, but nothing that another option could take back.
    drawn: Arc<Grid>,
    /// The start and the goal that gaps in the border show.
    openings: Option<[Pos; 2]>,
    /// Without the ends, and without the options for reading.
    play: Options,
    /// What those three come to.
    board: Board,
    findings: Findings,
}

/// What a file showed, beyond its grid.
#[derive(Clone, Default)]
struct Findings {
    note: Option<String>,
    fit: Option<Fit>,
    /// By `Axis`: whether a thin frame has both walls and gaps. The grid holds no outer walls.
    has_tunnels: [bool; 2],
}

impl Level {
    /// A level of a grid that you built or generated. As in a file, two openings in the border are
    /// the ends of a grid that marks none.
    ///
    /// ```
    /// use mazeroll::Level;
    /// use mazeroll::level::{Options, Rule};
    ///
    /// let level = Level::new("S.G.".parse()?, &Options::new().rule(Rule::Step))?;
    /// assert_eq!(level.solve()?.unwrap().cost(), 2);
    /// # Ok::<(), mazeroll::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As [`with`](Self::with).
    pub fn new(grid: Grid, options: &Options) -> Result<Self> {
        check_is_for_play(options, false)?;
        let openings = formats::border_openings(&grid);
        Self::assemble(grid.into(), openings, options.clone(), Findings::default())
    }

    /// The same level, with these options in place of its own. Use it to try one maze under another
    /// rule, or between other ends.
    ///
    /// # Errors
    ///
    /// If an end is not an open cell, weights have another size than the grid, an option would
    /// erase a portal, or an option is for reading a file.
    pub fn with(&self, options: &Options) -> Result<Self> {
        let Parts { drawn, openings, play, findings, .. } = &*self.0;
        if options.names().next().is_none() {
            return Ok(self.clone());
        }
        check_is_for_play(options, self.weights().is_some())?;
        Self::assemble(Arc::clone(drawn), *openings, options.over(play), findings.clone())
    }

    fn assemble(
        mut drawn: Arc<Grid>,
        openings: Option<[Pos; 2]>,
        mut play: Options,
        findings: Findings,
    ) -> Result<Self> {
        play.check_values()?;
        let is_lost = |axis| {
            play.wrap.is_some_and(|it| it.joins(axis)) && findings.has_tunnels[axis as usize]
        };
        if is_lost(Axis::Horizontal) || is_lost(Axis::Vertical) {
            let rest = " joins whole edges, but this frame of thin walls is open only in places; \
                        draw its walls as whole cells";
            return Err(Error::about(OptionName::Wrap, rest));
        }
        play.rule = play.chosen_rule().or(play.shows_ice(&drawn).then_some(Rule::Roll));
        board::mark_ends(&mut drawn, &play)?;
        let play = play.kept_by_a_level();
        let board = Board::new(&drawn, openings, &play)?;
        Ok(Self(Arc::new(Parts { drawn, openings, play, board, findings })))
    }

    /// The grid as it is played: with the ends, stop tiles and walls that the options add.
    pub fn grid(&self) -> &Grid {
        &self.0.board.grid
    }

    /// What each open cell costs to enter.
    pub fn weights(&self) -> Option<&Weights> {
        self.0.board.weights.as_deref()
    }

    /// The options of its play that differ from the defaults.
    pub fn options(&self) -> &Options {
        &self.0.play
    }

    /// `None` if nothing says how it is played.
    pub fn rule(&self) -> Option<Rule> {
        self.0.play.rule
    }

    /// What a route is measured in.
    pub fn minimize(&self) -> Minimize {
        self.0.play.minimize.unwrap_or_default()
    }

    /// When a diagonal step may pass a corner.
    pub fn corner_cutting(&self) -> CornerCutting {
        self.0.play.corner_cutting.unwrap_or_default()
    }

    /// The side of the square that the unit covers.
    pub fn unit_size(&self) -> usize {
        self.0.play.unit_size.unwrap_or(1)
    }

    /// How the cells lie, if they are hexagons.
    pub fn hex_layout(&self) -> Option<HexLayout> {
        self.0.play.hex_layout
    }

    /// Which edges are joined to their opposites.
    pub fn wrap(&self) -> Wrap {
        self.0.play.wrap.unwrap_or_default()
    }

    /// The cells that play must pass over, if there are any.
    pub fn collect(&self) -> Option<Targets> {
        self.0.play.collect
    }

    /// Whether a state is more than a cell, as with pieces, props, cells to collect or a heading.
    pub fn is_puzzle(&self) -> bool {
        self.0.play.is_puzzle() || self.grid().has_props() || self.0.play.turning().is_some()
    }

    /// Under [`Rule::Pieces`], each piece with its cell, the lead first.
    pub fn pieces(&self) -> Option<Vec<(char, Pos)>> {
        self.rule().filter(|&rule| rule == Rule::Pieces)?;
        let rule = Pieces::marked(self.grid()).ok()?;
        Some(rule.names().iter().copied().zip(rule.start().cells()).collect())
    }

    /// The start, or the cell of the lead piece.
    pub fn start(&self) -> Option<Pos> {
        self.pieces().map_or(self.grid().start(), |pieces| Some(pieces[0].1))
    }

    /// How the cells of a picture were found, as a sentence for whoever chose the file.
    pub fn note(&self) -> Option<&str> {
        self.0.findings.note.as_deref()
    }

    /// Where the cells of a fitted picture lie, so that you can show them over it.
    pub fn fit(&self) -> Option<&Fit> {
        self.0.findings.fit.as_ref()
    }

    /// The level without its solution. Each result has a `draw` of its own.
    pub fn draw(&self) -> Drawing<'_> {
        let drawing = Drawing::of_saved(&self.0.board.shown, self).wrap(self.wrap());
        let drawing = self.hex_layout().into_iter().fold(drawing, Drawing::hexagons);
        match self.weights() {
            Some(weights) => drawing.weights(weights),
            None => drawing,
        }
    }
}

fn check_is_for_play(options: &Options, has_weights: bool) -> Result<()> {
    let asks_for_numbers = options.weights == Some(Weighing::Numbers) && !has_weights;
    let for_reading = options.names().find(|option| option.group() == OptionGroup::Reading);
    match for_reading.or(asks_for_numbers.then_some(OptionName::Weights)) {
        Some(option) => Err(Error::about(option, " is for reading, and this is already read")),
        None => Ok(()),
    }
}

impl PartialEq for Level {
    fn eq(&self, other: &Self) -> bool {
        // The first two show in the board, and how a reply is written is no part of play.
        let counts = |option: &&OptionName| {
            !matches!(option, OptionName::GoalStops | OptionName::Weights)
                && option.group() == OptionGroup::Play
        };
        let is_same = |&option| self.options().get(option) == other.options().get(option);
        (self.grid(), self.weights()) == (other.grid(), other.weights())
            && OptionName::ALL.iter().filter(counts).all(is_same)
    }
}

impl fmt::Debug for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Level").field("options", self.options()).field("grid", self.grid()).finish()
    }
}
