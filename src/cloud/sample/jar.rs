//! The sample's shape, sampling and light.

use std::f32::consts::TAU;

use nalgebra::{Vector2, Vector3};

use super::enamel;
use crate::cloud::Cloud;

/// Radius and height of the outline's B-spline, from the middle of the base to the top of the lid's knob.
#[rustfmt::skip]
const OUTLINE: [[f32; 2]; 25] = [
    [-0.1, 0.0], [0.0, 0.0], [0.1, 0.0], [0.2, 0.0], [0.225, 0.0], [0.215, 0.035], [0.17, 0.05], [0.215, 0.1],
    [0.34, 0.24], [0.415, 0.44], [0.385, 0.62], [0.26, 0.725], [0.17, 0.745], [0.16, 0.79], [0.2, 0.8], [0.222, 0.812],
    [0.195, 0.835], [0.15, 0.885], [0.07, 0.912], [0.016, 0.918], [0.03, 0.945], [0.055, 0.965], [0.03, 0.995],
    [0.0, 1.0], [-0.03, 0.995],
];

/// A place on the outline.
#[derive(Clone, Copy)]
struct Station {
    at: Vector2<f32>,
    outward: Vector2<f32>,
    /// The outline's length, and the area that it sweeps, up to here.
    length: f32,
    area: f64,
}

fn stations() -> Vec<Station> {
    const STEPS: usize = 64;
    let mut stations: Vec<Station> = Vec::new();
    for span in OUTLINE.windows(4) {
        let [a, b, c, d] = [0, 1, 2, 3].map(|i| Vector2::from(span[i]));
        let (cubic, square, linear) = ((d - a) / 6.0 + (b - c) / 2.0, (a + c) / 2.0 - b, (c - a) / 2.0);
        for t in (0..=STEPS).map(|step| step as f32 / STEPS as f32) {
            let at = ((cubic * t + square) * t + linear) * t + (a + 4.0 * b + c) / 6.0;
            let along = ((3.0 * cubic * t + 2.0 * square) * t + linear).normalize();
            let (length, area) = stations.last().map_or((0.0, 0.0), |last| {
                let step = (at - last.at).norm();
                (last.length + step, last.area + f64::from(step * (at.x + last.at.x).abs()))
            });
            stations.push(Station { at, outward: Vector2::new(along.y, -along.x), length, area });
        }
    }
    stations
}

/// A lidded cloisonné jar, 1 tall, centered on zero, with y up and its front toward +z. It is closed, evenly sampled and
/// has no normals. Light is baked into its colors, as it is in a scan's.
pub fn reference(points: usize) -> Cloud {
    const GOLDEN: f64 = 0.618_033_988_749_894_9;
    const STEP: f32 = 0.001;
    let stations = stations();
    let total = stations[stations.len() - 1].area;
    let point = |index: usize| {
        // A Fibonacci spiral that takes equal steps in area.
        let area = total * (index as f64 + 0.5) / points as f64;
        let turn = (index as f64 * GOLDEN).fract() as f32;
        let next = stations.partition_point(|station| station.area < area);
        let (a, b) = (stations[next - 1], stations[next]);
        let t = ((area - a.area) / (b.area - a.area)) as f32;
        let (at, outward, length) =
            (a.at.lerp(&b.at, t), a.outward.lerp(&b.outward, t), a.length + t * (b.length - a.length));

        let girth = TAU * at.x.max(STEP);
        let spot = enamel::spot(length, turn, girth);
        let slope = |other: enamel::Spot| (other.relief - spot.relief) / STEP;
        let up = slope(enamel::spot(length + STEP, turn, girth));
        let around = slope(enamel::spot(length, turn + STEP / girth, girth));

        let (sin, cos) = (TAU * turn).sin_cos();
        let spin = |v: Vector2<f32>| Vector3::new(v.x * sin, v.y, v.x * cos);
        let position = spin(at + outward * spot.relief - Vector2::new(0.0, 0.5));
        let normal = spin(outward - up * Vector2::new(-outward.y, outward.x)) - around * Vector3::new(cos, 0.0, -sin);
        (<[f32; 3]>::from(position), lit(spot.color, normal.normalize()))
    };
    let (positions, colors) = (0..points).map(point).unzip();
    Cloud { positions, colors: Some(colors), ..Cloud::default() }
}

/// A main light in front and a weaker one behind, each with its gleam, so that every side shows its relief.
fn lit(color: Vector3<f32>, normal: Vector3<f32>) -> [u8; 3] {
    let (mut light, mut gleam) = (0.5 + 0.1 * normal.y, 0.0);
    for (toward, eye, power) in
        [(Vector3::new(-0.5, 0.62, 0.6), 1.0, 0.62), (Vector3::new(0.62, 0.4, -0.67), -1.0, 0.45)]
    {
        light += power * normal.dot(&toward).max(0.0);
        gleam += power * normal.dot(&(toward + Vector3::new(0.0, 0.0, eye)).normalize()).max(0.0).powi(48);
    }
    color.map(|level| (level * light + gleam * (110.0 + 0.3 * level)) as u8).into()
}
