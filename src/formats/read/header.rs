//! The header lines of a saved level, such as `rule: step`, and how they are told from a title.

use std::borrow::Cow;
use std::cell::LazyCell;

use super::options::Options;
use super::source::{self, Span};
use super::text::{cell_lists, foreign, heading, sokoban};
use crate::error::{Error, ErrorKind, Result};
use crate::formats::glyph::Glyph;
use crate::memory::{self, TryGrow};
use crate::named::Named;
use crate::option_name::OptionName;

/// No name of an option is longer, however it is typed.
const LONGEST_KEY: usize = 24;

const SEPARATORS: [char; 3] = [',', ';', '\t'];

pub(crate) struct HeaderLine<'a> {
    pub option: OptionName,
    value: Span<'a>,
}

impl HeaderLine<'_> {
    pub fn value(&self) -> Cow<'_, str> {
        let text = self.value.text;
        match (self.option, text.rsplit_once('=')) {
            (option, _) if text.is_empty() && option.value_form().is_empty() => "true".into(),
            // People set characters apart with spaces, so the space itself has a line of its own.
            (OptionName::Legend, Some((characters, meaning))) => {
                let characters = String::from_iter(characters.split_whitespace());
                format!("{characters:1}={meaning}").into()
            }
            _ => text.into(),
        }
    }

    pub fn blame(&self, error: Error) -> Error {
        self.value.blame(error)
    }
}

