//! Mazes to walk through.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::ops::{RangeBounds, RangeInclusive};

use super::cut::cut;
use super::dice::Dice;
use super::digest::Digest;
use super::ends::{End, ends_from, exits};
use super::even::{KnownValues, Values, value_at};
use super::order::{Levels, Order, invalid, not_met, sealed};
use super::ranges::{gap, inclusive, moves_within};
use super::walls::{Layout, Pattern, Walls};
use crate::analysis::decision_count;
use crate::error::Result;
use crate::grid::{Grid, Pos, check_size};
use crate::memory;
use crate::rules::Step;
use crate::search::{Searcher, regions};

/// In a maze with no route, each end can reach one in so many of the open cells.
const ROOM_TO_WANDER: usize = 5;

/// By default a level may take as many mazes as have this many cells in all.
const CELLS_TO_TRY: u64 = 4_000_000;

/// A value of a span gets its turns if so many mazes of a sample can give it.
const FEWEST_SIGHTINGS: u32 = 2;

/// A level of such a value may take so many times the sample, and then seldom misses even the rarest.
const MARGIN: u64 = 16;

/// An [`Order`] for mazes under [`Step`]. Choose it for a classic maze of corridors, or for a set
/// with a given length or number of decisions.
///
/// Rows and columns count grid cells, walls included; a side of five or more has a border. The
/// start and the goal lie in opposite corners, but anywhere if decisions, a length or random ends
/// are ordered. With only a layout and braiding, a seed gives the same maze in every release.
///
/// ```
/// use mazeroll::generate::{Layout, MazeOrder, Order};
/// use mazeroll::{Luck, count_luck, floor_plan};
///
/// let maze = MazeOrder::new(21, 21).layout(Layout::Wilson).decisions(5).level(7, 0)?;
/// assert!(floor_plan(&maze)?.is_perfect());
/// assert_eq!(count_luck(&maze, 5)?, Luck::Impressed);
/// # Ok::<(), mazeroll::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct MazeOrder {
    pattern: Pattern,
    decisions: Option<RangeInclusive<usize>>,
    moves: Option<RangeInclusive<usize>>,
    has_even_moves: bool,
    has_random_ends: bool,
    is_unsolvable: bool,
    attempts: Option<u64>,
    known_values: KnownValues,
}

/// Why a maze was passed over.
struct Miss {
    by: usize,
    what: String,
}

/// A maze that misses the order has no `Miss` if it has no route at all.
type Try<T> = std::result::Result<T, Option<Miss>>;

impl MazeOrder {
    /// Perfect mazes from the backtracker.
    pub fn new(rows: usize, cols: usize) -> Self {
        Self {
            pattern: Pattern { rows, cols, layout: Layout::default(), braid: 0, is_thin: false },
            decisions: None,
            moves: None,
            has_even_moves: false,
            has_random_ends: false,
            is_unsolvable: false,
            attempts: None,
            known_values: KnownValues::default(),
        }
    }

    /// Chooses how walls are laid out.
    pub fn layout(mut self, layout: Layout) -> Self {
        self.pattern.layout = layout;
        self
    }

    /// Opens each dead end into a loop with this chance in 100. Not for random walls.
    pub fn braid(mut self, percent: u8) -> Self {
        self.pattern.braid = percent;
        self
    }

    /// The walls stand between cells, and every cell is open.
    pub fn thin_walls(mut self, thin: bool) -> Self {
        self.pattern.is_thin = thin;
        self
    }

    /// Exactly this many decisions, as [`decision_count`](crate::decision_count) counts them.
    pub fn decisions(self, decisions: usize) -> Self {
        self.decisions_in(decisions..=decisions)
    }

    /// Any number of decisions in the range. Each that can be met gets an equal share of the levels.
    pub fn decisions_in(mut self, range: impl RangeBounds<usize>) -> Self {
        self.decisions = Some(inclusive(range));
        self
    }

