//! From text to a maze, past whatever stands above it.

mod alphabet;
mod blank_floor;
mod brackets;
pub(super) mod builder;
pub(super) mod cell_lists;
mod cell_walls;
pub(super) mod cells;
mod census;
mod coordinates;
pub(super) mod foreign;
mod frame;
mod glyph_rows;
pub(super) mod heading;
mod hex_masks;
mod judge;
mod labels;
mod layout;
mod maze_dataset;
mod moving_ai;
mod problem;
mod scenarios;
mod separator;
mod size_line;
pub(super) mod sokoban;
mod spaces;
mod stored_json;
mod table;
mod thin_walls;
mod underscores;
mod wall_lists;
pub(super) mod weights;

pub(in crate::formats) use alphabet::is_like_a_lake;
pub use judge::{LuckCase, read_luck_cases};
pub use scenarios::{Scenario, read_scenarios};

use crate::error::{Error, ErrorKind, Result};
use crate::formats::read::dialect::Dialect;
use crate::formats::read::options::Options;
use crate::formats::read::parsed::Parsed;
use crate::formats::read::source::{self, Span, VARIATION_SELECTORS, trimmed};
use crate::formats::read::{binary, decode_exactly, header};
use crate::option_name::OptionName;
use layout::TextLayout;
use size_line::SizeLine;
pub(crate) use stored_json::StoredJson;

pub(super) fn read(options: &Options, bytes: &[u8]) -> Result<Parsed> {
    let text = decode_exactly(bytes)?;
    let maze = match StoredJson::detect(&text) {
        Some(_) if options.reads_weights => {
            return Err(Error::new(ErrorKind::InvalidOption, "a stored grid holds no weights"));
        }
        Some(stored) => stored.grid(),
        None if options.dialect == Some(Dialect::Stored) => {
            let cause = "this is not a stored grid, which is a JSON object with a `version`";
            Err(Error::new(ErrorKind::Malformed, cause).at(1, 1))
        }
        None if options.header == Some(false) => read_lines(options, &text),
        None => match header::split(&text)? {
            (lines, _) if lines.is_empty() => read_lines(options, &text),
            (lines, drawing) => read_lines(&header::for_grid(options, &lines)?, &drawing),
        },
    };
    maze.map_err(|error| {
        binary::refusal(bytes).or_else(|| foreign::refusal(&text)).unwrap_or(error)
    })
}

fn read_lines(options: &Options, text: &str) -> Result<Parsed> {
    let text = source::as_seen(text.into(), &VARIATION_SELECTORS)?;
    let text = brackets::unescaped(text)?;
    let lines = source::content(source::split_lines(&text))?;
    let has_labels = || text.contains(':') || text.contains('=');
    if options.is(Dialect::Lists, || {
        !options.reads_weights && has_labels() && cell_lists::are_lists(&lines)
    }) {
        return cell_lists::read(&lines);
    }
    if options.dialect == Some(Dialect::MazeDataset) {
        return maze_dataset::read(options, &lines);
    }
    if options.dialect == Some(Dialect::Sokoban) {
        return sokoban::read(options, &lines);
    }
    let maze = match options.header {
        None => read_past_title(options, &lines),
        Some(true) => read_past_first_line(options, &lines),
        Some(false) => TextLayout::detect(options, &lines).and_then(|layout| layout.build(options)),
    };
    if maze.is_ok() || options.dialect.is_some() || options.reads_weights {
        return maze;
    }
    sokoban::detect(options, &lines)
        .or_else(|| maze_dataset::detect(options, &lines))
        .unwrap_or(maze)
}

fn read_past_first_line(options: &Options, lines: &[Span]) -> Result<Parsed> {
    if let Ok(layout) = TextLayout::detect(options, lines)
        && layout.has_own_header()
    {
        return layout.build(options);
    }
    let first = trimmed(lines)[0];
    let rest = lines.iter().copied().filter(|line| line.line > first.line);
    let is_underline =
        |line: &Span| line.line == first.line + 1 && heading::underlines(*line, lines);
    let rest = rest.filter(|line| options.legend_has_any("=-") || !is_underline(line));
    let below = Options { header: None, ..options.clone() };
    read_past_title(&below, &source::content(rest)?)
}

/// A line is a title only if it cannot be a row, so the whole text is tried first.
fn read_past_title(options: &Options, lines: &[Span]) -> Result<Parsed> {
    let as_rows = read_past_size(options, lines);
    let has_own_header =
        || TextLayout::detect(options, lines).is_ok_and(|layout| layout.has_own_header());
    if as_rows.is_ok() || has_own_header() {
        return as_rows;
    }
    let Some((title, rest)) = heading::split_title(options, lines) else { return as_rows };
    // `A` beside `B` makes a word, but if they were read as the ends the doubt lies elsewhere.
    let letters = || title[0].text.chars().filter(|letter| letter.is_alphabetic());
    let is_ambiguous = as_rows.as_ref().is_err_and(|error| error.kind() == ErrorKind::Ambiguous);
    if is_ambiguous && letters().all(|letter| "ABab".contains(letter)) {
        return as_rows;
    }
    let rest = source::content(rest.iter().copied())?;
    let maze = read_past_size(options, &rest);

    let Ok(layout) = TextLayout::detect(options, &rest) else { return maze };
    if let Some(row) = layout.blank_first_row() {
        let cause = "this row of blank cells could be floor, or a gap below the title; \
                     say that there is a header to keep it, or remove it";
        return Err(row.error(ErrorKind::Ambiguous, cause).see([OptionName::Header]));
    }
    let mut worded = title.iter().copied().filter(|&line| heading::has_words(options, line));
    worded.find_map(|line| layout.doubt_about_title(options, line)).map_or(maze, Err)
}

/// As with a title, the reading in which every line is a row goes first.
fn read_past_size(options: &Options, lines: &[Span]) -> Result<Parsed> {
    let as_rows = TextLayout::detect(options, lines).and_then(|layout| layout.build(options));
    // Any numbers are a row of weights, and `3 3` is two portals round a blank floor, so those
    // readings prove nothing.
    let is_proof = |maze: &Parsed| !options.reads_weights && maze.dialect() != Dialect::Ascii;
    if as_rows.as_ref().is_ok_and(is_proof) || judge::is_judge_input(lines) {
        return as_rows;
    }
    let Some((size, rest)) = SizeLine::split(lines) else { return as_rows };
    let sized = size.check_one_case().and_then(|()| {
        let options = &Options { stated_sides: Some(size.sides), ..options.clone() };
        let maze = TextLayout::detect(options, rest)?.build(options)?;
        size.check_agrees(maze.grid()).map(|()| maze)
    });
    match (as_rows, sized) {
        (Ok(_), Ok(_)) if options.reads_weights => {
            let cause = "this line could be the maze's size or its first row; \
                         say whether there is a header";
            Err(size.line.error(ErrorKind::Ambiguous, cause).see([OptionName::Header]))
        }
        (as_rows, Err(_)) if as_rows.is_ok() || size.is_doubtful => as_rows,
        (_, sized) => sized.and_then(|mut maze| size.mark_ends(&mut maze.grid).map(|()| maze)),
    }
}
