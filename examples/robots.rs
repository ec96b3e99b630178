//! Several pieces that slide and block each other, as in Ricochet Robots. Piece `A` must come to
//! rest on the goal, in the fewest moves of all pieces together.

use mazeroll::formats::{Glyph, Reader};
use mazeroll::{Direction, Error, Grid, Movement, Pos, Query, Searcher, Slide, State};

const NAMES: &str = "ABCD";

/// Where each piece stands, `A` first.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Pieces(Vec<Pos>);

impl State for Pieces {
    /// The goal is compared with this position.
    fn pos(&self) -> Pos {
        self.0[0]
    }
}

struct Robots;

impl Movement for Robots {
    type State = Pieces;
    type Move = (usize, Direction);
    type Cost = u64;

    fn moves(&self, grid: &Grid, from: &Pieces, mut emit: impl FnMut(Self::Move, Pieces, u64)) {
        for (piece, &pos) in from.0.iter().enumerate() {
            for way in Direction::ALL {
                // The roll as it would be on an empty board, cut short by the first piece on it.
                let Ok(slide) = Slide::simulate(grid, pos, way) else { continue };
                let free = slide.cells().iter().take_while(|cell| !from.0.contains(cell));
                if let Some(&end) = free.last() {
                    let mut next = from.clone();
                    next.0[piece] = end;
                    emit((piece, way), next, 1);
                }
            }
        }
    }
}

/// The moves of a shortest solution, such as `Bu`.
fn solve(board: &str) -> Result<Option<Vec<String>>, Error> {
    let grid = Reader::new().legend(NAMES, Glyph::Mark).read(board)?.into_grid();
    let (names, pieces): (Vec<_>, Vec<_>) =
        NAMES.chars().filter_map(|name| Some((name, grid.find_mark(name)?))).unzip();
    let route = Searcher::new(Robots).solve(&grid, &Query::from_start(Pieces(pieces)))?;
    let spell = |&(piece, way): &(usize, Direction)| format!("{}{way}", names[piece]);
    Ok(route.map(|route| route.moves().iter().map(spell).collect()))
}

fn main() -> Result<(), Error> {
    let walled = "\
+---+---+---+---+---+
| A         |       |
+   +   +   +   +   +
|               | B |
+---+   +   +   +   +
|         G         |
+   +   +   +   +---+
| C     |           |
+---+---+---+---+---+";
    for board in ["A.G.\n...B", "A.G.\n....", walled] {
        match solve(board)? {
            Some(moves) => println!("{board}\n{} moves: {}\n", moves.len(), moves.join(" ")),
            None => println!("{board}\nno solution\n"),
        }
    }
    Ok(())
}

#[test]
fn a_needs_b_to_stop_on_the_goal() -> Result<(), Error> {
    assert_eq!(solve("A.G.\n...B")?.unwrap(), ["Bu", "Ar"]);
    assert_eq!(solve("A.G.\n....")?, None);
    Ok(())
}
