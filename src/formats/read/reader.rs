//! The reader's options, and the choice of dialect.

use std::collections::{BTreeMap, BTreeSet};
use std::str::FromStr;

use super::alphabet::{Alphabet, Census};
use super::source::{self, Span, filled};
use super::{brackets, cells, glyph_rows, judge, moving_ai, openings, spaces, thin_walls};
use crate::error::{Error, ErrorKind, Result};
use crate::formats::Glyph;
use crate::grid::{Grid, Weights};
use crate::memory;

/// A way of writing mazes down. Letters may be in either case, and glyphs may stand apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Dialect {
    /// The project's own glyphs: `. # _ O ^ > v < 1`–`9 S G F`.
    Native,
    /// `#` for walls, spaces or `.` for floor, `S` for the start, and `E` or `G` for the goal.
    Ascii,
    /// Count Luck's `X . M *`, alone or as the judge's input with one case.
    Forest,
    /// The University of Westminster's `0 . S F`, where `0` is a rock.
    Westminster,
    /// 0 for open and 1 for wall: packed, separated or in brackets.
    Matrix,
    /// A matrix of tile ids, with the solid or the empty ones named by the caller.
    Tiles,
    /// `+--+`, `+-+`, `o---o` or box drawing.
    ThinWalls,
    /// A Moving AI `.map`.
    MovingAi,
    /// A PNG picture. It needs the feature `png`.
    Picture,
}

/// A grid, and the dialect that it was read from.
#[derive(Clone, Debug)]
pub struct Parsed {
    grid: Grid,
    dialect: Dialect,
    weights: Option<Weights>,
}

impl Parsed {
    pub(super) fn new(grid: Grid, dialect: Dialect) -> Self {
        Self { grid, dialect, weights: None }
    }

    pub(super) fn with_weights(self, weights: Weights) -> Self {
        Self { weights: Some(weights), ..self }
    }

    /// The dialect that was named or detected.
    pub fn dialect(&self) -> Dialect {
        self.dialect
    }

    /// The grid.
    pub fn grid(&self) -> &Grid {
        &self.grid
    }

    /// The weights, if the reader was [asked for them](Reader::weights).
    pub fn weights(&self) -> Option<&Weights> {
        self.weights.as_ref()
    }

    /// The grid, to keep.
    pub fn into_grid(self) -> Grid {
        self.grid
    }
}

#[derive(Clone, Debug)]
pub(super) enum TileIds {
    Solid(BTreeSet<i64>),
    Empty(BTreeSet<i64>),
}

/// Reads a maze from the bytes of a file, telling the dialect from the content.
///
/// A byte-order mark, UTF-16, any line ends, a code fence, indentation and empty lines make no
/// difference. Input that could mean two grids is an error that says how to choose.
///
/// ```
/// use mazeroll::Pos;
/// use mazeroll::formats::{Dialect, Glyph, Reader};
///
/// let maze = Reader::new().read(b"0;0;1\r\n0;1;0\r\n")?;
/// assert_eq!(maze.dialect(), Dialect::Matrix);
///
/// let reader = Reader::new().legend("@", Glyph::Start).legend("aA", Glyph::Mark);
/// let vault = reader.read("a.@A.G")?.into_grid();
/// assert_eq!(vault.find_mark('A'), Some(Pos::new(0, 3)));
/// # Ok::<(), mazeroll::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Reader {
    pub(super) dialect: Option<Dialect>,
    pub(super) legend: BTreeMap<char, Glyph>,
    pub(super) tile_ids: Option<TileIds>,
    pub(super) spaced: Option<bool>,
    pub(super) cell_size: Option<usize>,
    pub(super) threshold: u8,
    pub(super) marks_openings: bool,
    pub(super) reads_weights: bool,
}

impl Default for Reader {
    fn default() -> Self {
        Self::new()
    }
}

impl Reader {
    /// A reader that detects everything.
    pub fn new() -> Self {
        Self {
            dialect: None,
            legend: BTreeMap::new(),
            tile_ids: None,
            spaced: None,
            cell_size: None,
            threshold: 128,
            marks_openings: false,
            reads_weights: false,
        }
    }

