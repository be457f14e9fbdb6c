//! The table of results: a row per pair, with the same columns from the command line and from the page.

use std::collections::HashMap;

use super::sizes::{self, bits_per_point};
use super::{Original, Pair};
use crate::features::Feature;
use crate::features::metrics::Metrics;
use crate::report::{Report, Settings};
use crate::table::{Row, Table};

const LEADING: &str = "score score_low score_high error reference_points distorted_points bits_per_point";
const TRAILING: &str = "faults score_model score_settings notes version schema";

/// A pair's report, or why it has none.
pub type Outcome = Result<Report, String>;

/// A study as a table of pairs, with only the columns that say something.
pub fn pairs_table(references: &[Original], pairs: &[Pair]) -> Table {
    let paths: HashMap<u32, &String> = references.iter().map(|reference| (reference.key, &reference.path)).collect();
    let has_frames = pairs.iter().any(|pair| pair.frame.is_some());
    let has_contents = has_frames || pairs.iter().any(|pair| pair.content != pairs[0].content);
    let row = |pair: &Pair| {
        let number = |value: Option<f64>| value.map(|value| value.to_string()).unwrap_or_default();
        let text = |text: &String, is_needed| if is_needed { text.clone() } else { String::new() };
        vec![
            pair.reference.map(|key| paths[&key].clone()).unwrap_or_default(),
            pair.path.clone(),
            text(&pair.content, has_contents),
            number(pair.frame),
            text(&pair.codec, pairs.len() > 1 || pair.sizes.total.is_some()),
            text(&pair.rate, has_frames),
            number(pair.sizes.total),
            number(pair.sizes.geometry),
            number(pair.sizes.attributes),
        ]
    };
    let columns = "reference distorted content frame codec rate bytes geometry_bytes attribute_bytes";
    let mut table = Table::new(columns.split(' '), pairs.iter().map(row));
    // The column `rate` is what tells `bd-rate` to average a content's frames.
    table.drop_empty_columns(|name| !(["reference", "distorted"].contains(&name) || (has_frames && name == "rate")));
    table
}

/// The names of the columns that hold results.
///
/// Every figure has its column even if no row has the figure, so that tables can be joined end to end.
pub fn columns() -> Vec<String> {
    let names = |list: &'static str| list.split_whitespace().map(String::from);

    let features = Feature::all().map(|feature| feature.to_string());
    names(LEADING).chain(Metrics::columns()).chain(features).chain(names(TRAILING)).collect()
}

/// The rows of `pairs`, each followed by its outcome.
pub fn table(pairs: &Table, outcomes: &[Outcome]) -> Table {
    let added = columns();
    // Earlier results give way to the new ones. Any other column with one of our names is the user's, and stays.
    let earlier = pairs.column("score_low").and(pairs.column("score_high")).and(pairs.column("score"));
    let clashes = |name: &str| added.iter().any(|ours| ours.eq_ignore_ascii_case(name));
    let is_earlier = |i: usize| earlier.is_some_and(|first| i >= first) && clashes(&pairs.columns[i]);
    let kept: Vec<usize> = (0..pairs.columns.len()).filter(|&i| !is_earlier(i)).collect();
    let rename = |&i: &usize| {
        let mut name = pairs.columns[i].clone();
        while clashes(&name) || pairs.column(&name).is_some_and(|other| other != i && !name.is_empty()) {
            name.insert_str(0, "input_");
        }
        name
    };
    let features: Vec<Option<Feature>> = added.iter().map(|column| Feature::named(column)).collect();
    let row = |(row, outcome): (&Row, &Outcome)| {
        let bytes = sizes::read(pairs, row).ok().and_then(|sizes| sizes.total);
        let ours = added.iter().zip(&features).map(|(column, feature)| match (outcome, feature) {
            (Ok(report), Some(feature)) => report.features.get(feature).map(f64::to_string).unwrap_or_default(),
            (Ok(report), None) => cell(report, column, bytes).unwrap_or_default(),
            (Err(error), _) if column == "error" => error.clone(),
            (Err(_), _) => String::new(),
        });
        Row { line: row.line, cells: kept.iter().map(|&i| row.cells[i].clone()).chain(ours).collect() }
    };
    let rows = pairs.rows.iter().zip(outcomes).map(row).collect();
    Table { name: pairs.name.clone(), columns: kept.iter().map(rename).chain(added.clone()).collect(), rows }
}

/// Gives each row of `results` that has an error what an `earlier` table held for its pair. Returns how many got it.
pub fn keep_earlier(results: &mut Table, earlier: &Table) -> usize {
    const PAIR: [&str; 2] = ["reference", "distorted"];
    let scored = earlier.rows.iter().filter(|row| !earlier.text(row, "score").is_empty());
    let scored: HashMap<Vec<&str>, &Row> = scored.map(|row| (earlier.texts(row, &PAIR), row)).collect();
    let failed = results.rows.iter().enumerate().filter(|(_, row)| !results.text(row, "error").is_empty());
    let found: Vec<(usize, &Row)> =
        failed.filter_map(|(i, row)| Some((i, *scored.get(&results.texts(row, &PAIR))?))).collect();
    // The size goes with the score: the file that could not be read may be a new one.
    for name in columns().into_iter().chain(earlier.column("bytes").map(|_| "bytes".into())) {
        let Some(to) = results.column(&name) else { continue };
        for &(i, row) in &found {
            results.rows[i].cells[to] = earlier.text(row, &name).into();
        }
    }
    found.len()
}

/// Gives a frame the peak of its sequence in place of its own.
pub fn set_sequence_peak(report: &mut Report, peak: f64) {
    const NOTE: &str = "Geometry PSNR uses a peak of";
    report.metrics.set_peak(peak);
    report.notes.retain(|note| !note.starts_with(NOTE));
    report.notes.push(format!("{NOTE} {}, the largest of the sequence's frames.", peak as f32));
}

fn cell(report: &Report, column: &str, bytes: Option<f64>) -> Option<String> {
    let number = match column {
        "faults" => return Some(report.faults.iter().map(|fault| fault.code.name()).collect::<Vec<_>>().join(" ")),
        "score_model" => return Some(report.settings.model.clone()),
        "score_settings" => return Some(settings(&report.settings)),
        "notes" => return Some(report.notes.join(" ")),
        "version" => return Some(report.version.clone()),
        "schema" => report.schema.into(),
        "score" => report.score,
        "score_low" => report.interval[0],
        "score_high" => report.interval[1],
        "reference_points" => report.reference.points as f64,
        "distorted_points" => report.distorted.points as f64,
        "bits_per_point" => bits_per_point(bytes?, report.reference.points as f64),
        _ => report.metrics.get(column)?,
    };
    Some(number.to_string())
}

/// The settings that are not the defaults, such as `ignore=color align`.
fn settings(settings: &Settings) -> String {
    let ignored = settings.ignore.iter().map(|what| format!("ignore={what}"));
    let align = settings.align.then(|| "align".into());
    let screen = settings.screen.map(|pixels| format!("screen={pixels}"));
    let color_bits = settings.color_bits.map(|bits| format!("color_bits={bits}"));
    ignored.chain(align).chain(screen).chain(color_bits).collect::<Vec<_>>().join(" ")
}
