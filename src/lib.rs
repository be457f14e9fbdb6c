//! Judges a point cloud against its original.

pub mod cloud;
pub mod model;
pub mod parallel;
pub mod study;
