//! The workloads that both benchmarks run. `docs/benchmarks.md` describes them.

mod baselines;
pub mod catalog;
mod maps;
mod rows;
mod sides;

use catalog::{Catalog, Workload};

/// Each workload whose title holds the filter.
pub fn workloads(filter: &str) -> impl Iterator<Item = Workload> + use<> {
    let mut catalog = Catalog::new(filter);
    rows::headline::add(&mut catalog);
    rows::corpus::add(&mut catalog);
    rows::everyday::add(&mut catalog);
    rows::games::add(&mut catalog);
    rows::updates::add(&mut catalog);
    rows::prepared::add(&mut catalog);
    rows::boards::add(&mut catalog);
    rows::puzzles::add(&mut catalog);
    rows::props::add(&mut catalog);
    #[cfg(feature = "generate")]
    rows::generating::add(&mut catalog);
    #[cfg(all(feature = "generate", feature = "pictures"))]
    rows::reading::add(&mut catalog);
    rows::cliffs::add(&mut catalog);
    rows::budgets::add(&mut catalog);
    rows::backends::add(&mut catalog);
    rows::growth::add(&mut catalog);
    rows::other::add(&mut catalog);
    catalog.into_workloads()
}
