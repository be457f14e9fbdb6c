//! One pass over a direction's matches, which adds up every error.

use fearless_simd::{f32x8, mask32x8, prelude::*};
use fearless_simd_macros::simd;

use super::normals::{MatchNormals, Source};
use super::ties::{self, Ties};
use super::{Rules, Way, color};
use crate::parallel;
use crate::search::LANES;
use crate::search::lanes::{Vectors, in_lanes, load, mask, max, min, only, splat};

/// Sums run in single precision over this many leaves, and then in double.
const RUN: usize = 64;
/// The pieces are measured in this many groups, each with the normals that are lent for it.
const GROUPS: usize = 16;

/// The squares of one kind of error.
#[derive(Clone, Copy, Debug, Default)]
pub struct Squares {
    pub mean: f64,
    pub max: f64,
}

/// The distances from one cloud's points to their matches.
#[derive(Clone, Copy, Debug, Default)]
pub struct Distribution {
    pub mean: f64,
    pub p95: f64,
    /// The share that are within the threshold.
    pub within: f64,
}

/// The errors of one direction. What was not compared is `None`.
#[derive(Clone, Copy, Debug)]
pub struct Measured {
    pub point: Squares,
    pub plane: Option<Squares>,
    /// Each channel's mean squared error, in the color space of the rules.
    pub color: Option<[f64; 3]>,
    /// The largest squared errors in red, green and blue.
    pub color_max: Option<[f64; 3]>,
    pub reflectance: Option<Squares>,
    pub distribution: Option<Distribution>,
}

impl Measured {
    /// The larger of each error. A distribution has one direction, so there is none.
    pub fn worse(&self, other: &Self) -> Self {
        let squares = |(a, b): (Squares, Squares)| Squares { mean: a.mean.max(b.mean), max: a.max.max(b.max) };
        let channels = |(a, b): ([f64; 3], [f64; 3])| [0, 1, 2].map(|channel| a[channel].max(b[channel]));
        Self {
            point: squares((self.point, other.point)),
            plane: self.plane.zip(other.plane).map(squares),
            color: self.color.zip(other.color).map(channels),
            color_max: self.color_max.zip(other.color_max).map(channels),
            reflectance: self.reflectance.zip(other.reflectance).map(squares),
            distribution: None,
        }
    }
}

/// What is summed over points, and what is kept the largest of. `T` is a number, or one for each lane.
#[derive(Clone, Copy)]
struct Totals<T> {
    /// In the order of the constants below.
    sums: [T; 8],
    maxima: [T; 6],
}

const POINT: usize = 0;
const PLANE: usize = 1;
const REFLECTANCE: usize = 2;
/// The first of three channels.
const COLOR: usize = 3;
const DISTANCE: usize = 6;
const WITHIN: usize = 7;

impl Totals<f64> {
    const ZERO: Self = Self { sums: [0.0; 8], maxima: [0.0; 6] };

    fn plus(self, other: Self) -> Self {
        Self {
            sums: std::array::from_fn(|index| self.sums[index] + other.sums[index]),
            maxima: std::array::from_fn(|index| self.maxima[index].max(other.maxima[index])),
        }
    }
}

impl<S: Simd> Totals<f32x8<S>> {
    #[inline(always)]
    fn add(&mut self, index: usize, filled: mask32x8<S>, summed: f32x8<S>, compared: f32x8<S>) {
        self.sums[index] += only(filled, summed);
        self.maxima[index] = max(self.maxima[index], only(filled, compared));
    }
}

impl Way<'_> {
    fn has_color(&self) -> bool {
        !self.from.colors.is_empty() && !self.to.colors.is_empty()
    }

    fn has_reflectance(&self) -> bool {
        !self.from.reflectance.is_empty() && !self.to.reflectance.is_empty()
    }
}

pub fn measure(way: Way, normals: Option<Source>, rules: Rules) -> Measured {
    let points = way.from.tree.points();
    // Only the percentile needs every squared distance.
    let mut squares = vec![[0.0; LANES]; if rules.threshold.is_some() { points.div_ceil(LANES) } else { 0 }];
    let mut rest = &mut squares[..];
    let mut shares: Vec<_> =
        (0..way.matches.len()).map(|piece| (piece, rest.split_off_mut(..way.piece(piece).0.len()))).collect();
    let parts = parallel::map(shares.chunks_mut(way.matches.len().div_ceil(GROUPS)), |group| {
        let (first, lent) = (group[0].0, &mut None);
        let normals = normals.map(|source| match source {
            Source::Own(normals) => MatchNormals::Own(normals),
            Source::Lender(lender) => MatchNormals::Lent(lent.insert(lender.lend(first..first + group.len()))),
        });
        let measure = |(piece, squares): &mut (usize, Option<_>)| in_lanes!(simd => measure_piece(simd, &way, *piece, normals, rules, squares.take()));
        group.iter_mut().map(measure).collect::<Vec<_>>()
    });
    let Totals { sums, maxima } = parts.into_iter().flatten().fold(Totals::ZERO, Totals::plus);
    let means = sums.map(|sum| sum / points as f64);
    let squares_of = |index: usize| Squares { mean: means[index], max: maxima[index] };
    Measured {
        point: squares_of(POINT),
        plane: normals.map(|_| squares_of(PLANE)),
        color: way.has_color().then(|| [0, 1, 2].map(|channel| means[COLOR + channel])),
        color_max: way.has_color().then(|| [0, 1, 2].map(|channel| maxima[COLOR + channel])),
        reflectance: way.has_reflectance().then(|| squares_of(REFLECTANCE)),
        distribution: rules.threshold.map(|_| Distribution {
            mean: means[DISTANCE],
            p95: percentile_of_roots(&mut squares.as_flattened_mut()[..points], 0.95),
            within: means[WITHIN],
        }),
    }
}

