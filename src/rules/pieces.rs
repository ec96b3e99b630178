//! Several pieces that slide and block each other.

use super::MarkedGoals;
use super::puzzle::Puzzle;
use super::slide::{Outcome, travel_among};
use super::spec::{Alias, Private};
use super::{Lineup, Minimize, Movement, Refusal, State, walk, wrapped};
use crate::answer::PieceMove;
use crate::error::{Error, ErrorKind, Result};
use crate::grid::{Direction, Grid, Pos, Wrap, printable};
use crate::limits::{MAX_BOARD_SIDE, MAX_PIECES};
use crate::option_name::OptionName;

/// Up to eight pieces, as in Ricochet Robots. Each slides like a ball, and also halts before
/// another piece. The lead must come to rest on a goal, and the others help it.
/// [`Slide::among`](crate::Slide::among) plays out a single move.
///
/// ```
/// use mazeroll::formats::{Glyph, Reader};
/// use mazeroll::{Minimize, Pieces, Query, Searcher};
///
/// let grid = Reader::new().legend("AB", Glyph::Mark).read("A.G.\n...B")?.into_grid();
/// let pieces = Pieces::marked(&grid)?.minimize(Minimize::Moves);
/// let route = Searcher::new(&pieces).solve(&grid, &Query::new())?;
/// assert_eq!(route.unwrap().to_string(), "Bu Ar");
/// # Ok::<(), mazeroll::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Pieces {
    names: Vec<char>,
    start: Lineup,
    /// By piece.
    own_goals: [Option<Pos>; MAX_PIECES],
    minimize: Minimize,
}

impl Pieces {
    /// For pieces that nobody has named. `F` and `G` are goals in text.
    pub(crate) const USUAL_NAMES: [char; MAX_PIECES] = ['A', 'B', 'C', 'D', 'E', 'H', 'I', 'J'];

    /// Pieces with these names, which start on these cells. The first is the lead. A move costs the
    /// cells that it enters.
    ///
    /// # Errors
    ///
    /// If there are none or more than [`MAX_PIECES`], or two share a name or a cell.
    pub fn new(pieces: impl IntoIterator<Item = (char, impl Into<Pos>)>) -> Result<Self> {
        let pieces = pieces.into_iter().map(|(name, cell)| (name, cell.into()));
        // One too many is enough for `Lineup` to refuse, however long the list is.
        let (names, cells): (Vec<char>, Vec<Pos>) = pieces.take(MAX_PIECES + 1).unzip();
        let start = Lineup::new(cells)?;
        if let Some([first, second]) = first_equal_pair(&names) {
            let cause = format!(
                "the pieces on {} and {} are both named {}",
                start.cell(first),
                start.cell(second),
                printable(names[first])
            );
            return Err(Error::new(ErrorKind::Ambiguous, cause));
        }
        let minimize = Minimize::default();
        let rule = Self { names, start, own_goals: [None; MAX_PIECES], minimize };
        rule.check_apart(&rule.start)?;
        Ok(rule)
    }

    /// A piece on each of the grid's named marks. The alphabetically first is the lead.
    ///
    /// # Errors
    ///
    /// Those of [`new`](Self::new), and if a piece is on a wall or a pit.
    pub fn marked(grid: &Grid) -> Result<Self> {
        if grid.marked().len() == 0 {
            let cause = "there are no pieces: the grid has no named marks, which a legend gives";
            return Err(Error::new(ErrorKind::MissingStart, cause).see([OptionName::Legend]));
        }
        let mut marks = Vec::from_iter(grid.marked().filter_map(|at| Some((grid.mark(at)?, at))));
        marks.sort_by_key(|&(name, _)| (name.to_lowercase().next(), name));
        let rule = Self::new(marks)?;
        rule.check(grid, &rule.start)?;
        Ok(rule)
    }

    /// Chooses between least cells and fewest moves.
    #[must_use]
    pub fn minimize(mut self, minimize: Minimize) -> Self {
        self.minimize = minimize;
        self
    }

