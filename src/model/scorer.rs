//! Which models speak for a pair, and how their words become one score and its interval.

use std::collections::BTreeMap;
use std::sync::{Arc, LazyLock};

use super::file::Estimate;
use super::limits::Limits;
use super::{Error, Model};
use crate::features::{self, Attribute, Direction, Feature, Features, Statistic, Whole};

pub(super) const DEFAULT: &str = "default";
/// Features farther than this outside the training range, as a share of it, get a note.
const UNFAMILIAR: f64 = 0.05;
/// A mean color error that nobody sees, in levels.
const FAINT_COLOR: f64 = 1.5;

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

    /// The names that [`Self::named`] knows.
    pub fn names() -> Vec<&'static str> {
        std::iter::once(DEFAULT).chain(MODELS.iter().map(|model| model.name.as_str())).collect()
    }

    /// `default`, or the model's own name.
    pub fn name(&self) -> &str {
        if self.blend { DEFAULT } else { &self.models[0].name }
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
        if let Some((name, _)) = features.iter().find(|(_, value)| !value.is_finite()) {
            return Err(Error::NotFinite(*name));
        }
        let prediction = self.blend(features)?;
        let recolored = features
            .get(&Feature::Patch(Direction::Backward, Attribute::Color, Statistic::Mean))
            .is_some_and(|&levels| levels > FAINT_COLOR);
        if !(self.blend && recolored && features.get(&Feature::Pair(Whole::Flat)) == Some(&1.0)) {
            return Ok(prediction);
        }
        // `geometry` speaks for a flat reference, but cannot see that its color was spoiled.
        let mut colored = features.clone();
        colored.remove(&Feature::Pair(Whole::Flat));
        let colored = self.blend(&colored)?;
        Ok(if colored.score < prediction.score { colored } else { prediction })
    }

    fn blend(&self, features: &Features) -> Result<Prediction, Error> {
        let mut models: Vec<&Model> = self.models(features).collect();
        if models.is_empty() {
            // Its error says what is missing.
            models.extend(self.models.last().map(Arc::as_ref));
        }
        let limits = if self.blend { Limits::new(features) } else { Limits::none(features) };
        let estimates = models.iter().map(|model| model.estimate(&limits.features)).collect::<Result<Vec<_>, _>>()?;
        let total: f64 = models.iter().map(|model| weight(model)).sum();
        let blend = |of: &dyn Fn(&Model, &Estimate) -> f64| -> f64 {
            models.iter().zip(&estimates).map(|(model, found)| of(model, found) * (weight(model) / total)).sum()
        };
        let mean = blend(&|_, found| found.score);
        let (score, mut notes) = limits.apply(mean);
        let score = score.clamp(1.0, 5.0);

        let margin = blend(&|model, _| model.margin);
        let mut reach = margin;
        if !limits.lifts(mean) {
            let outside = blend(&|_, found| found.outside);
            // 90% of a normal distribution lies within 1.645 deviations.
            reach = reach.hypot(1.645 * blend(&|_, found| (found.score - mean).powi(2)).sqrt());
            if outside > UNFAMILIAR {
                reach *= 1.0 + (outside - UNFAMILIAR).min(0.5);
                notes.push("This pair lies outside the score's training range, so the interval is wider.".into());
            }
            // The more a limit lowers the score, the less the models' doubts matter.
            if score < mean {
                reach = margin + (reach - margin) * ((score - 1.0) / (mean - 1.0)).powi(2);
            }
        }
        Ok(Prediction {
            score,
            interval: [(score - reach).max(1.0), (score + reach).min(5.0)],
            models: models.iter().zip(&estimates).map(|(model, found)| (model.name.clone(), found.score)).collect(),
            notes,
        })
    }
}

/// Whether the default score listens to the model of that name: `geometry` stands in for the others without color.
/// A reference's one flat color counts as none, or it would pass for a texture that was kept perfectly.
pub(super) fn blends(name: &str, features: &Features) -> bool {
    (name == "geometry") != (features::has_color(features) && features.get(&Feature::Pair(Whole::Flat)) != Some(&1.0))
}

/// `local` has seen 78 contents and `patch` two, and `patch` is too harsh on textures richer than theirs.
fn weight(model: &Model) -> f64 {
    if model.name == "local" { 2.0 } else { 1.0 }
}
