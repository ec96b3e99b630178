//! Rolling or stepping, with a mechanic.

use super::mechanic::enter_portal;
use super::puzzle::Puzzle;
use super::slide::travel_with;
use super::spec::Private;
use super::{Contact, Effect, MarkedGoals, Mechanic, Minimize, Movement, Refusal, State};
use super::{walk, wrapped};
use crate::error::{Error, Result};
use crate::grid::{Direction, Grid, Pos, Tile, Wrap};
use crate::option_name::OptionName;

/// The rule that [`Roll::with`](crate::Roll::with) and [`Step::with`](crate::Step::with) make.
/// Search with it as with any rule, or run a game on it with [`play`](Self::play).
#[derive(Clone, Debug)]
pub struct WithMechanic<H> {
    gait: Gait,
    mechanic: H,
}

/// The rule that a mechanic was added to.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Gait {
    Roll(Minimize),
    Step {
        unit_size: usize,
    },
    /// Either, on a board whose edges wrap. It has no moves, and a search refuses it.
    Wrapping,
}

impl Gait {
    pub(super) fn round(self, wrap: Wrap) -> Self {
        if wrap == Wrap::None { self } else { Self::Wrapping }
    }

    pub(super) fn check(self) -> Result<()> {
        match self {
            Self::Roll(_) | Self::Step { unit_size: 1 } => Ok(()),
            Self::Wrapping => {
                Err(Error::about(OptionName::Wrap, " does not go with props or a mechanic"))
            }
            Self::Step { .. } => {
                Err(Error::about(OptionName::UnitSize, " must be 1 among props or with a mechanic"))
            }
        }
    }

    /// The cost of a move that enters so many cells.
    #[inline]
    pub(crate) fn cost_of(self, cells: u64) -> u64 {
        match self {
            Self::Roll(minimize) => minimize.cost_of(cells).max(1),
            Self::Step { .. } | Self::Wrapping => 1,
        }
    }

    #[inline]
    pub(crate) fn rolls(self) -> bool {
        matches!(self, Self::Roll(_))
    }

    /// Where a move ends, and how many cells it has entered.
    #[inline(always)]
    fn play<S: Clone + PartialEq>(
        self,
        grid: &Grid,
        (from, heading): (Pos, Direction),
        state: &mut S,
        mut hook: impl FnMut(&mut S, Contact) -> Effect,
        mut visit: impl FnMut(Pos),
    ) -> std::result::Result<(Pos, u64), Refusal> {
        if !grid.contains(from) || self == Self::Wrapping {
            return Err(Refusal::NotOffered);
        } else if self.rolls() {
            let roll = travel_with(grid, from, heading, state, hook, visit);
            return if roll.is_at_rest() {
                Ok((roll.end, roll.cells))
            } else {
                Err(roll.refusal(from))
            };
        }
        let cell = walk::leave(grid.into(), from, heading)?;
        let contact =
            Contact { cell, from, heading, entered: 0, is_rolling: false, is_twin: false };
        let tile = grid.tile(cell);
        let (end, effect) = match tile {
            Tile::Wall => return Err(Refusal::Wall),
            Tile::Portal(twin) => enter_portal(state, contact, twin, hook, visit),
            _ => {
                let effect = hook(state, contact);
                if effect.enters() {
                    visit(cell);
                }
                (cell, effect)
            }
        };
        match effect {
            Effect::Block => Ok((from, 0)),
            Effect::Forbid => Err(Refusal::Forbidden),
            Effect::Pass if tile == Tile::Pit => Err(Refusal::Pit),
            _ => Ok((end, 1)),
        }
    }
}

/// The state under [`WithMechanic`]: a position, and what the mechanic remembers. One that is made
/// from a position has the mechanic's default. In a game, keep the one that [`WithMechanic::play`]
/// returns, and pass it to the next move.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Situation<S> {
    pos: Pos,
    state: S,
}

impl<S> Situation<S> {
    /// To begin with another state than the default.
    pub fn new(pos: impl Into<Pos>, state: S) -> Self {
        Self { pos: pos.into(), state }
    }

    /// Where the player is.
    #[inline]
    pub fn pos(&self) -> Pos {
        self.pos
    }

    /// What the mechanic remembers.
    #[inline]
    pub fn state(&self) -> &S {
        &self.state
    }
}

impl<S: Clone + Eq + std::hash::Hash> State for Situation<S> {
    #[inline]
    fn pos(&self) -> Pos {
        self.pos
    }
}

impl<S: Default> From<Pos> for Situation<S> {
    fn from(pos: Pos) -> Self {
        Self::new(pos, S::default())
    }
}

impl<S: Default> From<(usize, usize)> for Situation<S> {
    fn from(pos: (usize, usize)) -> Self {
        Self::new(pos, S::default())
    }
}

