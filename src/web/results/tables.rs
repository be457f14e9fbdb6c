//! Tables that the user drops, and tables to save.

use serde_wasm_bindgen::{from_value, to_value};
use wasm_bindgen::prelude::*;

use crate::study::Listing;
use crate::table;

/// A table of sizes or pairs, for `Study::with_files`.
///
/// `undefined` for one of results that merely lies in a folder, whose sizes may be out of date.
#[wasm_bindgen]
pub fn read_listing(id: u32, path: &str, bytes: &[u8]) -> Result<JsValue, JsError> {
    let listing = Listing::read(id, path, bytes)?;
    let is_wanted = !(listing.is_results && path.contains('/'));
    Ok(to_value(&is_wanted.then_some(listing))?)
}

#[wasm_bindgen]
pub fn max_table_bytes() -> usize {
    table::MAX_BYTES
}

/// CSV text in which a spreadsheet finds no formula.
#[wasm_bindgen]
pub fn write_table(#[wasm_bindgen(unchecked_param_type = "string[][]")] rows: JsValue) -> Result<String, JsError> {
    Ok(table::write(from_value::<Vec<Vec<String>>>(rows)?))
}
