//! The cloud and model readers, on ordinary, faulty and randomly damaged files.

#[path = "../../fuzz/checks.rs"]
mod checks;
#[path = "../common/mod.rs"]
mod common;
mod damage;
mod files;
mod formats;
mod forms;
mod refusals;
mod tables;
