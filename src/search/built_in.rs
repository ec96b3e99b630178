//! The answers for built-in rules, from the kernels and from the engine on each rule's own space.
//!
//! Nothing here is generic, so it is compiled once.

use super::choose::Backend;
use super::engine::{Arrival, Circles, Engine, Fifo, Orders, Ring, Until, costs_to_goal};
use super::field::CellField;
use super::flood::Flood;
use super::kernels::{Corridors, Detours, Jumper, Roller};
use super::meter::Meter;
use super::nearest::Nearest;
use super::pocket::Pocket;
use super::task::Task;
use super::trail::Found;
use crate::grid::Pos;
use crate::memory::{self, TryGrow};
use crate::rules::spec::Kind;
use crate::space::scratch::Table;
use crate::space::{
    Abort, Aim, Attempt, BuiltIn, Everywhere, Floor, Metric, Node, Numbering, Path, Rolls, Steps,
};

/// The working memory of each back end. Each resets its own before use.
#[derive(Clone, Default)]
pub(super) struct Scratch {
    roller: Roller,
    corridors: Corridors,
    detours: Detours,
    jumper: Jumper,
    pocket: Pocket,
    rolls: Rolls,
    engine: Engine<u64>,
    ring: Ring,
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
        Ok(Solution { cost, path: space(task, &mut self.rolls)?.path(&nodes)? })
    }

    fn find(&mut self, backend: Backend, task: &Task) -> Attempt<Found> {
        self.pocket.begin(task)?;
        let watch = &mut |spent| self.pocket.keep_up(task, spent);
        let meter = &mut Meter::new(task.allowance, Some(watch));
        match backend {
            Backend::Roll => self.roller.search(task, &mut self.rolls, meter),
            Backend::Corridors => self.corridors.search(task, meter),
            Backend::Detours => self.detours.search(task, meter),
            Backend::Jump => self.jumper.search(task, meter),
            _ => {
                let space = &mut space(task, &mut self.rolls)?;
                let starts = &mut start_nodes(task, space);
                let orders = task.orders(Until::Goal);
                let arrival =
                    self.engine.run(space, starts, &task.aim(), &mut self.ring, orders, meter)?;
                let Arrival { cost, step } = arrival.ok_or(Abort::NoRoute)?;
                Ok(Found { cost, nodes: self.engine.trail.chain(step)? })
            }
        }
    }

    /// Also gives the cells that tie for nearest, which are none if the route reaches a goal.
    pub fn nearest(&mut self, task: &Task) -> Attempt<(Solution, Vec<Pos>)> {
        let Self { engine, ring, rolls, .. } = self;
        let space = &mut space(task, rolls)?;
        let starts = &mut start_nodes(task, space);
        // No goal is likely to be in reach, and then a bound is only a burden.
        let aim = task.aim_by(Metric::Free);
        let meter = &mut Meter::new(task.allowance, None);
        let nearest = match engine.run(space, starts, &aim, ring, task.field_orders(), meter)? {
            Some(Arrival { cost, step }) => Nearest { cost, step, cells: Vec::new() },
            None => Nearest::on_trail(space, &engine.trail, engine.costs(), task.goals)?,
        };
        let path = space.path(&engine.trail.chain(nearest.step)?)?;
        Ok((Solution { cost: nearest.cost, path }, nearest.cells))
    }

    /// The costs from the starts.
    pub fn costs(&mut self, task: &Task) -> Attempt<CellField> {
        let cells = Numbering::of(task.grid);
        let starts = &mut task.starts.iter().map(|&start| cells.node(start));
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
        let is_weighted = matches!(task.kind, Kind::Weighted(_));
        let task = &Task { wants_route: is_weighted, ..*task };
        let field = self.spread(task, floor, &mut goals.into_iter())?;

        let mut next = None;
        if is_weighted {
            let next = next.insert(Table::default());
            next.reset(Some(floor.cells.node_limit()), Flood::NOWHERE, field.most_len)?;
            for (cell, nearer) in self.engine.trail.links() {
                *next.entry(cell)? = nearer;
            }
        }
        let corners = if let Kind::Step8(cutting) = task.kind { Some(cutting) } else { None };
        Ok(Flood { grid: task.grid.try_clone()?, corners, field, next })
    }

    fn spread(
        &mut self,
        task: &Task,
        floor: Floor,
        sources: &mut dyn Iterator<Item = Node>,
    ) -> Attempt<CellField> {
        let Self { engine, ring, rolls, .. } = self;
        let orders = task.field_orders();
        let meter = &mut Meter::new(task.allowance, None);
        if matches!(task.kind, Kind::Step) {
            let space = &mut Steps { floor, corners: None };
            engine.run(space, sources, &Everywhere, &mut Fifo, orders, meter)?;
        } else {
            let space = &mut BuiltIn::new(task.kind, floor, task.poses, rolls)?;
            engine.run(space, sources, &Everywhere, ring, orders, meter)?;
        }
        Ok(CellField {
            cells: floor.cells,
            costs: engine.take_costs(),
            most_len: meter.spent() as usize,
        })
    }

    /// The costs to the goals, exact on every optimal route.
    pub fn optimal(&mut self, task: &Task, circles: Circles) -> Attempt<CellField> {
        self.pocket.begin(task)?;
        let Self { engine, ring, rolls, pocket, .. } = self;
        let watch = &mut |spent| pocket.keep_up(task, spent);
        let meter = &mut Meter::new(task.allowance, Some(watch));
        let floor = Floor::new(task.grid);

        // Steps can be made backwards and never circle for free, so one search from the goals is all.
        let costs = if matches!(task.kind, Kind::Step | Kind::Step8(_)) && task.test.is_none() {
            let mut starts = memory::copied(task.starts)?;
            starts.sort_unstable();
            let aim = Aim::new(task.grid, Metric::Free, &starts, None);
            let space = &mut BuiltIn::new(task.kind, floor.reversed(), &[], rolls)?;
            let orders = Orders { until: Until::Ties, ..task.field_orders() };
            let goals = &mut task.goal_nodes();
            engine.run(space, goals, &aim, ring, orders, meter)?.ok_or(Abort::NoRoute)?;
            engine.take_costs()
        } else {
            let space = &mut space(task, rolls)?;
            let starts = start_nodes(task, space);
            let aim = task.aim();
            let orders = task.orders(Until::Ties);
            let arrival = engine.run(space, &mut starts.clone(), &aim, ring, orders, meter)?;
            let least = arrival.ok_or(Abort::NoRoute)?.cost;
            costs_to_goal(space, &mut { starts }, &aim, engine.costs(), least, circles)?
        };
        Ok(CellField { cells: floor.cells, costs, most_len: usize::MAX })
    }
}

fn space<'a>(task: &Task<'a>, rolls: &'a mut Rolls) -> Attempt<BuiltIn<'a>> {
    BuiltIn::new(task.kind, Floor::new(task.grid), task.poses, rolls)
}

fn start_nodes<'a>(
    task: &Task<'a>,
    space: &BuiltIn,
) -> impl Iterator<Item = Node> + Clone + use<'a> {
    let cells = Numbering::of(task.grid);
    let poses = match space {
        BuiltIn::Runs(runs) => runs.start_nodes(),
        _ => 0..0,
    };
    task.starts.iter().map(move |&start| cells.node(start)).chain(poses)
}
