//! Allocation that returns an error where `Vec` would abort.

use std::fmt;

use crate::error::{Error, ErrorKind, Result};

#[cold]
pub(crate) fn refused<E>(_: E) -> Error {
    Error::new(ErrorKind::OutOfMemory, "out of memory: the system refused an allocation")
}

/// `vec![value; len]`.
pub(crate) fn filled<T: Clone>(value: T, len: usize) -> Result<Vec<T>> {
    let mut items = Vec::new();
    items.try_resize(len, value)?;
    Ok(items)
}

/// `items.collect()`.
pub(crate) fn collect<T>(items: impl IntoIterator<Item = T>) -> Result<Vec<T>> {
    let items = items.into_iter();
    let mut all = Vec::new();
    all.try_reserve_exact(items.size_hint().0).map_err(refused)?;
    let (least, most) = items.size_hint();
    if most == Some(least) {
        // There is room for all, and this is several times as quick as a push for each.
        all.extend(items);
        return Ok(all);
    }
    for item in items {
        all.try_push(item)?;
    }
    Ok(all)
}

pub(crate) trait TryGrow<T> {
    fn try_push(&mut self, item: T) -> Result<()>;

    fn try_resize(&mut self, len: usize, value: T) -> Result<()>
    where
        T: Clone;
}

impl<T> TryGrow<T> for Vec<T> {
    #[inline]
    fn try_push(&mut self, item: T) -> Result<()> {
        if self.len() == self.capacity() {
            self.try_reserve(1).map_err(refused)?;
        }
        self.push(item);
        Ok(())
    }

    #[inline]
    fn try_resize(&mut self, len: usize, value: T) -> Result<()>
    where
        T: Clone,
    {
        self.try_reserve_exact(len.saturating_sub(self.len())).map_err(refused)?;
        self.resize(len, value);
        Ok(())
    }
}

/// `items.to_vec()`.
pub(crate) fn copied<T: Clone>(items: &[T]) -> Result<Vec<T>> {
    let mut copy = Vec::new();
    copy.try_reserve_exact(items.len()).map_err(refused)?;
    copy.extend_from_slice(items);
    Ok(copy)
}

/// The text that `write` produces.
pub(crate) fn text(write: impl FnOnce(&mut dyn fmt::Write) -> fmt::Result) -> Result<String> {
    struct Growing(String);

    impl fmt::Write for Growing {
        fn write_str(&mut self, text: &str) -> fmt::Result {
            self.0.try_reserve(text.len()).map_err(|_| fmt::Error)?;
            self.0.push_str(text);
            Ok(())
        }
    }

    let mut text = Growing(String::new());
    write(&mut text).map_err(refused)?;
    Ok(text.0)
}
