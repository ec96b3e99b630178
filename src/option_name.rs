//! The name of every option, as people type it.

use std::fmt;

/// What an option is about. Sort by [`OptionName::group`] to lay out a help page or a form.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum OptionGroup {
    /// How a level is played.
    Play,
    /// What the characters or pixels of a file mean. A level that has been read takes no more.
    Reading,
    /// How a reply is written.
    Replies,
}

macro_rules! declare {
    ($($group:ident { $(#[doc = $help:literal] $variant:ident: $name:literal $value:literal,)* })*) => {
        /// An option. Its one [`name`](Self::name) is its flag, its header line and its key in a
        /// set or in Python. An [`Error`](crate::Error) tells which would settle it, and
        /// [`Options`](crate::level::Options) holds their values.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[non_exhaustive]
        pub enum OptionName {
            $($(#[doc = $help] $variant,)*)*
        }

        impl OptionName {
            /// Every option, group by group.
            pub const ALL: &[Self] = &[$($(Self::$variant,)*)*];

            /// As in a header line: `goal-stops`.
            pub fn name(self) -> &'static str {
                match self { $($(Self::$variant => $name,)*)* }
            }

            /// What it is about.
            pub fn group(self) -> OptionGroup {
                match self { $($(Self::$variant => OptionGroup::$group,)*)* }
            }

            /// One sentence for a list of options.
            pub fn help(self) -> &'static str {
                match self { $($(Self::$variant => $help.trim(),)*)* }
            }

            /// The form of a value, such as `R,C`. It is empty for a switch, which needs none.
            pub fn value_form(self) -> &'static str {
                match self { $($(Self::$variant => $value,)*)* }
            }
        }
    };
}

declare! {
    Play {
        /// How to move. Under pieces each named mark slides, and the alphabetically first must reach the goal
        Rule: "rule" "roll|step|step8|hex|pieces",
        /// What a route is measured in; by default cells
        Minimize: "minimize" "cells|moves",
        /// Start here instead of at the mark
        Start: "start" "R,C",
        /// End here instead of at the marks; may be repeated
        Goal: "goal" "R,C",
        /// Each goal catches a passing ball, like F
        GoalStops: "goal-stops" "",
        /// Each number is the cost of entering its cell, and 0 is a wall (step, step8 or hex)
        Weights: "weights" "",
        /// When a diagonal step may pass a corner; by default never (step8)
        CornerCutting: "corner-cutting" "never|past-one-wall|always",
        /// The unit covers N by N cells, and its position is the top left one (step or step8)
        UnitSize: "unit-size" "N",
        /// Which rows lie half a cell to the right, or which columns half a cell lower (hex)
        HexLayout: "hex-layout" "odd-r|even-r|odd-q|even-q",
        /// Leaving by one of these edges enters by the opposite one (roll, step or step8)
        Wrap: "wrap" "left-right|top-bottom|both|none",
        /// What a quarter turn costs; turning right round costs two (step)
        TurnCost: "turn-cost" "N",
        /// The way that the walker faces at the start, so that any other is a turn; by default any (step)
        Facing: "facing" "up|right|down|left|none",
        /// Go at least so many cells straight on before a turn or the end, and never turn right round (step)
        MinRun: "min-run" "N",
        /// Go at most so many cells straight on, or none for no limit, and never turn right round (step)
        MaxRun: "max-run" "N",
        /// Pass over every named mark, every open cell or every key, and end on a goal if there is one (roll or step)
        Collect: "collect" "marks|all|keys|none",
        /// This piece must end here too; may be repeated (pieces)
        PieceGoal: "piece-goal" "PIECE=R,C",
        /// Give up after storing this many states, instead of the usual millions
        StateLimit: "state-limit" "N",
        /// Of equal routes, give the alphabetically first
        Alphabetical: "alphabetical" "",
    }
    Reading {
        /// Give characters a meaning: open, wall, stop, pit, up, down, left, right, portal, slash, backslash, start, goal, stop-goal, mark, key, door, switch, gate, open-gate, crack, crate or target, or several joined by +; may be repeated
        Legend: "legend" "CHARS=MEANING",
        /// Read this dialect instead of detecting it: native, ascii, forest, westminster, matrix, tiles, thin-walls, moving-ai, frozen-lake, lists, maze-dataset, sokoban or picture
        Dialect: "dialect" "NAME",
        /// In a tile map, the ids that are walls
        SolidIds: "solid-ids" "ID,...",
        /// In a tile map, the ids that are open
        EmptyIds: "empty-ids" "ID,...",
        /// Whether a space stands between each two cells
        Spaced: "spaced" "true|false",
        /// Whether a title, a size line or a table's labels stand above the maze
        Header: "header" "true|false",
        /// Refuse a picture that fits no grid, and never read it a pixel to a cell
        Fit: "fit" "",
        /// Pixels to a cell's side in a picture, or characters to a cell in a drawing
        CellSize: "cell-size" "N",
        /// The brightness below which a pixel is a wall; by default the picture shows it
        Threshold: "threshold" "0-255",
        /// The walls of a picture are lighter than its floor
        LightWalls: "light-walls" "",
    }
    Replies {
        /// The kind of answer that the prompt asks for; by default moves
        AnswerForm: "answer-form" "moves|cells|relative|turns|length|drawing",
        /// The way that the player faces at the start (relative or turns)
        FirstHeading: "first-heading" "up|right|down|left",
        /// A cell is (x, y): the column, and then the row from the top
        Xy: "xy" "",
        /// The number of the top row and of the left column; by default 0
        CountFrom: "count-from" "N",
        /// The letters W, A, S and D are up, left, down and right
        Wasd: "wasd" "",
        /// Each digit is one of these moves, as in LDRU for 0 left, 1 down, 2 right, 3 up
        Actions: "actions" "MOVES",
        /// The digit of the first action; by default 0
        FirstAction: "first-action" "N",
    }
}

impl OptionName {
    /// The option of this name, however its words are joined: `goal-stops`, `goal_stops` or
    /// `goalStops`. A table of several pieces' goals may be called `piece_goals`.
    pub fn named(name: &str) -> Option<Self> {
        let is = |known| letters(known).eq(letters(name));
        let found = Self::ALL.iter().copied().find(|option| is(option.name()));
        found.or_else(|| is("piece-goals").then_some(Self::PieceGoal))
    }

    /// The option that this name is one slip away from.
    pub(crate) fn resembling(name: &str) -> Option<Self> {
        let typed = Vec::from_iter(letters(name));
        let is_near = |option: &Self| is_one_slip(&typed, &Vec::from_iter(letters(option.name())));
        // Any short word is a slip away from `xy`.
        Self::ALL.iter().copied().filter(|option| option.name().len() > 2).find(is_near)
    }
}

fn letters(name: &str) -> impl Iterator<Item = u8> {
    name.bytes().filter(|byte| !b"-_ ".contains(byte)).map(|byte| byte.to_ascii_lowercase())
}

/// A letter that is added, dropped or changed, or two that are swapped.
fn is_one_slip(typed: &[u8], meant: &[u8]) -> bool {
    match (typed, meant) {
        ([a, typed @ ..], [b, meant @ ..]) | ([typed @ .., a], [meant @ .., b]) if a == b => {
            is_one_slip(typed, meant)
        }
        ([a, b], [c, d]) => (a, b) == (d, c),
        _ => typed.len().max(meant.len()) == 1,
    }
}

/// As in Rust and Python: `goal_stops`.
impl fmt::Display for OptionName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.name().replace('-', "_"))
    }
}
