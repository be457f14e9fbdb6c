//! MPEG's metrics, as pc_error computes them: D1, D2, Hausdorff and color PSNR.

use std::collections::BTreeMap;

use fearless_simd::prelude::*;
use fearless_simd_macros::simd;

use super::distances::{Matched, Pooled};
use super::surface::Surface;
use crate::parallel;
use crate::search::lanes::{Vectors, each, in_lanes, mask, only, splat};
use crate::search::{LANES, Tree};

/// Metrics by name. The PSNR of no error is infinite, which JSON writes as null.
#[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Metrics(BTreeMap<String, Option<f64>>);

impl Metrics {
    pub fn get(&self, name: &str) -> Option<f64> {
        Some(self.0.get(name)?.unwrap_or(f64::INFINITY))
    }
}

/// The reference's normals.
#[derive(Clone, Copy)]
pub enum Normals<'a> {
    /// From its file, by slot. They are used as they are.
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

/// 2^bits − 1 if the points lie on a voxel grid.
pub fn voxel_peak(tree: &Tree) -> Option<f64> {
    let bounds = tree.bounds();
    let top = bounds.max.into_iter().fold(1.0, f32::max);
    // Adding 2^23 rounds to a whole number, in a form that vectorizes on any processor.
    let whole = |value: &f32| (value + 8_388_608.0) - 8_388_608.0 == *value;
    let on_grid = bounds.min.iter().all(|&low| low >= 0.0)
        && top < 8_388_608.0
        && tree.leaves().iter().all(|leaf| leaf.as_flattened().iter().fold(true, |all, value| all & whole(value)));
    on_grid.then(|| f64::from((top as u32 + 1).next_power_of_two() - 1))
}

/// Each figure takes its worse direction.
pub fn metrics(pooled: &[Pooled; 2], d2: f64, peak: f64, has_color: bool) -> Metrics {
    let [d1, y, cb, cr] = [0, 1, 2, 3].map(|index| pooled[0].errors[index].max(pooled[1].errors[index]));
    let psnr = |peak: f64, error: f64| 20.0 * peak.log10() - 10.0 * error.log10();
    let mut values = vec![
        ("peak", peak),
        ("d1_mse", d1),
        ("d1_psnr", psnr(peak, d1 / 3.0)),
        ("d2_mse", d2),
        ("d2_psnr", psnr(peak, d2 / 3.0)),
        ("hausdorff", f64::from(pooled[0].largest.max(pooled[1].largest)).sqrt()),
    ];
    if has_color {
        values.extend([("y_psnr", psnr(255.0, y)), ("cb_psnr", psnr(255.0, cb)), ("cr_psnr", psnr(255.0, cr))]);
        values.extend([("y_mse", y), ("cb_mse", cb), ("cr_mse", cr)].map(|(name, error)| (name, error / 65_025.0)));
    }
    Metrics(values.into_iter().map(|(name, value)| (name.to_string(), value.is_finite().then_some(value))).collect())
}

/// The mean squared point-to-plane error, in the worse direction.
pub fn d2(forward: &Matched, backward: &Matched, normals: Normals) -> f64 {
    let fitted = matches!(normals, Normals::Fitted(_));
    let (forward, backward) = parallel::join(
        || {
            let lent = lend(forward, normals, fitted);
            plane_error(forward, fitted, |slot| {
                let [x, y, z, count] = lent[slot];
                ([x, y, z], count)
            })
        },
        || plane_error(backward, fitted, |slot| (normals.get(slot), 1.0)),
    );
    forward.max(backward)
}

/// For each distorted point, the sum of the normals of the reference points that match it, and their count.
/// A point that none matches is never asked for its normal.
fn lend(forward: &Matched, normals: Normals, fitted: bool) -> Vec<[f32; 4]> {
    let mut sums = vec![[0.0f32; 4]; forward.to.0.tree.points()];
    for piece in 0..forward.matches.len() {
        let (leaves, mut reader) = forward.piece(piece);
        for leaf in leaves {
            for (slot, lanes) in reader.leaf() {
                let sum = &mut sums[slot];
                for lane in each(lanes) {
                    let [x, y, z] = normals.get(leaf * LANES + lane);
                    let sign = if fitted { 1f32.copysign(x * sum[0] + y * sum[1] + z * sum[2]) } else { 1.0 };
                    let count = f32::from(!fitted | (x * x + y * y + z * z > 0.0));
                    *sum = [sum[0] + sign * x, sum[1] + sign * y, sum[2] + sign * z, sum[3] + count];
                }
            }
        }
    }
    sums
}

/// `normal` gives a matched slot's normal as a sum and a count.
fn plane_error(matched: &Matched, fitted: bool, normal: impl Fn(usize) -> ([f32; 3], f32) + Sync) -> f64 {
    let sums = parallel::map(
        0..matched.matches.len(),
        |piece| in_lanes!(simd => piece_error(simd, matched, piece, fitted, &normal)),
    );
    sums.iter().sum::<f64>() / matched.from.0.tree.points() as f64
}

#[simd]
fn piece_error<S: Simd>(
    simd: S,
    matched: &Matched,
    piece: usize,
    fitted: bool,
    normal: &impl Fn(usize) -> ([f32; 3], f32),
) -> f64 {
    let (leaves, mut reader) = matched.piece(piece);
    let mut total = 0.0;
    for leaf in leaves {
        let points = matched.from.0.tree.load(simd, leaf);
        let (mut sum, mut ties) = (splat(simd, 0.0), splat(simd, 0.0));
        for (slot, lanes) in reader.leaf() {
            let (normal, count) = normal(slot);
            let offset = Vectors::splat(simd, matched.to.0.tree.position(slot)).minus(points);
            let along = offset.dot(Vectors::splat(simd, normal)) * (1.0 / count);
            let error = if fitted && normal == [0.0; 3] { offset.square() } else { along * along };
            sum += only(mask(simd, lanes), error);
            ties += only(mask(simd, lanes), splat(simd, 1.0));
        }
        total += f64::from(only(ties.simd_gt(0.0), sum / ties).reduce_sum());
    }
    total
}
