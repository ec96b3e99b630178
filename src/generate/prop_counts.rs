//! How many of each prop a level is to have.

use super::digest::Digest;
use super::draft::Item;
use super::order::invalid;
use crate::error::Result;
use crate::grid::{Direction, Prop};

/// Those that are no glyph in either case, so that a saved level keeps them.
const LETTERS: &str = "abcdhijklmnpqrtuwyz";

/// A count that is `None` follows from its partner's, without which that could not matter.
#[derive(Clone, Debug, Default)]
pub(super) struct PropCounts {
    pub crates: usize,
    pub targets: usize,
    pub keys: Option<usize>,
    pub doors: Option<usize>,
    pub switches: Option<usize>,
    pub gates: Option<usize>,
    pub open_gates: usize,
    pub cracks: usize,
    pub mirrors: usize,
}

impl PropCounts {
    /// In the order of `Prop::kinds`.
    fn by_kind(&self) -> [usize; 8] {
        let Self { crates, targets, keys, doors, switches, gates, open_gates, cracks, .. } = *self;
        let gates = gates.unwrap_or(usize::from(switches > Some(0) && open_gates == 0));
        let switches = switches.unwrap_or(usize::from(gates > 0 || open_gates > 0));
        let [keys, doors] = [keys.or(doors), doors.or(keys)].map(Option::unwrap_or_default);
        [keys, doors, switches, gates, open_gates, cracks, crates, targets]
    }

    /// With the mirrors.
    pub fn total(&self) -> usize {
        self.by_kind().into_iter().fold(self.mirrors, usize::saturating_add)
    }

    pub fn digest(&self, digest: Digest) -> Digest {
        let counts = Prop::kinds('a').into_iter().zip(self.by_kind());
        counts
            .fold(digest, |digest, (kind, count)| digest.count(kind.name(), count))
            .count("mirror", self.mirrors)
    }

    pub fn items(&self, cells: usize, must_matter: bool) -> Result<Vec<Item>> {
        let [keys, doors, switches, gates, open_gates, _, crates, targets] = self.by_kind();
        let fault = if self.total() >= cells {
            format!("{cells} cells cannot hold {} props and mirrors", self.total())
        } else if keys > LETTERS.len() {
            format!("a level has at most {} keys", LETTERS.len())
        } else if targets > crates {
            format!("{targets} targets need as many crates, not {crates}")
        } else if must_matter && (keys > doors || keys == 0 && doors > 0) {
            "no prop could matter unless each key has a door, and each door a key".into()
        } else if must_matter && (switches == 0) != (gates + open_gates == 0) {
            "no switch could matter without a gate, and no gate without a switch".into()
        } else {
            let letter = |index: usize| char::from(LETTERS.as_bytes()[index % keys.max(1)]);
            let prop = |kind: usize, index| match Prop::kinds(letter(index))[kind] {
                Prop::Door(key) => Prop::Door(key.to_ascii_uppercase()),
                prop => prop,
            };
            let counts = self.by_kind().into_iter().enumerate();
            let props = counts
                .flat_map(|(kind, count)| (0..count).map(move |it| Item::Prop(prop(kind, it))));
            let mirrors = std::iter::repeat_n(Item::Mirror(Direction::Up), self.mirrors);
            return Ok(props.chain(mirrors).collect());
        };
        Err(invalid(fault))
    }
}
