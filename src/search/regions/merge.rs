//! Parts that lead to each other, merged into regions.

use crate::error::Result;
use crate::memory::{self, TryGrow};
use crate::search::links::{Links, Pair};
use crate::search::strong::strong_sets;
use crate::union_find::Labels;

const NONE: u32 = u32::MAX;

pub(super) struct Merged {
    /// Each place's region.
    pub labels: Labels,
    /// From region to region, sorted.
    pub exits: Links,
    /// By region, if any has an exit: a height that every exit lowers.
    pub heights: Vec<u32>,
}

impl Merged {
    /// `labels` gives each place's part, and `moves` lead from part to part.
    pub fn of(mut labels: Labels, mut moves: Vec<Pair>) -> Result<Self> {
        if moves.is_empty() {
            return Ok(Self { labels, exits: Links::default(), heights: Vec::new() });
        }
        let sets = strong_sets(labels.count, &Links::of(labels.count, &moves)?)?;

        // Regions are numbered as parts are, by their first cells. No move leads to a set with a
        // higher number, so the set's own number serves as the region's height.
        let mut region_of_set = memory::filled(NONE, sets.count as usize)?;
        let mut heights = Vec::new();
        for &set in &sets.of {
            if region_of_set[set as usize] == NONE {
                region_of_set[set as usize] = heights.len() as u32;
                heights.try_push(set)?;
            }
        }
        let region = |part: u32| region_of_set[sets.of[part as usize] as usize];

        for label in &mut labels.of {
            *label = region(*label);
        }
        labels.count = sets.count;

        for (from, to) in &mut moves {
            *from = region(*from);
            *to = region(*to);
        }
        moves.retain(|(from, to)| from != to);
        moves.sort_unstable();
        moves.dedup();
        let exits = Links::of(labels.count, &moves)?;
        Ok(Self { labels, exits, heights })
    }
}
