//! The start, the goals and named marks.

use std::collections::{BTreeMap, BTreeSet};

use super::{Grid, Pos, PropSet};
use crate::error::{Error, ErrorKind, Result, steers_text};

#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Marks {
    start: Option<Pos>,
    goals: BTreeSet<Pos>,
    named: BTreeMap<Pos, char>,
    /// With no empty set.
    pub props: BTreeMap<Pos, PropSet>,
}

/// Marks lie on top of tiles and never change them. A setter returns
/// [`OutOfBounds`](ErrorKind::OutOfBounds) for a position outside the grid.
impl Grid {
    /// The marked start.
    pub fn start(&self) -> Option<Pos> {
        self.marks.start
    }

    /// Moves the start mark to `pos`. [`Query::new`](crate::Query::new) sets off from there.
    pub fn set_start(&mut self, pos: impl Into<Pos>) -> Result<()> {
        self.marks.start = Some(self.inside("start", pos.into())?);
        Ok(())
    }

    /// Removes the start mark.
    pub fn clear_start(&mut self) {
        self.marks.start = None;
    }

    /// The marked goals, in reading order.
    pub fn goals(&self) -> impl ExactSizeIterator<Item = Pos> + Clone {
        self.marks.goals.iter().copied()
    }

    /// Whether `pos` is marked as a goal.
    pub fn is_goal(&self, pos: impl Into<Pos>) -> bool {
        self.marks.goals.contains(&pos.into())
    }

    /// Marks or unmarks `pos` as a goal. Other goals stay.
    pub fn set_goal(&mut self, pos: impl Into<Pos>, goal: bool) -> Result<()> {
        let pos = self.inside("goal", pos.into())?;
        if goal {
            self.marks.goals.insert(pos);
        } else {
            self.marks.goals.remove(&pos);
        }
        Ok(())
    }

    /// The name of the mark on `pos`: a piece, a coin or whatever a rule makes of it.
    pub fn mark(&self, pos: impl Into<Pos>) -> Option<char> {
        self.marks.named.get(&pos.into()).copied()
    }

    /// Every position that has a named mark, in reading order.
    pub fn marked(&self) -> impl ExactSizeIterator<Item = Pos> + Clone {
        self.marks.named.keys().copied()
    }

    /// The first position, in reading order, whose mark is `name`.
    pub fn find_mark(&self, name: char) -> Option<Pos> {
        self.marks.named.iter().find(|&(_, &mark)| mark == name).map(|(&pos, _)| pos)
    }

    /// Puts a named mark on `pos`, or removes it with `None`.
    /// [`Pieces::marked`](crate::Pieces::marked) and [`Collect::marked`](crate::Collect::marked)
    /// find their pieces and cells by these.
    pub fn set_mark(&mut self, pos: impl Into<Pos>, name: Option<char>) -> Result<()> {
        let pos = self.inside("mark", pos.into())?;
        self.note_edit(pos);
        match name {
            Some(name) => self.marks.named.insert(pos, name),
            None => self.marks.named.remove(&pos),
        };
        Ok(())
    }

    pub(crate) fn required_start(&self) -> Result<Pos> {
        self.start().ok_or_else(|| {
            Error::new(ErrorKind::MissingStart, "the grid has no start mark (`S` or `M`)")
        })
    }

    pub(crate) fn required_goals(&self) -> Result<impl ExactSizeIterator<Item = Pos> + Clone> {
        if self.marks.goals.is_empty() {
            let cause = "the grid has no goal mark (`G`, `F` or `*`)";
            return Err(Error::new(ErrorKind::MissingGoal, cause));
        }
        Ok(self.goals())
    }
}

/// Users' text must not steer a terminal, reorder a line or break XML.
pub(crate) fn printable(character: char) -> char {
    if steers_text(character) { char::REPLACEMENT_CHARACTER } else { character }
}
