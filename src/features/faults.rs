//! Measures of the faults that no study rated: holes, stray points, a shift, another scale.

use super::Features;
use super::shape::Shape;

/// Quantiles are read from about this many distances.
const SAMPLES: usize = 16_384;

/// Adds the `pair.` features. Distances are each point's to its match, in units of the reference's radius.
pub fn add_features(features: &mut Features, reference: &Shape, distorted: &Shape, [forward, backward]: [&[f32]; 2]) {
    let center = |shape: &Shape, axis: usize| f64::from(shape.extent.min[axis] + shape.extent.max[axis]) / 2.0;
    let shift = (0..3).map(|axis| (center(distorted, axis) - center(reference, axis)).powi(2)).sum::<f64>().sqrt();
    let size = f64::from(reference.size());
    let values = [
        ("size", size / f64::from(reference.radius)),
        ("holes", far(forward, 1.0)),
        ("strays", far(backward, 3.0)),
        ("density", (f64::from(reference.radius) / f64::from(distorted.radius)).powi(2)),
        ("shift", shift / size),
        ("scale", f64::from(distorted.size()) / size),
    ];
    features.extend(values.map(|(name, value)| (format!("pair.{name}"), value)));
}

/// The distance beyond which points count as no farther, so that a few strays cannot rule a mean.
pub fn clip(distances: &[f32]) -> f32 {
    quantile(distances, 0.999).max(10.0)
}

/// About the share of points that are over `radii` from their match, and far beyond the typical distance too.
fn far(distances: &[f32], radii: f32) -> f64 {
    let near = radii.max(6.0 * quantile(distances, 0.5));
    let excess = distances.iter().filter(|&&distance| distance > near).map(|distance| (distance / near - 1.0).min(1.0));
    excess.fold(0.0, |sum, excess| sum + f64::from(excess)) / distances.len() as f64
}

fn quantile(distances: &[f32], share: f32) -> f32 {
    // An odd stride visits every lane of a leaf.
    let mut sample: Vec<u32> = distances.iter().step_by((distances.len() / SAMPLES) | 1).map(|d| d.to_bits()).collect();
    let rank = ((sample.len() - 1) as f32 * share) as usize;
    f32::from_bits(*sample.select_nth_unstable(rank).1)
}
