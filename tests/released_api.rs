//! Programs written against release 0.1, and files that it stored. Every later release must pass
//! them unchanged, so only ever add to this file.

use std::error::Error as StdError;
use std::fmt::{Debug, Display};
use std::hash::Hash;

use mazeroll::formats::{
    Bearing, Dialect, Drawing, Glyph, LuckCase, Parsed, Reader, Scenario, read_luck_cases,
    read_moves, read_scenarios,
};
use mazeroll::{
    Audit, Branches, Choice, Compass, CornerCutting, Cost, CostField, Decision, Direction, Error,
    ErrorKind, FloorPlan, FlowField, Grade, Grid, Halt, Hint, Leap, Luck, Minimize, Movement,
    Octile, Offset, Outlook, Pos, Pose, Query, Refusal, Roll, Route, RouteCount, Searcher, Slide,
    State, Steer, Step, Step8, Tile, Track, Verdict, Wall, WallFlag, Weighted, audit, branches,
    count_luck, decision_count, floor_plan, limits, roll_distance,
};

type Outcome = Result<(), Box<dyn StdError>>;

#[test]
fn the_front_door() -> Outcome {
    fn from_flags<T: WallFlag>(rows: Vec<Vec<T>>) -> Result<Grid, Error> {
        Grid::from_rows(rows)
    }
    let mut grid = Grid::from_fn(2, 3, |p: Pos| p.row == 0 && p.col == 2)?;
    assert_eq!(grid, "..#\n...".parse()?);
    assert_eq!(grid, Grid::from_rows([[0, 0, 1], [0, 0, 0]])?);
    assert_eq!(grid, from_flags(vec![vec![false, false, true], vec![false; 3]])?);
    grid.set_wall((0, 2), false)?;
    assert!(grid == Grid::new(2, 3)? && grid.is_open(Pos::from_xy(2, 0)));

    let cells: Option<u64> = roll_distance(&grid, (0, 0), Pos::new(1, 2))?;
    let forks: Option<usize> = decision_count(&grid, (0, 0), (0, 1))?;
    let luck: Luck = count_luck(&Grid::from_lines(["*.M", ".X."])?, 1)?;
    assert_eq!((cells, forks), (Some(3), Some(1)));
    match luck {
        Luck::Impressed => assert_eq!(format!("{luck} {}", Luck::Oops), "Impressed Oops!"),
        Luck::Oops => panic!("the guess was right"),
    }

    let error: Error = "S?".parse::<Grid>().unwrap_err();
    assert_eq!(
        (error.kind(), error.line(), error.column()),
        (ErrorKind::UnknownGlyph, Some(1), Some(2))
    );
    Ok(())
}

#[test]
fn grids() -> Outcome {
    let mut grid = Grid::new(2, 3)?;
    grid.set_tile((0, 1), Tile::Arrow(Direction::Up.opposite()))?;
    grid.set_thin_wall((1, 1), Direction::Left, true)?;
    grid.set_start((0, 0))?;
    grid.set_goal((1, 2), true)?;
    grid.set_mark((1, 0), Some('k'))?;
    assert_eq!((grid.rows(), grid.cols(), grid.positions().count()), (2, 3, 6));
    assert_eq!(grid.tile((0, 1)), Tile::Arrow(Direction::Down));
    assert!(
        grid.contains((1, 2))
            && grid.is_goal((1, 2))
            && grid.has_thin_wall((1, 0), Direction::Right)
    );
    assert_eq!(grid.neighbor((0, 0), Direction::Down), grid.find_mark('k'));
    assert_eq!((grid.mark((1, 0)), grid.marked().len(), grid.goals().len()), (Some('k'), 1, 1));
    assert_eq!(grid.turned()?.mirrored()?.canonical()?, grid.canonical()?);
    grid.clear_start();
    assert_eq!(grid.start(), None);

    let Pos { row, col } = Pos::new(1, 2).offset(-1, 1).unwrap();
    assert_eq!(Pos { row, col }.manhattan(Pos::default()), 3);
    assert_eq!(
        Direction::ALL.map(|way| format!("{way}{}", Compass::from(way))),
        ["ds", "lw", "re", "un"]
    );
    assert_eq!(Compass::ALL.map(|point| point.to_string()).join(" "), "e n ne nw s se sw w");
    assert_eq!("G..\n.#S".parse::<Grid>()?.canonical()?.to_string(), "..G\nS#.");

    let slide: Slide = Slide::simulate(&".._.".parse()?, (0, 0), Direction::Right)?;
    assert_eq!((slide.halt(), slide.distance(), slide.cells().len()), (Halt::Stop, 2, 2));
    assert_eq!(slide.destination(), Some(Pos::new(0, 2)));
    Ok(())
}

