//! A level being edited.
//!
//! The search for levels tries millions of layouts, so this is a plain padded array that allocates
//! nothing after it is made. Every edit swaps two cells in one list, which keeps each count exact.

use super::dice::Dice;
use crate::error::Result;
use crate::grid::{Direction, Grid, Mirror, Pos, Prop, Tile};
use crate::memory;

/// Something other than a wall that takes up a cell.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Item {
    Start,
    Goal,
    /// A goal on a stop tile.
    StopGoal,
    Mark(char),
    Prop(Prop),
    Stop,
    Pit,
    Arrow(Direction),
    /// It leans one way or the other by the axis of this, so that it is turned as an arrow is.
    Mirror(Direction),
    /// With the index of its twin among the items.
    Portal(usize),
}

/// What a cell is to a ball.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Square {
    Open,
    Wall,
    Tile,
}

#[derive(Clone, Copy)]
pub(super) enum Edit {
    /// Of two indices into `order`.
    Swap { pair: [usize; 2], walls_after: usize },
    /// Of the arrow or the mirror at this index.
    Turn(usize, Direction),
}

pub(super) struct Draft {
    rows: usize,
    cols: usize,
    pub items: Vec<Item>,
    pub squares: Vec<Square>,
    /// Every cell: those of the items, then the walls, then the rest.
    order: Vec<u32>,
    /// Where each cell is in `order`.
    rank: Vec<u32>,
    walls: usize,
}

impl Item {
    pub fn is_tile(self) -> bool {
        !matches!(self, Self::Start | Self::Goal | Self::StopGoal | Self::Mark(_) | Self::Prop(_))
    }
}

impl Draft {
    /// At least one cell must be left over for floor.
    pub fn new(rows: usize, cols: usize, items: Vec<Item>) -> Result<Self> {
        // One column of wall serves as both sides, and there is a row of it above and below.
        let stride = cols + 1;
        let padded = (rows + 2) * stride;
        let cells = (0..rows * cols).map(|cell| ((cell / cols + 1) * stride + cell % cols) as u32);
        Ok(Self {
            rows,
            cols,
            items,
            squares: memory::filled(Square::Wall, padded)?,
            order: memory::collect(cells)?,
            rank: memory::filled(0, padded)?,
            walls: 0,
        })
    }

    /// From a cell to the one below it.
    pub fn stride(&self) -> usize {
        self.cols + 1
    }

    pub fn cell_of(&self, item: usize) -> usize {
        self.order[item] as usize
    }

    /// The index of the item on a cell that has one.
    pub fn item_on(&self, cell: usize) -> usize {
        self.rank[cell] as usize
    }

    pub fn pos(&self, cell: usize) -> Pos {
        Pos::new(cell / self.stride() - 1, cell % self.stride())
    }

    /// In no order.
    pub fn wall_cells(&self) -> impl Iterator<Item = Pos> {
        (self.items.len()..self.items.len() + self.walls).map(|index| self.pos(self.cell_of(index)))
    }

    /// The indices of the tiles, with one for each pair of portals.
    pub fn tiles(&self) -> impl Iterator<Item = usize> {
        (0..self.items.len()).filter(|&index| match self.items[index] {
            Item::Portal(twin) => index < twin,
            item => item.is_tile(),
        })
    }

    pub fn scatter(&mut self, dice: &mut Dice, walls: usize) {
        dice.shuffle(&mut self.order);
        self.walls = walls;
        (0..self.order.len()).for_each(|index| self.settle(index));
        for item in &mut self.items {
            if let Item::Arrow(direction) | Item::Mirror(direction) = item {
                *direction = Direction::ALL[dice.below(4)];
            }
        }
    }

    /// Brings `rank` and `squares` into line with this place in the order.
    fn settle(&mut self, index: usize) {
        let cell = self.order[index] as usize;
        self.rank[cell] = index as u32;
        self.squares[cell] = match self.items.get(index) {
            Some(item) if item.is_tile() => Square::Tile,
            None if index < self.items.len() + self.walls => Square::Wall,
            _ => Square::Open,
        };
    }

