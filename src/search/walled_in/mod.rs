//! A proof that no goal is in reach, found by looking backwards from the goals.
//!
//! A goal out of reach nearly always lies in a small pocket, while the start reaches most of the
//! grid. So beside the search, and at a small share of its work, this spreads from the goals. If it
//! runs dry without having met a start, there is no route.

mod on_foot;
mod on_ice;

use super::meter::Meter;
use super::request::Request;
use crate::rules::spec::Kind;
use crate::rules::{Cost, State};
use crate::space::scratch::Lazy;
use crate::space::{Abort, Attempt};
use on_foot::OnFoot;
use on_ice::OnIce;

/// The search does so many times as much work as this.
const SHARE: u64 = 32;

/// Looking at a run takes as long as looking at several cells.
const SHARE_ON_ICE: u64 = 128;

/// A ball's pocket is seldom more runs than this.
const MOST_HEAD_START: usize = 48;

#[derive(Clone, Default)]
pub(super) struct WalledIn {
    on_foot: Lazy<OnFoot>,
    on_ice: Lazy<OnIce>,
    /// The work done, or `None` before the first.
    done: Option<u64>,
    /// It has run dry with a start inside, and can prove nothing.
    is_open: bool,
}

impl WalledIn {
    /// Does a `search`, and spreads from the goals beside it if it needs a goal cell and the rule
    /// can be played backwards. The search's work is multiplied by its `slowness`.
    #[inline]
    pub fn beside<S: State, V: Clone, C: Cost, T>(
        &mut self,
        request: &Request<S, V, C>,
        slowness: u64,
        meter: &mut Meter,
        search: impl FnOnce(&mut Meter) -> Attempt<T>,
    ) -> Attempt<T> {
        let needs_goal_cell = request.predicate.is_none() && !request.goals.is_empty();
        let is_built_in = !matches!(request.kind, Kind::Custom);
        let ends = (needs_goal_cell && is_built_in).then(|| request.ends_on_cells());
        if let Some(ends) = &ends {
            self.begin(ends)?;
        }
        let watch = &mut |spent: u64| match &ends {
            Some(ends) => self.keep_up(ends, spent.saturating_mul(slowness)),
            None => Ok(()),
        };
        meter.watched(watch, search)
    }

    /// Most goals of a ball are out of its reach. If the search will be long, this looks at once.
    #[inline]
    fn begin(&mut self, request: &Request) -> Attempt<()> {
        self.done = None;
        self.is_open = false;
        let head_start = request.within_budget((request.span() / 16).min(MOST_HEAD_START)) as u64;
        if matches!(request.kind, Kind::Roll(_)) && head_start > 1 {
            self.keep_up(request, SHARE_ON_ICE * head_start)?;
        }
        Ok(())
    }

    /// Does its share, now that the search has `spent` so much.
    fn keep_up(&mut self, request: &Request, spent: u64) -> Attempt<()> {
        let share = if matches!(request.kind, Kind::Roll(_)) { SHARE_ON_ICE } else { SHARE };
        let due = spent / share;
        let work = due.saturating_sub(self.done.unwrap_or(0));
        // It begins by listing every goal, which must not take longer than its share either.
        let is_in_proportion = request.goals.len() as u64 <= due;
        if self.is_open || work == 0 || !is_in_proportion {
            return Ok(());
        }
        let is_first = self.done.is_none();
        self.done = Some(due);
        // `None` while it is still spreading.
        let holds_start = match request.kind {
            Kind::Roll(_) => self.on_ice.get().spread(request, is_first, work)?,
            _ => self.on_foot.get().spread(request, is_first, work)?,
        };
        self.is_open = holds_start == Some(true);
        if holds_start == Some(false) { Err(Abort::NoRoute) } else { Ok(()) }
    }
}
