//! `mazeroll generate`.

use std::hash::{BuildHasher, RandomState};
use std::path::Path;

use mazeroll::generate::{IceOrder, Layout, MazeOrder, Order, RuleOrder};
use mazeroll::level::{Kind, Options, Solution};
use mazeroll::{Error, ErrorKind, Level};
use serde_json::{Value, json};

use crate::args::{BatchArgs, Ends, GenerateKind, IceArgs, MazeArgs, PiecesArgs};
use crate::failure::{self, Failure, Status};
use crate::summary::pair;
use crate::{Outcome, output, save};

/// A generated level's decisions are only a remark on it, and not worth a long search.
const MOST_STATES_FOR_DECISIONS: usize = 1 << 18;

pub fn run(kind: &GenerateKind) -> Outcome {
    crate::start_threads()?;
    match kind {
        GenerateKind::Maze(args) => deliver(&maze_order(args), &args.batch, Kind::Maze),
        GenerateKind::Ice(args) => deliver(&ice_order(args), &args.batch, Kind::Ice),
        GenerateKind::Pieces(args) => deliver(&pieces_order(args), &args.batch, Kind::Pieces),
    }
}

fn maze_order(args: &MazeArgs) -> MazeOrder {
    let layout = args.random_walls.map_or(args.layout, Layout::RandomWalls);
    let mut order = MazeOrder::new(args.batch.rows, args.batch.cols)
        .layout(layout)
        .braid(args.braid)
        .thin_walls(args.thin_walls)
        .random_ends(args.ends == Ends::Random)
        .unsolvable(args.unsolvable);
    if let Some(decisions) = &args.decisions {
        order = order.decisions_in(decisions.clone());
    }
    if let Some(moves) = &args.batch.moves {
        order = order.moves(moves.clone());
    }
    if let Some(attempts) = args.batch.attempts {
        order = order.attempts(attempts);
    }
    order
}

/// The two orders have these options by the same names, but share no trait.
macro_rules! with_terms {
    ($order:expr, $args:expr) => {{
        let terms = &$args.terms;
        let mut order = $order
            .stops(terms.stops)
            .pits(terms.pits)
            .arrows(terms.arrows)
            .portals(terms.portals)
            .every_tile_matters(terms.every_tile_matters)
            .unique(terms.unique)
            .no_traps(terms.no_traps)
            .hardest(terms.hardest);
        if let Some(walls) = terms.walls {
            order = order.walls(walls);
        }
        if let Some(moves) = &$args.batch.moves {
            order = order.moves(moves.clone());
        }
        if let Some(attempts) = $args.batch.attempts {
            order = order.attempts(attempts);
        }
        order
    }};
}

fn ice_order(args: &IceArgs) -> IceOrder {
    let order = IceOrder::new(args.batch.rows, args.batch.cols).goal_stops(args.goal_stops);
    with_terms!(order, args)
}

fn pieces_order(args: &PiecesArgs) -> RuleOrder {
    let mut order = RuleOrder::pieces(args.batch.rows, args.batch.cols, args.pieces)
        .every_mark_matters(args.every_piece_matters);
    if let Some(states) = args.state_limit {
        order = order.state_limit(states);
    }
    with_terms!(order, args)
}

fn deliver(order: &impl Order, args: &BatchArgs, kind: Kind) -> Outcome {
    let seed = args.seed.unwrap_or_else(|| {
        // Short enough to type again, and for any JSON reader to keep exact.
        let seed = RandomState::new().hash_one(()) >> 32;
        failure::note(format_args!("seed: {seed}"));
        seed
    });
    let progress = output::progress(args.count);
    for (number, made) in order.levels(seed, args.count).enumerate() {
        // Files are wanted even if their names are not.
        if output::is_closed() && args.out.is_none() {
            break;
        }
        let made = made?;
        let index = made.index;
        let level = kind.level(made.grid)?;
        let text = level.to_text()?;
        let id = kind.id(seed, index);
        let file = args.out.as_ref().map(|folder| folder.join(format!("{id}.txt")));
        if let Some((folder, file)) = args.out.as_ref().zip(file.as_ref()) {
            std::fs::create_dir_all(folder).map_err(|error| Failure::about(folder, error))?;
            if holds_another_level(file, &text) {
                let name = failure::name(file);
                progress
                    .suspend(|| failure::note(format_args!("{name}: replacing a different level")));
            }
            save::write_whole(file, text.as_bytes())?;
        }

        let line = if args.json {
            let origin = json!({
                "id": id,
                "index": index,
                "seed": seed,
                // Most JSON readers round a number above 2⁵³.
                "seed_string": seed.to_string(),
                "rows": Vec::from_iter(level.grid().to_string().lines()),
                "file": file.as_ref().map(|file| file.to_string_lossy()),
            });
            with_play(origin, &level)?.to_string()
        } else if let Some(file) = &file {
            failure::name(file)
        } else {
            let blank_line = if number > 0 { "\n" } else { "" };
            format!("{blank_line}{}", text.trim_end())
        };
        progress.suspend(|| output::print(line))?;
        progress.inc(1);
    }
    Ok(Status::Success)
}

/// A file's name has the seed, but not the rest of the order.
fn holds_another_level(file: &Path, text: &str) -> bool {
    file.is_file() && std::fs::read(file).is_ok_and(|old| old != text.as_bytes())
}

/// Adds the keys that say how the level is played, and what that comes to.
fn with_play(mut line: Value, level: &Level) -> Result<Value, Error> {
    let best = level.solve()?;
    line["rule"] = json!(level.rule().map(|rule| rule.to_string()));
    line["minimize"] = json!(level.minimize());
    line["start"] = json!(level.start().map(pair));
    line["goal"] = json!(level.grid().goals().next().map(pair));
    line["cost"] = json!(best.as_ref().map(Solution::cost));
    line["moves"] = json!(best.as_ref().map(Solution::moves));
    line["decisions"] = json!(decisions(level)?);
    Ok(line)
}

fn decisions(level: &Level) -> Result<Option<usize>, Error> {
    if !level.is_puzzle() {
        return level.fewest_decisions();
    }
    match level.with(&Options::new().state_limit(MOST_STATES_FOR_DECISIONS))?.fewest_decisions() {
        Err(error) if error.kind() == ErrorKind::StateLimit => Ok(None),
        decisions => decisions,
    }
}