    /// Reads this dialect and no other.
    pub fn dialect(mut self, dialect: Dialect) -> Self {
        self.dialect = Some(dialect);
        self
    }

    /// Gives each of these characters a meaning. A legend is case-sensitive and overrides the
    /// dialect's glyphs.
    pub fn legend(mut self, characters: &str, meaning: Glyph) -> Self {
        self.legend.extend(characters.chars().map(|character| (character, meaning)));
        self
    }

    /// Reads a tile map in which these ids are walls and all others open. It replaces
    /// [`empty_ids`](Self::empty_ids).
    pub fn solid_ids(mut self, ids: impl IntoIterator<Item = i64>) -> Self {
        self.tile_ids = Some(TileIds::Solid(ids.into_iter().collect()));
        self
    }

    /// Reads a tile map in which these ids are open and all others walls. It replaces
    /// [`solid_ids`](Self::solid_ids).
    pub fn empty_ids(mut self, ids: impl IntoIterator<Item = i64>) -> Self {
        self.tile_ids = Some(TileIds::Empty(ids.into_iter().collect()));
        self
    }

    /// Reads a matrix in which each number is a cell's weight, and 0 is a wall. Digits with nothing
    /// between them are a cell each. `S`, `G` and the characters of a legend weigh 1, and `#` is a
    /// wall too. In the table, a wall has the least weight of any other cell.
    ///
    /// ```
    /// let map = mazeroll::formats::Reader::new().weights(true).read("S90\n12G")?;
    /// assert_eq!(map.grid().to_string(), "S.#\n..G");
    /// assert_eq!(map.weights().unwrap().get((0, 1)), Some(9));
    /// # Ok::<(), mazeroll::Error>(())
    /// ```
    pub fn weights(mut self, weights: bool) -> Self {
        self.reads_weights = weights;
        self
    }

    /// Says whether a space stands between each two cells, where spaces could also be floor.
    pub fn spaced(mut self, spaced: bool) -> Self {
        self.spaced = Some(spaced);
        self
    }

    /// The side of a cell in a picture, in pixels (by default 1; its middle pixel counts), or the
    /// columns from post to post in a thin-wall drawing (by default detected).
    pub fn cell_size(mut self, size: usize) -> Self {
        self.cell_size = Some(size);
        self
    }

    /// The brightness, from 0 to 255, below which a pixel is a wall. The default is 128.
    /// Transparent pixels count as white.
    pub fn threshold(mut self, brightness: u8) -> Self {
        self.threshold = brightness;
        self
    }

    /// In a maze with neither start nor goal, marks the single opening in the top row as the start
    /// and the single one in the bottom row as the goal; failing that, the only two openings in the
    /// border, the upper one as the start. It is off by default.
    pub fn mark_openings(mut self, mark: bool) -> Self {
        self.marks_openings = mark;
        self
    }

    /// Reads text or a picture.
    ///
    /// # Errors
    ///
    /// For text, the error has the line and column. A title above the maze is an error that names
    /// it. A size past the [`limits`](crate::limits) is refused before memory is taken for it.
    pub fn read(&self, input: impl AsRef<[u8]>) -> Result<Parsed> {
        let bytes = input.as_ref();
        if self.cell_size == Some(0) {
            return Err(Error::new(ErrorKind::InvalidOption, "the cell size must be at least 1"));
        }
        if self.dialect == Some(Dialect::Tiles) && self.tile_ids.is_none() {
            return Err(Error::new(
                ErrorKind::InvalidOption,
                "for a tile map, name the solid or the empty ids",
            ));
        }
        let is_picture = self.is(Dialect::Picture, || bytes.starts_with(b"\x89PNG"));
        let may_be_matrix = self.is(Dialect::Matrix, || !is_picture) && self.tile_ids.is_none();
        if self.reads_weights && !may_be_matrix {
            let cause = "weights are read from a matrix of numbers, \
                         not from a picture, a tile map or another dialect";
            return Err(Error::new(ErrorKind::InvalidOption, cause));
        }
        let mut maze = if is_picture {
            Parsed::new(self.read_picture(bytes)?, Dialect::Picture)
        } else {
            self.read_lines(&source::content(source::split_lines(&source::decode(bytes)?))?)?
        };
        // A drawing's openings are gaps in its frame, which only its own reader sees.
        if self.marks_openings && maze.dialect != Dialect::ThinWalls {
            let ends = openings::choose_ends(openings::of_cells(&maze.grid));
            openings::mark(&mut maze.grid, ends)?;
        }
        Ok(maze)
    }

