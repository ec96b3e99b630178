//! How tests force a back end, and learn which ones ran. Other builds compile it away.

use std::fmt::Debug;

#[cfg(test)]
#[path = "../../tests/backends/switch.rs"]
pub(crate) mod in_tests;

/// Whether to take a back end that would answer rightly.
#[inline(always)]
#[cfg_attr(not(test), expect(unused_variables))]
pub(super) fn prefers(backend: impl Debug, is_quicker: impl FnOnce() -> bool) -> bool {
    #[cfg(test)]
    if let Some(is_forced) = in_tests::is_forced(&backend) {
        return is_forced;
    }
    is_quicker()
}

/// Each back end calls this itself, so that a test fails if one is chosen and another is called.
#[inline(always)]
#[cfg_attr(not(test), expect(unused_variables))]
pub(super) fn running(backend: &'static str) {
    #[cfg(test)]
    in_tests::running(backend);
}

/// The last back end to run has no answer, and another will be asked.
#[inline(always)]
pub(super) fn giving_way() {
    #[cfg(test)]
    in_tests::giving_way();
}
