//! The play of a generated level.

use std::str::FromStr;

use super::{Level, Options, Rule};
use crate::error::{Error, ErrorKind, Result, quoted};
use crate::generate::{Layout, Order};
use crate::grid::Grid;
use crate::named::Named;
use crate::rules::Minimize;

/// What an [order](crate::generate) makes. It gives a grid the play for which that order was met.
/// Use it to solve, save or prompt a generated grid as a [`Level`].
///
/// ```
/// use mazeroll::generate::{IceOrder, Order};
/// use mazeroll::level::Kind;
///
/// let level = Kind::Ice.level(IceOrder::new(8, 8).moves(6..=6).level(7, 0)?)?;
/// assert_eq!(level.solve()?.unwrap().cost(), 6);
/// assert!(level.to_text()?.starts_with("rule: roll\nminimize: moves\n"));
/// # Ok::<(), mazeroll::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Kind {
    /// From a [`MazeOrder`](crate::generate::MazeOrder).
    Maze,
    /// From an [`IceOrder`](crate::generate::IceOrder).
    Ice,
    /// From [`RuleOrder::pieces`](crate::generate::RuleOrder::pieces).
    Pieces,
}

impl Kind {
    /// The level of a grid of this kind.
    pub fn level(self, grid: Grid) -> Result<Level> {
        let (rule, minimize) = match self {
            Self::Maze => (Rule::Step, Minimize::Cells),
            Self::Ice => (Rule::Roll, Minimize::Moves),
            Self::Pieces => (Rule::Pieces, Minimize::Moves),
        };
        Level::new(grid, &Options::new().rule(rule).minimize(minimize))
    }

    /// A name for level `index` of `seed`, such as `ice-7-00000-5f3a09c2`. The last part tells one
    /// order from another.
    pub fn id(self, order: &dyn Order, seed: u64, index: u64) -> String {
        format!("{}-{seed}-{index:05}-{:08x}", self.name(), order.digest() >> 32)
    }

    /// The keys of a set's line that say where that level came from, each with its JSON.
    pub fn origin(self, order: &dyn Order, seed: u64, index: u64) -> Vec<(&'static str, String)> {
        vec![
            ("id", format!("\"{}\"", self.id(order, seed, index))),
            ("index", index.to_string()),
            ("seed", seed.to_string()),
            // Most JSON readers round a number above 2⁵³.
            ("seed_string", format!("\"{seed}\"")),
        ]
    }
}

impl Named for Kind {
    const NAMES: &[(&str, Self)] =
        &[("maze", Self::Maze), ("ice", Self::Ice), ("pieces", Self::Pieces)];
}

impl Named for Layout {
    const NAMES: &[(&str, Self)] =
        &[("backtracker", Self::Backtracker), ("wilson", Self::Wilson), ("kruskal", Self::Kruskal)];
}

/// `maze`, `ice` or `pieces`.
impl FromStr for Kind {
    type Err = Error;

    fn from_str(word: &str) -> Result<Self> {
        parse(word)
    }
}

/// `backtracker`, `wilson` or `kruskal`.
impl FromStr for Layout {
    type Err = Error;

    fn from_str(word: &str) -> Result<Self> {
        parse(word)
    }
}

fn parse<T: Named>(word: &str) -> Result<T> {
    let unknown = |known| format!("{} is not {known}", quoted(word));
    T::named(word).map_err(|known| Error::new(ErrorKind::InvalidOption, unknown(known)))
}
