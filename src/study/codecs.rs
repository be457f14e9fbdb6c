//! BD-rates from a table of results, which may hold several contents, and sequences of frames.

use serde::Serialize;

use super::bd_rate::{self, BdRate, Point};
use super::{grouped, mean, sizes};
use crate::table::{Error, Row, Table};

/// The names of the column of sizes.
pub const SIZE: &str = "bytes|size|bits|bits_per_point|bpp";

/// One codec against the anchor, by one metric.
#[derive(Serialize)]
pub struct Finding<'a> {
    /// `None` for the mean over contents.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub content: Option<String>,
    pub metric: &'a str,
    #[serde(flatten)]
    pub rate: BdRate,
}

/// Each codec in `rows` against `anchor`, for each content and each of the columns `metrics`.
pub fn compare<'a>(
    table: &Table,
    rows: Vec<&Row>,
    anchor: &str,
    metrics: &[&'a str],
) -> Result<Vec<Finding<'a>>, Error> {
    let mut findings = Vec::new();
    for (content, rows) in contents(table, rows) {
        for &metric in metrics {
            let rates = rates(table, &rows, anchor, metric)?;
            findings.extend(rates.into_iter().map(|rate| Finding { content: Some(content.clone()), metric, rate }));
        }
    }
    Ok(findings)
}

/// Each codec's mean, if there are several contents. Leaving one out would flatter or wrong it, so all must count.
pub fn means<'a>(findings: &[Finding<'a>]) -> Vec<Finding<'a>> {
    let contents = grouped(findings, |finding| &finding.content).len();
    let mut means = Vec::new();
    for ((metric, codec), findings) in grouped(findings, |finding| (finding.metric, &finding.rate.codec)) {
        let percents: Vec<f64> = findings.iter().filter_map(|finding| finding.rate.percent).collect();
        let percent = (percents.len() == contents).then(|| mean(&percents));
        let reason =
            percent.is_none().then(|| format!("only {} of {contents} contents have a BD-rate", percents.len()));
        let rate = BdRate { codec: codec.clone(), percent, overlap: None, reason };
        means.extend((contents > 1).then_some(Finding { content: None, metric, rate }));
    }
    means
}

/// The rows that belong on one plot, under the shortest name that tells them from the rest.
fn contents<'a>(table: &Table, rows: Vec<&'a Row>) -> Vec<(String, Vec<&'a Row>)> {
    let mut naming = vec!["study", "sequence", "content"];
    // Without these columns nothing says which frames to average, so each reference and frame stands alone.
    if table.column("rate").and(table.column("sequence|content")).is_none() {
        naming.extend(["reference", "frame"]);
    }
    let kinds = |columns: &[&str]| grouped(&rows, |row| table.texts(row, columns)).len();
    let needed = (0..naming.len()).filter(|&i| kinds(&naming[..=i]) > kinds(&naming[..i]));
    let mut columns: Vec<&str> = needed.map(|i| naming[i]).collect();
    if columns.is_empty() {
        columns.push("sequence|content|reference");
    }
    let name = |key: Vec<&str>| if key == [""] { "(unnamed)".into() } else { key.join(" ") };
    grouped(rows, |row| table.texts(row, &columns)).into_iter().map(|(key, rows)| (name(key), rows)).collect()
}

/// Each row is a point, except in a sequence: there a point is the mean of the frames that share a codec and a `rate`.
fn rates(table: &Table, rows: &[&Row], anchor: &str, metric: &str) -> Result<Vec<BdRate>, Error> {
    let frames = grouped(rows, |row| table.texts(row, &["reference", "frame"])).len();
    let by_point =
        grouped(rows, |row| (table.text(row, "codec"), table.text(row, "rate"), (frames == 1).then_some(row.line)));
    let (mut points, mut gaps) = (Vec::new(), Vec::new());
    for ((codec, label, _), rows) in by_point {
        let (mut sizes, mut qualities) = (Vec::new(), Vec::new());
        for row in rows {
            let size = if table.column(sizes::BYTES).is_some() {
                sizes::bytes(table, row)?
            } else {
                table.number(row, SIZE)?
            };
            if let Some((size, quality)) = size.zip(table.number_or_infinity(row, metric)?) {
                sizes.push(size);
                qualities.push(quality);
            }
        }
        if ![0, frames].contains(&sizes.len()) {
            gaps.push((codec, format!("{codec} at {label} has {} of {frames} frames", sizes.len())));
        }
        // With no rows to average, the mean is NaN, which lies on no curve.
        points.push(Point { codec: codec.to_owned(), rate: mean(&sizes), quality: Some(mean(&qualities)) });
    }
    let check = |rate: BdRate| match gaps.iter().find(|(codec, _)| [anchor, &rate.codec].contains(codec)) {
        Some((_, reason)) => BdRate { percent: None, overlap: None, reason: Some(reason.clone()), ..rate },
        None => rate,
    };
    Ok(bd_rate::against(anchor, &points).into_iter().map(check).collect())
}
