//! Every audit figure against brute force.

use std::collections::{BTreeMap, BTreeSet};

use mazeroll::{
    Audit, Decision, Direction, ErrorKind, Grid, Hint, Minimize, Movement, Outlook, Pos, Query,
    Roll, Searcher, Step, Step8, Wall, Weighted, audit, branches, floor_plan,
};
use proptest::prelude::*;

use crate::support::maps::{self, Cell, Map, around};
use crate::support::naive::{self, Move, Rule};
use crate::support::{
    Length, SOLVABLE_OR_NOT, Tested, assert_fails, cell, for_all_covering, grid, replay,
};

/// A level, its audit, and what brute force knows of it.
struct Case<M: Movement> {
    map: Map,
    rule: Rule,
    starts: Vec<Cell>,
    audit: Audit<M>,
    routes: Vec<(Cell, Vec<Move>)>,
    reachable: BTreeSet<Cell>,
    to_goal: BTreeMap<Cell, Option<naive::Length>>,
}

impl<M: Tested> Case<M> {
    fn new(mut map: Map, rule: M, naive_rule: Rule) -> Self {
        let starts =
            if map.dice.below(4) == 0 { vec![map.start, map.open_cell()] } else { vec![map.start] };
        let open = map.cells().filter(|&at| map.is_open(at));
        Self {
            audit: audit(rule, &map.grid(), &Query::from_starts(starts.clone()).alphabetical())
                .unwrap(),
            routes: naive::optimal_routes(&map, naive_rule, &starts),
            reachable: naive::costs(&map, naive_rule, &starts, &map.goals).into_keys().collect(),
            to_goal: open.map(|at| (at, naive::distance(&map, naive_rule, at))).collect(),
            rule: naive_rule,
            starts,
            map,
        }
    }

    fn cost(&self) -> Option<naive::Length> {
        self.starts.iter().filter_map(|start| self.to_goal[start]).min()
    }

    fn moves(&self, from: Cell) -> Vec<Move> {
        if self.map.goals.contains(&from) {
            Vec::new()
        } else {
            naive::moves(&self.map, self.rule, from)
        }
    }

    fn decision_indices(&self, stops: &[Cell]) -> Vec<usize> {
        let decides = |&index: &usize| {
            naive::is_decision(
                &self.map,
                self.rule,
                index.checked_sub(1).map(|left| stops[left]),
                stops[index],
            )
        };
        (0..stops.len())
            .filter(|&index| !self.map.goals.contains(&stops[index]))
            .filter(decides)
            .collect()
    }

    fn check_decisions(
        &self,
        stops: &[Pos],
        decisions: &[Decision<Pos, M::Move, M::Cost>],
        is_priced: bool,
    ) {
        let stops = Vec::from_iter(stops.iter().copied().map(cell));
        assert_eq!(
            Vec::from_iter(decisions.iter().map(Decision::index)),
            self.decision_indices(&stops)
        );
        for decision in decisions {
            let (index, here) = (decision.index(), cell(*decision.state()));
            assert_eq!(here, stops[index]);
            let expected = naive::choices(
                &self.map,
                self.rule,
                index.checked_sub(1).map(|left| stops[left]),
                here,
            );
            assert_eq!(decision.choices().len(), expected.len());
            for choice in decision.choices() {
                let next = expected
                    .iter()
                    .find(|next| next.name == format!("{:?}", choice.via()))
                    .unwrap();
                let extra = self.to_goal[&next.to]
                    .map(|rest| rest + next.cost - self.to_goal[&here].unwrap());
                assert_eq!(cell(*choice.to()), next.to);
                match choice.outlook() {
                    Outlook::Best => assert_eq!(extra, Some(0)),
                    Outlook::Extra(cost) => {
                        assert!(is_priced && extra == Some(cost.length()) && extra != Some(0))
                    }
                    Outlook::Fatal => assert!(is_priced && extra.is_none()),
                    _ => assert!(!is_priced && extra != Some(0)),
                }
            }
        }
    }
}

