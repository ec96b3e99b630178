//! A problem pasted whole: `maze = [[0,1],[0,0]], start = [0,0], destination = [1,1]`.

use crate::error::{ErrorKind, Result};
use crate::formats::glyph::Glyph;
use crate::formats::read::source::Span;
use crate::grid::{Grid, Pos};
use crate::memory;

const NAMES: [(&[&str], Glyph); 3] = [
    (&["start", "source", "src", "entrance", "ball"], Glyph::Start),
    (&["destination", "dest", "goal", "target", "end", "exit"], Glyph::Goal),
    // A hole catches the ball as it passes.
    (&["hole"], Glyph::StopGoal),
];

/// A page goes on with these after the problem's input.
const CLOSING_WORDS: [&str; 2] = ["output", "explanation"];

/// A start or a goal, and where it is written.
pub(super) struct End<'a> {
    glyph: Glyph,
    pos: Pos,
    source: Span<'a>,
}

pub(super) struct Problem<'a> {
    pub matrix: Vec<Span<'a>>,
    pub ends: Vec<End<'a>>,
}

impl<'a> Problem<'a> {
    /// `None` unless a list of rows is followed by a cell's position.
    pub fn detect(lines: &[Span<'a>]) -> Result<Option<Self>> {
        // The name may stand on a line of its own.
        let first = usize::from(lines[0].text.trim_end().ends_with(['=', ':']));
        let Some(begin) = lines.get(first).and_then(|line| line.text.find('[')) else {
            return Ok(None);
        };
        if lines[first].text[..begin].contains(['/', '{', '"']) {
            // The bracket stands in a comment or an object.
            return Ok(None);
        }
        let from_matrix =
            std::iter::once(lines[first].from(begin)).chain(lines[first + 1..].iter().copied());
        let Some((last, after)) = end_of_rows(from_matrix.clone()) else { return Ok(None) };

        let tail = std::iter::once(after).chain(lines[first + last + 1..].iter().copied());
        let mut words = tail.flat_map(words).peekable();
        if !starts_with_position(words.clone()) {
            return Ok(None);
        }
        let mut ends = Vec::new();
        while let Some(word) = words.next_if(|word| !is_one_of(*word, &CLOSING_WORDS)) {
            ends.push(End::read(word, &mut words, &ends)?);
        }

        let mut matrix = memory::collect(from_matrix.take(last + 1))?;
        let line = matrix[last];
        matrix[last] = line.part(&line.text[..line.text.len() - after.text.len()]);
        Ok(Some(Self { matrix, ends }))
    }
}

/// For lines that begin with a list of lists: the line that closes it, and what
/// follows on that line.
fn end_of_rows<'a>(lines: impl Iterator<Item = Span<'a>>) -> Option<(usize, Span<'a>)> {
    let mut depth = 0_usize;
    let mut has_rows = false;
    for (index, line) in lines.enumerate() {
        for (at, bracket) in line.text.match_indices(['[', ']']) {
            depth = if bracket == "[" { depth + 1 } else { depth - 1 };
            has_rows |= depth > 1;
            if depth == 0 {
                return has_rows.then(|| (index, line.from(at + 1)));
            }
        }
    }
    None
}

/// Names, numbers and opening brackets, without the punctuation between them.
fn words(line: Span) -> impl Iterator<Item = Span> + Clone {
    let is_punctuation = |mark: char| mark.is_whitespace() || ",;:=])*`".contains(mark);
    let pieces =
        line.text.split(is_punctuation).flat_map(|piece| piece.split_inclusive(['[', '(']));
    pieces.filter(|piece| !piece.is_empty()).map(move |piece| line.part(piece))
}

fn is_opening(word: &Span) -> bool {
    matches!(word.text, "[" | "(")
}

fn is_one_of(word: Span, names: &[&str]) -> bool {
    names.iter().any(|name| word.text.eq_ignore_ascii_case(name))
}

fn starts_with_position<'a>(words: impl Iterator<Item = Span<'a>>) -> bool {
    let mut words = words.peekable();
    words.next_if(|word| word.text.starts_with(char::is_alphabetic));
    // A second bracket would begin another matrix.
    words.next_if(is_opening).is_some() && words.next_if(is_opening).is_none()
}

impl<'a> End<'a> {
    /// Reads `[row, col]` or `name = [row, col]`, from its `first` word. Without names, the start
    /// comes before the goal.
    fn read(
        first: Span<'a>,
        words: &mut impl Iterator<Item = Span<'a>>,
        earlier: &[Self],
    ) -> Result<Self> {
        let malformed = |cause: String| first.error(ErrorKind::Malformed, cause);
        let glyph = if is_opening(&first) {
            if earlier.is_empty() { Glyph::Start } else { Glyph::Goal }
        } else {
            match NAMES.iter().find(|(names, _)| is_one_of(first, names)) {
                Some(&(_, glyph)) if words.next().as_ref().is_some_and(is_opening) => glyph,
                _ => {
                    let expected = "expected `start` or `destination` and a position such as [0,4]";
                    return Err(malformed(format!("{expected}, but found {}", first.quoted())));
                }
            }
        };
        if earlier.iter().any(|end| end.is_start() == (glyph == Glyph::Start)) {
            return Err(malformed("a problem has one start and one destination".into()));
        }
        let mut number = |meaning| {
            let word =
                words.next().ok_or_else(|| malformed("this position is cut short".into()))?;
            word.whole_number(meaning)
        };
        let pos = Pos::new(number("a row")?, number("a column")?);
        Ok(Self { glyph, pos, source: first })
    }

    fn is_start(&self) -> bool {
        self.glyph == Glyph::Start
    }

    /// The other names are used of walkers too.
    pub fn is_for_a_ball(&self) -> bool {
        is_one_of(self.source, &["destination", "hole"])
    }

    pub fn mark(&self, grid: &mut Grid) -> Result<()> {
        let role = if self.is_start() { "start" } else { "goal" };
        grid.standable(role, self.pos).map_err(|error| self.source.blame(error))?;
        if self.is_start()
            && let Some(marked) = grid.start()
            && marked != self.pos
        {
            let cause = format!("a second start; the matrix marks one at {marked}");
            return Err(self.source.error(ErrorKind::DuplicateStart, cause));
        }
        if self.glyph == Glyph::StopGoal {
            grid.catch_ball_on(self.pos).map_err(|error| self.source.blame(error))?;
        }
        if self.is_start() { grid.set_start(self.pos) } else { grid.set_goal(self.pos, true) }
    }
}
