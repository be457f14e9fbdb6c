//! What is measured on a pair of clouds. `docs/method.md` has the definitions.

pub mod color;
pub mod distances;
pub mod faults;
mod keys;
pub mod local;
pub mod metrics;
pub mod shape;
pub mod surface;

pub use keys::*;

/// Whether both clouds of the pair had color.
pub fn has_color(features: &Features) -> bool {
    features.keys().any(|feature| feature.needs_color())
}

/// The mean and the standard deviation.
fn mean_and_std(values: impl Iterator<Item = f32>) -> [f64; 2] {
    let add = |[count, sum, squares]: [f64; 3], value: f64| [count + 1.0, sum + value, squares + value * value];
    let [count, sum, squares] = values.map(f64::from).fold([0.0; 3], add);
    let mean = sum / count;
    [mean, (squares / count - mean * mean).max(0.0).sqrt()]
}
