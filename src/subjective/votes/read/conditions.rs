//! Which columns tell apart the stimuli that share a name.

use std::collections::{BTreeMap, BTreeSet};

use super::{Entry, Reader};
use crate::study::grouped;
use crate::subjective::votes::Stimulus;

/// For each of a column's values, the subjects who voted on one stimulus under it.
type Voters<'a> = BTreeMap<&'a str, BTreeSet<&'a str>>;

impl Reader {
    pub(super) fn settle_conditions(&mut self) -> Result<(), String> {
        self.fill_in_views();
        let unknown = self.entries.iter().flat_map(|entry| &entry.unknown);
        let columns: BTreeSet<String> = unknown.map(|(column, _)| column.clone()).collect();
        for column in columns {
            let stimuli = voters_by_stimulus(&self.entries, &column);
            let repeated: Vec<&Voters> = stimuli.iter().filter(|voters| most_values_per_subject(voters) > 1).collect();
            if repeated.is_empty() || !repeated.iter().all(|voters| is_designed(voters)) {
                if stimuli.iter().any(|voters| voters.len() > 1) {
                    self.guessed("did not tell stimuli apart by these columns, as --conditions would", &column);
                }
                continue;
            }
            if repeated.iter().all(|voters| counts_up(voters)) {
                return Err(format!(
                    "the column \"{column}\" may number repeated trials, or tell stimuli apart; \
                     give --skip {column} or --conditions {column}"
                ));
            }
            for Entry { vote, unknown } in &mut self.entries {
                vote.stimulus.conditions.extend(unknown.extract_if(.., |(name, _)| *name == column));
            }
            self.guessed("told stimuli apart by these columns, unless you name them with --skip", &column);
        }
        Ok(())
    }

    /// A vote that does not record its view joins the others, if they all had the same one.
    fn fill_in_views(&mut self) {
        let without_view = |entry: &&mut Entry| {
            let mut stimulus = entry.vote.stimulus.clone();
            stimulus.conditions.retain(|name, _| !Stimulus::VIEW.contains(&name.as_str()));
            stimulus
        };
        for (bare, entries) in grouped(&mut self.entries, without_view) {
            let views: BTreeSet<&Stimulus> = entries.iter().map(|entry| &entry.vote.stimulus).collect();
            let recorded: Vec<Stimulus> = views.into_iter().filter(|stimulus| **stimulus != bare).cloned().collect();
            if let [only] = &recorded[..] {
                entries.into_iter().for_each(|entry| entry.vote.stimulus = only.clone());
            }
        }
    }
}

fn voters_by_stimulus<'a>(entries: &'a [Entry], column: &str) -> Vec<Voters<'a>> {
    let mut stimuli = BTreeMap::<&Stimulus, Voters>::new();
    for Entry { vote, unknown } in entries {
        let value = unknown.iter().find(|(name, _)| name == column).map_or("", |(_, value)| value);
        stimuli.entry(&vote.stimulus).or_default().entry(value).or_default().insert(&vote.subject);
    }
    stimuli.into_values().collect()
}

fn most_values_per_subject(voters: &Voters) -> usize {
    grouped(voters.values().flatten(), |subject| **subject).iter().map(|(_, values)| values.len()).max().unwrap_or(0)
}

/// Whether subjects saw the stimulus under the same few values, unlike a time or a place in their order.
fn is_designed(voters: &Voters) -> bool {
    voters.len() == most_values_per_subject(voters) && voters.values().all(|subjects| subjects.len() > 1)
}

/// Whether the values are 1, 2 and so on, or start at 0.
fn counts_up(voters: &Voters) -> bool {
    [0, 1].into_iter().any(|first| (first..first + voters.len()).all(|i| voters.contains_key(i.to_string().as_str())))
}
