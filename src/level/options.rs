//! The value of each option that was given.

use std::fmt;

use super::values::{Actions, Ids, Misread, Value, Weighing, place_in_table};
use super::{Rule, Targets};
use crate::error::{Error, Result};
use crate::formats::{AnswerForm, Dialect, Glyph, Reader, ReplyReader};
use crate::grid::{Direction, HexLayout, Pos, Weights, Wrap};
use crate::option_name::{OptionGroup, OptionName};
use crate::rules::{CornerCutting, Minimize};

macro_rules! typed {
    ($($option:ident => $field:ident: $Type:ty,)*) => {
        /// How a [`Level`](super::Level) is to be read and played. An option that is left out
        /// keeps the level's own value, and one that is given replaces it, also to turn it off.
        /// Give them to [`Level::read`](super::Level::read) for a file that names no rule, or to
        /// [`Level::with`](super::Level::with) to play a level in another way.
        ///
        /// The options of play have a method each. [`set`](Self::set) takes any option as text.
        ///
        /// ```
        /// use mazeroll::OptionName;
        /// use mazeroll::level::{Options, Rule};
        ///
        /// let mut typed = Options::new();
        /// typed.set(OptionName::Rule, ["step"])?;
        /// typed.set(OptionName::Goal, ["0,2", "3,1"])?;
        /// assert_eq!(typed, Options::new().rule(Rule::Step).goal((0, 2)).goal((3, 1)));
        /// # Ok::<(), mazeroll::Error>(())
        /// ```
        #[derive(Clone, Default, PartialEq)]
        #[must_use]
        pub struct Options {
            $(pub(super) $field: Option<$Type>,)*
        }

        impl Options {
            /// Whether this option is given.
            pub fn has(&self, option: OptionName) -> bool {
                match option { $(OptionName::$option => self.$field.is_some(),)* }
            }

            /// The texts from which [`set`](Self::set) makes this option's value.
            pub fn get(&self, option: OptionName) -> Option<Vec<String>> {
                match option { $(OptionName::$option => self.$field.as_ref().map(Value::write),)* }
            }

            pub(super) fn remove(&mut self, option: OptionName) {
                match option { $(OptionName::$option => self.$field = None,)* }
            }

            fn read(&mut self, option: OptionName, texts: &[&str]) -> std::result::Result<(), Misread> {
                match option { $(OptionName::$option => self.$field = Some(Value::read(texts)?),)* }
                Ok(())
            }

            /// Each option from here, or else from `lower`.
            pub(super) fn or(&self, lower: &Self) -> Self {
                Self { $($field: self.$field.as_ref().or(lower.$field.as_ref()).cloned(),)* }
            }
        }
    };
}

typed! {
    Rule => rule: Rule,
    Minimize => minimize: Minimize,
    Start => start: Pos,
    Goal => goals: Vec<Pos>,
    GoalStops => goal_stops: bool,
    Weights => weights: Weighing,
    CornerCutting => corner_cutting: CornerCutting,
    UnitSize => unit_size: usize,
    HexLayout => hex_layout: HexLayout,
    Wrap => wrap: Wrap,
    TurnCost => turn_cost: u32,
    Facing => facing: Option<Direction>,
    MinRun => min_run: u32,
    MaxRun => max_run: Option<u32>,
    Collect => collect: Targets,
    PieceGoal => piece_goals: Vec<(char, Pos)>,
    StateLimit => state_limit: usize,
    Alphabetical => alphabetical: bool,
    Legend => legend: Vec<(String, Glyph)>,
    Dialect => dialect: Dialect,
    SolidIds => solid_ids: Ids,
    EmptyIds => empty_ids: Ids,
    Spaced => spaced: bool,
    Header => header: bool,
    Fit => fit: bool,
    CellSize => cell_size: usize,
    Threshold => threshold: u8,
    LightWalls => light_walls: bool,
    AnswerForm => answer_form: AnswerForm,
    FirstHeading => first_heading: Direction,
    Xy => xy: bool,
    CountFrom => count_from: u8,
    Wasd => wasd: bool,
    Actions => actions: Actions,
    FirstAction => first_action: u8,
}

