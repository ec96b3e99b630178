//! The places that matter in a level of keys and doors, and the walks between them.

use std::cell::RefCell;
use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::error::Result;
use crate::grid::{Direction, Grid, Pos, Prop, Wrap, key_for};
use crate::memory::{self, TryGrow};
use crate::rules::walk;
use crate::search::kernels::props::PropRequest;

/// A bit for each place that is a key, and one for the start.
pub(super) type Keys = u64;

/// The place where play is over.
pub(super) const END: usize = usize::MAX;

/// In reading order. `NONE` is no cell, no place and no distance.
type Cell = u32;
pub(super) const NONE: u32 = u32::MAX;

pub(super) struct Vault<'a> {
    request: &'a PropRequest<'a>,
    /// By cell and direction.
    steps: Vec<[Cell; 4]>,
    /// By cell.
    place_of: Vec<u32>,
    is_goal: Vec<bool>,
    /// The start, the keys that are not yet taken, and then the doors that are still locked.
    places: Vec<Place>,
    /// How many of those are no doors.
    pub stops: usize,
    /// The start, and the keys that are of no use.
    pub held_at_first: Keys,
    distances: RefCell<Distances>,
}

struct Place {
    cell: Cell,
    letter: char,
    /// For a key, those that are no use once it is held. For a door, those that open it.
    keys: Keys,
    /// The places that can be reached without passing another, each with the steps to it.
    links: Vec<(usize, u32)>,
    /// Likewise, the steps to a goal.
    to_end: u32,
}

#[derive(Default)]
struct Distances {
    by_place: Vec<u32>,
    queue: BinaryHeap<Reverse<(u32, u32)>>,
}

fn number(grid: &Grid, pos: Pos) -> Cell {
    (pos.row * grid.cols() + pos.col) as Cell
}

impl<'a> Vault<'a> {
    pub const START: usize = 0;

    pub fn new(request: &'a PropRequest<'a>) -> Result<Self> {
        let (grid, start, changes) =
            (request.ends.grid, request.start.pos(), request.start.state());
        let steps = memory::collect(grid.positions().map(|pos| {
            let mut steps = [NONE; 4];
            if grid.is_open(pos) {
                walk::steps(grid.into(), Wrap::None, pos, |way, to| {
                    steps[way as usize] = number(grid, to)
                });
            }
            steps
        }))?;
        let place = |pos, letter| Place {
            cell: number(grid, pos),
            letter,
            keys: 0,
            links: Vec::new(),
            to_end: NONE,
        };
        let underfoot = grid.prop_set(start).key();
        let is_locked = |door| !changes.opens(door) && key_for(door) != underfoot;
        let mut places = vec![place(start, '\0')];
        places.extend(grid.props().filter_map(|(pos, prop)| match prop {
            Prop::Key(key) if pos != start && !changes.is_taken(pos, key) => Some(place(pos, key)),
            _ => None,
        }));
        let stops = places.len();
        places.extend(grid.props().filter_map(|(pos, prop)| match prop {
            Prop::Door(door) if is_locked(door) => Some(place(pos, key_for(door)?)),
            _ => None,
        }));

        let mut vault = Self {
            request,
            steps,
            place_of: memory::filled(NONE, grid.cells())?,
            is_goal: memory::filled(false, grid.cells())?,
            places,
            stops,
            held_at_first: 1 << Self::START,
            distances: RefCell::default(),
        };
        for &goal in request.ends.goals {
            vault.is_goal[number(grid, goal) as usize] = true;
        }
        // Play never needs the start again, so walks pass over it.
        for (index, place) in vault.places.iter().enumerate().skip(1) {
            vault.place_of[place.cell as usize] = index as u32;
        }
        vault.match_keys()?;
        vault.link_places()?;
        Ok(vault)
    }

    fn keys_of(&self, letter: char) -> Keys {
        (1..self.stops).filter(|&key| self.places[key].letter == letter).map(|key| 1 << key).sum()
    }

    fn all_stops(&self) -> Keys {
        Keys::MAX >> (Keys::BITS as usize - self.stops)
    }

