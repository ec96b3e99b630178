//! Steering, a whole run at a time.
//!
//! `Steer` counts the cells of a run in its state. For a route that is not needed: if one move is a
//! whole run, of any length allowed, the next must turn, and it is enough to know the axis.
//!
//! ```text
//! S > 1 > 2 > 3      With runs of 1 to 3, three moves lead right from S,
//!     |   |   |      and each goes on only up or down.
//! ```
//!
//! A node is the cell's bit in the line along which the run came. So the ends of all the runs one
//! way are neighbours in memory too.
//!
//! With U-turns the node needs the heading as well. So it does where runs have no limit: there the
//! first move of a run is as short as it may be, and others lengthen it by a cell.

use std::hint::black_box;
use std::ops::Range;

use super::abort::Attempt;
use super::entry::{Entry, Link};
use super::numbering::{Node, Numbering};
use super::path::{Path, Places};
use super::scratch::Room;
use super::traits::Space;
use crate::error::Result;
use crate::grid::plane::{Lines, Plane};
use crate::grid::{Axis, Direction, Grid, Paged, Pos};
use crate::memory::TryGrow;
use crate::rules::weigh::Weigh;
use crate::rules::{Pose, RunLimits, State, Steering, walk};

/// Every node looks along its runs to their ends. Past this length that would take quadratic time,
/// which no limit on states would stop.
const LONGEST_RUN: usize = 1 << 10;

const LINES_AT_ONCE: usize = 32;

/// One window shows so many cells to each side of the one in its middle.
const REACH: u32 = 24;

/// The runs to lower and to higher offsets of a line.
type BothWays = [RunLimits; 2];

/// Indices into the limits: for the runs across the last one's line, and for those along it after a
/// run to lower offsets. After one to higher offsets comes the next.
const TURNS: usize = 0;
const ONWARD: usize = 1;

pub(crate) struct Runs<'a> {
    grid: &'a Grid,
    walls: Lines<'a>,
    odd_cells: Option<&'a Paged>,
    /// By rows and by columns.
    bits: [Numbering; 2],
    steering: Steering,
    weights: &'a dyn Weigh,
    /// A start may face any way, or be part way through a run, so each is a node of its own.
    starts: &'a [Pose],
    first_start: Node,
    /// What is added to a node that was reached going down or right. 0 if the heading does not
    /// matter.
    ascending: Node,
    /// What may follow a run.
    limits: [BothWays; 3],
    by_rule: &'a mut Vec<Run>,
    most_links: usize,
    /// 0, then the sums of the weights along a line.
    sums: [u64; 2 * REACH as usize + 2],
}

/// A whole move.
#[derive(Clone, Copy)]
pub(crate) struct Run {
    direction: Direction,
    cells: u32,
    to: Node,
    cost: u64,
}

/// The plain cells of a line on both sides of an origin, as far as runs from there go.
#[derive(Clone, Copy, Default)]
struct Line {
    axis: Axis,
    /// How many lie at lower offsets than the origin, and how many at higher ones.
    before: u8,
    after: u8,
    origin: Node,
    /// The row and the column of the lowest cell.
    first: [u32; 2],
}

impl Run {
    #[inline(always)]
    fn link(self) -> Link<u64> {
        Link { is_legal: true, way: self.direction as u8, to: self.to, cost: self.cost }
    }
}

impl Line {
    /// The bits of its lowest and its highest cell.
    #[inline(always)]
    fn ends(&self) -> [usize; 2] {
        let origin = self.origin as usize;
        [origin - usize::from(self.before), origin + usize::from(self.after)]
    }
}

impl<'a> Runs<'a> {
    /// False if the nodes for so many `starts` would not fit, or the runs are too long.
    pub fn can_hold(grid: &Grid, steering: Steering, starts: usize) -> bool {
        let bits = grid.walls(Axis::Horizontal).bits() as u64;
        let nodes = (bits << u8::from(needs_heading(steering))) + starts as u64;
        nodes <= u64::from(Node::MAX) && longest_run(grid, steering) <= LONGEST_RUN
    }

