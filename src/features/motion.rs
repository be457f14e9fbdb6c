//! Finds the shift, turn and scale that bring a distorted cloud back onto its reference.
//!
//! This is point-to-plane ICP on a sample. It matches both ways, or a noisy cloud would seem to need shrinking.

use nalgebra::{Matrix3, Point3, SMatrix, SVector, Similarity3, Translation3, UnitQuaternion, Vector3};
use serde::{Deserialize, Serialize};

use super::shape::{NEIGHBORS, Shape};
use crate::search::nearest::Nearest;

/// Takes the distorted cloud's positions to the reference's.
pub type Motion = Similarity3<f64>;

/// Points of each cloud that are enough to see a misalignment, and to remove one.
const TO_DETECT: usize = 384;
const TO_ALIGN: usize = 4096;
const MOST_STEPS: usize = 40;
/// The weight of distances along the surface. They alone hold a plane or a sphere in place.
const SLIDING: f64 = 0.02;

/// How a distorted cloud lies against its reference.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Misalignment {
    /// Of its center, in the file's units.
    pub shift: [f64; 3],
    pub degrees: f64,
    pub scale: f64,
    /// How far its points are from their center, in the file's units: what a turn or a scale acts on.
    pub spread: f64,
}

/// A motion that explains much of the distance between the clouds, if there is one.
pub fn detect(reference: &Shape, distorted: &Shape) -> Option<Misalignment> {
    let mut samples = Samples::new(reference, distorted, TO_DETECT);
    // A codec that rounds down moves its points by half of its own, coarser step. That is no misalignment.
    let coarseness = (distorted.radius.powi(2) - reference.radius.powi(2)).max(0.0).sqrt();
    let least_gain = f64::from(0.08 * reference.radius + 0.2 * coarseness);
    let fit = samples.fit(least_gain, 0.01)?;
    let ([lost, wrong], [lost_after, wrong_after]) = (fit.before, fit.after);
    let explains = wrong_after < 0.7 * wrong && wrong - wrong_after > least_gain && lost_after < lost;
    explains.then(|| {
        let (center, spread) = samples.moments[0];
        let away = fit.motion.inverse();
        let degrees = away.isometry.rotation.angle().to_degrees();
        Misalignment { shift: (away * center - center).into(), degrees, scale: away.scaling(), spread }
    })
}

/// The motion to apply to the distorted cloud. `None` if it lies as well as it can.
pub fn align(reference: &Shape, distorted: &Shape) -> Option<Motion> {
    let fit = Samples::new(reference, distorted, TO_ALIGN).fit(0.0, 1e-3)?;
    let [before, after] = [fit.before, fit.after].map(|[lost, wrong]| lost + wrong);
    (after < 0.97 * before).then_some(fit.motion)
}

struct Fit {
    motion: Motion,
    /// The mean distance forward and backward, with far points clipped.
    before: [f64; 2],
    after: [f64; 2],
}

/// A point of the reference, a moved point of the distorted cloud, and the surface's normal there.
struct Link {
    target: Point3<f64>,
    moved: Point3<f64>,
    normal: Vector3<f64>,
}

impl Link {
    fn length(&self) -> f64 {
        (self.moved - self.target).norm()
    }
}

