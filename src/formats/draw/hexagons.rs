//! The floor, the walls and the arrows of a board of hexagons.

use std::fmt;

use super::board::Board;
use super::canvas::{Canvas, Color, Point, Rect};
use super::palette::{FLOOR, INK, RULING, TILE};
use super::shapes::arrow;
use crate::grid::{Direction, Grid, HexLayout, Pos};

/// From the middle of a hexagon to a corner, where opposite sides lie 1 apart.
const RADIUS: f32 = 0.577_350_3;

/// Between two of the lines that are shifted against each other, likewise.
const PITCH: f32 = 1.5 * RADIUS;

/// Along the lines that are shifted and across them, as x and y.
fn upright(layout: HexLayout, [along, across]: Point) -> Point {
    if layout.shifts_rows() { [along, across] } else { [across, along] }
}

/// The middle of a cell, in cells from the top left corner of the board.
pub fn center(layout: HexLayout, cell: Pos) -> Point {
    let Pos { row, col } = if layout.shifts_rows() { cell } else { cell.transposed() };
    let half = if layout.is_shifted(cell) { 1.0 } else { 0.5 };
    upright(layout, [col as f32 + half, RADIUS + row as f32 * PITCH])
}

/// The width and the height of a board, in cells.
pub fn extent(layout: HexLayout, rows: usize, cols: usize) -> Point {
    let (lines, len) = if layout.shifts_rows() { (rows, cols) } else { (cols, rows) };
    upright(layout, [len as f32 + 0.5, 2.0 * RADIUS + (lines - 1) as f32 * PITCH])
}

#[derive(Clone, Copy)]
pub struct Hexagons<'a> {
    pub grid: &'a Grid,
    pub board: Board,
    pub layout: HexLayout,
}

impl Hexagons<'_> {
    pub fn paint_floor(self, canvas: &mut impl Canvas) -> fmt::Result {
        let Self { grid, board, .. } = self;
        let last = Pos::new(grid.rows() - 1, grid.cols() - 1);
        let on_rim =
            |pos: Pos| pos.row.min(pos.col) == 0 || pos.row == last.row || pos.col == last.col;
        self.fill_grown(canvas, board.frame as f32, INK, on_rim)?;
        // This shows between the cells, so only the rim needs its shape.
        let ground = if board.has_shapes() { RULING } else { FLOOR };
        let Rect { x, y, width, height } = board.floor();
        let inset = (0.65 * board.square as f32) as usize;
        let [width, height] = [width, height].map(|side| side.saturating_sub(2 * inset));
        if grid.rows().min(grid.cols()) > 2 {
            let inside = Rect { x: x + inset, y: y + inset, width, height };
            canvas.rects([inside].into_iter(), ground)?;
        }
        self.fill_grown(canvas, 0.5, ground, on_rim)?;
        if board.has_shapes() { self.fill(canvas, FLOOR, |_| true) } else { Ok(()) }
    }

    pub fn fill(
        self,
        canvas: &mut impl Canvas,
        color: Color,
        test: impl Fn(Pos) -> bool,
    ) -> fmt::Result {
        self.fill_grown(canvas, if self.board.has_shapes() { -0.6 } else { 0.3 }, color, test)
    }

    /// Each side lies so many pixels further out.
    fn fill_grown(
        self,
        canvas: &mut impl Canvas,
        pixels: f32,
        color: Color,
        test: impl Fn(Pos) -> bool,
    ) -> fmt::Result {
        let width = self.board.scaled(1.0) + 2.0 * pixels;
        let half = [[0.0, RADIUS], [0.5, RADIUS / 2.0], [0.5, -RADIUS / 2.0]];
        let corners: [Point; 6] = std::array::from_fn(|index| {
            let size = if index < 3 { width } else { -width };
            upright(self.layout, half[index % 3]).map(|it| it * size)
        });
        let centers =
            self.grid.positions().filter(|&pos| test(pos)).map(|it| self.board.center(it));
        canvas.polygons(centers.map(|[x, y]| corners.map(|it| [x + it[0], y + it[1]])), color)
    }

    pub fn paint_thin_walls(self, canvas: &mut impl Canvas, color: Color) -> fmt::Result {
        let sides = self.grid.thin_walls().map(|(pos, side)| {
            let ([x, y], [right, down]) = (self.board.center(pos), self.way(pos, side));
            [-RADIUS, RADIUS].map(|aside| {
                let half = self.board.scaled(0.5);
                [x + (right - down * aside) * half, y + (down + right * aside) * half]
            })
        });
        canvas.strokes(sides, self.board.frame as f32, color)
    }

    /// It points to the cell that it leads to.
    pub fn paint_arrow(self, canvas: &mut impl Canvas, pos: Pos, side: Direction) -> fmt::Result {
        let size = self.board.scaled(0.38);
        canvas.polygon(&arrow(self.board.center(pos), self.way(pos, side), size), TILE)
    }

    /// Of length 1, towards the next cell of the row or the column.
    fn way(self, pos: Pos, side: Direction) -> Point {
        // Two cells further in, the pattern is the same and there is a neighbour on every side.
        let from = Pos::new(pos.row % 2 + 2, pos.col % 2 + 2);
        let [from, to] = [from, from.ahead(side, 1)].map(|cell| center(self.layout, cell));
        [to[0] - from[0], to[1] - from[1]]
    }
}