    /// The length of the shortest route, in steps.
    pub fn moves(mut self, range: impl RangeBounds<usize>) -> Self {
        self.moves = Some(moves_within(range));
        self
    }

    /// Each length in the range of [`moves`](Self::moves) that can be met gets an equal share of the
    /// levels, in place of each number of decisions.
    pub fn even_moves(mut self, even: bool) -> Self {
        self.has_even_moves = even;
        self
    }

    /// The start is any open cell, and the goal any that meets the order, so that the mazes of a
    /// set seldom share a solution. Unless a length is ordered, the goal is one of the farther half
    /// of those. Decisions or a length imply this.
    pub fn random_ends(mut self, random: bool) -> Self {
        self.has_random_ends = random;
        self
    }

    /// No route leads from the start to the goal, though each can reach at least a fifth of the
    /// open cells. It is made from a maze that meets the rest of the order, by moving some walls,
    /// and keeps the ends of that maze and its counts of walls, dead ends and junctions.
    pub fn unsolvable(mut self, unsolvable: bool) -> Self {
        self.is_unsolvable = unsolvable;
        self
    }

    /// How many mazes to try for one level. By default 1000, and fewer on a large grid; and 16
    /// times as many where a span is filled evenly.
    pub fn attempts(mut self, attempts: u64) -> Self {
        self.attempts = Some(attempts);
        self
    }

    fn check(&self) -> Result<()> {
        let Pattern { rows, cols, layout, braid, .. } = self.pattern;
        check_size(rows, cols)?;
        let is_empty = |range: &Option<_>| range.as_ref().is_some_and(RangeInclusive::is_empty);
        Err(match layout {
            _ if braid > 100 => invalid(format!("a chance of {braid} in 100 is too high")),
            _ if is_empty(&self.moves) => invalid("the range of moves is empty, or holds only 0"),
            _ if is_empty(&self.decisions) => invalid("the range of decisions is empty"),
            Layout::RandomWalls(percent @ 100..) => {
                invalid(format!("{percent} walls in 100 cells leave no floor"))
            }
            Layout::RandomWalls(_) if braid > 0 => invalid("random walls cannot be braided"),
            _ if rows.max(cols) < 3 => invalid("a maze needs three cells along one side"),
            _ => return Ok(()),
        })
    }

    fn is_about_route(&self) -> bool {
        self.decisions.is_some() || self.moves.is_some() || self.has_even_moves
    }

    fn ends_are_random(&self) -> bool {
        self.has_random_ends || self.is_about_route()
    }

    fn default_attempts(&self) -> u64 {
        let cells = (self.pattern.rows * self.pattern.cols) as u64;
        // Ends that lie side by side, or in a pocket, cannot be given room.
        let fewest = if self.is_unsolvable { 32 } else { 4 };
        (CELLS_TO_TRY / cells).clamp(fewest, 1000)
    }

    /// The span that is to be filled evenly.
    fn even_span(&self) -> Option<RangeInclusive<usize>> {
        let moves = || self.moves.clone().unwrap_or(moves_within(..));
        let span = if self.has_even_moves { Some(moves()) } else { self.decisions.clone() };
        span.filter(|span| span.start() < span.end())
    }

    /// With one value in place of that span.
    fn narrowed(&self, value: usize) -> Self {
        let order = self.clone();
        if self.has_even_moves { order.moves(value..=value) } else { order.decisions(value) }
    }

    fn even_values(&self) -> Result<Values> {
        self.check()?;
        let Some(span) = self.even_span() else { return Ok(Values::default()) };
        self.known_values.get(self.digest(), || {
            // Mazes with a route and without are to be mixed, so both have the same values.
            let order = self.clone().unsolvable(false);
            let mut values = order.values_in_a_sample(span.end() - span.start())?;
            // Only a dead end can start a route without decisions, and a small sample may have none.
            if span.contains(&0) && !values.contains(&0) {
                values.extend(order.narrowed(0).values_in_a_sample(0)?);
            }
            Ok(values)
        })
    }

