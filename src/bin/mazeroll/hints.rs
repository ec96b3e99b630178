//! Putting the library's messages in terms of flags.
//!
//! An error does not carry the option that would mend it, so both tables match exact pieces of its
//! text. A message that is reworded in the library must be reworded here too.

/// An option that a message names in backquotes, and the flag that replaces it. A phrase goes before
/// any single word in it, which would otherwise be replaced first.
const SPELLINGS: [(&str, &str); 13] = [
    ("give `start`", "give --start R,C"),
    ("give `goal`", "give --goal R,C"),
    (" in `legend`", ", as in --legend ABCD=mark"),
    ("`Query::state_limit`", "--state-limit"),
    ("`collect`", "--collect"),
    ("`corner_cutting`", "--corner-cutting"),
    ("`fit`", "--fit"),
    ("`goal`", "--goal"),
    ("`piece_goals`", "--piece-goal"),
    ("`rule`", "--rule"),
    ("`start`", "--start"),
    ("`unit_size`", "--unit-size"),
    ("`weights`", "--weights"),
];

/// Words with which a message advises an option in prose, and the flag that is added after it.
const ADVICE: [(&str, &str); 9] = [
    ("a legend", "--legend"),
    ("name the dialect", "--dialect"),
    ("it is spaced", "--spaced"),
    ("there is a header", "--header"),
    ("cell size", "--cell-size"),
    ("a threshold", "--threshold"),
    ("the solid or", "--solid-ids"),
    ("its solid or", "--solid-ids"),
    ("empty ids", "--empty-ids"),
];

pub fn with_flags(mut message: String) -> String {
    for (option, flag) in SPELLINGS {
        message = message.replace(option, flag);
    }
    message
}

/// The message, with the flags for the options that it names or advises.
pub fn for_command_line(error: &mazeroll::Error) -> String {
    let message = with_flags(error.to_string());
    let mut flags = Vec::new();
    for (words, flag) in ADVICE {
        if message.contains(words) {
            flags.push(flag);
        }
    }
    if flags.is_empty() { message } else { format!("{message} (see {})", flags.join(", ")) }
}
