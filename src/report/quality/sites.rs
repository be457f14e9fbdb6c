//! Sites: compact runs of a cloud's points, each with the errors that were found there in both directions.

use std::ops::Range;

use fearless_simd::prelude::*;

use crate::features::cells;
use crate::features::color::Look;
use crate::features::distances::{self, Distances};
use crate::features::{Direction, Scale};
use crate::report::pair::Pair;
use crate::search::lanes::{each, in_lanes, load, mask, min, only, splat};
use crate::search::matches::Reader;
use crate::search::{BLOCK, LANES};

/// A site grows from a leaf toward a block until a cloud has no more of them than this.
const MOST_SITES: usize = 10_000;
/// A point that is this many radii from its match is as bad as it can be.
pub const FAR: f32 = 4.0;

/// Sums over some points.
#[derive(Clone, Copy, Default)]
pub struct Errors {
    pub count: f32,
    pub distances: Distances,
    /// The differences of the cells that the points lie in, by scale and channel.
    pub cells: [[f32; 3]; 3],
}

impl Errors {
    /// With these differences of cells, counted `weight` times.
    #[inline(always)]
    fn with_cells(mut self, cells: &[[f32; 3]; 3], weight: f32) -> Self {
        for (sum, difference) in self.cells.as_flattened_mut().iter_mut().zip(cells.as_flattened()) {
            *sum = weight * difference;
        }
        self
    }

    /// Adds `other`, counted `weight` times.
    #[inline(always)]
    pub fn add(&mut self, other: &Self, weight: f32) {
        self.count += weight * other.count;
        self.distances = Distances::from_fn(|of| self.distances.get(of) + weight * other.distances.get(of));
        for (sum, value) in self.cells.as_flattened_mut().iter_mut().zip(other.cells.as_flattened()) {
            *sum += weight * value;
        }
    }

    /// The same errors for one point. Of no points, they are zero.
    pub fn mean(&self) -> Self {
        let mut mean = Self::default();
        mean.add(self, 1.0 / self.count.max(1.0));
        mean
    }
}

/// How a cloud's slots are cut into sites.
#[derive(Clone, Copy)]
pub struct Cuts {
    points: usize,
    /// A site has two to this power of points.
    power: u32,
}

impl Cuts {
    pub fn new(points: usize) -> Self {
        Self { points, power: (points / MOST_SITES).next_power_of_two().clamp(LANES, BLOCK).ilog2() }
    }

    pub fn sites(self) -> usize {
        self.points.div_ceil(1 << self.power)
    }

    pub fn site(self, slot: usize) -> usize {
        slot >> self.power
    }

    pub fn slots(self, site: usize) -> Range<usize> {
        site << self.power..((site + 1) << self.power).min(self.points)
    }
}

/// One direction's errors, by site.
pub struct Gathered {
    /// At the sites of the points that look for matches.
    pub own: Vec<Errors>,
    /// At the sites of their matches, in the other cloud.
    pub sent: Vec<Errors>,
    /// The slots that are [`FAR`] from their matches, in rising order.
    pub far: Vec<u32>,
}

/// `looks` is `None` where color and reflectance are not judged.
pub fn gather(pair: &Pair, direction: Direction, looks: Option<[Look; 2]>) -> Gathered {
    let matched = pair.matched(direction);
    let tree = &matched.from.0.tree;
    let (own, other) = (Cuts::new(tree.points()), Cuts::new(matched.to.0.tree.points()));
    let empty = |cuts: Cuts| vec![Errors::default(); cuts.sites()];
    let mut found = Gathered { own: empty(own), sent: empty(other), far: Vec::new() };
    for (piece, matches) in matched.matches.iter().enumerate() {
        let mut cells_by_leaf = Vec::new();
        let mut reader = Reader(matches);
        for patch in distances::piece_patches(tree, piece) {
            let Some(looks) = looks else { break };
            let leaves = cells::leaves(tree, patch, direction.order(looks), &mut reader);
            cells_by_leaf.extend(differences(&leaves));
        }
        let mut cells_by_leaf = cells_by_leaf.into_iter();
        matched.each_leaf(piece, |leaf, distances, nearest| {
            let (cells, first) = (cells_by_leaf.next().unwrap_or_default(), leaf * LANES);
            let filled = tree.filled(leaf);
            let far = each(filled & lanes_where(|lane| distances.geometry[lane] > FAR));
            found.far.extend(far.map(|lane| (first + lane) as u32));
            let whole = sum(distances, filled);
            found.own[own.site(first)].add(&whole.with_cells(&cells, whole.count), 1.0);

            let mut left = filled;
            while let Some(lane) = each(left).next() {
                let target = other.site(nearest[lane]);
                let lanes = left & lanes_where(|lane| other.site(nearest[lane]) == target);
                let part = sum(distances, lanes);
                // Each point takes its share of the cells' differences, so that they do not spill over a fault's edge.
                let share = (part.distances.color + 0.01 * part.count) / (whole.distances.color / whole.count + 0.01);
                found.sent[target].add(&part.with_cells(&cells, share), 1.0);
                left &= !lanes;
            }
        });
    }
    found
}

/// For each leaf of a patch, the differences of the three cells that it lies in.
fn differences(leaves: &[cells::Cell]) -> Vec<[[f32; 3]; 3]> {
    let mut by_leaf = vec![[[0.0; 3]; 3]; leaves.len()];
    for scale in Scale::ALL {
        for (range, cell) in cells::cells(leaves, scale) {
            let differences = cell.differences();
            by_leaf[range].iter_mut().for_each(|leaf| leaf[scale as usize] = differences);
        }
    }
    by_leaf
}

/// A bit for each lane that passes the test.
#[inline(always)]
fn lanes_where(passes: impl Fn(usize) -> bool) -> u8 {
    (0..LANES).fold(0, |lanes, lane| lanes | u8::from(passes(lane)) << lane)
}

/// The count and the distances of some lanes.
#[inline(always)]
fn sum(distances: &Distances<[f32; LANES]>, lanes: u8) -> Errors {
    in_lanes!(simd => {
        let (chosen, Distances { color, curvature, roughness, geometry }) = (mask(simd, lanes), distances);
        let distances = Distances {
            color: only(chosen, load(simd, color)).reduce_sum(),
            curvature: only(chosen, load(simd, curvature)).reduce_sum(),
            roughness: only(chosen, load(simd, roughness)).reduce_sum(),
            geometry: only(chosen, min(load(simd, geometry), splat(simd, FAR))).reduce_sum(),
        };
        Errors { count: lanes.count_ones() as f32, distances, ..Errors::default() }
    })
}
