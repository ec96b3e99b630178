//! The line above a contest's maze that gives its size, and perhaps its ends.

use crate::error::{ErrorKind, Result};
use crate::formats::read::source::{Span, filled};
use crate::grid::{Grid, Pos};
use crate::option_name::OptionName;

/// The numbers above a contest's maze: perhaps a count of cases, and then its size.
pub(super) struct SizeLine<'a> {
    pub line: Span<'a>,
    cases: Option<(usize, Span<'a>)>,
    pub sides: [usize; 2],
    /// Two numbers for the start, and two for the goal.
    ends: Option<[[usize; 2]; 2]>,
    /// Whether the numbers could as well be a row, in which case it is the likelier reading.
    pub is_doubtful: bool,
}

impl<'a> SizeLine<'a> {
    /// The size, and the lines below it.
    pub fn split<'b>(lines: &'b [Span<'a>]) -> Option<(Self, &'b [Span<'a>])> {
        Self::with_ends(lines).or_else(|| Self::alone(lines))
    }

    /// Six numbers, on one line or in pairs on several.
    fn with_ends<'b>(lines: &'b [Span<'a>]) -> Option<(Self, &'b [Span<'a>])> {
        let line = filled(lines).next()?.trim();
        let mut numbers = Vec::new();
        let (mut last, mut body) = (line, lines);
        while numbers.len() < 6 {
            (last, body) = split_first_filled(body)?;
            for part in parts(last).take(7) {
                // A leading zero makes a row of packed digits.
                numbers.push(part.parse().ok().filter(|_| part == "0" || !part.starts_with('0'))?);
            }
            if numbers.len() % 2 == 1 {
                return None;
            }
        }
        let [rows @ (1..), cols @ (1..), a, b, c, d] = numbers[..] else { return None };
        let is_doubtful = parts(filled(body).next()?).count() == parts(last).count();
        let size = Self {
            line,
            cases: None,
            sides: [rows, cols],
            ends: Some([[a, b], [c, d]]),
            is_doubtful,
        };
        // Below a plain size, numbers that are as many as those of the next row are a row too.
        (last.line == line.line || !is_doubtful).then_some((size, body))
    }

    fn alone<'b>(lines: &'b [Span<'a>]) -> Option<(Self, &'b [Span<'a>])> {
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
                    ends: None,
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
        (Self { line: line.trim(), cases: None, sides, ends: None, is_doubtful }, body)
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

    /// Contests count from 0 or from 1, and give the row or the column first. The ends are marked
    /// if all the readings that put both on open cells, and on any marks, agree.
    pub fn mark_ends(&self, grid: &mut Grid) -> Result<()> {
        let Some(ends) = self.ends else { return Ok(()) };
        let reading = |(least, is_xy): (usize, bool)| {
            let cell = |[a, b]: [usize; 2]| {
                let (a, b) = (a.checked_sub(least)?, b.checked_sub(least)?);
                let pos = if is_xy { Pos::new(b, a) } else { Pos::new(a, b) };
                grid.standable("end", pos).ok().map(|_| pos)
            };
            let (start, goal) = (cell(ends[0])?, cell(ends[1])?);
            let fits_marks = grid.start().is_none_or(|marked| marked == start)
                && (grid.goals().len() == 0 || grid.is_goal(goal));
            fits_marks.then_some((start, goal))
        };
        let mut readings =
            [(0, false), (0, true), (1, false), (1, true)].map(reading).into_iter().flatten();
        let first = readings.next();
        let (kind, fault) = match (first, readings.find(|&other| Some(other) != first)) {
            (Some((start, goal)), None) => {
                return grid.set_start(start).and_then(|()| grid.set_goal(goal, true));
            }
            (Some((a, b)), Some((c, d))) => (
                ErrorKind::Ambiguous,
                format!(
                    "could be the cells {a} and {b}, or {c} and {d}, as rows and columns from 0"
                ),
            ),
            (None, _) => (
                ErrorKind::Malformed,
                "miss the open cells or the marks, whether they count from 0 or from 1".into(),
            ),
        };
        let cause = format!(
            "the ends after this size {fault}; leave them out as a header, and give the start and the goal"
        );
        Err(self.line.error(kind, cause).see([
            OptionName::Header,
            OptionName::Start,
            OptionName::Goal,
        ]))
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
