//! The colours of a picture.

use super::canvas::Color;

// Blue, orange and dark neutrals stay apart under every common colour blindness.
pub const PAPER: Color = [0xff, 0xff, 0xff];
pub const FLOOR: Color = [0xed, 0xf4, 0xfa];
pub const RULING: Color = [0xd5, 0xe1, 0xec];
pub const INK: Color = [0x2b, 0x35, 0x42];
pub const TILE: Color = [0x8d, 0x9b, 0xab];
pub const SAND: Color = [0xe8, 0xd9, 0xb5];
pub const ROUTE: Color = [0x00, 0x67, 0xb1];
pub const DECISION: Color = [0xf2, 0xa1, 0x1c];
pub const TRAP: Color = [0x8c, 0x2d, 0x6b];
pub const MISTAKE: Color = [0xd5, 0x4a, 0x00];
pub const PORTAL: Color = [0x00, 0x9e, 0x73];
pub const MIRROR: Color = [0xa8, 0xe0, 0xf5];
pub const WOOD: Color = [0xe2, 0xb2, 0x74];
pub const DOOR: Color = [0x6b, 0x42, 0x1c];
pub const BRASS: Color = [0xf7, 0xd3, 0x4a];
/// Switches and their gates.
pub const LEVER: Color = [0x6a, 0x4c, 0xb8];
/// By mover.
pub const LINES: [Color; 6] =
    [ROUTE, [0xb8, 0x6a, 0x00], [0x00, 0x80, 0x5c], [0xc2, 0x4f, 0x96], INK, [0x2f, 0x9f, 0xd8]];
/// Walls among which a route would otherwise be lost.
pub const FADED: Color = [0xc3, 0xca, 0xd3];

/// The floor at its heaviest. The route still stands out on it.
pub const MUD: Color = [0xab, 0x96, 0x78];
/// How many shades lie between that and the plain floor, that included.
pub const SHADES: usize = 8;

pub fn floor_color(shade: usize) -> Color {
    let mix =
        |light: u8, dark: u8| usize::from(light) * (SHADES - shade) + usize::from(dark) * shade;
    std::array::from_fn(|channel| (mix(FLOOR[channel], MUD[channel]) / SHADES) as u8)
}
