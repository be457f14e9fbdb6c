//! `pointgrade bd-rate`: codecs against an anchor.

use std::path::PathBuf;

use anyhow::{Result, bail, ensure};
use serde::Serialize;

use super::input;
use super::output::{Kind, Output};
use super::terminal::{self, count};
use crate::study::bd_rate::{self, BdRate, GOOD_OVERLAP};
use crate::study::curves::{self, Better, Chart};
use crate::study::measurements::{self, Decodes};
use crate::study::sizes::Part;
use crate::study::{grouped, plot};
use crate::table::{self, Table};

const EXAMPLES: &str = "\
Examples:
  pointgrade bd-rate results.csv --anchor gpcc
  pointgrade bd-rate results.csv --anchor gpcc --metric mos,d1_psnr,chamfer --csv
  pointgrade bd-rate results.csv --anchor gpcc --metric score --plot curves.svg";

const METRICS: [&str; 4] = ["score", "d1_psnr", "d2_psnr", "y_psnr"];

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
    /// The columns of quality [default: score,d1_psnr,d2_psnr,y_psnr]
    #[arg(long, value_name = "COLUMNS", value_delimiter = ',')]
    metric: Vec<String>,
    /// Columns in which lower is better [default: by the column's name, or else by how it changes with size]
    #[arg(long, value_name = "COLUMNS", value_delimiter = ',')]
    lower_is_better: Vec<String>,
    /// Columns in which higher is better
    #[arg(long, value_name = "COLUMNS", value_delimiter = ',')]
    higher_is_better: Vec<String>,
    /// Write the curves, with a plot for each content and metric
    #[arg(long, value_name = "OUT.svg")]
    plot: Option<PathBuf>,
    /// Print JSON
    #[arg(long, conflicts_with = "csv")]
    json: bool,
    /// Print CSV
    #[arg(long)]
    csv: bool,
}

/// One metric's curves.
struct Measure<'a> {
    metric: &'a str,
    part: Part,
    charts: Vec<Chart>,
}

#[derive(Serialize)]
struct Finding<'a> {
    metric: &'a str,
    /// The size that the metric is set against.
    size: Part,
    #[serde(flatten)]
    rate: BdRate,
}

pub fn run(args: Args) -> Result<()> {
    let named = args.metric.iter().chain(&args.lower_is_better).chain(&args.higher_is_better).map(String::as_str);
    let table = input::table(&args.results, &["codec"].into_iter().chain(named).collect::<Vec<_>>())?;
    ensure!(!table.rows.is_empty(), table.error("it has no rows"));
    let plot = args.plot.as_ref().map(|path| Output::new(path, Kind::Curves, [&args.results])).transpose()?;
    let decodes = Decodes::read(&table)?;
    ensure!(decodes.left_out.len() < table.rows.len(), table.error("every row has an error, no codec or no size"));
    leave_out(decodes.left_out.iter().map(|row| row.line).collect(), "an error, no codec or no size");
    let measures = metrics(&args, &table)?.into_iter().map(|metric| measure(&args, &decodes, metric));
    let (measures, codecs) = (measures.collect::<Result<Vec<_>>>()?, decodes.codecs());
    let anchor = anchor(&table, &codecs, &args.anchor)?;

    let (mut findings, mut means) = (Vec::new(), Vec::new());
    for &Measure { metric, part, ref charts } in &measures {
        let rates: Vec<BdRate> = charts.iter().flat_map(|chart| bd_rate::against(anchor, chart)).collect();
        means.extend(bd_rate::means(&rates).into_iter().map(|rate| Finding { metric, size: part, rate }));
        findings.extend(rates.into_iter().map(|rate| Finding { metric, size: part, rate }));
    }
    let by_content = grouped(findings, |finding| finding.rate.content.clone());
    let mut findings: Vec<Finding> = by_content.into_iter().flat_map(|(_, findings)| findings).collect();
    say_fronts(&findings);
    if let Some(plot) = plot {
        plot.write(svg(&measures, decodes.unit, &codecs))?;
    }
    if args.json {
        return terminal::print(
            serde_json::json!({"schema": 1, "anchor": anchor, "bd_rates": findings, "means": means}),
        );
    }
    findings.extend(means);
    terminal::print(if args.csv { csv(&findings, anchor) } else { readable(&findings, &measures, anchor) })
}

fn metrics<'a>(args: &'a Args, table: &Table) -> Result<Vec<&'a str>> {
    let is_filled = |metric: &&str| table.rows.iter().any(|row| !table.text(row, metric).is_empty());
    let usual = METRICS.into_iter().filter(is_filled).filter(|_| args.metric.is_empty());
    let named = args.metric.iter().chain(&args.lower_is_better).chain(&args.higher_is_better).map(String::as_str);
    let metrics: Vec<&str> =
        grouped(usual.chain(named), |metric| *metric).into_iter().map(|(metric, _)| metric).collect();
    let advice = "it has no scores: run `batch` on it first, or name a column with --metric";
    ensure!(!metrics.is_empty(), table.error(advice));
    Ok(metrics)
}

fn measure<'a>(args: &Args, decodes: &Decodes, metric: &'a str) -> Result<Measure<'a>> {
    let all = decodes.by(metric)?;
    let unusable = all.iter().filter(|one| !one.quality.is_some_and(f64::is_finite));
    leave_out(unusable.map(|one| one.id.into()).collect(), &format!("no finite {metric}"));
    let part = measurements::part(metric, &all);
    if part != Part::Total {
        terminal::note(format_args!("{metric} is set against the size of the {part}"));
    }
    let said = [(&args.lower_is_better, Better::Lower), (&args.higher_is_better, Better::Higher)];
    let said = said.into_iter().find(|(columns, _)| columns.iter().any(|column| column == metric));
    let better = said.map(|(_, better)| better).or(measurements::better_by_name(metric)).unwrap_or_else(|| {
        let trend = measurements::better_by_trend(&all, part);
        if trend == Better::Lower {
            terminal::note(format_args!(
                "{metric} falls with size, so lower is taken to be better; see --higher-is-better"
            ));
        }
        trend
    });
    Ok(Measure { metric, part, charts: curves::charts(&all, part, better) })
}

