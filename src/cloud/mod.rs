//! Points and colors.

pub mod merge;
mod origin;
pub mod ply;
pub mod sample;

/// The finite points of one file, in file order.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Cloud {
    /// What was subtracted before narrowing to `f32`. Zero unless the cloud lies far from zero for its size.
    pub origin: [f64; 3],
    /// Positions, relative to `origin`.
    pub positions: Vec<[f32; 3]>,
    /// Red, green and blue for each position.
    pub colors: Option<Vec<[u8; 3]>>,
    /// A finite normal for each position, as the file gave it.
    pub normals: Option<Vec<[f32; 3]>>,
    /// How many rows were left out because a coordinate was not finite.
    pub dropped: usize,
    /// What the reader assumed, as sentences for the user.
    pub notes: Vec<String>,
}
