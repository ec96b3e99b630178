//! The fewest decisions on a shortest walk.

use crate::error::Result;
use crate::grid::{Grid, Pos};
use crate::rules::refuse_props;
use crate::search::best_first::{BestFirst, Settings};
use crate::search::call::verdict;
use crate::search::kernels::{Corridors, forks, terrain};
use crate::search::meter::Meter;
use crate::search::switch::{self, prefers};
use crate::space::{Abort, Aim, Attempt, Floor, Forks, Measure};

/// The corridor kernel searches once for each goal.
const MOST_GOALS_BY_CORRIDORS: usize = 3;

#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
enum Backend {
    /// It bets that there is no loop.
    Corridors,
    /// It bets that it will meet no portal.
    Forks,
    /// Dijkstra's algorithm, on steps and then decisions.
    OnCells,
}

/// The ends are open cells, and the `goals` are sorted.
pub(crate) fn fewest_decisions(grid: &Grid, start: Pos, goals: &[Pos]) -> Result<Option<usize>> {
    refuse_props(grid)?;
    if goals.binary_search(&start).is_ok() {
        return Ok(Some(0));
    }
    let mut lost = None;
    loop {
        let backend = choose(grid, goals, lost);
        let outcome = match backend {
            Backend::Corridors => Corridors::default().decisions(grid, start, goals),
            Backend::Forks => forks::fewest(grid, start, goals),
            Backend::OnCells => by_dijkstra(grid, start, goals),
        };
        match outcome {
            Ok(decisions) => return Ok(Some(decisions as usize)),
            Err(Abort::LostBet) => switch::giving_way(),
            Err(abort) => return verdict(abort, None).map(|()| None),
        }
        lost = Some(backend);
    }
}

/// The quickest after the one that has `lost` its bet.
fn choose(grid: &Grid, goals: &[Pos], lost: Option<Backend>) -> Backend {
    let is_maze = || goals.len() <= MOST_GOALS_BY_CORRIDORS && terrain::is_mostly_corridors(grid);
    if lost.is_none() && prefers(Backend::Corridors, is_maze) {
        Backend::Corridors
    } else if lost < Some(Backend::Forks) && prefers(Backend::Forks, || true) {
        Backend::Forks
    } else {
        Backend::OnCells
    }
}

fn by_dijkstra(grid: &Grid, start: Pos, goals: &[Pos]) -> Attempt<u32> {
    switch::running("OnCells");
    let floor = Floor::new(grid);
    let start = floor.cells.node(start);
    let space = &mut Forks { floor, goals };
    let aim = &Aim::unguided(goals, None);
    // A bucket is a layer of steps. Within one, the order does not matter.
    let settings = Settings { grain: Forks::STEP_BITS, ..Settings::within(u64::UNLIMITED) };
    let mut search: BestFirst = BestFirst::default();
    search.start(space, &mut [(start, 0)].into_iter(), aim, settings)?;
    let reached = search.run(space, aim, None, &mut Meter::unlimited())?.ok_or(Abort::NoRoute)?;
    let on_the_way = reached.cost % (1 << Forks::STEP_BITS);
    Ok(on_the_way as u32 + u32::from(space.is_decision(None, start)))
}
