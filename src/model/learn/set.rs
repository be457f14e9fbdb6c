//! Feature sets by name, and how each is learned unless tuned.

use wildmatch::WildMatch;

use super::{Error, Rated};
use crate::features::{Attribute, Channel, Descriptor, Direction, Feature, Statistic, Whole};
use crate::model::file::Transform;

const SPAN: Feature = Feature::Pair(Whole::Span);

/// Some features, and the hyperparameters for them.
#[derive(Clone, Debug)]
pub struct Set {
    pub(super) name: String,
    pub(super) features: Vec<Feature>,
    pub(super) c: f64,
    pub(super) gamma: f64,
    pub(super) epsilon: f64,
}

impl Set {
    /// `patch`, `local`, `cells`, `geometry`, or patterns such as `patch.forward.*` with commas between them.
    pub fn named(name: &str) -> Result<Self, Error> {
        let mut features = Vec::new();
        for part in name.split(',').map(str::trim) {
            let members = members(part);
            if members.is_empty() {
                return Err(Error::Set(part.to_owned()));
            }
            let new: Vec<Feature> = members.into_iter().filter(|member| !features.contains(member)).collect();
            features.extend(new);
        }
        let (c, width, epsilon) = if has_cells(&features) {
            (10.0, 0.3, 0.1)
        } else if !features.iter().any(|feature| feature.needs_color()) {
            (6.0, 0.32, 0.1)
        } else if features.iter().all(|feature| matches!(feature, Feature::Local(_))) {
            (6.0, 0.45, 0.2)
        } else {
            (10.0, 0.32, 0.1)
        };
        Ok(Self { name: name.to_owned(), gamma: width / features.len() as f64, features, c, epsilon })
    }

    /// Whether the row has all of the set's features.
    pub fn covers(&self, row: &Rated) -> bool {
        self.features.iter().all(|feature| row.features.contains_key(feature))
    }

    /// Studies differ in their clouds' sizes, so with that feature a study's scale cannot be told from its clouds.
    /// Nor can it where the studies differ in their kinds of damage, as those that teach the cells do.
    pub(super) fn can_align(&self) -> bool {
        !self.features.contains(&SPAN) && !has_cells(&self.features)
    }

    /// How far a standard deviation of the feature reaches in the kernel. Beside cells, all count alike.
    pub(super) fn weight(&self, feature: Feature) -> f64 {
        if has_cells(&self.features) { 1.0 } else { weight(feature) }
    }

    /// What tuning chooses from: a grid around the defaults.
    pub(super) fn variants(&self) -> impl Iterator<Item = Self> {
        let factors = [1.0, 1.0 / 3.0, 3.0];
        let variant = |c: f64, gamma: f64| Self { c: self.c * c, gamma: self.gamma * gamma, ..self.clone() };
        factors.into_iter().flat_map(move |c| factors.map(|gamma| variant(c, gamma)))
    }
}

fn has_cells(features: &[Feature]) -> bool {
    features.iter().any(|feature| matches!(feature, Feature::Cell(..)))
}

/// The named sets list their features, so that a new feature changes none of them.
fn members(name: &str) -> Vec<Feature> {
    match name {
        "patch" => Feature::patch().collect(),
        "local" => Descriptor::ALL.map(Feature::Local).into(),
        "geometry" => Feature::patch().filter(|feature| !feature.needs_color()).chain([SPAN]).collect(),
        "cells" => {
            let is_mean = |feature: &Feature| matches!(feature, Feature::Patch(_, _, Statistic::Mean));
            let shape = Feature::patch().filter(is_mean).filter(|feature| !feature.needs_color());
            Feature::cells(Direction::Forward).chain(shape).collect()
        }
        pattern => Feature::all().filter(|feature| WildMatch::new(pattern).matches(&feature.to_string())).collect(),
    }
}

/// Distances matter by their ratio, down to a floor under which nothing is seen.
pub(super) fn transform(feature: Feature) -> Transform {
    match feature {
        Feature::Local(Descriptor::YMean | Descriptor::CbMean | Descriptor::CrMean) => Transform::LogBelow(1.001),
        Feature::Local(Descriptor::Tilt) => Transform::LogPlus(0.002),
        Feature::Local(_) => Transform::None,
        Feature::Patch(_, Attribute::Color, _) => Transform::LogPlus(3.0),
        Feature::Patch(_, Attribute::Geometry, _) => Transform::LogPlus(0.5),
        Feature::Cell(_, _, Channel::Texture, _) => Transform::LogPlus(0.01),
        Feature::Cell(..) => Transform::LogPlus(0.1),
        _ => Transform::LogPlus(0.02),
    }
}

/// The least deviation to standardize by.
pub(super) fn least_deviation(transform: Transform) -> f64 {
    if transform == Transform::None { 0.01 } else { 0.05 }
}

/// Spreads over patches say more of the content than of the damage, so they count for little.
fn weight(feature: Feature) -> f64 {
    match feature {
        Feature::Patch(_, attribute, statistic) => {
            let [of_mean, of_deviation] = match attribute {
                Attribute::Color => [0.6, 0.18],
                Attribute::Curvature => [0.7, 0.21],
                Attribute::Roughness => [1.0, 0.3],
                Attribute::Geometry => [1.0, 0.7],
            };
            if statistic == Statistic::Mean { of_mean } else { of_deviation }
        }
        Feature::Local(Descriptor::YMean) => 0.5,
        Feature::Local(Descriptor::CbMean | Descriptor::CrMean) => 0.7,
        Feature::Local(Descriptor::CrVariance | Descriptor::ColorOmnivariance) => 1.4,
        Feature::Local(Descriptor::Spread1 | Descriptor::Spread2 | Descriptor::Planarity) => 2.0,
        Feature::Local(Descriptor::Tilt) => 3.0,
        SPAN => 1.5,
        _ => 1.0,
    }
}
