//! Words that announce an answer, such as `**Final answer:**` or `The shortest path is:`.

use super::vocabulary::Lowered;

/// Only so many bytes before a colon can be its label.
const LONGEST_LABEL: usize = 80;

/// How sure it is that what is marked was meant as the answer.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Weight {
    /// It is the answer, even if it cannot be read.
    Firm,
    /// It may be anything, and is passed over unless it looks like an answer.
    Loose,
}

/// The weight of the label that the text ends with, if it ends with one.
pub(super) fn ending(text: &str) -> Option<Weight> {
    let mut words = last_words(text).skip_while(|word| is_trailing(word.bytes()));
    let noun = words.next()?;
    let before = words.next();
    match (noun.bytes(), before.as_ref().map(Lowered::bytes)) {
        (b"answer", _) | (b"solution" | b"path", None | Some(b"final")) => Some(Weight::Firm),
        // An afterthought to the answer.
        (_, Some(b"alternative" | b"alternate" | b"another" | b"longer")) => None,
        (b"solution" | b"path" | b"route", _) => Some(Weight::Loose),
        // `Possible moves:` is a part of the reasoning.
        (
            b"moves" | b"directions" | b"steps" | b"actions" | b"sequence" | b"output" | b"result",
            None | Some(b"the" | b"my" | b"of" | b"move" | b"final" | b"optimal" | b"shortest"),
        ) => Some(Weight::Loose),
        _ => None,
    }
}

/// Whether the text ends with a heading such as `## Final answer`, which needs no colon.
pub(super) fn ends_with_heading(text: &str) -> bool {
    let tail = tail(text).trim_end_matches('\r');
    let line = tail.rsplit(['\n', '\r']).next().unwrap_or(tail);
    line.starts_with(['#', '*']) && ends_with_answer(line)
}

pub(super) fn ends_with_answer(text: &str) -> bool {
    last_words(text).next().is_some_and(|word| word.bytes() == b"answer")
}

/// What may stand between the noun and the colon: `path from S to G is as follows`.
fn is_trailing(word: &[u8]) -> bool {
    matches!(
        word,
        b"is"
            | b"are"
            | b"would"
            | b"be"
            | b"as"
            | b"follows"
            | b"found"
            | b"taken"
            | b"from"
            | b"to"
            | b"the"
            | b"s"
            | b"g"
            | b"e"
            | b"start"
            | b"goal"
            | b"exit"
    )
}

fn tail(text: &str) -> &str {
    let earliest = text.len().saturating_sub(LONGEST_LABEL);
    (earliest..).find_map(|start| text.get(start..)).unwrap_or_default()
}

/// The words of the last clause, last first, without a closing remark such as `(row, col)`.
fn last_words(text: &str) -> impl Iterator<Item = Lowered> {
    let tail = tail(text).trim_end_matches(['*', ' ']);
    let unremarked = tail.strip_suffix(')').and_then(|tail| tail.rsplit_once('('));
    let tail = unremarked.map_or(tail, |(before, _)| before);
    let clause = tail.rsplit(['\n', '\r', '.', ',', ':', '!', '?', '>']).next().unwrap_or(tail);
    let words = clause.rsplit(|character: char| !character.is_alphanumeric());
    words.filter(|word| !word.is_empty()).map(Lowered::new)
}
