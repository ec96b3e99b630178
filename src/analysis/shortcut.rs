//! Whether taking down one wall gives a walk a shortcut, read from two fields.
//!
//! On foot that only adds moves, and they all set off beside the wall. So a cheaper route is an old
//! way there, some new moves, and an old way on.
//!
//! ```text
//! S 1 2 # 2 1 G      The costs from the start and to the goal meet at the wall:
//! . . . . . . .      2 + 2 + 2 is less than the 8 of the way round.
//! ```

use super::Wall;
use crate::error::Result;
use crate::grid::{Direction, Grid, Pos, Tile};
use crate::rules::spec::Private;
use crate::rules::{Cost, DynRule, Movement, State};
use crate::search::{Call, Field, Flows, Request, Workspace};

pub(super) struct ShortcutTest<'a, S, V, C> {
    rule: DynRule<'a, S, V, C>,
    request: Request<'a, S, V, C>,
    optimal: Option<C>,
    from_start: Field<S, C>,
    to_goal: Flows<S, V, C>,
}

impl<'a, S: State, V: Clone, C: Cost> ShortcutTest<'a, S, V, C> {
    /// `None` unless the rule is on foot.
    pub fn new(
        rule: DynRule<'a, S, V, C>,
        request: Request<'a, S, V, C>,
        optimal: Option<C>,
    ) -> Result<Option<Self>> {
        // For a large unit, room at one portal also changes the moves round its twin.
        let is_local = rule.spec(Private).unit_size == 1 || !request.grid.has_portals();
        if !request.kind.is_walk() || !is_local {
            return Ok(None);
        }
        let workspace = &mut Workspace::default();
        let fields =
            Request { max_cost: optimal, order: None, budget: None, state_limit: None, ..request };
        let from_start = workspace.ask_of_all(rule, &fields.ending_on(&[]), Call::costs)?;
        let everywhere = Request { starts_anywhere: true, start_costs: &[], ..fields };
        let to_goal = workspace.ask_of_all(rule, &everywhere, Call::flow)?;
        Ok(Some(Self { rule, request, optimal, from_start, to_goal }))
    }

    /// `trial` is the grid without the `wall`. `None` if it takes a search to tell.
    pub fn opens_one(&self, trial: &Grid, wall: Wall) -> Option<bool> {
        let size = self.rule.spec(Private).unit_size;
        let (Wall::Cell(centre) | Wall::Thin(centre, _)) = wall;
        let around = |middle: usize| middle.saturating_sub(size)..middle + 2;
        let beside = around(centre.row)
            .flat_map(|row| around(centre.col).map(move |col| Pos::new(row, col)))
            .filter(|&pos| trial.is_open(pos));
        let state_on = S::SHAPE.cell().to_state;

        // The least cost by way of one move from beside the wall, or two through where it stood.
        let mut by_few = None;
        // The least cost to get beside the wall, and to go on after a move from there.
        let (mut to_here, mut onward) = (None, None);
        for from in beside.clone().map(state_on) {
            let spent = self.from_start.get(&from);
            to_here = least(to_here, spent);
            self.rule.moves(trial, &from, |_, to, cost| {
                let mut rest = self.cost_to_go(&to);
                onward = least(onward, rest);
                if spent.is_some() && size == 1 && wall == Wall::Cell(to.pos()) {
                    self.rule.moves(trial, &to, |_, next, cost| {
                        rest = least(rest, sum(Some(cost), self.cost_to_go(&next)));
                    });
                }
                by_few = least(by_few, sum(spent, sum(Some(cost), rest)));
            });
        }

        let is_cheaper =
            |cost: Option<C>| cost.is_some_and(|it| self.optimal.is_none_or(|old| it < old));
        if is_cheaper(by_few) {
            return Some(true);
        }
        // Elsewhere a best route could come back to the wall for a second new move.
        let passes_once = size == 1
            && beside.into_iter().all(|pos| match trial.tile(pos) {
                Tile::Portal(_) => false,
                _ if self.request.kind.corners().is_none() => true,
                Tile::Arrow(_) => false,
                _ => {
                    let has_thin_wall = |side| self.request.grid.has_thin_wall(pos, side);
                    self.request.kind.ground().is_none()
                        && !Direction::ALL.into_iter().any(has_thin_wall)
                }
            });
        (passes_once || !is_cheaper(sum(to_here, onward))).then_some(false)
    }

    /// A cell that was a wall has no cost in the field, but may pass a goal test.
    fn cost_to_go(&self, state: &S) -> Option<C> {
        let is_goal = || self.request.is_goal(self.rule, state).then_some(C::ZERO);
        self.to_goal.cost(state).or_else(is_goal)
    }
}

fn least<C: Cost>(a: Option<C>, b: Option<C>) -> Option<C> {
    a.into_iter().chain(b).min()
}

fn sum<C: Cost>(a: Option<C>, b: Option<C>) -> Option<C> {
    a?.checked_add(b?)
}