/// All arrays hold the reference's part, then the distorted cloud's.
struct Samples<'a> {
    shapes: [&'a Shape; 2],
    /// Points with their normals.
    points: [Vec<(Point3<f64>, Vector3<f64>)>; 2],
    searches: [Nearest<'a>; 2],
    /// A center, and the root mean square distance from it.
    moments: [(Point3<f64>, f64); 2],
}

impl<'a> Samples<'a> {
    fn new(reference: &'a Shape, distorted: &'a Shape, count: usize) -> Self {
        let shapes = [reference, distorted];
        let searches = shapes.map(|shape| Nearest::new(&shape.tree, 1));
        Self { shapes, points: shapes.map(|shape| oriented(shape, count)), searches, moments: shapes.map(moments) }
    }

    /// `None` if the clouds are within `close` already. It ends when a step is under `precision` radii.
    fn fit(&mut self, close: f64, precision: f64) -> Option<Fit> {
        let radius = f64::from(self.shapes[0].radius);
        let mut motion = Motion::identity();
        let mut links = self.link(&motion);
        let clips = links.each_ref().map(|links| 3.0 * median(links) + radius);
        let before = means(&links, clips);
        if before[1] <= close || self.points.iter().any(|points| points.len() < 4 * NEIGHBORS) {
            return None;
        }
        // ICP mends only what is small, so a cloud that lies far off starts from its center and size.
        let size = f64::from(self.shapes[0].size());
        let total = |links: &[Vec<Link>; 2]| means(links, [size; 2]).iter().sum::<f64>();
        if total(&links) > 2.0 * radius {
            let guess = self.matching_moments();
            let guessed = self.link(&guess);
            if total(&guessed) < 0.5 * total(&links) {
                (motion, links) = (guess, guessed);
            }
        }
        for _ in 0..MOST_STEPS {
            let (step, length) = self.step(&links, motion.scaling())?;
            motion = step * motion;
            links = self.link(&motion);
            if length < precision * radius {
                break;
            }
        }
        Some(Fit { motion, before, after: means(&links, clips) })
    }

    fn matching_moments(&self) -> Motion {
        let [(center, spread), (other_center, other_spread)] = self.moments;
        let scale = spread / other_spread;
        Motion::from_parts((center - other_center * scale).into(), UnitQuaternion::identity(), scale)
    }

    /// Links each sampled point to its nearest in the other cloud.
    fn link(&mut self, motion: &Motion) -> [Vec<Link>; 2] {
        let ([reference, distorted], [in_reference, in_distorted]) = (self.shapes, &mut self.searches);
        let back = motion.inverse();
        let forward = self.points[0].iter().filter_map(|&(target, normal)| {
            Some(Link { target, moved: motion * nearest(distorted, in_distorted, back * target)?, normal })
        });
        let backward = self.points[1].iter().filter_map(|(point, normal)| {
            let (moved, normal) = (motion * point, motion.isometry.rotation * normal);
            Some(Link { target: nearest(reference, in_reference, moved)?, moved, normal })
        });
        [forward.collect(), backward.collect()]
    }

    /// One Gauss-Newton step, and about how far it moves a point.
    fn step(&self, links: &[Vec<Link>; 2], scale: f64) -> Option<(Motion, f64)> {
        let (center, spread) = self.moments[0];
        let radius = f64::from(self.shapes[0].radius).max(scale * f64::from(self.shapes[1].radius));
        // Longer links start in holes or at stray points.
        let longest = 3.0 * median(&links[0]).min(median(&links[1])) + radius / 2.0;
        let mut curvature = SMatrix::<f64, 7, 7>::identity() * 1e-6;
        let mut slope = SVector::<f64, 7>::zeros();
        for Link { target, moved, normal } in links.iter().flatten().filter(|link| link.length() <= longest) {
            let arm = (moved - center) / spread;
            let axes = [Vector3::x(), Vector3::y(), Vector3::z()].map(|axis| (axis, SLIDING));
            for (along, weight) in axes.into_iter().chain([(*normal, 1.0)]) {
                // How far the point moves along this direction for a shift, a turn and a growth.
                let turn = arm.cross(&along);
                let row = SVector::from([along.x, along.y, along.z, turn.x, turn.y, turn.z, arm.dot(&along)]);
                curvature += row * row.transpose() * weight;
                slope += row * (weight * (target - moved).dot(&along));
            }
        }
        let change = curvature.cholesky()?.solve(&slope);
        let turn = UnitQuaternion::from_scaled_axis(change.fixed_rows::<3>(3) / spread);
        let growth = (change[6] / spread).clamp(-0.5, 0.5).exp();
        let shift = Translation3::from(center.coords + change.fixed_rows::<3>(0));
        let step = Motion::from_parts(shift, turn, growth) * Translation3::from(-center.coords);
        change.norm().is_finite().then_some((step, change.norm()))
    }
}

fn position(shape: &Shape, slot: usize) -> Point3<f64> {
    shape.tree.position(slot).map(f64::from).into()
}

fn nearest(shape: &Shape, search: &mut Nearest, to: Point3<f64>) -> Option<Point3<f64>> {
    Some(position(shape, search.search(to.cast().into()).first()?.slot()))
}

/// Evenly spread points, each with the normal of its neighbors' plane.
fn oriented(shape: &Shape, count: usize) -> Vec<(Point3<f64>, Vector3<f64>)> {
    let mut search = Nearest::new(&shape.tree, NEIGHBORS);
    let orient = |slot| {
        let (point, near) = (position(shape, slot), search.search(shape.tree.position(slot)));
        let offsets = near.iter().map(|found| (position(shape, found.slot()) - point) / f64::from(shape.radius));
        let center = offsets.clone().sum::<Vector3<f64>>() / near.len() as f64;
        let scatter: Matrix3<f64> = offsets.map(|offset| (offset - center) * (offset - center).transpose()).sum();
        let eigen = scatter.symmetric_eigen();
        (point, eigen.eigenvectors.column(eigen.eigenvalues.imin()).into())
    };
    shape.tree.spread(count).map(orient).collect()
}

fn moments(shape: &Shape) -> (Point3<f64>, f64) {
    let (low, high) = (Point3::from(shape.extent.min).cast(), Point3::from(shape.extent.max).cast());
    let points: Vec<_> = shape.tree.spread(TO_ALIGN).map(|slot| position(shape, slot).sup(&low).inf(&high)).collect();
    let center = Point3::from(points.iter().map(|point| point.coords).sum::<Vector3<f64>>() / points.len() as f64);
    let square = points.iter().map(|point| (point - center).norm_squared()).sum::<f64>() / points.len() as f64;
    (center, square.sqrt().max(shape.radius.into()))
}

fn median(links: &[Link]) -> f64 {
    // Floats that are not negative sort as their bits do.
    let mut lengths: Vec<u64> = links.iter().map(|link| link.length().to_bits()).collect();
    lengths.sort_unstable();
    lengths.get(lengths.len() / 2).map_or(0.0, |&bits| f64::from_bits(bits))
}

fn means(links: &[Vec<Link>; 2], clips: [f64; 2]) -> [f64; 2] {
    [0, 1].map(|side| {
        links[side].iter().map(|link| link.length().min(clips[side])).sum::<f64>() / links[side].len() as f64
    })
}
