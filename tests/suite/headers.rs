//! The header lines of a saved level, and the titles that they must not be taken for.

use mazeroll::formats::Reader;
use mazeroll::level::{Options, Rule};
use mazeroll::{ErrorKind, Grid, Level, OptionName};

use crate::support::{assert_fails, grid};

const SAVED: &str = "rule: step\nminimize: moves\ncollect: marks\nlegend: ab=mark\n\na.S#\n.b.G\n";

#[test]
fn a_header_may_be_typed_or_saved_in_any_usual_way() {
    let clean: Level = SAVED.parse().unwrap();
    assert_eq!(clean.to_text().unwrap(), SAVED);
    for text in [
        format!("\u{feff}{}", SAVED.replace('\n', "\r\n")),
        format!("```\n{SAVED}```\n"),
        format!("The cellar\n==========\n\n{SAVED}"),
        format!("Cell\n{SAVED}"),
        SAVED.replace("minimize: moves", "**Minimize:** moves"),
        SAVED.replace("minimize: moves", r#""minimize": "moves","#),
        format!("Title: The cellar\n{SAVED}"),
        SAVED.replace("\n\n", "\n"),
        SAVED.replace(": ", ":"),
        SAVED.replace(": ", " = "),
        SAVED.replace("rule: step", "  Rule :\tStep "),
        SAVED.replace("rule: step", "--rule step"),
        "rule: step,,,\n\"minimize: moves\",,,\ncollect,marks,,\nlegend:,ab=mark,,\na,.,S,#\n.,b,.,G".into(),
        SAVED.replace("ab=mark", "a b = mark"),
        SAVED.replace("ab=mark", "a=mark\nlegend: b=mark\nrule: step"),
        SAVED.replace("\n\na.S", "\nstart: (0, 2)\n\na.."),
    ] {
        assert_eq!(text.parse::<Level>().unwrap_or_else(|error| panic!("{text}: {error}")), clean);
    }
    if cfg!(feature = "files") {
        let utf16 =
            Vec::from_iter(format!("\u{feff}{SAVED}").encode_utf16().flat_map(u16::to_le_bytes));
        assert_eq!(Level::read(utf16, &Options::new()).unwrap(), clean);
    }

    let mut told = Options::new();
    told.set(OptionName::Header, ["true"]).unwrap();
    assert_eq!(Level::read(SAVED, &told).unwrap(), clean, "no row is taken for the header");
}

#[test]
fn a_bad_header_is_an_error_with_its_line() {
    for (header, line, words) in [
        ("ruel: step", 1, "is \"rule\" meant?"),
        ("Rules: step", 1, "is \"rule\" meant?"),
        ("rule: roll\nminimise: moves", 2, "is \"minimize\" meant?"),
        ("rule: roll\ngoal-stop", 2, "is \"goal-stops\" meant?"),
        ("movement: step", 1, "\"movement\" is no header"),
        ("rule: step\nturns: 5", 2, "\"turns\" is no header"),
        ("rule: stpe", 1, "one of roll, step"),
        ("Rule: roll on ice", 1, "one of roll, step"),
        ("Corner cutting: past one wall", 1, "one of never"),
        ("Start: row 1, col 1", 1, "a row and a column"),
        ("Start: 0,0\nEnd: 0,1", 2, "\"End\" is no header"),
        ("rule:", 1, "one of roll, step"),
        ("rule: step\nrule: roll", 2, "it is already \"step\""),
        ("goal: 0,2\ngoal: 2", 2, "a row and a column"),
        ("legend: a=mark, b=wall", 1, "once for each meaning"),
        ("weights: 1,1,1\nweights: 1,1", 2, "equally long rows"),
        ("rule: step,,\n,,", 2, "a gap below the header"),
        ("rule: step\n\nS?G", 3, "unknown glyph"),
        ("rule: step\nS.G\n\nminimize: moves\nrule: roll", 4, "a second level"),
    ] {
        let error = format!("{header}\nS.G").parse::<Level>().unwrap_err();
        assert!(
            error.line() == Some(line) && error.to_string().contains(words),
            "{header}: {error}"
        );
    }
}

#[test]
fn a_title_is_still_a_title() {
    for title in [
        "Level 1: the cellar",
        "Title: Cellar",
        "Goal: reach the exit",
        "Height: 2",
        "Stars: 3",
        "seed: 7",
    ] {
        let level: Level = format!("{title}\n#S.#\n#.G#").parse().unwrap();
        assert_eq!((level.grid(), level.rule()), (&grid("#S.#/#.G#"), None), "{title}");
    }
    let named = Reader::new().weights(true).read("weights = [[1, 2], [0, 4]]").unwrap();
    assert_eq!(named.grid(), &grid("../#."));
}

#[test]
fn levels_one_below_the_other_keep_their_titles() {
    let text = "Level 1\nrule: pieces\n\nBA.G\nrule: roll\ngoal stops\nS.G.\n\nLevel 3\nrule: step\n\nS..G\n";
    let levels = mazeroll::formats::split_levels(text).unwrap().into_iter();
    let cost = |text: String| text.parse::<Level>().unwrap().solve().unwrap().unwrap().move_count();
    assert_eq!(
        Vec::from_iter(levels.map(|(line, text)| (line, cost(text))))[1..],
        [(5, 1), (9, 3)]
    );
}

#[test]
fn a_grid_is_read_from_a_saved_level_unless_a_line_would_change_it() {
    assert_eq!(&SAVED.parse::<Grid>().unwrap(), SAVED.parse::<Level>().unwrap().grid());
    assert_fails("ruel: step\nS.G".parse::<Grid>(), ErrorKind::Malformed, "is no header");
    for header in ["goal-stops: true", "start: 0,1", "weights: 1,0,1"] {
        let read = format!("{header}\nS.G").parse::<Grid>();
        assert_fails(read, ErrorKind::InvalidOption, "read a `Level`");
    }
}

#[test]
fn each_option_has_one_name_and_takes_the_words_that_it_lists() {
    for &option in OptionName::ALL {
        assert_eq!(OptionName::named(option.name()), Some(option));
        assert_eq!(OptionName::named(&option.to_string()), Some(option));
        let words = match option.value_form() {
            "" => "true|false",
            form if form.contains('|') => form,
            _ => continue,
        };
        for word in words.split('|') {
            let mut options = Options::new();
            options.set(option, [word]).unwrap();
            assert_eq!(options.get(option).unwrap(), [word]);
        }
    }
}

#[test]
fn an_error_carries_the_options_that_settle_it() {
    use OptionName::{EmptyIds, Goal, Legend, SolidIds, StateLimit};
    let pieces = Options::new().rule(Rule::Pieces).state_limit(1);
    for (text, options, expected) in [
        ("S.G", &Options::new(), &[OptionName::Rule][..]),
        ("S..", &Options::new(), &[Goal]),
        ("S?G", &Options::new(), &[Legend]),
        ("0,7", &Options::new(), &[SolidIds, EmptyIds]),
        ("A.G.\n...B", &pieces, &[StateLimit]),
        ("[[0,0]], start = [0,0], stop = [0,1]", &Options::new(), &[]),
    ] {
        let error = Level::read(text, options).and_then(|level| level.solve()).unwrap_err();
        assert_eq!(Vec::from_iter(error.options()), expected, "{error}");
    }
}