    fn is(&self, dialect: Dialect, looks_so: impl FnOnce() -> bool) -> bool {
        self.dialect.map_or_else(looks_so, |named| named == dialect)
    }

    #[cfg(feature = "png")]
    fn read_picture(&self, bytes: &[u8]) -> Result<Grid> {
        source::check_length(bytes.len())?;
        if !bytes.starts_with(b"\x89PNG") {
            return Err(Error::new(ErrorKind::Malformed, "this is not a PNG picture"));
        }
        super::picture::read(self, bytes)
    }

    #[cfg(not(feature = "png"))]
    fn read_picture(&self, _: &[u8]) -> Result<Grid> {
        Err(Error::new(ErrorKind::InvalidOption, "reading pictures needs mazeroll's feature `png`"))
    }

    fn read_lines(&self, lines: &[Span]) -> Result<Parsed> {
        let first = lines[0].trim();
        if !self.reads_weights
            && self.is(Dialect::MovingAi, || moving_ai::starts_with_word(first, "type"))
        {
            moving_ai::read_map(self, lines)
        } else if !self.reads_weights
            && self.dialect.is_none_or(|named| named == Dialect::Forest)
            && judge::is_judge_input(lines)
        {
            let cases = judge::read_cases(self, lines)?;
            let several = |cases: Vec<_>| {
                let cause = format!(
                    "this is the Count Luck judge's input, with {} forests instead of one maze",
                    cases.len()
                );
                first.error(ErrorKind::Ambiguous, cause + "; read it as such, or keep only one")
            };
            let [case] = cases.try_into().map_err(several)?;
            Ok(Parsed::new(case.grid, Dialect::Forest))
        } else if !self.legend.keys().any(|&glyph| "[{(".contains(glyph))
            && brackets::is_bracketed(lines)
        {
            brackets::read(self, lines)
        } else if let Some(separator) =
            first.text.strip_prefix("sep=").and_then(|rest| rest.parse().ok())
        {
            cells::read_separated(self, &lines[1..], Some(separator))
        } else {
            self.read_rows(lines)
        }
    }

    /// Reads lines that are all part of the maze.
    pub(super) fn read_rows(&self, lines: &[Span]) -> Result<Parsed> {
        let Some(first) = filled(lines).next().map(Span::trim) else { return Err(source::empty()) };
        if self.reads_weights {
            return cells::read_weight_rows(self, lines);
        }
        if self.is(Dialect::ThinWalls, || {
            !first.text.starts_with(|corner| self.legend.contains_key(&corner))
                && thin_walls::is_drawing(first)
        }) {
            return thin_walls::read(self, lines);
        }
        self.refuse_title(first)?;

        let census = Census::of(self, filled(lines));
        let is_decimal = |line: Span| {
            line.text.contains(".0")
                && line.text.trim().starts_with(['0', '1'])
                && cells::number(line.text.trim()).is_some()
        };
        let is_truth = |line: Span| {
            line.text.trim().starts_with(char::is_alphabetic)
                && cells::number(line.text.trim()).is_some()
        };
        // Below a packed row, a stray separator is a slip to be shown where it stands.
        let is_packed = first.text.chars().count() > 1
            && !first.text.contains([',', ';', '\t', ' ', '"', '\''])
            && cells::number(first.text).is_none();
        if let Some(separator) =
            [",", ";", "\t"].into_iter().find(|separator| census.has_any(separator) && !is_packed)
        {
            cells::read_separated(self, lines, separator.chars().next())
        } else if self.tile_ids.is_some() || census.has_any("\"") {
            cells::read_separated(self, lines, None)
        } else if census.has_any(" ")
            || self.legend.contains_key(&' ')
            || self.has_blank_edges(lines, &census)
        {
            spaces::read(self, lines, &census)
        } else if self.dialect.is_none_or(|named| named == Dialect::Matrix)
            && filled(lines).all(|line| is_decimal(line) || is_truth(line))
        {
            if self.dialect.is_none() && !census.has_any("1e") {
                let cause = "this could be a column of zeros, or a Westminster puzzle of rocks and ice; name the dialect";
                return Err(first.error(ErrorKind::Ambiguous, cause));
            }
            cells::read_separated(self, lines, None)
        } else {
            self.read_packed(lines, &census)
        }
    }

