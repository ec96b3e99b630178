//! The one best-first search, over any space and any queue.

mod best_first;
mod optimal;
mod queues;
mod ring;

pub(super) use best_first::{Arrival, Engine, Orders, Until};
pub(super) use optimal::{Circles, costs_to_goal, zero_cost_cycle};
pub(super) use queues::{Fifo, Heap, Pace, Queue};
pub(super) use ring::Ring;
