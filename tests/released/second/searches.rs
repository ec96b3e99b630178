//! The further options of a query, regions and sight.

use mazeroll::{
    Direction, Pos, Pose, Query, QueryOf, Region, Regions, RouteOf, Searcher, Steer, Step, Step8,
    regions,
};

use super::{Outcome, cells, grid};

#[test]
fn options() -> Outcome {
    let (corridor, mut searcher) = (grid("S....G"), Searcher::new(Step::new()));
    let handicapped: QueryOf<Step> = Query::from_starts_with_costs([((0, 0), 1), ((0, 4), 9)]);
    let route: RouteOf<Step> = searcher.solve(&corridor, &handicapped)?.unwrap();
    assert_eq!((route.cost(), route.stops()[0]), (6, Pos::new(0, 0)));

    let guided = Query::new().estimate(|pos: &Pos| 5 - pos.col as u64);
    assert_eq!(searcher.solve(&corridor, &guided)?.unwrap().cost(), 5);

    let potions = Vec::from(cells([(0, 4), (0, 2)]));
    let fetch = searcher.solve_where(&corridor, &Query::new(), |pos| potions.contains(pos))?;
    assert_eq!(fetch.unwrap().to_string(), "rr");

    // The budget is one short of the route.
    let begun = searcher.solve(&corridor, &Query::new().budget(4).partial())?.unwrap();
    assert_eq!((begun.to_string(), begun.reaches_goal()), ("rrrr".into(), false));

    for (way, moves) in [(Direction::Down, "rd"), (Direction::Right, "dr")] {
        let parked = Query::new().only_if(move |pose: &Pose| pose.facing() == Some(way));
        let route = Searcher::new(Steer::new()).solve(&grid("S./.G"), &parked)?;
        assert_eq!(route.unwrap().to_string(), moves);
    }
    Ok(())
}

#[test]
fn what_can_be_reached() -> Outcome {
    let map: Regions = regions(Step::new(), &grid("..>...#."))?;
    assert!(map.can_reach((0, 0), (0, 5)) && !map.can_reach((0, 5), (0, 0)));
    assert!(map.same_region((0, 0), (0, 1)) && !map.same_region((0, 0), (0, 5)));
    assert_eq!((map.iter().len(), map.region((0, 6)).map(Region::index)), (3, None));
    assert_eq!(Vec::from_iter(map.iter().clone().map(Region::size)), [2, 4, 1]);

    let first: Region<'_> = map.region((0, 1)).unwrap();
    assert_eq!((first.index(), first.exits().len()), (0, 1));
    assert_eq!(Vec::from_iter(first.cells().clone()), cells([(0, 0), (0, 1)]));
    assert_eq!(Vec::from_iter(first.exits().clone().map(Region::index)), [1]);
    Ok(())
}

#[test]
fn sight_and_waypoints() -> Outcome {
    let bend = grid("..../###./###.");
    assert!(bend.has_line_of_sight((0, 0), (0, 3)) && !bend.has_line_of_sight((0, 0), (2, 3)));

    let mut searcher = Searcher::new(Step8::new());
    let route = searcher.route(&bend, (0, 0), (2, 3))?.unwrap();
    let waypoints: Vec<Pos> = searcher.waypoints(&bend, &route)?;
    assert_eq!(waypoints, cells([(0, 0), (0, 3), (2, 3)]));
    Ok(())
}
