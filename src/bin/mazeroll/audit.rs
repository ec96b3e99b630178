//! `mazeroll audit`.

use std::path::{Path, PathBuf};

use indicatif::ProgressBar;
use mazeroll::Error;
use mazeroll::front::{Entry, Game, Survey};
use rayon::prelude::*;
use serde::Serialize;
use serde_json::Value;

use crate::args::AuditArgs;
use crate::failure::{self, Failure, Status};
use crate::input::{self, Input};
use crate::measures::{self, Measures};
use crate::set::{self, SOLVABLE_OR_NOT, Work};
use crate::{Outcome, output, summary};

pub fn run(args: &AuditArgs) -> Outcome {
    if args.play.picture.out.is_some() && args.files.len() > 1 {
        return Err(Failure::Message(
            "--picture draws one level, but several files were given".into(),
        ));
    }
    crate::start_threads()?;
    let progress = output::progress(args.files.len());
    let mut status = Status::Success;
    // A few at a time: enough for every thread, without holding all the audits at once.
    for files in args.files.chunks(2 * rayon::current_num_threads()) {
        status = status.max(audit_files(files, args, &progress)?);
        progress.inc(files.len() as u64);
    }
    Ok(status)
}

/// A file, as far as it can be dealt with out of turn.
enum Prepared<'a> {
    Level(Game),
    Set(Input<'a>),
}

fn audit_files(files: &[PathBuf], args: &AuditArgs, progress: &ProgressBar) -> Outcome {
    let prepare = |file| {
        let input = Input::open(file)?;
        if input.is_set() {
            Ok(Prepared::Set(input))
        } else {
            input.into_game(&args.play).map(Prepared::Level)
        }
    };
    let mut prepared = Vec::from_iter(files.iter().map(|file| progress.suspend(|| prepare(file))));
    let surveys: Vec<_> = prepared
        .par_iter_mut()
        .map(|prepared| match prepared {
            Ok(Prepared::Level(game)) => Some(game.audit(args.spare_walls)),
            _ => None,
        })
        .collect();

    let mut status = Status::Success;
    for ((file, prepared), survey) in files.iter().zip(prepared).zip(surveys) {
        let outcome = prepared.and_then(|prepared| match prepared {
            Prepared::Set(input) => set::run(input, &args.play, &AuditSet { file, args }),
            Prepared::Level(game) => {
                let survey = survey.expect("each level was audited");
                let survey = survey.map_err(|error| Failure::of(file, &error))?;
                progress.suspend(|| print(file, &game, &survey, args))
            }
        });
        // One bad file does not stop the rest.
        let file_status = match outcome {
            Err(failure @ Failure::Message(_)) => progress.suspend(|| failure.report()),
            outcome => outcome?,
        };
        status = status.max(file_status);
    }
    Ok(status)
}

fn print(file: &Path, game: &Game, survey: &Survey, args: &AuditArgs) -> Outcome {
    let shown = game.shown().map_err(|error| Failure::of(file, &error))?;
    let drawing = survey.draw(shown.drawing());
    output::write_picture(&args.play.picture, &drawing, &[file])?;

    if args.play.json {
        output::print_json(&Report::of(file, game, survey))?;
    } else {
        let name = failure::name(file);
        let summary = summary::lines(game, survey.path.as_ref(), "");
        let measures = Measures::of(game, survey);
        let sketch = output::sketch(game.grid(), &drawing)?;
        output::print(format_args!("{name}\n{summary}{measures}{sketch}\n"))?;
    }
    if survey.path.is_none() {
        input::suggest_walking(file, game);
    }
    Ok(Status::success_if(survey.path.is_some()))
}

#[derive(Serialize)]
struct Report<'a> {
    #[serde(flatten)]
    summary: Value,
    #[serde(flatten)]
    measures: Measures<'a>,
}

impl<'a> Report<'a> {
    fn of(file: &Path, game: &Game, survey: &'a Survey) -> Self {
        Self {
            summary: summary::json(file, game, survey.path.as_ref()),
            measures: Measures::of(game, survey),
        }
    }
}

struct AuditSet<'a> {
    file: &'a Path,
    args: &'a AuditArgs,
}

impl Work for AuditSet<'_> {
    type Report = Survey;

    const OUTCOMES: &'static [&'static str] = &SOLVABLE_OR_NOT;

    fn report(&self, game: &Game, _: &Entry) -> Result<Survey, Error> {
        game.audit(self.args.spare_walls)
    }

    fn outcome(survey: &Survey) -> &str {
        if survey.path.is_some() { set::SOLVABLE } else { set::UNSOLVABLE }
    }

    fn json(&self, game: &Game, survey: &Survey) -> Result<impl Serialize, Error> {
        Ok(Report::of(self.file, game, survey))
    }

    fn words(game: &Game, survey: &Survey) -> String {
        let Some((best, decisions)) = survey.path.as_ref().zip(survey.decisions_min) else {
            return "no route".into();
        };
        let cost = summary::cost(game, best);
        let routes = measures::route_count(survey);
        format!(
            "{cost}; optimal routes: {routes}; decisions min: {decisions}; traps: {}",
            survey.traps.len()
        )
    }
}
