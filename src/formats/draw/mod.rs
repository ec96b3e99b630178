//! Pictures of a grid and its answers.

mod board;
mod canvas;
mod cell_set;
pub(crate) mod embedding;
mod film;
mod hexagons;
mod key;
mod movers;
pub(super) mod palette;
#[cfg(feature = "png")]
mod png;
mod props;
mod route;
mod scene;
mod shading;
mod shapes;
mod svg;
mod symbol;
mod terminal;

use std::collections::BTreeSet;
use std::ops::Range;

use crate::error::{Error, ErrorKind, Result};
use crate::grid::{
    Compass, Direction, Grid, HexLayout, Pos, Tile, Track, Weights, Wrap, printable,
};
use crate::memory;
use board::Board;
use cell_set::CellSet;
use embedding::Saved;
use shading::Shading;

const MOST_CELL_PIXELS: usize = 1024;

/// A grid with a route, numbered moves, decisions and traps, for the terminal, as SVG or as PNG.
///
/// Begin with [`new`](Self::new) for a grid. A [`Level`](crate::Level) has a `draw` that sets one
/// up, and so have its solution and its reports.
///
/// Everything is told apart by its shape, so no colour needs to be seen, until cells shrink below 8
/// pixels. A key under the picture names the tiles and symbols in it. A move shows its number,
/// from 1, where it begins; of several single steps straight on, only the first does. Each piece,
/// and each crate that is pushed, has a line of its own kind. A title and
/// named marks are always drawn as text, and whatever lies outside the grid is left out.
///
/// An SVG or a PNG holds the grid as text, or the whole [`Level`](crate::Level) that drew it, and so
/// reads back. That text never holds a route.
///
/// ```
/// use mazeroll::formats::Drawing;
/// use mazeroll::{Grid, Query, Roll, audit};
///
/// let grid: Grid = "S..\n#.G".parse()?;
/// let level = audit(Roll::new(), &grid, &Query::new())?;
/// let best = level.branches().unwrap();
/// let drawing = Drawing::new(&grid)
///     .route(best.route())
///     .decisions(best.decisions().iter().map(|decision| *decision.state()))
///     .traps(level.traps().copied());
/// assert_eq!(drawing.to_text()?, " S─────2\n███ ·  G\n");
/// assert!(drawing.to_svg()?.starts_with("<svg"));
/// # Ok::<(), mazeroll::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[must_use]
pub struct Drawing<'a> {
    grid: &'a Grid,
    saved: Option<&'a dyn Saved>,
    track: Option<&'a Track>,
    shading: Option<Shading<'a>>,
    decisions: CellSet,
    traps: CellSet,
    trap_moves: BTreeSet<(Pos, Direction)>,
    is_animated: bool,
    mistake: Option<usize>,
    title: String,
    cell_pixels: Option<usize>,
    has_key: bool,
    hexagons: Option<HexLayout>,
    wrap: Wrap,
}

/// A move that shows its number.
struct Numbered {
    number: usize,
    from: Pos,
    /// The first cell that it enters.
    toward: Pos,
}

impl<'a> Drawing<'a> {
    /// The grid alone, with its tiles, marks and props.
    pub fn new(grid: &'a Grid) -> Self {
        Self {
            grid,
            saved: None,
            track: None,
            shading: None,
            decisions: CellSet::new(grid),
            traps: CellSet::new(grid),
            trap_moves: BTreeSet::new(),
            is_animated: false,
            mistake: None,
            title: String::new(),
            cell_pixels: None,
            has_key: true,
            hexagons: None,
            wrap: Wrap::None,
        }
    }

    pub(crate) fn of_saved(grid: &'a Grid, saved: &'a dyn Saved) -> Self {
        Self { saved: Some(saved), ..Self::new(grid) }
    }

    /// Shows a [`Route`](crate::Route) or a [`Track`].
    pub fn route(mut self, route: &'a impl AsRef<Track>) -> Self {
        self.track = Some(route.as_ref());
        self
    }

    /// Shades the floor: the heavier a cell, the darker. The table must have the size of the grid.
    pub fn weights(mut self, weights: &'a Weights) -> Self {
        self.shading = Some(Shading::new(self.grid, weights));
        self
    }

    /// Draws the cells as hexagons, unless they are under 3 pixels wide. In the terminal, the rows
    /// or columns are shifted.
    pub fn hexagons(mut self, layout: HexLayout) -> Self {
        self.hexagons = Some(layout);
        self
    }

    /// Draws these edges with gaps, and a route that crosses one as leaving there and coming back
    /// opposite. Hexagons have no such edges.
    pub fn wrap(mut self, wrap: Wrap) -> Self {
        self.wrap = wrap;
        self
    }

