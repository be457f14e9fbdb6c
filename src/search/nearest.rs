//! The k nearest points to one position.

use fearless_simd::{f32x8, prelude::*};
use fearless_simd_macros::simd;

use super::lanes::{self, Boxes, Vectors, bits, each, in_lanes, list, min, splat};
use super::{BLOCK, LANES, Tree, scramble};

/// A search that visits more nodes than this is far from the cloud.
const LONG_SEARCH: usize = 64;

/// A point found. Orders by distance.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Found(u64);

impl Found {
    pub fn slot(self) -> usize {
        self.0 as u32 as usize
    }

    pub fn square(self) -> f32 {
        f32::from_bits((self.0 >> 32) as u32)
    }
}

/// A ball that an earlier search found to hold none of a block's points.
#[derive(Clone, Copy, Default)]
struct EmptyBall {
    center: [f32; 3],
    radius: f32,
}

impl EmptyBall {
    /// Whether another ball lies inside, with room to spare for rounding.
    #[inline(always)]
    fn holds(self, center: [f32; 3], radius: f32) -> bool {
        let room = self.radius * (1.0 - 8.0 * f32::EPSILON) - radius;
        room > 0.0 && room * room > square(self.center, center) + f32::MIN_POSITIVE
    }
}

#[inline(always)]
fn square([a, b, c]: [f32; 3], [x, y, z]: [f32; 3]) -> f32 {
    (a - x) * (a - x) + (b - y) * (b - y) + (c - z) * (c - z)
}

/// Finds the `count` nearest points, or all if there are fewer. The lower position wins a tie.
pub struct Nearest<'a> {
    tree: &'a Tree,
    count: usize,
    /// Points whose scrambled slot is above this are passed over.
    cutoff: u32,
    /// The last search's squared radius, from which the next one starts.
    reach: f32,
    /// How many nodes the last search visited.
    visited: usize,
    /// One for each block, once a search has visited very many.
    empty: Vec<EmptyBall>,
    pending: Vec<(u32, f32)>,
    found: Vec<Found>,
}

impl<'a> Nearest<'a> {
    pub fn new(tree: &'a Tree, count: usize) -> Self {
        Self {
            tree,
            count,
            cutoff: u32::MAX,
            reach: f32::MAX,
            visited: 0,
            empty: Vec::new(),
            pending: Vec::new(),
            found: Vec::new(),
        }
    }

    /// Searches a fixed random share of the points.
    pub fn thinned(self, share: f32) -> Self {
        Self { cutoff: (share * u32::MAX as f32) as u32, ..self }
    }

    /// The nearest points, in no order.
    pub fn search(&mut self, position: [f32; 3]) -> &[Found] {
        if self.visited > LONG_SEARCH + self.tree.blocks() / 16 {
            self.empty.resize(self.tree.blocks(), EmptyBall::default());
        }
        // From afar, a radius a little too large holds much of the cloud.
        let limit = if self.visited > LONG_SEARCH { self.enough(position) } else { f32::MAX };
        for reach in [self.reach * 1.3, self.reach * 3.0, limit] {
            in_lanes!(simd => collect(simd, self, position, reach.min(limit)));
            if self.found.len() >= self.count {
                self.reach = self.trim();
                break;
            }
        }
        &self.found
    }

    /// A squared radius that surely holds enough points: all of the last search's.
    fn enough(&self, position: [f32; 3]) -> f32 {
        if self.found.len() < self.count {
            return f32::MAX;
        }
        let squares = self.found.iter().map(|found| square(self.tree.position(found.slot()), position));
        squares.fold(0.0, f32::max).next_up().min(f32::MAX)
    }

