//! Every workload beside its baselines, with criterion's statistics.

mod support;

use criterion::{Criterion, SamplingMode, criterion_group, criterion_main};

fn workloads(criterion: &mut Criterion) {
    for workload in support::workloads("") {
        let mut group = criterion.benchmark_group(format!("{}/{}", workload.group, workload.name));
        group.sample_size(10).sampling_mode(SamplingMode::Flat);
        for mut side in std::iter::once(workload.ours).chain(workload.baselines) {
            group.bench_function(side.name, |bencher| {
                bencher.iter_custom(|runs| (0..runs).map(|_| side.run().1).sum());
            });
        }
        group.finish();
    }
}

criterion_group!(benches, workloads);
criterion_main!(benches);
