//! `mazeroll grade`.

use std::path::Path;

use mazeroll::formats::Drawing;
use mazeroll::{Grid, QueryOf, Searcher, Verdict, grade};

use crate::Outcome;
use crate::args::GradeArgs;
use crate::failure::{Failure, Status, is_stdin};
use crate::input::{self, Level};
use crate::output;
use crate::rule::{self, Figure, Job, Rule, Spelled};

pub fn run(args: &GradeArgs) -> Outcome {
    if is_stdin(&args.file) && args.answer == "-" {
        return Err(Failure::Message(
            "the level and the answer cannot both come from standard input".into(),
        ));
    }
    let level = input::level(&args.file, &args.play)?;
    rule::dispatch(&level, &args.play, Grade(&level, args))
}

/// The argument is a file's name only if it is not itself a list of moves.
fn answer<V: Spelled>(argument: &str, grid: &Grid) -> Result<Vec<V>, Failure> {
    let path = Path::new(argument);
    match V::read(argument.as_bytes(), grid) {
        Ok(moves) if !is_stdin(path) => Ok(moves),
        Err(error) if !path.exists() && !is_stdin(path) && !looks_like_a_file_name(path) => {
            Err(Failure::Message(format!("the answer: {error}; nor is there a file of that name")))
        }
        Err(_) if !path.exists() && !is_stdin(path) => {
            Err(Failure::about(path, "no such answer file"))
        }
        _ => V::read(&input::bytes(path)?, grid).map_err(|error| Failure::about(path, error)),
    }
}

fn looks_like_a_file_name(path: &Path) -> bool {
    let extension = path.extension().and_then(|extension| extension.to_str());
    path.components().count() > 1
        || extension.is_some_and(|letters| {
            !letters.is_empty() && letters.chars().all(char::is_alphanumeric)
        })
}

struct Grade<'a>(&'a Level<'a>, &'a GradeArgs);

impl Job for Grade<'_> {
    fn run<R: Rule>(self, rule: R, query: &QueryOf<R>) -> Outcome {
        let Self(level, args) = self;
        let play = &args.play;
        let blame = |error| level.blame(error);
        let moves = answer(&args.answer, &level.grid)?;
        let grade = grade(&rule, &level.grid, query, &moves).map_err(blame)?;
        let drawing = level.drawing().route(grade.route());
        let drawing = grade.first_mistake().into_iter().fold(drawing, Drawing::mistake);
        let drawing = drawing.title(&grade.verdict().to_string());
        output::write_picture(&play.picture, &drawing, &[level.path, Path::new(&args.answer)])?;

        let best = Searcher::new(&rule).solve(&level.grid, query).map_err(blame)?;
        let (mut json, summary) = rule::summary(level, play, best.as_ref());
        let first_mistake = grade.first_mistake().map(|index| index + 1);
        let (name, longer_by, illegal) = match grade.verdict() {
            Verdict::Optimal => ("optimal", None, None),
            Verdict::Longer { by } => ("longer", Some(by.json()), None),
            Verdict::Illegal { index, reason } => {
                let reason = grade.explanation().map_or(reason.to_string(), str::to_owned);
                ("illegal", None, Some((index + 1, reason)))
            }
            _ => ("short", None, None),
        };
        if play.json {
            let (illegal_move, reason) = illegal.unzip();
            json["verdict"] = name.into();
            json["answer_cost"] = grade.route().cost().json();
            json["longer_by"] = longer_by.into();
            json["illegal_move"] = illegal_move.into();
            json["reason"] = reason.into();
            json["first_mistake"] = first_mistake.into();
            output::print(json)?;
        } else {
            let explanation = grade.explanation().map(|words| format!(" ({words})"));
            let mistake = first_mistake
                .map(|number| format!("\nmove {number} is the first to leave every optimal route"));
            output::print(format_args!(
                "{}{}{}\n{}",
                grade.verdict(),
                explanation.unwrap_or_default(),
                mistake.unwrap_or_default(),
                summary.replace("\ncost", "\nbest cost").replace("\nmoves", "\nbest moves")
            ))?;
        }
        if best.is_none() {
            level.suggest_walking(play);
        }
        Ok(Status::success_if(grade.verdict() == Verdict::Optimal))
    }
}
