//! What a picture shows, and where.

use std::collections::BTreeMap;
use std::fmt;

use super::canvas::{Canvas, Color, LETTER, Point, Rect};
use super::palette::{FLOOR, INK, PAPER, ROUTE, RULING, SAND, SHADES, TILE, floor_color};
use super::shapes::{arrowhead, cross, diamond, square};
use super::{Drawing, key};
use crate::formats::write::Characters;
use crate::grid::{Direction, Grid, Pos, Tile};

const LARGEST_CELL: usize = 44;
/// Cells shrink so that the longer side stays within this many pixels.
const USUAL_SIDE: usize = 2048;
/// Smaller cells have no room for text.
const LETTERED_CELL: usize = 20;
const BAND: usize = 28;

pub(super) struct Scene<'a> {
    drawing: &'a Drawing<'a>,
    grid: &'a Grid,
    cell: usize,
    frame: usize,
    /// The top left corner of the cells.
    origin: [usize; 2],
    pub width: usize,
    pub height: usize,
}

impl<'a> Scene<'a> {
    pub fn of(drawing: &'a Drawing) -> Self {
        let grid = drawing.grid;
        let smallest = if grid.has_thin_walls() { 3 } else { 1 };
        let cell = (USUAL_SIDE / grid.rows().max(grid.cols())).clamp(smallest, LARGEST_CELL);
        let frame = cell.div_ceil(12);
        let key = key::width(drawing);
        let title = (drawing.title.chars().count() * LETTER[0] as usize + BAND).min(USUAL_SIDE);
        let [top, bottom] =
            [!drawing.title.is_empty(), key > 0].map(|shown| usize::from(shown) * BAND);

        let board = grid.cols() * cell + 2 * frame;
        let width = board.max(title).max(key);
        let origin = [(width - board) / 2 + frame, top + frame];
        Self {
            drawing,
            grid,
            cell,
            frame,
            origin,
            width,
            height: top + grid.rows() * cell + 2 * frame + bottom,
        }
    }

    pub fn paint(&self, canvas: &mut impl Canvas) -> fmt::Result {
        canvas.rects(
            [Rect { x: 0, y: 0, width: self.width, height: self.height }].into_iter(),
            PAPER,
        )?;
        self.paint_board(canvas)?;
        let characters = Characters::of(self.grid);
        for pos in
            self.grid.positions().take(if self.grid.special_tiles() > 0 { usize::MAX } else { 0 })
        {
            self.paint_tile(canvas, pos, &characters)?;
        }
        for pos in self.drawing.decisions.iter() {
            diamond(canvas, self.center(pos), self.scaled(0.46))?;
        }
        let links = self.drawing.links().map(|link| link.map(|pos| self.center(pos)));
        canvas.strokes(joined(links), self.scaled(0.11).max(1.0), ROUTE)?;
        for pos in self.drawing.traps.iter() {
            cross(canvas, self.center(pos), self.scaled(0.2))?;
        }
        for pos in self.grid.marked().chain(self.grid.goals()).chain(self.grid.start()) {
            self.paint_mark(canvas, pos, &characters)?;
        }
        self.paint_numbers(canvas)?;
        self.paint_captions(canvas)
    }

    fn scaled(&self, cells: f32) -> f32 {
        self.cell as f32 * cells
    }

    fn center(&self, pos: Pos) -> Point {
        let Rect { x, y, .. } = self.block(pos, 1, 1);
        [x, y].map(|edge| edge as f32 + self.scaled(0.5))
    }

    fn block(&self, first: Pos, rows: usize, cols: usize) -> Rect {
        let (x, y) =
            (self.origin[0] + first.col * self.cell, self.origin[1] + first.row * self.cell);
        Rect { x, y, width: cols * self.cell, height: rows * self.cell }
    }

    fn paint_board(&self, canvas: &mut impl Canvas) -> fmt::Result {
        let (grid, frame) = (self.grid, self.frame);
        let board = self.block(Pos::default(), grid.rows(), grid.cols());
        canvas.rects([grown(board, frame, frame)].into_iter(), INK)?;
        canvas.rects([board].into_iter(), FLOOR)?;
        self.paint_weights(canvas)?;
        if self.cell >= 8 {
            let across = (1..grid.rows()).map(|row| self.block(Pos::new(row, 0), 0, grid.cols()));
            let down = (1..grid.cols()).map(|col| self.block(Pos::new(0, col), grid.rows(), 0));
            canvas.rects(
                across
                    .map(|line| Rect { height: 1, ..line })
                    .chain(down.map(|line| Rect { width: 1, ..line })),
                RULING,
            )?;
        }

        let runs = self.runs(|pos| grid.tile(pos) == Tile::Wall);
        let thin = grid.thin_walls().map(|(pos, side)| {
            let line = self.block(
                pos.ahead(side, 1),
                usize::from(!side.is_vertical()),
                usize::from(side.is_vertical()),
            );
            grown(line, frame / 2, frame.div_ceil(2))
        });
        canvas.rects(runs.chain(thin), INK)
    }

    /// One block for each stretch of a row whose cells pass the test.
    fn runs(&self, test: impl Fn(Pos) -> bool + Copy) -> impl Iterator<Item = Rect> {
        let passes = move |pos: Pos| self.grid.contains(pos) && test(pos);
        let is_first = move |&pos: &Pos| passes(pos) && !passes(pos.ahead(Direction::Left, 1));
        self.grid.positions().filter(is_first).map(move |first| {
            let cells = (0..).take_while(|&cells| passes(first.ahead(Direction::Right, cells)));
            self.block(first, 1, cells.count())
        })
    }

