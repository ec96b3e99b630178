//! The jump kernel's queue, sweeps and turns.

use super::goals::GoalLines;
use super::scan::{Range, scan};
use crate::grid::plane::{Lines, Plane};
use crate::grid::{Axis, Compass, Direction, Paged, Pos};
use crate::memory::TryGrow;
use crate::rules::spec::Kind;
use crate::rules::{CornerCutting, Octile};
use crate::search::meter::Meter;
use crate::search::request::Request;
use crate::search::trail::{Found, Trail};
use crate::space::scratch::{Buckets, Erasable};
use crate::space::{Abort, Aim, Attempt, Floor, Measure, Node};

/// A sweep stops after so many steps, and goes on only if the queue comes back to it.
const LONGEST_SWEEP: u64 = 32;

/// A key that rises by more levels than this waits in a heap.
const MOST_RISE: usize = 1023;

// The code for each direction is compiled apart, and an enum cannot be a const parameter.
const DOWNWARD: bool = true;
const UPWARD: bool = false;
const RIGHTWARD: bool = true;
const LEFTWARD: bool = false;
const EIGHT_WAYS: bool = true;
const FOUR_WAYS: bool = false;
const SOME_ODD: bool = true;
const NONE_ODD: bool = false;

#[derive(Clone, Copy, Default)]
struct Point {
    row: u32,
    col: u32,
    length: u64,
    /// An index into the trail.
    parent: u32,
    /// How it was reached. `None` at a start and after a portal, where every way is tried.
    heading: Option<Compass>,
}

#[derive(Clone, Default)]
pub(crate) struct JumpPoints {
    lengths: Erasable<u64>,
    queue: Buckets<Point>,
    trail: Trail,
    goals_by_column: Vec<Pos>,
}

impl JumpPoints {
    pub(in crate::search) fn search(
        &mut self,
        request: &Request,
        meter: &mut Meter,
    ) -> Attempt<Found> {
        let grid = request.grid;
        self.lengths.reset(Some(Floor::new(grid).cells.node_limit()), u64::UNREACHED, 0)?;
        self.queue.reset(MOST_RISE.min(2 * (grid.rows() + grid.cols())))?;
        self.trail.clear();
        match (request.kind, grid.odd_cells()) {
            (Kind::Step, None) => Search::<FOUR_WAYS, NONE_ODD>::run(self, request, meter),
            (Kind::Step, Some(_)) => Search::<FOUR_WAYS, SOME_ODD>::run(self, request, meter),
            (_, None) => Search::<EIGHT_WAYS, NONE_ODD>::run(self, request, meter),
            (_, Some(_)) => Search::<EIGHT_WAYS, SOME_ODD>::run(self, request, meter),
        }
    }
}

/// The best route so far.
struct Arrival {
    length: u64,
    goal: Option<Node>,
    /// The step in the trail from which it swept and scanned to the goal.
    parent: u32,
}

struct Search<'a, 'm, const DIAGONALS: bool, const ODD: bool> {
    lengths: &'a mut Erasable<u64>,
    queue: &'a mut Buckets<Point>,
    meter: &'a mut Meter<'m>,
    floor: Floor<'a>,
    /// By rows and by columns.
    walls: [Lines<'a>; 2],
    aim: &'a Aim<'a>,
    goals: GoalLines<'a>,
    range: Range,
    /// The least key of a start, at the bottom of level 0.
    least_key: u64,
    /// The step in the trail of the point being expanded.
    parent: u32,
    best: Arrival,
}

impl<'a, const DIAGONALS: bool, const ODD: bool> Search<'a, '_, DIAGONALS, ODD> {
    const STRAIGHT: u64 = if DIAGONALS { Octile::STRAIGHT_UNITS } else { 1 };
    const SWEEP: u64 = if DIAGONALS { Octile::DIAGONAL_UNITS } else { 1 };

    /// The low bits of a key that its level leaves out. With four ways and one goal, keys rise in
    /// steps of two, and levels are exact.
    const GRAIN: u32 = if DIAGONALS { Octile::STEP_GRAIN } else { 1 };

    fn run(memory: &mut JumpPoints, request: &Request, meter: &mut Meter) -> Attempt<Found> {
        let JumpPoints { lengths, queue, trail, goals_by_column } = memory;
        let aim = &request.aim();
        let mut search = Search::<DIAGONALS, ODD> {
            lengths,
            queue,
            meter,
            floor: Floor::new(request.grid),
            walls: Axis::BOTH.map(|axis| request.grid.walls(axis)),
            aim,
            goals: GoalLines::new(request.goals, goals_by_column)?,
            range: Range::for_span(request.span()),
            least_key: request.starts.iter().map(|&start| aim.bound(start)).min().unwrap_or(0),
            parent: Trail::START,
            best: Arrival { length: request.ceiling() + 1, goal: None, parent: Trail::START },
        };
        for &start in request.starts {
            search.reach(start, 0, None)?;
        }

        while let Some(point) = search.queue.pop()? {
            let least_possible = search.least_key + (search.queue.level() << Self::GRAIN);
            if least_possible >= search.best.length {
                break;
            }
            let pos = Pos::new(point.row as usize, point.col as usize);
            let node = search.floor.cells.node(pos);
            let is_overtaken = search.lengths.table.get(node) != point.length;
            if is_overtaken {
                continue;
            }
            if request.wants_route {
                search.parent = trail.push(node, point.parent)?;
            }
            search.meter.look_at(node)?;
            search.expand(pos, point.length, point.heading)?;
        }

        let goal = search.best.goal.ok_or(Abort::NoRoute)?;
        let mut nodes = trail.chain(search.best.parent)?;
        if request.wants_route && nodes.last() != Some(&goal) {
            nodes.try_push(goal)?;
        }
        Ok(Found { cost: search.best.length, nodes })
    }

