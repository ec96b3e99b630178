//! Stepping four ways among scattered walls, where jumps are too short to pay, or over weights.
//!
//! A route is as long as the Manhattan distance plus twice its steps away from the goal. So no
//! priority queue is needed: take every step towards the goal, and only then allow one more away.
//!
//! ```text
//! 1 1 1 1 1      Each cell shows its detours.
//! S 0 # 1 G      The wall costs one, so the route is 4 + 2 steps.
//! ```
//!
//! Last in, first out dives straight for the goal, closing the wider gap first so that two ways
//! forward stay open for as long as possible. A cell is closed when it goes on the stack, and by
//! then no route to it with fewer detours is left to find.
//!
//! With weights, a cell that is heavier than the least charges the difference as a *toll*. That is
//! the same from every side, so the first way to a cell is still the best. The cell only has to
//! wait in a queue until routes that are dearer by its toll have their turn.
//!
//! For a group of goals it heads for their middle. It never steps on a portal, and declines once a
//! route through one might be shorter.

mod cell;
mod dive;
mod search;
mod tolls;

pub(crate) use search::Hadlock;
