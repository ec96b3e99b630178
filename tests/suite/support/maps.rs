//! Random levels, held as plain characters.

use std::collections::BTreeSet;
use std::fmt;

use mazeroll::{Direction, Grid, Mirror, Pos, Tile};
use proptest::prelude::*;

pub type Cell = (usize, usize);

#[derive(Clone)]
pub struct Map {
    pub rows: usize,
    pub cols: usize,
    pub tiles: Vec<Vec<char>>,
    /// Each wall twice, once from each side.
    pub thin_walls: BTreeSet<(Cell, Cell)>,
    pub start: Cell,
    pub goals: Vec<Cell>,
    /// For whatever else a test wants to draw.
    pub dice: Dice,
}

/// SplitMix64.
#[derive(Clone)]
pub struct Dice(pub u64);

impl Dice {
    pub fn below(&mut self, bound: usize) -> usize {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ self.0 >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        ((mixed ^ mixed >> 31) % bound as u64) as usize
    }

    pub fn pick<T: Clone>(&mut self, items: &[T]) -> T {
        items[self.below(items.len())].clone()
    }
}

impl Map {
    fn filled(rows: usize, cols: usize, tile: char, seed: u64) -> Self {
        let tiles = vec![vec![tile; cols]; rows];
        Self {
            rows,
            cols,
            tiles,
            thin_walls: BTreeSet::new(),
            start: (0, 0),
            goals: Vec::new(),
            dice: Dice(seed),
        }
    }

    /// From the project's glyphs.
    #[cfg(feature = "generate")]
    pub fn from_text(text: &str) -> Self {
        let mut map =
            Self::filled(text.lines().count(), text.lines().next().unwrap().len(), '.', 0);
        for ((row, col), glyph) in map.cells().zip(text.lines().flat_map(str::chars)) {
            match glyph {
                'S' => map.start = (row, col),
                'G' | 'F' => map.goals.push((row, col)),
                _ => map.tiles[row][col] = glyph,
            }
            if glyph == 'F' {
                map.tiles[row][col] = '_';
            }
        }
        map
    }

    pub fn cells(&self) -> impl Iterator<Item = Cell> + use<> {
        let cols = self.cols;
        (0..self.rows).flat_map(move |row| (0..cols).map(move |col| (row, col)))
    }

    pub fn tile(&self, (row, col): Cell) -> char {
        self.tiles.get(row).and_then(|row| row.get(col)).copied().unwrap_or('#')
    }

    pub fn set(&mut self, (row, col): Cell, tile: char) {
        self.tiles[row][col] = tile;
    }

    pub fn is_open(&self, cell: Cell) -> bool {
        !"#O".contains(self.tile(cell))
    }

    pub fn twin(&self, portal: Cell) -> Cell {
        self.cells().find(|&cell| cell != portal && self.tile(cell) == self.tile(portal)).unwrap()
    }

    pub fn any_cell(&mut self) -> Cell {
        (self.dice.below(self.rows), self.dice.below(self.cols))
    }

    pub fn open_cell(&mut self) -> Cell {
        let open: Vec<_> = self.cells().filter(|&cell| self.is_open(cell)).collect();
        let cell = if open.is_empty() { self.any_cell() } else { self.dice.pick(&open) };
        if open.is_empty() {
            self.set(cell, '.');
        }
        cell
    }

    fn with_ends(mut self, goals: usize) -> Self {
        self.start = self.open_cell();
        self.goals = (0..goals).map(|_| self.open_cell()).collect();
        self
    }

