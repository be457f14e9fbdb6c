//! Reads a model's JSON. In a browser its own parser does that, which saves 20 kB of the download.

use serde::de::DeserializeOwned;

#[cfg(not(target_arch = "wasm32"))]
pub fn read<T: DeserializeOwned>(bytes: &[u8]) -> Result<T, String> {
    serde_json::from_slice(bytes).map_err(|error| error.to_string())
}

#[cfg(target_arch = "wasm32")]
pub fn read<T: DeserializeOwned>(bytes: &[u8]) -> Result<T, String> {
    let message = |error: wasm_bindgen::JsValue| String::from(js_sys::Error::from(error).message());
    let value = js_sys::JSON::parse(&String::from_utf8_lossy(bytes)).map_err(message)?;
    serde_wasm_bindgen::from_value(value).map_err(|error| message(error.into()))
}