    fn match_keys(&mut self) -> Result<()> {
        let needs_each = self.request.props.needs_every_key;
        let useful = if needs_each { self.all_stops() } else { self.useful_keys()? };
        self.held_at_first |= self.all_stops() & !useful;
        for index in 1..self.places.len() {
            let same = self.keys_of(self.places[index].letter) & useful;
            self.places[index].keys =
                if needs_each && index < self.stops { 1 << index } else { same };
        }
        Ok(())
    }

    /// Those that open a door outside the dead ends where there is neither an end nor such a key.
    fn useful_keys(&self) -> Result<Keys> {
        let mut useful = 0;
        loop {
            let is_stripped = self.strip_dead_ends(useful)?;
            let doors =
                self.places[self.stops..].iter().filter(|it| !is_stripped[it.cell as usize]);
            let more = doors.fold(useful, |keys, door| keys | self.keys_of(door.letter));
            if more == useful {
                return Ok(useful);
            }
            useful = more;
        }
    }

    /// By cell, whether it lies in a dead end that holds no start, no goal and none of these keys.
    fn strip_dead_ends(&self, keys: Keys) -> Result<Vec<bool>> {
        let mut is_stripped = memory::filled(false, self.steps.len())?;
        // With these, a cell that has one way out may have more ways in.
        if self.request.ends.grid.deflectors() > 0 {
            return Ok(is_stripped);
        }
        let is_kept = |cell: usize| {
            let place = self.place_of[cell] as usize;
            let is_key = place < self.stops && keys >> place & 1 != 0;
            is_key || self.is_goal[cell] || cell == self.places[Self::START].cell as usize
        };
        for mut cell in 0..self.steps.len() {
            while !is_stripped[cell] && !is_kept(cell) {
                let is_left = |&next: &Cell| next != NONE && !is_stripped[next as usize];
                let mut exits = self.steps[cell].into_iter().filter(is_left);
                let (only, None) = (exits.next(), exits.next()) else { break };
                is_stripped[cell] = true;
                cell = only.map_or(cell, |next| next as usize);
            }
        }
        Ok(is_stripped)
    }

    fn link_places(&mut self) -> Result<()> {
        let flood = &mut CellFlood::new(self.steps.len())?;
        for index in 0..self.places.len() {
            let (mut links, mut to_end) = (Vec::new(), NONE);
            flood.spread(&self.steps, self.places[index].cell, |cell, steps| {
                let place =
                    Some(self.place_of[cell as usize]).filter(|&it| it != NONE && steps > 0);
                match place {
                    Some(place) => links.push((place as usize, steps)),
                    None if self.is_goal[cell as usize] => to_end = to_end.min(steps),
                    None => {}
                }
                place.is_none()
            })?;
            self.places[index].links = links;
            self.places[index].to_end = if self.request.ends.ends_anywhere { 0 } else { to_end };
        }
        Ok(())
    }

    /// What picking up this key adds to those held.
    pub fn gives(&self, key: usize) -> Keys {
        self.places[key].keys
    }

    fn is_locked(&self, place: usize, held: Keys) -> bool {
        place >= self.stops && self.places[place].keys & held == 0
    }

    /// Shows each place in reach with its distance, the nearest first, and goes on past those for
    /// which `visit` says so.
    #[inline]
    fn spread(&self, from: usize, held: Keys, mut visit: impl FnMut(usize, u32) -> bool) {
        let Distances { by_place, queue } = &mut *self.distances.borrow_mut();
        by_place.clear();
        by_place.resize(self.places.len(), NONE);
        by_place[from] = 0;
        queue.push(Reverse((0, from as u32)));
        while let Some(Reverse((spent, place))) = queue.pop() {
            if spent > by_place[place as usize] || !visit(place as usize, spent) {
                continue;
            }
            for &(next, steps) in &self.places[place as usize].links {
                if spent + steps < by_place[next] && !self.is_locked(next, held) {
                    by_place[next] = spent + steps;
                    queue.push(Reverse((spent + steps, next as u32)));
                }
            }
        }
    }

    /// The walk to each key that is not held, and to the `END` if play may end.
    #[inline]
    pub fn walks(&self, from: usize, held: Keys, mut emit: impl FnMut(usize, u32)) {
        let mut to_end = NONE;
        self.spread(from, held, |place, spent| {
            let is_new = place < self.stops && held >> place & 1 == 0;
            if is_new {
                emit(place, spent);
            } else {
                to_end = to_end.min(spent.saturating_add(self.places[place].to_end));
            }
            !is_new
        });
        let is_done = !self.request.props.needs_every_key || held == self.all_stops();
        if is_done && to_end != NONE {
            emit(END, to_end);
        }
    }

