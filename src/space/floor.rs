//! The ways out of a cell, on foot.
//!
//! Three loads give the walls of the 3×3 square round a cell. Unless the cell is odd, those are all
//! that matter. At an odd cell the thin walls are looked up too, and beside an arrow or a portal
//! the plain rule is asked.

use super::numbering::{Node, Numbering};
use crate::grid::plane::{Lines, Plane};
use crate::grid::{Axis, Compass, Grid, Paged, Pos, ThinWalls};
use crate::rules::{CornerCutting, Movement, Step, Step8, walk};

/// In the order of `Direction::ALL`.
pub(crate) const STRAIGHT_WAYS: [Compass; 4] =
    [Compass::South, Compass::West, Compass::East, Compass::North];

/// A bit for each cell of a 3×3 square, in reading order.
#[derive(Clone, Copy, Default)]
pub(crate) struct Exits(u32);

impl Exits {
    const ABOVE_AND_BELOW: u32 = 0b010_000_010;
    const LEFT_AND_RIGHT: u32 = 0b000_101_000;
    const STRAIGHT: u32 = Self::ABOVE_AND_BELOW | Self::LEFT_AND_RIGHT;
    const CORNERS: u32 = 0b101_000_101;
    const WAYS: u32 = Self::STRAIGHT | Self::CORNERS;

    /// Set if some exit leads through a portal, and so not to the neighbour that way.
    const THROUGH_PORTAL: u32 = 1 << 9;

    #[inline(always)]
    const fn bit(way: Compass) -> u32 {
        let (rows, cols) = way.delta();
        1 << (3 * (rows + 1) + cols + 1)
    }

    #[inline(always)]
    pub fn has(self, way: Compass) -> bool {
        self.0 & Self::bit(way) != 0
    }

    /// The same, by the rows and columns of a step. No step at all is no exit.
    #[inline(always)]
    pub fn has_offset(self, rows: i32, cols: i32) -> bool {
        self.0 >> (3 * rows + cols + 4) & 1 != 0
    }

    /// How many of the four straight ways are open.
    #[inline(always)]
    pub fn count_straight(self) -> u32 {
        // They are bits 1, 3, 5 and 7. Add them in pairs, then add the pairs.
        let pairs = (self.0 >> 1 & 0x11) + (self.0 >> 3 & 0x11);
        (pairs + (pairs >> 4)) & 0xf
    }

    #[inline(always)]
    pub fn meet_portal(self) -> bool {
        self.0 & Self::THROUGH_PORTAL != 0
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Floor<'a> {
    pub grid: &'a Grid,
    pub cells: Numbering,
    walls: Lines<'a>,
    odd_cells: Option<&'a Paged>,
    is_reversed: bool,
}

impl<'a> Floor<'a> {
    #[inline]
    pub fn new(grid: &'a Grid) -> Self {
        Self {
            grid,
            cells: Numbering::of(grid),
            walls: grid.walls(Axis::Horizontal),
            odd_cells: grid.odd_cells(),
            is_reversed: false,
        }
    }

    /// The floor on which every move is made backwards: an exit points to where one can come from.
    pub fn reversed(self) -> Self {
        Self { is_reversed: true, ..self }
    }

    #[inline(always)]
    pub fn is_reversed(&self) -> bool {
        self.is_reversed
    }

    #[inline(always)]
    pub fn is_odd(&self, cell: Node) -> bool {
        self.odd_cells.is_some_and(|odd| odd.get(cell as usize))
    }

    #[inline(always)]
    pub fn is_wall(&self, cell: Node) -> bool {
        self.walls.get(cell as usize)
    }

    /// The open cells of the square round `cell`.
    #[inline(always)]
    fn open_around(&self, cell: Node) -> u32 {
        let left = cell as usize - 1;
        let [above, own, below] = self.walls.load_three(left / 8, self.walls.stride / 8);
        let three = |line: u64| line as u32 >> (left % 8) & 0b111;
        !(three(above) | three(own) << 3 | three(below) << 6)
    }

    /// The moves of `Step`.
    #[inline(always)]
    pub fn exits(&self, cell: Node) -> Exits {
        let open = self.open_around(cell) & Exits::STRAIGHT;
        if self.is_odd(cell) { self.odd_exits(cell, open) } else { Exits(open) }
    }

    /// The moves of `Step` that do not set foot on a portal.
    #[inline(always)]
    pub fn exits_but_portals(&self, cell: Node) -> Exits {
        let exits = self.exits(cell);
        if exits.meet_portal() { self.without_portals(cell, exits) } else { exits }
    }

    /// The same for `Step8`.
    #[inline(always)]
    pub fn exits8_but_portals(&self, cell: Node, cutting: CornerCutting) -> Exits {
        let exits = self.exits8(cell, cutting);
        if exits.meet_portal() { self.without_portals(cell, exits) } else { exits }
    }

