//! Sampling a picture without falling into step with it.

use std::ops::Range;

/// Up to `count` numbers from all over the range. Even steps could fall in with a maze's own, so
/// these go by the golden ratio.
pub(super) fn spread(range: Range<usize>, count: usize) -> impl Iterator<Item = usize> + Clone {
    let length = range.len();
    (0..count.min(length)).map(move |index| {
        let share = ((index as f64 + 0.5) * 0.618_033_988_749_895).fract();
        range.start + if length <= count { index } else { (share * length as f64) as usize }
    })
}
