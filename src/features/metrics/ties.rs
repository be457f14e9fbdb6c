//! Narrows a leaf's tied matches, for the rules that take fewer than all.

use super::Way;
use crate::search::LANES;
use crate::search::lanes::each;

/// A leaf's matches: a slot in the other cloud, and a bit for each lane that it is a match of.
pub trait Ties: Iterator<Item = (usize, u8)> + Clone {}

impl<T: Iterator<Item = (usize, u8)> + Clone> Ties for T {}

/// The squared distance in double precision, in which pc_error ranks matches.
#[inline(always)]
fn square(way: &Way, from: usize, to: usize) -> f64 {
    let (from, to) = (way.from.tree.position(from), way.to.tree.position(to));
    let [x, y, z] = [0, 1, 2].map(|axis| f64::from(from[axis] - to[axis]));
    x * x + y * y + z * z
}

/// Calls `visit` with each slot of the leaf and each of its matches that is exactly the nearest.
#[inline(always)]
pub fn each_nearest(way: &Way, leaf: usize, ties: impl Ties, mut visit: impl FnMut(usize, usize)) {
    let (mut seen, mut tied) = (0, 0);
    for (_, lanes) in ties.clone() {
        tied |= seen & lanes;
        seen |= lanes;
    }
    let mut least = [f64::INFINITY; LANES];
    for (slot, lanes) in ties.clone() {
        for lane in each(lanes & tied) {
            least[lane] = least[lane].min(square(way, leaf * LANES + lane, slot));
        }
    }
    for (slot, lanes) in ties {
        for lane in each(lanes) {
            let own = leaf * LANES + lane;
            if tied >> lane & 1 == 0 || square(way, own, slot) == least[lane] {
                visit(own, slot);
            }
        }
    }
}

/// One match for each lane that holds a point: the nearest, and of those the lowest by x, then y, then z.
pub fn single(way: &Way, leaf: usize, ties: impl Ties) -> impl Ties {
    let mut chosen: [Option<usize>; LANES] = [None; LANES];
    each_nearest(way, leaf, ties, |own, slot| {
        let choice = &mut chosen[own % LANES];
        if choice.is_none_or(|other| way.to.tree.position(slot) < way.to.tree.position(other)) {
            *choice = Some(slot);
        }
    });
    chosen.into_iter().enumerate().filter_map(|(lane, slot)| Some((slot?, 1 << lane)))
}
