//! A drawing in characters.

use std::collections::BTreeMap;
use std::fmt::{self, Write};

use super::Drawing;
use crate::formats::Characters;
use crate::grid::{Direction, Grid, HexLayout, Pos, Tile};

/// By the sides that the line leaves a cell on: a bit each for down, left, right and up.
const LINES: [char; 16] =
    ['·', '╷', '╴', '┐', '╶', '┌', '─', '┬', '╵', '│', '┘', '┤', '└', '├', '┴', '┼'];

/// The same for the way of a crate, which ends in the middle of a cell.
const CRATE_LINES: [char; 16] =
    ['·', '□', '□', '╗', '□', '╔', '═', '╦', '□', '║', '╝', '╣', '╚', '╠', '╩', '╬'];

/// Longer numbers would make every cell too wide.
const HIGHEST_NUMBER: usize = 999;

#[derive(Clone, Copy, Default)]
struct OnRoute {
    sides: u8,
    crate_sides: u8,
    number: Option<usize>,
}

struct TerminalSheet<'a> {
    drawing: &'a Drawing<'a>,
    grid: &'a Grid,
    characters: Characters<'a>,
    route: BTreeMap<Pos, OnRoute>,
    /// Room for the longest number between two brackets.
    width: usize,
}

pub(super) fn write(drawing: &Drawing, out: &mut dyn Write) -> fmt::Result {
    let sheet = TerminalSheet::of(drawing);
    let grid = drawing.grid;
    if !drawing.title.is_empty() {
        writeln!(out, "{}", drawing.title)?;
    }
    let mut write_line = |line: String| writeln!(out, "{}", line.trim_end());
    // Shifted lines have no room for thin walls between them.
    if let Some(layout) = drawing.hexagons.filter(|_| !grid.has_thin_walls()) {
        return (0..grid.rows())
            .flat_map(|row| sheet.shifted(layout, row))
            .try_for_each(write_line);
    }
    for row in 0..grid.rows() {
        if grid.has_thin_walls() {
            write_line(sheet.posts_above(row))?;
        }
        write_line(sheet.cells(row))?;
    }
    if grid.has_thin_walls() { write_line(sheet.posts_above(grid.rows())) } else { Ok(()) }
}

impl<'a> TerminalSheet<'a> {
    fn of(drawing: &'a Drawing) -> Self {
        let grid = drawing.grid;
        let mut route: BTreeMap<_, _> =
            drawing.cells().iter().map(|&cell| (cell, OnRoute::default())).collect();
        let pushes = drawing.track.iter().flat_map(|track| &track.pushes);
        let pushed = pushes.flat_map(|push| push.cells.windows(2).map(|pair| [pair[0], pair[1]]));
        let pushed = pushed.filter(|&link| drawing.is_drawn(link)).map(|link| (link, true));
        let own = drawing.links(0..drawing.cells().len()).map(|link| (link, false));
        // No character joins two hexagons, so a route shows there by its cells.
        for ([from, to], is_pushed) in own.chain(pushed).filter(|_| drawing.hexagons.is_none()) {
            let offset = <(_, _)>::from(drawing.wrap.offset(grid, from, to));
            let side = Direction::ALL.into_iter().find(|side| side.delta() == offset);
            for (pos, side) in side.into_iter().flat_map(|it| [(from, it), (to, it.opposite())]) {
                let cell = route.entry(pos).or_default();
                *(if is_pushed { &mut cell.crate_sides } else { &mut cell.sides }) |=
                    1 << side as u8;
            }
        }
        let mut digits = 1;
        if let Some(last) = drawing.numbered_moves().last()
            && last.number <= HIGHEST_NUMBER
        {
            digits = last.number.ilog10() as usize + 1;
            for numbered in drawing.numbered_moves() {
                // A cell that is left several times shows the first.
                route.entry(numbered.from).or_default().number.get_or_insert(numbered.number);
            }
        }
        let width = digits + 2;
        Self { drawing, grid, characters: Characters::of(grid), route, width }
    }

    fn leaves(&self, pos: Pos, side: Direction) -> bool {
        self.route.get(&pos).is_some_and(|cell| cell.sides >> side as u8 & 1 != 0)
    }

    /// On the upper or left side of `pos`, which may be one past the last row or column.
    fn has_wall(&self, pos: Pos, side: Direction) -> bool {
        let is_edge = !self.grid.contains(pos) || self.grid.neighbor(pos, side).is_none();
        is_edge && !self.drawing.wrap.joins(side.axis()) || self.grid.has_thin_wall(pos, side)
    }

