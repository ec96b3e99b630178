//! A query: up from both ends, and then A* across the core.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::contraction::NONE;
use super::hierarchy::{Hierarchy, Moves};
use crate::error::Result;
use crate::memory::{self, TryGrow, refused};
use crate::space::scratch::{Buckets, Hashed};

/// The working memory of one thread.
#[derive(Default)]
pub(super) struct Climber {
    from_start: Climb,
    from_goal: Climb,
    /// By node of the core.
    reached: Vec<Reached>,
    /// That of the present query.
    stamp: u32,
    queue: Buckets<Queued>,
    /// The cheapest route so far, and the node where its two halves meet.
    best: (u64, u32),
    /// The moves that the last query looked at.
    pub work: u64,
}

#[derive(Clone, Copy, Default)]
struct Reached {
    cost: u64,
    /// By rank.
    before: u32,
    stamp: u32,
}

#[derive(Clone, Copy, Default)]
struct Queued {
    cost: u64,
    node: u32,
    /// False if its bound shows it to be no exit.
    may_be_exit: bool,
}

/// Everything that moves up lead to from one node.
#[derive(Default)]
struct Climb {
    /// By rank.
    reached: Hashed<(u64, u32)>,
    pending: BinaryHeap<Reverse<u32>>,
    /// The ranks and costs of those in the core.
    tops: Vec<(u32, u64)>,
}

impl Climb {
    /// Shows `settled` each node with its cost. No move leads down, so the lowest is always done.
    #[inline(always)]
    fn run(
        &mut self,
        from: u32,
        moves: &Moves,
        first_in_core: u32,
        mut settled: impl FnMut(u32, u64),
    ) -> Result<u64> {
        self.reached.clear();
        self.pending.clear();
        self.tops.clear();
        self.reached.entry(from, (0, NONE))?;
        self.pending.push(Reverse(from));
        let mut work = 0;
        while let Some(Reverse(rank)) = self.pending.pop() {
            let (spent, _) = self.reached.get(rank).expect("it was reached");
            settled(rank, spent);
            if rank >= first_in_core {
                self.tops.try_push((rank, spent))?;
                continue;
            }
            let moves = moves.of_node(rank);
            work += moves.len() as u64;
            self.pending.try_reserve(moves.len()).map_err(refused)?;
            for up in moves {
                let known = self.reached.entry(up.other_end, (u64::MAX, NONE))?;
                if known.0 == u64::MAX {
                    self.pending.push(Reverse(up.other_end));
                }
                *known = (spent + up.cost, rank).min(*known);
            }
        }
        Ok(work)
    }

    /// The ranks below this one, down to where the climb began.
    fn way_down(&self, rank: u32) -> impl Iterator<Item = u32> {
        let before =
            |&rank: &u32| self.reached.get(rank).map(|(_, before)| before).filter(|&it| it != NONE);
        std::iter::successors(before(&rank), before)
    }
}

impl Climber {
    /// The least cost between two ranks.
    pub fn search(&mut self, map: &Hierarchy, start: u32, goal: u32) -> Result<Option<u64>> {
        let Self { from_start, from_goal, best, .. } = self;
        *best = (u64::MAX, NONE);
        self.work = from_goal.run(goal, &map.into, map.first_in_core, |_, _| {})?;
        self.work += from_start.run(start, &map.out, map.first_in_core, |rank, spent| {
            *best = from_goal
                .reached
                .get(rank)
                .map_or(*best, |(rest, _)| (spent + rest, rank).min(*best));
        })?;
        self.forget(map.cells.len() - map.first_in_core as usize)?;

        // Only a start and a goal with no way back can climb into more than one part.
        let part =
            |&(rank, _): &(u32, u64)| map.landmarks.parts[(rank - map.first_in_core) as usize];
        let is_near_exit = |top| self.from_goal.tops.iter().any(|exit| part(exit) == part(top));
        if self.from_start.tops.iter().any(is_near_exit) {
            self.cross_core(map)?;
        }
        Ok((self.best.1 != NONE).then_some(self.best.0))
    }

    fn forget(&mut self, nodes: usize) -> Result<()> {
        if self.stamp == u32::MAX || self.reached.len() != nodes {
            (self.reached, self.stamp) = (memory::filled(Reached::default(), nodes)?, 0);
        }
        self.stamp += 1;
        Ok(())
    }

    fn cross_core(&mut self, map: &Hierarchy) -> Result<()> {
        let Self { from_start, from_goal, reached, stamp, queue, best, work } = self;
        let Hierarchy { landmarks, first_in_core: first, grain, .. } = map;
        let rests = from_goal.tops.iter().map(|&(_, rest)| rest);
        let (least_rest, most_rest) = (rests.clone().min().unwrap_or(0), rests.max().unwrap_or(0));
        let aim = &landmarks
            .aim(from_goal.tops.iter().map(|&(rank, rest)| (rank - first, rest - least_rest)));

        // Keys leave out the least cost from an exit, and the least of those at the start.
        let key_of =
            |&(rank, spent): &(u32, u64)| Some(spent + landmarks.bound(rank - first, aim)?);
        let Some(least_key) = from_start.tops.iter().filter_map(key_of).min() else {
            return Ok(());
        };
        let reach = |reached: &mut [Reached], queue: &mut Buckets<_>, rank: u32, cost, before| {
            let node = rank - first;
            let known = &mut reached[node as usize];
            if known.stamp == *stamp && known.cost <= cost {
                return Ok(());
            }
            *known = Reached { cost, before, stamp: *stamp };
            let Some(bound) = landmarks.bound(node, aim) else { return Ok(()) };
            let may_be_exit = bound <= most_rest - least_rest;
            queue.push(
                (cost + bound).saturating_sub(least_key) >> grain,
                Queued { cost, node, may_be_exit },
            )
        };
        queue.reset(255)?;
        from_start
            .tops
            .iter()
            .try_for_each(|&(rank, spent)| reach(reached, queue, rank, spent, NONE))?;
        while let Some(Queued { cost, node, may_be_exit }) = queue.pop_newest()? {
            if (queue.level() << grain) + least_key + least_rest >= best.0 {
                break;
            } else if cost > reached[node as usize].cost {
                continue;
            }
            let rank = first + node;
            if may_be_exit
                && let Some((rest, _)) = from_goal.reached.get(rank)
                && cost + rest < best.0
            {
                *best = (cost + rest, rank);
            }
            let moves = map.out.of_node(rank);
            *work += moves.len() as u64;
            moves
                .iter()
                .try_for_each(|it| reach(reached, queue, it.other_end, cost + it.cost, rank))?;
        }
        Ok(())
    }

    /// The ranks on the route that the last search found.
    pub fn ranks(&self, map: &Hierarchy) -> Result<Vec<u32>> {
        let (_, meeting) = self.best;
        let before_in_core = |&rank: &u32| {
            let reached = self.reached[rank.checked_sub(map.first_in_core)? as usize];
            Some(reached.before).filter(|&before| reached.stamp == self.stamp && before != NONE)
        };
        let mut ranks = memory::collect(std::iter::successors(Some(meeting), before_in_core))?;
        self.from_start
            .way_down(ranks[ranks.len() - 1])
            .try_for_each(|rank| ranks.try_push(rank))?;
        ranks.reverse();
        self.from_goal.way_down(meeting).try_for_each(|rank| ranks.try_push(rank))?;
        Ok(ranks)
    }
}
