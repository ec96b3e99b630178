//! A route played out in time: when each thing moves, appears and goes.
//!
//! The route is known to be legal, so this only shows what its cells have done to the props.

use std::collections::BTreeMap;

use super::movers::Movers;
use super::symbol::Symbol;
use crate::error::Result;
use crate::grid::{Grid, Pos, Prop, Tile, Track, Wrap, key_for};
use crate::memory::TryGrow;

/// The times that things take, in seconds.
const CELL: f64 = 0.11;
const LONE_STEP: f64 = 0.2;
const REST: f64 = 0.25;
const OPENING: f64 = 0.8;
const ENDING: f64 = 1.8;

#[derive(Clone, Default)]
pub(super) struct Cue {
    pub is_hidden_at_first: bool,
    /// The times at which it goes or comes.
    pub blinks: Vec<f64>,
    /// Where it is at each of these times. It glides from one to the next.
    pub stops: Vec<(f64, Pos)>,
}

/// Something that the film changes, by the cell where it begins.
type Actor = (Pos, Symbol);

pub(super) struct Film {
    pub seconds: f64,
    cues: BTreeMap<Actor, Cue>,
    /// By mover.
    actors: Vec<Actor>,
    wrap: Wrap,
}

impl Film {
    pub fn of(grid: &Grid, wrap: Wrap, track: &Track, movers: &Movers) -> Result<Self> {
        let actors = movers.all.iter().map(|mover| {
            let symbol = match mover.crate_number {
                Some(_) => Symbol::Prop(Prop::Crate),
                None if grid.start() == Some(mover.start) => Symbol::Start,
                None if grid.mark(mover.start).is_some() => Symbol::Mark,
                None => Symbol::Start,
            };
            (mover.start, symbol)
        });
        let mut film =
            Self { seconds: OPENING, cues: BTreeMap::new(), actors: actors.collect(), wrap };
        for (index, &end) in track.move_ends.iter().enumerate() {
            let (own, pushed) = (&track.cells[track.move_start(index)..=end], track.pushed(index));
            let is_step = own.len().max(pushed.len()) <= 2;
            let pace = if is_step { LONE_STEP } else { CELL };
            let times = film.glide(grid, movers.of_move(index), own, pace)?;
            let mut done = times[times.len() - 1];
            for (step, &time) in own.windows(2).zip(&times[1..]).filter(|_| grid.has_props()) {
                film.enter(grid, [step[0], step[1]], time)?;
            }
            if let Some(mover) = movers.pushed_by(track, index) {
                let times = film.glide(grid, mover, pushed, pace)?;
                done = done.max(times[times.len() - 1]);
                film.fill(grid, mover, pushed[pushed.len() - 1], done)?;
            }
            film.seconds = done + if is_step { 0.0 } else { REST };
        }
        film.seconds += ENDING;
        Ok(film)
    }

    pub fn cue(&self, actor: Actor) -> Option<&Cue> {
        self.cues.get(&actor)
    }

    /// What the grid does not have, but comes into sight later.
    pub fn latecomers(&self) -> impl Iterator<Item = Actor> {
        self.cues.iter().filter(|(_, cue)| cue.is_hidden_at_first).map(|(&actor, _)| actor)
    }

    /// Sets a mover off now, and gives the time at which it is on each cell.
    fn glide(&mut self, grid: &Grid, mover: usize, cells: &[Pos], pace: f64) -> Result<Vec<f64>> {
        let cue = self.cues.entry(self.actors[mover]).or_default();
        let mut times = Vec::new();
        let (mut time, mut has_jumped) = (self.seconds, true);
        for (index, &cell) in cells.iter().enumerate() {
            has_jumped =
                index == 0 || !has_jumped && grid.tile(cells[index - 1]) == Tile::Portal(cell);
            time += if has_jumped { 0.0 } else { pace };
            // It waits at an edge that wraps, and is then on the other side at once.
            if !has_jumped && self.wrap.lies_between(grid, [cells[index - 1], cell]) {
                cue.stops.try_push((time, cells[index - 1]))?;
            }
            cue.stops.try_push((time, cell))?;
            times.try_push(time)?;
        }
        Ok(times)
    }

    fn is_shown(&self, actor: Actor, at_first: bool) -> bool {
        self.cue(actor)
            .map_or(at_first, |cue| cue.is_hidden_at_first == (cue.blinks.len() % 2 == 1))
    }

    /// For something that the grid has `at_first`, or has not.
    fn show(&mut self, actor: Actor, at_first: bool, is_shown: bool, time: f64) -> Result<()> {
        if self.is_shown(actor, at_first) == is_shown {
            return Ok(());
        }
        let new = || Cue { is_hidden_at_first: !at_first, ..Cue::default() };
        self.cues.entry(actor).or_insert_with(new).blinks.try_push(time)
    }

    fn enter(&mut self, grid: &Grid, [from, to]: [Pos; 2], time: f64) -> Result<()> {
        let crack = (from, Symbol::Prop(Prop::Crack));
        if grid.prop_set(from).has(Prop::Crack) && self.is_shown(crack, true) {
            self.show(crack, true, false, time)?;
            self.show((from, Symbol::Pit), false, true, time)?;
        }
        for (pos, key) in
            [from, to].into_iter().filter_map(|it| Some((it, grid.prop_set(it).key()?)))
        {
            self.show((pos, Symbol::Prop(Prop::Key(key))), true, false, time)?;
            let is_opened = |prop| matches!(prop, Prop::Door(door) if key_for(door) == Some(key));
            for (pos, door) in grid.props().filter(|&(_, prop)| is_opened(prop)) {
                self.show((pos, Symbol::Prop(door)), true, false, time)?;
            }
        }
        if grid.prop_set(to).has(Prop::Switch) {
            const GATES: [Prop; 2] = [Prop::Gate, Prop::OpenGate];
            for (pos, drawn) in grid.props().filter(|(_, prop)| GATES.contains(prop)) {
                for gate in GATES {
                    let (actor, at_first) = ((pos, Symbol::Prop(gate)), gate == drawn);
                    self.show(actor, at_first, !self.is_shown(actor, at_first), time)?;
                }
            }
        }
        Ok(())
    }

    /// A crate that has come to rest in a pit goes with it.
    fn fill(&mut self, grid: &Grid, mover: usize, cell: Pos, time: f64) -> Result<()> {
        let (pit, at_first) = ((cell, Symbol::Pit), grid.tile(cell) == Tile::Pit);
        if self.is_shown(pit, at_first) {
            self.show(pit, at_first, false, time)?;
            self.show(self.actors[mover], true, false, time)?;
        }
        Ok(())
    }
}
