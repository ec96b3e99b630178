//! Reading the values of flags.

use std::ops::RangeInclusive;
use std::path::PathBuf;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use mazeroll::Pos;
use mazeroll::formats::Glyph;
use mazeroll::front::Named;

#[derive(Clone)]
pub enum Picture {
    Svg(PathBuf),
    Png(PathBuf),
}

/// A parser that lists the names in the help.
pub fn named<T: Named>() -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(T::NAMES.iter().map(|&(name, _)| name))
        .try_map(|name| T::named(&name))
}

pub fn legend(text: &str) -> Result<(String, Glyph), String> {
    let (characters, meaning) =
        text.rsplit_once('=').ok_or("expected CHARS=MEANING, as in RGB=mark")?;
    Ok((characters.to_owned(), Glyph::named(meaning).map_err(|error| error.to_string())?))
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
    const EXPECTED: &str = "expected a number, or a range from low to high, as in 10..14";
    let number = |text: &str| text.trim().parse::<usize>().map_err(|_| EXPECTED);
    let Some((first, last)) = text.split_once("..=").or(text.split_once("..")) else {
        let only = number(text)?;
        return Ok(only..=only);
    };
    let first = if first.is_empty() { 0 } else { number(first)? };
    let last = if last.is_empty() { usize::MAX } else { number(last)? };
    if first <= last { Ok(first..=last) } else { Err(EXPECTED) }
}

pub fn picture(text: &str) -> Result<Picture, &'static str> {
    let path = PathBuf::from(text);
    match path.extension().map(|extension| extension.to_ascii_lowercase()) {
        Some(extension) if extension == "svg" => Ok(Picture::Svg(path)),
        Some(extension) if extension == "png" => Ok(Picture::Png(path)),
        _ => Err("the name must end in .svg or .png"),
    }
}