    pub fn new(
        grid: &'a Grid,
        steering: Steering,
        weights: &'a dyn Weigh,
        starts: &'a [Pose],
        by_rule: &'a mut Vec<Run>,
    ) -> Self {
        let bits = grid.walls(Axis::Horizontal).bits() as u64;
        let ascending = if needs_heading(steering) { bits } else { 0 };
        let lengths = if steering.max_run.is_some() { longest_run(grid, steering) } else { 1 };
        let limits_after = |facing, axis| {
            limits_from(steering, &steering.after_whole_run(Pos::default(), facing), axis)
        };
        let [after_lower, after_higher] =
            Axis::Horizontal.directions().map(|facing| limits_after(facing, Axis::Horizontal));
        Self {
            grid,
            walls: grid.walls(Axis::Horizontal),
            odd_cells: grid.odd_cells(),
            bits: Axis::BOTH.map(|axis| Numbering::along(grid, axis)),
            steering,
            weights,
            starts,
            first_start: (bits + ascending) as Node,
            ascending: ascending as Node,
            limits: [limits_after(Direction::Right, Axis::Vertical), after_lower, after_higher],
            by_rule,
            most_links: Direction::ALL.len() * lengths.max(1),
            sums: [0; 2 * REACH as usize + 2],
        }
    }

    pub fn start_nodes(&self) -> Range<Node> {
        self.first_start..self.first_start + self.starts.len() as Node
    }

    /// Every node on a cell, but for starts.
    pub fn nodes_on(&self, pos: Pos) -> [Node; 4] {
        Direction::ALL.map(|direction| self.node(pos, direction))
    }

    fn node(&self, pos: Pos, direction: Direction) -> Node {
        let axis = direction.axis();
        let bit = self.bits[axis as usize].node(axis.orient(pos));
        if direction.is_ascending() { bit + self.ascending } else { bit }
    }

    /// The axis of the run that ended at a node, the line and offset there, and whether it is known
    /// to have gone to higher offsets.
    #[inline(always)]
    fn end_of_run(&self, node: Node) -> (Axis, Pos, bool) {
        let is_ascending = (self.ascending > 0) & (node >= self.ascending);
        let bit = node - self.ascending * Node::from(is_ascending);
        let is_in_row = bit < self.bits[Axis::Vertical as usize].node(Pos::new(0, 0));
        let axis = if is_in_row { Axis::Horizontal } else { Axis::Vertical };
        (axis, self.bits[axis as usize].pos(bit), is_ascending)
    }

    #[inline(always)]
    fn runs(&mut self, from: Node, mut each: impl FnMut(Run) -> Attempt<()>) -> Attempt<()> {
        self.by_rule.clear();
        if let Some(start) = from.checked_sub(self.first_start) {
            self.add_first_runs(start as usize)?;
        } else {
            let (axis, place, is_ascending) = self.end_of_run(from);
            self.runs_in_line(axis.crossing(), place.transposed(), TURNS, &mut each)?;
            if self.ascending > 0 {
                self.runs_in_line(axis, place, ONWARD + usize::from(is_ascending), &mut each)?;
            }
        }
        for &run in self.by_rule.iter() {
            each(run)?;
        }
        Ok(())
    }

    #[cold]
    fn add_first_runs(&mut self, start: usize) -> Result<()> {
        let pose = &self.starts[start];
        for axis in Axis::BOTH {
            self.add_by_rule(axis, pose.pos(), limits_from(self.steering, pose, axis))?;
        }
        Ok(())
    }

    #[inline(always)]
    fn runs_in_line(
        &mut self,
        axis: Axis,
        place: Pos,
        limits: usize,
        each: &mut impl FnMut(Run) -> Attempt<()>,
    ) -> Attempt<()> {
        match self.line(axis, place, limits) {
            Some(line) => self.runs_along(line, limits, each),
            None => Ok(self.add_by_rule(axis, axis.orient(place), self.limits[limits])?),
        }
    }