#[derive(Clone, PartialEq, Eq, Hash)]
struct Tired(Pos, bool);

impl State for Tired {
    const VARIANTS: usize = 2;

    fn pos(&self) -> Pos {
        self.0
    }

    fn variant(&self) -> usize {
        self.1.into()
    }
}

/// Every second step costs 2. It overrides every public method.
struct Limp;

impl Movement for Limp {
    type State = Tired;
    type Move = ();
    type Cost = u64;

    fn moves(&self, grid: &Grid, from: &Tired, mut emit: impl FnMut((), Tired, u64)) {
        Step::new()
            .moves(grid, &from.0, |_, to, _| emit((), Tired(to, !from.1), 1 + u64::from(from.1)));
    }

    fn lower_bound(&self, _: &Grid, from: &Tired, goal: Pos) -> u64 {
        from.0.manhattan(goal) as u64
    }

    fn trace(&self, _: &Grid, _: &Tired, _: &(), to: &Tired, mut visit: impl FnMut(Pos)) {
        visit(to.0);
    }

    fn turns_back(&self, left: &Tired, _: &Tired, next: &Tired) -> bool {
        left.0 == next.0
    }
}

#[test]
fn rules() -> Outcome {
    fn across<M: Movement>(rule: M, start: impl Into<M::State>) -> M::Cost {
        Searcher::new(rule).distance(&Grid::new(3, 4).unwrap(), start, (2, 3)).unwrap().unwrap()
    }
    let steer = Steer::new().turn_cost(10).min_run(2).max_run(3).u_turns(true).weights(|_| 2);
    let heading = Pose::new((0, 0), Direction::Left);
    assert_eq!(heading.facing(), Some(Direction::Left));
    let costs = [
        across(Roll::new(), (0, 0)),
        across(Roll::default().minimize(Minimize::Moves), (0, 0)),
        across(&Step::new(), (0, 0)),
        across(Weighted::new(|_| 3), (0, 0)),
        across(Leap::king(), (0, 0)),
        across(Leap::knight(), (0, 2)),
        across(Leap::new([Offset { rows: 2, cols: 3 }, (0, 1).into()]), (0, 0)),
        across(Steer::fewest_turns(), (0, 0)),
        across(steer, heading),
        across(Limp, Tired(Pos::new(0, 0), false)),
    ];
    assert_eq!(costs, [5, 2, 5, 15, 3, 1, 1, 1, 30, 7]);

    let length: Octile = across(Step8::new().corner_cutting(CornerCutting::Always), (0, 0));
    assert_eq!((length.straight(), length.diagonal(), length.to_f64() as u8), (1, 2, 3));
    assert_eq!(Cost::checked_add(Octile::ZERO, length), Some(Octile::new(1, 2)));
    Ok(())
}

#[test]
fn queries() -> Outcome {
    let (grid, mut searcher): (Grid, Searcher<Step>) = ("S..\n.#G".parse()?, Searcher::default());
    let _: &Step = searcher.rule();
    let route: Route = searcher.route(&grid, (0, 0), (1, 2))?.unwrap();
    assert_eq!((route.cost(), route.to_string(), route.reaches_goal()), (3, "rrd".into(), true));
    assert_eq!((route.moves().len(), route.stops(), route.end().col), (3, route.cells(), 2));

    let everything: Query = Query::from_starts([(0, 0), (1, 0)]).goal((1, 1)).goals([(1, 1)]);
    let everything = everything.nearest().alphabetical().max_cost(9).budget(99).state_limit(99);
    assert_eq!(searcher.solve(&grid, &everything)?.unwrap().cost(), 0);
    let by_test = Query::from_start((0, 0)).goal_where(|pos: &Pos| pos.col == 2);
    assert_eq!(searcher.solve(&grid, &by_test)?.unwrap().cost(), 2);

    let costs: CostField = searcher.cost_field(&grid, &Query::default())?;
    assert_eq!(
        (costs.cost((0, 2)), costs.cell_cost((0, 2)), costs.states().len()),
        (Some(2), Some(2), 5)
    );
    let flow: FlowField = searcher.flow_field(&grid, &Query::from_anywhere())?;
    assert_eq!((flow.covers((1, 0)), flow.cost((1, 0))), (true, Some(4)));
    assert_eq!(
        (flow.best_move((1, 0)), flow.next_state((1, 0))),
        (Some(Direction::Up), grid.start())
    );
    Ok(())
}

