//! How each point differs from its matches, and the paper's features from that.

use std::ops::Range;

use fearless_simd::{f32x8, prelude::*, u32x8};
use fearless_simd_macros::simd;

use super::shape::Shape;
use super::surface::Surface;
use super::{Attribute, Direction, Feature, Features, Statistic, mean_and_std};
use crate::parallel;
use crate::search::lanes::{Vectors, in_lanes, load, mask, min, only, splat};
use crate::search::matches::{self, Reader};
use crate::search::{LANES, Tree};

/// Patches matched in one piece of work.
const PIECE: usize = 8;

/// A distance in each attribute: color in levels of 255, the rest in units of the reference's radius.
#[derive(Clone, Copy, Default)]
pub struct Distances<T = f32> {
    pub color: T,
    pub curvature: T,
    pub roughness: T,
    pub geometry: T,
}

impl<T: Copy> Distances<T> {
    pub fn get(&self, attribute: Attribute) -> T {
        match attribute {
            Attribute::Color => self.color,
            Attribute::Curvature => self.curvature,
            Attribute::Roughness => self.roughness,
            Attribute::Geometry => self.geometry,
        }
    }

    #[inline(always)]
    pub fn from_fn(value: impl Fn(Attribute) -> T) -> Self {
        Self {
            color: value(Attribute::Color),
            curvature: value(Attribute::Curvature),
            roughness: value(Attribute::Roughness),
            geometry: value(Attribute::Geometry),
        }
    }
}

pub fn pieces(from: &Shape) -> usize {
    from.tree.patches().div_ceil(PIECE)
}

fn piece_patches(tree: &Tree, piece: usize) -> Range<usize> {
    piece * PIECE..((piece + 1) * PIECE).min(tree.patches())
}

fn piece_blocks(tree: &Tree, piece: usize) -> Range<usize> {
    let patches = piece_patches(tree, piece);
    tree.patch_blocks(patches.start).start..tree.patch_blocks(patches.end - 1).end
}

/// Finds the matches of one piece of `from`.
pub fn find_matches(from: &Shape, piece: usize, to: &Shape, tolerance: f32) -> Vec<u32> {
    matches::find(&from.tree, piece_blocks(&from.tree, piece), &to.tree, tolerance)
}

/// One direction of a pair, with its fits and matches.
#[derive(Clone, Copy)]
pub struct Matched<'a> {
    pub from: (&'a Shape, &'a Surface),
    pub to: (&'a Shape, &'a Surface),
    /// What [`find_matches`] gave for each piece.
    pub matches: &'a [Vec<u32>],
    /// The reference's radius.
    pub unit: f32,
}

/// What one direction adds up to.
#[derive(Default)]
pub struct Pooled {
    /// Each patch's mean distances.
    pub patches: Vec<Distances>,
    /// Each slot's distance to its match, in units of the reference's radius.
    pub distances: Vec<f32>,
    /// The mean squared error in position (in the file's units), Y, Cb and Cr.
    pub errors: [f64; 4],
    /// The largest squared distance, in the file's units.
    pub largest: f32,
}

impl<'a> Matched<'a> {
    pub fn has_color(&self) -> bool {
        self.from.0.has_color() && self.to.0.has_color()
    }

    /// One piece's leaves, and a reader of their matches.
    pub fn piece(&self, piece: usize) -> (Range<usize>, Reader<'a>) {
        let tree = &self.from.0.tree;
        (tree.block_leaves(piece_blocks(tree, piece)), Reader(&self.matches[piece]))
    }

    pub fn pool(&self) -> Pooled {
        let tree = &self.from.0.tree;
        let mut pooled = Pooled { distances: vec![0.0; tree.leaves().len() * LANES], ..Pooled::default() };
        let mut rest = pooled.distances.as_chunks_mut().0;
        let shares = (0..self.matches.len()).map(|piece| (piece, rest.split_off_mut(..self.piece(piece).0.len())));
        let parts = parallel::map(
            shares,
            |(piece, distances)| in_lanes!(simd => pool_piece(simd, self, piece, distances.unwrap_or_default())),
        );
        for part in parts {
            pooled.patches.extend(part.patches);
            pooled.errors = [0, 1, 2, 3].map(|index| pooled.errors[index] + part.errors[index]);
            pooled.largest = pooled.largest.max(part.largest);
        }
        pooled.errors = pooled.errors.map(|sum| sum / tree.points() as f64);
        pooled.distances.truncate(tree.points());
        pooled
    }

    /// Calls `visit` with each slot, its distances and one of its matches.
    pub fn each_point(&self, mut visit: impl FnMut(usize, Distances, usize)) {
        for piece in 0..self.matches.len() {
            let (leaves, mut reader) = self.piece(piece);
            for leaf in leaves {
                let ties = reader.leaf();
                let found: Distances<[f32; LANES]> = in_lanes!(simd => {
                    let found = compare(simd, self, leaf, ties.clone()).distances;
                    Distances::from_fn(|attribute| found.get(attribute).into())
                });
                let mut unseen = u8::MAX;
                for (slot, lanes) in ties {
                    for lane in crate::search::lanes::each(lanes & unseen) {
                        visit(leaf * LANES + lane, Distances::from_fn(|attribute| found.get(attribute)[lane]), slot);
                    }
                    unseen &= !lanes;
                }
            }
        }
    }
}

