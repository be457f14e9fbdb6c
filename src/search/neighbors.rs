//! Each point's neighbors within a radius.

use fearless_simd::{f32x8, i32x8, prelude::*};
use fearless_simd_macros::simd;

use super::lanes::{self, Vectors, load, splat};
use super::members::Members;
use super::sweep::Sweep;
use super::{LANES, Lanes, Tree};

/// Where a radius holds more points than this, its square is halved until it does not.
pub const MOST: usize = 48;

/// Searches a cloud for its own points' neighbors. Ask for the leaves of a block one after the other.
pub struct Neighbors<'a> {
    sweep: Sweep<'a>,
    /// What the last search found.
    pub members: Members,
    reach: f32,
    /// The last leaf's largest squared radius: `reach`, halved as often as it was crowded.
    guess: f32,
    approached: Approached,
}

/// The block whose surroundings the sweep has listed.
struct Approached {
    block: usize,
    reach: f32,
    few_are_near: bool,
}

/// The neighborhoods of a leaf's points. Each holds its own point.
pub struct Neighborhoods<S: Simd> {
    pub points: Vectors<S>,
    /// The squared radius.
    pub reach: f32x8<S>,
    pub count: f32x8<S>,
}

impl<'a> Neighbors<'a> {
    pub fn new(tree: &'a Tree, radius: f32) -> Self {
        let (reach, approached) = (radius * radius, Approached { block: usize::MAX, reach: 0.0, few_are_near: false });
        Self { sweep: Sweep::new(tree), members: Members::default(), reach, guess: reach, approached }
    }

    #[inline(always)]
    pub fn search<S: Simd>(&mut self, simd: S, leaf: usize) -> Neighborhoods<S> {
        let tree = self.sweep.tree;
        let (points, bounds) = (tree.load(simd, leaf), tree.leaf_bounds(leaf));
        if self.guess == self.reach && self.approach(simd, leaf / LANES) {
            let (reach, slots) = (splat(simd, self.reach), self.sweep.list_near(simd, bounds, self.reach));
            let count = self.members.find(tree, slots, points, reach);
            if count.simd_le(MOST as f32).all_true() {
                return Neighborhoods { points, reach, count };
            }
        }
        search_crowd(simd, self, leaf)
    }

    /// Lists the blocks within `guess` of this one, unless that is done. False if they are too many to gather from.
    #[inline(always)]
    fn approach<S: Simd>(&mut self, simd: S, block: usize) -> bool {
        let last = &self.approached;
        let holds = if last.few_are_near { self.guess <= last.reach } else { self.guess >= last.reach };
        if last.block != block || !holds {
            let few_are_near = self.sweep.approach(simd, self.sweep.tree.block_bounds(simd, block), self.guess);
            self.approached = Approached { block, reach: self.guess, few_are_near };
        }
        self.approached.few_are_near
    }

    #[inline(always)]
    fn finish<S: Simd>(&mut self, simd: S, found: Neighborhoods<S>) -> Neighborhoods<S> {
        self.sweep.keep(simd, found.reach);
        self.members.find(self.sweep.tree, &self.sweep.slots[..self.sweep.found], found.points, found.reach);
        let largest = lanes::greatest(found.reach);
        // Doubling undoes halving only for normal numbers.
        self.guess = if largest > f32::MIN_POSITIVE { largest } else { self.reach };
        found
    }

    /// The slots that the last search found for one lane.
    #[cfg(test)]
    pub fn slots(&self, lane: usize) -> impl Iterator<Item = usize> {
        let held = (0..self.sweep.found).filter(move |&candidate| self.members.holds(lane, candidate));
        held.map(|candidate| self.sweep.slots[candidate] as usize)
    }
}

/// Searches where the radius holds very many points, starting from the last leaf's smaller one.
#[simd]
fn search_crowd<S: Simd>(simd: S, neighbors: &mut Neighbors, leaf: usize) -> Neighborhoods<S> {
    let tree = neighbors.sweep.tree;
    let (points, bounds) = (tree.load(simd, leaf), tree.leaf_bounds(leaf));
    while neighbors.approach(simd, leaf / LANES) {
        let (sweep, guess) = (&mut neighbors.sweep, neighbors.guess);
        sweep.gather(simd, points, bounds, guess);
        // Only some points within twice the guess were gathered. If even they are too many, the guess was enough.
        let twice = (2.0 * guess).min(neighbors.reach);
        let mut found = Neighborhoods::empty(simd, points, twice);
        found.add(simd, &sweep.squares[..sweep.found], 0);
        if found.reach.simd_le(guess).all_true() {
            return neighbors.finish(simd, found);
        }
        neighbors.guess = twice;
    }
    let mut found = Neighborhoods::empty(simd, points, neighbors.reach);
    neighbors.sweep.descend(
        simd,
        points,
        bounds,
        found.reach,
        #[inline(always)]
        |squares, _| found.add(simd, squares, squares.len() - LANES),
    );
    neighbors.finish(simd, found)
}

impl<S: Simd> Neighborhoods<S> {
    #[inline(always)]
    fn empty(simd: S, points: Vectors<S>, reach: f32) -> Self {
        Self { points, reach: splat(simd, reach), count: splat(simd, 0.0) }
    }

    /// Counts in the candidates from `first` on, and shrinks the neighborhoods that grow too full.
    #[inline(always)]
    fn add(&mut self, simd: S, squares: &[Lanes], mut first: usize) -> f32x8<S> {
        loop {
            let mut within = i32x8::splat(simd, 0);
            for square in &squares[first..] {
                within -= load(simd, &square.0).simd_le(self.reach).to_vector();
            }
            self.count += within.to_float::<f32x8<S>>();
            // Distinct points can be so close that their squared distance is zero. No radius parts those.
            let crowded = self.count.simd_gt(MOST as f32) & self.reach.simd_ge(0.0);
            if !crowded.any_true() {
                return self.reach;
            }
            let halved = self.reach.simd_gt(f32::MIN_POSITIVE).select(self.reach * 0.5, splat(simd, -1.0));
            self.reach = crowded.select(halved, self.reach);
            (self.count, first) = (splat(simd, 0.0), 0);
        }
    }
}
