//! Reading the values of flags.

use std::ops::RangeInclusive;
use std::path::PathBuf;

#[derive(Clone)]
pub enum Picture {
    Svg(PathBuf),
    Png(PathBuf),
}

/// A reply may begin with a dash, as a list does. One word that does is a mistyped flag.
pub fn answer(text: &str) -> Result<String, &'static str> {
    let name = text.split('=').next().unwrap_or(text).trim_start_matches('-');
    let is_name = name.starts_with(char::is_alphabetic)
        && name.chars().all(|it| it.is_alphanumeric() || "-_".contains(it));
    if text.starts_with('-') && is_name { Err("there is no such flag") } else { Ok(text.into()) }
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
