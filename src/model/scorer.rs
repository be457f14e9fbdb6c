//! Which models speak for a pair, and how their estimates become one score and its interval.

use std::collections::BTreeMap;
use std::sync::{Arc, LazyLock};

use super::blend::BLEND;
use super::file::Estimate;
use super::{Error, Model};
use crate::features::{Attribute, Feature, Features};
use crate::sorting::map_of;

pub(super) const DEFAULT: &str = "default";
/// Features farther than this outside the training range, as a share of it, widen the interval.
const UNFAMILIAR: f64 = 0.05;
/// 90% of a normal distribution lies within this many deviations.
const DEVIATIONS: f64 = 1.645;

static MODELS: LazyLock<Vec<Arc<Model>>> = LazyLock::new(|| {
    let files: [&[u8]; 4] = [
        include_bytes!("../../models/patch.json"),
        include_bytes!("../../models/local.json"),
        include_bytes!("../../models/cells.json"),
        include_bytes!("../../models/geometry.json"),
    ];
    files.map(|bytes| Arc::new(super::json::read(bytes).expect("tests read these files"))).into()
});

/// The default score, or one model alone.
///
/// ```
/// use pointgrade::{Options, Scorer};
///
/// let papers_model = Scorer::named("patch").unwrap();
/// let options = Options { scorer: papers_model, ..Options::default() };
/// assert_eq!(options.scorer.name(), "patch");
/// ```
#[derive(Clone, Debug, Default)]
pub struct Scorer(pub(super) Models);

#[derive(Clone, Debug, Default)]
pub(super) enum Models {
    /// They are read at their first use, which need not hold up the reading of clouds.
    #[default]
    BuiltIn,
    /// The default score's members, trained anew.
    #[cfg(feature = "train")]
    Retrained(Vec<Arc<Model>>),
    Alone(Arc<Model>),
}

/// A predicted opinion score, from 1 (bad) to 5 (excellent).
#[derive(Clone, Debug, PartialEq)]
pub struct Prediction {
    pub score: f64,
    /// Where 90% of mean ratings would fall.
    pub interval: [f64; 2],
    /// What each model said, before any blend or limit.
    pub models: BTreeMap<String, f64>,
    /// What the pair would score if its points had stayed in place.
    pub color_alone: Option<f64>,
    /// Whether the pair lies outside the training range.
    pub unfamiliar: bool,
    /// Whether a denser sampling was excused.
    pub excused: bool,
}

impl Scorer {
    /// The names of the built-in scorers.
    pub const NAMES: [&str; 5] = [DEFAULT, "patch", "local", "cells", "geometry"];

    /// The built-in scorer of that name.
    pub fn named(name: &str) -> Option<Self> {
        if name == DEFAULT {
            return Some(Self::default());
        }
        MODELS.iter().find(|model| model.name == name).map(|model| Self(Models::Alone(model.clone())))
    }

    /// One model alone, from the file that `pointgrade train` wrote. `name` is for messages.
    pub fn from_json(name: &str, bytes: &[u8]) -> Result<Self, Error> {
        Ok(Self(Models::Alone(Arc::new(Model::from_json(name, bytes)?))))
    }

    /// `default`, or the model's own name.
    pub fn name(&self) -> &str {
        if let Models::Alone(model) = &self.0 { &model.name } else { DEFAULT }
    }

    fn all(&self) -> &[Arc<Model>] {
        match &self.0 {
            Models::BuiltIn => &MODELS,
            #[cfg(feature = "train")]
            Models::Retrained(models) => models,
            Models::Alone(model) => std::slice::from_ref(model),
        }
    }

    fn model(&self, name: &str) -> Option<&Model> {
        self.all().iter().find(|model| model.name == name).map(Arc::as_ref)
    }

    /// The models that would score a pair with these features, with their weights.
    pub(crate) fn members(&self, features: &Features) -> Vec<(&Model, f64)> {
        let mut members = match &self.0 {
            Models::Alone(model) => vec![(model.as_ref(), 1.0)],
            _ => BLEND.members(features).iter().filter_map(|one| Some((self.model(&one.model)?, one.weight))).collect(),
        };
        members.retain(|(model, _)| model.applies_to(features));
        members
    }

