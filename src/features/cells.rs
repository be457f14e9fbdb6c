//! How lightness, chroma and texture differ over small, middling and large cells of points.
//!
//! A mean over points hides a cast, or one ruined region. These see both, and need no search beyond the matches.

use std::ops::{AddAssign, Range};

use fearless_simd::{f32x8, prelude::*, u32x8};
use fearless_simd_macros::simd;
use serde::{Deserialize, Serialize};

use super::color::{self, Look};
use super::distances::{TiedSums, unpack_lanes};
use super::{Channel, Direction, Feature, Features, Pooling, Scale};
use crate::search::lanes::{in_lanes, mask, only};
use crate::search::matches::Reader;
use crate::search::{LANES, Tree};

/// In flat color, a change of this variance in lightness is half a change of texture.
const MASKING_FLOOR: f32 = 4.0;

/// Sums over a cell's points, each beside its matches, in OKLab × 100.
#[derive(Clone, Copy, Default)]
pub struct Cell {
    count: f32,
    /// Of the lightness about mid-gray: the points' own, and their matches'.
    lightness: [f32; 2],
    squares: [f32; 2],
    /// Of the squared difference in lightness.
    errors: f32,
    /// Of the differences in a and in b.
    chroma: [f32; 2],
}

impl AddAssign for Cell {
    fn add_assign(&mut self, other: Self) {
        self.count += other.count;
        self.errors += other.errors;
        for side in 0..2 {
            self.lightness[side] += other.lightness[side];
            self.squares[side] += other.squares[side];
            self.chroma[side] += other.chroma[side];
        }
    }
}

impl Cell {
    /// The cell's difference in each [`Channel`].
    #[inline(always)]
    pub fn differences(&self) -> [f32; 3] {
        let share = 1.0 / self.count;
        let [own, other] = self.lightness.map(|sum| sum * share);
        let [a, b] = self.chroma.map(|sum| sum * share);
        let variances = (self.squares[0] + self.squares[1]) * share - own * own - other * other;
        let change = self.errors * share - (own - other) * (own - other);
        let texture = change.max(0.0) / (variances.max(0.0) + MASKING_FLOOR);
        [(own - other).abs(), (a * a + b * b).sqrt(), texture]
    }
}

/// One patch's cells, with its leaves as the smallest.
pub fn cells(leaves: &[Cell], scale: Scale) -> impl Iterator<Item = (Range<usize>, Cell)> {
    let blocks = leaves.len().div_ceil(LANES);
    // The tree halves a patch at this block.
    let middle = blocks / 2 * LANES;
    let mut start = 0;
    std::iter::from_fn(move || {
        let end = match scale {
            Scale::Small => start + 1,
            Scale::Medium => start + LANES,
            Scale::Large if start < middle => middle,
            Scale::Large => leaves.len(),
        };
        let range = start..end.min(leaves.len());
        start = range.end;
        let mut cell = Cell::default();
        leaves[range.clone()].iter().for_each(|&leaf| cell += leaf);
        (!range.is_empty()).then_some((range, cell))
    })
}

/// What some cells of one scale add up to, in each [`Channel`].
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub struct Pool {
    count: f64,
    sums: [f64; 3],
    fourth_powers: [f64; 3],
}

/// A [`Pool`] for each [`Scale`].
pub type Pools = [Pool; 3];

impl Pool {
    /// Adds a cell, counted `weight` times.
    #[inline(always)]
    pub fn add(&mut self, differences: [f32; 3], weight: f32) {
        let weight = f64::from(weight);
        self.count += weight;
        for (channel, difference) in differences.map(f64::from).into_iter().enumerate() {
            self.sums[channel] += weight * difference;
            self.fourth_powers[channel] += weight * (difference * difference) * (difference * difference);
        }
    }
}

/// Pools the cells of some patches. `matches` is what the search found for just those.
pub fn pool(tree: &Tree, patches: Range<usize>, looks: [Look; 2], matches: &[u32]) -> Pools {
    let (mut pools, mut reader) = (Pools::default(), Reader(matches));
    for patch in patches {
        let leaves = leaves(tree, patch, looks, &mut reader);
        for (scale, pool) in Scale::ALL.into_iter().zip(&mut pools) {
            cells(&leaves, scale).for_each(|(_, cell)| pool.add(cell.differences(), cell.count));
        }
    }
    pools
}

/// Adds one direction's `cell.` features. With no pools there are none.
pub fn add_features(features: &mut Features, direction: Direction, pieces: &[Pools]) {
    for scale in Scale::ALL.into_iter().filter(|_| !pieces.is_empty()) {
        let pools = || pieces.iter().map(|pools| &pools[scale as usize]);
        let count: f64 = pools().map(|pool| pool.count).sum();
        for channel in Channel::ALL {
            let mean = pools().map(|pool| pool.sums[channel as usize]).sum::<f64>() / count;
            let fourth = pools().map(|pool| pool.fourth_powers[channel as usize]).sum::<f64>() / count;
            features.insert(Feature::Cell(direction, scale, channel, Pooling::Mean), mean);
            features.insert(Feature::Cell(direction, scale, channel, Pooling::Peak), fourth.sqrt().sqrt());
        }
    }
}

/// The sums of each of a patch's leaves. `reader` stands at the patch's first leaf.
pub fn leaves(tree: &Tree, patch: usize, looks: [Look; 2], reader: &mut Reader) -> Vec<Cell> {
    in_lanes!(simd => leaves_in_lanes(simd, tree, patch, looks, reader))
}

#[simd]
fn leaves_in_lanes<S: Simd>(
    simd: S,
    tree: &Tree,
    patch: usize,
    [from, to]: [Look; 2],
    reader: &mut Reader,
) -> Vec<Cell> {
    let leaves = tree.block_leaves(tree.patch_blocks(patch));
    let mut cells = Vec::with_capacity(leaves.len());
    for leaf in leaves {
        let mut ties = TiedSums::new(simd);
        for (slot, lanes) in reader.leaf() {
            ties.add(to.at(slot), lanes);
        }
        let own = color::oklab(unpack_lanes(u32x8::load_array(simd, from.leaf(leaf))));
        let other = color::oklab(ties.mean());
        let (difference, filled) = (own.minus(other), mask(simd, tree.filled(leaf)));
        let (own, other) = (own.x - 50.0, other.x - 50.0);
        cells.push(Cell {
            count: tree.filled(leaf).count_ones() as f32,
            lightness: [sum(filled, own), sum(filled, other)],
            squares: [sum(filled, own * own), sum(filled, other * other)],
            errors: sum(filled, difference.x * difference.x),
            chroma: [sum(filled, difference.y), sum(filled, difference.z)],
        });
    }
    cells
}

#[inline(always)]
fn sum<S: Simd>(filled: fearless_simd::mask32x8<S>, values: f32x8<S>) -> f32 {
    only(filled, values).reduce_sum()
}
