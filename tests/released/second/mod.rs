//! Programs written against the second release, and files that it stored. Every later release must
//! pass them unchanged, so only ever add to this folder.

mod formats;
#[cfg(feature = "generate")]
mod generate;
mod grades;
mod puzzles;
mod rules;
mod searches;
#[cfg(feature = "serde")]
mod stored;

use std::fmt::{Debug, Display};
use std::hash::Hash;

use mazeroll::formats::{Fit, ReplyReader};
use mazeroll::{
    AnyRule, Collect, Compass, Grid, Haul, InMoves, Lineup, PieceMove, Pieces, Pos, QueryOf,
    Region, Regions, Reply, Roll, RouteOf, Searcher, State, Step, Weighted, Weighted8, Weights,
    limits,
};

use crate::Outcome;

fn cells<const N: usize>(pairs: [(usize, usize); N]) -> [Pos; N] {
    pairs.map(Pos::from)
}

/// With `/` between rows.
fn grid(rows: &str) -> Grid {
    Grid::from_lines(rows.split('/')).unwrap()
}

const _LIMITS_ONLY_RISE: () = {
    let _: [usize; 3] = [limits::DEFAULT_PACKED_STATES, limits::MAX_PIECES, limits::MAX_BOARD_SIDE];
    let _: [usize; 3] = [limits::MAX_TARGETS, limits::MAX_REPLY_BYTES, limits::MAX_REPEATED_MOVES];
    assert!(limits::DEFAULT_PACKED_STATES >= 1 << 26 && limits::MAX_PIECES >= 8);
    assert!(limits::MAX_BOARD_SIDE >= 1 << 16 && limits::MAX_TARGETS >= 1024);
    assert!(limits::MAX_REPLY_BYTES >= 1 << 24 && limits::MAX_REPEATED_MOVES >= 1 << 20);
};

fn _the_traits_of_each_type() {
    fn shared<T: Clone + Debug + Send + Sync + 'static>() {}
    fn comparable<T: PartialEq>() {}
    fn state<T: State + Clone + Eq + Hash>() {}
    fn name<T: Copy + Ord + Hash + Display>() {}
    fn view<T: Copy + Debug + Send + Sync>() {}
    fn default<T: Default>() {}
    shared::<(AnyRule, Collect<Roll>, InMoves<Step>, Pieces, Weighted, Weighted8, Weights)>();
    shared::<(Haul, Lineup, PieceMove, Regions, Reply, Reply<PieceMove>, ReplyReader, Fit)>();
    shared::<(Searcher<AnyRule>, Searcher<Pieces>, Searcher<Collect<Step>>, Searcher<Weighted8>)>();
    shared::<(QueryOf<Pieces>, RouteOf<Pieces>, QueryOf<AnyRule>, RouteOf<Collect<Roll>>)>();
    comparable::<(Weights, Fit, Reply, Reply<Compass>, Reply<PieceMove>)>();
    state::<Haul>();
    state::<Lineup>();
    name::<PieceMove>();
    view::<Region<'static>>();
    default::<(ReplyReader, InMoves<Step>)>();
    #[cfg(feature = "generate")]
    shared::<mazeroll::generate::RuleOrder>();
}
