//! A way through the grid.

#[cfg(feature = "serde")]
mod stored;

use std::fmt;
use std::ops::{Bound, RangeBounds};

use super::request::Request;
use crate::answer::PieceMove;
use crate::error::{Error, ErrorKind, Result};
use crate::grid::{Compass, Direction, Footing, Grid, Pos, Push, Track};
use crate::memory::{self, TryGrow, refused};
use crate::rules::spec::{Kind, Private, Shape, Spec};
use crate::rules::{Cost, DynRule, Movement, State};
use crate::space::{Path, Places, cost_overflow};

/// The [`Route`] that a rule gives, for a field or a signature: `RouteOf<Step8>`.
pub type RouteOf<M> = Route<<M as Movement>::State, <M as Movement>::Move, <M as Movement>::Cost>;

/// A sequence of legal moves. The type parameters are the rule's state, move and cost.
///
/// [`Searcher::route`](crate::Searcher::route) and [`Searcher::solve`](crate::Searcher::solve)
/// return one. Take its [`moves`](Self::moves) for the keys to press, and its
/// [`cells`](Self::cells) for the line that a unit follows.
///
/// A route of [`Direction`]s prints as letters, and one of [`Compass`] points or [`PieceMove`]s
/// with spaces between.
///
/// ```
/// use mazeroll::{Grid, Pos, Roll, Searcher};
///
/// let grid: Grid = "...\n#..".parse()?;
/// let route = Searcher::new(Roll::new()).route(&grid, (0, 0), (1, 2))?.unwrap();
/// assert_eq!((route.cost(), route.to_string()), (3, "rd".into()));
/// assert_eq!(route.stops(), [(0, 0), (0, 2), (1, 2)].map(Pos::from));
/// assert_eq!(route.cells(), [(0, 0), (0, 1), (0, 2), (1, 2)].map(Pos::from));
/// # Ok::<(), mazeroll::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Route<S = Pos, V = Direction, C = u64> {
    cost: C,
    moves: Vec<V>,
    stops: Vec<S>,
    track: Track,
    pub(crate) reaches_goal: bool,
}

impl<S: State, V, C: Cost> Route<S, V, C> {
    /// The sum of the moves' costs, and of the start's if it was
    /// [given one](crate::Query::from_starts_with_costs).
    pub fn cost(&self) -> C {
        self.cost
    }

    /// The moves, in order.
    pub fn moves(&self) -> &[V] {
        &self.moves
    }

    /// The start, then the state after each move: move `i` leads from stop `i` to stop `i + 1`. A
    /// roll passes cells between its stops, and [`cells`](Self::cells) has those too.
    pub fn stops(&self) -> &[S] {
        &self.stops
    }

    /// The last stop.
    pub fn end(&self) -> &S {
        &self.stops[self.moves.len()]
    }

    /// The start, then every cell entered. A portal is followed by its twin. Where another piece
    /// takes over, the cell that it leaves comes first.
    pub fn cells(&self) -> &[Pos] {
        &self.track.cells
    }

    /// The way of the crate that move `index` pushes: where it stood, and then each cell that it
    /// enters. It is empty if the move pushes nothing. Use it to animate the crate.
    pub fn pushed(&self, index: usize) -> &[Pos] {
        self.track.pushed(index)
    }

    /// False where [`Query::nearest`](crate::Query::nearest) or
    /// [`Query::partial`](crate::Query::partial) settled for a place short of the goal.
    pub fn reaches_goal(&self) -> bool {
        self.reaches_goal
    }

    /// Whether each move still leads over the same cells to the same stop, on this grid. It takes
    /// no search, and says nothing of costs or of better routes. Call it after an edit, to learn
    /// whether a unit needs a new route.
    ///
    /// ```
    /// use mazeroll::{Grid, Searcher, Step};
    ///
    /// let (mut grid, rule) = (Grid::new(1, 5)?, Step::new());
    /// let route = Searcher::new(&rule).route(&grid, (0, 0), (0, 4))?.unwrap();
    /// grid.set_wall((0, 1), true)?;
    /// assert!(!route.is_legal(&rule, &grid));
    /// assert!(route.is_legal_for(&rule, &grid, 2..)); // for a unit that has made two moves
    /// # Ok::<(), mazeroll::Error>(())
    /// ```
    pub fn is_legal<M>(&self, rule: &M, grid: &Grid) -> bool
    where
        M: Movement<State = S, Move = V, Cost = C>,
        V: PartialEq,
    {
        self.is_legal_for(rule, grid, ..)
    }

