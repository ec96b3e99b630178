//! A maze as a character for each cell, with a key.

use super::sentence::fill;
use super::{FENCE, PromptForm, PromptStyle, cannot_hold};
use crate::error::{Error, ErrorKind, Result, quoted, steers_text};
use crate::formats::lists::Coordinates;
use crate::formats::{AnswerForm, Characters, Glyph};
use crate::grid::{Direction, Grid, Mirror, Pos, Tile};
use crate::level::Level;
use crate::memory;

/// What the caller's glyphs stand for, in their order.
pub(super) const CHOSEN: [Glyph; 4] = [Glyph::Wall, Glyph::Open, Glyph::Start, Glyph::Goal];
const USUAL: [char; 4] = ['#', '.', 'S', 'G'];

pub(super) const KEY: &str = "\"{}\" is {}.";
/// Between the meanings of one character.
const AND: &str = ", and also ";
const MEANINGS: [(Glyph, &str); 23] = [
    (Glyph::Wall, "a wall"),
    (Glyph::Open, "floor"),
    (Glyph::Start, "the start"),
    (Glyph::Goal, "a goal"),
    (Glyph::StopGoal, "a goal on a stop tile"),
    (Glyph::Mark, "a mark of that name"),
    (Glyph::Stop, "a stop tile"),
    (Glyph::Pit, "a pit"),
    (Glyph::Arrow(Direction::Up), "an arrow that points up"),
    (Glyph::Arrow(Direction::Down), "an arrow that points down"),
    (Glyph::Arrow(Direction::Left), "an arrow that points left"),
    (Glyph::Arrow(Direction::Right), "an arrow that points right"),
    (Glyph::Portal, "a portal, whose twin has the same digit"),
    (Glyph::Mirror(Mirror::Slash), "a mirror that rises to the right"),
    (Glyph::Mirror(Mirror::Backslash), "a mirror that falls to the right"),
    (Glyph::Key, "a key of that letter"),
    (Glyph::Door, "a door of that letter"),
    (Glyph::Switch, "a switch"),
    (Glyph::Gate, "a gate that is shut at first"),
    (Glyph::OpenGate, "a gate that is open at first"),
    (Glyph::Crack, "a crack"),
    (Glyph::Crate, "a crate"),
    (Glyph::Target, "a target"),
];

const PACKED: &str = "Each line of the drawing is a row, and each character is a cell.";
pub(super) const SPACED: &str = "Each line of the drawing is a row. Each cell is one character, \
                                 and a space stands between each two.";
pub(super) const THIN_WALLS: &str = "In the drawing, each cell has a + at its four corners. A | or --- \
                          between two cells is a thin wall. A blank cell is floor.";

pub(super) struct Glyphs<'a> {
    grid: &'a Grid,
    characters: Characters<'a>,
    chosen: [char; 4],
    is_spaced: bool,
    /// Each character that is given a meaning.
    key: Vec<(char, Glyph)>,
}

impl<'a> Glyphs<'a> {
    pub fn new(level: &'a Level, style: &PromptStyle) -> Result<Self> {
        let grid = level.grid();
        let (chosen, is_spaced) = style.glyphs.as_deref().map_or(Ok((USUAL, false)), parse)?;
        check_one_thing_a_cell(grid, PromptForm::Glyphs)?;
        if grid.has_thin_walls() && (chosen, is_spaced) != (USUAL, false) {
            return Err(cannot_hold(PromptForm::Glyphs, "thin walls take no choice of glyphs"));
        }
        // A wall and floor are named even if there is none, so that the key is the same in a set.
        let key = chosen.into_iter().zip(CHOSEN).take(if grid.has_thin_walls() { 0 } else { 2 });
        let characters = Characters::of(grid);
        let mut glyphs = Self { grid, characters, chosen, is_spaced, key: key.collect() };
        for pos in grid.positions() {
            glyphs.add_to_key(glyphs.entry(pos))?;
        }
        let is_drawn_in = level.options().answer_form == Some(AnswerForm::Drawing);
        if is_drawn_in && glyphs.key.iter().any(|&(character, _)| character == '*') {
            return Err(clash("\"*\" would be both a cell and the route".into()));
        }
        Ok(glyphs)
    }

    fn entry(&self, pos: Pos) -> (char, Glyph) {
        if self.grid.props_at(pos).next().is_some() {
            return self.characters.entry(pos);
        }
        let meaning = match self.grid.tile(pos) {
            _ if self.grid.start() == Some(pos) => Glyph::Start,
            Tile::Stop if self.grid.is_goal(pos) => Glyph::StopGoal,
            _ if self.grid.is_goal(pos) => Glyph::Goal,
            _ if self.grid.mark(pos).is_some() => Glyph::Mark,
            Tile::Open => Glyph::Open,
            Tile::Wall => Glyph::Wall,
            Tile::Stop => Glyph::Stop,
            Tile::Pit => Glyph::Pit,
            Tile::Arrow(direction) => Glyph::Arrow(direction),
            Tile::Portal(_) => Glyph::Portal,
            Tile::Mirror(mirror) => Glyph::Mirror(mirror),
        };
        let index = CHOSEN.iter().position(|&it| it == meaning);
        (index.map_or_else(|| self.characters.cell(pos), |index| self.chosen[index]), meaning)
    }

