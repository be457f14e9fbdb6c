//! `pointgrade bd-rate`: codecs against an anchor.

use std::path::PathBuf;

use crate::study::bd_rate::BdRate;
use crate::study::codecs::{self, Finding, SIZE};
use crate::study::grouped;
use crate::table::{self, Row, Table};
use anyhow::{Result, bail, ensure};

use super::input;
use super::terminal::{self, count};

const EXAMPLES: &str = "\
Examples:
  pointgrade bd-rate results.csv --anchor gpcc
  pointgrade bd-rate results.csv --anchor gpcc --metric mos,d1_psnr --csv";

const METRICS: [&str; 4] = ["score", "d1_psnr", "d2_psnr", "y_psnr"];
/// The `bjontegaard` package warns below the same overlap.
const GOOD_OVERLAP: f64 = 0.75;

/// Compare codecs: how many more or fewer bits each needs than an anchor, at equal quality
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Results with the columns `codec` and `bytes`. Each content gets its own curves
    #[arg(value_name = "RESULTS.csv")]
    results: PathBuf,
    /// The codec that the others are measured against
    #[arg(long, value_name = "CODEC")]
    anchor: String,
    /// The columns of quality, where higher is better [default: score,d1_psnr,d2_psnr,y_psnr]
    #[arg(long, value_name = "COLUMNS", value_delimiter = ',')]
    metric: Vec<String>,
    /// Print JSON
    #[arg(long, conflicts_with = "csv")]
    json: bool,
    /// Print CSV
    #[arg(long)]
    csv: bool,
}

pub fn run(args: Args) -> Result<()> {
    let needs: Vec<&str> = ["codec", SIZE].into_iter().chain(args.metric.iter().map(String::as_str)).collect();
    let table = input::table(&args.results, &needs)?;
    ensure!(!table.rows.is_empty(), table.error("it has no rows"));
    let filled = |metric: &&str| table.rows.iter().any(|row| !table.text(row, metric).is_empty());
    let metrics =
        if args.metric.is_empty() { METRICS.into_iter().filter(filled).collect() } else { needs[2..].to_vec() };
    ensure!(
        !metrics.is_empty(),
        table.error("it has no scores: run `batch` on it first, or name a column with --metric")
    );

    let rows = usable(&table, &metrics)?;
    let anchor = anchor(&table, &rows, &args.anchor)?;
    let mut findings = codecs::compare(&table, rows, anchor, &metrics)?;
    let means = codecs::means(&findings);
    if args.json {
        terminal::print(serde_json::json!({"schema": 1, "anchor": anchor, "bd_rates": findings, "means": means}))
    } else if args.csv {
        terminal::print(csv(findings.iter().chain(&means), anchor))
    } else {
        findings.extend(means);
        terminal::print(readable(&findings, &metrics, anchor))
    }
}

/// The rows that can lie on a curve. Says what is left out.
fn usable<'a>(table: &'a Table, metrics: &[&str]) -> Result<Vec<&'a Row>> {
    let leave_out = |rows: &[&Row], why: &str| {
        if let Some(first) = rows.first() {
            terminal::note(format_args!(
                "left out {} with {why}, from line {} on",
                count(rows.len(), "row"),
                first.line
            ));
        }
    };
    let complete = |row: &&Row| {
        let sized = !matches!(table.number(row, SIZE), Ok(None));
        sized && !table.text(row, "codec").is_empty() && table.text(row, "error").is_empty()
    };
    let (rows, others): (Vec<&Row>, Vec<&Row>) = table.rows.iter().partition(complete);
    ensure!(!rows.is_empty(), table.error("every row has an error, no codec or no size"));
    leave_out(&others, "an error, no codec or no size");
    for metric in metrics {
        let lacks =
            |row: &&Row| table.number_or_infinity(row, metric).is_ok_and(|value| !value.is_some_and(f64::is_finite));
        leave_out(&rows.iter().copied().filter(lacks).collect::<Vec<_>>(), &format!("no finite {metric}"));
    }
    Ok(rows)
}

/// The anchor as the table spells it.
fn anchor<'a>(table: &Table, rows: &[&'a Row], wanted: &str) -> Result<&'a str> {
    let codecs: Vec<&str> = grouped(rows, |row| table.text(row, "codec")).into_iter().map(|(codec, _)| codec).collect();
    if let Some((_, twins)) = grouped(&codecs, |codec| codec.to_lowercase()).iter().find(|(_, same)| same.len() > 1) {
        bail!(table.error(format_args!("the codecs \"{}\" and \"{}\" differ only in letter case", twins[0], twins[1])));
    }
    let anchor = codecs.iter().find(|codec| codec.eq_ignore_ascii_case(wanted));
    let anchor = anchor
        .ok_or_else(|| table.error(format_args!("it has no codec \"{wanted}\"; it has: {}", codecs.join(", "))))?;
    ensure!(codecs.len() > 1, table.error(format_args!("it has no codec but the anchor, {anchor}")));
    Ok(anchor)
}

fn content(finding: &Finding) -> String {
    finding.content.clone().unwrap_or_else(|| "(mean)".into())
}

fn csv<'a>(findings: impl Iterator<Item = &'a Finding<'a>>, anchor: &str) -> String {
    let header = ["content", "codec", "anchor", "metric", "percent", "overlap", "reason"].map(String::from);
    let row = |finding: &Finding| {
        let BdRate { codec, percent, overlap, reason } = finding.rate.clone();
        let [percent, overlap] = [percent, overlap].map(terminal::cell);
        [content(finding), codec, anchor.into(), finding.metric.into(), percent, overlap, reason.unwrap_or_default()]
    };
    table::write([header].into_iter().chain(findings.map(row)))
}

/// A row per content and codec, with numbered reasons below.
fn readable(findings: &[Finding], metrics: &[&str], anchor: &str) -> String {
    let mut rows = vec![["content", "codec"].iter().chain(metrics).map(|name| name.to_string()).collect::<Vec<_>>()];
    let (mut footnotes, mut thin) = (Vec::new(), false);
    for ((content, codec), findings) in grouped(findings, |finding| (content(finding), finding.rate.codec.clone())) {
        let mut row = vec![content, codec];
        for Finding { rate: BdRate { percent, overlap, reason, .. }, .. } in findings {
            let mark = if overlap.is_some_and(|overlap| overlap < GOOD_OVERLAP) { "*" } else { "" };
            thin |= !mark.is_empty();
            row.push(percent.map(|percent| format!("{mark}{percent:+.2}%")).unwrap_or_else(|| {
                if !footnotes.contains(&reason) {
                    footnotes.push(reason);
                }
                format!("[{}]", footnotes.iter().take_while(|&&earlier| earlier != reason).count() + 1)
            }));
        }
        rows.push(row);
    }
    let mut text =
        format!("Change in bits against {} at equal quality; negative is better.\n\n", terminal::plain(anchor));
    text += &terminal::columns(&rows, 2);
    text += if thin || !footnotes.is_empty() { "\n" } else { "" };
    text += if thin {
        "*   The curves share under 75% of their span of quality, and the figure holds only there.\n"
    } else {
        ""
    };
    for (reason, number) in footnotes.into_iter().flatten().zip(1..) {
        text += &format!("[{number}] {}\n", terminal::plain(reason));
    }
    text
}
