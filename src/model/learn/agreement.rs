//! How well predictions agree with ratings.

use serde::Serialize;

/// The usual figures. One that is undefined, as for under three rows or equal values, is `None`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub struct Agreement {
    pub n: usize,
    /// Pearson's correlation.
    pub plcc: Option<f64>,
    /// Spearman's correlation; ties share their mean rank.
    pub srocc: Option<f64>,
    pub rmse: Option<f64>,
    /// Pearson's correlation after the best four-parameter logistic.
    pub plcc_logistic: Option<f64>,
    pub rmse_logistic: Option<f64>,
}

impl Agreement {
    pub fn new(predicted: &[f64], rated: &[f64]) -> Self {
        let squares = predicted.iter().zip(rated).map(|(a, b)| (a - b) * (a - b));
        let plcc_logistic = logistic_correlation(predicted, rated);
        Self {
            n: rated.len(),
            plcc: pearson(predicted, rated),
            srocc: pearson(&ranks(predicted), &ranks(rated)),
            rmse: mean(squares).map(f64::sqrt),
            plcc_logistic,
            rmse_logistic: plcc_logistic.map(|plcc| mean_and_deviation(rated).1 * (1.0 - plcc * plcc).sqrt()),
        }
    }
}

pub(super) fn mean(values: impl IntoIterator<Item = f64>) -> Option<f64> {
    let (count, sum) = values.into_iter().fold((0.0, 0.0), |(count, sum), value| (count + 1.0, sum + value));
    (count > 0.0).then(|| sum / count)
}

/// The deviation is exactly zero where only rounding makes the values differ.
pub(super) fn mean_and_deviation(values: &[f64]) -> (f64, f64) {
    let center = mean(values.iter().copied()).unwrap_or(0.0);
    let deviation = mean(values.iter().map(|value| (value - center).powi(2))).unwrap_or(0.0).sqrt();
    (center, if deviation > 1e-10 * center.abs() { deviation } else { 0.0 })
}

fn pearson(a: &[f64], b: &[f64]) -> Option<f64> {
    let ((mean_a, deviation_a), (mean_b, deviation_b)) = (mean_and_deviation(a), mean_and_deviation(b));
    let covariance = mean(a.iter().zip(b).map(|(a, b)| (a - mean_a) * (b - mean_b)))?;
    let correlation = covariance / deviation_a / deviation_b;
    (a.len() >= 3 && correlation.is_finite()).then(|| correlation.clamp(-1.0, 1.0))
}

fn ranks(values: &[f64]) -> Vec<f64> {
    let mut sorted = values.to_vec();
    sorted.sort_by(f64::total_cmp);
    let rank = |value: &f64| sorted.partition_point(|v| v < value) + sorted.partition_point(|v| v <= value);
    values.iter().map(|value| rank(value) as f64 / 2.0).collect()
}

/// A logistic's two levels do not change a correlation, so only its middle and its steepness are searched:
/// on a grid, which then shrinks around its best point.
fn logistic_correlation(predicted: &[f64], rated: &[f64]) -> Option<f64> {
    let linear = pearson(predicted, rated).filter(|_| rated.len() > 4)?.abs();
    let (center, deviation) = mean_and_deviation(predicted);
    let correlation = |middle: f64, steepness: f64| {
        let curve = |value: &f64| (((value - center) / deviation - middle) * steepness.exp()).tanh();
        pearson(&predicted.iter().map(curve).collect::<Vec<_>>(), rated).map_or(0.0, f64::abs)
    };
    let mut best = (0.0, 0.0, 0.0);
    for round in 0..24 {
        let (step, (_, middle, steepness)) = (0.75_f64.powi(round), best);
        let offsets = || (-3..=3).map(move |index| f64::from(index) * step);
        for (middle, steepness) in offsets().flat_map(|a| offsets().map(move |b| (middle + a, steepness + b))) {
            let found = correlation(middle, steepness);
            if found > best.0 {
                best = (found, middle, steepness);
            }
        }
    }
    // A line is the limit of ever flatter logistics.
    Some(best.0.max(linear))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn equals_scipy_with_ties() {
        let found = Agreement::new(&[1.0, 2.0, 2.0, 3.5, 4.0, 4.5], &[1.5, 1.0, 3.0, 3.0, 5.0, 4.0]);
        for (found, expected) in [(found.plcc, 0.822908), (found.srocc, 0.808824), (found.rmse, 0.790569)] {
            assert!((found.unwrap() - expected).abs() < 1e-6);
        }
    }

    #[test]
    fn recovers_a_falling_logistic() {
        let errors: Vec<f64> = (0..40).map(|step| f64::from(step * step) / 10.0).collect();
        let rated: Vec<f64> = errors.iter().map(|error| 1.0 + 4.0 / (1.0 + ((error - 20.0) / 4.0).exp())).collect();
        let found = Agreement::new(&errors, &rated);
        assert!(found.plcc.unwrap() > -0.8 && found.srocc.unwrap() < -0.999, "{found:?}");
        assert!(found.rmse_logistic.unwrap() < 0.01, "{found:?}");
    }

    #[test]
    fn has_no_correlation_where_none_is_defined() {
        let flat = Agreement::new(&[0.1; 7], &[1.0, 2.0, 3.0, 4.0, 5.0, 1.0, 2.0]);
        assert_eq!((flat.plcc, flat.srocc, flat.plcc_logistic), (None, None, None));
        assert_eq!(Agreement::new(&[], &[]), Agreement::default());
    }
}
