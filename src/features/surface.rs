//! Each point's plane, roughness and mean curvature, fitted to its neighbors eight points at a time.

use std::ops::Range;

use fearless_simd::{f32x8, mask32x8, prelude::*};
use fearless_simd_macros::simd;
use serde::{Deserialize, Serialize};

use super::shape::Shape;
use crate::search::lanes::{Vectors, in_lanes, load, max, only, splat};
use crate::search::neighbors::{Neighborhoods, Neighbors};
use crate::search::{LANES, Lanes, Leaf};

/// Blocks fitted in one piece of work.
const PIECE: usize = 256;
/// A fit whose pivot falls below this share of its scale has no unique answer.
const DEGENERATE: f32 = 1e-4;

/// The fits of one piece of a cloud, in slot order. Where a point has too few neighbors, all is zero.
#[derive(Serialize, Deserialize)]
pub struct Piece {
    /// For each leaf: curvatures, then roughnesses, in the file's units.
    #[serde(with = "crate::packed")]
    shapes: Vec<[[f32; LANES]; 2]>,
    /// For each leaf, if they were asked for: unit normals of either sign.
    #[serde(with = "crate::packed")]
    normals: Vec<Leaf>,
}

/// The fits of a whole cloud.
#[derive(Default, Serialize, Deserialize)]
pub struct Surface(pub Vec<Piece>);

impl Surface {
    /// A leaf's curvatures and roughnesses.
    #[inline(always)]
    pub fn leaf(&self, leaf: usize) -> &[[f32; LANES]; 2] {
        &self.0[leaf / (PIECE * LANES)].shapes[leaf % (PIECE * LANES)]
    }

    #[inline(always)]
    pub fn normals(&self, leaf: usize) -> &Leaf {
        &self.0[leaf / (PIECE * LANES)].normals[leaf % (PIECE * LANES)]
    }
}

pub fn pieces(shape: &Shape) -> usize {
    shape.tree.blocks().div_ceil(PIECE)
}

/// Curvatures and roughnesses, and normals if asked.
pub fn fit(shape: &Shape, piece: usize, with_normals: bool) -> Piece {
    fit_piece(shape, piece, Wanted { shapes: true, normals: with_normals })
}

/// Normals alone, which is quicker.
pub fn fit_normals(shape: &Shape, piece: usize) -> Piece {
    fit_piece(shape, piece, Wanted { shapes: false, normals: true })
}

/// Which parts of a [`Piece`] to fill.
#[derive(Clone, Copy)]
struct Wanted {
    shapes: bool,
    normals: bool,
}

fn fit_piece(shape: &Shape, piece: usize, wanted: Wanted) -> Piece {
    let leaves = shape.tree.block_leaves(piece * PIECE..(piece + 1) * PIECE);
    in_lanes!(simd => fit_leaves(simd, shape, leaves, wanted))
}

