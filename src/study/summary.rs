//! The scores of a group of rows, such as a sequence's frames, as a few figures.

use super::{grouped, mean};
use crate::table::{Error, Table};

/// The columns that tell one sequence from another, unless the user names others.
pub const GROUPING: [&str; 6] = ["study", "group", "sequence", "content", "codec", "rate"];

pub const PSNRS: [&str; 3] = ["d1_psnr", "d2_psnr", "y_psnr"];

#[derive(Debug, PartialEq)]
pub struct Summary<'a> {
    /// The group's cell in each grouping column.
    pub key: Vec<&'a str>,
    pub scored: usize,
    pub failed: usize,
    /// The mean, the lowest and the 5th percentile of the scores, if there are any.
    pub scores: Option<[f64; 3]>,
    /// The mean of each of [`PSNRS`] in decibels, as MPEG's test conditions average frames.
    pub psnrs: [Option<f64>; 3],
    /// The file, or else the frame, with the lowest score.
    pub worst: &'a str,
}

/// A summary for each set of rows that agree in the columns `by`, in order of first appearance.
pub fn summarize<'a>(results: &'a Table, by: &[&str]) -> Result<Vec<Summary<'a>>, Error> {
    let groups = grouped(&results.rows, |row| results.texts(row, by));
    let mut summaries = Vec::new();
    for (key, rows) in groups {
        let mut scored = Vec::new();
        for &row in &rows {
            scored.extend(results.number(row, "score")?.map(|score| (score, row)));
        }
        scored.sort_by(|a, b| a.0.total_cmp(&b.0));
        let scores: Vec<f64> = scored.iter().map(|(score, _)| *score).collect();
        let mut psnrs = [None; 3];
        for (psnr, column) in psnrs.iter_mut().zip(PSNRS) {
            let values = rows.iter().filter_map(|row| results.number_or_infinity(row, column).transpose());
            let values = values.collect::<Result<Vec<f64>, _>>()?;
            *psnr = (!values.is_empty()).then(|| mean(&values));
        }
        summaries.push(Summary {
            key,
            scored: scores.len(),
            failed: rows.len() - scores.len(),
            scores: scores.first().map(|&worst| [mean(&scores), worst, percentile(&scores, 0.05)]),
            psnrs,
            worst: scored.first().map_or("", |(_, row)| results.text(row, "distorted|frame")),
        });
    }
    Ok(summaries)
}

/// Linear between the two nearest ranks, as in NumPy and spreadsheets.
fn percentile(sorted: &[f64], share: f64) -> f64 {
    let rank = share * (sorted.len() - 1) as f64;
    let (below, above) = (sorted[rank.floor() as usize], sorted[rank.ceil() as usize]);
    below + rank.fract() * (above - below)
}
