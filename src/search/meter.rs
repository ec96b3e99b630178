//! Counting the work of a search.

use crate::space::{Abort, Attempt};

/// Most searches end sooner, and never pay for a check.
const FIRST_CHECK: u64 = 512;

/// Is shown the work done so far, and may end the search.
pub(super) type Watch<'a> = &'a mut dyn FnMut(u64) -> Attempt<()>;

/// A search declines when its allowance runs out. On the way, a watch is called each time that the
/// work has doubled. The hot loop pays one subtraction for both.
pub(super) struct Meter<'a> {
    /// The work left before the next check.
    fuel: u64,
    /// The work done when that runs out.
    checkpoint: u64,
    allowance: u64,
    watch: Option<Watch<'a>>,
}

impl<'a> Meter<'a> {
    #[inline]
    pub fn new(allowance: u64, watch: Option<Watch<'a>>) -> Self {
        let checkpoint = allowance.min(FIRST_CHECK);
        Self { fuel: checkpoint, checkpoint, allowance, watch }
    }

    pub fn unlimited() -> Self {
        Self::new(u64::MAX, None)
    }

    pub fn spent(&self) -> u64 {
        self.checkpoint - self.fuel
    }

    /// A unit is the moves of one state, or about as much work.
    #[inline(always)]
    pub fn spend(&mut self, work: u64) -> Attempt<()> {
        match self.fuel.checked_sub(work) {
            Some(fuel) => self.fuel = fuel,
            None => self.check(work)?,
        }
        Ok(())
    }

    /// Shows the watch some work that is about to be done outside the allowance.
    pub fn foresee(&mut self, work: u64) -> Attempt<()> {
        match &mut self.watch {
            Some(watch) if work >= FIRST_CHECK => watch(work),
            _ => Ok(()),
        }
    }

    #[cold]
    #[inline(never)]
    fn check(&mut self, work: u64) -> Attempt<()> {
        let spent = self.spent() + work;
        if spent > self.allowance {
            return Err(Abort::Declined);
        }
        self.checkpoint = self.allowance.min(spent.saturating_mul(2));
        self.fuel = self.checkpoint - spent;
        self.watch.as_mut().map_or(Ok(()), |watch| watch(spent))
    }
}
