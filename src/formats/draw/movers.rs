//! Who makes each move of a route, and which crate it pushes. A track has only cells, but a move
//! sets off where its mover last came to rest.

use std::collections::BTreeMap;

use super::canvas::Color;
use super::palette::LINES;
use crate::grid::{Grid, Pos, Track, printable};

/// The lengths of dashes and gaps, in widths of the line. Round ends make each dash one longer.
const DASHES: [&[f32]; 5] = [&[], &[2.0, 2.2], &[0.01, 1.9], &[3.0, 2.0, 0.01, 2.0], &[5.0, 2.6]];

#[derive(Default)]
pub(super) struct Movers {
    /// The player or the pieces in the order in which they first move, and then the crates.
    pub all: Vec<Mover>,
    /// By move. It is empty if the first makes them all.
    of_moves: Vec<usize>,
    /// By push.
    of_pushes: Vec<usize>,
}

#[derive(Clone, Copy)]
pub(super) struct Mover {
    pub start: Pos,
    pub end: Pos,
    /// Crates count from 1.
    pub crate_number: Option<usize>,
}

/// How a mover's line is told from the others, with colour or without.
#[derive(Clone, Copy)]
pub(super) struct LineStyle {
    pub color: Color,
    pub dashes: &'static [f32],
    /// How far it runs beside the middle of its cells, in widths of a line.
    pub aside: f32,
}

impl LineStyle {
    pub fn of(mover: usize) -> Self {
        // Only the first is solid and in the middle. Colours and dashes repeat at different rates.
        let turn = |kinds: usize| mover.checked_sub(1).map_or(0, |rest| 1 + rest % (kinds - 1));
        let aside = [0.0, 1.2, -1.2, 2.2, -2.2][turn(5)];
        Self { color: LINES[turn(LINES.len())], dashes: DASHES[turn(DASHES.len())], aside }
    }
}

impl Movers {
    pub fn of(track: &Track) -> Self {
        let mut movers = Self::default();
        let Some((&start, &end)) = track.cells.first().zip(track.cells.last()) else {
            return movers;
        };
        let is_alone = track.breaks.is_empty();
        movers.all.push(Mover {
            start,
            end: if is_alone { end } else { start },
            crate_number: None,
        });
        if !is_alone {
            let ends = |(index, &end)| [track.move_start(index), end].map(|at| track.cells[at]);
            let moves = track.move_ends.iter().enumerate().map(ends);
            movers.of_moves = movers.follow(moves, BTreeMap::from([(start, 0)]));
        }
        let first_crate = movers.all.len();
        let pushes = track.pushes.iter().map(|it| [it.cells[0], it.cells[it.cells.len() - 1]]);
        movers.of_pushes = movers.follow(pushes, BTreeMap::new());
        for (mover, number) in movers.all[first_crate..].iter_mut().zip(1..) {
            mover.crate_number = Some(number);
        }
        movers
    }

    /// The mover of each move, of whom some are `resting` on their cells already.
    fn follow(
        &mut self,
        moves: impl Iterator<Item = [Pos; 2]>,
        mut resting: BTreeMap<Pos, usize>,
    ) -> Vec<usize> {
        let owners = moves.map(|[start, end]| {
            let mover = resting.remove(&start).unwrap_or_else(|| {
                self.all.push(Mover { start, end, crate_number: None });
                self.all.len() - 1
            });
            self.all[mover].end = end;
            resting.insert(end, mover);
            mover
        });
        owners.collect()
    }

    pub fn of_move(&self, index: usize) -> usize {
        self.of_moves.get(index).copied().unwrap_or(0)
    }

    /// The crate that this move pushes.
    pub fn pushed_by(&self, track: &Track, index: usize) -> Option<usize> {
        let push = track.pushes.binary_search_by_key(&index, |push| push.index);
        push.ok().map(|push| self.of_pushes[push])
    }

    /// The cells of each of its moves, from where that sets off.
    pub fn legs<'a>(&'a self, track: &'a Track, mover: usize) -> impl Iterator<Item = &'a [Pos]> {
        let moves = (0..track.move_ends.len()).filter(move |&index| self.of_move(index) == mover);
        let pushes = track.pushes.iter().zip(&self.of_pushes).filter(move |it| *it.1 == mover);
        let own = moves.map(|index| &track.cells[track.move_start(index)..=track.move_ends[index]]);
        own.chain(pushes.map(|(push, _)| &push.cells[..]))
    }

    /// For the key.
    pub fn name(&self, grid: &Grid, mover: usize) -> String {
        let Mover { start, crate_number, .. } = self.all[mover];
        match (crate_number, grid.mark(start)) {
            (Some(number), _) => format!("crate {number}"),
            _ if grid.start() == Some(start) => "player".into(),
            (None, Some(name)) => format!("piece {}", printable(name)),
            (None, None) => format!("line {}", mover + 1),
        }
    }
}
