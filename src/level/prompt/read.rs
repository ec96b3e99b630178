//! From a prompt back to its level.
//!
//! Each sentence that shows an option sets it. The level's prompt is then written again and
//! compared, so that no sentence can have been changed, lost or added unnoticed.

use super::sentence::{blanks, hear};
use super::{FENCE, JOINED, OPENING, PromptForm, PromptStyle, WALLS};
use super::{answer, compose, coordinates, glyphs, picture, rules};
use crate::error::{Error, ErrorKind, Result, quoted};
use crate::formats::{Dialect, numbered_lines};
use crate::level::read::read_maze;
use crate::level::{Level, Options};
use crate::memory::{self, TryGrow};
use crate::option_name::OptionName;

const COORDINATES: &str = "Coordinates: {}, counted from {} at the top left";

/// A line with its number.
type Line<'a> = (usize, &'a str);

pub(in crate::level) fn is_prompt(text: &str) -> bool {
    // The first test is the quickest, and few mazes pass it.
    text.contains('/') && text.contains(OPENING) && text.contains(answer::TAGS)
}

pub(in crate::level) fn read(text: &str) -> Result<Level> {
    // Web pages keep runs of spaces by making them no-break spaces.
    let text = &text.replace('\u{a0}', " ");
    let (level, style) = level_in(text)?;
    let again = compose(&level, &style).map_err(|error| match error.kind() {
        ErrorKind::OutOfMemory => error,
        _ => changed(1, "a sentence on the rule, the glyphs or the answer is missing"),
    })?;
    let (found, expected) = (Parts::of(text)?.prose, Parts::of(&again)?.prose);
    let differs = |&index: &usize| {
        found.get(index).map(|line| line.1) != expected.get(index).map(|line| line.1)
    };
    let Some(index) = (0..=found.len()).find(differs) else { return Ok(level) };
    let expected = expected.get(index).map_or("its end".into(), |line| quoted(line.1));
    Err(changed(found[index.min(found.len() - 1)].0, &format!("expected {expected}")))
}

fn changed(line: usize, how: &str) -> Error {
    let cause = format!(
        "this prompt has been changed, so its rules are not known: {how}; read its drawing or its \
         lists alone"
    );
    Error::new(ErrorKind::Malformed, cause).at(line, 1)
}

/// Without a look at the sentences that show no option.
pub(super) fn level_in(text: &str) -> Result<(Level, PromptStyle)> {
    let Parts { prose, blocks } = Parts::of(text)?;
    let has = |sentence| prose.iter().any(|&(_, line)| line == sentence);
    let Some(maze) = blocks.first().filter(|_| !has(picture::LAYOUT)) else {
        let cause = "this prompt holds no maze between fences; if it has a picture, read that";
        return Err(Error::new(ErrorKind::Empty, cause).at(1, 1));
    };

    let mut options = options_in(maze.iter().chain(&prose).map(|&(_, line)| line.trim()))?;
    if let Some(rows) = blocks.get(1) {
        let texts = memory::collect(rows.iter().map(|&(_, row)| row))?;
        let blame =
            |(index, error): (usize, Error)| error.at(rows.get(index).map_or(1, |it| it.0), 1);
        options.set_or_blame(OptionName::Weights, &texts).map_err(blame)?;
    }
    let style = if has(WALLS) || has(JOINED) {
        options.dialect = Some(Dialect::Lists);
        PromptStyle::new().form(if has(WALLS) { PromptForm::Walls } else { PromptForm::Joined })
    } else if has(glyphs::THIN_WALLS) {
        PromptStyle::new()
    } else {
        // The key lacks an end that the maze lacks, and any other character will do for that.
        let glyph = |(meaning, unused): (_, char)| {
            let entry = options.legend.iter().flatten().find(|(_, it)| *it == meaning);
            entry.map_or(unused.into(), |(character, _)| character.clone())
        };
        let chosen = glyphs::CHOSEN.into_iter().zip('\u{e000}'..).map(glyph);
        let gap = if has(glyphs::SPACED) { " " } else { "" };
        PromptStyle::new().glyphs(&Vec::from_iter(chosen).join(gap))
    };
    // With empty lines above it, an error in the maze has its line in the prompt.
    let drawing = memory::text(|out| {
        (1..maze.first().map_or(0, |it| it.0)).try_for_each(|_| writeln!(out))?;
        maze.iter().try_for_each(|(_, line)| writeln!(out, "{line}"))
    })?;
    Ok((read_maze(drawing.as_bytes(), &drawing, &options)?, style))
}

fn options_in<'a>(lines: impl Iterator<Item = &'a str>) -> Result<Options> {
    let mut options = Options::new();
    let mut actions = Vec::new();
    for line in lines.map(|line| line.strip_prefix("- ").unwrap_or(line)) {
        for sentences in [rules::PLAY, rules::COST, answer::FORM] {
            hear(sentences, line, &mut options);
        }
        if line == answer::WASD {
            options.wasd = Some(true);
        } else if let Some([digit, word]) = blanks(answer::ACTION, line) {
            options.first_action = options.first_action.or(digit.parse().ok());
            actions.try_push(word)?;
        } else if let Some([order, first]) = blanks(COORDINATES, line) {
            options.xy = order.starts_with("(x").then_some(true);
            options.count_from = first.parse().ok().filter(|&first| first > 0);
        } else if let Some([name, cell]) = blanks(rules::OWN_GOAL, line)
            && let Some([Ok(a), Ok(b)]) = blanks("({},{})", cell).map(|it| it.map(str::parse))
            && let (Ok(name), Some(goal)) = (name.parse(), coordinates(&options).pos([a, b]))
        {
            options = options.piece_goal(name, goal);
        } else if let Some([character, words]) = blanks(glyphs::KEY, line)
            && let Some(meaning) = glyphs::meaning(words)
        {
            options = options.legend(character, meaning);
        }
    }
    options.first_action.take_if(|first| *first == 0);
    if !actions.is_empty() {
        options
            .set(OptionName::Actions, actions)
            .map_err(|_| changed(1, "a digit is for no move"))?;
    }
    Ok(options)
}

struct Parts<'a> {
    /// The filled lines outside fences, trimmed.
    prose: Vec<Line<'a>>,
    blocks: Vec<Vec<Line<'a>>>,
}

impl<'a> Parts<'a> {
    fn of(text: &'a str) -> Result<Self> {
        let mut parts = Self { prose: Vec::new(), blocks: Vec::new() };
        let mut is_fenced = false;
        for (number, line) in numbered_lines(text) {
            if line.trim() == FENCE {
                is_fenced = !is_fenced;
                // The fences are compared too, so that a third block is noticed.
                parts.prose.try_push((number, FENCE))?;
                if is_fenced {
                    parts.blocks.try_push(Vec::new())?;
                }
            } else if let Some(block) = parts.blocks.last_mut().filter(|_| is_fenced) {
                block.try_push((number, line))?;
            } else if !line.trim().is_empty() {
                parts.prose.try_push((number, line.trim()))?;
            }
        }
        Ok(parts)
    }
}
