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
//! With U-turns the node needs the heading too. So it does where runs have no limit: there the first
//! move of a run is as short as it may be, and others lengthen it by a cell.

use std::ops::Range;

use super::attempt::{Abort, Attempt};
use super::floor::Floor;
use super::numbering::Node;
use super::path::{Path, Places};
use super::traits::{Link, Space};
use crate::grid::plane::{Plane, WINDOW};
use crate::grid::{Direction, Pos};
use crate::memory::TryGrow;
use crate::rules::spec::Weights;
use crate::rules::{Pose, State, Steering, walk};

/// Among portals a run can circle, so only this limits it.
const LONGEST_AMONG_PORTALS: u32 = 1 << 10;

pub(crate) struct Runs<'a> {
    floor: Floor<'a>,
    steering: Steering,
    weights: Weights<'a>,
    /// A start may face any way, or be part way through a run, so each is a node of its own.
    starts: &'a [Pose],
    first_start: Node,
    /// A node is a cell above this many bits: one for an axis, or two for a heading.
    lane_bits: u32,
}

/// A whole move.
struct Run {
    direction: Direction,
    cells: u32,
    to: Node,
    cost: u64,
}

impl<'a> Runs<'a> {
    pub fn new(
        floor: Floor<'a>,
        steering: Steering,
        weights: Weights<'a>,
        starts: &'a [Pose],
    ) -> Attempt<Self> {
        let longest = steering.max_run.unwrap_or(steering.min_run);
        let lane_bits = if steering.u_turns || steering.max_run.is_none() { 2 } else { 1 };
        let first_start = (floor.cells.node_limit() as u64) << lane_bits;
        let nodes_fit = first_start + starts.len() as u64 <= u64::from(Node::MAX);
        if !nodes_fit || floor.grid.has_portals() && longest > LONGEST_AMONG_PORTALS {
            return Err(Abort::Declined);
        }
        Ok(Self { floor, steering, weights, starts, first_start: first_start as Node, lane_bits })
    }

    pub fn start_nodes(&self) -> Range<Node> {
        self.first_start..self.first_start + self.starts.len() as Node
    }

    /// A pose with the same moves as the node.
    #[inline(always)]
    fn pose(&self, node: Node) -> Pose {
        if let Some(index) = node.checked_sub(self.first_start) {
            return self.starts[index as usize].clone();
        }
        let facing = Direction::ALL[(node % (1 << self.lane_bits)) as usize];
        self.steering.after_whole_run(self.floor.cells.pos(node >> self.lane_bits), facing)
    }

    /// With one bit, down stands for its axis and left for the other.
    #[inline(always)]
    fn lane(&self, direction: Direction) -> Node {
        if self.lane_bits == 2 { direction as Node } else { Node::from(!direction.is_vertical()) }
    }

    #[inline(always)]
    fn runs(&self, from: Node, mut each: impl FnMut(Run) -> Attempt<()>) -> Attempt<()> {
        let pose = self.pose(from);
        let grid = self.floor.grid;
        for direction in Direction::ALL {
            let Some((lengths, mut cost)) = self.steering.whole_runs(&pose, direction) else {
                continue;
            };
            let lane = self.lane(direction);
            let mut pos = pose.pos();
            let mut cells = 0;
            let mut clear = self.clear_ahead(pos, direction);
            while cells < *lengths.end() {
                let entered = pos.ahead(direction, 1);
                pos = match clear {
                    Clear::Plain(ref mut left @ 1..) | Clear::ToWall(ref mut left @ 1..) => {
                        *left -= 1;
                        entered
                    }
                    Clear::ToWall(_) => break,
                    Clear::Plain(_) => match walk::step(grid, pos, direction) {
                        Ok(landing) => landing,
                        Err(_) => break,
                    },
                };
                cells += 1;
                cost += u64::from((self.weights)(entered));
                if cells >= *lengths.start() {
                    let to = self.floor.cells.node(pos) << self.lane_bits | lane;
                    each(Run { direction, cells, to, cost })?;
                }
            }
        }
        Ok(())
    }

    /// The steps that one window shows to be plain.
    #[inline(always)]
    fn clear_ahead(&self, from: Pos, direction: Direction) -> Clear {
        let axis = direction.axis();
        let walls = self.floor.grid.walls(axis);
        let odd_cells = self.floor.grid.odd_cells();
        let cell = walls.index(axis.orient(from));
        let (to_wall, to_odd) = if direction.is_ascending() {
            (walls.window_up(cell).trailing_zeros(), odd_cells.window_up(cell).trailing_zeros())
        } else {
            (walls.window_down(cell).leading_zeros(), odd_cells.window_down(cell).leading_zeros())
        };
        // A step from a cell that is not odd is plain, even onto one that is.
        let plain = to_odd.min(WINDOW as u32);
        if to_wall <= plain { Clear::ToWall(to_wall - 1) } else { Clear::Plain(plain) }
    }

    /// Spells out a chain of nodes in the rule's own moves.
    pub fn path(&self, nodes: &[Node]) -> Attempt<Path> {
        let mut pose = self.pose(nodes[0]);
        let mut poses = vec![pose.clone()];
        let mut ways = Vec::new();
        for pair in nodes.windows(2) {
            let Run { direction, mut cells, .. } = self.cheapest_run(pair[0], pair[1])?;
            while cells > 0 {
                cells -= self.steering.cells_of_move(&pose, direction);
                let driven = self.steering.drive(self.floor.grid, &pose, direction, |_| 0);
                (pose, _) = driven.expect("a run is made of legal moves");
                poses.try_push(pose.clone())?;
                ways.try_push(direction as u8)?;
            }
        }
        Ok(Path { stops: Places::Poses(poses), ways })
    }

    fn cheapest_run(&self, from: Node, to: Node) -> Attempt<Run> {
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

enum Clear {
    /// So many steps, and then a wall.
    ToWall(u32),
    /// So many steps, and then the plain rule must be asked.
    Plain(u32),
}

impl Space for Runs<'_> {
    type Cost = u64;

    fn node_limit(&self) -> Option<usize> {
        Some(self.first_start as usize + self.starts.len())
    }

    #[inline(always)]
    fn pos(&self, node: Node) -> Pos {
        self.pose(node).pos()
    }

    #[inline(always)]
    fn moves(
        &mut self,
        from: Node,
        mut offer: impl FnMut(Link<u64>) -> Attempt<()>,
    ) -> Attempt<()> {
        self.runs(from, |Run { direction, to, cost, .. }| {
            offer(Link { is_legal: true, way: direction as u8, to, cost })
        })
    }
}
