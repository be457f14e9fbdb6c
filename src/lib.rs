//! Judges a point cloud against its original: a predicted opinion score, MPEG's metrics, and heat maps.
//!
//! ```
//! use pointgrade::{Direction, Options, Reference};
//!
//! fn main() -> Result<(), Box<dyn std::error::Error>> {
//! #   std::env::set_current_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/examples/clouds")).ok();
//!     let original = pointgrade::read("reference.ply", &std::fs::read("reference.ply")?)?;
//!     let decoded = pointgrade::read("distorted.ply", &std::fs::read("distorted.ply")?)?;
//!     let comparison = Reference::new(original)?.compare(decoded, &Options::default())?;
//!     println!("{:.2}", comparison.report.score);
//!
//!     let local_scores = comparison.quality(Direction::Backward);
//!     assert_eq!(local_scores.len(), comparison.report.distorted.points);
//!     Ok(())
//! }
//! ```
//!
//! [`read`] or a [`Builder`] gives a [`Cloud`]. A [`Reference`] is prepared once, and compared with any number of clouds.
//! Each [`Comparison`] holds a [`Report`] and gives maps. [`metrics`] measures without scoring.

// The command line uses most of the crate. Without it, each shell uses only its own share.
#![cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports))]

#[cfg(doctest)]
#[doc = include_str!("../docs/rust.md")]
struct Guide;

#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
mod cloud;
mod error;
mod excerpt;
mod features;
mod formats;
#[cfg(not(target_arch = "wasm32"))]
#[doc(hidden)]
pub mod memory;
mod model;
mod named;
mod packed;
mod parallel;
#[allow(dead_code, unused_imports, reason = "only the browser uses some of it")]
mod pose;
#[cfg(feature = "python")]
mod python;
mod report;
mod search;
#[allow(dead_code, unused_imports, reason = "only the browser uses some of it")]
mod shrink;
mod sorting;
#[allow(dead_code, unused_imports, reason = "only the browser uses some of it")]
mod study;
#[allow(dead_code, unused_imports, reason = "only the browser uses some of it")]
mod subjective;
mod table;
mod text;
#[allow(dead_code, unused_imports, reason = "only the browser uses some of it")]
mod view;
#[cfg(target_arch = "wasm32")]
mod web;

pub use cloud::{Builder, Cloud};
pub use error::Error;
pub use features::Direction;
pub use formats::read;
pub use model::Scorer;
pub use report::heat::Map;
pub use report::{Comparison, Options, Reference, Report, metrics};

/// The smaller types that the main ones hold.
pub mod parts {
    pub use crate::cloud::{Colors, Positions, ReadError};
    pub use crate::error::ErrorKind;
    pub use crate::features::metrics::Metrics;
    pub use crate::report::{Cause, Fault, FaultCode, Grade, Ignore, Maps, PointMaps, Region, Settings, Summary};
}

/// For this crate's own tests, fuzz targets and benchmarks. Any release may change it.
#[doc(hidden)]
pub mod internal {
    macro_rules! expose {
        ($($module:ident),+) => {
            $(pub mod $module { pub use crate::$module::*; })+
        };
    }
    expose!(cloud, features, formats, model, report, search, table);
}
