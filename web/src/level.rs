//! A level, and the questions about it.

use mazeroll::level::{Options, PreparedLevel, PromptStyle, SetLine};
use mazeroll::{ErrorKind, Grid, Hint, Luck, OptionGroup, OptionName, Pos};
use wasm_bindgen::prelude::*;

use crate::failure::{Failure, Outcome};
use crate::options::{self, Takes};
use crate::reports::{self, Cost, Route, to_json};
use crate::sets;
use crate::values::Arguments;

#[wasm_bindgen]
pub struct Level {
    pub(crate) inner: mazeroll::Level,
    /// Of a generated level.
    pub(crate) id: Option<String>,
}

#[wasm_bindgen]
impl Level {
    /// With a `picture`, the input is the description of a ROS map.
    pub fn read(
        input: &[u8],
        picture: Option<Vec<u8>>,
        options: &str,
        takes: Takes,
    ) -> Outcome<Level> {
        let options = options::read(options, takes)?;
        let inner = match picture {
            Some(picture) => mazeroll::Level::read_ros_map(input, &picture, &options)?,
            None => read(input, &options)?,
        };
        Ok(Self { inner, id: None })
    }

    /// From a byte for each cell, which is 1 for a wall. `None` if an option may give the numbers
    /// another meaning, which only the reader knows.
    pub fn of_walls(
        walls: &[u8],
        cols: usize,
        options: &str,
        takes: Takes,
    ) -> Outcome<Option<Level>> {
        let options = options::read(options, takes)?;
        if options.names().any(|it| it.group() == OptionGroup::Reading || it == OptionName::Weights)
        {
            return Ok(None);
        }
        let grid = Grid::from_rows(Vec::from_iter(walls.chunks(cols)))?;
        Ok(Some(Self { inner: mazeroll::Level::new(grid, &options)?, id: None }))
    }

    pub fn with(&self, options: &str, takes: Takes) -> Outcome<Level> {
        Ok(Self { inner: self.inner.with(&options::read(options, takes)?)?, id: None })
    }

    pub fn facts(&self) -> String {
        reports::level(&self.inner, self.id.as_deref()).to_string()
    }

    pub fn grid(&self) -> Outcome<String> {
        to_json(self.inner.grid())
    }

    pub fn stored(&self) -> Outcome<String> {
        to_json(&self.inner)
    }

    pub fn text(&self) -> Outcome<String> {
        Ok(self.inner.to_text()?)
    }

    pub fn roll_distance(&self, ends: &str) -> Outcome<Option<f64>> {
        let [start, dest] = two_cells(ends, "dest")?;
        // A ball enters no cell more than four times, so this is far below 2⁵³.
        Ok(mazeroll::roll_distance(self.inner.grid(), start, dest)?.map(|cells| cells as f64))
    }

    pub fn count_luck(&self, guess: &str) -> Outcome<bool> {
        let guess = Arguments::read(guess)?.need("k")?;
        Ok(mazeroll::count_luck(self.inner.grid(), guess)? == Luck::Impressed)
    }

    pub fn solve(&self) -> Outcome<Option<Route>> {
        self.inner.solve()?.map(reports::route).transpose()
    }

    pub fn audit(&self, settings: &str) -> Outcome<String> {
        reports::audit(&match Arguments::read(settings)?.take("spareWalls")? {
            Some(true) => self.inner.audit_with_spare_walls()?,
            _ => self.inner.audit()?,
        })
    }

    pub fn grade(&self, reply: &str) -> Outcome<String> {
        reports::grade(&self.inner.grade(reply)?)
    }

    pub fn hint(&self, moves: &str) -> Outcome<String> {
        to_json(&match self.inner.hint(moves)? {
            Hint::Moves(best) => Some(best),
            Hint::Arrived => Some(Vec::new()),
            _ => None,
        })
    }

    pub fn play(&self, before: &str, moves: &str) -> Outcome<String> {
        reports::game(&self.inner.game()?.after(before)?.after(moves)?)
    }

    pub fn prompt(&self, style: &str) -> Outcome<String> {
        let mut given = Arguments::read(style)?;
        let style = given.word("form")?.into_iter().fold(PromptStyle::new(), PromptStyle::form);
        let style = given.apply(style, "glyphs", |style, it: String| style.glyphs(&it))?;
        Ok(self.inner.prompt(&style)?)
    }

    pub fn prepare(&self) -> Outcome<Prepared> {
        Ok(Prepared(self.inner.prepare()?))
    }
}

/// One level, which may be the only one of a set.
fn read(input: &[u8], options: &Options) -> Outcome<mazeroll::Level> {
    mazeroll::Level::read(input, options).or_else(|error| match sets::entries(input).as_deref() {
        Some([only]) => Ok(SetLine::read(only.maze.as_bytes())?.level(options)?),
        Some(all) => {
            let cause = format!("this is a set of {} levels; `split` gives each", all.len());
            Err(Failure::new(ErrorKind::Ambiguous, cause))
        }
        None => Err(error.into()),
    })
}

fn two_cells(ends: &str, second: &str) -> Outcome<[Pos; 2]> {
    let mut ends = Arguments::read(ends)?;
    Ok([ends.need("start")?, ends.need(second)?])
}

#[wasm_bindgen]
pub struct Prepared(PreparedLevel);

#[wasm_bindgen]
impl Prepared {
    pub fn distance(&self, ends: &str) -> Outcome<String> {
        let [start, goal] = two_cells(ends, "goal")?;
        to_json(&self.0.distance(start, goal)?.map(Cost))
    }

    pub fn route(&self, ends: &str) -> Outcome<Option<Route>> {
        let [start, goal] = two_cells(ends, "goal")?;
        self.0.route(start, goal)?.map(reports::route).transpose()
    }
}
