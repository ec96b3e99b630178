//! The reader and its options.

use std::str::FromStr;

use super::dialect::Dialect;
use super::options::Options;
use super::parsed::Parsed;
#[cfg(feature = "png")]
use super::picture::read as decode_picture;
use super::picture_format::PictureFormat;
use super::tile_ids::TileIds;
use super::{source, text};
use crate::error::{Error, ErrorKind, Result};
use crate::formats::glyph::Glyph;
use crate::grid::Grid;
use crate::memory;
use crate::option_name::OptionName;

/// Reads a maze from the bytes of a file, telling the dialect from the content.
///
/// Use it for a picture, or for text that needs a legend or another option. Other text needs only
/// [`str::parse`], and [`Level::read`](crate::Level::read) keeps a saved level's rule too.
///
/// A byte-order mark, any line ends, a code fence, indentation and empty lines make no
/// difference. Input that could mean two grids is an error that says how to choose. Of a saved
/// [`Level`](crate::Level) it reads the grid, by the legend in its header.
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
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Reader {
    options: Options,
}

impl Reader {
    /// A reader that detects everything.
    pub fn new() -> Self {
        Self::default()
    }

    /// Reads this dialect and no other.
    pub fn dialect(mut self, dialect: Dialect) -> Self {
        self.options.dialect = Some(dialect);
        self
    }

    /// Gives each of these characters a meaning. A legend is case-sensitive and overrides the
    /// dialect's glyphs.
    pub fn legend(mut self, characters: &str, meaning: Glyph) -> Self {
        self.options.legend.extend(characters.chars().map(|character| (character, meaning)));
        self
    }

    /// Reads a tile map in which these ids are walls and all others open. It replaces
    /// [`empty_ids`](Self::empty_ids). A tile that Tiled has flipped or rotated keeps its id.
    pub fn solid_ids(mut self, ids: impl IntoIterator<Item = i64>) -> Self {
        self.options.tile_ids = Some(TileIds::Solid(ids.into_iter().collect()));
        self
    }

    /// Reads a tile map in which these ids are open and all others walls. It replaces
    /// [`solid_ids`](Self::solid_ids).
    pub fn empty_ids(mut self, ids: impl IntoIterator<Item = i64>) -> Self {
        self.options.tile_ids = Some(TileIds::Empty(ids.into_iter().collect()));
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
        self.options.reads_weights = weights;
        self
    }

    /// Says whether a space stands between each two cells, where spaces could also be floor. With
    /// tile ids or weights, `false` makes each digit a cell, and `true` each number.
    pub fn spaced(mut self, spaced: bool) -> Self {
        self.options.spaced = Some(spaced);
        self
    }

    /// Says whether the text has a header: a title, a size line or a table's labels. By default, a
    /// line is taken for one only if it cannot be a row.
    pub fn header(mut self, header: bool) -> Self {
        self.options.header = Some(header);
        self
    }

    /// The side of a cell in a picture, in pixels, of which the middle one counts; or the
    /// characters to a cell in a drawing of thin walls or blocks. By default it is detected.
    pub fn cell_size(mut self, size: usize) -> Self {
        self.options.cell_size = Some(size);
        self
    }

