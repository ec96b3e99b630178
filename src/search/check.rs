//! From a query to a request: its options are checked, and its starts and goals looked up.

use super::query::{Query, Starts};
use super::request::Request;
use crate::error::{Error, ErrorKind, Result};
use crate::grid::{Clearance, Footing, Grid, Pos};
use crate::memory;
use crate::rules::puzzle::Puzzle;
use crate::rules::spec::{Kind, Private, Shape};
use crate::rules::{Cost, DynRule, MarkedGoals, Movement, State, refuse_props, walk, wrapped};

/// The public call that a query was given to.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Purpose {
    Solve,
    CostField,
    FlowField,
    Branches,
    /// Or a grade.
    Audit,
}

/// What a request borrows, where its query does not have it.
#[derive(Clone)]
pub(crate) struct RequestMemory<S> {
    pub clearance: Clearance,
    starts: Vec<S>,
    goals: Vec<Pos>,
    towards: Vec<Pos>,
}

impl<S> Default for RequestMemory<S> {
    #[inline]
    fn default() -> Self {
        let clearance = Clearance::default();
        Self { clearance, starts: Vec::new(), goals: Vec::new(), towards: Vec::new() }
    }
}

impl<'a, S: State, V: Clone, C: Cost> Request<'a, S, V, C> {
    /// Checks the rule against the grid. The request has no ends yet.
    #[inline]
    pub fn without_ends(
        rule: DynRule<'a, S, V, C>,
        grid: &'a Grid,
        clearance: &'a mut Clearance,
    ) -> Result<Self> {
        let kind = rule.kind();
        // A rule of the user's own may make of props what it likes.
        let ignores_props = || match rule.puzzle(Private) {
            Some(puzzle) => !matches!(puzzle, Puzzle::Props(..)),
            None => !matches!(kind, Kind::Custom),
        };
        if grid.has_props() && ignores_props() {
            refuse_props(grid)?;
        }
        if let Some(table) = kind.ground().and_then(|ground| ground.table) {
            table.check_covers(grid)?;
        }
        let size = rule.spec(Private).unit_size;
        if size != 1 {
            walk::check_large_unit(kind.wrap())?;
        }
        let floor = clearance.floor(Footing { grid, size })?;
        Ok(Self::on(grid, floor, kind))
    }

    /// From one start to one goal.
    #[inline]
    pub(super) fn between(
        rule: DynRule<'a, S, V, C>,
        grid: &'a Grid,
        (start, goal): &'a (S, Pos),
        clearance: &'a mut Clearance,
    ) -> Result<Self> {
        let request = Self::without_ends(rule, grid, clearance)?;
        let marked_goals = check_state(rule, &request, "start", start)?;
        with_own_task(rule, grid, start, marked_goals)?;
        standable(rule, &request, "goal", *goal)?;
        let goals = std::slice::from_ref(goal);
        Ok(Self { starts: std::slice::from_ref(start), goals, ..request })
    }

