//! Batches give the same results on any number of threads.

use mazeroll::{Audit, Error, Grid, Query, Roll, Searcher, Step8, audit, batch};

use crate::support::{SOLVABLE_OR_NOT, for_all_covering, maps};

fn on_threads<T: Send>(threads: usize, work: impl FnOnce() -> T + Send) -> T {
    rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(work)
}

fn shown(results: impl std::fmt::Debug) -> String {
    format!("{results:?}")
}

/// An audit's own `Debug` leaves out most of what it knows.
fn figures(audits: impl IntoIterator<Item = Result<Audit<Roll>, Error>>) -> String {
    let of_level = |level: Audit<Roll>| {
        let [states, traps] = [Vec::from_iter(level.states()), Vec::from_iter(level.traps())];
        let route = level.branches().map(|found| found.route());
        shown((level.cost(), level.route_count(), route, states, traps))
    };
    shown(Vec::from_iter(audits.into_iter().map(|level| level.map(of_level))))
}

#[test]
fn batches_match_one_question_at_a_time() {
    for_all_covering(12, maps::plain(), SOLVABLE_OR_NOT, |mut map| {
        let grid = map.grid();
        let ends = Vec::from_iter((0..40).map(|_| (map.any_cell(), map.any_cell())));
        let queries =
            Vec::from_iter(ends.iter().map(|&(start, goal)| Query::from_start(start).goal(goal)));
        // The grid in the middle has no start, and its error must keep its place.
        let grids = [grid.clone(), Grid::new(1, 1).unwrap(), grid.turned().unwrap()];

        let distances = shown(Vec::from_iter(
            ends.iter()
                .map(|&(start, goal)| Searcher::new(Roll::new()).distance(&grid, start, goal)),
        ));
        let routes = shown(Vec::from_iter(
            queries.iter().map(|query| Searcher::new(Step8::new()).solve(&grid, query)),
        ));
        let audits = grids.each_ref().map(|grid| audit(Roll::new(), grid, &Query::new()));
        assert_eq!(audits.each_ref().map(Result::is_ok), [true, false, true]);
        let is_solvable = audits[0].as_ref().is_ok_and(Audit::is_solvable);
        let audits = figures(audits);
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
                figures(on_threads(threads, || batch::audits(Roll::new(), &grids, &Query::new()))),
                audits
            );
        }
        is_solvable
    });
}

#[cfg(feature = "generate")]
#[test]
fn generated_batches_do_not_depend_on_the_threads() {
    use mazeroll::generate::{IceOrder, Order};

    let levels = |threads| {
        let order = IceOrder::new(3, 3).moves(3..);
        let levels = on_threads(threads, || Vec::from_iter(order.levels(5, 60)));
        assert!(levels.iter().flatten().count() > 7, "{levels:?}");
        shown(levels)
    };
    assert!(levels(1) == levels(2) && levels(1) == levels(7));
}
