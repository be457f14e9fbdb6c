//! The sums behind inspection: worst regions, histograms and a picked point's match.

use serde::{Deserialize, Serialize};

use super::Vector;

/// A patch that is worth a look.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Region {
    /// 0 for the reference, 1 for the distorted cloud.
    pub side: usize,
    /// The patch's distance.
    pub value: f32,
    /// Its center, in the file's coordinates.
    pub center: [f64; 3],
    /// The radius of a disk as large as the patch.
    pub radius: f64,
}

/// Locates each damaged patch from some of its points, given with their patch's number.
pub fn regions(side: usize, values: &[f32], points: impl Iterator<Item = (Vector, u32)>) -> Vec<Region> {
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
    let damaged = moments.iter().zip(values).filter(|&(&(count, ..), &value)| count > 0.0 && value > 0.0);
    damaged
        .map(|(&(count, mean, spread), &value)| Region {
            side,
            value,
            center: mean.into(),
            radius: f64::sqrt(2.0 * spread / count),
        })
        .collect()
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

/// Counts of each cloud's patches, in equal bins.
#[derive(Debug, PartialEq, Serialize)]
pub struct Histogram {
    /// The top of the last bin. The first starts at 0.
    pub max: f32,
    /// The reference's counts.
    pub reference: Vec<u32>,
    /// The distorted cloud's counts.
    pub distorted: Vec<u32>,
}

impl Histogram {
    /// The bins cover every value, and reach at least to `range`.
    pub fn new(reference: &[f32], distorted: &[f32], bins: usize, range: f32) -> Self {
        let bins = bins.clamp(1, 4096);
        let max = reference.iter().chain(distorted).copied().fold(range, f32::max);
        let count = |values: &[f32]| {
            let mut counts = vec![0; bins];
            for value in values {
                counts[((value / max * bins as f32) as usize).min(bins - 1)] += 1;
            }
            counts
        };
        Self { max, reference: count(reference), distorted: count(distorted) }
    }
}

/// The index of the point nearest to `to`, and its distance. For one query a scan is quicker than building an index.
pub fn nearest(points: impl Iterator<Item = Vector>, to: Vector) -> Option<(usize, f64)> {
    let squared = points.map(|point| (point - to).norm_squared()).enumerate();
    squared.min_by(|a, b| a.1.total_cmp(&b.1)).map(|(index, squared)| (index, squared.sqrt()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn regions_are_ranked_and_apart_even_far_from_zero() {
        // Patches two units long, in a row. The second lies beside the worse first, and the last is unharmed.
        let places = [0.0, 2.0, 20.0, 40.0];
        let points = (0..8).map(|i| (Vector::new(1e9 + places[i / 2] + (i % 2 * 2) as f64, 0.0, 0.0), i as u32 / 2));
        let found = worst(regions(1, &[5.0, 4.0, 9.0, 0.0], points), 8, 0.1);
        let region = |value, x: f64| Region { side: 1, value, center: [1e9 + x, 0.0, 0.0], radius: 2f64.sqrt() };
        assert_eq!(found, [region(9.0, 21.0), region(5.0, 1.0)]);
    }

    #[test]
    fn a_histogram_counts_every_patch() {
        let histogram = Histogram::new(&[0.0, 1.0, 8.0], &[3.9], 4, 2.0);
        assert_eq!(histogram, Histogram { max: 8.0, reference: vec![2, 0, 0, 1], distorted: vec![0, 1, 0, 0] });
        assert_eq!(Histogram::new(&[0.0], &[0.0], 2, 2.0).max, 2.0);
    }
}
