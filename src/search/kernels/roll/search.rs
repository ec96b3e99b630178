//! The roll kernel's loop.

use super::ball::{Ball, Chart};
use super::guides::{ByAim, ByCells, ByMoves, Guide};
use crate::error::Result;
use crate::grid::{Axis, Pos};
use crate::memory;
use crate::rules::Minimize;
use crate::rules::spec::Kind;
use crate::search::meter::Meter;
use crate::search::task::Task;
use crate::search::trail::{Found, Trail};
use crate::space::scratch::{Buckets, Offer, Seen};
use crate::space::{Abort, Attempt, Ice, Numbering, Rest, Rolls};

#[derive(Clone, Default)]
pub(crate) struct Roller {
    done: Seen,
    queue: Buckets<Ball>,
    /// Its nodes are the balls' bits, in rows or in columns.
    trail: Trail,
}

impl Roller {
    pub(in crate::search) fn search(
        &mut self,
        task: &Task,
        rolls: &mut Rolls,
        meter: &mut Meter,
    ) -> Attempt<Found> {
        let Kind::Roll(minimize) = task.kind else { return Err(Abort::Declined) };
        let grid = task.grid;
        self.done.reset(grid.walls(Axis::Horizontal).bits(), task.span())?;
        self.queue.reset(Ice::LONGEST.min(grid.rows().max(grid.cols())))?;
        self.trail.clear();
        rolls.forget();

        // Even one pair of portals would spoil the count of cells rolled away from the goal.
        let is_simple = task.test.is_none() && (minimize == Minimize::Moves || !grid.has_portals());
        let chart = Chart::new(grid, task.goals.first().copied().unwrap_or_default());
        let mut search = Search { memory: self, task, chart, rolls, meter };
        let (cost, last) = match (task.starts, task.goals, minimize) {
            (&[start], &[goal], Minimize::Cells) if is_simple => {
                search.on_any_ice(ByCells { manhattan: start.manhattan(goal) as u64 })
            }
            (_, [_], Minimize::Moves) if is_simple => search.on_any_ice(ByMoves),
            _ => search.on_any_ice(ByAim { aim: &task.aim(), chart: &chart, minimize }),
        }?;
        let nodes = if task.wants_route { self.stops(task, last)? } else { Vec::new() };
        Ok(Found { cost, nodes })
    }

    /// The stops up to a step of the trail, numbered by rows.
    fn stops(&self, task: &Task, last: u32) -> Result<Vec<u32>> {
        let [by_row, by_col] = Axis::BOTH.map(|axis| Numbering::along(task.grid, axis));
        let first_in_column = by_col.node(Pos::new(0, 0));
        let in_row = |bit| {
            if bit < first_in_column { bit } else { by_row.node(by_col.pos(bit).transposed()) }
        };
        let mut stops = memory::collect(self.trail.chain(last)?.into_iter().map(in_row))?;
        // On a stop tile, a ball changes its axis without moving.
        stops.dedup();
        Ok(stops)
    }
}

struct Search<'a, 'm> {
    memory: &'a mut Roller,
    task: &'a Task<'a>,
    chart: Chart,
    rolls: &'a mut Rolls,
    meter: &'a mut Meter<'m>,
}

impl Search<'_, '_> {
    /// The goal's cost, and its step in the trail.
    fn on_any_ice(&mut self, guide: impl Guide) -> Attempt<(u64, u32)> {
        for &start in self.task.starts {
            for axis in Axis::BOTH {
                let ball = self.chart.ball(start, axis, Trail::START);
                self.memory.queue.push(guide.first_level(ball), ball)?;
            }
        }
        if Ice::new(self.task.grid).is_plain() {
            self.run::<true, _>(guide)
        } else {
            self.run::<false, _>(guide)
        }
    }

    #[inline(never)]
    fn run<const PLAIN: bool, G: Guide>(&mut self, guide: G) -> Attempt<(u64, u32)> {
        let Self { task, chart, .. } = *self;
        let ice = Ice::new(task.grid);
        let ice = if PLAIN { ice.known_plain() } else { ice };
        let Roller { done, queue, trail } = &mut *self.memory;
        while let Some(first) = queue.pop()? {
            let level = queue.level();
            if guide.cost(level) > task.ceiling {
                break;
            }
            let mut next = Some(first);
            while let Some(ball) = next {
                next = queue.pop_from_list();
                if !done.claim(ball.cell)? {
                    continue;
                }
                let step = if task.wants_route { trail.push(ball.cell, ball.parent)? } else { 0 };
                if guide.is_goal(ball) {
                    return Ok((guide.cost(level), step));
                }
                self.meter.spend(1)?;

                if ice.is_stop(ball.cell as usize) {
                    queue.push(level, chart.turned(ball, ball.along, step))?;
                }
                let Some(reach) = ice.reach(ball.cell as usize) else {
                    follow(task, &chart, self.rolls, queue, guide, Ball { parent: step, ..ball })?;
                    continue;
                };
                let high = chart.turned(ball, ball.along + reach.up as i32, step);
                let low = chart.turned(ball, ball.along - reach.down as i32, step);
                let is_high_new = (reach.up != 0) & !done.has(high.cell);
                let is_low_new = (reach.down != 0) & !done.has(low.cell);
                let high_rise = guide.straight_rise(ball, high, true);
                let low_rise = guide.straight_rise(ball, low, false);
                if G::RISES_FAR {
                    queue.push_if(is_high_new, level + high_rise, high)?;
                    queue.push_if(is_low_new, level + low_rise, low)?;
                } else {
                    queue.offer([
                        Offer { is_wanted: is_high_new, rise: high_rise as u32, item: high },
                        Offer { is_wanted: is_low_new, rise: low_rise as u32, item: low },
                    ])?;
                }
            }
        }
        Err(Abort::NoRoute)
    }
}

/// Makes a ball's two rolls by the plain rule. Its `parent` is its own step in the trail.
#[inline(never)]
fn follow(
    task: &Task,
    chart: &Chart,
    rolls: &mut Rolls,
    queue: &mut Buckets<Ball>,
    guide: impl Guide,
    ball: Ball,
) -> Result<()> {
    for direction in chart.axis(ball).directions() {
        if let Some(Rest { pos, cells }) = rolls.follow(task.grid, chart.pos(ball), direction)? {
            for axis in Axis::BOTH {
                let next = chart.ball(pos, axis, ball.parent);
                queue.push(queue.level() + guide.rise(ball, next, cells), next)?;
            }
        }
    }
    Ok(())
}
