//! One guess at the colour of the walls, and how much of that colour any pixel then holds.

use super::colour::{ALIKE, Colour};
use super::palette::Palette;

/// Below this distance between wall and floor, a picture is blank.
const LEAST_CONTRAST: f32 = 38.0;

/// A shade between wall and floor that is paler than this needs no place of its own: it is floor
/// by any threshold, and must not hide a faint line of the same shade.
const PALE: f32 = 0.65;

pub(super) struct Roles {
    pub wall: Colour,
    /// Floor, paper, routes, shading and marks. The commonest comes first.
    others: Vec<Colour>,
}

impl Roles {
    /// `None` if the picture has nothing else to stand against.
    pub fn new(wall: Colour, palette: &Palette) -> Option<Self> {
        let colours = palette.swatches.iter().map(|swatch| swatch.colour);
        let mut others = Vec::from_iter(colours.filter(|it| it.distance(wall) >= LEAST_CONTRAST));
        let floor = *others.first()?;
        others.retain(|&colour| {
            let mix = colour.between(wall, floor);
            let is_pale = mix.miss < ALIKE / 2.0 && mix.share > PALE;
            // As the black lines between dark grey tiles are.
            let is_beyond_wall = wall.between(colour, floor).miss < ALIKE / 2.0
                && 3.0 * colour.distance(wall) < floor.distance(wall);
            colour == floor || !is_pale && !is_beyond_wall
        });
        Some(Self { wall, others })
    }

    /// From 0 for a wall to 255 for anything else, and in between where the two are mixed.
    pub fn tone(&self, colour: Colour) -> u8 {
        let with_wall = Vec::from_iter(self.others.iter().map(|&it| colour.between(self.wall, it)));
        let misses_without = self.others.iter().enumerate().flat_map(|(index, &one)| {
            self.others[..index].iter().map(move |&other| colour.between(one, other).miss)
        });
        let miss_without = misses_without.fold(f32::INFINITY, f32::min);
        let miss_with = with_wall.iter().map(|mix| mix.miss).fold(f32::INFINITY, f32::min);
        if miss_without < miss_with - 2.0 {
            return u8::MAX;
        }
        // Of mixes that fit about as well, the one with the commonest colour is the likeliest,
        // unless another colour stands on the way there.
        let fitting = with_wall.iter().filter(|mix| mix.miss <= miss_with + 3.0);
        let share = fitting.map(|mix| mix.share).fold(0.0, f32::max);
        // What no mix explains is a mark too small for the palette, if it is not just deeper wall.
        let deeper = self.wall + (self.wall - self.others[0]) * 0.5;
        let miss = miss_with.min(colour.between(self.wall, deeper).miss);
        (255.0 * share.max((miss - ALIKE / 2.0) / (1.5 * ALIKE))) as u8
    }
}
