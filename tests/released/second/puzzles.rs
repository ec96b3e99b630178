//! Several pieces, and collecting.

use mazeroll::formats::{Glyph, Reader, read_piece_moves};
use mazeroll::{
    Collect, Direction, Halt, Haul, Lineup, Minimize, Movement, PieceMove, Pieces, Pos, Query,
    Refusal, Roll, RouteOf, Searcher, Slide, State, Step,
};

use super::{Outcome, cells, grid};

#[test]
fn pieces() -> Outcome {
    let board = Reader::new().legend("AB", Glyph::Mark).read("A.G.\n...B")?.into_grid();
    let pieces: Pieces = Pieces::marked(&board)?.minimize(Minimize::Moves);
    let start: Lineup = pieces.start();
    assert_eq!((pieces.names(), &start), (&['A', 'B'][..], &Lineup::new([(0, 0), (1, 3)])?));
    assert_eq!((start.pos(), start.cells().len()), (Pos::new(0, 0), 2));

    let route: RouteOf<Pieces> =
        Searcher::new(&pieces).solve(&board, &Query::from_start(start))?.unwrap();
    assert_eq!((route.cost(), route.to_string()), (2, "Bu Ar".into()));
    assert_eq!(Vec::from_iter(route.end().cells().clone()), cells([(0, 2), (0, 3)]));
    assert_eq!(read_piece_moves("B up, A right", pieces.names())?, route.moves());

    let led = pieces.lead('B')?;
    assert_eq!((led.names(), led.start().pos()), (&['B', 'A'][..], Pos::new(1, 3)));

    let swap = Pieces::new([('A', (0, 0)), ('B', (0, 1))])?.goal('A', (0, 1))?.goal('B', (0, 0))?;
    let swapped = Searcher::new(&swap).solve(&grid("../.."), &Query::from_start(swap.start()))?;
    assert_eq!(swapped.unwrap().cost(), 4);
    Ok(())
}

#[test]
fn one_move_of_a_piece() -> Outcome {
    const MOVE: PieceMove = PieceMove::new('B', Direction::Left);
    const PARTS: (char, Direction) = (MOVE.piece(), MOVE.direction());
    assert_eq!((PARTS, MOVE.to_string()), (('B', Direction::Left), "Bl".into()));
    assert!(PieceMove::new('A', Direction::Up) < MOVE && MOVE < PieceMove::new('B', Direction::Up));

    let (lane, pieces) = (grid("...."), Pieces::new([('A', (0, 0)), ('B', (0, 3))])?);
    let slide = Slide::among(&lane, (0, 3), Direction::Left, pieces.start().cells())?;
    assert_eq!((slide.halt(), slide.destination()), (Halt::Piece, Some(Pos::new(0, 1))));
    assert_eq!(pieces.sets_off_from(&pieces.start(), &MOVE), Some(Pos::new(0, 3)));
    assert_eq!(pieces.refusal(&lane, &Lineup::new([(0, 0), (0, 1)])?, &MOVE), Refusal::Piece);
    assert!(pieces.slides());
    Ok(())
}

#[test]
fn collecting() -> Outcome {
    let cave = Reader::new().legend("$", Glyph::Mark).read("$.SG$")?.into_grid();
    let coins: Collect<Step> = Collect::marked(Step::new(), &cave)?;
    let route = Searcher::new(&coins).solve(&cave, &Query::new())?.unwrap();
    assert_eq!(route.to_string(), "llrrrrl");

    let start: &Haul = &route.stops()[0];
    assert_eq!((start, start.pos()), (&Haul::from((0, 2)), Pos::new(0, 2)));
    assert_eq!(start, &Haul::from(Pos::new(0, 2)));
    assert_eq!(Vec::from_iter(coins.left(start).clone()), cells([(0, 0), (0, 4)]));
    assert_eq!(Vec::from_iter(coins.left(&route.stops()[3])), cells([(0, 4)]));

    let errand = Collect::cells(Step::new(), &cave, [(0, 1)])?;
    assert_eq!(Searcher::new(errand).solve(&cave, &Query::new())?.unwrap().to_string(), "lrr");

    let ring = grid("S../.#./...");
    let paint = Collect::every_cell(Roll::new(), &ring)?;
    let painted = Searcher::new(paint).solve(&ring, &Query::new().alphabetical())?.unwrap();
    assert_eq!((painted.cost(), painted.to_string()), (8, "drul".into()));
    Ok(())
}
