//! What a picture shows, from the back to the front.

use std::fmt;

use super::board::{Board, USUAL_SIDE, Vote};
use super::canvas::{Canvas, Color, LETTER, Rect, TextSize};
use super::cell_set::CellSet;
use super::key::{BAND, Key};
use super::palette::{FADED, FLOOR, INK, PAPER, ROUTE, RULING, SHADES, TILE, floor_color};
use super::symbol::{Symbol, paint_traps};
use super::{Drawing, route};
use crate::formats::write::Characters;
use crate::grid::{Grid, Pos, Tile};

/// From this size of cell, letters are twice as large.
const LARGE_CELL: usize = 64;
/// More marks than this, drawn larger than their cells, would hide the maze.
const MOST_ENLARGED_MARKS: usize = 100;

pub(super) struct Scene<'a> {
    drawing: &'a Drawing<'a>,
    grid: &'a Grid,
    board: Board,
    key: Key,
    pub width: usize,
    pub height: usize,
}

impl<'a> Scene<'a> {
    pub fn new(drawing: &'a Drawing, mut board: Board) -> Self {
        let key = Key::new(drawing, board);
        let title_length = drawing.title.chars().count();
        let title_band = if title_length > 0 { BAND } else { 0 };
        let title_width = (title_length * LETTER[0] as usize + title_band).min(USUAL_SIDE);
        // Marks that are larger than their cells need room at the edge.
        let overhang =
            if enlarges_marks(drawing, board) { board.visible_size() / 2.0 } else { 0.0 };
        let border = board.frame.max(overhang as usize);
        let floor = board.floor();
        let width = (floor.width + 2 * border).max(title_width).max(key.width);
        let height = title_band + floor.height + 2 * border + key.height;
        board.origin = [(width - floor.width) / 2, title_band + border];
        Self { drawing, grid: drawing.grid, board, key, width, height }
    }

    pub fn paint(&self, canvas: &mut impl Canvas) -> fmt::Result {
        let Self { drawing, board, .. } = *self;
        let characters = Characters::of(self.grid);
        canvas.rects(
            [Rect { x: 0, y: 0, width: self.width, height: self.height }].into_iter(),
            PAPER,
        )?;
        self.paint_floor(canvas)?;
        self.paint_walls(canvas)?;
        if board.has_shapes() {
            self.paint_shapes(canvas, &characters)?;
        } else {
            self.paint_fills(canvas)?;
        }
        self.paint_marks(canvas, &characters)?;
        if let Some(cell) = drawing.mistaken_cell() {
            Symbol::Mistake.paint(
                canvas,
                board.center(cell),
                board.scaled(1.0).max(board.visible_size()),
            )?;
        }
        if board.has_letters() {
            route::paint_numbers(canvas, drawing, board)?;
        }
        if !drawing.title.is_empty() {
            canvas.text([self.width as f32 / 2.0, BAND as f32 / 2.0], &drawing.title, INK)?;
        }
        self.key.paint(canvas, self.height - self.key.height)
    }

    fn fill(
        &self,
        canvas: &mut impl Canvas,
        color: Color,
        vote: Vote,
        test: impl Fn(Pos) -> bool + Copy,
    ) -> fmt::Result {
        canvas.runs(self.board.runs(vote, test), self.board.square, color)
    }

    fn paint_floor(&self, canvas: &mut impl Canvas) -> fmt::Result {
        let Self { grid, board, .. } = *self;
        canvas.rects([board.floor().grown(board.frame, board.frame)].into_iter(), INK)?;
        canvas.rects([board.floor()].into_iter(), FLOOR)?;
        if self.drawing.shading.is_some() {
            for shade in 1..=SHADES {
                self.fill(canvas, floor_color(shade), Vote::Most, |pos| {
                    self.drawing.shade(pos, SHADES) == shade
                })?;
            }
        }
        if board.has_shapes() {
            let across =
                (1..grid.rows()).map(|row| board.squares(Pos::new(row, 0), 0, grid.cols()));
            let down = (1..grid.cols()).map(|col| board.squares(Pos::new(0, col), grid.rows(), 0));
            canvas.rects(across.map(|line| Rect { height: 1, ..line }), RULING)?;
            canvas.rects(down.map(|line| Rect { width: 1, ..line }), RULING)?;
        }
        Ok(())
    }

