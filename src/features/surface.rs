//! Each point's plane, roughness and mean curvature, fitted to its neighbors eight points at a time.

mod fit;

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd_macros::simd;
use serde::{Deserialize, Serialize};

use super::shape::Shape;
use crate::search::lanes::{in_lanes, only, part, splat};
use crate::search::neighbors::Neighbors;
use crate::search::{LANES, Leaf};
use fit::Plane;

/// Blocks fitted in one piece of work.
const PIECE: usize = 256;

/// The fits of one piece of a cloud, in slot order. Where a point has too few neighbors, all is zero.
#[derive(Serialize, Deserialize)]
pub struct Piece {
    /// For each leaf: curvatures, then roughnesses, in the file's units.
    #[serde(with = "crate::packed")]
    shapes: Vec<[[f32; LANES]; 2]>,
    /// For each leaf, if they were asked for: unit normals of either sign.
    #[serde(with = "crate::packed")]
    normals: Vec<Leaf>,
}

/// The fits of a whole cloud.
#[derive(Default, Serialize, Deserialize)]
pub struct Surface(pub Vec<Piece>);

impl Surface {
    /// A leaf's curvatures and roughnesses.
    #[inline(always)]
    pub fn leaf(&self, leaf: usize) -> &[[f32; LANES]; 2] {
        &self.0[leaf / (PIECE * LANES)].shapes[leaf % (PIECE * LANES)]
    }

    #[inline(always)]
    pub fn normals(&self, leaf: usize) -> &Leaf {
        &self.0[leaf / (PIECE * LANES)].normals[leaf % (PIECE * LANES)]
    }
}

pub fn pieces(shape: &Shape) -> usize {
    shape.tree.blocks().div_ceil(PIECE)
}

/// Curvatures and roughnesses, and normals if asked.
pub fn fit(shape: &Shape, piece: usize, with_normals: bool) -> Piece {
    fit_piece(shape, piece, Wanted { shapes: true, normals: with_normals })
}

/// Normals alone, which is quicker.
pub fn fit_normals(shape: &Shape, piece: usize) -> Piece {
    fit_piece(shape, piece, Wanted { shapes: false, normals: true })
}

/// Which parts of a [`Piece`] to fill.
#[derive(Clone, Copy)]
struct Wanted {
    shapes: bool,
    normals: bool,
}

fn fit_piece(shape: &Shape, piece: usize, wanted: Wanted) -> Piece {
    let leaves = shape.tree.block_leaves(piece * PIECE..(piece + 1) * PIECE);
    in_lanes!(simd => fit_leaves(simd, shape, leaves, wanted))
}

#[simd]
fn fit_leaves<S: Simd>(simd: S, shape: &Shape, leaves: Range<usize>, wanted: Wanted) -> Piece {
    let mut piece = Piece {
        shapes: Vec::with_capacity(if wanted.shapes { leaves.len() } else { 0 }),
        normals: Vec::with_capacity(if wanted.normals { leaves.len() } else { 0 }),
    };
    let mut neighbors = Neighbors::new(&shape.tree, shape.radius);
    let mut rows = Vec::new();
    for leaf in leaves {
        let found = neighbors.search(simd, leaf);
        // In units of the radius, fourth powers neither overflow nor vanish.
        let scale = only(found.reach.simd_gt(0.0), splat(simd, 1.0) / found.reach.sqrt());
        let (mut shapes, mut normals) = ([[0.0; LANES]; 2], Leaf::default());
        // A register's worth of lanes at a time. More would not leave room for the sums.
        for first in (0..LANES).step_by(S::f32s::LEN) {
            let (count, scale) = (part(found.count, first), part(scale, first));
            let offsets = neighbors.members.offsets(found.points, first, scale, &mut rows);
            let plane = Plane::<S>::fit(offsets, count);
            if wanted.shapes {
                store(&mut shapes[0], first, plane.curvature(offsets) * scale);
                store(&mut shapes[1], first, plane.height(scale));
            }
            let normal = plane.normal();
            store(&mut normals[0], first, normal.x);
            store(&mut normals[1], first, normal.y);
            store(&mut normals[2], first, normal.z);
        }
        if wanted.shapes {
            piece.shapes.push(shapes);
        }
        if wanted.normals {
            piece.normals.push(normals);
        }
    }
    piece
}

#[inline(always)]
fn store<S: Simd>(lanes: &mut [f32; LANES], first: usize, values: impl SimdBase<S, Element = f32>) {
    lanes[first..][..values.as_slice().len()].copy_from_slice(values.as_slice());
}

#[cfg(test)]
mod tests;
