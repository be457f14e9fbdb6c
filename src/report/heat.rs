//! The heat maps: their names, units, default ranges and color scale.

use serde::Deserialize;

use super::Grade;
use crate::features::Attribute;
use crate::features::distances::Distances;
use crate::named::named_enum;

named_enum! {
    /// What a heat map shows.
    #[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify), tsify(rename = "MapName"))]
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

    /// The bottom of the legend.
    pub fn least(self) -> f32 {
        if self == Self::Quality { 1.0 } else { 0.0 }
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

/// How a map's values become colors, on screen and in a file.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Coloring {
    #[cfg_attr(target_arch = "wasm32", tsify(type = "MapName"))]
    pub map: Map,
    /// The top of the legend. The quality map always has its five grades.
    pub range: f32,
    /// Values that are better than this are dimmed: lower distances, and higher scores. At zero none is.
    pub threshold: f32,
    /// What dimmed points fade into.
    pub background: [u8; 3],
}

impl Coloring {
    /// The color of a point that has this value.
    pub fn color(&self, value: f32) -> [u8; 3] {
        let [low, high] = self.undimmed();
        if value < low || value > high { self.dimmed() } else { self.on_scale(value) }
    }

    /// The least and the greatest value that is not dimmed.
    pub(crate) fn undimmed(&self) -> [f32; 2] {
        match self.map {
            Map::Quality if self.threshold > 0.0 => [f32::MIN, self.threshold],
            _ => [self.threshold, f32::MAX],
        }
    }

    pub(crate) fn dimmed(&self) -> [u8; 3] {
        self.background.map(|level| (0.7 * f32::from(level) + 0.3 * 127.5).round() as u8)
    }

    pub(crate) fn on_scale(&self, value: f32) -> [u8; 3] {
        if self.map == Map::Quality { Grade::of(value.into()).color() } else { color(value / self.range) }
    }
}

/// A distance's color at `share` of the legend's range. The scale is perceptually even, and starts short of black.
pub fn color(share: f32) -> [u8; 3] {
    colorous::INFERNO.eval_continuous(0.12 + 0.85 * f64::from(share.clamp(0.0, 1.0))).as_array()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_threshold_dims_the_better_values_of_any_map() {
        let dims = |map: Map, threshold, value| {
            let coloring = Coloring { map, range: map.range(), threshold, background: [0; 3] };
            coloring.color(value) == [38; 3]
        };
        assert!(dims(Map::Geometry, 0.5, 0.4) && !dims(Map::Geometry, 0.5, 0.5) && !dims(Map::Geometry, 0.0, 0.0));
        assert!(dims(Map::Quality, 4.0, 4.1) && !dims(Map::Quality, 4.0, 1.0) && !dims(Map::Quality, 0.0, 5.0));
    }
}
