//! Least-squares planes and quadrics, one in each lane of a register.

use fearless_simd::prelude::*;

use crate::search::lanes::Xyz;

/// A fit whose pivot falls below this share of its scale has no unique answer.
const DEGENERATE: f32 = 1e-4;
/// How much of a matrix's other axes may be left beside its greatest. It is a little above rounding.
const SETTLED: f32 = 2e-6;

type Vectors<S> = Xyz<<S as Simd>::f32s>;

/// The plane of each point's neighbors, without the point itself.
pub struct Plane<S: Simd> {
    center: Vectors<S>,
    normal: Vectors<S>,
    exists: S::mask32s,
    /// Sums over the offsets from the point to its neighbors. The point is counted, and adds nothing else.
    count: S::f32s,
    sum: Vectors<S>,
    products: Symmetric<S>,
}

impl<S: Simd> Plane<S> {
    #[inline(always)]
    pub fn fit(offsets: &[Vectors<S>], count: S::f32s) -> Self {
        let (zero, one) = (all::<S>(count, 0.0), all::<S>(count, 1.0));
        let mut sum = Xyz { x: zero, y: zero, z: zero };
        let mut products = Symmetric::<S>::outer(sum);
        for &offset in offsets {
            sum = sum.plus(offset);
            products = products.plus(Symmetric::outer(offset));
        }
        let others = count - 1.0;
        let center = sum.times(one / others);
        let scatter = products.plus(Symmetric::outer(center).times(-others));
        // The scatter's least axis is its adjugate's greatest, which a high power leaves alone.
        let adjugate = scatter.adjugate();
        // Where the neighbors all but coincide, the scatter is only rounding, of either sign.
        let spans_plane = adjugate.trace().simd_gt(scatter.trace().abs() * products.trace() * (DEGENERATE / 10.0));
        let power = adjugate.sixteenth_power();
        let mut row = power.greatest_row();
        // A power whose other axes have vanished is the square of one vector. On a surface, the first nearly always is.
        let (length, trace) = (power.diagonal.square() + power.off.square() * 2.0, power.trace());
        let unsettled = length.simd_lt(trace * trace * (1.0 - SETTLED));
        if unsettled.any_true() {
            row = select::<S>(unsettled, power.sixteenth_power().greatest_row(), row);
        }
        let normal = row.times(one / row.square().sqrt());
        Self { center, normal, exists: spans_plane & others.simd_ge(3.0), count, sum, products }
    }

    /// Of length one and either sign, or zero where there is no plane.
    #[inline(always)]
    pub fn normal(&self) -> Vectors<S> {
        let zero = all::<S>(self.count, 0.0);
        select::<S>(self.exists, self.normal, Xyz { x: zero, y: zero, z: zero })
    }

    /// How far the point lies from the plane, if the offsets were multiplied by `scale`.
    #[inline(always)]
    pub fn height(&self, scale: S::f32s) -> S::f32s {
        self.exists.select(self.center.dot(self.normal).abs() / scale, all::<S>(scale, 0.0))
    }

    /// The absolute mean curvature, at the point, of a height field over the plane, or zero. It spoils the offsets.
    #[inline(always)]
    pub fn curvature(&self, offsets: &mut [Vectors<S>]) -> S::f32s {
        let Self { normal, count, sum, products, .. } = *self;
        let (zero, one) = (all::<S>(count, 0.0), all::<S>(count, 1.0));
        // Two tangents, without a branch (Duff and others, 2017).
        let Xyz { x, y, z } = normal;
        let sign = one.copysign(z);
        let a = -one / (sign + z);
        let across = Xyz { x: one + sign * x * x * a, y: sign * x * y * a, z: -sign * x };
        let along = Xyz { x: x * y * a, y: sign + y * y * a, z: -y };

        // Each name is the sum of that product of coordinates: u across, v along, h up.
        // Two loops, since the sums of one would not fit the registers.
        let [mut huu, mut huv, mut hvv] = [zero; 3];
        for offset in &mut *offsets {
            let (u, v, h) = (offset.dot(across), offset.dot(along), offset.dot(normal));
            let (hu, hv) = (h * u, h * v);
            (huu, huv, hvv) = (huu + hu * u, huv + hu * v, hvv + hv * v);
            (offset.x, offset.y) = (u, v);
        }
        let [mut uuu, mut uuv, mut uvv, mut vvv] = [zero; 4];
        let [mut uuuu, mut uuuv, mut uuvv, mut uvvv, mut vvvv] = [zero; 5];
        for &Xyz { x: u, y: v, .. } in &*offsets {
            let (uu, uv, vv) = (u * u, u * v, v * v);
            (uuu, uuv, uvv, vvv) = (uuu + uu * u, uuv + uu * v, uvv + vv * u, vvv + vv * v);
            (uuuu, uuuv, uuvv) = (uuuu + uu * uu, uuuv + uu * uv, uuvv + uv * uv);
            (uvvv, vvvv) = (uvvv + vv * uv, vvvv + vv * vv);
        }
        let (u, v, h) = (sum.dot(across), sum.dot(along), sum.dot(normal));
        let (by_u, by_v) = (products.apply(across), products.apply(along));
        let (uu, uv, vv, hu, hv) =
            (by_u.dot(across), by_u.dot(along), by_v.dot(along), by_u.dot(normal), by_v.dot(normal));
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
        // Written out, because in wasm the compiler would leave loops rolled, and the rows in memory.
        solvable &= eliminate::<S, 0>(&mut rows).simd_gt(floor);
        solvable &= eliminate::<S, 1>(&mut rows).simd_gt(floor);
        solvable &= eliminate::<S, 2>(&mut rows).simd_gt(floor);
        solvable &= eliminate::<S, 3>(&mut rows).simd_gt(floor);
        solvable &= eliminate::<S, 4>(&mut rows).simd_gt(floor);
        solvable &= eliminate::<S, 5>(&mut rows).simd_gt(floor);
        let c5 = rows[5][6];
        let c4 = rows[4][6] - rows[4][5] * c5;
        let c3 = rows[3][6] - rows[3][4] * c4 - rows[3][5] * c5;
        let c2 = rows[2][6] - rows[2][3] * c3 - rows[2][4] * c4 - rows[2][5] * c5;
        let c1 = rows[1][6] - rows[1][2] * c2 - rows[1][3] * c3 - rows[1][4] * c4 - rows[1][5] * c5;
        let slope = one + c1 * c1 + c2 * c2;
        let bend = (one + c2 * c2) * c3 - c1 * c2 * c4 + (one + c1 * c1) * c5;
        (self.exists & solvable).select(bend.abs() / (slope * slope.sqrt()), zero)
    }
}

