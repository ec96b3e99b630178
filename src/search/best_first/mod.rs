//! Best-first search over any space: A* where there is a bound, and otherwise Dijkstra's algorithm.

mod queues;
mod search;
mod tight_moves;

pub(super) use queues::{BucketQueue, HeapQueue, Queue};
pub(super) use search::{BestFirst, GoalReached, Settings};
pub(super) use tight_moves::{Circles, costs_to_goal, zero_cost_cycle};
