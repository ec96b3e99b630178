//! Ways of moving. Each rule is the plain definition of its moves; none searches.

mod cost;
pub(crate) mod internal;
mod leap;
mod movement;
mod octile;
mod roll;
mod slide;
mod steer;
mod step;
mod step8;
mod walk;
mod weighted;

pub use cost::Cost;
pub use leap::{Leap, Offset};
pub use movement::{Movement, Refusal, State};
pub use octile::Octile;
pub use roll::{Minimize, Roll};
pub use slide::{Halt, Slide};
pub use steer::{Pose, Steer};
pub use step::Step;
pub use step8::{CornerCutting, Step8};
pub use weighted::Weighted;
