//! Sokoban levels as they are published: ragged rows among titles and comments.

use std::ops::Range;

use super::builder::Builder;
use crate::error::{ErrorKind, Result};
use crate::formats::Glyph;
use crate::formats::read::dialect::Dialect;
use crate::formats::read::options::Options;
use crate::formats::read::parsed::Parsed;
use crate::formats::read::source::{self, Span, common_indent};
use crate::grid::{Direction, Grid, Tile};
use crate::memory::{self, TryGrow};
use crate::option_name::OptionName;

const PLAYERS: [char; 2] = ['@', '+'];
const CRATES: [char; 2] = ['$', '*'];

/// Mail and web pages drop spaces, so floor is also written as `-` or `_`.
fn glyph(character: char) -> Option<Glyph> {
    let on_target = |glyph| Glyph::of_parts(&[(glyph, None), (Glyph::Target, None)]);
    Some(match character {
        '#' => Glyph::Wall,
        ' ' | '-' | '_' => Glyph::Open,
        '@' => Glyph::Start,
        '+' => on_target(Glyph::Start),
        '$' => Glyph::Crate,
        '*' => on_target(Glyph::Crate),
        '.' => Glyph::Target,
        _ => return None,
    })
}

/// The level, if the text looks like one or more.
pub(super) fn detect(options: &Options, lines: &[Span]) -> Option<Result<Parsed>> {
    let has_any = |glyphs: &[char]| lines.iter().any(|it| is_row(*it) && it.text.contains(glyphs));
    let is_sokoban = !options.legend_has_any("@+$*.")
        && options.tile_ids.is_none()
        && has_any(&CRATES)
        // With no player, the message should still be about Sokoban.
        && (has_any(&PLAYERS) || has_any(&['$']) && !has_any(&['S', 's']) && has_any(&[' ']));
    is_sokoban.then(|| read(options, lines))
}

pub(super) fn read(options: &Options, lines: &[Span]) -> Result<Parsed> {
    if let Some(row) = lines
        .iter()
        .find(|row| is_run_length(**row))
        .filter(|_| !options.legend_has_any("123456789"))
    {
        let cause = "run-length rows are not read; write out each cell, as in ### for 3#";
        return Err(row.trim().error(ErrorKind::Malformed, cause));
    }
    let levels = levels(lines)?;
    if let Some(second) = levels.get(1) {
        let cause = "a second level begins here, where one was expected";
        return Err(lines[second.start].trim().error(ErrorKind::Ambiguous, cause));
    }
    let cause = "there is no Sokoban level here: its rows have # @ + $ * . and spaces";
    let none = || source::trimmed(lines)[0].error(ErrorKind::Malformed, cause);
    let rows = memory::collect(source::filled(&lines[levels.first().ok_or_else(none)?.clone()]))?;

    let indent = common_indent(&rows);
    let cells = |row: Span<'_>| row.text[indent..].trim_end().chars().count();
    let width = rows.iter().map(|&row| cells(row)).max().unwrap_or(0);
    let mut builder = Builder::default();
    for &row in &rows {
        for (character, source) in row.from(indent).characters().take(cells(row)) {
            let meaning = options.legend.get(&character).copied().or(glyph(character));
            let unknown = || {
                let cause = format!(
                    "unknown glyph {character:?}: a Sokoban level has # @ + $ * . and spaces; any \
                     other needs a legend"
                );
                source.error(ErrorKind::UnknownGlyph, cause).see([OptionName::Legend])
            };
            builder.push(meaning.ok_or_else(unknown)?, source)?;
        }
        (cells(row)..width).try_for_each(|_| builder.push(Glyph::Open, row.end()))?;
        builder.end_row(row.end())?;
    }
    let mut grid = builder.finish()?;
    wall_up_outside(&mut grid)?;
    Ok(Parsed::new(grid, Dialect::Sokoban))
}

