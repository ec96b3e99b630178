//! Weights, large units, and rules inside rules.

use mazeroll::{
    AnyRule, Compass, CornerCutting, InMoves, Octile, Offset, Query, RouteOf, Searcher, Step,
    Step8, Weighted, Weighted8, Weights,
};

use super::{Outcome, grid};

#[test]
fn tables_of_weights() -> Outcome {
    let mut table: Weights = Weights::from_rows([[2, 3, 4], [3, 4, 5]])?;
    assert_eq!(table, Weights::from_fn(2, 3, |pos| (2 + pos.row + pos.col) as u32)?);
    assert_eq!(table, Weights::from_rows(vec![vec![2_u8, 3, 4], vec![3, 4, 5]])?);
    assert_eq!((table.rows(), table.cols(), table.least()), (2, 3, 2_u32));
    table.set((0, 0), 9)?;
    assert_eq!((table.get((0, 0)), table.get((2, 0)), table.least()), (Some(9), None, 3));
    Ok(())
}

#[test]
fn weighted_rules() -> Outcome {
    let (field, mud) = (grid(".../..."), Weights::from_rows([[1, 9, 3], [1, 2, 9]])?);
    let mut four_ways: Searcher<Weighted> = Searcher::new(Weighted::from_table(mud.clone()));
    assert_eq!(four_ways.rule().weights(), &mud);
    assert_eq!(four_ways.distance(&field, (0, 0), (0, 2))?, Some(12));
    four_ways.rule_mut().weights_mut().set((0, 1), 4)?;
    assert_eq!(four_ways.distance(&field, (0, 0), (0, 2))?, Some(7));

    let rule: Weighted8 = Weighted::from_table(mud.clone()).eight_ways();
    let mut eight_ways = Searcher::new(rule);
    assert_eq!(eight_ways.rule().weights(), &mud);
    assert_eq!(eight_ways.distance(&field, (0, 0), (0, 2))?, Some(Octile::new(0, 5)));
    eight_ways.rule_mut().weights_mut().set((0, 1), 1)?;
    assert_eq!(eight_ways.distance(&field, (0, 0), (0, 2))?, Some(Octile::new(4, 0)));

    let by_closure = Weighted::new(|_| 3).least_weight(3).eight_ways();
    let squeezed = |rule| Searcher::new(rule).distance(&grid(".#/#."), (0, 0), (1, 1));
    assert_eq!(squeezed(by_closure.clone())?, None);
    assert_eq!(
        squeezed(by_closure.corner_cutting(CornerCutting::Always))?,
        Some(Octile::new(0, 3))
    );
    Ok(())
}

#[test]
fn large_units() -> Outcome {
    let (gates, start, goal) = (grid("..#../...../..#../...../....."), (0, 0), (0, 3));
    assert_eq!(Searcher::new(Step::new().unit_size(2)).distance(&gates, start, goal)?, Some(9));
    let ogre = Step8::new().unit_size(2);
    assert_eq!(Searcher::new(ogre).distance(&gates, start, goal)?, Some(Octile::new(9, 0)));
    let cart = Weighted::new(|_| 2).unit_size(2);
    assert_eq!(Searcher::new(cart).distance(&gates, start, goal)?, Some(18));
    Ok(())
}

#[test]
fn rules_inside_rules() -> Outcome {
    let (field, InMoves(inner)) = (grid(".../.../..."), InMoves::<Step8>::default());
    assert_eq!(Searcher::new(InMoves(inner)).distance(&field, (0, 0), (1, 2))?, Some(2_u64));

    let mut searcher: Searcher<AnyRule> = Searcher::new(AnyRule::new(Step8::new()));
    let route: RouteOf<AnyRule> = searcher.route(&field, (0, 0), (2, 2))?.unwrap();
    assert_eq!((route.moves(), route.cost()), (&[Compass::SouthEast; 2][..], Octile::new(0, 2)));

    *searcher.rule_mut() = AnyRule::new(Step::new());
    assert!(searcher.rule_mut().downcast_mut::<Step8>().is_none());
    assert_eq!(searcher.distance(&field, (0, 0), (2, 2))?, Some(Octile::new(4, 0)));
    *searcher.rule_mut().downcast_mut::<Step>().unwrap() = Step::new().unit_size(2);
    assert_eq!(searcher.cost_field(&field, &Query::from_start((0, 0)))?.states().len(), 4);
    Ok(())
}

#[test]
fn lengths_and_offsets() {
    let mut length = Octile::new(1, 2) * 3 + Octile::new(1, 0);
    length += Octile::new(0, 1);
    assert_eq!(length, Octile::new(4, 7));

    const STEP: Offset = Compass::NorthEast.offset();
    assert_eq!(STEP, Offset { rows: -1, cols: 1 });
}
