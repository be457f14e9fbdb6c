//! Color spaces. A packed color holds red, green and blue from its lowest byte up.

use fearless_simd::{f32x8, i32x8, prelude::*};
use serde::{Deserialize, Serialize};

use super::shape::Shape;
use crate::search::LANES;
use crate::search::lanes::Vectors;

/// The weights of red, green and blue in Y, Cb and Cr, in ten-thousandths.
pub const BT709: [[i32; 3]; 3] = [[2126, 7152, 722], [-1146, -3854, 5000], [5000, -4542, -458]];

pub fn unpack(color: u32) -> [u8; 3] {
    let [red, green, blue, _] = color.to_le_bytes();
    [red, green, blue]
}

/// Full-range BT.709, rounded, with chroma centered on 128.
pub fn ycbcr(color: u32) -> [u32; 3] {
    let [red, green, blue] = unpack(color).map(i32::from);
    let channel = |[r, g, b]: [i32; 3], center: i32| (r * red + g * green + b * blue + center * 10_000 + 5000) as u32;
    [channel(BT709[0], 0), channel(BT709[1], 128), channel(BT709[2], 128)].map(|value| value / 10_000)
}

/// The reflectances that look darkest and lightest.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Gray {
    low: f32,
    high: f32,
}

impl Gray {
    /// The darkest level. Black would vanish against a dark background.
    const DARKEST: f32 = 48.0;
    const SAMPLES: usize = 16_384;
    /// A range that is this many times another's is in another unit.
    const OTHER_UNIT: f32 = 50.0;

    /// `None` if there is no reflectance, or only one value.
    pub fn of(reflectance: &[f32]) -> Option<Self> {
        // An odd stride visits every lane of a leaf.
        let mut values: Vec<f32> =
            reflectance.iter().copied().step_by((reflectance.len() / Self::SAMPLES) | 1).collect();
        values.sort_unstable_by(f32::total_cmp);
        let last = values.len().checked_sub(1)?;
        // A few road signs would leave all else black.
        let ranges = [last / 100, 0].map(|tail| Self { low: values[tail], high: values[last - tail] });
        ranges.into_iter().find(|range| range.low < range.high)
    }

    /// A decode is seen in its reference's range, unless it is stored in another unit.
    pub fn beside(self, reference: Self) -> Self {
        let ratio = (self.high - self.low) / (reference.high - reference.low);
        if ratio.max(1.0 / ratio) > Self::OTHER_UNIT { self } else { reference }
    }

    #[inline(always)]
    pub fn level(self, reflectance: f32) -> u8 {
        let share = ((reflectance - self.low) / (self.high - self.low)).clamp(0.0, 1.0);
        (Self::DARKEST + (255.0 - Self::DARKEST) * share + 0.5) as u8
    }
}