    /// It stops early if it has found a first value and so many `more`.
    fn values_in_a_sample(&self, more: usize) -> Result<Vec<usize>> {
        let value = |end: &End| if self.has_even_moves { end.moves } else { end.decisions };
        let mut dice = Dice::new(0, 0, 0);
        let mut sightings = BTreeMap::new();
        let mut values = Vec::new();
        for _ in 0..self.default_attempts() {
            let grid = self.pattern.build(&mut dice)?.grid;
            let Some(start) = self.pick_start(&grid, &mut dice) else { continue };
            let ends = ends_from(&grid, start)?;
            for value in
                BTreeSet::from_iter(ends.iter().filter(|end| self.miss(end) == 0).map(value))
            {
                let count = sightings.entry(value).or_insert(0);
                *count += 1;
                if *count == FEWEST_SIGHTINGS {
                    values.push(value);
                }
            }
            if values.len() > more {
                break;
            }
        }
        Ok(values)
    }

    fn first_that_fits(&self, attempts: u64, dice: &mut Dice) -> Result<Grid> {
        let mut nearest: Option<Miss> = None;
        for _ in 0..attempts {
            match self.try_maze(dice)? {
                Ok(grid) => return Ok(grid),
                Err(Some(miss)) if nearest.as_ref().is_none_or(|nearest| miss.by < nearest.by) => {
                    nearest = Some(miss);
                }
                Err(_) => {}
            }
        }
        Err(not_met(attempts, nearest.map(|miss| miss.what)))
    }

    fn try_maze(&self, dice: &mut Dice) -> Result<Try<Grid>> {
        let mut walls = self.pattern.build(dice)?;
        let [start, goal] = match self.pick_ends(&walls, dice)? {
            Ok(ends) => ends,
            Err(miss) => return Ok(Err(miss)),
        };
        if self.is_unsolvable {
            cut(&mut walls, [start, goal], dice)?;
            if let Some(miss) = lack_of_room(&walls.grid, [start, goal])? {
                return Ok(Err(Some(miss)));
            }
        }

        let mut grid = walls.grid;
        grid.set_start(start)?;
        grid.set_goal(goal, true)?;
        let is_met = self.is_met_by(&grid, start, goal)?;
        debug_assert!(is_met, "the rule disagrees about {grid:?}");
        Ok(if is_met { Ok(grid) } else { Err(None) })
    }

    fn pick_ends(&self, walls: &Walls, dice: &mut Dice) -> Result<Try<[Pos; 2]>> {
        if let Some(corners) = walls.corners.filter(|_| !self.ends_are_random()) {
            return Ok(Ok(corners));
        }
        let grid = &walls.grid;
        let Some(start) = self.pick_start(grid, dice) else { return Ok(Err(None)) };

        let ends = ends_from(grid, start)?;
        let fitting = memory::collect(ends.iter().copied().filter(|end| self.miss(end) == 0))?;
        if let Some(goal) = self.pick_goal(&fitting, dice) {
            return Ok(Ok([start, goal.pos]));
        }
        let nearest = ends.iter().min_by_key(|end| self.miss(end));
        let miss = nearest.map(|end| Miss {
            by: self.miss(end),
            what: format!("{} decisions and {} moves", end.decisions, end.moves),
        });
        Ok(Err(miss))
    }

    fn pick_start(&self, grid: &Grid, dice: &mut Dice) -> Option<Pos> {
        // Any start but a dead end is itself a decision.
        let could_start = |&pos: &Pos| {
            grid.is_open(pos) && (self.decisions != Some(0..=0) || exits(grid, pos).count() == 1)
        };
        dice.pick(grid.positions().filter(could_start))
    }

