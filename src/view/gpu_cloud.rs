//! A cloud's arrays on the GPU.
//!
//! They go there straight from JavaScript. three-d's buffers would pass them through wasm memory, which never shrinks.

use js_sys::Float32Array;
use three_d::{Context, Interpolation, Texture2D, Wrapping};
use wasm_bindgen::{JsCast, JsValue};
use web_sys::{WebGl2RenderingContext as Gl, WebGlBuffer};

use super::frame::Layer;

/// The width of the texture of patch distances.
const ROW: usize = 1024;

/// Holds what was last drawn of one side, and uploads only the arrays that have changed.
#[derive(Default)]
pub struct GpuCloud {
    /// Position, look, patch and distance, at the shader's locations.
    attributes: [(JsValue, Option<WebGlBuffer>); 4],
    table: Option<(JsValue, Texture2D)>,
}

impl GpuCloud {
    /// Points the shader's attributes at the layer's arrays, and returns how many points to draw.
    pub fn bind(&mut self, gl: &Gl, layer: &Layer) -> i32 {
        let none = JsValue::UNDEFINED;
        let formats = [
            (&layer.positions, 3, Gl::FLOAT, 12),
            (&layer.looks, 4, Gl::UNSIGNED_BYTE, 4),
            (&layer.patches, 1, Gl::UNSIGNED_INT, 4),
            (if layer.patches.is_object() { &none } else { &layer.values }, 1, Gl::FLOAT, 4),
        ];
        for (location, ((held, buffer), (array, size, kind, bytes))) in
            (0..).zip(self.attributes.iter_mut().zip(formats))
        {
            if !array.is_object() {
                continue;
            }
            if buffer.is_none() {
                *buffer = gl.create_buffer();
            }
            gl.bind_buffer(Gl::ARRAY_BUFFER, buffer.as_ref());
            if held != array {
                gl.buffer_data_with_array_buffer_view(Gl::ARRAY_BUFFER, array.unchecked_ref(), Gl::STATIC_DRAW);
                *held = array.clone();
            }
            gl.enable_vertex_attrib_array(location);
            gl.vertex_attrib_pointer_with_i32(location, size, kind, false, bytes * layer.step as i32, 0);
        }
        (layer.positions.unchecked_ref::<Float32Array>().length() / 3).div_ceil(layer.step) as i32
    }

    /// The layer's patch distances, if it shows them.
    pub fn table(&mut self, context: &Context, layer: &Layer) -> Option<&Texture2D> {
        if !layer.patches.is_object() {
            return None;
        }
        self.table.take_if(|(held, _)| *held != layer.values);
        let (_, texture) = self.table.get_or_insert_with(|| {
            let mut values = layer.values.unchecked_ref::<Float32Array>().to_vec();
            let rows = values.len().div_ceil(ROW);
            values.resize(rows * ROW, 0.0);
            let texture = texture::<f32>(context, [ROW as u32, rows as u32]);
            texture.fill(&values);
            (layer.values.clone(), texture)
        });
        Some(texture)
    }

    /// Frees the GPU's memory.
    pub fn clear(&mut self, gl: &Gl) {
        for (_, buffer) in std::mem::take(self).attributes {
            gl.delete_buffer(buffer.as_ref());
        }
    }
}

/// An empty texture that is read texel by texel.
pub fn texture<T: three_d::TextureDataType>(context: &Context, [width, height]: [u32; 2]) -> Texture2D {
    let (filter, wrap) = (Interpolation::Nearest, Wrapping::ClampToEdge);
    Texture2D::new_empty::<T>(context, width, height, filter, filter, None, wrap, wrap)
}
