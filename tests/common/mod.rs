//! Where the tests find the outside data, which is not part of the project.
#![allow(dead_code)] // Each test file uses its own share of this.

use std::io::Write;
use std::path::PathBuf;

/// The prepared clouds, or `None` after saying that the test is skipped.
pub fn data() -> Option<PathBuf> {
    folder("POINTGRADE_DATA")
}

/// The folder with `ply/` and `tables/`, or `None` after saying that the test is skipped.
pub fn shared() -> Option<PathBuf> {
    folder("POINTGRADE_SHARED")
}

fn folder(variable: &str) -> Option<PathBuf> {
    let path = std::env::var_os(variable).map(PathBuf::from);
    if path.is_none() {
        skipped(&format!("{variable} is not set"));
    }
    path
}

/// Says that the running test, or a part of it, is skipped.
pub fn skipped(why: &str) {
    let line = format!("skipped {}: {why}\n", std::thread::current().name().unwrap_or("a test"));
    // The harness would swallow `eprintln!`.
    std::io::stderr().write_all(line.as_bytes()).unwrap();
}
