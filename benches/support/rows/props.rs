//! Sokoban, ice with crates, and vaults.

use std::cmp::Reverse;

use mazeroll::{
    Direction, Grid, Minimize, Pos, Prop, Props, Query, Roll, Searcher, Step, WithMechanic,
};

use crate::support::baselines::props::{Sokoban, Vault, ice_with_crates};
use crate::support::catalog::{Catalog, Side, side};
use crate::support::maps::{self, Dice, Growth};

/// Levels to a row.
const LEVELS: usize = 5;

pub fn add(catalog: &mut Catalog) {
    for crates in [2, 4, 6] {
        catalog.race("Sokoban", format!("{crates} crates"), move || {
            let grids = Vec::from_iter((0..LEVELS).map(|seed| warehouse(crates, seed)));
            vec![
                ours(Step::new().with(Props::new()), &grids),
                on_each("astar by pushes", &grids, |grid| Sokoban::new(grid).by_pushes()),
                on_each("astar by steps", &grids, |grid| Sokoban::new(grid).by_steps()),
            ]
        });
    }
    let ends = [("to a goal", at_start as Ends), ("onto three targets", under_crates)];
    let sizes = [("14², random", random_rinks as fn(_) -> _), ("16², hard", hard_rinks)];
    for ((size, rinks), (end, ends)) in sizes.into_iter().flat_map(|it| ends.map(|end| (it, end))) {
        catalog.race("ice with three crates", format!("{size}, {end}"), move || {
            let grids = rinks(ends);
            vec![
                ours(on_ice(), &grids),
                on_each("astar", &grids, |grid| ice_with_crates(grid, true)),
                on_each("bfs", &grids, |grid| ice_with_crates(grid, false)),
            ]
        });
    }
    for (growth, opened) in [(Growth::Winding, 0), (Growth::Bushy, 0), (Growth::Winding, 1)] {
        let name = format!("81² {}, {opened}% opened", growth.name());
        catalog.race("vault of 26 keys", name, move || {
            let grids = [vault(growth, opened, 26)];
            vec![
                ours(Step::new().with(Props::new().collect_keys(true)), &grids),
                on_each("dijkstra by keys", &grids, |grid| Vault::new(grid).by_keys()),
            ]
        });
    }
}

fn on_ice() -> WithMechanic<Props> {
    Roll::new().minimize(Minimize::Moves).with(Props::new())
}

fn on_each(
    name: &'static str,
    grids: &[Grid],
    cost: impl Fn(&Grid) -> Option<f64> + 'static,
) -> Side {
    let grids = grids.to_vec();
    side(name, move || grids.iter().map(&cost).collect())
}

/// From a grid to a route, with a new searcher: the baselines make their tables each time too.
fn ours(rule: WithMechanic<Props>, grids: &[Grid]) -> Side {
    on_each("Props", grids, move |grid| {
        Searcher::new(&rule).solve(grid, &Query::new()).unwrap().map(|route| route.cost() as f64)
    })
}

/// With walls all round, a start, and so many crates.
fn room(side: usize, percent: usize, crates: usize, dice: &mut Dice) -> Grid {
    let is_edge = |line: usize| line == 0 || line == side - 1;
    let is_wall = |pos: Pos| is_edge(pos.row) || is_edge(pos.col) || dice.below(100) < percent;
    let mut grid = Grid::from_fn(side, side, is_wall).unwrap();
    let start = dice.open_cell(&grid);
    grid.set_start(start).unwrap();
    while grid.props().count() < crates {
        let cell = dice.open_cell(&grid);
        grid.set_prop(cell, Prop::Crate, cell != start).unwrap();
    }
    grid
}

/// The first of some random rooms in which the `ends` can be met in no fewer than so many moves. They
/// are given the room, and the room after random play.
fn first_hard(
    rule: &WithMechanic<Props>,
    least: u64,
    dice: &mut Dice,
    room: impl Fn(&mut Dice) -> Grid,
    ends: Ends,
) -> Grid {
    loop {
        let mut grid = room(dice);
        let mut now = grid.start().unwrap().into();
        for _ in 0..2000 {
            now = rule.play(&grid, &now, Direction::ALL[dice.below(4)]).unwrap_or(now);
        }
        let after = now.to_grid(&grid).unwrap();
        ends(&mut grid, &after);
        let within = Query::new().max_cost(least - 1);
        if Searcher::new(rule).solve(&grid, &within).unwrap().is_none() {
            return grid;
        }
    }
}

