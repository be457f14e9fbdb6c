//! The PLY and model readers, on ordinary, faulty and randomly damaged files.

#[path = "../../fuzz/checks.rs"]
mod checks;
mod damage;
mod forms;
mod refusals;
