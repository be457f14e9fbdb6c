//! What `<point-grade>` calls: reading in a worker, then the camera, inspection and drawing on the main thread.

use js_sys::{Float32Array, Uint8Array, Uint32Array};
use nalgebra::Vector3;
use serde::{Deserialize, Serialize};
use serde_wasm_bindgen::{from_value, preserve, to_value};
use wasm_bindgen::prelude::*;
use web_sys::WebGl2RenderingContext;

use crate::report::heat::{self, Map};
use crate::view::camera::{Camera, Shot, Stage};
use crate::view::frame::Frame;
use crate::view::outline::Outline;
use crate::view::{inspect, renderer};

/// About how many points stand for a whole cloud, in sums that must not hold up the page.
const SAMPLES: u32 = 50_000;
/// The color of a cloud that has none.
const PLASTER: [u8; 3] = [219, 217, 212];

/// A cloud as the element holds it. Its points stay in file order, which is the order of the heat maps.
#[derive(Serialize, Deserialize)]
struct Drawing {
    origin: [f64; 3],
    #[serde(with = "preserve")]
    positions: Float32Array,
    /// Red, green, blue and growth for each point.
    #[serde(with = "preserve")]
    looks: Uint8Array,
    colored: bool,
    center: [f64; 3],
    half: [f64; 3],
    diameter: f64,
}

impl Drawing {
    /// Evenly spaced points, in the file's coordinates, with their indices.
    fn sample(&self, count: u32) -> impl Iterator<Item = (Vector3<f64>, u32)> {
        let points = self.positions.length() / 3;
        (0..points).step_by((points / count + 1) as usize).map(|index| {
            let position = [0, 1, 2].map(|axis| self.positions.get_index(3 * index + axis));
            (self.place(position), index)
        })
    }

    /// All points, copied a piece at a time so that wasm memory need not grow.
    fn points(&self) -> impl Iterator<Item = Vector3<f64>> {
        let pieces = (0..self.positions.length()).step_by(3 * SAMPLES as usize);
        pieces.flat_map(move |start| {
            let piece = self.positions.subarray(start, start + 3 * SAMPLES).to_vec();
            (0..piece.len() / 3).map(move |index| self.place(piece.as_chunks().0[index]))
        })
    }

    fn place(&self, position: [f32; 3]) -> Vector3<f64> {
        Vector3::from(self.origin) + Vector3::from(position).cast()
    }
}

/// Reads a PLY file for drawing.
#[wasm_bindgen]
pub fn read_drawing(name: &str, bytes: Vec<u8>) -> Result<JsValue, JsError> {
    let mut cloud = crate::formats::read(name, &bytes)?;
    drop(bytes);
    cloud.normals = None;
    let Outline { center, half, diameter, growth } = Outline::of(&cloud);
    let colors = cloud.colors.iter().flatten().chain(std::iter::repeat(&PLASTER));
    let looks: Vec<_> = colors.zip(growth).map(|(&[red, green, blue], growth)| [red, green, blue, growth]).collect();
    let (positions, looks) = (cloud.positions.as_flattened().into(), looks.as_flattened().into());
    let (origin, colored) = (cloud.origin, cloud.colors.is_some());
    Ok(to_value(&Drawing { origin, positions, looks, colored, center, half, diameter })?)
}

/// The camera that shows all of a stage.
#[wasm_bindgen]
pub fn home_camera(stage: JsValue) -> Result<JsValue, JsError> {
    Ok(to_value(&from_value::<Stage>(stage)?.home())?)
}

/// A shot's camera after a gesture.
#[wasm_bindgen]
pub fn move_camera(shot: JsValue, gesture: JsValue) -> Result<JsValue, JsError> {
    Ok(to_value(&from_value::<Shot>(shot)?.moved(&from_value(gesture)?))?)
}

