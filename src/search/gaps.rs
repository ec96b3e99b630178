//! How far places lie from the goals, in rows plus columns.

use crate::error::Result;
use crate::grid::{Grid, Pos};
use crate::memory::{self, TryGrow};

/// Up to this many goals, measuring to each is quicker than sorting the places.
const FEW_GOALS: usize = 16;

/// How many cells [`closest_open_cells`] may look at.
const MOST_LOOKED_AT: usize = 1 << 14;

/// The open cells that are as near to a goal as any is; none if they are too far to look for. A
/// built-in rule that can reach one of them need look no further.
pub(super) fn closest_open_cells(grid: &Grid, goals: &[Pos]) -> Result<Vec<Pos>> {
    let mut cells = memory::collect(goals.iter().copied().filter(|&goal| grid.is_open(goal)))?;
    let mut gap = 1_isize;
    // Diamonds of rising size round the goals. One of radius r holds about 2r² cells.
    while cells.is_empty() && goals.len() * (2 * gap * gap) as usize <= MOST_LOOKED_AT {
        for goal in goals {
            for rows in -gap..=gap {
                let cols = gap - rows.abs();
                for cell in [-cols, cols].into_iter().filter_map(|cols| goal.offset(rows, cols)) {
                    if grid.is_open(cell) {
                        cells.try_push(cell)?;
                    }
                }
            }
        }
        gap += 1;
    }
    cells.sort_unstable();
    cells.dedup();
    Ok(cells)
}

/// The Manhattan distance from each place to the nearest of the sorted `goals`.
pub(super) fn gaps_to_nearest(places: &[Pos], goals: &[Pos]) -> Result<Vec<usize>> {
    if goals.len() <= FEW_GOALS {
        let gap = |place: &Pos| goals.iter().map(|&goal| place.manhattan(goal)).min();
        return memory::collect(places.iter().map(|place| gap(place).unwrap_or(usize::MAX)));
    }

    // A user's state may lie outside the grid. Every way from there to a goal passes the edge.
    let last_row = goals[goals.len() - 1].row;
    let last_col = goals.iter().map(|goal| goal.col).max().unwrap_or(0);
    let clamped = |place: Pos| Pos::new(place.row.min(last_row), place.col.min(last_col));
    let mut by_row = memory::collect(0..places.len() as u32)?;
    by_row.sort_unstable_by_key(|&index| places[index as usize].row);

    let mut gaps = memory::filled(usize::MAX, places.len())?;
    // One sweep finds the goals in one quadrant of each place. Flips bring each quadrant there.
    for (flips_rows, flips_cols) in [(false, false), (false, true), (true, false), (true, true)] {
        let flipped = |Pos { row, col }| {
            let row = if flips_rows { last_row - row } else { row };
            Pos::new(row, if flips_cols { last_col - col } else { col })
        };
        let in_turn = |len: usize| (0..len).map(move |n| if flips_rows { len - 1 - n } else { n });

        // Among the goals above and to the left of a place, the nearest has the greatest sum of
        // row and column. Sweep down the rows, and keep that greatest sum for each prefix of
        // columns.
        let mut sums = PrefixMaxima::new(last_col + 1)?;
        let mut goals_to_come = in_turn(goals.len()).map(|index| flipped(goals[index])).peekable();
        for index in in_turn(places.len()).map(|rank| by_row[rank] as usize) {
            let inside = clamped(places[index]);
            let place = flipped(inside);
            while let Some(goal) = goals_to_come.next_if(|goal| goal.row <= place.row) {
                sums.raise(goal.col, goal.row + goal.col);
            }
            if let Some(sum) = sums.up_to(place.col) {
                let gap =
                    places[index].manhattan(inside).saturating_add(place.row + place.col - sum);
                gaps[index] = gap.min(gaps[index]);
            }
        }
    }
    Ok(gaps)
}

/// A Fenwick tree: entry `i` covers the `i & -i` indices below `i`. 0 stands for no value.
struct PrefixMaxima(Vec<u32>);

impl PrefixMaxima {
    fn new(len: usize) -> Result<Self> {
        memory::filled(0, len + 1).map(Self)
    }

    fn raise(&mut self, index: usize, value: usize) {
        let mut entry = index + 1;
        while let Some(greatest) = self.0.get_mut(entry) {
            *greatest = (value as u32 + 1).max(*greatest);
            entry += 1 << entry.trailing_zeros();
        }
    }

    fn up_to(&self, index: usize) -> Option<usize> {
        let mut entry = index + 1;
        let mut greatest = 0;
        while entry > 0 {
            greatest = self.0[entry].max(greatest);
            entry &= entry - 1;
        }
        (greatest as usize).checked_sub(1)
    }
}
