//! What users stored with a release. Every later release opens these samples whole, so none of
//! them is ever edited.

use mazeroll::formats::{Glyph, Reader};
use mazeroll::level::{Options, Rule};
use mazeroll::{CornerCutting, Direction, Error, Grid, Level, Pos, Tile, Weights};

use crate::support::grid;

type Outcome = Result<(), Box<dyn std::error::Error>>;

fn built(rows: usize, cols: usize, tiles: &[((usize, usize), Tile)]) -> Result<Grid, Error> {
    let mut grid = Grid::new(rows, cols)?;
    tiles.iter().try_for_each(|&(cell, tile)| grid.set_tile(cell, tile))?;
    grid.set_start((0, 0))?;
    Ok(grid)
}

#[test]
fn stored_text_opens_whole() -> Outcome {
    let mut glyphs = built(
        3,
        6,
        &[
            ((0, 2), Tile::Portal(Pos::new(2, 4))),
            ((1, 3), Tile::Portal(Pos::new(2, 0))),
            ((0, 3), Tile::Wall),
            ((0, 4), Tile::Stop),
            ((0, 5), Tile::Stop),
            ((1, 1), Tile::Pit),
            ((1, 0), Tile::Arrow(Direction::Right)),
            ((1, 5), Tile::Arrow(Direction::Down)),
            ((2, 1), Tile::Arrow(Direction::Up)),
            ((2, 2), Tile::Arrow(Direction::Left)),
        ],
    )?;
    glyphs.set_goal((0, 5), true).and(glyphs.set_goal((2, 5), true))?;
    assert_eq!(include_str!("../data/stored/0.1-glyphs.txt").parse::<Grid>()?, glyphs);

    let mut thin = built(2, 3, &[((0, 2), Tile::Stop), ((1, 0), Tile::Wall)])?;
    for (cell, side) in
        [((0, 0), Direction::Down), ((0, 1), Direction::Right), ((1, 0), Direction::Right)]
    {
        thin.set_thin_wall(cell, side, true)?;
    }
    thin.set_goal((1, 2), true)?;
    assert_eq!(include_str!("../data/stored/0.1-thin-walls.txt").parse::<Grid>()?, thin);

    let mut marks = built(2, 4, &[((1, 0), Tile::Wall)])?;
    marks.set_goal((1, 3), true)?;
    marks.set_mark((0, 1), Some('k')).and(marks.set_mark((0, 3), Some('K')))?;
    let reader = Reader::new().legend("kK", Glyph::Mark);
    assert_eq!(reader.read(include_str!("../data/stored/0.1-marks.txt"))?.into_grid(), marks);
    assert_eq!(reader.read(marks.to_text_for(&reader)?)?.into_grid(), marks);
    Ok(())
}

#[cfg(feature = "generate")]
#[test]
fn plain_mazes_keep_their_output() -> Outcome {
    use mazeroll::generate::{Layout, MazeOrder, Order};

    let layouts = [Layout::Backtracker, Layout::Wilson, Layout::Kruskal];
    let orders = layouts.into_iter().flat_map(|layout| [(layout, 0), (layout, 60)]);
    let mut mazes = String::new();
    for (layout, braid) in orders.chain([(Layout::RandomWalls(30), 0)]) {
        for (rows, cols, seed, index) in [(9, 21, 1, 0), (4, 12, u64::MAX, 0)] {
            let order = MazeOrder::new(rows, cols).layout(layout).braid(braid);
            mazes += &(order.level(seed, index)?.to_text()? + "\n");
        }
    }
    assert_eq!(mazes, include_str!("../data/stored/0.1-mazes.txt"));
    Ok(())
}

#[test]
fn stored_levels_open_whole() -> Outcome {
    let mut drawn = grid(".>../....");
    drawn.set_mark((1, 0), Some('k'))?;
    let play = Options::new().rule(Rule::Step8).corner_cutting(CornerCutting::PastOneWall);
    let play = play.start((0, 1)).goal((0, 3)).goal((1, 3)).goal_stops(true);
    let play = play.weights(Weights::from_rows([[1, 2, 3, 4], [5, 0, 7, 8]])?);
    let level = Level::new(drawn, &play.state_limit(500).alphabetical(true))?;
    assert_eq!(include_str!("../data/stored/level-1.txt").parse::<Level>()?, level);

    #[cfg(feature = "json")]
    assert_eq!(
        include_str!("../data/stored/level-1.json").parse::<Level>()?,
        "minimize: moves\n#S#\n#.#\n#G#".parse()?
    );
    Ok(())
}

#[test]
fn stored_props_open_whole() -> Outcome {
    use mazeroll::Prop::{Crack, Crate, Door, Gate, Key, OpenGate, Switch, Target};
    let mut drawn = Grid::from_lines(["S./..", ".....", "...G\\"])?;
    let cells = [(0, 1), (0, 3), (0, 4), (1, 0), (1, 1), (1, 2), (1, 2), (1, 3), (1, 4), (2, 0)];
    let props = [Key('a'), Door('A'), Switch, Crate, Target, Crate, Target, Gate, Crack, OpenGate];
    cells.into_iter().zip(props).try_for_each(|(cell, prop)| drawn.set_prop(cell, prop, true))?;
    #[cfg(feature = "serde")]
    assert_eq!(serde_json::from_str::<Grid>(include_str!("../data/stored/grid-2.json"))?, drawn);
    let level = Level::new(drawn, &Options::new().rule(Rule::Roll))?;
    assert_eq!(include_str!("../data/stored/props-1.txt").parse::<Level>()?, level);
    Ok(())
}