/// The camera at the fraction `t` of a flight.
#[wasm_bindgen]
pub fn blend_cameras(start: JsValue, end: JsValue, t: f64) -> Result<JsValue, JsError> {
    Ok(to_value(&from_value::<Camera>(start)?.toward(from_value(end)?, t))?)
}

/// The camera that shows a region of a cloud best.
#[wasm_bindgen]
pub fn face_region(shot: JsValue, cloud: JsValue, center: JsValue, radius: f64) -> Result<JsValue, JsError> {
    let cloud: Drawing = from_value(cloud)?;
    let points = cloud.sample(SAMPLES).map(|(point, _)| point);
    Ok(to_value(&from_value::<Shot>(shot)?.facing(from_value(center)?, radius, points))?)
}

/// A ball's place in a view, and its radius there.
#[wasm_bindgen]
pub fn project(shot: JsValue, center: JsValue, radius: f64) -> Result<JsValue, JsError> {
    Ok(to_value(&from_value::<Shot>(shot)?.project(from_value(center)?, radius))?)
}

/// The index of a cloud's nearest point, and its distance.
#[wasm_bindgen]
pub fn nearest_point(cloud: JsValue, to: JsValue) -> Result<JsValue, JsError> {
    Ok(to_value(&inspect::nearest(from_value::<Drawing>(cloud)?.points(), from_value::<[f64; 3]>(to)?.into()))?)
}

#[derive(Deserialize)]
struct Mapped {
    cloud: Drawing,
    #[serde(with = "preserve")]
    patches: Uint32Array,
    #[serde(with = "preserve")]
    values: Float32Array,
}

/// The worst regions of the reference and the distorted cloud, given each with its patches and their values.
#[wasm_bindgen]
pub fn worst_regions(sides: JsValue, count: usize) -> Result<JsValue, JsError> {
    let sides: [Mapped; 2] = from_value(sides)?;
    let regions = sides.iter().enumerate().flat_map(|(side, Mapped { cloud, patches, values })| {
        let sample = cloud.sample(SAMPLES.max(12 * values.length()));
        inspect::regions(side, &values.to_vec(), sample.map(|(point, index)| (point, patches.get_index(index))))
    });
    // In a dense cloud, single patches are specks: a list of them would show one spot many times.
    let least_radius = Vector3::from(sides[0].cloud.half).norm() / 25.0;
    Ok(to_value(&inspect::worst(regions.collect(), count, least_radius))?)
}

/// Counts both clouds' patch distances.
#[wasm_bindgen]
pub fn patch_histogram(reference: &[f32], distorted: &[f32], bins: usize, range: f32) -> Result<JsValue, JsError> {
    Ok(to_value(&inspect::Histogram::new(reference, distorted, bins, range))?)
}

/// A heat map's unit.
#[wasm_bindgen]
pub fn map_unit(name: &str) -> String {
    Map::named(name).map_or("", Map::unit).into()
}

/// The default top of a heat map's legend.
#[wasm_bindgen]
pub fn map_range(name: &str) -> f32 {
    Map::named(name).map_or(1.0, Map::range)
}

/// The CSS color at a share of the legend.
#[wasm_bindgen]
pub fn map_color(share: f32) -> String {
    let [red, green, blue] = heat::color(share);
    format!("rgb({red} {green} {blue})")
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
    pub fn render(&mut self, frame: JsValue) -> Result<(), JsError> {
        self.0.render(&from_value(frame)?);
        Ok(())
    }

    /// Copies the last frame to the canvas.
    pub fn present(&self) {
        self.0.present();
    }

    /// The index of the point that is seen nearest to a place in a pane.
    pub fn pick(&mut self, frame: JsValue, pane: usize, x: f64, y: f64) -> Result<Option<u32>, JsError> {
        let frame: Frame = from_value(frame)?;
        Ok(frame.panes.get(pane).and_then(|pane| self.0.pick(&frame, pane, [x, y])))
    }
}
