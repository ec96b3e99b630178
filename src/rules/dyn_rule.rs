//! Any rule behind a pointer.
//!
//! Searches and analyses take this in place of the rule's own type. They are then compiled once for
//! each kind of state, move and cost, and not again for every rule, reference and closure.

use super::internal::Arithmetic;
use super::puzzle::Puzzle;
use super::spec::{Kind, Private, Shape, Spec};
use super::{Cost, Movement, Refusal, State};
use crate::grid::{Grid, Pos};

pub(crate) struct DynRule<'a, S, V, C>(&'a dyn Methods<S, V, C>);

impl<S, V, C> Clone for DynRule<'_, S, V, C> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<S, V, C> Copy for DynRule<'_, S, V, C> {}

/// A cell's *bitboard* is the 8×8 square that reaches so far above it and to its left.
pub(crate) const BITBOARD_REACH: usize = 3;

/// The last corner of a bitboard, which stands for any move that does not fit on it.
pub(crate) const OFF_BITBOARD: u64 = 1 << 63;

impl<'a, S, V, C> DynRule<'a, S, V, C> {
    #[inline]
    pub fn new(rule: &'a impl Movement<State = S, Move = V, Cost = C>) -> Self {
        Self(rule)
    }

    #[inline]
    pub fn kind(self) -> Kind<'a> {
        self.0.dyn_spec().kind
    }

    /// Where states are cells: a bit for each cell that a move leads to, in reading order. A move
    /// fits only if it costs 1 and ends inside the grid.
    #[inline]
    pub fn bitboard(self, grid: &Grid, from: Pos) -> u64 {
        self.0.dyn_bitboard(grid, from)
    }
}

impl<S: State, V: Clone, C: Cost> Movement for DynRule<'_, S, V, C> {
    type State = S;
    type Move = V;
    type Cost = C;

    #[inline]
    fn moves(&self, grid: &Grid, from: &S, mut emit: impl FnMut(V, S, C)) {
        self.0.dyn_moves(grid, from, &mut emit);
    }

    #[inline]
    fn is_done(&self, grid: &Grid, state: &S) -> Option<bool> {
        self.0.dyn_is_done(grid, state)
    }

    #[inline]
    fn lower_bound(&self, grid: &Grid, from: &S, goal: Pos) -> C {
        self.0.dyn_lower_bound(grid, from, goal)
    }

    #[inline]
    fn trace(&self, grid: &Grid, from: &S, via: &V, to: &S, mut visit: impl FnMut(Pos)) {
        self.0.dyn_trace(grid, from, via, to, &mut visit);
    }

    #[inline]
    fn trace_pushed(&self, grid: &Grid, from: &S, via: &V, mut visit: impl FnMut(Pos)) {
        self.0.dyn_trace_pushed(grid, from, via, &mut visit);
    }

    #[inline]
    fn sets_off_from(&self, from: &S, via: &V) -> Option<Pos> {
        self.0.dyn_sets_off_from(from, via)
    }

    #[inline]
    fn turns_back(&self, left: &S, here: &S, next: &S) -> bool {
        self.0.dyn_turns_back(left, here, next)
    }

    fn slides(&self) -> bool {
        self.0.dyn_slides()
    }

    fn refusal(&self, grid: &Grid, from: &S, via: &V) -> Refusal {
        self.0.dyn_refusal(grid, from, via)
    }

    fn explanation(&self, grid: &Grid, from: &S, via: &V) -> Option<String> {
        self.0.dyn_explanation(grid, from, via)
    }

    #[inline]
    fn spec(&self, _: Private) -> Spec<'_, V> {
        self.0.dyn_spec()
    }

    #[inline]
    fn puzzle(&self, _: Private) -> Option<Puzzle<'_, S>> {
        self.0.dyn_puzzle()
    }
}

