//! Generated pictures in the styles that people publish: each is read right, or refused.

use std::collections::BTreeMap;

use image::{ImageFormat, Rgb, RgbImage};
use mazeroll::formats::Reader;

use crate::support::found_pictures::{Outcome, Sample};
use crate::support::maps::Dice;
use crate::support::pictures::encoded;

fn assert_none_is_wrong(first: u64, count: u64) {
    let (mut tally, mut wrong) = (BTreeMap::new(), Vec::new());
    for sample in (first..first + count).map(Sample::new) {
        let outcome = sample.outcome();
        tally.entry(sample.style).or_insert([0; 3])[outcome as usize] += 1;
        wrong.extend((outcome == Outcome::Wrong).then_some(sample.description));
    }
    println!("right, refused and wrong: {tally:?}");
    assert!(wrong.is_empty(), "{wrong:#?}");
    let right: u64 = tally.values().map(|counts| counts[0]).sum();
    assert!(100 * right >= 90 * count, "{tally:?}");
}

#[test]
fn a_few_are_right_or_refused() {
    assert_none_is_wrong(0, 24);
}

#[test]
#[ignore = "slow unless optimised"]
fn thousands_are_right_or_refused() {
    let first = std::env::var("MAZEROLL_FIRST_PICTURE").map_or(0, |seed| seed.parse().unwrap());
    assert_none_is_wrong(first, 3000);
}

#[test]
fn no_scrap_of_one_panics() {
    let mut refused = 0;
    for seed in 0..300 {
        let dice = &mut Dice(seed);
        let [width, height] = [0; 2].map(|_| 1 + dice.below(50) as u32);
        let colours = [0; 3].map(|_| Rgb([0; 3].map(|_| dice.pick(&[0, 60, 128, 255]))));
        let (pitch, line) = (2 + dice.below(9) as u32, dice.below(3) as u32);
        let picture = RgbImage::from_fn(width, height, |x, y| {
            let cell = Dice(seed ^ u64::from(x / pitch * 64 + y / pitch)).below(3);
            colours[if (x % pitch).min(y % pitch) < line { cell / 2 * 2 } else { cell / 2 }]
        });
        let file = encoded(&picture.into(), dice.pick(&[ImageFormat::Png, ImageFormat::Jpeg]));
        refused += usize::from(Reader::new().fit(true).read(file).is_err());
    }
    assert!((1..300).contains(&refused), "{refused}");
}
