//! `mazeroll audit`.

use std::path::{Path, PathBuf};

use indicatif::ProgressBar;
use mazeroll::level::{AuditReport, SetLine};
use mazeroll::{Error, Level};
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
    if args.output.picture.out.is_some() && args.files.len() > 1 {
        return Err(Failure("--picture draws one level, but several files were given".into()));
    }
    crate::start_threads()?;
    let progress = output::progress(args.files.len());
    let mut status = Status::Success;
    // A few at a time: enough for every thread, without holding all the audits at once.
    for files in args.files.chunks(2 * rayon::current_num_threads()) {
        // With no reader left, only the exit status is still to be found.
        if output::is_closed() && status != Status::Success {
            break;
        }
        status = status.max(audit_files(files, args, &progress));
        progress.inc(files.len() as u64);
    }
    Ok(status)
}

fn audit(level: &Level, args: &AuditArgs) -> Result<AuditReport, Error> {
    if args.spare_walls { level.audit_with_spare_walls() } else { level.audit() }
}

fn audit_files(files: &[PathBuf], args: &AuditArgs, progress: &ProgressBar) -> Status {
    let open = |file| progress.suspend(|| input::open(file, &args.flags.0));
    let mut inputs = Vec::from_iter(files.iter().map(|file| open(file)));
    let audits: Vec<_> = inputs
        .par_iter_mut()
        .map(|input| match input {
            Ok(Input::Level(level)) => Some(audit(level, args)),
            _ => None,
        })
        .collect();

    let mut status = Status::Success;
    for ((file, input), audit) in files.iter().zip(inputs).zip(audits) {
        let outcome = input.and_then(|input| match input {
            Input::Set(set) => set.run(&args.flags.0, &args.output, &AuditSet { file, args }),
            Input::Level(level) => {
                let audit = audit.expect("each level was audited");
                let audit = audit.map_err(|error| Failure::of(file, &error))?;
                progress.suspend(|| print(file, &level, &audit, args))
            }
        });
        // One bad file does not stop the rest.
        status =
            status.max(outcome.unwrap_or_else(|failure| progress.suspend(|| failure.report())));
    }
    status
}

fn print(file: &Path, level: &Level, audit: &AuditReport, args: &AuditArgs) -> Outcome {
    let drawing = audit.draw(level);
    output::write_answer(&args.output, &drawing, &[file])?;

    if args.output.json {
        output::print_json(&Report::of(file, level, audit))?;
    } else {
        let name = failure::name(file);
        let summary = summary::lines(level, audit.solution(), "");
        let measures = Measures::of(level, audit);
        let sketch = output::sketch(level.grid(), &drawing)?;
        output::print(format_args!("{name}\n{summary}{measures}{sketch}\n"))?;
    }
    Ok(Status::success_if(audit.solution().is_some()))
}

#[derive(Serialize)]
struct Report<'a> {
    #[serde(flatten)]
    summary: Value,
    #[serde(flatten)]
    measures: Measures<'a>,
}

impl<'a> Report<'a> {
    fn of(file: &Path, level: &Level, audit: &'a AuditReport) -> Self {
        Self {
            summary: summary::json(file, level, audit.solution()),
            measures: Measures::of(level, audit),
        }
    }
}

struct AuditSet<'a> {
    file: &'a Path,
    args: &'a AuditArgs,
}

impl Work for AuditSet<'_> {
    type Report = AuditReport;

    const OUTCOMES: &'static [&'static str] = &SOLVABLE_OR_NOT;

    fn report(&self, level: &Level, _: Option<&SetLine>) -> Result<AuditReport, Error> {
        audit(level, self.args)
    }

    fn outcome(audit: &AuditReport) -> &'static str {
        if audit.solution().is_some() { set::SOLVABLE } else { set::UNSOLVABLE }
    }

    fn json(&self, level: &Level, audit: &AuditReport) -> Result<impl Serialize, Error> {
        Ok(Report::of(self.file, level, audit))
    }

    fn words(level: &Level, audit: &AuditReport) -> String {
        let Some((best, decisions)) = audit.solution().zip(audit.decisions_min()) else {
            return "no route".into();
        };
        let cost = summary::cost(level, best);
        let routes = measures::route_count(audit);
        format!(
            "{cost}; optimal routes: {routes}; decisions min: {decisions}; traps: {}",
            audit.trap_count()
        )
    }
}
