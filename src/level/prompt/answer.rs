//! The form of the answer in plain words.

use super::coordinates;
use super::rules::{counts_cells, has_arrows, has_diagonals, has_portals, rolls};
use super::sentence::When::{Has, If, Is};
use super::sentence::{Sentence, fill, said};
use crate::error::{Error, Result};
use crate::formats::AnswerForm;
use crate::grid::{Compass, Pos};
use crate::level::Level;
use crate::option_name::OptionName;

#[rustfmt::skip]
pub(super) const FORM: &[Sentence] = &[
    (If(|it| form(it) == AnswerForm::Moves), "Give the moves in order, with commas between them."),
    (Is(OptionName::AnswerForm, "cells"),
        "Give the start, and then the cell where each move ends, in order."),
    (Has(OptionName::FirstHeading), "At the start you face {}."),
    (Is(OptionName::AnswerForm, "relative"),
        "Give the moves in order, each as forward, left, right or back, as seen from the way that \
         you face. Each word turns you to that side, and then makes one move."),
    (Is(OptionName::AnswerForm, "turns"),
        "Give the words forward, left and right in order. Forward makes one move the way that you \
         face."),
    (If(|it| form(it) == AnswerForm::Turns && it.options().turn_cost.is_none()),
        "Left and right only turn you a quarter turn on the spot, at no cost."),
    (If(|it| form(it) == AnswerForm::Turns && it.options().turn_cost.is_some()),
        "Left and right only turn you a quarter turn on the spot."),
    (If(|it| form(it).has_heading() && rolls(it) && has_arrows(it)),
        "An arrow does not change the way that you face."),
    (Is(OptionName::AnswerForm, "length"), "Give only the least cost, as a number."),
    (If(|it| form(it) == AnswerForm::Length && has_decimals(it)), "Round it to two decimals."),
    (Is(OptionName::AnswerForm, "drawing"),
        "Copy the maze, with * in place of each cell that the route passes between the start and \
         the goal. Change nothing else."),
    (If(|it| form(it) == AnswerForm::Drawing && has_portals(it)),
        "A portal that is entered and its twin are both on the route."),
];

const WORDS: &str = "Write each move as one of: {}.";
pub(super) const WASD: &str =
    "Write each move as a letter: W for up, A for left, S for down or D for right.";
pub(super) const ACTION: &str = "Write {} for a move {}.";
const PIECE: &str = "Before each move, write the name of the piece that makes it.";
pub(super) const TAGS: &str = "End your reply with the answer inside <answer></answer>.";
const EXAMPLE: &str = "This example shows only the form: <answer>{}</answer>";

/// The four straight moves come first.
const MOVES: [(Compass, &str); 8] = [
    (Compass::North, "up"),
    (Compass::South, "down"),
    (Compass::West, "left"),
    (Compass::East, "right"),
    (Compass::NorthWest, "up-left"),
    (Compass::NorthEast, "up-right"),
    (Compass::SouthWest, "down-left"),
    (Compass::SouthEast, "down-right"),
];

/// The moves of the example, as indices into those.
const EXAMPLE_MOVES: [usize; 3] = [3, 0, 2];

pub(super) fn of(level: &Level) -> Result<Vec<String>> {
    let mut sentences = said(FORM, level);
    let example = match form(level) {
        AnswerForm::Moves => Some(spell_moves(level, &mut sentences)?),
        AnswerForm::Cells => {
            let cell = |pos| coordinates(level.options()).cell(Pos::from(pos));
            Some([(2, 0), (2, 1), (1, 1)].map(cell).join(", "))
        }
        AnswerForm::Relative | AnswerForm::Turns => Some("forward, left, forward".into()),
        // A number could be the right one, and another maze would be copied in place of this.
        AnswerForm::Length | AnswerForm::Drawing => None,
    };
    sentences.push(TAGS.into());
    sentences.extend(example.map(|example| fill(EXAMPLE, [&example])));
    sentences.push(crate::formats::PROMPT_END.into());
    Ok(sentences)
}

/// Adds the sentences on how a move is written, and returns an example.
fn spell_moves(level: &Level, sentences: &mut Vec<String>) -> Result<String> {
    let options = level.options();
    let is_move = |&(point, _): &(Compass, &str)| match level.hex_layout() {
        Some(layout) => layout.ways().contains(&point),
        None => has_diagonals(level) || !point.is_diagonal(),
    };
    let moves = Vec::from_iter(MOVES.into_iter().filter(is_move));
    let lead = level.pieces().map(|pieces| pieces[0].0);
    let names: Vec<String> = if let Some(actions) = &options.actions {
        let digit = |&(point, _): &(Compass, &str)| {
            let index = actions.0.iter().position(|&action| action == point)?;
            char::from_digit(index as u32 + u32::from(options.first_action.unwrap_or(0)), 10)
        };
        let digits = Option::<Vec<char>>::from_iter(moves.iter().map(digit))
            .filter(|_| actions.0.len() == moves.len() && lead.is_none());
        let cause = " must give one digit to each move of the rule, and cannot name a piece";
        let digits = digits.ok_or_else(|| Error::about(OptionName::Actions, cause))?;
        let say =
            |(digit, (_, word)): (&char, &(_, &str))| fill(ACTION, [&digit.to_string(), word]);
        let mut each = Vec::from_iter(digits.iter().zip(&moves).map(say));
        each.sort();
        sentences.extend(each);
        digits.into_iter().map(String::from).collect()
    } else if options.wasd == Some(true) {
        if moves.len() > 4 || lead.is_some() {
            return Err(Error::about(OptionName::Wasd, " cannot name a diagonal or a piece"));
        }
        sentences.push(WASD.into());
        ["W", "S", "A", "D"].map(String::from).into()
    } else {
        let words = Vec::from_iter(moves.iter().map(|&(_, word)| word.to_owned()));
        sentences.push(fill(WORDS, [&words.join(", ")]));
        words
    };
    sentences.extend(lead.map(|_| PIECE.into()));
    let piece = lead.map(|lead| format!("{lead} ")).unwrap_or_default();
    Ok(EXAMPLE_MOVES.map(|index| format!("{piece}{}", names[index])).join(", "))
}

fn form(level: &Level) -> AnswerForm {
    level.options().answer_form.unwrap_or_default()
}

fn has_decimals(level: &Level) -> bool {
    has_diagonals(level) && counts_cells(level)
}
