//! The worst places on the quality map.

use serde::{Deserialize, Serialize};

use super::{Comparison, Direction};
use crate::named::named_enum;

named_enum! {
    /// What is most wrong in a region.
    #[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
    pub enum Cause {
        Color = "color",
        Shape = "shape",
        MissingPoints = "missing points",
        StrayPoints = "stray points",
        Reflectance = "reflectance",
    }
}

/// A ball in which quality is low.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Region {
    /// `Forward` if the reference's points show it, and `Backward` if the distorted cloud's do.
    pub direction: Direction,
    /// A point of that cloud, in the file's coordinates.
    pub center: [f64; 3],
    pub radius: f64,
    /// The local score.
    pub value: f64,
    pub cause: Cause,
}

impl Comparison {
    /// Up to `count` regions that do not overlap, worst first.
    pub fn regions(&self, count: usize) -> Vec<Region> {
        let (cloud, quality) = (self.cloud(Direction::Backward), self.quality(Direction::Backward));
        let worst = quality.iter().zip(&cloud.positions).min_by(|a, b| a.0.total_cmp(b.0));
        let region = |(&value, position): (&f32, &[f32; 3])| Region {
            direction: Direction::Backward,
            center: [0, 1, 2].map(|axis| cloud.origin[axis] + f64::from(position[axis])),
            radius: 10.0 * self.report.radius,
            value: value.into(),
            cause: Cause::Shape,
        };
        worst.map(region).into_iter().take(count).collect()
    }
}
