//! The normals of D2, and the error along them. A distorted cloud's own are never used: the reference lends it some.

use std::ops::Range;

use fearless_simd::{f32x8, prelude::*};

use super::Way;
use super::ties::{self, Ties};
use crate::features::surface::Surface;
use crate::parallel;
use crate::search::lanes::{Vectors, each, mask, min, only, splat};
use crate::search::{BLOCK, LANES};

/// The reference's normals.
#[derive(Clone, Copy)]
pub enum Normals<'a> {
    /// From a file, by slot. They are used as they are, so a zero normal counts no error.
    Given(&'a [[f32; 3]]),
    /// Its fitted planes'. Their signs mean nothing, and a point without a plane counts its whole error.
    Fitted(&'a Surface),
}

impl Normals<'_> {
    #[inline(always)]
    fn get(self, slot: usize) -> [f32; 3] {
        match self {
            Self::Given(normals) => normals[slot],
            Self::Fitted(surface) => {
                let ([x, y, z], lane) = (surface.normals(slot / LANES), slot % LANES);
                [x[lane], y[lane], z[lane]]
            }
        }
    }
}

/// Where a direction's normals come from.
#[derive(Clone, Copy)]
pub enum Source<'a> {
    Own(Normals<'a>),
    Lender(&'a Lender<'a>),
}

/// Gives each distorted point the mean normal of the reference points that match it.
///
/// It does so for a part of the cloud at a time: all at once would take a sixth of a pair's memory, and one thread.
pub struct Lender<'a> {
    forward: Way<'a>,
    backward: Way<'a>,
    normals: Normals<'a>,
    one_normal: bool,
    /// For each forward piece, the blocks in which its matches lie.
    blocks: Vec<Vec<u32>>,
}

/// The normals that the reference has lent to some blocks of a distorted cloud.
pub struct Lent {
    /// For each block, its place in `sums`. All that are left out share the first, which is never read.
    places: Vec<u32>,
    /// For each slot, the sum of x, y and z, and how many normals that holds.
    sums: Vec<[[f32; 4]; BLOCK]>,
    fitted: bool,
}

