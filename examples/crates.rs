//! A rule of your own with a large state: a porter who pushes crates, as in Sokoban. Every crate
//! `$` must end on a goal.

use mazeroll::formats::{Glyph, Reader};
use mazeroll::{Direction, Error, Grid, Movement, Pos, Query, RouteOf, Searcher, State};

#[derive(Clone, PartialEq, Eq, Hash)]
struct Yard {
    porter: Pos,
    /// Sorted: crates are all alike, so two orders of them must be one state.
    crates: Vec<Pos>,
}

impl State for Yard {
    fn pos(&self) -> Pos {
        self.porter
    }
}

struct Push;

impl Movement for Push {
    type State = Yard;
    type Move = Direction;
    type Cost = u64;

    fn moves(&self, grid: &Grid, from: &Yard, mut emit: impl FnMut(Direction, Yard, u64)) {
        for way in Direction::ALL {
            let floor_after = |pos| grid.neighbor(pos, way).filter(|&next| grid.is_open(next));
            let Some(porter) = floor_after(from.porter) else { continue };
            let mut crates = from.crates.clone();
            if let Ok(pushed) = crates.binary_search(&porter) {
                let Some(to) = floor_after(porter).filter(|to| !crates.contains(to)) else {
                    continue;
                };
                crates[pushed] = to;
                crates.sort_unstable();
            }
            emit(way, Yard { porter, crates }, 1);
        }
    }
}

fn solve(level: &str) -> Result<Option<RouteOf<Push>>, Error> {
    let grid = Reader::new().legend("$", Glyph::Mark).read(level)?.into_grid();
    let porter = grid.start().unwrap_or_default();
    let goals = Vec::from_iter(grid.goals());

    // Each step pushes at most one crate by one cell, so this never overestimates.
    let pushes_left = move |yard: &Yard| {
        let to_goal = |at: &Pos| goals.iter().map(|&goal| at.manhattan(goal)).min().unwrap_or(0);
        yard.crates.iter().map(to_goal).sum::<usize>() as u64
    };
    let query = Query::from_start(Yard { porter, crates: grid.marked().collect() })
        .estimate(pushes_left.clone())
        .goal_where(move |yard| pushes_left(yard) == 0);
    Searcher::new(Push).solve(&grid, &query)
}

fn main() -> Result<(), Error> {
    let level = "\
...#...
.$...$.
.#G#G#.
..$.G..
S..#...";
    match solve(level)? {
        Some(route) => println!("{level}\n{} steps: {route}", route.cost()),
        None => println!("{level}\nno solution"),
    }
    Ok(())
}

#[test]
fn a_crate_is_pushed_and_never_pulled() -> Result<(), Error> {
    assert_eq!(solve("S$.G")?.unwrap().to_string(), "rr");
    assert!(solve("GS$.")?.is_none());
    Ok(())
}