    /// The same for the moves with these indices, such as the next few of a unit that is under way.
    /// The stop where they begin must be open, and indices past the last move count for nothing.
    pub fn is_legal_for<M>(&self, rule: &M, grid: &Grid, moves: impl RangeBounds<usize>) -> bool
    where
        M: Movement<State = S, Move = V, Cost = C>,
        V: PartialEq,
    {
        let first = match moves.start_bound() {
            Bound::Included(&first) => first,
            Bound::Excluded(&before) => before.saturating_add(1),
            Bound::Unbounded => 0,
        };
        let Spec { kind, unit_size, .. } = rule.spec(Private);
        // A user's rule may lead onto walls, but no route begins on one.
        let may_be_anywhere =
            matches!(kind, Kind::Custom) && rule.puzzle(Private).is_none() && first > 0;
        let has_room = |stop: &S| Footing { grid, size: unit_size }.is_open(stop.pos());
        let is_legal = |index: usize| {
            let (from, via, to) = (&self.stops[index], &self.moves[index], &self.stops[index + 1]);
            let mut is_offered = false;
            rule.moves(grid, from, |name, end, _| is_offered |= name == *via && end == *to);
            let entered = self.track.move_start(index) + 1..=self.track.move_ends[index];
            let (mut cells, mut is_same) = (self.track.cells[entered].iter(), true);
            if is_offered {
                rule.trace(grid, from, via, to, |cell| is_same &= cells.next() == Some(&cell));
            }
            is_offered && is_same && cells.next().is_none()
        };
        (may_be_anywhere || self.stops.get(first).is_none_or(has_room))
            && (first..self.moves.len()).take_while(|index| moves.contains(index)).all(is_legal)
    }

    pub(crate) fn into_stops_and_track(self) -> (Vec<S>, Track) {
        (self.stops, self.track)
    }

    /// With cells for its states, and other names for its moves.
    #[cfg(feature = "generate")]
    pub(crate) fn on_cells<W>(self, name: impl FnMut(V) -> W) -> Route<Pos, W, C> {
        let Self { cost, moves, stops, track, reaches_goal } = self;
        let (moves, stops) =
            (moves.into_iter().map(name).collect(), stops.iter().map(S::pos).collect());
        Route { cost, moves, stops, track, reaches_goal }
    }

    pub(crate) fn starting_at(start: S, cost: C) -> Self {
        let track = Track { cells: vec![start.pos()], ..Track::default() };
        Self { cost, moves: Vec::new(), stops: vec![start], track, reaches_goal: true }
    }

    /// Makes room for so many more moves of one cell.
    pub(crate) fn reserve(&mut self, moves: usize) -> Result<()> {
        self.moves.try_reserve(moves).map_err(refused)?;
        self.stops.try_reserve(moves).map_err(refused)?;
        self.track.cells.try_reserve(moves).map_err(refused)?;
        self.track.move_ends.try_reserve(moves).map_err(refused)
    }

    pub(crate) fn extend<M>(&mut self, rule: &M, grid: &Grid, via: V, to: S, cost: C) -> Result<()>
    where
        M: Movement<State = S, Move = V, Cost = C>,
    {
        extend_track(&mut self.track, rule, grid, [&self.stops[self.moves.len()], &to], &via)?;
        self.cost = self.cost.checked_add(cost).ok_or_else(cost_overflow)?;
        self.stops.try_push(to)?;
        self.moves.try_push(via)
    }

    /// Undoes the last move, before which the route had this cost.
    pub(crate) fn take_back(&mut self, cost: C) {
        let Track { cells, move_ends, breaks, pushes } = &mut self.track;
        self.moves.pop();
        self.stops.pop();
        move_ends.pop();
        cells.truncate(move_ends.last().map_or(1, |end| end + 1));
        breaks.retain(|&index| index < cells.len());
        pushes.retain(|push| push.index < move_ends.len());
        self.cost = cost;
    }

    /// A built-in rule's path, in the rule's own types.
    pub(super) fn along<M>(rule: &M, grid: &Grid, path: Path, cost: C) -> Result<Self>
    where
        M: Movement<State = S, Move = V, Cost = C>,
        V: Clone,
    {
        let steps = rule.spec(Private).steps;
        let moves = memory::collect(path.ways.iter().map(|&way| steps[usize::from(way)].clone()))?;
        let stops = match (path.stops, S::SHAPE) {
            (Places::Cells(cells), Shape::Cell(alias)) => (alias.to_states)(cells),
            (Places::Poses(poses), Shape::Pose(alias)) => (alias.to_states)(poses),
            _ => unreachable!("a path is made of its rule's states"),
        };

        let track = track_of(rule, grid, &stops, &moves)?;
        Ok(Self { cost, moves, stops, track, reaches_goal: true })
    }

