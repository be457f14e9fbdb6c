//! Every search against a linear scan.

use super::lanes::in_lanes;
use super::nearest::Nearest;
use super::neighbors::{self, Neighbors};
use super::shortlist::Shortlist;
use super::{LANES, Tree, lanes, matches};

pub type Positions = Vec<[f32; 3]>;

pub fn tree(positions: &[[f32; 3]]) -> Tree {
    let mut distinct = positions.to_vec();
    distinct.sort_by(|a, b| a.partial_cmp(b).unwrap());
    distinct.dedup();
    Tree::new(distinct.into_iter().zip(0..)).0
}

pub fn square(a: [f32; 3], b: [f32; 3]) -> f32 {
    let [x, y, z] = [0, 1, 2].map(|axis| a[axis] - b[axis]);
    x * x + y * y + z * z
}

fn squares(tree: &Tree, position: [f32; 3]) -> Vec<f32> {
    (0..tree.points()).map(|slot| square(tree.position(slot), position)).collect()
}

fn within(squares: &[f32], reach: f32) -> Vec<usize> {
    (0..squares.len()).filter(|&slot| squares[slot] <= reach).collect()
}

/// Clouds about 12 wide.
fn clouds(seed: u64) -> Vec<Tree> {
    let mut random = fastrand::Rng::with_seed(seed);
    let mut make = |count: usize, place: fn([f32; 3]) -> [f32; 3]| -> Positions {
        (0..count).map(|_| place([(); 3].map(|_| random.f32() * 12.0))).collect()
    };
    let grid = make(900, |point| point.map(f32::floor));
    let sheet = make(600, |[x, y, _]| [(x * 2.0).floor() / 2.0, (y * 2.0).floor() / 2.0, 3.0]);
    let line = make(300, |[x, ..]| [x, x, 1.0]);
    let floats = make(1700, |point| point);
    let uneven = [make(3500, |point| point.map(|value| 6.0 + value / 500.0)), make(200, |point| point)].concat();
    let stray = [make(200, |point| point), vec![[3e38, -1e9, 0.0]]].concat();
    let steep =
        make(4000, |[x, y, z]| [x, y, z].map(|value| 6.0 + (value - 6.0) * ((x + y + z) * 99.0).fract().powi(4)));
    let far = make(200, |[x, y, z]| [x + 500.0, y, z]);
    let (few, one) = (make(5, |point| point), make(40, |_| [1.0; 3]));
    [grid, sheet, line, floats, uneven, stray, far, few, one, steep].iter().map(|cloud| tree(cloud)).collect()
}

/// Each slot's neighbors, itself included.
pub fn all_neighbors(tree: &Tree, radius: f32) -> Vec<Vec<usize>> {
    let mut all = vec![Vec::new(); tree.leaves().len() * LANES];
    let mut neighbors = Neighbors::new(tree, radius);
    for leaf in tree.block_leaves(0..tree.blocks()) {
        in_lanes!(simd => _ = neighbors.search(simd, leaf));
        for lane in 0..LANES {
            all[leaf * LANES + lane].extend(neighbors.slots(lane));
        }
    }
    all.truncate(tree.points());
    all.iter_mut().for_each(|slots| slots.sort());
    all
}

pub fn all_matches(from: &Tree, to: &Tree, tolerance: f32) -> Vec<Vec<usize>> {
    let words = matches::find(from, 0..from.blocks(), to, tolerance);
    let mut reader = matches::Reader(&words);
    let mut all = vec![Vec::new(); from.points()];
    for leaf in from.block_leaves(0..from.blocks()) {
        for (slot, tied) in reader.leaf() {
            lanes::each(tied).for_each(|lane| all[leaf * LANES + lane].push(slot));
        }
    }
    all.iter_mut().for_each(|slots| slots.sort());
    all
}

#[test]
fn neighbors_equal_a_scan() {
    for tree in clouds(1) {
        for radius in [1.0, 2.5] {
            for (slot, found) in all_neighbors(&tree, radius).iter().enumerate().step_by(3) {
                let (squares, mut reach) = (squares(&tree, tree.position(slot)), radius * radius);
                while within(&squares, reach).len() > neighbors::MOST {
                    reach /= 2.0;
                }
                assert_eq!(found, &within(&squares, reach));
            }
        }
    }
}

fn ties(tree: &Tree, position: [f32; 3], tolerance: f32) -> Vec<usize> {
    let squares = squares(tree, position);
    within(&squares, squares.iter().copied().fold(f32::MAX, f32::min) + tolerance)
}

/// Checks every `step`th point.
fn assert_matches(from: &Tree, to: &Tree, tolerance: f32, step: usize) {
    for (slot, found) in all_matches(from, to, tolerance).iter().enumerate().step_by(step) {
        let ties = ties(to, from.position(slot), tolerance);
        assert_eq!(found.len(), ties.len().min(matches::MOST_TIES));
        assert!(found.iter().all(|slot| ties.contains(slot)));
    }
}

#[test]
fn matches_equal_a_scan() {
    let others = clouds(3);
    for from in clouds(2) {
        for (to, tolerance) in others.iter().zip([1e-8, 1e-3].into_iter().cycle()) {
            assert_matches(&from, to, tolerance, 5);
        }
    }
}

pub fn sphere(seed: u64, count: usize, radius: f32) -> Positions {
    let mut random = fastrand::Rng::with_seed(seed);
    let mut place = |_| {
        let (z, angle) = (random.f32() * 2.0 - 1.0, random.f32() * std::f32::consts::TAU);
        let across = (1.0 - z * z).sqrt();
        [across * angle.cos(), across * angle.sin(), z].map(|value| value * radius)
    };
    (0..count).map(&mut place).collect()
}

