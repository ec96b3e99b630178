//! A ball at rest, placed so that its next roll takes no division and no branch on the axis.

use std::hint::select_unpredictable;

use crate::grid::{Axis, Grid, Pos};

/// A state of the search: a cell, and the line along which the ball came to it.
#[derive(Clone, Copy, Default)]
pub(super) struct Ball {
    /// The cell's bit in that line. Rows come before columns, so this alone names the state.
    pub bit: u32,
    /// How far past the chart's centre it lies, along that line and across it.
    pub along: i32,
    pub across: i32,
}

impl Ball {
    #[inline(always)]
    pub fn is_at_centre(self) -> bool {
        (self.along | self.across) == 0
    }

    /// The ball so many `cells` further up its line.
    #[inline(always)]
    pub fn rolled(self, cells: i32) -> Self {
        Self { bit: self.bit.wrapping_add_signed(cells), along: self.along + cells, ..self }
    }
}

/// Converts between balls and positions. Its centre is a goal.
#[derive(Clone, Copy)]
pub(super) struct Chart {
    centre: Pos,
    /// By rows and by columns.
    centre_bits: [u32; 2],
    strides: [i32; 2],
    first_column_bit: u32,
}

impl Chart {
    #[inline]
    pub fn new(grid: &Grid, centre: Pos) -> Self {
        let centre_bits = Axis::BOTH.map(|axis| grid.walls(axis).index(axis.orient(centre)) as u32);
        let strides = Axis::BOTH.map(|axis| grid.walls(axis).stride as i32);
        let first_column_bit = grid.walls(Axis::Vertical).index(Pos::new(0, 0)) as u32;
        Self { centre, centre_bits, strides, first_column_bit }
    }

    /// The axis of a ball's line.
    #[inline(always)]
    pub fn axis(&self, ball: Ball) -> Axis {
        if ball.bit < self.first_column_bit { Axis::Horizontal } else { Axis::Vertical }
    }

    /// The bits from a ball's line to the next.
    #[inline(always)]
    pub fn stride(&self, ball: Ball) -> usize {
        self.strides[self.axis(ball) as usize] as usize
    }

    #[inline(always)]
    pub fn pos(&self, ball: Ball) -> Pos {
        let is_in_row = self.axis(ball) == Axis::Horizontal;
        let (rows, cols) =
            select_unpredictable(is_in_row, (ball.across, ball.along), (ball.along, ball.across));
        let row = self.centre.row.wrapping_add_signed(rows as isize);
        Pos::new(row, self.centre.col.wrapping_add_signed(cols as isize))
    }

    /// A ball in the line of this `axis`.
    pub fn ball(&self, pos: Pos, axis: Axis) -> Ball {
        let [pos, centre] = [pos, self.centre].map(|pos| axis.orient(pos));
        self.place(axis, pos.col as i32 - centre.col as i32, pos.row as i32 - centre.row as i32)
    }

    /// The same cell in the crossing line, along which the ball rolls next.
    #[inline(always)]
    pub fn turned(&self, ball: Ball) -> Ball {
        self.place(self.axis(ball).crossing(), ball.across, ball.along)
    }

    #[inline(always)]
    fn place(&self, axis: Axis, along: i32, across: i32) -> Ball {
        let offset = across.wrapping_mul(self.strides[axis as usize]).wrapping_add(along);
        Ball { bit: self.centre_bits[axis as usize].wrapping_add_signed(offset), along, across }
    }
}
