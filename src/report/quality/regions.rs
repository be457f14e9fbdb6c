//! The worst places on the quality map.

use serde::{Deserialize, Serialize};

use super::field::{Field, square};
use crate::named::named_enum;
use crate::report::{Comparison, Direction};
use crate::sorting::sorted;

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
        let fields = Direction::ALL.map(|direction| self.field(direction));
        let mut seeds: Vec<(f32, Direction, usize)> = Vec::new();
        for (direction, field) in Direction::ALL.into_iter().zip(fields) {
            let scores =
                (0..field.scores.len()).filter_map(|site| Some((field.seed(direction, site)?, direction, site)));
            seeds.extend(scores.filter(|(score, ..)| *score < WORTH_A_LOOK));
        }
        // Floats that are not negative sort as their bits do.
        let seeds = sorted(seeds.into_iter().map(|(score, direction, site)| (score.to_bits(), direction, site)));

        let mut found: Vec<(Ball, Region)> = Vec::new();
        let mut taken = fields.map(|field| vec![false; field.scores.len()]);
        for (bits, direction, site) in seeds {
            if found.len() == count {
                break;
            }
            let taken = &mut taken[direction as usize];
            if taken[site] {
                continue;
            }
            let (ball, cause) = self.ball_at(direction, site, taken);
            if found.iter().any(|(other, _)| other.overlaps(ball)) {
                continue;
            }
            let origin = self.pair.reference.cloud.origin;
            let center = [0, 1, 2].map(|axis| origin[axis] + f64::from(ball.center[axis]));
            found.push((
                ball,
                Region { direction, center, radius: ball.radius.into(), value: f32::from_bits(bits).into(), cause },
            ));
        }
        found.into_iter().map(|(_, region)| region).collect()
    }

    /// The ball around a site's stray point, or else around the sites like it, which it marks as `taken`.
    fn ball_at(&self, direction: Direction, site: usize, taken: &mut [bool]) -> (Ball, Cause) {
        let (field, tree) = (self.field(direction), &self.pair.clouds(direction)[0].shape.tree);
        let [least, most] = RADII.map(|share| share * self.pair.reference.cloud.shape.size());
        let is_misshapen = field.causes[site] == Cause::Shape && field.scores[site] <= 2.0;
        if let (Direction::Backward, [stray, ..], false) = (direction, field.layout.far_in(site), is_misshapen) {
            return (Ball { center: tree.position(*stray as usize), radius: least }, Cause::StrayPoints);
        }
        let (middle, radius) = field.spread_from(site, most, taken);
        let center = tree.position(field.layout.cuts.slots(middle).start);
        (Ball { center, radius: radius.clamp(least, most) }, field.causes[site])
    }
}

#[derive(Clone, Copy)]
struct Ball {
    center: [f32; 3],
    radius: f32,
}

impl Ball {
    /// Balls that only graze each other still show different places.
    fn overlaps(self, other: Self) -> bool {
        square(self.center, other.center).sqrt() < 0.75 * (self.radius + other.radius)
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
    fn spread_from(&self, seed: usize, most: f32, taken: &mut [bool]) -> (usize, f32) {
        let centers = &self.layout.centers;
        let belongs = |site: usize| {
            self.scores[site] < self.scores[seed] + ALIKE && square(centers[site], centers[seed]).sqrt() < 2.0 * most
        };
        let (mut members, mut next) = (vec![seed], 0);
        taken[seed] = true;
        while let Some(&site) = members.get(next) {
            for other in self.layout.near[site].map(|other| other as usize) {
                if !taken[other] && belongs(other) {
                    taken[other] = true;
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
        (middle, radius)
    }
}
