//! `pointgrade summary`: a few figures for each group of results.

use std::path::PathBuf;

use crate::study::summary::{self, Summary};
use crate::table::{self, Table};
use anyhow::{Result, ensure};

use super::{input, terminal};

const EXAMPLES: &str = "\
Examples:
  pointgrade summary results.csv
  pointgrade summary results.csv --group-by sequence,qp --csv";

/// Sum up each group of rows, such as a sequence's frames: the mean and worst score, and the mean PSNRs
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// What `batch` wrote
    #[arg(value_name = "RESULTS.csv")]
    results: PathBuf,
    #[command(flatten)]
    grouping: Grouping,
    /// Print CSV
    #[arg(long)]
    csv: bool,
}

#[derive(clap::Args)]
pub struct Grouping {
    /// The columns whose cells define a group [default: study,group,sequence,content,codec,rate]
    #[arg(long, value_name = "COLUMNS", value_delimiter = ',')]
    group_by: Vec<String>,
}

impl Grouping {
    /// The columns that the user named, which the table must have.
    pub fn named(&self) -> impl Iterator<Item = &str> {
        self.group_by.iter().map(String::as_str)
    }

    pub fn columns(&self, table: &Table) -> Vec<&str> {
        let usual = summary::GROUPING.into_iter().filter(|name| table.column(name).is_some());
        if self.group_by.is_empty() { usual.collect() } else { self.named().collect() }
    }
}

pub fn run(args: Args) -> Result<()> {
    let table = input::table(&args.results, &args.grouping.named().chain(["score"]).collect::<Vec<_>>())?;
    ensure!(!table.rows.is_empty(), table.error("it has no rows"));
    let by = args.grouping.columns(&table);
    let summaries = summary::summarize(&table, &by)?;
    terminal::print(if args.csv {
        table::write(rows(&by, &summaries, terminal::cell))
    } else {
        readable(&by, &summaries)
    })
}

pub fn readable(by: &[&str], summaries: &[Summary]) -> String {
    terminal::columns(&rows(by, summaries, terminal::figure), by.len())
}

fn rows(by: &[&str], summaries: &[Summary], show: fn(Option<f64>) -> String) -> Vec<Vec<String>> {
    let figures = ["scored", "failed", "mean", "worst", "p5"].into_iter().chain(summary::PSNRS);
    let header = by.iter().copied().chain(figures).chain(["worst_frame"]).map(String::from).collect();
    let row = |Summary { key, scored, failed, scores, psnrs, worst }: &Summary| {
        let figures = [0, 1, 2].map(|i| scores.map(|scores| scores[i])).into_iter().chain(*psnrs).map(show);
        let counts = [scored, failed].map(usize::to_string);
        key.iter().map(|cell| cell.to_string()).chain(counts).chain(figures).chain([worst.to_string()]).collect()
    };
    [header].into_iter().chain(summaries.iter().map(row)).collect()
}