fn stops((start, moves): &(Cell, Vec<Move>)) -> Vec<Cell> {
    std::iter::once(*start).chain(moves.iter().map(|next| next.to)).collect()
}

fn cells<'a>(positions: impl Iterator<Item = &'a Pos>) -> Vec<Cell> {
    positions.copied().map(cell).collect()
}

macro_rules! for_each_rule {
    ($test:ident) => {
        let weighted = Weighted::new(|pos| naive::weight(cell(pos)));
        let by_moves = Roll::new().minimize(Minimize::Moves);
        for_each_rule!($test, Roll::new(), Rule::RollCells, 7);
        for_each_rule!($test, &by_moves, Rule::RollMoves, 7);
        for_each_rule!($test, Step::new(), Rule::Step, 5);
        for_each_rule!($test, &weighted, Rule::Weighted(naive::weight), 5);
        for_each_rule!($test, Step8::new(), Rule::Step8(2), 5);
    };
    ($test:ident, $rule:expr, $naive_rule:expr, $side:expr) => {
        for_all_covering(200, maps::small_terrain($side), SOLVABLE_OR_NOT, |map| {
            let mut case = Case::new(map, $rule, $naive_rule);
            $test(&mut case, $rule);
            case.audit.is_solvable()
        });
    };
}

#[test]
fn routes_and_decisions() {
    fn test<M: Tested>(case: &mut Case<M>, rule: M) {
        assert_eq!(case.audit.cost().map(Length::length), case.cost());
        assert_eq!(case.audit.route_count().exact(), Some(case.routes.len() as u128));
        let listed = Vec::from_iter(case.audit.optimal_routes().map(Result::unwrap));
        assert!(listed.is_sorted_by(|a, b| a.stops()[0] != b.stops()[0] || a.moves() < b.moves()));
        assert_eq!(listed.len(), case.routes.len());
        for route in &listed {
            replay(&case.map, case.rule, route);
            assert!(
                case.routes.iter().any(|expected| stops(expected) == cells(route.stops().iter()))
            );
        }

        let counts = case.routes.iter().map(|route| case.decision_indices(&stops(route)).len());
        let bounded =
            branches(rule, &case.map.grid(), &Query::from_starts(case.starts.clone())).unwrap();
        for (found, is_priced) in [(case.audit.branches(), true), (bounded.as_ref(), false)] {
            let range = found.map(|found| (found.decisions_min(), found.decisions_max()));
            assert_eq!(range, counts.clone().min().zip(counts.clone().max()));
            if let Some(found) = found {
                assert_eq!(found.route_count(), case.audit.route_count());
                assert!(listed.contains(found.route()));
                case.check_decisions(found.route().stops(), found.decisions(), is_priced);
            }
        }
    }
    for_each_rule!(test);
}

#[test]
fn traps_and_untouched_cells() {
    fn test<M: Tested>(case: &mut Case<M>, _: M) {
        assert_eq!(BTreeSet::from_iter(cells(case.audit.states())), case.reachable);
        let traps = case.reachable.iter().copied().filter(|at| case.to_goal[at].is_none());
        assert_eq!(BTreeSet::from_iter(cells(case.audit.traps())), traps.collect());

        let fewest_moves = naive::least_costs(&case.starts, |from| {
            case.moves(from).iter().map(|next| (next.to, 1)).collect()
        });
        for at in case.map.cells() {
            let route = case.audit.route_to(at).unwrap();
            assert_eq!(
                route.as_ref().map(|route| route.moves().len() as u64),
                fewest_moves.get(&at).copied()
            );
            if let Some(route) = route {
                assert!(case.starts.contains(&cell(route.stops()[0])) && cell(*route.end()) == at);
                assert_eq!(route.reaches_goal(), case.map.goals.contains(&at));
                replay(&case.map, case.rule, &route);
                case.check_decisions(
                    route.stops(),
                    &case.audit.decisions_on(&route).unwrap(),
                    true,
                );
            }
        }

        let crossed =
            case.reachable.iter().flat_map(|&from| case.moves(from)).flat_map(|next| next.cells);
        let touched = BTreeSet::from_iter(crossed.chain(case.starts.clone()));
        let untouched = case.to_goal.keys().copied().filter(|at| !touched.contains(at));
        assert_eq!(
            Vec::from_iter(case.audit.untouched_cells().map(cell)),
            Vec::from_iter(untouched)
        );
    }
    for_each_rule!(test);
}

