//! Hadlock's algorithm, for steps four ways among scattered walls or over weights.
//!
//! ```text
//! 1 1 1 1 1      Each cell shows its detours: the fewest steps away from G on a way there.
//! S 0 # 1 G      The wall costs one, so the route is 4 + 2 steps.
//! ```
//!
//! A route is as long as the Manhattan distance plus twice its detours. So the search takes every
//! step towards the goal, depth first, and only then allows one more detour. A cell is closed when
//! it is first seen, since by then no way to it with fewer detours is left to find.
//!
//! A cell that is heavier than the least costs the same extra from every side, so the first way to
//! it is still the best. It only has to wait until routes that are dearer by so much have their
//! turn.

mod search;

pub(crate) use search::Hadlock;
