//! A level as text: header lines, and then its drawing.

use std::sync::Arc;

use super::{Level, Options, board};
use crate::error::{Error, ErrorKind, Result};
use crate::formats::{Characters, Dialect, Saved};
use crate::grid::Grid;
use crate::memory;

impl Level {
    /// Header lines for its play, and then its drawing. The text is checked to read back, with no
    /// options, as this level. Use it to save a level to a file. For the bare drawing, print the
    /// [`grid`](Self::grid).
    ///
    /// ```
    /// use mazeroll::Level;
    /// use mazeroll::level::{Options, Rule};
    ///
    /// let level = Level::read("A.G.\n...B", &Options::new().rule(Rule::Pieces))?;
    /// assert_eq!(level.to_text()?, "rule: pieces\nlegend: AB=mark\n\nA.G.\n...B\n");
    /// # Ok::<(), mazeroll::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`Unwritable`](ErrorKind::Unwritable) for a mark on a wall or a pit, or more than nine pairs
    /// of portals. The `serde` form holds everything.
    pub fn to_text(&self) -> Result<String> {
        self.written(text_of, str::parse)
    }

    /// What `write` makes of a drawing and its options, if `read` makes this level of that again.
    pub(super) fn written(
        &self,
        write: impl Fn(&Grid, &Options) -> Result<String>,
        read: impl Fn(&str) -> Result<Self>,
    ) -> Result<String> {
        let whole = board::with_openings(&self.0.drawn, self.0.openings, self.options())?;
        let legend = Some(Characters::of(&whole).legend()).filter(|legend| !legend.is_empty());
        let mut options = Options { legend, ..self.options().clone() };
        // With a legend, the glyphs may pass for another dialect, unless ours is named.
        for dialect in [None, Some(Dialect::Native)] {
            options.dialect = dialect;
            let text = write(&whole, &options)?;
            match read(&text) {
                Ok(back) if self.has_come_back(&whole, &back) => return Ok(text),
                Err(error)
                    if matches!(error.kind(), ErrorKind::OutOfMemory | ErrorKind::TooLarge) =>
                {
                    return Err(error);
                }
                _ => {}
            }
        }
        let cause = "text cannot hold this level: it would read back as another";
        let fault = whole.to_text_for(&Options { dialect: None, ..options }.reader()).err();
        Err(fault.unwrap_or_else(|| Error::new(ErrorKind::Unwritable, cause)))
    }

    fn has_come_back(&self, whole: &Arc<Grid>, back: &Self) -> bool {
        // A level without a rule may get one from the form of its drawing.
        let rule = self.rule().or(back.rule());
        // Openings in the border may give it ends that it lacks.
        back.0.drawn == *whole
            && back.start() == self.start()
            && *back.options() == Options { rule, ..self.options().clone() }
    }
}

impl Saved for Level {
    fn text(&self) -> Result<String> {
        match self.to_text() {
            #[cfg(feature = "json")]
            Err(error) if error.kind() == ErrorKind::Unwritable => {
                serde_json::to_string(self).map_err(|_| error)
            }
            outcome => outcome,
        }
    }
}

fn text_of(drawing: &Grid, options: &Options) -> Result<String> {
    memory::text(|out| {
        for option in options.names() {
            let mut values = options.get(option).into_iter().flatten();
            values.try_for_each(|value| writeln!(out, "{}: {value}", option.name()))?;
        }
        let gap = if options.names().next().is_some() { "\n" } else { "" };
        writeln!(out, "{gap}{drawing}")
    })
}
