//! Names and numbers that the scripts need before the wasm has loaded. The build writes them to `#constants`.

use serde::Serialize;
use wasm_bindgen::prelude::*;

use crate::formats::{Format, MAX_HEADER_BYTES};
use crate::parts::Ignore;
use crate::pose::Axis;
use crate::report::Grade;
use crate::{Map, Scorer};

#[derive(Serialize)]
#[serde(rename_all = "SCREAMING_SNAKE_CASE")]
struct Constants {
    axes: Vec<&'static str>,
    cloud_extensions: Vec<&'static str>,
    grades: Vec<String>,
    ignorable: Vec<&'static str>,
    #[serde(serialize_with = "as_object")]
    map_scales: Vec<(&'static str, Scale)>,
    max_header_bytes: usize,
    models: Vec<&'static str>,
}

#[derive(Serialize)]
struct Scale {
    unit: &'static str,
    range: f32,
}

fn as_object<S: serde::Serializer>(entries: &[(&str, Scale)], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_map(entries.iter().map(|(name, scale)| (name, scale)))
}

/// As JSON.
#[wasm_bindgen]
pub fn constants() -> Result<String, JsError> {
    let capitalized = |word: &str| word[..1].to_ascii_uppercase() + &word[1..];
    Ok(serde_json::to_string(&Constants {
        axes: Axis::ALL.map(Axis::name).into(),
        cloud_extensions: Format::EXTENSIONS.into(),
        grades: Grade::ALL.map(|grade| capitalized(grade.name())).into(),
        ignorable: Ignore::ALL.map(Ignore::name).into(),
        map_scales: Map::ALL.map(|map| (map.name(), Scale { unit: map.unit(), range: map.range() })).into(),
        max_header_bytes: MAX_HEADER_BYTES,
        models: Scorer::NAMES.into(),
    })?)
}
