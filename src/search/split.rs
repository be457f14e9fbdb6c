//! Median splits. They count in SIMD lanes where a quickselect would branch, which is several times quicker.

use bytemuck::{Pod, Zeroable};
use fearless_simd::{f32x4, f32x8, i32x8, prelude::*};

use super::lanes::{bits, list, load, max, min, splat};
use super::{BLOCK, Bounds, LANES};

/// Guesses at a median before a quickselect takes over, as it must beside a far outlier.
const GUESSES: usize = 20;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Point {
    pub position: [f32; 3],
    pub row: u32,
}

#[inline(always)]
pub fn bounds<S: Simd>(simd: S, points: &[Point]) -> Bounds {
    let last = f32x4::load_array(simd, bytemuck::cast(points[points.len() - 1]));
    let (mut low, mut high) = (last.combine(last), last.combine(last));
    for pair in bytemuck::cast_slice(points).as_chunks().0 {
        let pair = load(simd, pair);
        (low, high) = (min(low, pair), max(high, pair));
    }
    let swapped = |pair: f32x8<S>| pair.split().1.combine(pair.split().0);
    let (low, high) = (min(low, swapped(low)), max(high, swapped(high)));
    Bounds { min: [low[0], low[1], low[2]], max: [high[0], high[1], high[2]] }
}

/// Measures points along a box's longest side, tilted a little so that the points of a grid hardly ever tie.
struct Ruler {
    start: [f32; 3],
    direction: [f32; 3],
}

impl Ruler {
    #[inline(always)]
    fn new(bounds: Bounds) -> Self {
        const DIRECTIONS: [[f32; 3]; 3] = [[1.0, 0.0331, 0.004_73], [0.004_73, 1.0, 0.0331], [0.0331, 0.004_73, 1.0]];
        let [x, y, z] = bounds.sides();
        let axis = usize::from((x < y) | (x < z)) + usize::from((x < z) & (y < z));
        // The box's point nearest zero: measuring from it loses no precision.
        let start = |axis: usize| {
            let (low, high) = (bounds.min[axis], bounds.max[axis]);
            (if low > 0.0 { low } else { 0.0 }) + (if high < 0.0 { high } else { 0.0 })
        };
        Self { start: [start(0), start(1), start(2)], direction: DIRECTIONS[axis] }
    }

    #[inline(always)]
    fn read(&self, [x, y, z]: [f32; 3]) -> f32 {
        let ([a, b, c], [u, v, w]) = (self.start, self.direction);
        (x - a) * u + (y - b) * v + (z - c) * w
    }

    #[inline(always)]
    fn read_all<S: Simd>(&self, simd: S, points: &[Point], keys: &mut [f32]) {
        let ([a, b, c], [u, v, w]) = (self.start, self.direction);
        let (fours, rest) = points.as_chunks::<4>();
        for (four, keys) in fours.iter().zip(keys.as_chunks_mut().0) {
            let [x, y, z, _] = f32x4::load_four_interleaved(simd, bytemuck::cast_slice(four));
            *keys = ((x - a) * u + (y - b) * v + (z - c) * w).into();
        }
        for (point, key) in rest.iter().zip(&mut keys[fours.len() * 4..]) {
            *key = self.read(point.position);
        }
    }

    /// The order that the quick ways follow. Positions break its ties, so that the rows' order never does.
    fn compare(&self, a: &Point, b: &Point) -> std::cmp::Ordering {
        let order = self.read(a.position).total_cmp(&self.read(b.position));
        order.then_with(|| a.position.map(f32::to_bits).cmp(&b.position.map(f32::to_bits)))
    }
}

