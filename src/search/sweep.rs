//! Finds the points near a leaf, with their squared distances to each of its eight points.
//!
//! [`Sweep::gather`] has almost no branches, and serves wherever few blocks are near.
//! [`Sweep::descend`] walks the tree, and stays quick at any distance and density.

use fearless_simd::{f32x8, prelude::*};

use super::lanes::{self, Boxes, Vectors, bits, each, list, min, splat};
use super::{BLOCK, Bounds, LANES, Lanes, Tree};

/// With more blocks than this nearby, walking the tree is quicker.
const MOST_BLOCKS: usize = 64;

/// Buffers for searching one tree, reused from leaf to leaf.
pub struct Sweep<'a> {
    pub tree: &'a Tree,
    blocks: Vec<u32>,
    leaves: Vec<u32>,
    nodes: Vec<u32>,
    pending: Vec<(u32, [f32; LANES])>,
    /// The first `found` slots and squares are the last search's candidates.
    pub found: usize,
    pub slots: Vec<u32>,
    pub squares: Vec<Lanes>,
}

impl<'a> Sweep<'a> {
    pub fn new(tree: &'a Tree) -> Self {
        Self {
            tree,
            blocks: Vec::new(),
            leaves: Vec::new(),
            nodes: Vec::new(),
            pending: Vec::new(),
            found: 0,
            slots: Vec::new(),
            squares: Vec::new(),
        }
    }

    /// Lists the blocks within the squared distance `reach` of a box. False if they are too many to gather from.
    #[inline(always)]
    pub fn approach<S: Simd>(&mut self, simd: S, bounds: Bounds, reach: f32) -> bool {
        let around = Boxes::splat(simd, bounds);
        self.blocks.clear();
        self.nodes.clear();
        self.nodes.push(self.tree.root());
        while let Some(node) = self.nodes.pop() {
            let Some(children) = self.tree.children(node) else {
                self.blocks.push(node);
                if self.blocks.len() > MOST_BLOCKS {
                    return false;
                }
                continue;
            };
            for lane in each(bits(Boxes::load(simd, &self.tree.nodes[node as usize]).gap(around).simd_le(reach))) {
                self.nodes.push(children[lane]);
            }
        }
        self.make_room(self.blocks.len() * BLOCK);
        for &block in &self.blocks {
            self.tree.prefetch(block);
        }
        true
    }

    /// Grows the buffers to hold this many candidates.
    #[inline(always)]
    fn make_room(&mut self, slots: usize) {
        if slots > self.slots.len() {
            self.leaves.resize(slots.next_power_of_two() / LANES, 0);
            self.slots.resize(slots.next_power_of_two(), 0);
            self.squares.resize(slots.next_power_of_two(), Lanes::default());
        }
    }

    /// Takes the approached blocks' points within `reach` of the leaf's box. Gives each lane's least square.
    #[inline(always)]
    pub fn gather<S: Simd>(&mut self, simd: S, points: Vectors<S>, bounds: Bounds, reach: f32) -> f32x8<S> {
        self.list_near(simd, bounds, reach);
        let mut least = splat(simd, f32::INFINITY);
        for (&slot, out) in self.slots[..self.found].iter().zip(&mut self.squares) {
            let square = Vectors::splat(simd, self.tree.position(slot as usize)).minus(points).square();
            least = min(least, square);
            out.0 = square.into();
        }
        least
    }

    /// Takes the approached blocks' slots within `reach` of a box, without their squares.
    #[inline(always)]
    pub fn list_near<S: Simd>(&mut self, simd: S, bounds: Bounds, reach: f32) -> &[u32] {
        let around = Boxes::splat(simd, bounds);
        let (tree, leaves, slots) = (self.tree, &mut self.leaves[..], &mut self.slots[..]);
        let (nodes, points) = (&tree.nodes[..], tree.leaves());
        let (mut count, mut listed) = (0, 0);
        for &block in &self.blocks {
            let near = Boxes::load(simd, &nodes[block as usize]).gap(around).simd_le(reach);
            count += list(simd, &mut leaves[count..], block * LANES as u32, bits(near));
        }
        for &leaf in &leaves[..count] {
            let near = around.distance(Vectors::load(simd, &points[leaf as usize])).simd_le(reach);
            listed += list(simd, &mut slots[listed..], leaf * LANES as u32, bits(near));
        }
        self.found = listed;
        &self.slots[..listed]
    }