    /// Keeps the nearest `count`, and gives the last one's squared distance.
    fn trim(&mut self) -> f32 {
        let reach = self.found.select_nth_unstable(self.count - 1).1.square();
        let tied = |found: &Found| found.square() == reach;
        let end = self.count + gather_at_front(&mut self.found[self.count..], tied);
        if end > self.count {
            let start = gather_at_front(&mut self.found[..self.count], |found| !tied(found));
            let position = |found: &Found| self.tree.position(found.slot());
            self.found[start..end].sort_unstable_by(|a, b| position(a).partial_cmp(&position(b)).unwrap());
        }
        self.found.truncate(self.count);
        reach
    }
}

fn gather_at_front(all: &mut [Found], wanted: impl Fn(&Found) -> bool) -> usize {
    let mut count = 0;
    for index in 0..all.len() {
        let keep = wanted(&all[index]);
        all.swap(count, index);
        count += usize::from(keep);
    }
    count
}

/// Collects the points within `reach`, and draws it in whenever they grow many.
#[simd]
fn collect<S: Simd>(simd: S, nearest: &mut Nearest, position: [f32; 3], mut reach: f32) {
    let (tree, point) = (nearest.tree, Vectors::splat(simd, position));
    let (mut slots, mut block_squares) = ([0; BLOCK], [[0.0; LANES]; LANES]);
    nearest.found.clear();
    nearest.visited = 0;
    nearest.pending.push((tree.root(), 0.0));
    while let Some((node, gap)) = nearest.pending.pop() {
        if gap > reach {
            continue;
        }
        nearest.visited += 1;
        let gaps = Boxes::load(simd, &tree.nodes[node as usize]).distance(point);
        let near = bits(gaps.simd_le(reach));
        if let Some(children) = tree.children(node) {
            // The nearest child is stacked last, so that it draws the reach in first.
            let closest = near & bits(gaps.simd_eq(lanes::least(gaps)));
            for group in [near ^ closest, closest] {
                for lane in each(group.reverse_bits()).map(|lane| LANES - 1 - lane) {
                    let empty = nearest.empty.get(children[lane] as usize);
                    if !empty.is_some_and(|empty| empty.holds(position, reach.sqrt())) {
                        nearest.pending.push((children[lane], gaps[lane]));
                        if nearest.count > BLOCK {
                            tree.prefetch(children[lane]);
                        }
                    }
                }
            }
            continue;
        }
        // From the center of a hollow shape every box is within reach, but hardly a point.
        if let Some(empty) = nearest.empty.get_mut(node as usize) {
            let least = least_in_block(simd, tree, node as usize, point).reduce_min();
            *empty = EmptyBall { center: position, radius: least.sqrt() };
            if least > reach {
                continue;
            }
        }
        let mut count = 0;
        for leaf in each(near).map(|lane| node as usize * LANES + lane) {
            let squares = Vectors::load(simd, &tree.leaves()[leaf]).minus(point).square();
            block_squares[leaf % LANES] = squares.into();
            count += list(simd, &mut slots[count..], (leaf * LANES) as u32, bits(squares.simd_le(reach)));
        }
        let square = |slot: u32| block_squares.as_flattened()[slot as usize % BLOCK];
        let found = |&slot: &u32| Found(u64::from(square(slot).to_bits()) << 32 | u64::from(slot));
        match nearest.cutoff {
            u32::MAX => nearest.found.extend(slots[..count].iter().map(found)),
            cutoff => nearest.found.extend(slots[..count].iter().filter(|&&slot| scramble(slot) <= cutoff).map(found)),
        }
        if nearest.found.len() >= nearest.count * 2 + 32 {
            let last = nearest.trim();
            // From very far, a whole cloud can round to one distance. Then only nearer points are worth a look.
            reach = if last < reach { last } else { last.next_down() };
        }
    }
}

#[inline(always)]
fn least_in_block<S: Simd>(simd: S, tree: &Tree, block: usize, point: Vectors<S>) -> f32x8<S> {
    let mut least = splat(simd, f32::INFINITY);
    for leaf in &tree.leaves()[block * LANES..][..LANES] {
        least = min(least, Vectors::load(simd, leaf).minus(point).square());
    }
    least
}
