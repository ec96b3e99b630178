//! The one definition of a roll, shared by every rule that slides and by games.

use super::mechanic::enter_portal;
use super::{Contact, Effect, Refusal, refuse_props};
use crate::error::Result;
use crate::grid::{Direction, Grid, Pos, Tile, Wrap};
use crate::limits::MAX_LAPS;
use crate::memory::{self, TryGrow};

/// Why a roll ended. [`Slide::halt`] returns it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Halt {
    /// The ball rests before a wall, a thin wall or the edge.
    Wall,
    /// The ball rests on a stop tile.
    Stop,
    /// The ball fell into a pit.
    Pit,
    /// Arrows, mirrors or portals keep the ball going for ever.
    Endless,
    /// The ball rests before another piece, or before a portal with a piece on either end.
    Piece,
}

/// One roll played out, by the definition that [`Roll`](crate::Roll) searches with. Use it to move
/// and animate the ball when a player presses a key. Among props, use
/// [`WithMechanic::play`](crate::WithMechanic::play).
///
/// ```
/// use mazeroll::{Direction, Grid, Halt, Pos, Slide};
///
/// let grid: Grid = "S.v\n.._".parse()?;
/// let slide = Slide::simulate(&grid, (0, 0), Direction::Right)?;
/// assert_eq!(slide.halt(), Halt::Stop);
/// assert_eq!(slide.cells(), [Pos::new(0, 1), Pos::new(0, 2), Pos::new(1, 2)]);
/// assert_eq!(slide.destination(), Some(Pos::new(1, 2)));
/// # Ok::<(), mazeroll::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Slide {
    from: Pos,
    cells: Vec<Pos>,
    outcome: Outcome,
}

impl Slide {
    /// Rolls a ball at rest on `from`.
    ///
    /// # Errors
    ///
    /// If `from` is outside the grid or on a wall or pit, the grid has props, or memory is refused.
    pub fn simulate(grid: &Grid, from: impl Into<Pos>, direction: Direction) -> Result<Self> {
        Self::among(grid, from, direction, None::<Pos>)
    }

    /// Rolls one piece among others, by the definition that [`Pieces`](crate::Pieces) searches
    /// with. The cell `from` is free, so `pieces` may hold the one that moves.
    ///
    /// ```
    /// use mazeroll::{Direction, Grid, Halt, Pos, Slide};
    ///
    /// let slide = Slide::among(&Grid::new(1, 9)?, (0, 0), Direction::Right, [(0, 0), (0, 4)])?;
    /// assert_eq!((slide.halt(), slide.destination()), (Halt::Piece, Some(Pos::new(0, 3))));
    /// # Ok::<(), mazeroll::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If `from` or a piece is outside the grid or on a wall or pit, or memory is refused.
    pub fn among(
        grid: &Grid,
        from: impl Into<Pos>,
        direction: Direction,
        pieces: impl IntoIterator<Item = impl Into<Pos>>,
    ) -> Result<Self> {
        let from = grid.standable("ball", from.into())?;
        refuse_props(grid)?;
        let pieces = memory::collect(pieces.into_iter().map(Into::into))?;
        for &piece in &pieces {
            grid.standable("piece", piece)?;
        }

        let mut cells = Vec::new();
        let mut stored = Ok(());
        let outcome = travel_among(grid, from, direction, &pieces, |cell| {
            if stored.is_ok() {
                stored = cells.try_push(cell);
            }
        });
        stored.map(|()| Self { from, cells, outcome })
    }

    /// The cells entered, in order. A portal is followed by its twin, a pit comes last, and an
    /// endless roll goes at least once round its loop.
    pub fn cells(&self) -> &[Pos] {
        &self.cells
    }

    /// How many cells the roll costs: a portal and its twin count once.
    pub fn distance(&self) -> u64 {
        self.outcome.cells
    }

    /// Why the roll ended.
    pub fn halt(&self) -> Halt {
        self.outcome.halt
    }

