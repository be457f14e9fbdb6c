//! Fits one support vector regression.

use linfa::prelude::*;
use linfa_svm::Svm;
use ndarray::{Array1, Array2};

use super::agreement::mean_and_deviation;
use super::set::{self, Set};
use super::{Error, Progress, Rated, align, group_by};
use crate::features::{self, Feature};
use crate::model::file::{Input, MAX_NAME, SCHEMA};
use crate::model::{Model, Training};
use crate::parallel;

/// The solver holds a number for each two rows: 800 MB at this limit.
pub const MAX_ROWS: usize = 10_000;

/// Fits run side by side only while their solvers hold fewer bytes than this together.
const MEMORY: usize = 100_000_000;

/// How to train.
#[derive(Clone, Copy, Debug)]
pub struct Recipe {
    /// Choose the hyperparameters by cross-validation inside the training rows.
    pub tune: bool,
    /// Put the studies' ratings on one scale first.
    pub align: bool,
}

/// Runs jobs that each fit up to `rows` rows, on as many threads as memory allows.
pub(super) fn each<T: Send, R: Send>(
    mut jobs: Vec<T>,
    rows: usize,
    progress: &dyn Progress,
    work: impl Fn(T) -> Result<R, Error> + Sync,
) -> Result<Vec<R>, Error> {
    progress.expect(jobs.len());
    let at_once = (MEMORY / (size_of::<f64>() * rows * rows).max(1)).max(1);
    let mut results = Vec::new();
    while !jobs.is_empty() {
        let batch = jobs.drain(..at_once.min(jobs.len()));
        for result in parallel::map(batch, |job| work(job).inspect(|_| progress.one_done())) {
            results.push(result?);
        }
    }
    Ok(results)
}

/// A model without its margin, from rows that all have the set's features.
pub(super) fn fit(rows: &[&Rated], set: &Set, align: bool) -> Result<Model, Error> {
    let inputs: Vec<Input> = set.features.iter().map(|&feature| input(feature, set, rows)).collect();
    // Short numbers keep the file small. Rounding before the fit lets the weights make up for it.
    let coordinate = |row: &Rated, input: &Input| {
        rounded((input.transform.apply(row.features[&input.feature]) - input.mean) / input.scale, 2)
    };
    let points: Vec<Vec<f64>> = rows.iter().map(|row| inputs.iter().map(|i| coordinate(row, i)).collect()).collect();
    let mut offsets = align::offsets(rows, &points);
    let align = align && set.can_align();
    offsets.values_mut().for_each(|offset| *offset = if align { rounded(*offset, 3) } else { 0.0 });
    let targets = Array1::from_iter(rows.iter().map(|row| row.mos + offsets[&row.study]));

    let records = Array2::from_shape_fn((rows.len(), inputs.len()), |(row, column)| points[row][column]);
    let solver = Svm::<f64, f64>::params().c_svr(set.c, Some(set.epsilon)).gaussian_kernel(1.0 / set.gamma).eps(1e-3);
    let solution = solver.fit(&Dataset::new(records, targets))?;
    let weights = solution.alpha.iter().map(|&weight| rounded(weight, 4));
    let (weights, vectors) = weights.zip(points).filter(|&(weight, _)| weight != 0.0).unzip();
    let contents = group_by(rows, |row| row.content.clone()).into_keys().collect();
    Ok(Model {
        schema: SCHEMA,
        definition: features::DEFINITION,
        name: set.name.chars().take(MAX_NAME).collect(),
        training: Training { rows: rows.len(), offsets, contents, c: set.c, epsilon: set.epsilon },
        margin: 0.0,
        inputs,
        gamma: set.gamma,
        bias: rounded(-solution.rho, 4),
        weights,
        vectors,
    })
}

fn input(feature: Feature, set: &Set, rows: &[&Rated]) -> Input {
    let transform = set::transform(feature);
    let values: Vec<f64> = rows.iter().map(|row| transform.apply(row.features[&feature])).collect();
    let (mean, deviation) = mean_and_deviation(&values);
    Input {
        feature,
        transform,
        min: values.iter().copied().fold(f64::MAX, f64::min),
        max: values.iter().copied().fold(f64::MIN, f64::max),
        mean,
        // A feature that hardly varies in training must not be blown up.
        scale: deviation.max(set::least_deviation(transform)) / set.weight(feature),
    }
}

pub(super) fn rounded(value: f64, decimals: i32) -> f64 {
    let unit = 10.0_f64.powi(decimals);
    // Adding zero turns −0 into 0.
    (value * unit).round() / unit + 0.0
}
