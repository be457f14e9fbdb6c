//! Finds the fewest bits that reach a target. Every candidate is decoded and scored, so the score is the file's own.

use serde::Serialize;

use super::{matched_bits, thin};
use crate::cloud::Cloud;
use crate::formats::draco::{self, MAX_BITS};
use crate::report::{Options, Reference};
use crate::{Error, formats};

/// One encoding that was tried.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Attempt {
    /// The bits of each coordinate.
    pub bits: u8,
    /// The size of the file.
    pub bytes: usize,
    /// The score of the decoded file against the cloud.
    pub score: f64,
    /// How many points the file holds.
    pub points: usize,
}

/// The smallest file that reached the target.
pub struct Shrunk {
    /// Its settings and its score.
    pub attempt: Attempt,
    /// The Draco file.
    pub file: Vec<u8>,
}

/// Why there is no file.
#[derive(Debug, thiserror::Error)]
pub enum Refusal {
    /// No count of bits reaches the target.
    #[error("no Draco file reaches a score of {target}. The best is {:.3}, at {} bits", (.best.score * 1e3).floor() / 1e3, .best.bits)]
    OutOfReach { target: f64, best: Attempt },
    /// The same, for a cloud that lies far from zero.
    #[error(
        "its survey coordinates cannot be kept: Draco's 32-bit floats round them to steps of {step}, and then the best score is {:.2}, not {target}. Move the cloud near zero first, or keep it as LAZ", .best.score
    )]
    SurveyCoordinates { target: f64, best: Attempt, step: f32 },
    /// The cloud is more than points.
    #[error("it holds Gaussian splats, whose {0} would be lost")]
    Splats(String),
    /// The cloud cannot be encoded or scored.
    #[error(transparent)]
    Failed(#[from] Error),
}

/// Finds the fewest position bits whose score is at least `target`, and tells `progress` of each attempt.
///
/// With a `screen` in the options, it also merges points for as long as the target holds.
pub fn shrink(
    cloud: &Cloud,
    target: f64,
    options: &Options,
    progress: impl FnMut(&Attempt),
) -> Result<Shrunk, Refusal> {
    if let Some(lost) = cloud.convention().splat_difference(&Cloud::default().convention()) {
        return Err(Refusal::Splats(lost));
    }
    let reference = Reference::new(cloud.clone())?;
    let mut search = Search { reference, options, target, progress, smallest: None, best: None };
    let may_thin = options.screen.is_some();
    let fewest = fewest_bits(matched_bits(cloud.positions.len()) + 1, |bits| match may_thin {
        true => search.passes(&thin::to_nodes(cloud, bits), bits),
        false => search.passes(cloud, bits),
    })?;
    if let Some(bits) = fewest.filter(|_| may_thin) {
        // On a surface, each half of a bit halves the count of cells.
        for cell_bits in (2..2 * bits).rev().map(|halves| f64::from(halves) / 2.0) {
            if !search.passes(&thin::to_centroids(cloud, cell_bits), bits)? {
                break;
            }
        }
    }
    search.smallest.ok_or_else(|| {
        let best = search.best.expect("the search makes an attempt");
        let farthest = cloud.origin.iter().fold(0.0_f32, |most, &x| most.max(x.abs() as f32));
        match farthest {
            0.0 => Refusal::OutOfReach { target, best },
            _ => Refusal::SurveyCoordinates { target, best, step: farthest.next_up() - farthest },
        }
    })
}

struct Search<'a, P> {
    reference: Reference,
    options: &'a Options,
    target: f64,
    progress: P,
    /// Of the attempts that reached the target.
    smallest: Option<Shrunk>,
    /// The attempt with the highest score.
    best: Option<Attempt>,
}

impl<P: FnMut(&Attempt)> Search<'_, P> {
    fn passes(&mut self, cloud: &Cloud, bits: u8) -> Result<bool, Error> {
        let file = draco::encode(cloud, bits)?;
        let decoded = formats::read(&format!("{bits} bits"), &file)?;
        let score = self.reference.compare(decoded, self.options)?.report.score;
        let attempt = Attempt { bits, bytes: file.len(), score, points: cloud.positions.len() };
        (self.progress)(&attempt);
        if self.best.is_none_or(|best| score > best.score) {
            self.best = Some(attempt);
        }
        let passes = score >= self.target;
        let size = |attempt: &Attempt| (attempt.bits, attempt.bytes);
        if passes && self.smallest.as_ref().is_none_or(|smallest| size(&attempt) < size(&smallest.attempt)) {
            self.smallest = Some(Shrunk { attempt, file });
        }
        Ok(passes)
    }
}

/// Steps away from `guess` in growing strides until the answer is enclosed, and then halves the interval.
fn fewest_bits<E>(guess: u8, mut passes: impl FnMut(u8) -> Result<bool, E>) -> Result<Option<u8>, E> {
    let (mut too_few, mut enough) = (0, MAX_BITS + 1);
    let (mut bits, mut stride) = (guess, 2);
    while enough - too_few > 1 {
        bits = bits.clamp(too_few + 1, enough - 1);
        if passes(bits)? {
            enough = bits
        } else {
            too_few = bits
        }
        bits = match (too_few, enough) {
            (0, _) => enough.saturating_sub(stride),
            (_, ..=MAX_BITS) => too_few.midpoint(enough),
            _ => too_few + stride,
        };
        stride = MAX_BITS.min(2 * stride);
    }
    Ok((enough <= MAX_BITS).then_some(enough))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_answer_is_found_in_a_handful_of_attempts() {
        for (guess, answer) in (5..=15).flat_map(|guess| (1..=MAX_BITS + 1).map(move |answer| (guess, answer))) {
            let mut attempts = 0;
            let found = fewest_bits(guess, |bits| {
                attempts += 1;
                Ok::<_, ()>(bits >= answer)
            });
            assert_eq!(found, Ok(Some(answer).filter(|&bits| bits <= MAX_BITS)));
            assert!(attempts <= if answer.abs_diff(guess) <= 4 { 5 } else { 8 }, "{guess} {answer}: {attempts}");
        }
    }
}
