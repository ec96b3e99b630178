//! Levels for one rolling ball.

use std::cmp::Reverse;
use std::sync::Arc;

use super::anneal::{Found, Judge, Trial, anneal};
use super::annealed::Annealed;
use super::by_search::BySearch;
use super::dice::Dice;
use super::draft::{Draft, Item};
use super::order::{Levels, Order, sealed};
use super::prop_counts::PropCounts;
use super::referee::Jury;
use super::rink::{Candidate, Rink};
use super::sealed_floor;
use super::terms::{Accept, Measures, Terms, options};
use crate::error::Result;
use crate::grid::{Grid, Tile};
use crate::rules::{Minimize, Props, Roll};
use crate::search::{Query, Route, Searcher};

/// Among props, a layout that is not solved within so many states is passed over.
const STATE_LIMIT: usize = 1 << 16;

/// An [`Order`] for solvable levels under [`Roll`], judged by the fewest moves. No floor in them
/// is sealed off. A seed gives the same levels within a release.
///
/// Use it for the puzzles of a sliding game, with or without crates, keys and other props.
///
/// ```
/// use mazeroll::generate::{IceOrder, Order};
///
/// let level = IceOrder::new(8, 8).moves(6..=8).walls(9).level(1, 0)?;
/// assert_eq!(level.to_string().matches('#').count(), 9);
///
/// let level = IceOrder::new(8, 8).pits(2).portals(1).every_tile_matters(true).level(1, 0)?;
/// assert_eq!(level.to_string().matches(['O', '1']).count(), 4);
///
/// let level = IceOrder::new(8, 8).crates(2).keys(1).level(1, 0)?;
/// assert_eq!(level.props().count(), 4); // the key has its door
///
/// let impossible = IceOrder::new(3, 3).moves(50..).level(1, 0).unwrap_err();
/// assert!(impossible.to_string().contains("the nearest had"));
/// # Ok::<(), mazeroll::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct IceOrder {
    terms: Terms,
    goal_stops: bool,
    props: PropCounts,
}

impl IceOrder {
    /// Levels of plain walls with any number of moves.
    pub fn new(rows: usize, cols: usize) -> Self {
        Self { terms: Terms::new(rows, cols), goal_stops: false, props: PropCounts::default() }
    }

    options!();

    /// The goal is a stop tile, `F`, and catches a passing ball.
    pub fn goal_stops(mut self, goal_stops: bool) -> Self {
        self.goal_stops = goal_stops;
        self
    }

    /// Exactly this many crates.
    pub fn crates(mut self, count: usize) -> Self {
        self.props.crates = count;
        self
    }

    /// Exactly this many targets, which need as many crates. The ball must still reach its goal.
    pub fn targets(mut self, count: usize) -> Self {
        self.props.targets = count;
        self
    }

    /// Exactly this many keys, up to 19, each of its own letter. By default, one for each door.
    pub fn keys(mut self, count: usize) -> Self {
        self.props.keys = Some(count);
        self
    }

    /// Exactly this many doors, which take the keys' letters in turn. By default, one for each key.
    pub fn doors(mut self, count: usize) -> Self {
        self.props.doors = Some(count);
        self
    }

    /// Exactly this many switches. By default, one if there are gates.
    pub fn switches(mut self, count: usize) -> Self {
        self.props.switches = Some(count);
        self
    }

    /// Exactly this many gates that begin shut. By default, one if a switch would have none.
    pub fn gates(mut self, count: usize) -> Self {
        self.props.gates = Some(count);
        self
    }

    /// Exactly this many gates that begin open.
    pub fn open_gates(mut self, count: usize) -> Self {
        self.props.open_gates = count;
        self
    }

    /// Exactly this many cracks.
    pub fn cracks(mut self, count: usize) -> Self {
        self.props.cracks = count;
        self
    }

    /// Exactly this many mirrors.
    pub fn mirrors(mut self, count: usize) -> Self {
        self.props.mirrors = count;
        self
    }

    /// Whether each prop and mirror must count, as by default. Without any one of them the level
    /// would then take another number of moves, or have no solution. And every solution with the
    /// fewest moves pushes each crate, and passes over each of the others.
    pub fn every_prop_matters(mut self, matters: bool) -> Self {
        self.terms.every_prop_matters = matters;
        self
    }

    /// Takes only levels that pass this test. It is shown one that meets the rest of the order, and
    /// a solution with the fewest moves.
    ///
    /// ```
    /// use mazeroll::generate::{IceOrder, Order};
    ///
    /// let ends_in_a_corner = IceOrder::new(6, 6).accept(|_, solution| *solution.end() == (5, 5).into());
    /// assert!(ends_in_a_corner.moves(4..).level(1, 0)?.is_goal((5, 5)));
    /// # Ok::<(), mazeroll::Error>(())
    /// ```
    pub fn accept(mut self, test: impl Fn(&Grid, &Route) -> bool + Send + Sync + 'static) -> Self {
        let roll = self.rule();
        // It is solved again for the names of the moves, and as its player's `solve` will.
        self.terms.accept = Some(Accept(Arc::new(move |grid, _| {
            let solution = if grid.has_props() {
                let route =
                    Searcher::new(roll.clone().with(Props::new())).solve(grid, &Query::new())?;
                route.map(|route| route.on_cells(|direction| direction))
            } else {
                Searcher::new(&roll).solve(grid, &Query::new())?
            };
            Ok(solution.is_some_and(|solution| test(grid, &solution)))
        })));
        self.terms.known_moves = Default::default();
        self
    }

