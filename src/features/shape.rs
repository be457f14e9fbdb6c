//! One cloud, ready to be searched: all that a worker needs to take a share of the work.

use serde::{Deserialize, Serialize};

use crate::search::nearest::Nearest;
use crate::search::{Bounds, Tree};

/// How many neighbors a cloud's radius holds, typically.
pub const NEIGHBORS: usize = 12;
/// How many points the radius and the extent are estimated from.
const SAMPLES: usize = 2048;

#[derive(Serialize, Deserialize)]
pub struct Shape {
    pub tree: Tree,
    /// Each slot's red, green and blue, from the lowest byte up, in whole leaves. Empty without color.
    #[serde(with = "crate::packed")]
    pub colors: Vec<u32>,
    pub radius: f32,
    /// The bounding box, stray points aside.
    pub extent: Bounds,
}

impl Shape {
    pub fn new(tree: Tree, colors: Vec<u32>) -> Self {
        Self { radius: radius(&tree), extent: extent(&tree), tree, colors }
    }

    pub fn has_color(&self) -> bool {
        !self.colors.is_empty()
    }

    /// The longest side of the extent. A lone point has none, so its radius stands in.
    pub fn size(&self) -> f32 {
        self.extent.longest_side().max(self.radius)
    }

    /// Squared distances to this cloud's points that differ by less than this are ties.
    pub fn tolerance(&self) -> f32 {
        1e-8 * self.radius * self.radius
    }
}

/// A little over the trimmed mean distance to the 12th neighbor.
fn radius(tree: &Tree) -> f32 {
    let mut nearest = Nearest::new(tree, NEIGHBORS + 1);
    let farthest = |slot| nearest.search(tree.position(slot)).iter().max().map_or(0.0, |found| found.square().sqrt());
    let mut distances: Vec<f32> = tree.spread(SAMPLES).map(farthest).collect();
    distances.sort_unstable_by_key(|distance| distance.to_bits());
    let trimmed = &distances[distances.len() / 10..distances.len() - distances.len() / 10];
    let radius = 1.02 * super::mean_and_std(trimmed.iter().copied())[0] as f32;
    if radius > 0.0 { radius } else { 1.0 }
}

/// The box of the leaves that lie near the central 98% of the points.
fn extent(tree: &Tree) -> Bounds {
    let mut core = Bounds::EMPTY;
    for axis in 0..3 {
        let mut values: Vec<f32> = tree.spread(SAMPLES).map(|slot| tree.position(slot)[axis]).collect();
        values.sort_unstable_by(f32::total_cmp);
        (core.min[axis], core.max[axis]) = (values[values.len() / 100], values[values.len() - 1 - values.len() / 100]);
    }
    let margin = core.longest_side() / 2.0;
    let fence = Bounds { min: core.min.map(|value| value - margin), max: core.max.map(|value| value + margin) };
    if fence.union(tree.bounds()) == fence {
        return tree.bounds();
    }
    let leaves = tree.block_leaves(0..tree.blocks()).map(|leaf| tree.leaf_bounds(leaf));
    leaves.filter(|&leaf| fence.union(leaf) == fence).fold(core, Bounds::union)
}
