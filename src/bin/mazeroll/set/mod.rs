//! Doing one command's work on each line of a set.

mod lines;

use std::io::{self, Read};
use std::path::Path;

use indicatif::{ProgressBar, ProgressStyle};
use mazeroll::level::{Options, SetLine};
use mazeroll::{Error, Level};
use rayon::prelude::*;
use serde::Serialize;
use serde_json::json;
use serde_json::value::RawValue;

use crate::args::OutputArgs;
use crate::failure::{self, Failure, Status};
use crate::tally::Tally;
use crate::{Outcome, output};
use lines::{Line, SetLines};

/// Enough to keep a thread busy between two writes.
const LINES_PER_THREAD: usize = 128;

/// After the output is closed, so many more are judged for the sake of the exit status. A pipe may
/// have no end.
const MOST_UNSEEN_LINES: usize = 10_000;

pub const SOLVABLE: &str = "solvable";
pub const UNSOLVABLE: &str = "unsolvable";
pub const SOLVABLE_OR_NOT: [&str; 2] = [SOLVABLE, UNSOLVABLE];

/// A command's work on one line.
pub trait Work: Sync {
    type Report;

    /// What a line can come to. The first is success.
    const OUTCOMES: &[&str];

    fn report(&self, level: &Level, line: Option<&SetLine>) -> Result<Self::Report, Error>;

    fn outcome(report: &Self::Report) -> &'static str;

    /// An object.
    fn json(&self, level: &Level, report: &Self::Report) -> Result<impl Serialize, Error>;

    /// With no line end.
    fn words(level: &Level, report: &Self::Report) -> String;
}

/// A line that has been read.
pub struct Item<'a> {
    pub number: u64,
    pub place: &'a str,
    pub bytes: &'a [u8],
    /// `None` for a saved level.
    pub keys: Option<&'a SetLine<'a>>,
    pub level: &'a Level,
}

pub struct Set<'a> {
    path: &'a Path,
    /// In bytes, where that is known.
    length: Option<u64>,
    items: Items,
}

enum Items {
    Json(SetLines),
    /// Saved levels, one below the other.
    Texts(std::vec::IntoIter<(usize, String)>),
}

impl<'a> Set<'a> {
    pub fn of_json_lines(
        path: &'a Path,
        length: Option<u64>,
        stream: impl Read + Send + 'static,
    ) -> Self {
        Self { path, length, items: Items::Json(SetLines::new(stream)) }
    }

    pub fn of_texts(path: &'a Path, length: u64, levels: Vec<(usize, String)>) -> Self {
        Self { path, length: Some(length), items: Items::Texts(levels.into_iter()) }
    }

    pub fn can_hold_replies(&self) -> bool {
        matches!(self.items, Items::Json(_))
    }

    fn next_batch(&mut self) -> io::Result<Vec<Line>> {
        let most = LINES_PER_THREAD * rayon::current_num_threads();
        let line = |(number, text): (usize, String)| Line {
            number: number as u64,
            place: format!("line {number}"),
            bytes: text.into(),
        };
        match &mut self.items {
            Items::Json(lines) => lines.next_batch(most),
            Items::Texts(levels) => Ok(levels.take(most).map(line).collect()),
        }
    }

    pub fn run<W: Work>(self, flags: &Options, args: &OutputArgs, work: &W) -> Outcome {
        if args.picture.out.is_some() {
            return Err(Failure::about(self.path, "--picture draws one level, but this is a set"));
        }
        self.print_each(flags, W::OUTCOMES, args.json, |&Item { place, keys, level, .. }| {
            let report = work.report(level, keys)?;
            let id = keys.and_then(SetLine::id);
            let text = if args.json {
                with_id(id, work.json(level, &report)?)
            } else {
                format!("{}: {}", name_of(id, place), W::words(level, &report))
            };
            Ok((text, W::outcome(&report)))
        })
    }

