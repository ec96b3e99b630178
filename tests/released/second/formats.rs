//! The further options of a reader and of a drawing.

use mazeroll::formats::{Dialect, Drawing, Fit, Reader};
use mazeroll::{Track, Weights};

use super::{Outcome, cells, grid};

#[test]
fn text() -> Outcome {
    let lake = Reader::new().read("SFH\nFFG")?;
    assert_eq!((lake.dialect(), lake.grid()), (Dialect::FrozenLake, &grid("S.O/..G")));
    assert_eq!((lake.weights(), lake.fit()), (None::<&Weights>, None::<&Fit>));

    let titled = Reader::new().header(true).fit(false).read("Cellar\n#S..G#")?;
    assert_eq!(titled.grid(), &grid("#S..G#"));

    let muddy = Reader::new().weights(true).read("S,25,0\n4,4,G")?;
    assert_eq!(muddy.grid(), &grid("S.#/..G"));
    let weights = muddy.weights().unwrap();
    assert_eq!([(0, 0), (0, 1), (1, 0)].map(|cell| weights.get(cell)), [1, 25, 4].map(Some));

    // The variant is there without the feature that reads it.
    assert_ne!(lake.dialect(), Dialect::Stored);
    Ok(())
}

#[cfg(feature = "json")]
#[test]
fn the_serde_form_is_a_dialect() -> Outcome {
    let stored = include_str!("../../data/stored/0.1-serde.json");
    let read = Reader::new().read(stored)?;
    assert_eq!(
        (read.dialect(), read.into_grid()),
        (Dialect::Stored, serde_json::from_str(stored)?)
    );
    Ok(())
}

#[cfg(feature = "pictures")]
#[test]
fn pictures() -> Outcome {
    use image::ImageFormat::{Bmp, Gif, Jpeg, Png, Pnm};
    use image::{Rgb, RgbImage};

    let maze = grid("#.#####/#.#...#/#.#.#.#/#...#.#/#####.#");
    let picture = RgbImage::from_fn(56, 40, |x, y| {
        Rgb([if maze.is_open((y as usize / 8, x as usize / 8)) { 255 } else { 0 }; 3])
    });
    for format in [Png, Jpeg, Gif, Bmp, Pnm] {
        let mut file = std::io::Cursor::new(Vec::new());
        match format {
            Pnm => *file.get_mut() = [b"P6 56 40 255\n", &picture.as_raw()[..]].concat(),
            _ => picture.write_to(&mut file, format)?,
        }
        assert_eq!(Reader::new().cell_size(8).read(file.get_ref())?.grid(), &maze, "{format:?}");

        let fitted = Reader::new().fit(true).read(file.get_ref())?;
        assert_eq!((fitted.dialect(), fitted.grid()), (Dialect::Picture, &maze), "{format:?}");
        let found: &Fit = fitted.fit().unwrap();
        assert!(found.to_string().starts_with("5 rows and 7 columns of blocks"), "{found}");
    }
    Ok(())
}

#[test]
fn drawings() -> Outcome {
    let (lane, weights) = (grid("S..G"), Weights::from_rows([[1, 1, 77, 1]])?);
    let track = Track::from_iter(cells([(0, 0), (0, 1)]));
    let plain = || Drawing::new(&lane).route(&track);
    let has = |drawing: Drawing, words| drawing.to_svg().map(|svg| svg.contains(words));
    assert!(has(plain().weights(&weights), ">77<")? && !has(plain(), ">77<")?);
    assert!(has(plain().mistake(0), "first mistake")? && !has(plain(), "first mistake")?);

    // A frame may go round the cells.
    let width = |pixels| -> Result<usize, Box<dyn std::error::Error>> {
        let svg = plain().cell_pixels(pixels).to_svg()?;
        Ok(svg.split("width=\"").nth(1).unwrap().split('"').next().unwrap().parse()?)
    };
    assert_eq!([width(60)? / 60, width(120)? / 120], [4, 4]);
    Ok(())
}
