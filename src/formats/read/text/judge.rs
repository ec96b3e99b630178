//! The input of the Count Luck judge.

use super::alphabet::Alphabet;
use super::moving_ai::read_sized;
use crate::error::{ErrorKind, Result};
use crate::formats::read::dialect::Dialect;
use crate::formats::read::encoding::decode;
use crate::formats::read::options::Options;
use crate::formats::read::parsed::Parsed;
use crate::formats::read::source::{self, Span, filled};
use crate::grid::Grid;
use crate::memory::TryGrow;

/// One forest of the Count Luck judge's input, for [`count_luck`](crate::count_luck).
/// [`read_luck_cases`] returns them.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct LuckCase {
    /// The forest. It has a start and a goal.
    pub grid: Grid,
    /// The guess at its number of decisions.
    pub guess: usize,
}

/// Reads the Count Luck judge's input: the number of cases, then for each `rows cols`, the rows and
/// the guess. Use it for several cases or for the guesses, since a
/// [`Reader`](crate::formats::Reader) gives only the grid of a single case.
///
/// ```
/// use mazeroll::{Luck, count_luck, formats::read_luck_cases};
///
/// let cases = read_luck_cases("1\n2 3\n*.M\n.X.\n1\n")?;
/// assert_eq!(count_luck(&cases[0].grid, cases[0].guess)?, Luck::Impressed);
/// # Ok::<(), mazeroll::Error>(())
/// ```
///
/// # Errors
///
/// With the line and column, wherever the input differs from what its numbers announce, or a forest
/// lacks its `M` or its `*`.
pub fn read_luck_cases(input: impl AsRef<[u8]>) -> Result<Vec<LuckCase>> {
    let text = decode(input.as_ref())?;
    let lines = source::content(source::split_lines(&text))?;
    read_cases(&Options::default(), source::trimmed(&lines))
}

/// One number, then two, then a row of a forest, and at the end a guess.
pub(super) fn is_judge_input(lines: &[Span]) -> bool {
    let has_numbers = |line: Span, count| {
        line.words().count() == count && line.words().all(|word| word.text.parse::<usize>().is_ok())
    };
    let [count, size, row] = filled(lines).take(3).collect::<Vec<_>>()[..] else { return false };
    let ends_in_guess = || filled(lines).last().is_some_and(|last| has_numbers(last, 1));
    has_numbers(count, 1)
        && has_numbers(size, 2)
        && row.text.contains(['.', 'X', 'M', '*'])
        && ends_in_guess()
}

/// The forest of an input with one case.
pub(super) fn read_only_case(options: &Options, lines: &[Span]) -> Result<Parsed> {
    let several = |cases: Vec<_>| {
        let cause = format!(
            "this is the Count Luck judge's input, with {} forests instead of one maze; \
             read it as such, or keep only one",
            cases.len()
        );
        lines[0].trim().error(ErrorKind::Ambiguous, cause)
    };
    let [case] = read_cases(options, lines)?.try_into().map_err(several)?;
    Ok(Parsed::new(case.grid, Dialect::Forest))
}

fn read_cases(options: &Options, lines: &[Span]) -> Result<Vec<LuckCase>> {
    let mut rest = filled(&lines[1..]).map(Span::trim);
    let end = lines[lines.len() - 1].end();
    let count = lines[0].trim().whole_number("the number of cases")?;
    let mut cases = Vec::new();
    for number in (0..count).map(|index| index + 1) {
        let cut_short = |what| {
            end.error(
                ErrorKind::Malformed,
                format!("the input ends before {what} of case {number} of {count}"),
            )
        };
        let header = rest.next().ok_or_else(|| cut_short("the size"))?;
        let [rows, cols] = header.words().take(3).collect::<Vec<_>>()[..] else {
            let cause = format!(
                "expected the rows and columns of case {number}, but found {}",
                header.quoted()
            );
            return Err(header.error(ErrorKind::Malformed, cause));
        };
        let rows = rows.whole_number("the number of rows")?;
        let cols = cols.whole_number("the number of columns")?;
        let alphabet = Alphabet::named(options, Dialect::Forest);
        let grid = read_sized(&alphabet, header, (rows, cols), &mut rest)?;
        grid.required_start().map_err(|error| header.blame(error))?;
        grid.required_goals().map(drop).map_err(|error| header.blame(error))?;
        let guess = rest.next().ok_or_else(|| cut_short("the guess"))?.whole_number("the guess")?;
        cases.try_push(LuckCase { grid, guess })?;
    }
    match rest.next() {
        Some(extra) => Err(extra.error(
            ErrorKind::Malformed,
            format!("the first line gives {count} cases, but more follows"),
        )),
        None => Ok(cases),
    }
}
