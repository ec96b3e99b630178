//! A route pulled tight, for a unit that can move at any angle.
//!
//! ```text
//! W . . . . .
//! o o o # . .      The route `o` goes by steps.
//! . . W o o W      Each waypoint `W` sees the next.
//! ```

use crate::error::Result;
use crate::grid::{Grid, Pos, Tile, Wrap};
use crate::memory::{self, TryGrow};
use crate::rules::Lattice;
use crate::rules::spec::Kind;

pub(super) struct Shortcuts<'a> {
    /// As the unit meets it.
    pub floor: &'a Grid,
    pub kind: Kind<'a>,
    /// Every cell of the route.
    pub cells: &'a [Pos],
}

impl Shortcuts<'_> {
    pub fn waypoints(&self) -> Result<Vec<Pos>> {
        if self.cells.is_empty() {
            return Ok(Vec::new());
        }
        let mut kept = vec![0];
        let mut last = 0;
        while last + 1 < self.cells.len() {
            last = self.far_from(last);
            // What lies further may be in view again, and make earlier waypoints needless.
            while matches!(kept[..], [.., before, _] if self.joins(before, last)) {
                kept.pop();
            }
            kept.try_push(last)?;
        }
        memory::collect(kept.into_iter().map(|index| self.cells[index]))
    }

    /// A later cell of the route that a shortcut leads to, as far on as is quickly found; or else
    /// the next. Trying each in turn would take quadratic time on open ground.
    fn far_from(&self, first: usize) -> usize {
        let is_joined = |last| last < self.cells.len() && self.joins(first, last);
        let mut best = first + 1;
        // Double the stride until it overshoots, then halve it back.
        let mut stride = 1;
        while is_joined(best + stride) {
            best += stride;
            stride *= 2;
        }
        while stride > 1 {
            stride /= 2;
            if is_joined(best + stride) {
                best += stride;
            }
        }
        best
    }

    /// Whether a straight line can take the place of the route between these two of its cells.
    fn joins(&self, first: usize, last: usize) -> bool {
        let stretch = &self.cells[first..=last];
        let [from, to] = [first, last].map(|index| self.cells[index]);
        let is_portal = |&pos: &Pos| matches!(self.floor.tile(pos), Tile::Portal(_));
        if self.floor.has_portals() && stretch[1..last - first].iter().any(is_portal) {
            return false;
        }
        // Sight goes in straight lines over plain squares.
        let wrap = self.kind.wrap();
        let crosses_edge = |pair: &[Pos]| wrap.lies_between(self.floor, [pair[0], pair[1]]);
        if matches!(self.kind, Kind::Lattice(Lattice::Hexagons(_), _))
            || wrap != Wrap::None && stretch.windows(2).any(crosses_edge)
        {
            return false;
        }
        if self.is_straight(stretch) {
            return self.floor.has_line_of_sight(from, to);
        }
        // Only a user's rule itself knows what lies off its route, or why that makes a detour.
        if matches!(self.kind, Kind::Custom) {
            return false;
        }
        // A shorter line over ground that is no heavier cannot cost more.
        let lightest = stretch[1..].iter().map(|&pos| self.weight(pos)).min().unwrap_or(0);
        self.floor.is_line_clear(from, to, |pos| match self.floor.tile(pos) {
            Tile::Arrow(_) if pos != to => false,
            _ if pos == from => true,
            Tile::Pit => false,
            Tile::Portal(_) if pos != to => false,
            _ => self.weight(pos) <= lightest,
        })
    }

    /// Whether every step is the same.
    fn is_straight(&self, stretch: &[Pos]) -> bool {
        let step = |pair: &[Pos]| {
            [pair[1].row.wrapping_sub(pair[0].row), pair[1].col.wrapping_sub(pair[0].col)]
        };
        stretch.windows(2).all(|pair| step(pair) == step(stretch))
    }

    /// The route may be older than the grid, and weights may be asked only of open cells.
    fn weight(&self, pos: Pos) -> u32 {
        match self.kind {
            _ if !self.floor.is_open(pos) => 0,
            Kind::Steer(_, weights) => weights.at(pos),
            kind => kind.ground().map_or(0, |ground| ground.at(pos)),
        }
    }
}
