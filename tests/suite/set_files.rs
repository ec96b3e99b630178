//! Sets as other programs write them.

use mazeroll::level::{Options, SetLine, SetReader};
use mazeroll::{Error, ErrorKind, Level};

use crate::support::assert_fails;

fn records(file: &str) -> Vec<(String, String)> {
    let records = SetReader::new(file.as_bytes()).map(Result::unwrap);
    records.map(|record| (record.place(), String::from_utf8(record.json).unwrap())).collect()
}

fn level(line: &str) -> Result<Level, Error> {
    let [(_, json)] = &records(line)[..] else { panic!("{line}") };
    SetLine::read(json.as_bytes())?.level(&Options::new())
}

#[test]
fn what_python_writes_is_the_same_level() {
    let expected: Level = "rule: step\n\nS#\n.G".parse().unwrap();
    for line in [
        r#"{"rows": [["S", "\u2588"], ["\u002e", "G"]], "rule": "step", "legend": {"\u2588": "wall"}}"#,
        r#"{"rows": [["S", "\""], ["\\", "G"]], "rule": "step", "legend": {"\"": "wall", "\\": "open"}}"#,
        r#"{"rows": ["S\u0023", ".G"], "rule": "Step"}"#,
        r#"{"rows": [[0, 1], [0, 0]], "start": [0.0, 0.0], "goal": [1.0, 1.0], "rule": "step"}"#,
        r#"{"a": NaN, "rows": ["S#", ".G"], "b": [-Infinity, {"c":Infinity}], "rule": "step"}"#,
        r#"{"rows": ["S#", ".G"], "rule": "step", "start": NaN, "minimize": NaN, "id": NaN}"#,
    ] {
        assert_eq!(level(line).unwrap(), expected, "{line}");
    }
    let in_strings = r#"{"a": "NaN \" Infinity\\", "b": "[{"}"#;
    assert_eq!(records(in_strings), [("line 1".into(), in_strings.into())]);
}

#[test]
fn records_are_found_however_they_are_laid_out() {
    let places =
        |file| Vec::from_iter(records(file).into_iter().map(|(place, _)| place)).join("; ");
    let joined = "\u{feff}{\"a\":1}\n\u{feff}{\"a\":[2]}\u{feff}{\"a\":{\"b\":\"],\"}}";
    let compact = r#"[{"a":1},{"a":[2]},{"a":{"b":"],"}}]"#;
    let pretty =
        "[\r\n  {\r\n    \"a\": 1\r\n  },\n{\"a\": [\n2\n]}\n]\n[]\n[{\"a\":{\"b\":\"],\"}}]\n";
    for file in [joined, compact, pretty] {
        let json = records(file).into_iter().map(|(_, json)| json.replace(' ', ""));
        assert_eq!(format!("[{}]", Vec::from_iter(json).join(",")), compact);
    }
    assert_eq!(places(joined), "line 1; line 2; line 2");
    assert_eq!(places(pretty), "line 2, item 1; line 5, item 2; line 10, item 1");
    assert_eq!(places("{\"a\": [\"\n[1, 2]\n\n{}"), "line 1; line 2; line 4");
}

#[test]
fn an_array_that_is_cut_short_is_an_error() {
    let records = Vec::from_iter(SetReader::new(&b"\n[{},\n{\"a\":"[..]).take(9));
    let [Ok(_), Err(error)] = &records[..] else { panic!("{records:?}") };
    assert!(error.to_string().contains("the array on line 2 is never closed"));
}

#[test]
fn no_message_quotes_much_of_a_line() {
    let long = "x".repeat(10_000);
    for line in [
        format!(r#"{{"rows": {{"{long}": "{long}"}}}}"#),
        format!(r#"{{"rows": ["SG", ["{long}"]]}}"#),
        format!(r#"{{"rows": [["\u0053", "{long}"]]}}"#),
        format!(r#"{{"rows": "SG", "start": "{long}"}}"#),
        format!(r#"{{"rows": "SG", "{long}" {long}}}"#),
    ] {
        assert!(level(&line).unwrap_err().to_string().len() < 400);
    }
}

#[test]
fn a_line_gives_its_other_keys_and_takes_them_back() {
    let text = r#"{"model": {"n": 1e2}, "id": 7, "rows": "S.G", "rule": "step", "actions": "rr", "x": null}"#;
    let line = SetLine::read(text.as_bytes()).unwrap();
    assert_eq!(
        ["model", "rule", "x", "y"].map(|key| line.json(key)),
        [Some(r#"{"n": 1e2}"#), Some(r#""step""#), None, None]
    );
    let others = Vec::from_iter(line.other_keys());
    assert_eq!(others, [("model", r#"{"n": 1e2}"#), ("actions", r#""rr""#), ("x", "null")]);

    let level = line.level(&Options::new()).unwrap();
    assert!(
        level
            .to_solved_line(&others)
            .unwrap()
            .ends_with(r#""model":{"n": 1e2},"actions":"rr","x":null,"file":null}"#)
    );
    for (key, json, words) in [
        ("goal-stops", "true", "of the level itself"),
        ("goals", "[[0, 1]]", "meant"),
        ("a", "b", "not JSON"),
    ] {
        assert_fails(level.to_solved_line(&[(key, json)]), ErrorKind::Malformed, words);
    }
}

#[test]
fn options_alone_have_no_other_keys() {
    let options = Options::from_json(r#"{"goalStops": true, "start": [0, 1], "rule": null}"#);
    assert_eq!(options.unwrap(), Options::new().goal_stops(true).start((0, 1)));
    let refused =
        |json, cause| assert_fails(Options::from_json(json), ErrorKind::InvalidOption, cause);
    refused(r#"{"model": "a"}"#, "\"model\" is no option");
    refused(r#"{"weights": [[1, 1], [1, 1.4]]}"#, "cell (1, 1) has \"1.4\"");
    refused(r#"{"weights": [[1, 1], [1]]}"#, "row 1 has another length");
    refused(r#"{"state_limit": "99999999999999999999"}"#, "a whole number up to");
    refused(r#"{"minimise": "moves"}"#, "is `minimize` meant?");
    refused(r#"{"goal_stops": true, "goalStops": true}"#, "is given twice");
}
