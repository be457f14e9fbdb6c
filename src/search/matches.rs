//! Each point's nearest points in another cloud, ties included.

use std::ops::Range;

use fearless_simd::{f32x8, prelude::*};
use fearless_simd_macros::simd;

use super::lanes::{self, Vectors, bits, each, in_lanes, load, min, only, splat};
use super::shortlist::Shortlist;
use super::sweep::Sweep;
use super::{LANES, Tree};

/// As in MPEG's pc_error, a point has at most this many matches.
pub const MOST_TIES: usize = 30;
/// A walk of the tree that measures no more leaves than this is as quick as a shortlist can be.
const SHORT_WALK: isize = 32;

/// Matches the points of some blocks of `from`. Squared distances within `tolerance` of the least are ties.
///
/// The result is flat, so that it crosses between workers as it is. [`Reader`] reads it.
pub fn find(from: &Tree, blocks: Range<usize>, to: &Tree, tolerance: f32) -> Vec<u32> {
    in_lanes!(simd => find_in_lanes(simd, from, blocks, to, tolerance))
}

/// Reads what [`find`] wrote, leaf by leaf: a count, that many slots, then a byte of lanes for each.
pub struct Reader<'a>(pub &'a [u32]);

impl<'a> Reader<'a> {
    /// The next leaf's matches: a slot in the other cloud, and a bit for each lane that it is a match of.
    #[inline(always)]
    pub fn leaf(&mut self) -> impl Iterator<Item = (usize, u8)> + Clone + use<'a> {
        let count = self.0[0] as usize;
        let (slots, rest) = self.0[1..].split_at(count);
        let (lanes, rest) = rest.split_at(count.div_ceil(4));
        self.0 = rest;
        slots.iter().zip(bytemuck::cast_slice::<u32, u8>(lanes)).map(|(&slot, &lanes)| (slot as usize, lanes))
    }
}

#[simd]
fn find_in_lanes<S: Simd>(simd: S, from: &Tree, blocks: Range<usize>, to: &Tree, tolerance: f32) -> Vec<u32> {
    let mut out = Vec::with_capacity(blocks.len() * LANES * 14);
    let mut sweep = Sweep::new(to);
    let mut far = FarSearch::new(from, blocks.clone(), to, tolerance);
    let mut lanes = Vec::new();
    // Errors vary slowly, so the last block's say how far to look. A wrong guess costs only time.
    let mut guess = 0.0f32;
    for block in blocks {
        let bounds = from.block_bounds(simd, block);
        let widest = bounds.sides().iter().map(|side| side * side).sum::<f32>() / 8.0;
        let reach = (guess * 1.5).min(widest) + tolerance;
        let close = guess <= widest && sweep.approach(simd, bounds, reach);
        let mut farthest = splat(simd, 0.0);
        for leaf in from.block_leaves(block..block + 1) {
            let (points, bounds) = (from.load(simd, leaf), from.leaf_bounds(leaf));
            let mut least = splat(simd, f32::MAX);
            if close {
                least = min(least, sweep.gather(simd, points, bounds, reach));
            }
            if !(least + tolerance).simd_le(reach).all_true() {
                least = search_far(simd, &mut far, &mut sweep, leaf, least);
            }
            farthest = lanes::max(farthest, least);
            write(simd, &mut sweep, least + tolerance, from.filled(leaf), &mut lanes, &mut out);
        }
        guess = lanes::greatest(farthest);
    }
    out.shrink_to_fit();
    out
}

/// Chooses between the two ways to search a whole cloud: a walk of its tree, or a shortlist.
///
/// A first shortlist costs a pass over the cloud, so it is made only once long walks have cost as much, and shortlists
/// are used only while they pay. Costs are counted in leaves, not timed, so the choice is the same on every run.
struct FarSearch<'a> {
    from: &'a Tree,
    tolerance: f32,
    shortlist: Shortlist<'a>,
    /// How many leaves the last walk measured.
    last_walk: isize,
    /// What long walks have cost or would have, less what shortlists have.
    credit: isize,
}

impl<'a> FarSearch<'a> {
    fn new(from: &'a Tree, blocks: Range<usize>, to: &'a Tree, tolerance: f32) -> Self {
        let shortlist = Shortlist::new(from, blocks, to, tolerance);
        Self { from, tolerance, shortlist, last_walk: 0, credit: -filter_cost(to.leaves().len()) }
    }
}

