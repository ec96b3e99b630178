//! The workloads that need no files.

use std::rc::Rc;

use mazeroll::{
    Grid, Luck, Movement, Pos, Query, Roll, Searcher, Step, audit, count_luck, decision_count,
    roll_distance,
};

use super::baselines::{Ends, Flat, KNIGHT, fewest_leaps};
use super::corpus::four_ways;
use super::maps::{self, Dice};
use super::{Catalog, Side, each, side};

pub fn add(catalog: &mut Catalog) {
    for (size, percent, count) in [(100, 20, 400), (1024, 1, 40), (1024, 5, 40), (1024, 20, 40)] {
        catalog.add("roll, reachable", format!("{size}² at {percent}%"), move || {
            rolls(maps::random_walls(size, percent), count, true)
        });
    }
    for percent in [1, 5, 20] {
        catalog.add("roll, unreachable", format!("1024² at {percent}%"), move || {
            rolls(maps::random_walls(1024, percent), 20, false)
        });
    }
    for (size, kind, count) in [(99, "winding", 400), (1023, "winding", 40), (1023, "bushy", 40)] {
        catalog.add("count luck", format!("{size}² {kind}"), move || {
            decisions(maps::maze(size, kind == "bushy"), count)
        });
    }
    for percent in [1, 3, 30] {
        catalog.add("Step, generated", format!("512² at {percent}%"), move || {
            steps(maps::random_walls(512, percent))
        });
    }
    catalog.add("worked examples", "rolling", worked_roll);
    catalog.add("worked examples", "forest", worked_forest);
    catalog.add("user's knight", "512² at 20%", knight::<false>);
    catalog.add("user's knight, with a bound", "512² at 20%", knight::<true>);
    #[cfg(feature = "parallel")]
    catalog.add("batch on two threads", "1024² at 20%", batch);
    catalog.add("flow field for 500 units", "step, 1024² at 20%", flow);
    catalog.add("building a grid", "1024² from a closure", building);
    for percent in [1, 20] {
        catalog.add(
            "audit against a cost field",
            format!("roll, 1024² at {percent}%"),
            move || audit_and_field(Roll::new(), percent),
        );
    }
    catalog.add("audit against a cost field", "step, 1024² at 20%", || {
        audit_and_field(Step::new(), 20)
    });
    catalog.add("audit against ten times the cells", "roll at 20%", || audit_growth(Roll::new()));
    catalog.add("audit against ten times the cells", "step at 20%", || audit_growth(Step::new()));
}

pub fn length(cost: Result<Option<u64>, mazeroll::Error>) -> Option<f64> {
    cost.unwrap().map(|cost| cost as f64)
}

fn roll_queries(grid: &Grid, count: usize, is_reachable: bool) -> Vec<Ends> {
    let mut dice = Dice::new(0);
    let queries = std::iter::repeat_with(|| (dice.open_cell(grid), dice.halting_cell(grid)));
    queries
        .filter(|&(start, goal)| {
            roll_distance(grid, start, goal).unwrap().is_some() == is_reachable
        })
        .take(count)
        .collect()
}

fn roll_sides(grid: Grid, queries: &[Ends]) -> Vec<Side> {
    let (guided, unguided) = (Flat::new(&grid, 1), Flat::new(&grid, 1));
    vec![
        each("roll_distance", queries, move |(start, goal)| {
            length(roll_distance(&grid, start, goal))
        }),
        each("astar", queries, move |ends| guided.roll::<false>(ends, true)),
        each("dijkstra", queries, move |ends| unguided.roll::<false>(ends, false)),
    ]
}

fn rolls(grid: Grid, count: usize, is_reachable: bool) -> Vec<Side> {
    let queries = roll_queries(&grid, count, is_reachable);
    roll_sides(grid, &queries)
}

fn decisions(grid: Grid, count: usize) -> Vec<Side> {
    let (queries, flat) = (Dice::new(0).pairs(&grid, count), Flat::new(&grid, 1));
    vec![
        each("decision_count", &queries, move |(start, goal)| {
            decision_count(&grid, start, goal).unwrap().map(|count| count as f64)
        }),
        each("array BFS", &queries, move |ends| flat.decisions_by_array_bfs(ends)),
    ]
}

fn steps(grid: Grid) -> Vec<Side> {
    let mut searcher = Searcher::new(Step::new());
    let mut queries = Dice::new(0).pairs(&grid, 100);
    queries.retain(|&(start, goal)| searcher.distance(&grid, start, goal).unwrap().is_some());
    four_ways(grid, queries)
}

fn marked_ends(grid: &Grid) -> Ends {
    (grid.start().unwrap(), grid.goals().next().unwrap())
}

fn worked_roll() -> Vec<Side> {
    let grid = Grid::from_lines(["..#.S", ".....", "...#.", "##.##", "....G"]).unwrap();
    let queries = [marked_ends(&grid); 1000];
    roll_sides(grid, &queries)
}

fn worked_forest() -> Vec<Side> {
    let grid =
        Grid::from_lines([".X.X......X", ".X*.X.XXX.X", ".XX.X.XM...", "......XXXX."]).unwrap();
    let (queries, flat) = ([marked_ends(&grid); 1000], Flat::new(&grid, 1));
    vec![
        each("count_luck", &[3; 1000], move |guess| {
            (count_luck(&grid, guess).unwrap() == Luck::Impressed).then_some(3.0)
        }),
        each("bfs", &queries, move |ends| flat.decisions_on_bfs(ends)),
    ]
}

