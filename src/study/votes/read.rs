//! Votes from tables in either layout: a row per vote, or a row per stimulus with a column per subject.

use std::collections::BTreeSet;

use crate::study::table::{Error, Row, Table};

/// The names of the column that a table of votes must have.
pub const STIMULUS: &str = "distorted|stimulus|file|name";
/// Columns that may hold numbers beside the subjects' columns.
const NOT_SUBJECTS: &str = "study method content stimulus file name reference distorted codec rate level qp bytes frame \
    id mos dmos mean average ci ci95 std sd n votes";
const VOTE: &str = "vote|rating";
const SUBJECT: &str = "subject|participant|observer";

/// What was rated. Whatever the table does not say is empty.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Stimulus {
    pub study: String,
    pub method: String,
    pub content: String,
    pub name: String,
    pub reference: String,
    pub distorted: String,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Vote {
    pub subject: String,
    pub stimulus: Stimulus,
    /// On the scale that it was cast on.
    pub value: f64,
}

/// Reads tables one after another, and counts once a vote that more than one of them holds.
pub struct Reader {
    scale: [f64; 2],
    seen: BTreeSet<Vec<String>>,
    /// How many rows were copies of an earlier one.
    pub copies: usize,
}

impl Reader {
    /// `scale` is the worst vote and the best.
    pub fn new(scale: [f64; 2]) -> Self {
        Self { scale, seen: BTreeSet::new(), copies: 0 }
    }

    pub fn read(&mut self, table: &Table) -> Result<Vec<Vote>, Error> {
        match (table.column(VOTE), table.column(SUBJECT)) {
            (Some(_), Some(_)) => self.row_per_vote(table),
            (None, None) => self.row_per_stimulus(table),
            (Some(_), None) => Err(table.error("it has a column of votes, but no column \"subject\"")),
            (None, Some(_)) => Err(table.error("it has a column of subjects, but no column \"vote\"")),
        }
    }

    fn row_per_vote(&mut self, table: &Table) -> Result<Vec<Vote>, Error> {
        let mut votes = Vec::new();
        for row in &table.rows {
            if is_training(table, row)? {
                continue;
            }
            let subject = table.text(row, SUBJECT);
            if subject.is_empty() {
                return Err(table.error_at(row, "the subject is missing"));
            }
            // Only its timing tells a vote that was delivered twice from a trial that was shown twice.
            let timed = !table.text(row, "time|seconds").is_empty();
            let identity = table.texts(row, &[SUBJECT, STIMULUS, "reference", VOTE, "trial", "time", "seconds"]);
            if timed && !self.seen.insert(identity.into_iter().map(String::from).collect()) {
                self.copies += 1;
            } else {
                votes.extend(self.vote(table, row, subject, VOTE)?);
            }
        }
        Ok(votes)
    }

    fn row_per_stimulus(&self, table: &Table) -> Result<Vec<Vote>, Error> {
        let describes = |name: &str| NOT_SUBJECTS.split(' ').chain([""]).any(|label| label.eq_ignore_ascii_case(name));
        let has_numbers = |name: &str| table.rows.iter().any(|row| matches!(table.number(row, name), Ok(Some(_))));
        let subjects: Vec<&String> =
            table.columns.iter().filter(|name| !describes(name) && has_numbers(name)).collect();
        if subjects.is_empty() {
            return Err(
                table.error("it has neither the columns \"subject\" and \"vote\", nor a column of votes per subject")
            );
        }
        let cells = table.rows.iter().flat_map(|row| subjects.iter().map(move |subject| (row, subject)));
        cells.filter_map(|(row, subject)| self.vote(table, row, subject, subject).transpose()).collect()
    }

    fn vote(&self, table: &Table, row: &Row, subject: &str, column: &str) -> Result<Option<Vote>, Error> {
        let Some(value) = table.number(row, column)? else { return Ok(None) };
        let [worst, best] = self.scale;
        if !(worst.min(best)..=worst.max(best)).contains(&value) {
            return Err(table.error_in(row, column, format_args!("is not on the scale of {worst} to {best}")));
        }
        let labels = ["study", "method", "content", "stimulus|file|name", "reference", "distorted"];
        let [study, method, content, name, reference, distorted] =
            labels.map(|label| table.text(row, label).to_owned());
        if name.is_empty() && distorted.is_empty() {
            return Err(table.error_at(row, "the stimulus is missing"));
        }
        let stimulus = Stimulus { study, method: method.to_lowercase(), content, name, reference, distorted };
        Ok(Some(Vote { subject: subject.to_owned(), stimulus, value }))
    }
}

fn is_training(table: &Table, row: &Row) -> Result<bool, Error> {
    match table.text(row, "training").to_lowercase().as_str() {
        "true" | "yes" | "1" => Ok(true),
        "false" | "no" | "0" | "" => Ok(false),
        _ => Err(table.error_in(row, "training", "is neither true nor false")),
    }
}
