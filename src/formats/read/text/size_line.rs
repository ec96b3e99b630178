//! The line above a contest's maze that gives its size.

use crate::error::{ErrorKind, Result};
use crate::formats::read::source::{Span, filled};
use crate::grid::Grid;

/// The numbers above a contest's maze: perhaps a count of cases, and then its size.
pub(super) struct SizeLine<'a> {
    pub line: Span<'a>,
    cases: Option<(usize, Span<'a>)>,
    sides: [usize; 2],
    /// Whether the numbers could as well be a row, in which case it is the likelier reading.
    pub is_doubtful: bool,
}

impl<'a> SizeLine<'a> {
    /// The size, and the lines below it.
    pub fn split<'b>(lines: &'b [Span<'a>]) -> Option<(Self, &'b [Span<'a>])> {
        let (first, below_first) = split_first_filled(lines)?;
        let (second, below_second) = split_first_filled(below_first)?;
        let third = filled(below_second).next();
        // A row of packed digits would be as long as the next.
        let is_shorter_than =
            |line: Span, next: Span| line.trim().text.len() < next.trim().text.len();

        match (&sides(first)?[..], sides(second).as_deref(), third) {
            // `4 6`
            (&[rows, cols], _, _) => Some(Self::above(below_first, first, [rows, cols])),
            // `1` above `4 6`
            (&[cases], Some(&[rows, cols]), Some(_)) => {
                let size = Self {
                    line: second.trim(),
                    cases: Some((cases, first)),
                    sides: [rows, cols],
                    is_doubtful: false,
                };
                Some((size, below_second))
            }
            // `4` above `6`, or `1` above the side of a square
            (&[number], Some(&[side]), Some(third)) if is_shorter_than(second, third) => {
                // With a single row below, the `1` is the height.
                let counts_cases = number == 1 && filled(below_second).count() > 1;
                let rows = if counts_cases { side } else { number };
                Some(Self::above(below_second, second, [rows, side]))
            }
            // The side of a square
            (&[side], _, _) if is_shorter_than(first, second) => {
                Some(Self::above(below_first, first, [side, side]))
            }
            _ => None,
        }
    }

    /// Without a count of cases, only two numbers above a row of another width cannot be a row.
    fn above<'b>(
        body: &'b [Span<'a>],
        line: Span<'a>,
        sides: [usize; 2],
    ) -> (Self, &'b [Span<'a>]) {
        let has_two = |line: Span| parts(line).count() == 2;
        let is_doubtful = !has_two(line) || filled(body).next().is_none_or(has_two);
        (Self { line: line.trim(), cases: None, sides, is_doubtful }, body)
    }

    pub fn check_one_case(&self) -> Result<()> {
        match self.cases {
            None | Some((1, _)) => Ok(()),
            Some((cases, line)) => {
                let cause =
                    format!("this line gives {cases} cases, but only one maze is read at a time");
                Err(line.trim().error(ErrorKind::Ambiguous, cause))
            }
        }
    }

    /// Contests give the width first about as often as the height.
    pub fn check_agrees(&self, grid: &Grid) -> Result<()> {
        let [first, second] = self.sides;
        let rows = grid.rows();
        let cols = grid.cols();
        if [rows, cols] == [first, second] || [rows, cols] == [second, first] {
            return Ok(());
        }
        let cause = format!(
            "this line gives a size of {first} by {second}, but the maze below it has {rows} rows \
             and {cols} columns"
        );
        Err(self.line.error(ErrorKind::Malformed, cause))
    }
}

/// The first line that is not blank, and all below it.
fn split_first_filled<'a, 'b>(lines: &'b [Span<'a>]) -> Option<(Span<'a>, &'b [Span<'a>])> {
    let at = lines.iter().position(|line| !line.is_blank())?;
    Some((lines[at], &lines[at + 1..]))
}

fn parts(line: Span<'_>) -> impl Iterator<Item = &str> {
    let parts =
        line.text.split(|between: char| between.is_whitespace() || ",;x×".contains(between));
    parts.filter(|part| !part.is_empty())
}

/// The line's numbers, if it holds nothing else and each could be a side.
fn sides(line: Span) -> Option<Vec<usize>> {
    let side = |part: &str| if part.starts_with(['0', '+']) { None } else { part.parse().ok() };
    // A third number is enough to show that this is no size.
    parts(line).take(3).map(side).collect()
}
