//! A grid as labelled lists of cells, which [`Dialect::Lists`](super::Dialect::Lists) reads.

use std::collections::BTreeSet;
use std::fmt;

use crate::error::{Error, ErrorKind, Result};
use crate::grid::{Direction, Grid, Mirror, Pos, Tile, check_size};
use crate::named::Named;

/// A few bytes of a list can claim any size, so this is far below the limit of a drawing.
const MOST_CELLS: usize = 1 << 20;

/// What the cells on a line are.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Label {
    Size,
    Coordinates,
    Start,
    Goal,
    Tiles(Tile),
    Portals,
    ThinWalls,
    Joined,
    /// Written as `Mark A`.
    Mark(char),
}

impl Named for Label {
    /// The first name of each is the one that is written.
    const NAMES: &[(&str, Self)] = &[
        ("Size", Self::Size),
        ("Coordinates", Self::Coordinates),
        ("Start", Self::Start),
        ("Goal", Self::Goal),
        ("Goals", Self::Goal),
        ("Walls", Self::Tiles(Tile::Wall)),
        ("Thin walls", Self::ThinWalls),
        ("Joined", Self::Joined),
        ("Other floor", Self::Tiles(Tile::Open)),
        ("Stop tiles", Self::Tiles(Tile::Stop)),
        ("Pits", Self::Tiles(Tile::Pit)),
        ("Arrows up", Self::Tiles(Tile::Arrow(Direction::Up))),
        ("Arrows down", Self::Tiles(Tile::Arrow(Direction::Down))),
        ("Arrows left", Self::Tiles(Tile::Arrow(Direction::Left))),
        ("Arrows right", Self::Tiles(Tile::Arrow(Direction::Right))),
        ("Slash mirrors", Self::Tiles(Tile::Mirror(Mirror::Slash))),
        ("Backslash mirrors", Self::Tiles(Tile::Mirror(Mirror::Backslash))),
        ("Portals", Self::Portals),
    ];
}

/// How a cell is written.
#[derive(Clone, Copy, Default)]
pub(crate) struct Coordinates {
    pub is_xy: bool,
    /// The number of the top row and of the left column.
    pub first: usize,
}

impl Coordinates {
    pub fn cell(self, Pos { row, col }: Pos) -> String {
        let (a, b) = if self.is_xy { (col, row) } else { (row, col) };
        format!("({},{})", a + self.first, b + self.first)
    }

    /// `None` for a number below the first.
    pub fn pos(self, [a, b]: [usize; 2]) -> Option<Pos> {
        let (a, b) = (a.checked_sub(self.first)?, b.checked_sub(self.first)?);
        Some(if self.is_xy { Pos::from_xy(a, b) } else { Pos::new(a, b) })
    }

    /// The lines for the size of the grid and for these coordinates.
    pub fn heading(self, grid: &Grid) -> String {
        let count = |n, noun| format!("{n} {noun}{}", if n == 1 { "" } else { "s" });
        format!(
            "Size: {}, {}\nCoordinates: {}, counted from {} at the top left\n",
            count(grid.rows(), "row"),
            count(grid.cols(), "column"),
            if self.is_xy { "(x, y), that is (column, row)" } else { "(row, column)" },
            self.first,
        )
    }
}

pub(crate) fn check_listed_size(rows: usize, cols: usize) -> Result<()> {
    if rows.saturating_mul(cols) > MOST_CELLS {
        let cause = format!(
            "{rows} rows and {cols} columns are past the limit of {MOST_CELLS} cells for a list"
        );
        return Err(Error::new(ErrorKind::TooLarge, cause));
    }
    check_size(rows, cols)
}

/// The right and the lower side of each cell.
pub(super) fn sides(grid: &Grid) -> impl Iterator<Item = (Pos, Direction)> + use<> {
    grid.positions().flat_map(|pos| [(pos, Direction::Right), (pos, Direction::Down)])
}

/// Whether the cell has a neighbour on that side, neither is a wall, and no thin wall parts them.
pub(super) fn is_joined(grid: &Grid, pos: Pos, side: Direction) -> bool {
    grid.tile(pos) != Tile::Wall
        && grid.neighbor(pos, side).is_some_and(|next| grid.tile(next) != Tile::Wall)
        && !grid.has_thin_wall(pos, side)
}

/// With `as_joined`, the pairs of cells that are joined stand in place of the walls. Those cannot
/// show a thin wall beside a wall cell.
pub(crate) fn write_lists(
    out: &mut dyn fmt::Write,
    grid: &Grid,
    coordinates: Coordinates,
    as_joined: bool,
) -> fmt::Result {
    let cell = |pos| coordinates.cell(pos);
    let pair = |a, b| format!("{}-{}", cell(a), cell(b));
    let across = |(pos, side): (Pos, Direction)| pair(pos, pos.ahead(side, 1));
    let is_unnamed = |pos| {
        let is_marked = grid.start() == Some(pos) || grid.is_goal(pos) || grid.mark(pos).is_some();
        !is_marked && !Direction::ALL.into_iter().any(|side| is_joined(grid, pos, side))
    };
    let is_listed = |pos, tile| match tile {
        Tile::Wall => !as_joined,
        Tile::Open => as_joined && is_unnamed(pos),
        _ => true,
    };

    out.write_str(&coordinates.heading(grid))?;
    write_line(out, Label::Start, grid.start().map(cell))?;
    write_line(out, Label::Goal, grid.goals().map(cell))?;
    for name in BTreeSet::from_iter(grid.marked().filter_map(|pos| grid.mark(pos))) {
        let cells = grid.marked().filter(|&pos| grid.mark(pos) == Some(name));
        write_line(out, Label::Mark(name), cells.map(cell))?;
    }
    if as_joined {
        let joined = sides(grid).filter(|&(pos, side)| is_joined(grid, pos, side));
        write_line(out, Label::Joined, joined.map(across))?;
    } else {
        write_line(out, Label::ThinWalls, grid.thin_walls().map(across))?;
    }
    for &(_, label) in Label::NAMES {
        let Label::Tiles(tile) = label else { continue };
        let cells = grid.positions().filter(|&pos| grid.tile(pos) == tile && is_listed(pos, tile));
        let mut cells = cells.map(cell).peekable();
        if tile == Tile::Wall && !as_joined && !grid.has_thin_walls() && cells.peek().is_none() {
            out.write_str("Walls: none\n")?;
        }
        write_line(out, label, cells)?;
    }
    let twins = grid.positions().filter_map(|pos| match grid.tile(pos) {
        Tile::Portal(twin) if pos < twin => Some(pair(pos, twin)),
        _ => None,
    });
    write_line(out, Label::Portals, twins)
}

/// An empty list is left out, unless its label says how the others are read.
fn write_line(
    out: &mut dyn fmt::Write,
    label: Label,
    items: impl IntoIterator<Item = String>,
) -> fmt::Result {
    let mut items = items.into_iter();
    let Some(first) = items.next().or((label == Label::Joined).then(|| "none".into())) else {
        return Ok(());
    };
    match label {
        Label::Mark(name) => write!(out, "Mark {name}: {first}")?,
        _ => write!(out, "{}: {first}", label.name())?,
    }
    items.try_for_each(|item| write!(out, ", {item}"))?;
    out.write_str("\n")
}
