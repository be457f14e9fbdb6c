//! What can be said of a file from its start and its length, before the rest is read.
//!
//! The engine and the readers both have this.

use wasm_bindgen::prelude::*;

use crate::formats::{self, Cause};

/// Refuses the file, if it can.
#[wasm_bindgen]
pub fn check_file(name: &str, start: &[u8], length: f64) -> Result<(), JsValue> {
    formats::check(name, start, length as u64)?;
    Ok(())
}

/// Refuses a file of at least this length only if it is past a limit. It may look truncated, since more is to come.
#[wasm_bindgen]
pub fn check_limits(name: &str, start: &[u8], length: f64) -> Result<(), JsValue> {
    match formats::check(name, start, length as u64) {
        Err(error) if length as u64 > formats::MAX_FILE_BYTES || matches!(error.cause, Cause::TooManyPoints(_)) => {
            Err(error.into())
        }
        _ => Ok(()),
    }
}

/// Whether it takes the readers' wasm to read the file.
#[cfg(feature = "web-engine")]
#[wasm_bindgen]
pub fn needs_readers(name: &str, start: &[u8]) -> bool {
    formats::Format::of(name, start).is_some_and(|format| format != formats::Format::Ply)
}