/// What a line at the top of a text is.
enum Top<'a> {
    Header(HeaderLine<'a>),
    Misspelt(Span<'a>, OptionName),
    /// `key: value` in lower case, as in `seed: 7`. With a word for its value it looks just like a
    /// header line.
    Unknown {
        key: Span<'a>,
        has_word: bool,
    },
    Title,
    Drawing,
}

/// A line as `key: value`, `key = value` or `key value`, and whether it has one of the two marks.
fn key_and_value(line: Span) -> (Span, Span, bool) {
    // A spreadsheet pads a line with empty cells. It, JSON and Markdown put signs round the words.
    let bare = |text| {
        line.part(str::trim_matches(text, |it: char| it.is_whitespace() || "\"*`".contains(it)))
    };
    let text = line.text.trim().trim_end_matches(SEPARATORS);
    let mut head = text.char_indices().take(LONGEST_KEY);
    let mark = head.clone().find(|&(_, it)| ":=：".contains(it));
    let is_one_name = OptionName::named(text).is_some();
    let gap = head.find(|&(_, it)| it == ' ' || SEPARATORS.contains(&it)).filter(|_| !is_one_name);
    let Some((at, sign)) = mark.or(gap) else { return (bare(text), line.end(), false) };
    let value = text[at + sign.len_utf8()..].trim_start_matches(SEPARATORS);
    // The characters of a legend may be those very signs.
    let value = if value.contains('=') {
        line.part(value.trim().trim_end_matches('"'))
    } else {
        bare(value)
    };
    (bare(&text[..at]), value, mark.is_some())
}

fn classify(line: Span) -> Top {
    let other = || {
        let is_title = line.is_blank()
            || source::is_fence(line.text)
            || heading::is_underline(line)
            || heading::has_words(&Options::default(), line);
        if is_title { Top::Title } else { Top::Drawing }
    };
    // Most mazes begin so.
    if !line.text.bytes().any(|byte| byte.is_ascii_alphabetic()) {
        return other();
    }
    let (key, value, has_mark) = key_and_value(line);
    let is_in_key = |byte: u8| byte.is_ascii_alphabetic() || b"-_ ".contains(&byte);
    if !(2..=LONGEST_KEY).contains(&key.text.len()) || !key.text.bytes().all(is_in_key) {
        return other();
    }

    let option = OptionName::named(key.text);
    let is_lower_case = |span: Span| !span.text.contains(char::is_uppercase);
    let is_prose = match (has_mark, is_lower_case(key)) {
        (true, true) => false,
        (true, false) => is_sentence(option, value),
        (false, true) => value.words().count() > 1,
        (false, false) => true,
    };
    // As in `weights = [[1, 2]]`, which is the maze itself.
    let is_matrix =
        value.text.contains(['[', '{']) && option.is_none_or(|it| it == OptionName::Weights);
    // "Stars: 3" is no slip for a start.
    let is_count = !is_lower_case(key) && source::number(value.text).is_some();
    if is_prose || is_matrix {
        other()
    } else if let Some(option) = option {
        Top::Header(HeaderLine { option, value })
    } else if let Some(meant) = OptionName::resembling(key.text).filter(|_| !is_count) {
        Top::Misspelt(key, meant)
    } else if has_mark
        && (is_lower_case(key) && !value.is_blank()
            || numbers_in(value) == 2 && value.text.contains(','))
    {
        Top::Unknown { key, has_word: is_word(value) && is_lower_case(value) }
    } else {
        other()
    }
}

fn is_word(span: Span) -> bool {
    span.text.chars().all(char::is_alphabetic)
}

fn numbers_in(span: Span) -> usize {
    span.text.split(|it: char| !it.is_ascii_digit()).filter(|digits| !digits.is_empty()).count()
}

/// Whether what follows a key with a capital is a title's, as in "Goal: reach the exit", and no
/// attempt at a value, as in "Minimize: fewest moves".
fn is_sentence(option: Option<OptionName>, value: Span) -> bool {
    let has_value = option.is_some_and(|option| {
        let is_listed = |word: Span| {
            option.value_form().split('|').any(|it| it.eq_ignore_ascii_case(word.text))
        };
        option.name().contains('-') || numbers_in(value) > 1 || value.words().any(is_listed)
    });
    value.is_blank() || !has_value && value.words().filter(|&word| is_word(word)).count() > 1
}

/// The header lines, and the text with empty lines in place of them and of a title above them, so
/// that the others keep their numbers.
pub(crate) fn split(text: &str) -> Result<(Vec<HeaderLine<'_>>, Cow<'_, str>)> {
    let lines = header_lines(text).map_err(|error| foreign::refusal(text).unwrap_or(error))?;
    if lines.is_empty() {
        return Ok((lines, text.into()));
    }
    if let Some(second) = later_levels(text).next() {
        let cause = "a second level begins here, where one was expected";
        return Err(second.error(ErrorKind::Ambiguous, cause));
    }
    let last = lines[lines.len() - 1].value.line;
    let below = source::split_lines(text).nth(last);
    if let Some(row) = below.filter(|row| is_empty_row(*row)) {
        let cause = "this row of blank cells could be floor, or a gap below the header; \
                     put an empty line above it to keep it, or remove it";
        return Err(row.error(ErrorKind::Ambiguous, cause));
    }
    let is_kept = |line: Span| line.line > last || source::is_fence(line.text);
    let rest = memory::text(|out| {
        source::split_lines(text)
            .try_for_each(|line| writeln!(out, "{}", if is_kept(line) { line.text } else { "" }))
    })?;
    Ok((lines, rest.into()))
}

fn is_empty_row(line: Span) -> bool {
    line.text.contains(SEPARATORS) && line.text.trim_matches(SEPARATORS).trim().is_empty()
}

fn header_lines(text: &str) -> Result<Vec<HeaderLine<'_>>> {
    let mut lines = Vec::new();
    let mut unknown = None;
    let has_lists = LazyCell::new(|| {
        source::content(source::split_lines(text)).is_ok_and(|all| cell_lists::are_lists(&all))
    });
    for line in source::split_lines(text) {
        // The `Start:` of a list is counted as the list says.
        if cell_lists::has_label(line) && *has_lists {
            break;
        }
        match classify(line) {
            Top::Header(line) => lines.try_push(line)?,
            Top::Misspelt(key, meant) => {
                let cause = format!("{} is no header; is {:?} meant?", key.quoted(), meant.name());
                return Err(key.error(ErrorKind::Malformed, cause));
            }
            Top::Unknown { key, has_word: true } => return Err(no_header(key)),
            Top::Unknown { key, .. } => unknown = unknown.or(Some(key)),
            Top::Title => {}
            Top::Drawing => break,
        }
    }
    match unknown {
        Some(key) if !lines.is_empty() => Err(no_header(key)),
        _ => Ok(lines),
    }
}

fn no_header(key: Span) -> Error {
    let cause = format!(
        "{} is no header: those are named as the options are, as in \"rule: step\", \
         and a title begins with a capital",
        key.quoted()
    );
    key.error(ErrorKind::Malformed, cause)
}

