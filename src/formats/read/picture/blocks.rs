//! Fitting a picture whose walls are whole cells.

use std::ops::Range;

use super::axes::{Area, Axes};
use super::ink::{Ink, dark_share};
use super::reading::{Differences, Found, Reading};
use super::rulers::{self, Point};
use super::{shape, tiny};
use crate::error::Result;
use crate::formats::read::fit::{Fit, Ruler};
use crate::grid::{Grid, Pos};
use crate::memory::{self, TryGrow};

/// Smaller cells are found by [`tiny`](super::tiny).
const LEAST_PITCH: f64 = 1.95;

/// From these sizes of cell, in pixels, an even middle is evidence of a block.
const TELLING_SOFT_PITCH: f64 = 2.9;
const TELLING_CRISP_PITCH: f64 = 4.0;

/// From this size, what lies between two cells can be told from what lies in them.
const LEAST_SEAMED_PITCH: f64 = 7.0;

/// So many cells may hold a letter, among at least so many more that hold none.
const MOST_INKED: usize = 3;
const CELLS_FOR_EACH_INKED: usize = 30;

/// The coarsest blocks that fill the area.
pub(super) fn find(ink: Ink, area: &Area) -> Result<Found> {
    let edges = ink.edges(area)?;
    if ink.is_crisp
        && tiny::has_tiny_cells(&edges)
        && let Some((rulers, grid)) = tiny::find(ink, area, &edges)?
        && shape::is_framed(&grid)
        && shape::is_drawn_finer(&grid) != [true; 2]
    {
        return Ok(Found::Reading(Reading::of_blocks(rulers, grid).into()));
    }
    let points = Axes {
        across: points(&edges.across, &area.across)?,
        down: points(&edges.down, &area.down)?,
    };
    let rulers_for = |points, span: &Range<usize>| {
        rulers::agreeing(points, span.start as f64..span.end as f64, LEAST_PITCH, 0.55)
    };
    let rulers = Axes {
        across: rulers_for(&points.across, &area.across),
        down: rulers_for(&points.down, &area.down),
    };
    let mut found = Found::Nothing;
    for pair in rulers::pairs(&rulers) {
        if !is_telling(ink, &pair.across, &edges.across)
            || !is_telling(ink, &pair.down, &edges.down)
        {
            continue;
        }
        if *area == ink.whole()
            && !(fills(pair.across, &points.across, &area.across)
                && fills(pair.down, &points.down, &area.down))
        {
            continue;
        }
        match (compare(ink, pair, area, &edges)?, &found) {
            (Found::Reading(reading), _) if is_final(&reading, &found) => {
                return Ok(Found::Reading(reading));
            }

            (Found::Reading(reading), _)
                if reading.inked.is_empty()
                    && !(lie_on_ticks(&points.across, reading.fit.across)
                        && lie_on_ticks(&points.down, reading.fit.down)) => {}
            (Found::Reading(reading), Found::Reading(earlier))
                if reading.inked.is_empty() && !earlier.inked.is_empty() =>
            {
                found = Found::Reading(reading)
            }
            (other, Found::Nothing) | (other @ Found::Reading(_), Found::Miss(_)) => found = other,
            _ => {}
        }
    }
    Ok(found)
}

