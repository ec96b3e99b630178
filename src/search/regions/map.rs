//! The regions of a grid, and what can be asked of them.

use std::collections::HashSet;
use std::fmt;

use super::merge::Merged;
use super::parts::Parts;
use super::patches::{NONE, Patches};
use crate::error::Result;
use crate::grid::{Clearance, Grid, Pos, Snapshot};
use crate::memory;
use crate::rules::{Cost, DynRule, KeptKind, Movement};
use crate::search::links::Links;
use crate::search::places::Places;
use crate::search::request::Request;

/// Finds out, once for all pairs of cells, whether a unit can get from one to the other. Use it to
/// grey out orders that a unit cannot carry out, or to find floor that is sealed off.
///
/// Two cells are in one *region* if a route leads from each to the other. The marked start and
/// goals play no part. It takes time in proportion to the grid, and far less on foot than a search
/// of every cell would.
///
/// ```
/// use mazeroll::{Grid, Step, regions};
///
/// let grid: Grid = "..>..#.".parse()?;
/// let map = regions(Step::new(), &grid)?;
/// assert_eq!(map.region((0, 0)).unwrap().size(), 2);
/// assert!(!map.can_reach((0, 0), (0, 6)));
///
/// // The arrow is a point of no return.
/// assert!(map.can_reach((0, 0), (0, 4)) && !map.same_region((0, 0), (0, 4)));
/// # Ok::<(), mazeroll::Error>(())
/// ```
///
/// # Errors
///
/// If a table of weights has another size than the grid, a built-in rule meets a grid with props,
/// or memory is refused. A rule that wanders off the grid without end meets the state limit.
pub fn regions<M: Movement<State = Pos>>(rule: M, grid: &Grid) -> Result<Regions> {
    let rule = DynRule::new(&rule);
    let clearance = &mut Clearance::default();
    let request = Request::without_ends(rule, grid, clearance)?;
    Regions::of(rule, &request)
}

/// The result of [`regions`]. It describes the grid as it was, until
/// [`update_regions`](crate::Searcher::update_regions).
///
/// Every cell where the unit can stand is in one region, and so is any other position that a rule
/// of your own moves to.
#[derive(Clone)]
pub struct Regions {
    pub(super) places: Places,
    /// By place: its region, and that region's next place.
    region_of: Vec<u32>,
    next_place: Vec<u32>,
    /// By region.
    first_place: Vec<u32>,
    /// By label. That is a region's number, until there are patches.
    pub(super) sizes: Vec<u32>,
    exits: Links,
    /// By region, if any has an exit: a height that every exit lowers.
    heights: Vec<u32>,
    cols: usize,
    pub(super) patches: Option<Box<Patches>>,
    /// What they were found from, under a built-in rule.
    pub(super) basis: Option<Box<(Snapshot, KeptKind)>>,
}

impl Regions {
    pub(super) fn of<V: Clone, C: Cost>(
        rule: DynRule<Pos, V, C>,
        request: &Request<Pos, V, C>,
    ) -> Result<Self> {
        let basis = |kind| Ok(Box::new((Snapshot::of(request.floor)?, kind)));
        let basis: Result<_> = KeptKind::of(request.kind).map(basis).transpose();
        Ok(Self {
            cols: request.grid.cols(),
            basis: basis?,
            ..Self::of_parts(Parts::of(rule, request)?)?
        })
    }

    pub(super) fn of_parts(Parts { places, labels, moves }: Parts) -> Result<Self> {
        let Merged { labels, exits, heights } = Merged::of(labels, moves)?;

        let region_of = labels.of;
        let mut sizes = memory::filled(0, labels.count as usize)?;
        places
            .strips
            .count_cells(|strip, cells| sizes[region_of[strip as usize] as usize] += cells);
        for &region in &region_of[places.strips.len() as usize..] {
            sizes[region as usize] += 1;
        }

        let mut first_place = memory::filled(NONE, labels.count as usize)?;
        let mut next_place = memory::filled(NONE, region_of.len())?;
        for (place, &region) in region_of.iter().enumerate().rev() {
            next_place[place] = first_place[region as usize];
            first_place[region as usize] = place as u32;
        }
        let (cols, patches, basis) = (0, None, None);
        Ok(Self {
            places,
            region_of,
            next_place,
            first_place,
            sizes,
            exits,
            heights,
            cols,
            patches,
            basis,
        })
    }

    /// That of the cell's region, if it has one.
    #[inline]
    pub(super) fn label(&self, pos: Pos) -> Option<u32> {
        let patched = self.patches.as_ref().and_then(|patches| patches.label(self.number(pos)?));
        let found = || Some(self.region_of[self.places.find(pos)? as usize]);
        patched.or_else(found).filter(|&label| label != NONE)
    }

    /// In reading order. A cell below the grid may have one too.
    #[inline]
    pub(super) fn number(&self, pos: Pos) -> Option<u32> {
        let number = pos.row.checked_mul(self.cols)?.checked_add(pos.col)?;
        u32::try_from(number).ok().filter(|_| pos.col < self.cols)
    }