/// What a viewer sees at each of a cloud's points: its color, or else its reflectance as gray.
#[derive(Clone, Copy)]
pub enum Look<'a> {
    Color(&'a [u32]),
    Gray(&'a [f32], Gray),
}

impl<'a> Look<'a> {
    pub fn of(shape: &'a Shape) -> Option<Self> {
        Some(if shape.has_color() { Self::Color(&shape.colors) } else { Self::Gray(&shape.reflectance, shape.gray?) })
    }

    /// The reference's and the distorted cloud's, if that has what the reference shows.
    pub fn of_pair(reference: &'a Shape, distorted: &'a Shape) -> Option<[Self; 2]> {
        let original = Self::of(reference)?;
        let decoded = match original {
            Self::Color(_) => distorted.has_color().then_some(Self::Color(&distorted.colors))?,
            Self::Gray(_, range) => Self::Gray(&distorted.reflectance, distorted.gray?.beside(range)),
        };
        Some([original, decoded])
    }

    /// A slot's packed color.
    #[inline(always)]
    pub fn at(self, slot: usize) -> u32 {
        match self {
            Self::Color(colors) => colors[slot],
            Self::Gray(values, range) => values.get(slot).map_or(0, |&value| u32::from(range.level(value)) * 0x01_0101),
        }
    }

    #[inline(always)]
    pub fn leaf(self, leaf: usize) -> [u32; LANES] {
        match self {
            Self::Color(colors) => colors.as_chunks().0[leaf],
            Self::Gray(..) => std::array::from_fn(|lane| self.at(leaf * LANES + lane)),
        }
    }
}

/// Ottosson's OKLab, times 100. A little light is added, as a room adds it, so that near-blacks look alike.
#[inline(always)]
pub fn oklab<S: Simd>(rgb: Vectors<S>) -> Vectors<S> {
    const CONES: [[f32; 3]; 3] =
        [[0.412_221, 0.536_333, 0.051_446], [0.211_903, 0.680_700, 0.107_397], [0.088_302, 0.281_719, 0.629_979]];
    const AXES: [[f32; 3]; 3] =
        [[21.0454, 79.3618, -0.4072], [197.7998, -242.8592, 45.0594], [2.5904, 78.2772, -80.8676]];
    const FLARE: f32 = 0.004;
    let Vectors { x, y, z } = mix(CONES, Vectors { x: linear(rgb.x), y: linear(rgb.y), z: linear(rgb.z) });
    mix(AXES, Vectors { x: cube_root(x + FLARE), y: cube_root(y + FLARE), z: cube_root(z + FLARE) })
}

#[inline(always)]
fn mix<S: Simd>([first, second, third]: [[f32; 3]; 3], values: Vectors<S>) -> Vectors<S> {
    let simd = values.x.simd;
    Vectors {
        x: values.dot(Vectors::splat(simd, first)),
        y: values.dot(Vectors::splat(simd, second)),
        z: values.dot(Vectors::splat(simd, third)),
    }
}

/// A cubic that follows sRGB's curve, to 0.7 in a lightness of 100. Lanes cannot look a table up quickly.
#[inline(always)]
fn linear<S: Simd>(level: f32x8<S>) -> f32x8<S> {
    let share = level * (1.0 / 255.0);
    ((share * 0.3868 + 0.5856) * share + 0.0367) * share
}

/// A third of the exponent guesses the inverse root, and Newton's method mends it without a division.
#[inline(always)]
fn cube_root<S: Simd>(value: f32x8<S>) -> f32x8<S> {
    let bits: f32x8<S> = value.bitcast::<i32x8<S>>().to_float();
    let guess: i32x8<S> = (bits * (-1.0 / 3.0) + 1_419_910_400.0).to_int();
    let (mut inverse, third) = (guess.bitcast::<f32x8<S>>(), value * (-1.0 / 3.0));
    for _ in 0..2 {
        inverse *= (third * inverse) * (inverse * inverse) + 4.0 / 3.0;
    }
    value * inverse * inverse
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::search::lanes::in_lanes;

    #[test]
    fn oklab_follows_its_definition() {
        // From the exact sRGB curve and cube root, in doubles.
        let known = [
            ([0.0, 0.0, 0.0], [15.87, 0.0, 0.0]),
            ([255.0, 255.0, 255.0], [100.13, 0.0, 0.0]),
            ([255.0, 0.0, 0.0], [63.14, 22.35, 12.35]),
            ([30.0, 140.0, 90.0], [57.22, -11.23, 4.55]),
            ([20.0, 40.0, 200.0], [41.83, -1.14, -23.34]),
        ];
        for (rgb, expected) in known {
            let found = in_lanes!(simd => {
                let lab = oklab(Vectors::splat(simd, rgb));
                [lab.x[0], lab.y[0], lab.z[0]]
            });
            assert!(found.iter().zip(expected).all(|(a, b): (_, f32)| (a - b).abs() < 0.7), "{rgb:?}: {found:?}");
        }
    }
}
