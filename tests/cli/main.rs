//! The command line, through the real binary.

mod batch;
mod cloudcompare;
mod clouds;
mod codecs;
#[path = "../common/mod.rs"]
mod common;
mod folders;
mod lab;
mod learning;
#[cfg(target_os = "linux")]
mod outputs;
mod pc_error;
mod score;
mod shrink;
mod votes;
