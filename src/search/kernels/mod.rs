//! Searches that beat plain A* by half as much again on some kind of work.
//!
//! Each opens with its trick. Starts and goals are open cells, and starts cost nothing.

mod bitboard_bfs;
mod corridors;
mod dial;
pub(super) mod forks;
mod goal_group;
mod hadlock;
mod jump_points;
mod octile;
pub(super) mod pieces;
pub(super) mod props;
mod roll;
pub(super) mod terrain;
pub(super) mod tour;

pub(super) use bitboard_bfs::BitboardBfs;
pub(super) use corridors::Corridors;
pub(super) use goal_group::goal_groups;

use super::meter::Meter;
use super::request::Request;
use super::trail::{Found, Trail};
use crate::space::Attempt;
use crate::space::scratch::Lazy;

/// A search for a route under a built-in rule, whose nodes are cells in the grid's `Numbering`.
pub(super) trait Kernel {
    /// It must:
    ///
    /// - begin with `switch::running` and its name in `Backend`;
    /// - give `NoRoute` if no route is within the request's `ceiling`;
    /// - heed the request's `predicate`, unless it is never chosen with one;
    /// - call `look_at` on the meter for each node that it expands, and `spend` for other work;
    /// - if a route is wanted, put each such node on the `trail`, which comes empty. Should the
    ///   budget run out, a partial route is read from that.
    fn search(&mut self, request: &Request, trail: &mut Trail, meter: &mut Meter)
    -> Attempt<Found>;
}

/// Their working memory.
#[derive(Clone, Default)]
pub(super) struct Kernels {
    pub roll: Lazy<roll::Roller>,
    pub corridors: Lazy<Corridors>,
    pub hadlock: Lazy<hadlock::Hadlock>,
    pub jump_points: Lazy<jump_points::JumpPoints>,
    pub octile: Lazy<octile::OctileAStar>,
    pub dial: Lazy<dial::DialSearch>,
    pub bitboard_bfs: Lazy<BitboardBfs>,
}