    /// How many layouts to try for one level. By default up to 200,000, or 4,000,000 for the
    /// hardest, and fewer on a large grid. With props or mirrors it is up to 100,000, or 20,000 for the
    /// hardest, which takes them all.
    pub fn attempts(mut self, attempts: u64) -> Self {
        self.terms.attempts = Some(attempts);
        self
    }

    /// The rule that the order is judged by: [`Roll`], minimising moves. For a level with props,
    /// go on with `.with(Props::new())`.
    pub fn rule(&self) -> Roll {
        Roll::new().minimize(Minimize::Moves)
    }
}

impl Annealed for IceOrder {
    fn terms(&self) -> &Terms {
        &self.terms
    }

    fn default_attempts(&self) -> u64 {
        let cells = self.terms.cells() as u64;
        let most = match (self.props.total(), self.terms.hardest) {
            (0, false) => 200_000,
            (0, true) => 4_000_000,
            (_, false) => 100_000,
            (_, true) => 20_000,
        };
        // No more work than on a grid of 8 by 8.
        let affordable = most * 64 / cells;
        // A tiny grid has few layouts to try.
        let worthwhile = cells.saturating_pow(4).saturating_mul(4);
        affordable.min(worthwhile).clamp(16, most)
    }

    fn search(&self, terms: &Terms, attempts: u64, dice: &mut Dice) -> Result<Found> {
        if self.props.total() > 0 {
            let ends = [Item::Start, if self.goal_stops { Item::StopGoal } else { Item::Goal }];
            let props = self.props.items(terms.cells(), terms.every_prop_matters)?;
            let draft = &mut Draft::new(
                terms.rows,
                terms.cols,
                terms.with_tiles([&ends, &props[..]].concat())?,
            )?;
            let referee = &|_: &Grid| Ok((Roll::new().with(Props::new()), Query::new()));
            let judge = BySearch::new(referee, terms, &[], STATE_LIMIT).without_sealed_floor();
            return judge.anneal(attempts, draft, dice);
        }
        // The goal is no item: each layout takes the best of the cells that the ball can reach.
        let items = terms.with_tiles(vec![Item::Start])?;
        let mut draft = Draft::new(terms.rows, terms.cols, items)?;
        let rink = Rink::new(&draft, self.goal_stops)?;
        let referee = &|_: &Grid| Ok((Roll::new(), Query::new()));
        let jury = Jury { referee, terms, marks: &[], state_limit: usize::MAX };
        let survey = &mut Survey { goal_stops: self.goal_stops, jury, rink, goal: 0 };
        anneal(terms, attempts, &mut draft, survey, dice)
    }
}

impl sealed::Batch for IceOrder {
    fn turns(&self) -> Result<usize> {
        Ok(self.even_values()?.len())
    }

    fn most_duplicates(&self) -> usize {
        // Each of the hardest levels takes every attempt, so a duplicate is dear.
        if self.terms.hardest { 8 } else { 1000 }
    }
}

impl Order for IceOrder {
    fn levels(&self, seed: u64, count: usize) -> Levels<'_> {
        Levels::new(self, seed, count)
    }

    fn level(&self, seed: u64, index: u64) -> Result<Grid> {
        self.annealed(seed, index)
    }

    fn digest(&self) -> u64 {
        self.props.digest(self.terms.digest("ice").switch("goal-stops", self.goal_stops)).finish()
    }
}

struct Survey<'a> {
    goal_stops: bool,
    jury: Jury<'a>,
    rink: Rink,
    /// The best in the layout that was last tried.
    goal: usize,
}

impl Judge for Survey<'_> {
    fn try_out(&mut self, draft: &Draft) -> Result<Option<Trial>> {
        let terms = self.jury.terms;
        if terms.every_tile_matters {
            self.rink.count_idle_tiles(draft)?;
        }
        let measure = |Candidate { cell, arrival, idle_tiles }| {
            let moves = arrival.moves as usize;
            let is_tied = terms.unique && arrival.is_tied;
            (cell, Measures { moves, is_tied, idle_tiles, ..Measures::default() })
        };
        let goals = self.rink.candidates(draft).map(measure);
        let best = goals.min_by_key(|(_, goal)| (terms.miss(goal), Reverse(goal.moves)));
        let Some((goal, mut measures)) = best else { return Ok(None) };

        self.goal = goal;
        if terms.no_traps {
            measures.traps = self.rink.traps(draft, goal);
        }
        if terms.accept.is_some() && terms.miss(&measures) == 0 {
            measures.is_rejected =
                !self.jury.passes(draft, &self.to_grid(draft)?, measures.moves)?;
        }
        Ok(Some(Trial { measures, miss: terms.miss(&measures) }))
    }

    fn confirm(&mut self, draft: &Draft, moves: usize) -> Result<Option<Grid>> {
        let grid = self.to_grid(draft)?;
        let is_met = self.jury.passes(draft, &grid, moves)?;
        debug_assert!(is_met, "the rink disagrees with the rule on {grid:?}");
        if is_met { sealed_floor::mended(&self.jury, draft, grid, moves) } else { Ok(None) }
    }
}

impl Survey<'_> {
    fn to_grid(&self, draft: &Draft) -> Result<Grid> {
        let mut grid = draft.to_grid()?;
        grid.set_goal(draft.pos(self.goal), true)?;
        if self.goal_stops {
            grid.set_tile(draft.pos(self.goal), Tile::Stop)?;
        }
        Ok(grid)
    }
}
