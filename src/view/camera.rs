//! An orbiting camera. It works in `f64` and in the file's coordinates, so survey data does not jitter.

use nalgebra::Matrix3;
use serde::{Deserialize, Serialize};

use super::Vector;
use crate::pose::Axis;

/// The tangent of half the vertical field of view, which is 30 degrees.
const SLOPE: f64 = 0.267_949;
/// A cloud this much thinner along an axis than along both others is flat.
pub(super) const FLAT: f64 = 0.3;

/// Where the camera stands, in terms that mean the same for a cloud of any size.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Camera {
    /// Degrees about the up axis.
    pub yaw: f64,
    /// Degrees above the horizon.
    pub pitch: f64,
    /// At 1 the whole cloud fits; at 2 the camera is half as far.
    pub zoom: f64,
    /// The point looked at.
    pub target: [f64; 3],
}

impl Camera {
    /// Keeps the camera upright, and within a distance from which the user can find the cloud again.
    pub fn limited(self) -> Self {
        Self { pitch: self.pitch.clamp(-90.0, 90.0), zoom: self.zoom.clamp(0.01, 1e4), ..self }
    }

    /// The camera at the fraction `t` of a flight that starts and ends gently, and turns the short way round.
    pub fn toward(self, end: Self, t: f64) -> Self {
        let t = t * t * (3.0 - 2.0 * t);
        Self {
            yaw: self.yaw + t * ((end.yaw - self.yaw + 180.0).rem_euclid(360.0) - 180.0),
            pitch: self.pitch + t * (end.pitch - self.pitch),
            // The distance changes evenly, as the target does, which keeps the goal in sight.
            zoom: 1.0 / ((1.0 - t) / self.zoom + t / end.zoom),
            target: Vector::from(self.target).lerp(&end.target.into(), t).into(),
        }
    }
}

/// What the camera frames: a box, and which way is up.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Stage {
    /// The box's center.
    pub center: [f64; 3],
    /// Half of each side.
    pub half: [f64; 3],
    /// Which way is up.
    pub up: Axis,
}

impl Stage {
    /// The camera that shows the whole box, and never a flat one edge-on.
    pub fn home(&self) -> Camera {
        let [right, up, front] = self.extents();
        let yaw = if right < FLAT * up.min(front) { 90.0 } else { 0.0 };
        let pitch = if up < FLAT * right.min(front) { 35.0 } else { 0.0 };
        Camera { yaw, pitch, zoom: 1.0, target: self.center }
    }

    /// Rows: the camera's right, its up, and the way from the target to the camera.
    pub fn rotation(&self, camera: &Camera) -> Matrix3<f64> {
        let (sin_yaw, cos_yaw) = camera.yaw.to_radians().sin_cos();
        let (sin_pitch, cos_pitch) = camera.pitch.to_radians().sin_cos();
        let yaw = Matrix3::new(cos_yaw, 0.0, -sin_yaw, 0.0, 1.0, 0.0, sin_yaw, 0.0, cos_yaw);
        let pitch = Matrix3::new(1.0, 0.0, 0.0, 0.0, cos_pitch, -sin_pitch, 0.0, sin_pitch, cos_pitch);
        pitch * yaw * self.axes()
    }

    /// Rows: right, up and front.
    fn axes(&self) -> Matrix3<f64> {
        let (up, front) = match self.up {
            Axis::X => (Vector::x(), Vector::z()),
            Axis::Y => (Vector::y(), Vector::z()),
            Axis::Z => (Vector::z(), -Vector::y()),
            Axis::MinusX => (-Vector::x(), Vector::z()),
            Axis::MinusY => (-Vector::y(), -Vector::z()),
            Axis::MinusZ => (-Vector::z(), Vector::y()),
        };
        Matrix3::from_columns(&[up.cross(&front), up, front]).transpose()
    }

    fn extents(&self) -> [f64; 3] {
        (self.axes() * Vector::from(self.half)).abs().into()
    }

    /// The distance at which the box fits at every yaw, so that it keeps its size on a turntable.
    fn fit(&self, aspect: f64) -> f64 {
        let [right, up, front] = self.extents();
        let around = right.hypot(front);
        let (sin, cos) = self.home().pitch.to_radians().sin_cos();
        let tall = (up * cos + around * sin) / SLOPE + around * cos;
        let wide = around * (1.0 / (SLOPE * aspect)).hypot(1.0);
        1.1 * tall.max(wide)
    }
}

