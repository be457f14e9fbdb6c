//! Eight vectors side by side in SIMD lanes.
//!
//! Nothing here fuses a multiply with an add, so AVX2, SSE, NEON and wasm all give the same bits.

#[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
use std::arch::wasm32::v128;

use std::ops::{Add, Mul, Sub};

use fearless_simd::{f32x8, mask32x8, prelude::*};

use super::{Bounds, LANES, Leaf, Node, Tree};

/// Evaluates `$work` with the best SIMD at hand. On x86-64 that is AVX2 or else SSE2: the levels between and above
/// gain nothing on eight lanes, and would double the time to compile.
macro_rules! in_lanes {
    ($simd:ident => $work:expr) => {{
        let level = fearless_simd::Level::new();
        #[cfg(target_arch = "x86_64")]
        let result = match (level.as_avx2(), level.as_sse2()) {
            (Some($simd), _) => fearless_simd::Simd::vectorize($simd, #[inline(always)] || $work),
            (None, Some($simd)) => $work,
            (None, None) => unreachable!("every x86-64 processor has SSE2"),
        };
        #[cfg(not(target_arch = "x86_64"))]
        let result = fearless_simd::dispatch!(level, $simd => $work);
        result
    }};
}
pub(crate) use in_lanes;

/// A 3D vector in each lane of `T`.
#[derive(Clone, Copy)]
pub struct Xyz<T> {
    pub x: T,
    pub y: T,
    pub z: T,
}

/// Eight 3D vectors.
pub type Vectors<S> = Xyz<f32x8<S>>;

impl<T: Copy + Add<Output = T> + Sub<Output = T> + Mul<Output = T>> Xyz<T> {
    #[inline(always)]
    pub fn plus(self, other: Self) -> Self {
        Self { x: self.x + other.x, y: self.y + other.y, z: self.z + other.z }
    }

    #[inline(always)]
    pub fn minus(self, other: Self) -> Self {
        Self { x: self.x - other.x, y: self.y - other.y, z: self.z - other.z }
    }

    #[inline(always)]
    pub fn times(self, factor: T) -> Self {
        Self { x: self.x * factor, y: self.y * factor, z: self.z * factor }
    }

    #[inline(always)]
    pub fn dot(self, other: Self) -> T {
        self.x * other.x + self.y * other.y + self.z * other.z
    }

    #[inline(always)]
    pub fn square(self) -> T {
        self.dot(self)
    }
}

impl<S: Simd> Vectors<S> {
    #[inline(always)]
    pub fn load(simd: S, [x, y, z]: &Leaf) -> Self {
        Self { x: load(simd, x), y: load(simd, y), z: load(simd, z) }
    }

    #[inline(always)]
    pub fn splat(simd: S, [x, y, z]: [f32; 3]) -> Self {
        Self { x: splat(simd, x), y: splat(simd, y), z: splat(simd, z) }
    }

    #[inline(always)]
    pub fn abs(self) -> Self {
        Self { x: self.x.abs(), y: self.y.abs(), z: self.z.abs() }
    }

    /// These vectors in the lanes of `mask`, and `other` elsewhere.
    #[inline(always)]
    pub fn or(self, mask: mask32x8<S>, other: Self) -> Self {
        Self { x: mask.select(self.x, other.x), y: mask.select(self.y, other.y), z: mask.select(self.z, other.z) }
    }
}

/// Eight boxes.
#[derive(Clone, Copy)]
pub(super) struct Boxes<S: Simd> {
    min: Vectors<S>,
    max: Vectors<S>,
}

impl<S: Simd> Boxes<S> {
    #[inline(always)]
    pub fn load(simd: S, node: &Node) -> Self {
        Self { min: Vectors::load(simd, &node.min), max: Vectors::load(simd, &node.max) }
    }

    #[inline(always)]
    pub fn splat(simd: S, bounds: Bounds) -> Self {
        Self { min: Vectors::splat(simd, bounds.min), max: Vectors::splat(simd, bounds.max) }
    }

    /// The squared distances to points: what [`Self::gap`] gives for boxes with no extent, in fewer steps.
    #[inline(always)]
    pub fn distance(self, points: Vectors<S>) -> f32x8<S> {
        let closest = Vectors {
            x: max(min(points.x, self.max.x), self.min.x),
            y: max(min(points.y, self.max.y), self.min.y),
            z: max(min(points.z, self.max.z), self.min.z),
        };
        points.minus(closest).square()
    }

    /// The squared gaps. Even after rounding, no two points of the boxes are closer than this.
    #[inline(always)]
    pub fn gap(self, other: Self) -> f32x8<S> {
        let (below, above) = (other.min.minus(self.max), self.min.minus(other.max));
        let zero = splat(below.x.simd, 0.0);
        Vectors {
            x: max(max(below.x, above.x), zero),
            y: max(max(below.y, above.y), zero),
            z: max(max(below.z, above.z), zero),
        }
        .square()
    }

    /// The box around all eight.
    #[inline(always)]
    pub fn union(self) -> Bounds {
        let Self { min, max } = self;
        Bounds {
            min: [least(min.x), least(min.y), least(min.z)],
            max: [greatest(max.x), greatest(max.y), greatest(max.z)],
        }
    }
}

impl Tree {
    /// A leaf's points. Lanes past the cloud's end repeat the first, so that they need no care.
    #[inline(always)]
    pub fn load<S: Simd>(&self, simd: S, leaf: usize) -> Vectors<S> {
        let points = Vectors::load(simd, &self.leaves()[leaf]);
        if (leaf + 1) * LANES <= self.len {
            return points;
        }
        points.or(mask(simd, self.filled(leaf)), Vectors::splat(simd, self.position(leaf * LANES)))
    }

    /// A bit for each lane of a leaf that holds a point.
    #[inline(always)]
    pub fn filled(&self, leaf: usize) -> u8 {
        ((1u32 << (self.len - leaf * LANES).min(LANES)) - 1) as u8
    }
}

#[inline(always)]
pub fn load<S: Simd>(simd: S, values: &[f32; LANES]) -> f32x8<S> {
    f32x8::load_array_ref(simd, values)
}

/// As many lanes as one register holds, from `first` on.
#[inline(always)]
pub fn part<S: Simd>(values: f32x8<S>, first: usize) -> S::f32s {
    S::f32s::from_slice(values.simd, &values.as_slice()[first..][..S::f32s::LEN])
}

#[inline(always)]
pub fn splat<S: Simd>(simd: S, value: f32) -> f32x8<S> {
    f32x8::splat(simd, value)
}

#[inline(always)]
pub fn mask<S: Simd>(simd: S, bits: u8) -> mask32x8<S> {
    // Looking a mask up takes one step, and spreading its bits takes several.
    static MASKS: [[i32; LANES]; 256] = {
        let mut table = [[0; LANES]; 256];
        let mut entry = 0;
        while entry < 256 * LANES {
            let (bits, lane) = (entry / LANES, entry % LANES);
            table[bits][lane] = -((bits >> lane & 1) as i32);
            entry += 1;
        }
        table
    };
    mask32x8::from_vector(fearless_simd::i32x8::load_array_ref(simd, &MASKS[bits as usize]))
}

#[inline(always)]
pub fn bits<S: Simd>(mask: mask32x8<S>) -> u8 {
    mask.to_bitmask() as u8
}

/// The values in the lanes of `mask`, and zero elsewhere.
#[inline(always)]
pub fn only<S: Simd>(mask: mask32x8<S>, values: f32x8<S>) -> f32x8<S> {
    (values.bitcast::<fearless_simd::i32x8<S>>() & mask.to_vector()).bitcast()
}

/// The lesser in each lane, of numbers that are not NaN.
#[inline(always)]
pub fn min<S: Simd>(a: f32x8<S>, b: f32x8<S>) -> f32x8<S> {
    #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
    return by_halves(a, b, |a, b| std::arch::wasm32::f32x4_pmin(a, b));
    #[cfg(not(all(target_arch = "wasm32", target_feature = "simd128")))]
    a.min(b)
}

#[inline(always)]
pub fn max<S: Simd>(a: f32x8<S>, b: f32x8<S>) -> f32x8<S> {
    #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
    return by_halves(a, b, |a, b| std::arch::wasm32::f32x4_pmax(a, b));
    #[cfg(not(all(target_arch = "wasm32", target_feature = "simd128")))]
    a.max(b)
}

/// The least of all lanes, none of which is NaN.
#[inline(always)]
pub fn least<S: Simd>(values: f32x8<S>) -> f32 {
    let values = min(values, values.rotate_elements_left::<4>());
    let values = min(values, values.rotate_elements_left::<2>());
    min(values, values.rotate_elements_left::<1>())[0]
}

#[inline(always)]
pub fn greatest<S: Simd>(values: f32x8<S>) -> f32 {
    let values = max(values, values.rotate_elements_left::<4>());
    let values = max(values, values.rotate_elements_left::<2>());
    max(values, values.rotate_elements_left::<1>())[0]
}

/// Wasm's standard minimum takes many instructions for the sake of NaN. Its "pseudo" one takes one.
#[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
#[inline(always)]
fn by_halves<S: Simd>(a: f32x8<S>, b: f32x8<S>, operation: impl Fn(v128, v128) -> v128) -> f32x8<S> {
    let [[a0, a1], [b0, b1]]: [[v128; 2]; 2] = bytemuck::cast([a.to_array(), b.to_array()]);
    f32x8::load_array(a.simd, bytemuck::cast([operation(a0, b0), operation(a1, b1)]))
}

/// The lanes whose bits are set.
#[inline(always)]
pub fn each(mut bits: u8) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lane = (bits != 0).then_some(bits.trailing_zeros() as usize % LANES);
        bits &= bits.wrapping_sub(1);
        lane
    })
}

/// Writes `first + lane` for each set bit without a branch, and says how many. Needs room for eight.
#[inline(always)]
pub(super) fn list<S: Simd>(simd: S, out: &mut [u32], first: u32, bits: u8) -> usize {
    static SET_LANES: [[u32; LANES]; 256] = {
        let mut table = [[0; LANES]; 256];
        let mut entry = 0;
        while entry < 256 * LANES {
            let (bits, lane) = (entry / LANES, entry % LANES);
            table[bits][(bits % (1 << lane)).count_ones() as usize] = lane as u32;
            entry += 1;
        }
        table
    };
    (fearless_simd::u32x8::load_array_ref(simd, &SET_LANES[bits as usize]) + first).store_slice(&mut out[..LANES]);
    bits.count_ones() as usize
}