/// Marks the ends of a level, given how it stands after some play.
type Ends = fn(&mut Grid, &Grid);

fn under_crates(grid: &mut Grid, after: &Grid) {
    after.props().for_each(|(cell, _)| grid.set_prop(cell, Prop::Target, true).unwrap());
}

fn at_start(grid: &mut Grid, after: &Grid) {
    grid.set_goal(after.start().unwrap(), true).unwrap();
}

pub fn warehouse(crates: usize, seed: usize) -> Grid {
    let dice = &mut Dice::new(100 * crates + seed);
    // Six crates in the larger room have more states than any side can hold.
    let (side, least) = if crates > 4 { (8, 40) } else { (10, 10 + 8 * crates as u64) };
    let rule = Step::new().with(Props::new());
    first_hard(&rule, least, dice, |dice| room(side, 20, crates, dice), under_crates)
}

fn random_rinks(ends: Ends) -> Vec<Grid> {
    let rink = |dice: &mut _| first_hard(&on_ice(), 20, dice, |dice| room(14, 15, 3, dice), ends);
    (0..LEVELS).map(|seed| rink(&mut Dice::new(seed))).collect()
}

/// As a generator would make them: the rooms with the most states, each with the ends that take the
/// most moves.
fn hard_rinks(ends: Ends) -> Vec<Grid> {
    let (dice, mut searcher) = (&mut Dice::new(16), Searcher::new(on_ice()));
    let mut rooms = Vec::from_iter((0..40 * LEVELS).map(|_| {
        let grid = room(16, 15, 3, dice);
        (searcher.cost_field(&grid, &Query::new()).unwrap(), grid)
    }));
    rooms.sort_by_key(|(field, _)| Reverse(field.states().len()));
    let hardest = rooms.into_iter().take(LEVELS).map(|(field, grid)| {
        let mut levels = std::collections::BTreeMap::new();
        for state in field.states() {
            let mut level = grid.clone();
            ends(&mut level, &state.to_grid(&grid).unwrap());
            let cost = field.cost(state.clone());
            let (least, _) = levels.entry(level.to_string()).or_insert((cost, level));
            *least = cost.min(*least);
        }
        levels.into_values().max_by_key(|&(cost, _)| cost).unwrap().1
    });
    hardest.collect()
}

/// A maze entered in the middle. The keys are laid one by one, and every second one behind the door
/// of some key before it. The other doors guard nothing, so the order of the keys is far from fixed.
pub fn vault(growth: Growth, opened: usize, keys: usize) -> Grid {
    let (mut grid, dice) = (maps::braided_maze(81, growth, opened), &mut Dice::new(keys));
    let (maze, start) = (grid.clone(), Pos::new(41, 41));
    grid.set_start(start).unwrap();
    let mut searcher = Searcher::new(Step::new());
    let mut passed = vec![start];
    // A cell, and one on the way there that no earlier way has passed.
    let mut branch = |dice: &mut Dice| loop {
        let route = searcher.route(&maze, start, dice.open_cell(&maze)).unwrap().unwrap();
        let fresh = Vec::from_iter(route.cells().iter().copied().filter(|it| !passed.contains(it)));
        if fresh.len() > 1 && fresh.contains(route.end()) {
            passed.extend(&fresh);
            return (*route.end(), fresh[dice.below(fresh.len() - 1)]);
        }
    };
    let mut doors = Vec::new();
    for (index, letter) in ('a'..='z').take(keys).enumerate() {
        let (cell, before) = branch(dice);
        grid.set_prop(cell, Prop::Key(letter), true).unwrap();
        if index % 2 == 1 {
            grid.set_prop(before, doors.swap_remove(dice.below(doors.len())), true).unwrap();
        }
        doors.push(Prop::Door(letter.to_ascii_uppercase()));
    }
    doors.into_iter().for_each(|door| grid.set_prop(branch(dice).1, door, true).unwrap());
    grid
}
