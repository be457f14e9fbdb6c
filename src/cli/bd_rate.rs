//! `pointgrade bd-rate`: codecs against an anchor.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use pointgrade::study::bd_rate::BdRate;
use pointgrade::study::codecs::{self, Finding, SIZE};
use pointgrade::study::grouped;
use pointgrade::study::table::{self, Row};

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
    let filled = |metric: &&str| table.rows.iter().any(|row| !table.text(row, metric).is_empty());
    let metrics =
        if args.metric.is_empty() { METRICS.into_iter().filter(filled).collect() } else { needs[2..].to_vec() };
    ensure!(
        !metrics.is_empty(),
        table.error("it has no scores: run `batch` on it first, or name a column with --metric")
    );

    let complete =
        |row: &&Row| !table.texts(row, &["codec", SIZE]).contains(&"") && table.text(row, "error").is_empty();
    let (rows, others): (Vec<&Row>, Vec<&Row>) = table.rows.iter().partition(complete);
    if let Some(first) = others.first() {
        let rows = count(others.len(), "row");
        terminal::note(format_args!("left out {rows} with an error, no codec or no size, from line {} on", first.line));
    }
    let codecs: Vec<&str> =
        grouped(&rows, |row| table.text(row, "codec")).into_iter().map(|(codec, _)| codec).collect();
    let anchor = args.anchor.as_str();
    ensure!(
        codecs.contains(&anchor),
        table.error(format_args!("it has no codec \"{anchor}\"; it has: {}", codecs.join(", ")))
    );
    ensure!(codecs.len() > 1, table.error(format_args!("it has no codec but the anchor, {anchor}")));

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
