//! Working memory whose cost follows the search, and not the size of the grid.

mod buckets;
mod erasable;
mod fold_hasher;
mod hashed;
mod lazy;
mod pile;
mod seen;
mod table;

pub(crate) use buckets::{Buckets, Offer};
pub(crate) use erasable::Erasable;
pub(crate) use fold_hasher::FoldHashing;
pub(crate) use hashed::Hashed;
pub(crate) use lazy::Lazy;
pub(crate) use pile::{Pile, Room};
pub(crate) use seen::{Claims, Seen};
pub(crate) use table::Table;
#[cfg(test)]
pub(crate) use table::hash_until;
