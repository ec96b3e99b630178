//! The table of weights: its edits, its errors and its files.

use std::cell::RefCell;

use mazeroll::formats::{Dialect, Glyph, Reader};
use mazeroll::{ErrorKind, Query, Searcher, Weighted, Weights, audit, branches, regions};

use crate::support::naive::{self, Rule};
use crate::support::{
    Length, SOLVABLE_OR_NOT, assert_fails, for_all, for_all_covering, grid, maps, table,
};

#[test]
fn edits_between_queries_move_the_least_weight_both_ways() {
    for_all(200, maps::small_terrain(6), |mut map| {
        let level = map.grid();
        let mut searcher = Searcher::new(Weighted::from_table(table(&map, |_| 5)));
        let plain = RefCell::new(vec![vec![5; map.cols]; map.rows]);
        let mut unbounded = Searcher::new(Weighted::new(|pos| plain.borrow()[pos.row][pos.col]));
        for _ in 0..30 {
            let (row, col) = map.any_cell();
            let weight = map.dice.pick(&[0, 1, 5, 5, 6, 9]);
            searcher.rule_mut().weights_mut().set((row, col), weight).unwrap();
            plain.borrow_mut()[row][col] = weight;

            let weights = searcher.rule().weights();
            assert_eq!(weights, &Weights::from_rows(&*plain.borrow()).unwrap());
            assert_eq!(Some(weights.least()), plain.borrow().iter().flatten().copied().min());
            assert_eq!(
                searcher.distance(&level, map.start, map.goals[0]).unwrap(),
                unbounded.distance(&level, map.start, map.goals[0]).unwrap()
            );
        }
    });
}

#[test]
fn a_closure_is_asked_only_about_open_cells() {
    for_all_covering(300, maps::small_terrain(12), SOLVABLE_OR_NOT, |map| {
        let level = map.grid();
        let rule = Weighted::new(|pos| {
            assert!(level.is_open(pos), "asked about {pos}");
            naive::rare_mud((pos.row, pos.col))
        });
        let rule = rule.least_weight(3);
        let mut four_ways = Searcher::new(&rule);
        let route = four_ways.solve(&level, &Query::new()).unwrap();
        let expected = |rule| naive::distance(&map, rule, map.start);
        assert_eq!(
            route.as_ref().map(|route| route.cost().length()),
            expected(Rule::Weighted(naive::rare_mud))
        );
        let waypoints = route.as_ref().map(|route| four_ways.waypoints(&level, route).unwrap());
        assert_eq!(
            waypoints.as_ref().and_then(|all| all.last()),
            route.as_ref().map(|route| route.end())
        );
        let eight_ways = Searcher::new(rule.eight_ways()).solve(&level, &Query::new()).unwrap();
        assert_eq!(waypoints.is_some(), eight_ways.is_some());
        assert_eq!(
            eight_ways.map(|route| route.cost().length()),
            expected(Rule::Weighted8(naive::rare_mud, 2))
        );
        route.is_some()
    });
}

#[test]
fn a_bad_table_is_an_error_that_names_the_place() {
    let negative = Weights::from_rows([[1, 1], [-3, 1]]);
    assert_fails(negative, ErrorKind::UnknownGlyph, "cell (1, 0) is -3");
    assert_fails(Weights::from_rows([[1_u64 << 32]]), ErrorKind::UnknownGlyph, "is 4294967296");
    assert_fails(Weights::from_rows([vec![1, 1], vec![1]]), ErrorKind::Ragged, "line 2");
    assert_fails(Weights::from_fn(0, 3, |_| 1), ErrorKind::Empty, "0 rows");

    let mut tall = Weights::from_rows([[1], [1], [1]]).unwrap();
    assert_fails(tall.set((0, 1), 2), ErrorKind::OutOfBounds, "(0, 1)");
    assert_eq!(tall.get((0, 1)), None);

    let (rule, level, query) = (Weighted::from_table(tall), grid("S.G"), Query::new());
    let errors = [
        Searcher::new(&rule).distance(&level, (0, 0), (0, 2)).map(drop),
        Searcher::new(&rule).cost_field(&level, &query).map(drop),
        Searcher::new(rule.clone().eight_ways()).solve(&level, &Query::new()).map(drop),
        audit(&rule, &level, &query).map(drop),
        branches(&rule, &level, &query).map(drop),
        regions(&rule, &level).map(drop),
    ];
    for error in errors {
        assert_fails(error, ErrorKind::InvalidOption, "rows and columns look swapped");
    }
}

#[test]
fn a_file_of_weights_reads_alike_however_it_is_saved() {
    let expected = (grid("..#/..."), Weights::from_rows([[2, 9, 2], [3, 2, 7]]).unwrap());
    for text in [
        "290\n327",
        "\u{feff}290\r\n327\r\n\r\n",
        "2 9 0\n3 2 7\n",
        "2,9,#\n3,2,7",
        "2;9;0\n3;2;7",
        "2\t9\t0\n3\t2\t7",
        "\"2\",\"9\",\"0\"\n\"3\",\"2\",\"7\"",
        "[[2, 9, 0], [3, 2, 7]]",
        "[[2. 9. 0.]\n [3. 2. 7.]]",
        "2.0e+00 9.0e+00 0.0e+00\n3.0e+00 2.0e+00 7.0e+00",
        "```\n290\n327\n```",
    ] {
        let map = Reader::new()
            .weights(true)
            .read(text)
            .unwrap_or_else(|error| panic!("{text}: {error}"));
        assert_eq!((map.grid(), map.weights()), (&expected.0, Some(&expected.1)), "{text}");
    }
    assert_eq!(Reader::new().read("010\n000").unwrap().weights(), None);
}

#[test]
fn letters_weigh_one() {
    let map = Reader::new().weights(true).legend("x", Glyph::Pit).read("S 25 x\n4 4 G").unwrap();
    assert_eq!(map.grid(), &grid("S.O/..G"));
    assert_eq!(map.weights(), Some(&Weights::from_rows([[1, 25, 1], [4, 4, 1]]).unwrap()));
}

#[test]
fn a_bad_weight_in_a_file_is_an_error_that_names_the_place() {
    let reader = Reader::new().weights(true);
    for (text, cause) in [
        ("1,1\n1,-2", "is negative"),
        ("1 1\n1 2.5", "is not a whole number"),
        ("1;1\n1;2,5", "is not a number"),
        ("1,1\n1,4294967296", "is too large"),
        ("1,1\n1,inf", "is too large"),
        ("1,1\n1,NaN", "is not a number"),
        ("1,1,1\n1,,1", "is empty"),
        ("111\n11.", "is not a number"),
    ] {
        assert_fails(reader.read(text), ErrorKind::UnknownGlyph, "line 2, column 3");
        assert_fails(reader.read(text), ErrorKind::UnknownGlyph, cause);
    }
    assert_fails(reader.read("123\n12"), ErrorKind::Ragged, "line 2");
    for other in [reader.clone().dialect(Dialect::Forest), reader.solid_ids([1])] {
        assert_fails(other.read("12"), ErrorKind::InvalidOption, "from a matrix of numbers");
    }
}
