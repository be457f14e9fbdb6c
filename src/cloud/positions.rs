//! Positions on their way into a cloud, which cannot choose its origin until it has seen them all.
//!
//! Each is held as the nearest `f32`, and a remainder that restores the `f64` exactly. Floats and voxels have no
//! remainders, so they take no more memory than the finished cloud does.

use super::{Cause, reserve};

/// Positions that are taken in at a time.
const RUN: usize = 512;

/// Positions of either precision. Collect them from `[f64; 3]`, or convert a `Vec<[f32; 3]>`.
#[derive(Clone, Debug, Default)]
pub struct Positions {
    pub(super) nearest: Vec<[f32; 3]>,
    /// In steps of the last bit of an `f64`. Rows past the end have none.
    pub(super) remainders: Vec<[i32; 3]>,
}

impl Positions {
    pub(crate) fn with_capacity(count: usize) -> Result<Self, Cause> {
        Ok(reserve(count)?.into())
    }

    pub(crate) fn len(&self) -> usize {
        self.nearest.len()
    }

    #[inline(always)]
    pub(crate) fn push(&mut self, position: [f64; 3]) {
        let nearest = narrow(position);
        let differs = |axis: usize| f64::from(nearest[axis]) != position[axis];
        // Once a row has remainders, the next most likely has too.
        if !self.remainders.is_empty() || differs(0) || differs(1) || differs(2) {
            if self.remainders.len() < self.nearest.len() || self.remainders.is_empty() {
                self.catch_up();
            }
            self.remainders.push(remainders(position, nearest));
        }
        self.nearest.push(nearest);
    }

    #[cold]
    fn catch_up(&mut self) {
        self.remainders.reserve_exact(self.nearest.capacity() - self.remainders.len());
        self.remainders.resize(self.nearest.len(), [0; 3]);
    }
}

impl From<Vec<[f32; 3]>> for Positions {
    fn from(nearest: Vec<[f32; 3]>) -> Self {
        Self { nearest, remainders: Vec::new() }
    }
}

impl Extend<[f32; 3]> for Positions {
    fn extend<I: IntoIterator<Item = [f32; 3]>>(&mut self, positions: I) {
        self.nearest.extend(positions);
    }
}

impl Extend<[f64; 3]> for Positions {
    fn extend<I: IntoIterator<Item = [f64; 3]>>(&mut self, positions: I) {
        let (mut positions, mut run) = (positions.into_iter(), Vec::with_capacity(RUN));
        self.nearest.reserve(positions.size_hint().0);
        // A plain loop for each step is twice as quick as pushing one position at a time.
        loop {
            run.clear();
            run.extend(positions.by_ref().take(RUN));
            if run.is_empty() {
                return;
            }
            let differs = |&value: &f64| f64::from(value as f32) != value;
            if !self.remainders.is_empty() || run.as_flattened().iter().any(differs) {
                self.catch_up();
                self.remainders.extend(run.iter().map(|&position| remainders(position, narrow(position))));
            }
            self.nearest.extend(run.iter().map(|&position| narrow(position)));
        }
    }
}

impl FromIterator<[f64; 3]> for Positions {
    fn from_iter<I: IntoIterator<Item = [f64; 3]>>(positions: I) -> Self {
        let mut all = Self::default();
        all.extend(positions);
        all
    }
}

#[inline(always)]
fn narrow([x, y, z]: [f64; 3]) -> [f32; 3] {
    [x as f32, y as f32, z as f32]
}

/// An `f64` has 29 bits more than an `f32`, so the difference fits unless the number is beyond an `f32`'s range.
#[inline(always)]
fn remainders(exact: [f64; 3], nearest: [f32; 3]) -> [i32; 3] {
    let remainder = |axis: usize| {
        let steps = exact[axis].to_bits().wrapping_sub(f64::from(nearest[axis]).to_bits());
        i32::try_from(steps.cast_signed()).unwrap_or(0)
    };
    [remainder(0), remainder(1), remainder(2)]
}

#[inline(always)]
pub(super) fn widen(nearest: [f32; 3], remainders: Option<&[i32; 3]>) -> [f64; 3] {
    let remainders = remainders.unwrap_or(&[0; 3]);
    let exact = |axis: usize| match nearest[axis] {
        0.0 => 0.0,
        nearest => f64::from_bits(f64::from(nearest).to_bits().wrapping_add_signed(remainders[axis].into())),
    };
    [exact(0), exact(1), exact(2)]
}

/// The least and the greatest on each axis, at full precision.
pub(super) fn bounds(positions: &[[f32; 3]], remainders: &[[i32; 3]]) -> [[f64; 3]; 2] {
    let (mut min, mut max) = ([f64::INFINITY; 3], [f64::NEG_INFINITY; 3]);
    // Only the few positions that reach the box so far need their remainders.
    let (mut near_min, mut near_max) = ([f32::INFINITY; 3], [f32::NEG_INFINITY; 3]);
    for (row, &position) in positions.iter().enumerate() {
        let reaches = |axis: usize| (position[axis] <= near_min[axis]) | (position[axis] >= near_max[axis]);
        if reaches(0) | reaches(1) | reaches(2) {
            for (axis, exact) in widen(position, remainders.get(row)).into_iter().enumerate() {
                (min[axis], max[axis]) = (min[axis].min(exact), max[axis].max(exact));
            }
            (near_min, near_max) = (narrow(min), narrow(max));
        }
    }
    [min, max]
}

/// Subtracts `shift` from every position at full precision.
pub(super) fn subtract(positions: &mut [[f32; 3]], all_remainders: &mut Vec<[i32; 3]>, shift: [f64; 3]) {
    const LARGEST: f64 = f32::MAX as f64;
    all_remainders.resize(positions.len(), [0; 3]);
    for (position, remainder) in positions.iter_mut().zip(all_remainders) {
        let exact = widen(*position, Some(remainder));
        let moved = |axis: usize| (exact[axis] - shift[axis]).clamp(-LARGEST, LARGEST);
        let moved = [moved(0), moved(1), moved(2)];
        *position = narrow(moved);
        *remainder = remainders(moved, *position);
    }
}
