//! The rules of a level in plain words.

use super::sentence::When::{Has, If, Is};
use super::sentence::{Sentence, fill, said};
use super::{coordinates, weights};
use crate::grid::{Prop, Tile};
use crate::level::{Level, Rule, Targets};
use crate::option_name::OptionName;
use crate::rules::{CornerCutting, Minimize};

#[rustfmt::skip]
pub(super) const PLAY: &[Sentence] = &[
    (Is(OptionName::Rule, "step"),
        "You walk from the start. A move is one step up, down, left or right, to the next cell."),
    (Is(OptionName::Rule, "step8"),
        "You walk from the start. A move is one step up, down, left, right or diagonally, to one \
         of the eight cells around you."),
    (Is(OptionName::Rule, "hex"),
        "You walk from the start. Each cell is a hexagon, and a move is one step to one of the six \
         cells that share a side with it."),
    (Is(OptionName::HexLayout, "odd-r"),
        "The second row from the top, the fourth and so on lie half a cell to the right of the others."),
    (Is(OptionName::HexLayout, "even-r"),
        "The top row, the third and so on lie half a cell to the right of the others."),
    (Is(OptionName::HexLayout, "odd-q"),
        "The second column from the left, the fourth and so on lie half a cell lower than the others."),
    (Is(OptionName::HexLayout, "even-q"),
        "The left column, the third and so on lie half a cell lower than the others."),
    (Is(OptionName::Rule, "roll"),
        "You are a ball on the start. A move sets you rolling up, down, left or right, and you \
         roll on until a wall or the edge of the maze is in your way. You cannot choose to stop or \
         turn before that."),
    (Is(OptionName::Rule, "pieces"),
        "Each mark is a piece. A move sets one piece rolling up, down, left or right, and it rolls \
         on until a wall, another piece or the edge of the maze is in its way. It cannot choose to \
         stop or turn before that."),
    (If(|_| true), "Up is toward the top row, and left is toward the left column."),
    (Is(OptionName::Wrap, "left-right"),
        "The maze has no left or right edge: the first and the last cell of each row are neighbours."),
    (Is(OptionName::Wrap, "top-bottom"),
        "The maze has no top or bottom edge: the first and the last cell of each column are \
         neighbours."),
    (Is(OptionName::Wrap, "both"),
        "The maze has no edge: the first and the last cell of each row, and of each column, are \
         neighbours."),
    (If(walks), "A step into a wall or out of the maze is illegal."),
    (If(rolls), "A move that ends where it began is illegal."),
    (If(|it| it.grid().has_thin_walls()),
        "A thin wall stands between two cells, and nothing crosses it in either direction."),

    (If(has_diagonals),
        "A diagonal step goes around a corner. There are two ways around it, each through one of \
         the two cells that share a side with both ends of the step."),
    (If(|it| has_diagonals(it) && it.corner_cutting() == CornerCutting::Never),
        "The step is legal only if both ways are clear of walls of any kind and of pits."),
    (Is(OptionName::CornerCutting, "past-one-wall"),
        "The step is legal only if at least one way is clear of walls of any kind and of pits."),
    (Is(OptionName::CornerCutting, "always"),
        "It does not matter what those two cells are: the step may pass between two walls."),
    (If(|it| it.corner_cutting() == CornerCutting::Always && it.grid().has_thin_walls()),
        "But at least one of the two ways must cross no thin wall."),

    (Has(OptionName::Facing), "Before the first step you are heading {}."),
    (Has(OptionName::MinRun),
        "You must take at least {} steps straight on before you turn, and before the route can end."),
    (If(|it| it.options().min_run.is_some() && it.options().facing.is_some()),
        "Only before the first step may you turn at once."),
    (Has(OptionName::MaxRun), "You may take at most {} steps straight on before you turn."),
    (If(|it| it.options().min_run.is_some() || it.options().max_run.is_some()),
        "You may never turn right round."),

    (Has(OptionName::UnitSize),
        "You cover a square of {} cells a side, and your position is its top left cell."),
    (If(is_large),
        "All of the square must fit at each position, and on each way around a corner that has to \
         be clear: it covers no wall, pit or thin wall, and stays inside the maze. The start, a \
         goal, a weight, an arrow or a portal counts only at your position."),

    (If(|it| has(it, |tile| tile == Tile::Stop) && rolls(it)),
        "A roll that enters a stop tile ends on it."),
    (If(|it| has(it, |tile| tile == Tile::Stop) && walks(it)), "A stop tile is ordinary floor."),
    (If(|it| has(it, |tile| tile == Tile::Pit)), "A move that enters a pit is illegal."),
    (If(|it| has_arrows(it) && rolls(it)),
        "A roll that enters an arrow turns the way that it points, and goes on if it can. From \
         rest on an arrow, a move may go any way."),
    (If(|it| has_arrows(it) && walks(it)),
        "You may step onto an arrow from any side, but leave it only the way that it points."),
    (If(|it| has_arrows(it) && it.hex_layout().is_some()),
        "An arrow points to the next cell of its own row or column."),
    (If(|it| has_portals(it) && rolls(it)),
        "Portals come in pairs. A roll that enters one goes on from its twin, in the same \
         direction."),
    (If(|it| has_portals(it) && it.rule() == Some(Rule::Pieces)),
        "A piece halts before a portal if another piece stands on it or on its twin."),
    (If(|it| has_portals(it) && walks(it)),
        "Portals come in pairs. A step onto one lands on its twin, and is illegal if you were \
         standing there."),
    (If(|it| has_portals(it) && is_large(it)),
        "A portal is ordinary floor if you would not fit at its twin."),
    (If(|it| has_mirrors(it) && rolls(it)),
        "A roll that enters a mirror turns by a quarter, as light would: one that rises to the \
         right sends a roll to the right upward. From rest on a mirror, a move may go any way."),
    (If(|it| has_mirrors(it) && walks(it)), "A mirror is ordinary floor."),
    (If(|it| (it.grid().deflectors() > 0 || it.options().wraps()) && rolls(it)),
        "A roll that would never end is illegal."),
    (If(has_idle_marks), "A marked cell is no different from any other."),

    (If(|it| has_prop(it, Prop::Key('a')) || has_prop(it, Prop::Door('A'))),
        "You pick up a key by entering its cell, and keep it. A door is a wall until you have the \
         key with its letter in the other case."),
    (If(|it| [Prop::Switch, Prop::Gate, Prop::OpenGate].iter().any(|&prop| has_prop(it, prop))),
        "A gate is a wall while it is shut. Each time that you enter a switch, every shut gate \
         opens and every open one shuts."),
    (If(|it| has_prop(it, Prop::Crack)),
        "A crack is floor until you leave it, and then it is a pit, which you may not enter."),
    (If(|it| it.grid().has_props() && rolls(it)),
        "Keys, switches and cracks act at once, also in the middle of a roll. A move that ends \
         where it began is legal after all if it has changed something."),
    (If(|it| has_prop(it, Prop::Crate) && walks(it)),
        "A step into a crate pushes it one cell, and you take its place. The cell behind it must \
         be no wall, crate or portal, and no thin wall may be in the way."),
    (If(|it| has_prop(it, Prop::Crate) && rolls(it)),
        "A roll halts before a crate. If you are at rest and move against a crate beside you, you \
         stay where you are, and it rolls as you would, halting also before you. That costs 1."),
    (If(|it| has_prop(it, Prop::Crate)),
        "A crate that enters a pit fills it: both are gone, and the cell is floor. Crates pick up \
         no keys, press no switches and break no cracks. One in a shut gate cannot be pushed."),
    (If(|it| has_prop(it, Prop::Target)), "Every target must end with a crate on it."),
    (Is(OptionName::Collect, "keys"), "You must pick up every key."),
    (If(|it| it.grid().has_props() && !has_goals(it)), "The route ends with the move that completes that."),
    (If(|it| it.grid().has_props() && has_goals(it)),
        "The route ends when a move ends on a goal, and any other task here is done."),

    (Is(OptionName::Collect, "marks"), "You must visit every marked cell, in any order."),
    (Is(OptionName::Collect, "all"),
        "You must visit every cell that is not a wall or a pit, in any order."),
    (If(collects),
        "A cell is visited if you start on it or a move enters it, even in passing. You may enter \
         a cell more than once."),
    (If(|it| collects(it) && has_portals(it)), "A move through a portal visits its twin too."),
    (If(|it| collects(it) && !has_goals(it)), "The route ends with the move that completes that."),
    (If(|it| collects(it) && has_goals(it)),
        "The route ends when all are visited and a move ends on a goal. Until then, a goal is like \
         any other cell."),
    (If(|it| !it.options().is_puzzle() && !it.grid().has_props()),
        "The route ends when a move ends on a goal."),
    (If(|it| rolls(it) && has_goals(it)), "To roll over a goal does not count as reaching it."),
];