/// [`Movement`] in a form that can be `dyn`.
trait Methods<S, V, C> {
    fn dyn_moves(&self, grid: &Grid, from: &S, emit: &mut dyn FnMut(V, S, C));
    fn dyn_bitboard(&self, grid: &Grid, from: Pos) -> u64;
    fn dyn_is_done(&self, grid: &Grid, state: &S) -> Option<bool>;
    fn dyn_lower_bound(&self, grid: &Grid, from: &S, goal: Pos) -> C;
    fn dyn_trace(&self, grid: &Grid, from: &S, via: &V, to: &S, visit: &mut dyn FnMut(Pos));
    fn dyn_trace_pushed(&self, grid: &Grid, from: &S, via: &V, visit: &mut dyn FnMut(Pos));
    fn dyn_sets_off_from(&self, from: &S, via: &V) -> Option<Pos>;
    fn dyn_turns_back(&self, left: &S, here: &S, next: &S) -> bool;
    fn dyn_slides(&self) -> bool;
    fn dyn_refusal(&self, grid: &Grid, from: &S, via: &V) -> Refusal;
    fn dyn_explanation(&self, grid: &Grid, from: &S, via: &V) -> Option<String>;
    fn dyn_spec(&self) -> Spec<'_, V>;
    fn dyn_puzzle(&self) -> Option<Puzzle<'_, S>>;
}

impl<M: Movement> Methods<M::State, M::Move, M::Cost> for M {
    fn dyn_moves(
        &self,
        grid: &Grid,
        from: &M::State,
        emit: &mut dyn FnMut(M::Move, M::State, M::Cost),
    ) {
        self.moves(grid, from, emit);
    }

    /// This is compiled beside the rule's `moves`. For fixed offsets the compiler then turns "if it
    /// is open, emit it" into arithmetic, so that no wall is mispredicted.
    fn dyn_bitboard(&self, grid: &Grid, from: Pos) -> u64 {
        let Shape::Cell(alias) = M::State::SHAPE else { return OFF_BITBOARD };
        let mut bits = 0;
        self.moves(grid, &(alias.to_state)(from), |_, to, cost| {
            let to = to.pos();
            let row = to.row.wrapping_sub(from.row).wrapping_add(BITBOARD_REACH);
            let col = to.col.wrapping_sub(from.col).wrapping_add(BITBOARD_REACH);
            let fits = grid.contains(to) & (cost == M::Cost::of_steps(1)) & (row < 8) & (col < 8);
            bits |= if fits { 1 << (8 * row + col) } else { OFF_BITBOARD };
        });
        bits
    }

    fn dyn_is_done(&self, grid: &Grid, state: &M::State) -> Option<bool> {
        self.is_done(grid, state)
    }

    fn dyn_lower_bound(&self, grid: &Grid, from: &M::State, goal: Pos) -> M::Cost {
        self.lower_bound(grid, from, goal)
    }

    fn dyn_trace(
        &self,
        grid: &Grid,
        from: &M::State,
        via: &M::Move,
        to: &M::State,
        visit: &mut dyn FnMut(Pos),
    ) {
        self.trace(grid, from, via, to, visit);
    }

    fn dyn_trace_pushed(
        &self,
        grid: &Grid,
        from: &M::State,
        via: &M::Move,
        visit: &mut dyn FnMut(Pos),
    ) {
        self.trace_pushed(grid, from, via, visit);
    }

    fn dyn_sets_off_from(&self, from: &M::State, via: &M::Move) -> Option<Pos> {
        self.sets_off_from(from, via)
    }

    fn dyn_turns_back(&self, left: &M::State, here: &M::State, next: &M::State) -> bool {
        self.turns_back(left, here, next)
    }

    fn dyn_slides(&self) -> bool {
        self.slides()
    }

    fn dyn_refusal(&self, grid: &Grid, from: &M::State, via: &M::Move) -> Refusal {
        self.refusal(grid, from, via)
    }

    fn dyn_explanation(&self, grid: &Grid, from: &M::State, via: &M::Move) -> Option<String> {
        self.explanation(grid, from, via)
    }

    fn dyn_spec(&self) -> Spec<'_, M::Move> {
        self.spec(Private)
    }

    fn dyn_puzzle(&self) -> Option<Puzzle<'_, M::State>> {
        self.puzzle(Private)
    }
}