/// What looks like a letter may be a wall of a finer grid. And cells that are not quite square may
/// be a near miss of a maze of corridors.
fn is_final(Reading { fit, grid, inked, .. }: &Reading, found: &Found) -> bool {
    let is_first = !matches!(found, Found::Reading(earlier) if earlier.inked.is_empty());
    let is_square = (fit.across.pitch - fit.down.pitch).abs() < 0.03 * fit.least_pitch();
    inked.is_empty()
        && (is_first && is_square || shape::regularity(grid, |post| !grid.is_open(post)) == 1.0)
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

fn points(edges: &[u32], span: &Range<usize>) -> Result<Vec<Point>> {
    let seen = span.clone().zip(edges).filter(|&(_, &count)| count > 0);
    memory::collect(seen.map(|(at, &count)| Point { at: at as f64, weight: count.into() }))
}

/// Whether the cells, as the edges between them lie, end where the picture does. If not, its margin
/// is only nearly some cells wide.
fn fills(ruler: Ruler, points: &[Point], span: &Range<usize>) -> bool {
    let ruler = rulers::refined(ruler, points);
    let play = 0.9 + ruler.pitch / 16.0;
    (ruler.start - span.start as f64).abs() <= play
        && (ruler.at(ruler.cells as f64) - span.end as f64).abs() <= play
}

fn lie_on_ticks(points: &[Point], ruler: Ruler) -> bool {
    let ruler = rulers::refined(ruler, points);
    let is_off = |point: &&Point| {
        let cells = (point.at - ruler.start) / ruler.pitch;
        (cells - cells.round()).abs() * ruler.pitch > (ruler.pitch / 10.0).max(1.0)
    };
    let weight = |point: &Point| point.weight;
    10.0 * points.iter().filter(is_off).map(weight).sum::<f64>() <= points.iter().map(weight).sum()
}

/// The middle of each cell, which soft edges and the lines between tiles do not reach.
fn cores(ruler: &Ruler, span: &Range<usize>) -> Result<Vec<Range<usize>>> {
    let share = if ruler.pitch < LEAST_SEAMED_PITCH { 0.2 } else { 0.32 };
    let reach = (share * ruler.pitch).min(ruler.pitch / 2.0 - 1.0);
    let core = |cell| {
        let pixels = ruler.pixels_near(cell as f64 + 0.5, reach);
        pixels.start.min(span.end - 1)..pixels.end.min(span.end)
    };
    memory::collect((0..ruler.cells).map(core))
}

/// Takes each cell for what its core mostly is, and then holds the picture against that grid.
fn compare(ink: Ink, rulers: Axes<Ruler>, area: &Area, edges: &Axes<Vec<u32>>) -> Result<Found> {
    let cores = Axes {
        across: cores(&rulers.across, &area.across)?,
        down: cores(&rulers.down, &area.down)?,
    };
    let (rows, cols) = (cores.down.len(), cores.across.len());
    let has_seams = rulers.across.pitch.min(rulers.down.pitch) >= LEAST_SEAMED_PITCH;
    let most_inked = if has_seams { MOST_INKED.min(rows * cols / CELLS_FOR_EACH_INKED) } else { 0 };
    let most_differences = if has_seams { rows * cols / 10 } else { 0 };

    let mut walls: Vec<bool> = Vec::new();
    let mut inked = Vec::new();
    let mut differences = Differences::default();
    let mut seams = Seams::default();
    for (row, ys) in cores.down.iter().enumerate() {
        let counts = ink.in_columns(ys.clone())?;
        walls.try_reserve(cols).map_err(memory::refused)?;
        for (col, xs) in cores.across.iter().enumerate() {
            let share = dark_share(&counts, xs.clone(), ys.len());
            walls.push(share > 0.5);
            match share.min(1.0 - share) > ink.slack() {
                true if share < 0.45 && inked.len() < most_inked => inked.push(Pos::new(row, col)),
                true => {
                    differences.add(Pos::new(row, col), "a cell that is part wall and part floor")
                }
                false => {}
            }
        }
        if differences.count > most_differences {
            return Ok(Found::Nothing);
        }
        if has_seams {
            seams.add_row(ink, &cores, &walls, &counts)?;
        }
    }

    let grid = Grid::from_fn(rows, cols, |cell| walls[cell.row * cols + cell.col])?;
    let is_tiled = seams.compare(&grid, &mut differences);
    if !is_tiled
        && inked.is_empty()
        && differences.count == 0
        && !has_its_edges(ink, &rulers, &walls, edges)
    {
        return Ok(Found::Nothing);
    }
    let is_near =
        differences.count == 0 || differences.count <= most_differences && shape::is_framed(&grid);
    let [finer_rows, finer_cols] = shape::is_drawn_finer(&grid);
    let is_oblong = Fit::new(rulers.across, rulers.down, false).is_oblong();
    let is_too_fine =
        (finer_rows || finer_cols) && (is_oblong || !has_seams || !ink.is_crisp && !is_tiled);
    if !is_near || is_too_fine {
        return Ok(Found::Nothing);
    }
    Ok(differences.or(Reading { inked, ..Reading::of_blocks(rulers, grid) }))
}

/// Whatever stands between the cores was not sampled, but its edges were counted.
fn has_its_edges(ink: Ink, rulers: &Axes<Ruler>, walls: &[bool], edges: &Axes<Vec<u32>>) -> bool {
    let cols = rulers.across.cells;
    let changes = |cells: &[bool], apart: usize| {
        cells.iter().zip(&cells[apart..]).filter(|(a, b)| a != b).count()
    };
    let accounts_for = |edges: &[u32], changes: usize, side: f64| {
        let seen = edges.iter().map(|&count| f64::from(count)).sum::<f64>();
        // Large cells have been compared closely, and may lie under the lines of a plot.
        let most = if side < LEAST_SEAMED_PITCH { ink.slack() } else { 0.6 };
        (-ink.slack() * seen..=most * seen).contains(&(seen - changes as f64 * side))
    };
    accounts_for(
        &edges.across,
        walls.chunks(cols).map(|row| changes(row, 1)).sum(),
        rulers.down.pitch,
    ) && accounts_for(&edges.down, changes(walls, cols), rulers.across.pitch)
}

/// What lies between two cells of one kind: nothing, or else a grid line between every such two.
#[derive(Default)]
struct Seams {
    /// For floor and for wall, how many there are.
    counts: [usize; 2],
    /// Likewise, the second cell of each that a line of the other tone runs along.
    lined: [Vec<Pos>; 2],
}

impl Seams {
    /// Adds those to the left of and above the last row of `walls`, whose dark pixels are counted.
    fn add_row(
        &mut self,
        ink: Ink,
        cores: &Axes<Vec<Range<usize>>>,
        walls: &[bool],
        counts: &[u32],
    ) -> Result<()> {
        let cols = cores.across.len();
        let row = walls.len() / cols - 1;
        let is_wall = |row: usize, col: usize| walls[row * cols + col];
        let height = cores.down[row].len();
        for col in (1..cols).filter(|&col| is_wall(row, col) == is_wall(row, col - 1)) {
            let between = cores.across[col - 1].end..cores.across[col].start;
            let shares = counts[between].iter().map(|&dark| f64::from(dark) / height as f64);
            self.add(Pos::new(row, col), is_wall(row, col), shares)?;
        }
        let Some(above) = row.checked_sub(1) else { return Ok(()) };
        let between = Vec::from_iter(ink.sheet.runs(cores.down[above].end..cores.down[row].start));
        for col in (0..cols).filter(|&col| is_wall(row, col) == is_wall(above, col)) {
            let xs = &cores.across[col];
            let dark =
                |tones: &[u8]| tones[xs.clone()].iter().filter(|&&it| it < ink.threshold).count();
            let shares = between.iter().map(|(tones, _)| dark(tones) as f64 / xs.len() as f64);
            self.add(Pos::new(row, col), is_wall(row, col), shares)?;
        }
        Ok(())
    }

    fn add(
        &mut self,
        cell: Pos,
        is_wall: bool,
        mut dark_shares: impl Iterator<Item = f64>,
    ) -> Result<()> {
        self.counts[usize::from(is_wall)] += 1;
        if dark_shares.any(|share| (share > 0.5) != is_wall) {
            self.lined[usize::from(is_wall)].try_push(cell)?;
        }
        Ok(())
    }

    /// Also tells whether the cells are tiles between grid lines.
    fn compare(&self, grid: &Grid, differences: &mut Differences) -> bool {
        let [on_floor, on_walls] =
            [0, 1].map(|kind| self.lined[kind].len() as f64 / self.counts[kind].max(1) as f64);
        // A faint grid line shows in only some places. So do the walls of rooms that were taken for blocks.
        let is_ruled = on_walls > 0.9
            || on_walls > 0.2
                && grid.cells() >= 49
                && shape::regularity(grid, |post| !grid.is_open(post)) == 1.0;
        if on_floor <= 0.9 {
            self.lined[0].iter().for_each(|&cell| differences.add(cell, "a line across the floor"));
        }
        if !is_ruled {
            self.lined[1]
                .iter()
                .for_each(|&cell| differences.add(cell, "a crack between two walls"));
        }
        on_floor > 0.9 || is_ruled
    }
}
