//! The frame loop of a colony game: 200 units on a map of 512 × 512 that is edited in every frame.
//!
//! Haulers share a flow field for each depot. Scouts have goals of their own, and search for their
//! routes a little in each frame. Nothing is worked out afresh because of an edit.

use mazeroll::{
    Error, FlowField, Grid, Pos, Progress, Query, Regions, Route, RouteSearch, Searcher, Weighted,
    Weights, regions,
};

const DEPOTS: usize = 3;

/// The states that all the scouts together may look at in one frame, and one of them.
const FRAME_BUDGET: u64 = 2000;
const SCOUT_BUDGET: u64 = 500;

/// A scout looks so many moves ahead for new walls.
const FORESIGHT: usize = 4;

pub(crate) struct Colony {
    pub(crate) grid: Grid,
    /// One for all units that move alike. It holds the weights.
    pub(crate) searcher: Searcher<Weighted>,
    pub(crate) depots: Vec<(Pos, FlowField)>,
    pub(crate) regions: Regions,
    haulers: Vec<Hauler>,
    scouts: Vec<Scout>,
    built: Vec<Pos>,
    dice: Dice,
    pub(crate) arrivals: usize,
}

struct Hauler {
    pos: Pos,
    depot: usize,
}

struct Scout {
    pos: Pos,
    goal: Pos,
    plan: Plan,
}

enum Plan {
    Idle,
    Searching(RouteSearch),
    /// With the moves that it has made.
    Walking(Route, usize),
}

impl Colony {
    pub(crate) fn new(side: usize, haulers: usize, scouts: usize) -> Result<Self, Error> {
        let mut dice = Dice(1);
        let grid = Grid::from_fn(side, side, |_| dice.below(100) < 15)?;
        let mud = Weights::from_fn(side, side, |_| if dice.below(100) < 5 { 4 } else { 1 })?;
        let mut searcher = Searcher::new(Weighted::from_table(mud));
        let regions = regions(searcher.rule(), &grid)?;
        let mut depots = Vec::new();
        for _ in 0..DEPOTS {
            let depot = dice.open_cell(&grid);
            depots.push((depot, searcher.flow_field(&grid, &Query::from_anywhere().goal(depot))?));
        }
        let hauler = |index| Hauler { pos: dice.open_cell(&grid), depot: index % DEPOTS };
        let haulers = (0..haulers).map(hauler).collect();
        let scout = |pos| Scout { pos, goal: pos, plan: Plan::Idle };
        let scouts = (0..scouts).map(|_| scout(dice.open_cell(&grid))).collect();
        Ok(Self {
            grid,
            searcher,
            depots,
            regions,
            haulers,
            scouts,
            built: Vec::new(),
            dice,
            arrivals: 0,
        })
    }

    pub(crate) fn frame(&mut self) -> Result<(), Error> {
        self.edit()?;
        for (_, flow) in &mut self.depots {
            self.searcher.update_flow_field(&self.grid, flow)?;
        }
        self.searcher.update_regions(&self.grid, &mut self.regions)?;
        self.move_units()
    }

    /// The player builds two walls and takes one down, and rain makes a cell muddy.
    pub(crate) fn edit(&mut self) -> Result<(), Error> {
        for _ in 0..2 {
            let cell = self.dice.open_cell(&self.grid);
            // A start or a goal under a wall would be an error.
            let is_taken = self.depots.iter().any(|&(depot, _)| depot == cell)
                || self.haulers.iter().any(|hauler| hauler.pos == cell)
                || self.scouts.iter().any(|scout| scout.pos == cell || scout.goal == cell);
            if !is_taken {
                self.grid.set_wall(cell, true)?;
                self.built.push(cell);
            }
        }
        if !self.built.is_empty() {
            let old = self.built.swap_remove(self.dice.below(self.built.len()));
            self.grid.set_wall(old, false)?;
        }
        self.searcher.rule_mut().weights_mut().set(self.dice.open_cell(&self.grid), 4)
    }

    pub(crate) fn move_units(&mut self) -> Result<(), Error> {
        for hauler in &mut self.haulers {
            let (depot, flow) = &self.depots[hauler.depot];
            hauler.pos = flow.next_state(hauler.pos).unwrap_or(hauler.pos);
            if hauler.pos == *depot {
                hauler.depot = (hauler.depot + 1) % DEPOTS;
                self.arrivals += 1;
            }
        }

        let mut budget = FRAME_BUDGET;
        for scout in &mut self.scouts {
            match &mut scout.plan {
                Plan::Idle => {
                    // The regions tell at once whether an order is possible.
                    let goal = self.dice.open_cell(&self.grid);
                    if self.regions.can_reach(scout.pos, goal) {
                        scout.head_for(goal);
                    }
                }
                Plan::Searching(_) if budget < SCOUT_BUDGET => {}
                Plan::Searching(search) => {
                    budget -= SCOUT_BUDGET;
                    match self.searcher.resume(&self.grid, search, SCOUT_BUDGET)? {
                        Progress::Searching => {}
                        Progress::Found(route) => scout.plan = Plan::Walking(route, 0),
                        Progress::NoRoute => scout.plan = Plan::Idle,
                    }
                }
                Plan::Walking(..) if scout.pos == scout.goal => {
                    scout.plan = Plan::Idle;
                    self.arrivals += 1;
                }
                Plan::Walking(route, made) => {
                    if route.is_legal_for(
                        self.searcher.rule(),
                        &self.grid,
                        *made..*made + FORESIGHT,
                    ) {
                        *made += 1;
                        scout.pos = route.stops()[*made];
                    } else {
                        scout.head_for(scout.goal);
                    }
                }
            }
        }
        // So that the same scouts do not always come last.
        let first = self.scouts.len().min(1);
        self.scouts.rotate_right(first);
        Ok(())
    }
}

impl Scout {
    fn head_for(&mut self, goal: Pos) {
        self.goal = goal;
        self.plan = Plan::Searching(RouteSearch::new(Query::from_start(self.pos).goal(goal)));
    }
}

/// A game would have its own random numbers.
struct Dice(u64);

impl Dice {
    fn below(&mut self, bound: usize) -> usize {
        self.0 = self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (self.0 >> 33) as usize % bound
    }

    fn open_cell(&mut self, grid: &Grid) -> Pos {
        loop {
            let cell = Pos::new(self.below(grid.rows()), self.below(grid.cols()));
            if grid.is_open(cell) {
                return cell;
            }
        }
    }
}

fn main() -> Result<(), Error> {
    const FRAMES: u32 = 1000;
    let mut colony = Colony::new(512, 150, 50)?;
    let began = std::time::Instant::now();
    (0..FRAMES).try_for_each(|_| colony.frame())?;
    let each = began.elapsed() / FRAMES;
    println!("{FRAMES} frames took {each:.2?} each, and units arrived {} times.", colony.arrivals);
    Ok(())
}

#[test]
fn units_keep_arriving_and_never_stand_on_a_wall() -> Result<(), Error> {
    for (haulers, scouts) in [(10, 0), (0, 10)] {
        let mut colony = Colony::new(96, haulers, scouts)?;
        for _ in 0..600 {
            colony.frame()?;
            assert!(colony.haulers.iter().all(|hauler| colony.grid.is_open(hauler.pos)));
            assert!(colony.scouts.iter().all(|scout| colony.grid.is_open(scout.pos)));
        }
        assert!(colony.arrivals > 40, "{}", colony.arrivals);
    }
    Ok(())
}
