//! The character for each cell of a grid, and the legend that reads them back.

use std::collections::{BTreeMap, BTreeSet};

use super::Glyph;
use super::glyph::character_of;
use crate::grid::{Grid, Pos, Prop, PropSet, Tile, printable};

/// For the props that have no letter. The first that a cell holds is shown.
const PROPS: [(Prop, char); 6] = [
    (Prop::Crate, '$'),
    (Prop::Switch, '!'),
    (Prop::Gate, '%'),
    (Prop::OpenGate, '&'),
    (Prop::Crack, '~'),
    (Prop::Target, 'x'),
];

pub(crate) struct Characters<'a> {
    grid: &'a Grid,
    /// By the first cell of each pair.
    portals: BTreeMap<Pos, char>,
    /// For everything but a bare tile that keeps its own character.
    chosen: BTreeMap<Contents, char>,
}

/// All that a cell holds.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Contents {
    tile: char,
    is_start: bool,
    is_goal: bool,
    mark: Option<char>,
    props: PropSet,
}

impl Contents {
    fn name(self) -> Option<char> {
        self.props.key().or(self.props.door()).or(self.mark).map(printable)
    }

    /// The character that it gets unless something else has a better claim.
    fn usual(self) -> char {
        let has = |prop| self.props.has(prop);
        let prop = || PROPS.into_iter().find(|&(prop, _)| has(prop)).map(|(_, it)| it);
        match self.name() {
            Some(name) => name,
            None if self.is_start => 'S',
            None if self.is_goal && self.tile == character_of(Tile::Stop) => 'F',
            None if self.is_goal => 'G',
            None if has(Prop::Crate) && has(Prop::Target) => '*',
            None => prop().unwrap_or(self.tile),
        }
    }

    /// Its meaning in a legend for this character.
    fn glyph(self, character: char) -> Glyph {
        let named = |name: char| Some(printable(name)).filter(|&name| name != character);
        let mut parts = Vec::new();
        match Glyph::native(self.tile) {
            Some(Glyph::Stop) if self.is_goal => parts.push((Glyph::StopGoal, None)),
            tile => {
                let pair = named(self.tile).filter(|_| tile == Some(Glyph::Portal));
                parts.extend(tile.filter(|&tile| tile != Glyph::Open).map(|tile| (tile, pair)));
                parts.extend(self.is_goal.then_some((Glyph::Goal, None)));
            }
        }
        parts.extend(self.is_start.then_some((Glyph::Start, None)));
        parts.extend(self.mark.map(|name| (Glyph::Mark, named(name))));
        let props = self.props.iter();
        parts.extend(props.map(|prop| (Glyph::of_prop(prop), prop.letter().and_then(named))));
        if parts.is_empty() { Glyph::Open } else { Glyph::of_parts(&parts) }
    }
}

impl<'a> Characters<'a> {
    pub fn of(grid: &'a Grid) -> Self {
        let is_first_of_pair =
            |&pos: &Pos| matches!(grid.tile(pos), Tile::Portal(twin) if pos < twin);
        // A grid of just `11` would read back as a matrix of two walls.
        let first = if grid.cells() == 2 { '2' } else { '1' };
        let portals = grid.portals().filter(is_first_of_pair).zip(first..='9').collect();
        let mut characters = Self { grid, portals, chosen: BTreeMap::new() };
        characters.choose();
        characters
    }

    /// Names have the first claim to their characters, and then the simplest contents.
    fn choose(&mut self) {
        let grid = self.grid;
        let with_props = grid.prop_sets().map(|(pos, _)| pos);
        let cells = grid.start().into_iter().chain(grid.goals()).chain(grid.marked());
        let mut kinds = BTreeSet::new();
        kinds.extend(cells.chain(with_props).map(|pos| self.contents(pos)));
        let names = BTreeSet::from_iter(kinds.iter().filter_map(|kind| kind.name()));
        if names.iter().any(|&name| Glyph::native(name).is_some()) {
            let all = grid.positions().map(|pos| self.contents(pos));
            kinds.extend(all.filter(|kind| names.contains(&kind.usual())));
        }

        let mut kinds = Vec::from_iter(kinds);
        kinds.sort_by_key(|kind| (kind.name().is_none(), kind.glyph(kind.usual()).parts().count()));
        // Between thin walls, these would be read as walls and posts.
        let mut taken =
            BTreeSet::from_iter(['-', '|', '+'].into_iter().filter(|_| grid.has_thin_walls()));
        let (served, waiting): (Vec<_>, Vec<_>) =
            kinds.into_iter().partition(|kind| taken.insert(kind.usual()));
        let spare = ['@'].into_iter().chain('A'..='Z').chain('a'..='z').chain('À'..);
        let spare = spare.filter(|&it| !taken.contains(&it) && Glyph::native(it).is_none());
        self.chosen.extend(served.into_iter().map(|kind| (kind, kind.usual())));
        self.chosen.extend(waiting.into_iter().rev().zip(spare));
    }

    /// Nothing shows on a wall, and on a pit only what can wait there for it to be filled.
    fn contents(&self, pos: Pos) -> Contents {
        let grid = self.grid;
        let bare = Contents { tile: self.tile(pos), ..Contents::default() };
        let props = grid.prop_set(pos);
        if grid.is_open(pos) {
            let (is_start, is_goal) = (grid.start() == Some(pos), grid.is_goal(pos));
            Contents { is_start, is_goal, mark: grid.mark(pos), props, ..bare }
        } else if grid.has_props() && grid.tile(pos) == Tile::Pit {
            Contents { props, ..bare }
        } else {
            bare
        }
    }

    /// The tile alone. Portals past the ninth pair are `?`.
    pub fn tile(&self, pos: Pos) -> char {
        match self.grid.tile(pos) {
            Tile::Portal(twin) => self.portals.get(&pos.min(twin)).copied().unwrap_or('?'),
            tile => character_of(tile),
        }
    }

    /// The start, a goal or a named mark, in that order of preference.
    pub fn mark(&self, pos: Pos) -> Option<char> {
        if self.grid.start() == Some(pos) {
            Some('S')
        } else if self.grid.is_goal(pos) {
            Some(if self.grid.tile(pos) == Tile::Stop { 'F' } else { 'G' })
        } else {
            self.grid.mark(pos).map(printable)
        }
    }

    /// All that the cell holds, by the [`legend`](Self::legend).
    pub fn cell(&self, pos: Pos) -> char {
        let contents = self.contents(pos);
        self.chosen.get(&contents).copied().unwrap_or(contents.tile)
    }

    /// The same, with its meaning.
    pub fn entry(&self, pos: Pos) -> (char, Glyph) {
        (self.cell(pos), self.contents(pos).glyph(self.cell(pos)))
    }

    /// The meanings that a reader would not know by itself, each with its characters.
    pub fn legend(&self) -> Vec<(String, Glyph)> {
        let meanings = self.chosen.iter().map(|(kind, &it)| (it, kind.glyph(it)));
        let mut legend: Vec<(String, Glyph)> = Vec::new();
        for (character, glyph) in BTreeMap::from_iter(meanings) {
            match legend.iter_mut().find(|(_, known)| *known == glyph) {
                _ if Glyph::native(character) == Some(glyph) => {}
                Some((characters, _)) => characters.push(character),
                None => legend.push((character.into(), glyph)),
            }
        }
        legend
    }
}
