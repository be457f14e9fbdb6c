//! One cloud, ready to be searched: all that a worker needs to take a share of the work.

use serde::{Deserialize, Serialize};

use super::color::Gray;
use crate::parallel;
use crate::search::{Bounds, Tree, ranks};

/// How many neighbors a cloud's radius holds, typically.
pub const NEIGHBORS: usize = 12;
/// How many points the radius and the extent are estimated from.
const SAMPLES: usize = 2048;
/// How many points tell whether a cloud lies on a grid.
const GRID_SAMPLES: usize = 128;
/// To pc_error, squared distances that differ by less than this are ties, whatever the unit.
const MPEG_TOLERANCE: f32 = 1e-8;

#[derive(Serialize, Deserialize)]
pub struct Shape {
    pub tree: Tree,
    /// Each slot's red, green and blue, from the lowest byte up, in whole leaves. Empty without color.
    #[serde(with = "crate::packed")]
    pub colors: Vec<u32>,
    /// Each slot's reflectance, as the file stored it. Empty if it has none.
    #[serde(with = "crate::packed")]
    pub reflectance: Vec<f32>,
    /// The range in which reflectance is seen, if it varies.
    pub gray: Option<Gray>,
    pub radius: f32,
    /// The bounding box, stray points aside.
    pub extent: Bounds,
    tolerance: f32,
}

impl Shape {
    pub fn new(tree: Tree, colors: Vec<u32>) -> Self {
        let (radius, extent) = (radius(&tree), extent(&tree));
        Self {
            tolerance: tolerance(&tree, radius, extent),
            radius,
            extent,
            tree,
            colors,
            reflectance: Vec::new(),
            gray: None,
        }
    }

    pub fn with_reflectance(self, reflectance: Vec<f32>) -> Self {
        Self { gray: Gray::of(&reflectance), reflectance, ..self }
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
        self.tolerance
    }
}

/// Ties are all but exact, except on a scaled grid, where rounding has parted distances that were equal.
fn tolerance(tree: &Tree, radius: f32, extent: Bounds) -> f32 {
    let exact = 1e-8 * radius * radius;
    let largest = extent.min.into_iter().chain(extent.max).map(f32::abs).fold(0.0, f32::max);
    // About what rounding the coordinates does to a squared distance of one radius.
    let rounding = f32::EPSILON * largest * radius;
    // On a fine grid, pc_error's tolerance would join distances that truly differ.
    let on_grid = MPEG_TOLERANCE.min(64.0 * rounding).min(radius * radius / 256.0);
    if on_grid > exact && has_many_ties(tree, on_grid.min(4.0 * rounding)) { on_grid } else { exact }
}

/// Whether the squared distances to a point's neighbors differ by less than `width` far more often than by a little
/// more. Only points on a grid do that.
fn has_many_ties(tree: &Tree, width: f32) -> bool {
    let (mut tied, mut nearly_tied) = (0, 0);
    ranks::each::<{ NEIGHBORS + 1 }>(tree, tree.spread(GRID_SAMPLES), |squares| {
        for gap in squares.windows(2).map(|pair| pair[1] - pair[0]) {
            tied += usize::from(gap <= width);
            nearly_tied += usize::from(gap > width && gap <= 2.0 * width);
        }
    });
    tied > 3 * nearly_tied + GRID_SAMPLES / 8
}

/// A little over the trimmed mean distance to the 12th neighbor.
fn radius(tree: &Tree) -> f32 {
    let slots: Vec<usize> = tree.spread(SAMPLES).collect();
    let halves = parallel::map(slots.chunks(SAMPLES / 2), |slots| {
        let mut distances = Vec::with_capacity(slots.len());
        ranks::each::<{ NEIGHBORS + 1 }>(tree, slots.iter().copied(), |squares| {
            distances.push(squares[squares.len() - 1].sqrt());
        });
        distances
    });
    let mut distances = halves.concat();
    let tail = distances.len() / 10;
    let trimmed = trim(&mut distances, tail);
    let radius = 1.02 * super::mean_and_std(trimmed.iter().copied())[0] as f32;
    if radius > 0.0 { radius } else { 1.0 }
}

/// The values without the `tail` least and greatest. Their own least comes first and their greatest last.
fn trim(values: &mut [f32], tail: usize) -> &[f32] {
    let end = values.len() - tail;
    values.select_nth_unstable_by(tail, f32::total_cmp);
    if end > tail + 1 {
        values[tail + 1..].select_nth_unstable_by(end - tail - 2, f32::total_cmp);
    }
    &values[tail..end]
}

/// The box of the leaves that lie near the central 98% of the points.
pub fn extent(tree: &Tree) -> Bounds {
    let mut core = Bounds::EMPTY;
    for axis in 0..3 {
        let mut values: Vec<f32> = tree.spread(SAMPLES).map(|slot| tree.position(slot)[axis]).collect();
        let tail = values.len() / 100;
        let trimmed = trim(&mut values, tail);
        (core.min[axis], core.max[axis]) = (trimmed[0], trimmed[trimmed.len() - 1]);
    }
    let margin = core.longest_side() / 2.0;
    let fence = Bounds { min: core.min.map(|value| value - margin), max: core.max.map(|value| value + margin) };
    if fence.union(tree.bounds()) == fence {
        return tree.bounds();
    }
    let leaves = tree.block_leaves(0..tree.blocks()).map(|leaf| tree.leaf_bounds(leaf));
    leaves.filter(|&leaf| fence.union(leaf) == fence).fold(core, Bounds::union)
}
