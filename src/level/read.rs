//! From the bytes of a file to a level.

use std::str::FromStr;

use super::play::with_legend_hint;
use super::values::Weighing;
use super::{Level, Options, Rule};
use crate::error::{Error, ErrorKind, Result};
use crate::formats::header::{self, HeaderLine};
use crate::formats::{self, Dialect, Glyph, Parsed, Reader};
use crate::option_name::OptionName;
use crate::rules::Pieces;

/// A picture of so few rows is a pixel to a cell, even if its walls come in larger blocks.
const LARGEST_UNSCALED: usize = 32;

impl Level {
    /// Reads a saved level, or any other text or picture that a [`Reader`] can. The `options` count
    /// before its header lines.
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
}

/// As [`Level::read`], with no options.
impl FromStr for Level {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Self::read(text, &Options::new())
    }
}

fn read(bytes: &[u8], given: &Options) -> Result<Level> {
    // What is no text is a picture, or is refused by the reader.
    let text = formats::decode_exactly(bytes).unwrap_or_default();
    #[cfg(feature = "json")]
    if let Some(stored) = formats::StoredJson::detect(&text).filter(|_| text.contains("\"grid\"")) {
        return stored.read::<Level>()?.with(given);
    }
    let (lines, drawing) = header::split(if given.header == Some(false) { "" } else { &text })?;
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
        let parsed = reader.read(bytes).map_err(|error| match error.kind() {
            ErrorKind::UnknownGlyph if asked.needs_named_marks() => with_legend_hint(error),
            _ => error,
        })?;
        let has_sized_cells = asked.fit == Some(true) || asked.cell_size.is_some();
        if parsed.dialect() == Dialect::Picture && !has_sized_cells {
            return self.by_pixel_or_fitted(parsed, &reader, bytes);
        }
        let note = parsed.fit().map(|fit| format!("fitted {fit}"));
        self.level(parsed, note)
    }

    fn level(&self, parsed: Parsed, note: Option<String>) -> Result<Level> {
        let mut own = self.own.over(&Options { rule: rule_of_form(&parsed), ..Options::new() });
        own.rule = own.chosen_rule();
        let mut play = self.given.over(&own);
        if play.weights == Some(Weighing::Numbers) {
            play.weights = parsed.weights().cloned().map(Weighing::table);
        }
        let openings = parsed.openings();
        Level::assemble(parsed.into_grid().into(), openings, play, note)
    }

    /// For a picture whose cells were not described, and which has been read a pixel to a cell.
    fn by_pixel_or_fitted(&self, pixels: Parsed, reader: &Reader, bytes: &[u8]) -> Result<Level> {
        let is_playable = |level: &Result<Level>| {
            level.as_ref().is_ok_and(|level| level.options().check_marks(level.grid()).is_ok())
        };
        let by_pixel = |note| self.level(pixels.clone(), note);
        let plain = by_pixel(None);
        // Openings of one pixel show that a pixel is a cell, as given ends do not.
        if is_playable(&plain) && pixels.openings().is_some() {
            return plain;
        }
        let fitted = match reader.clone().fit(true).read(bytes) {
            Ok(fitted) => fitted,
            Err(_) if is_playable(&plain) => return plain,
            Err(error) => return by_pixel(Some(format!("read a pixel to a cell, since {error}"))),
        };

        let found = fitted.fit().map(ToString::to_string).unwrap_or_default();
        let pixel_rows = pixels.grid().rows();
        let is_scaled = pixel_rows > LARGEST_UNSCALED && 2 * fitted.grid().rows() <= pixel_rows;
        let fitted = self.level(fitted, Some(format!("fitted {found}")));
        let ends_lie_outside = fitted.as_ref().is_err_and(|it| it.kind() == ErrorKind::OutOfBounds);
        match (is_scaled, is_playable(&plain)) {
            (true, true) if ends_lie_outside => by_pixel(Some(format!(
                "read a pixel to a cell, since the ends lie outside its {found}"
            ))),
            (true, _) => fitted.map_err(|error| error.then(&format!("; the picture has {found}"))),
            (false, false) if is_playable(&fitted) => fitted,
            (false, _) => plain,
        }
    }
}

/// The rule of a form that belongs to one game.
fn rule_of_form(parsed: &Parsed) -> Option<Rule> {
    match parsed.dialect() {
        _ if parsed.is_rolling_problem => Some(Rule::Roll),
        // As often walked as rolled.
        Dialect::Native | Dialect::Matrix | Dialect::Stored => None,
        Dialect::Westminster => Some(Rule::Roll),
        Dialect::MovingAi => Some(Rule::Step8),
        Dialect::Ascii
        | Dialect::Forest
        | Dialect::FrozenLake
        | Dialect::Picture
        | Dialect::ThinWalls
        | Dialect::Tiles => Some(Rule::Step),
    }
}