    pub fn grid(&self) -> Grid {
        let mut grid =
            Grid::from_fn(self.rows, self.cols, |pos| self.tile((pos.row, pos.col)) == '#')
                .unwrap();
        for cell in self.cells() {
            let tile = match self.tile(cell) {
                '.' | '#' => continue,
                '_' => Tile::Stop,
                'O' => Tile::Pit,
                'v' => Tile::Arrow(Direction::Down),
                '<' => Tile::Arrow(Direction::Left),
                '>' => Tile::Arrow(Direction::Right),
                '^' => Tile::Arrow(Direction::Up),
                '/' => Tile::Mirror(Mirror::Slash),
                '\\' => Tile::Mirror(Mirror::Backslash),
                _ => Tile::Portal(Pos::from(self.twin(cell))),
            };
            grid.set_tile(cell, tile).unwrap();
        }
        for &(a, b) in self.thin_walls.iter().filter(|(a, b)| a < b) {
            grid.set_thin_wall(
                a,
                if a.0 == b.0 { Direction::Right } else { Direction::Down },
                true,
            )
            .unwrap();
        }
        grid.set_start(self.start).unwrap();
        self.goals.iter().for_each(|&goal| grid.set_goal(goal, true).unwrap());
        grid
    }

    /// Only the `grid` changes. An edit may be refused, such as a wall on the start.
    pub fn edit_at_random(&mut self, grid: &mut Grid) {
        let at = self.any_cell();
        let side = self.dice.pick(&Direction::ALL);
        let _ = match self.dice.below(8) {
            0 => grid.set_wall(at, true),
            1 | 2 => grid.set_wall(at, false),
            3 => grid.set_tile(
                at,
                self.dice.pick(&[
                    Tile::Pit,
                    Tile::Stop,
                    Tile::Arrow(side),
                    Tile::Mirror(Mirror::Slash),
                ]),
            ),
            4 => grid.set_tile(at, Tile::Portal(self.any_cell().into())),
            5 => grid.set_thin_wall(at, side, true),
            _ => grid.set_thin_wall(at, side, false),
        };
    }

    fn scatter(&mut self, tiles: &str, per_thousand: usize) {
        let tiles: Vec<_> = tiles.chars().collect();
        for cell in self.cells() {
            if self.dice.below(1000) < per_thousand {
                let tile = self.dice.pick(&tiles);
                self.set(cell, tile);
            }
        }
    }

    fn add_terrain(&mut self, kinds: u8, per_thousand: usize) {
        for (bit, tiles) in ["_", "O", "^>v<^>v</\\/\\"].into_iter().enumerate() {
            self.scatter(tiles, per_thousand * usize::from(kinds >> bit & 1));
        }
        for number in ['1', '2'].into_iter().filter(|_| kinds & 8 != 0) {
            let (a, b) = (self.any_cell(), self.any_cell());
            if a != b && !self.tile(a).is_ascii_digit() && !self.tile(b).is_ascii_digit() {
                self.set(a, number);
                self.set(b, number);
            }
        }
        for a in self.cells().filter(|_| kinds & 16 != 0) {
            for b in [(a.0 + 1, a.1), (a.0, a.1 + 1)] {
                if b.0 < self.rows && b.1 < self.cols && self.dice.below(1000) < per_thousand {
                    self.thin_walls.extend([(a, b), (b, a)]);
                }
            }
        }
    }

    /// Grows a tree of corridors with no lattice; `straightness` in 100 makes long runs.
    fn grow_tree(&mut self, bushy: bool, straightness: usize) {
        let first = self.any_cell();
        self.set(first, '.');
        let mut tips = vec![(first, 0)];
        while !tips.is_empty() {
            let index = if bushy { self.dice.below(tips.len()) } else { tips.len() - 1 };
            let (cell, heading) = tips[index];
            let ways: Vec<_> = (0..4).filter(|&way| self.can_dig(around(cell)[way])).collect();
            if ways.is_empty() {
                tips.swap_remove(index);
                continue;
            }
            let way = self.pick_way(&ways, heading, straightness);
            self.set(around(cell)[way], '.');
            tips.push((around(cell)[way], way));
        }
    }

