//! How to score.

use serde::{Deserialize, Serialize};

use crate::Error;
use crate::model::Scorer;
use crate::named::named_enum;

named_enum! {
    /// What can be left out of the score. MPEG's metrics are not affected.
    #[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
    pub enum Ignore {
        /// Judge geometry alone, as a geometry codec needs.
        Color = "color",
        /// Leave a LiDAR scan's reflectance out.
        Reflectance = "reflectance",
        /// Judge Gaussian splats by their centers and base colors.
        Splats = "splats",
    }
}

/// How to score. The default suits most pairs.
#[derive(Clone, Debug, Default)]
pub struct Options {
    /// The default score, or one model.
    pub scorer: Scorer,
    /// The peak of geometry PSNR. By default 2^bits − 1 for a voxelized reference, else its longest side.
    pub peak: Option<f64>,
    /// The distance within which a point counts for precision and recall. By default the reference's radius.
    pub threshold: Option<f64>,
    /// What to leave out of the score.
    pub ignore: Vec<Ignore>,
    /// Whether to remove a small rigid motion or scale from the distorted cloud first.
    pub align: bool,
    /// Score for a viewer who sees the whole cloud this many pixels across.
    pub screen: Option<f64>,
}

/// The options behind a score, as its report records them.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify), tsify(hashmap_as_object, missing_as_null))]
pub struct Settings {
    /// `default`, or the model's own name.
    pub model: String,
    pub ignore: Vec<Ignore>,
    pub align: bool,
    pub screen: Option<f64>,
    /// The range of colors, if the user gave it.
    pub color_bits: Option<u8>,
}

impl Options {
    /// Refuses a number that is out of range.
    pub fn check(&self) -> Result<(), Error> {
        for (name, given) in [("peak", self.peak), ("threshold", self.threshold), ("screen", self.screen)] {
            if let Some(value) = given.filter(|value| !(value.is_finite() && *value > 0.0)) {
                return Err(Error::Option { name, value });
            }
        }
        Ok(())
    }

    pub(crate) fn ignores(&self, what: Ignore) -> bool {
        self.ignore.contains(&what)
    }

    pub(crate) fn settings(&self, color_bits: Option<u8>) -> Settings {
        let ignore = Ignore::ALL.into_iter().filter(|&what| self.ignores(what)).collect();
        Settings { model: self.scorer.name().to_owned(), ignore, align: self.align, screen: self.screen, color_bits }
    }
}
