//! Where the tests find the outside data, which is not part of the project.
//!
//! A test that calls one of these has `#[ignore = "needs the outside data"]`, so that it is reported as ignored and not
//! as passed. `npm test` includes such tests when the data is there.
#![allow(dead_code)] // Each test file uses its own share of this.

use std::path::PathBuf;

/// The prepared clouds.
pub fn data() -> PathBuf {
    folder("POINTGRADE_DATA")
}

/// The folder with `ply/`, `formats/` and `tables/`.
pub fn shared() -> PathBuf {
    folder("POINTGRADE_SHARED")
}

fn folder(variable: &str) -> PathBuf {
    std::env::var_os(variable).unwrap_or_else(|| panic!("{variable} is not set: see docs/development.md")).into()
}
