//! Counting the decisions on a walk.

use std::fmt;

use crate::error::Result;
use crate::grid::{Grid, Pos};
use crate::memory;
use crate::search::fewest_decisions;

/// Whether a guess at the number of decisions was right. It prints as `Impressed` or `Oops!`.
/// [`count_luck`] returns it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Luck {
    /// The route holds exactly that many decisions.
    Impressed,
    /// It holds some other number, or there is no route.
    Oops,
}

impl fmt::Display for Luck {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Impressed => "Impressed",
            Self::Oops => "Oops!",
        })
    }
}

/// Whether the walk from the marked start to the nearest marked goal holds exactly `k` decisions,
/// as [`decision_count`] counts them.
///
/// This is the Count Luck problem as the judge sets it. For the number itself, call
/// `decision_count`.
///
/// ```
/// use mazeroll::{Grid, Luck, count_luck};
///
/// let forest = Grid::from_lines([".X.X......X", ".X*.X.XXX.X", ".XX.X.XM...", "......XXXX."])?;
/// assert_eq!(count_luck(&forest, 3)?, Luck::Impressed);
/// assert_eq!(count_luck(&forest, 4)?.to_string(), "Oops!");
/// # Ok::<(), mazeroll::Error>(())
/// ```
///
/// # Errors
///
/// If the start or the goal is not marked or lies on a wall or pit, the grid has props, or memory
/// is refused.
pub fn count_luck(grid: &Grid, k: usize) -> Result<Luck> {
    let start = grid.standable("start", grid.required_start()?)?;
    let mut goals = grid.required_goals()?;
    // A single goal needs no list, and so no allocation.
    let decisions = if goals.len() == 1
        && let Some(goal) = goals.next()
    {
        decision_count(grid, start, goal)?
    } else {
        let goals = memory::collect(goals)?;
        for &goal in &goals {
            grid.standable("goal", goal)?;
        }
        fewest_decisions(grid, start, &goals)?
    };
    Ok(if decisions == Some(k) { Luck::Impressed } else { Luck::Oops })
}

/// The decisions on a shortest walk from `start` to `goal`, or `None` if there is no route.
///
/// For another rule, or to see where the decisions lie, use [`branches`](crate::branches).
///
/// A decision is a cell of the route, the start included and the goal excluded, with two or more
/// ways on besides the way back. Where several routes are shortest this is the fewest among them,
/// so it never depends on the order of search. It takes time in proportion to the cells, at most.
///
/// ```
/// use mazeroll::{Grid, decision_count};
///
/// let grid: Grid = "....".parse()?;
/// assert_eq!(decision_count(&grid, (0, 1), (0, 2))?, Some(1));
/// assert_eq!(decision_count(&grid, (0, 0), (0, 2))?, Some(0));
/// # Ok::<(), mazeroll::Error>(())
/// ```
///
/// # Errors
///
/// If `start` or `goal` is outside the grid or on a wall or pit, the grid has props, or memory is
/// refused.
pub fn decision_count(
    grid: &Grid,
    start: impl Into<Pos>,
    goal: impl Into<Pos>,
) -> Result<Option<usize>> {
    let start = grid.standable("start", start.into())?;
    let goal = grid.standable("goal", goal.into())?;
    fewest_decisions(grid, start, &[goal])
}
