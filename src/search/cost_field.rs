//! The cost of reaching every place.

use std::sync::{Mutex, OnceLock, PoisonError};

use super::field::{CellField, Field};
use crate::error::Result;
use crate::grid::{Grid, Pos};
use crate::memory::{TryGrow, refused};
use crate::rules::spec::Shape;
use crate::rules::{Cost, State};
use crate::space::StateTable;

/// The least cost from the starts to every state in reach. Goals play no part in it.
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
    by_state: Field<S, C>,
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

impl<S: State, C: Cost> CostField<S, C> {
    pub(crate) fn new(grid: &Grid, by_state: Field<S, C>) -> Result<Self> {
        let mut by_cell = None;
        let mut cell_list = CellList::default();
        match (&by_state, S::SHAPE) {
            (Field::Cells(field), _) => cell_list = CellList::with_room(field.most_len)?,
            (Field::States(..), Shape::Cell(_)) => {}
            (Field::States(states, costs), _) => {
                by_cell = Some(least_by_cell(grid, states.states(), costs)?);
            }
        }
        Ok(Self { by_state, by_cell, cell_list })
    }

    /// The least cost of reaching this very state.
    pub fn cost(&self, state: impl Into<S>) -> Option<C> {
        self.by_state.get(&state.into())
    }

    /// The least cost of reaching any state on this cell.
    pub fn cell_cost(&self, pos: impl Into<Pos>) -> Option<C> {
        match S::SHAPE {
            Shape::Cell(alias) => self.by_state.get(&(alias.to_state)(pos.into())),
            _ => self.by_cell.as_ref()?.get(&pos.into()),
        }
    }

    /// Every state in reach, the starts included, in no particular order.
    pub fn states(&self) -> impl ExactSizeIterator<Item = &S> + Clone {
        match &self.by_state {
            Field::Cells(field) => (S::SHAPE.cell().as_states)(self.cell_list.of(field)).iter(),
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
