//! Sorts points into a [`Tree`] by median splits.

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd_macros::simd;

use super::lanes::in_lanes;
use super::split::{self, Point};
use super::{BLOCK, Bounds, LANES, Lanes, Leaf, Node, Tree, first_block, patch_count};
use crate::parallel;

/// Coordinates are clamped to this, so that sums of squared distances stay finite.
pub const FARTHEST: f32 = 1e15;

impl Tree {
    /// Sorts distinct positions, each with its row. Also gives each slot's row.
    pub fn new(positions: impl Iterator<Item = ([f32; 3], u32)>) -> (Self, Vec<u32>) {
        let mut points: Vec<Point> = Vec::with_capacity(positions.size_hint().1.unwrap_or(0));
        // Adding zero turns -0 into 0.
        let tame = |value: f32| value.clamp(-FARTHEST, FARTHEST) + 0.0;
        positions.for_each(|([x, y, z], row)| points.push(Point { position: [tame(x), tame(y), tame(z)], row }));
        let len = points.len();
        let span = Span::whole(len);
        let mut leaves = vec![[Lanes::default(); 3]; span.blocks.len() * LANES];
        let mut nodes = Vec::with_capacity(span.blocks.len() * 3 / 2);
        nodes.resize(span.blocks.len(), Node::EMPTY);
        in_lanes!(simd => sort(simd, &span, &mut points, bytemuck::cast_slice_mut(&mut leaves), &mut nodes));
        let mut tree = Self { len, leaves, nodes, children: Vec::new(), bounds: Bounds::EMPTY };
        tree.bounds = tree.link(span).1;
        (tree, points.iter().map(|point| point.row).collect())
    }

    /// Adds the nodes above a span's blocks. Gives the top one and its box.
    fn link(&mut self, span: Span) -> (u32, Bounds) {
        let mut top = span.blocks.start;
        if span.blocks.len() > 1 {
            // The top node takes the odd halvings, so that the many nodes near the blocks are full.
            let halvings = (span.blocks.len() - 1).ilog2() % 3 + 1;
            let mut parts = vec![span];
            for _ in 0..halvings {
                parts = parts.iter().flat_map(Span::halves).filter(|part| !part.blocks.is_empty()).collect();
            }
            let (mut node, mut children) = (Node::EMPTY, [0; LANES]);
            for (lane, part) in parts.into_iter().enumerate() {
                let (child, bounds) = self.link(part);
                children[lane] = child;
                node.set_child(lane, bounds);
            }
            top = self.nodes.len();
            self.nodes.push(node);
            self.children.push(children);
        }
        (top as u32, (0..LANES).map(|lane| self.nodes[top].child(lane)).fold(Bounds::EMPTY, Bounds::union))
    }
}

/// A run of blocks that one median split divides: whole patches, or a part of one.
struct Span {
    points: usize,
    patches: Range<usize>,
    blocks: Range<usize>,
}

impl Span {
    fn whole(points: usize) -> Self {
        Self { points, patches: 0..patch_count(points), blocks: 0..points.div_ceil(BLOCK) }
    }

    fn halves(&self) -> [Self; 2] {
        let Self { points, patches, blocks } = self;
        let patch = patches.start + patches.len() / 2;
        let block = if patches.len() > 1 { first_block(*points, patch) } else { blocks.start + blocks.len() / 2 };
        [(patches.start..patch, blocks.start..block), (patch..patches.end, block..blocks.end)]
            .map(|(patches, blocks)| Self { points: *points, patches, blocks })
    }
}

#[simd]
fn sort<S: Simd>(simd: S, span: &Span, points: &mut [Point], leaves: &mut [Leaf], blocks: &mut [Node]) {
    if let [block] = blocks {
        return sort_block(simd, points, leaves, block);
    }
    let [low, high] = span.halves();
    let count = low.blocks.len();
    // The leaves are written last, so until then they serve as scratch.
    let keys = &mut leaves.as_flattened_mut().as_flattened_mut()[..points.len().next_multiple_of(LANES)];
    split::split(simd, points, keys, count * BLOCK);
    let (points, leaves, blocks) =
        (points.split_at_mut(count * BLOCK), leaves.split_at_mut(count * LANES), blocks.split_at_mut(count));
    let mut low = || sort(simd, &low, points.0, leaves.0, blocks.0);
    let mut high = || sort(simd, &high, points.1, leaves.1, blocks.1);
    if span.patches.len() > 4 {
        parallel::join(low, high);
    } else {
        low();
        high();
    }
}

#[inline(always)]
fn sort_block<S: Simd>(simd: S, points: &mut [Point], leaves: &mut [Leaf], block: &mut Node) {
    if points.len() > BLOCK / 2 {
        split::split(simd, points, &mut [0.0; BLOCK][..points.len().next_multiple_of(LANES)], BLOCK / 2);
    }
    for half in points.chunks_mut(BLOCK / 2) {
        split::sort::<S, { BLOCK / 2 }>(simd, half);
    }
    for quarter in points.chunks_mut(BLOCK / 4) {
        split::sort::<S, { BLOCK / 4 }>(simd, quarter);
    }
    leaves.fill([[f32::INFINITY; LANES]; 3]);
    for (index, (points, leaf)) in points.chunks(LANES).zip(leaves).enumerate() {
        block.set_child(index, split::bounds(simd, points));
        for (lane, point) in points.iter().enumerate() {
            [leaf[0][lane], leaf[1][lane], leaf[2][lane]] = point.position;
        }
    }
}