    /// Moves an item or a wall, turns an arrow, or, if it `resizes`, may add or remove a wall.
    /// Returns the edit that undoes it.
    pub fn edit(&mut self, dice: &mut Dice, resizes: bool) -> Edit {
        let walls = self.walls;
        let taken = self.items.len() + walls;
        let free = self.order.len() - taken;
        let thing = dice.below(taken);
        let floor = taken + dice.below(free);
        let is_wall = thing >= self.items.len();
        let is_arrow = matches!(self.items.get(thing), Some(Item::Arrow(_) | Item::Mirror(_)));
        let swap = |pair, walls_after| Edit::Swap { pair, walls_after };
        let edit = match dice.below(8) {
            // The walls end at `taken`, so a cell that is swapped to there joins or leaves them.
            0 if resizes && free > 1 => swap([taken, floor], walls + 1),
            1 if resizes && is_wall => swap([thing, taken - 1], walls - 1),
            0..4 => swap([thing, floor], walls),
            4..6 if is_arrow => Edit::Turn(thing, Direction::ALL[dice.below(4)]),
            // A nudge keeps more of the level than a jump does.
            _ => swap([thing, self.beside(thing, dice).unwrap_or(floor)], walls),
        };
        self.apply(edit)
    }

    /// The index of one of the eight cells round another, unless the dice choose none.
    fn beside(&self, index: usize, dice: &mut Dice) -> Option<usize> {
        let offset = dice.below(3) * self.stride() + dice.below(3);
        let cell = (self.cell_of(index) + offset).saturating_sub(self.stride() + 1);
        let nearby = *self.rank.get(cell)? as usize;
        // The padding has a rank too, but is not in the order.
        (self.cell_of(nearby) == cell && nearby != index).then_some(nearby)
    }

    /// Makes an edit, and returns the one that undoes it.
    pub fn apply(&mut self, edit: Edit) -> Edit {
        match edit {
            Edit::Swap { pair: [first, second], walls_after } => {
                let walls_before = std::mem::replace(&mut self.walls, walls_after);
                self.order.swap(first, second);
                self.settle(first);
                self.settle(second);
                Edit::Swap { pair: [first, second], walls_after: walls_before }
            }
            Edit::Turn(index, direction) => {
                let (Item::Arrow(arrow) | Item::Mirror(arrow)) = &mut self.items[index] else {
                    return edit;
                };
                Edit::Turn(index, std::mem::replace(arrow, direction))
            }
        }
    }

    pub fn to_grid(&self) -> Result<Grid> {
        let square = |pos: Pos| self.squares[(pos.row + 1) * self.stride() + pos.col];
        let mut grid = Grid::from_fn(self.rows, self.cols, |pos| square(pos) == Square::Wall)?;
        for (index, &item) in self.items.iter().enumerate() {
            let pos = self.pos(self.cell_of(index));
            match item {
                Item::Start => grid.set_start(pos),
                Item::Goal => grid.set_goal(pos, true),
                Item::Mark(name) => grid.set_mark(pos, Some(name)),
                Item::StopGoal => grid.set_goal(pos, true).and(grid.set_tile(pos, Tile::Stop)),
                Item::Prop(prop) => grid.set_prop(pos, prop, true),
                Item::Mirror(way) => {
                    grid.set_tile(pos, Tile::Mirror(Mirror::BOTH[way.axis() as usize]))
                }
                Item::Stop => grid.set_tile(pos, Tile::Stop),
                Item::Pit => grid.set_tile(pos, Tile::Pit),
                Item::Arrow(direction) => grid.set_tile(pos, Tile::Arrow(direction)),
                Item::Portal(twin) => {
                    grid.set_tile(pos, Tile::Portal(self.pos(self.cell_of(twin))))
                }
            }?;
        }
        Ok(grid)
    }
}
