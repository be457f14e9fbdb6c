//! The figures that people put beside their votes.

use crate::study::mean;
use crate::subjective::votes::Mean;

pub struct Statistic {
    /// What it is called.
    pub words: &'static str,
    /// Its value for one or more votes in rising order. It is NaN if they are too few.
    pub of: fn(&[f64]) -> f64,
}

const STD: &str = "std sd stdev stddev dev deviation";
const VARIANCE: &str = "var variance";
const ERROR: &str = "sem se stderr error";
const INTERVAL: &str = "ci interval";

pub const STATISTICS: [Statistic; 16] = [
    Statistic { words: "mean average avg mos score overall", of: mean },
    Statistic { words: "median", of: |votes| (votes[(votes.len() - 1) / 2] + votes[votes.len() / 2]) / 2.0 },
    Statistic { words: "min minimum lowest", of: |votes| votes[0] },
    Statistic { words: "max maximum highest", of: |votes| votes[votes.len() - 1] },
    Statistic { words: "range", of: |votes| votes[votes.len() - 1] - votes[0] },
    Statistic { words: "sum total", of: |votes| votes.iter().sum() },
    Statistic { words: "n count votes subjects", of: |votes| votes.len() as f64 },
    Statistic { words: STD, of: std },
    Statistic { words: STD, of: population_std },
    Statistic { words: VARIANCE, of: |votes| std(votes).powi(2) },
    Statistic { words: VARIANCE, of: |votes| population_std(votes).powi(2) },
    Statistic { words: ERROR, of: standard_error },
    Statistic { words: ERROR, of: |votes| population_std(votes) / (votes.len() as f64).sqrt() },
    Statistic { words: INTERVAL, of: |votes| 1.96 * standard_error(votes) },
    // A spreadsheet's CONFIDENCE.
    Statistic { words: INTERVAL, of: |votes| 1.959_963_984_540_054 * standard_error(votes) },
    Statistic { words: INTERVAL, of: |votes| Mean::of(votes).ci().unwrap_or(f64::NAN) },
];

fn std(votes: &[f64]) -> f64 {
    Mean::of(votes).std.unwrap_or(f64::NAN)
}

fn population_std(votes: &[f64]) -> f64 {
    std(votes) * (1.0 - 1.0 / votes.len() as f64).sqrt()
}

fn standard_error(votes: &[f64]) -> f64 {
    std(votes) / (votes.len() as f64).sqrt()
}
