//! A ball at rest, placed so that its next roll takes no division and no branch on the axis.

use crate::grid::{Axis, Grid, Pos};

/// States are numbered across so many lines, and only then along them. A search spreads over an
/// area, and so its states share far fewer cache lines than if they went line by line.
const BAND: i32 = 16;

/// It has rolled along one axis, and is about to roll along the other.
#[derive(Clone, Copy, Default)]
pub(super) struct Ball {
    /// A number for its cell and the axis that it came along. Those of the rows come first.
    pub state: u32,
    /// How far past the chart's centre it lies, along its next line and across it.
    pub along: i32,
    pub across: i32,
    /// An index into the trail.
    pub parent: u32,
}

impl Ball {
    #[inline(always)]
    pub fn is_at_centre(self) -> bool {
        (self.along | self.across) == 0
    }
}

/// Converts between balls, positions and the grid's bits.
#[derive(Clone, Copy)]
pub(super) struct Chart {
    centre: Pos,
    /// By rows and by columns.
    lines: [Lines; 2],
    /// The states of balls that came along a row.
    row_states: u32,
}

#[derive(Clone, Copy)]
struct Lines {
    centre_bit: u32,
    stride: i32,
    centre_line: i32,
    /// The state on the first line that is level with the centre.
    first_state: u32,
    len: i32,
}

impl Chart {
    #[inline]
    pub fn new(grid: &Grid, centre: Pos) -> Self {
        let size = Pos::new(grid.rows(), grid.cols());
        let row_states = states_in_lines(size) as u32;
        let lines = |axis: Axis, states_before: u32| {
            let walls = grid.walls(axis);
            let centre = axis.orient(centre);
            Lines {
                centre_bit: walls.index(centre) as u32,
                stride: walls.stride as i32,
                centre_line: centre.row as i32,
                first_state: states_before + centre.col as u32 * BAND as u32,
                len: axis.orient(size).col as i32,
            }
        };
        let lines = [lines(Axis::Horizontal, 0), lines(Axis::Vertical, row_states)];
        Self { centre, lines, row_states }
    }

    #[inline]
    pub fn states(grid: &Grid) -> usize {
        let size = Pos::new(grid.rows(), grid.cols());
        states_in_lines(size) + states_in_lines(size.transposed())
    }

    /// The axis of a ball's next roll.
    #[inline(always)]
    pub fn axis(&self, ball: Ball) -> Axis {
        if ball.state < self.row_states { Axis::Vertical } else { Axis::Horizontal }
    }

    #[inline(always)]
    pub fn pos(&self, ball: Ball) -> Pos {
        let is_in_row = self.axis(ball) == Axis::Horizontal;
        let if_in_row = (ball.across, ball.along);
        let if_in_column = (ball.along, ball.across);
        let (rows, cols) = std::hint::select_unpredictable(is_in_row, if_in_row, if_in_column);
        let row = self.centre.row.wrapping_add_signed(rows as isize);
        Pos::new(row, self.centre.col.wrapping_add_signed(cols as isize))
    }

    /// Its cell's bit in the line that it is about to roll along.
    #[inline(always)]
    pub fn bit(&self, ball: Ball) -> u32 {
        let Lines { centre_bit, stride, .. } = self.lines[self.axis(ball) as usize];
        centre_bit.wrapping_add_signed(ball.across * stride + ball.along)
    }

    /// A ball that is about to roll along `axis`.
    pub fn ball(&self, pos: Pos, axis: Axis, parent: u32) -> Ball {
        let [pos, centre] = [pos, self.centre].map(|pos| axis.orient(pos));
        let along = pos.col as i32 - centre.col as i32;
        let across = pos.row as i32 - centre.row as i32;
        Ball { state: self.state(axis.crossing(), across, along), along, across, parent }
    }

    /// The ball after it has rolled so many `cells` up its line, and is ready for the other axis.
    #[inline(always)]
    pub fn rolled(&self, ball: Ball, cells: i32) -> Ball {
        let end = ball.along + cells;
        let state = self.state(self.axis(ball), end, ball.across);
        Ball { state, along: ball.across, across: end, parent: ball.parent }
    }

    #[inline(always)]
    fn state(&self, came_along: Axis, along: i32, across: i32) -> u32 {
        let Lines { centre_line, first_state, len, .. } = self.lines[came_along as usize];
        let line = (centre_line + across) as u32;
        let in_band = line % BAND as u32;
        let band = first_state + (line - in_band) * len as u32;
        (band + in_band).wrapping_add_signed(along * BAND)
    }
}

/// With the last band filled up.
#[inline]
fn states_in_lines(Pos { row: lines, col: len }: Pos) -> usize {
    lines.next_multiple_of(BAND as usize) * len
}
