//! A quick, seeded fuzz of every reader.

use proptest::prelude::*;

use crate::reading::{DRAWINGS, SAMPLES};
use crate::support::for_all_covering;
use crate::support::fuzz_checks::check_readers;

const OTHER_SEEDS: [&str; 7] = [
    "1. Au, D-left → 1↓ robot █ right",
    "S,3,10\n0,2.0,G",
    "1290\n9911",
    "version 1\n0 a.map 9 9 1 2 3 4 5.5",
    "2\n1 2\nM*\n0\n2 1\nM\n*\n1",
    "1. up-left, NE -> ↓ then LDRU",
    r#"{"version":1,"tiles":["..","_#"],"start":[0,0],"portals":[[[0,0],[0,1]]],"thin_walls":[[[0,0],[1,0]]]}"#,
];

#[test]
fn damaged_files_never_panic() {
    let seeds = Vec::from_iter(
        SAMPLES.iter().map(|sample| sample.0).chain(DRAWINGS.iter().copied()).chain(OTHER_SEEDS),
    );
    let pieces = Vec::from_iter(" |  |\n|\n\n|\r|\t|\0|,|;|\"|'|[|]|(|)|{|}|=|/*|//|+|-|0|1|.|#|S|é|█|\u{2003}|\u{1b}|```|99999999999|".split('|'));
    let edit = (any::<prop::sample::Index>(), 0..4_usize, prop::sample::select(pieces));
    let inputs = (prop::sample::select(seeds), prop::collection::vec(edit, 0..5), any::<u8>());
    for_all_covering(30_000, inputs, &[true, false], |(seed, edits, options)| {
        let mut bytes = seed.as_bytes().to_vec();
        for (at, removed, piece) in edits {
            let at = at.index(bytes.len() + 1);
            bytes.splice(at..(at + removed).min(bytes.len()), piece.bytes());
        }
        check_readers(options, &bytes)
    });
}
