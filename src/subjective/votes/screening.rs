//! ITU-R BT.500's screening of subjects who often stray from the panel, and in both directions.

use std::collections::BTreeMap;

use super::Vote;
use crate::study::grouped;

/// A subject's record on the stimuli on which the panel did not all agree.
#[derive(Debug, Default)]
pub struct Subject {
    pub votes: usize,
    /// How many lay far above the panel's mean: the recommendation's P.
    pub above: usize,
    /// How many lay far below: its Q.
    pub below: usize,
}

pub struct Screening {
    pub rejected: BTreeMap<String, Subject>,
    /// The rule would have rejected every subject, so it was not applied.
    pub void: bool,
}

pub fn screen(votes: &[Vote]) -> Screening {
    let mut subjects: BTreeMap<String, Subject> =
        votes.iter().map(|vote| (vote.subject.clone(), Subject::default())).collect();
    for (_, votes) in grouped(votes, |vote| &vote.stimulus) {
        // With no spread, every vote would lie at both limits at once.
        if votes.iter().all(|vote| vote.value == votes[0].value) {
            continue;
        }
        // Deviations times n are whole for whole votes, so that rounding cannot decide a vote that lies on a limit.
        let (n, sum) = (votes.len() as f64, votes.iter().map(|vote| vote.value).sum::<f64>());
        let deviation = |vote: &Vote| n * vote.value - sum;
        let moment = |power| votes.iter().map(|vote| deviation(vote).powi(power)).sum::<f64>();
        let squares = moment(2);
        let normal_kurtosis = (2.0 * squares * squares..=4.0 * squares * squares).contains(&(n * moment(4)));
        let variances = if normal_kurtosis { 4.0 } else { 20.0 };
        for vote in votes {
            let (subject, deviation) = (subjects.entry(vote.subject.clone()).or_default(), deviation(vote));
            subject.votes += 1;
            // The recommendation's standard deviation divides by n - 1.
            if (n - 1.0) * deviation * deviation >= variances * squares {
                *(if deviation > 0.0 { &mut subject.above } else { &mut subject.below }) += 1;
            }
        }
    }
    let panel = subjects.len();
    subjects.retain(|_, &mut Subject { votes, above, below }| {
        20 * (above + below) > votes && 10 * above.abs_diff(below) < 3 * (above + below)
    });
    let void = subjects.len() == panel;
    Screening { rejected: if void { BTreeMap::new() } else { subjects }, void }
}