/// What a user did. Lengths are in pixels, with y down.
#[derive(Clone, Copy, Debug, Default, Deserialize)]
#[serde(default)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Gesture {
    /// A drag that turns the cloud.
    pub orbit: [f64; 2],
    /// A drag that slides it.
    pub pan: [f64; 2],
    /// The logarithm of the magnification.
    pub zoom: f64,
    /// The place that zooming holds still, from the view's center.
    pub anchor: [f64; 2],
}

/// A camera on a stage, behind a view of some size in pixels.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Viewpoint {
    /// What is framed.
    pub stage: Stage,
    /// From where.
    pub camera: Camera,
    /// The view's width and height.
    pub size: [f64; 2],
}

impl Viewpoint {
    /// From the camera to its target.
    pub fn distance(&self) -> f64 {
        self.stage.fit(self.size[0] / self.size[1]) / self.camera.zoom
    }

    /// How many pixels a thing covers that is as large as it is far.
    pub fn focal(&self) -> f64 {
        self.size[1] / 2.0 / SLOPE
    }

    /// A ball's place in pixels from the view's top left, and its radius. `None` if it is behind the camera.
    pub fn project(&self, center: [f64; 3], radius: f64) -> Option<[f64; 3]> {
        let seen = self.stage.rotation(&self.camera) * (Vector::from(center) - Vector::from(self.camera.target));
        let scale = self.focal() / (self.distance() - seen.z);
        (scale > 0.0)
            .then(|| [self.size[0] / 2.0 + seen.x * scale, self.size[1] / 2.0 - seen.y * scale, radius * scale])
    }

    /// The camera after a gesture.
    pub fn moved(&self, gesture: &Gesture) -> Camera {
        let degrees = 240.0 / self.size[1];
        let camera = Camera {
            yaw: self.camera.yaw - gesture.orbit[0] * degrees,
            pitch: self.camera.pitch + gesture.orbit[1] * degrees,
            zoom: self.camera.zoom * gesture.zoom.exp(),
            ..self.camera
        }
        .limited();
        let closer = 1.0 - self.camera.zoom / camera.zoom;
        let [x, y] = [0, 1].map(|axis| gesture.anchor[axis] * closer - gesture.pan[axis]);
        let slide = self.stage.rotation(&self.camera).transpose() * Vector::new(x, -y, 0.0);
        Camera { target: (Vector::from(camera.target) + slide * self.distance() / self.focal()).into(), ..camera }
    }

