//! From the bytes of a file to a level.

use std::str::FromStr;

use super::play::with_legend_hint;
use super::values::Weighing;
use super::{Findings, Level, Options, Rule, prompt};
use crate::error::{Error, ErrorKind, Result};
use crate::formats::header::{self, HeaderLine};
use crate::formats::{self, Dialect, Fit, Glyph, Parsed, Reader};
use crate::grid::Pos;
use crate::option_name::{OptionGroup, OptionName};
use crate::rules::Pieces;

/// A picture with more pixels to a side than this is seldom meant a pixel to a cell.
const LARGE_SIDE: usize = 32;

/// Ends that lie within one such part of each side were probably counted in cells.
const CORNER: usize = 8;

impl Level {
    /// Reads a saved level, a whole [prompt](Self::prompt), or any other text or picture that a
    /// [`Reader`] can. The `options` count before its header lines. Text that needs none can be
    /// parsed instead.
    ///
    /// ```
    /// use mazeroll::Level;
    /// use mazeroll::level::Options;
    ///
    /// let file = "rule: step\ncollect: marks\nlegend: $=mark\n\n$.SG$\n";
    /// assert_eq!(Level::read(file, &Options::new())?.solve()?.unwrap().cost(), 7);
    /// assert_eq!(Level::read(file, &Options::new().goal((0, 4)))?.solve()?.unwrap().cost(), 6);
    /// # Ok::<(), mazeroll::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Those of [`Reader::read`] and [`with`](Self::with), and a header line that names no option
    /// or gives it a bad value.
    pub fn read(input: impl AsRef<[u8]>, options: &Options) -> Result<Self> {
        read(input.as_ref(), options)
    }

    /// As [`read`](Self::read), for a file from this folder. It may then be the `.yaml` of a ROS
    /// map, whose picture is opened too. No other form ever opens a file.
    ///
    /// # Errors
    ///
    /// Also a description without `free_thresh`, or whose picture cannot be read.
    #[cfg(feature = "ros")]
    pub fn read_in(
        folder: impl AsRef<std::path::Path>,
        input: impl AsRef<[u8]>,
        options: &Options,
    ) -> Result<Self> {
        let text = formats::decode_exactly(input.as_ref()).unwrap_or_default();
        let has_key = |key: &str| {
            text.split(['\r', '\n'])
                .take(200)
                .any(|line| line.trim_start_matches([' ', '\u{feff}']).starts_with(key))
        };
        match has_key("image:") && has_key("resolution:") {
            true => read_ros(&text, formats::RosPicture::In(folder.as_ref()), options),
            false => Self::read(input, options),
        }
    }

    /// A ROS map from the bytes of its `.yaml` and of its picture, for where there are no files.
    ///
    /// # Errors
    ///
    /// As [`read_in`](Self::read_in).
    #[cfg(feature = "ros")]
    pub fn read_ros_map(description: &[u8], picture: &[u8], options: &Options) -> Result<Self> {
        let text = formats::decode_exactly(description)?;
        read_ros(&text, formats::RosPicture::Given(picture), options)
    }
}

#[cfg(feature = "ros")]
fn read_ros(text: &str, picture: formats::RosPicture, given: &Options) -> Result<Level> {
    given.check_values()?;
    Layers { given, own: Options::new() }.level(formats::read_ros_map(text, picture)?, None)
}

/// As [`Level::read`], with no options.
impl FromStr for Level {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Self::read(text, &Options::new())
    }
}

fn read(bytes: &[u8], given: &Options) -> Result<Level> {
    if let Some(text) = given.reader().embedded(bytes)? {
        return read(text.as_bytes(), &Options::new())?
            .with(&given.clone().without(OptionGroup::Reading));
    }
    // What is no text is a picture, or is refused by the reader.
    let text = formats::decode_exactly(bytes).unwrap_or_default();
    if prompt::is_prompt(&text) {
        return prompt::read(&text)?.with(&given.clone().without(OptionGroup::Reading));
    }
    #[cfg(feature = "json")]
    if let Some(stored) = formats::StoredJson::detect(&text).filter(|_| text.contains("\"grid\"")) {
        return stored.read::<Level>()?.with(given);
    }
    read_maze(bytes, &text, given)
}

/// Header lines and a maze. The `text` is that of the `bytes`, or else empty.
pub(super) fn read_maze(bytes: &[u8], text: &str, given: &Options) -> Result<Level> {
    let (lines, drawing) = header::split(if given.header == Some(false) { "" } else { text })?;
    if lines.is_empty() {
        return Layers { given, own: Options::new() }.read(bytes);
    }
    // These lines are the header that the caller has told of, so the first row stays one.
    let given = &Options { header: None, ..given.clone() };
    Layers { given, own: of_header(&lines)? }.read(drawing.as_bytes())
}

fn of_header(lines: &[HeaderLine]) -> Result<Options> {
    let mut options = Options::new();
    for &option in OptionName::ALL {
        let lines = Vec::from_iter(lines.iter().filter(|line| line.option == option));
        let values = Vec::from_iter(lines.iter().map(|line| line.value()));
        let texts = Vec::from_iter(values.iter().map(AsRef::as_ref));
        if !texts.is_empty() {
            let outcome = options.set_or_blame(option, &texts);
            outcome.map_err(|(index, error)| lines[index].blame(error))?;
        }
    }
    Ok(options)
}

/// The options of the call, over those of the file.
struct Layers<'a> {
    given: &'a Options,
    own: Options,
}