    /// Takes every leaf with a point within some lane's `reach`, nearer ones first.
    /// After each, `tighten` sees all squares so far and the leaf's least, and gives the reach to go on with.
    /// Says how many leaves were measured.
    #[inline(always)]
    pub fn descend<S: Simd>(
        &mut self,
        simd: S,
        points: Vectors<S>,
        bounds: Bounds,
        mut reach: f32x8<S>,
        mut tighten: impl FnMut(&[Lanes], f32x8<S>) -> f32x8<S>,
    ) -> usize {
        let (tree, around) = (self.tree, Boxes::splat(simd, bounds));
        let mut measured = 0;
        self.found = 0;
        self.pending.push((tree.root(), [0.0; LANES]));
        while let Some((index, gaps)) = self.pending.pop() {
            if !f32x8::load_array(simd, gaps).simd_le(reach).any_true() {
                continue;
            }
            let node = &tree.nodes[index as usize];
            let rough = Boxes::load(simd, node).gap(around);
            let near = bits(rough.simd_le(lanes::greatest(reach)));
            let nearest = near & bits(rough.simd_eq(lanes::least(rough)));
            let children = tree.children(index);
            // Nodes are stacked, so their nearest goes last; leaves are taken at once.
            for group in if children.is_some() { [near ^ nearest, nearest] } else { [nearest, near ^ nearest] } {
                for lane in each(group) {
                    let gaps = Boxes::splat(simd, node.child(lane)).distance(points);
                    if !gaps.simd_le(reach).any_true() {
                        continue;
                    }
                    if let Some(children) = children {
                        self.pending.push((children[lane], gaps.into()));
                        continue;
                    }
                    measured += 1;
                    if let Some(least) = self.take(simd, points, index as usize * LANES + lane, reach) {
                        reach = tighten(&self.squares[..self.found], least);
                    }
                }
            }
        }
        measured
    }

    /// Adds a leaf's points to the candidates, if one is within some lane's `reach`, and then gives each lane's least.
    #[inline(always)]
    pub fn take<S: Simd>(&mut self, simd: S, points: Vectors<S>, leaf: usize, reach: f32x8<S>) -> Option<f32x8<S>> {
        let end = self.found + LANES;
        self.make_room(end);
        list(simd, &mut self.slots[self.found..], (leaf * LANES) as u32, u8::MAX);
        let [x, y, z] = &self.tree.leaves()[leaf];
        let mut least = splat(simd, f32::INFINITY);
        for (lane, out) in self.squares[end - LANES..end].iter_mut().enumerate() {
            let square = Vectors::splat(simd, [x[lane], y[lane], z[lane]]).minus(points).square();
            least = min(least, square);
            out.0 = square.into();
        }
        if !least.simd_le(reach).any_true() {
            return None;
        }
        self.found = end;
        Some(least)
    }

    /// Keeps the candidates that are within some lane's `reach`.
    #[inline(always)]
    pub fn keep<S: Simd>(&mut self, simd: S, reach: f32x8<S>) {
        let (slots, squares) = (&mut self.slots[..self.found], &mut self.squares[..self.found]);
        let mut kept = 0;
        for index in 0..slots.len() {
            let square = squares[index];
            (slots[kept], squares[kept]) = (slots[index], square);
            kept += usize::from(f32x8::load_array(simd, square.0).simd_le(reach).any_true());
        }
        self.found = kept;
    }
}

impl Tree {
    /// Reads a value from each cache line of a node, and of a block's points, so that the waits for memory overlap.
    #[inline(always)]
    pub(super) fn prefetch(&self, node: u32) {
        type CacheLine = [u32; 16];
        let first_values = |lines: &[CacheLine]| lines.iter().fold(0, |any, line| any | line[0]);
        let blocks: &[[CacheLine; 12]] = bytemuck::cast_slice(self.leaves());
        let boxes: &[CacheLine; 3] = bytemuck::must_cast_ref(&self.nodes[node as usize]);
        std::hint::black_box(first_values(boxes) | blocks.get(node as usize).map_or(0, |block| first_values(block)));
    }

    #[inline(always)]
    pub(super) fn block_bounds<S: Simd>(&self, simd: S, block: usize) -> Bounds {
        Boxes::load(simd, &self.nodes[block]).union()
    }
}