/// The first line of each level after the first: the header lines that name its rule, or a title
/// that begins their paragraph.
fn later_levels(text: &str) -> impl Iterator<Item = Span<'_>> {
    let (mut has_header, mut has_drawing, mut follows_gap) = (false, false, false);
    let mut first = None;
    source::split_lines(text).filter_map(move |line| {
        let begins_paragraph = std::mem::replace(&mut follows_gap, line.is_blank());
        match classify(line) {
            _ if line.is_blank() => return None,
            Top::Header(header) => {
                has_header = true;
                let begins = *first.get_or_insert(line);
                let is_new = header.option == OptionName::Rule && std::mem::take(&mut has_drawing);
                return is_new.then_some(begins);
            }
            Top::Title if has_drawing && (begins_paragraph || first.is_some()) => {
                first = first.or(Some(line))
            }
            _ => first = None,
        }
        has_drawing = has_header;
        None
    })
}

/// The texts of several saved levels or Sokoban levels that stand one below the other, each with
/// the number of its first line. Input that is anything else gives `None`. Call it on a pack of
/// levels, and give each text to [`Level::read`](crate::Level::read).
///
/// ```
/// use mazeroll::formats::split_levels;
///
/// let levels = split_levels("rule: roll\n\nS.G\n\nrule: step\n\nS.G\n").unwrap();
/// assert_eq!(levels[1], (5, "rule: step\n\nS.G\n".to_owned()));
/// assert_eq!(split_levels("rule: roll\n\nS.G\n"), None);
/// ```
pub fn split_levels(input: impl AsRef<[u8]>) -> Option<Vec<(usize, String)>> {
    let text = super::decode_exactly(input.as_ref()).ok()?;
    if header_lines(&text).ok()?.is_empty() {
        return sokoban::split(&text);
    }
    let offset = |line: Span| line.text.as_ptr().addr() - text.as_ptr().addr();
    let mut levels = Vec::new();
    let (mut number, mut begin) = (1, 0);
    for line in later_levels(&text) {
        levels.push((number, text[begin..offset(line)].to_owned()));
        (number, begin) = (line.line, offset(line));
    }
    levels.push((number, text[begin..].to_owned()));
    (levels.len() > 1).then_some(levels)
}

/// `CHARS=MEANING`. It fails with the words for what was expected.
pub(crate) fn legend_entry(text: &str) -> std::result::Result<(String, Glyph), String> {
    let (characters, meaning) = text.rsplit_once('=').ok_or("CHARS=MEANING, as in RGB=mark")?;
    if Glyph::NAMES.iter().any(|(name, _)| characters.contains(&format!("={name}"))) {
        return Err("given once for each meaning".into());
    }
    let meaning = Glyph::read(meaning).map_err(|known| format!("CHARS=MEANING, with {known}"))?;
    Ok((characters.to_owned(), meaning))
}

/// The reader's options with the header's legend below its own. A grid has no use for a rule, but
/// must not be read past a line that would change it.
pub(super) fn for_grid(options: &Options, lines: &[HeaderLine]) -> Result<Options> {
    use OptionName::{
        Alphabetical, Collect, CornerCutting, Facing, HexLayout, Legend, MaxRun, MinRun, Minimize,
        PieceGoal, Rule, StateLimit, TurnCost, UnitSize, Wrap,
    };
    let mut merged = Options { legend: Default::default(), ..options.clone() };
    for line in lines {
        match line.option {
            Legend => {
                let text = line.value();
                let (characters, meaning) = legend_entry(&text)
                    .map_err(|expected| line.blame(Error::bad_value(Legend, &expected, &text)))?;
                merged.legend.extend(characters.chars().map(|character| (character, meaning)));
            }
            Rule | Minimize | CornerCutting | UnitSize | Collect | PieceGoal | StateLimit
            | Alphabetical | HexLayout | Wrap | TurnCost | Facing | MinRun | MaxRun => {}
            other => {
                let name = other.name();
                let cause = format!("a grid cannot take the header {name:?}; read a `Level`");
                return Err(line.blame(Error::new(ErrorKind::InvalidOption, cause)));
            }
        }
    }
    merged.legend.extend(&options.legend);
    // These lines are the header that the caller has told of, so the first row stays one.
    merged.header = None;
    Ok(merged)
}
