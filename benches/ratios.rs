//! Prints the table of ratios in `docs/benchmarks.md`. An argument keeps only the rows whose
//! `group/workload` holds it; `|` parts alternatives.

mod support;

use std::time::{Duration, Instant};

use support::catalog::{Side, Workload};

const LEAST_ROUNDS: usize = 5;
const LEAST_TIME: Duration = Duration::from_secs(2);

/// A baseline that takes longer than this is timed only once.
const PATIENCE: Duration = Duration::from_secs(5);

fn time(side: &mut Side) -> Duration {
    side.run().1
}

/// The sides take turns, so both meet the same noise, and the best time of each counts.
fn measure(workload: &mut Workload) -> (Duration, Duration, &'static str) {
    let mut sides = Vec::from_iter(workload.baselines.iter_mut().map(|side| (time(side), side)));
    let began = Instant::now();
    let mut ours = Duration::MAX;
    let mut rounds = 0;
    while rounds < LEAST_ROUNDS || began.elapsed() < LEAST_TIME {
        ours = ours.min(time(&mut workload.ours));
        // A baseline that takes twice as long as another will not turn out the fastest.
        let fastest = sides.iter().map(|&(best, _)| best).min().unwrap();
        sides.retain(|&(best, _)| best < 2 * fastest);
        for (best, side) in sides.iter_mut().filter(|(best, _)| *best < PATIENCE) {
            *best = time(side).min(*best);
        }
        rounds += 1;
    }
    let (theirs, side) = sides.into_iter().min_by_key(|&(best, _)| best).unwrap();
    (ours, theirs, side.name)
}

fn shown(ratio: f64) -> String {
    let decimals = match ratio {
        ..3.0 => 2,
        3.0..30.0 => 1,
        _ => 0,
    };
    format!("{ratio:.decimals$}×")
}

fn main() {
    let filter =
        std::env::args().skip(1).find(|argument| !argument.starts_with('-')).unwrap_or_default();
    println!(
        "| Group | Workload | Ours, a query | Baseline | Its time | Ratio |\n|---|---|--:|---|--:|--:|"
    );
    let mut ratios = Vec::new();
    for mut workload in support::workloads(&filter) {
        let queries = workload.ours.run().0.len() as u32;
        let (ours, theirs, baseline) = measure(&mut workload);
        let Workload { group, name, .. } = workload;
        let ratio = theirs.div_duration_f64(ours);
        println!(
            "| {group} | {name} | {:.1?} | {baseline} | {:.1?} | {} |",
            ours / queries,
            theirs / queries,
            shown(ratio)
        );
        ratios.push((group, ratio));
    }

    println!("\n| Group | Geometric mean |\n|---|--:|");
    for rows in ratios.chunk_by(|a, b| a.0 == b.0) {
        let (group, _) = rows[0];
        // Ratios of growth compare no two ways of doing one job, so their mean says nothing.
        if rows.len() == 1 || group.starts_with("ten times") {
            continue;
        }
        let mean = rows.iter().map(|(_, ratio)| ratio.ln()).sum::<f64>() / rows.len() as f64;
        println!("| {group} | {} |", shown(mean.exp()));
    }
}
