//! The serde forms of routes and of what they are made of.

use mazeroll::{Movement, Query, Roll, Route, RouteOf, Searcher, Step8};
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
fn a_route_whose_parts_do_not_fit_is_refused() {
    let route = Searcher::new(Roll::new()).solve(&grid("S../#.G"), &Query::new()).unwrap().unwrap();
    let with = |key: &str, value: Value| {
        let mut stored = to_value(&route).unwrap();
        stored[key] = value;
        from_value::<Route>(stored)
    };
    assert_eq!(with("move_ends", json!([2, 3])).unwrap(), route);
    for (key, value, words) in [
        ("version", json!(2), "version 2 is unknown"),
        ("stops", json!([]), "need 3 `stops`, not 0"),
        ("cells", json!([]), "last of the `cells`"),
        ("move_ends", json!([3]), "as many `move_ends`"),
        ("move_ends", json!([9, 3]), "must rise"),
        ("move_ends", json!([2, 4]), "must rise"),
        ("colour", json!(1), "unknown field"),
    ] {
        let error = with(key, value).unwrap_err().to_string();
        assert!(error.contains(words), "{error}");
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