    /// Puts thin walls wherever a random tree has no passage, but for `gaps` in a thousand.
    fn fence_tree(&mut self, straightness: usize, gaps: usize) {
        for a in self.cells() {
            for b in [(a.0 + 1, a.1), (a.0, a.1 + 1)] {
                if self.is_open(b) && self.dice.below(1000) >= gaps {
                    self.thin_walls.extend([(a, b), (b, a)]);
                }
            }
        }
        let first = self.any_cell();
        let mut joined = BTreeSet::from([first]);
        let mut tips = vec![(first, 0)];
        while let Some(&(cell, heading)) = tips.last() {
            let is_new = |next| self.is_open(next) && !joined.contains(&next);
            let ways = Vec::from_iter((0..4).filter(|&way| is_new(around(cell)[way])));
            if ways.is_empty() {
                tips.pop();
                continue;
            }
            let way = self.pick_way(&ways, heading, straightness);
            let next = around(cell)[way];
            self.thin_walls.remove(&(cell, next));
            self.thin_walls.remove(&(next, cell));
            joined.insert(next);
            tips.push((next, way));
        }
    }

    fn pick_way(&mut self, ways: &[usize], heading: usize, straightness: usize) -> usize {
        let goes_on = ways.contains(&heading) && self.dice.below(100) < straightness;
        if goes_on { heading } else { self.dice.pick(ways) }
    }

    fn can_dig(&self, cell: Cell) -> bool {
        let is_solid = cell.0 < self.rows && cell.1 < self.cols && !self.is_open(cell);
        is_solid && around(cell).into_iter().filter(|&next| self.is_open(next)).count() == 1
    }

    /// Knocks out walls that make a loop but no open square.
    fn add_loops(&mut self, tries: usize) {
        for _ in 0..tries {
            let cell = self.any_cell();
            let [down, left, right, up] = around(cell).map(|next| self.is_open(next));
            if down == up && left == right && down != left {
                self.set(cell, '.');
            }
        }
    }
}

/// Down, left, right and up; past the top or left edge, a cell outside every map.
pub fn around((row, col): Cell) -> [Cell; 4] {
    [
        (row.wrapping_add(1), col),
        (row, col.wrapping_sub(1)),
        (row, col.wrapping_add(1)),
        (row.wrapping_sub(1), col),
    ]
}

impl fmt::Debug for Map {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "from {:?} to {:?} in {:?}", self.start, self.goals, self.grid())
    }
}

/// Sides around 1, the scan's window and one and two words.
fn side() -> impl Strategy<Value = usize> {
    prop_oneof![1..4_usize, 4..20_usize, 54..67_usize, 126..131_usize]
}

pub fn noise() -> impl Strategy<Value = Map> {
    let density = prop::sample::select(vec![0, 3, 10, 50, 100, 200, 300, 400]);
    (side(), side(), density, any::<u64>()).prop_map(|(rows, cols, density, seed)| {
        let mut map = Map::filled(rows, cols, '.', seed);
        map.scatter("#", density);
        map.with_ends(1)
    })
}

/// Trees of corridors, some with loops, open squares or cuts.
pub fn mazes() -> impl Strategy<Value = Map> {
    let straightness = prop::sample::select(vec![0, 60, 97]);
    let flaws = (
        prop::sample::select(vec![0, 0, 4, 30, 500]),
        prop::sample::select(vec![("#", 0), ("#", 0), ("#", 3), (".", 1)]),
    );
    (side(), side(), any::<bool>(), straightness, flaws, any::<u64>()).prop_map(
        |(rows, cols, bushy, straightness, (loops, (tile, density)), seed)| {
            let mut map = Map::filled(rows, cols, '#', seed);
            map.grow_tree(bushy, straightness);
            map.add_loops(loops);
            map.scatter(tile, density);
            map.with_ends(1)
        },
    )
}