    /// The camera that shows a ball and its surroundings, face on and with the least of `points` in the way.
    pub fn facing(&self, center: [f64; 3], radius: f64, points: impl Iterator<Item = Vector>) -> Camera {
        let zoom = self.camera.zoom * self.distance() / self.focal() * self.size[0].min(self.size[1]) / (9.0 * radius);
        let offsets: Vec<Vector> = points.map(|point| (point - Vector::from(center)) / radius).collect();
        let near = offsets.iter().filter(|offset| offset.norm_squared() < 1.0).count().max(1);
        let back = |camera: &Camera| self.stage.rotation(camera).row(2).transpose();
        let present = back(&self.camera);
        // Points in the line of sight count by their height over the center: those of a slanted surface a little,
        // those that hide it a lot. Among equals, the least turn wins.
        let cost = |camera: &Camera| {
            let back = back(camera);
            let heights = offsets.iter().map(|offset| (offset.dot(&back), offset.norm_squared()));
            let in_sight = heights.filter(|&(height, squared)| height > 0.0 && squared - height * height < 1.0);
            in_sight.map(|(height, _)| height.min(2.0)).sum::<f64>() / near as f64 - 0.05 * back.dot(&present)
        };
        let turns = (0..12).flat_map(|turn| [-60.0, -30.0, 0.0, 30.0, 60.0].map(|pitch| (f64::from(turn), pitch)));
        turns
            .map(|(turn, pitch)| Camera {
                yaw: self.camera.yaw + 30.0 * turn,
                pitch,
                zoom: zoom.max(1.0),
                target: center,
            })
            .map(|camera| (cost(&camera), camera))
            .min_by(|a, b| a.0.total_cmp(&b.0))
            .map_or(self.camera, |(_, camera)| camera.limited())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn viewpoint(half: [f64; 3], up: &str, size: [f64; 2]) -> Viewpoint {
        let stage = Stage { center: [6e5, 4e6, 100.0], half, up: Axis::named(up).unwrap() };
        Viewpoint { camera: stage.home(), stage, size }
    }

    fn place(viewpoint: &Viewpoint, offset: [f64; 3]) -> [f64; 3] {
        viewpoint.project((Vector::from(viewpoint.stage.center) + Vector::from(offset)).into(), 0.0).unwrap()
    }

    #[test]
    fn the_whole_box_fits_at_every_yaw() {
        for half in [[1.0, 1.0, 1.0], [1.0, 5.0, 1.0], [9.0, 7.0, 0.0], [4.0, 0.0, 0.0]] {
            for size in [[300.0, 900.0], [900.0, 300.0]] {
                let mut viewpoint = viewpoint(half, "y", size);
                for step in 0..24 * 8 {
                    viewpoint.camera.yaw = f64::from(step / 8 * 15);
                    let corner = [0, 1, 2].map(|axis| if step >> axis & 1 == 0 { half[axis] } else { -half[axis] });
                    let [x, y, _] = place(&viewpoint, corner);
                    assert!((0.0..size[0]).contains(&x) && (0.0..size[1]).contains(&y), "{half:?} {size:?} {step}");
                }
            }
        }
    }

    #[test]
    fn each_up_axis_points_up_and_none_mirrors() {
        for (name, axis) in [("x", Vector::x()), ("y", Vector::y()), ("z", Vector::z())] {
            for (name, up) in [(name.to_string(), axis), (format!("-{name}"), -axis)] {
                let viewpoint = viewpoint([1.0; 3], &name, [400.0, 400.0]);
                let [x, y, _] = place(&viewpoint, up.into());
                assert!((x - 200.0).abs() < 1e-6 && y < 150.0, "{name}");
                assert!((viewpoint.stage.rotation(&viewpoint.camera).determinant() - 1.0).abs() < 1e-12);
            }
        }
    }

    #[test]
    fn a_flat_cloud_is_never_seen_edge_on() {
        for thin in 0..3 {
            let viewpoint = viewpoint([0, 1, 2].map(|axis| f64::from(axis != thin)), "y", [400.0, 400.0]);
            assert!(viewpoint.stage.rotation(&viewpoint.camera)[(2, thin)].abs() > 0.5);
        }
    }

    #[test]
    fn panning_follows_the_pointer_and_zooming_holds_its_anchor() {
        let mut viewpoint = viewpoint([1.0; 3], "y", [400.0, 300.0]);
        viewpoint.camera = viewpoint.moved(&Gesture { orbit: [40.0, 25.0], ..Gesture::default() });
        viewpoint.camera = viewpoint.moved(&Gesture { pan: [30.0, -20.0], ..Gesture::default() });
        viewpoint.camera = viewpoint.moved(&Gesture { zoom: 1.0, anchor: [30.0, -20.0], ..Gesture::default() });
        let [x, y, _] = place(&viewpoint, [0.0; 3]);
        assert!((x - 230.0).abs() < 1e-4 && (y - 130.0).abs() < 1e-4, "{x} {y}");
    }

    #[test]
    fn a_flight_turns_the_short_way() {
        let start = Camera { yaw: 350.0, pitch: 0.0, zoom: 1.0, target: [0.0; 3] };
        assert_eq!(start.toward(Camera { yaw: 10.0, ..start }, 0.5).yaw, 360.0);
    }

    #[test]
    fn a_region_on_the_far_side_is_seen_from_the_far_side() {
        let viewpoint = viewpoint([1.0; 3], "y", [400.0, 400.0]);
        let center = Vector::from(viewpoint.stage.center);
        let mut random = fastrand::Rng::with_seed(1);
        let ball = (0..20_000).map(|_| center + Vector::from_fn(|_, _| random.f64() - 0.5).normalize());
        let camera = viewpoint.facing((center - Vector::z()).into(), 0.2, ball);
        assert!(viewpoint.stage.rotation(&camera)[(2, 2)] < -0.8, "{camera:?}");
    }
}
