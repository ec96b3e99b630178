//! A call that runs out of budget, beside the same call without one.

use mazeroll::{ErrorKind, Query, QueryOf, Roll, Searcher, Step, Step8, Weighted};

use super::games::mud;
use crate::support::catalog::{Catalog, Side, side};
use crate::support::maps::{self, Ends, Goal};
use crate::support::sides::{self, Rule};

pub fn add(catalog: &mut Catalog) {
    let muddy = || Weighted::from_table(mud(5, 1));
    let groups = [("flow field, budget 100,000", 100_000), ("flow field, budget 1,000", 1000)];
    for (group, budget) in groups {
        catalog.yardstick(group, "Step", move || flow(Step::new(), budget));
        catalog.yardstick(group, "Step8", move || flow(Step8::new(), budget));
        catalog.yardstick(group, "Weighted", move || flow(muddy(), budget));
        catalog.yardstick(group, "Roll", move || flow(Roll::new(), budget));
    }
    let group = "partial route, budget 1,000";
    let walks = || maps::joined_pairs(&maps::random_walls(512, 25), 40);
    catalog.yardstick(group, "Step", move || partial(Step::new(), &walks()));
    catalog.yardstick(group, "Step8", move || partial(Step8::new(), &walks()));
    catalog.yardstick(group, "Weighted", move || partial(muddy(), &walks()));
    catalog.yardstick(group, "Roll", || {
        partial(Roll::new(), &maps::roll_queries(&maps::random_walls(512, 25), 40, Goal::Reachable))
    });
}

fn flow<M: Rule>(rule: M, budget: u64) -> Vec<Side> {
    let queries = [("flow_field", Some(budget)), ("no budget", None)];
    Vec::from(queries.map(|(name, budget)| {
        let grid = maps::level(512, 25);
        let query = budget.into_iter().fold(Query::from_anywhere(), Query::budget);
        let mut searcher = Searcher::new(rule.clone());
        side(name, move || {
            let fault = searcher.flow_field(&grid, &query).err().map(|error| error.kind());
            assert_eq!(fault, budget.map(|_| ErrorKind::BudgetExhausted));
            vec![None]
        })
    }))
}

fn partial<M: Rule>(rule: M, ends: &[Ends]) -> Vec<Side> {
    let grid = maps::random_walls(512, 25);
    let query = |&(start, goal): &Ends| -> QueryOf<M> {
        Query::from_start(start).goal(goal).budget(1000).partial()
    };
    vec![
        sides::solves("solve", rule.clone(), grid.clone(), ends.iter().map(query).collect()),
        sides::routes("no budget", rule, grid, ends),
    ]
}