    #[inline(always)]
    fn odd_cells(&self) -> Option<&'a Paged> {
        if ODD { self.floor.grid.odd_cells() } else { None }
    }

    #[inline(always)]
    fn expand(&mut self, pos: Pos, length: u64, heading: Option<Compass>) -> Attempt<()> {
        let is_odd = self.odd_cells().get(self.floor.cells.node(pos) as usize);
        // At an odd cell, the way here rules nothing out.
        let heading = if is_odd { None } else { heading };
        match heading {
            Some(Compass::East) => self.along_row::<RIGHTWARD>(pos, length),
            Some(Compass::West) => self.along_row::<LEFTWARD>(pos, length),
            Some(Compass::South) if DIAGONALS => self.along_column::<DOWNWARD>(pos, length),
            Some(Compass::North) if DIAGONALS => self.along_column::<UPWARD>(pos, length),
            Some(sweep) => self.resume_sweep(pos, length, sweep),
            None => self.every_way(pos, length),
        }
    }

    #[inline(never)]
    fn every_way(&mut self, pos: Pos, length: u64) -> Attempt<()> {
        if self.aim.is_goal(pos) {
            self.arrive(pos, length);
            return Ok(());
        }
        let node = self.floor.cells.node(pos);
        let exits = if DIAGONALS {
            self.floor.exits8(node, CornerCutting::Never)
        } else {
            self.floor.exits(node)
        };
        for way in Compass::ALL.into_iter().filter(|&way| exits.has(way)) {
            let landing = self.floor.landing(node, exits, way);
            if landing == self.floor.cells.neighbor(node, way) {
                self.set_off(pos, length, way)?;
            } else {
                // The step leads through a portal.
                let step = if way.is_diagonal() { Self::SWEEP } else { Self::STRAIGHT };
                self.reach(self.floor.cells.pos(landing), length + step, None)?;
            }
        }
        Ok(())
    }

    #[inline(never)]
    fn set_off(&mut self, pos: Pos, length: u64, way: Compass) -> Attempt<()> {
        match way {
            Compass::East => self.straight(pos, length, Direction::Right),
            Compass::West => self.straight(pos, length, Direction::Left),
            Compass::South if DIAGONALS => self.straight(pos, length, Direction::Down),
            Compass::North if DIAGONALS => self.straight(pos, length, Direction::Up),
            Compass::South | Compass::SouthEast => self.sweep::<DOWNWARD, RIGHTWARD>(pos, length),
            Compass::North | Compass::NorthEast => self.sweep::<UPWARD, RIGHTWARD>(pos, length),
            Compass::SouthWest => self.sweep::<DOWNWARD, LEFTWARD>(pos, length),
            Compass::NorthWest => self.sweep::<UPWARD, LEFTWARD>(pos, length),
        }
    }

    /// Goes straight from the cell where a sweep stopped, and sweeps on.
    #[inline(never)]
    fn resume_sweep(&mut self, pos: Pos, length: u64, sweep: Compass) -> Attempt<()> {
        let branches = match sweep.parts() {
            (vertical, Some(horizontal)) => [vertical, horizontal],
            _ => [Direction::Left, Direction::Right],
        };
        for way in [branches[0].into(), branches[1].into(), sweep] {
            self.set_off(pos, length, way)?;
        }
        Ok(())
    }

    /// Goes on from a point in a row, and turns to each side where a wall has just ended.
    #[inline(always)]
    fn along_row<const RIGHT: bool>(&mut self, pos: Pos, length: u64) -> Attempt<()> {
        let [above, below] = self.walls_ended(pos, horizontal(RIGHT));
        self.straight(pos, length, horizontal(RIGHT))?;
        if above {
            if DIAGONALS {
                self.straight(pos, length, Direction::Up)?;
            }
            self.sweep::<UPWARD, RIGHT>(pos, length)?;
        }
        if below {
            if DIAGONALS {
                self.straight(pos, length, Direction::Down)?;
            }
            self.sweep::<DOWNWARD, RIGHT>(pos, length)?;
        }
        Ok(())
    }

    #[inline(always)]
    fn along_column<const DOWN: bool>(&mut self, pos: Pos, length: u64) -> Attempt<()> {
        let [left, right] = self.walls_ended(pos, vertical(DOWN));
        self.straight(pos, length, vertical(DOWN))?;
        if left {
            self.straight(pos, length, Direction::Left)?;
            self.sweep::<DOWN, LEFTWARD>(pos, length)?;
        }
        if right {
            self.straight(pos, length, Direction::Right)?;
            self.sweep::<DOWN, RIGHTWARD>(pos, length)?;
        }
        Ok(())
    }

    /// For the line before and the line after: whether a wall there ends at `pos`, coming that way.
    #[inline(always)]
    fn walls_ended(&self, pos: Pos, direction: Direction) -> [bool; 2] {
        let walls = self.walls[direction.axis() as usize];
        let index = walls.index(direction.axis().orient(pos));
        let behind = |side: usize| if direction.is_ascending() { side - 1 } else { side + 1 };
        [index - walls.stride, index + walls.stride]
            .map(|side| !walls.get(side) & walls.get(behind(side)))
    }

    /// Sweeps as far as it can, and goes straight from each cell on the way. With four ways it goes
    /// to both sides, whatever `RIGHT` says.
    #[inline]
    fn sweep<const DOWN: bool, const RIGHT: bool>(
        &mut self,
        mut pos: Pos,
        mut length: u64,
    ) -> Attempt<()> {
        let walls = self.walls[Axis::Horizontal as usize];
        let mut index = walls.index(pos);
        let pause = length + LONGEST_SWEEP * Self::SWEEP;
        loop {
            let onward = if DOWN { index + walls.stride } else { index - walls.stride };
            let aside = |index: usize| if RIGHT { index + 1 } else { index - 1 };
            if DIAGONALS {
                if walls.get(aside(index)) | walls.get(onward) | walls.get(aside(onward)) {
                    return Ok(());
                }
                index = aside(onward);
                pos.col = aside(pos.col);
            } else if walls.get(onward) {
                return Ok(());
            } else {
                index = onward;
            }
            pos = pos.ahead(vertical(DOWN), 1);
            length += Self::SWEEP;

            if length == pause || self.odd_cells().get(index) {
                let heading = if DIAGONALS { diagonal(DOWN, RIGHT) } else { vertical(DOWN).into() };
                return self.reach(pos, length, Some(heading));
            }
            self.straight(pos, length, horizontal(RIGHT))?;
            let other_branch = if DIAGONALS { vertical(DOWN) } else { horizontal(!RIGHT) };
            self.straight(pos, length, other_branch)?;
        }
    }

    /// Goes straight to a goal or the next point, if either comes before a wall.
    #[inline(always)]
    fn straight(&mut self, from: Pos, length: u64, direction: Direction) -> Attempt<()> {
        let axis = direction.axis();
        let walls = self.walls[axis as usize];
        let index = walls.index(axis.orient(from));
        let stop = scan(walls, self.odd_cells(), index, direction, self.range);
        let length_at = |cells: usize| length + cells as u64 * Self::STRAIGHT;
        if let Some(cells) = self.goals.first(from, direction, stop.cells) {
            self.arrive(from.ahead(direction, cells), length_at(cells));
            return Ok(());
        }
        if stop.is_wall {
            return Ok(());
        }
        self.reach(from.ahead(direction, stop.cells), length_at(stop.cells), Some(direction.into()))
    }

    #[cold]
    fn arrive(&mut self, goal: Pos, length: u64) {
        if length < self.best.length {
            self.best =
                Arrival { length, goal: Some(self.floor.cells.node(goal)), parent: self.parent };
        }
    }

    /// Queues a point, unless a way there that is as short is known.
    #[inline]
    fn reach(&mut self, pos: Pos, length: u64, heading: Option<Compass>) -> Attempt<()> {
        let node = self.floor.cells.node(pos);
        self.lengths.note([node].into_iter());
        let known = self.lengths.table.entry(node)?;
        let improves = length < *known;
        *known = length.min(*known);
        let level = (length + self.aim.bound(pos) - self.least_key) >> Self::GRAIN;
        let point = Point {
            row: pos.row as u32,
            col: pos.col as u32,
            length,
            parent: self.parent,
            heading,
        };
        Ok(self.queue.push_if(improves, level, point)?)
    }
}

const fn horizontal(is_right: bool) -> Direction {
    if is_right { Direction::Right } else { Direction::Left }
}

const fn vertical(is_down: bool) -> Direction {
    if is_down { Direction::Down } else { Direction::Up }
}

const fn diagonal(is_down: bool, is_right: bool) -> Compass {
    match (is_down, is_right) {
        (DOWNWARD, RIGHTWARD) => Compass::SouthEast,
        (DOWNWARD, LEFTWARD) => Compass::SouthWest,
        (UPWARD, RIGHTWARD) => Compass::NorthEast,
        (UPWARD, LEFTWARD) => Compass::NorthWest,
    }
}

impl crate::search::kernels::Kernel for JumpPoints {
    fn search(
        &mut self,
        request: &Request,
        trail: &mut crate::search::trail::Trail,
        meter: &mut Meter,
    ) -> Attempt<Found> {
        crate::search::switch::running("JumpPoints");
        let outcome = JumpPoints::search(self, request, meter);
        if request.partial {
            std::mem::swap(trail, &mut self.trail);
        }
        outcome
    }
}
