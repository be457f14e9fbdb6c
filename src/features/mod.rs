//! What is measured on a pair of clouds. `docs/method.md` has the definitions.

pub mod cells;
pub mod color;
pub mod distances;
pub mod faults;
mod keys;
pub mod local;
mod lookup;
pub mod metrics;
pub mod motion;
pub mod recoloring;
pub mod shape;
pub mod surface;

pub use keys::*;
pub use lookup::Lookup;

/// Model files record this. It rises when a feature comes to mean something else; a new feature leaves it alone.
pub const DEFINITION: u32 = 1;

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