    fn pos(&self, number: u32) -> Pos {
        Pos::new(number as usize / self.cols, number as usize % self.cols)
    }

    pub(super) fn size(&self, label: u32) -> u32 {
        self.sizes[label as usize]
    }

    /// Those that had this label when the regions were found.
    pub(super) fn found_cells(&self, label: u32) -> impl Iterator<Item = Pos> + Clone {
        let next =
            |&place: &u32| Some(self.next_place[place as usize]).filter(|&next| next != NONE);
        let first = self.first_place.get(label as usize).copied();
        std::iter::successors(first, next).flat_map(|place| self.places.cells(place))
    }

    /// Whether a route leads from `from` to `to`, whether or not one leads back. False if the unit
    /// cannot stand on either.
    ///
    /// It takes constant time, unless a move that cannot be undone leaves the region of `from`.
    /// Then it goes through the regions that lie beyond, but never through their cells.
    #[inline]
    pub fn can_reach(&self, from: impl Into<Pos>, to: impl Into<Pos>) -> bool {
        let ends = self.region(from).zip(self.region(to));
        ends.is_some_and(|(from, to)| from.label == to.label || self.leads(from.label, to.label))
    }

    /// Whether routes lead both there and back, in constant time. If not, one may still lead one
    /// way: [`can_reach`](Self::can_reach) tells.
    #[inline]
    pub fn same_region(&self, a: impl Into<Pos>, b: impl Into<Pos>) -> bool {
        self.region(a).zip(self.region(b)).is_some_and(|(a, b)| a.label == b.label)
    }

    /// The region of a cell, if the unit can stand there.
    #[inline]
    pub fn region(&self, pos: impl Into<Pos>) -> Option<Region<'_>> {
        Some(Region { regions: self, label: self.label(pos.into())? })
    }

    /// Every region, in the reading order of their first cells.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = Region<'_>> + Clone {
        let order = self.patches.as_ref().map(|patches| &patches.order);
        let label = move |index| order.map_or(index as u32, |order| order[index]);
        (0..order.unwrap_or(&self.sizes).len())
            .map(move |index| Region { regions: self, label: label(index) })
    }

    /// Whether exits lead from one region to another.
    fn leads(&self, from: u32, to: u32) -> bool {
        let is_above = |region: u32| self.heights[region as usize] > self.heights[to as usize];
        if self.exits.from(from).is_empty() || !is_above(from) {
            return false;
        }
        let mut seen = HashSet::new();
        let mut pending = vec![from];
        while let Some(region) = pending.pop() {
            let exits = self.exits.from(region);
            if exits.binary_search(&to).is_ok() {
                return true;
            }
            pending.extend(exits.iter().filter(|&&next| is_above(next) && seen.insert(next)));
        }
        false
    }
}

impl fmt::Debug for Regions {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Regions").field("count", &self.iter().len()).finish_non_exhaustive()
    }
}

/// One of the [`Regions`]: cells that can all be reached from each other. Get one from
/// [`Regions::region`] or [`Regions::iter`].
#[derive(Clone, Copy)]
pub struct Region<'a> {
    pub(super) regions: &'a Regions,
    pub(super) label: u32,
}

impl<'a> Region<'a> {
    /// Its place in [`Regions::iter`], from 0.
    pub fn index(self) -> usize {
        let patches = self.regions.patches.as_ref();
        patches.map_or(self.label as usize, |patches| patches.place_of(patches.first(self.label)))
    }

    /// How many cells it has.
    pub fn size(self) -> usize {
        self.regions.size(self.label) as usize
    }

    /// Its cells, in reading order. Positions that are not open cells come last.
    pub fn cells(self) -> impl Iterator<Item = Pos> + Clone + use<'a> {
        let Self { regions, label } = self;
        let patches = regions.patches.as_ref();
        let is_patched = move |pos| patches.and_then(|it| it.label(regions.number(pos)?)).is_some();
        let mut found = regions.found_cells(label).filter(move |&pos| !is_patched(pos)).peekable();
        let patched = patches.into_iter().flat_map(move |patches| patches.cells(label));
        let mut patched = patched.map(|number| regions.pos(number)).peekable();
        std::iter::from_fn(move || {
            let earlier =
                found.next_if(|found| patched.peek().is_none_or(|patched| found < patched));
            earlier.or_else(|| patched.next())
        })
    }

    /// The other regions that one move from this one can end in. Each such move is a point of no
    /// return. Where every move can be undone there are none.
    pub fn exits(self) -> impl ExactSizeIterator<Item = Region<'a>> + Clone + use<'a> {
        self.regions.exits.from(self.label).iter().map(move |&label| Self { label, ..self })
    }
}

impl fmt::Debug for Region<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Region").field("index", &self.index()).field("size", &self.size()).finish()
    }
}
