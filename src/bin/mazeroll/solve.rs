//! `mazeroll solve`.

use mazeroll::Error;
use mazeroll::front::{Entry, Game, Path};
use serde::Serialize;

use crate::args::SolveArgs;
use crate::failure::{Failure, Status};
use crate::input::{self, Input};
use crate::set::{self, SOLVABLE_OR_NOT, Work};
use crate::{Outcome, output, summary};

pub fn run(args: &SolveArgs) -> Outcome {
    let SolveArgs { file, play } = args;
    let input = Input::open(file)?;
    if input.is_set() {
        return set::run(input, play, args);
    }
    let game = input.into_game(play)?;
    let blame = |error| Failure::of(file, &error);
    let best = game.solve().map_err(blame)?;
    let shown = game.shown().map_err(blame)?;
    let mut drawing = shown.drawing();
    if let Some(path) = &best {
        drawing = drawing.route(&path.track);
    }
    output::write_picture(&play.picture, &drawing, &[file])?;

    if play.json {
        output::print(summary::json(file, &game, best.as_ref()))?;
    } else {
        let sketch = output::sketch(game.grid(), &drawing)?;
        output::print(summary::lines(&game, best.as_ref(), "") + &sketch)?;
    }
    if best.is_none() {
        input::suggest_walking(file, &game);
    }
    Ok(Status::success_if(best.is_some()))
}

impl Work for SolveArgs {
    type Report = Option<Path>;

    const OUTCOMES: &[&str] = &SOLVABLE_OR_NOT;

    fn report(&self, game: &Game, _: &Entry) -> Result<Option<Path>, Error> {
        game.solve()
    }

    fn outcome(best: &Option<Path>) -> &str {
        if best.is_some() { set::SOLVABLE } else { set::UNSOLVABLE }
    }

    fn json(&self, game: &Game, best: &Option<Path>) -> Result<impl Serialize, Error> {
        Ok(summary::json(&self.file, game, best.as_ref()))
    }

    fn words(game: &Game, best: &Option<Path>) -> String {
        let Some(best) = best else { return "no route".into() };
        format!("{}: {}", summary::cost(game, best), best.moves)
    }
}