    fn posts_above(&self, row: usize) -> String {
        let mut line = "+".to_owned();
        for pos in (0..self.grid.cols()).map(|col| Pos::new(row, col)) {
            if self.has_wall(pos, Direction::Up) {
                line += &"-".repeat(self.width);
            } else {
                let crossing = if self.leaves(pos, Direction::Up) { "│" } else { " " };
                line += &self.centered(crossing, ' ', ' ');
            }
            line.push('+');
        }
        line
    }

    fn cells(&self, row: usize) -> String {
        let mut line = String::new();
        for pos in (0..=self.grid.cols()).map(|col| Pos::new(row, col)) {
            if self.grid.has_thin_walls() {
                line.push(if self.has_wall(pos, Direction::Left) {
                    '|'
                } else {
                    self.filler(pos, Direction::Left)
                });
            }
            if self.grid.contains(pos) {
                line += &self.cell(pos);
            }
        }
        line
    }

    /// A row of hexagons: one line that may be indented, or two that share its cells between them.
    fn shifted(&self, layout: HexLayout, row: usize) -> Vec<String> {
        // Cells lie an even number of characters apart, so that there is a half.
        let pitch = (self.width + 1).next_multiple_of(2);
        let line = |indent: usize, is_shown: &dyn Fn(Pos) -> bool| {
            let cells = (0..self.grid.cols()).map(|col| Pos::new(row, col));
            let texts = cells.map(|pos| if is_shown(pos) { self.cell(pos) } else { String::new() });
            " ".repeat(indent) + &String::from_iter(texts.map(|text| format!("{text:pitch$}")))
        };
        if layout.shifts_rows() {
            vec![line(pitch / 2 * usize::from(layout.is_shifted(Pos::new(row, 0))), &|_| true)]
        } else {
            [false, true].map(|is_lower| line(0, &|pos| layout.is_shifted(pos) == is_lower)).into()
        }
    }

    fn filler(&self, pos: Pos, side: Direction) -> char {
        let is_pushed = |cell: &OnRoute| cell.crate_sides >> side as u8 & 1 != 0;
        match self.route.get(&pos) {
            _ if self.leaves(pos, side) => '─',
            Some(cell) if is_pushed(cell) => '═',
            _ => ' ',
        }
    }

    fn cell(&self, pos: Pos) -> String {
        let tile = self.grid.tile(pos);
        let on_route = self.route.get(&pos);
        let is_trap = self.drawing.traps.contains(pos);
        let mut label = match (self.characters.mark(pos), on_route) {
            (Some(mark), _) => mark.to_string(),
            (None, None) if tile == Tile::Wall && !is_trap => return "█".repeat(self.width),
            _ if self.grid.props_at(pos).next().is_some() => self.characters.cell(pos).to_string(),
            (None, Some(OnRoute { number: Some(number), .. })) => number.to_string(),
            _ if is_trap => "×".to_owned(),
            // A portal's digit would pass for a move's number.
            _ if matches!(tile, Tile::Portal(_)) => format!("@{}", self.characters.tile(pos)),
            (None, Some(OnRoute { sides: 0, crate_sides: sides @ 1.., .. }))
                if tile == Tile::Open =>
            {
                CRATE_LINES[usize::from(*sides)].to_string()
            }
            (None, Some(OnRoute { sides: 0, crate_sides: 0, .. })) => "o".to_owned(),
            (None, Some(OnRoute { sides, .. })) if tile == Tile::Open => {
                LINES[usize::from(*sides)].to_string()
            }
            _ if tile != Tile::Open => self.characters.tile(pos).to_string(),
            _ => self.floor(pos).to_string(),
        };
        if self.drawing.mistaken_cell() == Some(pos) {
            label.insert(0, '!');
        } else if self.drawing.decisions.contains(pos) {
            label = format!("({})", label.trim_start_matches('@'));
        } else if is_trap && label != "×" {
            label.insert(0, '×');
        }
        self.centered(&label, self.filler(pos, Direction::Left), self.filler(pos, Direction::Right))
    }

    fn floor(&self, pos: Pos) -> char {
        let plain = if self.grid.has_thin_walls() { ' ' } else { '·' };
        let shades = [plain, '░', '▒', '▓'];
        shades[self.drawing.shade(pos, shades.len() - 1)]
    }

    fn centered(&self, label: &str, before: char, after: char) -> String {
        let spare = self.width.saturating_sub(label.chars().count());
        let before = std::iter::repeat_n(before, spare / 2);
        let after = std::iter::repeat_n(after, spare.div_ceil(2));
        before.chain(label.chars()).chain(after).collect()
    }
}
