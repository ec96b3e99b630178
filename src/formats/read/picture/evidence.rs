//! The signs for and against a reading of blocks.

use super::doubt::{Bounds, Doubt, weigh};
use super::marks::Floor;
use super::reading::Reading;
use super::shape::{self, Parts};
use super::surroundings::Surroundings;
use crate::error::Result;
use crate::grid::{Direction, Grid, Pos};

/// In smaller cells, blur can turn a mark into a wall.
const LEAST_SURE_PITCH: f64 = 8.0;

pub(super) struct Evidence<'a> {
    reading: &'a Reading,
    grid: &'a Grid,
    floor: &'a Floor,
    around: &'a Surroundings<'a>,
    bounds: Bounds,
    regularity: f64,
    /// Whether it is a maze of corridors, which few wrong readings are.
    is_regular: bool,
    is_small: bool,
    is_framed: bool,
    /// The open cells of the border, and its walls. A corner counts twice.
    gaps: usize,
    border_walls: usize,
}

impl<'a> Evidence<'a> {
    pub fn of(
        reading: &'a Reading,
        floor: &'a Floor,
        around: &'a Surroundings,
        bounds: Bounds,
    ) -> Self {
        let grid = &reading.grid;
        let regularity = shape::regularity(grid, |post| !grid.is_open(post));
        let is_small = grid.rows().min(grid.cols()) < 5;
        // A few cells in the shape of a C are no sign that the walls are the light ones.
        let is_framed = shape::is_framed(grid) && !(reading.fit.has_light_walls && is_small);
        let gaps = Direction::ALL.into_iter().map(|side| shape::gaps_on(grid, side)).sum();
        let border_walls = 2 * (grid.rows() + grid.cols()) - gaps;
        Self {
            reading,
            grid,
            floor,
            around,
            bounds,
            regularity,
            is_regular: regularity == 1.0,
            is_small,
            is_framed,
            gaps,
            border_walls,
        }
    }

    /// `None` for a reading that is never chosen.
    pub fn doubt(&self) -> Result<Option<Doubt>> {
        let Self { floor, around, is_regular, .. } = *self;
        if self.grid.cells() < 3 || self.has_wrong_frame() || !is_regular && self.is_misread() {
            return Ok(None);
        }
        let is_light = self.reading.fit.has_light_walls;
        let (in_a_frame, has_ways_in) =
            (around.is_inside_a_frame(floor.colour), around.has_blocks_outside());

        // Walls that are taken for floor fall into many parts, and join no marks.
        let is_suspect = !is_regular || self.gaps > 2 || is_light || in_a_frame || has_ways_in;
        let parts = is_suspect.then(|| Parts::of(self.grid)).transpose()?;
        let joined = parts.as_ref().map_or(1.0, |parts| parts.largest_share);
        let joins_marks = match (&floor.marks[..], parts) {
            ([a, b], Some(parts)) => a.cell.manhattan(b.cell) > 2 && parts.join([a.cell, b.cell]),
            _ => false,
        };
        let shows_frame = self.is_framed && self.gaps <= 4 && self.bounds != Bounds::HiddenFrame;
        let is_loose = !is_regular && !shows_frame;
        let is_unlikely = is_loose && self.is_dense()
            || !joins_marks && (is_loose && is_light || self.has_floor_for_frame());
        let walled_in = floor.marks.iter().filter(|mark| self.is_walled_in(mark.cell)).count();

        let weight = self.doubt_of_border()
            + weigh(&[
                (is_light, if is_regular { 1.0 } else { 2.0 }),
                (!is_regular, 4.0),
                (!is_regular && joined < 0.4, 6.0),
                (is_regular && is_light && joined < 1.0 && !joins_marks, 2.0),
                (is_unlikely, 10.0),
                (true, 3.0 * walled_in as f32),
                (in_a_frame, 3.0),
                (has_ways_in, 4.0),
                (!self.reading.inked.is_empty(), 0.5),
            ]);
        let is_guess = is_unlikely
            || walled_in > 0 && (is_regular || is_loose)
            || !joins_marks && (in_a_frame || has_ways_in || self.has_mark_for_post());
        Ok(Some(Doubt { weight, is_guess }))
    }