    pub(super) fn read_packed(&self, lines: &[Span], census: &Census) -> Result<Parsed> {
        let alphabet = Alphabet::detect(self, census);
        Ok(Parsed::new(glyph_rows::read(&alphabet, filled(lines))?, alphabet.dialect))
    }

    /// Whether the only floor is spaces at the ends of rows, as in `#S#` above `## `.
    fn has_blank_edges(&self, lines: &[Span], census: &Census) -> bool {
        let width = |line: Span| line.text.trim().chars().count();
        let is_uneven = || filled(lines).any(|line| width(line) != width(lines[0]));
        census.has_any("#")
            && !census.has_any(".")
            && is_uneven()
            && filled(lines).any(|line| line.text.contains(' '))
    }

    /// A first line with a word in it is named as a title, before it can confuse the choice of
    /// dialect. It is never skipped: it might be a row with a mistake.
    fn refuse_title(&self, first: Span) -> Result<()> {
        let is_foreign = |letter: char| {
            letter.is_alphabetic()
                && !"sgefxmovSGEFXMOV".contains(letter)
                && !self.legend.contains_key(&letter)
        };
        let mut words = first.text.split(|character: char| !character.is_alphabetic());
        let word = words.find(|word| {
            word.contains(is_foreign) && word.chars().count() > 1 && cells::number(word).is_none()
        });
        let Some(word) =
            word.filter(|word| !["nan", "inf"].contains(&word.to_lowercase().as_str()))
        else {
            return Ok(());
        };
        let culprit = first.part(&word[word.find(is_foreign).unwrap_or(0)..]);
        let cause = if moving_ai::starts_with_word(first, "version") {
            "this is a Moving AI scenario file; the maze is in its `.map` file".to_owned()
        } else {
            let glyph = culprit.text.chars().next().unwrap_or_default();
            format!(
                "unknown glyph {glyph:?} in {}: remove this line if it is a title, or give a legend",
                first.quoted()
            )
        };
        Err(culprit.error(ErrorKind::UnknownGlyph, cause))
    }
}

/// Reads any text [`Dialect`], as [`Reader::new`] does.
impl FromStr for Grid {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Reader::new().read(text).map(Parsed::into_grid)
    }
}

impl Grid {
    /// A grid from rows of text, read as if they were the lines of one text.
    ///
    /// ```
    /// let forest = mazeroll::Grid::from_lines(["*.M", ".X."])?;
    /// assert_eq!(forest.to_string(), "G.S\n.#.");
    /// # Ok::<(), mazeroll::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Those of [`Reader::read`].
    pub fn from_lines(lines: impl IntoIterator<Item = impl AsRef<str>>) -> Result<Self> {
        let mut length = 0;
        // Stopping just past the limit leaves the reader to name it.
        let mut lines = lines.into_iter().take_while(|line| {
            let fitted = source::check_length(length).is_ok();
            length += line.as_ref().len() + 1;
            fitted
        });
        memory::text(|out| {
            lines.try_for_each(|line| {
                writeln!(out, "{}", line.as_ref().trim_end_matches(['\r', '\n']))
            })
        })?
        .parse()
    }
}
