//! A rule that is chosen at run time.

use std::any::Any;
use std::fmt;

use super::internal::Arithmetic;
use super::spec::{Private, Spec};
use super::{Movement, Octile, Refusal};
use crate::grid::{Bearing, Compass, Grid, Point, Pos};

/// One type for every rule that goes from cell to cell by [`Direction`](crate::Direction)s or
/// [`Compass`] points, your own included. Use it to choose a rule at run time, or to keep units of
/// several kinds in one list. A built-in rule is as fast inside it as outside.
///
/// Its moves are compass points and its costs are [`Octile`]s, which can hold those of any such
/// rule. Under a rule with whole costs, [`Octile::straight`] is the whole of one.
///
/// ```
/// use mazeroll::{AnyRule, Grid, Roll, Searcher, Step, Step8};
///
/// let rule = |name| match name {
///     "ice" => AnyRule::new(Roll::new()),
///     "ogre" => AnyRule::new(Step::new().unit_size(2)),
///     _ => AnyRule::new(Step8::new()),
/// };
/// let grid = Grid::new(3, 3)?;
/// let mut searcher: Searcher<AnyRule> = Searcher::new(rule("ice"));
/// assert_eq!(searcher.route(&grid, (0, 0), (0, 2))?.unwrap().to_string(), "e");
///
/// *searcher.rule_mut() = rule("bat");
/// assert_eq!(searcher.route(&grid, (0, 0), (2, 2))?.unwrap().to_string(), "se se");
/// # Ok::<(), mazeroll::Error>(())
/// ```
pub struct AnyRule(Box<dyn Erased>);

impl AnyRule {
    /// Holds the rule.
    pub fn new<M>(rule: M) -> Self
    where
        M: Movement<State = Pos, Move: Bearing> + Clone + Send + Sync + 'static,
    {
        Self(Box::new(rule))
    }

    /// The rule inside, if it is an `M`: to edit its weights, say.
    pub fn downcast_mut<M: 'static>(&mut self) -> Option<&mut M> {
        let rule: &mut dyn Any = &mut *self.0;
        rule.downcast_mut()
    }
}

impl Movement for AnyRule {
    type State = Pos;
    type Move = Compass;
    type Cost = Octile;

    fn moves(&self, grid: &Grid, &from: &Pos, mut emit: impl FnMut(Compass, Pos, Octile)) {
        self.0.any_moves(grid, from, &mut emit);
    }

    fn is_done(&self, grid: &Grid, &pos: &Pos) -> Option<bool> {
        self.0.any_is_done(grid, pos)
    }

    fn lower_bound(&self, grid: &Grid, &from: &Pos, goal: Pos) -> Octile {
        self.0.any_lower_bound(grid, from, goal)
    }

    fn trace(
        &self,
        grid: &Grid,
        &from: &Pos,
        &via: &Compass,
        &to: &Pos,
        mut visit: impl FnMut(Pos),
    ) {
        self.0.any_trace(grid, from, via, to, &mut visit);
    }

    fn sets_off_from(&self, &from: &Pos, &via: &Compass) -> Option<Pos> {
        self.0.any_sets_off_from(from, via)
    }

    fn turns_back(&self, &left: &Pos, &here: &Pos, &next: &Pos) -> bool {
        self.0.any_turns_back(left, here, next)
    }

    fn slides(&self) -> bool {
        self.0.any_slides()
    }

    fn refusal(&self, grid: &Grid, &from: &Pos, &via: &Compass) -> Refusal {
        self.0.any_refusal(grid, from, via)
    }

    fn explanation(&self, grid: &Grid, &from: &Pos, &via: &Compass) -> Option<String> {
        self.0.any_explanation(grid, from, via)
    }

    fn spec(&self, _: Private) -> Spec<'_, Compass> {
        self.0.any_spec()
    }
}

impl Clone for AnyRule {
    fn clone(&self) -> Self {
        self.0.to_any_rule()
    }
}

impl fmt::Debug for AnyRule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("AnyRule").finish_non_exhaustive()
    }
}

/// [`Movement`] in a form that can be `dyn`.
trait Erased: Any + Send + Sync {
    fn any_moves(&self, grid: &Grid, from: Pos, emit: &mut dyn FnMut(Compass, Pos, Octile));
    fn any_is_done(&self, grid: &Grid, pos: Pos) -> Option<bool>;
    fn any_lower_bound(&self, grid: &Grid, from: Pos, goal: Pos) -> Octile;
    fn any_trace(&self, grid: &Grid, from: Pos, via: Compass, to: Pos, visit: &mut dyn FnMut(Pos));
    fn any_sets_off_from(&self, from: Pos, via: Compass) -> Option<Pos>;
    fn any_turns_back(&self, left: Pos, here: Pos, next: Pos) -> bool;
    fn any_slides(&self) -> bool;
    fn any_refusal(&self, grid: &Grid, from: Pos, via: Compass) -> Refusal;
    fn any_explanation(&self, grid: &Grid, from: Pos, via: Compass) -> Option<String>;
    fn any_spec(&self) -> Spec<'_, Compass>;
    fn to_any_rule(&self) -> AnyRule;
}

impl<M> Erased for M
where
    M: Movement<State = Pos, Move: Bearing> + Clone + Send + Sync + 'static,
{
    fn any_moves(&self, grid: &Grid, from: Pos, emit: &mut dyn FnMut(Compass, Pos, Octile)) {
        self.moves(grid, &from, |via, to, cost| emit(via.to_compass(), to, cost.to_octile()));
    }

    fn any_is_done(&self, grid: &Grid, pos: Pos) -> Option<bool> {
        self.is_done(grid, &pos)
    }

    fn any_lower_bound(&self, grid: &Grid, from: Pos, goal: Pos) -> Octile {
        self.lower_bound(grid, &from, goal).to_octile()
    }

    fn any_trace(&self, grid: &Grid, from: Pos, via: Compass, to: Pos, visit: &mut dyn FnMut(Pos)) {
        if let Some(via) = M::Move::from_compass(via) {
            self.trace(grid, &from, &via, &to, visit);
        }
    }

    fn any_sets_off_from(&self, from: Pos, via: Compass) -> Option<Pos> {
        self.sets_off_from(&from, &M::Move::from_compass(via)?)
    }

    fn any_turns_back(&self, left: Pos, here: Pos, next: Pos) -> bool {
        self.turns_back(&left, &here, &next)
    }

    fn any_slides(&self) -> bool {
        self.slides()
    }

    fn any_refusal(&self, grid: &Grid, from: Pos, via: Compass) -> Refusal {
        M::Move::from_compass(via)
            .map_or(Refusal::NotOffered, |via| self.refusal(grid, &from, &via))
    }

    fn any_explanation(&self, grid: &Grid, from: Pos, via: Compass) -> Option<String> {
        self.explanation(grid, &from, &M::Move::from_compass(via)?)
    }

    fn any_spec(&self) -> Spec<'_, Compass> {
        let Spec { kind, steps, unit_size } = self.spec(Private);
        Spec { kind, steps: M::Move::as_points(steps), unit_size }
    }

    fn to_any_rule(&self) -> AnyRule {
        AnyRule::new(self.clone())
    }
}