    #[cold]
    fn without_portals(&self, cell: Node, exits: Exits) -> Exits {
        let is_plain = |&way: &_| {
            exits.has(way) && self.landing(cell, exits, way) == self.cells.neighbor(cell, way)
        };
        Exits(Compass::ALL.into_iter().filter(is_plain).map(Exits::bit).sum())
    }

    /// The moves of `Step8`.
    #[inline(always)]
    pub fn exits8(&self, cell: Node, cutting: CornerCutting) -> Exits {
        if self.is_odd(cell) {
            return self.exits_by_rule(&Step8::new().corner_cutting(cutting), cell);
        }
        let open = self.open_around(cell);
        let vertical = open & Exits::ABOVE_AND_BELOW;
        let horizontal = open & Exits::LEFT_AND_RIGHT;
        // Shifting a side cell along its row or column gives the two corners that it touches.
        let past_vertical = vertical << 1 | vertical >> 1;
        let past_horizontal = horizontal << 3 | horizontal >> 3;
        let corners = match cutting {
            CornerCutting::Never => past_vertical & past_horizontal,
            CornerCutting::PastOneWall => past_vertical | past_horizontal,
            CornerCutting::Always => Exits::CORNERS,
        };
        Exits(open & (Exits::STRAIGHT | corners) & Exits::WAYS)
    }

    #[inline(never)]
    fn odd_exits(&self, cell: Node, open: u32) -> Exits {
        match self.grid.thin_wall_planes() {
            Some(thin) if !self.is_near_diversion(cell) => Exits(open & !self.fenced(thin, cell)),
            _ => self.exits_by_rule(&Step::new(), cell),
        }
    }

    fn is_near_diversion(&self, cell: Node) -> bool {
        let Some(diversions) = self.grid.diversion_plane() else { return false };
        let left = cell as usize - 1;
        let lines = [left - self.walls.stride, left, left + self.walls.stride];
        lines.into_iter().any(|first| diversions.window_up(first) & 0b111 != 0)
    }

    /// The sides of a cell that have a thin wall.
    #[inline]
    fn fenced(&self, thin: &ThinWalls, cell: Node) -> u32 {
        let cell = cell as usize;
        let in_row = thin.before.window_up(cell);
        let side = |way, is_fenced: bool| Exits::bit(way) * u32::from(is_fenced);
        side(Compass::West, in_row & 1 != 0)
            | side(Compass::East, in_row & 2 != 0)
            | side(Compass::North, thin.beside.get(cell))
            | side(Compass::South, thin.beside.get(cell + self.walls.stride))
    }

    #[inline(never)]
    fn exits_by_rule<M>(&self, rule: &M, cell: Node) -> Exits
    where
        M: Movement<State = Pos, Move: Into<Compass>>,
    {
        let here = self.cells.pos(cell);
        let mut exits = 0;
        let mut add = |way: Compass, other_end: Pos| {
            let is_neighbor = self.cells.node(other_end) == self.cells.neighbor(cell, way);
            exits |= Exits::bit(way);
            if !is_neighbor {
                exits |= Exits::THROUGH_PORTAL;
            }
        };
        if !self.is_reversed {
            rule.moves(self.grid, &here, |way, to, _| add(way.into(), to));
            return Exits(exits);
        }

        // A rule has only forward moves, so each neighbour is asked whether one leads here.
        let entered = walk::entered(self.grid, here);
        for way in Compass::ALL {
            let (rows, cols) = way.delta();
            if let Some(from) = entered.offset(rows, cols).filter(|&from| self.grid.is_open(from)) {
                let mut leads_here = false;
                rule.moves(self.grid, &from, |_, to, _| leads_here |= to == here);
                if leads_here {
                    add(way, from);
                }
            }
        }
        Exits(exits)
    }

    /// Where one of a cell's `exits` leads. For a way that is no exit, it is still a valid node.
    #[inline(always)]
    pub fn landing(&self, cell: Node, exits: Exits, way: Compass) -> Node {
        if exits.meet_portal() && exits.has(way) {
            self.landing_by_portal(cell, way)
        } else {
            self.cells.neighbor(cell, way)
        }
    }

    #[cold]
    #[inline(never)]
    pub fn landings(&self, cell: Node, exits: Exits, ways: &[Compass], landings: &mut [Node]) {
        for (landing, &way) in landings.iter_mut().zip(ways) {
            *landing = self.landing(cell, exits, way);
        }
    }

    #[cold]
    fn landing_by_portal(&self, cell: Node, way: Compass) -> Node {
        let twin_or_self = |cell| self.cells.node(walk::entered(self.grid, self.cells.pos(cell)));
        if self.is_reversed {
            self.cells.neighbor(twin_or_self(cell), way)
        } else {
            twin_or_self(self.cells.neighbor(cell, way))
        }
    }
}
