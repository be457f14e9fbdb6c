//! Exact neighbors and matches, for eight points at a time.
//!
//! Median splits sort a cloud into *leaves* of 8 points, *blocks* of 8 leaves and *patches* of about 16 blocks.
//! A point's place in that order is its *slot*. The order depends on the positions alone, never on the file's rows.

mod build;
pub mod lanes;
pub mod matches;
mod members;
pub mod nearest;
pub mod neighbors;
#[cfg(all(test, not(target_arch = "wasm32")))]
mod oracle;
pub mod ranks;
mod shortlist;
mod split;
mod sweep;
#[cfg(test)]
pub mod tests;

use std::ops::Range;

use bytemuck::{Pod, Zeroable};
use serde::{Deserialize, Serialize};

pub use build::FARTHEST;

/// Points in a leaf, and children of a node.
pub const LANES: usize = 8;
/// Points in a block.
pub const BLOCK: usize = LANES * LANES;
/// Points that a patch aims for.
const PATCH: usize = 1024;

/// The x, y and z of eight points. Lanes past the cloud's end are infinite.
pub type Leaf = [[f32; LANES]; 3];

/// A value for each lane. Aligned, so that no load straddles two cache lines.
#[derive(Clone, Copy, Default, PartialEq, Pod, Zeroable)]
#[repr(C, align(32))]
pub struct Lanes(pub [f32; LANES]);

/// An axis-aligned box.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Bounds {
    pub min: [f32; 3],
    pub max: [f32; 3],
}

impl Bounds {
    pub const EMPTY: Self = Self { min: [f32::INFINITY; 3], max: [f32::NEG_INFINITY; 3] };

    pub fn union(self, other: Self) -> Self {
        Self {
            min: [0, 1, 2].map(|axis| self.min[axis].min(other.min[axis])),
            max: [0, 1, 2].map(|axis| self.max[axis].max(other.max[axis])),
        }
    }

    pub fn sides(self) -> [f32; 3] {
        [0, 1, 2].map(|axis| self.max[axis] - self.min[axis])
    }

    pub fn longest_side(self) -> f32 {
        self.sides().into_iter().fold(0.0, f32::max)
    }
}

/// The boxes of up to eight children. An absent child's box is empty, so nothing is near it.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
struct Node {
    min: Leaf,
    max: Leaf,
}

impl Node {
    const EMPTY: Self = Self { min: [[f32::INFINITY; LANES]; 3], max: [[f32::NEG_INFINITY; LANES]; 3] };

    #[inline(always)]
    fn child(&self, lane: usize) -> Bounds {
        let (min, max) = (&self.min, &self.max);
        Bounds { min: [min[0][lane], min[1][lane], min[2][lane]], max: [max[0][lane], max[1][lane], max[2][lane]] }
    }

    fn set_child(&mut self, lane: usize, bounds: Bounds) {
        for axis in 0..3 {
            self.min[axis][lane] = bounds.min[axis];
            self.max[axis][lane] = bounds.max[axis];
        }
    }
}

/// A cloud's distinct positions, sorted in space, under a tree of boxes.
#[derive(Serialize, Deserialize)]
pub struct Tree {
    len: usize,
    #[serde(with = "crate::packed")]
    leaves: Vec<[Lanes; 3]>,
    /// The blocks, whose children are leaves; then the nodes above them, the root last.
    #[serde(with = "crate::packed")]
    nodes: Vec<Node>,
    /// For each node above the blocks, its children's places in `nodes`.
    #[serde(with = "crate::packed")]
    children: Vec<[u32; LANES]>,
    bounds: Bounds,
}

impl Tree {
    pub fn points(&self) -> usize {
        self.len
    }

    pub fn bounds(&self) -> Bounds {
        self.bounds
    }

    #[inline(always)]
    pub fn leaves(&self) -> &[Leaf] {
        bytemuck::must_cast_slice(&self.leaves)
    }

    pub fn leaf_bounds(&self, leaf: usize) -> Bounds {
        self.nodes[leaf / LANES].child(leaf % LANES)
    }

    pub fn blocks(&self) -> usize {
        self.len.div_ceil(BLOCK)
    }

    pub fn patches(&self) -> usize {
        patch_count(self.len)
    }

    pub fn patch_blocks(&self, patch: usize) -> Range<usize> {
        first_block(self.len, patch)..first_block(self.len, patch + 1)
    }

    fn block_patch(&self, block: usize) -> usize {
        (block as u64 * self.patches() as u64 / self.blocks() as u64) as usize
    }

    /// The leaves of these blocks that hold points.
    pub fn block_leaves(&self, blocks: Range<usize>) -> Range<usize> {
        blocks.start * LANES..(blocks.end * LANES).min(self.len.div_ceil(LANES))
    }

    pub fn patch_slots(&self, patch: usize) -> Range<usize> {
        let blocks = self.patch_blocks(patch);
        blocks.start * BLOCK..(blocks.end * BLOCK).min(self.len)
    }

    #[inline(always)]
    pub fn position(&self, slot: usize) -> [f32; 3] {
        let (leaf, lane) = (&self.leaves()[slot / LANES], slot % LANES);
        [leaf[0][lane], leaf[1][lane], leaf[2][lane]]
    }

    /// Up to `count` slots spread evenly over the cloud.
    pub fn spread(&self, count: usize) -> impl ExactSizeIterator<Item = usize> + use<> {
        let (len, count) = (self.len as u64, count.min(self.len) as u64);
        (0..count as usize).map(move |index| {
            let [start, end] = [index, index + 1].map(|index| index as u64 * len / count);
            // A fixed stride would keep landing on the same corner of a leaf.
            (start + ((u64::from(scramble(index as u32)) * (end - start)) >> 32)) as usize
        })
    }

    fn root(&self) -> u32 {
        self.nodes.len() as u32 - 1
    }

    /// The children of a node above the blocks; `None` for a block.
    #[inline(always)]
    fn children(&self, node: u32) -> Option<&[u32; LANES]> {
        self.children.get((node as usize).wrapping_sub(self.blocks()))
    }
}

/// A number that looks random, and is the same on every run.
#[inline(always)]
pub fn scramble(value: u32) -> u32 {
    let value = value.wrapping_add(1).wrapping_mul(0x9e37_79b1);
    (value ^ value >> 15).wrapping_mul(0x85eb_ca6b)
}

fn patch_count(points: usize) -> usize {
    ((points + PATCH / 2) / PATCH).max(1)
}

fn first_block(points: usize, patch: usize) -> usize {
    (points.div_ceil(BLOCK) as u64 * patch as u64).div_ceil(patch_count(points) as u64) as usize
}
