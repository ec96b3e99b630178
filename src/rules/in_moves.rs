//! Any rule, measured in moves.

use super::puzzle::Puzzle;
use super::spec::{Kind, Private, Spec};
use super::{Lattice, Minimize, Movement, Refusal, State};
use crate::grid::{Grid, Pos};

/// The moves of another rule, at a cost of 1 each. The cells that they cross, and the reasons why
/// others are illegal, stay as they are. Its weights play no part, even in waypoints.
///
/// Wrap a rule in it to ask for the fewest moves. [`Roll`](crate::Roll) and
/// [`Pieces`](crate::Pieces) have [`Minimize::Moves`] for that.
///
/// ```
/// use mazeroll::{Grid, InMoves, Searcher, Step8};
///
/// let mut king = Searcher::new(InMoves(Step8::new()));
/// assert_eq!(king.distance(&Grid::new(4, 8)?, (0, 0), (3, 7))?, Some(7));
/// # Ok::<(), mazeroll::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct InMoves<M>(pub M);

impl<M: Movement> Movement for InMoves<M> {
    type State = M::State;
    type Move = M::Move;
    type Cost = u64;

    #[inline]
    fn moves(&self, grid: &Grid, from: &M::State, mut emit: impl FnMut(M::Move, M::State, u64)) {
        self.0.moves(grid, from, |via, to, _| emit(via, to, 1));
    }

    #[inline]
    fn is_done(&self, grid: &Grid, state: &M::State) -> Option<bool> {
        self.0.is_done(grid, state)
    }

    /// The inner rule's bound is in its own costs, and says nothing about moves.
    #[inline]
    fn lower_bound(&self, grid: &Grid, from: &M::State, goal: Pos) -> u64 {
        let from = from.pos();
        let steps = match self.spec(Private).kind {
            _ if grid.has_portals() => 0,
            Kind::Step => from.manhattan(goal),
            Kind::Step8InMoves(_) => from.row.abs_diff(goal.row).max(from.col.abs_diff(goal.col)),
            _ => 0,
        };
        steps as u64
    }

    #[inline]
    fn trace(
        &self,
        grid: &Grid,
        from: &M::State,
        via: &M::Move,
        to: &M::State,
        visit: impl FnMut(Pos),
    ) {
        self.0.trace(grid, from, via, to, visit);
    }

    #[inline]
    fn trace_pushed(&self, grid: &Grid, from: &M::State, via: &M::Move, visit: impl FnMut(Pos)) {
        self.0.trace_pushed(grid, from, via, visit);
    }

    #[inline]
    fn sets_off_from(&self, from: &M::State, via: &M::Move) -> Option<Pos> {
        self.0.sets_off_from(from, via)
    }

    #[inline]
    fn turns_back(&self, left: &M::State, here: &M::State, next: &M::State) -> bool {
        self.0.turns_back(left, here, next)
    }

    fn slides(&self) -> bool {
        self.0.slides()
    }

    fn refusal(&self, grid: &Grid, from: &M::State, via: &M::Move) -> Refusal {
        self.0.refusal(grid, from, via)
    }

    fn explanation(&self, grid: &Grid, from: &M::State, via: &M::Move) -> Option<String> {
        self.0.explanation(grid, from, via)
    }

    #[inline]
    fn spec(&self, private: Private) -> Spec<'_, M::Move> {
        let spec = self.0.spec(private);
        let kind = match spec.kind {
            Kind::Roll(_) => Kind::Roll(Minimize::Moves),
            Kind::Weighted(_) => Kind::Step,
            Kind::Step8(cutting) | Kind::Weighted8(_, cutting) => Kind::Step8InMoves(cutting),
            Kind::WrappingRoll(_, wrap) => Kind::WrappingRoll(Minimize::Moves, wrap),
            Kind::Lattice(Lattice::Wrapping { wrap, corners, .. }, _) => {
                Kind::Lattice(Lattice::Wrapping { wrap, corners, is_octile: false }, None)
            }
            Kind::Lattice(hexagons, _) => Kind::Lattice(hexagons, None),
            Kind::Steer(..) => return Spec::new(Kind::Custom, &[]),
            same @ (Kind::Custom | Kind::Step | Kind::Step8InMoves(_) | Kind::Leap(_)) => same,
        };
        Spec { kind, ..spec }
    }

    #[inline]
    fn puzzle(&self, private: Private) -> Option<Puzzle<'_, M::State>> {
        self.0.puzzle(private).map(Puzzle::in_moves)
    }
}