    /// Joins states by the cheapest move between each two, so searches need not store moves.
    pub(super) fn through(
        rule: DynRule<S, V, C>,
        request: &Request<S, V, C>,
        stops: &mut dyn Iterator<Item = S>,
    ) -> Result<Self>
    where
        V: Clone,
    {
        match Self::as_far_as_legal(rule, request, stops)? {
            (route, true) => Ok(route),
            (route, false) => Err(impure_rule(route.end().pos())),
        }
    }

    /// The same up to the first two that no move joins, and whether there are no such two.
    pub(super) fn as_far_as_legal(
        rule: DynRule<S, V, C>,
        request: &Request<S, V, C>,
        stops: &mut dyn Iterator<Item = S>,
    ) -> Result<(Self, bool)>
    where
        V: Clone,
    {
        let grid = request.grid;
        let start = stops.next().expect("a route has a start");
        let start_cost = request.start_cost(&start);
        let mut route = Self::starting_at(start, start_cost);
        for stop in stops {
            let mut cheapest = None;
            rule.moves(grid, route.end(), |via, to, cost| {
                if to == stop && cheapest.as_ref().is_none_or(|&(_, least)| cost < least) {
                    cheapest = Some((via, cost));
                }
            });
            let Some((via, cost)) = cheapest else { return Ok((route, false)) };
            route.extend(&rule, grid, via, stop, cost)?;
        }
        Ok((route, true))
    }
}

fn track_of<M: Movement>(
    rule: &M,
    grid: &Grid,
    stops: &[M::State],
    moves: &[M::Move],
) -> Result<Track> {
    if rule.spec(Private).kind.enters_one_cell() && !grid.has_portals() {
        // The stops are then the whole track.
        let cells = memory::collect(stops.iter().map(State::pos))?;
        let move_ends = memory::collect(1..stops.len())?;
        return Ok(Track { cells, move_ends, ..Track::default() });
    }

    let mut track = Track::default();
    track.cells.try_reserve(stops.len()).map_err(refused)?;
    track.move_ends.try_reserve_exact(moves.len()).map_err(refused)?;
    track.cells.push(stops[0].pos());
    for (via, ends) in moves.iter().zip(stops.windows(2)) {
        extend_track(&mut track, rule, grid, [&ends[0], &ends[1]], via)?;
    }
    Ok(track)
}

#[inline]
fn extend_track<M: Movement>(
    track: &mut Track,
    rule: &M,
    grid: &Grid,
    [from, to]: [&M::State; 2],
    via: &M::Move,
) -> Result<()> {
    if let Some(cell) = rule.sets_off_from(from, via)
        && track.cells.last() != Some(&cell)
    {
        track.breaks.try_push(track.cells.len())?;
        track.cells.try_push(cell)?;
    }

    let mut stored = Ok(());
    let mut store = |cells: &mut Vec<Pos>, cell| {
        if stored.is_ok() {
            stored = cells.try_push(cell);
        }
    };
    let mut cells = Vec::new();
    rule.trace(grid, from, via, to, |cell| store(&mut track.cells, cell));
    rule.trace_pushed(grid, from, via, |cell| store(&mut cells, cell));
    stored?;
    if cells.len() > 1 {
        track.pushes.try_push(Push { index: track.move_ends.len(), cells })?;
    }
    track.move_ends.try_push(track.cells.len() - 1)
}

#[cold]
pub(super) fn impure_rule(pos: Pos) -> Error {
    let cause = format!("the rule changed its moves from {pos}; it must be pure");
    Error::new(ErrorKind::InvalidOption, cause)
}

impl<S, V, C> AsRef<Track> for Route<S, V, C> {
    fn as_ref(&self) -> &Track {
        &self.track
    }
}

impl<S, C> fmt::Display for Route<S, Direction, C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.moves.iter().try_for_each(|direction| write!(f, "{direction}"))
    }
}

impl<S, C> fmt::Display for Route<S, Compass, C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_spaced(&self.moves, f)
    }
}

impl<S, C> fmt::Display for Route<S, PieceMove, C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_spaced(&self.moves, f)
    }
}

fn write_spaced(moves: &[impl fmt::Display], f: &mut fmt::Formatter<'_>) -> fmt::Result {
    let [first, rest @ ..] = moves else { return Ok(()) };
    write!(f, "{first}")?;
    rest.iter().try_for_each(|via| write!(f, " {via}"))
}
