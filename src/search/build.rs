//! Sorts points into a [`Tree`] by median splits.

use std::ops::Range;

use super::{BLOCK, Bounds, LANES, Leaf, Node, Tree, first_block, patch_count};
use crate::parallel;

/// Coordinates are clamped to this, so that sums of squared distances stay finite.
pub const FARTHEST: f32 = 1e15;

/// A position as integers in the same order as its floats, then its row.
type Point = [i32; 4];

/// Turns a float's bits into an integer of the same order, and back.
fn reorder(bits: i32) -> i32 {
    bits ^ ((bits >> 31) & i32::MAX)
}

fn coordinate(key: i32) -> f32 {
    f32::from_bits(reorder(key) as u32).clamp(-FARTHEST, FARTHEST)
}

impl Tree {
    /// Sorts distinct positions, each with its row. Also gives each slot's row.
    pub fn new(positions: impl Iterator<Item = ([f32; 3], u32)>) -> (Self, Vec<u32>) {
        let mut points: Vec<Point> = Vec::with_capacity(positions.size_hint().1.unwrap_or(0));
        points.extend(positions.map(|(position, row)| {
            let [x, y, z] = position.map(|value| reorder((value + 0.0).to_bits() as i32));
            [x, y, z, row as i32]
        }));
        let len = points.len();
        let span = Span::whole(len);
        let mut leaves = vec![[[0.0; LANES]; 3]; span.blocks.len() * LANES];
        let mut nodes = Vec::with_capacity(span.blocks.len() * 3 / 2);
        nodes.resize(span.blocks.len(), Node::EMPTY);
        sort(&span, &mut points, &mut leaves, &mut nodes);
        let mut tree = Self { len, leaves, nodes, children: Vec::new(), bounds: Bounds::EMPTY };
        tree.bounds = tree.link(span).1;
        (tree, points.iter().map(|point| point[3] as u32).collect())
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

fn sort(span: &Span, points: &mut [Point], leaves: &mut [Leaf], blocks: &mut [Node]) {
    if let [block] = blocks {
        return sort_block(points, leaves, block);
    }
    let [low, high] = span.halves();
    let count = low.blocks.len();
    let (points, leaves, blocks) =
        (split(points, count * BLOCK), leaves.split_at_mut(count * LANES), blocks.split_at_mut(count));
    let mut low = || sort(&low, points.0, leaves.0, blocks.0);
    let mut high = || sort(&high, points.1, leaves.1, blocks.1);
    if span.patches.len() > 4 {
        parallel::join(low, high);
    } else {
        low();
        high();
    }
}

fn sort_block(points: &mut [Point], leaves: &mut [Leaf], block: &mut Node) {
    for size in [BLOCK, BLOCK / 2, BLOCK / 4] {
        for part in points.chunks_mut(size).filter(|part| part.len() > size / 2) {
            split(part, size / 2);
        }
    }
    leaves.fill([[f32::INFINITY; LANES]; 3]);
    for (index, (points, leaf)) in points.chunks_mut(LANES).zip(leaves).enumerate() {
        points.sort_unstable_by_key(key::<0>);
        block.set_child(index, bounds(points));
        for (lane, point) in points.iter().enumerate() {
            for axis in 0..3 {
                leaf[axis][lane] = coordinate(point[axis]);
            }
        }
    }
}

/// Moves the `count` lowest points along the longest side to the front.
fn split(points: &mut [Point], count: usize) -> (&mut [Point], &mut [Point]) {
    match bounds(points).sides() {
        [x, y, z] if x >= y && x >= z => points.select_nth_unstable_by_key(count, key::<0>),
        [_, y, z] if y >= z => points.select_nth_unstable_by_key(count, key::<1>),
        _ => points.select_nth_unstable_by_key(count, key::<2>),
    };
    points.split_at_mut(count)
}

/// Orders points along one axis. The others break ties, so that the rows' order never does.
fn key<const AXIS: usize>(point: &Point) -> (i64, i32) {
    ((i64::from(point[AXIS]) << 32) + i64::from(point[(AXIS + 1) % 3]), point[(AXIS + 2) % 3])
}

fn bounds(points: &[Point]) -> Bounds {
    let (mut min, mut max) = ([i32::MAX; 4], [i32::MIN; 4]);
    for point in points {
        for axis in 0..4 {
            min[axis] = min[axis].min(point[axis]);
            max[axis] = max[axis].max(point[axis]);
        }
    }
    Bounds { min: [0, 1, 2].map(|axis| coordinate(min[axis])), max: [0, 1, 2].map(|axis| coordinate(max[axis])) }
}
