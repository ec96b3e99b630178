//! Exploring the space of a built-in rule whose states are cells, breadth first.

use std::hint::select_unpredictable;
use std::ops::RangeInclusive;

use super::backward::ToGoal;
use super::by_rule::Within;
use super::moves::{self, Column, Id, List, Moves};
use super::states::{NO_ID, States};
use super::whole::Graph;
use crate::error::Result;
use crate::grid::Pos;
use crate::memory::{self, TryGrow};
use crate::rules::spec::{Kind, Private};
use crate::rules::{Cost, DynRule, Minimize, Movement, State};
use crate::search::field::CellField;
use crate::search::meter::Meter;
use crate::search::on_cells::CellSearch;
use crate::search::request::Request;
use crate::search::switch;
use crate::space::scratch::{Pile, Table};
use crate::space::{
    Aim, Attempt, BuiltIn, Floor, Link, Measure, Node, Numbering, PosTest, Space, SpaceMemory,
    Steps, Unit,
};

pub(super) fn explore<S: State, V: Clone, C: Cost>(
    rule: DynRule<S, V, C>,
    request: &Request<S, V, C>,
    within: Within<S>,
    meter: &mut Meter,
) -> Attempt<Graph<S, V, C>> {
    switch::running("OnCells");
    let alias = S::SHAPE.cell();
    let cell_test = within.map(|within| move |&pos: &Pos| within(&(alias.to_state)(pos)));
    let cell_test = cell_test.as_ref().map(|test| test as PosTest);
    let Explored { queue, moves, costs, field } =
        request.in_units(|units| Explored::new(units, cell_test, meter))?;
    meter.allow_states(queue.nodes.len())?;
    let CellQueue { cells, nodes, ids, starts, goals, .. } = queue;

    let unit = Unit::of(request.kind);
    let typed = |all: Vec<u64>| -> Attempt<_> {
        // One diagonal step onto a huge weight can be too much for units to hold exactly.
        all.iter().copied().max().unwrap_or(0).check()?;
        Ok(memory::collect(all.into_iter().map(|units| unit.cost(units)))?)
    };
    let costs = match costs {
        Column::ByWay(units) => Column::ByWay(typed(units)?),
        Column::ByEdge(units) => Column::ByEdge(typed(units)?),
    };
    let to_goal = match (&moves, field) {
        (Moves::Listed(list), _) => ToGoal::measure(list, &costs, &goals, request.max_cost)?,
        (Moves::Steps(_), field) => {
            let field = field.expect("steps come with their field");
            ToGoal::of(nodes.iter().map(|&node| field.cost(node)), &goals)?
        }
    };
    let list = memory::collect(nodes.iter().map(|&node| cells.pos(node)))?;
    Ok(Graph {
        states: States::Cells { list: (alias.to_states)(list), cells, ids },
        moves,
        vias: Column::ByWay(memory::copied(rule.spec(Private).steps)?),
        costs,
        to_goal,
        starts,
        start_costs: Vec::new(),
        goals,
        is_complete: within.is_none(),
    })
}

/// The graph, in nodes and units.
struct Explored {
    queue: CellQueue,
    moves: Moves,
    costs: Column<u64>,
    /// The costs to the goals, where moves are not listed.
    field: Option<CellField>,
}

impl Explored {
    fn new(request: &Request, within: Option<PosTest>, meter: &mut Meter) -> Attempt<Self> {
        let is_even_walk = request.kind.is_walk() && request.kind.ground().is_none();
        // Walking back from the goals may cover cells that play never reaches, past any limit.
        let is_whole = within.is_none() && !meter.is_limited();
        if is_even_walk && is_whole && !request.grid.has_portals() {
            Self::by_steps(request)
        } else {
            Self::listed(request, within, meter)
        }
    }

    fn listed(request: &Request, within: Option<PosTest>, meter: &mut Meter) -> Attempt<Self> {
        let memory = &mut SpaceMemory::default();
        let mut space = BuiltIn::new(request.kind, Floor::new(request.grid), &[], memory);
        let aim = Aim::unguided(request.goals, request.predicate);
        let costs_vary = match request.kind {
            Kind::Roll(minimize) | Kind::WrappingRoll(minimize, _) => minimize == Minimize::Cells,
            // It does not offer every way from every cell.
            Kind::Lattice(..) => true,
            kind => kind.ground().is_some(),
        };
        let mut queue = CellQueue::new(request)?;
        let mut first = vec![0];
        let mut targets = Pile::default();
        let mut ways = Pile::default();
        let mut edge_costs = Pile::default();
        let mut way_costs = [0; 1 << u8::BITS];
        meter.count_nodes_below(space.node_limit())?;
        while let Some((node, is_goal)) = queue.next(&aim)? {
            if !is_goal && within.is_none_or(|within| within(&queue.cells.pos(node))) {
                meter.look_at(node)?;
                space.moves(
                    node,
                    #[inline(always)]
                    |link| {
                        targets.push_if(link.is_legal, queue.number(link)?)?;
                        ways.push_if(link.is_legal, link.way)?;
                        if costs_vary {
                            edge_costs.push_if(link.is_legal, link.cost)?;
                        } else {
                            way_costs[usize::from(link.way)] = link.cost;
                        }
                        Ok(())
                    },
                )?;
            }
            first.try_push(targets.len())?;
        }

        // Every way is offered from every cell, legal or not, and none is free.
        let way_costs = way_costs.into_iter().take_while(|&cost| cost > 0);
        let costs = if costs_vary {
            Column::ByEdge(edge_costs.into_vec())
        } else {
            Column::ByWay(way_costs.collect())
        };
        let list = List { first, targets: targets.into_vec(), ways: ways.into_vec() };
        Ok(Self { queue, moves: Moves::Listed(list), costs, field: None })
    }

