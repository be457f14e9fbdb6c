//! Colors in whatever range the file has them, brought to levels from 0 to 255.

use super::values::Scalar;

/// The constant spherical harmonic, by which a splat's base color is scaled.
const HARMONIC: f64 = 0.282_094_791_773_878_14;

pub(super) enum Colors {
    Bytes(Vec<[u8; 3]>),
    Splat(Vec<[f32; 3]>),
    /// PLY does not say what range these have.
    Other(Scalar, Vec<[f32; 3]>),
}

#[derive(Clone, Copy)]
enum Range {
    Unit,
    Byte,
    /// Programs that declare `char` write unsigned bytes all the same.
    SignedByte,
    /// Integers of this many bits.
    Wide(i32),
    Splat,
}

impl Range {
    /// The smallest usual range that holds the values. Floats may overshoot theirs, as unclipped noise does.
    fn of(scalar: Scalar, values: &[[f32; 3]]) -> Self {
        let top = values.as_flattened().iter().copied().filter(|value| value.is_finite()).fold(0.0, f32::max);
        match scalar {
            Scalar::I8 => Self::SignedByte,
            Scalar::F32 | Scalar::F64 if top < 2.0 => Self::Unit,
            _ if top < 512.0 => Self::Byte,
            _ if top < 131_072.0 => Self::Wide(16),
            _ => Self::Wide(32),
        }
    }

    fn level(self, value: f32) -> f64 {
        let value = f64::from(value);
        let level = match self {
            Self::Unit => 255.0 * value,
            Self::SignedByte if value < 0.0 => value + 256.0,
            Self::Byte | Self::SignedByte => value,
            Self::Wide(bits) => 255.0 * value / (2_f64.powi(bits) - 1.0),
            Self::Splat => 255.0 * (0.5 + HARMONIC * value),
        };
        if level.is_nan() { 0.0 } else { level.clamp(0.0, 255.0) }
    }

    fn byte(self, value: f32) -> u8 {
        match self {
            // Bytes are widened either by 256 or by 257. The high byte undoes both.
            Self::Wide(16) => (value / 256.0) as u8,
            _ => (self.level(value) + 0.5) as u8,
        }
    }

    fn note(self) -> String {
        match self {
            Self::Unit => "Colors were taken to run from 0 to 1.".into(),
            Self::Byte | Self::SignedByte => "Colors were taken to run from 0 to 255.".into(),
            Self::Wide(bits) => format!("Colors were taken to have {bits} bits."),
            Self::Splat => "The file holds Gaussian splats. Only their centers and base colors were read.".into(),
        }
    }
}

impl Colors {
    pub fn into_bytes(self, notes: &mut Vec<String>) -> Vec<[u8; 3]> {
        let (range, values) = match self {
            Self::Bytes(bytes) => return bytes,
            Self::Splat(values) => (Range::Splat, values),
            Self::Other(scalar, values) => (Range::of(scalar, &values), values),
        };
        notes.push(range.note());
        let invalid = values.iter().filter(|color| color.iter().any(|value| value.is_nan())).count();
        if invalid > 0 {
            notes.push(format!("Color values that are not numbers were read as 0, in {invalid} of the points."));
        }
        values.iter().map(|color| color.map(|value| range.byte(value))).collect()
    }

    /// The mean level of each channel, before rounding to bytes.
    pub fn mean(&self) -> [f64; 3] {
        fn mean<T: Copy>(colors: &[[T; 3]], level: impl Fn(T) -> f64) -> [f64; 3] {
            [0, 1, 2].map(|channel| colors.iter().map(|color| level(color[channel])).sum::<f64>() / colors.len() as f64)
        }
        let (range, values) = match self {
            Self::Bytes(bytes) => return mean(bytes, f64::from),
            Self::Splat(values) => (Range::Splat, values),
            Self::Other(scalar, values) => (Range::of(*scalar, values), values),
        };
        mean(values, |value| range.level(value))
    }
}