#[test]
fn long_rolls_touch_exactly_their_cells() {
    for_all_covering(60, prop_oneof![maps::noise(), maps::buildings()], &[true, false], |map| {
        let reachable = naive::costs(&map, Rule::RollCells, &[map.start], &map.goals).into_keys();
        let rolls = reachable
            .filter(|at| !map.goals.contains(at))
            .flat_map(|from| naive::moves(&map, Rule::RollCells, from));
        let touched = BTreeSet::from_iter(rolls.flat_map(|next| next.cells).chain([map.start]));
        let untouched =
            Vec::from_iter(map.cells().filter(|&at| map.is_open(at) && !touched.contains(&at)));
        let level = audit(Roll::new(), &map.grid(), &Query::new()).unwrap();
        assert_eq!(Vec::from_iter(level.untouched_cells().map(cell)), untouched);
        untouched.is_empty()
    });
}

#[test]
fn places_that_routes_must_pass() {
    fn test<M: Tested>(case: &mut Case<M>, _: M) {
        let first = case.routes.first().map(stops).unwrap_or_default();
        let on_all_optimal = first
            .iter()
            .copied()
            .filter(|at| case.routes.iter().all(|route| stops(route).contains(at)));
        assert_eq!(cells(case.audit.on_every_optimal_route()), Vec::from_iter(on_all_optimal));

        let is_unavoidable = |&banned: &Cell| {
            let starts =
                Vec::from_iter(case.starts.iter().copied().filter(|&start| start != banned));
            let next = |from| {
                case.moves(from)
                    .iter()
                    .filter(|next| next.to != banned)
                    .map(|next| (next.to, 1))
                    .collect()
            };
            naive::least_costs(&starts, next).keys().all(|at| !case.map.goals.contains(at))
        };
        assert_eq!(
            cells(case.audit.on_every_route()),
            Vec::from_iter(first.into_iter().filter(is_unavoidable))
        );
    }
    for_each_rule!(test);
}

#[test]
fn hints_from_every_position() {
    fn test<M: Tested>(case: &mut Case<M>, _: M) {
        for (&at, &cost) in &case.to_goal {
            let best = case
                .moves(at)
                .into_iter()
                .filter(|next| case.to_goal[&next.to].map(|rest| rest + next.cost) == cost);
            match case.audit.hint(at).unwrap() {
                Hint::Stuck => assert_eq!(cost, None),
                Hint::Moves(moves) => {
                    assert!(cost > Some(0));
                    assert_eq!(
                        BTreeSet::from_iter(moves.iter().map(|via| format!("{via:?}"))),
                        best.map(|next| next.name).collect()
                    );
                }
                hint => assert_eq!((hint, cost), (Hint::Arrived, Some(0))),
            }
        }
        assert_fails(case.audit.hint((99, 0)), ErrorKind::OutOfBounds, "(99, 0)");
    }
    for_each_rule!(test);
}

