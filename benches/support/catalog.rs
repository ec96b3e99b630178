//! A workload is our side and its baselines, built only when it is about to run.

use std::cell::RefCell;
use std::rc::Rc;
use std::time::{Duration, Instant};

/// One answer for each query, as lengths or counts.
pub type Answers = Vec<Option<f64>>;

pub struct Side {
    pub name: &'static str,
    /// Comes before each run, and is not timed.
    pub set_up: Box<dyn FnMut()>,
    pub work: Box<dyn FnMut() -> Answers>,
}

impl Side {
    pub fn run(&mut self) -> (Answers, Duration) {
        (self.set_up)();
        let began = Instant::now();
        (std::hint::black_box((self.work)()), began.elapsed())
    }
}

pub fn side(name: &'static str, run: impl FnMut() -> Answers + 'static) -> Side {
    Side { name, set_up: Box::new(|| {}), work: Box::new(run) }
}

/// A side that changes what it works on, and so needs that anew for each run.
pub fn staged<T: 'static>(
    name: &'static str,
    mut set_up: impl FnMut() -> T + 'static,
    mut run: impl FnMut(&mut T) -> Answers + 'static,
) -> Side {
    let stage = Rc::new(RefCell::new(None));
    let same_stage = Rc::clone(&stage);
    Side {
        name,
        set_up: Box::new(move || *stage.borrow_mut() = Some(set_up())),
        work: Box::new(move || run(same_stage.borrow_mut().as_mut().unwrap())),
    }
}

/// A side that answers each of the queries.
pub fn each<Q: Copy + 'static>(
    name: &'static str,
    queries: &[Q],
    mut answer: impl FnMut(Q) -> Option<f64> + 'static,
) -> Side {
    let queries = queries.to_vec();
    side(name, move || queries.iter().map(|&query| answer(std::hint::black_box(query))).collect())
}

pub struct Workload {
    pub group: &'static str,
    pub name: String,
    pub ours: Side,
    pub baselines: Vec<Side>,
}

impl Workload {
    fn assert_same_answers(&mut self) {
        let (ours, _) = self.ours.run();
        for baseline in &mut self.baselines {
            let (theirs, _) = baseline.run();
            let agree = |(a, b): (&Option<f64>, &Option<f64>)| {
                a.zip(*b).map_or(a == b, |(a, b)| (a - b).abs() < 1e-4)
            };
            let is_same = ours.len() == theirs.len() && ours.iter().zip(&theirs).all(agree);
            assert!(is_same, "{} disagrees on {}/{}", baseline.name, self.group, self.name);
        }
    }
}

struct Recipe {
    group: &'static str,
    name: String,
    /// Ours first.
    sides: Box<dyn FnOnce() -> Vec<Side>>,
    is_race: bool,
}

pub struct Catalog {
    filter: String,
    recipes: Vec<Recipe>,
}

impl Catalog {
    pub fn new(filter: &str) -> Self {
        Self { filter: filter.to_owned(), recipes: Vec::new() }
    }

    /// Adds a workload whose sides must give the same answers.
    pub fn race(
        &mut self,
        group: &'static str,
        name: impl Into<String>,
        sides: impl FnOnce() -> Vec<Side> + 'static,
    ) {
        self.add(Recipe { group, name: name.into(), sides: Box::new(sides), is_race: true });
    }

    /// Adds a workload whose baseline answers another question, and only gives a scale.
    pub fn yardstick(
        &mut self,
        group: &'static str,
        name: impl Into<String>,
        sides: impl FnOnce() -> Vec<Side> + 'static,
    ) {
        self.add(Recipe { group, name: name.into(), sides: Box::new(sides), is_race: false });
    }

    fn add(&mut self, recipe: Recipe) {
        let title = format!("{}/{}", recipe.group, recipe.name);
        if self.filter.split('|').any(|wanted| title.contains(wanted)) {
            self.recipes.push(recipe);
        }
    }

    pub fn into_workloads(self) -> impl Iterator<Item = Workload> {
        self.recipes.into_iter().map(|Recipe { group, name, sides, is_race }| {
            let mut baselines = sides();
            let ours = baselines.remove(0);
            let mut workload = Workload { group, name, ours, baselines };
            if is_race {
                workload.assert_same_answers();
            }
            workload
        })
    }
}
