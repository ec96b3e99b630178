//! The serde forms of puzzles and of the options of a rule.

use mazeroll::{
    Collect, CornerCutting, Direction, Haul, Lineup, Minimize, PieceMove, Pieces, Query, Roll,
    RouteOf, Searcher,
};
use serde_json::{from_str, to_string};

use super::{Outcome, cells, grid};

#[test]
fn the_stored_routes_of_puzzles_open_whole() -> Outcome {
    type Stored = (RouteOf<Pieces>, RouteOf<Collect<Roll>>);
    let stored: Stored = from_str(include_str!("../../data/stored/puzzle-routes-1.json"))?;
    assert_eq!(from_str::<Stored>(&to_string(&stored)?)?, stored);
    let (helped, collected) = stored;

    let board = grid("S.G./....");
    let pieces = Pieces::new([('A', (0, 0)), ('B', (1, 3))])?;
    let query = Query::from_start(pieces.start()).alphabetical();
    assert_eq!(Searcher::new(pieces).solve(&board, &query)?, Some(helped));

    let coins = Collect::cells(Roll::new(), &board, [(0, 0), (0, 2), (1, 3)])?;
    let query = Query::new().goal((1, 3)).alphabetical();
    assert_eq!(Searcher::new(coins).solve(&board, &query)?, Some(collected));
    Ok(())
}

#[test]
fn the_stored_parts_open_whole() -> Outcome {
    type Stored = (PieceMove, Lineup, Haul, Vec<Minimize>, Vec<CornerCutting>);
    let stored: Stored = from_str(include_str!("../../data/stored/parts-1.json"))?;
    assert_eq!(from_str::<Stored>(&to_string(&stored)?)?, stored);
    let (via, lineup, haul, measures, cuttings) = stored;

    assert_eq!(via, PieceMove::new('é', Direction::Left));
    assert_eq!(lineup, Lineup::new([(4, 0), (1, 2), (0, 65_535)])?);
    assert_eq!(measures, [Minimize::Cells, Minimize::Moves]);
    assert_eq!(cuttings, [CornerCutting::Never, CornerCutting::PastOneWall, CornerCutting::Always]);

    // The haul stands on the first of 67 targets, and needs two words.
    let paint = Collect::every_cell(Roll::new(), &grid(&".".repeat(67)))?;
    assert_eq!(Vec::from_iter(paint.left(&haul)), cells([(0, 2), (0, 64), (0, 66)]));
    Ok(())
}
