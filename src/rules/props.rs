//! What props do, as a mechanic.

use std::fmt;

use super::slide::{Halt, travel_with};
use super::spec::{Alias, Private};
use super::{Changes, Contact, Effect, MarkedGoals, Mechanic, Situation};
use crate::error::{Error, ErrorKind, Result};
use crate::grid::{Direction, Grid, Pos, Prop, PropSet, Tile, key_for};

/// The [`Mechanic`] that plays a grid's [props](Prop): crates, keys, gates and cracks.
/// [Props](crate#props) defines each. Play ends when every target has a crate and, if any goal is
/// given or marked, the player stands on one. Give it to [`Step::with`](crate::Step::with) for
/// Sokoban or a dungeon, and to [`Roll::with`](crate::Roll::with) for the same on ice.
///
/// ```
/// use mazeroll::{Grid, Props, Query, Searcher, Step};
///
/// let sokoban: Grid = "######\n#@$ .#\n######".parse()?;
/// let route = Searcher::new(Step::new().with(Props::new())).solve(&sokoban, &Query::new())?;
/// assert_eq!(route.unwrap().to_string(), "rr");
/// # Ok::<(), mazeroll::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Props {
    pub(crate) needs_every_key: bool,
}

impl Props {
    /// Keys need be picked up only for their doors.
    pub fn new() -> Self {
        Self::default()
    }

    /// Whether play must also pick up every key before it can end.
    #[must_use]
    pub fn collect_keys(self, needs_every_key: bool) -> Self {
        Self { needs_every_key }
    }

    /// Refuses a level, or a start in it, that cannot be played.
    pub(super) fn check(&self, grid: &Grid, start: &Situation<Changes>) -> Result<MarkedGoals> {
        let blocked = |cause| Err(Error::new(ErrorKind::Blocked, cause));
        for (pos, prop) in grid.props().filter(|&(pos, _)| !grid.is_open(pos)) {
            // Anything else may wait in a pit until that is filled.
            if prop == Prop::Crate || grid.tile(pos) == Tile::Wall {
                grid.standable(&format!("the {prop} at"), pos)?;
            }
        }
        let (pos, changes) = (start.pos(), start.state());
        if changes.has_crate(pos, grid.prop_set(pos)) {
            return blocked(format!("start {pos} is on a crate"));
        }
        if let Some(stray) = changes.crates(grid).find(|&it| grid.tile(it) == Tile::Wall) {
            return blocked(format!(
                "the start has a crate at {stray}, where this grid has no floor"
            ));
        }
        let has_task = self.is_done(grid, start).is_some();
        Ok(if has_task { MarkedGoals::Optional } else { MarkedGoals::Required })
    }
}

impl Mechanic for Props {
    type State = Changes;

    #[inline]
    fn enter(&self, grid: &Grid, changes: &mut Changes, contact: Contact) -> Effect {
        let Contact { cell, from, .. } = contact;
        let props = grid.prop_set(cell);
        let view = View { grid, changes, player: from };
        match view.obstacle(cell, props) {
            None => {}
            Some(Obstacle::Crate) if is_push(contact) => {
                let Ok(end) = view.push(contact, |_| {}) else { return Effect::Block };
                let fills = changes.tile(grid, end, grid.prop_set(end)) == Tile::Pit;
                changes.move_crate(cell, end, fills);
                if contact.is_rolling {
                    return Effect::Block;
                }
            }
            Some(_) => return Effect::Block,
        }

        let left = grid.prop_set(from);
        if left.has(Prop::Crack) {
            changes.break_crack(from);
        }
        // Only a start can be on a key that has not been picked up.
        for (pos, key) in [(from, left.key()), (cell, props.key())] {
            key.into_iter().for_each(|letter| changes.take_key(pos, letter));
        }
        // With no gate, a switch changes nothing.
        let is_gate = |(_, prop)| matches!(prop, Prop::Gate | Prop::OpenGate);
        if props.has(Prop::Switch) && grid.props().any(is_gate) {
            changes.press_switch();
        }
        match (grid.tile(cell), changes.tile(grid, cell, props)) {
            (before, now) if before == now => Effect::Pass,
            (_, Tile::Pit) => Effect::Forbid,
            _ => Effect::Floor,
        }
    }

    fn is_done(&self, grid: &Grid, situation: &Situation<Changes>) -> Option<bool> {
        let changes = situation.state();
        let mut is_done = self.needs_every_key.then_some(true);
        for (pos, props) in grid.prop_sets() {
            let is_left = |key| !changes.is_taken(pos, key) && pos != situation.pos();
            let is_target = props.has(Prop::Target);
            if is_target && !changes.has_crate(pos, props)
                || self.needs_every_key && props.key().is_some_and(is_left)
            {
                return Some(false);
            }
            is_done = is_done.or(is_target.then_some(true));
        }
        is_done
    }

