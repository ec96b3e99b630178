//! Which characters a text uses, and which dialect that makes it.

use crate::formats::glyph::Glyph;
use crate::formats::read::dialect::Dialect;
use crate::formats::read::options::Options;
use crate::formats::read::source::Span;

pub(super) const WALL_BLOCKS: [char; 6] = ['█', '▓', '▒', '░', '■', '⬛'];
pub(super) const FLOOR_BLOCKS: [char; 2] = ['□', '⬜'];

/// The project's own glyphs that other dialects lack, but for `o`, and for `1`, which is also a wall.
const TILES: &str = "_^>v<23456789/\\";

/// Characters that stand for the usual ones, in a text that has none of those.
#[derive(Clone, Copy, Default)]
pub(super) struct StandIns {
    /// A block, or `*`.
    pub wall: Option<char>,
    /// `-` is floor.
    pub dash: bool,
    /// `A` is the start, and `B` the goal.
    pub letters: bool,
}

/// The ASCII characters in a text, in lower case, apart from those in the caller's legend.
#[derive(Clone)]
pub(super) struct Census {
    seen: [bool; 256],
    stars: usize,
    has_small_o: bool,
    pub stand_ins: StandIns,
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
        let has_small_o = seen[usize::from(b'o')];
        for upper in b'A'..=b'Z' {
            seen[usize::from(upper.to_ascii_lowercase())] |= seen[usize::from(upper)];
        }
        let mut census = Self { seen, stars, has_small_o, stand_ins: StandIns::default() };
        census.count_blocks(options, texts.clone());
        if options.allows(Dialect::Ascii) {
            census.find_star_and_dash(options, texts.clone());
        }
        census.stand_ins.letters = census.has_lettered_ends(options, texts);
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
        self.stand_ins.wall = unnamed.clone().find(|character| WALL_BLOCKS.contains(character));
        if self.has_blocks() {
            self.seen[usize::from(b'#')] = true;
            self.seen[usize::from(b'.')] |=
                unnamed.any(|character| FLOOR_BLOCKS.contains(&character));
        }
    }

    fn find_star_and_dash<'a>(
        &mut self,
        options: &Options,
        texts: impl Iterator<Item = Span<'a>> + Clone,
    ) {
        // One star is a goal. Beside other walls or tiles, several are a route or things to collect.
        let may_be_walls = self.has('*') && self.stars > 1 && !self.has_any("mh01");
        if may_be_walls && !self.has_walls(options) && !self.has_tiles() {
            self.stand_ins.wall = Some('*');
            self.seen[usize::from(b'#')] = true;
        }
        let has_floor = self.has_any(".0") || options.legend_gives(Glyph::Open);
        if self.has('-') && self.has_walls(options) && !has_floor {
            // Spaces that stand alike in every row only part the cells. Any others are the floor.
            let spaces = |row: Span<'a>| row.text.trim().chars().map(|character| character == ' ');
            let is_spaced = || {
                texts
                    .clone()
                    .take(1)
                    .flat_map(Span::words)
                    .all(|word| word.text.chars().count() == 1)
                    && texts
                        .clone()
                        .zip(texts.clone().skip(1))
                        .all(|(row, next)| spaces(row).eq(spaces(next)))
            };
            self.stand_ins.dash = !self.has(' ') || self.has_any(",;\t") || is_spaced();
            self.seen[usize::from(b'.')] = self.stand_ins.dash;
        }
    }

    /// Beside other ends or named marks, `A` and `B` would be pieces, keys or doors.
    fn has_lettered_ends<'a>(
        &self,
        options: &Options,
        texts: impl Iterator<Item = Span<'a>> + Clone,
    ) -> bool {
        let has_other_marks = || {
            let named =
                [Glyph::Start, Glyph::Goal, Glyph::StopGoal, Glyph::Mark, Glyph::Key, Glyph::Door];
            self.has_any("sgefm01")
                || self.has('*') && self.stand_ins.wall != Some('*')
                || named.into_iter().any(|glyph| options.legend_gives(glyph))
        };
        let count = || texts.flat_map(|span| span.text.matches(['A', 'a', 'B', 'b'])).count();
        self.has('a') && self.has('b') && !has_other_marks() && count() == 2
    }

    pub fn has_blocks(&self) -> bool {
        self.stand_ins.wall.is_some_and(|wall| wall != '*')
    }

    pub fn has_walls(&self, options: &Options) -> bool {
        self.has_any("#x") || options.legend_gives(Glyph::Wall)
    }

    pub fn has_tiles(&self) -> bool {
        self.has('o') || self.has_any(TILES)
    }

    /// Whether there is no other visible ASCII character.
    pub fn has_only(&self, characters: &str) -> bool {
        let mut others =
            ('!'..='~').filter(|other| !characters.contains(other.to_ascii_lowercase()));
        !others.any(|other| self.has(other))
    }

    /// The character that the detected dialect may well take for the wrong thing. Neither is in
    /// any text that we write.
    pub fn doubtful_glyph(&self, options: &Options, dialect: Dialect) -> Option<char> {
        let has_floor = || self.has('.') || options.legend_gives(Glyph::Open);
        match dialect {
            _ if options.dialect.is_some() => None,
            Dialect::Westminster if self.has_any("ge") && !self.has('f') => Some('0'),
            Dialect::Native if self.has_small_o && !has_floor() && !self.has_any(TILES) => {
                Some('o')
            }
            _ => None,
        }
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
        let has_tiles = self.has_tiles();
        if self.has_any("#") {
            let StandIns { wall, dash, letters } = self.stand_ins;
            let is_foreign = self.has('e') || wall == Some('*') || dash || letters;
            if is_foreign && !has_tiles && !self.has_any("1") {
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
