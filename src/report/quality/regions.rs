//! The worst places on the quality map.

use serde::{Deserialize, Serialize};

use super::field::{Field, square};
use crate::named::named_enum;
use crate::report::{Comparison, Direction};

/// A place that scores this much is excellent, and so no region.
const WORTH_A_LOOK: f32 = 4.5;
/// A region takes in the sites around it that score less than this much above its worst.
const ALIKE: f32 = 0.75;
/// The least and the greatest radius, as shares of the reference's size.
const RADII: [f32; 2] = [0.02, 0.15];

named_enum! {
    /// What is most wrong in a region.
    #[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
    pub enum Cause {
        Color = "color",
        Shape = "shape",
        MissingPoints = "missing points",
        StrayPoints = "stray points",
        Reflectance = "reflectance",
    }
}

/// A ball in which quality is low.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Region {
    /// `Forward` if the reference's points show it, and `Backward` if the distorted cloud's do.
    pub direction: Direction,
    /// A point of that cloud, in the file's coordinates.
    pub center: [f64; 3],
    pub radius: f64,
    /// The local score.
    pub value: f64,
    pub cause: Cause,
}

impl Comparison {
    /// Up to `count` regions of the quality map that do not overlap, worst first.
    pub fn regions(&self, count: usize) -> Vec<Region> {
        if let Some(coarse) = &self.on_screen {
            return coarse.regions(count);
        }
        let mut seeds: Vec<(f32, Direction, usize)> = Vec::new();
        for (direction, field) in Direction::ALL.into_iter().zip(self.fields()) {
            let scores =
                (0..field.scores.len()).filter_map(|site| Some((field.seed(direction, site)?, direction, site)));
            seeds.extend(scores.filter(|(score, ..)| *score < WORTH_A_LOOK));
        }
        seeds.sort_by(|a, b| a.0.total_cmp(&b.0));

        let (mut regions, mut balls) = (Vec::new(), Vec::<([f32; 3], f32)>::new());
        for (score, direction, site) in seeds {
            if regions.len() == count {
                break;
            }
            let (field, [cloud, _]) = (&self.fields()[direction as usize], self.pair.clouds(direction));
            let [least, most] = RADII.map(|share| share * self.pair.reference.cloud.shape.size());
            let stray = field.layout.far_in(site).first().filter(|_| direction == Direction::Backward);
            let start = stray.map_or(field.layout.centers[site], |&slot| cloud.shape.tree.position(slot as usize));
            let is_taken =
                |at, reach: f32| balls.iter().any(|&(center, radius)| square(center, at).sqrt() < radius + reach);
            if is_taken(start, least) {
                continue;
            }
            let (center, radius, cause) = match stray {
                Some(_) if field.causes[site] != Cause::Shape || field.scores[site] > 2.0 => {
                    (start, least, Cause::StrayPoints)
                }
                _ => {
                    let (middle, radius) = field.ball_around(site, most);
                    let center = cloud.shape.tree.position(field.layout.cuts.slots(middle).start);
                    (center, radius.max(least), field.causes[site])
                }
            };
            if is_taken(center, 0.0) {
                continue;
            }
            balls.push((center, radius));
            let center = [0, 1, 2].map(|axis| cloud.origin[axis] + f64::from(center[axis]));
            regions.push(Region { direction, center, radius: radius.into(), value: score.into(), cause });
        }
        regions
    }
}

impl Field {
    /// A site's score, if a region may start there. Missing points are shown on the reference, and all else on the
    /// distorted cloud.
    fn seed(&self, direction: Direction, site: usize) -> Option<f32> {
        let is_missing = self.causes[site] == Cause::MissingPoints;
        match direction {
            Direction::Forward => is_missing.then_some(self.scores[site]),
            // One stray point matters less than a ruined stretch of surface.
            Direction::Backward if !self.layout.far_in(site).is_empty() => Some(self.scores[site].min(1.4)),
            Direction::Backward => (!is_missing).then_some(self.scores[site]),
        }
    }

    /// The middle site and the radius of the like sites that connect to `seed`.
    fn ball_around(&self, seed: usize, most: f32) -> (usize, f32) {
        let centers = &self.layout.centers;
        let (mut members, mut seen, mut next) = (vec![seed], vec![false; centers.len()], 0);
        seen[seed] = true;
        while let Some(&site) = members.get(next) {
            for other in self.layout.near[site].map(|other| other as usize) {
                let is_near = square(centers[other], centers[seed]).sqrt() < 2.0 * most;
                if !std::mem::replace(&mut seen[other], true)
                    && is_near
                    && self.scores[other] < self.scores[seed] + ALIKE
                {
                    members.push(other);
                }
            }
            next += 1;
        }
        let count = members.len() as f32;
        let mean = [0, 1, 2].map(|axis| members.iter().map(|&site| centers[site][axis] / count).sum());
        let from_mean = |site: usize| square(centers[site], mean);
        let middle = members.iter().copied().min_by(|&a, &b| from_mean(a).total_cmp(&from_mean(b))).unwrap_or(seed);
        let radius = members.iter().map(|&site| square(centers[site], centers[middle])).fold(0.0, f32::max).sqrt();
        (middle, radius.min(most))
    }
}