pub(super) const OWN_GOAL: &str = "Piece {} must be at rest on {}.";
const LEAD: &str = "Piece {} must be at rest on a goal.";
const IDLE_GOALS: &str = "The cells that the maze gives as goals do not count.";
const PIECES_END: &str =
    "The route ends when all of that holds at once. Any other piece may be anywhere.";

#[rustfmt::skip]
pub(super) const COST: &[Sentence] = &[
    (Is(OptionName::Minimize, "moves"), "The cost of a route is the number of its moves."),
    (If(|it| counts_cells(it) && rolls(it)),
        "The cost of a route is the distance rolled: 1 for each time that a cell is entered."),
    (If(|it| counts_cells(it) && rolls(it) && has_portals(it)),
        "A portal and its twin cost 1 together."),
    (If(|it| counts_cells(it) && walks(it)), "The cost of a route is the sum over its steps."),
    (If(|it| counts_cells(it) && walks(it) && !is_weighted(it)), "A step costs 1."),
    (If(is_weighted), "A step costs the weight of the cell that it enters."),
    (If(|it| is_weighted(it) && has_portals(it)), "The weight of a portal's twin is not added."),
    (If(|it| counts_cells(it) && has_diagonals(it)),
        "If the step is diagonal, that cost is multiplied by the square root of 2."),
    (Has(OptionName::TurnCost),
        "A step in another direction than the last costs {} more for each quarter turn."),
    (If(|it| it.options().turn_cost.is_some() && it.options().facing.is_none()),
        "The first step is no turn."),
];

