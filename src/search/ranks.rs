//! The distances from a cloud's own points to their nearest few, a leaf at a time.

use fearless_simd::{f32x8, i32x8, prelude::*};
use fearless_simd_macros::simd;

use super::lanes::{in_lanes, load, max, min, splat};
use super::sweep::Sweep;
use super::{LANES, Lanes, Tree};

/// Calls `visit` for each slot with its `K` least squared distances in rising order, or all if the cloud has fewer.
/// The first is the zero to itself. Slots that follow each other in one leaf share a search.
pub fn each<const K: usize>(tree: &Tree, slots: impl Iterator<Item = usize>, mut visit: impl FnMut(&[f32])) {
    let mut sweep = Sweep::new(tree);
    let (mut searched, mut ranks) = (usize::MAX, [Lanes::default(); K]);
    for slot in slots {
        if searched != slot / LANES {
            searched = slot / LANES;
            ranks = in_lanes!(simd => search(simd, &mut sweep, searched));
        }
        let squares: [f32; K] = std::array::from_fn(|rank| ranks[rank].0[slot % LANES]);
        visit(&squares[..K.min(tree.points())]);
    }
}

#[simd]
fn search<S: Simd, const K: usize>(simd: S, sweep: &mut Sweep, leaf: usize) -> [Lanes; K] {
    let (points, bounds) = (sweep.tree.load(simd, leaf), sweep.tree.leaf_bounds(leaf));
    let mut ranks = [splat(simd, f32::MAX); K];
    sweep.descend(
        simd,
        points,
        bounds,
        splat(simd, f32::MAX),
        #[inline(always)]
        |squares, _| {
            for square in &squares[squares.len() - LANES..] {
                // An insertion sort without a branch.
                let mut carried = load(simd, &square.0);
                for rank in &mut ranks {
                    (*rank, carried) = (min(*rank, carried), max(*rank, carried));
                }
            }
            just_below(simd, ranks[K - 1])
        },
    );
    ranks.map(|rank| Lanes(rank.into()))
}

/// Only nearer points can change the ranks. Looking at equal ones too would take long among many duplicates.
#[inline(always)]
fn just_below<S: Simd>(simd: S, squares: f32x8<S>) -> f32x8<S> {
    let previous: f32x8<S> = (squares.bitcast::<i32x8<S>>() - 1).bitcast();
    squares.simd_gt(0.0).select(previous, splat(simd, -1.0))
}
