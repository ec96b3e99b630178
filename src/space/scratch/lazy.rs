//! A part of the working memory that is set up on first use.

/// A search of a small grid takes less time than setting up and dropping every back end's empty
/// lists would.
#[derive(Clone, Default)]
pub(crate) struct Lazy<T>(Option<T>);

impl<T: Default> Lazy<T> {
    #[inline]
    pub fn get(&mut self) -> &mut T {
        self.0.get_or_insert_default()
    }
}
