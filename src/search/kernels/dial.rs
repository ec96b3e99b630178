//! Dial's algorithm: steps four ways with no bound, a bucket of equal costs at a time. The trick is
//! in its space, [`Dial`](crate::space::Dial).

use super::Kernel;
use crate::search::best_first::BestFirst;
use crate::search::meter::Meter;
use crate::search::on_cells::{to_goal, unguided_settings};
use crate::search::request::Request;
use crate::search::switch;
use crate::search::trail::{Found, Trail};
use crate::space::{Aim, Attempt, BuiltIn, Dial, DialMemory, Floor, Target};

#[derive(Clone, Default)]
pub(crate) struct DialSearch {
    search: BestFirst,
    memory: DialMemory,
}

impl Kernel for DialSearch {
    fn search(
        &mut self,
        request: &Request,
        trail: &mut Trail,
        meter: &mut Meter,
    ) -> Attempt<Found> {
        switch::running("Dial");
        let floor = Floor::new(request.grid);
        let dial = Dial::new(floor, request.kind.ground(), false, &mut self.memory);
        let space = &mut BuiltIn::Dial(dial);
        let aim = &Aim::unguided(request.goals, request.predicate);
        let goal = &Target::new(request.grid, space, aim);
        to_goal(&mut self.search, space, request, goal, unguided_settings(request), trail, meter)
    }
}
