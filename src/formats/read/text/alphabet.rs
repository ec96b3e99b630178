//! What each character means in a dialect.

use super::census::{Census, FLOOR_BLOCKS, StandIns, WALL_BLOCKS};
use crate::error::{Error, ErrorKind, Result};
use crate::formats::glyph::Glyph;
use crate::formats::read::dialect::Dialect;
use crate::formats::read::options::Options;
use crate::formats::read::source::Span;
use crate::grid::{Grid, Tile};
use crate::option_name::OptionName;

/// The meanings of characters in one dialect, under the caller's legend.
pub(super) struct Alphabet<'a> {
    options: &'a Options,
    pub dialect: Dialect,
    /// In a forest without `M` and `*`, the usual letters mark the ends.
    has_forest_marks: bool,
    stand_ins: StandIns,
    doubtful: Option<char>,
}

impl<'a> Alphabet<'a> {
    pub fn named(options: &'a Options, dialect: Dialect) -> Self {
        Self {
            options,
            dialect,
            has_forest_marks: true,
            stand_ins: StandIns::default(),
            doubtful: None,
        }
    }

    /// For the rooms of a drawing of thin walls, whose lines are no glyphs.
    pub fn of_rooms(options: &'a Options, lines: &[Span]) -> Self {
        // Most drawings have no `B`, which is much quicker to see than a census is to take.
        let has_b = lines.iter().any(|line| line.text.contains('B') || line.text.contains('b'));
        let letters = has_b && Census::of(options, lines.iter().copied()).stand_ins.letters;
        let stand_ins = StandIns { letters, ..StandIns::default() };
        Self { stand_ins, ..Self::named(options, Dialect::ThinWalls) }
    }

    pub fn detect(options: &'a Options, census: &Census) -> Self {
        let dialect = options.dialect.unwrap_or_else(|| census.dialect());
        Self {
            options,
            dialect,
            has_forest_marks: census.has_any("m*"),
            stand_ins: census.stand_ins,
            doubtful: census.doubtful_glyph(options, dialect),
        }
    }

    pub fn get(&self, character: char) -> Option<Glyph> {
        if let Some(&glyph) = self.options.legend.get(&character) {
            return Some(glyph);
        }
        let StandIns { wall, dash, letters } = self.stand_ins;
        let plain = match character.to_ascii_lowercase() {
            _ if self.doubtful == Some(character) => return None,
            _ if wall == Some(character) => '#',
            _ if wall.is_some() && FLOOR_BLOCKS.contains(&character) => '.',
            '-' if dash => '.',
            'a' if letters => 's',
            'b' if letters => 'g',
            other => other,
        };
        match (self.dialect, plain) {
            (Dialect::FrozenLake, 'f') => Some(Glyph::Open),
            (Dialect::FrozenLake, 'h') => Some(Glyph::Pit),
            (Dialect::FrozenLake, 'e') => None,
            (Dialect::MovingAi, '.' | 'g' | 's') | (Dialect::Matrix, '0') => Some(Glyph::Open),
            (Dialect::MovingAi, '@' | 'o' | 't' | 'w') | (Dialect::Matrix, '1') => {
                Some(Glyph::Wall)
            }
            (Dialect::Forest, 'x') | (Dialect::Westminster, '0') | (Dialect::Ascii, '#') => {
                Some(Glyph::Wall)
            }
            (Dialect::Forest | Dialect::Westminster | Dialect::Ascii, '.') => Some(Glyph::Open),
            (Dialect::Forest, 'm') => Some(Glyph::Start),
            (Dialect::Forest | Dialect::ThinWalls, '*') => Some(Glyph::Goal),
            (Dialect::Forest, _) if self.has_forest_marks => None,
            (Dialect::MovingAi, _) => None,
            (Dialect::Native | Dialect::ThinWalls, _) | (_, 's' | 'g' | 'e' | 'f') => {
                Glyph::native(plain)
            }
            _ => None,
        }
    }

    /// What a space or a blank cell means, where it is a cell.
    pub fn blank(&self) -> Glyph {
        self.get(' ').unwrap_or(Glyph::Open)
    }

    pub fn read(&self, character: char, source: Span) -> Result<Glyph> {
        self.get(character).ok_or_else(|| {
            if self.doubtful == Some(character) {
                return two_meanings(character, source);
            }
            let known = match self.dialect {
                Dialect::Forest => "a forest has X . M *",
                Dialect::Westminster => "a Westminster puzzle has 0 . S F",
                Dialect::Matrix => "a matrix has 0 and 1",
                Dialect::MovingAi => "a Moving AI map has . G S @ O T W",
                Dialect::FrozenLake => "a frozen lake has S F H G",
                Dialect::Ascii => "this maze has # . S E and spaces",
                _ => "the glyphs are . # _ O ^ > v < / \\ 1-9 S G F",
            };
            let cause = format!("unknown glyph {character:?}: {known}; any other needs a legend");
            source.error(ErrorKind::UnknownGlyph, cause).see([OptionName::Legend])
        })
    }

    /// The dialect's characters for an open cell and a wall, unless the legend took them over.
    pub fn plain_pair(&self) -> Option<[u8; 2]> {
        let with =
            |glyph| b".01#X@".iter().copied().find(|&byte| self.get(byte.into()) == Some(glyph));
        Some([with(Glyph::Open)?, with(Glyph::Wall)?])
    }
}

fn two_meanings(character: char, source: Span) -> Error {
    let cause = if character == '0' {
        "'0' could be a rock, as in a Westminster puzzle, or be typed for the pit 'O'; \
         give a legend such as 0=wall or 0=pit"
    } else {
        "'o' could be floor, since nothing else spells it, or a pit; \
         give a legend such as o=open or o=pit"
    };
    source.error(ErrorKind::Ambiguous, cause).see([OptionName::Legend])
}

/// Whether the grid's own glyphs spell a FrozenLake without holes: an `S`, a `G`, and `F` all round
/// them. A single line, or two cells by two, is likelier to be a level with several goals.
pub(in crate::formats) fn is_like_a_lake(grid: &Grid) -> bool {
    let is_wide = grid.rows() > 1 && grid.cols() > 1 && grid.cells() > 4;
    is_wide
        && grid.goals().len() == grid.cells() - 1
        && grid.start().is_some_and(|start| !grid.is_goal(start))
        && grid.goals().filter(|&goal| grid.tile(goal) != Tile::Stop).count() == 1
}

/// Whether the character has a meaning in the legend, or in a dialect without a header.
pub(super) fn is_known(options: &Options, character: char) -> bool {
    options.legend.contains_key(&character)
        || Glyph::native(character).is_some()
        || "0*xXmMhH".contains(character)
        || WALL_BLOCKS.contains(&character)
        || FLOOR_BLOCKS.contains(&character)
}
