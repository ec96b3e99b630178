//! Props, played by changing a whole copy of the level, and a plain solver on that.

use std::collections::{BTreeMap, BTreeSet};

use mazeroll::{Grid, Minimize, Prop, Props, Roll, Step, WithMechanic};

use super::maps::{Cell, Map, around};
use super::naive::turned;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Gait {
    Step,
    RollCells,
    RollMoves,
}

/// All that play can change.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct World {
    pub player: Cell,
    pub crates: BTreeSet<Cell>,
    pub keys: BTreeMap<Cell, char>,
    pub doors: BTreeMap<Cell, char>,
    /// Whether each is shut.
    pub gates: BTreeMap<Cell, bool>,
    pub cracks: BTreeSet<Cell>,
    pub pits: BTreeSet<Cell>,
}

#[derive(Clone, Debug)]
pub struct Game {
    pub map: Map,
    pub gait: Gait,
    pub start: World,
    pub switches: BTreeSet<Cell>,
    pub targets: BTreeSet<Cell>,
    pub needs_every_key: bool,
}

/// A legal move.
pub struct Played {
    pub world: World,
    pub cost: u64,
    pub cells: Vec<Cell>,
    pub pushed: Vec<Cell>,
}

impl Game {
    /// Puts props on the map, some on tiles and on each other. `kinds` has a character for each:
    /// a letter for a key or a door, or one of `$ x ! % & ~`, as a saved level has them.
    pub fn on(mut map: Map, gait: Gait, kinds: &str) -> Self {
        let pits = map.cells().filter(|&cell| map.tile(cell) == 'O').collect();
        let mut start = World { player: map.start, pits, ..World::default() };
        let (mut switches, mut targets) = (BTreeSet::new(), BTreeSet::new());
        for kind in kinds.chars() {
            let cell = map.open_cell();
            let has_letter = start.keys.contains_key(&cell) || start.doors.contains_key(&cell);
            match kind {
                _ if cell == map.start && !"x!&~".contains(kind) => {}
                '$' => drop(start.crates.insert(cell)),
                'x' => drop(targets.insert(cell)),
                '!' => drop(switches.insert(cell)),
                '%' | '&' => drop(start.gates.insert(cell, kind == '%')),
                '~' => drop(start.cracks.insert(cell)),
                _ if has_letter => {}
                'a'..='z' => drop(start.keys.insert(cell, kind)),
                _ => drop(start.doors.insert(cell, kind)),
            }
        }
        let needs_every_key = !start.keys.is_empty() && map.dice.below(2) == 0;
        if (needs_every_key || !targets.is_empty()) && map.dice.below(2) == 0 {
            map.goals.clear();
        }
        Self { map, gait, start, switches, targets, needs_every_key }
    }

    pub fn rule(&self) -> WithMechanic<Props> {
        let props = Props::new().collect_keys(self.needs_every_key);
        match self.gait {
            Gait::Step => Step::new().with(props),
            Gait::RollCells => Roll::new().with(props),
            Gait::RollMoves => Roll::new().minimize(Minimize::Moves).with(props),
        }
    }

    pub fn grid(&self) -> Grid {
        self.grid_of(&self.start)
    }

    pub fn grid_of(&self, world: &World) -> Grid {
        let mut map = Map { start: world.player, ..self.map.clone() };
        for cell in self.map.cells().filter(|cell| self.map.tile(*cell) == 'O') {
            map.set(cell, '.');
        }
        let mut grid = map.grid();
        world.pits.iter().for_each(|&pit| grid.set_tile(pit, mazeroll::Tile::Pit).unwrap());
        let mut put = |cell: Cell, prop| grid.set_prop(cell, prop, true).unwrap();
        for (cells, prop) in [
            (&world.crates, Prop::Crate),
            (&world.cracks, Prop::Crack),
            (&self.switches, Prop::Switch),
            (&self.targets, Prop::Target),
        ] {
            cells.iter().for_each(|&cell| put(cell, prop));
        }
        world.keys.iter().for_each(|(&cell, &letter)| put(cell, Prop::Key(letter)));
        world.doors.iter().for_each(|(&cell, &letter)| put(cell, Prop::Door(letter)));
        for (&cell, &is_shut) in &world.gates {
            put(cell, if is_shut { Prop::Gate } else { Prop::OpenGate });
        }
        grid
    }

    pub fn is_won(&self, world: &World) -> bool {
        self.targets.is_subset(&world.crates)
            && (!self.needs_every_key || world.keys.is_empty())
            && (self.map.goals.is_empty() || self.map.goals.contains(&world.player))
    }

    fn is_walled(&self, from: Cell, way: usize) -> bool {
        let next = around(from)[way];
        self.map.tile(next) == '#' || self.map.thin_walls.contains(&(from, next))
    }

    fn twin(&self, cell: Cell) -> Option<Cell> {
        self.map.tile(cell).is_ascii_digit().then(|| self.map.twin(cell))
    }