#[simd]
fn measure_piece<S: Simd>(
    simd: S,
    way: &Way,
    piece: usize,
    normals: Option<MatchNormals>,
    rules: Rules,
    mut squares: Option<&mut [[f32; LANES]]>,
) -> Totals<f64> {
    let (leaves, mut reader) = way.piece(piece);
    let threshold_square = rules.threshold.map_or(0.0, |threshold| (threshold * threshold) as f32);
    let mut totals = Totals::ZERO;
    for start in leaves.clone().step_by(RUN) {
        let mut run = Totals { sums: [splat(simd, 0.0); 8], maxima: [splat(simd, 0.0); 6] };
        for leaf in start..leaves.end.min(start + RUN) {
            let ties = reader.leaf();
            let (points, filled) = (way.from.tree.load(simd, leaf), mask(simd, way.from.tree.filled(leaf)));

            let [square, plane] = match normals {
                Some(normals) if rules.one_normal => {
                    let [_, plane] = normals.errors(simd, way, points, ties::single(way, leaf, ties.clone()));
                    [least_square(simd, way, points, ties.clone()), plane]
                }
                Some(normals) => normals.errors(simd, way, points, ties.clone()),
                None => [least_square(simd, way, points, ties.clone()), splat(simd, 0.0)],
            };
            run.add(PLANE, filled, plane, plane);
            run.add(POINT, filled, square, square);
            if let Some(squares) = &mut squares {
                squares[leaf - leaves.start] = square.into();
                run.sums[DISTANCE] += only(filled, square.sqrt());
                run.sums[WITHIN] += only(filled & square.simd_le(threshold_square), splat(simd, 1.0));
            }
            if way.has_color() {
                let own = color::own(simd, way, leaf);
                let matched = color::matched(simd, way, leaf, ties.clone(), rules.tied_colors);
                let (error, rgb) = (rules.color_space.difference(simd, own, matched), own.minus(matched));
                run.add(COLOR, filled, error.x * error.x, rgb.x * rgb.x);
                run.add(COLOR + 1, filled, error.y * error.y, rgb.y * rgb.y);
                run.add(COLOR + 2, filled, error.z * error.z, rgb.z * rgb.z);
            }
            if way.has_reflectance() {
                let error = load(simd, &reflectance_errors(way, leaf, ties));
                run.add(REFLECTANCE, filled, error * error, error * error);
            }
        }
        let lanes = |values: f32x8<S>| values.to_array().map(f64::from).into_iter();
        totals = totals.plus(Totals {
            sums: run.sums.map(|sums| lanes(sums).sum()),
            maxima: run.maxima.map(|maxima| lanes(maxima).fold(0.0, f64::max)),
        });
    }
    totals
}

#[inline(always)]
fn least_square<S: Simd>(simd: S, way: &Way, points: Vectors<S>, ties: impl Ties) -> f32x8<S> {
    let mut least = splat(simd, f32::MAX);
    for (slot, _) in ties {
        // Another lane's match is no nearer than this lane's own.
        least = min(least, Vectors::splat(simd, way.to.tree.position(slot)).minus(points).square());
    }
    least
}

/// As in pc_error, reflectance is not averaged over ties.
fn reflectance_errors(way: &Way, leaf: usize, ties: impl Ties) -> [f32; LANES] {
    let mut errors = [0.0; LANES];
    for (slot, lanes) in ties::single(way, leaf, ties) {
        let lane = lanes.trailing_zeros() as usize;
        errors[lane] = way.from.reflectance[leaf * LANES + lane] - way.to.reflectance[slot];
    }
    errors
}

/// A percentile of the square roots, interpolated between two ranks as NumPy's is.
fn percentile_of_roots(squares: &mut [f32], share: f64) -> f64 {
    let rank = (squares.len() - 1) as f64 * share;
    // Floats that are not negative sort as their bits do.
    let (_, &mut low, above) = bytemuck::cast_slice_mut::<f32, u32>(squares).select_nth_unstable(rank as usize);
    let high = above.iter().copied().min().unwrap_or(low);
    let [low, high] = [low, high].map(|bits| f64::from(f32::from_bits(bits)).sqrt());
    low + (high - low) * rank.fract()
}
