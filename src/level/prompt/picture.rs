//! What the symbols in a level's picture mean.

use super::glyphs::check_one_thing_a_cell;
use super::rules::{has, has_arrows, has_mirrors, has_portals};
use super::sentence::When::If;
use super::sentence::{Sentence, said};
use super::{PromptForm, cannot_hold};
use crate::error::Result;
use crate::formats::lists::Coordinates;
use crate::grid::Tile;
use crate::level::Level;

pub(super) const LAYOUT: &str =
    "The picture shows the maze as square cells. The dark line around them is its edge.";

#[rustfmt::skip]
const KEY: &[Sentence] = &[
    (If(|_| true), "A light cell is floor."),
    (If(|it| it.weights().is_some()), "Floor may be shaded brown, and is still floor."),
    (If(|it| has(it, |tile| tile == Tile::Wall)), "A cell that is filled with dark grey is a wall."),
    (If(|it| it.grid().has_thin_walls()), "A dark line between two cells is a thin wall."),
    (If(|it| it.grid().start().is_some()), "The blue disc with an S is the start."),
    (If(has_stop_goals), "A blue square outline with an F is a goal on a stop tile."),
    (If(|it| it.grid().goals().any(|goal| it.grid().tile(goal) != Tile::Stop)),
        "A blue square outline with a G is a goal."),
    (If(|it| it.grid().marked().len() > 0),
        "A small white square with a thin grey outline is a mark, named by the character in it."),
    (If(|it| has(it, |tile| tile == Tile::Stop)), "A large beige square is a stop tile."),
    (If(|it| has(it, |tile| tile == Tile::Pit)), "A dark disc is a pit."),
    (If(has_arrows), "A grey arrowhead is an arrow."),
    (If(has_mirrors), "A slanting bar is a mirror."),
    (If(has_portals), "A double ring is a portal, whose twin has the same digit."),
];

pub(super) fn describe(level: &Level, coordinates: Coordinates) -> Result<String> {
    let grid = level.grid();
    check_one_thing_a_cell(grid, PromptForm::Picture)?;
    let mut names = grid.marked().filter_map(|pos| grid.mark(pos));
    let fault = if !level.draw().has_letters() {
        "its cells would be too small for letters"
    } else if level.options().piece_goals.is_some() {
        "it would not show whose each goal is"
    } else if !names.all(|name| matches!(name, '!'..='~' | '¡'..='ÿ')) {
        "its font lacks the name of a mark"
    } else {
        let key = said(KEY, level).join("\n- ");
        return Ok(format!("{}\n{LAYOUT}\n- {key}\n", coordinates.heading(grid)));
    };
    Err(cannot_hold(PromptForm::Picture, fault))
}

fn has_stop_goals(level: &Level) -> bool {
    level.grid().goals().any(|goal| level.grid().tile(goal) == Tile::Stop)
}
