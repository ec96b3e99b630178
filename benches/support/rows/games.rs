//! What a game asks: terrain costs, regions, large units and rules chosen at run time.

use mazeroll::{
    AnyRule, Grid, InMoves, Leap, Movement, Pos, Query, Searcher, Steer, Step, Step8, Weighted,
    Weights, regions,
};

use crate::support::baselines::Terrain;
use crate::support::catalog::{Catalog, Side, each, side};
use crate::support::maps::{self, Dice, Ends};
use crate::support::sides::{self, Rule, length};

const SIDE: usize = 512;

pub fn add(catalog: &mut Catalog) {
    add_weights(catalog);
    catalog.race("regions", "1024² at 20%", || labelling(maps::random_walls(1024, 20)));
    add_large_units(catalog);
    add_walled_in_goals(catalog);
    for size in [64, SIDE] {
        catalog.race("a map to flee by", format!("{size}² at 20%"), move || fleeing(size));
    }
    catalog.race("AnyRule", "Step, 512² at 10%", || {
        any_rule(Step::new(), maps::random_walls(SIDE, 10))
    });
    catalog.race("AnyRule", "Step8, 512² in blocks of 16²", || any_rule(Step8::new(), rooms()));
}

fn rooms() -> Grid {
    maps::random_blocks(SIDE, 16, 20)
}

/// Weight 1, but for a share of square patches that weigh from 2 to 9.
pub fn mud(percent: usize, patch: usize) -> Weights {
    let mut dice = Dice::new(percent + patch);
    let weight = |_| if dice.below(100) < percent { 2 + dice.below(8) as u32 } else { 1 };
    let patches = Weights::from_fn(SIDE / patch, SIDE / patch, weight).unwrap();
    Weights::from_fn(SIDE, SIDE, |pos| patches.get((pos.row / patch, pos.col / patch)).unwrap())
        .unwrap()
}

fn add_weights(catalog: &mut Catalog) {
    let grounds = [
        ("no walls, 2% mud", 0, 2, 1),
        ("10% walls, 5% mud", 10, 5, 1),
        ("20% walls, 1% mud", 20, 1, 1),
        ("10% walls, 5% mud in patches of 8²", 10, 5, 8),
    ];
    for (name, walls, percent, patch) in grounds {
        catalog.race("Weighted route", name, move || four_ways(walls, mud(percent, patch)));
    }
    for (name, walls, percent, patch) in grounds {
        catalog.race("Weighted8 route", name, move || eight_ways(walls, mud(percent, patch)));
    }
    catalog.race("Weighted route, a closure", "10% walls, 5% mud", || {
        let weights = mud(5, 1);
        let table = weights.clone();
        let rule = Weighted::new(move |pos| table.get(pos).unwrap()).least_weight(1);
        weighted_race(rule, 10, &weights, Terrain::four_ways)
    });
    catalog.race("weights from 1 to 9", "four ways, 10% walls", || four_ways(10, mud(89, 1)));
    catalog.race("weights from 1 to 9", "eight ways, 10% walls", || eight_ways(10, mud(89, 1)));
}

fn four_ways(walls: usize, weights: Weights) -> Vec<Side> {
    weighted_race(Weighted::from_table(weights.clone()), walls, &weights, Terrain::four_ways)
}

fn eight_ways(walls: usize, weights: Weights) -> Vec<Side> {
    let rule = Weighted::from_table(weights.clone()).eight_ways();
    weighted_race(rule, walls, &weights, Terrain::eight_ways)
}

fn weighted_race(
    rule: impl Rule,
    walls: usize,
    weights: &Weights,
    astar: fn(&Terrain, Ends) -> Option<f64>,
) -> Vec<Side> {
    let grid = maps::random_walls(SIDE, walls);
    let queries = maps::joined_pairs(&grid, 40);
    let terrain = Terrain::new(&grid, |pos| weights.get(pos).unwrap());
    let baseline = each("astar", &queries, move |ends| astar(&terrain, ends));
    vec![sides::routes("route", rule, grid, &queries), baseline]
}

/// Each side gives the number of regions and the size of one, as one figure.
pub fn labelling(grid: Grid) -> Vec<Side> {
    let probe = Dice::new(0).open_cell(&grid);
    let terrain = Terrain::new(&grid, |_| 1);
    let figure = |[count, size]: [usize; 2]| vec![Some((count << 24 | size) as f64)];
    vec![
        side("regions", move || {
            let found = regions(Step::new(), &grid).unwrap();
            figure([found.iter().len(), found.region(probe).unwrap().size()])
        }),
        side("array BFS", move || figure(terrain.regions(probe))),
    ]
}

