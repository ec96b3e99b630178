//! Matrices in brackets: JSON, Python, NumPy, C, Rust and MATLAB.

use std::borrow::Cow;

use super::cells::{self, Item, Sink};
use crate::error::{Error, ErrorKind, Result};
use crate::formats::read::options::Options;
use crate::formats::read::parsed::Parsed;
use crate::formats::read::source::{self, Span, filled};
use crate::limits::MAX_NESTING;
use crate::memory::TryGrow;

#[derive(Clone, Copy, PartialEq)]
enum Token {
    /// With the bracket that will close it.
    Open(char),
    Close(char),
    Comma,
    Semicolon,
    Word,
    Quoted,
}

/// Whether the first line of code opens a list, perhaps after a declaration or a call.
pub(super) fn is_bracketed(lines: &[Span]) -> bool {
    let mut code = filled(lines)
        .map(Span::trim)
        .filter(|line| !line.text.starts_with("//") && !line.text.starts_with("/*"));
    let Some(first) = code.next().map(after_declaration) else { return false };
    let value = if first.is_blank() { code.next().unwrap_or(first) } else { first };
    value.text.trim_start().trim_start_matches(is_name).starts_with(['[', '{'])
        || value.text.split_once('(').is_some_and(|(name, list)| {
            name.trim_start().chars().all(is_name) && list.starts_with(['[', '('])
        })
}

fn is_name(character: char) -> bool {
    character.is_ascii_alphabetic() || matches!(character, '_' | '.' | '!' | '&')
}

/// What follows `int maze[2][3] =`, or the whole line.
fn after_declaration(line: Span) -> Span {
    let is_declaration =
        |head: &str| head.trim_start().starts_with(char::is_alphabetic) && !head.contains('(');
    line.text
        .split_once('=')
        .filter(|(head, _)| is_declaration(head))
        .map_or(line, |(_, value)| line.part(value))
}

/// In the strings of a program or of JSON, the mirror `\` is written twice.
pub(super) fn unescaped(text: Cow<str>) -> Result<Cow<str>> {
    const ESCAPED: &str = r"\\";
    // A maze that is no list has nearly always none of these, and is ruled out at once.
    let is_code = text.contains('\\')
        && text.contains(ESCAPED)
        && text.contains(['"', '\''])
        && is_bracketed(source::trimmed(&source::content(source::split_lines(&text))?));
    Ok(if is_code { text.replace(ESCAPED, r"\").into() } else { text })
}

/// The strings of a flat list that holds nothing else. Each is a row.
pub(super) fn rows_of_text<'a>(lines: &[Span<'a>]) -> Result<Option<Vec<Span<'a>>>> {
    let mut rows = Vec::new();
    let mut lists = 0_usize;
    let mut is_text = true;
    tokens(lines, &mut |token, span| {
        match token {
            Token::Open(_) => lists += 1,
            Token::Quoted if is_text => rows.try_push(span)?,
            _ => {}
        }
        is_text &= lists <= 1 && token != Token::Word;
        Ok(())
    })?;
    if !is_text || rows.is_empty() {
        return Ok(None);
    }
    scan(lines, Entries::Rows, &mut |_| Ok(()))?;
    Ok(Some(rows))
}

pub(super) fn read(options: &Options, lines: &[Span]) -> Result<Parsed> {
    cells::read(options, |sink| scan(lines, Entries::Cells, sink))
}

/// What the words and strings of a list stand for.
#[derive(Clone, Copy, PartialEq)]
enum Entries {
    Cells,
    Rows,
}

