//! The smallest Draco file that still reaches a score.

/// The position bits worth trying for a cloud of so many points, from plainly too few to more than enough.
pub fn ladder(points: usize) -> Vec<u8> {
    // On a surface, this many bits make a step about as long as the points are apart.
    let matched = (points.max(64).ilog2() / 2 + 1) as u8;
    (matched - 2..=matched + 3).collect()
}
