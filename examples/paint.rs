//! A mechanic of your own: the ball takes the colour of any paint that it rolls over, and a gate
//! lets only its own colour through. Small letters are paint, and capitals are gates.

use mazeroll::formats::{Glyph, Reader};
use mazeroll::{Contact, Direction, Effect, Error, Grid, Mechanic, Minimize, Query, Roll, audit};

struct Paint;

impl Mechanic for Paint {
    /// The ball's colour, once it has one.
    type State = Option<char>;

    fn enter(&self, grid: &Grid, colour: &mut Option<char>, contact: Contact) -> Effect {
        match grid.mark(contact.cell) {
            Some(paint @ 'a'..='z') => *colour = Some(paint),
            Some(gate) if *colour != Some(gate.to_ascii_lowercase()) => return Effect::Block,
            _ => {}
        }
        Effect::Pass
    }

    fn explanation(&self, grid: &Grid, _: &Option<char>, contact: Contact) -> Option<String> {
        Some(format!("gate {} wants its own colour", grid.mark(contact.cell)?))
    }
}

fn read(text: &str) -> Result<Grid, Error> {
    Ok(Reader::new().legend("rbRB", Glyph::Mark).read(text)?.into_grid())
}

fn main() -> Result<(), Error> {
    // The mirror and the stop tile need no word in the mechanic.
    let grid = read(
        r"SR..\#
          r#.#.#
          _..#b#
          ####.#
          G.B..#",
    )?;
    let level = audit(Roll::new().minimize(Minimize::Moves).with(Paint), &grid, &Query::new())?;
    println!("{grid}\n");
    match level.branches() {
        Some(best) => println!("To the goal in {} moves: {}", best.route().cost(), best.route()),
        None => println!("There is no way to the goal."),
    }
    if let Some(why) = level.grade(&[Direction::Right])?.explanation() {
        println!("To the right is no first move: {why}");
    }
    Ok(())
}

#[test]
fn a_gate_opens_only_to_its_own_colour() -> Result<(), Error> {
    let cost = |text| Ok(audit(Roll::new().with(Paint), &read(text)?, &Query::new())?.cost());
    assert_eq!((cost("r.SRG")?, cost("b.SRG")?, cost("rbSRG")?), (Some(6), None, None));
    Ok(())
}
