//! The wasm for plots, tables and plans, which one pair does not need.

mod constants;
mod plan;
mod reports;
mod tables;