    /// Makes this piece the lead. It moves to the front of the [`names`](Self::names), so a
    /// [`Lineup`] that was made before no longer fits.
    ///
    /// # Errors
    ///
    /// If no piece has that name.
    pub fn lead(mut self, name: char) -> Result<Self> {
        let piece = self.piece_named(name)?;
        let mut cells = Vec::from_iter(self.start.cells());
        cells[..=piece].rotate_right(1);
        self.start = Lineup::new(cells)?;
        self.names[..=piece].rotate_right(1);
        self.own_goals[..=piece].rotate_right(1);
        Ok(self)
    }

    /// Gives a piece a goal of its own. Play ends when all such pieces stand on theirs at once.
    /// The lead's own goal replaces the grid's marked ones. If it has none, it must end on a marked
    /// goal, where there are any.
    ///
    /// ```
    /// use mazeroll::{Grid, Pieces, Query, Searcher};
    ///
    /// let swap = Pieces::new([('A', (0, 0)), ('B', (0, 1))])?.goal('A', (0, 1))?.goal('B', (0, 0))?;
    /// let route = Searcher::new(&swap).solve(&Grid::new(2, 2)?, &Query::new())?;
    /// assert_eq!(route.unwrap().cost(), 4);
    /// # Ok::<(), mazeroll::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If no piece has that name, or another has that goal.
    pub fn goal(mut self, name: char, cell: impl Into<Pos>) -> Result<Self> {
        let piece = self.piece_named(name)?;
        let cell = cell.into();
        self.own_goals[piece] = None;
        if let Some(rival) = self.own_goals.iter().position(|&goal| goal == Some(cell)) {
            let [rival, name] = [self.names[rival], name].map(printable);
            let cause = format!("pieces {rival} and {name} cannot both have the goal {cell}");
            return Err(Error::new(ErrorKind::InvalidOption, cause));
        }
        self.own_goals[piece] = Some(cell);
        Ok(self)
    }

    /// The names, the lead's first.
    pub fn names(&self) -> &[char] {
        &self.names
    }

    /// Where the pieces start. [`Query::new`](crate::Query::new) sets off from there.
    pub fn start(&self) -> Lineup {
        self.start.clone()
    }

    /// By piece.
    pub(crate) fn own_goals(&self) -> &[Option<Pos>] {
        &self.own_goals[..self.names.len()]
    }

    pub(super) fn marked_goals(&self) -> MarkedGoals {
        match self.own_goals() {
            [Some(_), ..] => MarkedGoals::Replaced,
            goals if goals.iter().any(Option::is_some) => MarkedGoals::Optional,
            _ => MarkedGoals::Required,
        }
    }

    /// Whether play can begin like this.
    pub(super) fn check(&self, grid: &Grid, lineup: &Lineup) -> Result<()> {
        if grid.rows().max(grid.cols()) > MAX_BOARD_SIDE {
            let cause = format!("a board for pieces has at most {MAX_BOARD_SIDE} cells a side");
            return Err(Error::new(ErrorKind::TooLarge, cause));
        }
        let named = self.names.len();
        let placed = lineup.cells().len();
        if named != placed {
            let cause = format!("the rule has {named} pieces, but the lineup has {placed}");
            return Err(Error::new(ErrorKind::InvalidOption, cause));
        }
        for (piece, cell) in lineup.cells().enumerate() {
            let check_open = |what, cell| {
                // The words for an error are put together only when there is one.
                if grid.is_open(cell) {
                    return Ok(cell);
                }
                grid.standable(&format!("{what} {} at", printable(self.names[piece])), cell)
            };
            check_open("piece", cell)?;
            if let Some(goal) = self.own_goals[piece] {
                check_open("the goal of", goal)?;
            }
        }
        self.check_apart(lineup)
    }

    fn check_apart(&self, lineup: &Lineup) -> Result<()> {
        let cells = &cells_of(lineup)[..self.names.len()];
        let Some(pair) = first_equal_pair(cells) else { return Ok(()) };
        let [first, second] = pair.map(|piece| printable(self.names[piece]));
        let cause = format!("pieces {first} and {second} both stand on {}", cells[pair[0]]);
        Err(Error::new(ErrorKind::Blocked, cause))
    }

