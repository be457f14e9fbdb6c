//! Votes from tables in either layout: a row per vote, or a row per stimulus with a column per subject.

use std::collections::BTreeSet;

use crate::table::{Error, Row, Table};

/// The names of the column that a table of votes must have.
pub const STIMULUS: &str = "distorted|stimulus|file|name";
/// Words in the names of columns that may hold numbers beside the subjects' columns.
const NOT_SUBJECTS: &str = "study method content stimulus file name reference distorted codec rate bitrate level qp \
    bytes bits bpp size frame points id no index order mos dmos score mean average avg median ci std stdev sd n votes";
/// The names of rows that sum up the rest.
const SUMMARIES: [&str; 9] = ["mean", "average", "avg", "median", "mos", "std", "stdev", "sum", "total"];
const VOTE: &str = "vote|rating|score";
const SUBJECT: &str =
    "subject|subject_id|participant|participant_id|observer|viewer|rater|user|user_id|worker|worker_id";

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
    /// The columns that were taken for subjects.
    pub subjects: BTreeSet<String>,
}

impl Reader {
    /// `scale` is the worst vote and the best.
    pub fn new(scale: [f64; 2]) -> Self {
        Self { scale, seen: BTreeSet::new(), copies: 0, subjects: BTreeSet::new() }
    }

    pub fn read(&mut self, table: &Table) -> Result<Vec<Vote>, Error> {
        match (table.column(VOTE), table.column(SUBJECT)) {
            (Some(_), Some(_)) => self.row_per_vote(table),
            // Beside the subjects' columns, a score is their mean.
            (vote, None) if vote == table.column("score") => self.row_per_stimulus(table),
            (_, None) => Err(table.error("it has a column of votes, but no column \"subject\"")),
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

    fn row_per_stimulus(&mut self, table: &Table) -> Result<Vec<Vote>, Error> {
        let subjects = subject_columns(table);
        if subjects.is_empty() {
            return Err(
                table.error("it has neither the columns \"subject\" and \"vote\", nor a column of votes per subject")
            );
        }
        let (mut votes, mut rated) = (Vec::new(), BTreeSet::new());
        let is_summary = |row: &&Row| SUMMARIES.iter().any(|name| name.eq_ignore_ascii_case(table.text(row, STIMULUS)));
        for row in table.rows.iter().filter(|row| !is_summary(row)) {
            let cast = subjects.iter().filter_map(|subject| self.vote(table, row, subject, subject).transpose());
            let cast = cast.collect::<Result<Vec<_>, _>>()?;
            if cast.first().is_some_and(|vote| !rated.insert(vote.stimulus.clone())) {
                let fix = "for a row per vote, name the columns \"subject\" and \"vote\"";
                return Err(table.error_in(row, STIMULUS, format_args!("has an earlier row too; {fix}")));
            }
            votes.extend(cast);
        }
        self.subjects.extend(subjects.into_iter().cloned());
        Ok(votes)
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

/// The columns of numbers whose names do not say that they hold something else.
fn subject_columns(table: &Table) -> Vec<&String> {
    let has_numbers = |name: &&String| table.rows.iter().any(|row| matches!(table.number(row, name), Ok(Some(_))));
    let numeric: Vec<&String> = table.columns.iter().filter(|name| !name.is_empty()).filter(has_numbers).collect();
    let stem = |name: &str| name.trim_end_matches(|letter: char| letter.is_ascii_digit()).to_lowercase();
    // "Score 1", "Score 2" and so on are subjects, whatever their words.
    let numbered = |name: &str| numeric.iter().filter(|other| stem(other) == stem(name)).count() > 2;
    let describes = |name: &str| {
        let mut words = name.split(|letter: char| !letter.is_alphabetic());
        words.any(|word| NOT_SUBJECTS.split(' ').any(|label| label.eq_ignore_ascii_case(word)))
    };
    numeric.iter().copied().filter(|name| numbered(name) || !describes(name)).collect()
}

fn is_training(table: &Table, row: &Row) -> Result<bool, Error> {
    match table.text(row, "training").to_lowercase().as_str() {
        "true" | "yes" | "1" => Ok(true),
        "false" | "no" | "0" | "" => Ok(false),
        _ => Err(table.error_in(row, "training", "is neither true nor false")),
    }
}
