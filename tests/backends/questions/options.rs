//! Conditions, estimates, partial routes and starts with costs.

use std::collections::BTreeMap;

use super::super::oracle::{Costs, least};
use super::super::support::maps::Cell;
use super::super::support::{Length, Tested, cell, cost_of_moves};
use super::super::trial::Ask;
use super::Case;
use crate::{Cost, ErrorKind, Pos, Query, QueryOf, RouteOf};

impl<M: Tested> Case<'_, M> {
    pub(super) fn condition(&mut self) {
        let goals = [self.goal(), self.goal(), self.goal()];
        let passes = |(row, col): Cell| (row + col) % 2 == 0;
        let passing = Vec::from_iter(goals.into_iter().filter(|&goal| passes(goal)));
        let query = Query::new().goals(goals).only_if(move |&pos: &Pos| passes(cell(pos)));
        self.check_goals(Ask::Condition, &query, &passing);
    }

    pub(super) fn estimates(&mut self) {
        let goal = self.goal();
        let to_goal = Query::from_anywhere().goal(goal);
        let flow = self.searcher.borrow_mut().flow_field(&self.grid, &to_goal).unwrap();
        // Exact on some cells and 0 on the rest, so it never overestimates but is not consistent.
        let mut known = BTreeMap::new();
        let gaps = self.map.dice.below(4);
        for at in self.map.cells() {
            if self.map.dice.below(4) >= gaps {
                known.extend(flow.cost(at).map(|cost| (at, cost)));
            }
        }
        let estimate = move |&pos: &Pos| known.get(&cell(pos)).copied().unwrap_or(M::Cost::ZERO);
        let to_cell = Query::new().goal(goal);
        let to_test = Query::new().goal_where(move |&pos: &Pos| cell(pos) == goal);
        for query in [&to_cell, &to_test] {
            self.check_goals(Ask::Estimate, &query.clone().estimate(estimate.clone()), &[goal]);
        }

        let far = self.any_cost();
        let too_high = move |pos: &Pos| if pos.col.is_multiple_of(3) { far } else { M::Cost::ZERO };
        let query = to_test.estimate(too_high);
        self.trial.each_backend(Ask::Estimate, &self.map, || {
            let end = self.solve(&query).map(|route| cell(*route.end()));
            assert_eq!(end, self.from_start.contains_key(&goal).then_some(goal));
        });
    }

    pub(super) fn partial_route(&mut self) {
        let goal = self.goal();
        for budget in [self.map.dice.pick(&[0, 1, 5, 30]), 1 << 30] {
            self.check_partial_route(goal, budget);
        }
    }

    fn check_partial_route(&self, goal: Cell, budget: u64) {
        let query = Query::new().goal(goal).budget(budget);
        let gap = |at: &Pos| at.manhattan(goal.into());
        self.trial.each_backend(Ask::Partial, &self.map, || {
            let route = self.solve(&query.clone().partial());
            let Some(route) = route.as_ref().filter(|route| !route.reaches_goal()) else {
                let cost = route.map(|route| route.cost().length());
                return assert_eq!(cost, least(&self.from_start, &[goal]));
            };
            let error = self.searcher.borrow_mut().solve(&self.grid, &query).unwrap_err();
            assert_eq!(error.kind(), ErrorKind::BudgetExhausted);
            assert_eq!(cell(route.stops()[0]), self.map.start);
            assert!(route.moves().len() as u64 <= budget);
            assert_eq!(route.stops().iter().map(gap).min(), Some(gap(route.end())));
        });
    }

    pub(super) fn start_costs(&mut self) {
        // One cell may come twice, at two costs.
        let cells = [self.map.start, self.map.open_cell(), self.goal(), self.map.start];
        let starts = cells.map(|at| (at, self.any_cost()));
        let range = self.range();
        let goal = self.goal();
        let anywhere = Pos::from(self.map.any_cell());

        let mut expected = Costs::new();
        for (start, head_start) in starts {
            for (at, cost) in self.oracle.costs_from(&[start], &[]) {
                let total = head_start.length() + cost;
                if range.is_none_or(|most| total <= most.length()) {
                    let known = expected.entry(at).or_insert(total);
                    *known = total.min(*known);
                }
            }
        }
        let nearest =
            expected.iter().map(|(&at, &cost)| (anywhere.manhattan(at.into()), cost)).min();

        let query = range.into_iter().fold(Query::from_starts_with_costs(starts), Query::max_cost);
        self.trial.each_backend(Ask::StartCosts, &self.map, || {
            let field = self.searcher.borrow_mut().cost_field(&self.grid, &query).unwrap();
            for at in self.map.cells() {
                assert_eq!(field.cost(at).map(Length::length), expected.get(&at).copied());
            }
            let to_goal = query.clone().goal(goal);
            for query in [to_goal.clone(), to_goal.alphabetical()] {
                let cost = self.solve_from(&starts, &query).map(|route| route.cost().length());
                assert_eq!(cost, least(&expected, &[goal]), "{query:?}");
            }
            let route = self.solve_from(&starts, &query.clone().goal(anywhere).nearest());
            let found =
                route.map(|route| (anywhere.manhattan(*route.end()), route.cost().length()));
            assert_eq!(found, nearest);
        });
    }

    /// The cost of some cell in reach.
    fn any_cost(&mut self) -> M::Cost {
        let at = self.map.dice.pick(&self.reachable);
        self.cost_of(at)
    }

    /// Checks that the route costs what its moves and one of the `starts` do.
    fn solve_from(&self, starts: &[(Cell, M::Cost)], query: &QueryOf<M>) -> Option<RouteOf<M>> {
        let route = self.searcher.borrow_mut().solve(&self.grid, query).unwrap()?;
        let head_start = route.cost().length() - cost_of_moves(&self.map, self.rule, &route);
        let first = cell(route.stops()[0]);
        assert!(starts.iter().any(|&(at, cost)| (at, cost.length()) == (first, head_start)));
        Some(route)
    }
}
