//! A ball at rest, placed so that its next roll takes no division and no branch on the axis.

use crate::grid::{Axis, Grid, Pos};

/// It is about to roll along the line that holds the bit `cell`.
#[derive(Clone, Copy, Default)]
pub(super) struct Ball {
    pub cell: u32,
    /// How far past the chart's centre it lies, along that line and across it.
    pub along: i32,
    pub across: i32,
    /// An index into the trail.
    pub parent: u32,
}

/// Converts between balls and positions.
#[derive(Clone, Copy)]
pub(super) struct Chart {
    centre: Pos,
    /// By rows and by columns.
    lines: [CentreLine; 2],
    first_in_column: u32,
}

#[derive(Clone, Copy)]
struct CentreLine {
    /// The centre's bit.
    bit: u32,
    stride: i32,
}

impl Chart {
    #[inline]
    pub fn new(grid: &Grid, centre: Pos) -> Self {
        let line = |axis: Axis| {
            let walls = grid.walls(axis);
            CentreLine { bit: walls.index(axis.orient(centre)) as u32, stride: walls.stride as i32 }
        };
        let first_in_column = grid.walls(Axis::Vertical).index(Pos::new(0, 0)) as u32;
        Self { centre, lines: Axis::BOTH.map(line), first_in_column }
    }

    #[inline(always)]
    pub fn axis(&self, ball: Ball) -> Axis {
        if ball.cell < self.first_in_column { Axis::Horizontal } else { Axis::Vertical }
    }

    #[inline(always)]
    pub fn pos(&self, ball: Ball) -> Pos {
        let is_in_row = self.axis(ball) == Axis::Horizontal;
        let in_row = (ball.across, ball.along);
        let (rows, cols) =
            std::hint::select_unpredictable(is_in_row, in_row, (ball.along, ball.across));
        let row = self.centre.row.wrapping_add_signed(rows as isize);
        Pos::new(row, self.centre.col.wrapping_add_signed(cols as isize))
    }

    pub fn ball(&self, pos: Pos, axis: Axis, parent: u32) -> Ball {
        let [pos, centre] = [pos, self.centre].map(|pos| axis.orient(pos));
        self.place(
            axis,
            pos.col as i32 - centre.col as i32,
            pos.row as i32 - centre.row as i32,
            parent,
        )
    }

    /// The ball after it has rolled to `end` on its line, and is ready for the other axis.
    #[inline(always)]
    pub fn turned(&self, ball: Ball, end: i32, parent: u32) -> Ball {
        self.place(self.axis(ball).crossing(), ball.across, end, parent)
    }

    #[inline(always)]
    fn place(&self, axis: Axis, along: i32, across: i32, parent: u32) -> Ball {
        let CentreLine { bit, stride } = self.lines[axis as usize];
        Ball { cell: bit.wrapping_add_signed(across * stride + along), along, across, parent }
    }
}
