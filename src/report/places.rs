//! What a viewer needs of a comparison, beside its maps.

use super::{Comparison, Direction, Prepared, Reference};

impl Comparison {
    /// The reference, with its fits.
    pub(crate) fn reference(&self) -> &Reference {
        &self.pair.reference
    }

    /// The cloud that a direction's maps run over.
    pub(crate) fn prepared(&self, direction: Direction) -> &Prepared {
        self.pair.clouds(direction)[0]
    }

    /// For each patch, the row of the point that is farthest from its match, if that is far: a stray, or the middle
    /// of a hole. The patch's own middle may be intact surface, or empty air.
    pub(crate) fn strays(&self, direction: Direction) -> Vec<Option<u32>> {
        let rows = &self.prepared(direction).rows;
        self.patches[direction as usize].strays.iter().map(|&slot| Some(rows[slot? as usize])).collect()
    }
}