/// Moves the `count` lowest points along the longest side to the front. They must fill whole leaves.
/// `keys` is scratch: a value for each lane of the points' leaves.
#[inline(always)]
pub fn split<S: Simd>(simd: S, points: &mut [Point], keys: &mut [f32], count: usize) {
    let bounds = bounds(simd, points);
    let ruler = Ruler::new(bounds);
    ruler.read_all(simd, points, keys);
    keys[points.len()..].fill(f32::INFINITY);

    // False position, with the Illinois rule against creeping. Each end is a key, how many lie below it, and a weight.
    let mut ends = [(ruler.read(bounds.min), 0, 1.0), (ruler.read(bounds.max).next_up(), points.len(), 1.0)];
    let mut last = 2;
    for _ in 0..GUESSES {
        let [(low, under, low_weight), (high, over, high_weight)] = ends;
        let (short, excess) = ((count - under) as f32 * low_weight, (over - count) as f32 * high_weight);
        let guess = low + (high - low) * (short / (short + excess));
        let below = count_below(simd, keys, guess);
        if below == count {
            return exchange(simd, points, keys, guess, count);
        }
        let end = usize::from(below > count);
        ends[end] = (guess, below, 1.0);
        ends[1 - end].2 *= if end == last { 0.4 } else { 1.0 };
        last = end;
    }
    let [(low, under, _), (high, over, _)] = ends;
    partition(points, |index, _| keys[index] < high);
    partition(&mut points[..over], |_, point| ruler.read(point.position) < low);
    points[under..over].select_nth_unstable_by(count - under, |a, b| ruler.compare(a, b));
}

#[inline(always)]
fn count_below<S: Simd>(simd: S, keys: &[f32], limit: f32) -> usize {
    let (mut counts, limits) = (i32x8::splat(simd, 0), splat(simd, limit));
    for group in keys.as_chunks().0 {
        counts -= load(simd, group).simd_lt(limits).to_vector();
    }
    counts.reduce_sum() as usize
}

/// Swaps the points before `count` whose keys reach `limit` with those after it whose keys do not.
#[inline(always)]
fn exchange<S: Simd>(simd: S, points: &mut [Point], keys: &mut [f32], limit: f32, count: usize) {
    // The list of misplaced points grows over the keys that have been read.
    let mut misplaced = 0;
    for first in (0..keys.len()).step_by(LANES) {
        let low = bits(f32x8::from_slice(simd, &keys[first..first + LANES]).simd_lt(limit));
        let wrong = if first < count { !low } else { low };
        misplaced += list(simd, bytemuck::cast_slice_mut(&mut keys[misplaced..]), first as u32, wrong);
    }
    let (before, after) = bytemuck::cast_slice::<f32, u32>(&keys[..misplaced]).split_at(misplaced / 2);
    for (&a, &b) in before.iter().zip(after) {
        points.swap(a as usize, b as usize);
    }
}

#[inline(always)]
fn partition(points: &mut [Point], is_low: impl Fn(usize, &Point) -> bool) {
    let mut low = 0;
    for index in 0..points.len() {
        let goes_low = is_low(index, &points[index]);
        points.swap(low, index);
        low += usize::from(goes_low);
    }
}

/// Sorts up to `SIZE` points along their longest side, by counting for each how many lie below it.
#[inline(always)]
pub fn sort<S: Simd, const SIZE: usize>(simd: S, points: &mut [Point]) {
    const { assert!(SIZE <= BLOCK) };
    let ruler = Ruler::new(bounds(simd, points));
    if let Ok(points) = <&mut [Point; SIZE]>::try_from(&mut *points) {
        let (mut keys, mut ranks) = ([0.0; SIZE], [0; SIZE]);
        ruler.read_all(simd, points, &mut keys);
        let mut total = i32x8::splat(simd, 0);
        for (group, ranks) in keys.as_chunks().0.iter().zip(ranks.as_chunks_mut().0) {
            let (group, mut below) = (load(simd, group), i32x8::splat(simd, 0));
            for key in keys {
                below -= group.simd_gt(key).to_vector();
            }
            total += below;
            *ranks = below.into();
        }
        // The ranks fall short of this sum only if two keys tie.
        if total.reduce_sum() as usize == SIZE * (SIZE - 1) / 2 {
            for (point, rank) in (*points).into_iter().zip(ranks) {
                points[rank as usize % SIZE] = point;
            }
            return;
        }
    }
    points.sort_unstable_by(|a, b| ruler.compare(a, b));
}
