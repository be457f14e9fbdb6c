//! A reader for each file format, and the writers.

pub mod ply;

use crate::cloud::Cloud;

/// Reads a file's finite points. `name` is for messages.
pub fn read(name: &str, bytes: &[u8]) -> Result<Cloud, ply::Error> {
    ply::read(name, bytes, None)
}
