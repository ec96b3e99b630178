//! Reading the values of flags.

use std::ops::RangeInclusive;
use std::path::PathBuf;

use mazeroll::formats::{Dialect, Glyph};
use mazeroll::{CornerCutting, Direction, Pos};

#[derive(Clone)]
pub enum Picture {
    Svg(PathBuf),
    Png(PathBuf),
}

pub const DIALECTS: [(&str, Dialect); 10] = [
    ("native", Dialect::Native),
    ("ascii", Dialect::Ascii),
    ("forest", Dialect::Forest),
    ("westminster", Dialect::Westminster),
    ("matrix", Dialect::Matrix),
    ("tiles", Dialect::Tiles),
    ("thin-walls", Dialect::ThinWalls),
    ("moving-ai", Dialect::MovingAi),
    ("frozen-lake", Dialect::FrozenLake),
    ("picture", Dialect::Picture),
];

pub const CORNERS: [(&str, CornerCutting); 3] = [
    ("never", CornerCutting::Never),
    ("past-one-wall", CornerCutting::PastOneWall),
    ("always", CornerCutting::Always),
];

const MEANINGS: [(&str, Glyph); 13] = [
    ("open", Glyph::Open),
    ("wall", Glyph::Wall),
    ("stop", Glyph::Stop),
    ("pit", Glyph::Pit),
    ("up", Glyph::Arrow(Direction::Up)),
    ("down", Glyph::Arrow(Direction::Down)),
    ("left", Glyph::Arrow(Direction::Left)),
    ("right", Glyph::Arrow(Direction::Right)),
    ("portal", Glyph::Portal),
    ("start", Glyph::Start),
    ("goal", Glyph::Goal),
    ("stop-goal", Glyph::StopGoal),
    ("mark", Glyph::Mark),
];

pub fn named<T: Copy + Send + Sync + 'static>(
    names: &'static [(&'static str, T)],
) -> impl clap::builder::TypedValueParser<Value = T> {
    use clap::builder::{PossibleValuesParser, TypedValueParser};
    PossibleValuesParser::new(names.iter().map(|&(name, _)| name))
        .try_map(|name| look_up(names, &name))
}

fn look_up<T: Copy>(names: &[(&str, T)], wanted: &str) -> Result<T, String> {
    let known = || names.iter().map(|&(name, _)| name).collect::<Vec<_>>().join(", ");
    let found = names.iter().find(|&&(name, _)| name == wanted);
    found.map(|&(_, value)| value).ok_or_else(|| format!("{wanted:?} is not one of {}", known()))
}

pub fn legend(text: &str) -> Result<(String, Glyph), String> {
    let (characters, meaning) =
        text.rsplit_once('=').ok_or("expected CHARS=MEANING, as in RGB=mark")?;
    Ok((characters.to_owned(), look_up(&MEANINGS, meaning)?))
}

pub fn position(text: &str) -> Result<Pos, &'static str> {
    let parse = |(row, col): (&str, &str)| {
        Some(Pos::new(row.trim().parse().ok()?, col.trim().parse().ok()?))
    };
    text.split_once(',').and_then(parse).ok_or("expected a row and a column from 0, as in 2,7")
}

pub fn piece_goal(text: &str) -> Result<(char, Pos), &'static str> {
    let parse = |(name, cell): (&str, &str)| name.parse().ok().zip(position(cell).ok());
    text.rsplit_once('=').and_then(parse).ok_or("expected a piece and its goal, as in B=2,7")
}

pub fn unit_size(text: &str) -> Result<usize, &'static str> {
    text.parse().ok().filter(|&size| size > 0).ok_or("expected a whole number of cells, from 1")
}

pub fn range(text: &str) -> Result<RangeInclusive<usize>, &'static str> {
    let (first, last) = text.split_once("..=").or(text.split_once("..")).unwrap_or((text, text));
    let end = |end: &str, open| {
        if end.is_empty() && text.contains("..") { Some(open) } else { end.trim().parse().ok() }
    };
    let range = end(first, 0).zip(end(last, usize::MAX)).map(|(first, last)| first..=last);
    range
        .filter(|range| !range.is_empty())
        .ok_or("expected a number, or a range from low to high, as in 10..14")
}

pub fn picture(text: &str) -> Result<Picture, &'static str> {
    let path = PathBuf::from(text);
    match path.extension().map(|extension| extension.to_ascii_lowercase()) {
        Some(extension) if extension == "svg" => Ok(Picture::Svg(path)),
        Some(extension) if extension == "png" => Ok(Picture::Png(path)),
        _ => Err("the name must end in .svg or .png"),
    }
}
