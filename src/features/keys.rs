//! The name of every feature, as a type.

use std::collections::BTreeMap;
use std::fmt;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::named::named_enum;

/// A pair's features. Lengths are in units of the reference's radius.
pub type Features = BTreeMap<Feature, f64>;

named_enum! {
    /// Whose points look for matches in the other cloud.
    pub enum Direction {
        /// The reference's: what was lost.
        Forward = "forward",
        /// The distorted cloud's: what is wrong.
        Backward = "backward",
    }
}

impl Direction {
    /// The cloud that looks for matches, then the one that it finds them in.
    pub(crate) fn order<T>(self, [reference, distorted]: [T; 2]) -> [T; 2] {
        match self {
            Self::Forward => [reference, distorted],
            Self::Backward => [distorted, reference],
        }
    }
}

named_enum! {
    /// What the paper compares between a point and its matches.
    pub enum Attribute {
        Color = "color",
        Curvature = "curvature",
        Roughness = "roughness",
        Geometry = "geometry",
    }
}

named_enum! {
    /// How patch distances are pooled.
    pub enum Statistic {
        Mean = "mean",
        Deviation = "std",
    }
}

named_enum! {
    /// PointPCA2's descriptors that need no unit and no sign.
    pub enum Descriptor {
        YMean = "y_mean",
        CbMean = "cb_mean",
        CrMean = "cr_mean",
        YVariance = "y_variance",
        CbVariance = "cb_variance",
        CrVariance = "cr_variance",
        ColorVariance = "color_variance",
        ColorOmnivariance = "color_omnivariance",
        ColorEntropy = "color_entropy",
        Spread1 = "spread_1",
        Spread2 = "spread_2",
        Spread3 = "spread_3",
        Omnivariance = "omnivariance",
        Anisotropy = "anisotropy",
        Planarity = "planarity",
        SurfaceVariation = "surface_variation",
        Sphericity = "sphericity",
        Tilt = "tilt",
    }
}

named_enum! {
    /// A cell's size: about 3, 8 or 23 point spacings across.
    pub enum Scale {
        Small = "small",
        Medium = "medium",
        Large = "large",
    }
}

named_enum! {
    /// What is compared between a cell and its matches.
    pub enum Channel {
        Lightness = "lightness",
        Chroma = "chroma",
        Texture = "texture",
    }
}

named_enum! {
    /// How cells are pooled.
    pub enum Pooling {
        Mean = "mean",
        /// The 4-norm, which sees one ruined region.
        Peak = "peak",
    }
}

named_enum! {
    /// A measure of the pair as a whole.
    pub enum Whole {
        Size = "size",
        Span = "span",
        Holes = "holes",
        Strays = "strays",
        Density = "density",
        Shift = "shift",
        Scale = "scale",
        Identical = "identical",
        Flat = "flat",
 Grain = "grain",
 ColorLost = "color_lost",
 ReflectanceLost = "reflectance_lost",
 Scrambled = "scrambled",
    }
}

/// One number that is measured on a pair. It prints as its name, such as `patch.forward.color.mean`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Feature {
    Patch(Direction, Attribute, Statistic),
    Local(Descriptor),
    Pair(Whole),
    Cell(Direction, Scale, Channel, Pooling),
}

impl Feature {
    /// Every feature that a pair can have, in the order of a table's columns.
    pub fn all() -> impl Iterator<Item = Self> {
        let cells = Direction::ALL.into_iter().flat_map(Self::cells);
        Self::patch().chain(Descriptor::ALL.map(Self::Local)).chain(Whole::ALL.map(Self::Pair)).chain(cells)
    }

    /// One direction's 18 features of cells.
    pub fn cells(direction: Direction) -> impl Iterator<Item = Self> {
        Scale::ALL.into_iter().flat_map(move |scale| {
            let pooled = move |channel| Pooling::ALL.map(|pooling| Self::Cell(direction, scale, channel, pooling));
            Channel::ALL.into_iter().flat_map(pooled)
        })
    }

    /// The paper's 16.
    pub fn patch() -> impl Iterator<Item = Self> {
        Direction::ALL.into_iter().flat_map(|direction| {
            let pooled = move |attribute| Statistic::ALL.map(|statistic| Self::Patch(direction, attribute, statistic));
            Attribute::ALL.into_iter().flat_map(pooled)
        })
    }

    pub fn named(name: &str) -> Option<Self> {
        Some(match name.split('.').collect::<Vec<_>>()[..] {
            ["patch", direction, attribute, statistic] => {
                Self::Patch(Direction::named(direction)?, Attribute::named(attribute)?, Statistic::named(statistic)?)
            }
            ["local", descriptor] => Self::Local(Descriptor::named(descriptor)?),
            ["pair", whole] => Self::Pair(Whole::named(whole)?),
            ["cell", direction, scale, channel, pooling] => {
                let (direction, scale) = (Direction::named(direction)?, Scale::named(scale)?);
                Self::Cell(direction, scale, Channel::named(channel)?, Pooling::named(pooling)?)
            }
            _ => return None,
        })
    }

    /// For a backward feature, the same one forward.
    pub fn forward_twin(self) -> Option<Self> {
        match self {
            Self::Patch(Direction::Backward, attribute, statistic) => {
                Some(Self::Patch(Direction::Forward, attribute, statistic))
            }
            Self::Cell(Direction::Backward, scale, channel, pooling) => {
                Some(Self::Cell(Direction::Forward, scale, channel, pooling))
            }
            _ => None,
        }
    }

    /// Whether it is measured only where both clouds have color.
    pub fn needs_color(self) -> bool {
        matches!(self, Self::Local(_) | Self::Patch(_, Attribute::Color, _))
    }
}

impl fmt::Display for Feature {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Patch(direction, attribute, statistic) => write!(out, "patch.{direction}.{attribute}.{statistic}"),
            Self::Local(descriptor) => write!(out, "local.{descriptor}"),
            Self::Pair(whole) => write!(out, "pair.{whole}"),
            Self::Cell(direction, scale, channel, pooling) => {
                write!(out, "cell.{direction}.{scale}.{channel}.{pooling}")
            }
        }
    }
}

impl Serialize for Feature {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'de> Deserialize<'de> for Feature {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let name = String::deserialize(deserializer)?;
        let unknown = || format!("it names the feature {name:?}, which is unknown to this version of pointgrade");
        Self::named(&name).ok_or_else(|| serde::de::Error::custom(unknown()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_name_leads_back_to_its_feature() {
        assert!(Feature::all().all(|feature| Feature::named(&feature.to_string()) == Some(feature)));
        assert_eq!(Feature::named("patch.forward.colour.mean"), None);
    }
}
