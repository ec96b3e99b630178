//! The fewest pushes that a layout could need, and the layouts that are lost.

use super::board::{Board, Cell, FAR, NOWHERE};
use crate::error::Result;
use crate::memory;

pub(super) struct PushBound<'a> {
    board: &'a Board<'a>,
    /// By target and then by cell: the pushes that a lone crate needs, if it could halt anywhere.
    pushes: Vec<Vec<u16>>,
    /// By cell: whether a crate there has lost the level. With crates to spare, none has.
    pub is_dead: Vec<bool>,
    is_target: Vec<bool>,
    has_spare_crates: bool,
    /// By cell, and all false between two calls.
    is_frozen: Vec<bool>,
    assignment: Assignment,
}

impl<'a> PushBound<'a> {
    pub fn new(board: &'a Board<'a>, targets: &[Cell], crates: usize) -> Result<Self> {
        let cells = board.cells();
        let mut pushes = Vec::new();
        if !targets.is_empty() {
            let can_push = |from: Cell, way: usize| board.behind[usize::from(from)][way] != NOWHERE;
            let back =
                board.moves_back(
                    |from, way| if can_push(from, way) { board.way(from, way) } else { &[] },
                )?;
            for &target in targets {
                pushes.push(back.distances([target].into_iter())?);
            }
        }
        let has_spare_crates = crates > targets.len();
        let is_dead = |cell: usize| !has_spare_crates && pushes.iter().all(|it| it[cell] == FAR);
        Ok(Self {
            board,
            is_dead: memory::collect((0..cells).map(is_dead))?,
            is_target: memory::collect((0..cells).map(|cell| targets.contains(&(cell as Cell))))?,
            pushes,
            has_spare_crates,
            is_frozen: memory::filled(false, cells)?,
            assignment: Assignment::default(),
        })
    }

    /// `None` if the layout is lost. There are at least as many crates as targets.
    pub fn of(&mut self, crates: &[Cell]) -> Option<u16> {
        let cost = |target: usize, index: usize| self.pushes[target][usize::from(crates[index])];
        self.assignment.least(self.pushes.len(), crates.len(), cost)
    }

    /// Whether a crate that has come to `moved` leaves some crates that block each other for ever,
    /// one of them off its target: a *freeze deadlock*.
    pub fn freezes(&mut self, crates: &[Cell], moved: Cell) -> bool {
        if self.has_spare_crates {
            return false;
        }
        // All are taken for frozen, until they are seen to have room.
        crates.iter().for_each(|&cell| self.is_frozen[usize::from(cell)] = true);
        let mut has_thawed = !self.has_room(moved);
        let mut is_stuck = has_thawed;
        while has_thawed && is_stuck {
            has_thawed = false;
            for &cell in crates {
                if self.is_frozen[usize::from(cell)] && self.has_room(cell) {
                    self.is_frozen[usize::from(cell)] = false;
                    has_thawed = true;
                }
            }
            is_stuck = self.is_frozen[usize::from(moved)];
        }
        let mut is_lost = false;
        for cell in crates.iter().map(|&cell| usize::from(cell)) {
            is_lost |= std::mem::take(&mut self.is_frozen[cell]) && !self.is_target[cell];
        }
        is_stuck && is_lost
    }

    fn has_room(&self, cell: Cell) -> bool {
        let is_free = |cell: Cell| cell != NOWHERE && !self.is_frozen[usize::from(cell)];
        (0..4).any(|way| {
            let may_enter = |&next: &Cell| {
                is_free(next) && (self.board.gait.rolls() || !self.is_dead[usize::from(next)])
            };
            is_free(self.board.behind[usize::from(cell)][way])
                && self.board.way(cell, way).first().is_some_and(may_enter)
        })
    }
}

/// The Hungarian method, which adds one row at a time along a shortest augmenting path.
#[derive(Default)]
struct Assignment {
    /// One for each column, and one more from which a new row sets off.
    columns: Vec<Column>,
    row_potentials: Vec<i32>,
}

#[derive(Clone, Copy, Default)]
struct Column {
    row: Option<usize>,
    potential: i32,
    /// The least reduced cost of getting here in this round, and the column before.
    slack: i32,
    before: usize,
    is_reached: bool,
}

impl Assignment {
    /// The least sum that gives each row a column of its own. `None` if that takes a `FAR` one.
    fn least(
        &mut self,
        rows: usize,
        cols: usize,
        cost: impl Fn(usize, usize) -> u16,
    ) -> Option<u16> {
        let Self { columns, row_potentials } = self;
        columns.clear();
        columns.resize(cols + 1, Column::default());
        row_potentials.clear();
        row_potentials.resize(rows, 0);
        let mut sum = 0;
        for new_row in 0..rows {
            columns.iter_mut().for_each(|it| (it.slack, it.is_reached) = (i32::MAX, false));
            columns[cols].row = Some(new_row);
            let mut last = cols;
            while let Some(row) = columns[last].row {
                columns[last].is_reached = true;
                let (mut step, mut nearest) = (i32::MAX, cols);
                for (col, column) in
                    columns[..cols].iter_mut().enumerate().filter(|it| !it.1.is_reached)
                {
                    let reduced =
                        i32::from(cost(row, col)) - row_potentials[row] - column.potential;
                    if reduced < column.slack {
                        (column.slack, column.before) = (reduced, last);
                    }
                    if column.slack < step {
                        (step, nearest) = (column.slack, col);
                    }
                }
                for column in columns.iter_mut() {
                    match column.row.filter(|_| column.is_reached) {
                        Some(row) => {
                            row_potentials[row] += step;
                            column.potential -= step;
                        }
                        None => column.slack -= step,
                    }
                }
                sum += step;
                last = nearest;
            }
            if sum >= i32::from(FAR) {
                return None;
            }
            while last != cols {
                let before = columns[last].before;
                columns[last].row = columns[before].row;
                last = before;
            }
        }
        Some(sum as u16)
    }
}
