//! The heat maps: their names, units, default ranges and color scale.

use crate::features::gaps::Gaps;

/// What a heat map shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Map {
    Color,
    Curvature,
    Roughness,
    Geometry,
    Overall,
}

impl Map {
    pub const ALL: [Self; 5] = [Self::Color, Self::Curvature, Self::Roughness, Self::Geometry, Self::Overall];

    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|map| map.name() == name)
    }

    pub fn name(self) -> &'static str {
        ["color", "curvature", "roughness", "geometry", "overall"][self as usize]
    }

    /// A radius is the reference's, which holds about 12 neighbors.
    pub fn unit(self) -> &'static str {
        ["levels of 255", "per radius", "radii", "radii", "1 = plainly damaged"][self as usize]
    }

    /// The top of the legend by default. It is fixed, so that a good decode looks calm and a bad one hot.
    pub fn range(self) -> f32 {
        [15.0, 0.6, 0.4, 1.0, 1.0][self as usize]
    }

    /// This map's value, from a point's or a patch's four distances.
    pub fn value(self, gaps: Gaps) -> f32 {
        if self != Self::Overall {
            return gaps[self as usize];
        }
        // Curvature and roughness react even to changes that nobody sees, so they count for less.
        let share = |map: Self, weight: f64| (weight * f64::from(map.value(gaps) / map.range())).powi(2);
        let shape = share(Self::Curvature, 0.2) + share(Self::Roughness, 0.2);
        (share(Self::Color, 1.0) + share(Self::Geometry, 1.0) + shape).sqrt() as f32
    }
}

/// The color at `share` of the legend's range. The scale is perceptually even, and starts short of black.
pub fn color(share: f32) -> [u8; 3] {
    colorous::INFERNO.eval_continuous(0.12 + 0.85 * f64::from(share.clamp(0.0, 1.0))).as_array()
}