/// Blocks and long walls with gaps, as in games.
pub fn buildings() -> impl Strategy<Value = Map> {
    (side(), side(), 0..40_usize, any::<u64>()).prop_map(|(rows, cols, blocks, seed)| {
        let mut map = Map::filled(rows, cols, '.', seed);
        for _ in 0..blocks {
            let (top, left) = map.any_cell();
            let (height, width) =
                map.dice.pick(&[(1, 70), (70, 1), (1, 9), (9, 1), (5, 8), (12, 3)]);
            let block = (top..(top + height).min(rows))
                .flat_map(|row| (left..(left + width).min(cols)).map(move |col| (row, col)));
            block.for_each(|cell| map.set(cell, '#'));
        }
        map.scatter(".", 20);
        map.with_ends(1)
    })
}

pub fn plain() -> impl Strategy<Value = Map> {
    prop_oneof![noise(), mazes(), buildings()]
}

/// Any mix of tiles and thin walls, across word boundaries.
pub fn wide_terrain() -> impl Strategy<Value = Map> {
    (side(), side(), 0..32_u8, prop::sample::select(vec![2, 20, 80]), any::<u64>()).prop_map(
        |(rows, cols, kinds, density, seed)| {
            let mut map = Map::filled(rows, cols, '.', seed);
            map.scatter("#", density);
            map.add_terrain(kinds, density);
            map.with_ends(1)
        },
    )
}

/// So few walls, tiles and thin walls that a scan ends anywhere in its first three words.
#[allow(dead_code, reason = "only the tests of back ends use it")]
pub fn sparse() -> impl Strategy<Value = Map> {
    let long = || (1..=3_usize, 0..12_usize).prop_map(|(words, more)| 64 * words - 8 + more);
    let across = prop_oneof![6 => 1..12_usize, 1 => long()];
    (long(), across, any::<bool>(), 0..32_u8, 0..16_usize, any::<u64>()).prop_map(
        |(long, across, is_wide, kinds, density, seed)| {
            let (rows, cols) = if is_wide { (across, long) } else { (long, across) };
            let mut map = Map::filled(rows, cols, '.', seed);
            map.scatter("#", density);
            map.add_terrain(kinds, 1 + density / 2);
            map.with_ends(1)
        },
    )
}

/// Any kind of plain map, with a few tiles or thin walls, or many.
pub fn plain_with_terrain() -> impl Strategy<Value = Map> {
    let kinds = prop_oneof![prop::sample::select(vec![1, 2, 4, 8, 16]), 0..32_u8];
    (plain(), kinds, prop::sample::select(vec![1, 8, 60])).prop_map(|(mut map, kinds, density)| {
        map.add_terrain(kinds, density);
        map.with_ends(1)
    })
}

/// Mazes with a few tiles in their corridors, which make no new loops.
pub fn mazes_with_tiles() -> impl Strategy<Value = Map> {
    prop_oneof![mazes(), thin_mazes()].prop_map(|mut map| {
        for tile in map.dice.pick(&["___", "O", ">^", "11", "_Ov11"]).chars() {
            let cell = map.open_cell();
            map.set(cell, tile);
        }
        let portals = Vec::from_iter(map.cells().filter(|&cell| map.tile(cell) == '1'));
        if let [unpaired] = portals[..] {
            map.set(unpaired, '.');
        }
        map.with_ends(1)
    })
}

/// Mazes of thin walls, some with loops or cuts.
pub fn thin_mazes() -> impl Strategy<Value = Map> {
    let straightness = prop::sample::select(vec![0, 60, 99]);
    let flaws = prop::sample::select(vec![(0, 0), (0, 0), (3, 0), (100, 0), (0, 5)]);
    (side(), side(), straightness, flaws, any::<u64>()).prop_map(
        |(rows, cols, straightness, (gaps, walls), seed)| {
            let mut map = Map::filled(rows, cols, '.', seed);
            map.fence_tree(straightness, gaps);
            map.scatter("#", walls);
            map.with_ends(1)
        },
    )
}

