//! What the picture shows round a fitted grid. A wrong fit leaves a part of the maze outside.

use super::colour::{ALIKE, Colour};
use super::pixels::Pixels;
use super::reading::Reading;
use super::shape;
use crate::grid::{Direction, Pos};

/// So many walls tell how they are drawn.
const SAMPLES: usize = 64;

pub(super) struct Surroundings<'a> {
    pub pixels: &'a Pixels,
    pub is_crisp: bool,
    pub wall: Colour,
    pub reading: &'a Reading,
}

impl Surroundings<'_> {
    fn paper(&self) -> Colour {
        Colour::of(self.pixels.rgb(0, 0))
    }

    /// `None` outside the picture.
    fn colour(&self, cell: Pos, place: [f64; 2]) -> Option<Colour> {
        let [x, y] = self.reading.fit.pixel(cell, place);
        let is_inside = (0.0..self.pixels.width as f64).contains(&x)
            && (0.0..self.pixels.height as f64).contains(&y);
        is_inside.then(|| self.pixels.colour_near([x, y]))
    }

    /// The colour at a place in the cell that would lie beyond this one.
    fn beyond(&self, cell: Pos, side: Direction, [across, down]: [f64; 2]) -> Option<Colour> {
        let place = match side {
            Direction::Up => [across, down - 1.0],
            Direction::Down => [across, down + 1.0],
            Direction::Left => [across - 1.0, down],
            Direction::Right => [across + 1.0, down],
        };
        self.colour(cell, place)
    }

    pub fn has_margin(&self) -> bool {
        let area = self.reading.fit.area();
        area.across.len() + 2 < self.pixels.width || area.down.len() + 2 < self.pixels.height
    }

    pub fn is_in_wall_colour(&self) -> bool {
        self.has_margin() && self.paper().distance(self.wall) < 2.0 * ALIKE
    }

    /// Whether the grid is only a speck in the picture.
    pub fn is_detail(&self) -> bool {
        let area = self.reading.fit.area();
        12 * area.across.len() * area.down.len() < self.pixels.width * self.pixels.height
    }

    /// Whether much else than paper lies just outside.
    pub fn is_cluttered(&self) -> bool {
        let grid = &self.reading.grid;
        let cells = Direction::ALL
            .into_iter()
            .flat_map(|side| shape::along(grid, side).map(move |cell| (cell, side)));
        let is_drawn_on = |&(cell, side): &(Pos, Direction)| {
            let mut colours =
                [0.3, 0.5, 0.7].into_iter().filter_map(|share| self.beyond(cell, side, [share; 2]));
            colours.any(|it| it.distance(self.paper()) > 2.0 * ALIKE)
        };
        3 * cells.clone().filter(is_drawn_on).count() > cells.count()
    }

    /// Whether a ring of floor, one cell wide, stands between the grid and the paper. That is the
    /// frame of the same maze with wall and floor exchanged.
    pub fn is_inside_a_frame(&self, floor: Colour) -> bool {
        let Reading { fit, grid, .. } = self.reading;
        let (rows, cols) = (grid.rows() as f64, grid.cols() as f64);
        let corners = |out: f64| {
            let places =
                [[-out, -out], [cols + out, -out], [-out, rows + out], [cols + out, rows + out]];
            places.map(|place| fit.pixel(Pos::default(), place))
        };
        let is_floor = |at| self.pixels.colour_near(at).distance(floor) < 2.0 * ALIKE;
        corners(0.6).into_iter().all(is_floor) && !corners(1.4).into_iter().any(is_floor)
    }

    /// Whether a few blocks in the colour of the walls stand just outside. They are the ways in of
    /// the same maze with wall and floor exchanged.
    pub fn has_blocks_outside(&self) -> bool {
        Direction::ALL.into_iter().any(|side| {
            let is_block = |&cell: &Pos| {
                let corners = [[0.3, 0.3], [0.3, 0.7], [0.7, 0.3], [0.7, 0.7]];
                corners.into_iter().all(|place| {
                    self.beyond(cell, side, place)
                        .is_some_and(|it| it.distance(self.wall) < 2.0 * ALIKE)
                })
            };
            let cells = shape::along(&self.reading.grid, side);
            (1..cells.len().div_ceil(2)).contains(&cells.filter(is_block).count())
        })
    }

    /// Whether the walls between rooms are more like their colour than both rooms are. The soft
    /// edge between two other colours is not.
    pub fn lines_stand_out(&self) -> bool {
        let Reading { fit, grid, .. } = self.reading;
        let pixel = 1.0 / fit.least_pitch();
        let stands_out = |&(cell, way): &(Pos, Direction)| {
            let side = if matches!(way, Direction::Up | Direction::Left) { 0.0 } else { 1.0 };
            let unlike = |off: f64| {
                let place = if way.is_vertical() { [0.5, side + off] } else { [side + off, 0.5] };
                self.colour(cell, place).map_or(f32::MAX, |it| it.distance(self.wall))
            };
            [-pixel, 0.0, pixel]
                .map(unlike)
                .iter()
                .any(|&on| on + ALIKE / 2.0 < unlike(-0.4).min(unlike(0.4)))
        };
        let walls = Vec::from_iter(grid.thin_walls().take(SAMPLES));
        2 * walls.iter().filter(|wall| stands_out(wall)).count() >= walls.len()
    }
}