#[test]
fn spare_walls() {
    fn test<M: Tested>(case: &mut Case<M>, _: M) {
        let is_same = |map: &Map| {
            case.starts.iter().filter_map(|&start| naive::distance(map, case.rule, start)).min()
                == case.cost()
        };
        let mut expected = Vec::new();
        for at in case.map.cells().filter(|&at| case.map.tile(at) == '#') {
            let mut map = case.map.clone();
            map.set(at, '.');
            expected.extend(is_same(&map).then_some(Wall::Cell(at.into())));
        }
        for &(a, b) in case.map.thin_walls.iter().filter(|(a, b)| a < b) {
            let mut map = case.map.clone();
            map.thin_walls.retain(|&wall| wall != (a, b) && wall != (b, a));
            expected.extend(is_same(&map).then_some(Wall::Thin(
                a.into(),
                if a.0 == b.0 { Direction::Right } else { Direction::Down },
            )));
        }
        assert_eq!(case.audit.spare_walls().unwrap(), expected);
    }
    for_each_rule!(test);
}

#[test]
fn a_route_from_another_level_is_refused() {
    let route = Searcher::new(Step::new()).route(&grid("..."), (0, 0), (0, 2)).unwrap().unwrap();
    assert_fails(
        audit(Step::new(), &grid("S#G"), &Query::new()).unwrap().decisions_on(&route),
        ErrorKind::InvalidOption,
        "(0, 1)",
    );
}

#[test]
fn floor_plans() {
    for_all_covering(300, maps::small_terrain(6), &[true, false], |map| {
        let open = Vec::from_iter(map.cells().filter(|&at| map.is_open(at)));
        let passages = |at: Cell| {
            Vec::from_iter(
                around(at)
                    .into_iter()
                    .filter(|&next| map.is_open(next) && !map.thin_walls.contains(&(at, next))),
            )
        };
        // A passage between cells that are already joined closes a loop.
        let (mut regions, mut loops) = (BTreeMap::from_iter(open.iter().map(|&at| (at, at))), 0);
        for (a, b) in open
            .iter()
            .flat_map(|&a| passages(a).into_iter().map(move |b| (a, b)))
            .filter(|(a, b)| a < b)
        {
            let (kept, merged) = (regions[&a], regions[&b]);
            loops += usize::from(kept == merged);
            regions
                .values_mut()
                .filter(|region| **region == merged)
                .for_each(|region| *region = kept);
        }
        let regions = BTreeSet::from_iter(regions.into_values()).len();
        let count = |wanted: fn(usize) -> bool| {
            open.iter().filter(|&&at| wanted(passages(at).len())).count()
        };

        let plan = floor_plan(&map.grid()).unwrap();
        assert_eq!(
            (plan.dead_ends(), plan.junctions()),
            (count(|ways| ways == 1), count(|ways| ways >= 3))
        );
        assert_eq!(
            (plan.loops(), plan.regions(), plan.is_perfect()),
            (loops, regions, loops == 0 && regions == 1)
        );
        assert_eq!(
            audit(Step::new(), &map.grid(), &Query::new()).unwrap().floor_plan(),
            Some(&plan)
        );
        assert_eq!(audit(Roll::new(), &map.grid(), &Query::new()).unwrap().floor_plan(), None);
        plan.is_perfect()
    });
}

#[test]
fn counts_past_128_bits_are_flagged_and_routes_stay_lazy() {
    let level = |side: usize| {
        audit(
            Step::new(),
            &Grid::new(side, side).unwrap(),
            &Query::from_start((0, 0)).goal((side - 1, side - 1)),
        )
        .unwrap()
    };
    // 130 choose 65, and 132 choose 66.
    assert_eq!(level(66).route_count().to_string(), "95067625827960698145584333020095113100");
    let count = level(67).route_count();
    assert_eq!(
        (count.exact(), count.at_least(), count.to_string()),
        (None, u128::MAX, format!("at least {}", u128::MAX))
    );
    let level = level(67);
    let first = level.optimal_routes().take(3).map(|route| route.unwrap().to_string());
    let expected = ["drr", "rdr", "rrd"].map(|turn| "d".repeat(65) + turn + &"r".repeat(64));
    assert_eq!(Vec::from_iter(first), expected);
}