    /// The line that a node turns into, if that is plain and the node has no other moves.
    #[inline(always)]
    fn only_line_after(&self, node: Node) -> Option<Line> {
        if node >= self.first_start || self.ascending > 0 {
            return None;
        }
        let (axis, place, _) = self.end_of_run(node);
        self.line(axis.crossing(), place.transposed(), TURNS)
    }

    /// The axis is as good as random, so nothing here branches on it.
    #[inline(always)]
    fn line(&self, axis: Axis, place: Pos, limits: usize) -> Option<Line> {
        let origin = self.bits[axis as usize].node(place);
        let [lower, higher] = &self.limits[limits];
        let [before, after] = self.plain_cells(origin, [lower.most, higher.most])?;
        let first = axis.orient_without_branch(Pos::new(place.row, place.col - before as usize));
        Some(Line {
            axis,
            before: before as u8,
            after: after as u8,
            origin,
            first: [first.row as u32, first.col as u32],
        })
    }

    #[inline(always)]
    fn runs_along(
        &mut self,
        line: Line,
        limits: usize,
        each: &mut impl FnMut(Run) -> Attempt<()>,
    ) -> Attempt<()> {
        let Line { axis, origin, .. } = line;
        let before = u32::from(line.before);
        let after = u32::from(line.after);
        let [lower, higher] = &self.limits[limits];
        let [descending, ascending] = axis.directions();
        let first = Pos::new(line.first[0] as usize, line.first[1] as usize);
        let step = axis.orient_without_branch(Pos::new(0, 1));
        let sums = &mut self.sums[..(before + after) as usize + 2];
        self.weights.sum_along(first, step, &mut sums[1..]);
        // Entry `i` is the weight of the cells before the one at `first + i`.
        let (below, above) = sums.split_at(before as usize + 1);
        let from_origin = lower.turn_cost + below[before as usize];
        let ends = &below[..below.len().saturating_sub(lower.least as usize)];
        for (to, before_end) in (origin - before..).zip(ends) {
            each(Run {
                direction: descending,
                cells: origin - to,
                to,
                cost: from_origin - before_end,
            })?;
        }
        // The turn is taken off here, so that it is added below. It may wrap on the way.
        let to_origin = above[0].wrapping_sub(higher.turn_cost);
        let ends = above.get(higher.least as usize..).unwrap_or(&[]);
        for (cells, through_end) in (higher.least..).zip(ends) {
            let to = origin + self.ascending + cells;
            each(Run {
                direction: ascending,
                cells,
                to,
                cost: through_end.wrapping_sub(to_origin),
            })?;
        }
        Ok(())
    }

    /// The steps each way up to a wall, but no more than the `most`, if one window shows that they
    /// are all plain.
    #[inline(always)]
    fn plain_cells(&self, origin: Node, most: [u32; 2]) -> Option<[u32; 2]> {
        let first = (origin - REACH) as usize;
        // The origin is bit `REACH` of the window. A bit set at each far end keeps the counts in it.
        let walls = self.walls.window_up(first);
        let before = (walls << (64 - REACH) | 1).leading_zeros().min(most[0]);
        let after = (walls >> (REACH + 1) | 1 << 63).trailing_zeros().min(most[1]);
        if before.max(after) >= REACH {
            return None;
        }
        let Some(odd_cells) = self.odd_cells else { return Some([before, after]) };
        let passed = (2 << (before + after)) - 1;
        (odd_cells.window_up(first) >> (REACH - before) & passed == 0).then_some([before, after])
    }

    /// Finds the runs along a line step by step.
    #[cold]
    #[inline(never)]
    fn add_by_rule(&mut self, axis: Axis, from: Pos, limits: BothWays) -> Result<()> {
        for (direction, limits) in axis.directions().into_iter().zip(limits) {
            let mut pos = from;
            let mut cost = limits.turn_cost;
            for cells in 1..=limits.most {
                let Ok(landing) = walk::step(self.grid.into(), pos, direction) else { break };
                cost += u64::from(self.weights.at(pos.ahead(direction, 1)));
                pos = landing;
                if cells >= limits.least {
                    self.by_rule.try_push(Run {
                        direction,
                        cells,
                        to: self.node(pos, direction),
                        cost,
                    })?;
                }
            }
        }
        Ok(())
    }

