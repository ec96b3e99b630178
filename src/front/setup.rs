//! How a maze is to be played.

use serde::{Deserialize, Serialize};

use super::{Named, invalid};
use crate::error::{Error, ErrorKind, Result};
use crate::grid::{Grid, Pos};
use crate::rules::{CornerCutting, Minimize};

pub(super) const LEGEND_HINT: &str = "name the characters that are marks in `legend`";

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum RuleName {
    Roll,
    Step,
    Step8,
    Pieces,
}

/// The cells to collect.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Targets {
    Marks,
    All,
}

/// What a generator makes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum LevelKind {
    Maze,
    Ice,
    Pieces,
}

impl LevelKind {
    /// The name of a generated level.
    pub fn id(self, seed: u64, index: u64) -> String {
        format!("{}-{seed}-{index:05}", self.name())
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Setup {
    /// Without one, the usual rule of the maze's dialect.
    pub rule: Option<RuleName>,
    pub minimize: Minimize,
    /// In place of the marked one.
    pub start: Option<Pos>,
    /// In place of the marked ones, if there are any here.
    pub goals: Vec<Pos>,
    pub goal_stops: bool,
    pub corner_cutting: Option<CornerCutting>,
    pub unit_size: Option<usize>,
    pub collect: Option<Targets>,
    pub piece_goals: Vec<(char, Pos)>,
    pub state_limit: Option<usize>,
    pub alphabetical: bool,
}

impl Setup {
    /// The play for which the generator's conditions hold.
    pub fn for_kind(kind: LevelKind) -> Self {
        let (rule, minimize) = match kind {
            LevelKind::Maze => (RuleName::Step, Minimize::Cells),
            LevelKind::Ice => (RuleName::Roll, Minimize::Moves),
            LevelKind::Pieces => (RuleName::Pieces, Minimize::Moves),
        };
        Self { rule: Some(rule), minimize, ..Self::default() }
    }

    pub fn has_pieces(&self) -> bool {
        self.rule == Some(RuleName::Pieces)
    }

    /// Whether the rule is made from the maze's own marks or cells.
    pub fn is_puzzle(&self) -> bool {
        self.has_pieces() || self.collect.is_some()
    }

    /// Whether play changes the maze's start or goals.
    pub fn edits_ends(&self) -> bool {
        self.start.is_some() || !self.goals.is_empty() || self.goal_stops
    }

    pub(super) fn needs_named_marks(&self) -> bool {
        self.has_pieces() || self.collect == Some(Targets::Marks)
    }

    /// Refuses an option that the rule has no use for.
    pub(super) fn check_options_apply(&self, rule: RuleName, has_weights: bool) -> Result<()> {
        use RuleName::{Pieces, Roll, Step, Step8};
        let options: [(_, _, &[RuleName]); 6] = [
            ("corner_cutting", self.corner_cutting.is_some(), &[Step8]),
            ("weights", has_weights, &[Step, Step8]),
            ("unit_size", self.unit_size.is_some(), &[Step, Step8]),
            ("collect", self.collect.is_some(), &[Roll, Step]),
            ("piece_goals", !self.piece_goals.is_empty(), &[Pieces]),
            ("start", self.start.is_some(), &[Roll, Step, Step8]),
        ];
        let misplaced =
            options.iter().find(|(_, is_given, rules)| *is_given && !rules.contains(&rule));
        if let Some((option, _, rules)) = misplaced {
            let rules = Vec::from_iter(rules.iter().map(|rule| rule.name())).join(" or ");
            let origin = if self.rule.is_none() { ", the usual one for this file" } else { "" };
            let rule = rule.name();
            return Err(invalid(format!(
                "`{option}` does not apply to the rule {rule}{origin}; give `rule` {rules}"
            )));
        }
        if self.collect.is_some() && (has_weights || self.unit_size.is_some()) {
            return Err(invalid("`collect` does not go with `weights` or `unit_size`"));
        }
        Ok(())
    }

    /// Refuses a grid that lacks what play begins or ends with.
    pub(super) fn check_marks(&self, grid: &Grid) -> Result<()> {
        let needs_goal = self.collect.is_none() && self.piece_goals.is_empty();
        let missing = |end| {
            let border = if self.is_puzzle() { "" } else { ", and the border does not show one" };
            format!("no {end} is marked{border}; give `{end}`")
        };
        let (kind, cause) = if self.needs_named_marks() && grid.marked().len() == 0 {
            let what = if self.has_pieces() { "no pieces" } else { "no marks to collect" };
            (ErrorKind::InvalidOption, format!("there are {what}; {LEGEND_HINT}"))
        } else if let Some(start) = grid.start().filter(|_| self.has_pieces()) {
            let cause =
                format!("the start at {start} is no piece; make its letter a mark with a legend");
            (ErrorKind::InvalidOption, cause)
        } else if grid.start().is_none() && !self.has_pieces() {
            (ErrorKind::MissingStart, missing("start"))
        } else if grid.goals().len() == 0 && needs_goal {
            (ErrorKind::MissingGoal, missing("goal"))
        } else {
            return Ok(());
        };
        Err(Error::new(kind, cause))
    }
}
