//! What only the page needs: the sample, and files to check or save.

use wasm_bindgen::prelude::*;

use crate::cloud::sample::{self, Distortion};
use crate::formats::ply;
use crate::model::Scorer;
use crate::report::heat::Map;
use crate::report::heatmap;
use crate::report::{Direction, Options, Reference};

/// The sample as a PLY file. At a strength of zero it is the reference.
#[wasm_bindgen]
pub fn sample_ply(points: usize, distortion: &str, strength: f32) -> Result<Vec<u8>, JsError> {
    let distortion = Distortion::named(distortion).ok_or_else(|| JsError::new("no such distortion"))?;
    let mut cloud = sample::reference(points);
    if strength > 0.0 {
        cloud = sample::distort(&cloud, distortion, strength);
    }
    let mut file = Vec::new();
    ply::write(&mut file, &cloud, &[])?;
    Ok(file)
}

/// Scores a small pair. A browser optimizes only code that has run, so the user's first pair is then much quicker.
#[wasm_bindgen]
pub fn warm_up() -> Result<(), JsError> {
    let cloud = crate::formats::read("sample", &sample_ply(12_000, "noise", 0.0)?)?;
    let noisy = sample::distort(&cloud, Distortion::Noise, 0.3);
    Reference::new(cloud)?.compare(noisy, &Options::default())?;
    Ok(())
}

/// Refuses a faulty model file.
#[wasm_bindgen]
pub fn check_model(name: &str, bytes: &[u8]) -> Result<(), JsError> {
    Scorer::from_json(name, bytes)?;
    Ok(())
}

/// The file that `score --heatmap` writes, for the reference if `forward`. `top` is the top of the legend.
#[wasm_bindgen]
pub fn heatmap_ply(
    reference: Vec<u8>,
    distorted: Vec<u8>,
    forward: bool,
    map: &str,
    top: Option<f32>,
) -> Result<Vec<u8>, JsError> {
    let map = Map::named(map).ok_or_else(|| JsError::new("no such map"))?;
    // Each file's bytes are freed once it is read: a large pair barely fits in a wasm's memory.
    let read = |name, bytes: Vec<u8>| crate::formats::read(name, &bytes);
    let reference = Reference::new(read("the reference", reference)?)?;
    let comparison = reference.compare(read("the distorted cloud", distorted)?, &Options::default())?;
    let direction = if forward { Direction::Forward } else { Direction::Backward };
    let mut file = Vec::new();
    heatmap::write(&mut file, &comparison, direction, map, top.unwrap_or(map.range()))?;
    Ok(file)
}
