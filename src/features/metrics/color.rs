//! The color error of a leaf's points.

use fearless_simd::{prelude::*, u32x8};

use super::Way;
use super::ties::{self, Ties};
use crate::features::color::BT709;
use crate::features::distances::{TiedSums, unpack_lanes};
use crate::search::LANES;
use crate::search::lanes::{Vectors, each};

/// The three channels in which color errors are measured.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum ColorSpace {
    /// Y, Cb and Cr of BT.709, from 0 to 1.
    #[default]
    YCbCr,
    /// From 0 to 255.
    Rgb,
    /// The reversible form, in whole numbers.
    YCoCg,
}

/// Which color stands for several equally near matches.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum TiedColors {
    /// That of a single match.
    Single,
    /// Their mean, rounded.
    #[default]
    Mean,
    /// Their mean, with each counted as often as its position occurs in the file.
    WeightedMean,
    MostAlike,
    LeastAlike,
}

impl ColorSpace {
    /// Each channel's peak for PSNR.
    pub fn peaks(self) -> [f64; 3] {
        match self {
            Self::YCbCr => [1.0; 3],
            Self::Rgb => [255.0; 3],
            Self::YCoCg => [255.0, 511.0, 511.0],
        }
    }

    /// The difference of two RGB colors in this space.
    #[inline(always)]
    pub(super) fn difference<S: Simd>(self, simd: S, own: Vectors<S>, other: Vectors<S>) -> Vectors<S> {
        match self {
            Self::YCbCr => {
                let weights = BT709.map(|weights| weights.map(|weight| weight as f32 / (10_000.0 * 255.0)));
                let rgb = own.minus(other);
                Vectors {
                    x: rgb.dot(Vectors::splat(simd, weights[0])),
                    y: rgb.dot(Vectors::splat(simd, weights[1])),
                    z: rgb.dot(Vectors::splat(simd, weights[2])),
                }
            }
            Self::Rgb => own.minus(other),
            Self::YCoCg => y_co_cg(own).minus(y_co_cg(other)),
        }
    }
}

#[inline(always)]
fn y_co_cg<S: Simd>(Vectors { x: red, y: green, z: blue }: Vectors<S>) -> Vectors<S> {
    let orange = red - blue;
    let purple = blue + (orange * 0.5).floor();
    let greenness = green - purple;
    Vectors { x: purple + (greenness * 0.5).floor(), y: orange, z: greenness }
}

/// The red, green and blue of a leaf's points.
#[inline(always)]
pub fn own<S: Simd>(simd: S, way: &Way, leaf: usize) -> Vectors<S> {
    unpack_lanes(u32x8::from_slice(simd, &way.from.colors[leaf * LANES..][..LANES]))
}

/// The red, green and blue that a leaf's points are compared with.
#[inline(always)]
pub fn matched<S: Simd>(simd: S, way: &Way, leaf: usize, ties: impl Ties, rule: TiedColors) -> Vectors<S> {
    let colors = match rule {
        TiedColors::Mean => return mean(simd, way, ties),
        TiedColors::Single => by_likeness(way, leaf, ties::single(way, leaf, ties), 1),
        TiedColors::WeightedMean => weighted_mean(way, ties),
        TiedColors::MostAlike => by_likeness(way, leaf, ties, 1),
        TiedColors::LeastAlike => by_likeness(way, leaf, ties, -1),
    };
    unpack_lanes(u32x8::load_array(simd, colors))
}

#[inline(always)]
fn mean<S: Simd>(simd: S, way: &Way, ties: impl Ties) -> Vectors<S> {
    let mut sums = TiedSums::new(simd);
    for (slot, lanes) in ties {
        sums.add(way.to.colors[slot], lanes);
    }
    let Vectors { x, y, z } = sums.mean();
    Vectors { x: (x + 0.5).floor(), y: (y + 0.5).floor(), z: (z + 0.5).floor() }
}

fn weighted_mean(way: &Way, ties: impl Ties) -> [u32; LANES] {
    let (mut sums, mut counts) = ([[0.0; 4]; LANES], [0.0; LANES]);
    for (slot, lanes) in ties {
        let weight = way.to.weights.get(slot).map_or(1.0, |&weight| f64::from(weight));
        for lane in each(lanes) {
            counts[lane] += weight;
            for (sum, level) in sums[lane].iter_mut().zip(way.to.colors[slot].to_le_bytes()) {
                *sum += weight * f64::from(level);
            }
        }
    }
    std::array::from_fn(|lane| u32::from_le_bytes(sums[lane].map(|sum| (sum / counts[lane]).round() as u8)))
}

/// For each lane, the match's color that is nearest to its own (`sign` 1) or farthest from it (`sign` −1).
fn by_likeness(way: &Way, leaf: usize, ties: impl Ties, sign: i32) -> [u32; LANES] {
    let mut best = [(i32::MAX, 0); LANES];
    for (slot, lanes) in ties {
        let color = way.to.colors[slot];
        for lane in each(lanes) {
            let levels = way.from.colors[leaf * LANES + lane].to_le_bytes().into_iter().zip(color.to_le_bytes());
            let distance: i32 = levels.map(|(own, other)| i32::from(own.abs_diff(other)).pow(2)).sum();
            best[lane] = best[lane].min((sign * distance, color));
        }
    }
    best.map(|(_, color)| color)
}
