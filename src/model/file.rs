//! A trained model, as its file holds it: a support vector regression with a Gaussian kernel.

use serde::{Deserialize, Serialize};

use super::{Error, json};
use crate::excerpt::excerpt;
use crate::features::{self, Feature, Features};

/// The largest model file that is read.
pub const MAX_BYTES: usize = 8 << 20;
pub(super) const SCHEMA: u64 = 1;
pub(super) const MAX_NAME: usize = 100;
/// With no number beyond this, and no divisor under its inverse, no prediction can overflow.
const LARGEST: f64 = 1e15;

/// One trained regression. `docs/training.md` describes the fields.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(expecting = "a JSON object")]
pub struct Model {
    pub(super) schema: u64,
    /// Which definition of the features it was trained on. Files from before this field have the first.
    #[serde(default = "first_definition")]
    pub(super) definition: u32,
    pub(super) name: String,
    pub(super) training: Training,
    /// Nine in ten held-out errors were no larger.
    pub(super) margin: f64,
    pub(super) inputs: Vec<Input>,
    pub(super) gamma: f64,
    pub(super) bias: f64,
    pub(super) weights: Vec<f64>,
    pub(super) vectors: Vec<Vec<f64>>,
}

fn first_definition() -> u32 {
    1
}

/// What a model was trained on, and how. Prediction does not read it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Training {
    pub rows: usize,
    /// What was added to each study's ratings to put them on one scale.
    pub offsets: std::collections::BTreeMap<String, f64>,
    pub contents: Vec<String>,
    pub c: f64,
    pub epsilon: f64,
}

/// How one feature becomes one coordinate: transformed, clamped to the training range, then standardized.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Input {
    pub feature: Feature,
    pub transform: Transform,
    pub min: f64,
    pub max: f64,
    pub mean: f64,
    pub scale: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Transform {
    None,
    /// ln(value + this)
    LogPlus(f64),
    /// ln(this − value)
    LogBelow(f64),
}

/// What one model says of one pair.
#[derive(Clone, Copy)]
pub(super) struct Estimate {
    pub score: f64,
    /// How far the features lie outside the training range, as a share of that range.
    pub outside: f64,
}

impl Transform {
    pub fn apply(self, value: f64) -> f64 {
        let log = |value: f64| value.clamp(1.0 / LARGEST, LARGEST).ln();
        match self {
            Self::None => value.clamp(-LARGEST, LARGEST),
            Self::LogPlus(offset) => log(value + offset),
            Self::LogBelow(top) => log(top - value),
        }
    }
}

impl Model {
    /// Reads and checks a model file. `name` is for messages.
    pub fn from_json(name: &str, bytes: &[u8]) -> Result<Self, Error> {
        #[derive(Deserialize)]
        #[serde(expecting = "a JSON object")]
        struct Version {
            schema: u64,
        }
        if bytes.len() > MAX_BYTES {
            return Err(Error::TooLarge(name.into()));
        }
        let damaged = |cause: &str| Error::Damaged { name: name.into(), cause: excerpt(cause) };
        // A later version may differ in any other field, so its number is read alone.
        let Version { schema } = json::read(bytes).map_err(|cause| damaged(&cause))?;
        if schema > SCHEMA {
            return Err(Error::Later { name: name.into(), schema });
        }
        let model: Self = json::read(bytes).map_err(|cause| damaged(&cause))?;
        if model.definition != features::DEFINITION {
            return Err(Error::Definition { name: name.into(), definition: model.definition });
        }
        model.fault().map_or(Ok(()), |cause| Err(damaged(cause))).map(|()| model)
    }

    fn fault(&self) -> Option<&'static str> {
        let inputs = self.inputs.iter().flat_map(|input| [&input.min, &input.max, &input.mean, &input.scale]);
        let singles = [&self.margin, &self.gamma, &self.bias];
        let mut numbers = inputs.chain(singles).chain(&self.weights).chain(self.vectors.iter().flatten());
        let rules = [
            (self.schema == SCHEMA, "its schema is 0"),
            ((1..=MAX_NAME).contains(&self.name.chars().count()), "its name is empty or too long"),
            (!self.inputs.is_empty(), "it has no inputs"),
            (numbers.all(|number| number.abs() <= LARGEST), "a number in it is too large"),
            (self.gamma > 0.0 && self.margin >= 0.0, "its gamma or its margin is out of range"),
            (self.inputs.iter().all(|input| input.min <= input.max), "an input's min is above its max"),
            (self.inputs.iter().all(|input| input.scale >= 1.0 / LARGEST), "an input's scale is not above zero"),
            (self.weights.len() == self.vectors.len(), "its weights and its vectors differ in number"),
            (self.vectors.iter().all(|vector| vector.len() == self.inputs.len()), "a vector has the wrong length"),
        ];
        rules.into_iter().find(|(holds, _)| !holds).map(|(_, cause)| cause)
    }

    /// The text of the model's file.
    #[cfg(feature = "train")]
    pub fn to_json(&self) -> String {
        serde_json::to_string(self).expect("a model has no keys but text") + "\n"
    }

    pub fn training(&self) -> &Training {
        &self.training
    }

    /// Nine in ten held-out errors were no larger than this.
    pub fn margin(&self) -> f64 {
        self.margin
    }

    /// The features that the model reads.
    pub fn features(&self) -> impl Iterator<Item = Feature> {
        self.inputs.iter().map(|input| input.feature)
    }

    pub(super) fn applies_to(&self, features: &Features) -> bool {
        self.features().all(|feature| features.contains_key(&feature))
    }

    pub(super) fn estimate(&self, features: &Features) -> Result<Estimate, Error> {
        let (mut point, mut outside) = (Vec::new(), 0.0_f64);
        for input in &self.inputs {
            let value = features.get(&input.feature).ok_or_else(|| self.lacks(input.feature, features))?;
            let value = input.transform.apply(*value);
            let clamped = value.clamp(input.min, input.max);
            outside = outside.max((value - clamped).abs() / (input.max - input.min).max(input.scale));
            point.push((clamped - input.mean) / input.scale);
        }
        let square = |vector: &[f64]| vector.iter().zip(&point).map(|(a, b)| (a - b) * (a - b)).sum::<f64>();
        let terms = self.vectors.iter().zip(&self.weights);
        let sum: f64 = terms.map(|(vector, weight)| weight * (-self.gamma * square(vector)).exp()).sum();
        Ok(Estimate { score: (self.bias + sum).clamp(1.0, 5.0), outside })
    }

    fn lacks(&self, feature: Feature, features: &Features) -> Error {
        if (feature.needs_color() || matches!(feature, Feature::Cell(..))) && !features::has_color(features) {
            return Error::NeedsColor(self.name.clone());
        }
        Error::Missing { model: self.name.clone(), feature }
    }
}
