//! Viewing tests: their plans, and their votes.

pub mod plan;
#[cfg(feature = "cli")]
pub mod votes;
