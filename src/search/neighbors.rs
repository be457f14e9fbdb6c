//! Each point's neighbors within a radius.

use fearless_simd::{f32x8, prelude::*};

use super::lanes::{Vectors, load, only, splat};
use super::sweep::Sweep;
use super::{LANES, Tree};

/// Where a radius holds more points than this, its square is halved until it does not.
pub const MOST: usize = 48;

/// Searches a cloud for its own points' neighbors. Ask for the leaves of a block one after the other.
pub struct Neighbors<'a> {
    sweep: Sweep<'a>,
    reach: f32,
    /// The block last approached, and whether few blocks are near it.
    block: (usize, bool),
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
        Self { sweep: Sweep::new(tree), reach: radius * radius, block: (usize::MAX, false) }
    }

    #[inline(always)]
    pub fn search<S: Simd>(&mut self, simd: S, leaf: usize) -> Neighborhoods<S> {
        let (tree, block) = (self.sweep.tree, leaf / LANES);
        if self.block.0 != block {
            self.block = (block, self.sweep.approach(simd, tree.block_bounds(simd, block), self.reach));
        }
        let (points, bounds) = (tree.load(simd, leaf), tree.leaf_bounds(leaf));
        let mut found = Neighborhoods { points, reach: splat(simd, self.reach), count: splat(simd, 0.0) };
        if self.block.1 {
            self.sweep.gather(simd, points, bounds, self.reach);
            self.sweep.keep(simd, found.reach);
            found.add(simd, &self.sweep.squares[..self.sweep.found], 0);
            if found.reach.simd_eq(self.reach).all_true() {
                return found;
            }
        } else {
            self.sweep.descend(
                simd,
                points,
                bounds,
                found.reach,
                #[inline(always)]
                |squares, _| found.add(simd, squares, squares.len() - LANES),
            );
        }
        self.sweep.keep(simd, found.reach);
        found
    }

    /// The last search's slots, each with its squared distances. It is a neighbor of the lanes that reach it.
    #[inline(always)]
    pub fn candidates(&self) -> impl ExactSizeIterator<Item = (&u32, &[f32; LANES])> {
        self.sweep.candidates()
    }
}

impl<S: Simd> Neighborhoods<S> {
    /// Counts in the candidates from `first` on, and shrinks the neighborhoods that grow too full.
    #[inline(always)]
    fn add(&mut self, simd: S, squares: &[[f32; LANES]], mut first: usize) -> f32x8<S> {
        loop {
            for square in &squares[first..] {
                self.count += only(load(simd, square).simd_le(self.reach), splat(simd, 1.0));
            }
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
