//! Best-first search on the space of a built-in rule. Nothing here is generic.

use super::best_first::{BestFirst, Circles, Settings, costs_to_goal};
use super::field::{CellCosts, CellField};
use super::flood::Flood;
use super::kernels::Kernel;
use super::meter::Meter;
use super::request::Request;
use super::switch;
use super::trail::{Found, Trail};
use super::update::Basis;
use crate::error::Result;
use crate::grid::Pos;
use crate::memory;
use crate::rules::Octile;
use crate::space::scratch::Table;
use crate::space::{
    Abort, Aim, Attempt, BuiltIn, DialMemory, Everywhere, Floor, Measure, Metric, Node, Numbering,
    Path, Space, SpaceMemory, Target, Unit,
};

/// A table is filled for so many cells in the time that a state takes.
const CELLS_FILLED_PER_UNIT: u64 = 32;

/// A search of fewer states gains nothing from batches.
const SHORTEST_DIVE: usize = 64;

#[derive(Clone, Default)]
pub(super) struct CellSearch {
    search: BestFirst,
    spaces: SpaceMemory,
    dial: DialMemory,
}

impl Kernel for CellSearch {
    /// A*, guided by the rule's bound and the caller's estimate.
    fn search(
        &mut self,
        request: &Request,
        trail: &mut Trail,
        meter: &mut Meter,
    ) -> Attempt<Found> {
        switch::running("OnCells");
        let settings = guided_settings(request);
        meter.foresee(settings.expected as u64 / CELLS_FILLED_PER_UNIT)?;
        let space = &mut space(request, &mut self.spaces);
        let aim = &request.aim();
        let goal = &Target::new(request.grid, space, aim).with_estimate(request.estimate);
        to_goal(&mut self.search, space, request, goal, settings, trail, meter)
    }
}

impl CellSearch {
    /// The costs from the starts.
    pub fn costs(&mut self, request: &Request, meter: &mut Meter) -> Attempt<CellField> {
        let cells = Numbering::of(request.grid);
        let starts = request.starts.iter().map(|&start| cells.node(start));
        let starts = &mut starts.zip(request.padded_start_costs());
        self.spread(request, Floor::new(request.grid), starts, None, meter)
    }

    /// The costs to the goals from every cell. The request has no starts.
    pub fn flood(&mut self, request: &Request, meter: &mut Meter) -> Attempt<Flood> {
        let floor = Floor::new(request.grid).reversed();
        // Within a range or a limit, a copy of all the weights might take far longer than the search.
        let keeps_weights = request.ceiling() == u64::UNLIMITED && !meter.is_limited();
        let basis = Basis::of(request, goal_sources(request)?, keeps_weights)?;
        // With no weights to find a best step by, it keeps the steps of the trail.
        let mut trail = (!basis.is_whole).then(Trail::default);
        let goals = &mut basis.sources.iter().copied();
        let field = self.spread(request, floor, goals, trail.as_mut(), meter)?;

        let mut next = None;
        if let Some(trail) = trail {
            let next = next.insert(Table::default());
            next.reset(Some(floor.cells.node_limit()), Flood::NOWHERE, field.most_len)?;
            for (cell, nearer) in trail.links() {
                *next.entry(cell)? = nearer;
            }
        }
        Ok(Flood { basis, field, next })
    }

    /// The costs from the `sources`, over a floor that may be reversed.
    pub fn spread(
        &mut self,
        request: &Request,
        floor: Floor,
        sources: &mut dyn Iterator<Item = (Node, u64)>,
        trail: Option<&mut Trail>,
        meter: &mut Meter,
    ) -> Attempt<CellField> {
        switch::running("OnCells");
        let mut space = BuiltIn::new(request.kind, floor, &[], &mut self.spaces);
        self.dial.depths = None;
        // Dial's algorithm never improves on the first way to a cell, but a dear start may need to.
        if request.start_costs.is_empty() {
            space = space.unguided(&mut self.dial);
        }
        self.search.start(&space, sources, &Everywhere, unguided_settings(request))?;
        self.search.run(&mut space, &Everywhere, trail, meter)?;
        let costs = self.take_costs();
        Ok(field(request, costs, meter.spent() as usize))
    }

    /// The costs to the goals: exact on every optimal route, and elsewhere too high or missing.
    pub fn optimal(
        &mut self,
        request: &Request,
        circles: Circles,
        meter: &mut Meter,
    ) -> Attempt<CellField> {
        switch::running("OnCells");
        // Even steps can be made backwards and never circle for free, so one search from the goals
        // is all. It looks at cells that play may not reach, which a budget should not pay for.
        let is_even_walk = request.kind.is_walk() && request.kind.ground().is_none();
        let is_plain = request.predicate.is_none() && request.start_costs.is_empty();
        if is_even_walk && is_plain && !meter.is_limited() {
            return self.back_to_starts(request, meter);
        }
        let space = &mut space(request, &mut self.spaces);
        let aim = &request.aim();
        let goal = Target::new(request.grid, space, aim);
        let settings = Settings { settles_ties: true, ..guided_settings(request) };
        let trail = &mut Trail::default();
        let least = to_goal(&mut self.search, space, request, &goal, settings, trail, meter)?.cost;
        let starts = &mut space.start_nodes(request.grid, request.starts);
        let costs = costs_to_goal(space, starts, &goal, self.search.costs(), least, circles)?;
        Ok(field(request, CellCosts::Table(costs), usize::MAX))
    }

