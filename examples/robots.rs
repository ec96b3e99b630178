//! Several pieces that slide and block each other, as in Ricochet Robots. Piece `A` must come to
//! rest on the goal, in the fewest moves of all pieces together.

use mazeroll::formats::{Drawing, Glyph, Reader};
use mazeroll::{Error, Grid, Minimize, Pieces, Query, RouteOf, Searcher, Slide};

const BOARD: &str = "\
+---+---+---+---+---+---+
| A         |           |
+   +   +   +   +   +   +
|                   | B |
+---+   +   +   +   +   +
|             G         |
+   +   +   +   +   +---+
| C     |               |
+   +   +   +---+   +   +
|                       |
+---+---+---+---+---+---+";

fn read(board: &str) -> Result<(Grid, Pieces), Error> {
    let grid = Reader::new().legend("ABCD", Glyph::Mark).read(board)?.into_grid();
    let pieces = Pieces::marked(&grid)?.minimize(Minimize::Moves);
    Ok((grid, pieces))
}

fn solve(grid: &Grid, pieces: &Pieces) -> Result<Option<RouteOf<Pieces>>, Error> {
    Searcher::new(pieces).solve(grid, &Query::new())
}

fn main() -> Result<(), Error> {
    let (grid, pieces) = read(BOARD)?;
    let Some(route) = solve(&grid, &pieces)? else {
        println!("no solution");
        return Ok(());
    };
    println!("{} moves: {route}\n{}", route.cost(), Drawing::new(&grid).route(&route).to_text()?);

    // A game plays each move by the solver's own definition.
    for (via, lineup) in route.moves().iter().zip(route.stops()) {
        let mut named = pieces.names().iter().zip(lineup.cells());
        let Some((_, from)) = named.find(|&(&name, _)| name == via.piece()) else { continue };
        let slide = Slide::among(&grid, from, via.direction(), lineup.cells())?;
        println!("{via} slides {} cells and halts at: {:?}", slide.distance(), slide.halt());
    }
    Ok(())
}

#[test]
fn a_needs_b_to_stop_on_the_goal() -> Result<(), Error> {
    let moves = |board| {
        let (grid, pieces) = read(board)?;
        Ok::<_, Error>(solve(&grid, &pieces)?.map(|route| route.to_string()))
    };
    assert_eq!(moves("A.G.\n...B")?.unwrap(), "Bu Ar");
    assert_eq!(moves("A.G.\n....")?, None);
    assert_eq!(moves("AGO.\n....")?, None);
    assert_eq!(moves(BOARD)?.unwrap().split(' ').count(), 8);
    Ok(())
}
