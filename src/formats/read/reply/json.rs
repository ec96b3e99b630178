//! JSON as models write it, which a strict parser would often refuse: with single quotes, tuples or
//! a last comma.

use super::vocabulary::Lowered;

/// Where each `[` and `{` of a text is closed.
pub(super) struct Brackets {
    /// By the place of the opening one.
    pairs: Vec<(usize, Option<usize>)>,
}

impl Brackets {
    pub fn of(text: &str) -> Self {
        let mut pairs = Vec::new();
        let mut open = Vec::new();
        for (at, byte) in text.bytes().enumerate() {
            if byte == b'[' || byte == b'{' {
                open.push(pairs.len());
                pairs.push((at, None));
            } else if (byte == b']' || byte == b'}')
                && let Some(innermost) = open.pop()
            {
                pairs[innermost] = (pairs[innermost].0, Some(at));
            }
        }
        Self { pairs }
    }

    pub fn closing(&self, opening: usize) -> Option<usize> {
        let index = self.pairs.binary_search_by_key(&opening, |&(at, _)| at).ok()?;
        self.pairs[index].1
    }
}

pub(super) fn begins_object(text: &str) -> bool {
    text.strip_prefix('{').is_some_and(|rest| rest.trim_start().starts_with(['"', '\'']))
}

/// A list of bare numbers counts only if they are actions: `[0, 1]` in a sentence is just a cell.
pub(super) fn begins_list(text: &str, has_actions: bool) -> bool {
    let begins_item =
        |first: char| "\"'[{(".contains(first) || has_actions && first.is_ascii_digit();
    text.strip_prefix('[').is_some_and(|rest| rest.trim_start().starts_with(begins_item))
}

/// What a field of an object has to say about the answer.
pub(super) enum Field<'a> {
    /// The text of its value, which may be the answer.
    Answer(&'a str),
    /// Such as `"solvable": false`.
    NoRoute,
}

/// The fields that bear on the answer, in order.
pub(super) fn fields(object: &str) -> Vec<Field<'_>> {
    members(&object[1..object.len() - 1]).into_iter().filter_map(field).collect()
}

fn field(member: &str) -> Option<Field<'_>> {
    let (key, value) = member.split_once(':')?;
    let value = value.trim();
    // `final_answer` and `shortest path` go by their last word.
    let noun =
        key.rsplit(|character: char| !character.is_alphabetic()).find(|word| !word.is_empty())?;
    match Lowered::new(noun).bytes() {
        b"answer" | b"solution" | b"path" | b"route" | b"moves" | b"directions" | b"steps"
        | b"actions" | b"sequence" | b"cells" | b"coordinates" | b"output" | b"result" => {
            Some(Field::Answer(value))
        }
        b"solvable" | b"reachable" | b"feasible" | b"possible" | b"exists" => {
            value.eq_ignore_ascii_case("false").then_some(Field::NoRoute)
        }
        _ => None,
    }
}

/// Cuts at each comma that is in no string and in no brackets.
fn members(inside: &str) -> Vec<&str> {
    let mut members = Vec::new();
    let mut start = 0;
    let mut depth = 0_usize;
    let mut open_quote = None;
    let mut bytes = inside.bytes().enumerate();
    while let Some((at, byte)) = bytes.next() {
        match (open_quote, byte) {
            (Some(_), b'\\') => drop(bytes.next()),
            (Some(quote), _) if byte == quote => open_quote = None,
            (None, b'"' | b'\'') => open_quote = Some(byte),
            (None, b'[' | b'{' | b'(') => depth += 1,
            (None, b']' | b'}' | b')') => depth = depth.saturating_sub(1),
            (None, b',') if depth == 0 => {
                members.push(&inside[start..at]);
                start = at + 1;
            }
            _ => {}
        }
    }
    members.push(&inside[start..]);
    members
}

/// The text of a string value, with its line ends.
pub(super) fn unquoted(value: &str) -> Option<String> {
    let inside = value.strip_prefix(['"', '\''])?.strip_suffix(['"', '\''])?;
    // An escaped backslash goes first, or `\\nearrow` would hold a line end.
    let parts = inside.split("\\\\").map(|part| part.replace("\\n", "\n"));
    Some(Vec::from_iter(parts).join("\\"))
}
