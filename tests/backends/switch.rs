//! The switch by which a test names the back end that must answer. It is a module of the search.

use std::cell::{Cell, RefCell};
use std::fmt::Debug;

/// Those of every question, by the names that each gives them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Backend {
    Roll,
    Corridors,
    Forks,
    Hadlock,
    JumpPoints,
    OctileAStar,
    Dial,
    BitboardBfs,
    Pieces,
    Tour,
    Crates,
    Keys,
    Strips,
    OnCells,
    OnStates,
    Wide,
    Repair,
    Hierarchy,
}

thread_local! {
    static FORCED: Cell<Option<Backend>> = const { Cell::new(None) };
    static ANSWERED: RefCell<Vec<&'static str>> = const { RefCell::new(Vec::new()) };
}

/// Does the `work` with `backend` wherever it can serve, even on terrain that another suits better.
/// Also says whether it gave an answer, so that a test cannot pass on the work of another.
pub fn forcing<T>(backend: Backend, work: impl FnOnce() -> T) -> (T, bool) {
    FORCED.set(Some(backend));
    let (result, answered) = answering(work);
    FORCED.set(None);
    (result, answered.contains(&format!("{backend:?}").as_str()))
}

/// Also gives the back ends that answered during the `work`, in order.
pub fn answering<T>(work: impl FnOnce() -> T) -> (T, Vec<&'static str>) {
    ANSWERED.take();
    (work(), ANSWERED.take())
}

pub(super) fn is_forced(backend: &dyn Debug) -> Option<bool> {
    FORCED.get().map(|forced| format!("{forced:?}") == format!("{backend:?}"))
}

pub(super) fn running(backend: &'static str) {
    ANSWERED.with_borrow_mut(|answered| answered.push(backend));
}

pub(super) fn giving_way() {
    ANSWERED.with_borrow_mut(Vec::pop);
}
