//! The `mazeroll` command: a thin shell over the library's public API.

mod args;
mod audit;
mod draw;
mod failure;
mod generate;
mod grade;
mod input;
mod luck;
mod measures;
mod output;
mod rule;
mod save;
mod solve;

use std::process::ExitCode;

use clap::Parser;

use args::Command;
use failure::{Failure, Status};

fn main() -> ExitCode {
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
    let started = rayon::ThreadPoolBuilder::new().build_global();
    started.map_err(|error| Failure::Message(format!("out of memory or threads: {error}")))
}
