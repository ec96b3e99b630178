//! A switch by which tests name the back end that must answer. Other builds have none.

use std::cell::Cell;

use super::Backend;

thread_local! {
    static FORCED: Cell<Option<Backend>> = const { Cell::new(None) };
    static ANSWERED: Cell<Option<Backend>> = const { Cell::new(None) };
}

/// Does the `work` with `backend` wherever it can serve, even on terrain that another suits better.
/// Also says whether it gave an answer, so that a test cannot pass on the work of another.
pub(crate) fn forcing<T>(backend: Backend, work: impl FnOnce() -> T) -> (T, bool) {
    FORCED.set(Some(backend));
    ANSWERED.set(None);
    let result = work();
    FORCED.set(None);
    (result, ANSWERED.get() == Some(backend))
}

pub(super) fn forced() -> Option<Backend> {
    FORCED.get()
}

pub(super) fn note_answer(backend: Backend) {
    if FORCED.get() == Some(backend) {
        ANSWERED.set(Some(backend));
    }
}
