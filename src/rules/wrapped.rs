//! How a built-in rule inside a user's rule is heard by the search.
//!
//! A wrapper may pass on nothing but `moves`, which cannot fail, and may change every state and
//! cost that it passes on. So the rule inside leaves word with the thread instead, for the search
//! that is listening there. Nothing is kept from one call to the next.

use std::cell::Cell;

use super::MarkedGoals;
use super::Movement;
use crate::error::{Error, Result};
use crate::grid::Grid;

thread_local! {
    static FAULT: Cell<Option<Error>> = const { Cell::new(None) };
    /// `Some` only while the moves of a start are tried.
    static AT_START: Cell<Option<MarkedGoals>> = const { Cell::new(None) };
}

/// The result of `work`, unless a rule complained meanwhile.
pub(crate) fn watching<T>(work: impl FnOnce() -> T) -> Result<T> {
    listening(None, work).map(|(result, _)| result)
}

/// Lets each rule inside check a start. Tells what the marked goals mean to a puzzle among them.
pub(crate) fn try_start<M: Movement>(
    rule: &M,
    grid: &Grid,
    start: &M::State,
) -> Result<MarkedGoals> {
    let try_moves = || rule.moves(grid, start, |_, _, _| {});
    let ((), heard) = listening(Some(MarkedGoals::Required), try_moves)?;
    Ok(heard.unwrap_or(MarkedGoals::Required))
}

fn listening<T>(
    at_start: Option<MarkedGoals>,
    work: impl FnOnce() -> T,
) -> Result<(T, Option<MarkedGoals>)> {
    // A user's rule may run a search of its own, within ours.
    let (outer_fault, outer_start) = (FAULT.take(), AT_START.replace(at_start));
    let result = work();
    let heard = AT_START.replace(outer_start);
    FAULT.replace(outer_fault).map_or(Ok((result, heard)), Err)
}

/// Makes the search that is under way fail.
#[cold]
pub(super) fn complain(fault: Error) {
    FAULT.set(Some(fault));
}

/// If these are the moves of a start, makes the checks that a search would, and says how play ends.
#[inline]
pub(super) fn at_start(check: impl FnOnce() -> Result<MarkedGoals>) {
    if AT_START.get().is_some() {
        match check() {
            Ok(MarkedGoals::Required) => {}
            Ok(own_end) => AT_START.set(Some(own_end)),
            Err(fault) => complain(fault),
        }
    }
}
