//! `mazeroll grade`.

use std::path::Path;

use mazeroll::formats::{Bearing, read_moves};
use mazeroll::{Verdict, audit};

use crate::Outcome;
use crate::args::GradeArgs;
use crate::input::{self, Level, is_stdin};
use crate::output::{self, Failure, Status};
use crate::rule::{self, Figure, Job, Rule};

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
fn answer<V: Bearing>(argument: &str) -> Result<Vec<V>, Failure> {
    let path = Path::new(argument);
    match read_moves(argument) {
        Ok(moves) if !is_stdin(path) => Ok(moves),
        Err(error) if !path.exists() => Err(Failure::Message(format!("the answer: {error}"))),
        _ => read_moves(input::bytes(path)?).map_err(|error| Failure::about(path, error)),
    }
}

struct Grade<'a>(&'a Level<'a>, &'a GradeArgs);

impl Job for Grade<'_> {
    type Output = Outcome;

    fn run(self, rule: impl Rule) -> Outcome {
        let (level, play, moves) = (self.0, &self.1.play, answer(&self.1.answer)?);
        let audit =
            audit(rule, &level.grid, &rule::query(play)).map_err(|error| level.blame(error))?;
        let grade = audit.grade(&moves).map_err(|error| level.blame(error))?;
        let drawing = level.drawing().route(grade.route());
        output::write_picture(
            play.picture.as_ref(),
            &drawing,
            &[level.path, Path::new(&self.1.answer)],
        )?;

        let best = audit.optimal_routes().next().transpose().map_err(|error| level.blame(error))?;
        let (mut json, summary) = rule::summary(level, play, best.as_ref());
        let first_mistake = grade.first_mistake().map(|index| index + 1);
        let (name, longer_by, illegal) = match grade.verdict() {
            Verdict::Optimal => ("optimal", None, None),
            Verdict::Longer { by } => ("longer", Some(by.json()), None),
            Verdict::Illegal { index, reason } => {
                ("illegal", None, Some((index + 1, reason.to_string())))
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
            let mistake = first_mistake
                .map(|number| format!("\nmove {number} is the first to leave every optimal route"));
            output::print(format_args!(
                "{}{}\n{}",
                grade.verdict(),
                mistake.unwrap_or_default(),
                summary.replace("\ncost", "\nbest cost").replace("\nmoves", "\nbest moves")
            ))?;
        }
        Ok(Status::success_if(grade.verdict() == Verdict::Optimal))
    }
}
