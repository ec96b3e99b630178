//! Keys and doors on foot, by A* from key to key.
//!
//! The ways between neighbouring keys and doors are measured once. A move of the search is then the
//! whole walk to a key that is not yet held, through the doors that are open.
//!
//! ```text
//! b . A . @ . a . B . G        @ -2- a -6- b -10- G
//! ```
//!
//! The bound is a spanning tree of the keys that play cannot do without.

mod bound;
mod vault;

use std::cell::RefCell;

use super::{PropRequest, Solved};
use crate::grid::{Grid, Pos, Prop, Tile};
use crate::rules::spec::Kind;
use crate::rules::{DynRule, Movement, State};
use crate::search::meter::Meter;
use crate::search::on_states::StateSearch;
use crate::search::request::Request;
use crate::search::switch;
use crate::search::trail::Answer;
use crate::space::{Abort, Attempt};
use bound::TreeBound;
use vault::{END, Keys, Vault};

/// It keeps the moves of every cell, and floods them from each key and each door.
const MOST_CELLS: usize = 1 << 22;
const MOST_PROPS: usize = 255;

/// How many keys there are, if this kernel can play the grid on foot.
pub(in crate::search) fn count_keys(grid: &Grid) -> Option<usize> {
    let mut keys = 0;
    for (index, (pos, prop)) in grid.props().enumerate() {
        let is_on_floor = grid.is_open(pos) && !matches!(grid.tile(pos), Tile::Portal(_));
        prop.letter().filter(|_| is_on_floor && index < MOST_PROPS)?;
        keys += usize::from(matches!(prop, Prop::Key(_)));
    }
    // One bit is the start's.
    (keys < Keys::BITS as usize && grid.cells() <= MOST_CELLS).then_some(keys)
}

#[derive(Clone, PartialEq, Eq, Hash)]
struct Progress {
    /// The start, a key or the `END`.
    place: usize,
    held: Keys,
}

impl State for Progress {
    /// Outside every grid, so that states are hashed: there are far too many to file by cell.
    fn pos(&self) -> Pos {
        Pos::new(usize::MAX, usize::MAX)
    }
}

impl Movement for Vault<'_> {
    type State = Progress;
    type Move = ();
    type Cost = u64;

    fn moves(&self, _: &Grid, from: &Progress, mut emit: impl FnMut((), Progress, u64)) {
        self.walks(from.place, from.held, |place, cost| {
            let held = if place == END { 0 } else { from.held | self.gives(place) };
            emit((), Progress { place, held }, cost.into());
        });
    }
}

pub(in crate::search) fn key_to_key(request: &PropRequest) -> Attempt<Solved> {
    switch::running("Keys");
    let vault = &Vault::new(request)?;
    let bound = RefCell::new(TreeBound::new(vault, vault.needed().ok_or(Abort::NoRoute)?)?);
    let Request { grid, max_cost, .. } = request.ends;
    let estimate = |state: &Progress| bound.borrow_mut().of(state.place, state.held);
    let search = &Request {
        starts: &[Progress { place: Vault::START, held: vault.held_at_first }],
        predicate: Some(&|state| state.place == END),
        estimate: Some(&estimate),
        max_cost,
        state_limit: Some(request.ends.most_states()),
        wants_route: true,
        ..Request::on(grid, grid, Kind::Custom)
    };
    let meter = &mut Meter::unlimited();
    let Answer::Route(route) =
        StateSearch::<Progress>::default().route(DynRule::new(vault), search, meter)?
    else {
        unreachable!("a whole route was asked for");
    };
    let mut moves = Vec::new();
    for ends in route.stops().windows(2).filter(|_| request.ends.wants_route) {
        vault.spell_out(ends[0].place, ends[0].held, ends[1].place, &mut moves)?;
    }
    Ok((route.cost(), moves))
}
