//! The cells from which a walk leads to a goal.

use crate::search::task::Task;
use crate::space::scratch::{Pile, Seen};
use crate::space::{Attempt, Floor, Node, Space, Steps};

#[derive(Clone, Default)]
pub(super) struct OnFoot {
    seen: Seen,
    pending: Pile<Node>,
}

impl OnFoot {
    /// Looks at `work` more cells. Once it has seen them all, says whether a start is among them.
    pub fn spread(&mut self, task: &Task, is_first: bool, work: u64) -> Attempt<Option<bool>> {
        let Self { seen, pending } = self;
        let floor = Floor::new(task.grid).reversed();
        if is_first {
            seen.reset(floor.cells.node_limit(), 0)?;
            pending.clear();
            for goal in task.goal_nodes() {
                pending.push_if(seen.claim(goal)?, goal)?;
            }
        }

        // The moves of `Weighted` and `Steer` are made of steps.
        let mut steps = Steps { floor, corners: task.kind.corners() };
        for _ in 0..work {
            let Some(cell) = pending.pop() else { break };
            steps.moves(cell, |link| {
                Ok(pending.push_if(seen.claim_if(link.is_legal, link.to)?, link.to)?)
            })?;
        }
        let holds_start = || task.start_cells().any(|start| seen.has(floor.cells.node(start)));
        Ok(pending.is_empty().then(holds_start))
    }
}
