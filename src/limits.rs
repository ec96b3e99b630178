//! The sizes past which a call returns an error. Later releases may raise them.
//!
//! Compare with these to refuse a size in your own words, before a call does.

/// The most rows, and the most columns, in a grid: 2²⁰.
pub const MAX_SIDE: usize = 1 << 20;

/// The most cells in a grid: 2³⁰.
pub const MAX_CELLS: usize = 1 << 30;

/// The most bytes that a reader accepts: 2 GiB less one byte.
pub const MAX_INPUT_BYTES: usize = (1 << 31) - 1;

/// The deepest nesting of lists that a reader accepts: rows inside one outer list.
pub const MAX_NESTING: usize = 2;

/// The most pixels in a picture, read or drawn: 2³⁰.
pub const MAX_PIXELS: usize = 1 << 30;

/// The most states that one search stores, unless the grid has more cells than this or
/// [`Query::state_limit`](crate::Query::state_limit) says otherwise: 2²³. Under
/// [`Steer`](crate::Steer) a cell counts once for each pose that it can hold, up to 32 times.
pub const DEFAULT_STATES: usize = 1 << 23;

/// The same for a route under [`Pieces`](crate::Pieces) or among crates, whose states are packed:
/// 2²⁶, or half as many for more than four pieces.
pub const DEFAULT_PACKED_STATES: usize = 1 << 26;

/// The most states that one search can store, whatever the query says: 2³¹ − 1.
pub const MAX_STATES: usize = (1 << 31) - 1;

/// The most [`Pieces`](crate::Pieces) on one board.
pub const MAX_PIECES: usize = 8;

/// The most rows, and the most columns, of a board for [`Pieces`](crate::Pieces): 2¹⁶.
pub const MAX_BOARD_SIDE: usize = 1 << 16;

/// The most cells that there can be to [`Collect`](crate::Collect).
pub const MAX_TARGETS: usize = 1024;

/// The most times that one roll may go round a loop while a [`Mechanic`](crate::Mechanic) keeps
/// changing its state. After that it may be taken for endless.
pub const MAX_LAPS: usize = 1024;

/// The most bytes of a reply that a [`ReplyReader`](crate::formats::ReplyReader) looks at: 16 MiB.
/// A longer one is unreadable.
pub const MAX_REPLY_BYTES: usize = 1 << 24;

/// The most legal moves of a reply that are played, or four for each cell of the grid if that is
/// more: 2¹⁶. One that goes on past that is unreadable.
pub const MAX_REPEATED_MOVES: usize = 1 << 16;
