//! The further orders. Their levels may change between releases, so only their terms are held.

use mazeroll::generate::{IceOrder, MazeOrder, Order, RuleOrder};
use mazeroll::{
    Collect, ErrorKind, Grid, InMoves, Leap, Minimize, Pieces, Query, Roll, Searcher, Step, Tile,
    audit, decision_count, floor_plan,
};

use super::Outcome;

/// Stops, pits, arrows and portals.
fn tiles(level: &Grid) -> [usize; 4] {
    let kinds: [fn(Tile) -> bool; 4] = [
        |tile| tile == Tile::Stop,
        |tile| tile == Tile::Pit,
        |tile| matches!(tile, Tile::Arrow(_)),
        |tile| matches!(tile, Tile::Portal(_)),
    ];
    kinds.map(|is_kind| level.positions().filter(|&pos| is_kind(level.tile(pos))).count())
}

fn fewest_rolls(level: &Grid) -> Option<u64> {
    audit(InMoves(Roll::new()), level, &Query::new()).unwrap().cost()
}

#[test]
fn mazes() -> Outcome {
    let decisions =
        |maze: &Grid| decision_count(maze, maze.start().unwrap(), maze.goals().next().unwrap());
    let thin = MazeOrder::new(6, 7).thin_walls(true).random_ends(true).decisions_in(2..3);
    let maze = thin.level(1, 0)?;
    assert_eq!(maze.positions().filter(|&pos| maze.is_open(pos)).count(), 42);
    assert_eq!((floor_plan(&maze)?.is_perfect(), decisions(&maze)?), (true, Some(2)));
    assert_eq!(decisions(&MazeOrder::new(9, 9).unsolvable(true).level(1, 0)?)?, None);
    Ok(())
}

#[test]
fn ice_with_tiles() -> Outcome {
    let order = IceOrder::new(8, 9).stops(2).pits(1).arrows(3).portals(2).moves(5..=5);
    let level = order.level(1, 0)?;
    assert_eq!((tiles(&level), fewest_rolls(&level)), ([2, 1, 3, 4], Some(5)));

    let mut level =
        IceOrder::new(6, 6).stops(1).every_tile_matters(true).moves(4..=4).level(1, 0)?;
    assert_eq!(fewest_rolls(&level), Some(4));
    let stop = level.positions().find(|&pos| level.tile(pos) == Tile::Stop).unwrap();
    level.set_tile(stop, Tile::Open)?;
    assert_ne!(fewest_rolls(&level), Some(4));
    Ok(())
}

#[test]
fn levels_for_any_rule() -> Outcome {
    let order = RuleOrder::new(6, 6, Roll::new()).moves(4..=4).walls(5).unique(true).no_traps(true);
    let order = order.stops(1).pits(1).arrows(1).portals(1).every_tile_matters(false);
    let level = order.attempts(20_000).state_limit(1000).level(1, 0)?;
    let report = audit(InMoves(Roll::new()), &level, &Query::new())?;
    assert_eq!((report.cost(), report.route_count().exact()), (Some(4), Some(1)));
    assert_eq!((report.traps().count(), tiles(&level)), (0, [1, 1, 1, 2]));
    assert_eq!(level.positions().filter(|&pos| level.tile(pos) == Tile::Wall).count(), 5);

    // No two cells of an empty lane are further apart than its ends.
    let longest = RuleOrder::new(1, 5, Step::new()).walls(0).hardest(true).attempts(500);
    let lane = (&longest as &dyn Order).levels(1, 1).next().unwrap()?.grid;
    assert_eq!(lane.start().unwrap().manhattan(lane.goals().next().unwrap()), 4);

    let hopeless = RuleOrder::new(2, 2, Leap::knight()).attempts(9).level(1, 0);
    assert_eq!(hopeless.unwrap_err().kind(), ErrorKind::OrderNotMet);
    Ok(())
}

#[test]
fn levels_for_puzzles() -> Outcome {
    let mut board = RuleOrder::pieces(5, 5, 2).moves(4..=4).every_mark_matters(true).level(1, 0)?;
    let fewest_moves = |board: &Grid| {
        let pieces = Pieces::marked(board)?.minimize(Minimize::Moves);
        Searcher::new(&pieces).distance(board, pieces.start(), board.goals().next().unwrap())
    };
    assert_eq!((Pieces::marked(&board)?.names(), board.start()), (&['A', 'B'][..], None));
    assert_eq!(fewest_moves(&board)?, Some(4));
    board.set_mark(board.find_mark('B').unwrap(), None)?;
    assert_ne!(fewest_moves(&board)?, Some(4));

    let play = |level: &Grid| Ok((Collect::marked(Roll::new(), level)?, Query::new()));
    let order = RuleOrder::from_fn(5, 5, play).marks("$$").has_start(true).has_goal(false);
    let cave = order.moves(3..=3).level(1, 0)?;
    assert_eq!((cave.marked().len(), cave.goals().len()), (2, 0));
    let coins = InMoves(Collect::marked(Roll::new(), &cave)?);
    assert_eq!(Searcher::new(coins).solve(&cave, &Query::new())?.unwrap().cost(), 3);
    Ok(())
}
