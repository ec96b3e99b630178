//! Several pieces and collecting, cell by cell and with no cleverness.

use std::collections::{BTreeMap, BTreeSet};

use mazeroll::{Minimize, Pieces};

use super::maps::{Cell, Map, around};
use super::naive::{self, Length, Rule};

/// The cells entered, how many of them count, and why the slide ended.
pub fn slide(
    map: &Map,
    from: Cell,
    mut way: usize,
    pieces: &[Cell],
) -> (Vec<Cell>, u64, &'static str) {
    let is_taken = |cell| cell != from && pieces.contains(&cell);
    let mut at = from;
    let mut cells = Vec::new();
    let mut seen = BTreeSet::new();
    for count in 0.. {
        let next = around(at)[way];
        let tile = map.tile(next);
        if tile == '#' || map.thin_walls.contains(&(at, next)) {
            return (cells, count, "Wall");
        }
        at = if tile.is_ascii_digit() { map.twin(next) } else { next };
        if is_taken(next) || is_taken(at) {
            return (cells, count, "Piece");
        }
        cells.push(next);
        cells.extend((at != next).then_some(at));
        way = super::naive::turned(tile, way);
        let halt = match tile {
            '_' => "Stop",
            'O' => "Pit",
            _ if !seen.insert((at, way)) => "Endless",
            _ => continue,
        };
        return (cells, count + 1, halt);
    }
    unreachable!()
}

/// Pieces named from `A`, on a map whose goals are the lead's.
pub struct Game {
    pub start: Vec<Cell>,
    pub own_goals: Vec<Option<Cell>>,
    pub minimize: Minimize,
}

impl Game {
    /// With up to so many pieces, and now and then with goals of their own.
    pub fn on(map: &mut Map, most: usize) -> Self {
        let mut start = vec![map.start];
        for _ in 1..most {
            let cell = map.open_cell();
            start.extend((!start.contains(&cell)).then_some(cell));
        }
        let has_own_goals = map.dice.below(3) == 0;
        let mut own_goals = Vec::new();
        for _ in &start {
            let goal = Some(map.open_cell());
            let is_given = has_own_goals && map.dice.below(2) == 0 && !own_goals.contains(&goal);
            own_goals.push(goal.filter(|_| is_given));
        }
        Self { start, own_goals, minimize: map.dice.pick(&[Minimize::Cells, Minimize::Moves]) }
    }

    pub fn rule(&self) -> Pieces {
        let mut rule = Pieces::new(('A'..).zip(self.start.iter().copied())).unwrap();
        for (name, goal) in ('A'..).zip(&self.own_goals) {
            rule = goal.iter().fold(rule, |rule, &goal| rule.goal(name, goal).unwrap());
        }
        rule.minimize(self.minimize)
    }

    pub fn is_won(&self, map: &Map, pieces: &[Cell]) -> bool {
        let is_home = |(goal, &cell): (&Option<Cell>, &Cell)| goal.is_none_or(|goal| goal == cell);
        let is_lead_done = self.own_goals[0].is_some() || map.goals.contains(&pieces[0]);
        is_lead_done && self.own_goals.iter().zip(pieces).all(is_home)
    }

    /// Each as it is written, with the pieces after it and its cost.
    pub fn moves(&self, map: &Map, pieces: &[Cell]) -> Vec<(String, Vec<Cell>, u64)> {
        let mut moves = Vec::new();
        for (piece, name) in (0..pieces.len()).zip('A'..) {
            for (way, letter) in "dlru".chars().enumerate() {
                let (cells, count, halt) = slide(map, pieces[piece], way, pieces);
                let mut after = pieces.to_vec();
                after[piece] = cells.last().copied().unwrap_or(pieces[piece]);
                if after != pieces && halt != "Pit" && halt != "Endless" {
                    let cost = if self.minimize == Minimize::Moves { 1 } else { count };
                    moves.push((format!("{name}{letter}"), after, cost));
                }
            }
        }
        moves
    }

    pub fn solve(&self, map: &Map) -> Finding {
        let moves = |pieces: &Vec<Cell>| {
            self.moves(map, pieces).into_iter().map(|(_, after, cost)| (after, cost)).collect()
        };
        cheapest(self.start.clone(), moves, |pieces| self.is_won(map, pieces))
    }
}

/// From the map's start, to one of its goals if it has any.
pub fn collect(map: &Map, rule: Rule, targets: &[Cell]) -> Finding {
    let left = BTreeSet::from_iter(targets.iter().copied().filter(|&cell| cell != map.start));
    let moves = |(at, left): &(Cell, BTreeSet<Cell>)| {
        let after = |next: naive::Move| {
            let left = left.iter().copied().filter(|cell| !next.cells.contains(cell));
            ((next.to, left.collect()), next.cost)
        };
        naive::moves(map, rule, *at).into_iter().map(after).collect()
    };
    let is_won = |(at, left): &(Cell, BTreeSet<Cell>)| {
        left.is_empty() && (map.goals.is_empty() || map.goals.contains(at))
    };
    cheapest((map.start, left), moves, is_won)
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Finding {
    /// With the number of such routes.
    Costs(Length, u128),
    NoRoute,
    /// The solver gave up, but no route costs less than this.
    AtLeast(Length),
}

fn cheapest<S: Ord + Clone>(
    start: S,
    moves: impl Fn(&S) -> Vec<(S, Length)>,
    is_won: impl Fn(&S) -> bool,
) -> Finding {
    let mut settled = BTreeSet::new();
    let mut routes = BTreeMap::from([((0, start), 1)]);
    while let Some(((cost, state), count)) = routes.pop_first() {
        if is_won(&state) {
            let ties = routes.iter().filter(|((other, state), _)| *other == cost && is_won(state));
            return Finding::Costs(cost, count + ties.map(|(_, count)| count).sum::<u128>());
        }
        if settled.len() > 1500 {
            return Finding::AtLeast(cost);
        }
        if settled.insert(state.clone()) {
            for (next, more) in moves(&state) {
                *routes.entry((cost + more, next)).or_default() += count;
            }
        }
    }
    Finding::NoRoute
}
