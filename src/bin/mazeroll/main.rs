//! The `mazeroll` command: flags and files in, lines and pictures out.

mod accuracy;
mod args;
mod audit;
mod draw;
mod failure;
mod generate;
mod grade;
mod hint;
mod input;
mod luck;
mod measures;
mod output;
mod prompt;
mod save;
mod set;
mod solve;
mod summary;
mod tally;

use std::process::ExitCode;
use std::sync::LazyLock;

use clap::Parser;

use args::Command;
use failure::{Failure, Status};

fn main() -> ExitCode {
    let outcome = match Command::parse() {
        Command::Solve(args) => solve::run(&args),
        Command::Audit(args) => audit::run(&args),
        Command::Grade(args) => grade::run(&args),
        Command::Hint(args) => hint::run(&args),
        Command::Draw(args) => draw::run(&args),
        Command::Prompt(args) => prompt::run(&args),
        Command::Luck { file } => luck::run(&file),
        Command::Generate(kind) => generate::run(&kind),
    };
    ExitCode::from(outcome.unwrap_or_else(Failure::report) as u8)
}

type Outcome = Result<Status, Failure>;

/// Left to start by themselves, they would panic where memory is short.
fn start_threads() -> Result<(), Failure> {
    static STARTED: LazyLock<Result<(), rayon::ThreadPoolBuildError>> = LazyLock::new(|| {
        // Threads keep the mask that they begin with, so only this one ever takes an interrupt.
        save::uninterrupted(|| rayon::ThreadPoolBuilder::new().build_global())
    });
    let started = STARTED.as_ref().copied();
    started.map_err(|error| Failure(format!("out of memory or threads: {error}")))
}
