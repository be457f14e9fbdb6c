//! What a viewer needs of a comparison, beside its maps.

use super::{Comparison, Direction, Prepared};

/// A point this many radii from its match lies off the other cloud's surface.
const FAR: f32 = 2.0;

impl Comparison {
    /// The cloud that a direction's maps run over.
    pub(crate) fn prepared(&self, direction: Direction) -> &Prepared {
        self.pair.clouds(direction)[0]
    }

    /// For each patch, the row of the point that is farthest from its match, if that is far: a stray, or the middle
    /// of a hole. The patch's own middle may be intact surface, or empty air.
    pub(crate) fn strays(&self, direction: Direction) -> Vec<Option<u32>> {
        let cloud = self.prepared(direction);
        let tree = &cloud.shape.tree;
        let mut distances = vec![0.0; tree.points()];
        self.pair.matched(direction).each_point(|slot, found, _| distances[slot] = found.geometry);
        let stray = |patch| {
            let far = tree.patch_slots(patch).filter(|&slot| distances[slot] >= FAR);
            far.max_by(|&a, &b| distances[a].total_cmp(&distances[b])).map(|slot| cloud.rows[slot])
        };
        (0..tree.patches()).map(stray).collect()
    }
}
