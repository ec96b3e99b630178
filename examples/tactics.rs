//! One turn of a tactics game: terrain costs, a movement range, regions and a unit of 2 × 2 cells.

use mazeroll::formats::{Drawing, Reader};
use mazeroll::{Error, Grid, Pos, Query, Route, Searcher, Weighted, Weights, regions};

/// Each digit is what its cell costs to enter, and `#` is a wall.
const BATTLEFIELD: &str = "
    11111#111111
    11331#111111
    113311111#11
    11111#111#11
    11111#111#11
    111122211###
    111122211#11";

const FORD: [(usize, usize); 2] = [(5, 5), (6, 5)];

struct Unit {
    pos: Pos,
    /// What it may spend on moving in one turn.
    points: u64,
    /// Its rule, with the memory that its searches reuse from turn to turn.
    searcher: Searcher<Weighted>,
}

impl Unit {
    fn new(pos: (usize, usize), size: usize, points: u64, weights: &Weights) -> Self {
        let rule = Weighted::from_table(weights.clone()).unit_size(size);
        Self { pos: pos.into(), points, searcher: Searcher::new(rule) }
    }

    /// The cells to light up when the player selects it.
    fn range(&mut self, grid: &Grid) -> Result<Vec<Pos>, Error> {
        let query = Query::from_start(self.pos).max_cost(self.points);
        Ok(self.searcher.cost_field(grid, &query)?.states().copied().collect())
    }

    /// Follows the best route to the `target` for as long as its points last, and gives that route.
    fn advance(&mut self, grid: &Grid, target: Pos) -> Result<Option<Route>, Error> {
        let Some(route) = self.searcher.route(grid, self.pos, target)? else { return Ok(None) };
        let range = self.range(grid)?;
        for &stop in route.stops().iter().take_while(|stop| range.contains(stop)) {
            self.pos = stop;
        }
        Ok(Some(route))
    }
}

fn battlefield() -> Result<(Grid, Weights), Error> {
    let map = Reader::new().weights(true).read(BATTLEFIELD)?;
    let weights = map.weights().cloned().expect("the reader was asked for weights");
    Ok((map.into_grid(), weights))
}

fn main() -> Result<(), Error> {
    let (grid, weights) = battlefield()?;
    let mut scout = Unit::new((0, 0), 1, 6, &weights);
    let mut ogre = Unit::new((3, 0), 2, 5, &weights);
    let tower = Pos::new(0, 10);
    let vault = Pos::new(6, 10);

    // A snapshot answers for any two cells at once, so no search is spent on a hopeless order.
    let reach = regions(scout.searcher.rule(), &grid)?;
    for (name, place) in [("tower", tower), ("vault", vault)] {
        println!("Can the scout get to the {name}? {}", reach.can_reach(scout.pos, place));
    }
    println!("It can end this turn on any of {} cells.", scout.range(&grid)?.len());

    // Rain floods the ford. The next query sees it.
    for unit in [&mut scout, &mut ogre] {
        for cell in FORD {
            unit.searcher.rule_mut().weights_mut().set(cell, 9)?;
        }
    }

    // The scout slips through the door. The ogre is too wide for it, and has to wade.
    for (name, unit) in [("scout", &mut scout), ("ogre", &mut ogre)] {
        let Some(route) = unit.advance(&grid, tower)? else { continue };
        let title = format!("The {name} needs {} points, and gets to {}", route.cost(), unit.pos);
        let drawing = Drawing::new(&grid).weights(unit.searcher.rule().weights());
        print!("\n{}", drawing.route(&route).title(&title).to_text()?);
    }
    Ok(())
}

#[test]
fn only_the_scout_fits_through_the_door() -> Result<(), Error> {
    let (grid, weights) = battlefield()?;
    let door = Pos::new(2, 5);
    for (size, points, takes_door, stop) in [(1, 7, true, (2, 5)), (2, 3, false, (5, 3))] {
        let mut unit = Unit::new((5, 1), size, points, &weights);
        let route = unit.advance(&grid, Pos::new(0, 6))?.unwrap();
        assert_eq!((route.cells().contains(&door), unit.pos), (takes_door, stop.into()));
    }
    Ok(())
}
