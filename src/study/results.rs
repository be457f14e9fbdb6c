//! The table of results: a row per pair, with the same columns from the command line and from the page.

use super::sizes;
use crate::features::Feature;
use crate::features::metrics::Metrics;
use crate::report::Report;
use crate::table::{Row, Table};

const LEADING: &str = "score score_low score_high error reference_points distorted_points bits_per_point";
const TRAILING: &str = "notes version schema";

/// A pair's report, or why it has none.
pub type Outcome = Result<Report, String>;

/// The rows of `pairs`, each followed by its outcome.
///
/// Every figure has its column even if no row has the figure, so that tables can be joined end to end.
pub fn table(pairs: &Table, outcomes: &[Outcome]) -> Table {
    let names = |list: &'static str| list.split_whitespace().map(String::from);
    let added: Vec<String> = names(LEADING)
        .chain(Metrics::columns())
        .chain(Feature::all().map(|feature| feature.to_string()))
        .chain(names(TRAILING))
        .collect();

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
            Ok(report) => cell(report, column, bytes).unwrap_or_default(),
            Err(error) if column == "error" => error.clone(),
            Err(_) => String::new(),
        });
        Row { line: row.line, cells: kept.iter().map(|&i| row.cells[i].clone()).chain(ours).collect() }
    };
    let rows = pairs.rows.iter().zip(outcomes).map(row).collect();
    Table { name: pairs.name.clone(), columns: kept.iter().map(rename).chain(added.clone()).collect(), rows }
}

fn cell(report: &Report, column: &str, bytes: Option<f64>) -> Option<String> {
    let number = match column {
        "notes" => return Some(report.notes.join(" ")),
        "version" => return Some(report.version.clone()),
        "schema" => report.schema.into(),
        "score" => report.score,
        "score_low" => report.interval[0],
        "score_high" => report.interval[1],
        "reference_points" => report.reference.points as f64,
        "distorted_points" => report.distorted.points as f64,
        "bits_per_point" => 8.0 * bytes? / report.reference.points as f64,
        _ => match Feature::named(column) {
            Some(feature) => *report.features.get(&feature)?,
            None => report.metrics.get(column)?,
        },
    };
    Some(number.to_string())
}