    /// The `work` gives the text to print for a line, if any, and one of the `outcomes`.
    pub fn print_each(
        mut self,
        flags: &Options,
        outcomes: &[&'static str],
        prints_json: bool,
        work: impl Fn(&Item) -> Result<(String, &'static str), Failure> + Sync,
    ) -> Outcome {
        let path = self.path;
        crate::start_threads()?;
        let worker = Worker { work, flags, reads_json: self.can_hold_replies(), prints_json };
        let progress = progress(self.length);
        let mut tally = Tally::new(outcomes);
        let mut unseen_lines = 0;
        loop {
            let batch = self.next_batch();
            let batch = batch.map_err(|error| Failure::about(path, error))?;
            if batch.is_empty() {
                break;
            }
            if output::is_closed() {
                unseen_lines += batch.len();
                if tally.status() != Status::Success || unseen_lines > MOST_UNSEEN_LINES {
                    return Ok(tally.status().cut_short());
                }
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
                    Ok(outcome) => tally.add(outcome),
                    // The output may be going to a file, where nobody would see what is wrong.
                    Err(message) if tally.bad_lines == 0 => {
                        tally.bad_lines += 1;
                        progress.suspend(|| Failure::about(path, message).report());
                    }
                    Err(_) => tally.bad_lines += 1,
                }
                printed.extend(Some(text).filter(|text| !text.is_empty()));
            }
            progress.set_message(tally.to_string());
            if !printed.is_empty() {
                progress.suspend(|| output::print(printed.join("\n")))?;
            }
        }
        progress.finish_and_clear();

        if tally.lines() == 0 {
            return Err(Failure::about(path, "the set is empty"));
        }
        failure::note(format_args!("{}: {tally}", failure::name(path)));
        Ok(tally.status())
    }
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
    work: W,
    flags: &'a Options,
    reads_json: bool,
    prints_json: bool,
}

/// A line of output.
struct Done {
    text: String,
    /// Or the message for a bad line.
    outcome: Result<&'static str, String>,
}

impl<W: Fn(&Item) -> Result<(String, &'static str), Failure>> Worker<'_, W> {
    fn finish(&self, line: &Line) -> Done {
        let keys = self.reads_json.then(|| SetLine::read(&line.bytes)).transpose();
        let id = keys.as_ref().ok().and_then(|keys| keys.as_ref()?.id());
        let done = keys.map_err(Failure::from).and_then(|keys| {
            let level = match &keys {
                Some(keys) => keys.level(self.flags)?,
                None => Level::read(&line.bytes, self.flags)?,
            };
            let Line { number, ref place, ref bytes } = *line;
            let (text, outcome) =
                (self.work)(&Item { number, place, bytes, keys: keys.as_ref(), level: &level })?;
            Ok(Done { text, outcome: Ok(outcome) })
        });
        done.unwrap_or_else(|Failure(cause)| {
            let message = format!("{}: {cause}", line.place);
            let text = if self.prints_json {
                with_id(id, json!({"line": line.number, "error": message}))
            } else {
                format!("{}: error: {cause}", name_of(id, &line.place))
            };
            Done { text, outcome: Err(message) }
        })
    }
}

fn name_of(id: Option<&str>, place: &str) -> String {
    let Some(id) = id else { return place.into() };
    // A string loses its quotes, and any other id stays as it was written.
    let name = serde_json::from_str::<String>(id).unwrap_or_else(|_| id.into());
    failure::printable(&name)
}

fn with_id(id: Option<&str>, object: impl Serialize) -> String {
    #[derive(Serialize)]
    struct WithId<'a, T> {
        id: Option<&'a RawValue>,
        #[serde(flatten)]
        object: T,
    }
    let id = id.map(|id| serde_json::from_str(id).expect("it was read as JSON"));
    let line = serde_json::to_string(&WithId { id, object }).expect("a report is an object");
    // A value from a JSON array may have been laid out over several lines.
    line.replace(['\r', '\n'], "")
}
