//! Naming a file that is neither text nor of a kind that is read.

use crate::error::{Error, ErrorKind};

pub(super) const NPY_SIGNATURE: &[u8] = b"\x93NUMPY";

/// A binary file shows itself within so many bytes.
const HEAD_BYTES: usize = 1024;

/// The error for bytes that could not be read, if they are no text at all.
#[cold]
pub(super) fn refusal(bytes: &[u8]) -> Option<Error> {
    let head = &bytes[..bytes.len().min(HEAD_BYTES)];
    // White space and the escapes of a terminal do occur in text, and one other may be a slip.
    let is_control = |byte: &&u8| matches!(byte, 0..=8 | 14..=26 | 28..=31);
    let has_controls = !is_utf16(head) && head.iter().filter(is_control).count() > 1;
    // These two documents may be all letters. Other signatures of letters could begin a title.
    if !has_controls && !head.starts_with(b"%PDF-") && !head.starts_with(b"{\\rtf") {
        return None;
    }
    // A zip archive lists its files at its end.
    let tail = &bytes[bytes.len().saturating_sub(HEAD_BYTES)..];
    let lists = |name: &[u8]| tail.windows(name.len()).any(|part| part == name);
    let cause = match extension(bytes) {
        _ if head.starts_with(NPY_SIGNATURE) => {
            "this is a NumPy array, which is read as a maze with mazeroll's feature `npy`".into()
        }
        _ if matches!(head, [0x80, 2..=5, ..]) => {
            "this is a Python pickle, which is never loaded; save the array with `np.save`".into()
        }
        Some("zip") if lists(b".npy") => {
            "this is a zip archive of NumPy arrays (.npz); save the maze alone with `np.save`"
                .into()
        }
        Some("zip") if lists(b"xl/workbook") => {
            "this is a spreadsheet (.xlsx); export the sheet as CSV".into()
        }
        Some(kind @ ("xlsx" | "xls" | "ods")) => {
            format!("this is a spreadsheet (.{kind}); export the sheet as CSV")
        }
        Some("gz") => "this is a gzip archive (.gz); unpack it first".into(),
        Some(kind @ ("zip" | "tar" | "bz2" | "xz" | "zst" | "7z" | "rar")) => {
            format!("this is a {kind} archive; unpack it first")
        }
        Some("pdf") => "this is a PDF document; save the maze in it as a PNG picture".into(),
        // Without its directory, one of Office's older files cannot be told from another.
        Some("msi" | "doc" | "ppt") => {
            "this is an old Office file, such as .xls or .doc; export it as CSV or text".into()
        }
        Some(kind) => format!("this is a binary file (.{kind}), which is not read"),
        None => {
            let hint = if cfg!(feature = "files") {
                ""
            } else {
                "; mazeroll's feature `files` names more kinds"
            };
            format!(
                "this is a binary file of an unknown kind, or UTF-16 without its byte-order mark{hint}"
            )
        }
    };
    Some(Error::new(ErrorKind::Malformed, cause).at(1, 1))
}

#[cfg(feature = "files")]
fn extension(bytes: &[u8]) -> Option<&'static str> {
    infer::get(bytes).map(|kind| kind.extension())
}

#[cfg(not(feature = "files"))]
fn extension(_: &[u8]) -> Option<&'static str> {
    None
}

pub(super) fn is_utf16(bytes: &[u8]) -> bool {
    matches!(bytes, [0xff, 0xfe, ..] | [0xfe, 0xff, ..])
}
