//! How each point differs from its matches, and the paper's features from that.

use std::ops::Range;

use fearless_simd::{f32x8, prelude::*, u32x8};
use fearless_simd_macros::simd;

use super::shape::Shape;
use super::surface::Surface;
use super::{Attribute, Direction, Feature, Features, Statistic, mean_and_std};
use crate::parallel;
use crate::search::lanes::{Vectors, Xyz, each, in_lanes, load, mask, min, only, splat};
use crate::search::matches::{self, Reader};
use crate::search::{LANES, Tree};

/// Patches matched in one piece of work.
const PIECE: usize = 8;
/// A point this many radii from its match lies off the other cloud's surface.
const STRAY: f32 = 2.0;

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

pub fn piece_patches(tree: &Tree, piece: usize) -> Range<usize> {
    piece * PIECE..((piece + 1) * PIECE).min(tree.patches())
}

fn piece_blocks(tree: &Tree, piece: usize) -> Range<usize> {
    let patches = piece_patches(tree, piece);
    tree.patch_blocks(patches.start).start..tree.patch_blocks(patches.end - 1).end
}

pub fn piece_leaves(tree: &Tree, piece: usize) -> Range<usize> {
    tree.block_leaves(piece_blocks(tree, piece))
}

/// Finds the matches of every piece of `from`.
pub fn find_all_matches(from: &Tree, to: &Tree, tolerance: f32) -> Vec<Vec<u32>> {
    let pieces = 0..from.patches().div_ceil(PIECE);
    parallel::map(pieces, |piece| matches::find(from, piece_blocks(from, piece), to, tolerance))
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
}

impl<'a> Matched<'a> {
    pub fn has_color(&self) -> bool {
        self.from.0.has_color() && self.to.0.has_color()
    }

    /// One piece's leaves, and a reader of their matches.
    pub fn piece(&self, piece: usize) -> (Range<usize>, Reader<'a>) {
        (piece_leaves(&self.from.0.tree, piece), Reader(&self.matches[piece]))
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
        pooled.patches = parts.concat();
        pooled.distances.truncate(tree.points());
        pooled
    }

    /// Calls `visit` with each leaf of a piece, its points' distances and one match of each.
    #[inline(always)]
    pub fn each_leaf(&self, piece: usize, mut visit: impl FnMut(usize, &Distances<[f32; LANES]>, [usize; LANES])) {
        let (leaves, mut reader) = self.piece(piece);
        in_lanes!(simd => for leaf in leaves {
            let ties = reader.leaf();
            let found = compare(simd, self, leaf, ties.clone());
            // Of several ties, the least slot does not depend on the order of the search.
            let mut nearest = u32x8::splat(simd, u32::MAX);
            for (slot, lanes) in ties {
                nearest = mask(simd, lanes).select(nearest.min(u32x8::splat(simd, slot as u32)), nearest);
            }
            let nearest: [u32; LANES] = nearest.into();
            visit(leaf, &Distances::from_fn(|attribute| found.get(attribute).into()), nearest.map(|slot| slot as usize));
        });
    }

    /// Calls `visit` with each slot, its distances and one of its matches.
    pub fn each_point(&self, mut visit: impl FnMut(usize, Distances, usize)) {
        for piece in 0..self.matches.len() {
            self.each_leaf(piece, |leaf, found, nearest| {
                for lane in each(self.from.0.tree.filled(leaf)) {
                    visit(
                        leaf * LANES + lane,
                        Distances::from_fn(|attribute| found.get(attribute)[lane]),
                        nearest[lane],
                    );
                }
            });
        }
    }
}

#[simd]
fn pool_piece<S: Simd>(simd: S, matched: &Matched, piece: usize, distances: &mut [[f32; LANES]]) -> Vec<Distances> {
    let tree = &matched.from.0.tree;
    let (leaves, mut reader) = matched.piece(piece);
    let mut patches = Vec::new();
    for patch in piece_patches(tree, piece) {
        let mut sums = Distances::from_fn(|_| splat(simd, 0.0));
        for leaf in tree.block_leaves(tree.patch_blocks(patch)) {
            let (found, filled) = (compare(simd, matched, leaf, reader.leaf()), mask(simd, tree.filled(leaf)));
            sums.color += only(filled, found.color);
            sums.curvature += only(filled, found.curvature);
            sums.roughness += only(filled, found.roughness);
            sums.geometry += only(filled, found.geometry);
            distances[leaf - leaves.start] = found.geometry.into();
        }
        let count = tree.patch_slots(patch).len() as f32;
        patches.push(Distances::from_fn(|attribute| sums.get(attribute).reduce_sum() / count));
    }
    patches
}

