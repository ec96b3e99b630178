//! The answers for built-in rules, from the kernels and from the engine on each rule's own space.
//!
//! Nothing here is generic, so it is compiled once.

use super::choose::Backend;
use super::engine::{Arrival, Circles, Engine, Fifo, Orders, Ring, Until, costs_to_goal};
use super::field::{CellCosts, CellField};
use super::flood::Flood;
use super::kernels::{Corridors, Detours, Jumper, Octants, Roller};
use super::meter::Meter;
use super::nearest::Nearest;
use super::pocket::Pocket;
use super::task::Task;
use super::trail::Found;
use crate::grid::Pos;
use crate::memory::{self, TryGrow};
use crate::space::scratch::{Lazy, Table};
use crate::space::{
    Abort, Aim, Attempt, BuiltIn, Everywhere, Floor, Metric, NarrowMemory, Node, Numbering, Path,
    Record, Space, SpaceMemory, Target, TideMemory, Unit,
};

/// A table is filled for so many cells in the time that a state takes.
const CELLS_FILLED_PER_UNIT: u64 = 32;

/// The working memory of each back end. Each resets its own before use.
#[derive(Clone, Default)]
pub(super) struct Scratch {
    roller: Lazy<Roller>,
    corridors: Lazy<Corridors>,
    detours: Lazy<Detours>,
    jumper: Lazy<Jumper>,
    octants: Lazy<Octants>,
    pocket: Pocket,
    spaces: SpaceMemory,
    engine: Lazy<EngineMemory>,
}

#[derive(Clone, Default)]
struct EngineMemory {
    engine: Engine<u64>,
    ring: Ring,
    tide: TideMemory,
    narrow: NarrowMemory,
}

impl EngineMemory {
    /// The cheapest goal, on the quickest form of the rule's space.
    fn find(
        &mut self,
        backend: Backend,
        task: &Task,
        spaces: &mut SpaceMemory,
        meter: &mut Meter,
    ) -> Attempt<Found> {
        let Self { engine, ring, tide, narrow } = self;
        let aim = if backend == Backend::Tide { task.unguided_aim() } else { task.aim() };
        let mut space = space(task, spaces)?;
        if backend == Backend::Narrow {
            // A goal that is walled in should not have to wait for a table of the whole grid.
            meter.foresee(task.grid.cells() as u64 / CELLS_FILLED_PER_UNIT)?;
            space = space.narrow(narrow)?;
        } else if !aim.has_bound() && task.estimate.is_none() {
            space = unguided(task, space, Record::Nowhere, tide);
        }
        let space = &mut space;

        let mut orders = task.orders(Until::Goal);
        if space.keeps_own_costs() {
            // The engine's table stays nearly empty, so it should not start as an array.
            orders.expected = 0;
            // Such a space takes buckets of one cost each.
            orders.grain = 0;
        }
        meter.foresee(orders.expected as u64 / CELLS_FILLED_PER_UNIT)?;
        let starts = &mut task.with_costs(space.start_nodes(task.grid, task.starts));
        let goal = Target::new(task.grid, space, &aim).with_estimate(task.estimate);
        let arrival = engine.run(space, starts, &goal, ring, orders, meter)?;
        let Arrival { cost, step } = arrival.ok_or(Abort::NoRoute)?;
        Ok(Found { cost, nodes: engine.trail.chain(step)? })
    }
}

/// A route and its cost.
pub(super) struct Solution {
    pub cost: u64,
    pub path: Path,
}

impl Scratch {
    pub fn distance(&mut self, backend: Backend, task: &Task) -> Attempt<u64> {
        Ok(self.find(backend, task)?.cost)
    }

    pub fn route(&mut self, backend: Backend, task: &Task) -> Attempt<Solution> {
        let Found { cost, nodes } = self.find(backend, task)?;
        let path = space(task, &mut self.spaces)?.path(&nodes)?.ended_at_first_of(task.goals);
        Ok(Solution { cost, path })
    }

