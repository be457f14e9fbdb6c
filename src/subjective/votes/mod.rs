//! From a viewing test's votes to mean opinion scores.

mod read;
mod screening;

use std::collections::BTreeMap;

use statrs::distribution::{ContinuousCDF, StudentsT};

pub use read::{Options, Reader, Rows, is_file};
pub use screening::{Screening, Subject, screen};

use crate::study::{grouped, mean};

/// What was rated. Whatever the table does not say is empty.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Stimulus {
    pub study: String,
    pub method: String,
    pub content: String,
    pub name: String,
    pub reference: String,
    pub distorted: String,
    /// How it was made or shown, such as its `codec` or `point_size`, by column.
    pub conditions: BTreeMap<String, String>,
}

impl Stimulus {
    /// The conditions that a viewing test records with each vote.
    pub const VIEW: [&str; 3] = ["point_size", "camera", "up"];
}

#[derive(Clone, Debug, PartialEq)]
pub struct Vote {
    pub subject: String,
    pub stimulus: Stimulus,
    /// On the scale that it was cast on.
    pub value: f64,
}

/// A subject's mean vote on each stimulus, and the number of votes in it.
pub fn average_repeats(votes: &[Vote]) -> Vec<(Vote, usize)> {
    let average = |(_, repeats): (_, Vec<&Vote>)| {
        let values: Vec<f64> = repeats.iter().map(|vote| vote.value).collect();
        (Vote { value: mean(&values), ..repeats[0].clone() }, values.len())
    };
    grouped(votes, |vote| (&vote.subject, &vote.stimulus)).into_iter().map(average).collect()
}

/// A stimulus's scores, from 1 to 5.
pub struct Score<'a> {
    pub stimulus: &'a Stimulus,
    pub mos: Mean,
    /// ITU-T P.910's differential score: each vote, less the subject's vote for the hidden reference, plus 5.
    pub dmos: Option<Mean>,
}

pub struct Mean {
    pub value: f64,
    pub votes: usize,
    /// The sample's standard deviation. A single vote has none.
    pub std: Option<f64>,
}

impl Mean {
    fn of(values: &[f64]) -> Self {
        let (value, votes) = (mean(values), values.len());
        let squares: f64 = values.iter().map(|x| (x - value).powi(2)).sum();
        Self { value, votes, std: (votes > 1).then(|| (squares / (votes - 1) as f64).sqrt()) }
    }

    /// Half the width of the 95% interval, by Student's t: 1.96 is too narrow for a panel of usual size.
    pub fn ci(&self) -> Option<f64> {
        let t = StudentsT::new(0.0, 1.0, self.votes as f64 - 1.0).ok()?.inverse_cdf(0.975);
        Some(t * self.std? / (self.votes as f64).sqrt())
    }
}

/// A score for each stimulus, in a fixed order, from one vote per subject.
/// `scale` is the worst vote and the best, which become 1 and 5.
pub fn scores(votes: &[Vote], [worst, best]: [f64; 2]) -> Vec<Score<'_>> {
    let grade = |vote: &Vote| 1.0 + (vote.value - worst) * (4.0 / (best - worst));
    let grades = |votes: &[&Vote]| votes.iter().copied().map(grade).collect::<Vec<_>>();
    let hidden = votes.iter().filter(|vote| is_hidden_reference(&vote.stimulus));
    let hidden: BTreeMap<_, _> = grouped(hidden, |vote| anchor(vote)).into_iter().collect();
    let differential = |vote: &&Vote| {
        // The reference may have been shown under several conditions, of which the stimulus's own are the fairest.
        let references = hidden.get(&anchor(vote))?;
        let most = references.iter().map(|reference| shared_conditions(reference, vote)).max()?;
        let closest: Vec<&Vote> =
            references.iter().copied().filter(|reference| shared_conditions(reference, vote) == most).collect();
        Some(grade(vote) - mean(&grades(&closest)) + 5.0)
    };

    let mut stimuli = grouped(votes, |vote| &vote.stimulus);
    // Each subject sees the trials in another order, so the order of the votes means nothing.
    stimuli.sort_by_key(|(stimulus, _)| *stimulus);
    let mut scores = Vec::new();
    for (stimulus, votes) in stimuli {
        let differences: Vec<f64> = votes.iter().filter_map(differential).collect();
        let dmos = (!differences.is_empty()).then(|| Mean::of(&differences));
        scores.push(Score { stimulus, mos: Mean::of(&grades(&votes)), dmos });
    }
    scores
}

fn shared_conditions(a: &Vote, b: &Vote) -> usize {
    a.stimulus.conditions.iter().filter(|(name, value)| b.stimulus.conditions.get(*name) == Some(value)).count()
}

/// In DSIS every vote is already relative to the reference, so none is taken from another.
fn is_hidden_reference(stimulus: &Stimulus) -> bool {
    stimulus.method != "dsis" && !stimulus.reference.is_empty() && stimulus.reference == stimulus.distorted
}

/// What a vote shares with the same subject's vote for its hidden reference.
fn anchor(Vote { subject, stimulus, .. }: &Vote) -> [&str; 4] {
    [subject, &stimulus.study, &stimulus.method, &stimulus.reference]
}
