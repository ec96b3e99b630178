//! Sokoban files, in the forms in which they are published.

use mazeroll::formats::{Dialect, Reader, split_levels};
use mazeroll::level::{Options, Rule};
use mazeroll::{ErrorKind, Level, Verdict};

use crate::support::assert_fails;

const FIRST: &str = "  ####\n###  ##\n#. $  #\n#  #* #\n#  @  #\n#######\n";
const SECOND: &str = "#####\n#+$ #\n#   #\n#####\n";

#[test]
fn a_level_opens_however_it_is_wrapped() {
    let level: Level = FIRST.parse().unwrap();
    assert_eq!(Reader::new().read(FIRST).unwrap().dialect(), Dialect::Sokoban);
    assert_eq!(level.grid().to_string(), "#######\n###..##\n#x.$..#\n#..#*.#\n#..S..#\n#######");
    assert_eq!(level.rule(), Some(Rule::Step));
    let best = level.solve().unwrap().unwrap();
    assert_eq!(level.grade(best.moves().to_uppercase()).unwrap().verdict(), Verdict::Optimal);

    for text in [
        format!("; 1\n\n{FIRST}\n"),
        format!("; 44 'Duh!'\n{FIRST}"),
        format!("Level #3\n'A $5 bet'\n{FIRST}Title: Number #3\nAuthor: A. N. Other <a@b.org>\n"),
        format!(
            "::::::::::::\n:: My set ::\n::::::::::::\n\n#1\n{FIRST}\nComment:\nPush * first.\nComment-End:\n"
        ),
        format!("############\nA collection\n############\nBy me\n\n{FIRST}"),
        format!("{FIRST}\nSolution:\nrruuLL3d\n"),
        format!("```\n{FIRST}```"),
        format!("\u{feff}{}", FIRST.replace('\n', "\r\n")),
        FIRST.replace('\n', "   \n"),
        FIRST.replace('\n', "\n\n"),
        FIRST.replace(' ', "-"),
        FIRST.replace(' ', "_"),
        FIRST.replace(' ', "\u{a0}"),
        String::from_iter(FIRST.lines().map(|row| format!("    {row}\n"))),
    ] {
        assert_eq!(
            text.parse::<Level>().unwrap_or_else(|error| panic!("{error}: {text}")),
            level,
            "{text}"
        );
        assert_eq!(split_levels(&text), None);
    }
    assert_eq!(format!("rule: roll\n\n{FIRST}").parse::<Level>().unwrap().rule(), Some(Rule::Roll));
    assert_eq!(level.to_text().unwrap().parse::<Level>().unwrap(), level);
}

#[test]
fn a_file_of_many_levels_is_a_set() {
    for (text, lines) in [
        (format!("{FIRST}\n{SECOND}"), [1, 8]),
        (format!("; 1\n{FIRST}; 2\n{SECOND}"), [2, 9]),
        (
            format!("My set\n\n{FIRST}Title: One\n \n{SECOND}Title: Two\n").replace('\n', "\r\n"),
            [3, 11],
        ),
    ] {
        let expected = [(lines[0], FIRST.to_owned()), (lines[1], SECOND.to_owned())];
        assert_eq!(split_levels(&text).unwrap(), expected);
        let error = text.parse::<Level>().unwrap_err();
        assert_eq!((error.kind(), error.line()), (ErrorKind::Ambiguous, Some(lines[1])));
    }
}

#[test]
fn a_slip_is_shown_where_it_stands() {
    let error = FIRST.replace("#. $  #", "#. $ q#").parse::<Level>().unwrap_err();
    assert_eq!(
        (error.kind(), error.line(), error.column()),
        (ErrorKind::UnknownGlyph, Some(3), Some(6))
    );
    assert_fails(
        FIRST.replace("$ ", "$@").parse::<Level>(),
        ErrorKind::DuplicateStart,
        "a second start",
    );
    let no_player: Level = FIRST.replace('@', " ").parse().unwrap();
    assert_fails(no_player.solve(), ErrorKind::MissingStart, "no start");
    assert_eq!(FIRST.replace('$', " ").parse::<Level>().unwrap().solve().unwrap(), None);
}

#[test]
fn a_level_past_the_limit_fails_clearly() {
    let hall = "#########\n#.     .#\n# $ $ $ #\n#   @   #\n# $   $ #\n#.  .  .#\n#########";
    let limited = Level::read(hall, &Options::new().state_limit(500)).unwrap();
    assert_fails(limited.solve(), ErrorKind::StateLimit, "limit of 500 states");
    assert!(hall.parse::<Level>().unwrap().solve().unwrap().is_some());
}
