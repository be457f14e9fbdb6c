//! From features to a predicted opinion score. `docs/model-card.md` says how well that works.

mod blend;
mod file;
mod json;
#[cfg(feature = "train")]
pub mod learn;
mod limits;
mod scorer;
#[cfg(test)]
mod tests;

pub use file::{MAX_BYTES, Model, Training};
pub(crate) use limits::Curve;
pub use scorer::{Prediction, Scorer};

use crate::features::{DEFINITION, Feature};

/// Why a model could not be read or applied.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("{name} is damaged or is not a model file: {cause}")]
    Damaged { name: String, cause: String },
    #[error("{0} is over the limit of {limit} MiB for a model file", limit = MAX_BYTES >> 20)]
    TooLarge(String),
    #[error("{name} is a model file of a later version (schema {schema}); update pointgrade to use it")]
    Later { name: String, schema: u64 },
    #[error(
        "{name} was trained on definition {definition} of the features, and this version of pointgrade measures definition {DEFINITION}"
    )]
    Definition { name: String, definition: u32 },
    #[error("the model {0:?} needs color in both clouds; the default score and the geometry model do not")]
    NeedsColor(String),
    #[error("the model {model:?} needs the feature {feature}")]
    Missing { model: String, feature: Feature },
    #[error("the pair cannot be scored: its feature {0} is not finite")]
    NotFinite(Feature),
}