    #[doc(hidden)]
    pub fn predict(&self, measured: &Features) -> Result<Prediction, Error> {
        if let Some((&feature, _)) = measured.iter().find(|(_, value)| !value.is_finite()) {
            return Err(Error::NotFinite(feature));
        }
        // A table of local features alone has nothing for the limits to go by.
        let has_distances = measured.keys().any(|feature| matches!(feature, Feature::Patch(_, Attribute::Geometry, _)));
        let limits = (has_distances && !matches!(self.0, Models::Alone(_))).then_some(&BLEND.limits);
        let features = limits.map_or_else(|| measured.clone(), |limits| limits.adjust(measured));
        let estimates = self.estimates(&features)?;
        let mean = estimates.mean(|_, estimate| estimate.score);

        let color_alone = limits.and_then(|_| self.color_alone(&features));
        let score = match limits {
            None => mean,
            Some(limits) => limits.apply(mean, color_alone, measured, &features),
        };
        let score = score.clamp(1.0, 5.0);

        let is_faint = limits.is_some_and(|limits| limits.floor(measured) >= mean);
        let outside = if is_faint { 0.0 } else { estimates.mean(|_, estimate| estimate.outside) };
        let margin = estimates.mean(|model, _| model.margin);
        let reach = if is_faint { margin } else { estimates.reach(margin, outside, score) };
        Ok(Prediction {
            score,
            interval: [(score - reach).max(1.0), (score + reach).min(5.0)],
            models: map_of(estimates.0.iter().map(|(model, _, estimate)| (model.name.clone(), estimate.score))),
            color_alone,
            unfamiliar: outside > UNFAMILIAR,
            excused: limits.is_some_and(|limits| limits.excused(measured) > 0.5),
        })
    }

    fn estimates(&self, features: &Features) -> Result<Estimates<'_>, Error> {
        let mut members = self.members(features);
        if members.is_empty() {
            // Its error says what is missing.
            members.extend(self.all().last().map(|model| (model.as_ref(), 1.0)));
        }
        let estimate = |(model, weight)| Ok((model, weight, Model::estimate(model, features)?));
        Ok(Estimates(members.into_iter().map(estimate).collect::<Result<_, Error>>()?))
    }

    fn color_alone(&self, features: &Features) -> Option<f64> {
        let mut in_place = features.clone();
        for (feature, value) in &mut in_place {
            if matches!(feature, Feature::Patch(_, attribute, _) if *attribute != Attribute::Color) {
                *value = 0.0;
            }
        }
        Some(self.model(&BLEND.color_judge)?.estimate(&in_place).ok()?.score)
    }
}

/// Each member with its weight and its estimate.
struct Estimates<'a>(Vec<(&'a Model, f64, Estimate)>);

impl Estimates<'_> {
    fn mean(&self, of: impl Fn(&Model, &Estimate) -> f64) -> f64 {
        let total: f64 = self.0.iter().map(|(_, weight, _)| weight).sum();
        self.0.iter().map(|(model, weight, estimate)| of(model, estimate) * (weight / total)).sum()
    }

    /// Half the interval's width: the margin, widened where the members disagree or are out of their range.
    fn reach(&self, margin: f64, outside: f64, score: f64) -> f64 {
        let mean = self.mean(|_, estimate| estimate.score);
        let deviation = self.mean(|_, estimate| (estimate.score - mean).powi(2)).sqrt();
        let reach = margin.hypot(DEVIATIONS * deviation) * (1.0 + (outside - UNFAMILIAR).clamp(0.0, 0.5));
        // The more a limit lowers the score, the less the members' doubts matter.
        let doubt = if score < mean { ((score - 1.0) / (mean - 1.0)).powi(2) } else { 1.0 };
        margin + (reach - margin) * doubt
    }
}
