//! Fitting a picture whose walls are whole cells.

use std::ops::Range;

use super::axes::{Area, Axes};
use super::ink::{Ink, dark_share};
use super::rulers::{self, Candidate, Point};
use super::tiny;
use crate::error::Result;
use crate::formats::read::fit::{Fit, Ruler};
use crate::grid::{Direction, Grid, Pos};
use crate::memory;

/// Smaller cells are found by [`tiny`](super::tiny).
const LEAST_PITCH: f64 = 1.95;

/// From these sizes of cell, in pixels, an even middle is evidence of a block.
const TELLING_SOFT_PITCH: f64 = 2.9;
const TELLING_CRISP_PITCH: f64 = 4.0;

/// A side with this share of walls is a frame. The rest allows for openings.
const FRAME_SHARE: f64 = 0.65;

pub(super) struct Blocks {
    pub fit: Fit,
    pub grid: Grid,
}

/// The coarsest blocks that fill the area.
pub(super) fn find(ink: Ink, area: &Area) -> Result<Option<Blocks>> {
    let edges = ink.edges(area)?;
    if ink.is_crisp
        && tiny::has_tiny_cells(&edges)
        && let Some((rulers, grid)) = tiny::find(ink, area, &edges)?
    {
        let blocks = Blocks::new(rulers, grid);
        return Ok(blocks.is_framed().then_some(blocks));
    }
    let rulers = Axes {
        across: rulers_for(&edges.across, &area.across)?,
        down: rulers_for(&edges.down, &area.down)?,
    };
    for pair in rulers::pairs(&rulers) {
        if !is_telling(ink, &pair.across, &edges.across)
            || !is_telling(ink, &pair.down, &edges.down)
        {
            continue;
        }
        let cores = Axes {
            across: cores(&pair.across, &area.across)?,
            down: cores(&pair.down, &area.down)?,
        };
        let Some((grid, boundaries)) = sample(ink, &cores)? else { continue };
        // Whatever stands between the cores was not sampled, but its edges were counted.
        let accounts_for = |edges: &[u32], boundaries: usize, side: f64| {
            let seen = edges.iter().map(|&count| f64::from(count)).sum::<f64>();
            (seen - boundaries as f64 * side).abs() <= ink.slack() * seen
        };
        if accounts_for(&edges.across, boundaries.across, pair.down.pitch)
            && accounts_for(&edges.down, boundaries.down, pair.across.pitch)
        {
            return Ok(Some(Blocks::new(pair, grid)));
        }
    }
    Ok(None)
}

/// Nearly any picture can be cut into cells so small that the middle of each is one tone. So small
/// cells count only if the picture is crisp and every edge is on a tick.
fn is_telling(ink: Ink, ruler: &Ruler, edges: &[u32]) -> bool {
    if !ink.is_crisp {
        return ruler.pitch >= TELLING_SOFT_PITCH;
    }
    let places = (0..edges.len()).filter(|&at| edges[at] > 0);
    ruler.pitch >= TELLING_CRISP_PITCH || tiny::rounding_shift(places, ruler.pitch).is_some()
}

fn rulers_for(edges: &[u32], span: &Range<usize>) -> Result<Vec<Candidate>> {
    let seen = span.clone().zip(edges).filter(|&(_, &count)| count > 0);
    let points =
        memory::collect(seen.map(|(at, &count)| Point { at: at as f64, weight: count.into() }))?;
    Ok(rulers::agreeing(&points, span.start as f64..span.end as f64, LEAST_PITCH))
}

/// The middle of each cell, which soft edges do not reach.
fn cores(ruler: &Ruler, span: &Range<usize>) -> Result<Vec<Range<usize>>> {
    let reach = (ruler.pitch / 5.0).min(ruler.pitch / 2.0 - 1.0);
    let core = |cell| {
        let pixels = ruler.pixels_near(cell as f64 + 0.5, reach);
        pixels.start.min(span.end - 1)..pixels.end.min(span.end)
    };
    memory::collect((0..ruler.cells).map(core))
}

