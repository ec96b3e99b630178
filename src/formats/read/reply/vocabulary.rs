//! The words that may stand in an answer.

use super::token::Style;
use crate::grid::Compass::{
    self, East, North, NorthEast, NorthWest, South, SouthEast, SouthWest, West,
};

/// No word that this reader knows is longer.
const LONGEST: usize = 16;

/// A word in lower case, to match against byte strings. It is empty for a long one.
pub(super) struct Lowered {
    bytes: [u8; LONGEST],
    len: usize,
}

impl Lowered {
    pub fn new(word: &str) -> Self {
        let len = if word.len() <= LONGEST { word.len() } else { 0 };
        let mut bytes = [0; LONGEST];
        bytes[..len].copy_from_slice(&word.as_bytes()[..len]);
        bytes.make_ascii_lowercase();
        Self { bytes, len }
    }

    pub fn bytes(&self) -> &[u8] {
        &self.bytes[..self.len]
    }
}

pub(super) enum Word {
    Move(Compass, Style),
    Count(u64),
    /// It parts two moves, as a comma does.
    Joint,
    /// It adds nothing.
    Filler,
    /// A filler that may number an item, as in `Step 2:`.
    Step,
    /// A filler that names an end of the route.
    Landmark,
}

pub(super) fn look_up(word: &str) -> Option<Word> {
    let side = |point| Word::Move(point, Style::SideWord);
    let compass = |point| Word::Move(point, Style::CompassWord);
    Some(match Lowered::new(word).bytes() {
        b"up" | b"upward" | b"upwards" => side(North),
        b"down" | b"downward" | b"downwards" => side(South),
        b"left" => side(West),
        b"right" => side(East),
        b"upleft" => side(NorthWest),
        b"upright" => side(NorthEast),
        b"downleft" => side(SouthWest),
        b"downright" => side(SouthEast),
        b"north" => compass(North),
        b"south" => compass(South),
        b"west" => compass(West),
        b"east" => compass(East),
        b"northwest" => compass(NorthWest),
        b"northeast" => compass(NorthEast),
        b"southwest" => compass(SouthWest),
        b"southeast" => compass(SouthEast),
        b"one" | b"once" => Word::Count(1),
        b"two" | b"twice" => Word::Count(2),
        b"three" | b"thrice" => Word::Count(3),
        b"four" => Word::Count(4),
        b"five" => Word::Count(5),
        b"six" => Word::Count(6),
        b"seven" => Word::Count(7),
        b"eight" => Word::Count(8),
        b"nine" => Word::Count(9),
        b"ten" => Word::Count(10),
        b"first" | b"then" | b"next" | b"and" | b"finally" | b"lastly" => Word::Joint,
        b"step" | b"move" => Word::Step,
        b"go" | b"roll" | b"slide" | b"walk" | b"again" | b"for" | b"by" | b"to" | b"from"
        | b"at" | b"the" | b"x" | b"time" | b"times" | b"steps" | b"moves" | b"cell" | b"cells"
        | b"square" | b"squares" | b"space" | b"spaces" | b"tile" | b"tiles" | b"unit"
        | b"units" | b"direction" | b"dir" | b"count" | b"distance" | b"action" | b"position"
        | b"piece" | b"robot" | b"reach" | b"reached" | b"arrive" | b"arrived" => Word::Filler,
        b"start" | b"goal" | b"g" | b"end" | b"exit" | b"finish" | b"destination" | b"target"
        | b"done" => Word::Landmark,
        _ => return None,
    })
}

/// The diagonal between a vertical and a horizontal move.
pub(super) fn between(vertical: Compass, horizontal: Compass) -> Option<Compass> {
    match (vertical, horizontal) {
        (North, East) => Some(NorthEast),
        (North, West) => Some(NorthWest),
        (South, East) => Some(SouthEast),
        (South, West) => Some(SouthWest),
        _ => None,
    }
}