    /// The player goes from where it is to this cell. False if it falls.
    fn enter(&self, world: &mut World, cell: Cell) -> bool {
        if world.cracks.remove(&world.player) {
            world.pits.insert(world.player);
        }
        world.player = cell;
        if let Some(key) = world.keys.remove(&cell) {
            world.doors.retain(|_, door| *door != key.to_ascii_uppercase());
        }
        if self.switches.contains(&cell) {
            world.gates.values_mut().for_each(|is_shut| *is_shut = !*is_shut);
        }
        !world.pits.contains(&cell)
    }

    /// The cells of the crate, from where it stood.
    fn push(&self, world: &mut World, from: Cell, mut way: usize) -> Option<Vec<Cell>> {
        world.crates.remove(&from);
        let is_free = |world: &World, cell| !world.is_solid(cell) && cell != world.player;
        let (mut cells, mut seen) = (vec![from], BTreeSet::new());
        let mut at = from;
        while !self.is_walled(at, way) && is_free(world, around(at)[way]) {
            let mut ends = vec![around(at)[way]];
            if let Some(twin) = self.twin(ends[0]) {
                let is_hole = world.pits.contains(&ends[0]);
                if !is_hole && (self.gait == Gait::Step || !is_free(world, twin)) {
                    break;
                }
                ends.extend((!is_hole).then_some(twin));
            }
            at = ends[ends.len() - 1];
            cells.extend(ends);
            if world.pits.remove(&at) {
                return Some(cells);
            }
            way = turned(self.map.tile(at), way);
            if self.gait == Gait::Step || self.map.tile(at) == '_' {
                break;
            } else if !seen.insert((at, way)) {
                return None;
            }
        }
        world.crates.insert(at);
        (at != from).then_some(cells)
    }

    /// `way` counts down, left, right and up.
    pub fn play(&self, before: &World, mut way: usize) -> Option<Played> {
        let mut played =
            Played { world: before.clone(), cost: 0, cells: Vec::new(), pushed: Vec::new() };
        let Played { world, cost, cells, pushed } = &mut played;
        let walks = self.gait == Gait::Step;
        if walks && "v<>^".find(self.map.tile(world.player)).is_some_and(|arrow| arrow != way) {
            return None;
        }
        let mut seen = BTreeSet::new();
        while !self.is_walled(world.player, way) {
            let (next, mut after) = (around(world.player)[way], world.clone());
            let mut shoved = Vec::new();
            if *cost == 0 && after.crates.contains(&next) && !after.is_shut(next) {
                shoved = self.push(&mut after, next, way)?;
                if !walks {
                    (*world, *pushed) = (after, shoved);
                    break;
                }
            }
            if after.is_solid(next) {
                break;
            }
            let mut ends = vec![next];
            self.enter(&mut after, next).then_some(())?;
            if let Some(twin) = self.twin(next) {
                if after.is_solid(twin) {
                    break;
                }
                self.enter(&mut after, twin).then_some(())?;
                ends.push(twin);
            }
            (*world, *cost) = (after, *cost + 1);
            cells.extend(ends);
            pushed.extend(shoved);
            let tile = self.map.tile(world.player);
            way = turned(tile, way);
            if walks || tile == '_' {
                break;
            } else if !seen.insert((world.clone(), way)) {
                return None;
            }
        }
        *cost = if self.gait == Gait::RollCells { (*cost).max(1) } else { 1 };
        (world != before).then_some(played)
    }

    /// The least cost of each world in reach. `None` if there are more than so many.
    pub fn costs(&self, most: usize) -> Option<BTreeMap<World, u64>> {
        let mut costs = BTreeMap::new();
        let mut pending = BTreeSet::from([(0, self.start.clone())]);
        while let Some((cost, world)) = pending.pop_first() {
            if costs.contains_key(&world) {
                continue;
            }
            let moves =
                (0..4).filter(|_| !self.is_won(&world)).filter_map(|way| self.play(&world, way));
            pending.extend(moves.map(|played| (cost + played.cost, played.world)));
            costs.insert(world, cost);
            (costs.len() <= most).then_some(())?;
        }
        Some(costs)
    }

    pub fn least_cost(&self, costs: &BTreeMap<World, u64>) -> Option<u64> {
        costs.iter().filter(|(world, _)| self.is_won(world)).map(|(_, &cost)| cost).min()
    }

    /// Checks that each move is legal, and that only the last wins. Gives their cost.
    #[allow(dead_code, reason = "only the tests of back ends use it")]
    pub fn replay(&self, moves: &[mazeroll::Direction]) -> u64 {
        let (mut world, mut cost) = (self.start.clone(), 0);
        for &way in moves {
            assert!(!self.is_won(&world));
            let played = self.play(&world, way as usize).expect("a legal move");
            (world, cost) = (played.world, cost + played.cost);
        }
        assert!(self.is_won(&world));
        cost
    }
}

impl World {
    fn is_shut(&self, cell: Cell) -> bool {
        self.doors.contains_key(&cell) || self.gates.get(&cell) == Some(&true)
    }

    fn is_solid(&self, cell: Cell) -> bool {
        self.is_shut(cell) || self.crates.contains(&cell)
    }
}