#[simd]
fn fit_leaves<S: Simd>(simd: S, shape: &Shape, leaves: Range<usize>, wanted: Wanted) -> Piece {
    let mut piece = Piece {
        shapes: Vec::with_capacity(if wanted.shapes { leaves.len() } else { 0 }),
        normals: Vec::with_capacity(if wanted.normals { leaves.len() } else { 0 }),
    };
    let mut neighbors = Neighbors::new(&shape.tree, shape.radius);
    let mut offsets = Vec::new();
    for leaf in leaves {
        let Neighborhoods { points, reach, count } = neighbors.search(simd, leaf);
        // In units of the radius, fourth powers neither overflow nor vanish.
        let scale = only(reach.simd_gt(0.0), splat(simd, 1.0) / reach.sqrt());
        // A lane that does not reach a candidate gets a zero offset, which adds nothing to any sum.
        let mut moments = Moments::zero(simd, count);
        if offsets.len() < neighbors.candidates().len() {
            offsets.resize(neighbors.candidates().len(), [Lanes::default(); 3]);
        }
        let offsets: &mut [Leaf] = bytemuck::cast_slice_mut(&mut offsets[..neighbors.candidates().len()]);
        for ((&slot, square), out) in neighbors.candidates().zip(&mut *offsets) {
            let offset = Vectors::splat(simd, shape.tree.position(slot as usize)).minus(points);
            let offset = offset.times(only(load(simd, square).simd_le(reach), scale));
            moments.sum = moments.sum.plus(offset);
            *out = offset.store();
        }
        // A loop of its own, since the sums of one would not fit the registers.
        #[rustfmt::skip]
        let [xx, yy, zz, yz, zx, xy] =
            sums(simd, offsets, #[inline(always)] |[x, y, z]| [x * x, y * y, z * z, y * z, z * x, x * y]);
        moments.products =
            Symmetric { diagonal: Vectors { x: xx, y: yy, z: zz }, off: Vectors { x: yz, y: zx, z: xy } };
        let (center, normal, has_plane) = plane(simd, moments);
        if wanted.shapes {
            let (curvature, has_quadric) = quadric(simd, offsets, moments, normal);
            let roughness = only(has_plane, center.dot(normal).abs() / scale);
            piece.shapes.push([only(has_plane & has_quadric, curvature * scale).into(), roughness.into()]);
        }
        if wanted.normals {
            piece.normals.push(normal.only(has_plane).store());
        }
    }
    piece
}

/// Adds up the terms of all offsets. Where a register holds four lanes, it takes four at a time, so that the sums fit.
#[inline(always)]
fn sums<S: Simd, const N: usize>(
    simd: S,
    offsets: &[Leaf],
    terms: impl Fn([S::f32s; 3]) -> [S::f32s; N],
) -> [f32x8<S>; N] {
    let mut all = [splat(simd, 0.0); N];
    for first in (0..LANES).step_by(S::f32s::LEN) {
        let part = first..first + S::f32s::LEN;
        let mut sums = [S::f32s::splat(simd, 0.0); N];
        for [x, y, z] in offsets {
            let [x, y, z] = [&x[part.clone()], &y[part.clone()], &z[part.clone()]];
            let offset = [S::f32s::from_slice(simd, x), S::f32s::from_slice(simd, y), S::f32s::from_slice(simd, z)];
            let terms = terms(offset);
            for index in 0..N {
                sums[index] += terms[index];
            }
        }
        for index in 0..N {
            sums[index].store_slice(&mut all[index].as_mut_slice()[part.clone()]);
        }
    }
    all
}

/// A symmetric 3 × 3 matrix in each lane.
#[derive(Clone, Copy)]
struct Symmetric<S: Simd> {
    /// xx, yy, zz.
    diagonal: Vectors<S>,
    /// yz, zx, xy.
    off: Vectors<S>,
}

impl<S: Simd> Symmetric<S> {
    #[inline(always)]
    fn outer(Vectors { x, y, z }: Vectors<S>) -> Self {
        Self { diagonal: Vectors { x: x * x, y: y * y, z: z * z }, off: Vectors { x: y * z, y: z * x, z: x * y } }
    }

    #[inline(always)]
    fn plus(self, other: Self) -> Self {
        Self { diagonal: self.diagonal.plus(other.diagonal), off: self.off.plus(other.off) }
    }

    #[inline(always)]
    fn times(self, factor: f32x8<S>) -> Self {
        Self { diagonal: self.diagonal.times(factor), off: self.off.times(factor) }
    }

    #[inline(always)]
    fn trace(self) -> f32x8<S> {
        self.diagonal.x + self.diagonal.y + self.diagonal.z
    }

    #[inline(always)]
    fn rows(self) -> [Vectors<S>; 3] {
        let Self { diagonal: d, off: o } = self;
        [Vectors { x: d.x, y: o.z, z: o.y }, Vectors { x: o.z, y: d.y, z: o.x }, Vectors { x: o.y, y: o.x, z: d.z }]
    }

    #[inline(always)]
    fn apply(self, vector: Vectors<S>) -> Vectors<S> {
        let [a, b, c] = self.rows();
        Vectors { x: a.dot(vector), y: b.dot(vector), z: c.dot(vector) }
    }

    #[inline(always)]
    fn squared(self) -> Self {
        let [a, b, c] = self.rows();
        Self {
            diagonal: Vectors { x: a.square(), y: b.square(), z: c.square() },
            off: Vectors { x: b.dot(c), y: c.dot(a), z: a.dot(b) },
        }
    }

    #[inline(always)]
    fn adjugate(self) -> Self {
        let Self { diagonal: d, off: o } = self;
        Self {
            diagonal: Vectors { x: d.y * d.z - o.x * o.x, y: d.z * d.x - o.y * o.y, z: d.x * d.y - o.z * o.z },
            off: Vectors { x: o.y * o.z - d.x * o.x, y: o.z * o.x - d.y * o.y, z: o.x * o.y - d.z * o.z },
        }
    }
}

/// Sums over the offsets from each point to its neighbors. The point itself is counted, and adds nothing else.
#[derive(Clone, Copy)]
struct Moments<S: Simd> {
    count: f32x8<S>,
    sum: Vectors<S>,
    products: Symmetric<S>,
}

impl<S: Simd> Moments<S> {
    #[inline(always)]
    fn zero(simd: S, count: f32x8<S>) -> Self {
        let sum = Vectors::splat(simd, [0.0; 3]);
        Self { count, sum, products: Symmetric::outer(sum) }
    }
}

/// The least-squares plane of the neighbors without the point: its center, its unit normal, and where there is one.
#[inline(always)]
fn plane<S: Simd>(simd: S, Moments { count, sum, products }: Moments<S>) -> (Vectors<S>, Vectors<S>, mask32x8<S>) {
    let (one, count) = (splat(simd, 1.0), count - 1.0);
    let center = sum.times(one / count);
    let scatter = products.plus(Symmetric::outer(center).times(-count));
    // The scatter's least axis is its adjugate's greatest, which a high power leaves alone. That takes no branch.
    let mut power = scatter.adjugate();
    // Where the neighbors all but coincide, the scatter is only rounding, of either sign.
    let spans_plane = power.trace().simd_gt(scatter.trace().abs() * products.trace() * (DEGENERATE / 10.0));
    for _ in 0..2 {
        power = power.times(one / power.trace()).squared().squared().squared().squared();
    }
    let ([a, b, c], d) = (power.rows(), power.diagonal);
    let normal = a.or(d.x.simd_ge(max(d.y, d.z)), b.or(d.y.simd_ge(d.z), c));
    (center, normal.times(one / normal.square().sqrt()), spans_plane & count.simd_ge(3.0))
}

/// The absolute mean curvature, at the origin, of the height field fitted to the offsets, and where there is one.
#[inline(always)]
#[expect(clippy::needless_range_loop, reason = "elimination reads best with indices")]
fn quadric<S: Simd>(simd: S, offsets: &mut [Leaf], moments: Moments<S>, normal: Vectors<S>) -> (f32x8<S>, mask32x8<S>) {
    let (zero, one) = (splat(simd, 0.0), splat(simd, 1.0));
    // Two tangents, without a branch (Duff and others, 2017).
    let Vectors { x, y, z } = normal;
    let sign = one.copysign(z);
    let a = -one / (sign + z);
    let across = Vectors { x: one + sign * x * x * a, y: sign * x * y * a, z: -sign * x };
    let along = Vectors { x: x * y * a, y: sign + y * y * a, z: -y };

    // Each name is the sum of that product of coordinates: u across, v along, h up.
    // Two loops, since the sums of one would not fit the registers.
    let [mut huu, mut huv, mut hvv] = [zero; 3];
    for stored in &mut *offsets {
        let offset = Vectors::load(simd, stored);
        let (u, v, h) = (offset.dot(across), offset.dot(along), offset.dot(normal));
        let (hu, hv) = (h * u, h * v);
        (huu, huv, hvv) = (huu + hu * u, huv + hu * v, hvv + hv * v);
        (stored[0], stored[1]) = (u.into(), v.into());
    }
    let [uuu, uuv, uvv, vvv, uuuu, uuuv, uuvv, uvvv, vvvv] = sums(
        simd,
        offsets,
        #[inline(always)]
        |[u, v, _]| {
            let (uu, uv, vv) = (u * u, u * v, v * v);
            [uu * u, uu * v, vv * u, vv * v, uu * uu, uu * uv, uv * uv, vv * uv, vv * vv]
        },
    );
    let Moments { count, sum, products } = moments;
    let (u, v, h) = (sum.dot(across), sum.dot(along), sum.dot(normal));
    let (by_u, by_v) = (products.apply(across), products.apply(along));
    let (uu, uv, vv, hu, hv) = (by_u.dot(across), by_u.dot(along), by_v.dot(along), by_u.dot(normal), by_v.dot(normal));
    // The normal equations of h = c0 + c1 u + c2 v + c3 u² + c4 u v + c5 v². They are symmetric, so half will do.
    let mut rows = [
        [count, u, v, uu, uv, vv, h],
        [zero, uu, uv, uuu, uuv, uvv, hu],
        [zero, zero, vv, uuv, uvv, vvv, hv],
        [zero, zero, zero, uuuu, uuuv, uuvv, huu],
        [zero, zero, zero, zero, uuvv, uvvv, huv],
        [zero, zero, zero, zero, zero, vvvv, hvv],
    ];
    let floor = (uuuu + vvvv + uuvv + uuvv) * DEGENERATE;
    let mut solvable = count.simd_ge(6.0);
    for pivot in 0..6 {
        let row = rows[pivot];
        solvable &= row[pivot].simd_gt(floor);
        let inverse = one / row[pivot];
        for other in pivot + 1..7 {
            rows[pivot][other] = row[other] * inverse;
        }
        for below in pivot + 1..6 {
            for column in below..7 {
                rows[below][column] -= row[below] * rows[pivot][column];
            }
        }
    }
    let mut c = [zero; 6];
    for row in (1..6).rev() {
        c[row] = rows[row][6];
        for column in row + 1..6 {
            c[row] -= rows[row][column] * c[column];
        }
    }
    let slope = one + c[1] * c[1] + c[2] * c[2];
    let bend = (one + c[2] * c[2]) * c[3] - c[1] * c[2] * c[4] + (one + c[1] * c[1]) * c[5];
    (bend.abs() / (slope * slope.sqrt()), solvable)
}

#[cfg(test)]
mod tests;
