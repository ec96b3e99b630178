//! The semantics, cell by cell and with no cleverness.

use std::collections::{BTreeMap, BTreeSet};

use super::maps::{Cell, Map, around};

/// In billionths, which keeps apart any two lengths on the maps that tests use.
pub type Length = u64;
pub const ONE: Length = 1_000_000_000;
pub const ROOT_TWO: Length = 1_414_213_562;

pub const WAYS: [&str; 4] = ["Down", "Left", "Right", "Up"];
const ARROWS: &str = "v<>^";

pub type Weight = fn(Cell) -> u32;

pub type Joined = [bool; 2];

#[derive(Clone, Copy, Debug)]
pub enum Rule {
    RollCells,
    RollMoves,
    Step,
    Weighted(Weight),
    /// How many of the two ways round a corner must be free of walls.
    Step8(usize),
    Step8InMoves(usize),
    Weighted8(Weight, usize),
    Leap(&'static [(isize, isize)]),
    /// By the name of its layout.
    #[allow(dead_code, reason = "the tests of the back ends use it")]
    Hex(&'static str, Weight),
    /// A ball or a walk, where the top is joined to the bottom or the left to the right.
    #[allow(dead_code, reason = "the tests of the back ends use it")]
    Wrapping(&'static Rule, Joined),
}

pub const KNIGHT: Rule =
    Rule::Leap(&[(1, 2), (2, 1), (-1, 2), (-2, 1), (1, -2), (2, -1), (-1, -2), (-2, -1)]);

#[derive(Clone, Debug)]
pub struct Move {
    /// The library's move, as `Debug` prints it.
    pub name: String,
    pub to: Cell,
    pub cost: Length,
    pub cells: Vec<Cell>,
}

pub fn weight((row, col): Cell) -> u32 {
    1 + (row * 7 + col * 3) as u32 % 5
}

/// The least weight nearly everywhere, which is above 1.
pub fn rare_mud((row, col): Cell) -> u32 {
    [3, 4, 7, 40].get((row * row * 5 + col * col * 3 + row * col) % 23).copied().unwrap_or(3)
}

/// The way that a ball goes on from this tile, as an index of `WAYS`.
pub fn turned(tile: char, way: usize) -> usize {
    match tile {
        '/' => [1, 0, 3, 2][way],
        '\\' => [2, 3, 0, 1][way],
        _ => ARROWS.find(tile).unwrap_or(way),
    }
}

/// The cells entered, how many of them count, and why the roll ended.
pub fn roll(map: &Map, from: Cell, way: usize) -> (Vec<Cell>, u64, &'static str) {
    roll_round(map, [false; 2], from, way)
}

fn beside(map: &Map, joined: Joined, cell: Cell, way: usize) -> Cell {
    let (row, col) = around(cell)[way];
    let round = |line: usize, len: usize, is_joined| {
        if is_joined { line.wrapping_add(len) % len } else { line }
    };
    (round(row, map.rows, joined[0]), round(col, map.cols, joined[1]))
}

fn is_fenced(map: &Map, cell: Cell, way: usize) -> bool {
    map.thin_walls.contains(&(cell, around(cell)[way]))
}

fn roll_round(
    map: &Map,
    joined: Joined,
    from: Cell,
    mut way: usize,
) -> (Vec<Cell>, u64, &'static str) {
    let (mut at, mut cells, mut count, mut seen) = (from, Vec::new(), 0, BTreeSet::new());
    loop {
        let next = beside(map, joined, at, way);
        if map.tile(next) == '#' || is_fenced(map, at, way) {
            return (cells, count, "Wall");
        }
        cells.push(next);
        (at, count) = (next, count + 1);
        match map.tile(at) {
            '.' if joined == [false; 2] => continue,
            '_' => return (cells, count, "Stop"),
            'O' => return (cells, count, "Pit"),
            '1'..='9' => {
                at = map.twin(at);
                cells.push(at);
            }
            tile => way = turned(tile, way),
        }
        if !seen.insert((at, way)) {
            return (cells, count, "Endless");
        }
    }
}

/// The cells entered by setting foot on `cell`.
fn land(map: &Map, cell: Cell) -> Option<Vec<Cell>> {
    map.is_open(cell).then(|| {
        if map.tile(cell).is_ascii_digit() { vec![cell, map.twin(cell)] } else { vec![cell] }
    })
}

pub fn step(map: &Map, from: Cell, way: usize) -> Option<Vec<Cell>> {
    step_round(map, [false; 2], from, way)
}

fn step_round(map: &Map, joined: Joined, from: Cell, way: usize) -> Option<Vec<Cell>> {
    let is_barred =
        ARROWS.find(map.tile(from)).is_some_and(|arrow| arrow != way) || is_fenced(map, from, way);
    land(map, beside(map, joined, from, way)).filter(|_| !is_barred)
}

/// Each neighbour of a hexagon, by where its middle lies on the board.
fn hexagons_around(layout: &str, (row, col): Cell) -> Vec<(String, Cell)> {
    let middle = |row: isize, col: isize| {
        let shift =
            |line: isize| if (line & 1 == 1) == layout.starts_with("odd") { 0.5 } else { 0.0 };
        match layout.ends_with('r') {
            true => (row as f64 * 0.75_f64.sqrt(), col as f64 + shift(row)),
            false => (row as f64 + shift(col), col as f64 * 0.75_f64.sqrt()),
        }
    };
    let (row, col) = (row as isize, col as isize);
    let (y, x) = middle(row, col);
    let near = (row - 2..=row + 2).flat_map(|row| (col - 2..=col + 2).map(move |col| (row, col)));
    let neighbors = near.filter_map(|(row, col)| {
        let (down, right) = (middle(row, col).0 - y, middle(row, col).1 - x);
        let word = |gap: f64, less, more| {
            if gap.abs() < 0.1 {
                ""
            } else if gap < 0.0 {
                less
            } else {
                more
            }
        };
        let name = [word(down, "North", "South"), word(right, "West", "East")].concat();
        ((down.hypot(right) - 1.0).abs() < 0.01).then_some((name, (row as usize, col as usize)))
    });
    neighbors.collect()
}

pub fn moves(map: &Map, rule: Rule, from: Cell) -> Vec<Move> {
    let (rule, joined) =
        if let Rule::Wrapping(&rule, joined) = rule { (rule, joined) } else { (rule, [false; 2]) };
    let step = |map, from, way| step_round(map, joined, from, way);
    let mut moves = Vec::new();
    let mut offer = |name: &str, length, cells: Option<Vec<Cell>>| {
        if let Some((to, cells)) =
            cells.and_then(|cells| Some((*cells.last()?, cells))).filter(|(to, _)| *to != from)
        {
            let cost = match rule {
                Rule::RollMoves | Rule::Step8InMoves(_) => ONE,
                Rule::Weighted(weight) | Rule::Weighted8(weight, _) | Rule::Hex(_, weight) => {
                    length * u64::from(weight(cells[0]))
                }
                _ => length,
            };
            moves.push(Move { name: name.to_owned(), to, cost, cells });
        }
    };
    for (way, name) in WAYS.into_iter().enumerate() {
        match rule {
            Rule::RollCells | Rule::RollMoves => {
                let (cells, count, halt) = roll_round(map, joined, from, way);
                offer(name, count * ONE, Some(cells).filter(|_| halt == "Wall" || halt == "Stop"));
            }
            Rule::Step | Rule::Weighted(_) => offer(name, ONE, step(map, from, way)),
            Rule::Step8(_) | Rule::Step8InMoves(_) | Rule::Weighted8(..) => {
                offer(["South", "West", "East", "North"][way], ONE, step(map, from, way))
            }
            Rule::Leap(_) | Rule::Hex(..) | Rule::Wrapping(..) => {}
        }
    }
    let arrow = ARROWS.find(map.tile(from));
    if let Rule::Step8(needed) | Rule::Step8InMoves(needed) | Rule::Weighted8(_, needed) = rule
        && arrow.is_none()
    {
        for (name, vertical, horizontal) in
            [("SouthWest", 0, 1), ("SouthEast", 0, 2), ("NorthWest", 3, 1), ("NorthEast", 3, 2)]
        {
            let to = beside(map, joined, beside(map, joined, from, vertical), horizontal);
            let unfenced = [(vertical, horizontal), (horizontal, vertical)].into_iter().filter_map(
                |(first, second)| {
                    let side = beside(map, joined, from, first);
                    (!is_fenced(map, from, first) && !is_fenced(map, side, second)).then_some(side)
                },
            );
            if unfenced.clone().count() > 0
                && unfenced.filter(|&side| map.is_open(side)).count() >= needed
            {
                offer(name, ROOT_TWO, land(map, to));
            }
        }
    }
    if let Rule::Hex(layout, _) = rule {
        for (name, to) in hexagons_around(layout, from) {
            let cells = match around(from).iter().position(|&cell| cell == to) {
                Some(way) => step(map, from, way),
                None => land(map, to).filter(|_| arrow.is_none()),
            };
            offer(&name, ONE, cells);
        }
    }
    if let Rule::Leap(offsets) = rule {
        // A leap of nothing is no move, even on a portal.
        for &(rows, cols) in offsets.iter().filter(|&&offset| offset != (0, 0)) {
            let follows = |way: usize| {
                [
                    rows > 0 && cols == 0,
                    rows == 0 && cols < 0,
                    rows == 0 && cols > 0,
                    rows < 0 && cols == 0,
                ][way]
            };
            let to = (from.0.wrapping_add_signed(rows), from.1.wrapping_add_signed(cols));
            offer(
                &format!("Offset {{ rows: {rows}, cols: {cols} }}"),
                ONE,
                land(map, to).filter(|_| arrow.is_none_or(follows)),
            );
        }
    }
    moves
}

/// The map on which a unit of one cell has the moves that one of this `size` has here.
pub fn as_met_by_unit(map: &Map, size: usize) -> Map {
    let square = |(top, left): Cell| {
        (top..top + size).flat_map(move |row| (left..left + size).map(move |col| (row, col)))
    };
    let is_fenced = |at: Cell, way: usize| is_fenced(map, at, way);
    let fits = |position: Cell| {
        let is_inside =
            |at: Cell, way: usize| square(position).any(|other| other == around(at)[way]);
        let is_divided = |at| (0..4).any(|way| is_fenced(at, way) && is_inside(at, way));
        square(position).all(|at| map.is_open(at) && !is_divided(at))
    };
    let mut met = map.clone();
    for position in map.cells() {
        if map.is_open(position) && !fits(position) {
            met.set(position, '#');
        } else if map.tile(position).is_ascii_digit() && !fits(map.twin(position)) {
            met.set(position, '.');
        }
        for way in (0..4).filter(|&way| square(position).any(|at| is_fenced(at, way))) {
            met.thin_walls.insert((position, around(position)[way]));
        }
    }
    met
}

/// Dijkstra's algorithm over any states.
pub fn least_costs<S: Ord + Copy>(
    starts: &[S],
    next: impl Fn(S) -> Vec<(S, Length)>,
) -> BTreeMap<S, Length> {
    let mut costs = BTreeMap::new();
    let mut open = BTreeSet::from_iter(starts.iter().map(|&start| (0, start)));
    while let Some((cost, state)) = open.pop_first() {
        if *costs.entry(state).or_insert(cost) == cost {
            open.extend(
                next(state)
                    .into_iter()
                    .filter(|(to, _)| !costs.contains_key(to))
                    .map(|(to, step)| (cost + step, to)),
            );
        }
    }
    costs
}

/// Play ends on any of `goals`.
pub fn costs(map: &Map, rule: Rule, starts: &[Cell], goals: &[Cell]) -> BTreeMap<Cell, Length> {
    least_costs(starts, |from| {
        moves(map, rule, from)
            .into_iter()
            .filter(|_| !goals.contains(&from))
            .map(|next| (next.to, next.cost))
            .collect()
    })
}

pub fn distance(map: &Map, rule: Rule, start: Cell) -> Option<Length> {
    let costs = costs(map, rule, &[start], &map.goals);
    map.goals.iter().filter_map(|goal| costs.get(goal).copied()).min()
}

pub fn choices(map: &Map, rule: Rule, left: Option<Cell>, here: Cell) -> Vec<Move> {
    moves(map, rule, here).into_iter().filter(|next| Some(next.to) != left).collect()
}

pub fn is_decision(map: &Map, rule: Rule, left: Option<Cell>, here: Cell) -> bool {
    BTreeSet::from_iter(choices(map, rule, left, here).iter().map(|next| next.to)).len() > 1
}

/// The fewest decisions on a shortest walk: steps count first, and decisions break ties.
pub fn fewest_decisions(map: &Map) -> Option<usize> {
    let costs = least_costs(&[(None, map.start)], |(left, here)| {
        let cost = ONE + u64::from(is_decision(map, Rule::Step, left, here));
        moves(map, Rule::Step, here).into_iter().map(|next| ((Some(here), next.to), cost)).collect()
    });
    let arrivals = costs.into_iter().filter(|((_, here), _)| map.goals.contains(here));
    arrivals.map(|(_, cost)| cost).min().map(|cost| (cost % ONE) as usize)
}

/// Every optimal route, as its start and its moves.
pub fn optimal_routes(map: &Map, rule: Rule, starts: &[Cell]) -> Vec<(Cell, Vec<Move>)> {
    let costs = costs(map, rule, starts, &map.goals);
    let Some(&best) = map.goals.iter().filter_map(|goal| costs.get(goal)).min() else {
        return Vec::new();
    };
    let mut partial = Vec::from_iter(
        BTreeSet::from_iter(starts).into_iter().map(|&start| (start, Vec::<Move>::new())),
    );
    let mut routes = Vec::new();
    while let Some((start, route)) = partial.pop() {
        let here = route.last().map_or(start, |last| last.to);
        if map.goals.contains(&here) {
            routes.push((start, route));
            continue;
        }
        for next in moves(map, rule, here) {
            if costs[&here] + next.cost == costs[&next.to] && costs[&next.to] <= best {
                partial.push((start, [&route[..], &[next]].concat()));
            }
        }
    }
    routes
}
