//! A generated cloud and ways to damage it, so that the product can be tried and tested with no files.

mod distortion;
mod enamel;
mod jar;

pub use distortion::{Distortion, distort};
pub use jar::reference;