    fn find(&mut self, backend: Backend, task: &Task) -> Attempt<Found> {
        self.pocket.begin(task)?;
        // A unit of these takes several times as long as one of the others.
        let weight = match backend {
            Backend::Jump => 8,
            Backend::Octants => 2,
            Backend::Engine if Metric::of(task.kind, task.grid) != Metric::Free => 4,
            _ => 1,
        };
        let watch = &mut |spent: u64| self.pocket.keep_up(task, spent.saturating_mul(weight));
        let meter = &mut Meter::new(task.allowance, Some(watch));
        match backend {
            Backend::Roll => self.roller.get().search(task, &mut self.spaces.rolls, meter),
            Backend::Corridors => self.corridors.get().search(task, meter),
            Backend::Detours => self.detours.get().search(task, meter),
            Backend::Jump => self.jumper.get().search(task, meter),
            Backend::Octants => self.octants.get().search(task, meter),
            _ => self.engine.get().find(backend, task, &mut self.spaces, meter),
        }
    }

    /// Also gives the cells that tie for nearest, which are none if the route reaches a goal.
    pub fn nearest(&mut self, task: &Task) -> Attempt<(Solution, Vec<Pos>)> {
        let EngineMemory { engine, ring, tide, .. } = self.engine.get();
        let spaces = &mut self.spaces;
        let space = &mut unguided(task, space(task, spaces)?, Record::InTable, tide);
        let starts = &mut task.with_costs(space.start_nodes(task.grid, task.starts));
        // No goal is likely to be in reach, and then a bound is only a burden.
        let aim = task.unguided_aim();
        let meter = &mut Meter::new(task.allowance, None);
        let goal = Target::new(task.grid, space, &aim);
        let nearest = match engine.run(space, starts, &goal, ring, task.field_orders(), meter)? {
            Some(Arrival { cost, step }) => Nearest { cost, step, cells: Vec::new() },
            None => Nearest::on_trail(space, &engine.trail, engine.costs(), task.goals)?,
        };
        let path = space.path(&engine.trail.chain(nearest.step)?)?.ended_at_first_of(task.goals);
        Ok((Solution { cost: nearest.cost, path }, nearest.cells))
    }

    /// The costs from the starts.
    pub fn costs(&mut self, task: &Task) -> Attempt<CellField> {
        let cells = Numbering::of(task.grid);
        let starts = &mut task.with_costs(task.starts.iter().map(|&start| cells.node(start)));
        self.spread(task, Floor::new(task.grid), starts)
    }

    /// The costs to the goals, on foot.
    pub fn flood(&mut self, task: &Task) -> Attempt<Flood> {
        let floor = Floor::new(task.grid).reversed();
        let mut goals = memory::collect(task.goal_nodes())?;
        if let Some(test) = task.test {
            for goal in task.grid.positions().filter(|&pos| task.grid.is_open(pos) && test(pos)) {
                goals.try_push(floor.cells.node(goal))?;
            }
        }
        // A field keeps no weights to find a best step by, so it keeps the steps of the trail.
        let is_weighted = task.kind.ground().is_some();
        let task = &Task { wants_route: is_weighted, ..*task };
        let field = self.spread(task, floor, &mut goals.into_iter().map(|goal| (goal, 0)))?;

        let mut next = None;
        if is_weighted {
            let next = next.insert(Table::default());
            next.reset(Some(floor.cells.node_limit()), Flood::NOWHERE, field.most_len)?;
            for (cell, nearer) in self.engine.get().engine.trail.links() {
                *next.entry(cell)? = nearer;
            }
        }
        Ok(Flood { grid: task.grid.try_clone()?, corners: task.kind.corners(), field, next })
    }