    fn add_to_key(&mut self, (character, meaning): (char, Glyph)) -> Result<()> {
        match self.key.iter().find(|&&(known, _)| known == character) {
            None if meaning == Glyph::Open => {}
            None => self.key.push((character, meaning)),
            Some(&(_, known)) if known == meaning => {}
            Some(&(_, known)) => {
                let [first, second] = [known, meaning].map(words);
                return Err(clash(format!("\"{character}\" would be both {first} and {second}")));
            }
        }
        Ok(())
    }

    pub fn describe(mut self, coordinates: Coordinates) -> Result<String> {
        self.key.sort_by_key(|&(character, meaning)| (rank(meaning), character));
        let grid = self.grid;
        let (layout, gap) = if self.is_spaced { (SPACED, " ") } else { (PACKED, "") };
        memory::text(|out| {
            write!(out, "{}\n{FENCE}", coordinates.heading(grid))?;
            if grid.has_thin_walls() {
                write!(out, "\n{grid}\n{FENCE}\n\n{THIN_WALLS}\n")?;
            } else {
                for pos in grid.positions() {
                    write!(out, "{}{}", if pos.col == 0 { "\n" } else { gap }, self.entry(pos).0)?;
                }
                write!(out, "\n{FENCE}\n\n{layout}\n")?;
            }
            self.key.iter().try_for_each(|&(character, meaning)| {
                let line = fill(KEY, [&character.to_string(), &words(meaning)]);
                writeln!(out, "- {line}")
            })
        })
    }
}

fn rank(meaning: Glyph) -> usize {
    MEANINGS.iter().position(|&(it, _)| it == meaning).unwrap_or(MEANINGS.len())
}

fn words(meaning: Glyph) -> String {
    Vec::from_iter(meaning.parts().map(|(part, _)| MEANINGS[rank(part)].1)).join(AND)
}

/// The reverse of `words`.
pub(super) fn meaning(words: &str) -> Option<Glyph> {
    let part = |words| MEANINGS.iter().find(|it| it.1 == words).map(|it| it.0.to_string());
    Option::<Vec<_>>::from_iter(words.split(AND).map(part))?.join("+").parse().ok()
}

/// The four characters, and whether they stand apart.
fn parse(text: &str) -> Result<([char; 4], bool)> {
    // An emoji may come with a variation selector, which takes no room.
    let seen = text.chars().filter(|it| !matches!(it, '\u{fe0e}' | '\u{fe0f}')).take(8);
    let parsed = match Vec::from_iter(seen)[..] {
        [wall, floor, start, goal] => Some(([wall, floor, start, goal], false)),
        [wall, ' ', floor, ' ', start, ' ', goal] => Some(([wall, floor, start, goal], true)),
        _ => None,
    };
    let are_fit = |&(chosen, is_spaced): &([char; 4], bool)| {
        chosen.into_iter().zip(CHOSEN).enumerate().all(|(index, (character, meaning))| {
            let is_blank_floor = character == ' ' && meaning == Glyph::Open && !is_spaced;
            let is_seen = !character.is_whitespace() && !steers_text(character);
            (is_seen || is_blank_floor) && !chosen[..index].contains(&character)
        })
    };
    parsed.filter(are_fit).ok_or_else(|| {
        let cause = format!(
            "the glyphs must be four different characters, for a wall, floor, the start and a \
             goal, as in \"#.SG\" or \"1 0 A B\", not {}",
            quoted(text)
        );
        Error::new(ErrorKind::InvalidOption, cause)
    })
}

fn clash(cause: String) -> Error {
    cannot_hold(PromptForm::Glyphs, &cause).then(", and so may other glyphs")
}

/// What neither a glyph nor a picture can show.
pub(super) fn check_one_thing_a_cell(grid: &Grid, form: PromptForm) -> Result<()> {
    const MOST_PAIRS: usize = 9;
    let is_crowded = |&pos: &Pos| {
        let (tile, is_goal) = (grid.tile(pos), grid.is_goal(pos));
        let has_tile = tile != Tile::Open && !(tile == Tile::Stop && is_goal);
        let things = [has_tile, is_goal, grid.start() == Some(pos), grid.mark(pos).is_some()];
        things.into_iter().filter(|&is_there| is_there).count() > 1
    };
    match grid.start().into_iter().chain(grid.goals()).chain(grid.marked()).find(is_crowded) {
        Some(pos) => Err(cannot_hold(form, &format!("cell {pos} holds two things"))),
        None if grid.portals().count() > 2 * MOST_PAIRS => {
            Err(cannot_hold(form, "it has more than nine pairs of portals"))
        }
        None => Ok(()),
    }
}
