//! The normals of D2, and the error along them. A distorted cloud's own are never used: the reference lends it some.

use fearless_simd::{f32x8, prelude::*};

use super::Way;
use super::ties::{self, Ties};
use crate::features::surface::Surface;
use crate::search::LANES;
use crate::search::lanes::{Vectors, each, mask, only, splat};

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

/// The normals that the reference has lent to a distorted cloud.
pub struct Lent {
    /// For each slot, the sum of x, y and z, and how many normals that holds.
    sums: Vec<[f32; 4]>,
    fitted: bool,
}

/// The normals of the cloud in which the matches lie.
#[derive(Clone, Copy)]
pub enum MatchNormals<'a> {
    Own(Normals<'a>),
    Lent(&'a Lent),
}

/// Gives each distorted point the mean normal of the reference points that match it.
pub fn lend([forward, backward]: [Way; 2], normals: Normals, one_normal: bool) -> Lent {
    let mut sums = vec![[0.0; 4]; forward.to.tree.points()];
    match normals {
        Normals::Given(normals) if one_normal => lend_to_single(&forward, normals, &mut sums),
        Normals::Given(normals) => lend_to_nearest(&forward, &backward, normals, &mut sums),
        Normals::Fitted(surface) => lend_fitted(&forward, surface, &mut sums),
    }
    Lent { sums, fitted: matches!(normals, Normals::Fitted(_)) }
}

#[inline(always)]
fn add(sum: &mut [f32; 4], [x, y, z]: [f32; 3]) {
    *sum = [sum[0] + x, sum[1] + y, sum[2] + z, sum[3] + 1.0];
}

fn lend_to_single(forward: &Way, normals: &[[f32; 3]], sums: &mut [[f32; 4]]) {
    for piece in 0..forward.matches.len() {
        let (leaves, mut reader) = forward.piece(piece);
        for leaf in leaves {
            for (slot, lanes) in ties::single(forward, leaf, reader.leaf()) {
                each(lanes).for_each(|lane| add(&mut sums[slot], normals[leaf * LANES + lane]));
            }
        }
    }
}

/// As in pc_error, only exact ties share a normal, and a point that is lent none takes those of its own matches.
fn lend_to_nearest(forward: &Way, backward: &Way, normals: &[[f32; 3]], sums: &mut [[f32; 4]]) {
    let mut has_near_ties = false;
    for piece in 0..forward.matches.len() {
        let (leaves, mut reader) = forward.piece(piece);
        for leaf in leaves {
            let ties = reader.leaf();
            let mut unserved: u32 = ties.clone().map(|(_, lanes)| lanes.count_ones()).sum();
            ties::each_nearest(forward, leaf, ties, |own, slot| {
                add(&mut sums[slot], normals[own]);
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
            let counts = sums[leaf * LANES..].iter().take(LANES).map(|sum| sum[3]);
            let lacking = counts.enumerate().fold(0, |lanes, (lane, count)| lanes | u8::from(count == 0.0) << lane);
            let ties = reader.leaf().map(|(slot, lanes)| (slot, lanes & lacking));
            ties::each_nearest(backward, leaf, ties, |own, slot| add(&mut sums[own], normals[slot]));
        }
    }
}

/// Turns each normal to agree with those before it, and passes over the points without a plane.
fn lend_fitted(forward: &Way, surface: &Surface, sums: &mut [[f32; 4]]) {
    for piece in 0..forward.matches.len() {
        let (leaves, mut reader) = forward.piece(piece);
        for leaf in leaves {
            let [xs, ys, zs] = surface.normals(leaf);
            for (slot, lanes) in reader.leaf() {
                let sum = &mut sums[slot];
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
    /// Each lane's squared error along its matches' normals, averaged over them.
    #[inline(always)]
    pub fn error<S: Simd>(self, simd: S, way: &Way, points: Vectors<S>, ties: impl Ties) -> f32x8<S> {
        let (mut sum, mut matches) = (splat(simd, 0.0), splat(simd, 0.0));
        for (slot, lanes) in ties {
            let (normal, count, fitted) = match self {
                Self::Own(normals) => (normals.get(slot), 1.0, matches!(normals, Normals::Fitted(_))),
                Self::Lent(lent) => {
                    let [x, y, z, count] = lent.sums[slot];
                    ([x, y, z], count, lent.fitted)
                }
            };
            let offset = Vectors::splat(simd, way.to.tree.position(slot)).minus(points);
            let along = offset.dot(Vectors::splat(simd, normal)) * (1.0 / count);
            let error = if fitted && normal == [0.0; 3] { offset.square() } else { along * along };
            sum += only(mask(simd, lanes), error);
            matches += only(mask(simd, lanes), splat(simd, 1.0));
        }
        sum / matches
    }
}
