//! Batches give the same results on any number of threads.

use mazeroll::{Query, Roll, Searcher, Step8, audit, batch};

use crate::support::{for_all, maps};

fn on_threads<T: Send>(threads: usize, work: impl FnOnce() -> T + Send) -> T {
    rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(work)
}

fn shown(results: impl std::fmt::Debug) -> String {
    format!("{results:?}")
}

#[test]
fn batches_match_one_question_at_a_time() {
    for_all(12, maps::plain(), |mut map| {
        let grid = map.grid();
        let ends = Vec::from_iter((0..40).map(|_| (map.any_cell(), map.any_cell())));
        let queries =
            Vec::from_iter(ends.iter().map(|&(start, goal)| Query::from_start(start).goal(goal)));
        let grids = [grid.clone(), grid.turned().unwrap(), mazeroll::Grid::new(1, 1).unwrap()];

        let distances = shown(Vec::from_iter(
            ends.iter()
                .map(|&(start, goal)| Searcher::new(Roll::new()).distance(&grid, start, goal)),
        ));
        let routes = shown(Vec::from_iter(
            queries.iter().map(|query| Searcher::new(Step8::new()).solve(&grid, query)),
        ));
        let audits = shown(grids.each_ref().map(|grid| audit(Roll::new(), grid, &Query::new())));
        for threads in [1, 2, 5] {
            assert_eq!(
                shown(on_threads(threads, || batch::distances(Roll::new(), &grid, &ends))),
                distances
            );
            assert_eq!(
                shown(on_threads(threads, || batch::routes(Step8::new(), &grid, &queries))),
                routes
            );
            assert_eq!(
                shown(on_threads(threads, || batch::audits(Roll::new(), &grids, &Query::new()))),
                audits
            );
        }
    });
}

#[cfg(feature = "generate")]
#[test]
fn generated_batches_do_not_depend_on_the_threads() {
    use mazeroll::generate::{IceOrder, Order};

    let levels = |threads| {
        on_threads(threads, || shown(Vec::from_iter(IceOrder::new(3, 3).moves(3..).levels(5, 60))))
    };
    assert!(levels(1) == levels(2) && levels(1) == levels(7));
}