/// Any terrain, thin enough for a unit of this `size`, which has room on the start.
pub fn roomy(size: usize) -> impl Strategy<Value = Map> {
    let side = move || prop_oneof![12 => size..size + 16, 3 => 54..70_usize, 1 => 124..132_usize];
    (side(), side(), 0..32_u8, 0..300_usize, any::<u64>()).prop_map(
        move |(rows, cols, kinds, clutter, seed)| {
            let mut map = Map::filled(rows, cols, '.', seed);
            let density = clutter / size.pow(2);
            map.scatter("#", density);
            map.add_terrain(kinds, density / 2);
            let top = map.dice.below(rows - size + 1);
            let left = map.dice.below(cols - size + 1);
            let is_under_unit = |(row, col): Cell| {
                (top..top + size).contains(&row) && (left..left + size).contains(&col)
            };
            for cell in map.cells().filter(|&cell| is_under_unit(cell)) {
                if !map.is_open(cell) {
                    map.set(cell, '.');
                }
            }
            map.thin_walls.retain(|&(a, b)| !(is_under_unit(a) && is_under_unit(b)));
            Map { start: (top, left), ..map }
        },
    )
}

/// A few very long lines, some of them belts of arrows.
#[allow(dead_code, reason = "only the tests of back ends use it")]
pub fn long_lines() -> impl Strategy<Value = Map> {
    (1..4_usize, 260..700_usize, any::<bool>(), 0..32_u8, any::<u64>()).prop_map(
        |(few, many, is_wide, kinds, seed)| {
            let (rows, cols) = if is_wide { (few, many) } else { (many, few) };
            let mut map = Map::filled(rows, cols, '.', seed);
            let belt = map.dice.pick(if is_wide { &["<", ">"] } else { &["^", "v"] });
            let density = map.dice.pick(&[0, 0, 30, 900]);
            map.scatter(belt, density);
            map.scatter("#", 1);
            map.add_terrain(kinds, 1);
            map.with_ends(1)
        },
    )
}

/// The ends lie far apart, each near a closet of two cells with a portal in it. A closet may be
/// shut, or have a door, or hold the end or a portal of another pair.
#[allow(dead_code, reason = "only the tests of back ends use it")]
pub fn portals_in_closets() -> impl Strategy<Value = Map> {
    any::<u64>().prop_map(|seed| {
        let mut map = Map::filled(7, 90, '.', seed);
        map.scatter("#", 100);
        let mut ends = [(0, 0), (6, 89)];
        for (end, col, mouth) in [(0, 3, (6, 1)), (1, 84, (0, 87))] {
            let closet = [(3, col), (3, col + 1)];
            let sides = Vec::from_iter(closet.into_iter().flat_map(around));
            sides.iter().for_each(|&side| map.set(side, '#'));
            let door = map.dice.pick(&sides);
            let variant = map.dice.below(6);
            map.set(door, if variant < 2 { '.' } else { '#' });
            map.set(closet[0], '1');
            map.set(closet[1], '.');
            if variant == 2 {
                ends[end] = closet[1];
            } else if variant == 3 {
                let number = ['2', '3'][end];
                map.set(closet[1], number);
                map.set(mouth, number);
            }
        }
        ends.iter().for_each(|&end| map.set(end, '.'));
        Map { start: ends[0], goals: vec![ends[1]], ..map }
    })
}

/// Small enough for brute force, with any terrain and up to three goals.
pub fn small_terrain(most_side: usize) -> impl Strategy<Value = Map> {
    (1..=most_side, 1..=most_side, 0..32_u8, 0..300_usize, 1..4_usize, any::<u64>()).prop_map(
        |(rows, cols, kinds, walls, goals, seed)| {
            let mut map = Map::filled(rows, cols, '.', seed);
            map.scatter("#", walls);
            map.add_terrain(kinds, 100);
            map.with_ends(goals)
        },
    )
}