/// Checks the nesting, and passes on the cells and the ends of rows.
fn scan<'a>(lines: &[Span<'a>], entries: Entries, sink: Sink<'_, 'a>) -> Result<()> {
    let malformed = |span: Span, cause: &str| Err(span.error(ErrorKind::Malformed, cause));
    let mut open: Vec<(char, Span)> = Vec::new();
    let mut cell_depth = None;
    let mut row_start: Option<Span> = None;
    // Whether the outer list has ended.
    let mut is_over = false;
    let mut previous = None;
    tokens(lines, &mut |token, span| {
        let before = previous.replace(token);
        match token {
            Token::Open(_) if open.len() == MAX_NESTING => {
                let cause = format!(
                    "lists are nested past the limit of {MAX_NESTING} levels: rows inside one outer list"
                );
                return Err(span.error(ErrorKind::TooLarge, cause));
            }
            Token::Open(_) if is_over => {
                return malformed(span, "a second matrix follows the first");
            }
            Token::Open(_) if cell_depth.is_some_and(|depth| depth <= open.len()) => {
                return malformed(span, "a list stands among the cells of a row");
            }
            Token::Open(closer) => open.push((closer, span)),
            Token::Close(closer) if open.last().is_none_or(|&(expected, _)| expected != closer) => {
                return malformed(span, "this bracket closes nothing that is open");
            }
            Token::Close(_) if matches!(before, Some(Token::Open(_))) => {
                return Err(span.error(ErrorKind::Empty, "this list is empty"));
            }
            Token::Comma if matches!(before, Some(Token::Comma | Token::Open(_))) => {
                return malformed(span, "something is missing before this comma");
            }
            Token::Close(_) | Token::Semicolon => {
                // In a flat list a semicolon ends a row, as in MATLAB.
                if (token != Token::Semicolon || open.len() == 1) && row_start.take().is_some() {
                    sink(Item::RowEnd(span))?;
                }
                if token != Token::Semicolon {
                    open.pop();
                    is_over = open.is_empty() && cell_depth == Some(MAX_NESTING);
                }
            }
            Token::Word | Token::Quoted
                if open.is_empty() || *cell_depth.get_or_insert(open.len()) != open.len() =>
            {
                return malformed(span, &format!("{} stands outside every row", span.quoted()));
            }
            Token::Word | Token::Quoted => {
                let spans_lines = row_start.get_or_insert(span).line != span.line;
                if spans_lines && open.len() == 1 && entries == Entries::Cells {
                    let cause = "this flat list could be one long row, or one row a line; put each row in brackets of its own";
                    return Err(span.error(ErrorKind::Ambiguous, cause));
                }
                sink(Item::Cell(span))?;
            }
            Token::Comma => {}
        }
        Ok(())
    })?;
    match open.last() {
        Some(&(_, span)) => {
            malformed(span, "this bracket is never closed; the file may be cut short")
        }
        None => Ok(()),
    }
}

/// Splits the code into tokens, without comments, the declaration and any call round the list.
fn tokens<'a>(
    lines: &[Span<'a>],
    each: &mut dyn FnMut(Token, Span<'a>) -> Result<()>,
) -> Result<()> {
    let mut in_comment = false;
    let mut has_begun = false;
    let mut in_call = false;
    let mut depth = 0_usize;
    for &line in lines {
        let mut rest = if has_begun || in_comment { line } else { after_declaration(line) };
        loop {
            if in_comment {
                let Some(end) = rest.text.find("*/") else { break };
                rest = rest.from(end + 2);
                in_comment = false;
            }
            rest = rest.part(rest.text.trim_start());
            let Some(first) = rest.text.chars().next() else { break };
            let (token, len) = match first {
                '/' if rest.text.starts_with("//") => break,
                '/' if rest.text.starts_with("/*") => {
                    rest = rest.from(2);
                    in_comment = true;
                    continue;
                }
                // NumPy prints bytes as `b'S'`.
                'b' if rest.text.starts_with("b'") => {
                    rest = rest.from(1);
                    continue;
                }
                '[' => (Token::Open(']'), 1),
                '{' => (Token::Open('}'), 1),
                '(' => (Token::Open(')'), 1),
                ']' | '}' | ')' => (Token::Close(first), 1),
                ',' => (Token::Comma, 1),
                ';' => (Token::Semicolon, 1),
                ':' => return Err(not_a_list(rest)),
                '"' | '\'' => {
                    let unclosed =
                        || rest.error(ErrorKind::Malformed, "this quote is never closed");
                    (Token::Quoted, rest.text[1..].find(first).ok_or_else(unclosed)? + 2)
                }
                _ => {
                    let ends_word = |next: char| next.is_whitespace() || "[]{}(),;".contains(next);
                    (Token::Word, rest.text.find(ends_word).unwrap_or(rest.text.len()))
                }
            };
            let span = rest.part(if token == Token::Quoted {
                &rest.text[1..len - 1]
            } else {
                &rest.text[..len]
            });
            rest = rest.from(len);

            let is_a_name = token == Token::Word && span.text.chars().all(is_name);
            // `np.array(`
            let opens_call = is_a_name && !has_begun && rest.text.starts_with('(');
            // `dtype=int)`
            let ends_call = in_call
                && depth == 0
                && (token == Token::Close(')') || span.text.starts_with("dtype="));
            // `vec![` or `&[`
            let is_prefix =
                is_a_name && span.text.ends_with(['!', '&']) && rest.text.starts_with('[');
            if opens_call {
                rest = rest.from(1);
                in_call = true;
            } else if ends_call {
                // After `dtype=`, the bracket is still to come.
                in_call = token == Token::Word;
            } else if !is_prefix {
                depth = match token {
                    Token::Open(_) => depth + 1,
                    Token::Close(_) => depth.saturating_sub(1),
                    _ => depth,
                };
                each(token, span)?;
            }
            has_begun = true;
        }
    }
    Ok(())
}

fn not_a_list(colon: Span) -> Error {
    colon.error(ErrorKind::Malformed, "this is an object with named fields; give the matrix alone")
}
