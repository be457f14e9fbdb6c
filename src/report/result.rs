//! The result for one pair.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::Settings;
use crate::features::metrics::Metrics;
use crate::features::{Feature, Features};
use crate::named::named_enum;

/// The result for one pair. It serializes to what `score --json` prints, and reads that back.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify), tsify(hashmap_as_object, missing_as_null))]
pub struct Report {
    /// The version of this format.
    pub schema: u32,
    /// The version of pointgrade that scored the pair.
    pub version: String,
    /// The original.
    pub reference: Summary,
    /// The cloud that was judged.
    pub distorted: Summary,
    /// The predicted opinion score, from 1 (bad) to 5 (excellent).
    pub score: f64,
    /// Where 90% of mean ratings would fall.
    pub interval: [f64; 2],
    /// Each model's own prediction.
    pub models: BTreeMap<String, f64>,
    /// The reference's radius in the file's units: the unit of the features' lengths.
    pub radius: f64,
    /// What the models read.
    #[cfg_attr(target_arch = "wasm32", tsify(type = "Record<string, number>"))]
    pub features: Features,
    /// MPEG's metrics, and the others that papers print.
    pub metrics: Metrics,
    /// What was found to be wrong with the distorted cloud.
    #[serde(default)]
    pub faults: Vec<Fault>,
    /// What was assumed or found, as sentences. The faults' messages come first.
    pub notes: Vec<String>,
    /// With `align`: the matrix, by rows, that was applied to the distorted cloud.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub alignment: Option<[[f64; 4]; 4]>,
    /// The options behind the score.
    #[serde(default)]
    pub settings: Settings,
}

impl Report {
    /// A feature by its name, such as `patch.forward.color.mean`. `None` if the pair has no such feature.
    pub fn feature(&self, name: &str) -> Option<f64> {
        self.features.get(&Feature::named(name)?).copied()
    }
}

/// Which cloud was scored.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Summary {
    pub name: String,
    /// The finite points, before duplicates are merged.
    pub points: usize,
}

/// Something that is wrong with the distorted cloud, and has a name.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Fault {
    /// For programs.
    pub code: FaultCode,
    /// For people.
    pub message: String,
}

named_enum! {
    /// The kinds of [`Fault`].
    #[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
    pub enum FaultCode {
        ColorLost = "color_lost",
        ChannelsSwapped = "channels_swapped",
        Grayscale = "grayscale",
        Ycbcr = "ycbcr",
        WrongColor = "wrong_color",
        ReflectanceLost = "reflectance_lost",
        Misaligned = "misaligned",
        Holes = "holes",
        Strays = "strays",
        Displaced = "displaced",
    }
}

named_enum! {
    /// The five grades of ITU-R BT.500's quality scale, from 1 to 5.
    pub enum Grade {
        Bad = "bad",
        Poor = "poor",
        Fair = "fair",
        Good = "good",
        Excellent = "excellent",
    }
}

impl Grade {
    /// The grade that a score is nearest to.
    pub fn of(score: f64) -> Self {
        Self::ALL[(score.round() as usize).clamp(1, 5) - 1]
    }

    /// Its color on the quality map. The hues differ, so that shading cannot pass one for another.
    pub fn color(self) -> [u8; 3] {
        match self {
            Self::Bad => [190, 20, 70],
            Self::Poor => [235, 110, 20],
            Self::Fair => [250, 225, 60],
            Self::Good => [110, 200, 160],
            Self::Excellent => [70, 110, 190],
        }
    }
}
