//! A priority queue that is a plain queue for as long as keys allow.
//!
//! With equal move costs, keys arrive in order and never reach the heap. A key equal to the last
//! one taken goes on a stack, so that a search with a good bound dives straight for the goal.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};

use super::table::Id;
use crate::error::Result;
use crate::memory::{TryGrow, refused};
use crate::rules::Cost;

#[derive(Clone, Debug)]
pub(super) struct Frontier<C> {
    current: C,
    at_current: Vec<Id>,
    ascending: VecDeque<(C, Id)>,
    /// Among equal keys, the newest state comes first.
    rest: BinaryHeap<(Reverse<C>, Id)>,
}

impl<C: Cost> Frontier<C> {
    pub fn new() -> Self {
        Self {
            current: C::ZERO,
            at_current: Vec::new(),
            ascending: VecDeque::new(),
            rest: BinaryHeap::new(),
        }
    }

    pub fn clear(&mut self) {
        self.current = C::ZERO;
        self.at_current.clear();
        self.ascending.clear();
        self.rest.clear();
    }

    /// A key below the last one taken is raised to it. That is sound for lower bounds: what bounds
    /// every route through a state bounds those through its successor.
    #[inline]
    pub fn push(&mut self, key: C, id: Id) -> Result<()> {
        if key <= self.current {
            self.at_current.try_push(id)?;
        } else if self.ascending.back().is_none_or(|&(last, _)| last <= key) {
            self.ascending.try_reserve(1).map_err(refused)?;
            self.ascending.push_back((key, id));
        } else {
            self.rest.try_reserve(1).map_err(refused)?;
            self.rest.push((Reverse(key), id));
        }
        Ok(())
    }

    #[inline]
    pub fn pop(&mut self) -> Option<(C, Id)> {
        if let Some(id) = self.at_current.pop() {
            return Some((self.current, id));
        }
        let (key, id) = match (self.ascending.front(), self.rest.peek()) {
            (Some(&(first, _)), Some(&(Reverse(least), _))) if first < least => {
                self.ascending.pop_front()
            }
            (_, Some(_)) => self.rest.pop().map(|(Reverse(key), id)| (key, id)),
            (_, None) => self.ascending.pop_front(),
        }?;
        self.current = key;
        Some((key, id))
    }
}
