//! A level that is being played, a move at a time.

use super::dispatch::{Job, Reported};
use super::shown::Shown;
use super::spelled::Spelled;
use super::{Level, Solution, Targets};
use crate::analysis::{PlayedOut, play_out};
use crate::error::Result;
use crate::grid::Grid;
use crate::search::QueryOf;

/// A [`Level`] after some moves. Use it to let someone play a level whose rule your program does
/// not know. It makes no search; [`Level::hint`] does, from the moves of its [`route`](Self::route).
///
/// It never changes, so to undo a move, keep the game from before.
///
/// ```
/// let level: mazeroll::Level = "rule: roll\n\nS.#\n..G".parse()?;
/// let game = level.game()?.after("right")?;
/// assert_eq!(game.grid().to_string(), ".S#\n..G");
/// assert_eq!(game.after("up")?.refusal(), Some("a wall is in the way"));
/// assert!(game.after("down, right")?.is_won());
/// # Ok::<(), mazeroll::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Game {
    level: Level,
    route: Solution,
    grid: Grid,
    is_won: bool,
    legal_moves: Vec<String>,
    refusal: Option<String>,
}

impl Level {
    /// Play at its start.
    ///
    /// # Errors
    ///
    /// If the level has no rule, lacks an end, or has an option that its rule has no use for.
    pub fn game(&self) -> Result<Game> {
        self.play_on(&[])
    }

    /// Not generic, so that the rules are not compiled again by each caller.
    fn play_on(&self, texts: &[&[u8]]) -> Result<Game> {
        self.play(PlayOut { level: self, texts })
    }
}

impl Game {
    /// The game after these further moves, as far as they are legal. It plays from the start again,
    /// so its time grows with all the moves so far.
    ///
    /// # Errors
    ///
    /// If the text is not just moves. An illegal move is no error, but has a
    /// [`refusal`](Self::refusal).
    pub fn after(&self, moves: impl AsRef<[u8]>) -> Result<Self> {
        self.level.play_on(&[self.route.moves().as_bytes(), moves.as_ref()])
    }

    /// Why a move was illegal, if one in the last call to [`after`](Self::after) was.
    pub fn refusal(&self) -> Option<&str> {
        self.refusal.as_deref()
    }

    /// The moves so far, with their cost and their cells.
    pub fn route(&self) -> &Solution {
        &self.route
    }

    /// The grid as it now stands, to be shown. The start or the pieces have moved, and so have the
    /// crates. What has been picked up is gone.
    pub fn grid(&self) -> &Grid {
        &self.grid
    }

    /// Whether play has ended.
    pub fn is_won(&self) -> bool {
        self.is_won
    }

    /// Each move that is legal now, named as in [`Solution::moves`].
    pub fn legal_moves(&self) -> &[String] {
        &self.legal_moves
    }
}

struct PlayOut<'a> {
    level: &'a Level,
    /// Each is read alone, since they may spell their moves in different ways.
    texts: &'a [&'a [u8]],
}

impl Job for PlayOut<'_> {
    type Output = Game;

    fn run<R: Reported>(self, rule: R, grid: &Grid, query: QueryOf<R>) -> Result<Game> {
        let mut moves = Vec::new();
        for text in self.texts.iter().filter(|text| !text.trim_ascii().is_empty()) {
            moves.append(&mut R::Move::read(text, grid)?);
        }
        let PlayedOut { route, refusal, offers } = play_out(&rule, grid, &query, &moves)?;
        let mut now = route.end().shown_on(grid)?;
        if self.level.collect() == Some(Targets::Marks) {
            route.cells().iter().try_for_each(|&cell| now.set_mark(cell, None))?;
        }
        Ok(Game {
            level: self.level.clone(),
            grid: now,
            is_won: route.reaches_goal(),
            legal_moves: offers.iter().map(|(via, ..)| via.to_string()).collect(),
            route: Solution::of(route)?,
            refusal,
        })
    }
}
