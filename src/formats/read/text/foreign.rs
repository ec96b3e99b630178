//! Files that are not read, and the way in for each.

use super::moving_ai::starts_with_word;
use super::{brackets, cell_lists};
use crate::error::{Error, ErrorKind};
use crate::formats::read::source::{self, Span};
use crate::option_name::OptionName;

const TILED: &str = "this is a Tiled file; export the layer of walls as CSV (File, Export As), \
                     and name its solid or empty ids";
const LDTK: &str = "this is an LDtk file; turn on its Super Simple Export, read the CSV of an \
                    IntGrid layer, and name its solid or empty ids";
const ROS: &str = "this is a ROS map's description, which is read only together with its \
                   picture: in Rust by `Level::read_in`, with the feature `ros`";
const SCENARIOS: &str = "this is a Moving AI scenario file; the maze is in its `.map` file";
const NUMPY: &str = "\"...\" stands for cells that NumPy left out; save the whole array with \
                     `np.savetxt`, or print `array.tolist()`";

/// A better error for a text that could not be read, if it is in a format that we know of.
pub(in crate::formats::read) fn refusal(text: &str) -> Option<Error> {
    let lines =
        source::split_lines(text).filter(|line| !line.is_blank() && !source::is_fence(line.text));
    let first = lines.clone().next()?.trim();
    let has_any = |keys: &[&str]| keys.iter().any(|key| text.contains(key));
    let has_line = |key: &str| lines.clone().any(|line| line.text.trim_start().starts_with(key));

    let refused = |way_in| first.error(ErrorKind::Malformed, way_in);
    let ids = [OptionName::SolidIds, OptionName::EmptyIds];
    Some(if has_any(&["\"__header__\"", "\"jsonVersion\"", "\"layerInstances\""]) {
        refused(LDTK).see(ids)
    } else if has_any(&["tiledversion", "tilewidth", "\"automappingRulesFile\"", "<map "]) {
        refused(TILED).see(ids)
    } else if has_line("image:") && has_line("resolution:") {
        refused(ROS)
    } else if starts_with_word(first, "version") && has_any(&[".map"]) {
        first.error(ErrorKind::UnknownGlyph, SCENARIOS)
    } else if has_any(&["("])
        && let Some(fault) = cell_lists::refusal(text)
    {
        fault
    } else {
        let gap = lines.flat_map(Span::words).find(|word| matches!(word.text, "..." | "...,"));
        let is_print = first.text.contains("[[") && brackets::is_bracketed(&[first]);
        return gap.filter(|_| is_print).map(|gap| gap.error(ErrorKind::UnknownGlyph, NUMPY));
    })
}
