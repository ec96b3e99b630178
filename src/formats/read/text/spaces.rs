//! What the spaces in rows of characters are for.

use super::alphabet::Census;
use crate::formats::glyph::Glyph;
use crate::formats::read::dialect::Dialect;
use crate::formats::read::options::Options;
use crate::formats::read::source::{Span, filled, number};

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
        if is_table && options.legend_gives(Glyph::Open) { Role::Separator } else { Role::Floor }
    } else if is_separated {
        // The first row decides, so that a stray space further down is an error where it stands.
        Role::Separator
    } else if options.dialect == Some(Dialect::Ascii) {
        Role::Floor
    } else {
        Role::Slip
    }
}

/// Whether there are walls, and none of the usual glyphs for floor.
fn lacks_floor(options: &Options, census: &Census) -> bool {
    let has_walls = census.has_any("#x") || options.legend_gives(Glyph::Wall);
    has_walls && !census.has_any(".0")
}

/// Whether spaces may be floor though none stands inside a row: they fill a line, or the end of
/// one, as in `#S#` above `## `.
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
    let mut widths = filled(lines).map(|line| line.text.trim().chars().count());
    let width = widths.next().unwrap_or(0);
    let is_uneven = widths.any(|other| other != width);
    let is_blank_row = |line: &Span| line.is_blank() && 2 * line.text.matches(' ').count() > width;
    lines.iter().any(is_blank_row) || is_uneven && filled(lines).any(|line| line.text.contains(' '))
}
