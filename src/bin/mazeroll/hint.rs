//! `mazeroll hint`.

use mazeroll::level::SetLine;
use mazeroll::{Error, Hint, Level};
use serde::Serialize;
use serde_json::json;

use crate::args::{HintArgs, OutputArgs};
use crate::failure::{Failure, Status};
use crate::input::{self, Input};
use crate::set::{self, SOLVABLE_OR_NOT, Work};
use crate::{Outcome, output};

pub fn run(args: &HintArgs) -> Outcome {
    let HintArgs { file, moves, json, flags } = args;
    let level = match input::open(file, &flags.0)? {
        Input::Set(set) => {
            return set.run(&flags.0, &OutputArgs { json: *json, ..OutputArgs::default() }, args);
        }
        Input::Level(level) => level,
    };
    let blame = |error| Failure::of(file, &error);
    let hint = level.hint(moves).map_err(blame)?;
    if *json {
        output::print_json(&args.json(&level, &hint).map_err(blame)?)?;
    } else {
        output::print(HintArgs::words(&level, &hint))?;
    }
    Ok(Status::success_if(hint != Hint::Stuck))
}

impl Work for HintArgs {
    type Report = Hint<String>;

    const OUTCOMES: &[&str] = &SOLVABLE_OR_NOT;

    fn report(&self, level: &Level, _: Option<&SetLine>) -> Result<Hint<String>, Error> {
        level.hint(&self.moves)
    }

    fn outcome(hint: &Hint<String>) -> &'static str {
        if *hint == Hint::Stuck { set::UNSOLVABLE } else { set::SOLVABLE }
    }

    fn json(&self, _: &Level, hint: &Hint<String>) -> Result<impl Serialize, Error> {
        let (name, best) = match hint {
            Hint::Moves(best) => ("moves", &best[..]),
            Hint::Arrived => ("arrived", &[][..]),
            _ => ("stuck", &[][..]),
        };
        Ok(json!({"file": self.file.to_string_lossy(), "hint": name, "best_moves": best}))
    }

    fn words(_: &Level, hint: &Hint<String>) -> String {
        match hint {
            Hint::Moves(best) => format!("best: {}", best.join(" or ")),
            Hint::Arrived => "arrived".into(),
            _ => "stuck: no route from here".into(),
        }
    }
}
