//! Questions about all the routes at once: decisions, audits and grades.

mod audit;
mod branches;
mod chokepoints;
mod decision;
mod floor_plan;
mod grade;
mod grade_by_search;
mod hint_by_search;
mod luck;
mod optimal_routes;
mod play_out;
mod referee;
mod replay;
mod shortcut;
mod spare_walls;
mod tally;
mod touched;

pub use audit::{Audit, Hint, audit};
pub use branches::{Branches, RouteCount, branches};
pub use decision::{Choice, Decision, Outlook};
pub use floor_plan::{FloorPlan, floor_plan};
pub use grade::{Grade, Verdict};
pub(crate) use grade_by_search::{Given, grade_knowing};
pub use grade_by_search::{grade, grade_reply};
pub(crate) use hint_by_search::hint_after;
pub use luck::{Luck, count_luck, decision_count};
pub(crate) use play_out::{PlayedOut, play_out};
pub use spare_walls::Wall;
