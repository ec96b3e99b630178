//! Picture files, sound and damaged.

use std::io::Cursor;

use image::{DynamicImage, ImageFormat, Rgb, RgbImage};

pub fn encoded(picture: &DynamicImage, format: ImageFormat) -> Vec<u8> {
    let mut file = Cursor::new(Vec::new());
    if format == ImageFormat::Pnm {
        // The encoder would choose PAM, which few programs write.
        let header = format!("P6 {} {} 255\n", picture.width(), picture.height());
        return [header.as_bytes(), &picture.to_rgb8()].concat();
    }
    picture.write_to(&mut file, format).unwrap();
    file.into_inner()
}

/// A file of some tens of kilobytes, whose header claims `side` by `side` pixels.
pub fn claiming(format: ImageFormat, side: u16) -> Vec<u8> {
    let speckle = |x: u32, y: u32| Rgb([((x * 31 + y * y) % 251) as u8; 3]);
    let sound = || encoded(&RgbImage::from_fn(200, 200, speckle).into(), format);
    let patched = |mut file: Vec<u8>, at: usize, field: &[u8]| {
        file[at..][..2 * field.len()].copy_from_slice(&field.repeat(2));
        file
    };
    match format {
        ImageFormat::Png => {
            let mut file = Vec::new();
            let mut encoder = png::Encoder::new(&mut file, side.into(), side.into());
            encoder.set_color(png::ColorType::Rgba);
            encoder.set_depth(png::BitDepth::Sixteen);
            let sound = sound();
            let data = sound.windows(4).position(|name| name == b"IDAT").unwrap() + 4;
            let mut writer = encoder.write_header().unwrap();
            writer.write_chunk(png::chunk::IDAT, &sound[data..sound.len() - 16]).unwrap();
            drop(writer);
            file
        }
        ImageFormat::Jpeg => {
            let file = sound();
            let frame = file.windows(2).position(|marker| marker == [0xff, 0xc0]).unwrap();
            patched(file, frame + 5, &side.to_be_bytes())
        }
        ImageFormat::Gif => patched(sound(), 6, &side.to_le_bytes()),
        ImageFormat::Bmp => patched(sound(), 18, &u32::from(side).to_le_bytes()),
        _ => [format!("P5 {side} {side} 65535\n").into_bytes(), vec![0; 40_000]].concat(),
    }
}
