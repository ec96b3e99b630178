//! The best next moves, part of the way through a level.

use super::Level;
use super::dispatch::{Job, Reported};
use super::spelled::Spelled;
use crate::analysis::{Hint, hint_after};
use crate::error::Result;
use crate::grid::Grid;
use crate::search::QueryOf;

impl Level {
    /// What to do after these moves from the start, which may be none. Each best move is named as
    /// in [`Solution::moves`](super::Solution::moves). It takes a search for each legal move, and no
    /// audit, so it serves any level that can be solved. For many hints on one small level, an
    /// [`Audit`](crate::Audit) looks them up.
    ///
    /// ```
    /// use mazeroll::{Hint, Level};
    ///
    /// let level: Level = "#######\n#@ $ .#\n#     #\n#######".parse()?;
    /// assert_eq!(level.hint("r")?, Hint::Moves(vec!["r".into()]));
    /// assert_eq!(level.hint("drrrull")?, Hint::Stuck);
    /// # Ok::<(), mazeroll::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Those of [`solve`](Self::solve), text that is not just moves, and a move that is illegal.
    pub fn hint(&self, moves: impl AsRef<[u8]>) -> Result<Hint<String>> {
        self.hint_after(moves.as_ref())
    }

    /// Not generic, so that the searches are not compiled again by each caller.
    fn hint_after(&self, moves: &[u8]) -> Result<Hint<String>> {
        self.play(HintAfter(moves))
    }
}

struct HintAfter<'a>(&'a [u8]);

impl Job for HintAfter<'_> {
    type Output = Hint<String>;

    fn run<R: Reported>(self, rule: R, grid: &Grid, query: QueryOf<R>) -> Result<Hint<String>> {
        let is_blank = self.0.trim_ascii().is_empty();
        let moves = if is_blank { Vec::new() } else { R::Move::read(self.0, grid)? };
        Ok(match hint_after(&rule, grid, &query, &moves)? {
            Hint::Moves(best) => Hint::Moves(best.iter().map(ToString::to_string).collect()),
            Hint::Arrived => Hint::Arrived,
            Hint::Stuck => Hint::Stuck,
        })
    }
}
