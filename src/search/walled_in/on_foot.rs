//! The cells from which steps or leaps lead to a goal.

use crate::grid::Offset;
use crate::rules::spec::Kind;
use crate::rules::walk;
use crate::search::request::Request;
use crate::space::scratch::{Pile, Seen};
use crate::space::{Attempt, Floor, Node, Space, Steps};

#[derive(Clone, Default)]
pub(super) struct OnFoot {
    seen: Seen,
    pending: Pile<Node>,
}

impl OnFoot {
    /// Looks at `work` more cells. Once it has seen them all, says whether a start is among them.
    pub fn spread(
        &mut self,
        request: &Request,
        is_first: bool,
        work: u64,
    ) -> Attempt<Option<bool>> {
        let Self { seen, pending } = self;
        let floor = Floor::new(request.grid).reversed();
        if is_first {
            seen.reset(floor.cells.node_limit(), 0)?;
            pending.clear();
            for goal in request.goal_nodes() {
                pending.push_if(seen.claim(goal)?, goal)?;
            }
        }

        // The moves of `Weighted` and `Steer` are made of steps.
        let mut steps = Steps::of(request.kind, floor);
        for _ in 0..work {
            let Some(cell) = pending.pop() else { break };
            let mut add = |is_legal, from| pending.push_if(seen.claim_if(is_legal, from)?, from);
            match request.kind {
                Kind::Leap(offsets) => {
                    takeoffs(floor, cell, offsets).try_for_each(|from| add(true, from))?;
                }
                _ => steps.moves(cell, |link| Ok(add(link.is_legal, link.to)?))?,
            }
        }
        let holds_start = || request.start_cells().any(|start| seen.has(floor.cells.node(start)));
        Ok(pending.is_empty().then(holds_start))
    }
}

/// The cells from which a leap may end on this one. Arrows are not heeded, which finds too many
/// and never too few.
fn takeoffs(floor: Floor, cell: Node, offsets: &[Offset]) -> impl Iterator<Item = Node> {
    let entered = walk::entered(floor.grid, floor.cells.pos(cell));
    let back =
        move |leap: &Offset| entered.offset(leap.rows.wrapping_neg(), leap.cols.wrapping_neg());
    let open = offsets.iter().filter_map(back).filter(move |&from| floor.grid.is_open(from));
    open.map(move |from| floor.cells.node(from))
}