    /// Where the ball comes to rest, if the roll is a legal move: one that ends, outside a pit and
    /// on another cell than it began.
    pub fn destination(&self) -> Option<Pos> {
        self.outcome.destination(self.from)
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Outcome {
    pub end: Pos,
    pub cells: u64,
    pub halt: Halt,
}

impl Outcome {
    /// Where the roll ends, if it is a legal move.
    #[inline]
    pub fn destination(self, from: Pos) -> Option<Pos> {
        (self.is_at_rest() && self.end != from).then_some(self.end)
    }

    #[inline]
    pub fn is_at_rest(self) -> bool {
        matches!(self.halt, Halt::Wall | Halt::Stop | Halt::Piece)
    }

    pub fn refusal(self, from: Pos) -> Refusal {
        match self.halt {
            Halt::Pit => Refusal::Pit,
            Halt::Endless => Refusal::Endless,
            Halt::Wall if self.cells == 0 => Refusal::Wall,
            Halt::Piece if self.cells == 0 => Refusal::Piece,
            _ if self.end == from => Refusal::GoesNowhere,
            _ => Refusal::NotOffered,
        }
    }
}

/// A ball on its way.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Rolling {
    pub pos: Pos,
    pub direction: Direction,
}

/// A straight part of a roll.
#[derive(Clone, Copy)]
pub(crate) struct Leg {
    /// The cells entered.
    pub cells: usize,
    /// The last of them is a portal, and the ball is now on its twin.
    pub took_portal: bool,
    /// `None` if the ball rolls on.
    pub halt: Option<Halt>,
}

impl Rolling {
    /// Rolls to the next wall or tile, or over `most` plain cells.
    #[inline]
    pub fn advance(&mut self, grid: &Grid, most: usize) -> Leg {
        let run = grid.plain_run(self.pos, self.direction, most);
        self.pos = self.pos.ahead(self.direction, run);
        if run == most {
            return Leg { cells: run, took_portal: false, halt: None };
        }

        if !grid.has_special_tiles() || grid.has_thin_wall(self.pos, self.direction) {
            return Leg { cells: run, took_portal: false, halt: Some(Halt::Wall) };
        }
        self.enter(grid, self.pos.ahead(self.direction, 1), run)
    }

    /// The same, but a leg that comes to a joined edge also enters the cell across it.
    #[inline]
    pub fn advance_round(&mut self, grid: &Grid, wrap: Wrap, most: usize) -> Leg {
        let leg = self.advance(grid, most);
        let next = self.pos.ahead(self.direction, 1);
        let across = wrap.fold(grid, next);
        let crosses = leg.halt == Some(Halt::Wall) && across != next;
        if crosses { self.enter(grid, across, leg.cells) } else { leg }
    }

