//! The heat maps: their names, units, default ranges and color scale.

use crate::features::Attribute;
use crate::features::distances::Distances;
use crate::named::named_enum;

named_enum! {
    /// What a heat map shows.
    pub enum Map {
        /// The local score, from 1 (bad) to 5 (excellent).
        Quality = "quality",
        /// The difference in red, green and blue.
        Color = "color",
        /// The difference in mean curvature.
        Curvature = "curvature",
        /// The difference in a point's distance from its neighbors' plane.
        Roughness = "roughness",
        /// The distance to the nearest point.
        Geometry = "geometry",
        /// Those four distances combined.
        Overall = "overall",
    }
}

impl Map {
    /// A radius is the reference's, which holds about 12 neighbors.
    pub fn unit(self) -> &'static str {
        match self {
            Self::Quality => "1 = bad, 5 = excellent",
            Self::Color => "levels of 255",
            Self::Curvature => "per radius",
            Self::Roughness | Self::Geometry => "radii",
            Self::Overall => "1 = plainly damaged",
        }
    }

    /// The top of the legend by default. It is fixed, so that a good decode looks calm and a bad one hot.
    pub fn range(self) -> f32 {
        match self {
            Self::Quality => 5.0,
            Self::Color => 15.0,
            Self::Curvature => 0.6,
            Self::Roughness => 0.4,
            Self::Geometry | Self::Overall => 1.0,
        }
    }

    /// This map's value, from a point's or a patch's distances. Quality takes more than those.
    pub(crate) fn value(self, distances: &Distances) -> Option<f32> {
        let attribute = match self {
            Self::Quality => return None,
            Self::Overall => return Some(overall(distances)),
            Self::Color => Attribute::Color,
            Self::Curvature => Attribute::Curvature,
            Self::Roughness => Attribute::Roughness,
            Self::Geometry => Attribute::Geometry,
        };
        Some(distances.get(attribute))
    }
}

/// Curvature and roughness react even to changes that nobody sees, so they count for less.
fn overall(&Distances { color, curvature, roughness, geometry }: &Distances) -> f32 {
    let square = |distance: f32, map: Map, weight: f64| (weight * f64::from(distance / map.range())).powi(2);
    let shape = square(curvature, Map::Curvature, 0.2) + square(roughness, Map::Roughness, 0.2);
    (square(color, Map::Color, 1.0) + square(geometry, Map::Geometry, 1.0) + shape).sqrt() as f32
}

/// The color at `share` of the legend's range. The scale is perceptually even, and starts short of black.
pub fn color(share: f32) -> [u8; 3] {
    colorous::INFERNO.eval_continuous(0.12 + 0.85 * f64::from(share.clamp(0.0, 1.0))).as_array()
}
