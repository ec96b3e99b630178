//! `mazeroll audit`.

use std::collections::BTreeSet;
use std::fmt::Write;

use indicatif::ProgressBar;
use mazeroll::formats::Drawing;
use mazeroll::{Audit, Pos, QueryOf, State, Wall, batch};
use serde_json::{Value, json};

use crate::Outcome;
use crate::args::AuditArgs;
use crate::failure::{self, Failure, Status};
use crate::input::{self, Level};
use crate::output::{self, cells_json};
use crate::rule::{self, Job, Rule};

pub fn run(args: &AuditArgs) -> Outcome {
    if args.play.picture.is_some() && args.files.len() > 1 {
        return Err(Failure::Message(
            "--picture draws one level, but several files were given".into(),
        ));
    }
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
    let route = audit.optimal_routes().next().transpose().map_err(blame)?;
    let route = if args.play.alphabetical {
        route.as_ref()
    } else {
        audit.branches().map(|branches| branches.route())
    };
    let decisions =
        route.map_or(Ok(Vec::new()), |route| audit.decisions_on(route)).map_err(blame)?;
    let decisions = decisions.iter().map(|decision| decision.state().pos());
    let traps: BTreeSet<Pos> = audit.traps().map(State::pos).collect();
    let drawing = route.into_iter().fold(level.drawing(), Drawing::route);
    let drawing = drawing.decisions(decisions.clone()).traps(traps.iter().copied());
    output::write_picture(args.play.picture.as_ref(), &drawing, &[level.path])?;

    let (mut json, text) = rule::summary(level, &args.play, route);
    let mut text = format!("{}\n{text}", failure::name(level.path));
    let mut measures = vec![
        ("optimal_routes", audit.route_count().at_least().to_string().into()),
        ("optimal_routes_exact", audit.route_count().exact().is_some().into()),
        ("decisions_min", audit.branches().map(|branches| branches.decisions_min()).into()),
        ("decisions_max", audit.branches().map(|branches| branches.decisions_max()).into()),
        ("decisions", cells_json(decisions)),
        ("traps", cells_json(traps)),
        ("untouched_cell_count", audit.untouched_cells().count().into()),
        ("on_every_optimal_route", cells_json(audit.on_every_optimal_route().map(State::pos))),
        ("on_every_route", cells_json(audit.on_every_route().map(State::pos))),
    ];
    if args.play.is_puzzle() {
        // A cell can then hold many states.
        measures.push(("state_count", audit.states().len().into()));
        measures.push(("trap_count", audit.traps().count().into()));
    }
    if let Some(plan) = audit.floor_plan() {
        let counts = [
            ("dead_ends", plan.dead_ends()),
            ("junctions", plan.junctions()),
            ("loops", plan.loops()),
        ];
        measures.extend(counts.map(|(key, count)| (key, count.into())));
        measures.push(("perfect", plan.is_perfect().into()));
    }
    if args.spare_walls {
        measures.push((
            "spare_walls",
            audit.spare_walls().map_err(blame)?.into_iter().map(wall_json).collect(),
        ));
    }
    for (key, value) in measures {
        if let Some(shown) = in_words(key, &value, audit) {
            let _ = write!(text, "\n{}: {shown}", key.replace('_', " "));
        }
        json[key] = value;
    }

    if args.play.json {
        output::print(json)
    } else {
        output::print(text + &output::sketch(&level.grid, &drawing)? + "\n")
    }?;
    if !audit.is_solvable() {
        level.suggest_walking(&args.play);
    }
    Ok(Status::success_if(audit.is_solvable()))
}

/// `[row, col]`, with `"r"` or `"d"` after them for the side of a thin wall.
fn wall_json(wall: Wall) -> Value {
    match wall {
        Wall::Cell(pos) => json!([pos.row, pos.col]),
        Wall::Thin(pos, side) => json!([pos.row, pos.col, side.to_string()]),
        _ => Value::Null,
    }
}

/// A measure for people: a list is counted, and shown only if it is short.
fn in_words(key: &str, value: &Value, audit: &Audit<impl Rule>) -> Option<String> {
    match (key, value) {
        ("optimal_routes", _) => Some(audit.route_count().to_string()),
        ("optimal_routes_exact", _) | (_, Value::Null) => None,
        (_, Value::Array(items)) if (1..=8).contains(&items.len()) => {
            Some(format!("{} {value}", items.len()))
        }
        (_, Value::Array(items)) => Some(items.len().to_string()),
        _ => Some(value.to_string()),
    }
}
