//! Which models speak for a pair, and how their words become one score and its interval.

use std::collections::BTreeMap;
use std::sync::{Arc, LazyLock};

use super::{Error, Model, limits};
use crate::features::{self, Features};

pub(super) const DEFAULT: &str = "default";
pub(super) const BUILT_IN: [&str; 3] = ["patch", "local", "geometry"];
/// Features farther than this outside the training range, as a share of it, get a note.
const UNFAMILIAR: f64 = 0.05;

static MODELS: LazyLock<Vec<Arc<Model>>> = LazyLock::new(|| {
    let files: [&[u8]; 3] = [
        include_bytes!("../../models/patch.json"),
        include_bytes!("../../models/local.json"),
        include_bytes!("../../models/geometry.json"),
    ];
    files.map(|bytes| Arc::new(Model::from_json("a built-in model", bytes).expect("tests read these files"))).into()
});

/// The default score, or one model alone.
#[derive(Clone, Debug)]
pub struct Scorer {
    pub(super) models: Vec<Arc<Model>>,
    /// Whether to choose among the models, blend them and apply the limits.
    pub(super) blend: bool,
}

/// A predicted opinion score, from 1 (bad) to 5 (excellent).
#[derive(Clone, Debug, PartialEq)]
pub struct Prediction {
    pub score: f64,
    /// Where 90% of mean ratings would fall.
    pub interval: [f64; 2],
    /// What each model said, before any blend or limit.
    pub models: BTreeMap<String, f64>,
    /// What the user should know about this score, as sentences.
    pub notes: Vec<String>,
}

impl Default for Scorer {
    fn default() -> Self {
        Self { models: MODELS.clone(), blend: true }
    }
}

impl Scorer {
    /// The built-in scorer of that name: `default`, `patch`, `local` or `geometry`.
    pub fn named(name: &str) -> Option<Self> {
        let alone = |model: &Arc<Model>| Self { models: vec![model.clone()], blend: false };
        if name == DEFAULT { Some(Self::default()) } else { MODELS.iter().find(|model| model.name == name).map(alone) }
    }

    /// One model alone, from its file. `name` is for messages.
    pub fn from_json(name: &str, bytes: &[u8]) -> Result<Self, Error> {
        Ok(Self { models: vec![Arc::new(Model::from_json(name, bytes)?)], blend: false })
    }

    /// The models that would score a pair with these features. None, if it lacks features that they need.
    pub fn models<'a>(&'a self, features: &Features) -> impl Iterator<Item = &'a Model> {
        let speaks = |model: &&Model| model.applies_to(features) && (!self.blend || blends(&model.name, features));
        self.models.iter().map(Arc::as_ref).filter(speaks)
    }

    pub fn predict(&self, features: &Features) -> Result<Prediction, Error> {
        let mut models: Vec<&Model> = self.models(features).collect();
        if models.is_empty() {
            // Its error says what is missing.
            models.push(&self.models[0]);
        }
        let estimates = models.iter().map(|model| model.estimate(features)).collect::<Result<Vec<_>, _>>()?;
        let total: f64 = models.iter().map(|model| weight(model)).sum();
        let blend = |values: &mut dyn Iterator<Item = f64>| -> f64 {
            values.zip(&models).map(|(value, model)| value * (weight(model) / total)).sum()
        };
        let mean = blend(&mut estimates.iter().map(|estimate| estimate.score));
        let variance = blend(&mut estimates.iter().map(|estimate| (estimate.score - mean).powi(2)));
        let margin = blend(&mut models.iter().map(|model| model.margin));
        let outside = estimates.iter().map(|estimate| estimate.outside).fold(0.0, f64::max);

        let limited = if self.blend { limits::apply(mean, features) } else { limits::Limited::unchanged(mean) };
        let (score, mut notes) = (limited.score.clamp(1.0, 5.0), limited.notes);
        // A score that is 5 because the clouds are alike does not rest on the models.
        let (outside, variance) = (outside * limited.reliance, variance * limited.reliance);
        if outside > UNFAMILIAR {
            notes.push(
                "This pair lies outside the range that the score was trained on, so its interval is wider.".into(),
            );
        }
        // 90% of a normal distribution lies within 1.645 deviations.
        let reach = margin.hypot(1.645 * variance.sqrt()) * (1.0 + outside.min(0.5));
        Ok(Prediction {
            score,
            interval: [(score - reach).max(1.0), (score + reach).min(5.0)],
            models: models.iter().zip(estimates).map(|(model, found)| (model.name.clone(), found.score)).collect(),
            notes,
        })
    }
}

/// Whether the default score listens to the model of that name: `geometry` stands in for the others without color.
pub(super) fn blends(name: &str, features: &Features) -> bool {
    (name == "geometry") != features::has_color(features)
}

fn weight(model: &Model) -> f64 {
    if model.name == "patch" { 1.0 } else { 1.0 }
}
