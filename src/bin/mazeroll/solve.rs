//! `mazeroll solve`.

use mazeroll::formats::Drawing;
use mazeroll::{QueryOf, Searcher};

use crate::Outcome;
use crate::args::{Play, SolveArgs};
use crate::failure::Status;
use crate::input::{self, Level};
use crate::output;
use crate::rule::{self, Job, Rule};

pub fn run(args: &SolveArgs) -> Outcome {
    let level = input::level(&args.file, &args.play)?;
    rule::dispatch(&level, &args.play, Solve(&level, &args.play))
}

struct Solve<'a>(&'a Level<'a>, &'a Play);

impl Job for Solve<'_> {
    fn run<R: Rule>(self, rule: R, query: &QueryOf<R>) -> Outcome {
        let Self(level, play) = self;
        let route =
            Searcher::new(rule).solve(&level.grid, query).map_err(|error| level.blame(error))?;
        let drawing = route.iter().fold(level.drawing(), Drawing::route);
        output::write_picture(&play.picture, &drawing, &[level.path])?;

        let (json, text) = rule::summary(level, play, route.as_ref());
        if play.json {
            output::print(json)
        } else {
            output::print(text + &output::sketch(&level.grid, &drawing)?)
        }?;
        if route.is_none() {
            level.suggest_walking(play);
        }
        Ok(Status::success_if(route.is_some()))
    }
}
