//! The cost of reaching every place.

use super::engine::{Engine, Visit};
use super::plan::Plan;
use super::table::{Id, StateTable};
use crate::error::Result;
use crate::grid::{Grid, Pos};
use crate::memory::{self, TryGrow};
use crate::rules::internal::Private;
use crate::rules::{Cost, Movement, State};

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
    by_state: Costs<S, C>,
    /// Empty where states are cells.
    by_cell: Costs<Pos, C>,
}

#[derive(Clone, Debug)]
struct Costs<S, C> {
    table: StateTable<S>,
    costs: Vec<C>,
}

impl<S: State, C: Cost> Costs<S, C> {
    fn get(&self, state: &S) -> Option<C> {
        self.table.find(state).map(|id| self.costs[id as usize])
    }
}

impl<S: State, C: Cost> CostField<S, C> {
    pub(super) fn spread<M>(rule: &M, grid: &Grid, plan: &Plan<M>) -> Result<Self>
    where
        M: Movement<State = S, Cost = C>,
    {
        let mut engine = Engine::new();
        engine.run(rule, grid, plan, |_, _| Visit::Expand)?;
        let costs =
            memory::collect((0..engine.table.states().len() as Id).map(|id| engine.cost(id)))?;
        let by_state = Costs { table: engine.table, costs };

        let mut by_cell = Costs { table: StateTable::new(grid, usize::MAX), costs: Vec::new() };
        if S::of_cell(Pos::default(), Private).is_none() {
            for (state, &cost) in by_state.table.states().iter().zip(&by_state.costs) {
                match by_cell.costs.get_mut(by_cell.table.intern(state.pos())? as usize) {
                    Some(least) => *least = cost.min(*least),
                    None => by_cell.costs.try_push(cost)?,
                }
            }
        }
        Ok(Self { by_state, by_cell })
    }

    /// The least cost of reaching this very state.
    pub fn cost(&self, state: impl Into<S>) -> Option<C> {
        self.by_state.get(&state.into())
    }

    /// The least cost of reaching any state on this cell.
    pub fn cell_cost(&self, pos: impl Into<Pos>) -> Option<C> {
        let pos = pos.into();
        match S::of_cell(pos, Private) {
            Some(state) => self.by_state.get(&state),
            None => self.by_cell.get(&pos),
        }
    }

    /// Every state in reach, the starts included, in no particular order.
    pub fn states(&self) -> impl ExactSizeIterator<Item = &S> + Clone {
        self.by_state.table.states().iter()
    }
}
