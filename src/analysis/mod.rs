//! Questions about all the routes at once: decisions, audits and grades.

mod audit;
mod branches;
mod chokepoints;
mod decision;
mod floor_plan;
mod grade;
mod luck;
mod marking;
mod optimal_routes;
mod spare_walls;
mod tally;
mod touched;

pub use audit::{Audit, Hint, audit};
pub use branches::{Branches, RouteCount, branches};
pub use decision::{Choice, Decision, Outlook};
pub use floor_plan::{FloorPlan, floor_plan};
pub use grade::{Grade, Verdict};
pub use luck::{Luck, count_luck, decision_count};
pub use marking::grade;
pub use spare_walls::Wall;