pub(super) fn of(level: &Level) -> Vec<String> {
    [said(PLAY, level), goals_of_pieces(level), said(COST, level)].concat()
}

fn goals_of_pieces(level: &Level) -> Vec<String> {
    let Some(pieces) = level.pieces() else { return Vec::new() };
    let lead = pieces[0].0;
    let own_goals = level.options().piece_goals.as_deref().unwrap_or_default();
    let mut sentences = Vec::new();
    if has_goals(level) {
        let is_replaced = own_goals.iter().any(|&(name, _)| name == lead);
        sentences.push(if is_replaced {
            IDLE_GOALS.into()
        } else {
            fill(LEAD, [&lead.to_string()])
        });
    }
    for &(name, goal) in own_goals {
        let cell = coordinates(level.options()).cell(goal);
        sentences.push(fill(OWN_GOAL, [&name.to_string(), &cell]));
    }
    sentences.push(PIECES_END.into());
    sentences
}

pub(super) fn has(level: &Level, is_it: fn(Tile) -> bool) -> bool {
    let grid = level.grid();
    grid.positions().any(|pos| is_it(grid.tile(pos)))
}

pub(super) fn has_arrows(level: &Level) -> bool {
    has(level, |tile| matches!(tile, Tile::Arrow(_)))
}

pub(super) fn has_mirrors(level: &Level) -> bool {
    level.grid().has_mirrors()
}

/// Of this kind, whatever its letter.
fn has_prop(level: &Level, kind: Prop) -> bool {
    level.grid().props().any(|(_, prop)| prop.index() == kind.index())
}

pub(super) fn has_portals(level: &Level) -> bool {
    level.grid().has_portals()
}

fn has_goals(level: &Level) -> bool {
    level.grid().goals().len() > 0
}

fn has_idle_marks(level: &Level) -> bool {
    level.grid().marked().len() > 0 && !level.options().needs_named_marks()
}

pub(super) fn rolls(level: &Level) -> bool {
    matches!(level.rule(), Some(Rule::Roll | Rule::Pieces))
}

fn walks(level: &Level) -> bool {
    !rolls(level)
}

pub(super) fn has_diagonals(level: &Level) -> bool {
    level.rule() == Some(Rule::Step8)
}

fn is_large(level: &Level) -> bool {
    level.unit_size() > 1
}

fn collects(level: &Level) -> bool {
    matches!(level.collect(), Some(Targets::Marks | Targets::All))
}

pub(super) fn counts_cells(level: &Level) -> bool {
    level.minimize() != Minimize::Moves
}

fn is_weighted(level: &Level) -> bool {
    weights(level).is_some()
}
