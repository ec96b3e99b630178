//! A cell at which a run is entered.

#[derive(Clone, Copy, Default)]
pub(super) struct RunEntry {
    /// The cell's bit in that run, and in the crossing one.
    pub cell: u32,
    pub twin: u32,
    pub steps: u32,
    pub tally: EndTally,
}

impl RunEntry {
    /// The entry into the run that crosses this one `offset` cells on, whose lines are `stride`
    /// apart.
    #[inline(always)]
    pub fn exit(self, offset: i32, stride: u32, tally: EndTally) -> Self {
        Self {
            cell: self.twin.wrapping_add_signed(offset * stride as i32),
            twin: self.cell.wrapping_add_signed(offset),
            steps: self.steps + offset.unsigned_abs(),
            tally,
        }
    }

    /// The cell's bit in its row. The rows come before the columns.
    #[inline(always)]
    pub fn node(self) -> u32 {
        self.cell.min(self.twin)
    }
}

/// Which end of the route an entry comes from, and a number: the forks strictly between the two, or
/// the step in the trail that led to it.
#[derive(Clone, Copy, Default)]
pub(super) struct EndTally(u32);

impl EndTally {
    const OF_GOAL: u32 = 1 << 31;

    /// The `end` is 0 for the start and 1 for the goal.
    #[inline(always)]
    pub fn new(end: usize, number: u32) -> Self {
        Self(end as u32 * Self::OF_GOAL + number)
    }

    #[inline(always)]
    pub fn end(self) -> usize {
        (self.0 / Self::OF_GOAL) as usize
    }

    #[inline(always)]
    pub fn number(self) -> u32 {
        self.0 % Self::OF_GOAL
    }

    #[inline(always)]
    pub fn counting(self, is_fork: bool) -> Self {
        Self(self.0 + u32::from(is_fork))
    }
}
