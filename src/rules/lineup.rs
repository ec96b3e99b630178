//! Where several pieces stand.

use std::fmt;
use std::hash::{Hash, Hasher};

use super::State;
use crate::error::{Error, ErrorKind, Result};
use crate::grid::Pos;
use crate::limits::{MAX_BOARD_SIDE, MAX_PIECES};

/// The state of [`Pieces`](crate::Pieces): the cell of each piece, in the order of the rule's
/// [`names`](crate::Pieces::names). Its [`pos`](State::pos) is that of the lead, which comes first.
///
/// [`Pieces::start`](crate::Pieces::start) gives the first one. Make another to search or ask for a
/// hint from the middle of a game.
///
/// ```
/// use mazeroll::{Lineup, Pos, State};
///
/// let lineup = Lineup::new([(4, 0), (1, 2)])?;
/// assert_eq!(lineup.pos(), Pos::new(4, 0));
/// assert_eq!(lineup.cells().last(), Some(Pos::new(1, 2)));
/// # Ok::<(), mazeroll::Error>(())
/// ```
#[derive(Clone, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(into = "Stored", try_from = "Stored"))]
pub struct Lineup {
    /// Row and column. They are small, since an audit holds millions. Those not in use are zero.
    cells: [[u16; 2]; MAX_PIECES],
    len: u8,
}

impl Lineup {
    /// Pieces on these cells. A search checks them against its grid and its rule.
    ///
    /// # Errors
    ///
    /// If there are no cells or more than [`MAX_PIECES`], or one lies past [`MAX_BOARD_SIDE`].
    pub fn new(cells: impl IntoIterator<Item = impl Into<Pos>>) -> Result<Self> {
        let mut lineup = Self { cells: [[0; 2]; MAX_PIECES], len: 0 };
        for cell in cells {
            let piece = usize::from(lineup.len);
            if piece == MAX_PIECES {
                let cause = format!("there are too many pieces: a board takes {MAX_PIECES}");
                return Err(Error::new(ErrorKind::TooLarge, cause));
            }
            let cell = cell.into();
            lineup.len += 1;
            lineup = lineup.with(piece, cell).ok_or_else(|| {
                let cause = format!(
                    "piece {cell} is outside every board: they have at most {MAX_BOARD_SIDE} a side"
                );
                Error::new(ErrorKind::OutOfBounds, cause)
            })?;
        }
        if lineup.len == 0 {
            return Err(Error::new(ErrorKind::MissingStart, "there are no pieces"));
        }
        Ok(lineup)
    }

    /// The cell of each piece, the lead's first.
    pub fn cells(&self) -> impl ExactSizeIterator<Item = Pos> + Clone {
        (0..usize::from(self.len)).map(|piece| self.cell(piece))
    }

    #[inline]
    pub(crate) fn cell(&self, piece: usize) -> Pos {
        let [row, col] = self.cells[piece];
        Pos::new(row.into(), col.into())
    }

    /// With that piece on another cell, unless it lies past the largest board.
    #[inline]
    pub(crate) fn with(&self, piece: usize, cell: Pos) -> Option<Self> {
        let mut moved = self.clone();
        moved.cells[piece] = [cell.row.try_into().ok()?, cell.col.try_into().ok()?];
        Some(moved)
    }
}

impl State for Lineup {
    #[inline]
    fn pos(&self) -> Pos {
        self.cell(0)
    }
}

impl Hash for Lineup {
    #[inline]
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        for &[row, col] in &self.cells[..usize::from(self.len)] {
            hasher.write_u32(u32::from(row) << 16 | u32::from(col));
        }
    }
}

impl fmt::Debug for Lineup {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.cells().map(|cell| (cell.row, cell.col))).finish()
    }
}

#[cfg(feature = "serde")]
#[derive(serde::Serialize, serde::Deserialize)]
#[serde(transparent)]
struct Stored(Vec<Pos>);

#[cfg(feature = "serde")]
impl From<Lineup> for Stored {
    fn from(lineup: Lineup) -> Self {
        Self(lineup.cells().collect())
    }
}

#[cfg(feature = "serde")]
impl TryFrom<Stored> for Lineup {
    type Error = Error;

    fn try_from(stored: Stored) -> Result<Self> {
        Self::new(stored.0)
    }
}
