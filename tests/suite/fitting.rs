//! Pictures as they are found: each is drawn from a known maze, which fitting must give back.

use image::imageops::{self, FilterType};
use image::{DynamicImage, ImageFormat, Rgb, RgbImage};
use mazeroll::formats::Reader;
use mazeroll::generate::{Layout, MazeOrder, Order};
use mazeroll::{Direction, ErrorKind, Grid, Pos};
use proptest::prelude::*;

use crate::support::pictures::encoded;
use crate::support::{assert_fails, for_all, grid};

const WHITE: Rgb<u8> = Rgb([255; 3]);
const BLACK: Rgb<u8> = Rgb([0; 3]);
const GREEN: Rgb<u8> = Rgb([20, 190, 40]);
const RED: Rgb<u8> = Rgb([225, 25, 25]);

/// Ink, then paper.
const STYLES: [[Rgb<u8>; 2]; 3] =
    [[BLACK, WHITE], [Rgb([40, 50, 90]), Rgb([245, 240, 225])], [Rgb([150; 3]), WHITE]];

fn color_of(maze: &Grid, pos: Pos, [ink, paper]: [Rgb<u8>; 2]) -> Rgb<u8> {
    match pos {
        _ if maze.start() == Some(pos) => GREEN,
        _ if maze.is_goal(pos) => RED,
        _ if maze.is_open(pos) => paper,
        _ => ink,
    }
}

fn as_blocks(maze: &Grid, side: u32, style: [Rgb<u8>; 2]) -> RgbImage {
    let cell = |x: u32, y: u32| Pos::new((y / side) as usize, (x / side) as usize);
    let (width, height) = (maze.cols() as u32 * side, maze.rows() as u32 * side);
    RgbImage::from_fn(width, height, |x, y| color_of(maze, cell(x, y), style))
}

fn as_lines(maze: &Grid, pitch: u32, thickness: u32, style: [Rgb<u8>; 2]) -> RgbImage {
    let (width, height) = (maze.cols() as u32 * pitch, maze.rows() as u32 * pitch);
    let mut picture = RgbImage::from_pixel(width + thickness, height + thickness, style[1]);
    let mut fill = |[x, y]: [u32; 2], [width, height]: [u32; 2], color| {
        imageops::replace(
            &mut picture,
            &RgbImage::from_pixel(width, height, color),
            x.into(),
            y.into(),
        );
    };
    for pos in maze.positions() {
        let (x, y) = (pos.col as u32 * pitch, pos.row as u32 * pitch);
        let inset = thickness + pitch / 6;
        fill(
            [x + inset, y + inset],
            [pitch + thickness - 2 * inset; 2],
            color_of(maze, pos, style),
        );
        for side in Direction::ALL {
            let corner = [
                x + u32::from(side == Direction::Right) * pitch,
                y + u32::from(side == Direction::Down) * pitch,
            ];
            let is_level = matches!(side, Direction::Up | Direction::Down);
            let size = if is_level {
                [pitch + thickness, thickness]
            } else {
                [thickness, pitch + thickness]
            };
            if maze.neighbor(pos, side).is_none() || maze.has_thin_wall(pos, side) {
                fill(corner, size, style[0]);
            }
        }
    }
    picture
}

fn scaled(picture: &RgbImage, factor: f64, filter: FilterType) -> RgbImage {
    let [width, height] =
        [picture.width(), picture.height()].map(|side| (f64::from(side) * factor).round() as u32);
    imageops::resize(picture, width, height, filter)
}

/// `margins` are left, top, right and bottom.
fn mounted(picture: &RgbImage, margins: [u32; 4], color: Rgb<u8>) -> RgbImage {
    let [left, top, right, bottom] = margins;
    let mut mount = RgbImage::from_pixel(
        left + picture.width() + right,
        top + picture.height() + bottom,
        color,
    );
    imageops::replace(&mut mount, picture, left.into(), top.into());
    mount
}

fn file(picture: RgbImage, format: ImageFormat) -> Vec<u8> {
    encoded(&DynamicImage::from(picture), format)
}

#[track_caller]
fn fitted(picture: RgbImage, format: ImageFormat) -> Grid {
    Reader::new().fit(true).read(file(picture, format)).unwrap().into_grid()
}

fn maze(rooms: [usize; 2], seed: u64, has_thin_walls: bool) -> Grid {
    let [rows, cols] = rooms.map(|rooms| if has_thin_walls { rooms } else { 2 * rooms + 1 });
    let order = MazeOrder::new(rows, cols).layout(Layout::Wilson).thin_walls(has_thin_walls);
    let order = order.braid(30 * (seed % 2) as u8).random_ends(true);
    order.levels(seed, 1).next().unwrap().unwrap().grid
}

