//! Dropping a model's reasoning.

use std::borrow::Cow;

use super::markup::Tag;

const NAMES: [&str; 4] = ["think", "thinking", "thought", "reasoning"];

/// The reply without what stands between `<think>` and `</think>`.
pub(super) fn said_aloud(reply: &str) -> Cow<'_, str> {
    let mut kept = Vec::new();
    // `None` inside the reasoning.
    let mut aloud_from = Some(0);
    for (at, tag) in Tag::all(reply).filter(|(_, tag)| tag.is_one_of(&NAMES)) {
        match (tag.closes, aloud_from) {
            (false, Some(from)) => kept.push(&reply[from..at]),
            // The opening tag was the end of the prompt, so all until now was reasoning.
            (true, Some(_)) => kept.clear(),
            (_, None) => {}
        }
        aloud_from = tag.closes.then_some(at + tag.len);
    }
    let last = aloud_from.map_or("", |from| &reply[from..]);
    if kept.iter().all(|part| part.is_empty()) {
        return last.into();
    }
    kept.push(last);
    kept.join("\n").into()
}
