//! Votes from files as labs keep them: a row per vote, per stimulus or per subject, or the JSON that a test posts.

mod conditions;
mod grid;
mod json;
mod list;
mod names;
mod statistics;
mod summaries;

use std::collections::{BTreeMap, BTreeSet};

use super::{Stimulus, Vote};
use crate::study::grouped;
use crate::table::{self, Error, Row, Table};
pub use names::is_file;

const STIMULUS: &str = "distorted|stimulus|file";
const SUBJECT: &str =
    "subject|subject_id|participant|participant_id|observer|viewer|rater|user|user_id|worker|worker_id";
const VOTE: &str = "vote|rating|score";
/// A person's or a stimulus's, whichever the other columns leave open.
const NAME: &str = "name";
/// What forms call a respondent.
const RESPONDENT: &str = "email_address|email|e-mail|username";
/// When a form was filled in.
const TIMESTAMP: &str = "timestamp|completion_time";

/// What one row of a table holds.
#[derive(Clone, Copy, Debug, PartialEq, clap::ValueEnum)]
pub enum Rows {
    Votes,
    Stimuli,
    Subjects,
}

/// What the user has settled. Names are those of columns or rows, in any letter case.
#[derive(Clone, Debug)]
pub struct Options {
    /// The worst vote and the best.
    pub scale: [f64; 2],
    pub rows: Option<Rows>,
    /// These hold votes, whatever they look like.
    pub count: Vec<String>,
    pub skip: Vec<String>,
    /// These columns tell stimuli apart.
    pub conditions: Vec<String>,
}

impl Options {
    fn is_on_scale(&self, value: f64) -> bool {
        let [worst, best] = self.scale;
        (worst.min(best)..=worst.max(best)).contains(&value)
    }
}

/// A vote, with its row's cells in the columns whose meaning is not known.
struct Entry {
    vote: Vote,
    unknown: Vec<(String, String)>,
}

/// Reads files one after another, and counts once a vote that more than one of them holds.
pub struct Reader {
    options: Options,
    entries: Vec<Entry>,
    /// What identifies each vote so far.
    seen: BTreeSet<Vec<String>>,
    copies: usize,
    /// What was guessed: for each sentence, the names that it ends with.
    guesses: BTreeMap<&'static str, Vec<String>>,
}

impl Reader {
    pub fn new(options: Options) -> Self {
        Self { options, entries: Vec::new(), seen: BTreeSet::new(), copies: 0, guesses: BTreeMap::new() }
    }

    /// Adds a file's votes. `locate` rewrites the path of each cloud that it names.
    pub fn read(&mut self, name: &str, bytes: &[u8], mut locate: impl FnMut(&str) -> String) -> Result<(), Error> {
        let is_json = json::is_json(bytes);
        let table = if is_json {
            json::table(name, bytes)?
        } else {
            Table::read(name, bytes, &[&[STIMULUS, SUBJECT, NAME, RESPONDENT, TIMESTAMP].join("|")])?
        };
        let first_new = self.entries.len();
        match self.options.rows.map_or_else(|| layout(&table), Ok)? {
            Rows::Votes => self.read_list(&table, is_json)?,
            Rows::Stimuli => self.read_stimulus_rows(&table)?,
            Rows::Subjects => self.read_subject_rows(&table)?,
        }
        for Entry { vote, .. } in &mut self.entries[first_new..] {
            vote.stimulus.reference = locate(&vote.stimulus.reference);
            vote.stimulus.distorted = locate(&vote.stimulus.distorted);
        }
        Ok(())
    }

    /// All the votes, and notes that show what was guessed or left out.
    pub fn finish(mut self) -> Result<(Vec<Vote>, Vec<String>), String> {
        self.settle_conditions()?;
        let mut notes: Vec<String> =
            self.guesses.iter().map(|(sentence, names)| format!("{sentence}: {}", names::list(names))).collect();
        if self.copies > 0 {
            notes.push(format!(
                "left out {} vote{} that came twice",
                self.copies,
                if self.copies == 1 { "" } else { "s" }
            ));
        }
        // `R03` is `r03`, under the spelling that comes first.
        let mut spellings = BTreeMap::new();
        let mut votes: Vec<Vote> = self.entries.into_iter().map(|entry| entry.vote).collect();
        for Vote { subject, .. } in &mut votes {
            *subject = spellings.entry(subject.to_lowercase()).or_insert_with(|| subject.clone()).clone();
        }
        Ok((votes, notes))
    }

    fn guessed(&mut self, sentence: &'static str, name: &str) {
        self.guesses.entry(sentence).or_default().push(name.to_owned());
    }