    /// `fitting` has the nearest first.
    fn pick_goal<'a>(&self, fitting: &'a [End], dice: &mut Dice) -> Option<&'a End> {
        if self.moves.is_some() {
            dice.pick(fitting.iter())
        } else if self.ends_are_random() {
            dice.pick(fitting[fitting.len() / 2..].iter())
        } else {
            fitting.iter().max_by_key(|end| (end.moves, Reverse(end.pos)))
        }
    }

    fn miss(&self, end: &End) -> usize {
        let outside =
            |range: &Option<_>, value| range.as_ref().map_or(0, |range| gap(range, value));
        outside(&self.decisions, end.decisions).saturating_add(outside(&self.moves, end.moves))
    }

    /// By the rule itself.
    fn is_met_by(&self, grid: &Grid, start: Pos, goal: Pos) -> Result<bool> {
        let Some(moves) = Searcher::new(Step::new()).distance(grid, start, goal)? else {
            return Ok(self.is_unsolvable);
        };
        let decisions = match self.decisions {
            Some(_) => decision_count(grid, start, goal)?.unwrap_or(0),
            None => 0,
        };
        let end = End { pos: goal, moves: moves as usize, decisions };
        Ok(!self.is_unsolvable && self.miss(&end) == 0)
    }
}

/// How far the more cramped end is from having room to wander.
fn lack_of_room(grid: &Grid, ends: [Pos; 2]) -> Result<Option<Miss>> {
    let parts = regions(Step::new(), grid)?;
    if parts.same_region(ends[0], ends[1]) {
        return Ok(Some(Miss {
            by: usize::MAX,
            what: "no place for a wall between its ends".into(),
        }));
    }
    let open: usize = parts.iter().map(|part| part.size()).sum();
    let [at_start, at_goal] = ends.map(|end| parts.region(end).map_or(0, |part| part.size()));
    let room = at_start.min(at_goal);
    let wanted = open.div_ceil(ROOM_TO_WANDER).max(2);
    let what = format!("an end that can reach {room} of the {open} open cells");
    Ok((room < wanted).then(|| Miss { by: wanted - room, what }))
}

impl sealed::Batch for MazeOrder {
    fn turns(&self) -> Result<usize> {
        Ok(self.even_values()?.len())
    }
}

impl Order for MazeOrder {
    fn levels(&self, seed: u64, count: usize) -> Levels<'_> {
        Levels::new(self, seed, count)
    }

    fn level(&self, seed: u64, index: u64) -> Result<Grid> {
        let value = value_at(&self.even_values()?, seed, index)?;
        // These were promised to stay as they are.
        let is_plain = !(self.pattern.is_thin || self.ends_are_random() || self.is_unsolvable);
        let dice = &mut Dice::new(if is_plain { 0 } else { self.digest() }, seed, index);
        let attempts = |margin| self.attempts.unwrap_or(margin * self.default_attempts());
        match value {
            Some(value) => self.narrowed(value).first_that_fits(attempts(MARGIN), dice),
            None => self.first_that_fits(attempts(1), dice),
        }
    }

    /// The attempts are left out: more of them change no maze that was found with fewer.
    fn digest(&self) -> u64 {
        let Pattern { rows, cols, layout, braid, is_thin } = self.pattern;
        let digest = Digest::new("maze", rows, cols);
        let digest = match layout {
            Layout::Backtracker => digest,
            Layout::Wilson => digest.switch("wilson", true),
            Layout::Kruskal => digest.switch("kruskal", true),
            Layout::RandomWalls(percent) => digest.term("random-walls", Some(percent)),
        };
        digest
            .count("braid", braid.into())
            .switch("thin-walls", is_thin)
            .span("decisions", self.decisions.as_ref())
            .span("moves", self.moves.as_ref())
            .switch("even-moves", self.has_even_moves)
            .switch("random-ends", self.ends_are_random())
            .switch("unsolvable", self.is_unsolvable)
            .finish()
    }
}