#[test]
fn canonical_forms_stay_the_same() -> Outcome {
    assert_eq!(grid("G../.#S").canonical()?.to_string(), "..G\nS#.");
    Ok(())
}

#[cfg(feature = "serde")]
mod serde_forms {
    use mazeroll::{
        Collect, Compass, Haul, Leap, Lineup, Minimize, Octile, Offset, PieceMove, Pieces, Pose,
        Query, Roll, Route, RouteOf, Searcher, Steer, Step8,
    };
    use serde_json::{from_str, to_string};

    use super::*;

    #[test]
    fn the_stored_serde_form_opens_whole() -> Outcome {
        let mut grid = built(
            2,
            4,
            &[
                ((0, 1), Tile::Portal(Pos::new(1, 3))),
                ((0, 2), Tile::Wall),
                ((0, 3), Tile::Stop),
                ((1, 0), Tile::Pit),
                ((1, 1), Tile::Arrow(Direction::Right)),
            ],
        )?;
        grid.set_goal((0, 3), true)?;
        grid.set_thin_wall((1, 2), Direction::Right, true)?;
        grid.set_mark((1, 2), Some('k'))?;
        assert_eq!(
            serde_json::from_str::<Grid>(include_str!("../data/stored/0.1-serde.json"))?,
            grid
        );
        assert_eq!(serde_json::from_str::<Grid>(&serde_json::to_string(&grid)?)?, grid);
        #[cfg(feature = "json")]
        assert_eq!(include_str!("../data/stored/0.1-serde.json").parse::<Grid>()?, grid);
        Ok(())
    }

    #[test]
    fn the_stored_routes_open_whole() -> Outcome {
        type Stored =
            (Route, Route<Pos, Compass, Octile>, Route<Pose>, Route<Pos, Offset>, Vec<Tile>);
        let (rolled, walked, steered, leapt, tiles): Stored =
            serde_json::from_str(include_str!("../data/stored/routes-1.json"))?;

        let grid: Grid = "S..\n..G".parse()?;
        assert_eq!(
            Searcher::new(Roll::new()).solve(&grid, &Query::new().alphabetical())?,
            Some(rolled)
        );
        assert_eq!(
            Searcher::new(Step8::new()).solve(&grid, &Query::new().alphabetical())?,
            Some(walked)
        );
        let driver = Steer::new().max_run(2);
        assert_eq!(
            Searcher::new(driver).solve(&grid, &Query::new().alphabetical())?,
            Some(steered)
        );
        assert_eq!(Searcher::new(Leap::knight()).solve(&grid, &Query::new())?, Some(leapt));
        let portal = Tile::Portal(Pos::new(1, 2));
        assert_eq!(
            tiles,
            [Tile::Open, Tile::Wall, Tile::Stop, Tile::Pit, Tile::Arrow(Direction::Up), portal]
        );
        Ok(())
    }

    #[test]
    fn the_stored_routes_of_puzzles_open_whole() -> Outcome {
        type Stored = (RouteOf<Pieces>, RouteOf<Collect<Roll>>);
        let stored: Stored = from_str(include_str!("../data/stored/puzzle-routes-1.json"))?;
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
    fn a_stored_route_among_props_opens_whole() -> Outcome {
        use mazeroll::{Prop, Props, Step};

        let mut board = grid("S....G.");
        let props = [Prop::Key('a'), Prop::Switch, Prop::Crack, Prop::Crate];
        (1..).zip(props).try_for_each(|(col, prop)| board.set_prop((0, col), prop, true))?;
        let route = Searcher::new(Step::new().with(Props::new())).solve(&board, &Query::new())?;
        assert_eq!(route.as_ref().unwrap().pushed(3), [(0, 4), (0, 5)].map(Pos::from));
        assert_eq!(route, Some(from_str(include_str!("../data/stored/route-2.json"))?));
        Ok(())
    }

    #[test]
    fn the_stored_parts_open_whole() -> Outcome {
        type Stored = (PieceMove, Lineup, Haul, Vec<Minimize>, Vec<CornerCutting>);
        let stored: Stored = from_str(include_str!("../data/stored/parts-1.json"))?;
        assert_eq!(from_str::<Stored>(&to_string(&stored)?)?, stored);
        let (via, lineup, haul, measures, cuttings) = stored;

        assert_eq!(via, PieceMove::new('é', Direction::Left));
        assert_eq!(lineup, Lineup::new([(4, 0), (1, 2), (0, 65_535)])?);
        assert_eq!(measures, [Minimize::Cells, Minimize::Moves]);
        assert_eq!(
            cuttings,
            [CornerCutting::Never, CornerCutting::PastOneWall, CornerCutting::Always]
        );

        // The haul stands on the first of 67 targets, and needs two words.
        let paint = Collect::every_cell(Roll::new(), &grid(&".".repeat(67)))?;
        assert_eq!(Vec::from_iter(paint.left(&haul)), [(0, 2), (0, 64), (0, 66)].map(Pos::from));
        Ok(())
    }
}
