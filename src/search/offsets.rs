//! The offsets from a leaf's points to their own neighbors, packed so that no lane is idle for long.
//!
//! A point reaches only about a third of its leaf's candidates, so sums over these rows take half the time.

use fearless_simd::{f32x4, f32x8, i32x8, prelude::*, u32x8};

use super::lanes::{Vectors, Xyz, load, part};
use super::neighbors::{Neighborhoods, Neighbors};
use super::{LANES, Lanes};

/// Candidates that are taken at a time: one for each bit of a lane's set.
const BATCH: usize = u64::BITS as usize;

/// Buffers that are reused from leaf to leaf.
pub struct Offsets<S: Simd> {
    batches: Vec<Batch>,
    /// How many of the batches belong to the present leaf.
    filled: usize,
    rows: Vec<Xyz<S::f32s>>,
}

#[derive(Clone)]
struct Batch {
    /// Each candidate's position and a one. The last entry stays zero, for a lane that has run out.
    candidates: [[f32; 4]; BATCH + 1],
    /// For each lane, a bit for each candidate within its reach.
    sets: [u64; LANES],
}

impl<S: Simd> Offsets<S> {
    pub fn new() -> Self {
        Self { batches: Vec::new(), filled: 0, rows: Vec::new() }
    }

    /// Takes in what the last search found.
    #[inline(always)]
    pub fn take(&mut self, neighbors: &Neighbors, found: &Neighborhoods<S>) {
        let (simd, (slots, squares)) = (found.reach.simd, neighbors.candidates());
        self.filled = slots.len().div_ceil(BATCH);
        if self.rows.len() < slots.len() {
            let zero = S::f32s::splat(simd, 0.0);
            self.rows.resize(slots.len(), Xyz { x: zero, y: zero, z: zero });
            self.batches.resize(self.filled, Batch { candidates: [[0.0; 4]; BATCH + 1], sets: [0; LANES] });
        }
        for ((slots, squares), batch) in slots.chunks(BATCH).zip(squares.chunks(BATCH)).zip(&mut self.batches) {
            for (&slot, candidate) in slots.iter().zip(&mut batch.candidates) {
                let [x, y, z] = neighbors.tree().position(slot as usize);
                *candidate = [x, y, z, 1.0];
            }
            batch.sets = reached(simd, squares, found.reach);
        }
    }

    /// The offsets of one register's worth of the points, from lane `first` on, times `scale`.
    /// A lane with fewer neighbors than another is filled with zeros.
    #[inline(always)]
    pub fn of_lanes(&mut self, first: usize, points: Vectors<S>, scale: S::f32s) -> &mut [Xyz<S::f32s>] {
        let simd = points.x.simd;
        let points = Xyz { x: part(points.x, first), y: part(points.y, first), z: part(points.z, first) };
        let mut count = 0;
        for Batch { candidates, sets } in &self.batches[..self.filled] {
            let mut left = [0; LANES];
            let left = &mut left[..S::f32s::LEN];
            left.copy_from_slice(&sets[first..][..S::f32s::LEN]);
            let most = left.iter().map(|set| set.count_ones()).max().unwrap_or(0) as usize;
            for row in &mut self.rows[count..count + most] {
                let [x, y, z, one] = take_next(simd, candidates, left);
                *row = Xyz { x, y, z }.minus(points).times(one * scale);
            }
            count += most;
        }
        &mut self.rows[..count]
    }
}

#[inline(always)]
fn reached<S: Simd>(simd: S, squares: &[Lanes], reach: f32x8<S>) -> [u64; LANES] {
    let (low, high) = squares.split_at(squares.len().min(BATCH / 2));
    let (low, high) = (reached_of_half(simd, low, reach), reached_of_half(simd, high, reach));
    std::array::from_fn(|lane| u64::from(high[lane]) << (BATCH / 2) | u64::from(low[lane]))
}

#[inline(always)]
fn reached_of_half<S: Simd>(simd: S, squares: &[Lanes], reach: f32x8<S>) -> [u32; LANES] {
    let mut bits = i32x8::splat(simd, 0);
    for square in squares.iter().rev() {
        // True is −1.
        bits = bits + bits - load(simd, &square.0).simd_le(reach).to_vector();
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
