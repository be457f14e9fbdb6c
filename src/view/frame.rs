//! What the element asks the renderer to draw. Arrays stay in JavaScript's memory.

use serde::Deserialize;
use serde_wasm_bindgen::preserve;
use three_d::ScissorBox;
use tsify::Tsify;
use wasm_bindgen::JsValue;

use super::camera::Viewpoint;
use crate::report::heat::Coloring;

/// One picture. Lengths on the screen are in CSS pixels.
#[derive(Deserialize, Tsify)]
pub struct Frame {
    /// The canvas's width and height, in its own pixels.
    pub pixels: [u32; 2],
    /// Canvas pixels to a CSS pixel.
    pub ratio: f64,
    /// The camera that all panes share.
    pub viewpoint: Viewpoint,
    /// The reference and the distorted cloud. One that no pane shows stays on the GPU.
    pub layers: [Option<Layer>; 2],
    /// Where they are shown.
    pub panes: Vec<Pane>,
    /// The heat map's colors, and the background.
    pub coloring: Coloring,
}

/// A cloud, and how it looks.
#[derive(Deserialize, Tsify)]
pub struct Layer {
    /// What the positions are relative to.
    pub origin: [f64; 3],
    /// Three floats a point.
    #[serde(with = "preserve")]
    #[tsify(type = "Float32Array")]
    pub positions: JsValue,
    /// Red, green, blue and growth for each point.
    #[serde(with = "preserve")]
    #[tsify(type = "Uint8Array")]
    pub looks: JsValue,
    /// Each point's patch, if `values` are per patch.
    #[serde(with = "preserve")]
    #[tsify(type = "Uint32Array | undefined")]
    pub patches: JsValue,
    /// A distance for each patch or each point, if it shows a heat map.
    #[serde(with = "preserve")]
    #[tsify(type = "Float32Array | undefined")]
    pub values: JsValue,
    /// A point's diameter in the file's units.
    pub diameter: f64,
    /// A point's diameter on the screen, which overrides the other unless it is 0.
    pub fixed: f64,
    /// Only every so many points are drawn, and larger.
    pub step: u32,
}

/// A part of the canvas that shows one layer.
#[derive(Deserialize, Tsify)]
pub struct Pane {
    /// The layer's index.
    pub layer: usize,
    /// Left, top, width and height of the view.
    pub view: [f64; 4],
    /// The part of the view that is shown.
    pub clip: [f64; 4],
    /// Whether it shows the layer's values, and not its colors.
    pub mapped: bool,
    /// Whether depth is shaded.
    pub shaded: bool,
}

impl Frame {
    /// A rectangle in GL's terms: canvas pixels from the bottom left.
    pub fn gl_box(&self, [left, top, width, height]: [f64; 4]) -> ScissorBox {
        let [x, y, width, height] = [left, top, width, height].map(|length| (length * self.ratio).round() as i32);
        ScissorBox { x, y: self.pixels[1] as i32 - y - height, width: width as u32, height: height as u32 }
    }
}
