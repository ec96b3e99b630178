//! Mending the costs of a field, after Ramalingam and Reps.
//!
//! A cost has *support* if a move from a cheaper cell, or a source there, accounts for it. First
//! each cost that has lost its support is forgotten, which may take away that of the next. Then
//! costs spread again from the edge of those cells, and from wherever a move has become cheaper.
//!
//! ```text
//! 0 1 2 3 4      0 1 # . .      A new wall. The top row had its support from the left,
//! 1 2 3 4 5      1 2 3 4 5      and the lower row still has.
//! ```

use super::Basis;
use crate::grid::Pos;
use crate::memory::{self, TryGrow};
use crate::rules::Octile;
use crate::rules::spec::Kind;
use crate::search::best_first::{BucketQueue, Queue};
use crate::search::field::CellField;
use crate::search::request::Request;
use crate::search::switch::{self, prefers};
use crate::space::scratch::Pile;
use crate::space::{
    Abort, Attempt, BuiltIn, Entry, Floor, Measure, Node, Place, Space, SpaceMemory, movers,
};

/// So many cells' moves are looked at in the time that any field takes to set up.
const LEAST_WORK: usize = 512;

/// Making a field also clears so many cells in the time that the moves of one are looked at.
const CELLS_CLEARED_PER_WORK: usize = 256;

/// Which way the costs of a field run.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Spread {
    FromStarts,
    ToGoals,
}

#[derive(Debug)]
struct Repair;

/// Makes the `field` that of this request in units, from these `sources`. It bets that this is
/// quicker than making it afresh. If it fails, the field is as it was or empty.
pub(crate) fn repair(
    field: &mut CellField,
    basis: &mut Basis,
    request: &Request,
    sources: Vec<(Node, u64)>,
    spread: Spread,
) -> Attempt<()> {
    let changes = basis.changes(request)?.ok_or(Abort::LostBet)?;
    let mut work = Work::allowed(field, request);
    let suspects = suspects(basis, request, &changes, &sources, spread, &mut work)?;

    basis.is_whole = false;
    let forwards = Floor::new(request.grid);
    let [onward, back] = match spread {
        Spread::FromStarts => [forwards, forwards.reversed()],
        Spread::ToGoals => [forwards.reversed(), forwards],
    };
    let [onward_memory, back_memory] = &mut <[SpaceMemory; 2]>::default();
    let mut mending = Mending {
        onward: BuiltIn::new(request.kind, onward, &[], onward_memory),
        back: BuiltIn::new(request.kind, back, &[], back_memory),
        floor: forwards,
        field,
        sources: &sources,
        work,
    };
    let grain = if request.kind.is_octile() { Octile::STEP_GRAIN } else { 0 };
    let mended = mending.forget(suspects).and_then(|cells| mending.spread_from(&cells, grain));
    mended.inspect_err(|_| field.clear())?;

    basis.catch_up(request, &changes)?;
    (basis.sources, basis.is_whole) = (sources, true);
    switch::running("Repair");
    Ok(())
}

/// How many more cells' moves may be looked at before starting again would have been quicker.
struct Work(usize);

impl Work {
    fn allowed(field: &CellField, request: &Request) -> Self {
        // Breadth first on the bits of the walls, a cell takes a fraction of the time.
        let cells_per_work = if matches!(request.kind, Kind::Step) { 6 } else { 2 };
        let most = field.most_len / cells_per_work + request.grid.cells() / CELLS_CLEARED_PER_WORK;
        Self(if prefers(Repair, || false) { usize::MAX } else { most + LEAST_WORK })
    }

    #[inline]
    fn spend(&mut self) -> Attempt<()> {
        self.0 = self.0.checked_sub(1).ok_or(Abort::LostBet)?;
        Ok(())
    }
}

