//! Doing one command's work on each line of a set.

mod lines;

use indicatif::{ProgressBar, ProgressStyle};
use mazeroll::Error;
use mazeroll::formats::Reader;
use mazeroll::front::{Entry, Game, Setup};
use rayon::prelude::*;
use serde::Serialize;
use serde_json::json;
use serde_json::value::RawValue;

use crate::args::Play;
use crate::failure::{self, Failure, Status};
use crate::input::Input;
use crate::tally::Tally;
use crate::{Outcome, hints, output};
use lines::{Line, Lines};

/// Enough to keep a thread busy between two writes.
const LINES_PER_THREAD: usize = 128;

pub const SOLVABLE: &str = "solvable";
pub const UNSOLVABLE: &str = "unsolvable";
pub const SOLVABLE_OR_NOT: [&str; 2] = [SOLVABLE, UNSOLVABLE];

/// A command's work on one line.
pub trait Work: Sync {
    type Report;

    /// What a line can come to. The first is success.
    const OUTCOMES: &[&str];

    fn report(&self, game: &Game, entry: &Entry) -> Result<Self::Report, Error>;

    fn outcome(report: &Self::Report) -> &str;

    /// An object.
    fn json(&self, game: &Game, report: &Self::Report) -> Result<impl Serialize, Error>;

    /// With no line end.
    fn words(game: &Game, report: &Self::Report) -> String;
}

pub fn run<W: Work>(input: Input, play: &Play, work: &W) -> Outcome {
    let path = input.path;
    if play.picture.out.is_some() {
        return Err(Failure::about(path, "--picture draws one level, but this is a set"));
    }
    crate::start_threads()?;
    let worker =
        Worker { work, reader: play.board.reader(), defaults: play.setup(), is_json: play.json };
    let progress = progress(input.length);
    let mut lines = Lines::new(input.into_stream());
    let mut tally = Tally::new(W::OUTCOMES);
    loop {
        let batch = lines.next_batch(LINES_PER_THREAD * rayon::current_num_threads());
        let batch = batch.map_err(|error| Failure::about(path, error))?;
        if batch.is_empty() {
            break;
        }
        let finish = |line: &Line| {
            let done = worker.finish(line);
            progress.inc(line.bytes.len() as u64 + 1);
            done
        };
        let finished: Vec<Done> = batch.par_iter().map(finish).collect();
        let mut printed = Vec::new();
        for Done { text, outcome } in finished {
            match outcome {
                Ok(outcome) => tally.add(&outcome),
                // The output may be going to a file, where nobody would see what is wrong.
                Err(message) if tally.bad_lines == 0 => {
                    tally.bad_lines += 1;
                    progress.suspend(|| Failure::about(path, message).report());
                }
                Err(_) => tally.bad_lines += 1,
            }
            printed.push(text);
        }
        progress.set_message(tally.to_string());
        progress.suspend(|| output::print(printed.join("\n")))?;
    }
    progress.finish_and_clear();

    if tally.lines() == 0 {
        return Err(Failure::about(path, "the set is empty"));
    }
    failure::note(format_args!("{}: {tally}", failure::name(path)));
    if tally.bad_lines > 0 {
        return Ok(Status::BadInput);
    }
    Ok(Status::success_if(tally.is_all_success()))
}

/// Shown only on a terminal. It counts bytes, since the lines are not known beforehand.
fn progress(bytes: Option<u64>) -> ProgressBar {
    let (bar, template) = match bytes {
        Some(bytes) => (ProgressBar::new(bytes), "{bar:24} {percent}% {eta} {wide_msg}"),
        None => (ProgressBar::new_spinner(), "{spinner} {elapsed} {wide_msg}"),
    };
    bar.with_style(ProgressStyle::with_template(template).expect("the template is valid"))
}

struct Worker<'a, W> {
    work: &'a W,
    reader: Reader,
    defaults: Setup,
    is_json: bool,
}

/// A line of output.
struct Done {
    text: String,
    /// Or the message for a bad line.
    outcome: Result<String, String>,
}

impl<W: Work> Worker<'_, W> {
    fn finish(&self, line: &Line) -> Done {
        let entry = Entry::read(&line.bytes);
        let id = entry.as_ref().ok().and_then(|entry| entry.id);
        let name = || id.map_or(format!("line {}", line.number), name_of);
        let done = entry.and_then(|entry| {
            let game = entry.game(&self.reader, &self.defaults)?;
            let report = self.work.report(&game, &entry)?;
            let text = if self.is_json {
                with_id(id, self.work.json(&game, &report)?)
            } else {
                format!("{}: {}", name(), W::words(&game, &report))
            };
            Ok(Done { text, outcome: Ok(W::outcome(&report).to_owned()) })
        });
        done.unwrap_or_else(|error| {
            let cause = hints::for_command_line(&error);
            let message = format!("line {}: {cause}", line.number);
            let text = if self.is_json {
                with_id(id, json!({"line": line.number, "error": message}))
            } else {
                format!("{}: error: {cause}", name())
            };
            Done { text, outcome: Err(message) }
        })
    }
}

fn name_of(id: &RawValue) -> String {
    // A string loses its quotes, and any other id stays as it was written.
    let name = serde_json::from_str::<String>(id.get()).unwrap_or_else(|_| id.to_string());
    failure::printable(&name)
}

fn with_id(id: Option<&RawValue>, object: impl Serialize) -> String {
    #[derive(Serialize)]
    struct WithId<'a, T> {
        id: Option<&'a RawValue>,
        #[serde(flatten)]
        object: T,
    }
    serde_json::to_string(&WithId { id, object }).expect("a report is an object")
}
