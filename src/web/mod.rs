//! What JavaScript calls.
//!
//! The crate is built twice. With the feature `formats` it is the second wasm, which only reads and writes files.

mod error;
mod files;
#[cfg(feature = "formats")]
mod readers;

#[cfg(not(feature = "formats"))]
mod constants;
#[cfg(not(feature = "formats"))]
mod drawing;
#[cfg(not(feature = "formats"))]
mod held;
#[cfg(not(feature = "formats"))]
mod maps;
#[cfg(not(feature = "formats"))]
mod page;
#[cfg(not(feature = "formats"))]
mod plan;
#[cfg(not(feature = "formats"))]
mod scoring;
#[cfg(not(feature = "formats"))]
mod study;
#[cfg(not(feature = "formats"))]
mod view;