    fn explanation(&self, grid: &Grid, changes: &Changes, contact: Contact) -> Option<String> {
        let cell = contact.cell;
        let view = View { grid, changes, player: contact.from };
        let has_key = |door| grid.props().any(|(_, it)| Some(it) == key_for(door).map(Prop::Key));
        Some(match view.obstacle(cell, grid.prop_set(cell)) {
            Some(Obstacle::Door(door)) => {
                let hope = if has_key(door) { "" } else { ", and the level has no key for it" };
                format!("{} at {cell} is locked{hope}", Prop::Door(door))
            }
            Some(Obstacle::Gate) => format!("the gate at {cell} is shut"),
            Some(_) if contact.is_twin => format!("a crate stands on the portal's twin at {cell}"),
            Some(_) => match view.push(contact, |_| {}).err()? {
                Obstacle::Loop => format!("the crate at {cell} would slide round and round"),
                behind => format!("the crate at {cell} cannot move: {behind} is behind it"),
            },
            None => format!("the crack at {cell} has broken, and is now a pit"),
        })
    }

    #[inline]
    fn as_props(
        &self,
        _: Private,
    ) -> Option<(&Props, Alias<Situation<Changes>, Situation<Changes>>)> {
        Some((self, Alias::SAME))
    }
}

/// Only a player at rest pushes, and not through a portal.
fn is_push(contact: Contact) -> bool {
    contact.entered == 0 && !contact.is_twin
}

/// As [`Movement::trace_pushed`](super::Movement::trace_pushed), for a legal move.
pub(super) fn trace_push(
    grid: &Grid,
    from: &Situation<Changes>,
    heading: Direction,
    is_rolling: bool,
    mut visit: impl FnMut(Pos),
) {
    let (changes, from) = (from.state(), from.pos());
    let cell = from.ahead(heading, 1);
    if changes.has_crate(cell, grid.prop_set(cell)) {
        visit(cell);
        let contact = Contact { cell, from, heading, entered: 0, is_rolling, is_twin: false };
        let _ = View { grid, changes, player: from }.push(contact, visit);
    }
}

/// What keeps the player or a crate from moving.
#[derive(Clone, Copy)]
enum Obstacle {
    Door(char),
    Gate,
    Crate,
    Player,
    Portal,
    Wall,
    Edge,
    Loop,
}

impl fmt::Display for Obstacle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match *self {
            Self::Door(door) => return write!(f, "the locked {}", Prop::Door(door)),
            Self::Gate => "a shut gate",
            Self::Crate => "another crate",
            Self::Player => "the player",
            Self::Portal => "a portal",
            Self::Wall => "a wall",
            Self::Edge => "the edge of the grid",
            Self::Loop => "a loop",
        })
    }
}

/// The level as it stands.
#[derive(Clone, Copy)]
struct View<'a> {
    grid: &'a Grid,
    changes: &'a Changes,
    player: Pos,
}

impl View<'_> {
    /// A door or a gate comes first, since a crate in one that is shut cannot be pushed.
    #[inline]
    fn obstacle(self, cell: Pos, props: PropSet) -> Option<Obstacle> {
        let stands_on_key = |door| self.grid.prop_set(self.player).key() == key_for(door);
        match props.door() {
            Some(door) if !self.changes.opens(door) && !stands_on_key(door) => {
                Some(Obstacle::Door(door))
            }
            _ if self.changes.has_shut_gate(props) => Some(Obstacle::Gate),
            _ => self.changes.has_crate(cell, props).then_some(Obstacle::Crate),
        }
    }

    /// Where the crate ahead would end up. A step pushes it as a slide of one cell.
    fn push(self, push: Contact, visit: impl FnMut(Pos)) -> Result<Pos, Obstacle> {
        let Self { grid, changes, player } = self;
        let mut met = None;
        let hook = |_: &mut (), Contact { cell, .. }| {
            let props = grid.prop_set(cell);
            let tile = changes.tile(grid, cell, props);
            met = match tile {
                _ if cell == player => Some(Obstacle::Player),
                _ if cell == push.cell => None,
                Tile::Portal(_) if !push.is_rolling => Some(Obstacle::Portal),
                _ => self.obstacle(cell, props),
            };
            match tile {
                _ if met.is_some() => Effect::Block,
                _ if tile == Tile::Pit || !push.is_rolling => Effect::Stop,
                _ if tile != grid.tile(cell) => Effect::Floor,
                _ => Effect::Pass,
            }
        };
        let slide = travel_with(grid, push.cell, push.heading, &mut (), hook, visit);
        slide.destination(push.cell).ok_or_else(|| match slide.halt {
            _ if slide.cells > 0 => Obstacle::Loop,
            Halt::Wall if grid.neighbor(push.cell, push.heading).is_none() => Obstacle::Edge,
            _ => met.unwrap_or(Obstacle::Wall),
        })
    }
}

/// For a rule that would take them for floor.
#[inline]
pub(crate) fn refuse_props(grid: &Grid) -> Result<()> {
    let Some((pos, prop)) = grid.props().next() else { return Ok(()) };
    let cause = format!(
        "this rule does not play props, such as the {prop} at {pos}; use \
         `Roll::new().with(Props::new())`, or the same with `Step`"
    );
    Err(Error::new(ErrorKind::InvalidOption, cause))
}
