//! The jump points that follow from one: its scans, its turns and its sweeps.
//!
//! Directions are constants wherever these functions are inlined, so each gets code of its own.

use super::scan::scan;
use super::search::JumpSearch;
use crate::error::Result;
use crate::grid::Compass::{East, North, NorthEast, NorthWest, South, SouthEast, SouthWest, West};
use crate::grid::Direction::{Down, Left, Right, Up};
use crate::grid::plane::Plane;
use crate::grid::{Axis, Compass, Direction, Paged, Pos};
use crate::rules::{CornerCutting, Octile};

/// A sweep pauses after so many steps, and goes on only if the queue comes back to it.
const LONGEST_SWEEP: u64 = 32;

impl<'a, const WAYS: u8, const HAS_ODD_CELLS: bool> JumpSearch<'a, WAYS, HAS_ODD_CELLS> {
    const STRAIGHT_COST: u64 = if WAYS == 8 { Octile::STRAIGHT_UNITS } else { 1 };
    const SWEEP_COST: u64 = if WAYS == 8 { Octile::DIAGONAL_UNITS } else { 1 };

    #[inline(always)]
    pub fn expand(&mut self, pos: Pos, cost: u64, heading: Option<Compass>) -> Result<()> {
        // At an odd cell, the way here rules nothing out.
        let is_odd = self.odd_cells().get(self.floor.cells.node(pos) as usize);
        match heading.filter(|_| !is_odd) {
            Some(East) if WAYS == 4 => self.go_on(pos, cost, Right, [North, South]),
            Some(West) if WAYS == 4 => self.go_on(pos, cost, Left, [North, South]),
            Some(East) => self.go_on(pos, cost, Right, [NorthEast, SouthEast]),
            Some(West) => self.go_on(pos, cost, Left, [NorthWest, SouthWest]),
            Some(South) if WAYS == 8 => self.go_on(pos, cost, Down, [SouthWest, SouthEast]),
            Some(North) if WAYS == 8 => self.go_on(pos, cost, Up, [NorthWest, NorthEast]),
            Some(paused_sweep) => {
                let [one, other] = branches(paused_sweep).map(Compass::from);
                [one, other, paused_sweep].iter().try_for_each(|&way| self.set_off(pos, cost, way))
            }
            None => self.every_way(pos, cost),
        }
    }

    #[inline(always)]
    fn odd_cells(&self) -> Option<&'a Paged> {
        if HAS_ODD_CELLS { self.floor.grid.odd_cells() } else { None }
    }

    #[inline(never)]
    fn every_way(&mut self, pos: Pos, cost: u64) -> Result<()> {
        if self.aim.is_goal(pos) {
            self.arrive(pos, cost);
            return Ok(());
        }
        let (floor, node) = (self.floor, self.floor.cells.node(pos));
        let exits =
            if WAYS == 8 { floor.exits8(node, CornerCutting::Never) } else { floor.exits(node) };
        for way in Compass::ALL.into_iter().filter(|&way| exits.has(way)) {
            let landing = floor.landing(node, exits, way);
            if landing == floor.cells.neighbor(node, way) {
                self.set_off(pos, cost, way)?;
            } else {
                // The step leads through a portal.
                let step = if way.is_diagonal() { Self::SWEEP_COST } else { Self::STRAIGHT_COST };
                self.reach(floor.cells.pos(landing), cost + step, None)?;
            }
        }
        Ok(())
    }

    #[inline(never)]
    fn set_off(&mut self, pos: Pos, cost: u64, way: Compass) -> Result<()> {
        match way {
            East => self.straight(pos, cost, Right),
            West => self.straight(pos, cost, Left),
            South if WAYS == 8 => self.straight(pos, cost, Down),
            North if WAYS == 8 => self.straight(pos, cost, Up),
            South => self.sweep(pos, cost, South),
            North => self.sweep(pos, cost, North),
            SouthEast => self.sweep(pos, cost, SouthEast),
            SouthWest => self.sweep(pos, cost, SouthWest),
            NorthEast => self.sweep(pos, cost, NorthEast),
            NorthWest => self.sweep(pos, cost, NorthWest),
        }
    }

    /// Goes on `ahead`, and turns to each side where a wall has just ended. The `sweeps` are those
    /// to the line before and to the line after.
    #[inline(always)]
    fn go_on(&mut self, pos: Pos, cost: u64, ahead: Direction, sweeps: [Compass; 2]) -> Result<()> {
        let walls = self.walls[ahead.axis() as usize];
        let index = walls.index(ahead.axis().orient(pos));
        let behind = |side: usize| if ahead.is_ascending() { side - 1 } else { side + 1 };
        let has_ended = [index - walls.stride, index + walls.stride]
            .map(|side| walls.get(behind(side)) & !walls.get(side));
        let sides = if ahead.is_vertical() { [Left, Right] } else { [Up, Down] };
        self.straight(pos, cost, ahead)?;
        if has_ended[0] {
            self.turn(pos, cost, sides[0], sweeps[0])?;
        }
        if has_ended[1] {
            self.turn(pos, cost, sides[1], sweeps[1])?;
        }
        Ok(())
    }

    #[inline(always)]
    fn turn(&mut self, pos: Pos, cost: u64, side: Direction, sweep: Compass) -> Result<()> {
        if WAYS == 8 {
            self.straight(pos, cost, side)?;
        }
        self.set_off(pos, cost, sweep)
    }

    /// Steps that way up to a wall, and goes straight along both branches from each cell.
    #[inline(always)]
    fn sweep(&mut self, mut pos: Pos, mut cost: u64, way: Compass) -> Result<()> {
        let walls = self.walls[Axis::Horizontal as usize];
        let (down, right) = way.delta();
        let [one, other] = branches(way);
        let mut index = walls.index(pos);
        let pause = cost + LONGEST_SWEEP * Self::SWEEP_COST;
        loop {
            let aside = index.wrapping_add_signed(right);
            let onward = index.wrapping_add_signed(down * walls.stride as isize);
            index = onward.wrapping_add_signed(right);
            if walls.get(index) | (WAYS == 8 && walls.get(aside) | walls.get(onward)) {
                return Ok(());
            }
            pos = pos.toward(way);
            cost += Self::SWEEP_COST;
            if cost == pause || self.odd_cells().get(index) {
                return self.reach(pos, cost, Some(way));
            }
            self.straight(pos, cost, one)?;
            self.straight(pos, cost, other)?;
        }
    }

    /// Goes straight to a goal or the next point, if either comes before a wall.
    #[inline(always)]
    fn straight(&mut self, from: Pos, cost: u64, direction: Direction) -> Result<()> {
        let walls = self.walls[direction.axis() as usize];
        let index = walls.index(direction.axis().orient(from));
        let (cells, is_wall) = scan(walls, self.odd_cells(), index, direction, self.longest_scan);
        let cost_at = |cells: usize| cost + cells as u64 * Self::STRAIGHT_COST;
        if let Some(to_goal) = self.goals.first(from, direction).filter(|&to_goal| to_goal <= cells)
        {
            self.arrive(from.ahead(direction, to_goal), cost_at(to_goal));
        } else if !is_wall {
            self.reach(from.ahead(direction, cells), cost_at(cells), Some(direction.into()))?;
        }
        Ok(())
    }
}

/// The two ways in which to go straight from each cell of a sweep.
#[inline(always)]
fn branches(sweep: Compass) -> [Direction; 2] {
    match sweep.parts() {
        (vertical, Some(horizontal)) => [horizontal, vertical],
        (_, None) => [Left, Right],
    }
}