    /// Marks decisions: with a diamond, or brackets in the terminal.
    pub fn decisions(mut self, cells: impl IntoIterator<Item = Pos>) -> Self {
        self.decisions.extend(cells);
        self
    }

    /// Marks traps with a cross.
    pub fn traps(mut self, cells: impl IntoIterator<Item = Pos>) -> Self {
        self.traps.extend(cells);
        self
    }

    /// Marks moves that lead into a trap, each by the cell that it leaves and its direction: with a
    /// stub that ends in a bar. Use it in place of [`traps`](Self::traps) where a cell holds many
    /// states. A move that the route itself makes at another time is left out, and so are all in
    /// the terminal.
    pub fn trap_moves(mut self, moves: impl IntoIterator<Item = (Pos, Direction)>) -> Self {
        self.trap_moves.extend(moves.into_iter().filter(|&(from, _)| self.grid.contains(from)));
        self
    }

    /// Makes an SVG play the route out, again and again, in place of showing its lines. Crates
    /// slide, keys and doors go, gates swing and cracks break. Text and PNG are always still.
    pub fn animated(mut self, is_animated: bool) -> Self {
        self.is_animated = is_animated;
        self
    }

    /// Marks the route's move with this index as the first mistake: with a frame round the cell
    /// that it leaves, or `!` in the terminal. An index past the last move, as that of an illegal
    /// one, marks where the route ends.
    ///
    /// ```
    /// use mazeroll::formats::{Drawing, read_moves};
    /// use mazeroll::{Grid, Query, Step, grade};
    ///
    /// let grid: Grid = "S.G\n...".parse()?;
    /// let answer = grade(Step::new(), &grid, &Query::new(), &read_moves("RDRU")?)?;
    /// let drawing = Drawing::new(&grid).route(answer.route());
    /// let drawing = drawing.mistake(answer.first_mistake().unwrap());
    /// assert_eq!(drawing.to_text()?, " S─!2  G\n ·  3──4\n");
    /// # Ok::<(), mazeroll::Error>(())
    /// ```
    pub fn mistake(mut self, index: usize) -> Self {
        self.mistake = Some(index);
        self
    }

    /// The side of a cell in SVG and PNG, from 1 to 1024; with thin walls it is at least 3. By
    /// default it is 44, or what keeps the picture within 2048 pixels.
    pub fn cell_pixels(mut self, pixels: usize) -> Self {
        self.cell_pixels = Some(pixels);
        self
    }

    /// Whether a key stands under an SVG or a PNG, as it does by default. Without one, grids of one
    /// size give pictures of one size.
    pub fn key(mut self, has_key: bool) -> Self {
        self.has_key = has_key;
        self
    }

    /// Writes a line above the grid. Control characters are replaced.
    pub fn title(mut self, title: &str) -> Self {
        self.title = title.chars().map(printable).collect();
        self
    }

    /// Lines of box-drawing characters, without colour codes. Past 999 moves there are no numbers.
    ///
    /// # Errors
    ///
    /// If the weights have another size than the grid, or memory is refused.
    pub fn to_text(&self) -> Result<String> {
        self.check()?;
        memory::text(|out| terminal::write(self, out))
    }

    /// An SVG document. Below 20 pixels a cell there are no numbers. A grid too large for a browser
    /// is drawn with several cells to a pixel, unless the size of a cell was chosen.
    ///
    /// # Errors
    ///
    /// If the weights have another size than the grid, the chosen size of a cell is out of range or
    /// makes a side longer than 32,767 pixels, or memory is refused.
    pub fn to_svg(&self) -> Result<String> {
        self.check()?;
        svg::document(self)
    }

    /// The picture of [`to_svg`](Self::to_svg) as a PNG file, with every cell. Its font covers Latin-1.
    ///
    /// # Errors
    ///
    /// As [`to_svg`](Self::to_svg), and past [`MAX_PIXELS`](crate::limits::MAX_PIXELS).
    #[cfg(feature = "png")]
    pub fn to_png(&self) -> Result<Vec<u8>> {
        self.check()?;
        png::encode(&self.clone().animated(false))
    }

    pub(crate) fn has_letters(&self) -> bool {
        self.board().has_letters()
    }

    fn board(&self) -> Board {
        Board::new(self.grid, self.cell_pixels, self.hexagons)
    }

    /// A puzzle at a chosen size is for reading cell by cell, so no symbol may cover a neighbour.
    fn is_sized_puzzle(&self) -> bool {
        self.track.is_none() && self.cell_pixels.is_some()
    }

    fn check(&self) -> Result<()> {
        if let Some(pixels) = self.cell_pixels
            && !(1..=MOST_CELL_PIXELS).contains(&pixels)
        {
            let cause =
                format!("a cell is drawn 1 to {MOST_CELL_PIXELS} pixels wide, not {pixels}");
            return Err(Error::new(ErrorKind::InvalidOption, cause));
        }
        self.shading.as_ref().map_or(Ok(()), |shading| shading.weights.check_covers(self.grid))
    }

