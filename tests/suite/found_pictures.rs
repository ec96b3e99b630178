//! Generated pictures in the styles that people publish: each is read right, or refused.

use std::collections::BTreeMap;

use crate::support::found_pictures::{Outcome, Sample};

fn assert_none_is_wrong(count: u64) {
    let mut tally = BTreeMap::new();
    for sample in (0..count).map(Sample::new) {
        let outcome = sample.outcome();
        assert_ne!(outcome, Outcome::Wrong, "{}", sample.description);
        tally.entry(sample.style).or_insert([0; 2])[outcome as usize] += 1;
    }
    println!("right and refused: {tally:?}");
    let right: u64 = tally.values().map(|counts| counts[0]).sum();
    assert!(100 * right >= 90 * count, "{tally:?}");
}

#[test]
fn a_few_are_right_or_refused() {
    assert_none_is_wrong(24);
}

#[test]
#[ignore = "slow unless optimised"]
fn thousands_are_right_or_refused() {
    assert_none_is_wrong(3000);
}
