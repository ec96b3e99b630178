//! `mazeroll generate`.

use std::hash::{BuildHasher, RandomState};
use std::path::Path;

use mazeroll::formats::{Glyph, Reader};
use mazeroll::generate::{IceOrder, Layout, Level, MazeOrder, Order, RuleOrder};
use mazeroll::{Error, Grid, Minimize, Pieces, Query, QueryOf, Searcher, Step};
use serde_json::json;

use crate::Outcome;
use crate::args::{BatchArgs, Ends, GenerateKind, IceArgs, LayoutName, MazeArgs, PiecesArgs};
use crate::failure::{self, Failure, Status};
use crate::rule::{Rule, spell};
use crate::{output, save};

/// The number of moves, and the moves.
type Solution = Result<Option<(usize, String)>, Error>;

pub fn run(kind: &GenerateKind) -> Outcome {
    crate::start_threads()?;
    match kind {
        GenerateKind::Maze(args) => {
            let solve = |grid: &Grid| solution(Step::new(), grid, Query::new());
            deliver(&maze_order(args), &args.batch, "maze", solve)
        }
        GenerateKind::Ice(args) => {
            let order = ice_order(args);
            deliver(&order, &args.batch, "ice", |grid| solution(order.rule(), grid, Query::new()))
        }
        GenerateKind::Pieces(args) => deliver(&pieces_order(args), &args.batch, "pieces", |grid| {
            let rule = Pieces::marked(grid)?.minimize(Minimize::Moves);
            solution(&rule, grid, Query::from_start(rule.start()))
        }),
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
    let mut order = MazeOrder::new(args.batch.rows, args.batch.cols)
        .layout(layout)
        .braid(args.braid)
        .thin_walls(args.thin_walls)
        .random_ends(args.ends == Ends::Random)
        .unsolvable(args.unsolvable);
    order = args.decisions.clone().into_iter().fold(order, MazeOrder::decisions_in);
    order = args.batch.moves.clone().into_iter().fold(order, MazeOrder::moves);
    args.batch.attempts.into_iter().fold(order, MazeOrder::attempts)
}

/// The two orders have these options by the same names, but share no trait.
macro_rules! with_terms {
    ($order:expr, $args:expr) => {{
        let terms = &$args.terms;
        let order = $order
            .stops(terms.stops)
            .pits(terms.pits)
            .arrows(terms.arrows)
            .portals(terms.portals)
            .every_tile_matters(terms.every_tile_matters)
            .unique(terms.unique)
            .no_traps(terms.no_traps)
            .hardest(terms.hardest);
        let order = terms.walls.into_iter().fold(order, |order, walls| order.walls(walls));
        let order = $args.batch.moves.iter().fold(order, |order, moves| order.moves(moves.clone()));
        $args.batch.attempts.into_iter().fold(order, |order, attempts| order.attempts(attempts))
    }};
}

fn ice_order(args: &IceArgs) -> IceOrder {
    let order = IceOrder::new(args.batch.rows, args.batch.cols).goal_stops(args.goal_stops);
    with_terms!(order, args)
}

fn pieces_order(args: &PiecesArgs) -> RuleOrder {
    let order = RuleOrder::pieces(args.batch.rows, args.batch.cols, args.pieces)
        .every_mark_matters(args.every_piece_matters);
    with_terms!(args.state_limit.into_iter().fold(order, RuleOrder::state_limit), args)
}

fn deliver(
    order: &impl Order,
    args: &BatchArgs,
    kind: &str,
    solve: impl Fn(&Grid) -> Solution,
) -> Outcome {
    let seed = args.seed.unwrap_or_else(|| {
        // Short enough to type again, and for any JSON reader to keep exact.
        let seed = RandomState::new().hash_one(()) >> 32;
        failure::note(format_args!("seed: {seed}"));
        seed
    });
    let progress = output::progress(args.count);
    for (number, level) in order.levels(seed, args.count).enumerate() {
        let Level { index, grid, .. } = level?;
        let text = text_of(&grid)?;
        let file =
            args.out.as_ref().map(|folder| folder.join(format!("{kind}-{seed}-{index:05}.txt")));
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
            let (cost, moves) = solve(&grid)?.unzip();
            let (rows, file) =
                (Vec::from_iter(text.lines()), file.as_ref().map(|file| file.to_string_lossy()));
            let level = json!({
                "index": index,
                "seed": seed,
                // Most JSON readers round a number above 2⁵³.
                "seed_string": seed.to_string(),
                "rows": rows,
                "cost": cost,
                "moves": moves,
                "file": file,
            });
            level.to_string()
        } else if let Some(file) = &file {
            failure::name(file)
        } else {
            format!("{}{grid}", if number > 0 { "\n" } else { "" })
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

fn text_of(grid: &Grid) -> Result<String, Error> {
    let names = String::from_iter(grid.marked().filter_map(|pos| grid.mark(pos)));
    grid.to_text_for(&Reader::new().legend(&names, Glyph::Mark))
}

fn solution<R: Rule>(rule: R, grid: &Grid, query: QueryOf<R>) -> Solution {
    Ok(Searcher::new(rule).solve(grid, &query)?.map(|route| (route.moves().len(), spell(&route))))
}
