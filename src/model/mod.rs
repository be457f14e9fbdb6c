//! From features to a predicted opinion score.

mod file;
mod scorer;

pub use file::Model;
pub use scorer::{Prediction, Scorer};

/// Why a model could not be read or applied.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// The file is not a usable model.
    #[error("{name} is not a usable model file: {cause}")]
    Damaged {
        /// The file's name.
        name: String,
        /// What is wrong with it.
        cause: String,
    },
    /// The pair lacks a feature that the model reads.
    #[error("the model needs the feature {0}, which this pair does not have")]
    Missing(String),
}
