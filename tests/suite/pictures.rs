//! Pictures, read a fixed number of pixels to a cell.

use image::{DynamicImage, ImageFormat, Rgba, RgbaImage};
use mazeroll::ErrorKind;
use mazeroll::formats::Reader;

use crate::support::pictures::{claiming, encoded};
use crate::support::{assert_fails, grid};

fn png(picture: DynamicImage) -> Vec<u8> {
    encoded(&picture, ImageFormat::Png)
}

/// Black, white, dark blue and light grey, three pixels a side.
fn swatches() -> DynamicImage {
    let colors = [[0, 0, 0, 255], [255; 4], [0, 0, 200, 255], [180, 180, 180, 255]];
    RgbaImage::from_fn(12, 3, |x, _| Rgba(colors[x as usize / 3])).into()
}

#[test]
fn every_kind_of_pixel_reads_the_same() {
    let picture = swatches();
    let kinds: [DynamicImage; 5] = [
        picture.to_luma8().into(),
        picture.to_luma_alpha8().into(),
        picture.to_rgb8().into(),
        picture.to_rgba16().into(),
        picture,
    ];
    for file in kinds.map(png) {
        assert_eq!(Reader::new().cell_size(3).read(&file).unwrap().into_grid(), grid("#.#."));
        assert_eq!(
            Reader::new().cell_size(3).threshold(200).read(&file).unwrap().into_grid(),
            grid("#.##")
        );
        assert_fails(Reader::new().cell_size(2).read(&file), ErrorKind::InvalidOption, "12 by 3");
    }
    assert_eq!(
        Reader::new().read(png(RgbaImage::new(2, 1).into())).unwrap().into_grid(),
        grid("..")
    );
}

#[test]
fn a_claimed_size_is_checked_before_decoding() {
    let claiming = |side| claiming(ImageFormat::Png, side);
    assert_fails(Reader::new().read(claiming(60_000)), ErrorKind::TooLarge, "limit");
    assert_fails(
        Reader::new().cell_size(100).read(claiming(60_000)),
        ErrorKind::TooLarge,
        "pixels",
    );
    assert_fails(Reader::new().read(claiming(30_000)), ErrorKind::Malformed, "too short");
    assert_fails(Reader::new().read(&png(swatches())[..50]), ErrorKind::Malformed, "PNG");
}

#[cfg(feature = "pictures")]
#[test]
fn every_format_reads_the_same_and_none_when_cut_short() {
    let picture =
        DynamicImage::from(swatches().to_rgb8()).resize_exact(240, 60, image::imageops::Nearest);
    for format in
        [ImageFormat::Jpeg, ImageFormat::WebP, ImageFormat::Gif, ImageFormat::Bmp, ImageFormat::Pnm]
    {
        let file = encoded(&picture, format);
        let reader = Reader::new().cell_size(60);
        assert_eq!(reader.read(&file).unwrap().into_grid(), grid("#.#."), "{format:?}");
        assert_fails(
            reader.read(&file[..file.len() * 9 / 10]),
            ErrorKind::Malformed,
            "cannot be read",
        );
    }
    for typed in ["P2\n# a map\n2 1\n255\n0 255\n", "P1 2 1 1 0"] {
        assert_eq!(typed.parse::<mazeroll::Grid>().unwrap(), grid("#."));
    }
}

#[cfg(feature = "pictures")]
#[test]
fn a_jpeg_is_turned_as_a_viewer_turns_it() {
    let file = encoded(&swatches().to_rgb8().into(), ImageFormat::Jpeg);
    let quarter_turn =
        b"\xff\xe1\0\x22Exif\0\0MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0\x06\0\0\0\0\0\0";
    let turned = [&file[..2], quarter_turn, &file[2..]].concat();
    assert_eq!(Reader::new().cell_size(3).read(turned).unwrap().into_grid(), grid("#/./#/."));
}

#[cfg(feature = "pictures")]
#[test]
fn data_after_the_end_of_a_jpeg_is_left_alone() {
    let file = encoded(&swatches().to_rgb8().into(), ImageFormat::Jpeg);
    // A phone adds a preview, or a film, which may hold any marker.
    for tail in [&file[..file.len() - 9], b"\xff\xda\0\x08film", &[0; 99]] {
        let read = Reader::new().cell_size(3).read([&file, tail].concat());
        assert_eq!(read.unwrap().into_grid(), grid("#.#."));
    }
}

#[test]
fn a_png_is_turned_too() {
    let mut file = Vec::new();
    let mut encoder = image::codecs::png::PngEncoder::new(&mut file);
    let quarter_turn = b"MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0\x06\0\0\0\0\0\0";
    image::ImageEncoder::set_exif_metadata(&mut encoder, quarter_turn.to_vec()).unwrap();
    swatches().write_with_encoder(encoder).unwrap();
    assert_eq!(Reader::new().cell_size(3).read(file).unwrap().into_grid(), grid("#/./#/."));
}

#[test]
fn the_transparent_part_of_a_map_is_unknown() {
    let colors = [[255; 4], [255, 255, 255, 0], [255; 4], [0, 0, 0, 255]];
    let map = RgbaImage::from_fn(4, 1, |x, _| Rgba(colors[x as usize]));
    assert_eq!(Reader::new().read(png(map.into())).unwrap().into_grid(), grid(".#.#"));
}

#[test]
fn text_that_begins_like_a_picture_is_text() {
    assert_eq!(Reader::new().read("BMX track\nS.G").unwrap().into_grid(), grid("S.G"));
    let with_piece = Reader::new().legend("P", mazeroll::formats::Glyph::Start);
    assert_eq!(with_piece.read("P1\n1G").unwrap().into_grid(), grid("S1/1G"));
    assert_fails(Reader::new().read(b"II*\0\0\0\0\0"), ErrorKind::InvalidOption, "TIFF");
}
