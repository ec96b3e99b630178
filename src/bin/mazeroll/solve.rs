//! `mazeroll solve`.

use mazeroll::level::{Options, Rule, SetLine, Solution};
use mazeroll::{Error, Level};
use serde::Serialize;

use crate::args::SolveArgs;
use crate::failure::{Failure, Status};
use crate::input::{self, Input};
use crate::set::{self, SOLVABLE_OR_NOT, Work};
use crate::{Outcome, output, summary};

pub fn run(args: &SolveArgs) -> Outcome {
    let SolveArgs { file, output, flags } = args;
    let level = match input::open(file, &flags.0)? {
        Input::Set(set) => return set.run(&flags.0, output, args),
        Input::Level(level) => level,
    };
    let is_for_a_person = !output.json && output.picture.out.is_none();
    if level.rule().is_some() || !is_for_a_person {
        return solve(&level, args).map(Status::success_if);
    }

    // Nothing says how it is played, so each answer stands under the name of its rule.
    let under = |rule| solve(&level.with(&Options::new().rule(rule))?, args);
    let can_be_rolled = under(Rule::Roll)?;
    output::print("")?;
    Ok(Status::success_if(under(Rule::Step)? || can_be_rolled))
}

/// Prints the answer, and tells whether there is a route.
fn solve(level: &Level, SolveArgs { file, output, .. }: &SolveArgs) -> Result<bool, Failure> {
    let best = level.solve().map_err(|error| Failure::of(file, &error))?;
    let drawing = best.as_ref().map_or_else(|| level.draw(), |best| best.draw(level));
    output::write_answer(output, &drawing, &[file])?;
    if output.json {
        output::print(summary::json(file, level, best.as_ref()))?;
    } else {
        let sketch = output::sketch(level.grid(), &drawing)?;
        output::print(summary::lines(level, best.as_ref(), "") + &sketch)?;
    }
    Ok(best.is_some())
}

impl Work for SolveArgs {
    type Report = Option<Solution>;

    const OUTCOMES: &[&str] = &SOLVABLE_OR_NOT;

    fn report(&self, level: &Level, _: Option<&SetLine>) -> Result<Option<Solution>, Error> {
        level.solve()
    }

    fn outcome(best: &Option<Solution>) -> &'static str {
        if best.is_some() { set::SOLVABLE } else { set::UNSOLVABLE }
    }

    fn json(&self, level: &Level, best: &Option<Solution>) -> Result<impl Serialize, Error> {
        Ok(summary::json(&self.file, level, best.as_ref()))
    }

    fn words(level: &Level, best: &Option<Solution>) -> String {
        let Some(best) = best else { return "no route".into() };
        format!("{}: {}", summary::cost(level, best), best.moves())
    }
}
