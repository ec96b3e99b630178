//! The hook by which something else than the tiles has a say in a move.

use std::hash::Hash;

use super::spec::{Alias, Private};
use super::{Changes, Props, Situation};
use crate::grid::{Direction, Grid, Pos};

/// Something that happens on the way: it is asked about each cell that a move is about to enter,
/// and may change its state, turn the ball, halt it or forbid the move. Give it to
/// [`Roll::with`](crate::Roll::with) or [`Step::with`](crate::Step::with). Walls, thin walls and
/// tiles work as ever, and so does every search, audit and grade.
///
/// Implement it for a new kind of cell, where [`Props`] has none like it. For a new way of moving,
/// implement [`Movement`](crate::Movement) instead.
///
/// ```
/// use mazeroll::formats::{Glyph, Reader};
/// use mazeroll::{Contact, Effect, Grid, Mechanic, Query, Roll, Searcher};
///
/// /// Water `~` makes the ball wet, and only a wet ball gets through fire `!`.
/// struct Fire;
///
/// impl Mechanic for Fire {
///     type State = bool;
///
///     fn enter(&self, grid: &Grid, is_wet: &mut bool, contact: Contact) -> Effect {
///         match grid.mark(contact.cell) {
///             Some('~') => *is_wet = true,
///             Some('!') if !*is_wet => return Effect::Forbid,
///             _ => {}
///         }
///         Effect::Pass
///     }
/// }
///
/// let grid = Reader::new().legend("~!", Glyph::Mark).read(".~S!G")?.into_grid();
/// let route = Searcher::new(Roll::new().with(Fire)).solve(&grid, &Query::new())?;
/// assert_eq!(route.unwrap().to_string(), "lr");
/// # Ok::<(), mazeroll::Error>(())
/// ```
///
/// Like a [`Movement`](crate::Movement), it must give the same result for the same arguments. A
/// move that ends where it began counts if it has changed the state, and costs at least 1.
pub trait Mechanic {
    /// What it remembers, from cell to cell and from move to move. Play begins with the default.
    type State: Clone + Default + Eq + Hash;

    /// What the cell ahead does to the move. It is not asked about a wall, or across a thin wall.
    /// A change to the `state` acts at once, and is dropped if the move turns out illegal.
    fn enter(&self, grid: &Grid, state: &mut Self::State, contact: Contact) -> Effect;

    /// As [`Movement::is_done`](crate::Movement::is_done), for a task of its own.
    fn is_done(&self, grid: &Grid, situation: &Situation<Self::State>) -> Option<bool> {
        let _ = (grid, situation);
        None
    }

    /// Why it blocks or forbids this contact, in words for a [`Grade`](crate::Grade).
    fn explanation(&self, grid: &Grid, state: &Self::State, contact: Contact) -> Option<String> {
        let _ = (grid, state, contact);
        None
    }

    #[doc(hidden)]
    #[inline]
    fn as_props(
        &self,
        _: Private,
    ) -> Option<(&Props, Alias<Situation<Changes>, Situation<Self::State>>)> {
        None
    }
}

/// A move that is about to enter a cell, as a [`Mechanic`] is told of it. You get one in
/// [`Mechanic::enter`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Contact {
    /// The cell ahead.
    pub cell: Pos,
    /// The cell that it would leave.
    pub from: Pos,
    /// The way that it is going.
    pub heading: Direction,
    /// How many cells this move has entered before: 0 as it sets off.
    pub entered: u64,
    /// False on foot.
    pub is_rolling: bool,
    /// Whether `cell` is the far end of a portal, and `from` the near end. Both have the same count
    /// in `entered`.
    pub is_twin: bool,
}

/// What a [`Mechanic`] makes of a cell. Any effect but `Pass` takes the place of the cell's tile.
/// Return it from [`Mechanic::enter`], with `Pass` for a cell that is none of your concern.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Effect {
    /// The move enters the cell, and the tile there acts as usual.
    Pass,
    /// It enters as if that were floor: a bridge over a pit.
    Floor,
    /// The ball enters, and goes on this way. On foot this is `Floor`.
    Turn(Direction),
    /// The ball halts on the cell. On foot this is `Floor`.
    Stop,
    /// The move ends before the cell, as at a wall. At the far end of a portal it ends before the
    /// near end, with the state as it was there.
    Block,
    /// The whole move is illegal.
    Forbid,
}

impl Effect {
    #[inline]
    pub(super) fn enters(self) -> bool {
        !matches!(self, Self::Block | Self::Forbid)
    }
}

/// Asks about both ends. Gives the end that had the last word, and that word.
#[inline]
pub(super) fn enter_portal<S: Clone>(
    state: &mut S,
    near: Contact,
    twin: Pos,
    mut hook: impl FnMut(&mut S, Contact) -> Effect,
    mut visit: impl FnMut(Pos),
) -> (Pos, Effect) {
    let before = state.clone();
    let (mut end, mut effect) = (near.cell, hook(state, near));
    if effect == Effect::Pass {
        end = twin;
        effect = hook(state, Contact { cell: twin, from: near.cell, is_twin: true, ..near });
    }
    if effect.enters() {
        visit(near.cell);
    }
    match effect {
        _ if end == near.cell => {}
        Effect::Block | Effect::Forbid => *state = before,
        _ => visit(twin),
    }
    (end, effect)
}
