//! How plans and attributes spell a camera and an up axis.

use serde::Serialize;

use crate::named::named_enum;

named_enum! {
    /// The direction that is up.
    #[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
    pub enum Axis {
        X = "x",
        Y = "y",
        Z = "z",
        MinusX = "-x",
        MinusY = "-y",
        MinusZ = "-z",
    }
}

/// A camera as users write it: `yaw pitch zoom`, or `yaw pitch zoom x y z`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Pose {
    pub yaw: f64,
    pub pitch: f64,
    pub zoom: f64,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub target: Option<[f64; 3]>,
}

impl Pose {
    /// `None` for any other text.
    pub fn parse(text: &str) -> Option<Self> {
        let words = text.split(|letter: char| letter.is_whitespace() || letter == ',').filter(|word| !word.is_empty());
        let number = |word: &str| word.parse::<f64>().ok().filter(|value| value.is_finite());
        let pose = match words.map(number).collect::<Option<Vec<_>>>()?[..] {
            [yaw, pitch, zoom] => Self { yaw, pitch, zoom, target: None },
            [yaw, pitch, zoom, x, y, z] => Self { yaw, pitch, zoom, target: Some([x, y, z]) },
            _ => return None,
        };
        (pose.zoom > 0.0).then_some(pose)
    }
}

#[cfg(test)]
mod tests {
    use super::Pose;

    #[test]
    fn a_camera_is_three_or_six_numbers_with_a_zoom_above_zero() {
        assert_eq!(Pose::parse(" 30, -10  2"), Some(Pose { yaw: 30.0, pitch: -10.0, zoom: 2.0, target: None }));
        assert_eq!(Pose::parse("0 0 1 4 5 6").unwrap().target, Some([4.0, 5.0, 6.0]));
        for text in ["", "30 10", "30 10 0", "30 10 2 5", "30 inf 2", "a b c"] {
            assert_eq!(Pose::parse(text), None, "{text}");
        }
    }
}
