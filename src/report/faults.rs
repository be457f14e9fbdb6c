//! Puts what was found wrong with a pair into words.

use super::tasks::Diagnosis;
use super::{Fault, FaultCode};
use crate::features::motion::Misalignment;
use crate::features::recoloring::MixUp;
use crate::features::{self, Attribute, Direction, Features, Lookup, Whole};
use crate::model::Prediction;

/// The least that is named: a share of the reference, a mean color error in levels, and a mean distance in radii.
const LEAST_HOLES: f64 = 0.005;
const LEAST_COLOR: f64 = 20.0;
const LEAST_DISTANCE: f64 = 1.0;
const LEAST_SCRAMBLING: f64 = 0.5;

pub(super) fn faults(features: &Features, diagnosis: &Diagnosis) -> Vec<Fault> {
    // A misplaced cloud would seem to have holes, strays and wrong colors too.
    let places = diagnosis.misalignment.map_or_else(|| wrong_places(features), |found| vec![misaligned(found)]);
    let found = places.into_iter().chain(wrong_look(features, diagnosis));
    found.map(|(code, message)| Fault { code, message }).collect()
}

/// What the user should know of how the score came about.
pub(super) fn notes(features: &Features, prediction: &Prediction) -> Vec<String> {
    let density = features.whole(Whole::Density);
    let notes = [
        (
            prediction.excused,
            format!("The distorted cloud is {density:.1} times as dense, which is not held against it."),
        ),
        (
            features.is(Whole::Flat),
            "The reference is of one flat color, so geometry is judged as if it had none.".into(),
        ),
        (prediction.unfamiliar, "This pair lies outside the score's training range, so the interval is wider.".into()),
    ];
    notes.into_iter().filter(|(holds, _)| *holds).map(|(_, note)| note).collect()
}

fn wrong_places(features: &Features) -> Vec<(FaultCode, String)> {
    let (holes, strays) = (features.whole(Whole::Holes), features.whole(Whole::Strays));
    let distance = features.even_distance(Direction::Forward).max(features.even_distance(Direction::Backward));
    let mut found = Vec::new();
    if holes > LEAST_HOLES {
        found.push((FaultCode::Holes, format!("{} of the reference is missing, or has moved.", percent(holes))));
    }
    if strays > 0.0 {
        let share = if strays < 1e-4 { "Under 0.01%".into() } else { percent(strays) };
        let message = format!("{share} of the distorted cloud is stray points, far from the reference.");
        found.push((FaultCode::Strays, message));
    }
    if distance > LEAST_DISTANCE && holes.max(strays) < 0.02 {
        let message = format!("The clouds' points are {distance:.1} times the reference's radius apart on average.");
        found.push((FaultCode::Displaced, message));
    }
    found
}

fn wrong_look(features: &Features, diagnosis: &Diagnosis) -> Option<(FaultCode, String)> {
    const GEOMETRY_ALONE: &str = "To judge its geometry alone, ignore";
    if features.is(Whole::ColorLost) {
        let message = format!("The distorted cloud has lost the reference's color. {GEOMETRY_ALONE} color.");
        return Some((FaultCode::ColorLost, message));
    }
    if features.is(Whole::ReflectanceLost) {
        let message =
            format!("The distorted cloud has lost the reference's reflectance. {GEOMETRY_ALONE} reflectance.");
        return Some((FaultCode::ReflectanceLost, message));
    }
    let in_place = diagnosis.misalignment.is_none();
    if features.whole(Whole::Scrambled) >= LEAST_SCRAMBLING && in_place {
        let message = "The distorted cloud's reflectance is scrambled: it hardly follows the reference's.";
        return Some((FaultCode::ReflectanceLost, message.into()));
    }
    let (levels, distance) = (features.worse_mean(Attribute::Color), features.worse_mean(Attribute::Geometry));
    // In a rich texture, a point that has only moved differs from its match in color too.
    let from_moving = 10.0 * distance * features.whole(Whole::Grain);
    Some(match diagnosis.recoloring.mix_up.filter(|_| features::has_color(features)) {
        Some(MixUp::Swapped(order)) => {
            let [first, second, third] = order.map(|channel| ["red", "green", "blue"][channel]);
            let holds = format!("its red, green and blue hold the reference's {first}, {second} and {third}");
            (FaultCode::ChannelsSwapped, format!("The distorted cloud's color channels are swapped: {holds}."))
        }
        Some(MixUp::Ycbcr) => (FaultCode::Ycbcr, "The distorted cloud's colors are YCbCr, stored as RGB.".into()),
        Some(MixUp::Gray) => (FaultCode::Grayscale, "The distorted cloud is gray-scale; the reference is not.".into()),
        Some(MixUp::OneColor) if !features.is(Whole::Flat) => {
            (FaultCode::ColorLost, format!("The distorted cloud is all of one color. {GEOMETRY_ALONE} color."))
        }
        _ if levels > LEAST_COLOR + from_moving && in_place && distance < LEAST_DISTANCE => {
            (FaultCode::WrongColor, format!("Colors are off by {levels:.0} levels of 255 on average."))
        }
        _ => return None,
    })
}

fn misaligned(Misalignment { shift, degrees, scale, spread }: Misalignment) -> (FaultCode, String) {
    let length = shift.iter().map(|part| part * part).sum::<f64>().sqrt();
    let places = decimals(length) + 1;
    // Adding zero turns -0 into 0.
    let unit = 10_f64.powi(places as i32);
    let [x, y, z] = shift.map(|part| format!("{:.places$}", (part * unit).round() / unit + 0.0));
    let scale_places = decimals(scale.min((scale - 1.0).abs())) + 1;
    // Each with about how far it moves a point.
    let parts = [
        (length, format!("shifted by {length:.places$} (x {x}, y {y}, z {z}) in the file's units")),
        (spread * degrees.to_radians(), format!("turned by {degrees:.*}°", decimals(degrees) + 1)),
        (spread * (scale - 1.0).abs(), format!("scaled by {scale:.scale_places$}")),
    ];
    let largest = parts.iter().map(|(moved, _)| *moved).fold(0.0, f64::max);
    let named: Vec<String> =
        parts.into_iter().filter(|(moved, _)| *moved >= 0.2 * largest).map(|(_, words)| words).collect();
    (
        FaultCode::Misaligned,
        format!("The distorted cloud is {}. To judge it without that, align it.", named.join(" and ")),
    )
}

fn percent(share: f64) -> String {
    format!("{:.*}%", decimals(100.0 * share), 100.0 * share)
}

/// How many show a value's first digit.
fn decimals(value: f64) -> usize {
    (-(value * 1.05).log10()).ceil().clamp(0.0, 9.0) as usize
}
