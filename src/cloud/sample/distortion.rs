//! Ways to damage a cloud.

use fastrand::Rng;
use nalgebra::Vector3;

use crate::cloud::Cloud;

/// A kind of damage.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Distortion {
    /// One region is pushed in and scuffed. Every other point stays exactly as it was.
    Dent,
    /// Points merge on a coarse grid and colors lose levels, as in an octree codec.
    Compression,
    /// Positions get Gaussian noise.
    Noise,
    /// Colors get Gaussian noise.
    ColorNoise,
    /// Points are dropped at random.
    Thinning,
}

impl Distortion {
    /// Every kind.
    pub const ALL: [Self; 5] = [Self::Dent, Self::Compression, Self::Noise, Self::ColorNoise, Self::Thinning];

    /// The name for code and file names.
    pub fn name(self) -> &'static str {
        match self {
            Self::Dent => "dent",
            Self::Compression => "compression",
            Self::Noise => "noise",
            Self::ColorNoise => "color-noise",
            Self::Thinning => "thinning",
        }
    }

    /// The kind with this [`name`](Self::name).
    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|kind| kind.name() == name)
    }
}

/// A damaged copy of a cloud, without normals, and the same every time.
///
/// A `strength` of 0 changes nothing, 0.5 is plain to see and 1 is severe. It may go higher.
pub fn distort(cloud: &Cloud, distortion: Distortion, strength: f32) -> Cloud {
    let color =
        |index: usize| cloud.colors.as_ref().map_or(Vector3::zeros(), |colors| colors[index].map(f32::from).into());
    let mut points: Vec<Point> =
        cloud.positions.iter().enumerate().map(|(i, &at)| Point { at: at.into(), color: color(i) }).collect();
    if let (Some(first), true) = (points.first(), strength > 0.0) {
        let (low, high) = points.iter().fold((first.at, first.at), |(low, high), p| (low.inf(&p.at), high.sup(&p.at)));
        let size = (high - low).max();
        // About the spacing of points on a closed surface of this size.
        let spacing = size * (2.0 / points.len() as f32).sqrt();
        let mut rng = Rng::with_seed(1);
        match distortion {
            Distortion::Dent => dent(&mut points, size, strength, &mut rng),
            Distortion::Compression => {
                points = compress(points, spacing * (0.5 + 4.5 * strength), 1.0 + 16.0 * strength)
            }
            Distortion::Noise => points.iter_mut().for_each(|p| p.at += gaussian(&mut rng) * 1.6 * spacing * strength),
            Distortion::ColorNoise => points.iter_mut().for_each(|p| p.color += gaussian(&mut rng) * 50.0 * strength),
            Distortion::Thinning => {
                let first = points[0];
                points.retain(|_| rng.f32() < 0.06_f32.powf(strength));
                if points.is_empty() {
                    points.push(first);
                }
            }
        }
    }
    let colors =
        cloud.colors.as_ref().map(|_| points.iter().map(|p| p.color.map(|c| c.round() as u8).into()).collect());
    Cloud { origin: cloud.origin, positions: points.iter().map(|p| p.at.into()).collect(), colors, ..Cloud::default() }
}

#[derive(Clone, Copy)]
struct Point {
    at: Vector3<f32>,
    color: Vector3<f32>,
}

fn gaussian(rng: &mut Rng) -> Vector3<f32> {
    Vector3::from_fn(|_, _| (-2.0 * (1.0 - rng.f32()).ln()).sqrt() * (std::f32::consts::TAU * rng.f32()).cos())
}

/// Strikes the front (+z), a little right of the middle and above it.
fn dent(points: &mut [Point], size: f32, strength: f32, rng: &mut Rng) {
    let outward = Vector3::new(0.36, 0.2, 0.91);
    let Some(center) = points.iter().map(|p| p.at).max_by(|a, b| a.dot(&outward).total_cmp(&b.dot(&outward))) else {
        return;
    };
    for point in points {
        let depth = 1.0 - (point.at - center).norm_squared() / (0.17 * size).powi(2);
        if depth > 0.0 {
            point.at += (gaussian(rng) * 0.06 - outward * depth) * 0.04 * size * strength * depth;
            let bare = Vector3::new(128.0, 112.0, 100.0).add_scalar(14.0 * gaussian(rng).x);
            point.color = point.color.lerp(&bare, (1.6 * strength * depth).min(1.0));
        }
    }
}

fn compress(points: Vec<Point>, cell: f32, color_step: f32) -> Vec<Point> {
    let cell = cell.max(f32::MIN_POSITIVE);
    let node = |point: &Point| <[f32; 3]>::from(point.at).map(|x| (x / cell).round() as i64);
    let order = crate::sorting::sorted(points.iter().map(node).zip(0_usize..));
    let points: Vec<Point> = order.into_iter().map(|(_, index)| points[index]).collect();
    let merge = |group: &[Point]| {
        let mean = group.iter().map(|point| point.color).sum::<Vector3<f32>>() / group.len() as f32;
        let at = node(&group[0]).map(|index| index as f32 * cell).into();
        Point { at, color: mean.map(|level| (level / color_step).round() * color_step) }
    };
    points.chunk_by(|a, b| node(a) == node(b)).map(merge).collect()
}
