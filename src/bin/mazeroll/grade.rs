//! `mazeroll grade`.

use std::collections::BTreeMap;
use std::path::Path;

use mazeroll::level::{GradeReport, SetLine, Solution};
use mazeroll::{Error, Level, OptionGroup, Verdict};
use serde::Serialize;
use serde_json::value::RawValue;
use serde_json::{Value, json};

use crate::args::GradeArgs;
use crate::failure::{Failure, Status, is_stdin};
use crate::input::{self, Input};
use crate::set::Work;
use crate::tally::VERDICTS;
use crate::{Outcome, accuracy, output, summary};

pub fn run(args: &GradeArgs) -> Outcome {
    let GradeArgs { file, answer, output, flags, .. } = args;
    if is_stdin(file) && answer.as_deref() == Some("-") {
        return Err(Failure(
            "the level and the answer cannot both come from standard input".into(),
        ));
    }
    let wants_table = args.accuracy || !args.by.is_empty();
    let refused = |cause: &str| Err(Failure::about(file, cause));
    match (input::open(file, &flags.0)?, answer) {
        (Input::Set(set), _) if !set.can_hold_replies() => {
            refused("this holds several levels, but an answer is to one")
        }
        (Input::Set(set), None) if wants_table => accuracy::run(set, args),
        (Input::Level(_), _) if wants_table => {
            refused("a table of accuracy needs a set, but this is one level")
        }
        (Input::Set(set), None) => set.run(&flags.0, output, &GradeSet { file }),
        (Input::Set(_), Some(_)) => {
            refused("a set has a \"reply\" on each line, so the answer is one argument too many")
        }
        (Input::Level(level), Some(answer)) => grade_level(&level, answer, args),
        (Input::Level(_), None) => refused("this is no set, so an ANSWER must follow it"),
    }
}

fn grade_level(level: &Level, answer: &str, args: &GradeArgs) -> Outcome {
    let GradeArgs { file, output, flags, .. } = args;
    let blame = |error| Failure::of(file, &error);
    let mut options = flags.0.names().chain(level.options().names());
    let outcome = if args.reply || options.any(|option| option.group() == OptionGroup::Replies) {
        reply(answer).map(|reply| level.solve_and_grade(reply))
    } else {
        moves(answer, level).map(|moves| level.solve_and_grade_moves(moves))
    };
    // A level that cannot be played is the first thing to hear of.
    let outcome = outcome.map_err(|failure| level.solve().map_or_else(blame, |_| failure));
    let (best, grade) = outcome?.map_err(blame)?;
    output::write_answer(output, &grade.draw(level), &[file, Path::new(answer)])?;

    if output.json {
        output::print(json(file, level, best.as_ref(), &grade))?;
    } else {
        let mistake = grade
            .first_mistake()
            .map(|index| format!("\nmove {} is the first to leave every optimal route", index + 1));
        let summary = summary::lines(level, best.as_ref(), "best ");
        output::print(format_args!("{}{}\n{summary}", words(&grade), mistake.unwrap_or_default()))?;
    }
    Ok(Status::success_if(grade.verdict() == Verdict::Optimal))
}

/// The argument is a file's name only if it is not itself a list of moves.
fn moves(argument: &str, level: &Level) -> Result<Vec<u8>, Failure> {
    let path = Path::new(argument);
    let is_readable = is_stdin(path) || path.exists();
    match level.check_moves(argument) {
        Ok(()) if !is_stdin(path) => Ok(argument.into()),
        Err(_) if !is_readable && looks_like_a_file_name(path) => {
            Err(Failure::about(path, "no such answer file"))
        }
        Err(error) if !is_readable => {
            let hint = "nor is there a file of that name; for free text, give --reply";
            Err(Failure(format!("the answer: {error}; {hint}")))
        }
        _ => {
            let bytes = input::bytes(path)?;
            level.check_moves(&bytes).map_err(|error| Failure::about(path, error))?;
            Ok(bytes)
        }
    }
}

/// Any text is a reply, so here a file of that name goes first.
fn reply(argument: &str) -> Result<Vec<u8>, Failure> {
    let path = Path::new(argument);
    if is_stdin(path) || path.exists() && !path.is_dir() {
        return input::bytes(path);
    }
    let is_plain_name =
        argument.chars().all(|character| character.is_alphanumeric() || "/._-".contains(character));
    if is_plain_name && path.extension().is_some_and(|extension| !extension.is_empty()) {
        return Err(Failure::about(path, "no such answer file"));
    }
    Ok(argument.into())
}

fn looks_like_a_file_name(path: &Path) -> bool {
    let extension = path.extension().and_then(|extension| extension.to_str());
    path.components().count() > 1
        || extension.is_some_and(|letters| {
            !letters.is_empty() && letters.chars().all(char::is_alphanumeric)
        })
}

/// People count moves from 1.
fn json(file: &Path, level: &Level, best: Option<&Solution>, grade: &GradeReport) -> Value {
    let mut json = summary::json(file, level, best);

    json["verdict"] = json!(grade.verdict().name());
    json["answer_moves"] = json!(grade.answer().moves());
    json["answer_cost"] = json!(grade.answer().cost());
    json["longer_by"] = json!(grade.longer_by());
    json["illegal_move"] = json!(grade.illegal_move().map(|index| index + 1));
    json["reason"] = json!(grade.reason());
    json["first_mistake"] = json!(grade.first_mistake().map(|index| index + 1));
    json["end"] = json!(summary::pair(grade.answer().end()));
    json["cost_to_go"] = json!(grade.cost_to_go());
    json["credit"] = json!(grade.credit());
    json
}

fn words(grade: &GradeReport) -> String {
    let explanation = grade.explanation().map(|words| format!(" ({words})"));
    grade.verdict().to_string() + &explanation.unwrap_or_default()
}

struct GradeSet<'a> {
    file: &'a Path,
}

struct Graded {
    best: Option<Solution>,
    grade: GradeReport,
    /// The line's own keys, such as the name of the model, to group the grades by.
    others: BTreeMap<String, Box<RawValue>>,
}

#[derive(Serialize)]
struct Record<'a> {
    #[serde(flatten)]
    own: Value,
    #[serde(flatten)]
    others: BTreeMap<&'a String, &'a RawValue>,
}

impl Work for GradeSet<'_> {
    type Report = Graded;

    const OUTCOMES: &'static [&'static str] = &VERDICTS;

    fn report(&self, level: &Level, line: Option<&SetLine>) -> Result<Graded, Error> {
        let line = line.expect("only JSON Lines are graded");
        let (best, grade) = level.solve_and_grade(line.reply()?)?;
        let others = line.other_keys().filter(|(key, _)| !["prompt", "reply"].contains(key));
        let raw = |json| serde_json::from_str(json).expect("it was read as JSON");
        Ok(Graded {
            best,
            grade,
            others: others.map(|(key, json)| (key.into(), raw(json))).collect(),
        })
    }

    fn outcome(graded: &Graded) -> &'static str {
        graded.grade.verdict().name()
    }

    fn json(&self, level: &Level, graded: &Graded) -> Result<impl Serialize, Error> {
        let mut own = json(self.file, level, graded.best.as_ref(), &graded.grade);
        if !graded.others.contains_key("size") {
            own["size"] = json!(summary::size(level));
        }
        // With an `error`, the line would pass for a bad one.
        let others =
            graded.others.iter().filter(|(key, _)| own.get(key).is_none() && *key != "error");
        Ok(Record { others: others.map(|(key, json)| (key, &**json)).collect(), own })
    }

    fn words(_: &Level, graded: &Graded) -> String {
        words(&graded.grade)
    }
}
