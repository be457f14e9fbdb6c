//! What `<point-grade>` calls on the main thread: the camera, inspection and drawing.

use js_sys::{Float32Array, Uint32Array};
use nalgebra::Vector3;
use serde::Deserialize;
use serde_wasm_bindgen::preserve;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;
use web_sys::WebGl2RenderingContext;

use crate::Map;
use crate::pose::Pose;
use crate::report::heat::Coloring;
use crate::view::camera::{Camera, Gesture, Stage, Viewpoint};
use crate::view::frame::Frame;
use crate::view::inspect::{self, Counts, NearestPoint, Region, Side};
use crate::view::renderer;
use crate::web::drawing::Drawing;

/// About how many points stand for a whole cloud, in sums that must not hold up the page.
const SAMPLES: u32 = 50_000;

/// The camera that shows all of a stage.
#[wasm_bindgen]
pub fn home_camera(stage: Ts<Stage>) -> Result<Ts<Camera>, JsError> {
    Ok(stage.to_rust()?.home().into_ts()?)
}

/// A camera as an attribute spells it. Nothing for any other text.
#[wasm_bindgen]
pub fn parse_camera(text: &str) -> Result<Option<Ts<Pose>>, JsError> {
    Ok(Pose::parse(text).map(|pose| pose.into_ts()).transpose()?)
}

/// The camera after a gesture.
#[wasm_bindgen]
pub fn move_camera(viewpoint: Ts<Viewpoint>, gesture: Ts<Gesture>) -> Result<Ts<Camera>, JsError> {
    Ok(viewpoint.to_rust()?.moved(&gesture.to_rust()?).into_ts()?)
}

/// The camera at the fraction `t` of a flight.
#[wasm_bindgen]
pub fn blend_cameras(start: Ts<Camera>, end: Ts<Camera>, t: f64) -> Result<Ts<Camera>, JsError> {
    Ok(start.to_rust()?.toward(end.to_rust()?, t).into_ts()?)
}

/// The camera that shows a region of a cloud best.
#[wasm_bindgen]
pub fn face_region(
    viewpoint: Ts<Viewpoint>,
    cloud: Ts<Drawing>,
    center: &[f64],
    radius: f64,
) -> Result<Ts<Camera>, JsError> {
    let cloud = cloud.to_rust()?;
    let points = cloud.sample(SAMPLES).map(|(point, _)| point);
    Ok(viewpoint.to_rust()?.facing(center.try_into()?, radius, points).into_ts()?)
}

/// A ball's place in a view, and its radius there.
#[wasm_bindgen]
pub fn project(viewpoint: Ts<Viewpoint>, center: &[f64], radius: f64) -> Result<Option<Vec<f64>>, JsError> {
    Ok(viewpoint.to_rust()?.project(center.try_into()?, radius).map(Vec::from))
}

#[wasm_bindgen]
pub fn nearest_point(cloud: Ts<Drawing>, to: &[f64]) -> Result<Option<Ts<NearestPoint>>, JsError> {
    let nearest = inspect::nearest(cloud.to_rust()?.points(), <[f64; 3]>::try_from(to)?.into());
    Ok(nearest.map(|nearest| nearest.into_ts()).transpose()?)
}

/// A cloud with a value for each of its patches.
#[derive(Deserialize, Tsify)]
pub struct Patches {
    cloud: Drawing,
    /// Each point's patch.
    #[serde(with = "preserve")]
    patches: Uint32Array,
    #[serde(with = "preserve")]
    values: Float32Array,
    /// What `Store::strays` gave for this cloud. It may be empty.
    #[serde(with = "preserve")]
    strays: Uint32Array,
}

impl Patches {
    fn regions(&self, side: Side) -> Vec<Region> {
        let sample = self.cloud.sample(SAMPLES.max(12 * self.values.length()));
        let points = sample.map(|(point, row)| (point, self.patches.get_index(row)));
        let strays: Vec<_> = self.strays.to_vec().into_iter().map(|row| self.cloud.point(row)).collect();
        inspect::regions(side, &self.values.to_vec(), points, &strays)
    }
}

/// The worst regions of a map of patches.
#[wasm_bindgen]
pub fn worst_regions(reference: Ts<Patches>, distorted: Ts<Patches>, count: usize) -> Result<Vec<Ts<Region>>, JsError> {
    let (reference, distorted) = (reference.to_rust()?, distorted.to_rust()?);
    let regions = [reference.regions(Side::Reference), distorted.regions(Side::Distorted)].concat();
    // In a dense cloud, single patches are specks: a list of them would show one spot many times.
    let least_radius = Vector3::from(reference.cloud.stage.half).norm() / 25.0;
    Ok(inspect::worst(regions, count, least_radius).iter().map(Tsify::into_ts).collect::<Result<_, _>>()?)
}

/// Counts both clouds' values of a map.
#[wasm_bindgen]
pub fn histogram(map: Ts<Map>, reference: &[f32], distorted: &[f32], bins: usize) -> Result<Ts<Counts>, JsError> {
    let map = map.to_rust()?;
    Ok(Counts::new(reference, distorted, bins, [map.least(), map.range()]).into_ts()?)
}

/// The CSS color of each value.
#[wasm_bindgen]
pub fn css_colors(coloring: Ts<Coloring>, values: &[f32]) -> Result<Vec<String>, JsError> {
    let coloring = coloring.to_rust()?;
    let css = |[red, green, blue]: [u8; 3]| format!("rgb({red} {green} {blue})");
    Ok(values.iter().map(|&value| css(coloring.color(value))).collect())
}

/// Draws into one WebGL context.
#[wasm_bindgen]
pub struct Renderer(renderer::Renderer);

#[wasm_bindgen]
impl Renderer {
    /// Compiles the shaders.
    #[wasm_bindgen(constructor)]
    pub fn new(gl: WebGl2RenderingContext) -> Result<Self, JsError> {
        Ok(Self(renderer::Renderer::new(gl)?))
    }

    /// Starts to draw a frame off screen.
    pub fn render(&mut self, frame: Ts<Frame>) -> Result<(), JsError> {
        self.0.render(&frame.to_rust()?);
        Ok(())
    }

    /// Copies the last frame to the canvas.
    pub fn present(&self) {
        self.0.present();
    }

    /// The index of the point that is seen nearest to a place in a pane.
    pub fn pick(&mut self, frame: Ts<Frame>, pane: usize, x: f64, y: f64) -> Result<Option<u32>, JsError> {
        let frame = frame.to_rust()?;
        Ok(frame.panes.get(pane).and_then(|pane| self.0.pick(&frame, pane, [x, y])))
    }
}
