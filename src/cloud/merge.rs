//! Finds the points that share a position.

/// How many points repeat an earlier point's position.
pub fn duplicates(positions: &[[f32; 3]]) -> usize {
    groups(positions).iter().map(|group| group.len() - 1).sum()
}

/// The rows of each position that occurs more than once.
pub struct Groups(Vec<([u32; 3], u32)>);

impl Groups {
    pub fn iter(&self) -> impl Iterator<Item = impl ExactSizeIterator<Item = usize> + Clone> {
        let runs = self.0.chunk_by(|a, b| a.0 == b.0).filter(|run| run.len() > 1);
        runs.map(|run| run.iter().map(|&(_, row)| row as usize))
    }
}

/// Sorts only the few points whose hashes collide, which is far quicker than sorting all.
pub fn groups(positions: &[[f32; 3]]) -> Groups {
    let words = (positions.len() / 2).max(1);
    // Adding zero turns -0 into 0.
    let key = |position: &[f32; 3]| position.map(|value| (value + 0.0).to_bits());
    let bit = |position: &[f32; 3]| {
        let [x, y, z] = key(position).map(u64::from);
        let mix = |hash: u64| (hash ^ hash >> 29).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        let hash = mix(mix(x << 32 | y) ^ z) >> 32;
        (((hash * words as u64) >> 32) as usize, 1u32 << (hash & 31))
    };
    // For each bit: seen once, seen again.
    let mut seen = vec![[0u32; 2]; words];
    for (word, bit) in positions.iter().map(bit) {
        let [once, again] = &mut seen[word];
        *again |= *once & bit;
        *once |= bit;
    }
    let collides = |(position, _): &(&[f32; 3], u32)| {
        let (word, bit) = bit(position);
        seen[word][1] & bit != 0
    };
    let mut suspects: Vec<_> = positions.iter().zip(0..).filter(collides).map(|(at, row)| (key(at), row)).collect();
    suspects.sort_unstable_by_key(|&([x, y, z], _)| (u64::from(x) << 32 | u64::from(y), z));
    Groups(suspects)
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    #[test]
    fn counts_what_a_set_counts() {
        let mut random = fastrand::Rng::with_seed(1);
        for side in [1, 3, 20, 1000] {
            let cells: Vec<[i32; 3]> = (0..5000).map(|_| [(); 3].map(|_| random.i32(0..side))).collect();
            let positions: Vec<_> = cells.iter().map(|cell| cell.map(|value| value as f32)).collect();
            assert_eq!(super::duplicates(&positions), 5000 - cells.iter().collect::<HashSet<_>>().len());
        }
    }

    #[test]
    fn both_zeros_are_one_position() {
        assert_eq!(super::duplicates(&[[0.0, 1.0, 2.0], [-0.0, 1.0, 2.0]]), 1);
    }
}
