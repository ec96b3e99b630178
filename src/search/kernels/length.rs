//! Exact lengths of walks, as whole numbers.

/// The lengths of the two steps. Their ratio is a convergent of √2 whose denominator exceeds
/// the diagonals of any route, so no two lengths compare wrongly.
pub(super) const STRAIGHT: u64 = 1_311_738_121;
pub(super) const DIAGONAL: u64 = 1_855_077_841;

pub(super) struct Steps {
    pub straight: u64,
    pub diagonal: u64,
}

impl Steps {
    pub fn of_length(length: u64) -> Self {
        // DIAGONAL² is −1 modulo STRAIGHT, so multiplying by −DIAGONAL divides by it.
        let diagonal = length % STRAIGHT * (2 * STRAIGHT - DIAGONAL) % STRAIGHT;
        Self { straight: (length - diagonal * DIAGONAL) / STRAIGHT, diagonal }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::limits::{MAX_CELLS, MAX_SIDE};

    #[test]
    fn the_longest_lengths_split_back_into_their_steps() {
        assert_eq!(DIAGONAL * DIAGONAL + 1, 2 * STRAIGHT * STRAIGHT);
        let most = (MAX_CELLS + 2 * MAX_SIDE) as u64;
        for (straight, diagonal) in [(0, 0), (most, 0), (0, most), (most, most), (7, most - 1)] {
            let steps = Steps::of_length(straight * STRAIGHT + diagonal * DIAGONAL);
            assert_eq!((steps.straight, steps.diagonal), (straight, diagonal));
        }
    }
}
