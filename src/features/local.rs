//! The 18 local features: PointPCA2's descriptors that need no unit and no sign, on a sample of points.

use nalgebra::{Matrix3, Vector3};

use super::color::ycbcr;
use super::shape::Shape;
use super::{Descriptor, Feature, Features};
use crate::search::nearest::{Found, Nearest};

const NEIGHBORS: usize = 81;
const SAMPLES: usize = 4096;
/// Samples in one piece of work.
const PIECE: usize = 256;
const EPSILON: f64 = f64::EPSILON;

/// The sums of some samples' features, in the order of [`Descriptor`].
pub type Sums = [f64; 18];

/// None, unless both clouds have color.
pub fn pieces(reference: &Shape, distorted: &Shape) -> usize {
    let has_color = reference.has_color() && distorted.has_color();
    if has_color { distorted.tree.spread(SAMPLES).len().div_ceil(PIECE) } else { 0 }
}

pub fn measure(reference: &Shape, distorted: &Shape, piece: usize) -> Sums {
    let mut in_distorted = Nearest::new(&distorted.tree, NEIGHBORS).thinned(share_to_keep(reference, distorted));
    let mut in_reference = Nearest::new(&reference.tree, NEIGHBORS);
    let unit = f64::from(reference.radius);
    let mut sums = [0.0; 18];
    for slot in distorted.tree.spread(SAMPLES).skip(piece * PIECE).take(PIECE) {
        let position = distorted.tree.position(slot);
        let a = Region::new(distorted, in_distorted.search(position), unit);
        let b = Region::new(reference, in_reference.search(position), unit);
        for (sum, value) in sums.iter_mut().zip(compare(&a, &b)) {
            *sum += value;
        }
    }
    sums
}

pub fn add_features(features: &mut Features, distorted: &Shape, pieces: &[Sums]) {
    let samples = distorted.tree.spread(SAMPLES).len() as f64;
    for (index, descriptor) in Descriptor::ALL.into_iter().enumerate().filter(|_| !pieces.is_empty()) {
        features.insert(Feature::Local(descriptor), pieces.iter().map(|sums| sums[index]).sum::<f64>() / samples);
    }
}

/// A denser cloud is no worse, so it is thinned to the reference's density. Decodes are often a little denser,
/// and the rated ones were measured whole, so thinning sets in only beyond that.
fn share_to_keep(reference: &Shape, distorted: &Shape) -> f32 {
    let share = (distorted.radius / reference.radius).powi(2);
    let least = (4.0 * NEIGHBORS as f32 / distorted.tree.points() as f32).max(1.0 / 64.0);
    if share < 0.7 { share.max(least).min(1.0) } else { 1.0 }
}

/// The statistics of one neighborhood.
struct Region {
    covariance: Matrix3<f64>,
    color_means: [f64; 3],
    color_variances: [f64; 3],
}

impl Region {
    fn new(shape: &Shape, points: &[Found], unit: f64) -> Self {
        let position = |found: &Found| Vector3::from(shape.tree.position(found.slot()).map(f64::from));
        // Sums about a point of the region lose no precision, and are exactly zero across a flat one.
        let pivot = position(&points[0]);
        let (mut sum, mut products) = (Vector3::zeros(), [0.0; 6]);
        let (mut colors, mut squares) = ([0; 3], [0; 3]);
        for found in points {
            let offset = position(found) - pivot;
            let [x, y, z] = offset.into();
            sum += offset;
            for (total, product) in products.iter_mut().zip([x * x, y * y, z * z, y * z, z * x, x * y]) {
                *total += product;
            }
            for (channel, value) in ycbcr(shape.colors[found.slot()]).into_iter().enumerate() {
                colors[channel] += value;
                squares[channel] += value * value;
            }
        }
        let count = points.len() as f64;
        let [xx, yy, zz, yz, zx, xy] = products;
        let scatter = Matrix3::new(xx, xy, zx, xy, yy, yz, zx, yz, zz) - sum * sum.transpose() / count;
        let variance = |channel: usize| count * f64::from(squares[channel]) - f64::from(colors[channel]).powi(2);
        Self {
            covariance: scatter / (count * unit * unit),
            color_means: colors.map(|sum| f64::from(sum) / count),
            color_variances: [0, 1, 2].map(|channel| variance(channel) / (count * count)),
        }
    }

    /// The principal axes, largest first.
    fn axes(&self) -> [Vector3<f64>; 3] {
        let eigen = self.covariance.symmetric_eigen();
        let mut order = [0, 1, 2];
        order.sort_unstable_by(|&a, &b| eigen.eigenvalues[b].total_cmp(&eigen.eigenvalues[a]));
        order.map(|index| eigen.eigenvectors.column(index).into())
    }

    /// All that [`Descriptor`] compares but the tilt, with positions measured along these axes.
    fn describe(&self, axes: &[Vector3<f64>; 3]) -> [f64; 17] {
        let ([y, cb, cr], [v1, v2, v3]) = (self.color_means, self.color_variances);
        let entropy = self.color_variances.iter().map(|v| v * (v + EPSILON).ln()).sum();
        let [s1, s2, s3] = axes.map(|axis| axis.dot(&(self.covariance * axis)).max(0.0));
        let largest = s1 + EPSILON;
        #[rustfmt::skip]
        return [
            y, cb, cr, v1, v2, v3, v1 + v2 + v3, (v1 * v2 * v3).cbrt(), entropy,
            s1, s2, s3, (s1 * s2 * s3).cbrt(), (s1 - s3) / largest, (s2 - s3) / largest,
            s3 / (largest + s2 + s3), s3 / largest,
        ];
    }
}

fn compare(a: &Region, b: &Region) -> impl Iterator<Item = f64> + use<> {
    let axes = a.axes();
    let tilt = (1.0 - axes[2].dot(&b.axes()[2]).abs()).max(0.0);
    let similarity = |(a, b): (f64, f64)| 1.0 - (a - b).abs() / (a.abs() + b.abs() + EPSILON);
    a.describe(&axes).into_iter().zip(b.describe(&axes)).map(similarity).chain([tilt])
}
