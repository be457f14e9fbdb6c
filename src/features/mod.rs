//! What is measured on a pair of clouds. `docs/method.md` has the definitions.

pub mod faults;
pub mod gaps;
pub mod local;
pub mod metrics;
pub mod shape;
pub mod surface;

use std::collections::BTreeMap;

/// Features by name. Lengths are in units of the reference's radius.
pub type Features = BTreeMap<String, f64>;

/// The name of every feature that a pair can have.
pub fn names() -> impl Iterator<Item = String> {
    let pooled = |direction: Direction, attribute| {
        ["mean", "std"].map(|by| format!("patch.{}.{attribute}.{by}", direction.name()))
    };
    let patch =
        Direction::BOTH.into_iter().flat_map(move |to| gaps::ATTRIBUTES.into_iter().flat_map(move |of| pooled(to, of)));
    let pair = faults::NAMES.map(|name| format!("pair.{name}"));
    patch.chain(local::NAMES.map(|name| format!("local.{name}"))).chain(pair)
}

/// Whether the feature is measured only where both clouds have color.
pub fn needs_color(name: &str) -> bool {
    name.starts_with("local.") || name.contains(".color.")
}

/// Whether both clouds of the pair had color.
pub fn has_color(features: &Features) -> bool {
    features.keys().any(|name| needs_color(name))
}

/// Whose points look for matches in the other cloud.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    /// The reference's: what was lost.
    Forward,
    /// The distorted cloud's: what is wrong.
    Backward,
}

impl Direction {
    pub const BOTH: [Self; 2] = [Self::Forward, Self::Backward];

    pub fn name(self) -> &'static str {
        ["forward", "backward"][self as usize]
    }
}

/// The mean and the standard deviation.
fn mean_and_std(values: impl Iterator<Item = f32>) -> [f64; 2] {
    let add = |[count, sum, squares]: [f64; 3], value: f64| [count + 1.0, sum + value, squares + value * value];
    let [count, sum, squares] = values.map(f64::from).fold([0.0; 3], add);
    let mean = sum / count;
    [mean, (squares / count - mean * mean).max(0.0).sqrt()]
}
