//! NumPy's arrays, and binary files that are not read.

use mazeroll::ErrorKind;
use mazeroll::formats::Reader;

use crate::support::assert_fails;

fn npy(descr: &str, is_fortran: bool, shape: &str, data: &[u8]) -> Vec<u8> {
    let order = if is_fortran { "True" } else { "False" };
    let header = format!("{{'descr': {descr}, 'fortran_order': {order}, 'shape': ({shape}), }}\n");
    [b"\x93NUMPY\x01\0", &(header.len() as u16).to_le_bytes()[..], header.as_bytes(), data].concat()
}

#[test]
fn a_binary_file_is_named_and_not_told_to_be_text() {
    let zip =
        |name: &str| [b"PK\x03\x04\x14\0", &[0; 24][..], name.as_bytes(), b"\xff\xfe"].concat();
    for (bytes, words) in [
        (zip("maze.txt"), "zip archive"),
        (zip("arr_0.npy"), ".npz"),
        (zip("xl/workbook.xml"), "export the sheet as CSV"),
        (b"\x1f\x8b\x08\0\0\0\0\0\0\x03\x0b\xd6".to_vec(), "gzip"),
        (b"%PDF-1.4\n1 0 obj\n".to_vec(), "PDF"),
        (b"%PDF-1.7\n%\xe2\xe3\xcf\xd3\n".to_vec(), "PDF"),
        (b"\x0e\x0a\x09\x0c\x06\x03".to_vec(), "binary file"),
        (b"S\0.\0G\0".to_vec(), "without its byte-order mark"),
    ] {
        let message = Reader::new().read(bytes).unwrap_err().to_string();
        let words = if cfg!(feature = "files") { words } else { "feature `files`" };
        assert!(message.contains(words) && !message.contains("UTF-8"), "{message}");
    }
    assert_fails(Reader::new().read(b"\x80\x04\x95\x05\0\0"), ErrorKind::Malformed, "pickle");
}

#[cfg(not(feature = "files"))]
#[test]
fn utf16_names_its_feature() {
    assert_fails(Reader::new().read(b"\xff\xfeS\0G\0"), ErrorKind::InvalidOption, "`files`");
}

#[cfg(not(feature = "npy"))]
#[test]
fn an_array_names_its_feature() {
    let file = npy("'|u1'", false, "1, 1", &[0]);
    assert_fails(Reader::new().read(file), ErrorKind::Malformed, "`npy`");
}

#[cfg(feature = "npy")]
mod arrays {
    use mazeroll::Weights;
    use mazeroll::formats::Glyph;
    use proptest::prelude::*;

    use super::*;
    use crate::support::{for_all_covering, grid};

    const WALLS: [u8; 6] = [0, 0, 1, 1, 0, 0];

    #[test]
    fn every_type_and_order_gives_one_grid() {
        let spelled = |bytes: fn(u8) -> Vec<u8>| WALLS.map(bytes).concat();
        for file in [
            npy("'|b1'", false, "2, 3", &WALLS),
            npy("'|u1'", false, "1, 2, 3", &WALLS),
            npy("'|i1'", true, "2, 3", &[0, 1, 0, 0, 1, 0]),
            npy("'>i2'", false, "2, 3", &spelled(|it| i16::from(it).to_be_bytes().into())),
            npy("'<u8'", false, "2, 3", &spelled(|it| u64::from(it).to_le_bytes().into())),
            npy("'>f4'", false, "2, 3, 1", &spelled(|it| f32::from(it).to_be_bytes().into())),
        ] {
            assert_eq!(Reader::new().read(file).unwrap().grid(), &grid("..#/#.."));
        }
    }

    #[test]
    fn other_numbers_need_an_option() {
        let file = npy("'|u1'", false, "2, 2", &[2, 0, 1, 3]);
        assert_fails(Reader::new().read(&file), ErrorKind::UnknownGlyph, "cell (0, 0): 2 is not");
        let read = |reader: Reader| reader.read(&file).unwrap();
        assert_eq!(read(Reader::new().solid_ids([2, 3])).grid(), &grid("#./.#"));
        assert_eq!(read(Reader::new().empty_ids([2])).grid(), &grid(".#/##"));
        let ends = Reader::new().legend("2", Glyph::Start).legend("3", Glyph::Goal);
        assert_eq!(read(ends).grid(), &grid("S./#G"));
        let weighed = read(Reader::new().weights(true));
        assert_eq!(weighed.grid(), &grid(".#/.."));
        assert_eq!(weighed.weights(), Some(&Weights::from_rows([[2, 1], [1, 3]]).unwrap()));
        let starts = Reader::new().legend("23", Glyph::Start);
        assert_fails(starts.read(&file), ErrorKind::DuplicateStart, "cell (1, 1)");
    }

    #[test]
    fn what_is_no_matrix_of_whole_numbers_is_refused() {
        use ErrorKind::*;
        let nested = format!("{}{}", "[".repeat(1500), "]".repeat(1500));
        for (file, kind, words) in [
            (npy("'<f4'", false, "1, 1", &0.5_f32.to_le_bytes()), UnknownGlyph, "not a whole"),
            (npy("'<f4'", false, "1, 1", &f32::NAN.to_le_bytes()), UnknownGlyph, "NaN"),
            (npy("'|O'", false, "1, 1", b"\x80\x04N."), Malformed, "holds \"|O\""),
            (npy("[('a', '<i4')]", false, "1, 1", &[0; 4]), Malformed, "holds"),
            (npy(&nested, false, "1, 1", &[0]), Malformed, "holds"),
            (npy("'|u1'", false, "6,", &WALLS), Malformed, "2 dimensions"),
            (npy("'|u1'", false, "0, 3", &[]), Empty, "0 rows"),
            (npy("'|u1'", false, "30000, 30000", &WALLS), Malformed, "cut short"),
            (npy("'|u1'", false, "1, 3", &WALLS), Malformed, "more than one array"),
            (npy("'|u1'", false, "99999, 99999", &WALLS), TooLarge, "limit"),
            (npy("'|u1'", false, "9999999999, 9999999999", &WALLS), TooLarge, "limit"),
            (b"\x93NUMPY\x02\0\xff\xff\xff\xff{".to_vec(), Malformed, "header"),
        ] {
            assert_fails(Reader::new().read(file), kind, words);
        }
    }

    #[test]
    fn a_damaged_array_is_refused_or_has_all_its_cells() {
        let edits = prop::collection::vec(any::<(prop::sample::Index, u8)>(), 0..3);
        for_all_covering(3000, edits, &[true, false], |edits| {
            let mut file = npy("'|u1'", false, "2, 3", &WALLS);
            edits.into_iter().for_each(|(at, byte)| *at.get_mut(&mut file) = byte);
            let maze = Reader::new().read(file).map(|maze| maze.into_grid());
            maze.inspect(|grid| assert_eq!(grid.rows() * grid.cols(), WALLS.len())).is_ok()
        });
    }
}
