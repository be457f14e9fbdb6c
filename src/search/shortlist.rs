//! Matches where much of a cloud is almost equally far, as a hollow shape is from its center.
//!
//! There every box is about as near as the match, so a walk of the tree visits them all. But from everywhere in a
//! small region, most points are farther than one and the same rival. Striking those out for ever smaller regions
//! leaves few to measure. This is the filtering of Kanungo and others (2002).

use std::ops::Range;

use fearless_simd::{prelude::*, u32x8};
use fearless_simd_macros::simd;

use super::lanes::{Vectors, bits, each, min, splat};
use super::{Bounds, LANES, Tree};

/// More than rounding can move a comparison of squared distances, as a share of them.
const ROUNDING: f32 = 16.0 * f32::EPSILON;
/// If more leaves than this are within rounding of the rival, `f32` cannot tell which is nearest, and any will do.
const MOST_WITHIN_ROUNDING: usize = 512;

/// The leaves of `to` that can hold matches for a leaf of `from`. Ask for the leaves in their order.
pub struct Shortlist<'a> {
    from: &'a Tree,
    to: &'a Tree,
    tolerance: f32,
    /// The leaves of `from` that may be asked for.
    all: Range<usize>,
    /// Those, then the patch, the four blocks, the block and the leaf last asked for.
    regions: [Region; 5],
}

/// Some leaves of `from`, and the leaves of `to` that can hold their matches.
#[derive(Default)]
struct Region {
    leaves: Range<usize>,
    candidates: Vec<u32>,
}

impl<'a> Shortlist<'a> {
    pub fn new(from: &'a Tree, blocks: Range<usize>, to: &'a Tree, tolerance: f32) -> Self {
        Self { from, to, tolerance, all: from.block_leaves(blocks), regions: Default::default() }
    }

    /// The leaf's candidates, and how many leaves had to be tested to find them.
    pub fn candidates<S: Simd>(&mut self, simd: S, leaf: usize) -> (&[u32], usize) {
        let (from, block) = (self.from, leaf / LANES);
        let patch = from.patch_blocks(from.block_patch(block));
        let first = block - (block - patch.start) % 4;
        let four = first..patch.end.min(first + 4);
        let [patch, four, block] = [patch, four, block..block + 1].map(|blocks| from.block_leaves(blocks));
        let nested = [self.all.clone(), patch, four, block, leaf..leaf + 1];
        let mut tested = 0;
        for (level, leaves) in nested.into_iter().enumerate() {
            if self.regions[level].leaves == leaves {
                continue;
            }
            let mut candidates = std::mem::take(&mut self.regions[level].candidates);
            match level {
                0 => candidates.extend(0..self.to.points().div_ceil(LANES) as u32),
                _ => candidates.clone_from(&self.regions[level - 1].candidates),
            }
            tested += candidates.len();
            let bounds = leaves.clone().map(|leaf| from.leaf_bounds(leaf)).fold(Bounds::EMPTY, Bounds::union);
            filter(simd, self.to, bounds, self.tolerance, &mut candidates);
            self.regions[level] = Region { leaves, candidates };
        }
        (&self.regions[4].candidates, tested)
    }
}

/// Strikes out the leaves whose points are all, from everywhere in `bounds`, farther than the point nearest its center.
#[simd]
fn filter<S: Simd>(simd: S, tree: &Tree, bounds: Bounds, tolerance: f32, leaves: &mut Vec<u32>) {
    let middle = [0, 1, 2].map(|axis| (bounds.min[axis] + bounds.max[axis]) / 2.0);
    // The middle is rounded, so the sides are measured from it.
    let sides = [0, 1, 2].map(|axis| 2.0 * (bounds.max[axis] - middle[axis]).max(middle[axis] - bounds.min[axis]));
    let (center, sides) = (Vectors::splat(simd, middle), Vectors::splat(simd, sides));
    let (rival, least) = nearest(simd, tree, center, leaves);
    let rival = Vectors::splat(simd, tree.position(rival));
    let farthest = least.sqrt() + sides.square()[0].sqrt();

    for rounding in [ROUNDING * farthest * farthest, 0.0] {
        let (mut kept, mut clearly_kept) = (0, 0);
        for index in 0..leaves.len() {
            let leaf = leaves[index];
            let points = Vectors::load(simd, &tree.leaves()[leaf as usize]);
            // The difference of two squared distances is linear in the position, so it is least at a corner.
            let excess = points.minus(center).square() - least - points.minus(rival).abs().dot(sides);
            leaves[kept] = leaf;
            kept += usize::from(excess.simd_le(tolerance + rounding).any_true());
            clearly_kept += usize::from(excess.simd_le(tolerance).any_true());
        }
        leaves.truncate(kept);
        if kept - clearly_kept <= MOST_WITHIN_ROUNDING {
            break;
        }
    }
}

/// The slot of the leaves' point nearest to `center`, and its squared distance.
#[inline(always)]
fn nearest<S: Simd>(simd: S, tree: &Tree, center: Vectors<S>, leaves: &[u32]) -> (usize, f32) {
    let (mut least, mut holders) = (splat(simd, f32::INFINITY), u32x8::splat(simd, 0));
    for &leaf in leaves {
        let square = Vectors::load(simd, &tree.leaves()[leaf as usize]).minus(center).square();
        holders = square.simd_lt(least).select(u32x8::splat(simd, leaf), holders);
        least = min(least, square);
    }
    let lane = each(bits(least.simd_eq(least.reduce_min()))).next().unwrap_or_default();
    (holders[lane] as usize * LANES + lane, least[lane])
}
