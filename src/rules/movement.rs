//! The traits that a rule implements.

use std::fmt;
use std::hash::Hash;

use super::Cost;
use super::puzzle::Puzzle;
use super::spec::{Alias, Kind, Private, Shape, Spec};
use crate::grid::{Grid, Pos};

/// A way of moving. Implement [`moves`](Self::moves) and every search and analysis works. Write one
/// where no built-in rule moves as you need. If only some cells act differently, a
/// [`Mechanic`](crate::Mechanic) is less work.
///
/// ```
/// use mazeroll::{Direction, Grid, Movement, Pos, Searcher};
///
/// /// Only ever down or right.
/// struct Downhill;
///
/// impl Movement for Downhill {
///     type State = Pos;
///     type Move = Direction;
///     type Cost = u64;
///
///     fn moves(&self, grid: &Grid, from: &Pos, mut emit: impl FnMut(Direction, Pos, u64)) {
///         for way in [Direction::Down, Direction::Right] {
///             if let Some(next) = grid.neighbor(*from, way).filter(|&next| grid.is_open(next)) {
///                 emit(way, next, 1);
///             }
///         }
///     }
/// }
///
/// let grid = Grid::new(3, 3)?;
/// let mut searcher = Searcher::new(Downhill);
/// assert_eq!(searcher.distance(&grid, (0, 0), (2, 2))?, Some(4));
/// assert_eq!(searcher.distance(&grid, (2, 2), (0, 0))?, None);
/// # Ok::<(), mazeroll::Error>(())
/// ```
///
/// # Contract
///
/// - Every method is pure: the same arguments give the same result. It may be called for any
///   state, in any order, many times or never.
/// - Moves may cost nothing and may be emitted twice; each one emitted counts as a move of its
///   own. A move to the same state is ignored.
/// - States may lie on walls or outside the grid. Only starts and goals are checked.
/// - A rule that breaks the contract gets unspecified answers, but never undefined behaviour.
pub trait Movement {
    /// Where play stands between moves: a [`Pos`], or a position with keys, fuel or other pieces.
    type State: State;

    /// What a route calls one move: a direction, a piece and a direction, or just `()`.
    type Move: Clone;

    /// `u64` or [`Octile`](crate::Octile).
    type Cost: Cost;

    /// Calls `emit(move, state after it, its cost)` for each legal move from `from`.
    fn moves(
        &self,
        grid: &Grid,
        from: &Self::State,
        emit: impl FnMut(Self::Move, Self::State, Self::Cost),
    );

    /// For a rule with a task of its own, such as coins to collect: whether it is done in this
    /// state. Play then ends once it is done and, if any goal is given or marked, stands on one.
    /// The default is `None` for every state: there is no task, and play ends on a goal.
    ///
    /// A rule that wraps [`Collect`](crate::Collect) or [`Pieces`](crate::Pieces) hands this
    /// question over, and a search fails if it does not.
    #[inline]
    fn is_done(&self, grid: &Grid, state: &Self::State) -> Option<bool> {
        let _ = (grid, state);
        None
    }

    /// A cost that no route from `from` to the cell `goal` can beat. It need only never
    /// overestimate; the closer it is, the less is searched. The default is zero.
    #[inline]
    fn lower_bound(&self, grid: &Grid, from: &Self::State, goal: Pos) -> Self::Cost {
        let _ = (grid, from, goal);
        Self::Cost::ZERO
    }

    /// Calls `visit` for each cell that a legal move enters, in order. The default is the cell
    /// where it ends.
    #[inline]
    fn trace(
        &self,
        grid: &Grid,
        from: &Self::State,
        via: &Self::Move,
        to: &Self::State,
        mut visit: impl FnMut(Pos),
    ) {
        let _ = (grid, from, via);
        visit(to.pos());
    }

    /// If a legal move pushes something, calls `visit` for the cell where that stood, and then for
    /// each that it enters. [`Route::pushed`](crate::Route::pushed) and drawings show it.
    #[inline]
    fn trace_pushed(
        &self,
        grid: &Grid,
        from: &Self::State,
        via: &Self::Move,
        visit: impl FnMut(Pos),
    ) {
        let _ = (grid, from, via, visit);
    }

    /// Where a legal move sets off, under a rule that moves more than one thing. A route's line
    /// then breaks off and goes on from there. With the default, `None`, it is one unbroken line.
    #[inline]
    fn sets_off_from(&self, from: &Self::State, via: &Self::Move) -> Option<Pos> {
        let _ = (from, via);
        None
    }

    /// Whether, having come from `left` to `here`, going on to `next` is only turning back, and so
    /// no choice at a decision. Going back to the state `left` itself never is one. A rule with a
    /// heading says `next.pos() == left.pos()`; the default is `false`.
    #[inline]
    fn turns_back(&self, left: &Self::State, here: &Self::State, next: &Self::State) -> bool {
        let _ = (left, here, next);
        false
    }

    /// Whether one move runs on over many cells. In a [`Reply`](crate::Reply), `left 3` is then one
    /// move of three cells. With the default, `false`, it is three moves.
    #[inline]
    fn slides(&self) -> bool {
        false
    }

    /// Why [`moves`](Self::moves) does not offer `via` from this state. A [`Grade`](crate::Grade)
    /// passes it on. The default is [`Refusal::NotOffered`], which is also what a built-in rule
    /// says of a move that it allows. So a rule that wraps one can hand this question over.
    fn refusal(&self, grid: &Grid, from: &Self::State, via: &Self::Move) -> Refusal {
        let _ = (grid, from, via);
        Refusal::NotOffered
    }

