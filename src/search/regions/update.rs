//! Whether regions are mended or found afresh, and how cells move between them.

use super::map::{Region, Regions};
use super::mend::Mender;
use super::parts::Parts;
use super::patches::{NONE, Patches};
use crate::error::Result;
use crate::grid::{Grid, Pos};
use crate::memory::{self, TryGrow};
use crate::rules::spec::Kind;
use crate::rules::{Cost, DynRule, KeptKind};
use crate::search::request::Request;
use crate::search::switch::{self, prefers};
use crate::space::Abort;

/// So many strips are joined in the time that mending looks at one cell.
const STRIPS_PER_WORK: usize = 24;

/// Mending may look at so many cells, however small the grid.
const LEAST_WORK: usize = 256;

/// Once one cell in so many has been patched, the regions are found afresh to save memory.
const CELLS_PER_PATCH: usize = 32;

#[derive(Debug)]
struct Repair;

impl Regions {
    pub(in crate::search) fn update<V: Clone, C: Cost>(
        &mut self,
        rule: DynRule<Pos, V, C>,
        request: &Request<Pos, V, C>,
    ) -> Result<()> {
        if !self.mend(request.kind, request.floor)? {
            *self = Self::of(rule, request)?;
        }
        Ok(())
    }

    /// False if they must be found afresh.
    fn mend(&mut self, kind: Kind, floor: &Grid) -> Result<bool> {
        let basis = self.basis.take().filter(|basis| KeptKind::of(kind).as_ref() == Some(&basis.1));
        let Some(mut basis) = basis else { return Ok(false) };
        let Some(changes) = basis.0.changes(floor)? else { return Ok(false) };
        let can_be_undone = (kind.is_walk() || matches!(kind, Kind::Lattice(..)))
            && floor.deflectors() + basis.0.grid.deflectors() == 0;
        let most_age = floor.cells() / CELLS_PER_PATCH + LEAST_WORK;
        let is_young = self.patches.as_ref().is_none_or(|patches| patches.age < most_age);
        if !(changes.is_empty() || can_be_undone && prefers(Repair, || is_young)) {
            return Ok(false);
        }
        let work = self.places.strips.bulk() / STRIPS_PER_WORK + LEAST_WORK;
        let work = if prefers(Repair, || false) { usize::MAX } else { work };
        let mended =
            Mender::new(self, work).mend(kind.without_weights(), &mut basis.0, floor, &changes);
        if let Err(abort) = mended {
            *self = Self::of_parts(Parts::default())?;
            return if let Abort::Failed(error) = abort { Err(error) } else { Ok(false) };
        }
        self.basis = Some(basis);
        switch::running("Repair");
        Ok(true)
    }

    fn patches(&mut self) -> Result<&mut Patches> {
        if self.patches.is_none() {
            let first = |label| self.found_cells(label).find_map(|pos| self.number(pos));
            let firsts = memory::collect((0..self.sizes.len() as u32).filter_map(first))?;
            self.patches = Some(Box::new(Patches::new(firsts)?));
        }
        Ok(self.patches.as_mut().expect("they have just been made"))
    }

    /// Makes a new region of these cells.
    pub(super) fn set_apart(&mut self, cells: impl Iterator<Item = Pos>) -> Result<()> {
        self.patches()?.add_label()?;
        self.sizes.try_push(0)?;
        self.relabel(cells, self.sizes.len() as u32 - 1)
    }

    /// Moves cells that have one label, or none, to another or to `NONE`.
    pub(super) fn relabel(&mut self, cells: impl Iterator<Item = Pos>, label: u32) -> Result<()> {
        let (mut old, mut count, mut first) = (None, 0, NONE);
        for pos in cells {
            let number = self.number(pos).expect("it lies inside the grid");
            (old, count, first) = (self.label(pos), count + 1, first.min(number));
            self.patches()?.set(number, label)?;
        }
        let mut left = None;
        if let Some(old) = old {
            self.sizes[old as usize] -= count;
            let was_first = self.patches()?.first(old) == first;
            let next =
                || Region { regions: self, label: old }.cells().find_map(|pos| self.number(pos));
            left = was_first
                .then(|| (old, if self.size(old) == 0 { NONE } else { next().unwrap_or(NONE) }));
        }
        let mut joined = None;
        if label != NONE {
            self.sizes[label as usize] += count;
            joined = Some((label, self.patches()?.first(label).min(first)));
        }
        // The first gives up its place before the second may take it.
        left.into_iter()
            .chain(joined)
            .try_for_each(|(label, first)| self.patches()?.set_first(label, first))
    }
}