#[test]
fn analysis() -> Outcome {
    let grid: Grid = ".S.#\n.G.#".parse()?;
    let level: Audit<Roll> = audit(Roll::new(), &grid, &Query::new())?;
    let count: RouteCount = level.route_count();
    assert_eq!(
        (level.is_solvable(), level.cost(), count.exact(), count.at_least()),
        (true, Some(1), Some(1), 1)
    );
    assert_eq!(
        (level.states().len(), level.traps().count(), level.untouched_cells().count()),
        (6, 4, 0)
    );
    assert_eq!((level.on_every_route().len(), level.on_every_optimal_route().len()), (2, 2));
    assert_eq!(level.route_to((0, 0))?.unwrap().to_string(), "l");
    assert_eq!(level.hint((0, 1))?, Hint::Moves(vec![Direction::Down]));
    assert_eq!((level.hint((1, 1))?, level.hint((0, 0))?), (Hint::Arrived, Hint::Stuck));
    assert_eq!(level.spare_walls()?, [(0, 3), (1, 3)].map(|cell| Wall::Cell(cell.into())));

    let best: Route = level.optimal_routes().next().unwrap()?;
    let decisions: Vec<Decision> = level.decisions_on(&best)?;
    assert_eq!(decisions, level.branches().unwrap().decisions());
    let (decision, choice): (_, &Choice) = (&decisions[0], &decisions[0].choices()[0]);
    assert_eq!((decision.index(), Some(*decision.state())), (0, grid.start()));
    assert_eq!(choice.outlook() == Outlook::Best, *choice.via() == Direction::Down);
    assert_eq!(choice.outlook() == Outlook::Fatal, !grid.is_goal(*choice.to()));

    let grade: Grade = level.grade(&[Direction::Up])?;
    assert_eq!(grade.verdict(), Verdict::Illegal { index: 0, reason: Refusal::Wall });
    assert_eq!((grade.first_mistake(), grade.route().cost()), (Some(0), 0));

    let found: Branches = branches(Step::new(), &grid, &Query::new())?.unwrap();
    assert_eq!((found.decisions_min(), found.decisions_max()), (1, 1));
    assert_eq!((found.route().cost(), found.route_count().to_string()), (1, "1".into()));
    let plan: FloorPlan = floor_plan(&grid)?;
    assert_eq!([plan.dead_ends(), plan.junctions(), plan.loops(), plan.regions()], [0, 2, 2, 1]);
    assert!(
        !plan.is_perfect() && audit(Step::new(), &grid, &Query::new())?.floor_plan() == Some(&plan)
    );
    Ok(())
}

#[test]
fn formats() -> Outcome {
    fn count<V: Bearing>(answer: &str) -> usize {
        read_moves::<V>(answer).unwrap().len()
    }
    assert_eq!((count::<Direction>("LDRU"), count::<Compass>("n ne")), (4, 2));

    let reader = Reader::default().solid_ids([0]).empty_ids([7]).dialect(Dialect::Tiles);
    let reader = reader.spaced(true).cell_size(1).threshold(99).mark_openings(true);
    let maze: Parsed = reader.read(b"3,7,3\n3,7,3")?;
    assert_eq!(maze.grid().rows(), 2);
    assert_eq!(
        (maze.dialect(), maze.into_grid().to_text()?),
        (Dialect::Tiles, "#S#\n#G#\n".into())
    );

    let LuckCase { grid, guess, .. } = read_luck_cases("1\n1 2\nM*\n0")?.remove(0);
    assert_eq!(count_luck(&grid, guess)?, Luck::Impressed);
    let Scenario { bucket, map, rows, cols, start, goal, length, .. } =
        read_scenarios("version 1\n4 a.map 3 2 0 1 2 1 2.0")?.remove(0);
    assert_eq!((bucket, map.as_str(), rows, cols, length), (4, "a.map", 2, 3, 2.0));

    let (board, track): (_, Track) = (Grid::new(rows, cols)?, [start, goal].into_iter().collect());
    let drawing = Drawing::new(&board).route(&track).decisions([start]).traps([goal]).title("Map");
    assert!(drawing.to_text()?.contains("Map") && drawing.to_svg()?.contains("Map"));
    #[cfg(feature = "png")]
    assert_eq!(Reader::new().read(drawing.to_png()?)?.dialect(), Dialect::Picture);
    Ok(())
}

