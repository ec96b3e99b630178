//! Which characters a text uses, which dialect that makes it, and what each then means.

use crate::error::{ErrorKind, Result};
use crate::formats::glyph::Glyph;
use crate::formats::read::dialect::Dialect;
use crate::formats::read::options::Options;
use crate::formats::read::source::Span;
use crate::option_name::OptionName;

const WALL_BLOCKS: [char; 6] = ['█', '▓', '▒', '░', '■', '⬛'];
const FLOOR_BLOCKS: [char; 2] = ['□', '⬜'];

/// The ASCII characters in a text, in lower case, apart from those in the caller's legend.
#[derive(Clone)]
pub(super) struct Census {
    seen: [bool; 256],
    stars: usize,
    /// The block that stands for `#`, in a text with no other glyph for walls.
    block: Option<char>,
}

impl Census {
    pub fn of<'a>(options: &Options, texts: impl Iterator<Item = Span<'a>> + Clone) -> Self {
        let mut seen = [false; 256];
        let mut stars = 0;
        for span in texts.clone() {
            let bytes = span.text.trim().as_bytes();
            note_bytes(bytes, &mut seen);
            if seen[usize::from(b'*')] {
                stars += bytes.iter().filter(|&&byte| byte == b'*').count();
            }
        }
        for character in options.legend.keys().filter(|character| character.is_ascii()) {
            seen[*character as usize] = false;
        }
        for upper in b'A'..=b'Z' {
            seen[usize::from(upper.to_ascii_lowercase())] |= seen[usize::from(upper)];
        }
        let mut census = Self { seen, stars, block: None };
        census.count_blocks(options, texts);
        census
    }

    fn count_blocks<'a>(
        &mut self,
        options: &Options,
        texts: impl Iterator<Item = Span<'a>> + Clone,
    ) {
        let is_ascii = !self.seen[0x80..].contains(&true);
        if is_ascii || self.has('#') || options.legend_gives(Glyph::Wall) {
            return;
        }
        let characters = texts.flat_map(|span| span.text.chars());
        let mut unnamed = characters.filter(|character| !options.legend.contains_key(character));
        self.block = unnamed.clone().find(|character| WALL_BLOCKS.contains(character));
        if self.has_blocks() {
            self.seen[usize::from(b'#')] = true;
            self.seen[usize::from(b'.')] |=
                unnamed.any(|character| FLOOR_BLOCKS.contains(&character));
        }
    }

    pub fn has_blocks(&self) -> bool {
        self.block.is_some()
    }

    /// `character` must be ASCII.
    pub fn has(&self, character: char) -> bool {
        self.seen[character as usize]
    }

    pub fn has_any(&self, characters: &str) -> bool {
        characters.bytes().any(|byte| self.seen[usize::from(byte)])
    }

    /// The dialect of a text with one character for each cell.
    pub fn dialect(&self) -> Dialect {
        let has_tiles = self.has_any("_o^>v<23456789");
        if self.has_any("#") {
            if self.has_any("e") && !has_tiles && !self.has_any("1") {
                Dialect::Ascii
            } else {
                Dialect::Native
            }
        } else if self.has('h') && self.has_any("fg") && !self.has_any(".01") {
            Dialect::FrozenLake
        } else if self.has_any("xm")
            || self.has_any("*") && self.stars == 1 && !self.has_any("0sgef")
        {
            Dialect::Forest
        } else if self.has_any("0") {
            if self.has_any(".") || self.has_any("f") && !self.has_any("1") {
                Dialect::Westminster
            } else {
                Dialect::Matrix
            }
        } else if self.has_any("1") && !has_tiles && !self.has_any(".sgef") {
            Dialect::Matrix
        } else {
            Dialect::Native
        }
    }
}

/// Most of a large maze is two characters, and a block of only those is quick to rule out.
fn note_bytes(bytes: &[u8], seen: &mut [bool; 256]) {
    let Some(&first) = bytes.first() else { return };
    seen[usize::from(first)] = true;
    let mut other = first;
    for block in bytes.chunks(32) {
        // With no early exit, this becomes vector code.
        let is_known = |all: bool, &byte: &u8| all & ((byte == first) | (byte == other));
        if block.iter().fold(true, is_known) {
            continue;
        }
        for &byte in block {
            seen[usize::from(byte)] = true;
            other = if byte == first { other } else { byte };
        }
    }
}

/// The meanings of characters in one dialect, under the caller's legend.
pub(super) struct Alphabet<'a> {
    options: &'a Options,
    pub dialect: Dialect,
    /// In a forest without `M` and `*`, the usual letters mark the ends.
    has_forest_marks: bool,
    block: Option<char>,
}

impl<'a> Alphabet<'a> {
    pub fn named(options: &'a Options, dialect: Dialect) -> Self {
        Self { options, dialect, has_forest_marks: true, block: None }
    }

    pub fn detect(options: &'a Options, census: &Census) -> Self {
        let dialect = options.dialect.unwrap_or_else(|| census.dialect());
        Self { options, dialect, has_forest_marks: census.has_any("m*"), block: census.block }
    }

    pub fn get(&self, character: char) -> Option<Glyph> {
        if let Some(&glyph) = self.options.legend.get(&character) {
            return Some(glyph);
        }
        let plain = match self.block {
            Some(block) if character == block => '#',
            Some(_) if FLOOR_BLOCKS.contains(&character) => '.',
            _ => character.to_ascii_lowercase(),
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
            let known = match self.dialect {
                Dialect::Forest => "a forest has X . M *",
                Dialect::Westminster => "a Westminster puzzle has 0 . S F",
                Dialect::Matrix => "a matrix has 0 and 1",
                Dialect::MovingAi => "a Moving AI map has . G S @ O T W",
                Dialect::FrozenLake => "a frozen lake has S F H G",
                Dialect::Ascii => "this maze has # . S E and spaces",
                _ => "the glyphs are . # _ O ^ > v < 1-9 S G F",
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

/// Whether the character has a meaning in the legend, or in a dialect without a header.
pub(super) fn is_known(options: &Options, character: char) -> bool {
    options.legend.contains_key(&character)
        || Glyph::native(character).is_some()
        || "0*xXmMhH".contains(character)
        || WALL_BLOCKS.contains(&character)
        || FLOOR_BLOCKS.contains(&character)
}
