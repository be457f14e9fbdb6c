//! The second wasm: the formats other than PLY.

use serde_wasm_bindgen::to_value;
use wasm_bindgen::prelude::*;

use crate::formats;

/// A cloud for the first wasm's `Store::take_cloud`.
#[wasm_bindgen]
pub fn read_cloud(name: &str, bytes: Vec<u8>) -> Result<JsValue, JsValue> {
    let cloud = formats::read(name, &bytes)?;
    drop(bytes);
    Ok(to_value(&cloud)?)
}
