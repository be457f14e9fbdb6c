//! What the element asks the renderer to draw. Arrays stay in JavaScript's memory.

use serde::Deserialize;
use serde_wasm_bindgen::preserve;
use three_d::ScissorBox;
use wasm_bindgen::JsValue;

use super::camera::Shot;

/// One picture. Lengths on the screen are in CSS pixels.
#[derive(Deserialize)]
pub struct Frame {
    /// The canvas's width and height, in its own pixels.
    pub pixels: [u32; 2],
    /// Canvas pixels to a CSS pixel.
    pub ratio: f64,
    /// Red, green and blue, from 0 to 1.
    pub background: [f32; 3],
    /// The camera that all panes share.
    pub shot: Shot,
    /// The reference and the distorted cloud. One that no pane shows stays on the GPU.
    pub layers: [Option<Layer>; 2],
    /// Where they are shown.
    pub panes: Vec<Pane>,
    /// The distance at the top of the color scale.
    pub range: f32,
    /// Distances below this are dimmed.
    pub threshold: f32,
}

/// A cloud, and how it looks.
#[derive(Deserialize)]
pub struct Layer {
    /// What the positions are relative to.
    pub origin: [f64; 3],
    /// Three floats a point.
    #[serde(with = "preserve")]
    pub positions: JsValue,
    /// Red, green, blue and growth for each point.
    #[serde(with = "preserve")]
    pub looks: JsValue,
    /// Each point's patch, if `values` are per patch.
    #[serde(with = "preserve")]
    pub patches: JsValue,
    /// A distance for each patch or each point, if it shows a heat map.
    #[serde(with = "preserve")]
    pub values: JsValue,
    /// A point's diameter in the file's units.
    pub diameter: f64,
    /// A point's diameter on the screen, which overrides the other unless it is 0.
    pub fixed: f64,
    /// Whether depth is shaded.
    pub shaded: bool,
    /// Only every so many points are drawn, and larger.
    pub step: u32,
}

/// A part of the canvas that shows one layer.
#[derive(Deserialize)]
pub struct Pane {
    /// The layer's index.
    pub layer: usize,
    /// Left, top, width and height of the view.
    pub view: [f64; 4],
    /// The part of the view that is shown.
    pub clip: [f64; 4],
}

impl Frame {
    /// A rectangle in GL's terms: canvas pixels from the bottom left.
    pub fn gl_box(&self, [left, top, width, height]: [f64; 4]) -> ScissorBox {
        let [x, y, width, height] = [left, top, width, height].map(|length| (length * self.ratio).round() as i32);
        ScissorBox { x, y: self.pixels[1] as i32 - y - height, width: width as u32, height: height as u32 }
    }
}
