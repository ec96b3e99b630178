//! A switch by which tests name the back end that must answer. Other builds have none.

use std::cell::Cell;

use super::choose::{Backend, Question};

thread_local! {
    static FORCED: Cell<Option<Backend>> = const { Cell::new(None) };
    static HAS_ANSWERED: Cell<bool> = const { Cell::new(false) };
}

/// Does the `work` with `backend` wherever it can serve, even on terrain that another suits better.
/// Also says whether it gave an answer, so that a test cannot pass on the work of another.
pub(crate) fn forcing<T>(backend: Backend, work: impl FnOnce() -> T) -> (T, bool) {
    FORCED.set(Some(backend));
    HAS_ANSWERED.set(false);
    let result = work();
    FORCED.set(None);
    (result, HAS_ANSWERED.get())
}

/// `None` unless a back end is forced. The last resort of each question stays in reach.
pub(super) fn allows(backend: Backend, question: Question) -> Option<bool> {
    let last = if question == Question::Decisions { Backend::Engine } else { Backend::Reference };
    FORCED.get().map(|forced| backend == forced || backend == last)
}

pub(super) fn note_answer(backend: Backend) {
    if FORCED.get() == Some(backend) {
        HAS_ANSWERED.set(true);
    }
}
