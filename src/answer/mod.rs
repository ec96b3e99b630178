//! What an answer is made of. The readers make these, and the rules and the grades take them.

mod piece_move;
mod reply;

pub use piece_move::PieceMove;
pub use reply::Reply;
pub(crate) use reply::{Answer, Counted, Spot};
