//! Levels for any rule, each layout judged by a search under that rule.

use std::fmt;
use std::sync::Arc;

use super::anneal::Found;
use super::annealed::Annealed;
use super::by_search::BySearch;
use super::dice::Dice;
use super::draft::{Draft, Item};
use super::order::{Levels, Order, invalid, sealed};
use super::referee::Referee;
use super::terms::{Accept, Terms, options};
use crate::error::Result;
use crate::grid::{Grid, Pos};
use crate::limits::MAX_PIECES;
use crate::rules::{Movement, Pieces};
use crate::search::{Query, Route};

const USUAL_STATE_LIMIT: usize = 1 << 18;

/// By default a level may take as many layouts as have this many cells in all.
const CELLS_TO_TRY: u64 = 1_000_000;

/// An [`Order`] for solvable levels under any rule, judged by the fewest moves, whatever they cost.
/// A seed gives the same levels within a release. Use it for sliding pieces or a rule of your own.
/// For a lone ball, [`IceOrder`](super::IceOrder) is far quicker.
///
/// ```
/// use mazeroll::generate::{Order, RuleOrder};
/// use mazeroll::{Collect, Leap, Query, Roll};
///
/// let knights = RuleOrder::new(6, 6, Leap::knight()).moves(5..).unique(true);
/// let robots = RuleOrder::pieces(6, 6, 3).moves(6..=8).every_mark_matters(true);
/// let coins = RuleOrder::from_fn(6, 6, |grid| Ok((Collect::marked(Roll::new(), grid)?, Query::new())));
///
/// assert_eq!(knights.level(1, 0)?.goals().len(), 1);
/// assert!(robots.level(1, 0)?.find_mark('C').is_some());
/// assert_eq!(coins.marks("$$$").has_goal(false).level(1, 0)?.marked().len(), 3);
/// # Ok::<(), mazeroll::Error>(())
/// ```
#[derive(Clone)]
#[must_use]
pub struct RuleOrder {
    terms: Terms,
    referee: Arc<dyn Referee>,
    /// If so many pieces stand in for the start.
    pieces: Option<usize>,
    has_start: bool,
    has_goal: bool,
    marks: Vec<char>,
    every_mark_matters: bool,
    state_limit: usize,
}

impl RuleOrder {
    /// Levels from a marked start to a marked goal.
    pub fn new<M>(rows: usize, cols: usize, rule: M) -> Self
    where
        M: Movement<State: From<Pos>> + Clone + Send + Sync + 'static,
    {
        Self::from_fn(rows, cols, move |_| Ok((rule.clone(), Query::new())))
    }

    /// Levels for so many [`Pieces`], as [`Pieces::marked`] finds them. They are named `A` to `E`
    /// and then `H` to `J`, since `F` and `G` are goals in text. `A` must reach the goal.
    pub fn pieces(rows: usize, cols: usize, pieces: usize) -> Self {
        let order = Self::from_fn(rows, cols, |grid| {
            let rule = Pieces::marked(grid)?;
            let query = Query::new();
            Ok((rule, query))
        });
        Self { pieces: Some(pieces), has_start: false, ..order }
    }

    /// Levels whose rule or query depends on the grid. `play` gives both for each layout, and an
    /// error from it ends the order.
    pub fn from_fn<M: Movement>(
        rows: usize,
        cols: usize,
        play: impl Fn(&Grid) -> Result<(M, Query<M::State, M::Move, u64>)> + Send + Sync + 'static,
    ) -> Self {
        Self {
            terms: Terms::new(rows, cols),
            referee: Arc::new(play),
            pieces: None,
            has_start: true,
            has_goal: true,
            marks: Vec::new(),
            every_mark_matters: false,
            state_limit: USUAL_STATE_LIMIT,
        }
    }

    options!();

    /// A named mark for each of these characters, on a cell of its own: coins, paint or whatever the rule
    /// makes of them.
    /// [`Grid::to_text_for`] writes a level that has marks or pieces.
    pub fn marks(mut self, names: &str) -> Self {
        self.marks = names.chars().collect();
        self
    }

    /// Whether a start is marked. By default it is, except among pieces.
    pub fn has_start(mut self, is_marked: bool) -> Self {
        self.has_start = is_marked;
        self
    }

    /// Whether a goal is marked. By default it is.
    pub fn has_goal(mut self, is_marked: bool) -> Self {
        self.has_goal = is_marked;
        self
    }

    /// Without any one named mark or helping piece, the level would take another number of moves,
    /// or have no solution.
    pub fn every_mark_matters(mut self, matters: bool) -> Self {
        self.every_mark_matters = matters;
        self
    }

