//! What the spaces in rows of characters are for.

use super::census::Census;
use crate::formats::glyph::Glyph;
use crate::formats::read::dialect::Dialect;
use crate::formats::read::options::Options;
use crate::formats::read::source::{Span, common_indent, filled, number};

pub(super) enum Role {
    Floor,
    /// They stand between cells.
    Separator,
    /// They do not belong, and are an error wherever they stand inside a row.
    Slip,
}

pub(super) fn role(options: &Options, lines: &[Span], census: &Census) -> Role {
    if options.spaced == Some(false) || options.legend_has_any(" ") {
        return Role::Floor;
    }
    let cells_in = |line: Span| {
        let is_cell = |word: Span| word.text.chars().count() == 1 || number(word.text).is_some();
        line.words().all(is_cell).then(|| line.words().count())
    };
    let first_cells = filled(lines).next().and_then(cells_in);
    let first_stands_apart = first_cells.is_some_and(|cells| cells > 1);
    let is_separated = options.spaced == Some(true) || first_stands_apart;

    if lacks_floor(options, census) {
        // A legend's floor may be the only one, or just one more.
        let is_table = is_separated && filled(lines).all(|line| cells_in(line) == first_cells);
        // With no walls either, tiles that stand evenly apart are the whole maze.
        let is_even = || {
            let indent = common_indent(lines);
            let is_close = |row: &str| !row.starts_with(' ') && !row.contains("  ");
            filled(lines).all(|line| is_close(line.text[indent..].trim_end()))
                && filled(lines).flat_map(Span::words).nth(2).is_some()
        };
        let is_whole = options.legend_gives(Glyph::Open) || !census.has_walls(options) && is_even();
        if is_table && is_whole { Role::Separator } else { Role::Floor }
    } else if is_separated {
        // The first row decides, so that a stray space further down is an error where it stands.
        Role::Separator
    } else if options.dialect == Some(Dialect::Ascii) {
        Role::Floor
    } else {
        Role::Slip
    }
}

/// Whether none of the usual glyphs for floor stands beside the walls, or beside marks and tiles.
fn lacks_floor(options: &Options, census: &Census) -> bool {
    let is_bare = || !options.legend_gives(Glyph::Open) && census.has_only("sgeab_o^>v</\\");
    !census.has_any(".0") && (census.has_walls(options) || is_bare())
}

/// Whether spaces may be floor though none stands inside a row: they fill a line, or stand at an
/// end of one, as in `S  ` above ` # `.
pub(super) fn are_at_edges(options: &Options, lines: &[Span], census: &Census) -> bool {
    if !lacks_floor(options, census) {
        return false;
    }
    let is_legend_floor = |character| options.legend.get(&character) == Some(&Glyph::Open);
    if options.legend_gives(Glyph::Open)
        && lines.iter().any(|line| line.text.contains(is_legend_floor))
    {
        return false;
    }
    let extent = |line: Span| {
        (line.text.len() - line.text.trim_start().len(), line.text.trim().chars().count())
    };
    let mut extents = filled(lines).map(extent);
    let (indent, width) = extents.next().unwrap_or_default();
    let is_uneven = extents.any(|other| other != (indent, width));
    let is_blank_row = |line: &Span| line.is_blank() && 2 * line.text.matches(' ').count() > width;
    // A level of tiles needs no floor, so an even margin round one is only a margin.
    let may_have_floor = is_uneven || !census.has_tiles();
    lines.iter().any(is_blank_row)
        || may_have_floor && filled(lines).any(|line| line.text.contains(' '))
}

/// Whether tabs part the cells though none stands between two glyphs, since each row has one.
pub(super) fn has_tabs_at_edges(lines: &[Span]) -> bool {
    let tabs = |text: &str| text.matches('\t').count();
    let leading = |line: Span| tabs(line.text) - tabs(line.text.trim_start());
    let is_one_glyph = |line: Span| line.text.trim().parse::<char>().is_ok();
    if filled(lines).all(is_one_glyph) {
        return filled(lines).any(|line| line.text.contains('\t'));
    }
    // Longer words could be packed rows, but those would be indented alike.
    filled(lines).next().filter(|first| first.text.contains('\t')).is_some_and(|first| {
        filled(lines).all(|line| tabs(line.text) == tabs(first.text))
            && filled(lines).any(|line| leading(line) != leading(first))
    })
}
