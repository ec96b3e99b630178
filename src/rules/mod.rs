//! Ways of moving. Each rule is the plain definition of its moves; none searches.

mod any_rule;
mod cost;
mod in_moves;
pub(crate) mod internal;
mod leap;
mod movement;
mod octile;
mod roll;
mod slide;
pub(crate) mod spec;
mod steer;
mod steering;
mod step;
mod step8;
pub(crate) mod walk;
pub(crate) mod weigh;
mod weighted;
mod weighted8;

pub use any_rule::AnyRule;
pub use cost::Cost;
pub use in_moves::InMoves;
pub use leap::Leap;
pub use movement::{Movement, Refusal, State};
pub use octile::Octile;
pub use roll::{Minimize, Roll};
pub(crate) use slide::Rolling;
pub use slide::{Halt, Slide};
pub use steer::Steer;
pub use steering::Pose;
pub(crate) use steering::{RunLimits, Steering};
pub use step::Step;
pub use step8::{CornerCutting, Step8};
pub use weighted::Weighted;
pub use weighted8::Weighted8;
