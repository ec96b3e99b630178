//! What a field on cells was made from.

use crate::error::Result;
use crate::grid::{Grid, Moment, Pos, Snapshot};
use crate::memory::{self, TryGrow};
use crate::rules::KeptKind;
use crate::rules::spec::Kind;
use crate::rules::weigh::{Ground, Weigh};
use crate::search::request::Request;
use crate::space::Node;

#[derive(Clone, Debug)]
pub(crate) struct Basis {
    pub floor: Snapshot,
    rule: KeptKind,
    weights: Option<KeptWeights>,
    /// Where the costs spread from, each with its own: sorted, and each cell once.
    pub sources: Vec<(Node, u64)>,
    /// False if it lacks the rule's weights, or the field no longer follows from it.
    pub is_whole: bool,
}

/// Only those of open cells count, and none of those is 0.
#[derive(Clone, Debug)]
struct KeptWeights {
    cols: usize,
    cells: Vec<u32>,
    /// For those from a table.
    taken: Option<Moment>,
}

impl Weigh for KeptWeights {
    #[inline]
    fn at(&self, pos: Pos) -> u32 {
        self.cells[pos.row * self.cols + pos.col]
    }
}

impl KeptWeights {
    /// `None` if a step is free. Costs that lean on each other round a circle of such steps cannot
    /// be mended, and do not show the way.
    fn of(ground: Ground, floor: &Grid) -> Result<Option<Self>> {
        let cols = floor.cols();
        let cells = match ground.table {
            Some(table) => memory::copied(table.cells())?,
            None => {
                let mut cells = memory::filled(1, floor.cells())?;
                floor.open_cells().for_each(|pos| cells[pos.row * cols + pos.col] = ground.at(pos));
                cells
            }
        };
        let taken = ground.table.map(|table| table.edits.now().clone());
        let kept = Self { cols, cells, taken };
        let has_free_step = ground.least == 0 && floor.open_cells().any(|pos| kept.at(pos) == 0);
        Ok((!has_free_step).then_some(kept))
    }

    /// Adds the open cells that now weigh otherwise. A closure must be asked about them all.
    fn add_changes(&self, ground: Ground, floor: &Grid, changes: &mut Vec<Pos>) -> Result<()> {
        let add = |pos| {
            let differs = floor.is_open(pos) && ground.at(pos) != self.at(pos);
            if differs { changes.try_push(pos) } else { Ok(()) }
        };
        let pos = |&cell: &u32| Pos::new(cell as usize / self.cols, cell as usize % self.cols);
        let history = ground.table.zip(self.taken.as_ref());
        match history.and_then(|(table, then)| table.edits.since(then)) {
            Some(edited) => edited.iter().map(pos).try_for_each(add),
            None => floor.open_cells().try_for_each(add),
        }
    }
}

impl Basis {
    /// For a request in units. It copies any weights only if it `keeps_weights`.
    pub fn of(request: &Request, sources: Vec<(Node, u64)>, keeps_weights: bool) -> Result<Self> {
        let ground = request.kind.ground();
        let kept = |ground| KeptWeights::of(ground, request.floor);
        let weights = ground.filter(|_| keeps_weights).map(kept).transpose()?.flatten();
        Ok(Self {
            floor: Snapshot::of(request.floor)?,
            rule: KeptKind::of(request.kind).expect("a field on cells has a built-in rule"),
            is_whole: ground.is_none() || weights.is_some(),
            weights,
            sources,
        })
    }

    /// The rule as it was, with its weights if they were kept.
    #[inline]
    pub fn kind(&self) -> Kind<'_> {
        self.rule.with(self.weights.as_ref().map(|weights| Ground::new(weights, 0)))
    }

    /// The cells that differ for this request. `None` if more than cells differ, or a step has
    /// become free.
    pub fn changes(&self, request: &Request) -> Result<Option<Vec<Pos>>> {
        let (floor, ground) = (request.floor, request.kind.ground());
        let is_same_rule = KeptKind::of(request.kind).as_ref() == Some(&self.rule)
            && ground.is_some() == self.weights.is_some();
        if !self.is_whole || !is_same_rule {
            return Ok(None);
        }
        let Some(mut changes) = self.floor.changes(floor)? else { return Ok(None) };
        let Some((ground, kept)) = ground.zip(self.weights.as_ref()) else {
            return Ok(Some(changes));
        };
        kept.add_changes(ground, floor, &mut changes)?;
        let has_free_step = changes.iter().any(|&pos| floor.is_open(pos) && ground.at(pos) == 0);
        Ok((!has_free_step).then_some(changes))
    }

    /// Takes over all the `changes`.
    pub fn catch_up(&mut self, request: &Request, changes: &[Pos]) -> Result<()> {
        let floor = request.floor;
        changes.iter().try_for_each(|&cell| self.floor.copy_cell(floor, cell))?;
        self.floor.has_caught_up(floor);
        if let Some((ground, kept)) = request.kind.ground().zip(self.weights.as_mut()) {
            for &pos in changes.iter().filter(|&&pos| floor.is_open(pos)) {
                kept.cells[pos.row * kept.cols + pos.col] = ground.at(pos);
            }
            kept.taken = ground.table.map(|table| table.edits.now().clone());
        }
        Ok(())
    }
}