    pub fn check(
        rule: DynRule<'a, S, V, C>,
        grid: &'a Grid,
        query: &'a Query<S, V, C>,
        purpose: Purpose,
        memory: &'a mut RequestMemory<S>,
    ) -> Result<Self> {
        let RequestMemory { clearance, starts, goals, towards } = memory;
        let request = Self::without_ends(rule, grid, clearance)?;
        if let Some(cause) = meaningless_option(query, purpose) {
            return Err(Error::new(ErrorKind::InvalidOption, cause));
        }

        let are_cells = matches!(S::SHAPE, Shape::Cell(_));
        let starts_anywhere = are_cells
            && purpose == Purpose::FlowField
            && matches!(query.starts, Starts::Anywhere(_));
        let starts = match &query.starts {
            Starts::Given(given) if given.is_empty() => {
                return Err(Error::new(ErrorKind::MissingStart, "the list of starts is empty"));
            }
            Starts::Given(given) => given,
            Starts::Marked(state_on) => {
                *starts = vec![marked_start(rule, grid, *state_on)?];
                starts
            }
            Starts::Anywhere(state_on) => {
                let listed = if starts_anywhere { 1 } else { usize::MAX };
                *starts = memory::collect(request.open_cells().take(listed).map(state_on))?;
                starts
            }
        };

        // A goal test says when play is done in the rule's place, and a cost field has no end.
        let needs_no_word =
            query.predicate.is_some() || query.condition.is_some() || purpose == Purpose::CostField;
        let mut marked = MarkedGoals::Required;
        for start in starts {
            let in_puzzle = check_state(rule, &request, "start", start)?;
            marked = match with_own_task(rule, grid, start, in_puzzle) {
                Err(_) if needs_no_word => MarkedGoals::Required,
                marked => marked?,
            };
        }

        *towards = goal_cells(grid, query, purpose, marked)?;
        for &goal in towards.iter() {
            if query.nearest {
                grid.inside("goal", goal)?;
            } else {
                standable(rule, &request, "goal", goal)?;
            }
        }
        towards.sort_unstable();
        towards.dedup();
        let can_end_on = |&goal: &Pos| {
            let passes = match (&query.condition, S::SHAPE) {
                (Some(test), Shape::Cell(alias)) => test(&(alias.to_state)(goal)),
                _ => true,
            };
            // A user's rule may stand on a wall.
            passes && (matches!(request.kind, Kind::Custom) || request.floor.is_open(goal))
        };
        *goals = memory::collect(towards.iter().copied().filter(can_end_on))?;

        let has_own_end = marked != MarkedGoals::Required;
        if let Some(cause) = nothing_to_measure(query, towards, has_own_end) {
            return Err(Error::new(ErrorKind::InvalidOption, cause));
        }
        let has_one_state_a_cell = are_cells && !matches!(request.kind, Kind::Custom);
        let can_run_out = |&budget: &u64| !has_one_state_a_cell || budget < grid.cells() as u64;
        let budget = query.budget.filter(can_run_out);
        Ok(Self {
            starts,
            start_costs: &query.start_costs,
            starts_anywhere,
            ends_anywhere: has_own_end
                && towards.is_empty()
                && query.predicate.is_none()
                && purpose != Purpose::CostField,
            goals,
            towards,
            condition: query.condition.as_deref().filter(|_| !are_cells).map(|test| test as _),
            predicate: query.predicate.as_deref().map(|test| test as _),
            // Only a search for one route has a use for it.
            estimate: query
                .estimate
                .as_deref()
                .filter(|_| purpose == Purpose::Solve)
                .map(|f| f as _),
            nearest: query.nearest,
            partial: query.partial && budget.is_some(),
            order: query.order,
            max_cost: query.max_cost,
            budget,
            state_limit: query.state_limit,
            ..request
        })
    }

    pub(super) fn open_cells(&self) -> impl Iterator<Item = Pos> + use<'a, S, V, C> {
        self.floor.open_cells()
    }
}

fn marked_start<S: State, V: Clone, C: Cost>(
    rule: DynRule<S, V, C>,
    grid: &Grid,
    state_on: Option<fn(Pos) -> S>,
) -> Result<S> {
    match (state_on, rule.puzzle(Private)) {
        (Some(state_on), _) => Ok(state_on(grid.required_start()?)),
        (None, Some(Puzzle::Pieces(pieces, _, alias))) => Ok((alias.to_state)(pieces.start())),
        (None, _) => {
            let cause = "only `Pieces` itself knows where its pieces start; under a rule of your \
                         own, use `Query::from_start`";
            Err(Error::new(ErrorKind::MissingStart, cause))
        }
    }
}

/// Refuses a state in which play cannot begin, and calls it the `role`. Tells what the marked goals
/// mean to a built-in puzzle, which may be inside a user's rule.
#[inline]
pub(crate) fn check_state<S: State, V: Clone, C: Cost>(
    rule: DynRule<S, V, C>,
    request: &Request<S, V, C>,
    role: &str,
    state: &S,
) -> Result<MarkedGoals> {
    let is_custom = matches!(request.kind, Kind::Custom);
    if is_custom && let Some(puzzle) = rule.puzzle(Private) {
        let marked_goals = puzzle.check(request.grid, state)?;
        return standable(rule, request, role, state.pos()).map(|()| marked_goals);
    }
    standable(rule, request, role, state.pos())?;
    if is_custom {
        wrapped::try_start(&rule, request.grid, state)
    } else {
        Ok(MarkedGoals::Required)
    }
}