const _LIMITS_ONLY_RISE: () = {
    assert!(limits::MAX_SIDE >= 1 << 20 && limits::MAX_CELLS >= 1 << 30);
    assert!(limits::MAX_INPUT_BYTES >= i32::MAX as usize && limits::MAX_NESTING >= 2);
    assert!(limits::MAX_PIXELS >= 1 << 30 && limits::DEFAULT_STATES >= 1 << 23);
    assert!(limits::MAX_STATES >= i32::MAX as usize);
};

fn _the_traits_of_each_type() {
    fn shared<T: Clone + Debug + Send + Sync + 'static>() {}
    fn value<T: Copy + Debug + Eq + Hash + Send + Sync>() {}
    fn key<T: Clone + Eq + Hash + Display>() {}
    fn error<T: StdError + Clone + Send + Sync + 'static>() {}
    shared::<(Grid, Searcher<Roll>, Searcher<Step8>, Searcher<Leap>, Searcher<Steer>, Query)>();
    shared::<(Route, CostField, FlowField, Audit<Step>, Branches, Grade, Hint, Reader, Parsed)>();
    value::<(Pos, Direction, Compass, Offset, Tile, Octile, Luck, Halt, Refusal, ErrorKind)>();
    value::<(Minimize, CornerCutting, Outlook, Verdict, RouteCount, Wall, Glyph, Dialect)>();
    key::<Grid>();
    error::<Error>();
}

#[cfg(feature = "parallel")]
#[test]
fn batches() -> Outcome {
    use mazeroll::batch;

    let grid: Grid = "S.G".parse()?;
    assert_eq!(batch::distances(Step::new(), &grid, &[((0, 0), (0, 1))]).remove(0)?, Some(1));
    assert_eq!(batch::routes(Step::new(), &grid, &[Query::new()]).remove(0)?.unwrap().cost(), 2);
    assert_eq!(batch::audits(Step::new(), &[grid], &Query::new()).remove(0)?.cost(), Some(2));
    Ok(())
}

#[cfg(feature = "generate")]
mod generate {
    use mazeroll::generate::{IceOrder, Layout, Level, Levels, MazeOrder, Order};

    use super::*;

    #[test]
    fn orders() -> Outcome {
        let maze = MazeOrder::new(9, 9).decisions(1).moves(4..).attempts(500);
        assert_eq!(count_luck(&maze.level(1, 0)?, 1)?, Luck::Impressed);

        let ice = IceOrder::new(5, 5).moves(3..=4).walls(3).unique(true).no_traps(true);
        let ice = ice.goal_stops(true).hardest(true).attempts(5000);
        let mut levels: Levels = (&ice as &dyn Order).levels(1, 1);
        let Level { index, grid, .. } = levels.next().unwrap()?;
        assert!(matches!(audit(ice.rule(), &grid, &Query::new())?.cost(), Some(3..=4)));
        assert_eq!(ice.level(1, index)?, grid);
        Ok(())
    }

    #[test]
    fn plain_mazes_keep_their_output() -> Outcome {
        let layouts = [Layout::Backtracker, Layout::Wilson, Layout::Kruskal];
        let orders = layouts.into_iter().flat_map(|layout| [(layout, 0), (layout, 60)]);
        let mut mazes = String::new();
        for (layout, braid) in orders.chain([(Layout::RandomWalls(30), 0)]) {
            for (rows, cols, seed, index) in [(9, 21, 1, 0), (4, 12, u64::MAX, 0)] {
                let order = MazeOrder::new(rows, cols).layout(layout).braid(braid);
                mazes += &(order.level(seed, index)?.to_text()? + "\n");
            }
        }
        assert_eq!(mazes, include_str!("data/stored/0.1-mazes.txt"));
        Ok(())
    }
}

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
    assert_eq!(include_str!("data/stored/0.1-glyphs.txt").parse::<Grid>()?, glyphs);

    let mut thin = built(2, 3, &[((0, 2), Tile::Stop), ((1, 0), Tile::Wall)])?;
    for (cell, side) in
        [((0, 0), Direction::Down), ((0, 1), Direction::Right), ((1, 0), Direction::Right)]
    {
        thin.set_thin_wall(cell, side, true)?;
    }
    thin.set_goal((1, 2), true)?;
    assert_eq!(include_str!("data/stored/0.1-thin-walls.txt").parse::<Grid>()?, thin);

    let mut marks = built(2, 4, &[((1, 0), Tile::Wall)])?;
    marks.set_goal((1, 3), true)?;
    marks.set_mark((0, 1), Some('k')).and(marks.set_mark((0, 3), Some('K')))?;
    let reader = Reader::new().legend("kK", Glyph::Mark);
    assert_eq!(reader.read(include_str!("data/stored/0.1-marks.txt"))?.into_grid(), marks);
    assert_eq!(reader.read(marks.to_text_for(&reader)?)?.into_grid(), marks);
    Ok(())
}

