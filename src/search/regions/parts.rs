//! The parts of a grid under a rule, and the moves between them.

use crate::error::Result;
use crate::grid::plane::{Plane, set_bits};
use crate::grid::{Axis, Compass, Grid, Paged, Pos};
use crate::memory::{self, TryGrow};
use crate::rules::spec::Kind;
use crate::rules::{CornerCutting, Cost, DynRule};
use crate::search::call::verdict;
use crate::search::links::Pair;
use crate::search::places::{EachMove, Places};
use crate::search::request::Request;
use crate::search::switch::{self, prefers};
use crate::space::{BuiltIn, Floor, Passages, Space, SpaceMemory, Strips};
use crate::union_find::{Labels, UnionFind};

#[derive(Default)]
pub(super) struct Parts {
    pub places: Places,
    /// By place.
    pub labels: Labels,
    /// From part to part.
    pub moves: Vec<Pair>,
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
            Backend::OnCells => Self::cell_by_cell(|each| Places::by_space(floor, kind, each)),
            Backend::OnStates => Self::cell_by_cell(|each| Places::by_rule(rule, request, each)),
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

    /// Each place is a part.
    fn cell_by_cell(explore: impl FnOnce(EachMove) -> Result<Places>) -> Result<Self> {
        let mut moves = Vec::new();
        let places = explore(&mut |from, to, _| moves.try_push((from, to)))?;
        let labels = Labels { of: memory::collect(0..places.len())?, count: places.len() };
        Ok(Self { places, labels, moves })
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
