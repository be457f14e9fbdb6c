//! Feature sets by name, and how each is learned unless tuned.

use wildmatch::WildMatch;

use super::{Error, Rated};
use crate::features;
use crate::model::file::Transform;

/// Some features, and the hyperparameters for them.
#[derive(Clone, Debug)]
pub struct Set {
    pub(super) name: String,
    pub(super) features: Vec<String>,
    pub(super) c: f64,
    pub(super) gamma: f64,
    pub(super) epsilon: f64,
}

impl Set {
    /// `patch`, `local`, `geometry`, or patterns such as `patch.forward.*` with commas between them.
    pub fn named(name: &str) -> Result<Self, Error> {
        let mut features = Vec::new();
        for part in name.split(',').map(str::trim) {
            let matches = |feature: &String| match part {
                "patch" | "local" => feature.starts_with(part),
                "geometry" => feature.starts_with("patch") && !features::needs_color(feature) || feature == "pair.span",
                pattern => WildMatch::new(pattern).matches(feature),
            };
            if !features::names().any(|feature| matches(&feature)) {
                return Err(Error::Set(part.to_owned()));
            }
            let new: Vec<String> = features::names().filter(matches).filter(|new| !features.contains(new)).collect();
            features.extend(new);
        }
        let (c, width, epsilon) = match features.iter().filter(|feature| features::needs_color(feature)).count() {
            0 => (6.0, 0.32, 0.1),
            _ if features.iter().all(|feature| feature.starts_with("local")) => (6.0, 0.45, 0.2),
            _ => (10.0, 0.32, 0.1),
        };
        Ok(Self { name: name.to_owned(), gamma: width / features.len() as f64, features, c, epsilon })
    }

    /// Whether the row has all of the set's features.
    pub fn covers(&self, row: &Rated) -> bool {
        self.features.iter().all(|feature| row.features.contains_key(feature))
    }

    /// Studies differ in their clouds' sizes, so with that feature a study's scale cannot be told from its clouds.
    pub(super) fn can_align(&self) -> bool {
        !self.features.iter().any(|feature| feature == "pair.span")
    }

    /// What tuning chooses from: a grid around the defaults.
    pub(super) fn variants(&self) -> impl Iterator<Item = Self> {
        let factors = [1.0, 1.0 / 3.0, 3.0];
        let variant = |c: f64, gamma: f64| Self { c: self.c * c, gamma: self.gamma * gamma, ..self.clone() };
        factors.into_iter().flat_map(move |c| factors.map(|gamma| variant(c, gamma)))
    }
}

/// Distances matter by their ratio, down to a floor under which nothing is seen.
pub(super) fn transform(feature: &str) -> Transform {
    match feature.split('.').collect::<Vec<_>>()[..] {
        ["local", "y_mean" | "cb_mean" | "cr_mean"] => Transform::LogBelow(1.001),
        ["local", "tilt"] => Transform::LogPlus(0.002),
        ["local", _] => Transform::None,
        ["patch", _, "color", _] => Transform::LogPlus(3.0),
        ["patch", _, "geometry", _] => Transform::LogPlus(0.5),
        _ => Transform::LogPlus(0.02),
    }
}

/// The least deviation to standardize by.
pub(super) fn least_deviation(transform: Transform) -> f64 {
    if transform == Transform::None { 0.01 } else { 0.05 }
}

/// How far a standard deviation of the feature reaches in the kernel. Spreads over patches say more of the
/// content than of the damage, so they count for little.
pub(super) fn weight(feature: &str) -> f64 {
    let factor = |part: &str| match part {
        "y_mean" => 0.5,
        "color" => 0.6,
        "cb_mean" | "cr_mean" | "curvature" => 0.7,
        "cr_variance" | "color_omnivariance" => 1.4,
        "span" => 1.5,
        "spread_1" | "spread_2" | "planarity" => 2.0,
        "tilt" => 3.0,
        "std" if feature.contains("geometry") => 0.7,
        "std" => 0.3,
        _ => 1.0,
    };
    feature.split('.').map(factor).product()
}
