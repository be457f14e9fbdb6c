//! The native half of the Python package, `pointgrade._core`. The half in `python/` checks arguments and documents.

mod cloud;
mod error;
mod scoring;
mod threads;

use std::ffi::OsString;
use std::io::Write;

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use crate::study::bd_rate;

#[global_allocator]
static ALLOCATOR: crate::memory::Allocator = crate::memory::Allocator;

#[pymodule]
mod _core {
    #[pymodule_export]
    use super::cloud::Cloud;
    #[pymodule_export]
    use super::scoring::{Reference, metrics, score};
    #[pymodule_export]
    use super::threads::set_threads;
    #[pymodule_export]
    use super::{bd_rate_of, run_command};

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}

/// Each curve is a list of (rate, quality). Gives the percentage, and what to warn of.
#[pyfunction(name = "bd_rate")]
fn bd_rate_of(anchor: Vec<(f64, f64)>, test: Vec<(f64, f64)>) -> PyResult<(f64, Vec<String>)> {
    let found = bd_rate::between(&anchor, &test);
    let little_overlap = found.overlap.filter(|_| found.has_little_overlap());
    let percent = found.percent.ok_or_else(|| PyValueError::new_err(found.reason.unwrap_or_default()))?;
    let overlap = little_overlap.map(|share| format!("the curves share only {:.0}% of their range", 100.0 * share));
    Ok((percent, overlap.into_iter().chain(found.note).collect()))
}

/// Runs a command line as the program does. It is for a process that does nothing else.
#[pyfunction]
fn run_command(py: Python, words: Vec<OsString>) -> u8 {
    crate::memory::keep_one_heap();
    let status = py.detach(|| crate::cli::run(words));
    // Python's exit knows nothing of Rust's buffer.
    _ = std::io::stdout().flush();
    status
}
