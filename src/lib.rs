//! Judges a point cloud against its original: a predicted opinion score, MPEG's metrics, and heat maps.
//!
//! ```no_run
//! use pointgrade::{Options, Reference};
//!
//! fn main() -> Result<(), Box<dyn std::error::Error>> {
//!     let original = pointgrade::read("reference.ply", &std::fs::read("reference.ply")?)?;
//!     let decoded = pointgrade::read("distorted.ply", &std::fs::read("distorted.ply")?)?;
//!     let comparison = Reference::new(original)?.compare(decoded, &Options::default())?;
//!     println!("{:.2}", comparison.report.score);
//!     Ok(())
//! }
//! ```

#[cfg(feature = "cli")]
pub mod cli;
pub mod cloud;
mod error;
mod excerpt;
pub mod features;
pub mod formats;
#[cfg(not(target_arch = "wasm32"))]
#[doc(hidden)]
pub mod memory;
pub mod model;
mod named;
mod packed;
pub mod parallel;
pub mod pose;
#[cfg(feature = "python")]
mod python;
pub mod report;
pub mod search;
pub mod shrink;
pub mod study;
pub mod subjective;
pub mod table;
mod text;
pub mod view;
#[cfg(target_arch = "wasm32")]
mod web;

pub use cloud::Cloud;
pub use error::{Error, ErrorKind};
pub use features::Direction;
pub use features::metrics::Metrics;
pub use formats::read;
pub use model::Scorer;
pub use report::heat::Map;
pub use report::{Comparison, Ignore, Options, Reference, Report, metrics};