    fn back_to_starts(&mut self, request: &Request, meter: &mut Meter) -> Attempt<CellField> {
        let floor = Floor::new(request.grid).reversed();
        let space = BuiltIn::new(request.kind, floor, &[], &mut self.spaces);
        let space = &mut space.unguided(&mut self.dial);
        let mut starts = memory::copied(request.starts)?;
        starts.sort_unstable();
        let aim = &Aim::unguided(&starts, None);
        let goal = Target::new(request.grid, space, aim);
        let sources = &mut request.goal_nodes().map(|goal| (goal, 0));
        self.search.start(space, sources, &goal, unguided_settings(request))?;
        self.search.run(space, &goal, None, meter)?.ok_or(Abort::NoRoute)?;
        Ok(field(request, self.take_costs(), usize::MAX))
    }

    fn take_costs(&mut self) -> CellCosts {
        let depths = self.dial.depths.take();
        depths.map_or_else(|| CellCosts::Table(self.search.take_costs()), CellCosts::Depths)
    }
}

/// The cell of each goal, sorted, at no cost.
pub(super) fn goal_sources(request: &Request) -> Result<Vec<(Node, u64)>> {
    let cells = Numbering::of(request.grid);
    let passing = request.predicate.into_iter().flat_map(|test| request.open_cells().filter(test));
    let goals = request.goal_nodes().chain(passing.map(|goal| cells.node(goal)));
    each_once(goals.map(|goal| (goal, 0)))
}

/// The cell of each start, sorted, with its least cost.
pub(super) fn start_sources(request: &Request) -> Result<Vec<(Node, u64)>> {
    let cells = Numbering::of(request.grid);
    each_once(
        request.starts.iter().map(|&start| cells.node(start)).zip(request.padded_start_costs()),
    )
}

fn each_once(sources: impl Iterator<Item = (Node, u64)>) -> Result<Vec<(Node, u64)>> {
    let mut sources = memory::collect(sources)?;
    sources.sort_unstable();
    sources.dedup_by_key(|&mut (node, _)| node);
    Ok(sources)
}

/// The moves through the `nodes` that any search on cells has found.
pub(super) fn path(request: &Request, nodes: &[Node]) -> Attempt<Path> {
    Ok(space(request, &mut SpaceMemory::default()).path(nodes)?.ended_at_first_of(request.goals))
}

/// The cell of each step in the trail of such a search.
pub(super) fn places(request: &Request, trail: &Trail) -> Result<Vec<Pos>> {
    let memory = &mut SpaceMemory::default();
    let space = space(request, memory);
    memory::collect(trail.steps().iter().map(|step| space.pos(step.node)))
}

fn space<'a>(request: &Request<'a>, spaces: &'a mut SpaceMemory) -> BuiltIn<'a> {
    BuiltIn::new(request.kind, Floor::new(request.grid), request.poses, spaces)
}

/// Searches from the request's starts.
pub(super) fn to_goal(
    search: &mut BestFirst,
    space: &mut BuiltIn,
    request: &Request,
    goal: &Target,
    settings: Settings<u64>,
    trail: &mut Trail,
    meter: &mut Meter,
) -> Attempt<Found> {
    let starts =
        &mut space.start_nodes(request.grid, request.starts).zip(request.padded_start_costs());
    search.start(space, starts, goal, settings)?;
    let kept = request.wants_route.then_some(&mut *trail);
    let reached = search.run(space, goal, kept, meter)?.ok_or(Abort::NoRoute)?;
    Ok(Found { cost: reached.cost, nodes: trail.chain(reached.step)? })
}

fn field(request: &Request, costs: CellCosts, most_len: usize) -> CellField {
    let cells = Numbering::of(request.grid);
    CellField { cells, unit: Unit::of(request.kind), costs, ceiling: request.ceiling(), most_len }
}

/// Where every weight is large, so are the buckets.
fn weight_grain(request: &Request) -> u32 {
    request.kind.ground().and_then(|ground| ground.least.checked_ilog2()).unwrap_or(0)
}

fn guided_settings(request: &Request) -> Settings<u64> {
    let span = request.span();
    // Without a bound, a search covers a diamond round its start.
    let has_bound = Metric::of(request.kind, request.grid) != Metric::Free;
    let expected = request.within_budget(if has_bound { span } else { span.saturating_mul(span) });
    let grain =
        weight_grain(request) + if request.kind.is_octile() { Octile::FINE_GRAIN } else { 0 };
    let straight_dive = Some(span.max(SHORTEST_DIVE));
    Settings { grain, expected, straight_dive, ..Settings::within(request.ceiling()) }
}

pub(super) fn unguided_settings(request: &Request) -> Settings<u64> {
    Settings {
        grain: if request.kind.is_octile() {
            Octile::STEP_GRAIN + weight_grain(request)
        } else {
            0
        },
        is_breadth_first: request.kind.counts_moves() && request.start_costs.is_empty(),
        ..Settings::within(request.ceiling())
    }
}