/// Hollow shapes, each with a cloud at its center.
fn hollows() -> [[Tree; 2]; 4] {
    let cylinder =
        sphere(1, 9000, 1.0).into_iter().map(|[x, y, z]| [x / x.hypot(y), y / x.hypot(y), z * 0.2]).collect();
    let line = sphere(2, 3000, 1.0).into_iter().map(|[x, y, z]| [x * 1e-3, y * 1e-3, z * 0.2]).collect();
    let voxels: Positions = sphere(3, 20_000, 25.0).into_iter().map(|point| point.map(f32::round)).collect();
    let small_voxels = voxels.iter().map(|point| point.map(|value| value / 1024.0)).collect();
    let pairs: [[Positions; 2]; 4] = [
        [sphere(4, 9000, 100.0), sphere(4, 9000, 0.1)],
        [sphere(5, 9000, 1.0), sphere(6, 3000, 0.1)],
        [cylinder, line],
        [voxels, small_voxels],
    ];
    pairs.map(|pair| pair.map(|cloud| tree(&cloud)))
}

#[test]
fn matches_in_hollow_shapes_equal_a_scan() {
    for [outer, inner] in hollows() {
        assert_matches(&inner, &outer, 1e-8, 7);
        assert_matches(&outer, &inner, 1e-4, 7);
    }
}

/// The mean length of the leaves' shortlists, which must hold every tie.
fn shortlist_length(from: &Tree, to: &Tree) -> usize {
    let mut shortlist = Shortlist::new(from, 0..from.blocks(), to, 1e-8);
    let mut lengths = Vec::new();
    for slot in (0..from.points()).step_by(LANES + 1) {
        let leaves = in_lanes!(simd => shortlist.candidates(simd, slot / LANES).0);
        assert!(ties(to, from.position(slot), 1e-8).iter().all(|tie| leaves.contains(&((tie / LANES) as u32))));
        lengths.push(leaves.len());
    }
    lengths.iter().sum::<usize>() / lengths.len()
}

#[test]
fn a_shortlist_holds_every_tie_and_few_leaves_of_a_sphere() {
    let [sphere, ..] = hollows().map(|[outer, inner]| shortlist_length(&inner, &outer));
    assert!(sphere < 30, "{sphere} of 1,125 leaves");
}

#[test]
fn where_rounding_decides_a_match_is_within_rounding_of_the_nearest() {
    let (outer, inner) = (tree(&sphere(1, 20_000, 1.0)), tree(&sphere(2, 2000, 1e-7)));
    for (slot, found) in all_matches(&inner, &outer, 0.0).iter().enumerate().step_by(7) {
        let squares = squares(&outer, inner.position(slot));
        let least = squares.iter().copied().fold(f32::MAX, f32::min);
        assert!(!found.is_empty() && found.iter().all(|&slot| squares[slot] <= least * (1.0 + 4.0 * f32::EPSILON)));
    }
}

fn assert_nearest(tree: &Tree, count: usize, positions: impl Iterator<Item = [f32; 3]>) {
    let mut nearest = Nearest::new(tree, count);
    for position in positions {
        let mut found: Vec<_> = nearest.search(position).iter().map(|found| found.slot()).collect();
        let mut expected: Vec<_> = (0..tree.points()).collect();
        let key = |&slot: &usize| (square(tree.position(slot), position), tree.position(slot));
        expected.sort_by(|a, b| key(a).partial_cmp(&key(b)).unwrap());
        expected.truncate(count);
        found.sort();
        expected.sort();
        assert_eq!(found, expected);
    }
}

#[test]
fn nearest_equal_a_scan() {
    let queries =
        tree(&(0..60).map(|i| [i % 13, i * 7 % 11, i * 5 % 12].map(|value| value as f32)).collect::<Vec<_>>());
    for tree in clouds(4) {
        for count in [1, 13, 81] {
            assert_nearest(&tree, count, (0..queries.points()).map(|slot| queries.position(slot)));
        }
    }
}

#[test]
fn nearest_in_hollow_shapes_equal_a_scan() {
    for [outer, inner] in hollows() {
        assert_nearest(&outer, 81, inner.spread(60).map(|slot| inner.position(slot)));
    }
}

#[test]
fn patches_are_equal_and_compact() {
    let mut random = fastrand::Rng::with_seed(5);
    for count in [5000, 21_111, 40_000] {
        let tree = tree(&(0..count).map(|_| [random.f32(), random.f32(), 0.0]).collect::<Vec<_>>());
        let side = (1024.0 / count as f32).sqrt();
        assert_eq!((0..tree.patches()).flat_map(|patch| tree.patch_slots(patch)).count(), tree.points());
        for patch in 0..tree.patches() {
            assert!((896..=1152).contains(&tree.patch_slots(patch).len()));
            let leaves = tree.block_leaves(tree.patch_blocks(patch));
            let bounds = leaves.map(|leaf| tree.leaf_bounds(leaf)).reduce(|a, b| a.union(b)).unwrap();
            assert!(bounds.longest_side() < 1.8 * side);
        }
    }
}

#[test]
fn ranks_equal_a_linear_scan() {
    for tree in clouds(7) {
        let mut slots = 0..tree.points();
        super::ranks::each::<13>(&tree, slots.clone(), |found| {
            let mut expected = squares(&tree, tree.position(slots.next().unwrap()));
            expected.sort_by(f32::total_cmp);
            expected.truncate(13);
            assert_eq!(found, expected);
        });
        assert!(slots.is_empty());
    }
}
