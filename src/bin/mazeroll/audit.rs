//! `mazeroll audit`.

use indicatif::ProgressBar;
use mazeroll::formats::Drawing;
use mazeroll::{Audit, QueryOf, State, batch};
use serde::Serialize;
use serde_json::Value;

use crate::Outcome;
use crate::args::AuditArgs;
use crate::failure::{self, Failure, Status};
use crate::input::{self, Level};
use crate::measures::Measures;
use crate::output;
use crate::rule::{self, Job, Rule};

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
        let mut levels = Vec::new();
        for file in files {
            match input::level(file, &args.play) {
                Ok(level) => levels.push(level),
                Err(failure) => status = status.max(progress.suspend(|| failure.report())),
            }
        }
        let share_a_rule = |a: &Level, b: &Level| {
            a.rule == b.rule && a.weights == b.weights && !args.play.is_puzzle()
        };
        for levels in levels.chunk_by(share_a_rule) {
            let job = AuditAll { levels, args, progress: &progress };
            status = status.max(going_on(rule::dispatch(&levels[0], &args.play, job), &progress)?);
        }
        progress.inc(files.len() as u64);
    }
    Ok(status)
}

/// One bad level does not stop the rest.
fn going_on(outcome: Outcome, progress: &ProgressBar) -> Outcome {
    match outcome {
        Err(failure @ Failure::Message(_)) => Ok(progress.suspend(|| failure.report())),
        outcome => outcome,
    }
}

struct AuditAll<'a> {
    levels: &'a [Level<'a>],
    args: &'a AuditArgs,
    progress: &'a ProgressBar,
}

impl Job for AuditAll<'_> {
    fn run<R: Rule>(self, rule: R, query: &QueryOf<R>) -> Outcome {
        let grids = Vec::from_iter(self.levels.iter().map(|level| &level.grid));
        let audits = batch::audits(rule, &grids, query);
        let mut status = Status::Success;
        for (level, audit) in self.levels.iter().zip(audits) {
            let audit = audit.map_err(|error| level.blame(error));
            let outcome =
                audit.and_then(|audit| self.progress.suspend(|| report(level, &audit, self.args)));
            status = status.max(going_on(outcome, self.progress)?);
        }
        Ok(status)
    }
}

fn report(level: &Level, audit: &Audit<impl Rule>, args: &AuditArgs) -> Outcome {
    let blame = |error| level.blame(error);
    let first_route = args.play.alphabetical.then(|| audit.optimal_routes().next()).flatten();
    let first_route = first_route.transpose().map_err(blame)?;
    let route = first_route.as_ref().or(audit.branches().map(|branches| branches.route()));
    let decisions =
        route.map_or(Ok(Vec::new()), |route| audit.decisions_on(route)).map_err(blame)?;
    let decisions = decisions.iter().map(|decision| decision.state().pos());

    let drawing = route.into_iter().fold(level.drawing(), Drawing::route);
    let drawing = drawing.decisions(decisions.clone()).traps(audit.traps().map(State::pos));
    output::write_picture(&args.play.picture, &drawing, &[level.path])?;

    let (summary, text) = rule::summary(level, &args.play, route);
    let measures =
        Measures::of(audit, decisions, args).map_err(|cause| Failure::about(level.path, cause))?;
    if args.play.json {
        output::print_json(&Report { summary, measures })?;
    } else {
        let name = failure::name(level.path);
        let sketch = output::sketch(&level.grid, &drawing)?;
        output::print(format_args!("{name}\n{text}{measures}{sketch}\n"))?;
    }
    if !audit.is_solvable() {
        level.suggest_walking(&args.play);
    }
    Ok(Status::success_if(audit.is_solvable()))
}

#[derive(Serialize)]
struct Report {
    #[serde(flatten)]
    summary: Value,
    #[serde(flatten)]
    measures: Measures,
}
