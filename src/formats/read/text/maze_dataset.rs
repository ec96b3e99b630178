//! The Python package maze-dataset: its tokens, and its text with a route drawn in.

use std::collections::BTreeSet;

use super::coordinates::{Cursor, edge, part_all_but, tokens};
use super::layout::TextLayout;
use crate::error::{ErrorKind, Result};
use crate::formats::glyph::Glyph;
use crate::formats::lists::check_listed_size;
use crate::formats::read::dialect::Dialect;
use crate::formats::read::options::Options;
use crate::formats::read::parsed::Parsed;
use crate::formats::read::source::Span;
use crate::grid::{Direction, Grid, Pos};

const SECTIONS: [&str; 4] = ["<ADJLIST_START>", "<ORIGIN_START>", "<TARGET_START>", "<PATH_START>"];

const ROUTE: char = 'X';

/// For a text that no other dialect reads. `None` if it is not this one either.
pub(super) fn detect(options: &Options, lines: &[Span]) -> Option<Result<Parsed>> {
    let has = |text: &str| lines.iter().any(|line| line.text.contains(text));
    if has(SECTIONS[0]) {
        Some(read_tokens(lines))
    } else if has("X") && has("#") && !options.legend.contains_key(&ROUTE) {
        read_text(options, lines).ok().map(Ok)
    } else {
        None
    }
}

pub(super) fn read(options: &Options, lines: &[Span]) -> Result<Parsed> {
    let has_tags = lines.iter().any(|line| line.text.contains('<'));
    if has_tags { read_tokens(lines) } else { read_text(options, lines) }
}

/// In others' mazes an `X` is a trap or a wall, so it is floor only as one route between the ends.
fn read_text(options: &Options, lines: &[Span]) -> Result<Parsed> {
    let mut options = Options { dialect: None, ..options.clone() };
    options.legend.insert(ROUTE, Glyph::Mark);
    let mut grid = TextLayout::detect(&options, lines)?.build(&options)?.into_grid();
    let is_post = |pos: &Pos| pos.row.is_multiple_of(2) && pos.col.is_multiple_of(2);
    let has_posts = grid.positions().filter(is_post).all(|post| !grid.is_open(post));

    let around = |grid: &Grid, pos| Direction::ALL.map(|side| grid.neighbor(pos, side));
    let is_drawn = |grid: &Grid, pos| grid.mark(pos) == Some(ROUTE);
    let mut end = None;
    while let Some(at) = end.or(grid.start())
        && let Some(next) = around(&grid, at).into_iter().flatten().find(|&it| is_drawn(&grid, it))
    {
        grid.set_mark(next, None)?;
        end = Some(next);
    }
    let arrives = |end| around(&grid, end).into_iter().flatten().any(|next| grid.is_goal(next));
    if !has_posts || grid.find_mark(ROUTE).is_some() || !end.is_none_or(arrives) {
        let cause = "maze-dataset draws a wall at each corner, and X as one route from S to E";
        return Err(lines[0].error(ErrorKind::Malformed, cause));
    }
    Ok(Parsed::new(grid, Dialect::MazeDataset))
}

fn read_tokens<'a>(lines: &[Span<'a>]) -> Result<Parsed> {
    // Only a list of tokens has square brackets, and it may have a name or a title before it.
    let all = lines.iter().copied().flat_map(tokens).filter(|it| !matches!(it.text, "[" | "]"));
    let all = all.skip_while(|token| !token.text.starts_with('<'));
    let mut cursor = Cursor::new(all.filter(|token| token.text != "<PADDING>"), lines[0]);
    let mut last = Pos::new(0, 0);
    let mut cell = |cursor: &mut Cursor<'a, _>| {
        let cell = cursor.cell()?;
        let [row, col] = cell.numbers;
        last = Pos::new(last.row.max(row), last.col.max(col));
        check_listed_size(last.row.saturating_add(1), last.col.saturating_add(1))
            .map_err(|error| cell.source.blame(error))?;
        Ok((Pos::new(row, col), cell.source))
    };

    let (mut joined, mut start, mut goal) = (BTreeSet::new(), None, None);
    let mut seen = BTreeSet::new();
    while cursor.peek().is_some() {
        let tag = cursor.take(&SECTIONS).ok_or_else(|| cursor.expected(&SECTIONS.join(" or ")))?;
        let name = tag.text.to_ascii_uppercase();
        let closing = name.replace("START", "END");
        let is_open = |cursor: &mut Cursor<'a, _>| {
            cursor.peek().is_some_and(|token| !token.text.eq_ignore_ascii_case(&closing))
        };
        if !seen.insert(name.clone()) {
            return Err(tag.error(ErrorKind::Ambiguous, format!("a second {name}")));
        }
        match &name[1..name.len() - "_START>".len()] {
            "ADJLIST" => loop {
                let pair = cell(&mut cursor).and_then(|(a, source)| {
                    cursor.take(&["<-->"]).ok_or_else(|| cursor.expected("<-->"))?;
                    edge(a, cell(&mut cursor)?.0, source)
                });
                joined.insert(pair.map_err(|error| {
                    error.then("; only lists of joined cells are read, as in (0,0) <--> (0,1) ;")
                })?);
                cursor.take(&[";"]);
                if !is_open(&mut cursor) {
                    break;
                }
            },
            // The route is no part of the maze, and a prompt ends before it does.
            "PATH" => while cursor.next_if(|token| !token.starts_with('<')).is_some() {},
            // Some tokenizers leave the target out.
            _ if !is_open(&mut cursor) => {}
            "ORIGIN" => start = Some(cell(&mut cursor)?.0),
            _ => goal = Some(cell(&mut cursor)?.0),
        }
        cursor.take(&["||"]);
        let may_be_cut = closing == "<PATH_END>" && cursor.peek().is_none();
        if cursor.take(&[&closing]).is_none() && !may_be_cut {
            return Err(cursor.expected(&closing));
        }
    }
    if joined.is_empty() {
        return Err(cursor.expected(SECTIONS[0]));
    }

    let mut grid = Grid::new(last.row + 1, last.col + 1)?;
    part_all_but(&joined, &mut grid)?;
    start.into_iter().try_for_each(|start| grid.set_start(start))?;
    goal.into_iter().try_for_each(|goal| grid.set_goal(goal, true))?;
    Ok(Parsed::new(grid, Dialect::MazeDataset).with_gaps(None))
}
