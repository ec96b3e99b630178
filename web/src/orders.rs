//! Levels made to order.

use mazeroll::generate::{IceOrder, Layout, MazeOrder, Order, RuleOrder};
use mazeroll::level::Kind;
use wasm_bindgen::prelude::*;

use crate::failure::{Failure, Outcome};
use crate::level::Level;
use crate::values::Arguments;

const USUAL_PIECES: usize = 3;

/// The same levels as the command's for that `seed` and `count`.
#[wasm_bindgen]
pub fn generate(kind: &str, order: &str) -> Outcome<Vec<Level>> {
    let (name, kind) = (format!("an order for {kind}"), kind.parse::<Kind>()?);
    let mut given = Arguments::read(order)?;
    let (rows, cols) = (given.need("rows")?, given.need("cols")?);
    let (seed, count) = (given.need("seed")?, given.need("count")?);
    let order: Box<dyn Order> = match kind {
        Kind::Maze => Box::new(maze(MazeOrder::new(rows, cols), &mut given)?),
        Kind::Ice => Box::new(ice(IceOrder::new(rows, cols), &mut given)?),
        Kind::Pieces => Box::new(pieces(rows, cols, &mut given)?),
        _ => unreachable!("the library has a kind that the package has no order for"),
    };
    given.finish(&name)?;
    let level = |made: mazeroll::generate::Level| {
        Ok(Level { inner: kind.level(made.grid)?, id: Some(kind.id(&*order, seed, made.index)) })
    };
    order.levels(seed, count).map(|made| level(made?)).collect()
}

/// Calls each method whose key is given.
macro_rules! apply {
    ($order:expr, $given:expr, $($key:literal => $method:expr,)*) => {{
        let order = $order;
        $(let order = $given.apply(order, $key, $method)?;)*
        order
    }};
}

type Span = std::ops::RangeInclusive<usize>;

fn maze(order: MazeOrder, given: &mut Arguments) -> Outcome<MazeOrder> {
    if given.has("randomWalls") && (given.has("layout") || given.has("braid")) {
        return Err(Failure::about("randomWalls", "does not go with `layout` or `braid`"));
    }
    let has_random_ends = match given.take::<String>("ends")?.as_deref() {
        None | Some("corners") => false,
        Some("random") => true,
        Some(_) => return Err(Failure::about("ends", "must be corners or random")),
    };
    let order = given.word("layout")?.into_iter().fold(order, MazeOrder::layout);
    Ok(apply! { order.random_ends(has_random_ends), given,
        "randomWalls" => |order, share| order.layout(Layout::RandomWalls(share)),
        "braid" => MazeOrder::braid,
        "thinWalls" => MazeOrder::thin_walls,
        "decisions" => |order, span: Span| order.decisions_in(span),
        "moves" => |order, span: Span| order.moves(span),
        "evenMoves" => MazeOrder::even_moves,
        "unsolvable" => MazeOrder::unsolvable,
        "attempts" => MazeOrder::attempts,
    })
}

/// The two orders have these by the same names, but share no trait.
macro_rules! with_terms {
    ($Order:ident, $order:expr, $given:expr) => {
        apply! { $order, $given,
            "moves" => |order, span: Span| order.moves(span),
            "evenMoves" => $Order::even_moves,
            "walls" => $Order::walls,
            "stops" => $Order::stops,
            "pits" => $Order::pits,
            "arrows" => $Order::arrows,
            "portals" => $Order::portals,
            "everyTileMatters" => $Order::every_tile_matters,
            "unique" => $Order::unique,
            "noTraps" => $Order::no_traps,
            "hardest" => $Order::hardest,
            "attempts" => $Order::attempts,
        }
    };
}

fn ice(order: IceOrder, given: &mut Arguments) -> Outcome<IceOrder> {
    Ok(apply! { with_terms!(IceOrder, order, given), given,
        "goalStops" => IceOrder::goal_stops,
        "crates" => IceOrder::crates,
        "targets" => IceOrder::targets,
        "keys" => IceOrder::keys,
        "doors" => IceOrder::doors,
        "switches" => IceOrder::switches,
        "gates" => IceOrder::gates,
        "openGates" => IceOrder::open_gates,
        "cracks" => IceOrder::cracks,
        "mirrors" => IceOrder::mirrors,
        "everyPropMatters" => IceOrder::every_prop_matters,
    })
}

fn pieces(rows: usize, cols: usize, given: &mut Arguments) -> Outcome<RuleOrder> {
    let order = RuleOrder::pieces(rows, cols, given.take("pieces")?.unwrap_or(USUAL_PIECES));
    Ok(apply! { with_terms!(RuleOrder, order, given), given,
        "everyPieceMatters" => RuleOrder::every_mark_matters,
        "stateLimit" => RuleOrder::state_limit,
    })
}