    /// Whether the cells of a picture are found from its walls, as [`Parsed::fit`] then reports.
    /// By default they are, and a picture that is nothing like a grid is read a pixel to a cell.
    /// With `true` that picture is an error, and with `false` every picture is read so.
    ///
    /// ```no_run
    /// use mazeroll::formats::Reader;
    ///
    /// let maze = Reader::new().fit(true).mark_openings(true).read(std::fs::read("maze.png")?)?;
    /// println!("{}", maze.fit().unwrap());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn fit(mut self, fit: bool) -> Self {
        self.options.fits = Some(fit);
        self
    }

    /// The brightness, from 0 to 255, below which a pixel is a wall. By default the colour of the
    /// walls is taken from the picture.
    pub fn threshold(mut self, brightness: u8) -> Self {
        self.options.threshold = Some(brightness);
        self
    }

    /// Says whether the walls of a picture are lighter than its floor, where it could be read
    /// either way.
    pub fn light_walls(mut self, are_light: bool) -> Self {
        self.options.light_walls = Some(are_light);
        self
    }

    /// In a maze with neither start nor goal, marks the single opening in the top row as the start
    /// and the single one in the bottom row as the goal; failing that, the only two openings in the
    /// border, the upper one as the start. It is off by default.
    pub fn mark_openings(mut self, mark: bool) -> Self {
        self.options.marks_openings = mark;
        self
    }

    /// Reads text or a picture.
    ///
    /// # Errors
    ///
    /// For text, the error has the line and column. A size past the [`limits`](crate::limits) is
    /// refused before memory is taken for it.
    pub fn read(&self, input: impl AsRef<[u8]>) -> Result<Parsed> {
        let bytes = input.as_ref();
        let options = &self.options;
        source::check_length(bytes.len())?;
        let format = PictureFormat::detect(options, bytes);
        let is_picture = options.is(Dialect::Picture, || format.is_some());
        check(options, is_picture)?;
        let mut maze = if let Some(text) = self.embedded(bytes)? {
            text::read(&Options::default(), text.as_bytes())?.of_picture()
        } else if is_picture {
            read_picture(options, format, bytes)?
        } else {
            read_cells(options, bytes)?
        };
        if options.marks_openings
            && let Some([start, goal]) = maze.openings()
        {
            maze.grid.set_start(start)?;
            maze.grid.set_goal(goal, true)?;
        }
        Ok(maze)
    }

    /// The level in one of our own pictures, unless the options ask for its pixels.
    pub(crate) fn embedded(&self, bytes: &[u8]) -> Result<Option<String>> {
        let is_read = |format: &PictureFormat| {
            format.refusal().is_none() && self.options.is(Dialect::Picture, || true)
        };
        match PictureFormat::detect(&self.options, bytes).filter(is_read) {
            #[cfg(feature = "png")]
            Some(format)
                if self.options.cell_size.is_none() && self.options.threshold.is_none() =>
            {
                super::picture::embedded::text(format, bytes)
            }
            _ => Ok(None),
        }
    }
}

fn read_picture(options: &Options, format: Option<PictureFormat>, bytes: &[u8]) -> Result<Parsed> {
    let unknown = "this is not a PNG, JPEG, WebP, GIF, BMP, PGM or SVG picture";
    let format = format.ok_or_else(|| Error::new(ErrorKind::Malformed, unknown))?;
    if let Some(cause) = format.refusal() {
        return Err(Error::new(ErrorKind::InvalidOption, cause));
    }
    decode_picture(options, format, bytes)
}

#[cfg(not(feature = "png"))]
fn decode_picture(_: &Options, _: PictureFormat, _: &[u8]) -> Result<Parsed> {
    unreachable!("every format is refused without this feature")
}

/// Reads anything but a picture.
fn read_cells(options: &Options, bytes: &[u8]) -> Result<Parsed> {
    #[cfg(feature = "npy")]
    if bytes.starts_with(super::binary::NPY_SIGNATURE) {
        return super::npy::read(options, bytes);
    }
    text::read(options, bytes)
}

/// Refuses options that contradict each other or the input.
fn check(options: &Options, is_picture: bool) -> Result<()> {
    let may_be_matrix = options.is(Dialect::Matrix, || !is_picture) && options.tile_ids.is_none();
    let invalid = |cause| Error::new(ErrorKind::InvalidOption, cause);
    Err(if options.cell_size == Some(0) {
        invalid("the cell size must be at least 1").see([OptionName::CellSize])
    } else if options.dialect == Some(Dialect::Tiles) && options.tile_ids.is_none() {
        invalid("for a tile map, name the solid or the empty ids")
            .see([OptionName::SolidIds, OptionName::EmptyIds])
    } else if is_picture && options.fits == Some(true) && options.cell_size.is_some() {
        invalid("a picture is fitted or has a cell size, not both")
            .see([OptionName::Fit, OptionName::CellSize])
    } else if options.reads_weights && !may_be_matrix {
        Error::about(
            OptionName::Weights,
            " are read from a matrix of numbers, not from a picture, a tile map or another dialect",
        )
    } else {
        return Ok(());
    })
}

/// Reads any text [`Dialect`], as [`Reader::new`] does.
impl FromStr for Grid {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Reader::new().read(text).map(Parsed::into_grid)
    }
}

impl Grid {
    /// A grid from rows of text, read as if they were the lines of one text. It suits a maze that
    /// is written out in source code.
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
