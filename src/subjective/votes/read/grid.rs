//! A table with a vote in each cell: a row per stimulus and a column per subject, or the other way around.

use std::collections::BTreeSet;

use super::list::is_training;
use super::summaries::{self, Axis, Line, Verdict};
use super::{Entry, Labels, NAME, RESPONDENT, Reader, STIMULUS, SUBJECT, names, parse_vote};
use crate::excerpt::excerpt;
use crate::subjective::votes::{Stimulus, Vote};
use crate::table::{Error, Row, Table};

impl Reader {
    pub(super) fn read_stimulus_rows(&mut self, table: &Table) -> Result<(), Error> {
        let name = table.column(STIMULUS).or(table.column(NAME));
        let name = name.ok_or_else(|| table.error("it has a row per stimulus, but no column \"stimulus\""))?;
        let mut labels = Labels::new(table);
        let mut numeric = self.numeric_columns(table, name);
        numeric.retain(|&column| !labels.usual.contains(&Some(column)) && table.column("training") != Some(column));
        let candidates = self.without_conditions(table, numeric);
        for column in (0..table.columns.len()).filter(|column| candidates.binary_search(column).is_err()) {
            labels.add(table, column, &self.options);
        }
        let (rows, subjects) = self.cells_with_votes(table, Some(name), &candidates, Axis::Stimuli)?;

        let mut rated = BTreeSet::new();
        for row in rows {
            let first_new = self.entries.len();
            for &subject in &subjects {
                if let Some(value) = self.value(table, row, subject)? {
                    self.entries.push(labels.entry(table, row, &table.columns[subject], value)?);
                }
            }
            let Some(entry) = self.entries.get(first_new) else { continue };
            // With one column of votes, a stimulus in many rows is a list whose columns have other names.
            let others = (0..table.columns.len()).filter(|column| candidates.binary_search(column).is_err());
            let details: Vec<&String> = others.filter(|_| subjects.len() > 1).map(|i| &row.cells[i]).collect();
            if !rated.insert((entry.vote.stimulus.clone(), details)) {
                let fix = "name the column that tells them apart with --conditions, or, for a row per vote, name the \
                    columns \"subject\" and \"vote\"";
                return Err(table.error_in(row, &table.columns[name], format_args!("has an earlier row too; {fix}")));
            }
        }
        subjects.iter().for_each(|&column| self.guessed("took these columns for subjects", &table.columns[column]));
        Ok(())
    }

    pub(super) fn read_subject_rows(&mut self, table: &Table) -> Result<(), Error> {
        let name = table.column(SUBJECT).or(table.column(RESPONDENT));
        let name = name.or(table.columns.iter().position(|header| names::asks_for_a_name(header)));
        let mut candidates = self.numeric_columns(table, name.unwrap_or(0));
        // A form also asks about the subject: an age, say.
        let has_files = candidates.iter().any(|&column| names::is_file(&table.columns[column]));
        let is_on_scale = |column: usize| {
            table.rows.iter().filter_map(|row| number(row, column)).any(|value| self.options.is_on_scale(value))
        };
        let scale_is_right = 2 * candidates.iter().filter(|&&column| is_on_scale(column)).count() > candidates.len();
        let is_stimulus = |&column: &usize| {
            let header = &table.columns[column];
            let seems_so = if has_files { names::is_file(header) } else { is_on_scale(column) || !scale_is_right };
            seems_so || names::is_among(header, &self.options.count)
        };
        let others: Vec<usize> = candidates.extract_if(.., |column| !is_stimulus(column)).collect();
        others.iter().for_each(|&column| self.guessed(NO_VOTES, &table.columns[column]));
        let (rows, stimuli) = self.cells_with_votes(table, name, &candidates, Axis::Subjects)?;

        for row in rows {
            let subject = name.map(|name| row.cells[name].clone()).filter(|subject| !subject.is_empty());
            let subject = subject.unwrap_or_else(|| format!("{}, line {}", table.name, row.line));
            for &column in &stimuli {
                let Some(value) = self.value(table, row, column)? else { continue };
                let vote = Vote { subject: subject.clone(), stimulus: stimulus_in(&table.columns[column]), value };
                self.entries.push(Entry { vote, unknown: Vec::new() });
            }
        }
        stimuli.iter().for_each(|&column| self.guessed("took these columns for stimuli", &table.columns[column]));
        Ok(())
    }

    /// The columns that may hold votes: those with mostly numbers, on the side of the rows' names that has more.
    fn numeric_columns(&mut self, table: &Table, name: usize) -> Vec<usize> {
        let is_numeric = |&column: &usize| {
            let cells = table.rows.iter().map(|row| parse_vote(&row.cells[column]));
            let numbers = cells.clone().filter(|cell| matches!(cell, Ok(Some(_)))).count();
            numbers > 0 && numbers >= cells.filter(Result::is_err).count()
        };
        let is_counted = |&column: &usize| names::is_among(&table.columns[column], &self.options.count);
        let is_free = |&column: &usize| {
            let is_among = |names| names::is_among(&table.columns[column], names);
            column != name && !is_among(&self.options.skip) && !is_among(&self.options.conditions)
        };
        let columns =
            (0..table.columns.len()).filter(is_free).filter(|column| is_numeric(column) || is_counted(column));
        let columns: Vec<usize> = columns.collect();
        let votes_come_first = 2 * columns.iter().filter(|&&column| column < name).count() > columns.len();
        let (kept, others): (Vec<usize>, Vec<usize>) = columns.iter().partition(|&&column| {
            is_counted(&column) || ((column < name) == votes_come_first && !table.columns[column].is_empty())
        });
        for column in others.into_iter().filter(|&column| !names::is_condition(&table.columns[column])) {
            let header = &table.columns[column];
            self.guessed(NO_VOTES, if header.is_empty() { "a column with no name" } else { header });
        }
        kept
    }