fn margins() -> impl Strategy<Value = [u32; 4]> {
    prop_oneof![Just([0; 4]), [0..30_u32, 0..30, 0..30, 0..30]]
}

/// How it is scaled, and how it is saved.
const HANDLINGS: [(FilterType, ImageFormat); 4] = [
    (FilterType::Nearest, ImageFormat::Png),
    (FilterType::Triangle, ImageFormat::Png),
    (FilterType::Lanczos3, ImageFormat::Png),
    (FilterType::Triangle, ImageFormat::Jpeg),
];

#[test]
fn blocks_are_found_at_any_scale() {
    let looks = (0..STYLES.len(), 0..HANDLINGS.len(), 0..100_u32, margins());
    for_all(150, ([4..12_usize, 4..12], any::<u64>(), looks), |(rooms, seed, looks)| {
        let (style, handling, tenths, margins) = looks;
        let (filter, format) = HANDLINGS[handling];
        let least_side = [2.0, 4.0, 4.0, 7.0][handling];
        let maze = maze(rooms, seed, false);
        let picture = scaled(
            &as_blocks(&maze, 8, STYLES[style]),
            (least_side + f64::from(tenths) / 10.0) / 8.0,
            filter,
        );
        assert_eq!(fitted(mounted(&picture, margins, STYLES[style][1]), format), maze);
    });
}

#[test]
fn lines_are_found_as_thin_walls() {
    let looks = (0..STYLES.len(), 0..HANDLINGS.len(), 10..20_u32, margins());
    let sizes = (12..24_u32, 1..4_u32);
    for_all(
        150,
        ([3..12_usize, 3..12], any::<u64>(), sizes, looks),
        |(rooms, seed, sizes, looks)| {
            let (style, handling, tenths, margins) = looks;
            let (filter, format) = HANDLINGS[handling];
            let maze = maze(rooms, seed, true);
            let picture = scaled(
                &as_lines(&maze, sizes.0, sizes.1, STYLES[style]),
                f64::from(tenths) / 10.0,
                filter,
            );
            assert_eq!(fitted(mounted(&picture, margins, STYLES[style][1]), format), maze);
        },
    );
}

#[test]
fn odd_pictures_are_fitted_too() {
    let maze = maze([6, 8], 1, false);
    let png = ImageFormat::Png;
    let plain = |side| as_blocks(&maze, side, STYLES[0]);
    assert_eq!(fitted(plain(1), png), maze);
    assert_eq!(fitted(scaled(&plain(1), 1.5, FilterType::Nearest), png), maze);
    assert_eq!(fitted(imageops::resize(&plain(1), 170, 260, FilterType::Nearest), png), maze);
    assert_eq!(fitted(mounted(&plain(10), [15, 25, 5, 35], BLACK), png), maze);

    let mut captioned = mounted(&plain(10), [9, 40, 9, 9], WHITE);
    for letter in 0..5 {
        imageops::replace(&mut captioned, &RgbImage::from_pixel(3, 11, BLACK), 30 + 7 * letter, 13);
    }
    assert_eq!(fitted(captioned, png), maze);

    let unmarked = Grid::from_fn(maze.rows(), maze.cols(), |pos| !maze.is_open(pos)).unwrap();
    for hedge in [Rgb([0, 110, 0]), Rgb([170, 30, 30])] {
        assert_eq!(fitted(as_blocks(&unmarked, 7, [hedge, WHITE]), png), unmarked);
    }
    let field = grid("S....../...#.../.##.#../...#.../......G");
    assert_eq!(fitted(as_blocks(&field, 9, STYLES[0]), png), field);
    let unframed = grid("S..../.#..#/..#../#...G");
    assert_eq!(fitted(as_blocks(&unframed, 9, STYLES[0]), png), unframed);
}

#[test]
fn one_pixel_too_many_in_a_thousand_cells_is_rounding() {
    let maze = maze([6, 700], 1, false);
    let exact = as_blocks(&maze, 3, STYLES[0]);
    let wider = imageops::resize(&exact, exact.width() + 1, exact.height(), FilterType::Nearest);
    assert_eq!(fitted(wider, ImageFormat::Png), maze);
}

