//! The scores of a group of rows, such as a sequence's frames, as a few figures.

use crate::table::{Error, Table};

/// The columns that tell one sequence from another, unless the user names others.
pub const GROUPING: [&str; 6] = ["study", "group", "sequence", "content", "codec", "rate"];

#[derive(Debug, PartialEq)]
pub struct Summary<'a> {
    /// The group's cell in each grouping column.
    pub key: Vec<&'a str>,
    pub scored: usize,
    pub failed: usize,
    /// The mean, the lowest and the 5th percentile of the scores, if there are any.
    pub scores: Option<[f64; 3]>,
}

/// A summary for each set of rows that agree in the columns `by`, in order of first appearance.
pub fn summarize<'a>(results: &'a Table, by: &[&str]) -> Result<Vec<Summary<'a>>, Error> {
    let groups = super::grouped(&results.rows, |row| results.texts(row, by));
    let mut summaries = Vec::new();
    for (key, rows) in groups {
        let scores = rows.iter().filter_map(|row| results.number(row, "score").transpose());
        let mut scores = scores.collect::<Result<Vec<f64>, _>>()?;
        scores.sort_by(f64::total_cmp);
        let figures = scores.first().map(|&worst| [super::mean(&scores), worst, percentile(&scores, 0.05)]);
        summaries.push(Summary { key, scored: scores.len(), failed: rows.len() - scores.len(), scores: figures });
    }
    Ok(summaries)
}

/// Linear between the two nearest ranks, as in NumPy and spreadsheets.
fn percentile(sorted: &[f64], share: f64) -> f64 {
    let rank = share * (sorted.len() - 1) as f64;
    let (below, above) = (sorted[rank.floor() as usize], sorted[rank.ceil() as usize]);
    below + rank.fract() * (above - below)
}
