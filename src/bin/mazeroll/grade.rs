//! `mazeroll grade`.

use std::path::Path;

use mazeroll::Error;
use mazeroll::formats::ReplyReader;
use mazeroll::front::{self, Entry, Game, Response, Score};
use serde::Serialize;
use serde_json::{Value, json};

use crate::args::GradeArgs;
use crate::failure::{Failure, Status, is_stdin};
use crate::input::{self, Input};
use crate::set::{self, Work};
use crate::{Outcome, output, summary};

pub fn run(args: &GradeArgs) -> Outcome {
    let GradeArgs { file, answer, play, replies } = args;
    if is_stdin(file) && answer.as_deref() == Some("-") {
        return Err(Failure::Message(
            "the level and the answer cannot both come from standard input".into(),
        ));
    }
    let input = Input::open(file)?;
    match (input.is_set(), answer) {
        (true, None) => set::run(input, play, &GradeSet { file, reader: replies.reader() }),
        (true, Some(answer)) => {
            let cause = format!(
                "a set has a \"reply\" on each line, so {answer:?} is one argument too many"
            );
            Err(Failure::about(file, cause))
        }
        (false, Some(answer)) => grade_level(&input.into_game(play)?, answer, args),
        (false, None) => Err(Failure::about(file, "this is no set, so an ANSWER must follow it")),
    }
}

fn grade_level(game: &Game, answer: &str, args: &GradeArgs) -> Outcome {
    let GradeArgs { file, play, replies, .. } = args;
    let blame = |error| Failure::of(file, &error);
    // A level that cannot be played is the first thing to hear of.
    let best = game.solve().map_err(blame)?;
    let score = if replies.is_asked_for() {
        game.grade(Response::Reply(&reply(answer)?, &replies.reader()))
    } else {
        game.grade(Response::Moves(&moves(answer, game)?))
    };
    let score = score.map_err(blame)?;
    let shown = game.shown().map_err(blame)?;
    output::write_picture(&play.picture, &score.draw(shown.drawing()), &[file, Path::new(answer)])?;

    if play.json {
        output::print(json(file, game, best.as_ref(), &score))?;
    } else {
        let mistake = score
            .first_mistake
            .map(|index| format!("\nmove {} is the first to leave every optimal route", index + 1));
        let summary = summary::lines(game, best.as_ref(), "best ");
        output::print(format_args!("{}{}\n{summary}", words(&score), mistake.unwrap_or_default()))?;
    }
    if best.is_none() {
        input::suggest_walking(file, game);
    }
    Ok(Status::success_if(score.is_optimal()))
}

/// The argument is a file's name only if it is not itself a list of moves.
fn moves(argument: &str, game: &Game) -> Result<Vec<u8>, Failure> {
    let path = Path::new(argument);
    let is_readable = is_stdin(path) || path.exists();
    match game.check_moves(argument.as_bytes()) {
        Ok(()) if !is_stdin(path) => Ok(argument.into()),
        Err(_) if !is_readable && looks_like_a_file_name(path) => {
            Err(Failure::about(path, "no such answer file"))
        }
        Err(error) if !is_readable => {
            let hint = "nor is there a file of that name; for free text, give --reply";
            Err(Failure::Message(format!("the answer: {error}; {hint}")))
        }
        _ => {
            let bytes = input::bytes(path)?;
            game.check_moves(&bytes).map_err(|error| Failure::about(path, error))?;
            Ok(bytes)
        }
    }
}

/// Any text is a reply, so here a file of that name goes first.
fn reply(argument: &str) -> Result<Vec<u8>, Failure> {
    let path = Path::new(argument);
    if is_stdin(path) || path.exists() && !path.is_dir() {
        return input::bytes(path);
    }
    let is_plain_name =
        argument.chars().all(|character| character.is_alphanumeric() || "/._-".contains(character));
    if is_plain_name && path.extension().is_some_and(|extension| !extension.is_empty()) {
        return Err(Failure::about(path, "no such answer file"));
    }
    Ok(argument.into())
}

fn looks_like_a_file_name(path: &Path) -> bool {
    let extension = path.extension().and_then(|extension| extension.to_str());
    path.components().count() > 1
        || extension.is_some_and(|letters| {
            !letters.is_empty() && letters.chars().all(char::is_alphanumeric)
        })
}

/// People count moves from 1.
fn json(file: &Path, game: &Game, best: Option<&front::Path>, score: &Score) -> Value {
    let mut json = summary::json(file, game, best);
    json["verdict"] = json!(score.verdict);
    json["answer_moves"] = json!(score.path.moves);
    json["answer_cost"] = json!(score.path.cost);
    json["longer_by"] = json!(score.longer_by);
    json["illegal_move"] = json!(score.illegal_move.map(|index| index + 1));
    json["reason"] = json!(score.reason());
    json["first_mistake"] = json!(score.first_mistake.map(|index| index + 1));
    json["end"] = json!(summary::pair(score.path.end()));
    json["cost_to_go"] = json!(score.cost_to_go);
    json
}

fn words(score: &Score) -> String {
    let explanation = score.explanation.as_ref().map(|words| format!(" ({words})"));
    score.phrase() + &explanation.unwrap_or_default()
}

struct GradeSet<'a> {
    file: &'a Path,
    reader: ReplyReader,
}

impl Work for GradeSet<'_> {
    type Report = Score;

    const OUTCOMES: &'static [&'static str] =
        &["optimal", "longer", "illegal", "short", "unreadable"];

    fn report(&self, game: &Game, entry: &Entry) -> Result<Score, Error> {
        game.grade(Response::Reply(&entry.reply()?, &self.reader))
    }

    fn outcome(score: &Score) -> &str {
        &score.verdict
    }

    fn json(&self, game: &Game, score: &Score) -> Result<impl Serialize, Error> {
        Ok(json(self.file, game, game.solve()?.as_ref(), score))
    }

    fn words(_: &Game, score: &Score) -> String {
        words(score)
    }
}
