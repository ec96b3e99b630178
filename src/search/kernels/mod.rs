//! Searches that beat the engine by half as much again on some kind of work.
//!
//! Each file opens with its trick. Starts and goals are open cells.

mod bullseye;
mod corridors;
mod detours;
pub(super) mod forks;
mod jump;
mod octants;
mod patches;
pub(super) mod pieces;
mod roll;
pub(super) mod terrain;
pub(super) mod tour;

pub(super) use corridors::Corridors;
pub(super) use detours::Detours;
pub(super) use jump::Jumper;
pub(super) use octants::Octants;
pub(super) use patches::Patches;
pub(super) use roll::Roller;
