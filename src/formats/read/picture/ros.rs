//! The YAML that describes a ROS map: where its picture is, and which greys are free space.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use yaml_rust2::parser::{Event, Parser};

use super::occupancy;
use super::pixels::Pixels;
use crate::error::{Error, ErrorKind, Result, quoted};
use crate::formats::read::options::Options;
use crate::formats::read::parsed::Parsed;
use crate::formats::read::picture_format::PictureFormat;
use crate::formats::read::{Dialect, source};
use crate::grid::{Grid, check_size};
use crate::limits::MAX_INPUT_BYTES;

/// A key at the top of the document, its value and its line.
struct YamlEntry {
    key: String,
    value: String,
    line: usize,
}

impl YamlEntry {
    fn error(&self, cause: &str) -> Error {
        let cause =
            format!("the `{}` of this ROS map is {}, {cause}", self.key, quoted(&self.value));
        Error::new(ErrorKind::Malformed, cause).at(self.line, 1)
    }

    fn choice<T: Copy>(&self, choices: &[(&str, T)]) -> Result<T> {
        let found = choices.iter().find(|choice| choice.0.eq_ignore_ascii_case(&self.value));
        let names = Vec::from_iter(choices.iter().map(|choice| choice.0));
        found
            .map(|choice| choice.1)
            .ok_or_else(|| self.error(&format!("not one of {}", names.join(", "))))
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Mode {
    Trinary,
    Scale,
    /// A pixel's value is how occupied it is, in per cent.
    Raw,
}

/// Where the picture of a map is.
#[derive(Clone, Copy)]
pub(crate) enum RosPicture<'a> {
    /// At its path, counted from this folder.
    In(&'a Path),
    Given(&'a [u8]),
}

pub(crate) fn read_ros_map(text: &str, picture: RosPicture) -> Result<Parsed> {
    let entries = entries(text)?;
    let get = |key: &str| entries.iter().find(|entry| entry.key == key);
    let need = |key: &str| {
        get(key)
            .ok_or_else(|| Error::new(ErrorKind::Malformed, format!("this ROS map has no `{key}`")))
    };
    let (image, threshold) = (need("image")?, need("free_thresh")?);
    let flags = [("0", false), ("1", true), ("false", false), ("true", true)];
    let is_negated = get("negate").map_or(Ok(false), |entry| entry.choice(&flags))?;
    let modes = [("trinary", Mode::Trinary), ("scale", Mode::Scale), ("raw", Mode::Raw)];
    let mode = get("mode").map_or(Ok(Mode::Trinary), |entry| entry.choice(&modes))?;
    let most_free = threshold.value.parse::<f64>().ok().filter(|it| (0.0..=1.0).contains(it));
    let most_free = most_free.ok_or_else(|| threshold.error("not a number from 0 to 1"))?;

    let pixels = match picture {
        RosPicture::In(folder) => open(&folder.join(&image.value)),
        RosPicture::Given(bytes) => decode(bytes),
    };
    let pixels = pixels.map_err(|cause| image.error(&format!("which cannot be read: {cause}")))?;
    // Nav2 saves unknown space in its usual grey, beside a threshold that would call that grey free.
    let has_unknown_grey =
        mode == Mode::Trinary && !is_negated && occupancy::has_its_greys(&pixels);
    let grid = Grid::from_fn(pixels.height, pixels.width, |cell| {
        let rgb = pixels.rgb(cell.col, cell.row);
        let shade = rgb.into_iter().map(f64::from).sum::<f64>() / (3.0 * 255.0);
        let is_free = match mode {
            Mode::Raw => shade == 0.0,
            _ => (if is_negated { shade } else { 1.0 - shade }) < most_free,
        };
        !is_free
            || pixels.alpha(cell.col, cell.row) < u8::MAX
            || has_unknown_grey && rgb == [occupancy::UNKNOWN; 3]
    })?;
    Ok(Parsed::new(grid, Dialect::Picture).of_occupancy())
}

fn open(path: &Path) -> Result<Pixels, Box<dyn std::error::Error>> {
    if !path.metadata()?.is_file() {
        return Err("it is not a file".into());
    }
    let mut bytes = Vec::new();
    File::open(path)?.take(MAX_INPUT_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    decode(&bytes)
}

fn decode(bytes: &[u8]) -> Result<Pixels, Box<dyn std::error::Error>> {
    source::check_length(bytes.len())?;
    let format = PictureFormat::detect(&Options::default(), bytes).ok_or("it is not a picture")?;
    format.refusal().map_or(Ok(()), Err)?;
    Ok(Pixels::decode(format, bytes, |width, height| check_size(height, width))?)
}

/// From the parser's events, since a loader would expand aliases without a limit.
fn entries(text: &str) -> Result<Vec<YamlEntry>> {
    let mut parser = Parser::new_from_str(text);
    let (mut entries, mut key, mut depth) = (Vec::new(), None, 0);
    loop {
        let (event, place) = parser.next_token().map_err(|error| {
            let cause = format!("this YAML cannot be read: {}", error.info());
            Error::new(ErrorKind::Malformed, cause)
                .at(error.marker().line(), error.marker().col() + 1)
        })?;
        let value = match event {
            Event::StreamEnd => return Ok(entries),
            Event::MappingStart(..) | Event::SequenceStart(..) => {
                depth += 1;
                continue;
            }
            Event::MappingEnd | Event::SequenceEnd => {
                depth -= 1;
                "a list".to_owned()
            }
            Event::Scalar(value, ..) => value,
            Event::Alias(_) => "an alias".to_owned(),
            _ => continue,
        };
        match key.take_if(|_| depth == 1) {
            Some(key) => entries.push(YamlEntry { key, value, line: place.line() }),
            None if depth == 1 => key = Some(value),
            None => {}
        }
    }
}
