//! `mazeroll generate`.

use std::hash::{BuildHasher, RandomState};
use std::path::Path;

use mazeroll::generate::{IceOrder, Layout, MazeOrder, Order, RuleOrder};
use mazeroll::level::Kind;
use serde_json::json;

use crate::args::{BatchArgs, Ends, GenerateKind, IceArgs, MazeArgs, PiecesArgs};
use crate::failure::{self, Failure, Status};
use crate::{Outcome, output, save};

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
        .even_moves(args.batch.even_moves)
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
            .even_moves($args.batch.even_moves)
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
    let props = &args.props;
    let counts: [(_, fn(_, _) -> _); 9] = [
        (props.crates, IceOrder::crates),
        (props.targets, IceOrder::targets),
        (props.keys, IceOrder::keys),
        (props.doors, IceOrder::doors),
        (props.switches, IceOrder::switches),
        (props.gates, IceOrder::gates),
        (props.open_gates, IceOrder::open_gates),
        (props.cracks, IceOrder::cracks),
        (props.mirrors, IceOrder::mirrors),
    ];
    let order =
        counts.into_iter().fold(order, |order, (count, set)| count.into_iter().fold(order, set));
    with_terms!(order.every_prop_matters(props.every_prop_matters), args)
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
        let id = kind.id(order, seed, index);
        let file = args.out.as_ref().map(|folder| folder.join(format!("{id}.txt")));
        if let Some((folder, file)) = args.out.as_ref().zip(file.as_ref()) {
            std::fs::create_dir_all(folder).map_err(|error| Failure::about(folder, error))?;
            let text = level.to_text()?;
            if holds_another_level(file, &text) {
                let name = failure::name(file);
                progress
                    .suspend(|| failure::note(format_args!("{name}: replacing a different level")));
            }
            save::write_whole(file, text.as_bytes())?;
        }

        let line = if args.json {
            let mut keys = kind.origin(order, seed, index);
            if let Some(file) = &file {
                keys.push(("file", json!(file.to_string_lossy()).to_string()));
            }
            if let Some(splits) = &args.split {
                keys.push(("split", json!(splits.of(level.grid())?).to_string()));
            }
            level.to_solved_line(&keys)?
        } else if let Some(file) = &file {
            failure::name(file)
        } else {
            let blank_line = if number > 0 { "\n" } else { "" };
            format!("{blank_line}{}", level.to_text()?.trim_end())
        };
        progress.suspend(|| output::print(line))?;
        progress.inc(1);
    }
    Ok(Status::Success)
}

/// It may have been edited, or come from another release.
fn holds_another_level(file: &Path, text: &str) -> bool {
    file.is_file() && std::fs::read(file).is_ok_and(|old| old != text.as_bytes())
}
