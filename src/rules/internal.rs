//! What seals [`Cost`](super::Cost). Other crates cannot name it.

use super::Octile;

/// Searches add up costs as whole numbers of *units* where they can.
pub trait Arithmetic: Sized {
    /// The low bits of a sum of units that a queue of buckets had best leave out.
    const GRAIN: u32;

    /// `self - less`, where `less <= self`.
    fn excess_over(self, less: Self) -> Self;

    /// The cost of so many straight steps.
    fn of_steps(steps: u64) -> Self;

    /// The most straight steps that cost no more than this.
    fn whole_steps(self) -> u64;

    fn to_octile(self) -> Octile;

    /// `None` if units cannot stand for this cost. One that is too large gives `u64::MAX`.
    fn to_units(self) -> Option<u64>;

    fn of_units(units: u64) -> Self;
}
