//! Results as JSON, under the command line's keys in camelCase.

use mazeroll::level::{AnyCost, AuditReport, Game, GradeReport, Solution};
use mazeroll::{ErrorKind, Level, Pos, Wall};
use serde::{Serialize, Serializer, ser};
use serde_json::{Value, json};
use wasm_bindgen::prelude::*;

use crate::failure::{Failure, Outcome};

pub fn to_json(report: &impl Serialize) -> Outcome<String> {
    // Only a `Cost` can refuse.
    serde_json::to_string(report)
        .map_err(|it| Failure::new(ErrorKind::CostOverflow, it.to_string()))
}

/// It refuses to be a number that JavaScript would round.
pub struct Cost(pub AnyCost);

impl Serialize for Cost {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.0 {
            AnyCost::Whole(cost) if cost >= 1 << 53 => {
                Err(ser::Error::custom(format!("the cost {cost} is too large for an exact number")))
            }
            cost => cost.serialize(serializer),
        }
    }
}

struct Cells<'a>(&'a [Pos]);

impl Serialize for Cells<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.iter().copied().map(pair))
    }
}

fn pair(cell: Pos) -> [usize; 2] {
    [cell.row, cell.col]
}

/// Its stops go as an array, since on a long route their JSON would take as long as the search.
#[wasm_bindgen(getter_with_clone)]
pub struct Route {
    /// As JSON.
    #[wasm_bindgen(readonly)]
    pub cost: String,
    #[wasm_bindgen(readonly)]
    pub moves: String,
    /// A row and a column for each.
    #[wasm_bindgen(readonly)]
    pub stops: Vec<usize>,
}

pub fn route(route: Solution) -> Outcome<Route> {
    let stops = route.stops().iter().copied().flat_map(pair).collect();
    Ok(Route { cost: to_json(&Cost(route.cost()))?, moves: route.moves().into(), stops })
}

/// A report with its costs, which stay apart so that they can refuse.
#[derive(Serialize)]
struct Report<C> {
    #[serde(flatten)]
    rest: Value,
    #[serde(flatten)]
    costs: C,
}

fn with_costs<const N: usize>(rest: Value, costs: [(&str, Option<AnyCost>); N]) -> Outcome<String> {
    let costs = costs.map(|(key, cost)| (key, cost.map(Cost)));
    to_json(&Report { rest, costs: std::collections::BTreeMap::from(costs) })
}

pub fn level(level: &Level, id: Option<&str>) -> Value {
    let grid = level.grid();
    json!({
        "rows": grid.rows(),
        "cols": grid.cols(),
        "rule": level.rule().map(|rule| rule.to_string()),
        "minimize": level.minimize(),
        "isPuzzle": level.is_puzzle(),
        "start": level.start().map(pair),
        "goals": Vec::from_iter(grid.goals().map(pair)),
        "id": id,
        "note": level.note(),
        "fit": level.fit().map(|fit| {
            let [left, top, width, height] = fit.bounds();
            json!({ "left": left, "top": top, "width": width, "height": height })
        }),
    })
}

pub fn audit(audit: &AuditReport) -> Outcome<String> {
    let best = audit.solution();
    let trap_moves = audit
        .trap_moves()
        .iter()
        .map(|trap| json!({ "after": trap.after, "move": trap.name, "from": pair(trap.from) }));
    let wall = |wall| match wall {
        Wall::Cell(cell) => json!(pair(cell)),
        Wall::Thin(cell, side) => json!([cell.row, cell.col, side.to_string()]),
        _ => unreachable!("the library has a kind of wall that the package has no form for"),
    };
    let report = json!({
        "solvable": best.is_some(),
        "moves": best.map(Solution::moves),
        "moveCount": best.map(Solution::move_count),
        "unique": audit.optimal_routes() == 1,
        "optimalRoutes": audit.optimal_routes().to_string(),
        "optimalRoutesExact": audit.optimal_routes_exact(),
        "decisionsMin": audit.decisions_min(),
        "decisionsMax": audit.decisions_max(),
        "decisions": Cells(audit.decisions()),
        "traps": Cells(audit.traps()),
        "trapMoves": Vec::from_iter(trap_moves),
        "stateCount": audit.state_count(),
        "trapCount": audit.trap_count(),
        "onEveryOptimalRoute": Cells(audit.on_every_optimal_route()),
        "onAnyOptimalRoute": Cells(audit.on_any_optimal_route()),
        "onEveryRoute": Cells(audit.on_every_route()),
        "untouchedCellCount": audit.untouched_cell_count(),
        "deadEnds": audit.dead_ends(),
        "junctions": audit.junctions(),
        "loops": audit.loops(),
        "perfect": audit.is_perfect(),
        "spareWalls": audit.spare_walls().map(|walls| Vec::from_iter(walls.map(wall))),
    });
    with_costs(report, [("cost", best.map(Solution::cost))])
}

pub fn grade(grade: &GradeReport) -> Outcome<String> {
    let report = json!({
        "verdict": grade.verdict().name(),
        "reason": grade.reason(),
        "credit": grade.credit(),
        "answerMoves": grade.answer().moves(),
        "illegalMove": grade.illegal_move(),
        "firstMistake": grade.first_mistake(),
        "end": pair(grade.answer().end()),
    });
    let costs = [
        ("cost", grade.optimal_cost()),
        ("answerCost", Some(grade.answer().cost())),
        ("longerBy", grade.longer_by()),
        ("costToGo", grade.cost_to_go()),
    ];
    with_costs(report, costs)
}

pub fn game(game: &Game) -> Outcome<String> {
    let route = game.route();
    let slide = |index| json!({ "cells": Cells(route.cells_of_move(index)), "pushed": Cells(route.pushed(index)) });
    let report = json!({
        "moves": route.moves(),
        "won": game.is_won(),
        "refusal": game.refusal(),
        "legalMoves": game.legal_moves(),
        "position": pair(route.end()),
        "history": Vec::from_iter((0..route.move_count()).map(slide)),
        "grid": game.grid(),
    });
    with_costs(report, [("cost", Some(route.cost()))])
}
