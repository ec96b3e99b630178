//! One best-first search, which keeps all its memory between calls.

use crate::grid::Moment;
use crate::memory::{self, TryGrow};
use crate::rules::{Cost, DynRule, State};
use crate::search::best_first::{BestFirst, Settings};
use crate::search::meter::Meter;
use crate::search::request::Request;
use crate::search::trail::Trail;
use crate::space::{Abort, Attempt, BuiltIn, Interned, Node, Scale, StateTable, movers};

const NEVER: u32 = u32::MAX;

/// After so many, the edits outrun the budget.
const MOST_RETURNS: u8 = 8;

#[derive(Clone)]
pub(super) struct Leg<S> {
    states: StateTable<S>,
    search: BestFirst,
    trail: Trail,
    /// By state: the parent of its last step in the trail, or `NEVER`.
    parents: Vec<u32>,
    /// The states whose moves may have changed since they were looked at, each with that parent.
    outdated: Vec<(Node, u32)>,
    /// The floor as it was at the last call.
    seen: Moment,
    /// Whether an edit may have opened a way that it will not look at.
    pub is_stale: bool,
    /// How often it has gone back to the `outdated`.
    returns: u8,
}

impl<S: State> Leg<S> {
    pub fn new<V: Clone, C: Cost>(
        rule: DynRule<S, V, C>,
        request: &Request<S, V, C>,
    ) -> Attempt<Self> {
        let mut states = StateTable::hashed(request.most_states());
        let mut starts = Vec::new();
        for (start, cost) in request.costed_starts() {
            starts.try_push((states.intern(start.clone())?, u64::of(cost)?))?;
        }
        let ceiling = u64::ceiling(request.max_cost)?;
        let space = &Interned { rule, grid: request.grid, states: &mut states, ceiling };
        let mut search = BestFirst::default();
        let settings = Settings { grain: C::GRAIN, ..Settings::within(ceiling) };
        search.start(space, &mut starts.into_iter(), request, settings)?;
        let (trail, parents, outdated) = Default::default();
        Ok(Self {
            states,
            search,
            trail,
            parents,
            outdated,
            seen: request.floor.now(),
            is_stale: false,
            returns: 0,
        })
    }

    /// The stops of a route, each move of which was legal when it was looked at. It bets that the
    /// grid has not changed in a way that it cannot follow, where it would say that there is none.
    pub fn advance<V: Clone, C: Cost>(
        &mut self,
        rule: DynRule<S, V, C>,
        request: &Request<S, V, C>,
        budget: &mut u64,
    ) -> Attempt<Vec<S>> {
        self.follow_edits(request)?;
        let ceiling = u64::ceiling(request.max_cost)?;
        let space = &mut Interned { rule, grid: request.grid, states: &mut self.states, ceiling };
        let (meter, earlier) = (&mut Meter::new(Some(*budget), None), self.trail.steps().len());
        let mut outcome = self.search.run(space, request, Some(&mut self.trail), meter);
        // These wait until nothing else is left, or a few edits a call could use up a small budget.
        if matches!(outcome, Ok(None)) && !self.outdated.is_empty() {
            self.returns += 1;
            if self.returns > MOST_RETURNS {
                return Err(Abort::LostBet);
            }
            self.outdated
                .drain(..)
                .try_for_each(|(node, parent)| self.search.reopen(node, parent))?;
            outcome = self.search.run(space, request, Some(&mut self.trail), meter);
        }
        *budget = meter.left();

        self.parents
            .try_reserve(self.states.states().len() - self.parents.len())
            .map_err(memory::refused)?;
        self.parents.resize(self.states.states().len(), NEVER);
        for step in &self.trail.steps()[earlier..] {
            self.parents[step.node as usize] = step.parent;
        }
        let reached =
            outcome?.ok_or(if self.is_stale { Abort::LostBet } else { Abort::NoRoute })?;
        let nodes = self.trail.chain(reached.step)?;
        Ok(memory::collect(nodes.into_iter().map(|node| self.states.state(node).clone()))?)
    }

    /// Notes each state whose moves may have changed.
    fn follow_edits<V, C>(&mut self, request: &Request<S, V, C>) -> Attempt<()> {
        let Request { floor, kind, .. } = *request;
        let edited = floor.edited_since(&std::mem::replace(&mut self.seen, floor.now()));
        // Within a range, a cost that has become too high would hide a route too.
        let can_follow = BuiltIn::is_on_cells(kind) && request.max_cost.is_none();
        let Some(edited) = edited.filter(|edited| can_follow || edited.len() == 0) else {
            self.is_stale = true;
            return Ok(());
        };
        for cell in edited {
            movers(kind, floor, cell, |mover| {
                let node = self.states.find(&(S::SHAPE.cell().to_state)(mover));
                let parent = node.and_then(|node| self.parents.get_mut(node as usize));
                match node.zip(parent.map(|parent| std::mem::replace(parent, NEVER))) {
                    None | Some((_, NEVER)) => Ok(()),
                    Some(outdated) => Ok(self.outdated.try_push(outdated)?),
                }
            })?;
        }
        Ok(())
    }
}
