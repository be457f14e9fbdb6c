//! What only the page needs: the sample, warming up, and checking a model.

use wasm_bindgen::prelude::*;

use super::scoring::read_model;
use crate::cloud::sample::{self, Distortion};
use crate::formats::ply;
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

/// Scores and maps a sample. A browser optimizes only code that has run, so the user's first pair is then much quicker.
#[wasm_bindgen]
pub fn warm_up(points: usize) -> Result<(), JsError> {
    let cloud = crate::formats::read("sample", &sample_ply(points, "noise", 0.0)?)?;
    let noisy = sample::distort(&cloud, Distortion::Noise, 0.3);
    Reference::new(cloud)?.compare(noisy, &Options::default())?.quality(Direction::Forward);
    Ok(())
}

/// Takes memory from the system ahead of its use. A first pair would spend a fifth of its time on that.
#[wasm_bindgen]
pub fn take_memory(bytes: usize) {
    std::hint::black_box(vec![1_u8; bytes]);
}

/// Refuses a faulty model file.
#[wasm_bindgen]
pub fn check_model(name: &str, bytes: &[u8]) -> Result<(), JsValue> {
    read_model(name, bytes).map(drop)
}
