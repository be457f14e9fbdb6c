//! The sums behind inspection: worst regions, histograms and a picked point's match.

use serde::Serialize;

use super::Vector;
use crate::named::named_enum;
use crate::report::{self, Cause, Direction};

named_enum! {
    /// One cloud of a pair.
    #[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
    pub enum Side {
        Reference = "reference",
        Distorted = "distorted",
    }
}

impl From<Side> for Direction {
    /// The direction whose maps run over that cloud.
    fn from(side: Side) -> Self {
        match side {
            Side::Reference => Self::Forward,
            Side::Distorted => Self::Backward,
        }
    }
}

/// A place that is worth a look.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Region {
    /// The cloud that shows it.
    pub side: Side,
    /// The map's value there.
    pub value: f32,
    /// Its center, in the file's coordinates.
    pub center: [f64; 3],
    pub radius: f64,
    /// What is most wrong there. Only the quality map tells.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cause: Option<Cause>,
}

impl From<report::Region> for Region {
    fn from(region: report::Region) -> Self {
        let side = if region.direction == Direction::Forward { Side::Reference } else { Side::Distorted };
        let report::Region { center, radius, cause, .. } = region;
        Self { side, value: region.value as f32, center, radius, cause: Some(cause) }
    }
}

/// Locates each damaged patch from some of its points, given with their patch's number, or at its stray if it has one.
pub fn regions(
    side: Side,
    values: &[f32],
    points: impl Iterator<Item = (Vector, u32)>,
    strays: &[Option<Vector>],
) -> Vec<Region> {
    let mut moments = vec![(0.0, Vector::zeros(), 0.0); values.len()];
    for (point, patch) in points {
        // Welford's update, because plain sums of squares cancel far from zero.
        if let Some((count, mean, spread)) = moments.get_mut(patch as usize) {
            let offset = point - *mean;
            *count += 1.0;
            *mean += offset / *count;
            *spread += offset.dot(&(point - *mean));
        }
    }
    let region = |(patch, (count, mean, spread)): (usize, (f64, Vector, f64))| {
        let (center, radius) = match strays.get(patch) {
            Some(&Some(stray)) => (stray, 0.0),
            // The radius of a disk as large as the patch.
            _ if count > 0.0 => (mean, f64::sqrt(2.0 * spread / count)),
            _ => return None,
        };
        Some(Region { side, value: values[patch], center: center.into(), radius, cause: None })
    };
    moments.into_iter().enumerate().filter_map(region).filter(|region| region.value > 0.0).collect()
}

/// The worst regions, worst first, without those that lie beside a worse one. None is smaller than `least_radius`.
pub fn worst(mut regions: Vec<Region>, count: usize, least_radius: f64) -> Vec<Region> {
    let mut chosen = Vec::new();
    while chosen.len() < count {
        let Some(&region) = regions.iter().max_by(|a, b| a.value.total_cmp(&b.value)) else { break };
        let radius = region.radius.max(least_radius);
        // The smaller radius counts: a patch that one stray point has stretched must not hide all others.
        regions.retain(|other| {
            let reach = 3.0 * radius.min(other.radius.max(least_radius));
            Vector::from(other.center).metric_distance(&Vector::from(region.center)) > reach
        });
        chosen.push(Region { radius, ..region });
    }
    chosen
}

/// Counts of each cloud's values, in equal bins.
#[derive(Debug, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Counts {
    /// The bottom of the first bin.
    pub min: f32,
    /// The top of the last bin.
    pub max: f32,
    /// The reference's counts.
    pub reference: Vec<u32>,
    /// The distorted cloud's counts.
    pub distorted: Vec<u32>,
}

impl Counts {
    /// The bins cover every value, from `min` to at least `top`.
    pub fn new(reference: &[f32], distorted: &[f32], bins: usize, [min, top]: [f32; 2]) -> Self {
        let bins = bins.clamp(1, 4096);
        let max = reference.iter().chain(distorted).copied().fold(top, f32::max);
        let count = |values: &[f32]| {
            let mut counts = vec![0; bins];
            for value in values {
                counts[(((value - min) / (max - min) * bins as f32) as usize).min(bins - 1)] += 1;
            }
            counts
        };
        Self { min, max, reference: count(reference), distorted: count(distorted) }
    }
}

/// A cloud's nearest point to some place.
#[derive(Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct NearestPoint {
    pub index: usize,
    pub distance: f64,
}

/// For one query a scan is quicker than building an index.
pub fn nearest(points: impl Iterator<Item = Vector>, to: Vector) -> Option<NearestPoint> {
    let squared = points.map(|point| (point - to).norm_squared()).enumerate();
    squared.min_by(|a, b| a.1.total_cmp(&b.1)).map(|(index, squared)| NearestPoint { index, distance: squared.sqrt() })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn regions_are_ranked_and_apart_even_far_from_zero() {
        // Patches two units long, in a row. The second lies beside the worse first, and the last is unharmed.
        let places = [0.0, 2.0, 20.0, 40.0];
        let points = (0..8).map(|i| (Vector::new(1e9 + places[i / 2] + (i % 2 * 2) as f64, 0.0, 0.0), i as u32 / 2));
        let (side, values) = (Side::Distorted, [5.0, 4.0, 9.0, 0.0]);
        let found = worst(regions(side, &values, points.clone(), &[]), 8, 0.1);
        let region =
            |value, x: f64| Region { side, value, center: [1e9 + x, 0.0, 0.0], radius: 2f64.sqrt(), cause: None };
        assert_eq!(found, [region(9.0, 21.0), region(5.0, 1.0)]);

        let stray = [1e9, 70.0, 0.0];
        let found = worst(regions(side, &values, points, &[None, None, Some(stray.into())]), 1, 0.1);
        assert_eq!(found, [Region { center: stray, radius: 0.1, ..region(9.0, 0.0) }]);
    }

    #[test]
    fn a_histogram_counts_every_value() {
        let counts = Counts::new(&[0.0, 1.0, 8.0], &[3.9], 4, [0.0, 2.0]);
        assert_eq!(counts, Counts { min: 0.0, max: 8.0, reference: vec![2, 0, 0, 1], distorted: vec![0, 1, 0, 0] });
        assert_eq!(Counts::new(&[1.0, 2.5, 5.0], &[], 4, [1.0, 5.0]).reference, [1, 1, 0, 1]);
    }
}