impl Layers<'_> {
    fn read(&self, bytes: &[u8]) -> Result<Level> {
        let asked = self.given.over(&self.own);
        asked.check_values()?;
        // A file that says it holds weights does so, even if the call has no use for them.
        let holds_weights =
            [&asked, &self.own].iter().any(|it| it.weights == Some(Weighing::Numbers));
        let mut reader = asked.reader().weights(holds_weights);
        if asked.has_pieces() && asked.legend.is_none() {
            reader = reader.legend(&String::from_iter(Pieces::USUAL_NAMES), Glyph::Mark);
        }
        let packed =
            asked.hex_layout.map(|layout| formats::unstagger(bytes, layout)).transpose()?;
        let packed = packed.flatten();
        if packed.is_some() {
            reader = reader.spaced(false);
        }
        let bytes = packed.as_ref().map_or(bytes, String::as_bytes);
        let parsed = reader.read(bytes).map_err(|error| match error.kind() {
            ErrorKind::UnknownGlyph if asked.needs_named_marks() => with_legend_hint(error),
            _ => error,
        })?;
        let is_told = asked.fit.is_some() || asked.cell_size.is_some();
        match parsed.fit().cloned() {
            Some(fit) => self.fitted(parsed, &fit, (!is_told).then_some((reader, bytes))),
            None if parsed.dialect() == Dialect::Picture && !is_told => self.unfitted(parsed),
            None => self.level(parsed, None),
        }
    }

    fn given_ends(&self) -> Vec<Pos> {
        self.given.start.iter().chain(self.given.goals.iter().flatten()).copied().collect()
    }

    fn level(&self, parsed: Parsed, note: Option<String>) -> Result<Level> {
        let mut own = self.own.over(&Options { rule: rule_of_form(&parsed), ..Options::new() });
        own.rule = own.chosen_rule();
        let mut play = self.given.over(&own);
        if parsed.assumes_coordinates && (play.xy == Some(true) || play.count_from > Some(0)) {
            let cause = "these lists could count cells as the reply does, or as (row, column) from \
                         0; add a line such as \"Coordinates: (x, y) from 1\"";
            return Err(Error::new(ErrorKind::Ambiguous, cause));
        }
        if play.weights == Some(Weighing::Numbers) {
            play.weights = parsed.weights().cloned().map(Weighing::table);
        }
        let openings = parsed.openings();
        let findings =
            Findings { note, fit: parsed.fit().cloned(), has_tunnels: parsed.has_tunnels };
        Level::assemble(parsed.into_grid().into(), openings, play, findings)
    }

    /// With the `source`, the ends may turn out to be pixels.
    fn fitted(&self, parsed: Parsed, fit: &Fit, source: Option<(Reader, &[u8])>) -> Result<Level> {
        let (ends, grid) = (self.given_ends(), parsed.grid());
        // Ends that miss the grid by one were counted from 1, and ends in one cell are no pixels.
        let lies_outside = ends.iter().any(|end| end.row > grid.rows() || end.col > grid.cols());
        let cells = Option::<Vec<Pos>>::from_iter(ends.iter().map(|&end| fit.cell_at(end)));
        let are_pixels =
            lies_outside && cells.is_some_and(|cells| !matches!(cells[..], [a, b] if a == b));
        match source.filter(|_| are_pixels) {
            Some((reader, bytes)) => {
                let note = format!("read a pixel to a cell, since the ends lie outside its {fit}");
                self.level(reader.fit(false).read(bytes)?, Some(note))
            }
            None => {
                let note = fit.is_news().then(|| format!("fitted {fit}"));
                self.level(parsed, note)
                    .map_err(|error| error.then(&format!("; the picture has {fit}")))
            }
        }
    }

    fn unfitted(&self, parsed: Parsed) -> Result<Level> {
        if parsed.is_occupancy_map {
            return self.level(
                parsed,
                Some(
                    "read as an occupancy map: a pixel is a cell, and only free space is floor"
                        .into(),
                ),
            );
        }
        let (ends, rows, cols) = (self.given_ends(), parsed.grid().rows(), parsed.grid().cols());
        let is_large = rows.min(cols) > LARGE_SIDE;
        if is_large
            && ends.len() > 1
            && ends.iter().all(|end| CORNER * end.row < rows && CORNER * end.col < cols)
        {
            let cause = "this picture fits no grid, and as pixels its ends would both lie in one corner; \
                         if they are pixels, give a cell size of 1";
            return Err(Error::new(ErrorKind::Ambiguous, cause).see([OptionName::CellSize]));
        }
        self.level(
            parsed,
            is_large.then(|| "read a pixel to a cell, since this picture fits no grid".into()),
        )
    }
}

/// The rule of a form that belongs to one game.
fn rule_of_form(parsed: &Parsed) -> Option<Rule> {
    match parsed.dialect() {
        _ if parsed.is_rolling_problem => Some(Rule::Roll),
        // As often walked as rolled.
        Dialect::Native | Dialect::Matrix | Dialect::Stored | Dialect::Lists => None,
        Dialect::Westminster => Some(Rule::Roll),
        Dialect::MovingAi => Some(Rule::Step8),
        Dialect::Ascii
        | Dialect::Forest
        | Dialect::FrozenLake
        | Dialect::MazeDataset
        | Dialect::Picture
        | Dialect::Sokoban
        | Dialect::ThinWalls
        | Dialect::Tiles => Some(Rule::Step),
    }
}