/// As `split_levels`. Each text is the rows alone.
pub(in crate::formats::read) fn split(text: &str) -> Option<Vec<(usize, String)>> {
    // This spares a large maze all but a few quick scans.
    if !CRATES.iter().any(|&it| text.contains(it)) || !PLAYERS.iter().any(|&it| text.contains(it)) {
        return None;
    }
    let text = source::as_seen(text.into(), &[]).ok()?;
    let lines = source::content(source::split_lines(&text)).ok()?;
    let levels = levels(&lines).ok()?;
    let has_player = |rows: &&Range<usize>| count_players(&lines[(*rows).clone()]) > 0;
    let text_of = |rows: &Range<usize>| {
        let rows = &lines[rows.clone()];
        (rows[0].line, String::from_iter(rows.iter().flat_map(|row| [row.text, "\n"])))
    };
    (levels.iter().filter(has_player).count() > 1).then(|| levels.iter().map(text_of).collect())
}

fn count_players(rows: &[Span]) -> usize {
    rows.iter().filter(|row| row.text.contains(PLAYERS)).count()
}

/// A row with a slip in it still counts, so that the slip is reported.
fn is_row(line: Span) -> bool {
    let text = line.text.trim();
    let strange = text.chars().filter(|&it| glyph(it).is_none()).count();
    let has_word = text.split(|it: char| !it.is_alphabetic()).any(|it| it.chars().nth(2).is_some());
    let is_walled = text.len() > 1 && text.starts_with('#') && text.ends_with('#');
    let is_numbering = text.trim_start_matches(['#', ' ']).parse::<u64>().is_ok();
    let is_remark = text.starts_with([';', ':', '\'', '"']) || has_word || is_numbering;
    text.contains('#') && !is_remark && (is_walled || 2 * strange < text.chars().count())
}

fn is_run_length(line: Span) -> bool {
    let text = line.text.trim();
    let is_count = |pair: &[u8]| pair[0].is_ascii_digit() && b"#-_$*.".contains(&pair[1]);
    text.ends_with('#')
        && text.chars().all(|it| glyph(it).is_some() || it.is_ascii_digit() || it == '|')
        && text.as_bytes().windows(2).any(is_count)
}

/// The rows of each level, as indices of the `lines`.
fn levels(lines: &[Span]) -> Result<Vec<Range<usize>>> {
    let mut levels = Vec::new();
    let mut first = 0;
    let is_kept = |line: &Span| line.is_blank() || is_row(*line) || is_run_length(*line);
    for between_words in lines.chunk_by(|a, b| is_kept(a) && is_kept(b)) {
        // An empty line parts two levels, but not the rows of the only one.
        let is_one = count_players(between_words) <= 1;
        let are_joined =
            |a: &Span, b: &Span| is_one || a.line + 1 == b.line && !a.is_blank() && !b.is_blank();
        for rows in between_words.chunk_by(are_joined) {
            // A line of `#` alone is an ornament.
            let has_contents = |row: &Span| is_row(*row) && row.text.contains(['@', '+', '$', '*']);
            if rows.iter().any(has_contents) {
                let blank = rows.iter().take_while(|row| row.is_blank()).count();
                levels.try_push(first + blank..first + rows.len())?;
            }
            first += rows.len();
        }
    }
    Ok(levels)
}

/// The blanks round a level are no floor, unless the player can get there.
fn wall_up_outside(grid: &mut Grid) -> Result<()> {
    let mut is_inside = memory::filled(false, grid.cells())?;
    let things = grid.props().map(|(pos, _)| pos).chain(grid.goals()).chain(grid.marked());
    let things = memory::collect(things.chain(grid.portals()))?;
    let cols = grid.cols();
    let mut pending = memory::collect(grid.start().into_iter().chain(grid.portals()))?;
    while let Some(pos) = pending.pop() {
        if !std::mem::replace(&mut is_inside[pos.row * cols + pos.col], true) {
            let beside = Direction::ALL.into_iter().filter_map(|side| grid.neighbor(pos, side));
            beside
                .filter(|&it| grid.tile(it) != Tile::Wall)
                .try_for_each(|it| pending.try_push(it))?;
        }
    }
    things.into_iter().for_each(|pos| is_inside[pos.row * cols + pos.col] = true);
    for pos in grid.positions().filter(|pos| !is_inside[pos.row * cols + pos.col]) {
        grid.set_wall(pos, true)?;
    }
    Ok(())
}
