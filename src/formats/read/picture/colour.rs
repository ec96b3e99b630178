//! Colours, in a space where they mix along straight lines and distance is how unlike they look.

use std::ops::{Add, Mul, Sub};

/// Brightness and two differences of colour. Those two count for less, since JPEG blurs them.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Colour([f32; 3]);

/// Colours that lie nearer than this are one, as far as noise lets anyone tell.
pub(super) const ALIKE: f32 = 24.0;

const BLUE_WEIGHT: f32 = 0.42;
const RED_WEIGHT: f32 = 0.54;

impl Colour {
    #[inline]
    pub fn of(rgb: [u8; 3]) -> Self {
        let [red, green, blue] = rgb.map(f32::from);
        let luma = 0.299 * red + 0.587 * green + 0.114 * blue;
        Self([luma, BLUE_WEIGHT * (blue - luma), RED_WEIGHT * (red - luma)])
    }

    pub fn rgb(self) -> [u8; 3] {
        let [luma, blue, red] = self.0;
        let (red, blue) = (luma + red / RED_WEIGHT, luma + blue / BLUE_WEIGHT);
        [red, (luma - 0.299 * red - 0.114 * blue) / 0.587, blue].map(|it| it.round() as u8)
    }

    pub fn brightness(self) -> f32 {
        self.0[0]
    }

    #[inline]
    fn dot(self, other: Self) -> f32 {
        self.0.iter().zip(other.0).map(|(a, b)| a * b).sum()
    }

    #[inline]
    pub fn distance(self, other: Self) -> f32 {
        (self - other).dot(self - other).sqrt()
    }

    /// The mix of two colours that comes nearest: the share of `to` in it, and how far off it is.
    #[inline]
    pub fn between(self, from: Self, to: Self) -> Mix {
        let way = to - from;
        let share = ((self - from).dot(way) / way.dot(way).max(1.0)).clamp(0.0, 1.0);
        Mix { share, miss: self.distance(from + way * share) }
    }

    /// How far it is from grey.
    pub fn chroma(self) -> f32 {
        self.0[1].hypot(self.0[2])
    }

    pub fn is_green(self) -> bool {
        let [red, green, blue] = self.rgb();
        green.saturating_sub(red.max(blue)) >= 35
    }

    /// Not orange, and not purple.
    pub fn is_red(self) -> bool {
        let [red, green, blue] = self.rgb();
        red.saturating_sub(green.max(blue)) >= 60 && green.abs_diff(blue) < 60
    }
}

pub(super) struct Mix {
    pub share: f32,
    pub miss: f32,
}

impl Add for Colour {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        Self(std::array::from_fn(|index| self.0[index] + other.0[index]))
    }
}

impl Sub for Colour {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        self + other * -1.0
    }
}

impl Mul<f32> for Colour {
    type Output = Self;

    #[inline]
    fn mul(self, factor: f32) -> Self {
        Self(self.0.map(|part| part * factor))
    }
}