/// Divides one row by its pivot, which it gives, and takes the row out of those below.
#[inline(always)]
fn eliminate<S: Simd, const PIVOT: usize>(rows: &mut [[S::f32s; 7]; 6]) -> S::f32s {
    let row = rows[PIVOT];
    let inverse = all::<S>(row[PIVOT], 1.0) / row[PIVOT];
    for column in PIVOT + 1..7 {
        rows[PIVOT][column] = row[column] * inverse;
        for below in PIVOT + 1..6 {
            if below <= column {
                rows[below][column] -= row[below] * rows[PIVOT][column];
            }
        }
    }
    row[PIVOT]
}

/// One value in as many lanes as `like` has.
#[inline(always)]
fn all<S: Simd>(like: S::f32s, value: f32) -> S::f32s {
    S::f32s::splat(like.token(), value)
}

#[inline(always)]
fn select<S: Simd>(mask: S::mask32s, a: Vectors<S>, b: Vectors<S>) -> Vectors<S> {
    Xyz { x: mask.select(a.x, b.x), y: mask.select(a.y, b.y), z: mask.select(a.z, b.z) }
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
    fn outer(Xyz { x, y, z }: Vectors<S>) -> Self {
        Self { diagonal: Xyz { x: x * x, y: y * y, z: z * z }, off: Xyz { x: y * z, y: z * x, z: x * y } }
    }

    #[inline(always)]
    fn plus(self, other: Self) -> Self {
        Self { diagonal: self.diagonal.plus(other.diagonal), off: self.off.plus(other.off) }
    }

    #[inline(always)]
    fn times(self, factor: S::f32s) -> Self {
        Self { diagonal: self.diagonal.times(factor), off: self.off.times(factor) }
    }

    #[inline(always)]
    fn trace(self) -> S::f32s {
        self.diagonal.x + self.diagonal.y + self.diagonal.z
    }

    #[inline(always)]
    fn rows(self) -> [Vectors<S>; 3] {
        let Self { diagonal: d, off: o } = self;
        [Xyz { x: d.x, y: o.z, z: o.y }, Xyz { x: o.z, y: d.y, z: o.x }, Xyz { x: o.y, y: o.x, z: d.z }]
    }

    #[inline(always)]
    fn apply(self, vector: Vectors<S>) -> Vectors<S> {
        let [a, b, c] = self.rows();
        Xyz { x: a.dot(vector), y: b.dot(vector), z: c.dot(vector) }
    }

    #[inline(always)]
    fn squared(self) -> Self {
        let [a, b, c] = self.rows();
        Self {
            diagonal: Xyz { x: a.square(), y: b.square(), z: c.square() },
            off: Xyz { x: b.dot(c), y: c.dot(a), z: a.dot(b) },
        }
    }

    /// Of the matrix scaled to a trace of one.
    #[inline(always)]
    fn sixteenth_power(self) -> Self {
        self.times(all::<S>(self.trace(), 1.0) / self.trace()).squared().squared().squared().squared()
    }

    /// The row with the greatest entry on the diagonal.
    #[inline(always)]
    fn greatest_row(self) -> Vectors<S> {
        let ([a, b, c], d) = (self.rows(), self.diagonal);
        select::<S>(d.x.simd_ge(d.y) & d.x.simd_ge(d.z), a, select::<S>(d.y.simd_ge(d.z), b, c))
    }

    #[inline(always)]
    fn adjugate(self) -> Self {
        let Self { diagonal: d, off: o } = self;
        Self {
            diagonal: Xyz { x: d.y * d.z - o.x * o.x, y: d.z * d.x - o.y * o.y, z: d.x * d.y - o.z * o.z },
            off: Xyz { x: o.y * o.z - d.x * o.x, y: o.z * o.x - d.y * o.y, z: o.x * o.y - d.z * o.z },
        }
    }
}