    fn piece_named(&self, name: char) -> Result<usize> {
        self.names.iter().position(|&known| known == name).ok_or_else(|| {
            let known = String::from_iter(self.names.iter().copied().map(printable));
            let cause = format!("there is no piece {}, only {known}", printable(name));
            Error::new(ErrorKind::InvalidOption, cause)
        })
    }

    /// Where a move begins, and how it ends. `None` if no such piece is on the grid.
    fn play(
        &self,
        grid: &Grid,
        lineup: &Lineup,
        via: &PieceMove,
        visit: impl FnMut(Pos),
    ) -> Option<(Pos, Outcome)> {
        let from = self.sets_off_from(lineup, via).filter(|&from| grid.contains(from))?;
        let cells = &cells_of(lineup)[..lineup.cells().len()];
        Some((from, travel_among(grid, from, via.direction(), cells, visit)))
    }
}

impl Movement for Pieces {
    type State = Lineup;
    type Move = PieceMove;
    type Cost = u64;

    fn moves(&self, grid: &Grid, lineup: &Lineup, mut emit: impl FnMut(PieceMove, Lineup, u64)) {
        wrapped::at_start(|| self.check(grid, lineup).map(|()| self.marked_goals()));
        let cells = &cells_of(lineup)[..lineup.cells().len()];
        for (piece, (&name, &from)) in self.names.iter().zip(cells).enumerate() {
            if !grid.contains(from) {
                continue;
            }
            for direction in Direction::ALL {
                let roll = travel_among(grid, from, direction, cells, |_| {});
                if let Some(next) = roll.destination(from).and_then(|to| lineup.with(piece, to)) {
                    emit(PieceMove::new(name, direction), next, self.minimize.cost_of(roll.cells));
                }
            }
        }
    }

    fn is_done(&self, _: &Grid, lineup: &Lineup) -> Option<bool> {
        let mut pieces = self.own_goals().iter().zip(lineup.cells());
        let has_task = self.marked_goals() != MarkedGoals::Required;
        has_task.then(|| pieces.all(|(goal, cell)| goal.is_none_or(|goal| goal == cell)))
    }

    fn lower_bound(&self, grid: &Grid, lineup: &Lineup, goal: Pos) -> u64 {
        let lead = lineup.pos();
        match self.minimize {
            Minimize::Cells => walk::fewest_steps(grid, Wrap::None, lead, goal),
            Minimize::Moves if grid.deflectors() > 0 => u64::from(lead != goal),
            Minimize::Moves => u64::from(lead.row != goal.row) + u64::from(lead.col != goal.col),
        }
    }

    fn trace(
        &self,
        grid: &Grid,
        from: &Lineup,
        via: &PieceMove,
        _: &Lineup,
        visit: impl FnMut(Pos),
    ) {
        self.play(grid, from, via, visit);
    }

    fn sets_off_from(&self, from: &Lineup, via: &PieceMove) -> Option<Pos> {
        let mut pieces = self.names.iter().zip(from.cells());
        pieces.find(|&(&name, _)| name == via.piece()).map(|(_, cell)| cell)
    }

    fn slides(&self) -> bool {
        true
    }

    fn refusal(&self, grid: &Grid, from: &Lineup, via: &PieceMove) -> Refusal {
        let played = self.play(grid, from, via, |_| {});
        played.map_or(Refusal::NotOffered, |(from, roll)| roll.refusal(from))
    }

    fn explanation(&self, _: &Grid, _: &Lineup, via: &PieceMove) -> Option<String> {
        self.piece_named(via.piece()).err().map(|error| error.to_string())
    }

    fn puzzle(&self, _: Private) -> Option<Puzzle<'_, Lineup>> {
        Some(Puzzle::Pieces(self, self.minimize, Alias::SAME))
    }
}

/// Those past the lineup's length mean nothing.
#[inline]
fn cells_of(lineup: &Lineup) -> [Pos; MAX_PIECES] {
    std::array::from_fn(|piece| lineup.cell(piece))
}

fn first_equal_pair<T: PartialEq>(items: &[T]) -> Option<[usize; 2]> {
    (1..items.len()).find_map(|second| {
        let first = items[..second].iter().position(|item| *item == items[second])?;
        Some([first, second])
    })
}
