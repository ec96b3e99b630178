//! Hexagons, kept in rows and columns.

use super::{Compass, Pos};
use Compass::{East, North, NorthEast, NorthWest, South, SouthEast, SouthWest, West};

/// How the rows and columns of a grid lie as hexagons, for [`Hex`](crate::Hex). These are the four
/// *offset* layouts, which map editors such as Tiled use.
///
/// ```text
///  a b c      a   c
///   d e f       b          OddR, and OddQ
///  g h i      d   f
///               e
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum HexLayout {
    /// Points are up, and the odd rows lie half a cell to the right.
    OddR,
    /// The same with the even rows.
    EvenR,
    /// Sides are up, and the odd columns lie half a cell lower.
    OddQ,
    /// The same with the even columns.
    EvenQ,
}

impl HexLayout {
    /// The six ways out of a hexagon, in alphabetical order.
    #[inline]
    pub fn ways(self) -> &'static [Compass; 6] {
        if self.shifts_rows() {
            &[East, NorthEast, NorthWest, SouthEast, SouthWest, West]
        } else {
            &[North, NorthEast, NorthWest, South, SouthEast, SouthWest]
        }
    }

    /// The cell next to `pos`, which may lie past the last row or column. `None` before the first,
    /// or if that is none of the six [`ways`](Self::ways).
    ///
    /// ```
    /// use mazeroll::{Compass, HexLayout, Pos};
    ///
    /// assert_eq!(HexLayout::OddR.neighbor((1, 1), Compass::NorthEast), Some(Pos::new(0, 2)));
    /// assert_eq!(HexLayout::OddR.neighbor((1, 1), Compass::North), None);
    /// ```
    pub fn neighbor(self, pos: impl Into<Pos>, way: Compass) -> Option<Pos> {
        let pos = pos.into();
        let (rows, cols) = self.on_squares(pos)[self.index_of(way)?].delta();
        pos.offset(rows, cols)
    }

    /// The fewest steps between two cells where nothing is in the way: the range of a weapon.
    #[inline]
    pub fn distance(self, a: impl Into<Pos>, b: impl Into<Pos>) -> usize {
        // In half cells along a line, a step to the next line also goes one aside for free.
        let [(line_a, halves_a), (line_b, halves_b)] = [a.into(), b.into()].map(|pos| {
            let Pos { row, col } = if self.shifts_rows() { pos } else { pos.transposed() };
            (row, col.wrapping_mul(2) | usize::from(self.is_shifted(pos)))
        });
        let lines = line_a.abs_diff(line_b);
        lines + halves_a.abs_diff(halves_b).saturating_sub(lines) / 2
    }

    #[inline]
    pub(crate) fn shifts_rows(self) -> bool {
        matches!(self, Self::OddR | Self::EvenR)
    }

    #[inline]
    pub(crate) fn is_shifted(self, pos: Pos) -> bool {
        let line = if self.shifts_rows() { pos.row } else { pos.col };
        (line % 2 == 1) == matches!(self, Self::OddR | Self::OddQ)
    }

    #[inline]
    pub(crate) fn index_of(self, way: Compass) -> Option<usize> {
        self.ways().iter().position(|&it| it == way)
    }

    /// Where each of the `ways` from a cell leads among the eight round it in the grid.
    #[inline]
    pub(crate) fn on_squares(self, pos: Pos) -> &'static [Compass; 6] {
        const WAYS: &[[[Compass; 6]; 2]; 2] = &[
            [
                [North, NorthEast, NorthWest, South, East, West],
                [North, East, West, South, SouthEast, SouthWest],
            ],
            [
                [East, North, NorthWest, South, SouthWest, West],
                [East, NorthEast, North, SouthEast, South, West],
            ],
        ];
        &WAYS[usize::from(self.shifts_rows())][usize::from(self.is_shifted(pos))]
    }
}
