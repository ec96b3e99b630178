//! Whether a hierarchy is quicker on this map than a plain search.
//!
//! Both answer a few questions, and their work is counted. Timing them would make it depend on the
//! machine which of two equal routes is given.

use super::climb::Climber;
use super::hierarchy::Hierarchy;
use crate::error::Result;
use crate::grid::Pos;
use crate::memory;
use crate::rules::{Cost, DynRule, Movement};
use crate::search::call::{Call, Workspace};
use crate::search::request::Request;
use crate::search::switch::prefers;
use crate::space::BuiltIn;

const QUESTIONS: usize = 32;

/// In nanoseconds, roughly: what a query takes in any case, and for each move that it looks at.
const QUERY_TIME: u64 = 1000;
const MOVE_TIME: u64 = 14;

/// Plain searches that have taken so many nanoseconds have shown enough.
const PATIENCE: u64 = 100_000_000;

#[derive(Debug)]
enum Backend {
    Hierarchy,
}

/// `None` if a plain search is the quicker.
pub(super) fn hierarchy<V: Clone, C: Cost>(
    rule: DynRule<Pos, V, C>,
    request: &Request<Pos, V, C>,
) -> Result<Option<Hierarchy>> {
    // Under any other rule, a plain search asks the rule about every state.
    if !BuiltIn::is_on_cells(request.kind) || prefers(Backend::Hierarchy, || false) {
        return Hierarchy::of(rule, request);
    }
    let mut questions = questions(rule, request)?;
    let workspace = &mut Workspace::default();
    let (mut plain, mut asked) = (0, 0);
    for [start, goal] in questions.iter().map(|ends| ends.each_ref().map(std::slice::from_ref)) {
        if plain < PATIENCE {
            plain += workspace.ask_of_all(
                rule,
                &Request { starts: start, goals: goal, ..*request },
                Call::time,
            )?;
            asked += 1;
        }
    }
    questions.truncate(asked);
    let mut time = QUERY_TIME * asked as u64;
    if plain <= 2 * time {
        return Ok(None);
    }
    let Some(hierarchy) = Hierarchy::of(rule, request)? else { return Ok(None) };
    let mut climber = Climber::default();
    for [start, goal] in questions {
        climber.search(&hierarchy, hierarchy.rank(start), hierarchy.rank(goal))?;
        time += climber.work * MOVE_TIME;
    }
    Ok((time < plain).then_some(hierarchy))
}

/// Starts and goals from all over the map. Each goal is where some move ends.
fn questions<V: Clone, C: Cost>(
    rule: DynRule<Pos, V, C>,
    request: &Request<Pos, V, C>,
) -> Result<Vec<[Pos; 2]>> {
    let cells = request.open_cells().count() as u64;
    // Multiples of these two fractions of 2³² spread evenly over the square of all pairs.
    let share =
        |index: usize, step: u32| (u64::from(step.wrapping_mul(index as u32 + 1)) * cells) >> 32;
    let mut wanted = Vec::from_iter(
        (0..2 * QUESTIONS).map(|it| (share(it / 2, [0xc13f_a9a9, 0x91e1_0da5][it % 2]), it)),
    );
    wanted.sort_unstable();
    let mut ends = [[Pos::default(); 2]; QUESTIONS];
    let mut wanted = wanted.into_iter().peekable();
    for (number, cell) in (0..).zip(request.open_cells()) {
        while let Some((_, index)) = wanted.next_if(|&(it, _)| it == number) {
            ends[index / 2][index % 2] = cell;
        }
    }
    memory::collect(ends.into_iter().filter(|_| cells > 0).map(|[start, near]| {
        let mut goal = near;
        rule.moves(request.grid, &near, |_, to, _| goal = to);
        [start, goal]
    }))
}
