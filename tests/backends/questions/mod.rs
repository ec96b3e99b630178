//! Every question and option, for a rule whose states are cells.

mod options;

use std::cell::{OnceCell, RefCell};

use proptest::strategy::Strategy;

use super::any_map;
use super::oracle::{Costs, Oracle, least};
use super::support::maps::{Cell, Map, around};
use super::support::naive::{self, Rule};
use super::support::{Length, Tested, cell, for_all, replay};
use super::trial::{Ask, Duty, Trial};
use crate::search::{QueryOf, RouteOf};
use crate::{ErrorKind, FlowField, Grid, Pos, Query, Searcher, audit, branches};

pub fn ask_everything<M: Tested>(cases: u32, rule: M, naive_rule: Rule, duties: &[Duty]) {
    ask_on(any_map(), cases, rule, naive_rule, duties);
}

pub fn ask_on<M: Tested>(
    maps: impl Strategy<Value = Map>,
    cases: u32,
    rule: M,
    naive_rule: Rule,
    duties: &[Duty],
) {
    ask_unit(maps, cases, Unit { rule: &|_| &rule, naive_rule, size: 1 }, duties);
}

/// What moves, as the library and the naive solver each know it.
pub struct Unit<'a, M> {
    /// A table of weights differs from map to map.
    pub rule: &'a dyn Fn(&Map) -> M,
    pub naive_rule: Rule,
    pub size: usize,
}

pub fn ask_unit<M: Tested>(
    maps: impl Strategy<Value = Map>,
    cases: u32,
    unit: Unit<M>,
    duties: &[Duty],
) {
    let trial = Trial::new(duties);
    // One searcher serves every case, so whatever a search leaves behind is tested too.
    let searcher = OnceCell::new();
    for_all(cases, maps, |map| {
        let searcher = searcher.get_or_init(|| RefCell::new(Searcher::new((unit.rule)(&map))));
        *searcher.borrow_mut().rule_mut() = (unit.rule)(&map);
        let grid = map.grid();
        let map = if unit.size > 1 { naive::as_met_by_unit(&map, unit.size) } else { map };
        let oracle = Oracle::new(&map, unit.naive_rule);
        let from_start = oracle.costs_from(&[map.start], &[]);
        let mut case = Case {
            trial: &trial,
            searcher,
            grid,
            reachable: from_start.keys().copied().collect(),
            rule: unit.naive_rule,
            oracle,
            from_start,
            map,
        };
        case.one_goal();
        case.several_ends();
        case.limits();
        case.condition();
        case.estimates();
        case.partial_route();
        case.start_costs();
        case.nearest();
        case.cost_fields();
        case.all_routes();
    });
    trial.assert_duties_done();
}

struct Case<'a, M: Tested> {
    trial: &'a Trial,
    searcher: &'a RefCell<Searcher<M>>,
    map: Map,
    grid: Grid,
    rule: Rule,
    oracle: Oracle,
    from_start: Costs,
    reachable: Vec<Cell>,
}

