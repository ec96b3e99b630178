//! Fitting a picture, beside decoding it alone. Our time includes the decoding.

use std::io::Cursor;

use image::imageops::{self, FilterType};
use image::{DynamicImage, GrayImage, ImageFormat, Luma};
use mazeroll::Grid;
use mazeroll::formats::Reader;
use mazeroll::generate::{MazeOrder, Order};

use crate::support::catalog::{Catalog, side};

const SIDE: u32 = 4000;

pub fn add(catalog: &mut Catalog) {
    use FilterType::{Nearest, Triangle};
    use ImageFormat::{Jpeg, Png};

    let mut row = |name: &str, cells: usize, file: fn(usize) -> Vec<u8>| {
        catalog.yardstick("fitting 4000²", name, move || {
            let file = file(cells);
            let fit = |file: &[u8]| Reader::new().fit(true).read(file).unwrap().grid().rows();
            assert_eq!(fit(&file), cells);
            let same = file.clone();
            let decode = move || image::load_from_memory(&same).unwrap().height();
            vec![
                side("fit", move || vec![Some(fit(&file) as f64)]),
                side("decoding", move || vec![Some(decode().into())]),
            ]
        });
    };
    row("101² blocks, grey PNG", 101, |cells| saved(blocks(cells, Nearest), Png));
    row("401² blocks, grey PNG", 401, |cells| saved(blocks(cells, Nearest), Png));
    row("1333² blocks, grey PNG", 1333, |cells| saved(blocks(cells, Nearest), Png));
    row("401² blocks, RGB PNG", 401, |cells| saved(blocks(cells, Nearest).to_rgb8(), Png));
    row("401² soft blocks, RGB PNG", 401, |cells| saved(blocks(cells, Triangle).to_rgb8(), Png));
    row("401² blocks, JPEG", 401, |cells| saved(blocks(cells, Nearest).to_rgb8(), Jpeg));
    row("200² rooms, grey PNG", 200, |rooms| saved(lines(rooms), Png));
    row("200² rooms, JPEG", 200, |rooms| saved(lines(rooms).to_rgb8(), Jpeg));
}

fn maze(cells: usize) -> Grid {
    MazeOrder::new(cells, cells).level(1, 0).unwrap()
}

fn tone(maze: &Grid, row: u32, col: u32) -> Luma<u8> {
    Luma([if maze.is_open((row as usize, col as usize)) { 255 } else { 0 }])
}

fn blocks(cells: usize, filter: FilterType) -> DynamicImage {
    let maze = maze(cells);
    let side = 3 * cells as u32;
    let small = GrayImage::from_fn(side, side, |x, y| tone(&maze, y / 3, x / 3));
    imageops::resize(&small, SIDE, SIDE, filter).into()
}

/// The walls are two pixels thick.
fn lines(rooms: usize) -> DynamicImage {
    let maze = maze(2 * rooms + 1);
    let pitch = SIDE / rooms as u32;
    let cell = |pixel: u32| 2 * (pixel / pitch) + u32::from(pixel % pitch >= 2);
    GrayImage::from_fn(SIDE + 2, SIDE + 2, |x, y| tone(&maze, cell(y), cell(x))).into()
}

fn saved(picture: impl Into<DynamicImage>, format: ImageFormat) -> Vec<u8> {
    let mut file = Cursor::new(Vec::new());
    picture.into().write_to(&mut file, format).unwrap();
    file.into_inner()
}
