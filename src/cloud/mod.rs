//! Points and colors.

pub mod merge;
pub(crate) mod origin;
pub mod sample;

/// The finite points of one file, in file order.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Cloud {
    /// What to call the cloud in results and messages.
    pub name: String,
    /// What was subtracted before narrowing to `f32`. Zero unless the cloud lies far from zero for its size.
    pub origin: [f64; 3],
    /// Positions, relative to `origin`.
    pub positions: Vec<[f32; 3]>,
    /// Red, green and blue for each position.
    pub colors: Option<Vec<[u8; 3]>>,
    /// A finite normal for each position, as the file gave it.
    pub normals: Option<Vec<[f32; 3]>>,
    /// Each position's reflectance, as the file stored it.
    pub reflectance: Option<Vec<f32>>,
    /// How many rows were left out because a coordinate was not finite.
    pub dropped: usize,
    /// What the reader assumed, as sentences for the user.
    pub notes: Vec<String>,
}

/// How a reference's numbers were read. Its decodes adopt this, so that equal numbers mean the same in both.
#[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Convention {
    origin: [f64; 3],
}

impl Cloud {
    /// How this cloud's numbers were read.
    pub fn convention(&self) -> Convention {
        Convention { origin: self.origin }
    }

    /// Reads this cloud's numbers as a reference's were read.
    pub fn adopt(&mut self, convention: &Convention) {
        if self.origin == convention.origin {
            return;
        }
        let shift = [0, 1, 2].map(|axis| self.origin[axis] - convention.origin[axis]);
        for position in &mut self.positions {
            *position = [0, 1, 2].map(|axis| (f64::from(position[axis]) + shift[axis]) as f32);
        }
        self.origin = convention.origin;
    }
}