impl Options {
    /// No options.
    pub fn new() -> Self {
        Self::default()
    }

    /// Gives an option as it is typed after its flag, with a text for each time that it is given.
    /// A switch takes `true` or `false`, and weights also a row of numbers in each text.
    ///
    /// # Errors
    ///
    /// [`InvalidOption`](crate::ErrorKind::InvalidOption), with what was expected.
    pub fn set(
        &mut self,
        option: OptionName,
        texts: impl IntoIterator<Item = impl AsRef<str>>,
    ) -> Result<()> {
        let texts = Vec::from_iter(texts);
        let texts = Vec::from_iter(texts.iter().map(AsRef::as_ref));
        self.set_or_blame(option, &texts).map_err(|(_, error)| error)
    }

    /// Fails with the index of the text that is at fault.
    pub(super) fn set_or_blame(
        &mut self,
        option: OptionName,
        texts: &[&str],
    ) -> std::result::Result<(), (usize, Error)> {
        self.read(option, texts).map_err(|(index, expected)| {
            let text = texts.get(index).unwrap_or(&"");
            let is_table = option == OptionName::Weights && texts.len() > 1;
            let place = if is_table { place_in_table(index, text) } else { String::new() };
            (index, Error::bad_value(option, &expected, text).then(&place))
        })
    }

    /// The options that are given.
    pub fn names(&self) -> impl Iterator<Item = OptionName> + Clone {
        OptionName::ALL.iter().copied().filter(|&option| self.has(option))
    }

    /// How to move.
    pub fn rule(self, rule: Rule) -> Self {
        Self { rule: Some(rule), ..self }
    }

    /// What a route is measured in.
    pub fn minimize(self, minimize: Minimize) -> Self {
        Self { minimize: Some(minimize), ..self }
    }

    /// Starts here, in place of the marked start.
    pub fn start(self, start: impl Into<Pos>) -> Self {
        Self { start: Some(start.into()), ..self }
    }

    /// Adds a goal. Given goals replace the marked ones.
    pub fn goal(mut self, goal: impl Into<Pos>) -> Self {
        self.goals.get_or_insert_default().push(goal.into());
        self
    }

    /// Makes each goal catch a passing ball.
    pub fn goal_stops(self, goal_stops: bool) -> Self {
        Self { goal_stops: Some(goal_stops), ..self }
    }

    /// What each cell costs to enter, with 0 for a wall as in a file. `None` takes a level's
    /// weights away.
    pub fn weights(self, table: impl Into<Option<Weights>>) -> Self {
        Self { weights: Some(table.into().map_or(Weighing::Off, Weighing::table)), ..self }
    }

    /// When a diagonal step may pass a corner.
    pub fn corner_cutting(self, corner_cutting: CornerCutting) -> Self {
        Self { corner_cutting: Some(corner_cutting), ..self }
    }

    /// As [`Step::unit_size`](crate::Step::unit_size).
    pub fn unit_size(self, size: usize) -> Self {
        Self { unit_size: Some(size), ..self }
    }

    /// How the cells lie under [`Rule::Hex`].
    pub fn hex_layout(self, layout: HexLayout) -> Self {
        Self { hex_layout: Some(layout), ..self }
    }

    /// Which edges are joined to their opposites.
    pub fn wrap(self, wrap: Wrap) -> Self {
        Self { wrap: Some(wrap), ..self }
    }

    /// What a quarter turn costs a walker. Turning right round costs two.
    pub fn turn_cost(self, cost: u32) -> Self {
        Self { turn_cost: Some(cost), ..self }
    }

    /// The way that a walker faces at the start. With `None` it sets off any way for free.
    pub fn facing(self, facing: impl Into<Option<Direction>>) -> Self {
        Self { facing: Some(facing.into()), ..self }
    }