impl<M: Tested> Case<'_, M> {
    /// More often than not, one that can be reached.
    fn goal(&mut self) -> Cell {
        let is_reachable = self.map.dice.below(4) > 0;
        if is_reachable { self.map.dice.pick(&self.reachable) } else { self.map.open_cell() }
    }

    fn solve(&self, query: &QueryOf<M>) -> Option<RouteOf<M>> {
        let route = self.searcher.borrow_mut().solve(&self.grid, query).unwrap();
        route.inspect(|route| replay(&self.map, self.rule, route))
    }

    /// The cost in the rule's own type, of a cell in reach.
    fn cost_of(&self, goal: Cell) -> M::Cost {
        self.solve(&Query::new().goal(goal)).unwrap().cost()
    }

    fn check_route(
        &self,
        ask: Ask,
        query: &QueryOf<M>,
        (starts, goals): (&[Cell], &[Cell]),
        expected: Option<naive::Length>,
    ) {
        self.trial.each_backend(ask, &self.map, || {
            let route = self.solve(query);
            assert_eq!(route.as_ref().map(|route| route.cost().length()), expected, "{query:?}");
            if let Some(route) = route {
                assert!(starts.contains(&cell(route.stops()[0])) && route.reaches_goal());
                assert!(goals.contains(&cell(*route.end())));
            }
        });
    }

    fn check_goals(&self, ask: Ask, query: &QueryOf<M>, goals: &[Cell]) {
        self.check_route(ask, query, (&[self.map.start], goals), least(&self.from_start, goals));
    }

    fn one_goal(&mut self) {
        for _ in 0..6 {
            let goal = self.goal();
            let expected = self.from_start.get(&goal).copied();
            self.trial.each_backend(Ask::Distance, &self.map, || {
                let cost = self.searcher.borrow_mut().distance(&self.grid, self.map.start, goal);
                assert_eq!(cost.unwrap().map(Length::length), expected, "to {goal:?}");
            });
            self.check_goals(Ask::Route, &Query::new().goal(goal), &[goal]);
        }
    }

    fn several_ends(&mut self) {
        let centre = self.goal();
        let near = around(centre).into_iter().flat_map(around).chain(around(centre));
        let mut together = Vec::from_iter(near.filter(|&at| self.map.is_open(at)));
        together.retain(|_| self.map.dice.below(2) == 0);
        together.push(centre);
        self.check_goals(Ask::GoalsTogether, &Query::new().goals(together.clone()), &together);

        let count = self.map.dice.pick(&[2, 3, 9, 30]);
        let apart = Vec::from_iter((0..count).map(|_| self.goal()));
        self.check_goals(Ask::GoalsApart, &Query::new().goals(apart.clone()), &apart);

        let tested = apart[1];
        let query = Query::new().goal(apart[0]).goal_where(move |&pos: &Pos| cell(pos) == tested);
        self.check_goals(Ask::GoalTest, &query, &apart[..2]);

        self.trial.each_backend(Ask::GoalTest, &self.map, || {
            let is_goal = |&pos: &Pos| apart.contains(&cell(pos));
            let route = self.searcher.borrow_mut().solve_where(&self.grid, &Query::new(), is_goal);
            let cost = route.unwrap().map(|route| route.cost().length());
            assert_eq!(cost, least(&self.from_start, &apart));
        });

        let starts = [self.map.start, self.map.open_cell(), self.map.open_cell()];
        let expected = least(&self.oracle.costs_from(&starts, &[]), &[centre]);
        let query = Query::from_starts(starts).goal(centre);
        self.check_route(Ask::SeveralStarts, &query, (&starts, &[centre]), expected);
    }

    fn limits(&mut self) {
        let goal = self.goal();
        let ample = 1000 * self.map.rows * self.map.cols;
        let query = Query::new().goal(goal).budget(ample as u64).state_limit(ample);
        self.check_goals(Ask::Budget, &query, &[goal]);

        // A tight budget gives the right answer in no more moves than that, or runs out.
        let budget = self.map.dice.below(30);
        let query = Query::new().goal(goal).budget(budget as u64);
        self.trial.each_backend(Ask::Budget, &self.map, || {
            match self.searcher.borrow_mut().solve(&self.grid, &query) {
                Ok(route) => {
                    let cost = route.as_ref().map(|route| route.cost().length());
                    assert_eq!(cost, least(&self.from_start, &[goal]));
                    assert!(route.is_none_or(|route| route.moves().len() <= budget));
                }
                Err(error) => {
                    assert_eq!(error.kind(), ErrorKind::BudgetExhausted);
                    assert!(budget < self.from_start.len(), "it was enough for every state");
                }
            }
        });

        // One range is just enough, where the goal is in reach at all.
        let edges = [goal, self.map.dice.pick(&self.reachable)];
        for edge in edges.into_iter().filter(|edge| self.from_start.contains_key(edge)) {
            let range = self.cost_of(edge);
            let expected = least(&self.from_start, &[goal]).filter(|&cost| cost <= range.length());
            let query = Query::new().goal(goal).max_cost(range);
            self.check_route(Ask::MaxCost, &query, (&[self.map.start], &[goal]), expected);
        }
    }

    fn nearest(&mut self) {
        let mut goals = Vec::new();
        for _ in 0..self.map.dice.pick(&[1, 1, 3, 200]) {
            goals.push(self.map.any_cell());
        }
        // Among many goals one is nearly always in reach.
        if goals.len() > 3 {
            goals.retain(|goal| !self.from_start.contains_key(goal));
            goals.push(self.map.any_cell());
        }
        let gap = |at: Pos| goals.iter().map(|&goal| at.manhattan(goal.into())).min().unwrap();
        let best = self.from_start.iter().map(|(&at, &cost)| (gap(at.into()), cost)).min().unwrap();
        let query = Query::new().goals(goals.clone()).nearest();
        self.trial.each_backend(Ask::Nearest, &self.map, || {
            let route = self.solve(&query).unwrap();
            assert_eq!((gap(*route.end()), route.cost().length()), best, "{query:?}");
            assert_eq!(route.reaches_goal(), best.0 == 0);
        });
    }

    /// No limit, or the cost of some cell in reach.
    fn range(&mut self) -> Option<M::Cost> {
        let edge = self.map.dice.pick(&self.reachable);
        (self.map.dice.below(2) == 0).then(|| self.cost_of(edge))
    }

    fn cost_fields(&mut self) {
        let range = self.range();
        let mut expected = self.from_start.clone();
        expected.retain(|_, cost| range.is_none_or(|most| *cost <= most.length()));
        let query = range.into_iter().fold(Query::new(), Query::max_cost);
        self.trial.each_backend(Ask::CostField, &self.map, || {
            let field = self.searcher.borrow_mut().cost_field(&self.grid, &query).unwrap();
            let mut states = Vec::from_iter(field.states().copied().map(cell));
            states.sort();
            assert!(states.iter().eq(expected.keys()));
            for at in self.cells_and_beyond() {
                assert_eq!(field.cost(at).map(Length::length), expected.get(&at).copied());
            }
        });
    }

    fn cells_and_beyond(&self) -> impl Iterator<Item = Cell> {
        let beyond =
            [(0, self.map.cols), (self.map.rows, 0), (0, 1 << (usize::BITS / 2)), (usize::MAX, 1)];
        self.map.cells().chain(beyond)
    }

    /// The questions that look at more than one route.
    fn all_routes(&mut self) {
        let goals = Vec::from_iter((0..self.map.dice.pick(&[1, 1, 3])).map(|_| self.goal()));
        let start = self.map.start;
        let to_goal = self.oracle.costs_to(&goals);
        let in_play = self.oracle.costs_from(&[start], &goals);
        let query = Query::new().goals(goals.clone());

        self.trial.each_backend(Ask::Alphabetical, &self.map, || {
            let route = self.solve(&query.clone().alphabetical());
            assert_eq!(
                route.as_ref().map(|route| route.cost().length()),
                least(&to_goal, &[start])
            );
            route.inspect(|route| self.check_is_first(route, &to_goal));
        });

        let routes = self.oracle.route_count(start, &to_goal);
        self.trial.each_backend(Ask::Branches, &self.map, || {
            let found = branches(self.searcher.borrow().rule(), &self.grid, &query).unwrap();
            assert_eq!(found.map_or(0, |found| found.route_count().at_least()), routes);
        });
        self.trial.each_backend(Ask::Audit, &self.map, || {
            let searcher = self.searcher.borrow();
            let level = audit(searcher.rule(), &self.grid, &query).unwrap();
            let traps = in_play.keys().filter(|at| !to_goal.contains_key(at));
            assert_eq!(level.route_count().at_least(), routes);
            assert_eq!(level.states().len(), in_play.len());
            assert_eq!(level.traps().count(), traps.count());
        });

        let range = self.range();
        let mut in_range = to_goal;
        in_range.retain(|_, cost| range.is_none_or(|most| *cost <= most.length()));
        let flow = |query: QueryOf<M>| {
            let query = range.into_iter().fold(query.goals(goals.clone()), Query::max_cost);
            self.searcher.borrow_mut().flow_field(&self.grid, &query).unwrap()
        };
        self.trial.each_backend(Ask::FlowFromAnywhere, &self.map, || {
            self.check_flow(&flow(Query::from_anywhere()), &in_range, &|at| self.map.is_open(at));
        });
        self.trial.each_backend(Ask::FlowFromStart, &self.map, || {
            self.check_flow(&flow(Query::new()), &in_range, &|at| in_play.contains_key(&at));
        });
    }

    /// No move of the route could be replaced by an earlier one that is as good.
    fn check_is_first(&self, route: &RouteOf<M>, to_goal: &Costs) {
        let searcher = self.searcher.borrow();
        for (from, taken) in route.stops().iter().zip(route.moves()) {
            let best = self.oracle.best_moves(cell(*from), to_goal);
            searcher.rule().moves(&self.grid, from, |via, _, _| {
                let is_best = best.iter().any(|next| next.name == format!("{via:?}"));
                assert!(via >= *taken || !is_best, "{via:?} from {from} comes first");
            });
        }
    }

    fn check_flow(
        &self,
        flow: &FlowField<Pos, M::Move, M::Cost>,
        to_goal: &Costs,
        covers: &dyn Fn(Cell) -> bool,
    ) {
        for at in self.cells_and_beyond() {
            let cost = to_goal.get(&at).copied().filter(|_| covers(at));
            assert_eq!(flow.covers(at), covers(at), "at {at:?}");
            assert_eq!(flow.cost(at).map(Length::length), cost, "at {at:?}");
            let onward = flow.best_move(at).zip(flow.next_state(at));
            assert_eq!(onward.is_some(), cost > Some(0), "at {at:?}");
            if let Some((via, to)) = onward {
                let best = self.oracle.best_moves(at, to_goal);
                let name = format!("{via:?}");
                assert!(best.iter().any(|next| next.name == name && next.to == cell(to)));
            }
        }
    }
}
