//! A score at each site of one cloud, smoothed, and spread over the points between the sites.

use super::Cause;
use super::sites::Cuts;
use crate::parallel;
use crate::search::nearest::Nearest;
use crate::search::{LANES, Tree};

/// How many sites, itself among them, count as near a site.
const NEAR: usize = 12;
/// Sites in one piece of work.
const PIECE: usize = 512;

/// Where a cloud's sites lie.
pub struct Layout {
    pub cuts: Cuts,
    pub centers: Vec<[f32; 3]>,
    /// Each site's nearest, nearer ones first. In a tiny cloud some repeat.
    pub near: Vec<[u32; NEAR]>,
    /// The slots that are far from the other cloud, in rising order.
    pub far: Vec<u32>,
}

pub struct Field {
    pub layout: Layout,
    pub scores: Vec<f32>,
    pub causes: Vec<Cause>,
}

impl Layout {
    pub fn new(tree: &Tree, far: Vec<u32>) -> Self {
        let cuts = Cuts::new(tree.points());
        let centers: Vec<[f32; 3]> = (0..cuts.sites()).map(|site| center(tree, cuts, site, &far)).collect();
        let (centers_tree, sites) = Tree::new(centers.iter().copied().zip(0..));
        let near = parallel::map(centers.chunks(PIECE), |centers| {
            let mut search = Nearest::new(&centers_tree, NEAR);
            let near_one = |&center| {
                let mut found = search.search(center).to_vec();
                found.sort_unstable();
                std::array::from_fn(|rank| sites[found[rank.min(found.len() - 1)].slot()])
            };
            centers.iter().map(near_one).collect::<Vec<[u32; NEAR]>>()
        });
        Self { cuts, centers, near: near.concat(), far }
    }

    /// A site's slots that are far from the other cloud.
    pub fn far_in(&self, site: usize) -> &[u32] {
        within(&self.far, self.cuts, site)
    }

    /// Evens out the scores' speckle. A median does that without blurring a fault's edge.
    pub fn smooth(&self, scores: &[f32]) -> Vec<f32> {
        let median = |(near, &own): (&[u32; NEAR], &f32)| {
            let mut values = near.map(|site| scores[site as usize]);
            values.sort_unstable_by_key(|value| value.to_bits());
            let median = (values[NEAR / 2 - 1] + values[NEAR / 2]) / 2.0;
            // A small ruined spot, or the rim of a hole, is no speckle.
            if own < 2.0 && own < median - 2.0 { own } else { median }
        };
        let medians: Vec<f32> = self.near.iter().zip(scores).map(median).collect();
        let mean_of_like = |(near, &own): (&[u32; NEAR], &f32)| {
            let like = near.iter().map(|&site| medians[site as usize]).filter(|other| (other - own).abs() < 1.0);
            let (sum, count) = like.fold((own, 1.0), |(sum, count), score| (sum + score, count + 1.0));
            sum / count
        };
        self.near.iter().zip(&medians).map(mean_of_like).collect()
    }
}

fn within(slots: &[u32], cuts: Cuts, site: usize) -> &[u32] {
    let first_of = |site: usize| slots.partition_point(|&slot| cuts.site(slot as usize) < site);
    &slots[first_of(site)..first_of(site + 1)]
}

/// The mean of a site's points, leaving a few strays aside.
fn center(tree: &Tree, cuts: Cuts, site: usize, far: &[u32]) -> [f32; 3] {
    let (slots, far) = (cuts.slots(site), within(far, cuts, site));
    let strays = if 2 * far.len() < slots.len() { far } else { &[] };
    let mut sum = [0.0; 3];
    for slot in slots.clone().filter(|&slot| !strays.contains(&(slot as u32))) {
        let position = tree.position(slot);
        sum = [0, 1, 2].map(|axis| sum[axis] + position[axis]);
    }
    sum.map(|sum| sum / (slots.len() - strays.len()) as f32)
}

pub fn square(a: [f32; 3], b: [f32; 3]) -> f32 {
    (a[0] - b[0]).powi(2) + (a[1] - b[1]).powi(2) + (a[2] - b[2]).powi(2)
}

impl Field {
    /// Each slot's score.
    pub fn by_slot(&self, tree: &Tree) -> Vec<f32> {
        let cuts = self.layout.cuts;
        let mut leaves = vec![[0.0; LANES]; tree.points().div_ceil(LANES)];
        parallel::map(leaves.chunks_mut(PIECE).enumerate(), |(piece, leaves)| {
            for (leaf, scores) in (piece * PIECE..).zip(leaves) {
                *scores = self.between_sites(cuts.site(leaf * LANES), &tree.leaves()[leaf]);
            }
        });
        let mut scores = leaves.into_flattened();
        scores.truncate(tree.points());
        self.layout.far.iter().for_each(|&slot| scores[slot as usize] = 1.0);
        scores
    }

    /// A mean of the near sites' scores, whose weights fall to zero before the sites that are not near.
    fn between_sites(&self, site: usize, [x, y, z]: &[[f32; LANES]; 3]) -> [f32; LANES] {
        let Layout { centers, near, .. } = &self.layout;
        let reach = 0.6 * square(centers[site], centers[near[site][NEAR - 1] as usize]);
        let scale = 1.0 / reach.max(f32::MIN_POSITIVE);
        // A point beyond the reach of all keeps its own site's score.
        let (mut sums, mut weights) = ([1e-4 * self.scores[site]; LANES], [1e-4; LANES]);
        for other in near[site].map(|other| other as usize) {
            for lane in 0..LANES {
                let closeness = 1.0 - square([x[lane], y[lane], z[lane]], centers[other]) * scale;
                let weight = if closeness > 0.0 { closeness * closeness * closeness } else { 0.0 };
                sums[lane] += weight * self.scores[other];
                weights[lane] += weight;
            }
        }
        std::array::from_fn(|lane| (sums[lane] / weights[lane]).clamp(1.0, 5.0))
    }
}