    /// Ends a leg that has passed a `run` of plain cells, at the `next` one.
    #[inline(always)]
    fn enter(&mut self, grid: &Grid, next: Pos, run: usize) -> Leg {
        let tile = grid.tile(next);
        if tile == Tile::Wall {
            return Leg { cells: run, took_portal: false, halt: Some(Halt::Wall) };
        }

        self.pos = next;
        let mut halt = None;
        match tile {
            Tile::Stop => halt = Some(Halt::Stop),
            Tile::Pit => halt = Some(Halt::Pit),
            Tile::Arrow(turn) => self.direction = turn,
            Tile::Mirror(mirror) => self.direction = mirror.reflect(self.direction),
            Tile::Portal(twin) => self.pos = twin,
            Tile::Open | Tile::Wall => {}
        }
        Leg { cells: run + 1, took_portal: matches!(tile, Tile::Portal(_)), halt }
    }
}

/// Rolls from a cell of the grid, and calls `visit` for each cell entered.
#[inline]
pub(crate) fn travel(
    grid: &Grid,
    from: Pos,
    direction: Direction,
    visit: impl FnMut(Pos),
) -> Outcome {
    travel_with(grid, from, direction, &mut (), |_, _| Effect::Pass, visit)
}

/// The same where edges may be joined.
#[inline]
pub(super) fn travel_round(
    grid: &Grid,
    wrap: Wrap,
    mut ball: Rolling,
    mut visit: impl FnMut(Pos),
) -> Outcome {
    if wrap == Wrap::None {
        return travel(grid, ball.pos, ball.direction, visit);
    }
    let mut cells = 0;
    let mut circling = Circling { checkpoint: None, legs: 0, laps: 0 };
    loop {
        let Rolling { pos, direction } = ball;
        let leg = ball.advance_round(grid, wrap, usize::MAX);
        (1..=leg.cells).for_each(|ahead| visit(wrap.fold(grid, pos.ahead(direction, ahead))));
        if leg.took_portal {
            visit(ball.pos);
        }
        cells += leg.cells as u64;
        if let Some(halt) = leg.halt.or(circling.is_endless(ball, &()).then_some(Halt::Endless)) {
            return Outcome { end: ball.pos, cells, halt };
        }
    }
}

/// The same as `travel` among pieces, of which one on `from` is the ball itself.
#[inline(always)]
pub(crate) fn travel_among(
    grid: &Grid,
    from: Pos,
    direction: Direction,
    pieces: &[Pos],
    visit: impl FnMut(Pos),
) -> Outcome {
    let hook = |_: &mut (), Contact { cell, .. }| {
        if cell != from && pieces.contains(&cell) { Effect::Block } else { Effect::Pass }
    };
    travel_with(grid, from, direction, &mut (), hook, visit)
}

/// The same, with a `hook` that is asked about each cell ahead. If it blocks the ball, the halt is
/// `Piece`, and if it forbids the move, `Pit`.
#[inline(always)]
pub(super) fn travel_with<S: Clone + PartialEq>(
    grid: &Grid,
    from: Pos,
    direction: Direction,
    state: &mut S,
    mut hook: impl FnMut(&mut S, Contact) -> Effect,
    mut visit: impl FnMut(Pos),
) -> Outcome {
    let mut ball = Rolling { pos: from, direction };
    let mut cells = 0;
    let mut circling = Circling { checkpoint: None, legs: 0, laps: 0 };
    let halt = loop {
        // The tiles alone would make this leg. The hook may cut it short.
        let Rolling { pos, direction: heading } = ball;
        let leg = ball.advance(grid, usize::MAX);
        let contact = |passed: usize| Contact {
            cell: pos.ahead(heading, passed + 1),
            from: pos.ahead(heading, passed),
            heading,
            entered: cells + passed as u64,
            is_rolling: true,
            is_twin: false,
        };
        let before_portal = leg.cells - usize::from(leg.took_portal);
        let mut cut = (0..before_portal).map(contact).find_map(|contact| {
            let effect = hook(state, contact);
            if effect.enters() {
                visit(contact.cell);
            }
            (effect != Effect::Pass).then_some((contact, contact.cell, effect))
        });
        if cut.is_none() && leg.took_portal {
            let contact = contact(before_portal);
            let (end, effect) = enter_portal(state, contact, ball.pos, &mut hook, &mut visit);
            cut = Some((contact, end, effect));
        }

        if let Some((contact, end, effect)) = cut {
            ball.pos = if effect.enters() { end } else { contact.from };
            cells = contact.entered + u64::from(effect.enters());
            ball.direction = match effect {
                Effect::Pass | Effect::Floor => heading,
                Effect::Turn(turn) => turn,
                Effect::Stop => break Halt::Stop,
                Effect::Block => break Halt::Piece,
                Effect::Forbid => break Halt::Pit,
            };
        } else {
            cells += leg.cells as u64;
            if let Some(halt) = leg.halt {
                break halt;
            }
        }
        if circling.is_endless(ball, state) {
            break Halt::Endless;
        }
    };
    Outcome { end: ball.pos, cells, halt }
}

/// Brent's method: a loop comes back to a checkpoint that moves ever more rarely.
struct Circling<S> {
    checkpoint: Option<(Rolling, S)>,
    legs: u64,
    /// How often the ball has come back to it in another state. A state that counts would never
    /// come back at all.
    laps: usize,
}

impl<S: Clone + PartialEq> Circling<S> {
    #[inline]
    fn is_endless(&mut self, ball: Rolling, state: &S) -> bool {
        if let Some((_, then)) = self.checkpoint.as_ref().filter(|(there, _)| *there == ball) {
            self.laps += 1;
            if then == state || self.laps > MAX_LAPS {
                return true;
            }
        }
        self.legs += 1;
        if self.legs.is_power_of_two() {
            (self.checkpoint, self.laps) = (Some((ball, state.clone())), 0);
        }
        false
    }
}