    fn paint_walls(&self, canvas: &mut impl Canvas) -> fmt::Result {
        let Self { grid, board, .. } = *self;
        let color = if self.drawing.track.is_some() && !board.has_shapes() { FADED } else { INK };
        self.fill(canvas, color, Vote::Most, |pos| grid.tile(pos) == Tile::Wall)?;
        if board.span > 1 {
            return Ok(());
        }
        let thin = grid.thin_walls().map(|(pos, side)| {
            let (rows, cols) = if side.is_vertical() { (0, 1) } else { (1, 0) };
            let line = board.squares(pos.ahead(side, 1), rows, cols);
            line.grown(board.frame / 2, board.frame.div_ceil(2))
        });
        canvas.rects(thin, color)
    }

    /// Tiles, decisions, the route and traps.
    fn paint_shapes(&self, canvas: &mut impl Canvas, characters: &Characters) -> fmt::Result {
        let Self { drawing, grid, board, .. } = *self;
        let cell = board.scaled(1.0);
        if grid.special_tiles() > 0 {
            for pos in grid.positions() {
                let Some(symbol) = Symbol::of(grid.tile(pos)) else { continue };
                symbol.paint(canvas, board.center(pos), cell)?;
                if symbol == Symbol::Portal {
                    self.paint_letter(canvas, pos, characters.tile(pos), INK)?;
                }
            }
        }
        for pos in drawing.decisions.iter() {
            Symbol::Decision.paint(canvas, board.center(pos), cell)?;
        }
        route::paint_line(canvas, drawing, board)?;
        paint_traps(canvas, drawing.traps.iter().map(|pos| board.center(pos)), cell)
    }

    /// The same, in cells too small for shapes.
    fn paint_fills(&self, canvas: &mut impl Canvas) -> fmt::Result {
        let Self { drawing, grid, board, .. } = *self;
        let color = |symbol: Symbol| symbol.fill().unwrap_or(INK);
        let fill_set = |canvas: &mut _, symbol, cells: &CellSet| {
            if cells.is_empty() {
                return Ok(());
            }
            self.fill(canvas, color(symbol), Vote::Any, |pos| cells.contains(pos))
        };
        if grid.special_tiles() > 0 {
            for symbol in Symbol::TILES {
                self.fill(canvas, color(symbol), Vote::Any, |pos| symbol.shows(grid.tile(pos)))?;
            }
        }
        fill_set(canvas, Symbol::Trap, &drawing.traps)?;
        route::paint_line(canvas, drawing, board)?;
        fill_set(canvas, Symbol::Decision, &drawing.decisions)
    }

    fn paint_marks(&self, canvas: &mut impl Canvas, characters: &Characters) -> fmt::Result {
        let Self { drawing, grid, board, .. } = *self;
        let are_few = grid.marked().len() + grid.goals().len() <= MOST_ENLARGED_MARKS;
        let cell = board.scaled(1.0);
        let size = if enlarges_marks(drawing, board) && are_few {
            cell.max(board.visible_size())
        } else {
            cell
        };

        let paint = |canvas: &mut _, pos, symbol: Symbol, letter_color| {
            symbol.paint(canvas, board.center(pos), size)?;
            match characters.mark(pos) {
                Some(letter) => self.paint_letter(canvas, pos, letter, letter_color),
                None => Ok(()),
            }
        };
        if !are_few && !board.has_shapes() {
            self.fill(canvas, TILE, Vote::Any, |pos| grid.mark(pos).is_some())?;
            self.fill(canvas, ROUTE, Vote::Any, |pos| grid.is_goal(pos))?;
        } else {
            for pos in grid.marked() {
                paint(canvas, pos, Symbol::Mark, INK)?;
            }
            for pos in grid.goals() {
                paint(canvas, pos, Symbol::Goal, INK)?;
            }
        }
        if let Some(start) = grid.start() {
            paint(canvas, start, Symbol::Start, PAPER)?;
        }
        Ok(())
    }

    fn paint_letter(
        &self,
        canvas: &mut impl Canvas,
        pos: Pos,
        letter: char,
        color: Color,
    ) -> fmt::Result {
        if !self.board.has_letters() {
            return Ok(());
        }
        let size = if self.board.square >= LARGE_CELL { TextSize::Double } else { TextSize::Usual };
        canvas.sized_text(self.board.center(pos), letter.encode_utf8(&mut [0; 4]), size, color)
    }
}

fn enlarges_marks(drawing: &Drawing, board: Board) -> bool {
    !board.has_letters() && !drawing.is_sized_puzzle()
}
