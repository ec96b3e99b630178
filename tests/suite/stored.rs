//! The serde forms of routes and of what they are made of.

use mazeroll::{Collect, Movement, Pieces, Query, Roll, Route, RouteOf, Searcher, Step8};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, from_value, json, to_value};

use crate::support::driver::Driver;
use crate::support::maps::Map;
use crate::support::{for_all, grid, maps};

fn comes_back<M: Movement>(rule: M, start: M::State, map: &mut Map)
where
    RouteOf<M>: Serialize + DeserializeOwned + PartialEq,
{
    let query = Query::from_start(start).goal(map.any_cell()).nearest();
    let route = Searcher::new(rule).solve(&map.grid(), &query).unwrap().unwrap();
    let stored = to_value(&route).unwrap();
    assert!(from_value::<RouteOf<M>>(stored.clone()).unwrap() == route, "{stored}");
}

#[test]
fn every_route_comes_back_whole() {
    for_all(200, (maps::small_terrain(8), Driver::any()), |(mut map, driver)| {
        comes_back(Roll::new(), map.start.into(), &mut map);
        comes_back(Step8::new(), map.start.into(), &mut map);
        comes_back(driver.rule(), driver.start(map.start), &mut map);
    });
}

#[test]
fn a_route_may_end_just_past_a_portal() {
    let route = Searcher::new(Step8::new()).route(&grid(".1#1"), (0, 0), (0, 3)).unwrap().unwrap();
    assert_eq!(from_value::<RouteOf<Step8>>(to_value(&route).unwrap()).unwrap(), route);
}

#[test]
fn a_route_whose_parts_do_not_fit_is_refused() {
    let route = Searcher::new(Roll::new()).solve(&grid("S../#.G"), &Query::new()).unwrap().unwrap();
    let with = |key: &str, value: Value| {
        let mut stored = to_value(&route).unwrap();
        stored[key] = value;
        from_value::<Route>(stored)
    };
    assert_eq!(with("move_ends", json!([2, 3])).unwrap(), route);
    for (key, value, words) in [
        ("version", json!(3), "version 3 is unknown"),
        ("stops", json!([]), "need 3 `stops`, not 0"),
        ("cells", json!([]), "last of the `cells`"),
        ("move_ends", json!([3]), "as many `move_ends`"),
        ("move_ends", json!([9, 3]), "must rise"),
        ("move_ends", json!([2, 4]), "must rise"),
        ("breaks", json!([9]), "`breaks` must be rising"),
        ("colour", json!(1), "unknown field"),
    ] {
        let error = with(key, value).unwrap_err().to_string();
        assert!(error.contains(words), "{error}");
    }
}

#[test]
fn a_solution_whose_parts_do_not_fit_is_refused() {
    use mazeroll::level::Solution;

    let solution = "S.F".parse::<mazeroll::Level>().unwrap().solve().unwrap().unwrap();
    let stored = to_value(&solution).unwrap();
    assert_eq!(from_value::<Solution>(stored.clone()).unwrap(), solution);
    for (part, words) in [("/stops", "one more"), ("/track/cells", "must rise")] {
        let mut damaged = stored.clone();
        *damaged.pointer_mut(part).unwrap() = json!([]);
        assert!(from_value::<Solution>(damaged).unwrap_err().to_string().contains(words));
    }
}

#[test]
fn a_length_that_no_route_has_is_refused() {
    for (straight, diagonal) in [(-2, 1), (i64::MAX, 0), (0, i64::MIN)] {
        let stored = json!({"straight": straight, "diagonal": diagonal});
        let error = from_value::<mazeroll::Octile>(stored).unwrap_err();
        assert!(error.to_string().contains("negative or too large"));
    }
}

#[test]
fn the_routes_of_puzzles_keep_their_form() {
    let grid = &grid("S.G./....");
    let pieces = Pieces::new([('A', (0, 0)), ('B', (1, 3))]).unwrap();
    let route = Searcher::new(&pieces).solve(grid, &Query::from_start(pieces.start()));
    let stored = to_value(route.unwrap().unwrap()).unwrap();
    assert_eq!(stored["moves"][0], json!({"piece": "B", "direction": "Up"}));
    assert_eq!(stored["stops"][0], json!([{"row": 0, "col": 0}, {"row": 1, "col": 3}]));
    assert_eq!(stored["breaks"], json!([1, 3]));

    let coins = Collect::cells(Roll::new(), grid, [(0, 0), (0, 2), (0, 3)]).unwrap();
    let route = Searcher::new(coins).route(grid, (0, 0), (0, 3)).unwrap().unwrap();
    let stored = to_value(&route).unwrap();
    assert_eq!(stored["stops"][1], json!({"pos": {"row": 0, "col": 3}, "collected": [0b011]}));
    assert_eq!(from_value::<RouteOf<Collect<Roll>>>(stored).unwrap(), route);
}
