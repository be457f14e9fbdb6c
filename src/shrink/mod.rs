//! The smallest Draco file that still reaches a score.

#[cfg(feature = "formats")]
mod search;
#[cfg(feature = "formats")]
mod thin;

#[cfg(feature = "formats")]
pub use search::{Attempt, Refusal, Shrunk, shrink};

/// The position bits worth trying for a cloud of so many points, from plainly too few to more than enough.
pub fn ladder(points: usize) -> Vec<u8> {
    let matched = matched_bits(points);
    (matched - 2..=matched + 3).collect()
}

/// On a surface, this many bits make a step about as long as the points are apart.
fn matched_bits(points: usize) -> u8 {
    (points.max(64).ilog2() / 2 + 1) as u8
}
