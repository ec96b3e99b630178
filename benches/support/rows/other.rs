//! Threads, a flow field, and building a grid.

use std::rc::Rc;

use mazeroll::{Grid, Pos, Query, Searcher, Step};

use crate::support::baselines::Flat;
use crate::support::catalog::{Catalog, Side, side};
use crate::support::maps::{self, Dice};
use crate::support::sides::length;

pub fn add(catalog: &mut Catalog) {
    #[cfg(feature = "parallel")]
    catalog.race("batch on two threads", "1024² at 20%", batch);
    catalog.race("flow field for 500 units", "Step, 1024² at 20%", flow);
    catalog.race("building a grid", "1024² from a closure", building);
}

#[cfg(feature = "parallel")]
fn batch() -> Vec<Side> {
    let grid = maps::random_walls(1024, 20);
    let queries = maps::roll_queries(&grid, 200, maps::Goal::Reachable);
    let on_threads = |name, threads| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        let grid = grid.clone();
        let queries = queries.clone();
        side(name, move || {
            pool.install(|| mazeroll::batch::distances(mazeroll::Roll::new(), &grid, &queries))
                .into_iter()
                .map(length)
                .collect()
        })
    };
    vec![on_threads("two threads", 2), on_threads("one thread", 1)]
}

fn flow() -> Vec<Side> {
    let grid = maps::level(1024, 20);
    let mut searcher = Searcher::new(Step::new());
    let flat = Flat::new(&grid, 1);
    let (_, goal) = maps::marked_ends(&grid);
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
    let ours = is_wall.clone();
    let theirs = is_wall;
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
