//! Every search against kiddo, on clouds too large for a linear scan.

use std::num::NonZero;

use kiddo::{ImmutableKdTree, SquaredEuclidean};

use super::Tree;
use super::matches::MOST_TIES;
use super::nearest::Nearest;
use super::neighbors::MOST;
use super::tests::{Positions, all_matches, all_neighbors, sphere, square, tree};

type Metric = SquaredEuclidean<f64>;

/// A tree's points in kiddo, by slot, in double precision.
struct Oracle<'a> {
    tree: &'a Tree,
    kiddo: ImmutableKdTree<f64, 3>,
}

impl<'a> Oracle<'a> {
    fn new(tree: &'a Tree) -> Self {
        let positions: Vec<_> = (0..tree.points()).map(|slot| tree.position(slot).map(f64::from)).collect();
        Self { tree, kiddo: ImmutableKdTree::new_from_slice(&positions).unwrap() }
    }

    /// The slots within a squared distance, in order. kiddo looks a little farther, and `f32` decides at the edge.
    fn within(&self, position: [f32; 3], reach: f32) -> Vec<usize> {
        let found = self.kiddo.query(&position.map(f64::from)).within::<Metric>(f64::from(reach) * 1.000_001).execute();
        let mut slots: Vec<usize> = found.iter().map(|found| found.item as usize).collect();
        slots.retain(|&slot| square(self.tree.position(slot), position) <= reach);
        slots.sort();
        slots
    }

    /// The `count` least squared distances, in order.
    fn least(&self, position: [f32; 3], count: usize) -> Vec<f32> {
        // Rounding to `f32` can change the order of the last few.
        let more = NonZero::new(count + 60).unwrap();
        let found = self.kiddo.query(&position.map(f64::from)).nearest_n::<Metric>(more).execute();
        let mut squares: Vec<f32> =
            found.iter().map(|found| square(self.tree.position(found.item as usize), position)).collect();
        squares.sort_by(f32::total_cmp);
        squares.truncate(count);
        squares
    }
}

/// Pairs of 100,000 points or so: voxels, a steep density, a wrong unit.
fn pairs() -> [[Tree; 2]; 3] {
    let mut random = fastrand::Rng::with_seed(1);
    let voxels = |seed, radius| sphere(seed, 150_000, radius).iter().map(|point| point.map(f32::round)).collect();
    let mut ball = |seed| -> Positions {
        let draw_in = |point: [f32; 3]| {
            let share = random.f32().powi(4);
            point.map(|value| value * share)
        };
        sphere(seed, 100_000, 100.0).into_iter().map(draw_in).collect()
    };
    let pairs: [[Positions; 2]; 3] =
        [[voxels(1, 90.0), voxels(2, 91.5)], [ball(3), ball(4)], [sphere(5, 100_000, 100.0), sphere(5, 100_000, 0.1)]];
    pairs.map(|pair| pair.map(|cloud| tree(&cloud)))
}

#[test]
fn matches_equal_kiddos() {
    for [a, b] in &pairs() {
        for (from, to) in [(a, b), (b, a)] {
            let (oracle, all) = (Oracle::new(to), all_matches(from, to, 0.0));
            for slot in from.spread(150) {
                let position = from.position(slot);
                let ties = oracle.within(position, oracle.least(position, 1)[0]);
                assert_eq!(all[slot].len(), ties.len().min(MOST_TIES));
                assert!(all[slot].iter().all(|slot| ties.contains(slot)));
            }
        }
    }
}

#[test]
fn neighbors_equal_kiddos() {
    for [tree, _] in &pairs() {
        let (oracle, all) = (Oracle::new(tree), all_neighbors(tree, 2.0));
        for slot in tree.spread(1000) {
            let position = tree.position(slot);
            let (one_too_many, mut reach) = (oracle.least(position, MOST + 1)[MOST], 4.0);
            while reach >= one_too_many {
                reach /= 2.0;
            }
            assert_eq!(all[slot], oracle.within(position, reach));
        }
    }
}

#[test]
fn nearest_equal_kiddos() {
    for [to, from] in &pairs() {
        let (oracle, mut nearest) = (Oracle::new(to), Nearest::new(to, 81));
        for position in from.spread(150).map(|slot| from.position(slot)) {
            let mut squares: Vec<f32> = nearest.search(position).iter().map(|found| found.square()).collect();
            squares.sort_by(f32::total_cmp);
            assert_eq!(squares, oracle.least(position, 81));
        }
    }
}
