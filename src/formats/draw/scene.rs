//! What a picture shows, from the back to the front.

use std::fmt;

use super::board::{Board, USUAL_SIDE, Vote};
use super::canvas::{Canvas, Color, LETTER, Rect, TextSize};
use super::cell_set::CellSet;
use super::film::Film;
use super::hexagons::Hexagons;
use super::key::{BAND, Key};
use super::movers::Movers;
use super::palette::{FADED, FLOOR, INK, PAPER, ROUTE, RULING, SHADES, TILE, floor_color};
use super::symbol::{Symbol, paint_traps};
use super::{Drawing, props, route};
use crate::error::Result;
use crate::formats::Characters;
use crate::grid::{Axis, Grid, Pos, Prop, Tile, printable};

/// From this size of cell, letters are twice as large.
const LARGE_CELL: usize = 64;
/// More marks than this, drawn larger than their cells, would hide the maze.
const MOST_ENLARGED_MARKS: usize = 100;

pub(super) struct Scene<'a> {
    drawing: &'a Drawing<'a>,
    grid: &'a Grid,
    board: Board,
    key: Key,
    movers: Movers,
    /// It shows the route in place of lines and numbers.
    film: Option<Film>,
    pub width: usize,
    pub height: usize,
}

impl<'a> Scene<'a> {
    pub fn new(drawing: &'a Drawing, mut board: Board) -> Self {
        let movers = drawing.track.map(Movers::of).unwrap_or_default();
        let key = Key::new(drawing, &movers, board);
        let title_length = drawing.title.chars().count();
        let title_band = if title_length > 0 { BAND } else { 0 };
        let title_width = (title_length * LETTER[0] as usize + title_band).min(USUAL_SIDE);
        // Marks that are larger than their cells need room at the edge.
        let overhang =
            if enlarges_marks(drawing, board) { board.visible_size() / 2.0 } else { 0.0 };
        // The corner of a hexagon reaches further than its sides.
        let frame = board.frame + board.hexagons.map_or(0, |_| board.frame.div_ceil(4));
        let border = frame.max(overhang as usize);
        let floor = board.floor();
        let width = (floor.width + 2 * border).max(title_width).max(key.width);
        let height = title_band + floor.height + 2 * border + key.height;
        board.origin = [(width - floor.width) / 2, title_band + border];
        Self { drawing, grid: drawing.grid, board, key, movers, film: None, width, height }
    }

    /// With the film, if the drawing asks for one.
    pub fn filmed(self) -> Result<Self> {
        let track = self.drawing.track.filter(|_| self.drawing.is_animated);
        let film = track
            .map(|track| Film::of(self.grid, self.drawing.wrap, track, &self.movers))
            .transpose()?;
        Ok(Self { film, ..self })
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
        if board.has_shapes() || self.film.is_some() {
            self.paint_shapes(canvas, &characters)?;
        } else {
            self.paint_fills(canvas)?;
        }
        self.paint_marks(canvas, &characters)?;
        if board.has_shapes() && self.film.is_none() {
            for (from, direction) in drawing.shown_trap_moves() {
                Symbol::TrapMove(direction).paint(canvas, board.center(from), board.scaled(1.0))?;
            }
        }
        if let Some(cell) = drawing.mistaken_cell() {
            Symbol::Mistake.paint(
                canvas,
                board.center(cell),
                board.scaled(1.0).max(board.visible_size()),
            )?;
        }
        if board.has_letters() && self.film.is_none() {
            route::paint_numbers(canvas, drawing, &self.movers, board)?;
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
        match self.hexagons() {
            Some(hexagons) => hexagons.fill(canvas, color, test),
            None => canvas.runs(self.board.runs(vote, test), self.board.square, color),
        }
    }

    fn hexagons(&self) -> Option<Hexagons<'a>> {
        self.board.hexagons.map(|layout| Hexagons { grid: self.grid, board: self.board, layout })
    }