    /// Spells out a chain of nodes in the rule's own moves.
    pub fn path(&mut self, nodes: &[Node]) -> Attempt<Path> {
        let mut pose = self.starts[(nodes[0] - self.first_start) as usize].clone();
        let mut poses = vec![pose.clone()];
        let mut ways = Vec::new();
        for pair in nodes.windows(2) {
            let Run { direction, mut cells, .. } = self.cheapest_run(pair[0], pair[1])?;
            while cells > 0 {
                cells -= self.steering.cells_of_move(&pose, direction);
                let driven = self.steering.drive(self.grid, &pose, direction, |_| 0);
                (pose, _) = driven.expect("a run is made of legal moves");
                poses.try_push(pose.clone())?;
                ways.try_push(direction as u8)?;
            }
        }
        Ok(Path { stops: Places::Poses(poses), ways })
    }

    fn cheapest_run(&mut self, from: Node, to: Node) -> Attempt<Run> {
        let mut cheapest: Option<Run> = None;
        self.runs(from, |run| {
            if run.to == to && cheapest.as_ref().is_none_or(|best| run.cost < best.cost) {
                cheapest = Some(run);
            }
            Ok(())
        })?;
        Ok(cheapest.expect("the search made this move"))
    }
}

fn needs_heading(steering: Steering) -> bool {
    steering.u_turns || steering.max_run.is_none()
}

fn longest_run(grid: &Grid, steering: Steering) -> usize {
    // Among portals a run can circle.
    let longest_line = if grid.has_portals() { usize::MAX } else { grid.rows().max(grid.cols()) };
    longest_line.min(steering.max_run.unwrap_or(steering.min_run) as usize)
}

fn limits_from(steering: Steering, pose: &Pose, axis: Axis) -> BothWays {
    let none = RunLimits { least: 1, most: 0, turn_cost: 0 };
    axis.directions().map(|direction| steering.run_limits(pose, direction).unwrap_or(none))
}

impl Space for Runs<'_> {
    type Cost = u64;

    fn most_links(&self) -> usize {
        self.most_links
    }

    fn node_limit(&self) -> Option<usize> {
        Some(self.start_nodes().end as usize)
    }

    #[inline(always)]
    fn pos(&self, node: Node) -> Pos {
        match node.checked_sub(self.first_start) {
            Some(start) => self.starts[start as usize].pos(),
            None => {
                let (axis, place, _) = self.end_of_run(node);
                axis.orient_without_branch(place)
            }
        }
    }

    /// It would spend its time waiting: to learn how long each run is, and for costs from memory.
    /// So it measures a few lines and reads their costs before it goes along any.
    #[inline(always)]
    fn relax_all(
        &mut self,
        batch: &[Entry<u64>],
        costs: &mut [u64],
        fresh: &mut Room<Entry<u64>>,
    ) -> Attempt<()> {
        for batch in batch.chunks(LINES_AT_ONCE) {
            let mut lines = [None; LINES_AT_ONCE];
            for (line, entry) in lines.iter_mut().zip(batch) {
                *line = self.only_line_after(entry.node());
            }
            let ends = lines[..batch.len()].iter().flatten().map(Line::ends);
            black_box(ends.fold(0, |bits, [first, last]| bits ^ costs[first] ^ costs[last]));

            for (&entry, &line) in batch.iter().zip(&lines) {
                let mut relax = |run: Run| entry.relax_in(run.link(), costs, fresh);
                match line {
                    Some(line) => self.runs_along(line, TURNS, &mut relax),
                    None => self.runs(entry.node(), relax),
                }?;
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn moves(
        &mut self,
        from: Node,
        mut offer: impl FnMut(Link<u64>) -> Attempt<()>,
    ) -> Attempt<()> {
        self.runs(from, |run| offer(run.link()))
    }
}
