//! `mazeroll generate`.

use std::hash::{BuildHasher, RandomState};

use mazeroll::generate::{IceOrder, Layout, Level, MazeOrder, Order};
use mazeroll::{Error, Grid, Minimize, Query, Roll, Searcher, Step};
use serde_json::json;

use crate::Outcome;
use crate::args::{BatchArgs, GenerateKind, IceArgs, LayoutName, MazeArgs};
use crate::output::{self, Failure, Status};
use crate::rule::{Rule, spell};

pub fn run(kind: &GenerateKind) -> Outcome {
    match kind {
        GenerateKind::Maze(args) => deliver(&maze_order(args), &args.batch, "maze", Step::new()),
        GenerateKind::Ice(args) => {
            deliver(&ice_order(args), &args.batch, "ice", Roll::new().minimize(Minimize::Moves))
        }
    }
}

fn maze_order(args: &MazeArgs) -> MazeOrder {
    let layout = args.random_walls.map_or_else(
        || match args.layout {
            LayoutName::Backtracker => Layout::Backtracker,
            LayoutName::Wilson => Layout::Wilson,
            LayoutName::Kruskal => Layout::Kruskal,
        },
        Layout::RandomWalls,
    );
    let mut order =
        MazeOrder::new(args.batch.rows, args.batch.cols).layout(layout).braid(args.braid);
    order = args.decisions.into_iter().fold(order, MazeOrder::decisions);
    order = args.batch.moves.clone().into_iter().fold(order, MazeOrder::moves);
    args.batch.attempts.into_iter().fold(order, MazeOrder::attempts)
}

fn ice_order(args: &IceArgs) -> IceOrder {
    let mut order = IceOrder::new(args.batch.rows, args.batch.cols)
        .unique(args.unique)
        .no_traps(args.no_traps)
        .hardest(args.hardest)
        .goal_stops(args.goal_stops);
    order = args.walls.into_iter().fold(order, IceOrder::walls);
    order = args.batch.moves.clone().into_iter().fold(order, IceOrder::moves);
    args.batch.attempts.into_iter().fold(order, IceOrder::attempts)
}

fn deliver(order: &impl Order, args: &BatchArgs, kind: &str, rule: impl Rule) -> Outcome {
    let seed = args.seed.unwrap_or_else(|| {
        // Short enough to type again, and for any JSON reader to keep exact.
        let seed = RandomState::new().hash_one(()) >> 32;
        output::note(format_args!("seed: {seed}"));
        seed
    });
    let (progress, mut searcher) = (output::progress(args.count), Searcher::new(rule));
    for (number, level) in order.levels(seed, args.count).enumerate() {
        let Level { index, grid, .. } = level?;
        let text = grid.to_text()?;
        let file =
            args.out.as_ref().map(|folder| folder.join(format!("{kind}-{seed}-{index:05}.txt")));
        if let Some((folder, file)) = args.out.as_ref().zip(file.as_ref()) {
            std::fs::create_dir_all(folder).map_err(|error| Failure::about(folder, error))?;
            output::write_whole(file, text.as_bytes())?;
        }

        let line = if args.json {
            let (cost, moves) = solution(&mut searcher, &grid)?.unzip();
            let (rows, file) =
                (Vec::from_iter(text.lines()), file.as_ref().map(|file| file.to_string_lossy()));
            json!({ "index": index, "seed": seed, "rows": rows, "cost": cost, "moves": moves, "file": file }).to_string()
        } else if let Some(file) = &file {
            output::name(file)
        } else {
            format!("{}{grid}", if number > 0 { "\n" } else { "" })
        };
        progress.suspend(|| output::print(line))?;
        progress.inc(1);
    }
    Ok(Status::Success)
}

/// The number of moves, and the moves.
fn solution(
    searcher: &mut Searcher<impl Rule>,
    grid: &Grid,
) -> Result<Option<(usize, String)>, Error> {
    Ok(searcher.solve(grid, &Query::new())?.map(|route| (route.moves().len(), spell(&route))))
}
