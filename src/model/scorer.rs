//! Chooses the models for a pair and gives its score.

use std::collections::BTreeMap;
use std::sync::{Arc, LazyLock};

use super::{Error, Model};

static LOCAL: LazyLock<Model> = LazyLock::new(|| {
    Model::from_json("local", include_bytes!("../../models/local.json")).expect("the embedded models are valid")
});

/// The default score, or one model alone.
#[derive(Clone, Debug, Default)]
pub struct Scorer(Option<Arc<Model>>);

/// A score from 1 (bad) to 5 (excellent).
#[derive(Clone, Debug, PartialEq)]
pub struct Prediction {
    /// The predicted mean opinion score.
    pub score: f64,
    /// Where nine in ten ratings of such a pair would fall.
    pub interval: [f64; 2],
    /// What each model said.
    pub models: BTreeMap<String, f64>,
    /// What the user should know about this score.
    pub notes: Vec<String>,
}

impl Scorer {
    /// The built-in scorer of that name.
    pub fn named(name: &str) -> Option<Scorer> {
        match name {
            "default" => Some(Scorer(None)),
            "local" => Some(Scorer(Some(Arc::new(LOCAL.clone())))),
            _ => None,
        }
    }

    /// Reads a model file. `name` is for messages.
    pub fn from_json(name: &str, bytes: &[u8]) -> Result<Scorer, Error> {
        Ok(Scorer(Some(Arc::new(Model::from_json(name, bytes)?))))
    }

    /// Scores a pair from its features.
    pub fn predict(&self, features: &BTreeMap<String, f64>) -> Result<Prediction, Error> {
        let model = self.0.as_deref().unwrap_or(&LOCAL);
        let score = model.predict(features)?;
        Ok(Prediction {
            score,
            interval: [(score - 0.8).max(1.0), (score + 0.8).min(5.0)],
            models: [(model.name.clone(), score)].into(),
            notes: Vec::new(),
        })
    }
}