    /// The costs from the `sources`, over a floor that may be reversed.
    pub fn spread(
        &mut self,
        task: &Task,
        floor: Floor,
        sources: &mut dyn Iterator<Item = (Node, u64)>,
    ) -> Attempt<CellField> {
        let EngineMemory { engine, ring, tide, .. } = self.engine.get();
        let spaces = &mut self.spaces;
        let orders = task.field_orders();
        let meter = &mut Meter::new(task.allowance, None);
        let space = BuiltIn::new(task.kind, floor, task.poses, spaces)?;
        let space = &mut unguided(task, space, Record::Compactly, tide);
        if task.kind.counts_moves() && task.start_costs.is_empty() {
            engine.run(space, sources, &Everywhere, &mut Fifo::default(), orders, meter)?;
        } else {
            engine.run(space, sources, &Everywhere, ring, orders, meter)?;
        }
        Ok(CellField {
            cells: floor.cells,
            unit: Unit::of(task.kind),
            costs: take_costs(engine, tide),
            ceiling: task.ceiling,
            most_len: meter.spent() as usize,
        })
    }

    /// The costs to the goals, exact on every optimal route.
    pub fn optimal(&mut self, task: &Task, circles: Circles) -> Attempt<CellField> {
        self.pocket.begin(task)?;
        let Self { engine, spaces, pocket, .. } = self;
        let EngineMemory { engine, ring, tide, .. } = engine.get();
        let watch = &mut |spent| pocket.keep_up(task, spent);
        let meter = &mut Meter::new(task.allowance, Some(watch));
        let floor = Floor::new(task.grid);

        // Steps can be made backwards and never circle for free, so one search from the goals is
        // all.
        let is_even_walk = task.kind.is_walk() && task.kind.ground().is_none();
        let costs = if is_even_walk && task.test.is_none() && task.start_costs.is_empty() {
            let mut starts = memory::copied(task.starts)?;
            starts.sort_unstable();
            let aim = Aim::unguided(&starts, None);
            let space = &mut BuiltIn::new(task.kind, floor.reversed(), &[], spaces)?
                .unguided(Record::Compactly, tide);
            let orders = Orders { until: Until::Goal, ..task.field_orders() };
            let goals = &mut task.goal_nodes().map(|goal| (goal, 0));
            let goal = Target::new(task.grid, space, &aim);
            engine.run(space, goals, &goal, ring, orders, meter)?.ok_or(Abort::NoRoute)?;
            take_costs(engine, tide)
        } else {
            let space = &mut space(task, spaces)?;
            let mut starts = space.start_nodes(task.grid, task.starts);
            let aim = task.aim();
            let orders = task.orders(Until::Ties);
            let goal = Target::new(task.grid, space, &aim);
            let sources = &mut task.with_costs(starts.clone());
            let arrival = engine.run(space, sources, &goal, ring, orders, meter)?;
            let least = arrival.ok_or(Abort::NoRoute)?.cost;
            CellCosts::Table(costs_to_goal(
                space,
                &mut starts,
                &goal,
                engine.costs(),
                least,
                circles,
            )?)
        };
        Ok(CellField {
            cells: floor.cells,
            unit: Unit::of(task.kind),
            costs,
            ceiling: task.ceiling,
            most_len: usize::MAX,
        })
    }
}

/// The quickest form of a space, for a search without a bound.
fn unguided<'a>(
    task: &Task,
    space: BuiltIn<'a>,
    record: Record,
    tide: &'a mut TideMemory,
) -> BuiltIn<'a> {
    if task.start_costs.is_empty() {
        return space.unguided(record, tide);
    }
    // A tide never improves on the first way to a cell, but a dear start may need that.
    tide.depths = None;
    space
}

/// The costs of a search that was to record them compactly.
fn take_costs(engine: &mut Engine<u64>, tide: &mut TideMemory) -> CellCosts {
    tide.depths.take().map_or_else(|| CellCosts::Table(engine.take_costs()), CellCosts::Depths)
}

fn space<'a>(task: &Task<'a>, spaces: &'a mut SpaceMemory) -> Attempt<BuiltIn<'a>> {
    BuiltIn::new(task.kind, Floor::new(task.grid), task.poses, spaces)
}