/// The cells whose cost follows from other moves or sources than before.
fn suspects(
    basis: &Basis,
    request: &Request,
    changes: &[Pos],
    sources: &[(Node, u64)],
    spread: Spread,
    work: &mut Work,
) -> Attempt<Vec<Node>> {
    let floor = Floor::new(request.grid);
    let mut suspects = Vec::new();
    for &cell in changes {
        movers(request.kind, request.grid, cell, |mover| {
            work.spend()?;
            Ok(suspects.try_push(floor.cells.node(mover))?)
        })?;
    }
    if spread == Spread::FromStarts {
        // A cost then follows from the moves that end on its cell, or used to.
        let (count, memory) = (suspects.len(), &mut SpaceMemory::default());
        for floor in [Floor::new(&basis.floor.grid), floor] {
            let mut space = BuiltIn::new(request.kind.without_weights(), floor, &[], memory);
            for index in 0..count {
                if !floor.is_wall(suspects[index]) {
                    space.moves(suspects[index], |link| {
                        if link.is_legal {
                            suspects.try_push(link.to)?;
                        }
                        Ok(())
                    })?;
                }
            }
        }
    }
    if basis.sources != sources {
        for (some, others) in [(&basis.sources[..], sources), (sources, &basis.sources)] {
            let mut differing = some.iter().filter(|source| others.binary_search(source).is_err());
            differing.try_for_each(|&(node, _)| suspects.try_push(node))?;
        }
    }
    suspects.sort_unstable();
    suspects.dedup();
    Ok(suspects)
}

struct Mending<'a> {
    /// The moves along which costs spread, and the same reversed.
    onward: BuiltIn<'a>,
    back: BuiltIn<'a>,
    floor: Floor<'a>,
    field: &'a mut CellField,
    sources: &'a [(Node, u64)],
    work: Work,
}

impl Mending<'_> {
    /// Forgets each cost without support. Gives the `suspects`, and those cells.
    fn forget(&mut self, suspects: Vec<Node>) -> Attempt<Vec<Node>> {
        let (mut queue, mut touched) = (memory::copied(&suspects)?, suspects);
        let mut done = 0;
        while let Some(&node) = queue.get(done) {
            done += 1;
            let Some(cost) = self.field.units(node) else { continue };
            if self.least_offer(node)? <= cost {
                continue;
            }
            self.field.set(node, None)?;
            // Whatever leant on a cell that is now a wall is a suspect already.
            if !self.floor.is_wall(node) {
                touched.try_push(node)?;
                self.work.spend()?;
                let field = &*self.field;
                self.onward.moves(node, |link| {
                    if link.is_legal && field.units(link.to) >= Some(cost + link.cost) {
                        queue.try_push(link.to)?;
                    }
                    Ok(())
                })?;
            }
        }
        Ok(touched)
    }

    /// The least cost that the cells before it, or a source, give a cell.
    #[inline(never)]
    fn least_offer(&mut self, node: Node) -> Attempt<u64> {
        if self.floor.is_wall(node) {
            return Ok(u64::UNREACHED);
        }
        self.work.spend()?;
        let source = self.sources.binary_search_by_key(&node, |&(source, _)| source);
        let mut least = source.map_or(u64::UNREACHED, |index| self.sources[index].1);
        let field = &*self.field;
        self.back.moves(node, |link| {
            if link.is_legal
                && let Some(before) = field.units(link.to)
            {
                least = least.min(before + link.cost);
            }
            Ok(())
        })?;
        Ok(least)
    }

    /// Dijkstra's algorithm, from those of the `cells` that can be had for less.
    fn spread_from(&mut self, cells: &[Node], grain: u32) -> Attempt<()> {
        let mut batch = Pile::default();
        for &node in cells {
            let cost = self.least_offer(node)?;
            batch.push_if(
                self.field.is_lowered_by(node, cost),
                Entry { place: Place::new(node, 0), cost },
            )?;
        }
        let Some(least) = batch.iter().map(|entry| entry.cost).min() else { return Ok(()) };
        let mut queue = BucketQueue::default();
        queue.reset(least, grain, batch.len())?;
        let Self { onward, field, work, .. } = self;
        let lower =
            |field: &mut CellField, queue: &mut BucketQueue, node, cost: u64| -> Attempt<()> {
                if field.is_lowered_by(node, cost) {
                    cost.check()?;
                    field.set(node, Some(cost))?;
                    queue.push(cost, Entry { place: Place::new(node, 0), cost })?;
                }
                Ok(())
            };
        batch.iter().try_for_each(|entry| lower(field, &mut queue, entry.node(), entry.cost))?;
        loop {
            batch.clear();
            if queue.take(&mut batch, None, |it| field.units(it.node()) == Some(it.cost))?.is_none()
            {
                return Ok(());
            }
            for entry in batch.iter() {
                work.spend()?;
                onward.moves(entry.node(), |link| match link.is_legal {
                    true => lower(field, &mut queue, link.to, entry.cost + link.cost),
                    false => Ok(()),
                })?;
            }
        }
    }
}
