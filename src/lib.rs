//! Judges a point cloud against its original: a predicted opinion score, MPEG's metrics, and heat maps.
//!
//! ```no_run
//! use pointgrade::formats::ply;
//! use pointgrade::report::{Options, Reference};
//!
//! fn main() -> Result<(), Box<dyn std::error::Error>> {
//!     let original = ply::read("reference.ply", &std::fs::read("reference.ply")?, None)?;
//!     let reference = Reference::new("reference.ply", original)?;
//!     let decoded = ply::read("distorted.ply", &std::fs::read("distorted.ply")?, Some(reference.origin()))?;
//!     let report = reference.compare("distorted.ply", decoded, &Options::default())?.report;
//!     println!("{:.2}", report.score);
//!     Ok(())
//! }
//! ```

#[cfg(feature = "cli")]
pub mod cli;
pub mod cloud;
mod excerpt;
pub mod features;
pub mod formats;
#[cfg(not(target_arch = "wasm32"))]
#[doc(hidden)]
pub mod memory;
pub mod model;
mod packed;
pub mod parallel;
pub mod report;
pub mod search;
pub mod study;
pub mod subjective;
pub mod table;
pub mod view;
#[cfg(target_arch = "wasm32")]
mod web;
