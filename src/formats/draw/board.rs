//! Where the cells lie in a picture, and how large they are.

use super::canvas::{Point, Rect};
use super::hexagons;
use crate::grid::{Grid, HexLayout, Pos};

const LARGEST_CELL: usize = 44;
/// Cells shrink so that the longer side stays within this many pixels.
pub const USUAL_SIDE: usize = 2048;
/// Smaller cells have no room for text.
const LETTERED_CELL: usize = 20;
/// Smaller cells have no room for shapes, and are filled with a colour instead.
const SHAPED_CELL: usize = 8;
/// A thin wall needs room on both sides.
const LEAST_WALLED_CELL: usize = 3;
/// Smaller cells show no corners, and are drawn as squares.
const LEAST_HEXAGON: usize = 3;

/// How many of a stretch's cells must pass a test for it to be drawn.
#[derive(Clone, Copy)]
pub enum Vote {
    Any,
    Most,
}

#[derive(Clone, Copy)]
pub struct Board {
    rows: usize,
    cols: usize,
    /// The side of a square, in pixels.
    pub square: usize,
    /// The side of a square, in cells: 1, unless the grid is too large to show each.
    pub span: usize,
    pub frame: usize,
    /// The top left corner of the cells.
    pub origin: [usize; 2],
    /// If the cells are drawn as hexagons, whose opposite sides lie a `square` apart.
    pub hexagons: Option<HexLayout>,
}

impl Board {
    pub fn new(grid: &Grid, cell_pixels: Option<usize>, layout: Option<HexLayout>) -> Self {
        let least = if grid.has_thin_walls() { LEAST_WALLED_CELL } else { 1 };
        let usual = (USUAL_SIDE / grid.rows().max(grid.cols())).min(LARGEST_CELL);
        let square = cell_pixels.unwrap_or(usual).max(least);
        let frame = square.div_ceil(12);
        let hexagons = layout.filter(|_| square >= LEAST_HEXAGON);
        let (rows, cols) = (grid.rows(), grid.cols());
        Self { rows, cols, square, span: 1, frame, origin: [frame; 2], hexagons }
    }

    /// The same, or with several cells to a pixel if a browser could not hold them all.
    pub fn for_browsers(self) -> Self {
        const MOST_SHAPES: usize = USUAL_SIDE * USUAL_SIDE;
        const LONGEST_SIDE: usize = 1 << 14;
        let cells = self.rows * self.cols;
        let side = self.rows.max(self.cols);
        // A cell has up to two thin walls, each a longer shape than a run of blocks.
        let shapes = if self.square >= LEAST_WALLED_CELL { 4 * cells } else { cells };
        if shapes <= MOST_SHAPES && side * self.square <= LONGEST_SIDE {
            return self;
        }
        let span = side.div_ceil(USUAL_SIDE).max(2);
        Self { square: 1, span, frame: 1, origin: [1; 2], hexagons: None, ..self }
    }

    pub fn has_letters(self) -> bool {
        self.square >= LETTERED_CELL
    }

    pub fn has_shapes(self) -> bool {
        self.square >= SHAPED_CELL
    }

    /// All the cells, without the frame.
    pub fn floor(self) -> Rect {
        if let Some(layout) = self.hexagons {
            let extent = hexagons::extent(layout, self.rows, self.cols);
            let [width, height] = extent.map(|cells| self.scaled(cells).ceil() as usize);
            return Rect { x: self.origin[0], y: self.origin[1], width, height };
        }
        self.squares(Pos::default(), self.rows.div_ceil(self.span), self.cols.div_ceil(self.span))
    }

    /// The side that a viewer shrinks to fit a screen. A long strip is scrolled instead.
    pub fn fitted_side(self) -> f32 {
        let Rect { width, height, .. } = self.floor();
        let longer = width.max(height);
        let shorter = width.min(height);
        longer.min(shorter.max(USUAL_SIDE)) as f32
    }

    /// A symbol of this size can be found when the picture is shrunk to fit a screen.
    pub fn visible_size(self) -> f32 {
        self.fitted_side() / 35.0
    }

    pub fn scaled(self, cells: f32) -> f32 {
        self.square as f32 * cells
    }

    /// The middle of the square that shows this cell.
    pub fn center(self, cell: Pos) -> Point {
        if let Some(layout) = self.hexagons {
            let center = hexagons::center(layout, cell);
            return [0, 1].map(|axis| self.origin[axis] as f32 + self.scaled(center[axis]));
        }
        let Rect { x, y, .. } =
            self.squares(Pos::new(cell.row / self.span, cell.col / self.span), 1, 1);
        [x, y].map(|edge| edge as f32 + self.scaled(0.5))
    }

    pub fn squares(self, first: Pos, rows: usize, cols: usize) -> Rect {
        let x = self.origin[0] + first.col * self.square;
        let y = self.origin[1] + first.row * self.square;
        Rect { x, y, width: cols * self.square, height: rows * self.square }
    }

    /// One rectangle for each stretch of a row of squares whose cells pass the test.
    pub fn runs(self, vote: Vote, test: impl Fn(Pos) -> bool + Copy) -> impl Iterator<Item = Rect> {
        let cols = self.cols.div_ceil(self.span);
        (0..self.rows.div_ceil(self.span)).flat_map(move |row| {
            let passes = move |&col: &usize| self.passes(Pos::new(row, col), vote, test);
            let mut rest = 0..cols;
            std::iter::from_fn(move || {
                let start = rest.find(passes)?;
                let end = rest.find(|col| !passes(col)).unwrap_or(cols);
                Some(self.squares(Pos::new(row, start), 1, end - start))
            })
        })
    }

    fn passes(self, square: Pos, vote: Vote, test: impl Fn(Pos) -> bool) -> bool {
        let covered =
            |index: usize, count: usize| index * self.span..count.min((index + 1) * self.span);
        let rows = covered(square.row, self.rows);
        let cols = covered(square.col, self.cols);
        let count = rows.len() * cols.len();
        let mut cells = rows.flat_map(|row| cols.clone().map(move |col| Pos::new(row, col)));
        match vote {
            Vote::Any => cells.any(test),
            Vote::Most => 2 * cells.filter(|&cell| test(cell)).count() > count,
        }
    }
}
