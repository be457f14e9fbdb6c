//! A table with a row per vote.

use super::{Labels, NAME, RESPONDENT, Reader, STIMULUS, SUBJECT, VOTE};
use crate::study::grouped;
use crate::table::{Error, Row, Table};

impl Reader {
    pub(super) fn read_list(&mut self, table: &Table, is_json: bool) -> Result<(), Error> {
        let mut labels = Labels::new(table);
        let names_stimuli = table.column(STIMULUS).is_some();
        let subject =
            table.column(SUBJECT).or(table.column(RESPONDENT)).or(table.column(NAME).filter(|_| names_stimuli));
        let subject = subject.ok_or_else(|| table.error("it has a row per vote, but no column \"subject\""))?;
        let vote = table.column(VOTE).ok_or_else(|| table.error("it has a row per vote, but no column \"vote\""))?;
        if !names_stimuli && !names_vary_within_a_subject(table, subject) {
            return Err(table.error("it has a row per vote, but no column \"stimulus\""));
        }
        for column in (0..table.columns.len()).filter(|column| ![subject, vote].contains(column)) {
            labels.add(table, column, &self.options);
        }
        // In other tables an `id` may be a row's number, or a subject's.
        let ids_name_votes = is_json || table.column("schema").is_some();

        for row in &table.rows {
            if is_training(table, row)? {
                continue;
            }
            let Some(value) = self.value(table, row, vote)? else { continue };
            if row.cells[subject].is_empty() {
                return Err(table.error_at(row, "the subject is missing"));
            }
            let entry = labels.entry(table, row, &row.cells[subject], value)?;
            // Without an id, only its timing tells a vote that was delivered twice from a trial that was shown twice.
            let identity = if ids_name_votes && !table.text(row, "id").is_empty() {
                Some(vec![entry.vote.subject.to_lowercase(), table.text(row, "id").to_owned()])
            } else if !table.text(row, "time|seconds").is_empty() {
                let timing = table.texts(row, &["trial", "time", "seconds"]).join(" ");
                Some(vec![format!("{:?} {:?}", entry.vote, entry.unknown), timing])
            } else {
                None
            };
            if identity.is_some_and(|identity| !self.seen.insert(identity)) {
                self.copies += 1;
            } else {
                self.entries.push(entry);
            }
        }
        Ok(())
    }
}

/// Whether the column `name` can be the stimulus's, and is not the subject's own.
fn names_vary_within_a_subject(table: &Table, subject: usize) -> bool {
    let Some(name) = table.column(NAME) else { return false };
    let by_subject = grouped(&table.rows, |row| &row.cells[subject]);
    let varies = |rows: &Vec<&Row>| rows.iter().any(|row| row.cells[name] != rows[0].cells[name]);
    let one_name = table.rows.iter().all(|row| row.cells[name] == table.rows[0].cells[name]);
    one_name || by_subject.iter().any(|(_, rows)| varies(rows))
}

pub(super) fn is_training(table: &Table, row: &Row) -> Result<bool, Error> {
    match table.text(row, "training").to_lowercase().as_str() {
        "true" | "yes" | "1" => Ok(true),
        "false" | "no" | "0" | "" => Ok(false),
        _ => Err(table.error_in(row, "training", "is neither true nor false")),
    }
}
