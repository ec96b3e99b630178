//! The parts of a grid under a rule, and the moves between them.

use super::links::Pair;
use crate::error::Result;
use crate::grid::plane::{Plane, set_bits};
use crate::grid::{Axis, Compass, Grid, Paged, Pos};
use crate::memory::{self, TryGrow};
use crate::rules::spec::Kind;
use crate::rules::{CornerCutting, Cost, DynRule, wrapped};
use crate::search::call::verdict;
use crate::search::request::Request;
use crate::search::switch::{self, prefers};
use crate::space::{BuiltIn, Floor, Passages, Space, SpaceMemory, StateTable, Strips, try_moves};
use crate::union_find::{Labels, UnionFind};

#[derive(Default)]
pub(super) struct Parts {
    pub places: Places,
    /// By place.
    pub labels: Labels,
    /// From part to part.
    pub moves: Vec<Pair>,
}

/// A *place* is a strip, or a stray. The strays are numbered after the strips.
#[derive(Clone, Debug, Default)]
pub(super) struct Places {
    pub strips: Strips,
    /// The positions, other than open cells, that a user's rule moves to.
    pub strays: StateTable<Pos>,
}

impl Places {
    fn of(strips: Strips) -> Self {
        Self { strips, strays: StateTable::default() }
    }

    #[inline]
    pub fn find(&self, pos: Pos) -> Option<u32> {
        self.strips.find(pos).or_else(|| Some(self.strips.len() + self.strays.find(&pos)?))
    }

    pub fn cells(&self, place: u32) -> impl Iterator<Item = Pos> + Clone {
        let stray = place.checked_sub(self.strips.len()).map(|stray| *self.strays.state(stray));
        let strip = stray.is_none().then(|| self.strips.cells(place));
        strip.into_iter().flatten().chain(stray)
    }
}

#[derive(Clone, Copy, Debug)]
enum Backend {
    Strips,
    OnCells,
    OnStates,
}

impl Parts {
    pub fn of<V: Clone, C: Cost>(
        rule: DynRule<Pos, V, C>,
        request: &Request<Pos, V, C>,
    ) -> Result<Self> {
        let Request { floor, kind, .. } = *request;
        let backend = if kind.is_walk() && prefers(Backend::Strips, || true) {
            Backend::Strips
        } else if BuiltIn::is_on_cells(kind) && prefers(Backend::OnCells, || true) {
            Backend::OnCells
        } else {
            Backend::OnStates
        };
        match backend {
            Backend::Strips => Self::on_foot(floor, kind),
            Backend::OnCells => Self::by_space(floor, kind),
            Backend::OnStates => wrapped::watching(|| Self::by_rule(rule, request))?,
        }
    }

    /// On foot, only an arrow or a portal makes a step that cannot be undone. Each of those is a
    /// part by itself, and only the moves round them are listed.
    fn on_foot(grid: &Grid, kind: Kind) -> Result<Self> {
        switch::running("Strips");
        let apart = grid.plane_of_deflectors();
        let (strips, mut sets) = Strips::joined(grid, apart)?;
        // Any other diagonal has a way round it by straight steps.
        if kind.corners() == Some(CornerCutting::Always) {
            join_across_corners(grid, apart, &strips, &mut sets);
        }
        let mut parts =
            Self { places: Places::of(strips), labels: sets.into_labels(), moves: Vec::new() };
        if apart.is_some() {
            let square = |centre: Pos| {
                Compass::ALL.into_iter().map(move |way| centre.toward(way)).chain([centre])
            };
            let around = grid.diversions().filter(|&pos| grid.is_open(pos)).flat_map(square);
            parts.add_moves(grid, kind, around)?;
        }
        Ok(parts)
    }

