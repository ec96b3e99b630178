//! A rule on a grid, as numbered states with their moves.
//!
//! A best-first search knows only numbers and costs. Tiles, thin walls and weights are dealt with here.
//!
//! | Space | A node is | For |
//! |---|---|---|
//! | `Steps`, `WeightedSteps`, `Leaps` | a cell | `Step`, `Step8`, `Weighted`, `Leap` |
//! | `Dial` | a cell, to which the first way is the best | `Step` and `Weighted` with no bound |
//! | `LatticeSteps` | a cell | `Hex`, and a walk over edges that wrap |
//! | `Stops`, `Arrivals` | a cell where a ball is at rest | `Roll`, forwards and backwards |
//! | `Runs` | a cell and the axis of the last run | `Steer` |
//! | `Forks` | a cell, at a cost in steps and then decisions | `decision_count` |
//! | `Interned` | any state, numbered as it is met | every rule |

mod abort;
mod aim;
mod arrivals;
mod built_in;
mod depths;
mod dial;
mod entry;
mod floor;
mod forks;
mod ice;
mod interned;
mod lattice_steps;
mod leaps;
mod measure;
mod movers;
mod numbering;
mod passages;
mod path;
mod portals;
mod rolls;
mod runs;
pub(crate) mod scratch;
mod states;
mod steps;
mod stops;
mod strips;
mod traits;

pub(crate) use abort::{Abort, Attempt};
pub(crate) use aim::{Aim, Frame, Metric, PosTest};
pub(crate) use built_in::{BuiltIn, SpaceMemory, Target};
pub(crate) use depths::Depths;
pub(crate) use dial::{Dial, DialMemory};
pub(crate) use entry::{Entry, Link, Place};
pub(crate) use floor::{Exits, Floor, STRAIGHT_WAYS};
pub(crate) use forks::Forks;
pub(crate) use ice::{Ice, Reach};
pub(crate) use interned::{Interned, try_moves};
pub(crate) use leaps::Leaps;
pub(crate) use measure::{Checked, MOST_UNITS, Measure, Scale, Unit, cost_overflow};
pub(crate) use movers::movers;
pub(crate) use numbering::{Node, Numbering};
pub(crate) use passages::Passages;
pub(crate) use path::{Path, Places};
pub(crate) use portals::Portals;
pub(crate) use rolls::{Rest, Rolls};
pub(crate) use runs::Runs;
pub(crate) use states::{StateTable, too_many_states};
pub(crate) use steps::Steps;
pub(crate) use strips::Strips;
pub(crate) use traits::{Everywhere, Goal, Space};