    /// By stop, and last to the end: the steps from this stop if it held every key.
    pub fn distances_from(&self, from: usize) -> Vec<u32> {
        let mut distances = vec![NONE; self.stops + 1];
        self.spread(from, Keys::MAX, |place, spent| {
            let to_end = spent.saturating_add(self.places[place].to_end);
            distances[self.stops] = distances[self.stops].min(to_end);
            if place < self.stops {
                distances[place] = spent;
            }
            true
        });
        distances
    }

    /// The keys without which play cannot end. `None` if it cannot with them all.
    pub fn needed(&self) -> Option<Keys> {
        let wanted = self.all_stops() & !self.held_at_first;
        if !self.can_end_without(0) {
            return None;
        } else if self.request.props.needs_every_key {
            return Some(wanted);
        }
        let keys = (1..self.stops).map(|key| wanted & 1 << key);
        Some(keys.filter(|&key| key != 0 && !self.can_end_without(key)).sum())
    }

    /// It may be too hopeful, as if play could always get back to the start.
    fn can_end_without(&self, missing: Keys) -> bool {
        let mut held = self.held_at_first;
        loop {
            let (before, mut sees_end) = (held, false);
            self.spread(Self::START, before, |place, _| {
                held |= if place < self.stops { 1 << place & !missing } else { 0 };
                sees_end |= self.places[place].to_end != NONE;
                true
            });
            if held == before {
                return sees_end
                    && (!self.request.props.needs_every_key || held == self.all_stops());
            }
        }
    }

    /// Adds the steps of a walk.
    pub fn spell_out(
        &self,
        from: usize,
        held: Keys,
        to: usize,
        moves: &mut Vec<Direction>,
    ) -> Result<()> {
        let is_end = |cell: Cell| match to {
            END => self.request.ends.ends_anywhere || self.is_goal[cell as usize],
            _ => cell == self.places[to].cell,
        };
        let (flood, first) = (&mut CellFlood::new(self.steps.len())?, self.places[from].cell);
        let mut end = None;
        flood.spread(&self.steps, first, |cell, steps| {
            let place = self.place_of[cell as usize];
            let may_enter = steps == 0 || place == NONE || !self.is_locked(place as usize, held);
            end = end.or((may_enter && is_end(cell)).then_some(cell));
            may_enter && end.is_none()
        })?;
        let (mut cell, known) = (end.expect("the search has made this walk"), moves.len());
        while cell != first {
            let before = flood.came_from[cell as usize];
            let way = self.steps[before as usize].iter().position(|&next| next == cell);
            moves.try_push(Direction::ALL[way.expect("a flood goes by steps")])?;
            cell = before;
        }
        moves[known..].reverse();
        Ok(())
    }
}

/// Breadth-first search on cells.
struct CellFlood {
    came_from: Vec<Cell>,
    queue: Vec<(Cell, u32)>,
}

impl CellFlood {
    fn new(cells: usize) -> Result<Self> {
        Ok(Self { came_from: memory::filled(NONE, cells)?, queue: Vec::new() })
    }

    /// Goes on past the cells for which `visit` says so. It is given the steps to each.
    fn spread(
        &mut self,
        steps: &[[Cell; 4]],
        first: Cell,
        mut visit: impl FnMut(Cell, u32) -> bool,
    ) -> Result<()> {
        self.queue.drain(..).for_each(|(cell, _)| self.came_from[cell as usize] = NONE);
        self.came_from[first as usize] = first;
        self.queue.try_push((first, 0))?;
        let mut done = 0;
        while let Some(&(cell, spent)) = self.queue.get(done) {
            done += 1;
            if !visit(cell, spent) {
                continue;
            }
            for next in steps[cell as usize] {
                if next != NONE && self.came_from[next as usize] == NONE {
                    self.came_from[next as usize] = cell;
                    self.queue.try_push((next, spent + 1))?;
                }
            }
        }
        Ok(())
    }
}