    /// The frame is dashed where it wraps, or missing beside cells too small for that.
    fn paint_frame(&self, canvas: &mut impl Canvas) -> fmt::Result {
        let (board, floor) = (self.board, self.board.floor());
        canvas.rects([floor.grown(board.frame, board.frame)].into_iter(), INK)?;
        let gaps = |len: usize| {
            let (pitch, post) =
                if board.has_shapes() { (board.square, board.square / 8) } else { (len, 0) };
            (0..len).step_by(pitch).map(move |first| (first + post, pitch - 2 * post))
        };
        let across = floor.grown(board.frame, board.frame);
        if self.drawing.wrap.joins(Axis::Horizontal) {
            let gaps =
                gaps(floor.height).map(|(y, height)| Rect { y: floor.y + y, height, ..across });
            canvas.rects(gaps, PAPER)?;
        }
        if self.drawing.wrap.joins(Axis::Vertical) {
            let gaps = gaps(floor.width).map(|(x, width)| Rect { x: floor.x + x, width, ..across });
            canvas.rects(gaps, PAPER)?;
        }
        canvas.rects([floor].into_iter(), FLOOR)
    }

    fn paint_floor(&self, canvas: &mut impl Canvas) -> fmt::Result {
        let Self { grid, board, .. } = *self;
        match self.hexagons() {
            Some(hexagons) => hexagons.paint_floor(canvas)?,
            None => self.paint_frame(canvas)?,
        }
        if self.drawing.shading.is_some() {
            for shade in 1..=SHADES {
                self.fill(canvas, floor_color(shade), Vote::Most, |pos| {
                    self.drawing.shade(pos, SHADES) == shade
                })?;
            }
        }
        if board.has_shapes() && board.hexagons.is_none() {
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
        let color = if self.drawing.track.is_some() && self.film.is_none() && !board.has_shapes() {
            FADED
        } else {
            INK
        };
        self.fill(canvas, color, Vote::Most, |pos| grid.tile(pos) == Tile::Wall)?;
        if let Some(hexagons) = self.hexagons() {
            return hexagons.paint_thin_walls(canvas, color);
        } else if board.span > 1 {
            return Ok(());
        }
        let thin = grid.thin_walls().map(|(pos, side)| {
            let (rows, cols) = if side.is_vertical() { (0, 1) } else { (1, 0) };
            let line = board.squares(pos.ahead(side, 1), rows, cols);
            line.grown(board.frame / 2, board.frame.div_ceil(2))
        });
        canvas.rects(thin, color)
    }

    /// Tiles, props, decisions, the route and traps.
    fn paint_shapes(&self, canvas: &mut impl Canvas, characters: &Characters) -> fmt::Result {
        let Self { drawing, grid, board, .. } = *self;
        // The corners of a square symbol must stay inside a hexagon.
        let cell = board.scaled(if board.hexagons.is_some() { 0.85 } else { 1.0 });
        if grid.special_tiles() > 0 {
            for pos in grid.positions() {
                if let (Some(hexagons), Tile::Arrow(side)) = (self.hexagons(), grid.tile(pos)) {
                    hexagons.paint_arrow(canvas, pos, side)?;
                    continue;
                }
                let Some(symbol) = Symbol::of(grid.tile(pos)) else { continue };
                let digit = (symbol == Symbol::Portal).then(|| characters.tile(pos));
                self.paint_symbol(canvas, (pos, symbol), cell, digit.map(|it| (it.into(), INK)))?;
            }
        }
        if let Some(film) = &self.film {
            film.latecomers().try_for_each(|it| self.paint_symbol(canvas, it, cell, None))?;
            return self.paint_fixed_props(canvas);
        }
        for pos in drawing.decisions.iter() {
            Symbol::Decision.paint(canvas, board.center(pos), cell)?;
        }
        self.paint_fixed_props(canvas)?;
        route::paint_lines(canvas, drawing, &self.movers, board)?;
        paint_traps(canvas, drawing.traps.iter().map(|pos| board.center(pos)), cell)?;
        // A line must not hide a letter.
        for (pos, prop) in grid.props().filter(|(_, prop)| prop.letter().is_some()) {
            self.paint_prop(canvas, pos, prop)?;
        }
        Ok(())
    }

    fn paint_fixed_props(&self, canvas: &mut impl Canvas) -> fmt::Result {
        let is_now =
            |prop: Prop| prop != Prop::Crate && (prop.letter().is_none() || self.film.is_some());
        for (pos, set) in self.grid.prop_sets() {
            let mut fixed = Vec::from_iter(set.iter().filter(|&prop| is_now(prop)));
            fixed.sort_by_key(|&prop| props::depth(prop));
            fixed.into_iter().try_for_each(|prop| self.paint_prop(canvas, pos, prop))?;
        }
        Ok(())
    }

    fn paint_prop(&self, canvas: &mut impl Canvas, pos: Pos, prop: Prop) -> fmt::Result {
        // Where one crate moves it needs no number.
        let crates = self.movers.all.iter().filter_map(|it| Some((it.start, it.crate_number?)));
        let is_numbered = prop == Prop::Crate && crates.clone().nth(1).is_some();
        let number =
            crates.filter(|&(start, _)| is_numbered && start == pos).map(|it| it.1.to_string());
        let label = prop.letter().map(|it| printable(it).into()).into_iter().chain(number).next();
        let label = label.map(|label| (label, props::letter_color(prop)));
        self.paint_symbol(canvas, (pos, Symbol::Prop(prop)), self.board.scaled(1.0), label)
    }

    /// With its label, and in a film with its cue.
    fn paint_symbol<C: Canvas>(
        &self,
        canvas: &mut C,
        (pos, symbol): (Pos, Symbol),
        size: f32,
        label: Option<(String, Color)>,
    ) -> fmt::Result {
        let board = self.board;
        let paint = |canvas: &mut C| {
            symbol.paint(canvas, board.center(pos), size)?;
            let Some((text, color)) = label.filter(|_| board.has_letters()) else { return Ok(()) };
            let size = if board.square >= LARGE_CELL { TextSize::Double } else { TextSize::Usual };
            canvas.sized_text(board.center(pos), &text, size, color)
        };
        match self.film.as_ref().and_then(|film| Some((film.cue((pos, symbol))?, film.seconds))) {
            Some((cue, seconds)) => canvas.animate(cue, seconds, board, paint),
            None => paint(canvas),
        }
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
        for (pos, prop) in grid.props() {
            let square = Pos::new(pos.row / board.span, pos.col / board.span);
            canvas.rects([board.squares(square, 1, 1)].into_iter(), props::fill(prop))?;
        }
        fill_set(canvas, Symbol::Trap, &drawing.traps)?;
        route::paint_lines(canvas, drawing, &self.movers, board)?;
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
            // What moves takes only its own name along.
            let letter = match symbol {
                Symbol::Mark if self.film.is_some() => grid.mark(pos).map(printable),
                Symbol::Goal if self.film.is_some() && grid.start() == Some(pos) => Some('G'),
                _ => characters.mark(pos),
            };
            self.paint_symbol(
                canvas,
                (pos, symbol),
                size,
                letter.map(|it| (it.into(), letter_color)),
            )
        };
        if !are_few && !board.has_shapes() {
            self.fill(canvas, TILE, Vote::Any, |pos| grid.mark(pos).is_some())?;
            self.fill(canvas, ROUTE, Vote::Any, |pos| grid.is_goal(pos))?;
        } else {
            let marks = grid.marked().map(|pos| (pos, Symbol::Mark));
            let mut all = Vec::from_iter(marks.chain(grid.goals().map(|pos| (pos, Symbol::Goal))));
            if self.film.is_some() {
                // Pieces slide over goals.
                all.reverse();
            }
            all.into_iter().try_for_each(|(pos, symbol)| paint(canvas, pos, symbol, INK))?;
        }
        if board.has_shapes() || self.film.is_some() {
            grid.cells_with(Prop::Crate)
                .try_for_each(|pos| self.paint_prop(canvas, pos, Prop::Crate))?;
        }
        // A route may begin where the grid marks nothing, and a film must have something to move.
        let unmarked = self.movers.all.iter().filter(|mover| {
            let is_marked = grid.start() == Some(mover.start) || grid.mark(mover.start).is_some();
            self.film.is_some() && mover.crate_number.is_none() && !is_marked
        });
        let mut starts = grid.start().into_iter().chain(unmarked.map(|mover| mover.start));
        starts.try_for_each(|start| paint(canvas, start, Symbol::Start, PAPER))
    }
}

fn enlarges_marks(drawing: &Drawing, board: Board) -> bool {
    !board.has_letters() && !drawing.is_sized_puzzle()
}