    /// Each cell is a part, with the moves of a built-in rule's own space.
    fn by_space(grid: &Grid, kind: Kind) -> Result<Self> {
        switch::running("OnCells");
        let strips = Strips::of_single_cells(grid)?;
        let labels = each_alone(strips.len())?;
        let mut parts = Self { places: Places::of(strips), labels, moves: Vec::new() };
        parts.add_moves(grid, kind, grid.positions())?;
        Ok(parts)
    }

    /// Each cell is a part, with the moves of any rule.
    fn by_rule<V: Clone, C: Cost>(
        rule: DynRule<Pos, V, C>,
        request: &Request<Pos, V, C>,
    ) -> Result<Self> {
        switch::running("OnStates");
        let Request { grid, floor, .. } = *request;
        let strips = Strips::of_single_cells(floor)?;
        let mut strays = StateTable::new(grid, request.most_states())?;
        let mut moves = Vec::new();
        let mut open_cells = request.open_cells();
        let mut from = 0;
        let stray = |strays: &StateTable<Pos>, place: u32| {
            strays.states().get((place - strips.len()) as usize).copied()
        };
        while let Some(here) = open_cells.next().or_else(|| stray(&strays, from)) {
            try_moves(&rule, grid, &here, |_, to, _| {
                let to = match strips.find(to) {
                    Some(strip) => strip,
                    None => strips.len() + strays.intern(to)?,
                };
                moves.try_push((from, to))
            })?;
            from += 1;
        }
        Ok(Self { places: Places { strips, strays }, labels: each_alone(from)?, moves })
    }

    /// Lists the moves that leave their part, from those of the `cells` that are open.
    fn add_moves(
        &mut self,
        grid: &Grid,
        kind: Kind,
        cells: impl Iterator<Item = Pos>,
    ) -> Result<()> {
        let floor = Floor::new(grid);
        let memory = &mut SpaceMemory::default();
        let mut space = BuiltIn::new(kind, floor, &[], memory);
        let part = |pos| self.places.strips.find(pos).map(|strip| self.labels.of[strip as usize]);
        for here in cells {
            let Some(from) = part(here) else { continue };
            let listed = space.moves(floor.cells.node(here), |link| {
                if link.is_legal
                    && let Some(to) = part(floor.cells.pos(link.to))
                    && to != from
                {
                    self.moves.try_push((from, to))?;
                }
                Ok(())
            });
            listed.or_else(|abort| verdict(abort, None))?;
        }
        Ok(())
    }
}

fn each_alone(count: u32) -> Result<Labels> {
    Ok(Labels { of: memory::collect(0..count)?, count })
}

/// Joins the cells that only a diagonal step links.
fn join_across_corners(grid: &Grid, apart: Option<&Paged>, strips: &Strips, sets: &mut UnionFind) {
    let floor = Floor::new(grid);
    let walls = grid.walls(Axis::Horizontal);
    let is_plain = |cell: usize| !(walls.window_up(cell) | apart.window_up(cell));
    for first in grid.windows().filter(|first| first.row > 0) {
        let own = Passages::of(grid, apart, first);
        let above = Passages::of(grid, apart, first.toward(Compass::North));
        let cell = walls.index(first);
        let plain = own.open & is_plain(cell);
        // Up and then aside, or aside and then up. Cells with such a way are already joined.
        let ways_round = [
            (Compass::NorthWest, own.up & above.left | own.left & own.up << 1),
            (Compass::NorthEast, own.up & above.right | own.right & own.up >> 1),
        ];
        for (way, has_way_round) in ways_round {
            let ends = is_plain(floor.cells.neighbor(cell as u32, way) as usize);
            for place in set_bits(plain & ends & !has_way_round) {
                let here = Pos::new(first.row, first.col + place as usize);
                // Thin walls may still bar it.
                if floor.exits8(cell as u32 + place, CornerCutting::Always).has(way)
                    && let [Some(a), Some(b)] = [here, here.toward(way)].map(|end| strips.find(end))
                {
                    sets.join(a, b);
                }
            }
        }
    }
}