/// What the marked goals mean to the rule itself, given what they mean to the `puzzle` in it.
#[inline]
fn with_own_task<S: State, V: Clone, C: Cost>(
    rule: DynRule<S, V, C>,
    grid: &Grid,
    start: &S,
    puzzle: MarkedGoals,
) -> Result<MarkedGoals> {
    match (rule.is_done(grid, start), puzzle) {
        (None, MarkedGoals::Required) => Ok(MarkedGoals::Required),
        (None, _) => Err(hidden_task()),
        (Some(_), MarkedGoals::Required) => Ok(MarkedGoals::Optional),
        (Some(_), _) => Ok(puzzle),
    }
}

#[cold]
fn hidden_task() -> Error {
    let cause = "this rule wraps `Collect`, `Props` or `Pieces` with a task of its own, but does not \
                 say when that puzzle is done; pass on `Movement::is_done` as well as `moves`";
    Error::new(ErrorKind::InvalidOption, cause)
}

/// Unless play can stand on `pos`, an error that calls it the `role`.
#[inline]
fn standable<S: State, V: Clone, C: Cost>(
    rule: DynRule<S, V, C>,
    request: &Request<S, V, C>,
    role: &str,
    pos: Pos,
) -> Result<()> {
    if request.floor.is_open(pos) {
        return Ok(());
    }
    let size = rule.spec(Private).unit_size;
    Footing { grid: request.grid, size }.standable(role, pos).map(drop)
}

fn goal_cells<S, V, C>(
    grid: &Grid,
    query: &Query<S, V, C>,
    purpose: Purpose,
    marked: MarkedGoals,
) -> Result<Vec<Pos>> {
    match (&query.goals, marked) {
        (Some(goals), _) if goals.is_empty() && query.predicate.is_none() => {
            Err(Error::new(ErrorKind::MissingGoal, "the list of goals is empty"))
        }
        (Some(goals), _) => memory::copied(goals),
        (None, _) if query.predicate.is_some() || purpose == Purpose::CostField => Ok(Vec::new()),
        (None, MarkedGoals::Required) => memory::collect(grid.required_goals()?),
        (None, MarkedGoals::Optional) => memory::collect(grid.goals()),
        (None, MarkedGoals::Replaced) => Ok(Vec::new()),
    }
}

/// An option that has no meaning for this call, or that could have two.
fn meaningless_option<S, V, C>(query: &Query<S, V, C>, purpose: Purpose) -> Option<&'static str> {
    let has_goals = query.goals.is_some() || query.predicate.is_some() || query.condition.is_some();
    Some(if has_goals && purpose == Purpose::CostField {
        "a cost field spreads from the starts and takes no goals; a flow field leads to goals"
    } else if query.nearest && !matches!(purpose, Purpose::Solve | Purpose::FlowField) {
        "`nearest` applies only to `solve` and `flow_field`"
    } else if query.partial && purpose != Purpose::Solve {
        "`partial` applies only to `solve`; to keep a field small, give it a `max_cost`"
    } else if query.max_cost.is_some() && purpose == Purpose::Audit {
        "`max_cost` does not apply to an audit or a grade: it could count from the start or from \
         each state"
    } else if query.condition.is_some() && query.predicate.is_some() && query.goals.is_none() {
        "`only_if` applies to goal cells, but `goal_where` has replaced the marked ones"
    } else {
        return None;
    })
}

/// Why `nearest` or `partial` cannot tell which place is nearer.
fn nothing_to_measure<S, V, C>(
    query: &Query<S, V, C>,
    goal_cells: &[Pos],
    has_own_end: bool,
) -> Option<&'static str> {
    let is_partial = query.partial && query.budget.is_some();
    Some(if query.nearest && has_own_end {
        "`nearest` measures the distance to goal cells, but this rule has an end of its own"
    } else if query.nearest && goal_cells.is_empty() {
        "`nearest` measures the distance to goal cells, but `goal_where` has replaced them"
    } else if is_partial && goal_cells.is_empty() && query.estimate.is_none() {
        "`partial` needs goal cells or an `estimate`, to tell which place is nearest"
    } else {
        return None;
    })
}