#[test]
fn a_box_round_the_maze_and_rulings_under_it_are_not_walls() {
    let boxed = |picture: &RgbImage| {
        let with_box = mounted(&mounted(picture, [8; 4], WHITE), [2; 4], BLACK);
        fitted(mounted(&with_box, [9; 4], WHITE), ImageFormat::Png)
    };
    let blocks = maze([5, 6], 1, false);
    assert_eq!(boxed(&as_blocks(&blocks, 20, STYLES[0])), blocks);
    let rooms = maze([6, 7], 1, true);
    let mut lines = as_lines(&rooms, 20, 2, STYLES[0]);
    assert_eq!(boxed(&lines), rooms);

    for (x, y, pixel) in lines.enumerate_pixels_mut() {
        if (x % 20 == 0 || y % 20 == 0) && *pixel == WHITE {
            *pixel = Rgb([0xb0; 3]);
        }
    }
    assert_eq!(fitted(lines, ImageFormat::Png), rooms);
}

#[test]
fn the_fit_says_where_the_cells_are() {
    let picture =
        mounted(&as_blocks(&maze([3, 4], 1, false), 10, STYLES[0]), [17, 21, 5, 5], WHITE);
    let file = file(picture, ImageFormat::Png);
    let read = Reader::new().fit(true).read(&file).unwrap();
    let fit = read.fit().unwrap();
    assert_eq!(
        fit.to_string(),
        "7 rows and 9 columns of blocks, each 10.0 by 10.0 pixels, from x 17, y 21"
    );
    let level = mazeroll::Level::read(&file, &Default::default()).unwrap();
    let shares = level.fit().unwrap().bounds().into_iter().zip([112.0, 96.0, 112.0, 96.0]);
    assert_eq!(
        Vec::from_iter(shares.map(|(share, side)| (share * side).round())),
        [17.0, 21.0, 90.0, 70.0]
    );

    assert!(Reader::new().fit(false).read(&file).unwrap().fit().is_none());
    assert_fails(
        Reader::new().fit(true).cell_size(2).read(&file),
        ErrorKind::InvalidOption,
        "not both",
    );
}

#[test]
fn a_picture_of_no_grid_is_refused() {
    let mixed = |x: u32, y: u32| {
        (u64::from(x * 1009 + y).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 20).wrapping_pow(2) >> 32
    };
    let drawn = |is_ink: &dyn Fn(f64, f64) -> bool| {
        RgbImage::from_fn(240, 200, |x, y| {
            if is_ink(f64::from(x) - 120.0, f64::from(y) - 100.0) { BLACK } else { WHITE }
        })
    };
    let upright = as_blocks(&maze([5, 5], 1, false), 12, STYLES[0]);
    let tilted = |x: f64, y: f64| {
        let pixel =
            upright.get_pixel_checked((x + 0.1 * y + 67.0) as u32, (y - 0.1 * x + 67.0) as u32);
        x.abs().max(y.abs()) < 60.0 && pixel == Some(&BLACK)
    };
    for picture in [
        drawn(&|_, _| false),
        drawn(&|_, _| true),
        drawn(&|x, y| x.hypot(y) < 70.0),
        drawn(&|x, y| x.hypot(y) % 16.0 < 3.0),
        drawn(&|x, y| (x + y).rem_euclid(23.0) < 9.0),
        drawn(&tilted),
        RgbImage::from_fn(240, 200, |x, y| Rgb([mixed(x, y) as u8; 3])),
        RgbImage::from_fn(240, 200, |x, y| if mixed(x, y) % 2 == 0 { BLACK } else { WHITE }),
        RgbImage::from_fn(240, 200, |x, y| Rgb([((x + y) / 2) as u8; 3])),
    ] {
        let file = file(picture, ImageFormat::Png);
        assert_fails(Reader::new().fit(true).read(&file), ErrorKind::Malformed, "fits no grid");
        assert_fails(
            Reader::new().fit(true).threshold(99).read(&file),
            ErrorKind::Malformed,
            "fits no grid",
        );
    }
}

#[test]
fn a_colour_on_several_cells_is_no_mark() {
    let picture = as_blocks(&grid("#####/#SGG#/#.#.#/#####"), 9, STYLES[0]);
    let read = Reader::new().fit(true).read(file(picture, ImageFormat::Png));
    assert_fails(read, ErrorKind::Ambiguous, "red from x 18, y 9 to x 35, y 17");
}

#[test]
fn a_maze_that_nearly_matches_is_not_read_as_its_negative() {
    // Small blocks in a JPEG, on a margin of the floor's colour.
    let file = include_bytes!("../data/inputs/small-blocks-on-a-margin.jpg");
    assert_fails(Reader::new().read(file), ErrorKind::Malformed, "a line across the floor");
}