#[simd]
fn pool_piece<S: Simd>(simd: S, matched: &Matched, piece: usize, distances: &mut [[f32; LANES]]) -> Pooled {
    let tree = &matched.from.0.tree;
    let (leaves, mut reader) = matched.piece(piece);
    let mut pooled = Pooled::default();
    let mut largest = splat(simd, 0.0);
    for patch in piece_patches(tree, piece) {
        let zero = splat(simd, 0.0);
        let (mut sums, mut errors) = (Distances::from_fn(|_| zero), [zero; 4]);
        for leaf in tree.block_leaves(tree.patch_blocks(patch)) {
            let (found, filled) = (compare(simd, matched, leaf, reader.leaf()), mask(simd, tree.filled(leaf)));
            sums.color += only(filled, found.distances.color);
            sums.curvature += only(filled, found.distances.curvature);
            sums.roughness += only(filled, found.distances.roughness);
            sums.geometry += only(filled, found.distances.geometry);
            for (sum, error) in errors.iter_mut().zip(found.errors) {
                *sum += only(filled, error);
            }
            largest = crate::search::lanes::max(largest, only(filled, found.errors[0]));
            distances[leaf - leaves.start] = found.distances.geometry.into();
        }
        let count = tree.patch_slots(patch).len() as f32;
        pooled.patches.push(Distances::from_fn(|attribute| sums.get(attribute).reduce_sum() / count));
        for (total, sums) in pooled.errors.iter_mut().zip(errors) {
            *total += f64::from(sums.reduce_sum());
        }
    }
    pooled.largest = largest.reduce_max();
    pooled
}

/// A leaf's points against their matches.
struct Compared<S: Simd> {
    distances: Distances<f32x8<S>>,
    /// As in [`Pooled::errors`].
    errors: [f32x8<S>; 4],
}

#[inline(always)]
fn compare<S: Simd>(simd: S, matched: &Matched, leaf: usize, ties: impl Iterator<Item = (usize, u8)>) -> Compared<S> {
    let ((from, from_surface), (to, to_surface)) = (matched.from, matched.to);
    let (zero, has_color) = (splat(simd, 0.0), matched.has_color());
    let points = from.tree.load(simd, leaf);
    let (mut square, mut curvature, mut roughness) = (splat(simd, f32::MAX), zero, zero);
    // Two 16-bit sums to a lane: red and blue; green and the count.
    let (mut red_blue, mut green_count) = (u32x8::splat(simd, 0), u32x8::splat(simd, 0));
    for (slot, lanes) in ties {
        let tied = mask(simd, lanes);
        let offset = Vectors::splat(simd, to.tree.position(slot)).minus(points);
        // A point that ties for another lane is no nearer than this lane's own match.
        square = min(square, offset.square());
        let [curvatures, roughnesses] = to_surface.leaf(slot / LANES);
        curvature += only(tied, splat(simd, curvatures[slot % LANES]));
        roughness += only(tied, splat(simd, roughnesses[slot % LANES]));
        let (color, tied) = (to.colors.get(slot).map_or(0, |&color| color), tied.to_vector().bitcast::<u32x8<S>>());
        red_blue += tied & (color & 0xff00ff);
        green_count += tied & (color >> 8 & 0xff | 0x10000);
    }
    let count = field(green_count, 16, 0xffff);
    let [curvatures, roughnesses] = from_surface.leaf(leaf);
    let mut distances = Distances {
        color: zero,
        curvature: (load(simd, curvatures) - curvature / count).abs() * matched.unit,
        roughness: (load(simd, roughnesses) - roughness / count).abs() / matched.unit,
        geometry: square.sqrt() / matched.unit,
    };
    let mut errors = [square, zero, zero, zero];
    if has_color {
        let own = u32x8::from_slice(simd, &from.colors[leaf * LANES..][..LANES]);
        let own = Vectors { x: field(own, 0, 0xff), y: field(own, 8, 0xff), z: field(own, 16, 0xff) };
        let mean = Vectors {
            x: field(red_blue, 0, 0xffff) / count,
            y: field(green_count, 0, 0xffff) / count,
            z: field(red_blue, 16, 0xffff) / count,
        };
        let Vectors { x, y, z } = own.minus(mean);
        distances.color = (x.abs() + y.abs() + z.abs()) / 3.0;
        let error =
            own.minus(Vectors { x: (mean.x + 0.5).floor(), y: (mean.y + 0.5).floor(), z: (mean.z + 0.5).floor() });
        for (out, weights) in errors[1..].iter_mut().zip(super::color::BT709) {
            let channel = error.dot(Vectors::splat(simd, weights.map(|weight| weight as f32 / 10_000.0)));
            *out = channel * channel;
        }
    }
    Compared { distances, errors }
}

/// Some bits of each lane, as a float.
#[inline(always)]
fn field<S: Simd>(packed: u32x8<S>, shift: u32, bits: u32) -> f32x8<S> {
    (packed >> shift & bits).cast_signed().to_float()
}

impl Pooled {
    /// Adds this direction's share of the paper's features.
    pub fn add_features(&self, features: &mut Features, direction: Direction, has_color: bool) {
        let clip = super::faults::clip(&self.distances);
        for attribute in Attribute::ALL.into_iter().filter(|&attribute| has_color || attribute != Attribute::Color) {
            let [mean, deviation] = if attribute == Attribute::Geometry {
                mean_and_std(self.distances.iter().map(|&distance| if distance < clip { distance } else { clip }))
            } else {
                mean_and_std(self.patches.iter().map(|patch| patch.get(attribute)))
            };
            features.insert(Feature::Patch(direction, attribute, Statistic::Mean), mean);
            features.insert(Feature::Patch(direction, attribute, Statistic::Deviation), deviation);
        }
    }
}
