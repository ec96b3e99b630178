//! A route for a whole query, which may have to settle for the nearest place.

use super::route::Backend;
use crate::grid::Pos;
use crate::memory;
use crate::rules::spec::Kind;
use crate::rules::{Cost, State};
use crate::search::call::Call;
use crate::search::gaps::{closest_open_cells, gaps_to_nearest};
use crate::search::on_cells;
use crate::search::request::Request;
use crate::search::route::Route;
use crate::space::{Abort, Attempt};

impl<S: State, V: Clone, C: Cost> Call<'_, S, V, C> {
    pub fn solve(&mut self, request: &Request<S, V, C>) -> Attempt<Route<S, V, C>> {
        if !request.nearest {
            return self.route_in_order(request);
        }
        // A built-in rule stands only on open cells, so it cannot get nearer than the closest of
        // those. That saves looking at everything in reach for a goal that is merely a wall.
        let mut outcome = if request.has_end() || matches!(request.kind, Kind::Custom) {
            self.route_in_order(request)
        } else {
            let closest = closest_open_cells(request.floor, request.towards)?;
            self.route_in_order(&request.ending_on(&closest))
        };
        if matches!(outcome, Err(Abort::NoRoute)) {
            let nearest = self.nearest_cells(request)?;
            outcome = self.route_in_order(&request.ending_on(&nearest));
        }
        let mut route = outcome?;
        route.reaches_goal = request.is_goal(self.rule, route.end());
        Ok(route)
    }

    fn route_in_order(&mut self, request: &Request<S, V, C>) -> Attempt<Route<S, V, C>> {
        match request.order {
            Some(order) => self.first_route(request, order),
            None => self.route(request),
        }
    }

    /// The cells in reach that lie nearest to the goal cells, sorted.
    pub(super) fn nearest_cells(&mut self, request: &Request<S, V, C>) -> Attempt<Vec<Pos>> {
        let everywhere = &Request { wants_route: true, partial: false, ..request.ending_on(&[]) };
        let outcome = self.places(self.best_first(everywhere), everywhere, request.partial);
        let places =
            self.or_wide(outcome, |call| call.places(Backend::Wide, everywhere, request.partial))?;

        let gaps = gaps_to_nearest(&places, request.towards)?;
        let least = gaps.iter().min();
        let nearest = places.into_iter().zip(&gaps).filter(|&(_, gap)| Some(gap) == least);
        let mut cells = memory::collect(nearest.map(|(place, _)| place))?;
        cells.sort_unstable();
        cells.dedup();
        Ok(cells)
    }

    /// Where a search with no goal has been once it has run dry, or out of budget if that `may_do`.
    fn places(
        &mut self,
        backend: Backend,
        request: &Request<S, V, C>,
        may_do: bool,
    ) -> Attempt<Vec<Pos>> {
        match self.run(backend, request) {
            Err(Abort::OutOfBudget) if may_do => {}
            Ok(_) | Err(Abort::NoRoute) => {}
            Err(abort) => return Err(abort),
        }
        if matches!(backend, Backend::OnCells) {
            Ok(on_cells::places(&request.ends_on_cells(), &self.workspace.trail)?)
        } else if matches!(backend, Backend::OnStates) {
            self.workspace.on_states.get().places()
        } else {
            self.workspace.wide.get().places()
        }
    }
}
