//! A rule with a richer state: a small letter is a key, and its capital is the door that it opens.

use mazeroll::formats::{Glyph, Reader};
use mazeroll::{
    Direction, Error, Grid, Movement, Pos, Query, Refusal, Searcher, State, Step, audit,
};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct Explorer {
    pos: Pos,
    /// A bit for each letter.
    keys: u32,
}

impl State for Explorer {
    fn pos(&self) -> Pos {
        self.pos
    }
}

/// With this, a plain position or the grid's `S` can be the start.
impl From<Pos> for Explorer {
    fn from(pos: Pos) -> Self {
        Self { pos, keys: 0 }
    }
}

struct KeysAndDoors;

impl Movement for KeysAndDoors {
    type State = Explorer;
    type Move = Direction;
    type Cost = u64;

    fn moves(&self, grid: &Grid, from: &Explorer, mut emit: impl FnMut(Direction, Explorer, u64)) {
        let bit = |letter: char| 1 << (letter.to_ascii_lowercase() as u8 - b'a');
        // `Step` already knows walls, thin walls, arrows and portals.
        Step::new().moves(grid, &from.pos, |way, pos, cost| match grid.mark(pos) {
            Some(door @ 'A'..='Z') if from.keys & bit(door) == 0 => {}
            Some(key @ 'a'..='z') => emit(way, Explorer { pos, keys: from.keys | bit(key) }, cost),
            _ => emit(way, Explorer { pos, keys: from.keys }, cost),
        });
    }

    /// Doors only make a walk longer.
    fn lower_bound(&self, grid: &Grid, from: &Explorer, goal: Pos) -> u64 {
        Step::new().lower_bound(grid, &from.pos, goal)
    }

    fn refusal(&self, grid: &Grid, from: &Explorer, way: &Direction) -> Refusal {
        Step::new().refusal(grid, &from.pos, way)
    }

    fn explanation(&self, grid: &Grid, from: &Explorer, &way: &Direction) -> Option<String> {
        let door = grid.mark(grid.neighbor(from.pos, way)?).filter(char::is_ascii_uppercase)?;
        Some(format!("door {door} is locked"))
    }
}

fn vault(text: &str) -> Result<Grid, Error> {
    Ok(Reader::new().legend("abcABC", Glyph::Mark).read(text)?.into_grid())
}

fn main() -> Result<(), Error> {
    let grid = vault(
        "a..#.b.
         ##.#A##
         S.....c
         #B#####
         ......G",
    )?;
    let mut searcher = Searcher::new(KeysAndDoors);
    println!("{grid}\n");
    if let Some(route) = searcher.solve(&grid, &Query::new())? {
        println!("To the goal in {} steps: {route}", route.cost());
    }
    let with_every_key = Query::new().only_if(|explorer: &Explorer| explorer.keys == 0b111);
    if let Some(route) = searcher.solve(&grid, &with_every_key)? {
        println!("To the goal with every key in {} steps: {route}", route.cost());
    }
    let shortcut = [Direction::Right, Direction::Down];
    let grade = audit(KeysAndDoors, &grid, &Query::new())?.grade(&shortcut)?;
    if let Some(why) = grade.explanation() {
        println!("Right and then down is no way: {why}");
    }
    Ok(())
}

#[test]
fn a_door_opens_only_with_its_key() -> Result<(), Error> {
    let mut searcher = Searcher::new(KeysAndDoors);
    assert_eq!(searcher.solve(&vault("a.SAG")?, &Query::new())?.unwrap().to_string(), "llrrrr");
    assert_eq!(searcher.solve(&vault("b.SAG")?, &Query::new())?, None);
    Ok(())
}