/// The grid, and how often a wall meets floor along each axis; unless a core is neither.
fn sample(ink: Ink, cores: &Axes<Vec<Range<usize>>>) -> Result<Option<(Grid, Axes<usize>)>> {
    let cols = cores.across.len();
    let mut walls: Vec<bool> = Vec::new();
    for ys in &cores.down {
        let counts = ink.in_columns(ys.clone())?;
        walls.try_reserve(cols).map_err(memory::refused)?;
        for xs in &cores.across {
            let share = dark_share(&counts, xs.clone(), ys.len());
            if share.min(1.0 - share) > ink.slack() {
                return Ok(None);
            }
            walls.push(share > 0.5);
        }
    }
    let differences = |cells: &[bool], apart: usize| {
        cells.iter().zip(&cells[apart..]).filter(|(a, b)| a != b).count()
    };
    let boundaries = Axes {
        across: walls.chunks(cols).map(|row| differences(row, 1)).sum(),
        down: differences(&walls, cols),
    };
    let grid = Grid::from_fn(cores.down.len(), cols, |cell| walls[cell.row * cols + cell.col])?;
    Ok(Some((grid, boundaries)))
}

impl Blocks {
    fn new(Axes { across, down }: Axes<Ruler>, grid: Grid) -> Self {
        Self { fit: Fit { across, down, has_lines: false }, grid }
    }

    fn cells_along(&self, side: Direction) -> usize {
        if side.is_vertical() { self.grid.cols() } else { self.grid.rows() }
    }

    /// The share of walls in the row or column that lies `depth` cells in from this side.
    pub fn wall_share(&self, side: Direction, depth: usize) -> f64 {
        let last_row = self.grid.rows() - 1;
        let last_col = self.grid.cols() - 1;
        let cell = |along| match side {
            Direction::Up => Pos::new(depth, along),
            Direction::Down => Pos::new(last_row.saturating_sub(depth), along),
            Direction::Left => Pos::new(along, depth),
            Direction::Right => Pos::new(along, last_col.saturating_sub(depth)),
        };
        let length = self.cells_along(side);
        let walls = (0..length).filter(|&along| !self.grid.is_open(cell(along))).count();
        walls as f64 / length as f64
    }

    fn has_frame_on(&self, side: Direction) -> bool {
        self.wall_share(side, 0) >= FRAME_SHARE
    }

    /// Whether the second ring of cells is all wall or all floor along each side.
    pub fn is_plain_inside_frame(&self) -> bool {
        Direction::ALL.into_iter().all(|side| {
            let length = self.cells_along(side);
            let share = self.wall_share(side, 1);
            // The frame itself takes the cell at each end.
            share == 1.0 || share * (length as f64) < 2.5
        })
    }

    pub fn is_framed(&self) -> bool {
        let has_an_inside = self.grid.rows().min(self.grid.cols()) >= 3;
        has_an_inside && Direction::ALL.into_iter().all(|side| self.has_frame_on(side))
    }

    /// With a wall along each side that has more than one gap: a dark margin hides the frame.
    pub fn with_frame(self) -> Result<Self> {
        let added = |side: Direction| {
            let gaps = (1.0 - self.wall_share(side, 0)) * self.cells_along(side) as f64;
            usize::from(gaps > 1.5)
        };
        let grown = |ruler: Ruler, before: usize, after: usize| Ruler {
            start: ruler.at(-(before as f64)),
            cells: before + ruler.cells + after,
            ..ruler
        };
        let top = added(Direction::Up);
        let left = added(Direction::Left);
        let across = grown(self.fit.across, left, added(Direction::Right));
        let down = grown(self.fit.down, top, added(Direction::Down));
        let grid = Grid::from_fn(down.cells, across.cells, |cell| {
            cell.row < top
                || cell.col < left
                || !self.grid.is_open((cell.row - top, cell.col - left))
        })?;
        Ok(Self::new(Axes { across, down }, grid))
    }
}
