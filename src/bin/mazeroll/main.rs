//! The `mazeroll` command: flags and files in, lines and pictures out.

mod args;
mod audit;
mod draw;
mod failure;
mod generate;
mod grade;
mod hints;
mod input;
mod luck;
mod measures;
mod output;
mod save;
mod set;
mod solve;
mod summary;
mod tally;

use std::process::ExitCode;
use std::sync::{Arc, LazyLock};

use clap::Parser;
use signal_hook::consts::SIGABRT;
use signal_hook::flag::register_conditional_shutdown;

use args::Command;
use failure::{Failure, Status};

fn main() -> ExitCode {
    exit_cleanly_without_memory();
    let outcome = match Command::parse() {
        Command::Solve(args) => solve::run(&args),
        Command::Audit(args) => audit::run(&args),
        Command::Grade(args) => grade::run(&args),
        Command::Draw(args) => draw::run(&args),
        Command::Luck { file } => luck::run(&file),
        Command::Generate(kind) => generate::run(&kind),
    };
    ExitCode::from(outcome.unwrap_or_else(Failure::report) as u8)
}

type Outcome = Result<Status, Failure>;

/// Left to start by themselves, they would panic where memory is short.
fn start_threads() -> Result<(), Failure> {
    static STARTED: LazyLock<Result<(), rayon::ThreadPoolBuildError>> =
        LazyLock::new(|| rayon::ThreadPoolBuilder::new().build_global());
    let started = STARTED.as_ref().copied();
    started.map_err(|error| Failure::Message(format!("out of memory or threads: {error}")))
}

/// The library returns an error where its large allocations are refused. Any other refusal makes
/// Rust say so and abort, which this turns into the same exit status.
fn exit_cleanly_without_memory() {
    let always = Arc::new(true.into());
    register_conditional_shutdown(SIGABRT, Status::BadInput as i32, always)
        .expect("this signal can be handled on every system");
}
