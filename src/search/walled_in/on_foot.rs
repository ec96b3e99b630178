//! The cells from which steps, leaps or rolls round the board lead to a goal.

use crate::rules::spec::Kind;
use crate::rules::walk;
use crate::search::request::Request;
use crate::space::scratch::{Pile, Seen};
use crate::space::{Attempt, BuiltIn, Floor, Leaps, Link, Node, Space, SpaceMemory};

#[derive(Clone, Default)]
pub(super) struct OnFoot {
    seen: Seen,
    pending: Pile<Node>,
    spaces: SpaceMemory,
}

impl OnFoot {
    /// Looks at `work` more cells. Once it has seen them all, says whether a start is among them.
    pub fn spread(
        &mut self,
        request: &Request,
        is_first: bool,
        work: u64,
    ) -> Attempt<Option<bool>> {
        let Self { seen, pending, spaces } = self;
        let floor = Floor::new(request.grid).reversed();
        if is_first {
            seen.reset(floor.cells.node_limit(), 0)?;
            pending.clear();
            for goal in request.goal_nodes() {
                pending.push_if(seen.claim(goal)?, goal)?;
            }
        }

        let kind = match request.kind {
            // Its moves are made of steps.
            Kind::Steer(..) => Kind::Step,
            kind => kind.without_weights(),
        };
        let mut space = BuiltIn::is_on_cells(kind).then(|| BuiltIn::new(kind, floor, &[], spaces));
        for _ in 0..work {
            let Some(cell) = pending.pop() else { break };
            let mut add = |is_legal, from| pending.push_if(seen.claim_if(is_legal, from)?, from);
            if let Some(space) = &mut space {
                space.moves(cell, |Link { is_legal, to, .. }| Ok(add(is_legal, to)?))?;
            } else if let Kind::Leap(offsets) = kind {
                // Arrows are not heeded, which finds too many and never too few.
                let entered = walk::entered(floor.grid, floor.cells.pos(cell));
                let mut takeoffs = Leaps { floor, offsets }.takeoffs(entered);
                takeoffs.try_for_each(|(_, from)| add(true, floor.cells.node(from)))?;
            }
        }
        let holds_start = || request.start_cells().any(|start| seen.has(floor.cells.node(start)));
        Ok(pending.is_empty().then(holds_start))
    }
}