    /// The vote in a cell, if there is one.
    fn value(&self, table: &Table, row: &Row, column: usize) -> Result<Option<f64>, Error> {
        let error = |cause: &str| table.error_in(row, &table.columns[column], cause);
        let value = parse_vote(&row.cells[column]).map_err(error)?;
        if value.is_some_and(|value| !self.options.is_on_scale(value)) {
            let [worst, best] = self.options.scale;
            let fix = "give the scale with --scale, or name what holds no votes with --skip";
            return Err(error(&format!("is not on the scale of {worst} to {best}; {fix}")));
        }
        Ok(value)
    }
}

/// A number, which a form may follow with its label, as in "4 - Good".
fn parse_vote(cell: &str) -> Result<Option<f64>, &'static str> {
    table::parse_number(cell).or_else(|cause| {
        let (number, label) = cell.split_once(' ').ok_or(cause)?;
        let is_label = label.contains(char::is_alphabetic) && !label.contains(|c: char| c.is_ascii_digit());
        if is_label { table::parse_number(number.trim_end_matches(['.', ':'])) } else { Err(cause) }
    })
}

fn layout(table: &Table) -> Result<Rows, Error> {
    let has = |names: &str| table.column(names).is_some();
    let names_people = has(SUBJECT) || has(RESPONDENT);
    if has(STIMULUS) {
        let stimuli_repeat = || grouped(&table.rows, |row| table.text(row, STIMULUS)).len() < table.rows.len();
        // Beside the subjects' columns, a score is their mean.
        let has_votes = has("vote|rating") || (has(VOTE) && has(NAME) && stimuli_repeat());
        return Ok(if names_people || has_votes { Rows::Votes } else { Rows::Stimuli });
    }
    if has("vote|rating") || (names_people && has(NAME) && has(VOTE)) {
        return Ok(Rows::Votes);
    }
    if names_people || has(TIMESTAMP) {
        return Ok(Rows::Subjects);
    }
    // Only a column "name" is left.
    let in_header = |test: fn(&str) -> bool| table.columns.iter().any(|name| test(name));
    let in_rows = |test: fn(&str) -> bool| table.rows.iter().any(|row| test(table.text(row, NAME)));
    let stimuli_in_rows = in_rows(names::is_file) || in_header(names::is_subject_code);
    let subjects_in_rows = in_header(names::is_file) || in_rows(names::is_subject_code);
    match (stimuli_in_rows, subjects_in_rows) {
        (true, false) => Ok(Rows::Stimuli),
        (false, true) => Ok(Rows::Subjects),
        _ => Err(table.error("its rows could be stimuli or subjects; give --rows stimuli or --rows subjects")),
    }
}

/// Where a table describes its stimuli.
struct Labels {
    /// The columns of study, method, content, name, reference and distorted.
    usual: [Option<usize>; 6],
    conditions: Vec<usize>,
    unknown: Vec<usize>,
}

impl Labels {
    /// The columns that name a stimulus. The others are added one by one.
    fn new(table: &Table) -> Self {
        let name = if table.column(STIMULUS).is_some() { "stimulus|file" } else { NAME };
        let usual = ["study", "method", "content", name, "reference", "distorted"].map(|name| table.column(name));
        Self { usual, conditions: Vec::new(), unknown: Vec::new() }
    }

    /// Adds a column that holds no votes.
    fn add(&mut self, table: &Table, column: usize, options: &Options) {
        let name = &table.columns[column];
        if self.usual.contains(&Some(column)) || names::is_among(name, &options.skip) {
            return;
        }
        if names::is_among(name, &options.conditions) || names::is_condition(name) {
            self.conditions.push(column);
        } else if !names::is_bookkeeping(name) {
            self.unknown.push(column);
        }
    }

    fn entry(&self, table: &Table, row: &Row, subject: &str, value: f64) -> Result<Entry, Error> {
        let [study, method, content, name, reference, distorted] =
            self.usual.map(|column| column.map(|column| row.cells[column].clone()).unwrap_or_default());
        if name.is_empty() && distorted.is_empty() {
            return Err(table.error_at(row, "the stimulus is missing"));
        }
        let cells = |columns: &[usize]| -> Vec<(String, String)> {
            let filled = columns.iter().filter(|&&column| !row.cells[column].is_empty());
            filled.map(|&column| (names::plain(&table.columns[column]), row.cells[column].clone())).collect()
        };
        let conditions = cells(&self.conditions).into_iter().collect();
        let stimulus =
            Stimulus { study, method: method.to_lowercase(), content, name, reference, distorted, conditions };
        Ok(Entry { vote: Vote { subject: subject.to_owned(), stimulus, value }, unknown: cells(&self.unknown) })
    }
}