    /// The fewest cells that a walker goes straight on, before a turn or the end. With a limit on
    /// runs it cannot turn right round.
    pub fn min_run(self, cells: u32) -> Self {
        Self { min_run: Some(cells), ..self }
    }

    /// The most, or `None` for no limit.
    pub fn max_run(self, cells: impl Into<Option<u32>>) -> Self {
        Self { max_run: Some(cells.into()), ..self }
    }

    /// The cells that play must pass over.
    pub fn collect(self, targets: Targets) -> Self {
        Self { collect: Some(targets), ..self }
    }

    /// Adds a piece's own goal, as [`Pieces::goal`](crate::Pieces::goal).
    pub fn piece_goal(mut self, piece: char, goal: impl Into<Pos>) -> Self {
        self.piece_goals.get_or_insert_default().push((piece, goal.into()));
        self
    }

    /// As [`Query::state_limit`](crate::Query::state_limit).
    pub fn state_limit(self, states: usize) -> Self {
        Self { state_limit: Some(states), ..self }
    }

    /// Of equal routes, gives the alphabetically first.
    pub fn alphabetical(self, alphabetical: bool) -> Self {
        Self { alphabetical: Some(alphabetical), ..self }
    }

    /// As [`Reader::legend`]. It adds to the legend in a level's header.
    pub fn legend(mut self, characters: &str, meaning: Glyph) -> Self {
        self.legend.get_or_insert_default().push((characters.into(), meaning));
        self
    }

    /// The kind of answer that a prompt asks for, and that a reply is read for.
    pub fn answer_form(self, form: AnswerForm) -> Self {
        Self { answer_form: Some(form), ..self }
    }

    /// As [`ReplyReader::first_heading`].
    pub fn first_heading(self, heading: Direction) -> Self {
        Self { first_heading: Some(heading), ..self }
    }

    pub(super) fn without(mut self, group: OptionGroup) -> Self {
        let in_group = OptionName::ALL.iter().filter(|option| option.group() == group);
        in_group.for_each(|&option| self.remove(option));
        self
    }

    pub(super) fn reader(&self) -> Reader {
        let mut reader = self.fit.into_iter().fold(Reader::new(), Reader::fit);
        reader = self.light_walls.into_iter().fold(reader, Reader::light_walls);
        reader = self.dialect.into_iter().fold(reader, Reader::dialect);
        reader = self.solid_ids.iter().map(|ids| ids.0.clone()).fold(reader, Reader::solid_ids);
        reader = self.empty_ids.iter().map(|ids| ids.0.clone()).fold(reader, Reader::empty_ids);
        reader = self.spaced.into_iter().fold(reader, Reader::spaced);
        reader = self.header.into_iter().fold(reader, Reader::header);
        reader = self.cell_size.into_iter().fold(reader, Reader::cell_size);
        reader = self.threshold.into_iter().fold(reader, Reader::threshold);
        let legend = self.legend.iter().flatten();
        legend.fold(reader, |reader, (characters, meaning)| reader.legend(characters, *meaning))
    }

    pub(super) fn reply_reader(&self) -> Result<ReplyReader> {
        self.check_answer_form()?;
        let reader = ReplyReader::new()
            .answer_form(self.answer_form.unwrap_or_default())
            .xy(self.xy == Some(true))
            .count_from(self.count_from.unwrap_or(0))
            .wasd(self.wasd == Some(true))
            .actions(self.actions.iter().flat_map(|actions| actions.0.iter().copied()))
            .first_action(self.first_action.unwrap_or(0));
        Ok(self
            .first_heading
            .or(self.facing.flatten())
            .into_iter()
            .fold(reader, ReplyReader::first_heading))
    }
}

impl fmt::Debug for Options {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let entries = self.names().filter_map(|option| Some((option.name(), self.get(option)?)));
        f.debug_map().entries(entries).finish()
    }
}
