//! The workloads that both benchmarks run. `docs/benchmarks.md` describes them.

mod baselines;
mod corpus;
mod generated;
mod maps;

/// One answer for each query, as lengths or counts.
pub type Answers = Vec<Option<f64>>;

pub struct Side {
    pub name: &'static str,
    pub run: Box<dyn FnMut() -> Answers>,
}

pub struct Workload {
    pub group: &'static str,
    pub name: String,
    pub ours: Side,
    pub baselines: Vec<Side>,
    /// False where the baseline is a yardstick that answers another question.
    pub answers_match: bool,
}

type Recipe = Box<dyn FnOnce() -> Workload>;

/// Workloads are built one at a time, and only if their title holds the filter.
pub struct Catalog {
    filter: String,
    recipes: Vec<Recipe>,
}

impl Catalog {
    fn add(
        &mut self,
        group: &'static str,
        name: impl Into<String>,
        sides: impl FnOnce() -> Vec<Side> + 'static,
    ) {
        let name = name.into();
        if format!("{group}/{name}").contains(&self.filter) {
            self.recipes.push(Box::new(move || {
                let mut baselines = sides();
                Workload {
                    ours: baselines.remove(0),
                    answers_match: !group.starts_with("audit"),
                    group,
                    name,
                    baselines,
                }
            }));
        }
    }
}

fn side(name: &'static str, run: impl FnMut() -> Answers + 'static) -> Side {
    Side { name, run: Box::new(run) }
}

/// A side that answers each of the queries.
fn each<Q: Copy + 'static>(
    name: &'static str,
    queries: &[Q],
    mut answer: impl FnMut(Q) -> Option<f64> + 'static,
) -> Side {
    let queries = queries.to_vec();
    side(name, move || queries.iter().map(|&query| answer(std::hint::black_box(query))).collect())
}

/// Each workload, once both sides have been checked to give the same answers.
pub fn workloads(filter: &str) -> impl Iterator<Item = Workload> + use<> {
    let mut catalog = Catalog { filter: filter.to_owned(), recipes: Vec::new() };
    generated::add(&mut catalog);
    corpus::add(&mut catalog);
    catalog.recipes.into_iter().map(|recipe| {
        let mut workload = recipe();
        let ours = (workload.ours.run)();
        for baseline in workload.baselines.iter_mut().filter(|_| workload.answers_match) {
            let theirs = (baseline.run)();
            let agree = |(a, b): (&Option<f64>, &Option<f64>)| {
                a.zip(*b).map_or(a == b, |(a, b)| (a - b).abs() < 1e-4)
            };
            let is_same = ours.len() == theirs.len() && ours.iter().zip(&theirs).all(agree);
            assert!(is_same, "{} disagrees on {}/{}", baseline.name, workload.group, workload.name);
        }
        workload
    })
}