    /// Leaves out columns such as `qp`, unless they could be votes, under initials or among the subjects.
    fn without_conditions(&self, table: &Table, columns: Vec<usize>) -> Vec<usize> {
        let is_condition = |column: usize| {
            let header = &table.columns[column];
            names::is_condition(header) && !names::is_among(header, &self.options.count)
        };
        let is_plain = |column: &&usize| !names::hints_at_no_votes(&table.columns[**column]);
        let (first, last) = (columns.iter().find(is_plain), columns.iter().rfind(is_plain));
        let could_be_subject = |column: usize| {
            let mut numbers = table.rows.iter().filter_map(|row| number(row, column));
            let is_inside = first < Some(&column) && Some(&column) < last;
            (is_inside || table.columns[column].len() == 2) && numbers.all(|value| self.options.is_on_scale(value))
        };
        columns.iter().copied().filter(|&column| !is_condition(column) || could_be_subject(column)).collect()
    }

    /// The rows, and those of `columns`, that hold votes. `name` is the column that names the rows.
    fn cells_with_votes<'a>(
        &mut self,
        table: &'a Table,
        name: Option<usize>,
        columns: &[usize],
        row_axis: Axis,
    ) -> Result<(Vec<&'a Row>, Vec<usize>), Error> {
        let name_of = |row: &'a Row| name.map_or("", |name| &row.cells[name]);
        let mut rows = Vec::new();
        for row in &table.rows {
            if !is_training(table, row)? && !names::is_among(name_of(row), &self.options.skip) {
                rows.push(row);
            }
        }
        // Where a summary row crosses a summary column, anything may stand.
        let is_plain = |column: &usize| !names::hints_at_no_votes(&table.columns[*column]);
        let plain: Vec<usize> = columns.iter().copied().filter(is_plain).collect();
        let crossed = if plain.is_empty() { columns } else { &plain };
        let across = |row: &&'a Row| Line {
            name: name_of(row),
            values: crossed.iter().map(|&column| number(row, column)).collect(),
        };
        let lines: Vec<Line> = rows.iter().map(across).collect();
        // People are not summed up in an unnamed row of whole numbers, so rows are judged as stimuli are.
        let rows = self.keep_votes(table, "row", rows, &lines, Axis::Stimuli)?;

        let down = |&column: &usize| Line {
            name: &table.columns[column],
            values: rows.iter().map(|row| number(row, column)).collect(),
        };
        let lines: Vec<Line> = columns.iter().map(down).collect();
        let column_axis = if row_axis == Axis::Stimuli { Axis::Subjects } else { Axis::Stimuli };
        let columns = self.keep_votes(table, "column", columns.to_vec(), &lines, column_axis)?;
        if columns.is_empty() {
            return Err(table.error("it has neither the columns \"subject\" and \"vote\", nor a grid of votes"));
        }
        Ok((rows, columns))
    }

    /// The items whose lines hold votes.
    fn keep_votes<T>(
        &mut self,
        table: &Table,
        noun: &str,
        items: Vec<T>,
        lines: &[Line],
        axis: Axis,
    ) -> Result<Vec<T>, Error> {
        let mut kept = Vec::new();
        for ((item, line), verdict) in items.into_iter().zip(lines).zip(summaries::judge(lines, axis, &self.options)) {
            let name = excerpt(line.name);
            match verdict {
                Verdict::Votes => kept.push(item),
                Verdict::Summary => self.guessed(SUMMARIES, &format!("the {noun} \"{name}\"")),
                Verdict::Other => self.guessed(NO_VOTES, &format!("the {noun} \"{name}\"")),
                Verdict::Unclear => {
                    let fix = format!("give --count \"{name}\" or --skip \"{name}\"");
                    return Err(table.error(format_args!("the {noun} \"{name}\" may or may not hold votes; {fix}")));
                }
            }
        }
        Ok(kept)
    }
}

const SUMMARIES: &str = "left out as summaries of the votes, unless you name them with --count";
const NO_VOTES: &str = "left out as holding no votes, unless you name them with --count";

fn number(row: &Row, column: usize) -> Option<f64> {
    parse_vote(&row.cells[column]).ok().flatten()
}

/// A form's grid of questions gives headers such as "How good is it? [bunny.ply]".
fn stimulus_in(header: &str) -> Stimulus {
    let in_brackets = header.strip_suffix(']').and_then(|start| start.rsplit_once('['));
    let Some((question, name)) = in_brackets else {
        return Stimulus { name: header.to_owned(), ..Stimulus::default() };
    };
    let conditions = [(QUESTION.to_owned(), question.trim().to_owned())].into();
    Stimulus { name: name.to_owned(), conditions, ..Stimulus::default() }
}

/// Two questions about one file are two scores.
const QUESTION: &str = "question";