/// Written as a user would, against the public API.
struct Knight<const GUIDED: bool>;

impl<const GUIDED: bool> Movement for Knight<GUIDED> {
    type State = Pos;
    type Move = ();
    type Cost = u64;

    fn moves(&self, grid: &Grid, from: &Pos, mut emit: impl FnMut((), Pos, u64)) {
        for (rows, cols) in KNIGHT {
            let to =
                Pos::new(from.row.wrapping_add_signed(rows), from.col.wrapping_add_signed(cols));
            if grid.is_open(to) {
                emit((), to, 1);
            }
        }
    }

    fn lower_bound(&self, _: &Grid, from: &Pos, goal: Pos) -> u64 {
        let gaps = [from.row.abs_diff(goal.row) as u32, from.col.abs_diff(goal.col) as u32];
        if GUIDED { fewest_leaps(gaps).into() } else { 0 }
    }
}

fn knight<const GUIDED: bool>() -> Vec<Side> {
    let grid = maps::random_walls(512, 20);
    let (queries, flat, mut searcher) =
        (Dice::new(0).pairs(&grid, 30), Flat::new(&grid, 2), Searcher::new(Knight::<GUIDED>));
    vec![
        each("Searcher", &queries, move |(start, goal)| {
            length(searcher.distance(&grid, start, goal))
        }),
        each(if GUIDED { "astar" } else { "bfs" }, &queries, move |ends| flat.knight(ends, GUIDED)),
    ]
}

#[cfg(feature = "parallel")]
fn batch() -> Vec<Side> {
    let grid = maps::random_walls(1024, 20);
    let queries = roll_queries(&grid, 200, true);
    let on_threads = |name, threads| {
        let (pool, grid, queries) = (
            rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap(),
            grid.clone(),
            queries.clone(),
        );
        side(name, move || {
            pool.install(|| mazeroll::batch::distances(Roll::new(), &grid, &queries))
                .into_iter()
                .map(length)
                .collect()
        })
    };
    vec![on_threads("two threads", 2), on_threads("one thread", 1)]
}

fn flow() -> Vec<Side> {
    let (grid, mut searcher) = (level(1024, 20), Searcher::new(Step::new()));
    let (flat, (_, goal)) = (Flat::new(&grid, 1), marked_ends(&grid));
    let ours = Vec::from_iter(Dice::new(0).pairs(&grid, 500).into_iter().map(|(start, _)| start));
    let theirs = ours.clone();
    vec![
        side("flow_field", move || {
            let field = searcher.flow_field(&grid, &Query::from_anywhere()).unwrap();
            ours.iter().map(|&unit| length(Ok(field.cost(unit)))).collect()
        }),
        side("array BFS", move || flat.field_by_array_bfs(&theirs, goal)),
    ]
}

fn building() -> Vec<Side> {
    let source = maps::random_walls(1024, 20);
    let walls = Rc::new(Vec::from_iter(source.positions().map(|pos| !source.is_open(pos))));
    let is_wall = move |pos: Pos| walls[pos.row * 1024 + pos.col];
    let (ours, theirs) = (is_wall.clone(), is_wall);
    let padded = move || {
        let mut open = vec![false; 1026 * 1026];
        for (row, line) in open.chunks_mut(1026).skip(1).take(1024).enumerate() {
            line[1..1025]
                .iter_mut()
                .enumerate()
                .for_each(|(col, cell)| *cell = !theirs(Pos::new(row, col)));
        }
        vec![std::hint::black_box(open)[1027].then_some(0.0)]
    };
    vec![
        side("Grid::from_fn", move || {
            vec![Grid::from_fn(1024, 1024, &ours).unwrap().is_open((0, 0)).then_some(0.0)]
        }),
        side("padded Vec<bool>", padded),
    ]
}

/// A level whose ends lie near opposite corners, so that its routes span it.
fn level(size: usize, percent: usize) -> Grid {
    let (mut grid, mut dice) = (maps::random_walls(size, percent), Dice::new(0));
    let ends = std::iter::repeat_with(|| (dice.open_cell(&grid), dice.halting_cell(&grid)));
    let mut far = ends.filter(|&(start, goal)| start.manhattan(goal) > size * 3 / 2);
    let (start, goal) =
        far.find(|&(start, goal)| roll_distance(&grid, start, goal).unwrap().is_some()).unwrap();
    grid.set_start(start).and(grid.set_goal(goal, true)).unwrap();
    grid
}

trait Audited: Movement<State = Pos, Cost = u64> + Clone + 'static {}
impl<M: Movement<State = Pos, Cost = u64> + Clone + 'static> Audited for M {}

fn audit_side(name: &'static str, rule: impl Audited, grid: Grid) -> Side {
    side(name, move || vec![length(audit(&rule, &grid, &Query::new()).map(|level| level.cost()))])
}

fn audit_and_field(rule: impl Audited, percent: usize) -> Vec<Side> {
    let (grid, mut searcher) = (level(1024, percent), Searcher::new(rule.clone()));
    let audit = audit_side("audit", rule, grid.clone());
    vec![
        audit,
        side("cost field", move || {
            vec![Some(searcher.cost_field(&grid, &Query::new()).unwrap().states().len() as f64)]
        }),
    ]
}

fn audit_growth(rule: impl Audited) -> Vec<Side> {
    vec![
        audit_side("1024²", rule.clone(), level(1024, 20)),
        audit_side("3238²", rule, level(3238, 20)),
    ]
}
