//! A trained model, as its file holds it.

use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

use super::Error;

/// A support vector regression with a Gaussian kernel.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Model {
    schema: u32,
    pub(super) name: String,
    features: Vec<String>,
    mean: Vec<f64>,
    scale: Vec<f64>,
    gamma: f64,
    bias: f64,
    weights: Vec<f64>,
    vectors: Vec<Vec<f64>>,
}

impl Model {
    pub(super) fn from_json(name: &str, bytes: &[u8]) -> Result<Model, Error> {
        serde_json::from_slice(bytes).map_err(|error| Error::Damaged { name: name.into(), cause: error.to_string() })
    }

    pub(super) fn predict(&self, features: &BTreeMap<String, f64>) -> Result<f64, Error> {
        let mut point = Vec::new();
        for (index, name) in self.features.iter().enumerate() {
            let value = *features.get(name).ok_or_else(|| Error::Missing(name.clone()))?;
            let value = if name.ends_with("_mean") { (1.001 - value).ln() } else { value };
            point.push((value - self.mean[index]) / self.scale[index]);
        }
        let kernel = |vector: &Vec<f64>| {
            (-self.gamma * vector.iter().zip(&point).map(|(a, b)| (a - b) * (a - b)).sum::<f64>()).exp()
        };
        let sum: f64 = self.vectors.iter().zip(&self.weights).map(|(vector, weight)| weight * kernel(vector)).sum();
        Ok((self.bias + sum).clamp(1.0, 5.0))
    }
}
