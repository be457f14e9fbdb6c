//! The table of results: a row per pair, with the same columns from the command line and from the page.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::sizes;
use crate::features;
use crate::table::{Row, Table};

const LEADING: &str = "score score_low score_high error reference_points distorted_points bits_per_point \
    d1_psnr d2_psnr y_psnr cb_psnr cr_psnr hausdorff peak d1_mse d2_mse y_mse cb_mse cr_mse";
const TRAILING: &str = "notes version schema";

/// What a table keeps of a report, read from the report's JSON.
#[derive(Clone, Debug, Deserialize, Serialize)]
pub struct Figures {
    pub schema: u32,
    pub version: String,
    pub reference: Count,
    pub distorted: Count,
    pub score: f64,
    pub interval: [f64; 2],
    pub features: BTreeMap<String, f64>,
    /// `None` is an infinite PSNR.
    pub metrics: BTreeMap<String, Option<f64>>,
    pub notes: Vec<String>,
}

#[derive(Clone, Debug, Deserialize, Serialize)]
pub struct Count {
    pub points: usize,
}

/// A pair's figures, or why it has none.
pub type Outcome = Result<Figures, String>;

/// The rows of `pairs`, each followed by its outcome.
///
/// Every figure has its column even if no row has the figure, so that tables can be joined end to end.
pub fn table(pairs: &Table, outcomes: &[Outcome]) -> Table {
    let names = |list: &'static str| list.split_whitespace().map(String::from);
    let added: Vec<String> = names(LEADING).chain(features::names()).chain(names(TRAILING)).collect();

    // Earlier results give way to the new ones. Any other column with one of our names is the user's, and stays.
    let earlier = ["score_low", "score_high"].iter().all(|name| pairs.column(name).is_some());
    let clashes = |name: &str| added.iter().any(|ours| ours.eq_ignore_ascii_case(name));
    let kept: Vec<usize> = (0..pairs.columns.len()).filter(|&i| !(earlier && clashes(&pairs.columns[i]))).collect();
    let rename = |&i: &usize| {
        let mut name = pairs.columns[i].clone();
        while clashes(&name) || pairs.column(&name).is_some_and(|other| other != i && !name.is_empty()) {
            name.insert_str(0, "input_");
        }
        name
    };
    let row = |(row, outcome): (&Row, &Outcome)| {
        let bytes = sizes::bytes(pairs, row).ok().flatten();
        let ours = added.iter().map(|column| match outcome {
            Ok(figures) => figures.cell(column, bytes).unwrap_or_default(),
            Err(error) if column == "error" => error.clone(),
            Err(_) => String::new(),
        });
        Row { line: row.line, cells: kept.iter().map(|&i| row.cells[i].clone()).chain(ours).collect() }
    };
    let rows = pairs.rows.iter().zip(outcomes).map(row).collect();
    Table { name: pairs.name.clone(), columns: kept.iter().map(rename).chain(added.clone()).collect(), rows }
}

impl Figures {
    fn cell(&self, column: &str, bytes: Option<f64>) -> Option<String> {
        let number = match column {
            "notes" => return Some(self.notes.join(" ")),
            "version" => return Some(self.version.clone()),
            "schema" => self.schema.into(),
            "score" => self.score,
            "score_low" => self.interval[0],
            "score_high" => self.interval[1],
            "reference_points" => self.reference.points as f64,
            "distorted_points" => self.distorted.points as f64,
            "bits_per_point" => 8.0 * bytes? / self.reference.points as f64,
            _ if self.features.contains_key(column) => self.features[column],
            _ => self.metrics.get(column)?.unwrap_or(f64::INFINITY),
        };
        Some(number.to_string())
    }
}
