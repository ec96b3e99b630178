//! Which rule plays a level, and which options go with it.

use super::values::Weighing;
use super::{Options, Rule, Targets};
use crate::error::{Error, ErrorKind, Result};
use crate::formats::AnswerForm;
use crate::grid::{Grid, Prop, Wrap};
use crate::option_name::{OptionGroup, OptionName};
use crate::rules::{CornerCutting, Minimize};

const ON_SQUARES: &[Rule] = &[Rule::Step, Rule::Step8];
const WALKERS: &[Rule] = &[Rule::Step, Rule::Step8, Rule::Hex];

/// The options that give a walker a heading.
const TURNS: [OptionName; 4] =
    [OptionName::TurnCost, OptionName::Facing, OptionName::MinRun, OptionName::MaxRun];

/// The options that by themselves choose a rule.
const TELLING: [OptionName; 9] = {
    use OptionName::{CornerCutting, HexLayout, PieceGoal, UnitSize, Weights};
    let [a, b, c, d] = TURNS;
    [HexLayout, CornerCutting, Weights, UnitSize, PieceGoal, a, b, c, d]
};

impl Options {
    /// The rules that have a use for this option's value, if not all do.
    fn rules_for(&self, option: OptionName) -> Option<&'static [Rule]> {
        let (is_on, rules): (_, &[Rule]) = match option {
            OptionName::CornerCutting => (self.corner_cutting.is_some(), &[Rule::Step8]),
            OptionName::Weights => {
                (self.weights.as_ref().is_some_and(|it| *it != Weighing::Off), WALKERS)
            }
            OptionName::UnitSize => (self.unit_size.is_some_and(|size| size != 1), ON_SQUARES),
            OptionName::HexLayout => (self.hex_layout.is_some(), &[Rule::Hex]),
            OptionName::Wrap => (self.wraps(), &[Rule::Roll, Rule::Step, Rule::Step8]),
            OptionName::TurnCost => (self.turn_cost > Some(0), &[Rule::Step]),
            OptionName::Facing => (self.facing.flatten().is_some(), &[Rule::Step]),
            OptionName::MinRun => (self.min_run > Some(1), &[Rule::Step]),
            OptionName::MaxRun => (self.max_run.flatten().is_some(), &[Rule::Step]),
            OptionName::Collect => (self.collects(), &[Rule::Roll, Rule::Step]),
            OptionName::PieceGoal => {
                (self.piece_goals.iter().flatten().next().is_some(), &[Rule::Pieces])
            }
            OptionName::Start => {
                (self.start.is_some(), &[Rule::Roll, Rule::Step, Rule::Step8, Rule::Hex])
            }
            _ => return None,
        };
        is_on.then_some(rules)
    }

    /// These options, and for the rest those of `lower`.
    pub(super) fn over(&self, lower: &Self) -> Self {
        let mut merged = self.or(lower);
        if self.rule.is_none() {
            // An option that only a walker takes counts before a rule that is named further down.
            // But nobody asks for diagonals by forbidding them.
            let cuts_no_corners = self.corner_cutting == Some(CornerCutting::Never);
            let tells =
                |&option: &OptionName| option != OptionName::CornerCutting || !cuts_no_corners;
            let mut needs =
                TELLING.into_iter().filter(tells).filter_map(|option| self.rules_for(option));
            merged.rule.take_if(|rule| needs.any(|rules| !rules.contains(rule)));
        } else if self.rule != Some(Rule::Step8) {
            // Without diagonals, the level's own word on them means nothing.
            merged.corner_cutting = self.corner_cutting;
        }
        if self.rule.is_some_and(|rule| rule != Rule::Hex) {
            merged.hex_layout = self.hex_layout;
        }
        if let (Some(Weighing::Numbers), Some(Weighing::Table { .. })) =
            (&self.weights, &lower.weights)
        {
            merged.weights.clone_from(&lower.weights);
        }
        if let (Some(upper), Some(lower)) = (&self.legend, &lower.legend) {
            merged.legend = Some([&lower[..], upper].concat());
        }
        if self.solid_ids.is_some() || self.empty_ids.is_some() {
            merged.solid_ids.clone_from(&self.solid_ids);
            merged.empty_ids.clone_from(&self.empty_ids);
        }
        merged
    }

    /// The rule that is named, or else the plainest that takes an option which not all do.
    pub(super) fn chosen_rule(&self) -> Option<Rule> {
        let implied = || TELLING.into_iter().find_map(|option| Some(self.rules_for(option)?[0]));
        // These say so even with the value that changes nothing.
        let is_walked =
            self.unit_size.is_some() || self.turn_cost.is_some() || self.min_run.is_some();
        self.rule.or_else(implied).or(is_walked.then_some(Rule::Step))
    }

    /// Whether something here would mean nothing to a walker.
    pub(super) fn shows_ice(&self, grid: &Grid) -> bool {
        grid.stop_plane().is_some()
            || grid.has_mirrors()
            || self.goal_stops == Some(true)
            || self.minimize == Some(Minimize::Moves)
    }

    fn collects(&self) -> bool {
        self.collect.is_some_and(|targets| targets != Targets::None)
    }

    pub(super) fn wraps(&self) -> bool {
        self.wrap.is_some_and(|wrap| wrap != Wrap::None)
    }

    /// The first option that gives a walker a heading.
    pub(super) fn turning(&self) -> Option<OptionName> {
        TURNS.into_iter().find(|&option| self.rules_for(option).is_some())
    }

    pub(super) fn has_pieces(&self) -> bool {
        self.chosen_rule() == Some(Rule::Pieces)
    }

    pub(super) fn is_puzzle(&self) -> bool {
        self.has_pieces() || self.collects()
    }

    pub(super) fn needs_named_marks(&self) -> bool {
        self.has_pieces() || self.collect == Some(Targets::Marks)
    }

    /// Without what has gone into the grid, and in one form for each way of playing.
    pub(super) fn kept_by_a_level(self) -> Self {
        let mut piece_goals = self.piece_goals.filter(|goals| !goals.is_empty());
        piece_goals.iter_mut().for_each(|goals| goals.sort_unstable());
        let has_diagonals = self.rule == Some(Rule::Step8);
        let kept = Self {
            minimize: self.minimize.filter(|&it| it != Minimize::Cells),
            start: None,
            goals: None,
            goal_stops: self.goal_stops.filter(|&is_on| is_on),
            weights: self.weights.filter(|it| matches!(it, Weighing::Table { .. })),
            corner_cutting: self
                .corner_cutting
                .filter(|&it| it != CornerCutting::Never || !has_diagonals),
            unit_size: self.unit_size.filter(|&size| size != 1),
            wrap: self.wrap.filter(|&it| it != Wrap::None),
            turn_cost: self.turn_cost.filter(|&cost| cost > 0),
            facing: self.facing.filter(Option::is_some),
            min_run: self.min_run.filter(|&cells| cells > 1),
            max_run: self.max_run.filter(Option::is_some),
            collect: self.collect.filter(|&it| it != Targets::None),
            piece_goals,
            alphabetical: self.alphabetical.filter(|&is_on| is_on),
            ..self
        };
        kept.without(OptionGroup::Reading)
    }

    /// Refuses values that no level could take.
    pub(super) fn check_values(&self) -> Result<()> {
        use OptionName::{Actions, EmptyIds, FirstAction, Goal, PieceGoal, SolidIds, UnitSize};
        let goals = self.piece_goals.as_deref().unwrap_or_default();
        let is_repeated = |&index: &usize| goals[..index].iter().any(|it| it.0 == goals[index].0);
        Err(if self.unit_size == Some(0) {
            Error::about(UnitSize, " must be at least 1")
        } else if self.max_run == Some(Some(0)) {
            Error::about(OptionName::MaxRun, " must be at least 1, or none")
        } else if self.max_run.flatten().is_some_and(|most| Some(most) < self.min_run) {
            Error::about(OptionName::MaxRun, " must be at least ").naming(OptionName::MinRun)
        } else if self.goals.as_ref().is_some_and(Vec::is_empty) {
            Error::about(Goal, " must name a cell")
        } else if self.solid_ids.is_some() && self.empty_ids.is_some() {
            Error::about(SolidIds, " does not go with ").naming(EmptyIds)
        } else if self.first_action.is_some() && self.actions.is_none() {
            Error::about(FirstAction, " needs ").naming(Actions)
        } else if self.first_action > Some(9) {
            Error::about(FirstAction, " must be one digit")
        } else if let Some(index) = (0..goals.len()).find(is_repeated) {
            let name = goals[index].0;
            Error::about(PieceGoal, &format!(" names {name:?}, so it can have no other goal"))
        } else {
            return Ok(());
        })
    }

    /// Refuses the option if the rule has no use for it.
    pub(super) fn check_applies(&self, option: OptionName) -> Result<()> {
        match (self.rule, self.rules_for(option)) {
            (Some(rule), Some(rules)) if !rules.contains(&rule) => {
                let rules = Vec::from_iter(rules.iter().map(Rule::to_string)).join(" or ");
                let error =
                    Error::about(option, &format!(" does not apply to the rule {rule}; give "));
                Err(error.naming(OptionName::Rule).then(&format!(" {rules}")))
            }
            _ => Ok(()),
        }
    }

    /// The rule, if there is one and every option goes with it.
    pub(super) fn checked_rule(&self) -> Result<Rule> {
        let rule = self.rule.ok_or_else(|| {
            let cause = "nothing says whether this level is rolled or walked; give ";
            let error = Error::new(ErrorKind::Ambiguous, cause).naming(OptionName::Rule);
            error.then(" roll for a ball that slides, or step for a cell at a time")
        })?;
        TELLING
            .into_iter()
            .chain([OptionName::Collect, OptionName::Wrap])
            .try_for_each(|it| self.check_applies(it))?;
        if rule == Rule::Hex && self.hex_layout.is_none() {
            let cause = "nothing says how these hexagons lie; give ";
            let error = Error::new(ErrorKind::Ambiguous, cause).naming(OptionName::HexLayout);
            return Err(error.then(" odd-r, even-r, odd-q or even-q"));
        }
        self.check_rivals().map(|()| rule)
    }

    /// Refuses two options that no rule has together.
    fn check_rivals(&self) -> Result<()> {
        use OptionName::{Collect, Minimize, UnitSize, Weights, Wrap};
        let rivals: [(_, &[_]); 3] = [
            (self.turning(), &[Collect, Minimize, UnitSize, Wrap]),
            (self.collects().then_some(Collect), &[Weights, UnitSize]),
            (self.wraps().then_some(Wrap), &[UnitSize]),
        ];
        for (option, rivals) in rivals {
            if let Some((option, &rival)) = option.zip(rivals.iter().find(|&&it| self.has(it))) {
                return Err(Error::about(option, " does not go with ").naming(rival));
            }
        }
        Ok(())
    }

    /// Refuses what does not go with the grid's props, or needs some that it lacks.
    pub(super) fn check_props(&self, grid: &Grid) -> Result<()> {
        let has_key = grid.props().any(|(_, prop)| matches!(prop, Prop::Key(_)));
        if self.collect == Some(Targets::Keys) && !has_key {
            let cause = "there are no keys to collect; name the characters that are keys, as in ";
            let error = Error::new(ErrorKind::InvalidOption, cause).naming(OptionName::Legend);
            return Err(error.then(" abc=key"));
        }
        let Some((pos, prop)) = grid.props().next() else { return Ok(()) };
        let (option, value) = match (self.rule, self.collect) {
            _ if self.weights.is_some() => (OptionName::Weights, String::new()),
            _ if self.unit_size.is_some() => (OptionName::UnitSize, String::new()),
            _ if self.wraps() => (OptionName::Wrap, String::new()),
            (Some(rule @ (Rule::Step8 | Rule::Hex | Rule::Pieces)), _) => {
                (OptionName::Rule, format!(" {rule}"))
            }
            (_, Some(it @ (Targets::Marks | Targets::All))) => {
                (OptionName::Collect, format!(" {it}"))
            }
            _ => match self.turning() {
                Some(option) => (option, String::new()),
                None => return Ok(()),
            },
        };
        let rest = format!(
            "{value} does not go with props, such as the {prop} at {pos}; they are for one player \
             who rolls or steps on plain squares"
        );
        Err(Error::about(option, &rest))
    }

    /// Refuses a kind of answer that could not show a route under the rule.
    pub(super) fn check_answer_form(&self) -> Result<()> {
        use OptionName::{Actions, FirstHeading, Wasd};
        let rule = self.checked_rule()?;
        let form = self.answer_form.unwrap_or_default();
        let about = |cause: &str| Error::about(OptionName::AnswerForm, &format!(" {form} {cause}"));
        let facing = self.facing.flatten();
        let is_plain = !self.wraps() && self.turning().is_none();
        let is_walked =
            ON_SQUARES.contains(&rule) && is_plain && !self.collects() && self.unit_size.is_none();
        let names_sides = [(Wasd, self.wasd == Some(true)), (Actions, self.actions.is_some())];
        let rival = names_sides.into_iter().find(|&(_, is_on)| is_on && form.has_heading());
        Err(if form == AnswerForm::Drawing && !is_walked {
            about(
                "shows only the walk of a unit of one cell on plain squares, with nothing to collect and no limit or cost on turns",
            )
        } else if form == AnswerForm::Cells && rule == Rule::Pieces {
            about("cannot say which piece moves")
        } else if form.has_heading() && matches!(rule, Rule::Step8 | Rule::Hex | Rule::Pieces) {
            about(&format!("does not apply to the rule {rule}"))
        } else if form.has_heading() && self.first_heading.or(facing).is_none() {
            about("needs ").naming(FirstHeading)
        } else if self.first_heading.zip(facing).is_some_and(|(a, b)| a != b) {
            Error::about(FirstHeading, " must be the same as ").naming(OptionName::Facing)
        } else if !form.has_heading() && self.first_heading.is_some() {
            let error = Error::about(FirstHeading, " needs ").naming(OptionName::AnswerForm);
            error.then(" relative or turns")
        } else if let Some((rival, _)) = rival {
            about("does not go with ").naming(rival)
        } else {
            return Ok(());
        })
    }

    /// Refuses a grid that lacks what play begins or ends with.
    pub(super) fn check_marks(&self, grid: &Grid) -> Result<()> {
        self.check_props(grid)?;
        let has_target = grid.cells_with(Prop::Target).next().is_some();
        let needs_goal = !self.collects() && self.piece_goals.is_none() && !has_target;
        let missing = |kind, end: OptionName| {
            let is_puzzle = self.is_puzzle() || grid.has_props() || self.wraps();
            let border = if is_puzzle { "" } else { ", and the border does not show one" };
            Error::new(kind, format!("no {end} is marked{border}; give ")).naming(end)
        };
        let invalid = |cause: String| Error::new(ErrorKind::InvalidOption, cause);
        Err(if self.needs_named_marks() && grid.marked().len() == 0 {
            let what = if self.has_pieces() { "no pieces" } else { "no marks to collect" };
            with_legend_hint(invalid(format!("there are {what}")))
        } else if let Some(start) = grid.start().filter(|_| self.has_pieces()) {
            with_legend_hint(invalid(format!("the start at {start} is no piece")))
        } else if grid.start().is_none() && !self.has_pieces() {
            missing(ErrorKind::MissingStart, OptionName::Start)
        } else if grid.goals().len() == 0 && needs_goal {
            missing(ErrorKind::MissingGoal, OptionName::Goal)
        } else {
            return Ok(());
        })
    }
}

pub(super) fn with_legend_hint(error: Error) -> Error {
    let error = error.then("; name the characters that are marks, as in ");
    error.naming(OptionName::Legend).then(" ABCD=mark")
}