/// Testing eight leaves for a shortlist takes about as long as measuring one on a walk.
fn filter_cost(leaves: usize) -> isize {
    leaves as isize / 8
}

/// Searches the whole cloud for a leaf's matches, given squared distances that they are known not to exceed.
#[simd]
fn search_far<S: Simd>(simd: S, far: &mut FarSearch, sweep: &mut Sweep, leaf: usize, mut least: f32x8<S>) -> f32x8<S> {
    let points = far.from.load(simd, leaf);
    if let Some(&slot) = sweep.slots[..sweep.found].first() {
        // The last leaf's match is probably close to this one's.
        least = min(least, Vectors::splat(simd, sweep.tree.position(slot as usize)).minus(points).square());
    }
    let mut reach = least + far.tolerance;
    let mut best = Best { least, ties: splat(simd, 0.0), tolerance: far.tolerance };
    if far.credit > 0 && far.last_walk > SHORT_WALK {
        let (candidates, tested) = far.shortlist.candidates(simd, leaf);
        sweep.found = 0;
        for &candidate in candidates {
            if let Some(square) = sweep.take(simd, points, candidate as usize, reach) {
                reach = best.add(simd, square);
            }
        }
        far.credit = far.credit.saturating_add(far.last_walk - filter_cost(tested) - candidates.len() as isize / 2);
    } else {
        let bounds = far.from.leaf_bounds(leaf);
        #[rustfmt::skip]
        let measured = sweep.descend(simd, points, bounds, reach, #[inline(always)] |_, square| best.add(simd, square));
        far.last_walk = measured as isize;
        far.credit = far.credit.saturating_add((far.last_walk - SHORT_WALK).max(0));
    }
    best.least
}

/// Each lane's least squared distance so far, and in how many leaves it was met.
struct Best<S: Simd> {
    least: f32x8<S>,
    ties: f32x8<S>,
    tolerance: f32,
}

impl<S: Simd> Best<S> {
    /// Takes in a leaf's least squares, and gives the reach within which further points matter.
    #[inline(always)]
    fn add(&mut self, simd: S, square: f32x8<S>) -> f32x8<S> {
        let is_tie = square.simd_le(self.least + self.tolerance);
        self.ties = only(square.simd_ge(self.least), self.ties) + only(is_tie, splat(simd, 1.0));
        self.least = min(self.least, square);
        // From very far, a whole cloud can round to one distance. With enough ties, only nearer points matter.
        let nearer = self.least * (1.0 - f32::EPSILON) - f32::MIN_POSITIVE;
        self.ties.simd_ge(MOST_TIES as f32).select(nearer, self.least + self.tolerance)
    }
}

#[inline(always)]
fn write<S: Simd>(simd: S, sweep: &mut Sweep, reach: f32x8<S>, filled: u8, lanes: &mut Vec<u8>, out: &mut Vec<u32>) {
    if lanes.len() < sweep.found + 4 {
        lanes.resize(sweep.found * 2 + 4, 0);
    }
    let (slots, mut count) = (&mut sweep.slots[..sweep.found], 0);
    for (index, square) in sweep.squares[..slots.len()].iter().enumerate() {
        let tied = bits(load(simd, &square.0).simd_le(reach)) & filled;
        (slots[count], lanes[count]) = (slots[index], tied);
        count += usize::from(tied != 0);
    }
    if count > MOST_TIES {
        count = drop_excess(&mut slots[..count], lanes);
    }
    out.push(count as u32);
    out.extend_from_slice(&slots[..count]);
    out.extend(lanes.as_chunks().0[..count.div_ceil(4)].iter().map(|&word| u32::from_ne_bytes(word)));
}

#[cold]
fn drop_excess(slots: &mut [u32], lanes: &mut [u8]) -> usize {
    let (mut ties, mut count) = ([0; LANES], 0);
    for index in 0..slots.len() {
        let mut kept = 0;
        for lane in each(lanes[index]) {
            ties[lane] += 1;
            kept |= u8::from(ties[lane] <= MOST_TIES) << lane;
        }
        (slots[count], lanes[count]) = (slots[index], kept);
        count += usize::from(kept != 0);
    }
    count
}
