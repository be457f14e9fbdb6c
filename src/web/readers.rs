//! The wasm for the formats other than PLY.

use serde_wasm_bindgen::to_value;
use wasm_bindgen::prelude::*;

use crate::formats;

/// A cloud for the engine's `Store::take_cloud`.
#[wasm_bindgen]
pub fn read_cloud(name: &str, bytes: Vec<u8>) -> Result<JsValue, JsValue> {
    let cloud = formats::read(name, &bytes)?;
    drop(bytes);
    Ok(to_value(&cloud)?)
}

/// A cloud of any format as a Draco file, with this many bits for each coordinate.
#[wasm_bindgen]
pub fn encode_draco(name: &str, bytes: Vec<u8>, bits: u8) -> Result<Vec<u8>, JsValue> {
    let cloud = formats::read(name, &bytes)?;
    drop(bytes);
    Ok(formats::draco::encode(&cloud, bits)?)
}