/// The normals of the cloud in which the matches lie.
#[derive(Clone, Copy)]
pub enum MatchNormals<'a> {
    Own(Normals<'a>),
    Lent(&'a Lent),
}

impl<'a> Lender<'a> {
    pub fn new([forward, backward]: [Way<'a>; 2], normals: Normals<'a>, one_normal: bool) -> Self {
        let blocks = parallel::map(0..forward.matches.len(), |piece| matched_blocks(&forward, piece));
        Self { forward, backward, normals, one_normal, blocks }
    }

    /// The normals of all the points that these forward pieces match.
    pub fn lend(&self, pieces: Range<usize>) -> Lent {
        let (mut places, mut count) = (vec![0; self.forward.to.tree.blocks()], 0);
        for &block in self.blocks[pieces].iter().flatten() {
            if places[block as usize] == 0 {
                count += 1;
                places[block as usize] = count;
            }
        }
        let reaches_them = |&piece: &usize| self.blocks[piece].iter().any(|&block| places[block as usize] != 0);
        let lending: Vec<usize> = (0..self.blocks.len()).filter(reaches_them).collect();
        let sums = vec![[[0.0; 4]; BLOCK]; count as usize + 1];
        let mut lent = Lent { places, sums, fitted: matches!(self.normals, Normals::Fitted(_)) };
        match self.normals {
            Normals::Given(normals) if self.one_normal => lend_to_single(&self.forward, &lending, normals, &mut lent),
            Normals::Given(normals) => lend_to_nearest(&self.forward, &self.backward, &lending, normals, &mut lent),
            Normals::Fitted(surface) => lend_fitted(&self.forward, &lending, surface, &mut lent),
        }
        lent
    }
}

fn matched_blocks(way: &Way, piece: usize) -> Vec<u32> {
    let (leaves, mut reader) = way.piece(piece);
    let mut matched = vec![false; way.to.tree.blocks()];
    for _ in leaves {
        reader.leaf().for_each(|(slot, _)| matched[slot / BLOCK] = true);
    }
    (0..).zip(matched).filter_map(|(block, matched)| matched.then_some(block)).collect()
}

impl Lent {
    #[inline(always)]
    fn holds(&self, slot: usize) -> bool {
        self.places[slot / BLOCK] != 0
    }

    #[inline(always)]
    fn holds_any(&self, mut ties: impl Ties) -> bool {
        ties.any(|(slot, _)| self.holds(slot))
    }

    #[inline(always)]
    fn sum(&self, slot: usize) -> [f32; 4] {
        self.sums[self.places[slot / BLOCK] as usize][slot % BLOCK]
    }

    #[inline(always)]
    fn sum_mut(&mut self, slot: usize) -> &mut [f32; 4] {
        &mut self.sums[self.places[slot / BLOCK] as usize][slot % BLOCK]
    }
}

#[inline(always)]
fn add(sum: &mut [f32; 4], [x, y, z]: [f32; 3]) {
    *sum = [sum[0] + x, sum[1] + y, sum[2] + z, sum[3] + 1.0];
}

fn lend_to_single(forward: &Way, pieces: &[usize], normals: &[[f32; 3]], lent: &mut Lent) {
    for &piece in pieces {
        let (leaves, mut reader) = forward.piece(piece);
        for leaf in leaves {
            for (slot, lanes) in ties::single(forward, leaf, reader.leaf()) {
                each(lanes).for_each(|lane| add(lent.sum_mut(slot), normals[leaf * LANES + lane]));
            }
        }
    }
}

/// As in pc_error, only exact ties share a normal, and a point that is lent none takes those of its own matches.
fn lend_to_nearest(forward: &Way, backward: &Way, pieces: &[usize], normals: &[[f32; 3]], lent: &mut Lent) {
    let mut has_near_ties = false;
    for &piece in pieces {
        let (leaves, mut reader) = forward.piece(piece);
        for leaf in leaves {
            let ties = reader.leaf();
            if !lent.holds_any(ties.clone()) {
                continue;
            }
            let mut unserved: u32 = ties.clone().map(|(_, lanes)| lanes.count_ones()).sum();
            ties::each_nearest(forward, leaf, ties, |own, slot| {
                add(lent.sum_mut(slot), normals[own]);
                unserved -= 1;
            });
            has_near_ties |= unserved > 0;
        }
    }
    // Otherwise each point that is anyone's match has its normal by now.
    if !has_near_ties {
        return;
    }
    for piece in 0..backward.matches.len() {
        let (leaves, mut reader) = backward.piece(piece);
        for leaf in leaves {
            let ties = reader.leaf();
            if !lent.holds(leaf * LANES) {
                continue;
            }
            let counts = (0..LANES).map(|lane| lent.sum(leaf * LANES + lane)[3]);
            let lacking = counts.enumerate().fold(0, |lanes, (lane, count)| lanes | u8::from(count == 0.0) << lane);
            let ties = ties.map(|(slot, lanes)| (slot, lanes & lacking));
            ties::each_nearest(backward, leaf, ties, |own, slot| add(lent.sum_mut(own), normals[slot]));
        }
    }
}

/// Turns each normal to agree with those before it, and passes over the points without a plane.
fn lend_fitted(forward: &Way, pieces: &[usize], surface: &Surface, lent: &mut Lent) {
    for &piece in pieces {
        let (leaves, mut reader) = forward.piece(piece);
        for leaf in leaves {
            let [xs, ys, zs] = surface.normals(leaf);
            for (slot, lanes) in reader.leaf() {
                if !lent.holds(slot) {
                    continue;
                }
                let sum = lent.sum_mut(slot);
                for lane in each(lanes) {
                    let (x, y, z) = (xs[lane], ys[lane], zs[lane]);
                    let sign = 1f32.copysign(x * sum[0] + y * sum[1] + z * sum[2]);
                    let count = f32::from(x * x + y * y + z * z > 0.0);
                    *sum = [sum[0] + sign * x, sum[1] + sign * y, sum[2] + sign * z, sum[3] + count];
                }
            }
        }
    }
}

impl MatchNormals<'_> {
    /// Each lane's least squared distance, and its squared error along its matches' normals, averaged over them.
    #[inline(always)]
    pub fn errors<S: Simd>(self, simd: S, way: &Way, points: Vectors<S>, ties: impl Ties) -> [f32x8<S>; 2] {
        let mut least = splat(simd, f32::MAX);
        let (mut sum, mut matches) = (splat(simd, 0.0), splat(simd, 0.0));
        for (slot, lanes) in ties {
            let (normal, count, fitted) = match self {
                Self::Own(normals) => (normals.get(slot), 1.0, matches!(normals, Normals::Fitted(_))),
                Self::Lent(lent) => {
                    let [x, y, z, count] = lent.sum(slot);
                    ([x, y, z], count, lent.fitted)
                }
            };
            let offset = Vectors::splat(simd, way.to.tree.position(slot)).minus(points);
            let along = offset.dot(Vectors::splat(simd, normal)) * (1.0 / count);
            let square = offset.square();
            least = min(least, square);
            let is_zero = (normal[0] == 0.0) & (normal[1] == 0.0) & (normal[2] == 0.0);
            let error = if fitted & is_zero { square } else { along * along };
            sum += only(mask(simd, lanes), error);
            matches += only(mask(simd, lanes), splat(simd, 1.0));
        }
        [least, sum / matches]
    }
}
