//! Working memory whose cost follows the search, and not the size of the grid.

mod buckets;
mod hashed;
mod least_costs;
mod pile;
mod seen;
mod table;

pub(crate) use buckets::{Buckets, Offer};
pub(crate) use hashed::Hashed;
pub(crate) use least_costs::LeastCosts;
pub(crate) use pile::Pile;
pub(crate) use seen::Seen;
pub(crate) use table::Table;
#[cfg(test)]
pub(crate) use table::hash_until;
