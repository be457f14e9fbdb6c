//! Which candidates each of a leaf's points reaches, and its offsets to just those.
//!
//! A point reaches only a third of its leaf's candidates, so sums over its own offsets take half the time.

use fearless_simd::{f32x4, f32x8, i32x8, prelude::*, u32x8};

use super::lanes::{Vectors, Xyz, part};
use super::{LANES, Tree};

/// Candidates that are taken at a time: one for each bit of a lane's set.
const BATCH: usize = u64::BITS as usize;

/// Its buffers are reused from leaf to leaf.
#[derive(Default)]
pub struct Members {
    batches: Vec<Batch>,
    /// How many of the batches belong to the present leaf.
    filled: usize,
}

#[derive(Clone)]
struct Batch {
    /// Each candidate's position and a one. The last entry stays zero, for a lane that has run out.
    candidates: [[f32; 4]; BATCH + 1],
    /// For each lane, a bit for each candidate within its reach.
    sets: [u64; LANES],
}

impl Batch {
    fn new() -> Self {
        let mut candidates = [[0.0, 0.0, 0.0, 1.0]; BATCH + 1];
        candidates[BATCH] = [0.0; 4];
        Self { candidates, sets: [0; LANES] }
    }
}

impl Members {
    /// Tests the candidates in `slots` against each point's squared `reach`. Gives how many each lane reaches.
    #[inline(always)]
    pub(super) fn find<S: Simd>(
        &mut self,
        tree: &Tree,
        slots: &[u32],
        points: Vectors<S>,
        reach: f32x8<S>,
    ) -> f32x8<S> {
        self.filled = slots.len().div_ceil(BATCH);
        if self.batches.len() < self.filled {
            self.batches.resize(self.filled, Batch::new());
        }
        let mut counts = [0; LANES];
        for (slots, Batch { candidates, sets }) in slots.chunks(BATCH).zip(&mut self.batches) {
            // A lane of a register holds only half a set.
            let (low, high) = slots.split_at(slots.len().min(BATCH / 2));
            let low = reached(tree, low, points, reach, candidates);
            let high = reached(tree, high, points, reach, &mut candidates[BATCH / 2..]);
            for lane in 0..LANES {
                sets[lane] = u64::from(high[lane]) << (BATCH / 2) | u64::from(low[lane]);
                counts[lane] += sets[lane].count_ones().cast_signed();
            }
        }
        i32x8::load_array(reach.simd, counts).to_float()
    }

    /// The offsets of one register's worth of the points, from lane `first` on, times `scale`.
    /// A lane with fewer members than another is filled up with zeros. `rows` is scratch.
    #[inline(always)]
    pub fn offsets<'a, S: Simd>(
        &self,
        points: Vectors<S>,
        first: usize,
        scale: S::f32s,
        rows: &'a mut Vec<Xyz<S::f32s>>,
    ) -> &'a mut [Xyz<S::f32s>] {
        let simd = points.x.simd;
        let points = Xyz { x: part(points.x, first), y: part(points.y, first), z: part(points.z, first) };
        let mut count = 0;
        for Batch { candidates, sets } in &self.batches[..self.filled] {
            let mut left = [0; LANES];
            let left = &mut left[..S::f32s::LEN];
            left.copy_from_slice(&sets[first..][..S::f32s::LEN]);
            let most = left.iter().map(|set| set.count_ones()).max().unwrap_or(0);
            let end = count + most as usize;
            if rows.len() < end {
                rows.resize(end, points);
            }
            for row in &mut rows[count..end] {
                let [x, y, z, one] = take_next(simd, candidates, left);
                *row = Xyz { x, y, z }.minus(points).times(one * scale);
            }
            count = end;
        }
        &mut rows[..count]
    }

    #[cfg(test)]
    pub(super) fn holds(&self, lane: usize, candidate: usize) -> bool {
        self.batches[candidate / BATCH].sets[lane] >> (candidate % BATCH) & 1 == 1
    }
}

/// For each lane, a bit for each of up to 32 slots that it reaches. Also notes the slots' positions.
#[inline(always)]
fn reached<S: Simd>(
    tree: &Tree,
    slots: &[u32],
    points: Vectors<S>,
    reach: f32x8<S>,
    candidates: &mut [[f32; 4]],
) -> [u32; LANES] {
    let mut bits = i32x8::splat(reach.simd, 0);
    for (&slot, candidate) in slots.iter().zip(candidates).rev() {
        let [x, y, z] = tree.position(slot as usize);
        [candidate[0], candidate[1], candidate[2]] = [x, y, z];
        let within = Vectors::splat(reach.simd, [x, y, z]).minus(points).square().simd_le(reach);
        // True is −1.
        bits = bits + bits - within.to_vector();
    }
    bits.bitcast::<u32x8<S>>().into()
}

/// Takes the first candidate out of each lane's set.
#[inline(always)]
fn take_next<S: Simd>(simd: S, candidates: &[[f32; 4]; BATCH + 1], sets: &mut [u64]) -> [S::f32s; 4] {
    let mut columns = [S::f32s::splat(simd, 0.0); 4];
    for first in (0..S::f32s::LEN).step_by(4) {
        let mut four = [[0.0; 4]; 4];
        for (candidate, set) in four.iter_mut().zip(&mut sets[first..]) {
            *candidate = candidates[set.trailing_zeros() as usize];
            *set &= set.wrapping_sub(1);
        }
        let parts = f32x4::load_four_interleaved(simd, four.as_flattened());
        for index in 0..4 {
            parts[index].store_slice(&mut columns[index].as_mut_slice()[first..first + 4]);
        }
    }
    columns
}
