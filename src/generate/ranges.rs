//! The ranges of moves and decisions in an order.

use std::ops::{Bound, RangeBounds, RangeInclusive};

/// The start and the goal differ, so no route is empty.
pub(super) fn moves_within(range: impl RangeBounds<usize>) -> RangeInclusive<usize> {
    let range = inclusive(range);
    (*range.start()).max(1)..=*range.end()
}

pub(super) fn inclusive(range: impl RangeBounds<usize>) -> RangeInclusive<usize> {
    let first = match range.start_bound() {
        Bound::Included(&first) => first,
        Bound::Excluded(&before) => before.saturating_add(1),
        Bound::Unbounded => 0,
    };
    let last = match range.end_bound() {
        Bound::Included(&last) => last,
        Bound::Excluded(0) => return RangeInclusive::new(1, 0),
        Bound::Excluded(&after) => after - 1,
        Bound::Unbounded => usize::MAX,
    };
    first..=last
}

/// How far `value` lies outside `range`.
pub(super) fn gap(range: &RangeInclusive<usize>, value: usize) -> usize {
    range.start().saturating_sub(value).max(value.saturating_sub(*range.end()))
}
