//! Colors in whatever range the input has them, brought to levels from 0 to 255.
//!
//! Few formats state the range. A cloud guesses its own, and a decode then takes its reference's unless it was plainly
//! converted to another.

use serde::{Deserialize, Serialize};

use super::{Cloud, Convention};
use crate::parallel;

/// Colors that one thread converts at a time.
const RUN: usize = 1 << 16;

/// Red, green and blue, by the kind of number that the input has.
#[derive(Clone, Debug)]
pub enum Colors {
    /// From 0 to 255.
    Bytes(Vec<[u8; 3]>),
    /// Whole numbers of 8, 10, 12, 16 or 32 bits.
    Integers(Vec<[f32; 3]>),
    /// Numbers from 0 to 1, or in any range that integers may have.
    Floats(Vec<[f32; 3]>),
    /// Numbers that are known to run from 0 to 255.
    Levels(Vec<[f32; 3]>),
}

impl Colors {
    pub(crate) fn len(&self) -> usize {
        match self {
            Self::Bytes(colors) => colors.len(),
            Self::Integers(colors) | Self::Floats(colors) | Self::Levels(colors) => colors.len(),
        }
    }

    /// Levels from 0 to 255 by the guessed range, and the note that states the guess.
    pub(crate) fn into_levels(self) -> (Vec<[f32; 3]>, Option<String>) {
        let Numbers { kind, range, values } = Numbers::new(self);
        let levels = values.iter().map(|color| color.map(|value| (f64::from(value) * range.gain()) as f32));
        (levels.collect(), (kind != Kind::Known).then(|| range.note(GUESSED)))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
enum Kind {
    Known,
    Integers,
    Floats,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
enum Range {
    Unit,
    Bits(u8),
}

/// How every note on the range starts, and the ways in which it ends.
const NOTE: &str = "Colors were taken to ";
const GUESSED: &str = "";
const ADOPTED: &str = ", as the reference's do";
const GIVEN: &str = ", as you asked";

impl Range {
    /// The smallest usual range that holds all but a thousandth of the points.
    fn guess(kind: Kind, colors: &[[f32; 3]]) -> Self {
        // Floats may overshoot their range, as unclipped noise does.
        let room = if kind == Kind::Floats { 1.25 } else { 1.0 };
        let outliers = (colors.len() + 980) / 1000;
        let fits_under = |limit: f32| {
            let exceeds = |value: f32| (value > limit) & (value < f32::INFINITY);
            colors.iter().filter(|&&[r, g, b]| exceeds(r) | exceeds(g) | exceeds(b)).nth(outliers).is_none()
        };
        // However dark they are, bytes that were widened to 16 bits show it.
        let all_multiples_of = |factor: f32| colors.as_flattened().iter().all(|value| value % factor == 0.0);
        if kind == Kind::Floats && fits_under(2.0) {
            return Self::Unit;
        }
        match [8, 10, 12, 16].into_iter().find(|&bits| fits_under(room * (1_u32 << bits) as f32)) {
            Some(8) if all_multiples_of(256.0) && colors.as_flattened().contains(&256.0) => Self::Bits(16),
            Some(10 | 12) if all_multiples_of(256.0) || all_multiples_of(257.0) => Self::Bits(16),
            Some(bits) => Self::Bits(bits),
            None if fits_under(131_072.0) => Self::Bits(16),
            None => Self::Bits(32),
        }
    }

    /// What turns a value into a level.
    fn gain(self) -> f64 {
        match self {
            Self::Unit => 255.0,
            Self::Bits(bits) => 255.0 / (f64::from(bits).exp2() - 1.0),
        }
    }

    fn bytes(self, colors: &[[f32; 3]]) -> Vec<[u8; 3]> {
        let (gain, rounding) = match self {
            // Bytes are widened either by a shift or to the full range. The top eight bits undo both.
            Self::Bits(bits @ 9..) => ((8.0 - f64::from(bits)).exp2(), 0.0),
            _ => (self.gain(), 0.5),
        };
        let mut bytes = vec![[0; 3]; colors.len()];
        parallel::map(bytes.chunks_mut(RUN).zip(colors.chunks(RUN)), |(bytes, colors)| {
            for (byte, &value) in bytes.as_flattened_mut().iter_mut().zip(colors.as_flattened()) {
                *byte = (value * gain as f32 + rounding) as u8;
            }
        });
        bytes
    }

    fn mean_levels(self, colors: &[[f32; 3]]) -> [f64; 3] {
        let gain = self.gain();
        let level = |value: f32| if value > 0.0 { (f64::from(value) * gain).min(255.0) } else { 0.0 };
        let add = |sums: [f64; 3], &[red, green, blue]: &[f32; 3]| {
            [sums[0] + level(red), sums[1] + level(green), sums[2] + level(blue)]
        };
        colors.iter().fold([0.0; 3], add).map(|sum| sum / colors.len().max(1) as f64)
    }

    fn note(self, reason: &str) -> String {
        match self {
            Self::Unit => format!("{NOTE}run from 0 to 1{reason}."),
            Self::Bits(8) => format!("{NOTE}run from 0 to 255{reason}."),
            Self::Bits(bits) => format!("{NOTE}have {bits} bits{reason}."),
        }
    }
}

fn mean_bytes(colors: &[[u8; 3]]) -> [f64; 3] {
    let add = |sums: [u64; 3], &[red, green, blue]: &[u8; 3]| {
        [sums[0] + u64::from(red), sums[1] + u64::from(green), sums[2] + u64::from(blue)]
    };
    colors.iter().fold([0; 3], add).map(|sum| sum as f64 / colors.len().max(1) as f64)
}

fn brightness([red, green, blue]: [f64; 3]) -> f64 {
    (red + green + blue) / 3.0
}

/// Colors as the input had them, and the range that they are read in.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Numbers {
    kind: Kind,
    range: Range,
    #[serde(with = "crate::packed")]
    values: Vec<[f32; 3]>,
}

/// How a reference's colors were read.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Reading {
    kind: Kind,
    range: Range,
    brightness: f64,
}

impl Numbers {
    fn new(colors: Colors) -> Self {
        let (kind, values) = match colors {
            Colors::Bytes(bytes) => (Kind::Known, bytes.iter().map(|color| color.map(f32::from)).collect()),
            Colors::Levels(values) => (Kind::Known, values),
            Colors::Integers(values) => (Kind::Integers, values),
            Colors::Floats(values) => (Kind::Floats, values),
        };
        let range = if kind == Kind::Known { Range::Bits(8) } else { Range::guess(kind, &values) };
        Self { kind, range, values }
    }

