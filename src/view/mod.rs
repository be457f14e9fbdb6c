//! Drawing: the camera and the sums behind inspection, which run anywhere, and the renderer, which needs WebGL.

pub mod camera;
#[cfg(target_arch = "wasm32")]
pub mod frame;
#[cfg(target_arch = "wasm32")]
mod gpu_cloud;
pub mod inspect;
pub mod outline;
#[cfg(target_arch = "wasm32")]
pub mod renderer;

use nalgebra::Vector3;

type Vector = Vector3<f64>;
