//! Points and their attributes, whatever they came from.

mod builder;
mod color;
mod error;
pub mod merge;
mod origin;
mod positions;
pub mod sample;
mod splats;
#[cfg(test)]
mod tests;

use serde::{Deserialize, Serialize};

pub use builder::Builder;
pub(crate) use builder::{check_count, reserve};
pub use color::Colors;
pub use error::{Cause, ReadError};
pub use positions::Positions;
pub(crate) use splats::Ignored;
pub use splats::Splats;

const IN_BROWSER: bool = cfg!(target_arch = "wasm32");

/// The most rows of points in one cloud.
pub const MAX_POINTS: u64 = if IN_BROWSER { 16_000_000 } else { 100_000_000 };
/// The longest file, packed or unpacked. A browser gives wasm 4 GiB in all.
pub const MAX_FILE_BYTES: u64 = if IN_BROWSER { 2_000_000_000 } else { 32_000_000_000 };
/// The longest header, and so all of a file that is needed to check it.
pub const MAX_HEADER_BYTES: usize = 1 << 20;

/// The finite points of one file or array, in its order.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Cloud {
    /// What to call the cloud in results and messages.
    pub name: String,
    /// What was subtracted before narrowing to `f32`. Zero unless the cloud lies far from zero for its size.
    pub origin: [f64; 3],
    /// Positions, relative to `origin`.
    #[serde(with = "crate::packed")]
    pub positions: Vec<[f32; 3]>,
    /// Red, green and blue for each position.
    #[serde(with = "crate::packed::optional")]
    pub colors: Option<Vec<[u8; 3]>>,
    /// A finite normal for each position, as the file gave it. Some may be zero.
    #[serde(with = "crate::packed::optional")]
    pub normals: Option<Vec<[f32; 3]>>,
    /// A finite reflectance for each position, as the file stored it.
    #[serde(with = "crate::packed::optional")]
    pub reflectance: Option<Vec<f32>>,
    /// How many rows were left out because a coordinate was not finite.
    pub dropped: usize,
    /// What the reader assumed, as sentences for the user.
    pub notes: Vec<String>,
    /// What the input held beyond the fields above.
    pub stored: Stored,
}

/// What a cloud keeps of its input, so that it can adopt another's [`Convention`] without being read again.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Stored {
    /// What narrowing took from each position. Empty if it took nothing.
    #[serde(with = "crate::packed")]
    remainders: Vec<[i32; 3]>,
    /// Colors that were not bytes.
    colors: Option<color::Numbers>,
    /// The range of colors that the user gave.
    color_bits: Option<u8>,
    #[serde(with = "crate::packed")]
    dropped_rows: Vec<u32>,
    splats: Option<Splats>,
}

/// How a reference's numbers were read. Its decodes adopt this, so that equal numbers mean the same in both.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Convention {
    origin: [f64; 3],
    color: Option<color::Reading>,
    pub(crate) color_bits: Option<u8>,
    splats: Option<Splats>,
}

impl Convention {
    /// What differs between two clouds' Gaussian splats that a score would not see, such as "opacity and scale".
    pub fn splat_difference(&self, other: &Self) -> Option<String> {
        splats::difference(self.splats.as_ref(), other.splats.as_ref())
    }
}

impl Cloud {
    /// How this cloud's numbers were read.
    pub fn convention(&self) -> Convention {
        let Stored { color_bits, splats, .. } = self.stored;
        Convention { origin: self.origin, color: self.color_reading(), color_bits, splats }
    }

    /// Reads this cloud's numbers as a reference's were read.
    pub fn adopt(&mut self, convention: &Convention) {
        self.set_origin(convention.origin);
        self.adopt_color_range(convention);
    }

    /// Holds the same points relative to another origin.
    fn set_origin(&mut self, origin: [f64; 3]) {
        if origin != self.origin {
            let shift = [0, 1, 2].map(|axis| origin[axis] - self.origin[axis]);
            positions::subtract(&mut self.positions, &mut self.stored.remainders, shift);
            self.origin = origin;
        }
    }

    /// The positions in the input's own coordinates and precision.
    pub fn coordinates(&self) -> impl ExactSizeIterator<Item = [f64; 3]> + Clone {
        self.positions.iter().enumerate().map(|(row, &position)| {
            let [x, y, z] = positions::widen(position, self.stored.remainders.get(row));
            [self.origin[0] + x, self.origin[1] + y, self.origin[2] + z]
        })
    }

    /// The least and the greatest of the [`coordinates`](Self::coordinates) on each axis.
    pub fn bounds(&self) -> [[f64; 3]; 2] {
        let ends = positions::bounds(&self.positions, &self.stored.remainders);
        ends.map(|end| [0, 1, 2].map(|axis| self.origin[axis] + end[axis]))
    }

    /// The rows of the input that were left out, in rising order.
    pub fn dropped_rows(&self) -> &[u32] {
        &self.stored.dropped_rows
    }
}