    /// A maze has two marks or two ways in. A frame that shows neither may be a margin.
    fn doubt_of_border(&self) -> f32 {
        let may_be_margin = || self.grid.cells() < 400 || shape::has_double_side(self.grid);
        match (self.bounds, self.is_framed, self.gaps) {
            (Bounds::HiddenFrame, ..) => 2.0,
            (_, true, 0) if self.floor.marks.is_empty() && may_be_margin() => 0.75,
            (_, true, 0 | 2) => 0.0,
            (_, true, 1) => 0.75,
            (_, true, 3 | 4) => 1.5,
            (_, true, _) => 3.0,
            (Bounds::Crop, ..) => 6.0,
            _ => 4.0,
        }
    }

    /// Whether it lacks the frame that it needs, or some of the margin has been taken for that.
    fn has_wrong_frame(&self) -> bool {
        let holds_margin = || self.around.is_in_wall_colour() && shape::has_double_side(self.grid);
        match self.bounds {
            Bounds::Frame => !self.is_framed || holds_margin(),
            Bounds::HiddenFrame => holds_margin(),
            Bounds::Edge | Bounds::Crop => false,
        }
    }

    /// For a grid that is no maze of corridors.
    fn is_misread(&self) -> bool {
        let Self { grid, around, is_small, is_framed, .. } = *self;
        let fit = &self.reading.fit;
        let is_blurred = !around.is_crisp && fit.least_pitch() < LEAST_SURE_PITCH;
        let is_near_miss = is_blurred && (self.regularity > 0.93 || fit.is_oblong());
        let is_fragment = around.is_detail()
            || around.is_cluttered() && (!is_framed || is_small)
            || self.bounds == Bounds::HiddenFrame && is_small;
        let holds_margin = !is_small
            && match is_framed {
                true => self.lining() == 0 || fit.has_light_walls && shape::has_double_side(grid),
                false => !around.is_crisp && self.border_walls + self.lining() == 0,
            };
        let inner_walls =
            self.walls().saturating_sub(if is_framed { self.border_walls - 4 } else { 0 });
        let is_of_route = self.coloured() > 2 * inner_walls.max(1);
        is_near_miss
            || is_fragment
            || holds_margin
            || is_of_route
            || self.has_walls_of_two_colours()
    }

    fn walls(&self) -> usize {
        self.grid.positions().filter(|&cell| !self.grid.is_open(cell)).count()
    }

    /// The walls that stand just inside the border.
    fn lining(&self) -> usize {
        shape::ring(self.grid, 1).filter(|&cell| !self.grid.is_open(cell)).count()
    }

    /// The cells of a route or of shading.
    fn coloured(&self) -> usize {
        self.floor.coloured.len().saturating_sub(2)
    }

    /// Whether it is mostly wall. Coloured cells are floor in either reading, so they tell nothing.
    fn is_dense(&self) -> bool {
        let (walls, coloured) = (self.walls(), self.coloured());
        let bare = (self.grid.cells() - walls - coloured).max(coloured);
        if coloured > 0 { walls > bare } else { 2 * walls > 3 * bare }
    }

    /// Whether floor runs all round but for a wall or two, as a frame does but for its ways in.
    fn has_floor_for_frame(&self) -> bool {
        let Self { around, is_regular, border_walls, .. } = *self;
        !self.is_small
            && match self.is_framed {
                true => {
                    self.gaps == 0
                        && is_regular
                        && self.lining() == 2
                        && self.floor.marks.is_empty()
                }
                false if is_regular && border_walls > 0 => border_walls <= 2,
                false => {
                    self.bounds == Bounds::Edge
                        && border_walls <= 2
                        && (around.has_margin() || !around.is_crisp)
                }
            }
    }

    fn is_walled_in(&self, cell: Pos) -> bool {
        Direction::ALL.into_iter().all(|way| !self.grid.is_open(cell.ahead(way, 1)))
    }

    /// Whether a mark stands in the frame where a post should.
    fn has_mark_for_post(&self) -> bool {
        let mut posts = shape::ring(self.grid, 0).filter(|cell| cell.row % 2 + cell.col % 2 == 0);
        self.is_regular
            && self.is_framed
            && self.gaps > 2
            && posts.any(|post| self.floor.marks.iter().any(|mark| mark.cell == post))
    }

    /// Whether cells of a third colour stand where only walls do: on the posts, or round the border.
    fn has_walls_of_two_colours(&self) -> bool {
        let is_coloured = |cell| self.floor.coloured.binary_search(&cell).is_ok();
        let border = shape::ring(self.grid, 0);
        2 * border.clone().filter(|&cell| is_coloured(cell)).count() > border.count()
            || shape::regularity(self.grid, |post| !self.grid.is_open(post) || is_coloured(post))
                == 1.0
    }
}
