//! A proof that no goal is in reach, found by looking backwards from the goals.
//!
//! A goal out of reach nearly always lies in a small pocket, while the start reaches most of the
//! grid. So beside the search, and at a small share of its work, this spreads from the goals. If it
//! runs dry without having met a start, there is no route.

mod on_foot;
mod on_ice;

use super::task::Task;
use crate::rules::spec::Kind;
use crate::space::scratch::Lazy;
use crate::space::{Abort, Attempt};
use on_foot::OnFoot;
use on_ice::OnIce;

/// The search does so much work for each unit of this.
const SHARE: u64 = 32;

/// Looking at a run takes as long as looking at several cells.
const SHARE_ON_ICE: u64 = 128;

/// A ball's pocket is seldom more runs than this.
const MOST_HEAD_START: usize = 48;

#[derive(Clone, Default)]
pub(super) struct Pocket {
    on_foot: Lazy<OnFoot>,
    on_ice: Lazy<OnIce>,
    /// The work done, or `None` before the first.
    done: Option<u64>,
    /// It has run dry with a start inside, and can prove nothing.
    is_open: bool,
}

impl Pocket {
    /// Most goals of a ball are out of its reach. If the search will be long, this looks at once.
    #[inline]
    pub fn begin(&mut self, task: &Task) -> Attempt<()> {
        self.done = None;
        self.is_open = false;
        let head_start = (task.span() / 16).min(MOST_HEAD_START) as u64;
        if matches!(task.kind, Kind::Roll(_)) && head_start > 1 {
            self.keep_up(task, SHARE_ON_ICE * head_start.min(task.allowance))?;
        }
        Ok(())
    }

    /// Does its share, now that the search has `spent` so much.
    pub fn keep_up(&mut self, task: &Task, spent: u64) -> Attempt<()> {
        let share = if matches!(task.kind, Kind::Roll(_)) { SHARE_ON_ICE } else { SHARE };
        let due = spent / share;
        let work = due.saturating_sub(self.done.unwrap_or(0));
        // It begins by listing every goal, which must not take longer than its share either.
        let is_in_proportion = task.goals.len() as u64 <= due;
        if self.is_open || task.test.is_some() || work == 0 || !is_in_proportion {
            return Ok(());
        }
        let is_first = self.done.is_none();
        self.done = Some(due);
        // `None` while it is still spreading.
        let holds_start = match task.kind {
            Kind::Roll(_) => self.on_ice.get().spread(task, is_first, work)?,
            // A user's moves cannot be made backwards.
            Kind::Custom => Some(true),
            _ => self.on_foot.get().spread(task, is_first, work)?,
        };
        self.is_open = holds_start == Some(true);
        if holds_start == Some(false) { Err(Abort::NoRoute) } else { Ok(()) }
    }
}