#[cfg(feature = "serde")]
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
    assert_eq!(serde_json::from_str::<Grid>(include_str!("data/stored/0.1-serde.json"))?, grid);
    assert_eq!(serde_json::from_str::<Grid>(&serde_json::to_string(&grid)?)?, grid);
    Ok(())
}

/// Asks one question of `0.1-budgets.txt`, with one of its limits.
fn ask_within<M: Movement<State: From<Pos>, Move: Ord>>(
    rule: M,
    question: &str,
    grid: &Grid,
    query: Query<M::State, M::Move, M::Cost>,
) -> Result<(), Error> {
    let mut searcher = Searcher::new(&rule);
    match question {
        "route" => searcher.solve(grid, &query).map(drop),
        "nearest" => searcher.solve(grid, &query.nearest()).map(drop),
        "alphabetical" => searcher.solve(grid, &query.alphabetical()).map(drop),
        "costs" => searcher.cost_field(grid, &query).map(drop),
        "flow" => searcher.flow_field(grid, &query).map(drop),
        "branches" => branches(&rule, grid, &query).map(drop),
        _ => audit(&rule, grid, &query).map(drop),
    }
}

/// A line holds a grid, with `/` between rows, or else a rule and a question on the last grid, and
/// the least budget and the least state limit within which release 0.1 answered it.
#[test]
fn limits_that_were_enough_still_are() -> Outcome {
    fn check<M>(rule: M, question: &str, grid: &Grid, budget: u64, states: usize) -> Outcome
    where
        M: Movement<State: From<Pos>, Move: Ord>,
    {
        ask_within(&rule, question, grid, Query::new().budget(budget))?;
        Ok(ask_within(&rule, question, grid, Query::new().state_limit(states))?)
    }

    let mut grid = Grid::new(1, 1)?;
    for line in include_str!("data/stored/0.1-budgets.txt").lines() {
        let [rule, question, budget, states] = Vec::from_iter(line.split(' '))[..] else {
            grid = Grid::from_lines(line.split('/'))?;
            continue;
        };
        let (budget, states) = (budget.parse()?, states.parse()?);
        let weight = |pos: Pos| 1 + (pos.row * 7 + pos.col * 3) as u32 % 5;
        let outcome = match rule {
            "roll" => check(Roll::new(), question, &grid, budget, states),
            "step" => check(Step::new(), question, &grid, budget, states),
            "step8" => check(Step8::new(), question, &grid, budget, states),
            "weighted" => check(Weighted::new(weight), question, &grid, budget, states),
            "knight" => check(Leap::knight(), question, &grid, budget, states),
            _ => check(Steer::new().turn_cost(2).max_run(4), question, &grid, budget, states),
        };
        outcome.map_err(|error| format!("{line} on {grid:?}: {error}"))?;
    }
    Ok(())
}

#[test]
fn a_refusal_can_be_cast_to_a_number() {
    assert_eq!([Refusal::Wall as usize, Refusal::NotOffered as usize], [0, 6]);
}

#[cfg(feature = "serde")]
#[test]
fn the_stored_routes_open_whole() -> Outcome {
    type Stored = (Route, Route<Pos, Compass, Octile>, Route<Pose>, Route<Pos, Offset>, Vec<Tile>);
    let (rolled, walked, steered, leapt, tiles): Stored =
        serde_json::from_str(include_str!("data/stored/routes-1.json"))?;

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
    assert_eq!(Searcher::new(driver).solve(&grid, &Query::new().alphabetical())?, Some(steered));
    assert_eq!(Searcher::new(Leap::knight()).solve(&grid, &Query::new())?, Some(leapt));
    let portal = Tile::Portal(Pos::new(1, 2));
    assert_eq!(
        tiles,
        [Tile::Open, Tile::Wall, Tile::Stop, Tile::Pit, Tile::Arrow(Direction::Up), portal]
    );
    Ok(())
}

// ---- The second release: everything public that was added after the programs above. ----

#[path = "released/second/mod.rs"]
mod second;
