//! The cost of reaching every place.

use std::sync::{Mutex, OnceLock, PoisonError};

use super::Query;
use super::field::{CellField, Field};
use super::update::Basis;
use crate::error::Result;
use crate::grid::{Grid, Pos};
use crate::memory::{TryGrow, refused};
use crate::rules::spec::Shape;
use crate::rules::{Cost, State};
use crate::space::StateTable;

/// The least cost from the starts to every state in reach. Goals play no part in it. It
/// describes the grid as it was, until [`update_cost_field`](crate::Searcher::update_cost_field).
///
/// [`Searcher::cost_field`](crate::Searcher::cost_field) makes one. Use it for a movement range, or
/// for the costs from one place to many. To lead units to a goal, use a
/// [`FlowField`](crate::FlowField).
///
/// ```
/// use mazeroll::{Grid, Query, Searcher, Step};
///
/// let grid = Grid::new(5, 5)?;
/// let range = Query::from_start((2, 2)).max_cost(1);
/// let field = Searcher::new(Step::new()).cost_field(&grid, &range)?;
/// assert_eq!(field.states().len(), 5);
/// assert_eq!((field.cost((2, 3)), field.cost((0, 0))), (Some(1), None));
/// # Ok::<(), mazeroll::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct CostField<S = Pos, C = u64> {
    pub(super) query: Query<S, (), C>,
    pub(super) costs: Costs<S, C>,
}

#[derive(Clone, Debug)]
pub(crate) struct Costs<S, C> {
    pub(super) by_state: Field<S, C>,
    /// Only for a field on cells that is large enough to be worth mending.
    pub(super) basis: Option<Box<Basis>>,
    /// `None` where states are cells.
    by_cell: Option<Field<Pos, C>>,
    cell_list: CellList,
}

/// A field on cells needs no list of them, and writing one takes about half as long as the search.
/// So it is written when first asked for, into room set aside while a refusal could still be an
/// error.
#[derive(Debug, Default)]
struct CellList {
    room: Mutex<Vec<Pos>>,
    list: OnceLock<Vec<Pos>>,
}

impl CellList {
    fn with_room(len: usize) -> Result<Self> {
        let mut room = Vec::new();
        room.try_reserve_exact(len).map_err(refused)?;
        Ok(Self { room: Mutex::new(room), list: OnceLock::new() })
    }

    fn of(&self, field: &CellField) -> &[Pos] {
        self.list.get_or_init(|| {
            let mut room = self.room.lock().unwrap_or_else(PoisonError::into_inner);
            field.list(&mut room);
            std::mem::take(&mut room)
        })
    }
}

impl Clone for CellList {
    fn clone(&self) -> Self {
        Self { room: Mutex::default(), list: self.list.clone() }
    }
}

impl<S: State, C: Cost> Costs<S, C> {
    pub(super) fn new(
        grid: &Grid,
        by_state: Field<S, C>,
        basis: Option<Box<Basis>>,
    ) -> Result<Self> {
        let mut by_cell = None;
        let mut cell_list = CellList::default();
        match (&by_state, S::SHAPE) {
            (Field::Cells(field), _) => cell_list = CellList::with_room(field.most_len)?,
            (Field::States(..), Shape::Cell(_)) => {}
            (Field::States(states, costs), _) => {
                by_cell = Some(least_by_cell(grid, states.states(), costs)?);
            }
        }
        Ok(Self { by_state, basis, by_cell, cell_list })
    }

    /// After a field on cells has been mended, or has failed to be.
    pub(super) fn forget_list(&mut self) -> Result<()> {
        let Field::Cells(field) = &self.by_state else { return Ok(()) };
        let CellList { room, list } = &mut self.cell_list;
        let room = room.get_mut().unwrap_or_else(PoisonError::into_inner);
        *room = list.take().unwrap_or(std::mem::take(room));
        room.clear();
        room.try_reserve(field.most_len).map_err(refused)
    }
}

impl<S: State, C: Cost> CostField<S, C> {
    /// The least cost of reaching this very state.
    pub fn cost(&self, state: impl Into<S>) -> Option<C> {
        self.costs.by_state.get(&state.into())
    }

    /// The least cost of reaching any state on this cell.
    pub fn cell_cost(&self, pos: impl Into<Pos>) -> Option<C> {
        match S::SHAPE {
            Shape::Cell(alias) => self.costs.by_state.get(&(alias.to_state)(pos.into())),
            _ => self.costs.by_cell.as_ref()?.get(&pos.into()),
        }
    }

    /// Every state in reach, the starts included, in no particular order.
    pub fn states(&self) -> impl ExactSizeIterator<Item = &S> + Clone {
        match &self.costs.by_state {
            Field::Cells(field) => {
                (S::SHAPE.cell().as_states)(self.costs.cell_list.of(field)).iter()
            }
            Field::States(states, _) => states.states().iter(),
        }
    }
}

fn least_by_cell<S: State, C: Cost>(
    grid: &Grid,
    states: &[S],
    costs: &[Option<C>],
) -> Result<Field<Pos, C>> {
    let mut cells = StateTable::new(grid, usize::MAX)?;
    let mut least_costs = Vec::<Option<C>>::new();
    for (state, &cost) in states.iter().zip(costs) {
        let id = cells.intern(state.pos())?;
        match least_costs.get_mut(id as usize) {
            // Every state in the table was reached, so neither of these is `None`.
            Some(least) => *least = cost.min(*least),
            None => least_costs.try_push(cost)?,
        }
    }
    Ok(Field::States(cells, least_costs))
}
