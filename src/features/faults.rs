//! Measures of the faults that no study rated: holes, stray points, a shift, another scale.

use super::color::Look;
use super::shape::Shape;
use super::{Feature, Features, Whole};

/// Quantiles are read from about this many distances.
const SAMPLES: usize = 16_384;

/// What one direction's distances say of far points. They are in units of the reference's radius.
pub struct Far {
    usual: f32,
    share: f64,
}

impl Far {
    pub fn strays(backward: &[f32]) -> Self {
        let usual = quantile(backward, 0.5);
        Self { usual, share: far(backward, usual, 3.0) }
    }

    /// `spacing` is the distorted cloud's radius over the reference's.
    pub fn holes(forward: &[f32], strays: &Self, spacing: f32) -> Self {
        // With over half of the reference missing, its median lies in the hole, and the other cloud must say what is usual.
        let usual = quantile(forward, 0.5).min(strays.usual.max(spacing / 4.0));
        Self { usual, share: far(forward, usual, 1.0) }
    }
}

/// Adds the `pair.` features.
pub fn add_features(features: &mut Features, reference: &Shape, distorted: &Shape, [holes, strays]: [Far; 2]) {
    let center = |shape: &Shape, axis: usize| f64::from(shape.extent.min[axis] + shape.extent.max[axis]) / 2.0;
    let shift = (0..3).map(|axis| (center(distorted, axis) - center(reference, axis)).powi(2)).sum::<f64>().sqrt();
    let size = f64::from(reference.size());
    let spacing = distorted.radius / reference.radius;
    let values = [
        (Whole::Size, size / f64::from(reference.radius)),
        (Whole::Span, span(reference)),
        (Whole::Holes, holes.share),
        (Whole::Strays, strays.share),
        (Whole::Density, f64::from(spacing).powi(-2)),
        (Whole::Shift, shift / size),
        (Whole::Scale, f64::from(distorted.size()) / size),
        (Whole::Identical, f64::from(identical(reference, distorted))),
        (Whole::Flat, f64::from(distorted.has_color() && one_color(reference))),
        (Whole::ColorLost, f64::from(reference.has_color() && !distorted.has_color() && !one_color(reference))),
        (Whole::ReflectanceLost, f64::from(shows_reflectance(reference) && distorted.gray.is_none())),
    ];
    features.extend(values.map(|(whole, value)| (Feature::Pair(whole), value)));
}

fn shows_reflectance(shape: &Shape) -> bool {
    matches!(Look::of(shape), Some(Look::Gray(..)))
}

/// A size that, unlike the box's, does not change as the cloud turns: twice the median distance between two of
/// its points, in radii.
fn span(shape: &Shape) -> f64 {
    let points: Vec<[f32; 3]> = shape.tree.spread(2048).map(|slot| shape.tree.position(slot)).collect();
    let mut random = fastrand::Rng::with_seed(0);
    let mut pick = || points[random.u32(..points.len() as u32) as usize];
    let apart = |a: [f32; 3], b: [f32; 3]| (0..3).map(|axis| ((a[axis] - b[axis]) / shape.radius).powi(2)).sum::<f32>();
    let squares: Vec<f32> = (0..SAMPLES).map(|_| apart(pick(), pick())).collect();
    2.0 * f64::from(quantile(&squares, 0.5).min(f32::MAX)).sqrt()
}

/// Distances cannot tell: points that nearly coincide tie as matches, and their colors are averaged.
fn identical(a: &Shape, b: &Shape) -> bool {
    same_positions(a, b)
        && a.colors.iter().zip(&b.colors).all(|(a, b)| a == b)
        && (!shows_reflectance(a) || a.reflectance.iter().zip(&b.reflectance).all(|(a, b)| a == b))
}

pub fn same_positions(a: &Shape, b: &Shape) -> bool {
    a.tree.points() == b.tree.points() && a.tree.leaves() == b.tree.leaves()
}

/// Whether nearly all points have the same color, as in a file that holds colors only because its writer wanted some.
fn one_color(shape: &Shape) -> bool {
    let mut colors: Vec<u32> = shape.tree.spread(2048).filter_map(|slot| shape.colors.get(slot).copied()).collect();
    colors.sort_unstable();
    colors.chunk_by(|a, b| a == b).any(|run| run.len() * 100 >= colors.len() * 99)
}

/// The distance beyond which points count as no farther, so that a few strays cannot rule a mean.
pub fn clip(distances: &[f32]) -> f32 {
    quantile(distances, 0.999).max(10.0)
}

/// About the share of points that are over `radii` from their match, and far beyond the usual distance too.
fn far(distances: &[f32], usual: f32, radii: f32) -> f64 {
    let near = radii.max(6.0 * usual);
    let excess = distances.iter().filter(|&&distance| distance > near).map(|distance| (distance / near - 1.0).min(1.0));
    excess.fold(0.0, |sum, excess| sum + f64::from(excess)) / distances.len() as f64
}

fn quantile(distances: &[f32], share: f32) -> f32 {
    // An odd stride visits every lane of a leaf.
    let mut sample: Vec<u32> = distances.iter().step_by((distances.len() / SAMPLES) | 1).map(|d| d.to_bits()).collect();
    let rank = ((sample.len() - 1) as f32 * share) as usize;
    f32::from_bits(*sample.select_nth_unstable(rank).1)
}
