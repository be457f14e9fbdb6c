//! Why a call gave no result.

use crate::cloud::ReadError;
use crate::model;
use crate::named::named_enum;

/// Why a file was refused, or a pair has no result. Its message is written for users.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A file cannot be read as a cloud.
    #[error(transparent)]
    Read(#[from] ReadError),
    /// A cloud was read, but cannot be scored.
    #[error("{name} cannot be scored: {cause}")]
    Cloud { name: String, cause: &'static str },
    /// A file of normals does not fit the reference.
    #[error("cannot take normals from {name}: {cause}")]
    Normals { name: String, cause: String },
    /// Two Gaussian splats differ in what is not judged.
    #[error(
        "{name} gets no score: its splats differ from the reference's in {what}, and splats are not rendered. Ignore \"splats\" to judge their centers and base colors alone"
    )]
    Splats { name: String, what: String },
    /// An option is out of range.
    #[error("the {name} must be a number above zero, not {value}")]
    Option { name: &'static str, value: f64 },
    /// A model cannot be read or applied.
    #[error(transparent)]
    Model(#[from] model::Error),
}

named_enum! {
    /// What an [`Error`] is about, for programs.
    pub enum ErrorKind {
        /// A file or a cloud: [`Error::file`] says which.
        File = "file",
        /// Gaussian splats that differ in what is not judged.
        Splats = "splats",
        /// An option.
        Option = "option",
        /// The model.
        Model = "model",
    }
}

impl Error {
    /// What the error is about.
    pub fn kind(&self) -> ErrorKind {
        match self {
            Self::Read(_) | Self::Cloud { .. } | Self::Normals { .. } => ErrorKind::File,
            Self::Splats { .. } => ErrorKind::Splats,
            Self::Option { .. } => ErrorKind::Option,
            Self::Model(_) => ErrorKind::Model,
        }
    }

    /// The name of the cloud that is at fault, if one is.
    pub fn file(&self) -> Option<&str> {
        match self {
            Self::Read(error) => Some(&error.name),
            Self::Cloud { name, .. } | Self::Normals { name, .. } | Self::Splats { name, .. } => Some(name),
            Self::Option { .. } | Self::Model(_) => None,
        }
    }
}
