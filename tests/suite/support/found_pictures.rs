//! Pictures of known mazes, in the styles that people publish. A seed decides everything.

use std::io::Cursor;

use image::codecs::jpeg::JpegEncoder;
use image::imageops::{self, FilterType};
use image::{ImageFormat, Rgb, RgbImage};
use mazeroll::formats::Reader;
use mazeroll::{Direction, Grid, Pos};

use super::maps::Dice;

type Colour = [u8; 3];

const WHITE: Colour = [255; 3];
const BLACK: Colour = [0; 3];

/// Wall, and then floor.
const SCHEMES: [[Colour; 2]; 12] = [
    [BLACK, WHITE],
    [BLACK, WHITE],
    [BLACK, [225; 3]],
    [[40, 40, 40], [237, 240, 252]],
    [[0, 0, 76], WHITE],
    [[140; 3], WHITE],
    [[20, 90, 30], [235, 220, 170]],
    [[120, 70, 30], [250, 245, 235]],
    [WHITE, BLACK],
    [[220; 3], [24; 3]],
    [[253, 231, 37], [68, 1, 84]],
    [[60, 130, 255], [5, 5, 20]],
];
const GREENS: [Colour; 3] = [[0, 255, 0], [0, 171, 28], [40, 200, 70]];
const REDS: [Colour; 3] = [[255, 0, 0], [220, 40, 40], [150, 0, 0]];
const OTHERS: [Colour; 7] = [
    [0, 0, 255],
    [255, 165, 0],
    [255, 0, 255],
    [0, 200, 220],
    [128, 0, 160],
    [240, 220, 0],
    [255, 150, 150],
];

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Style {
    Blocks,
    Tiles,
    Scattered,
    Lines,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Ends {
    GreenAndRed,
    OtherColours,
    Openings,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Outcome {
    Right,
    /// Also where the walls are right, and the ends are left to be given.
    Refused,
    Wrong,
}

pub struct Sample {
    pub style: Style,
    pub file: Vec<u8>,
    pub maze: Grid,
    /// Whether the picture tells the start from the goal.
    has_order: bool,
    /// For a failed assertion.
    pub description: String,
}

impl Sample {
    pub fn new(seed: u64) -> Self {
        let dice = &mut Dice(seed);
        use Style::{Blocks, Lines, Scattered, Tiles};
        let style =
            dice.pick(&[Blocks, Blocks, Blocks, Lines, Lines, Lines, Lines, Tiles, Scattered]);
        let mut ends = dice.pick(&[Ends::GreenAndRed, Ends::OtherColours, Ends::Openings]);
        if style == Scattered && ends == Ends::Openings {
            ends = Ends::GreenAndRed;
        }
        let maze = maze(dice, style, ends);
        let look = Look::new(dice, style, ends);
        let picture = look.mounted(dice, &maze);
        let (file, handling) = saved(dice, picture);
        let description =
            format!("seed {seed}, {} by {}, {handling}: {look:?}", maze.rows(), maze.cols());
        Self { style, file, maze, has_order: ends == Ends::GreenAndRed, description }
    }

    pub fn outcome(&self) -> Outcome {
        let Ok(read) = Reader::new().mark_openings(true).read(&self.file) else {
            return Outcome::Refused;
        };
        let ends = |grid: &Grid| {
            let mut ends = Vec::from_iter(grid.start().into_iter().chain(grid.goals()));
            if !self.has_order {
                ends.sort_unstable();
            }
            ends
        };
        let (grid, maze) = (read.grid(), &self.maze);
        let is_same = |cell| {
            grid.is_open(cell) == maze.is_open(cell)
                && Direction::ALL.into_iter().all(|way| {
                    grid.neighbor(cell, way) == maze.neighbor(cell, way)
                        && grid.has_thin_wall(cell, way) == maze.has_thin_wall(cell, way)
                })
        };
        let has_its_walls = maze.positions().all(is_same);
        match (has_its_walls, ends(grid).len() < 2) {
            (true, false) if ends(grid) == ends(maze) => Outcome::Right,
            (true, true) => Outcome::Refused,
            (false, true) if read.fit().is_none() => Outcome::Refused,
            _ => Outcome::Wrong,
        }
    }
}

fn maze(dice: &mut Dice, style: Style, ends: Ends) -> Grid {
    let most = dice.pick(&[4, 10, 10, 24]);
    let [rows, cols] = [0; 2].map(|_| 3 + dice.below(most));
    let mut grid = match style {
        Style::Scattered => {
            let (rows, cols, has_frame) = (rows + 5, cols + 5, dice.below(2) == 0);
            let is_rim =
                |at: Pos| at.row.is_multiple_of(rows - 1) || at.col.is_multiple_of(cols - 1);
            Grid::from_fn(rows, cols, |at| has_frame && is_rim(at) || dice.below(4) == 0).unwrap()
        }
        Style::Lines => rooms(&carved(dice, rows, cols)),
        Style::Blocks | Style::Tiles => carved(dice, rows, cols),
    };
    let (start, goal) = if ends == Ends::Openings {
        let [top, bottom] = [0; 2].map(|_| {
            if style == Style::Lines { dice.below(cols) } else { 2 * dice.below(cols) + 1 }
        });
        (Pos::new(0, top), Pos::new(grid.rows() - 1, bottom))
    } else {
        let is_room = |at: &Pos| {
            matches!(style, Style::Lines | Style::Scattered) || at.row % 2 + at.col % 2 == 2
        };
        let open = Vec::from_iter(grid.positions().filter(|&at| grid.is_open(at)).filter(is_room));
        let start = dice.pick(&open);
        (start, dice.pick(&Vec::from_iter(open.into_iter().filter(|&at| at != start))))
    };
    grid.set_wall(start, false).and(grid.set_wall(goal, false)).unwrap();
    grid.set_start(start).and(grid.set_goal(goal, true)).unwrap();
    grid
}

/// Blocks, with long corridors or short ones, and perhaps with loops.
fn carved(dice: &mut Dice, rows: usize, cols: usize) -> Grid {
    let mut grid = Grid::from_fn(2 * rows + 1, 2 * cols + 1, |_| true).unwrap();
    let (is_winding, loops) = (dice.below(2) == 0, dice.pick(&[0, 0, 10]));
    let mut growing = vec![Pos::new(1, 1)];
    grid.set_wall(growing[0], false).unwrap();
    while !growing.is_empty() {
        let index = if is_winding { growing.len() - 1 } else { dice.below(growing.len()) };
        let here = growing[index];
        let two_on =
            |way| grid.neighbor(here, way).and_then(|wall| Some((wall, grid.neighbor(wall, way)?)));
        let ways = Vec::from_iter(Direction::ALL.into_iter().filter_map(two_on));
        let new = Vec::from_iter(ways.iter().copied().filter(|&(_, room)| !grid.is_open(room)));
        if new.is_empty() {
            if dice.below(100) < loops {
                grid.set_wall(dice.pick(&ways).0, false).unwrap();
            }
            growing.remove(index);
        } else {
            let (wall, room) = dice.pick(&new);
            grid.set_wall(wall, false).and(grid.set_wall(room, false)).unwrap();
            growing.push(room);
        }
    }
    grid
}

fn rooms(blocks: &Grid) -> Grid {
    let mut grid = Grid::new(blocks.rows() / 2, blocks.cols() / 2).unwrap();
    for room in Vec::from_iter(grid.positions()) {
        for way in [Direction::Right, Direction::Down] {
            let between = blocks.neighbor((2 * room.row + 1, 2 * room.col + 1), way).unwrap();
            if grid.neighbor(room, way).is_some() && !blocks.is_open(between) {
                grid.set_thin_wall(room, way, true).unwrap();
            }
        }
    }
    grid
}

/// The cells in the order that a search from the start meets them, and its route to the goal.
fn search(maze: &Grid) -> (Vec<Pos>, Vec<Pos>) {
    let mut met = vec![(maze.start().unwrap(), 0)];
    let mut seen = std::collections::HashSet::from([met[0].0]);
    let mut index = 0;
    while index < met.len() && !maze.is_goal(met[index].0) {
        let here = met[index].0;
        for way in Direction::ALL.into_iter().filter(|&way| !maze.has_thin_wall(here, way)) {
            let next =
                maze.neighbor(here, way).filter(|&next| maze.is_open(next) && seen.insert(next));
            met.extend(next.map(|next| (next, index)));
        }
        index += 1;
    }
    let back = std::iter::successors(Some(index).filter(|&it| it < met.len()), |&it| {
        (it > 0).then_some(met[it].1)
    });
    (met.iter().map(|it| it.0).collect(), back.map(|it| met[it].0).collect())
}

#[derive(Debug)]
struct Look {
    style: Style,
    wall: Colour,
    floor: Colour,
    paper: Colour,
    pitch: u32,
    /// Of the walls' lines, or of those between tiles.
    line: u32,
    ruling: Option<Colour>,
    /// Their colours, and the share of a cell that they fill.
    marks: Option<([Colour; 2], f32)>,
    /// Its colour, and its width as a share of a cell.
    route: Option<(Colour, f32)>,
    shading: Option<Colour>,
    has_axes: bool,
    loses_frame: bool,
}

fn mixed(a: Colour, b: Colour, share: f32) -> Colour {
    [0, 1, 2].map(|it| (f32::from(a[it]) * (1.0 - share) + f32::from(b[it]) * share) as u8)
}

impl Look {
    fn new(dice: &mut Dice, style: Style, ends: Ends) -> Self {
        let [wall, floor] = dice.pick(&SCHEMES);
        // Nobody draws a mark in nearly the colour of something else.
        let mut used = vec![wall, floor];
        let mut fresh = |dice: &mut Dice, colours: &[Colour]| {
            let is_apart =
                |a: &Colour| used.iter().all(|b| (0..3).any(|it| a[it].abs_diff(b[it]) > 100));
            let apart = Vec::from_iter(colours.iter().copied().filter(is_apart));
            used.push(dice.pick(if apart.is_empty() { &colours[..1] } else { &apart }));
            used[used.len() - 1]
        };
        let pitch = match style {
            Style::Lines => 10 + dice.below(30),
            Style::Tiles => 12 + dice.below(24),
            _ => 4 + dice.below(22),
        } as u32;
        let marks = match ends {
            Ends::GreenAndRed => Some([fresh(dice, &GREENS), fresh(dice, &REDS)]),
            Ends::OtherColours => Some([fresh(dice, &OTHERS), fresh(dice, &OTHERS)]),
            Ends::Openings => None,
        };
        let route_colours = if marks.is_none() { &REDS[..] } else { &OTHERS };
        let share = |dice: &mut Dice, shares: &[f32]| {
            if pitch < 12 && style != Style::Lines { 1.0 } else { dice.pick(shares) }
        };
        let has_axes = dice.below(5) == 0;
        Self {
            style,
            wall,
            floor,
            paper: if has_axes { WHITE } else { dice.pick(&[floor, floor, floor, WHITE, wall]) },
            pitch,
            line: 1 + dice
                .below(pitch as usize / if style == Style::Lines { 5 } else { 8 }.max(1) + 1)
                as u32,
            ruling: match style {
                Style::Tiles => Some(dice.pick(&[BLACK, [128; 3], [200; 3], WHITE])),
                Style::Lines => (dice.below(6) == 0).then(|| mixed(floor, wall, 0.15)),
                _ => None,
            },
            marks: marks.map(|colours| (colours, share(dice, &[0.5, 0.7, 1.0]))),
            route: (dice.below(3) == 0)
                .then(|| (fresh(dice, route_colours), share(dice, &[0.12, 0.3, 1.0]))),
            shading: (dice.below(8) == 0).then(|| mixed(floor, fresh(dice, &OTHERS), 0.35)),
            has_axes,
            loses_frame: style == Style::Lines && marks.is_some() && dice.below(6) == 0,
        }
    }

    fn drawn(&self, maze: &Grid) -> RgbImage {
        let Self { pitch, wall, floor, .. } = *self;
        let line = if matches!(self.style, Style::Lines | Style::Tiles) { self.line } else { 0 };
        let (width, height) = (maze.cols() as u32 * pitch, maze.rows() as u32 * pitch);
        let mut picture = RgbImage::from_pixel(width + line, height + line, Rgb(floor));
        let corner = |cell: Pos| [cell.col, cell.row].map(|index| index as u32 * pitch);
        // A square or a disc on each cell, and a bar between two.
        let mut paint = |from: Pos, to: Pos, share: f32, colour: Colour, is_round: bool| {
            let half = (share * pitch as f32 / 2.0).max(0.5);
            let [[left, top], [right, bottom]] = [from.min(to), from.max(to)]
                .map(|cell| corner(cell).map(|it| it as f32 + (pitch + line) as f32 / 2.0));
            for y in (top - half).round() as u32..(bottom + half).round() as u32 {
                for x in (left - half).round() as u32..(right + half).round() as u32 {
                    if !is_round || (x as f32 + 0.5 - left).hypot(y as f32 + 0.5 - top) <= half {
                        picture.put_pixel(x, y, Rgb(colour));
                    }
                }
            }
        };
        let (met, route) = search(maze);
        maze.positions()
            .filter(|&cell| !maze.is_open(cell))
            .for_each(|cell| paint(cell, cell, 1.0, wall, false));
        if let Some(colour) = self.shading {
            met.iter().for_each(|&cell| paint(cell, cell, 1.0, colour, false));
        }
        if let Some((colour, share)) = self.route {
            route.windows(2).for_each(|pair| paint(pair[0], pair[1], share, colour, false));
        }
        if let Some((colours, share)) = self.marks {
            let ends = maze.start().into_iter().chain(maze.goals());
            ends.zip(colours)
                .for_each(|(cell, colour)| paint(cell, cell, share, colour, share < 1.0));
        }

        for (x, y, pixel) in picture.enumerate_pixels_mut() {
            let thickness = if self.style == Style::Tiles { line } else { 1 };
            *pixel =
                self.ruling.filter(|_| (x % pitch).min(y % pitch) < thickness).map_or(*pixel, Rgb);
        }
        for (cell, way) in maze.positions().flat_map(|cell| Direction::ALL.map(|way| (cell, way))) {
            let is_way_in = self.marks.is_none()
                && (way == Direction::Up && maze.start() == Some(cell)
                    || way == Direction::Down && maze.is_goal(cell));
            let is_wall =
                maze.has_thin_wall(cell, way) || maze.neighbor(cell, way).is_none() && !is_way_in;
            if self.style == Style::Lines && is_wall {
                let [x, y] = corner(cell);
                let at = [
                    x + u32::from(way == Direction::Right) * pitch,
                    y + u32::from(way == Direction::Down) * pitch,
                ];
                let is_level = matches!(way, Direction::Up | Direction::Down);
                fill(
                    &mut picture,
                    at,
                    if is_level { [pitch + line, line] } else { [line, pitch + line] },
                    wall,
                );
            }
        }
        if self.loses_frame {
            imageops::crop_imm(&picture, 0, 0, width, height).to_image()
        } else {
            picture
        }
    }

    /// Whether the picture, in this margin, would be just that of a maze with more cells round it.
    fn is_another_maze(&self, maze: &Grid, margins: [u32; 4]) -> bool {
        let is_paper = |colour: Colour| (0..3).all(|it| colour[it].abs_diff(self.paper[it]) <= 35);
        let is_framed = self.style != Style::Scattered
            || (0..maze.cols()).all(|col| !maze.is_open((0, col)) || maze.is_goal((0, col)));
        let play = 2 + self.pitch / 8;
        let is_whole_cells = margins.iter().all(|margin| (margin + play) % self.pitch <= 2 * play);
        match (is_paper(self.wall), is_framed) {
            _ if self.style == Style::Lines => false,
            (true, true) => {
                is_whole_cells || self.style == Style::Scattered && self.wall[1] > self.floor[1]
            }
            (true, false) => true,
            (false, _) => !is_framed && is_paper(self.floor) && is_whole_cells,
        }
    }

    /// In a margin, and perhaps as a plot with axes, ticks, numbers and a title.
    fn mounted(&self, dice: &mut Dice, maze: &Grid) -> RgbImage {
        let picture = &self.drawn(maze);
        let (width, height) = picture.dimensions();
        let least = if self.has_axes { 40 } else { 0 };
        let [left, top, right, bottom] = match dice.below(3) {
            _ if self.loses_frame => return picture.clone(),
            0 => [least; 4],
            1 => [least + 3 + dice.below(30) as u32; 4],
            _ => [0; 4].map(|_| least + 3 + dice.below(40) as u32),
        };
        if self.is_another_maze(maze, [left, top, right, bottom]) {
            return picture.clone();
        }
        let mut mount =
            RgbImage::from_pixel(left + width + right, top + height + bottom, Rgb(self.paper));
        imageops::replace(&mut mount, picture, left.into(), top.into());
        if !self.has_axes {
            return mount;
        }
        let mut letter = |mount: &mut RgbImage, [x, y]: [u32; 2]| {
            fill(mount, [x + 5 * dice.below(2) as u32, y], [1, 9], BLACK);
            [0, 4, 8]
                .iter()
                .filter(|_| dice.below(3) > 0)
                .for_each(|down| fill(mount, [x, y + down], [6, 1], BLACK));
        };
        for (at, size) in [
            ([left, top], [width, 1]),
            ([left, top + height - 1], [width, 1]),
            ([left, top], [1, height]),
            ([left + width - 1, top], [1, height]),
        ] {
            // The axes would close a gap in a frame of lines.
            if self.style != Style::Lines || self.marks.is_some() {
                fill(&mut mount, at, size, BLACK);
            }
        }
        for along in (self.pitch / 2..width).step_by(2 * self.pitch.max(12) as usize) {
            fill(&mut mount, [left + along, top + height], [1, 4], BLACK);
            letter(&mut mount, [left + along - 2, top + height + 9]);
        }
        for along in (self.pitch / 2..height).step_by(2 * self.pitch.max(12) as usize) {
            fill(&mut mount, [left - 4, top + along], [4, 1], BLACK);
            letter(&mut mount, [left - 16, top + along - 2]);
        }
        (0..5).for_each(|index| letter(&mut mount, [left + width / 3 + 8 * index, top - 20]));
        mount
    }
}

fn fill(picture: &mut RgbImage, [x, y]: [u32; 2], [width, height]: [u32; 2], colour: Colour) {
    imageops::replace(
        picture,
        &RgbImage::from_pixel(width, height, Rgb(colour)),
        x.into(),
        y.into(),
    );
}

/// The file, and how it was scaled and compressed.
fn saved(dice: &mut Dice, picture: RgbImage) -> (Vec<u8>, String) {
    let filter = dice.pick(&[FilterType::Nearest, FilterType::Triangle, FilterType::Lanczos3]);
    let factor = match dice.below(2) {
        0 => 1.0,
        // Taking the nearest pixel of a shrunken picture drops whole lines.
        _ if filter == FilterType::Nearest => 1.0 + dice.below(80) as f32 / 100.0,
        _ => 0.7 + dice.below(110) as f32 / 100.0,
    };
    let [width, height] =
        [picture.width(), picture.height()].map(|side| (side as f32 * factor).round() as u32);
    let picture =
        if factor == 1.0 { picture } else { imageops::resize(&picture, width, height, filter) };
    let mut file = Cursor::new(Vec::new());
    let quality = dice.pick(&[None, None, None, Some(95), Some(75), Some(50)]);
    match quality {
        Some(quality) => {
            picture.write_with_encoder(JpegEncoder::new_with_quality(&mut file, quality))
        }
        None => picture.write_to(
            &mut file,
            dice.pick(&[ImageFormat::Png, ImageFormat::Png, ImageFormat::WebP]),
        ),
    }
    .unwrap();
    (file.into_inner(), format!("{filter:?} by {factor}, JPEG {quality:?}"))
}