fn leave_out(lines: Vec<u64>, why: &str) {
    if let Some(first) = lines.first() {
        terminal::note(format_args!("left out {} with {why}, from line {first} on", count(lines.len(), "row")));
    }
}

/// One note for each metric in which points were passed over. `--csv` and `--json` have them all.
fn say_fronts(findings: &[Finding]) {
    for (metric, noted) in
        grouped(findings.iter().filter(|finding| finding.rate.note.is_some()), |finding| finding.metric)
    {
        let (first, note) = (content(noted[0]), noted[0].rate.note.as_deref().unwrap_or_default());
        let more = if noted.len() > 1 { format!(", and {} more like it", noted.len() - 1) } else { String::new() };
        terminal::note(format_args!("{metric} uses only each codec's best points. In {first}, {note}{more}"));
    }
}

/// The anchor as the table spells it.
fn anchor<'a>(table: &Table, codecs: &[&'a str], wanted: &str) -> Result<&'a str> {
    if let Some((_, twins)) = grouped(codecs, |codec| codec.to_lowercase()).iter().find(|(_, same)| same.len() > 1) {
        bail!(table.error(format_args!("the codecs \"{}\" and \"{}\" differ only in letter case", twins[0], twins[1])));
    }
    let anchor = codecs.iter().find(|codec| codec.eq_ignore_ascii_case(wanted));
    let anchor = anchor
        .ok_or_else(|| table.error(format_args!("it has no codec \"{wanted}\"; it has: {}", codecs.join(", "))))?;
    ensure!(codecs.len() > 1, table.error(format_args!("it has no codec but the anchor, {anchor}")));
    Ok(anchor)
}

fn svg(measures: &[Measure], unit: Option<&str>, codecs: &[&str]) -> String {
    let style = plot::Style { width: 560.0, ink: "black", paper: "white", open: None };
    let mut panels = Vec::new();
    for Measure { metric, part, charts } in measures {
        panels.extend(charts.iter().map(|chart| plot::rates(chart, metric, *part, unit, codecs, &style)));
    }
    plot::svg(&panels, "Quality against rate, by codec", &style)
}

fn content(finding: &Finding) -> String {
    finding.rate.content.clone().unwrap_or_else(|| "(mean)".into())
}

fn csv(findings: &[Finding], anchor: &str) -> String {
    let header = ["content", "codec", "anchor", "metric", "percent", "overlap", "reason", "bd_psnr", "size", "note"];
    let row = |finding: &Finding| {
        let BdRate { codec, percent, overlap, bd_psnr, reason, note, .. } = finding.rate.clone();
        let [percent, overlap, bd_psnr] = [percent, overlap, bd_psnr].map(terminal::cell);
        let ([reason, note], size) = ([reason, note].map(Option::unwrap_or_default), finding.size.to_string());
        [content(finding), codec, anchor.into(), finding.metric.into(), percent, overlap, reason, bd_psnr, size, note]
    };
    table::write([header.map(String::from)].into_iter().chain(findings.iter().map(row)))
}

/// A row per content and codec, first of BD-rates with numbered reasons below, and then of BD-PSNRs.
fn readable(findings: &[Finding], measures: &[Measure], anchor: &str) -> String {
    let grid = |cell: &dyn Fn(&BdRate) -> String| {
        let header = ["content", "codec"].into_iter().chain(measures.iter().map(|measure| measure.metric));
        let rows = grouped(findings, |finding| (content(finding), finding.rate.codec.clone())).into_iter();
        let rows = rows.map(|((content, codec), own)| {
            [content, codec].into_iter().chain(own.iter().map(|one| cell(&one.rate))).collect()
        });
        terminal::columns(&[header.map(String::from).collect()].into_iter().chain(rows).collect::<Vec<_>>(), 2)
    };
    let reasons = grouped(findings.iter().filter_map(|finding| finding.rate.reason.as_ref()), |reason| *reason);
    let percents = grid(&|rate| match rate.percent {
        Some(percent) => format!("{}{percent:+.2}%", if rate.has_little_overlap() { "*" } else { "" }),
        None => {
            format!("[{}]", reasons.iter().take_while(|(reason, _)| Some(*reason) != rate.reason.as_ref()).count() + 1)
        }
    });
    let qualities = grid(&|rate| match rate.bd_psnr {
        Some(change) if change != 0.0 && change.abs() < 0.005 => format!("{change:+.1e}"),
        Some(change) => format!("{change:+.2}"),
        None => "-".into(),
    });

    let mut footnotes = String::new();
    if findings.iter().any(|finding| finding.rate.has_little_overlap()) {
        let share = 100.0 * GOOD_OVERLAP;
        footnotes += &format!(
            "*   The curves share under {share}% of their span of quality, and the figure holds only there.\n"
        );
    }
    footnotes.extend(
        reasons.iter().zip(1..).map(|((reason, _), number)| format!("[{number}] {}\n", terminal::plain(reason))),
    );
    let (anchor, gap) = (terminal::plain(anchor), if footnotes.is_empty() { "" } else { "\n" });
    format!(
        "Change in bits against {anchor} at equal quality; negative is better.\n\n{percents}\n{footnotes}{gap}\
         Change in each metric at equal bits (BD-PSNR).\n\n{qualities}"
    )
}