    /// From 0 up to `darkest`. Only open cells are shaded.
    fn shade(&self, pos: Pos, darkest: usize) -> usize {
        match &self.shading {
            Some(shading) if self.grid.is_open(pos) => shading.shade(pos, darkest),
            _ => 0,
        }
    }

    fn cells(&self) -> &[Pos] {
        self.track.map_or(&[], |track| &track.cells)
    }

    /// The indices of the cells of the mistaken move.
    fn mistaken_cells(&self) -> Range<usize> {
        let Some((track, index)) = self.track.zip(self.mistake) else { return 0..0 };
        match track.move_ends.get(index) {
            Some(end) => track.move_start(index)..end + 1,
            None => track.cells.len().saturating_sub(1)..track.cells.len(),
        }
    }

    fn mistaken_cell(&self) -> Option<Pos> {
        let first = self.cells()[self.mistaken_cells()].first();
        first.copied().filter(|&cell| self.grid.contains(cell))
    }

    /// Each two cells, among those with these indices, that the route's line joins: all but a
    /// portal and its twin, and the end of one piece's move and the start of another's.
    fn links(&self, among: Range<usize>) -> impl Iterator<Item = [Pos; 2]> {
        let cells = self.cells();
        let is_joined = |&index: &usize| self.track.is_some_and(|track| track.leads_to(index));
        let pairs = among.skip(1).filter(is_joined).map(|index| [cells[index - 1], cells[index]]);
        pairs.filter(|&link| self.is_drawn(link))
    }

    /// Where the second cell lies as seen from the first, which may be past an edge that wraps.
    fn seen_from(&self, board: Board, link @ [from, to]: [Pos; 2]) -> canvas::Point {
        if !self.wrap.lies_between(self.grid, link) {
            return board.center(to);
        }
        let ([x, y], [down, right]) = (board.center(from), self.wrap.offset(self.grid, from, to));
        [x + board.scaled(right as f32), y + board.scaled(down as f32)]
    }

    /// The same for any two steps that go the same way.
    fn heading(&self, from: Pos, to: Pos) -> [isize; 2] {
        let way = |layout: HexLayout| {
            layout.ways().iter().copied().find(|&way| layout.neighbor(from, way) == Some(to))
        };
        let on_hexagons = self.hexagons.and_then(way).map(Compass::delta);
        on_hexagons.map_or(self.wrap.offset(self.grid, from, to), <[_; 2]>::from)
    }

    fn is_drawn(&self, [from, to]: [Pos; 2]) -> bool {
        self.grid.contains(from)
            && self.grid.contains(to)
            && self.grid.tile(from) != Tile::Portal(to)
    }

    fn shown_trap_moves(&self) -> BTreeSet<(Pos, Direction)> {
        let mut shown = self.trap_moves.clone();
        let moves = self.track.filter(|_| !shown.is_empty()).map_or(0, |it| it.move_ends.len());
        for [from, toward] in (0..moves).filter_map(|index| self.outset(index)) {
            shown.retain(|&(cell, direction)| cell != from || cell.ahead(direction, 1) != toward);
        }
        shown
    }

    /// The cell that a move leaves, and the first that it enters or pushes against.
    fn outset(&self, index: usize) -> Option<[Pos; 2]> {
        let track = self.track?;
        let cells = &track.cells[track.move_start(index)..=track.move_ends[index]];
        let ends = [cells[0], *cells.get(1).or(track.pushed(index).first())?];
        ends.iter().all(|&cell| self.grid.contains(cell)).then_some(ends)
    }

    fn numbered_moves(&self) -> impl Iterator<Item = Numbered> {
        let move_count = self.track.map_or(0, |track| track.move_ends.len());
        (0..move_count).filter_map(|index| self.numbered_move(index))
    }

    fn numbered_move(&self, index: usize) -> Option<Numbered> {
        let track = self.track?;
        let cells = &track.cells;
        let begin = track.move_start(index);
        let end = track.move_ends[index];
        let [from, toward] = self.outset(index)?;

        // A number on every step of a corridor would hide the line.
        let is_step = end == begin + 1;
        let follows_step = index > 0
            && begin > 0
            && track.move_ends[index - 1] == begin
            && track.move_start(index - 1) == begin - 1
            && track.pushed(index - 1).is_empty() == track.pushed(index).is_empty();
        let steps_straight_on = is_step
            && follows_step
            && self.heading(cells[begin - 1], from) == self.heading(from, toward);
        if steps_straight_on && self.mistake != Some(index) {
            return None;
        }
        Some(Numbered { number: index + 1, from, toward })
    }
}