impl<H: Mechanic> WithMechanic<H> {
    pub(crate) fn new(gait: Gait, mechanic: H) -> Self {
        Self { gait, mechanic }
    }

    /// Makes one move, as a game does when a key is pressed. `None` if it is illegal, and then
    /// [`refusal`](Movement::refusal) and [`explanation`](Movement::explanation) say why.
    pub fn play(
        &self,
        grid: &Grid,
        from: &Situation<H::State>,
        direction: Direction,
    ) -> Option<Situation<H::State>> {
        self.attempt(grid, from, direction, |_| {}).map(|(to, _)| to)
    }

    /// A legal move, with its cost.
    #[inline(always)]
    fn attempt(
        &self,
        grid: &Grid,
        from: &Situation<H::State>,
        via: Direction,
        visit: impl FnMut(Pos),
    ) -> Option<(Situation<H::State>, u64)> {
        let mut state = from.state.clone();
        let hook = |state: &mut _, contact| self.mechanic.enter(grid, state, contact);
        let (pos, cells) = self.gait.play(grid, (from.pos, via), &mut state, hook, visit).ok()?;
        let to = Situation { pos, state };
        (to != *from).then(|| (to, self.gait.cost_of(cells)))
    }

    /// Why a move is illegal, in both forms.
    fn objection(
        &self,
        grid: &Grid,
        from: &Situation<H::State>,
        via: Direction,
    ) -> (Refusal, Option<String>) {
        let mut state = from.state.clone();
        let mut halted = None;
        let hook = |state: &mut H::State, contact| {
            let before = state.clone();
            let effect = self.mechanic.enter(grid, state, contact);
            halted = (!effect.enters()).then_some((effect, before, contact));
            effect
        };
        let outcome = self.gait.play(grid, (from.pos, via), &mut state, hook, |_| {});
        let refusal = match (outcome, &halted) {
            (_, Some((Effect::Forbid, ..))) => Refusal::Forbidden,
            (Err(refusal), _) => refusal,
            // The move is legal, so a rule that wraps this one has left it out.
            (Ok((pos, _)), _) if pos != from.pos || state != from.state => Refusal::NotOffered,
            (Ok((_, 0)), Some(_)) => Refusal::Obstacle,
            (Ok((_, 0)), None) => Refusal::Wall,
            (Ok(_), _) => Refusal::GoesNowhere,
        };
        let halted = halted.filter(|_| matches!(refusal, Refusal::Forbidden | Refusal::Obstacle));
        (refusal, halted.and_then(|(_, state, at)| self.mechanic.explanation(grid, &state, at)))
    }
}

impl<H: Mechanic> Movement for WithMechanic<H> {
    type State = Situation<H::State>;
    type Move = Direction;
    type Cost = u64;

    fn moves(
        &self,
        grid: &Grid,
        from: &Self::State,
        mut emit: impl FnMut(Direction, Self::State, u64),
    ) {
        wrapped::at_start(|| match self.puzzle(Private) {
            Some(puzzle) => puzzle.check(grid, from),
            None => self.gait.check().map(|()| MarkedGoals::Required),
        });
        for via in Direction::ALL {
            if let Some((to, cost)) = self.attempt(grid, from, via, |_| {}) {
                emit(via, to, cost);
            }
        }
    }

    fn is_done(&self, grid: &Grid, situation: &Self::State) -> Option<bool> {
        self.mechanic.is_done(grid, situation)
    }

    /// No effect carries the player past a cell for free.
    fn lower_bound(&self, grid: &Grid, from: &Self::State, goal: Pos) -> u64 {
        match self.gait {
            Gait::Roll(Minimize::Moves) => u64::from(from.pos != goal),
            _ => walk::fewest_steps(grid, Wrap::None, from.pos, goal),
        }
    }

    fn trace(
        &self,
        grid: &Grid,
        from: &Self::State,
        &via: &Direction,
        _: &Self::State,
        visit: impl FnMut(Pos),
    ) {
        self.attempt(grid, from, via, visit);
    }

    fn trace_pushed(
        &self,
        grid: &Grid,
        from: &Self::State,
        &via: &Direction,
        visit: impl FnMut(Pos),
    ) {
        if let Some((_, alias)) = self.mechanic.as_props(Private) {
            super::props::trace_push(grid, alias.of_state(from), via, self.gait.rolls(), visit);
        }
    }

    fn slides(&self) -> bool {
        self.gait.rolls()
    }

    fn refusal(&self, grid: &Grid, from: &Self::State, &via: &Direction) -> Refusal {
        self.objection(grid, from, via).0
    }

    fn explanation(&self, grid: &Grid, from: &Self::State, &via: &Direction) -> Option<String> {
        self.objection(grid, from, via).1
    }

    fn puzzle(&self, private: Private) -> Option<Puzzle<'_, Self::State>> {
        self.mechanic.as_props(private).map(|(props, alias)| Puzzle::Props(props, self.gait, alias))
    }
}