/// A leaf's points against their matches.
#[inline(always)]
fn compare<S: Simd>(
    simd: S,
    matched: &Matched,
    leaf: usize,
    ties: impl Iterator<Item = (usize, u8)>,
) -> Distances<f32x8<S>> {
    let ((from, from_surface), (to, to_surface)) = (matched.from, matched.to);
    let (zero, has_color) = (splat(simd, 0.0), matched.has_color());
    let points = from.tree.load(simd, leaf);
    let (mut square, mut curvature, mut roughness) = (splat(simd, f32::MAX), zero, zero);
    let mut colors = TiedSums::new(simd);
    for (slot, lanes) in ties {
        let tied = mask(simd, lanes);
        let offset = Vectors::splat(simd, to.tree.position(slot)).minus(points);
        // A point that ties for another lane is no nearer than this lane's own match.
        square = min(square, offset.square());
        let [curvatures, roughnesses] = to_surface.leaf(slot / LANES);
        curvature += only(tied, splat(simd, curvatures[slot % LANES]));
        roughness += only(tied, splat(simd, roughnesses[slot % LANES]));
        colors.add(to.colors.get(slot).map_or(0, |&color| color), lanes);
    }
    let count = colors.count();
    let [curvatures, roughnesses] = from_surface.leaf(leaf);
    let mut distances = Distances {
        color: zero,
        curvature: (load(simd, curvatures) - curvature / count).abs() * matched.unit,
        roughness: (load(simd, roughnesses) - roughness / count).abs() / matched.unit,
        geometry: square.sqrt() / matched.unit,
    };
    if has_color {
        let own = unpack_lanes(u32x8::from_slice(simd, &from.colors[leaf * LANES..][..LANES]));
        let Xyz { x, y, z } = own.minus(colors.mean());
        distances.color = (x.abs() + y.abs() + z.abs()) / 3.0;
    }
    distances
}

/// The sum of the colors of each lane's matches, with two 16-bit sums to a word.
pub struct TiedSums<S: Simd> {
    red_blue: u32x8<S>,
    green_count: u32x8<S>,
}

impl<S: Simd> TiedSums<S> {
    #[inline(always)]
    pub fn new(simd: S) -> Self {
        Self { red_blue: u32x8::splat(simd, 0), green_count: u32x8::splat(simd, 0) }
    }

    #[inline(always)]
    pub fn add(&mut self, color: u32, lanes: u8) {
        let tied = mask(self.red_blue.simd, lanes).to_vector().bitcast::<u32x8<S>>();
        self.red_blue += tied & (color & 0xff00ff);
        self.green_count += tied & (color >> 8 & 0xff | 0x10000);
    }

    #[inline(always)]
    fn count(&self) -> f32x8<S> {
        field(self.green_count, 16, 0xffff)
    }

    /// Red, green and blue.
    #[inline(always)]
    pub fn mean(&self) -> Vectors<S> {
        let count = self.count();
        Vectors {
            x: field(self.red_blue, 0, 0xffff) / count,
            y: field(self.green_count, 0, 0xffff) / count,
            z: field(self.red_blue, 16, 0xffff) / count,
        }
    }
}

/// The red, green and blue of eight packed colors.
#[inline(always)]
pub fn unpack_lanes<S: Simd>(colors: u32x8<S>) -> Vectors<S> {
    Vectors { x: field(colors, 0, 0xff), y: field(colors, 8, 0xff), z: field(colors, 16, 0xff) }
}

/// Some bits of each lane, as a float.
#[inline(always)]
fn field<S: Simd>(packed: u32x8<S>, shift: u32, bits: u32) -> f32x8<S> {
    (packed >> shift & bits).cast_signed().to_float()
}

impl Pooled {
    /// For each patch, the slot that is farthest from its match, if that is far.
    pub fn strays(&self, tree: &Tree) -> Vec<Option<u32>> {
        let stray = |patch| {
            let slots = tree.patch_slots(patch);
            let distances = &self.distances[slots.clone()];
            // Floats that are not negative sort as their bits do.
            let farthest = distances.iter().map(|distance| distance.to_bits()).max()?;
            if f32::from_bits(farthest) < STRAY {
                return None;
            }
            let index = distances.iter().rposition(|distance| distance.to_bits() == farthest)?;
            Some((slots.start + index) as u32)
        };
        (0..tree.patches()).map(stray).collect()
    }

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