    /// Without portals a step leads to a neighbour, so a byte of exits holds a cell's moves. And
    /// the floor can be walked backwards, so they need not be reversed either.
    fn by_steps(request: &Request) -> Attempt<Self> {
        let floor = Floor::new(request.grid);
        let space = Steps::of(request.kind, floor);
        let aim = Aim::unguided(request.goals, request.predicate);
        let mut offsets = [0; 8];
        for (offset, &way) in offsets.iter_mut().zip(space.ways()) {
            *offset = floor.cells.neighbor(0, way);
        }
        let mut queue = CellQueue::new(request)?;
        let mut all_exits = Pile::default();
        while queue.taken < queue.nodes.len() {
            let first = queue.taken;
            all_exits.extend(queue.nodes[first..].iter().map(|&node| space.ways_from(node)))?;
            while let Some((_, is_goal)) = queue.next(&aim)? {
                if is_goal {
                    // Play ends there.
                    all_exits[queue.taken - 1] = 0;
                }
            }
            let exits = &all_exits[first..];
            // The number of ways is a constant in each arm, so that the loop over them unrolls.
            match (space.corners, offsets) {
                (None, [a, b, c, d, ..]) => queue.number_neighbors(first, exits, [a, b, c, d])?,
                (Some(_), _) => queue.number_neighbors(first, exits, offsets)?,
            }
        }

        let goals = &mut queue.goals.iter().map(|&goal| (queue.nodes[goal as usize], 0));
        let meter = &mut Meter::unlimited();
        let field = CellSearch::default().spread(request, floor.reversed(), goals, None, meter)?;
        let moves = Moves::Steps(moves::Steps { exits: all_exits.into_vec(), offsets });
        Ok(Self {
            queue,
            moves,
            costs: Column::ByWay(space.lengths().to_vec()),
            field: Some(field),
        })
    }
}

/// The nodes in the order in which they are met, which is the order in which they are expanded.
struct CellQueue {
    cells: Numbering,
    nodes: Pile<Node>,
    ids: Table<Id>,
    starts: Id,
    goals: Vec<Id>,
    taken: usize,
    /// No goal lies outside it.
    goal_span: RangeInclusive<Node>,
}

impl CellQueue {
    fn new(request: &Request) -> Result<Self> {
        let cells = Numbering::of(request.grid);
        let goal_span = match (request.goals.first().zip(request.goals.last()), request.predicate) {
            (Some((&first, &last)), None) => cells.node(first)..=cells.node(last),
            _ => 0..=Node::MAX,
        };
        let mut ids = Table::default();
        ids.reset(Some(cells.node_limit()), NO_ID, request.starts.len())?;
        let mut queue = Self {
            cells,
            nodes: Pile::default(),
            ids,
            starts: 0,
            goals: Vec::new(),
            taken: 0,
            goal_span,
        };
        for &start in request.starts {
            queue.number(Link { is_legal: true, way: 0, to: cells.node(start), cost: 0 })?;
        }
        queue.starts = queue.nodes.len() as Id;
        Ok(queue)
    }

    /// The next node, and whether it is a goal.
    #[inline(always)]
    fn next(&mut self, aim: &Aim) -> Result<Option<(Node, bool)>> {
        let Some(&node) = self.nodes.get(self.taken) else { return Ok(None) };
        let is_goal = self.goal_span.contains(&node) && aim.is_goal(self.cells.pos(node));
        if is_goal {
            self.goals.try_push(self.taken as Id)?;
        }
        self.taken += 1;
        Ok(Some((node, is_goal)))
    }

    /// Numbers what the `exits` of a layer lead to. The layer begins at `first`.
    #[inline(never)]
    fn number_neighbors<const N: usize>(
        &mut self,
        first: usize,
        exits: &[u8],
        offsets: [Node; N],
    ) -> Result<()> {
        let Some(ids) = self.ids.whole_array() else {
            for (index, exits) in (first..).zip(exits) {
                for (way, offset) in (0..).zip(offsets) {
                    let to = self.nodes[index].wrapping_add(offset);
                    self.number(Link { is_legal: exits >> way & 1 != 0, way, to, cost: 0 })?;
                }
            }
            return Ok(());
        };
        self.nodes.fill_with(N * exits.len(), |nodes| {
            for (index, exits) in (first..).zip(exits) {
                let from = nodes.get(index);
                for (way, offset) in offsets.into_iter().enumerate() {
                    let to = from.wrapping_add(offset);
                    let id = &mut ids[to as usize];
                    let is_new = (exits >> way & 1 != 0) & (*id == NO_ID);
                    *id = select_unpredictable(is_new, nodes.len() as Id, *id);
                    nodes.push_if(is_new, to);
                }
            }
        })
    }

    /// The number of the state where a legal link ends. A new state gets the next one.
    #[inline(always)]
    fn number(&mut self, link: Link<u64>) -> Result<Id> {
        let id = self.ids.entry(link.to)?;
        let is_new = link.is_legal & (*id == NO_ID);
        *id = select_unpredictable(is_new, self.nodes.len() as Id, *id);
        self.nodes.push_if(is_new, link.to)?;
        Ok(*id)
    }
}
