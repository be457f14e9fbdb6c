//! Names and numbers that the scripts need before the wasm has loaded. The build writes them to `#constants`.

use serde_json::json;
use wasm_bindgen::prelude::*;

use crate::formats::{Format, MAX_HEADER_BYTES};
use crate::pose::Axis;
use crate::report::Grade;
use crate::{Ignore, Map, Scorer};

/// As JSON.
#[wasm_bindgen]
pub fn constants() -> String {
    let capitalized = |word: &str| word[..1].to_ascii_uppercase() + &word[1..];
    // As text, 0.6 stays 0.6. Widened to a double it would not.
    let range = |map: Map| map.range().to_string().parse::<f64>().ok();
    let scale = |map: Map| (map.name().to_owned(), json!({ "unit": map.unit(), "range": range(map) }));
    json!({
        "AXES": Axis::ALL,
        "CLOUD_EXTENSIONS": Format::EXTENSIONS[..],
        "GRADES": Grade::ALL.map(|grade| capitalized(grade.name())),
        "IGNORABLE": Ignore::ALL,
        "MAP_SCALES": serde_json::Map::from_iter(Map::ALL.map(scale)),
        "MAX_HEADER_BYTES": MAX_HEADER_BYTES,
        "MODELS": Scorer::names(),
    })
    .to_string()
}
