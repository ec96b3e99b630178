//! Types in the signatures of hidden trait methods. Other crates cannot name them, so they can
//! neither call nor override those methods.

use super::Minimize;

#[derive(Clone, Copy, Debug)]
pub struct Private;

/// Which built-in rule this is, for the layers that know a faster way with it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Generic,
    Roll(Minimize),
    Step,
    /// `Step8` without corner cutting.
    Step8,
}

pub trait Arithmetic: Sized {
    /// `self - less`, where `less <= self`.
    fn excess_over(self, less: Self) -> Self;

    /// The cost of so many straight and diagonal steps.
    fn of_steps(straight: u64, diagonal: u64) -> Self;
}