    /// Takes only levels that pass this test. It is shown one that meets the rest of the order, and
    /// a solution with the fewest moves, whose stops are cells and whose moves have no names.
    ///
    /// ```
    /// use mazeroll::generate::{Order, RuleOrder};
    /// use mazeroll::Leap;
    ///
    /// let order = RuleOrder::new(6, 6, Leap::knight()).moves(3..);
    /// let by_the_corner = order.accept(|_, solution| solution.stops().contains(&(0, 0).into()));
    /// assert!(by_the_corner.level(1, 0)?.is_open((0, 0)));
    /// # Ok::<(), mazeroll::Error>(())
    /// ```
    pub fn accept(
        mut self,
        test: impl Fn(&Grid, &Route<Pos, ()>) -> bool + Send + Sync + 'static,
    ) -> Self {
        self.terms.accept = Some(Accept(Arc::new(move |grid, solution| Ok(test(grid, solution)))));
        self.terms.known_moves = Default::default();
        self
    }

    /// How many layouts to try for one level. By default up to 20,000, and fewer on a large grid.
    pub fn attempts(mut self, attempts: u64) -> Self {
        self.terms.attempts = Some(attempts);
        self
    }

    /// A layout that is not solved within so many states is passed over. By default 2¹⁸.
    /// [`unique`](Self::unique) and [`no_traps`](Self::no_traps) may store at least
    /// [`DEFAULT_STATES`](crate::limits::DEFAULT_STATES), and their running out is an error.
    pub fn state_limit(mut self, states: usize) -> Self {
        self.state_limit = states;
        self
    }

    /// The pieces come first.
    fn items(&self) -> Result<Vec<Item>> {
        let pieces = match self.pieces {
            Some(count @ 1..=MAX_PIECES) => &Pieces::USUAL_NAMES[..count],
            Some(count) => {
                return Err(invalid(format!(
                    "a level has from 1 to {MAX_PIECES} pieces, not {count}"
                )));
            }
            None => &[],
        };
        let mut items =
            Vec::from_iter(pieces.iter().chain(&self.marks).map(|&name| Item::Mark(name)));
        items.extend(self.has_start.then_some(Item::Start));
        items.extend(self.has_goal.then_some(Item::Goal));
        if items.is_empty() {
            return Err(invalid("a level needs a start, a goal or a mark"));
        }
        self.terms.with_tiles(items)
    }
}

impl sealed::Batch for RuleOrder {
    fn turns(&self) -> Result<usize> {
        Ok(self.even_values()?.len())
    }

    fn most_duplicates(&self) -> usize {
        // Each of the hardest levels takes every attempt, so a duplicate is dear.
        if self.terms.hardest { 8 } else { 100 }
    }
}

impl Order for RuleOrder {
    fn levels(&self, seed: u64, count: usize) -> Levels<'_> {
        Levels::new(self, seed, count)
    }

    fn level(&self, seed: u64, index: u64) -> Result<Grid> {
        self.annealed(seed, index)
    }

    fn digest(&self) -> u64 {
        let marks = String::from_iter(&self.marks);
        let state_limit = Some(self.state_limit).filter(|&states| states != USUAL_STATE_LIMIT);
        let digest = self.terms.digest("rule");
        digest
            .term("pieces", self.pieces)
            .switch("start", self.has_start)
            .switch("goal", self.has_goal)
            .switch("every-mark-matters", self.every_mark_matters)
            .term("state-limit", state_limit)
            .term("marks", Some(marks))
            .finish()
    }
}

impl Annealed for RuleOrder {
    fn terms(&self) -> &Terms {
        &self.terms
    }

    fn default_attempts(&self) -> u64 {
        (CELLS_TO_TRY / self.terms.cells() as u64).clamp(16, 20_000)
    }

    fn search(&self, terms: &Terms, attempts: u64, dice: &mut Dice) -> Result<Found> {
        let mut draft = Draft::new(terms.rows, terms.cols, self.items()?)?;
        // Without the lead, another piece would take its place.
        let first_spare = usize::from(self.pieces.is_some());
        let mut marks = Vec::new();
        if self.every_mark_matters {
            let is_mark = |&item: &usize| matches!(draft.items[item], Item::Mark(_));
            marks.extend((first_spare..draft.items.len()).filter(is_mark));
        }

        BySearch::new(&*self.referee, terms, &marks, self.state_limit)
            .anneal(attempts, &mut draft, dice)
    }
}

impl fmt::Debug for RuleOrder {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("RuleOrder")
            .field("terms", &self.terms)
            .field("pieces", &self.pieces)
            .field("marks", &self.marks)
            .finish_non_exhaustive()
    }
}