    /// Whether these colors are in another range than the reference's, rather than darker or brighter than its.
    fn were_converted(&self, reference: &Reading) -> bool {
        let own = brightness(self.range.mean_levels(&self.values));
        // How many times brighter the colors are in their own range than in the reference's.
        let step = self.range.gain() / reference.range.gain();
        if step < 1.0 {
            // They overflow the reference's range. Noise does so too, but leaves the brightness as it was.
            return own > reference.brightness * step.sqrt();
        }
        // Small numbers may be a dark decode, which must stay dark. It takes two signs of a conversion to say otherwise.
        let other_type = self.kind != reference.kind;
        let same_brightness = (own - reference.brightness).abs() <= 0.1 * reference.brightness;
        let else_black = step > 250.0;
        [other_type, same_brightness, else_black].into_iter().filter(|&sign| sign).count() >= 2
    }
}

impl Cloud {
    /// Mean red, green and blue from 0 to 255, before they are rounded to bytes.
    pub fn mean_color(&self) -> Option<[f64; 3]> {
        match self.color_numbers() {
            Some(numbers) => Some(numbers.range.mean_levels(&numbers.values)),
            None => Some(mean_bytes(self.colors.as_ref()?)),
        }
    }

    /// Says that colors run from 0 to 2^`bits` − 1, here and in the clouds that adopt this one's convention.
    ///
    /// It overrules a guess. Bytes, and colors whose range the file states, stay as they are.
    pub fn set_color_bits(&mut self, bits: u8) {
        let bits = bits.clamp(1, 32);
        self.stored.color_bits = Some(bits);
        if self.guessed_numbers().is_some() {
            self.set_range(Range::Bits(bits), GIVEN);
        }
    }

    pub(super) fn set_colors(&mut self, colors: Colors) {
        if let Colors::Bytes(bytes) = colors {
            self.colors = Some(bytes);
            return;
        }
        let numbers = Numbers::new(colors);
        if numbers.kind != Kind::Known {
            self.notes.push(numbers.range.note(GUESSED));
        }
        let invalid = numbers.values.iter().filter(|[r, g, b]| r.is_nan() | g.is_nan() | b.is_nan()).count();
        if invalid > 0 {
            self.notes.push(format!("Color values that are not numbers were read as 0, in {invalid} of the points."));
        }
        self.colors = Some(numbers.range.bytes(&numbers.values));
        self.stored.colors = Some(numbers);
    }

    pub(super) fn color_reading(&self) -> Option<Reading> {
        let (kind, range) =
            self.color_numbers().map_or((Kind::Known, Range::Bits(8)), |numbers| (numbers.kind, numbers.range));
        Some(Reading { kind, range, brightness: brightness(self.mean_color()?) })
    }

    pub(super) fn adopt_color_range(&mut self, convention: &Convention) {
        let (Some(numbers), None) = (self.guessed_numbers(), self.stored.color_bits) else { return };
        let reference_has_floats = convention.color.is_some_and(|reference| reference.kind == Kind::Floats);
        match (convention.color_bits, convention.color) {
            // A count of bits says nothing of a decode that alone is in fractions.
            (Some(_), _) if numbers.range == Range::Unit && !reference_has_floats => {}
            (Some(bits), _) => self.set_range(Range::Bits(bits), GIVEN),
            (None, Some(reference)) if numbers.range != reference.range && !numbers.were_converted(&reference) => {
                self.set_range(reference.range, ADOPTED);
            }
            _ => {}
        }
    }

    /// The stored numbers, unless the caller has since removed colors or points.
    fn color_numbers(&self) -> Option<&Numbers> {
        let count = self.colors.as_ref()?.len();
        self.stored.colors.as_ref().filter(|numbers| numbers.values.len() == count)
    }

    fn guessed_numbers(&self) -> Option<&Numbers> {
        self.color_numbers().filter(|numbers| numbers.kind != Kind::Known)
    }

    fn set_range(&mut self, range: Range, reason: &str) {
        let Some(numbers) = &mut self.stored.colors else { return };
        numbers.range = range;
        self.colors = Some(range.bytes(&numbers.values));
        self.notes.retain(|note| !note.starts_with(NOTE));
        self.notes.push(range.note(reason));
    }
}
