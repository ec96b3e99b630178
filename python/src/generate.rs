//! Levels made to order. The public functions are in `package/mazeroll/_levels.py`.

use mazeroll::generate::{IceOrder, Layout, MazeOrder, Order, RuleOrder};
use mazeroll::level::Kind;
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::classes::{Labels, Maze};
use crate::failure::{Failure, Outcome};
use crate::input::values::{self, count, flag, large, percent, span};
use crate::input::{Keywords, argument};
use crate::work;

const USUAL_PIECES: usize = 3;

#[pyfunction]
#[pyo3(name = "_generate")]
pub fn generate_levels(
    kind: &Bound<PyAny>,
    rows: &Bound<PyAny>,
    cols: &Bound<PyAny>,
    count: &Bound<PyAny>,
    seed: &Bound<PyAny>,
    conditions: &Bound<PyDict>,
) -> PyResult<Vec<Maze>> {
    let py = kind.py();
    let kind = argument("kind", kind, values::kind)?;
    let rows = argument("rows", rows, values::count)?;
    let cols = argument("cols", cols, values::count)?;
    let count = argument("count", count, values::count)?;
    let seed = argument("seed", seed, large)?;

    let mut keywords = Keywords::of("generate", Some(conditions));
    let threads = keywords.take("threads", values::positive)?;
    let order: Box<dyn Order + Send> = match kind {
        Kind::Maze => Box::new(maze_order(rows, cols, &mut keywords)?),
        Kind::Ice => Box::new(ice_order(rows, cols, &mut keywords)?),
        Kind::Pieces => Box::new(pieces_order(rows, cols, &mut keywords)?),
        _ => unreachable!("the library has a kind that the package has no order for"),
    };
    keywords.finish()?;

    work::shared(py, count, threads, move |stop| {
        let levels = order.levels(seed, count).until(stop).map(|made| {
            let made = made?;
            let labels = Labels::new(kind.origin(&*order, seed, made.index));
            Ok(Maze::labelled(kind.level(made.grid)?, labels))
        });
        levels.collect()
    })
}

fn maze_order(rows: usize, cols: usize, keywords: &mut Keywords) -> Outcome<MazeOrder> {
    if keywords.has("random_walls") && (keywords.has("layout") || keywords.has("braid")) {
        return Err(Failure::invalid("`random_walls` does not go with `layout` or `braid`"));
    }
    let scattered = |order: MazeOrder, share| order.layout(Layout::RandomWalls(share));
    let mut order = MazeOrder::new(rows, cols);
    order = keywords.apply(order, "layout", values::layout, MazeOrder::layout)?;
    order = keywords.apply(order, "random_walls", percent, scattered)?;
    order = keywords.apply(order, "braid", percent, MazeOrder::braid)?;
    order = keywords.apply(order, "thin_walls", flag, MazeOrder::thin_walls)?;
    order = keywords.apply(order, "decisions", span, MazeOrder::decisions_in)?;
    order = keywords.apply(order, "moves", span, MazeOrder::moves)?;
    order = keywords.apply(order, "even_moves", flag, MazeOrder::even_moves)?;
    order = keywords.apply(order, "random_ends", flag, MazeOrder::random_ends)?;
    order = keywords.apply(order, "unsolvable", flag, MazeOrder::unsolvable)?;
    keywords.apply(order, "attempts", large, MazeOrder::attempts)
}

/// The two orders have these conditions by the same names, but share no trait.
macro_rules! with_terms {
    ($Order:ident, $order:expr, $keywords:expr) => {{
        let mut order = $order;
        order = $keywords.apply(order, "moves", span, $Order::moves)?;
        order = $keywords.apply(order, "even_moves", flag, $Order::even_moves)?;
        order = $keywords.apply(order, "walls", count, $Order::walls)?;
        order = $keywords.apply(order, "stops", count, $Order::stops)?;
        order = $keywords.apply(order, "pits", count, $Order::pits)?;
        order = $keywords.apply(order, "arrows", count, $Order::arrows)?;
        order = $keywords.apply(order, "portals", count, $Order::portals)?;
        order = $keywords.apply(order, "every_tile_matters", flag, $Order::every_tile_matters)?;
        order = $keywords.apply(order, "unique", flag, $Order::unique)?;
        order = $keywords.apply(order, "no_traps", flag, $Order::no_traps)?;
        order = $keywords.apply(order, "hardest", flag, $Order::hardest)?;
        $keywords.apply(order, "attempts", large, $Order::attempts)
    }};
}

fn ice_order(rows: usize, cols: usize, keywords: &mut Keywords) -> Outcome<IceOrder> {
    let mut order = IceOrder::new(rows, cols);
    order = keywords.apply(order, "goal_stops", flag, IceOrder::goal_stops)?;
    order = keywords.apply(order, "crates", count, IceOrder::crates)?;
    order = keywords.apply(order, "targets", count, IceOrder::targets)?;
    order = keywords.apply(order, "keys", count, IceOrder::keys)?;
    order = keywords.apply(order, "doors", count, IceOrder::doors)?;
    order = keywords.apply(order, "switches", count, IceOrder::switches)?;
    order = keywords.apply(order, "gates", count, IceOrder::gates)?;
    order = keywords.apply(order, "open_gates", count, IceOrder::open_gates)?;
    order = keywords.apply(order, "cracks", count, IceOrder::cracks)?;
    order = keywords.apply(order, "mirrors", count, IceOrder::mirrors)?;
    order = keywords.apply(order, "every_prop_matters", flag, IceOrder::every_prop_matters)?;
    with_terms!(IceOrder, order, keywords)
}

fn pieces_order(rows: usize, cols: usize, keywords: &mut Keywords) -> Outcome<RuleOrder> {
    let pieces = keywords.take("pieces", count)?.unwrap_or(USUAL_PIECES);
    let mut order = RuleOrder::pieces(rows, cols, pieces);
    order = keywords.apply(order, "every_piece_matters", flag, RuleOrder::every_mark_matters)?;
    order = keywords.apply(order, "state_limit", count, RuleOrder::state_limit)?;
    with_terms!(RuleOrder, order, keywords)
}