    /// The same in the rule's own words, such as "door B is locked", where no [`Refusal`] says it.
    /// A grade passes it on as its [`explanation`](crate::Grade::explanation).
    fn explanation(&self, grid: &Grid, from: &Self::State, via: &Self::Move) -> Option<String> {
        let _ = (grid, from, via);
        None
    }

    #[doc(hidden)]
    #[inline]
    fn spec(&self, _: Private) -> Spec<'_, Self::Move> {
        Spec::new(Kind::Custom, &[])
    }

    #[doc(hidden)]
    #[inline]
    fn puzzle(&self, _: Private) -> Option<Puzzle<'_, Self::State>> {
        None
    }
}

impl<M: Movement> Movement for &M {
    type State = M::State;
    type Move = M::Move;
    type Cost = M::Cost;

    #[inline]
    fn moves(&self, grid: &Grid, from: &M::State, emit: impl FnMut(M::Move, M::State, M::Cost)) {
        M::moves(self, grid, from, emit);
    }

    #[inline]
    fn is_done(&self, grid: &Grid, state: &M::State) -> Option<bool> {
        M::is_done(self, grid, state)
    }

    #[inline]
    fn lower_bound(&self, grid: &Grid, from: &M::State, goal: Pos) -> M::Cost {
        M::lower_bound(self, grid, from, goal)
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
        M::trace(self, grid, from, via, to, visit);
    }

    #[inline]
    fn trace_pushed(&self, grid: &Grid, from: &M::State, via: &M::Move, visit: impl FnMut(Pos)) {
        M::trace_pushed(self, grid, from, via, visit);
    }

    #[inline]
    fn sets_off_from(&self, from: &M::State, via: &M::Move) -> Option<Pos> {
        M::sets_off_from(self, from, via)
    }

    #[inline]
    fn turns_back(&self, left: &M::State, here: &M::State, next: &M::State) -> bool {
        M::turns_back(self, left, here, next)
    }

    #[inline]
    fn spec(&self, private: Private) -> Spec<'_, M::Move> {
        M::spec(self, private)
    }

    #[inline]
    fn puzzle(&self, private: Private) -> Option<Puzzle<'_, M::State>> {
        M::puzzle(self, private)
    }

    fn slides(&self) -> bool {
        M::slides(self)
    }

    fn refusal(&self, grid: &Grid, from: &M::State, via: &M::Move) -> Refusal {
        M::refusal(self, grid, from, via)
    }

    fn explanation(&self, grid: &Grid, from: &M::State, via: &M::Move) -> Option<String> {
        M::explanation(self, grid, from, via)
    }
}

/// Where play stands between moves. A goal cell matches any state on it.
///
/// Implement it where a rule of your own must remember more than a [`Pos`], such as keys or fuel.
///
/// ```
/// use mazeroll::{Pos, State};
///
/// #[derive(Clone, PartialEq, Eq, Hash)]
/// struct Explorer {
///     pos: Pos,
///     keys: u32,
/// }
///
/// impl State for Explorer {
///     fn pos(&self) -> Pos {
///         self.pos
///     }
/// }
/// ```
pub trait State: Clone + Eq + Hash {
    /// How many values [`variant`](Self::variant) takes.
    const VARIANTS: usize = 1;

    #[doc(hidden)]
    const SHAPE: Shape<Self> = Shape::Opaque;

    /// The cell that this state is on.
    fn pos(&self) -> Pos;

    /// A number below [`VARIANTS`](Self::VARIANTS) that tells apart the states on one cell, which
    /// is worth giving where a cell can hold more than eight. It affects speed only: states that
    /// share a number are still different states.
    #[inline]
    fn variant(&self) -> usize {
        0
    }
}

impl State for Pos {
    const SHAPE: Shape<Self> = Shape::Cell(Alias::SAME);

    #[inline]
    fn pos(&self) -> Pos {
        *self
    }
}

/// Why a move is illegal. It prints as a phrase: "a wall is in the way".
///
/// You meet it in [`Verdict::Illegal`](crate::Verdict::Illegal), or from [`Movement::refusal`] when
/// you tell a player why a move failed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Refusal {
    /// A wall, a thin wall or the edge of the grid is in the way.
    Wall,
    /// The move enters a pit.
    Pit,
    /// The roll never ends.
    Endless,
    /// The move leaves an arrow tile against its direction.
    Arrow,
    /// The move ends where it began.
    GoesNowhere,
    /// Play had already ended on a goal.
    AfterGoal,
    /// The rule does not offer this move here.
    NotOffered,
    /// Another piece is in the way.
    Piece,
    /// A [`Mechanic`](crate::Mechanic) has something in the way, such as a door or a crate.
    Obstacle,
    /// A mechanic forbids the move, as over a crack that has broken.
    Forbidden,
}

impl fmt::Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Wall => "a wall is in the way",
            Self::Pit => "it enters a pit",
            Self::Endless => "the roll never ends",
            Self::Arrow => "the arrow points another way",
            Self::GoesNowhere => "it ends where it began",
            Self::AfterGoal => "play had already ended on the goal",
            Self::NotOffered => "not offered",
            Self::Piece => "another piece is in the way",
            Self::Obstacle => "something is in the way",
            Self::Forbidden => "the move is forbidden",
        })
    }
}
