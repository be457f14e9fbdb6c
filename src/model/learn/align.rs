//! Labs use the scale differently: one rates the same files half a grade above another.

use std::collections::BTreeMap;

use nalgebra::{DMatrix, DVector};

use super::agreement::mean;
use super::{Rated, group_by};

/// What to add to each study's ratings, so that like features get like ratings. The rows' mean stays as it is.
///
/// The offsets come from one ridge regression on the standardized `points`, with an intercept for each study.
pub fn offsets(rows: &[&Rated], points: &[Vec<f64>]) -> BTreeMap<String, f64> {
    let studies: Vec<&str> = group_by(rows, |row| row.study.as_str()).into_keys().collect();
    let columns = studies.len() + points[0].len();
    let design = DMatrix::from_fn(rows.len(), columns, |row, column| match studies.get(column) {
        Some(&study) => f64::from(rows[row].study == study),
        None => points[row][column - studies.len()],
    });
    let center = mean(rows.iter().map(|row| row.mos)).unwrap_or(0.0);
    let ratings = DVector::from_iterator(rows.len(), rows.iter().map(|row| row.mos - center));
    // The ridge holds the intercepts too, so that a study of a few rows is not explained away.
    let normal = design.tr_mul(&design) + DMatrix::identity(columns, columns);
    let solution = normal.cholesky().expect("a ridge makes it positive definite").solve(&design.tr_mul(&ratings));
    let intercepts: BTreeMap<&str, f64> = studies.into_iter().zip(solution.iter().copied()).collect();
    let common = mean(rows.iter().map(|row| intercepts[row.study.as_str()])).unwrap_or(0.0);
    intercepts.into_iter().map(|(study, intercept)| (study.to_owned(), common - intercept)).collect()
}