    fn paint_weights(&self, canvas: &mut impl Canvas) -> fmt::Result {
        if self.drawing.shading.is_none() {
            return Ok(());
        }
        for shade in 1..=SHADES {
            let mut runs = self.runs(|pos| self.drawing.shade(pos, SHADES) == shade).peekable();
            if runs.peek().is_some() {
                canvas.rects(runs, floor_color(shade))?;
            }
        }
        Ok(())
    }

    fn paint_tile(
        &self,
        canvas: &mut impl Canvas,
        pos: Pos,
        characters: &Characters,
    ) -> fmt::Result {
        let center = self.center(pos);
        match self.grid.tile(pos) {
            Tile::Open | Tile::Wall => Ok(()),
            Tile::Stop => {
                canvas.polygon(&square(center, self.scaled(0.42)), TILE)?;
                canvas.polygon(&square(center, self.scaled(0.39)), SAND)
            }
            Tile::Pit => canvas.disc(center, self.scaled(0.4), INK),
            Tile::Arrow(direction) => {
                let (down, right) = direction.delta();
                canvas.polygon(
                    &arrowhead(center, [right as f32, down as f32], self.scaled(0.36)),
                    TILE,
                )
            }
            Tile::Portal(_) => {
                for (radius, color) in [(0.44, TILE), (0.39, PAPER), (0.34, TILE), (0.3, PAPER)] {
                    canvas.disc(center, self.scaled(radius), color)?;
                }
                self.letter(canvas, center, characters.tile(pos), INK)
            }
        }
    }

    fn paint_mark(
        &self,
        canvas: &mut impl Canvas,
        pos: Pos,
        characters: &Characters,
    ) -> fmt::Result {
        let (center, radius) =
            (self.center(pos), self.scaled(0.26).max(self.scaled(0.45).min(9.0)).max(2.0));
        let is_start = self.grid.start() == Some(pos);
        if is_start {
            canvas.disc(center, radius, ROUTE)?;
        } else {
            let is_goal = self.grid.is_goal(pos);
            canvas.polygon(&square(center, radius), if is_goal { ROUTE } else { TILE })?;
            canvas.polygon(&square(center, radius * if is_goal { 0.72 } else { 0.9 }), PAPER)?;
        }
        characters.mark(pos).map_or(Ok(()), |mark| {
            self.letter(canvas, center, mark, if is_start { PAPER } else { INK })
        })
    }

    fn letter(
        &self,
        canvas: &mut impl Canvas,
        center: Point,
        letter: char,
        color: Color,
    ) -> fmt::Result {
        if self.cell < LETTERED_CELL {
            Ok(())
        } else {
            canvas.text(center, letter.encode_utf8(&mut [0; 4]), color)
        }
    }

    /// A badge just past the start of each move, with a point that shows its way.
    fn paint_numbers(&self, canvas: &mut impl Canvas) -> fmt::Result {
        let mut badges_between = BTreeMap::new();
        for numbered in self.drawing.numbered_moves().filter(|_| self.cell >= LETTERED_CELL) {
            let (from, toward) = (self.center(numbered.from), self.center(numbered.toward));
            let length = (toward[0] - from[0]).hypot(toward[1] - from[1]).max(1.0);
            let way = [0, 1].map(|axis| (toward[axis] - from[axis]) / length);
            let along = |pixels: f32| [0, 1].map(|axis| from[axis] + way[axis] * pixels);
            let label = numbered.number.to_string();
            let radius = (label.len() as f32 * LETTER[0] / 2.0 + 2.5).max(8.5);
            // Where earlier moves set off between the same two cells, it stands further on.
            let cells = [numbered.from.min(numbered.toward), numbered.from.max(numbered.toward)];
            let earlier = badges_between.entry(cells).or_insert(0.0);
            let distance = self.scaled(0.5) + *earlier * 2.0 * radius;
            *earlier += 1.0;

            let center = along(distance);
            canvas.polygon(&arrowhead(along(distance + radius + 1.0), way, 8.0), ROUTE)?;
            canvas.disc(center, radius, ROUTE)?;
            canvas.disc(center, radius - 1.3, PAPER)?;
            canvas.text(center, &label, INK)?;
        }
        Ok(())
    }

    fn paint_captions(&self, canvas: &mut impl Canvas) -> fmt::Result {
        let title = &self.drawing.title;
        if !title.is_empty() {
            canvas.text([self.width as f32 / 2.0, BAND as f32 / 2.0], title, INK)?;
        }
        key::paint(canvas, self.drawing, self.height as f32 - BAND as f32 / 2.0)
    }
}

/// Joins strokes that go straight on into one.
fn joined(strokes: impl Iterator<Item = [Point; 2]>) -> impl Iterator<Item = [Point; 2]> {
    let change = |[from, to]: [Point; 2]| [to[0] - from[0], to[1] - from[1]];
    let mut strokes = strokes.peekable();
    std::iter::from_fn(move || {
        let first = strokes.next()?;
        let mut end = first[1];
        while let Some([_, further]) =
            strokes.next_if(|&next| next[0] == end && change(next) == change(first))
        {
            end = further;
        }
        Some([first[0], end])
    })
}

fn grown(rect: Rect, before: usize, after: usize) -> Rect {
    let Rect { x, y, width, height } = rect;
    Rect {
        x: x - before,
        y: y - before,
        width: width + before + after,
        height: height + before + after,
    }
}
