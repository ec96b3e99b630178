//! Text as people paste and export it.

use mazeroll::formats::Reader;
use mazeroll::{ErrorKind, Grid};

use crate::reading::as_saved;
use crate::support::{assert_fails, grid};

#[track_caller]
fn assert_reads(reader: &Reader, text: &str, rows: &str) {
    let read = reader.read(text).unwrap_or_else(|error| panic!("{error} in {text:?}"));
    assert_eq!(read.into_grid(), grid(rows), "{text:?}");
}

#[track_caller]
fn assert_reads_however_saved(reader: &Reader, text: &str, expected: &Grid) {
    for bytes in as_saved(text) {
        let shown = String::from_utf8_lossy(&bytes);
        let read = reader.read(&bytes).unwrap_or_else(|error| panic!("{error} in {shown:?}"));
        assert_eq!(read.grid(), expected, "{shown:?}");
    }
}

#[test]
fn a_flipped_tile_keeps_its_id() {
    for flags in 0..16_u32 {
        let [solid, empty] = [7, 2].map(|id| flags << 28 | id);
        let unsigned = format!("{solid},{empty}");
        let signed = format!("{},{}", solid.cast_signed(), empty.cast_signed());
        for text in [unsigned, signed] {
            assert_reads(&Reader::new().solid_ids([7]), &text, "#.");
            assert_reads(&Reader::new().empty_ids([2]), &text, "#.");
        }
    }
    assert_reads(&Reader::new().solid_ids([2_147_483_655, -1]), "2147483655,7,-1", "#.#");
    assert_reads(&Reader::new().solid_ids([7]), "4294967303,7", ".#");
}

#[test]
fn packed_digits_are_a_cell_each_under_tile_ids() {
    for reader in [Reader::new().empty_ids([1]), Reader::new().solid_ids([0])] {
        assert_reads_however_saved(&reader, "110\n101", &grid("..#/.#."));
        assert_reads(&reader, "[\"S10\", \"01G\"]", "S.#/#.G");
        assert_reads(&reader, "111111111111111111110", "....................#");
        assert_fails(reader.read("1101\n101"), ErrorKind::Ragged, "line 2");
    }
    let reader = Reader::new().solid_ids([7]);
    assert_reads(&reader, "1727\n7222", ".#.#/#...");
    assert_fails(reader.read("1727\n72222"), ErrorKind::Ragged, "line 2");
    assert_reads(&reader, "12\n7\n1073741831", "./#/#");
    assert_reads(&reader, "7.0\n2.0", "#/.");
    assert_fails(reader.read("17\n27"), ErrorKind::Ambiguous, "spaced");
    assert_reads(&reader.clone().spaced(false), "17\n27", ".#/.#");
    assert_reads(&reader.spaced(true), "17\n27", "./.");
}

#[test]
fn only_octile_maps_are_read() {
    let map = |kind| format!("type {kind}\nheight 1\nwidth 2\nmap\n.@");
    assert_reads(&Reader::new(), &map("Octile"), ".#");
    assert_fails(map("hex").parse::<Grid>(), ErrorKind::Malformed, "line 1, column 6");
}