fn add_large_units(catalog: &mut Catalog) {
    let grids = [
        ("512² in blocks of 16²", rooms as fn() -> Grid),
        ("512² at 2%", || maps::random_walls(SIDE, 2)),
        ("512² at 10%", || maps::random_walls(SIDE, 10)),
    ];
    for (name, grid) in grids {
        let group = "a unit of size 2";
        catalog.yardstick(group, format!("Step, {name}"), move || {
            two_sizes(grid(), 2, |size| Step::new().unit_size(size))
        });
        catalog.yardstick(group, format!("Step8, {name}"), move || {
            two_sizes(grid(), 2, |size| Step8::new().unit_size(size))
        });
        catalog.yardstick(group, format!("Weighted, {name}"), move || {
            two_sizes(grid(), 2, |size| Weighted::from_table(mud(5, 1)).unit_size(size))
        });
    }
    let group = "large units, in blocks of 16²";
    catalog.yardstick(group, "Step8, size 8", || {
        two_sizes(rooms(), 8, |size| Step8::new().unit_size(size))
    });
    catalog.yardstick(group, "Step8, size 2, an edit before each query", || {
        let queries = pairs_with_room(&rooms(), 2);
        Vec::from([("size 2", 2), ("size 1", 1)].map(|(name, size)| {
            let mut grid = rooms();
            let mut searcher = Searcher::new(Step8::new().unit_size(size));
            each(name, &queries, move |(start, goal)| {
                grid.set_wall(start, true).and(grid.set_wall(start, false)).unwrap();
                length(searcher.distance(&grid, start, goal))
            })
        }))
    });
    catalog.yardstick(group, "Step8, size 2, a new searcher for each query", || {
        let queries = pairs_with_room(&rooms(), 2);
        Vec::from([("size 2", 2), ("size 1", 1)].map(|(name, size)| {
            let grid = rooms();
            each(name, &queries, move |(start, goal)| {
                length(Searcher::new(Step8::new().unit_size(size)).distance(&grid, start, goal))
            })
        }))
    });
}

/// Ends between which a unit of this size has a route.
fn pairs_with_room(grid: &Grid, size: usize) -> Vec<Ends> {
    let found = regions(Step::new().unit_size(size), grid).unwrap();
    let mut dice = Dice::new(0);
    let pairs = std::iter::repeat_with(|| (dice.open_cell(grid), dice.open_cell(grid)));
    pairs.filter(|&(start, goal)| found.can_reach(start, goal)).take(40).collect()
}

fn two_sizes<M: Rule>(grid: Grid, size: usize, rule: fn(usize) -> M) -> Vec<Side> {
    let queries = pairs_with_room(&grid, size);
    vec![
        sides::routes("route", rule(size), grid.clone(), &queries),
        sides::routes("size 1", rule(1), grid, &queries),
    ]
}

fn add_walled_in_goals(catalog: &mut Catalog) {
    let group = "a goal in a closet of 8², on 4096²";
    let flat = |_: Pos| 1;
    catalog.race(group, "Step", || walled_in(Step::new()));
    catalog.race(group, "Step8", || walled_in(Step8::new()));
    catalog.race(group, "Step8 in moves", || walled_in(InMoves(Step8::new())));
    catalog.race(group, "Step, size 2", || walled_in(Step::new().unit_size(2)));
    catalog.race(group, "Weighted", move || walled_in(Weighted::new(flat)));
    catalog.race(group, "Weighted8", move || walled_in(Weighted::new(flat).eight_ways()));
    catalog.race(group, "Steer", || walled_in(Steer::new().turn_cost(1)));
    catalog.race(group, "Steer with weights", move || walled_in(Steer::new().weights(flat)));
    catalog.race(group, "Leap::knight", || walled_in(Leap::knight()));
}

/// The same closet on a large grid and on a small one.
fn walled_in(rule: impl Rule) -> Vec<Side> {
    let on_grid = |name, side: usize| {
        let mut grid = maps::random_walls(side, 5);
        let corner = side * 3 / 4;
        for (row, col) in (0..12).flat_map(|row| (0..12).map(move |col| (row, col))) {
            let is_inside = (2..10).contains(&row) && (2..10).contains(&col);
            grid.set_wall((corner + row, corner + col), !is_inside).unwrap();
            grid.set_wall((side / 4 + row, side / 4 + col), false).unwrap();
        }
        let ends = (Pos::new(side / 4, side / 4), Pos::new(corner + 5, corner + 5));
        sides::distances(name, rule.clone(), grid, &[ends])
    };
    vec![on_grid("4096²", 4096), on_grid("256²", 256)]
}

/// Every cell starts at a cost that falls by 1.2 with each step from the hunter.
fn fleeing(size: usize) -> Vec<Side> {
    let grid = maps::random_walls(size, 20);
    let (hunter, probe) = maps::joined_pairs(&grid, 1)[0];
    let mut searcher = Searcher::new(Step::new());
    let threat = searcher.cost_field(&grid, &Query::from_start(hunter)).unwrap();
    let cells = grid.positions().filter_map(|pos| Some((pos, threat.cost(pos)?)));
    let starts = Vec::from_iter(cells.map(|(pos, steps)| (pos, 10_000 - steps * 6 / 5)));
    let query = Query::from_starts_with_costs(starts.clone());
    let terrain = Terrain::new(&grid, |_| 1);
    vec![
        side("cost field", move || {
            vec![length(searcher.cost_field(&grid, &query).map(|field| field.cost(probe)))]
        }),
        side("array heap", move || vec![Some(terrain.field(&starts, probe))]),
    ]
}

fn any_rule<M>(rule: M, grid: Grid) -> Vec<Side>
where
    M: Rule + Movement<State = Pos, Move: mazeroll::formats::Bearing> + Send + Sync,
{
    let queries = maps::joined_pairs(&grid, 40);
    vec![
        sides::routes("route", AnyRule::new(rule.clone()), grid.clone(), &queries),
        sides::routes("the rule itself", rule, grid, &queries),
    ]
}
