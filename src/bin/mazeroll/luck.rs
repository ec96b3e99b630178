//! `mazeroll luck`.

use std::path::Path;

use mazeroll::count_luck;
use mazeroll::formats::read_luck_cases;

use crate::failure::{Failure, Status};
use crate::output;
use crate::{Outcome, input};

/// `Oops!` is the right output for its case, so it is a success too.
pub fn run(file: &Path) -> Outcome {
    let blame = |error| Failure::of(file, &error);
    for case in read_luck_cases(input::bytes(file)?).map_err(blame)? {
        output::print(count_luck(&case.grid, case.guess).map_err(blame)?)?;
    }
    Ok(Status::Success)
}
