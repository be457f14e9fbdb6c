//! `pointgrade batch`: a table of pairs to a table of results.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use crate::model::Scorer;
use crate::report::Options;
use crate::study::results::{self, Outcome};
use crate::study::{grouped, sizes, summary::summarize};
use crate::table::{Row, Table};
use anyhow::{Context, Result, ensure};
use indicatif::{ProgressBar, ProgressStyle};

use super::journal::{self, Journal};
use super::output::{Kind, Output};
use super::scoring::{self, Series, Source};
use super::settings::Settings;
use super::summary::{self, Grouping};
use super::terminal::{self, count};
use super::{Status, input};

const EXAMPLES: &str = "\
A table of pairs:
  reference,distorted,codec,bytes
  loot.ply,gpcc/r1.ply,gpcc,10240

Examples:
  pointgrade batch pairs.csv -o results.csv
  pointgrade batch frames.csv -o results.csv --group-by sequence,qp
  parallel pointgrade batch pairs.csv --shard {}/4 -o part{}.csv ::: 1 2 3 4

To resume after a kill or a failed pair, run the same command again.";

/// The columns that other commands read. They pass through in lower case.
const KNOWN: &str = "reference distorted bitstream study group sequence content frame codec rate bytes mos ci";

/// Score every pair in a table, and write a table of results
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// A table with the columns `reference` and `distorted`: paths, absolute or relative to it. Other columns pass through
    #[arg(value_name = "PAIRS.csv")]
    pairs: PathBuf,
    /// Where to write the results
    #[arg(short, long, value_name = "RESULTS.csv")]
    output: PathBuf,
    /// Score only the Ith of N equal runs of rows, counting from 1
    #[arg(long, value_name = "I/N", value_parser = shard)]
    shard: Option<[u32; 2]>,
    #[command(flatten)]
    settings: Settings,
    #[command(flatten)]
    grouping: Grouping,
}

fn shard(text: &str) -> Result<[u32; 2], &'static str> {
    let shard = text.split_once('/').and_then(|(i, n)| Some([i.parse().ok()?, n.parse().ok()?]));
    shard.filter(|[i, n]| (1..=*n).contains(i)).ok_or("give I/N with I from 1 to N, such as 2/8")
}

struct Pair {
    reference: Source,
    distorted: Source,
    /// Its place in the journal. `None` if there is no telling whether its files have changed.
    key: Option<u64>,
    outcome: Option<Outcome>,
}

pub fn run(args: Args) -> Result<Status> {
    let needs: Vec<&str> = ["reference", "distorted"].into_iter().chain(args.grouping.named()).collect();
    let mut table = input::table(&args.pairs, &needs)?;
    ensure!(!table.rows.is_empty(), table.error("it has no pairs"));
    let (folder, model) = (input::folder(&args.pairs), Path::new(&args.settings.model));
    let files = table.rows.iter().flat_map(|row| table.texts(row, &["reference", "distorted", "bitstream"]));
    let inputs = files.map(|cell| input::locate(folder, cell)).chain([args.pairs.clone(), model.to_owned()]);
    let output = Output::new(&args.output, Kind::Results, inputs)?;
    if let Some([i, n]) = args.shard {
        // Runs of rows, so that a shard shares few references with others, and the outputs join in the table's order.
        let edge = |i: u32| (table.rows.len() as u64 * u64::from(i) / u64::from(n)) as usize;
        table.rows = table.rows[edge(i - 1)..edge(i)].to_vec();
    }
    complete(&mut table, folder)?;

    // The built-in models are part of the program, so its file stands for them.
    let program = std::env::current_exe().ok().and_then(|program| journal::stamp(&program));
    let chosen = Scorer::named(&args.settings.model).map_or_else(|| journal::stamp(model), |_| Some(0));
    let method = program.zip(chosen).map(|stamps| journal::key((stamps, format!("{:?}", args.settings))));
    let options = args.settings.options()?;
    let mut journal = output.file().map(Journal::open).transpose()?;
    let mut pairs: Vec<Pair> =
        table.rows.iter().map(|row| pair(&table, row, folder, method, journal.as_ref())).collect();
    score(&mut pairs, &options, journal.as_mut())?;

    let outcomes: Vec<Outcome> = pairs.into_iter().filter_map(|pair| pair.outcome).collect();
    let results = results::table(&table, &outcomes);
    output.write(results.to_csv())?;
    let failed = outcomes.iter().filter(|outcome| outcome.is_err()).count();
    // After a failure the journal stays, so that the next run scores only what was mended.
    journal.filter(|journal| failed == 0 || journal.is_empty()).map_or(Ok(()), Journal::remove)?;

    let by = args.grouping.columns(&table);
    let summaries = summarize(&results, &by)?;
    if !output.is_stdout() && (summaries.len() < outcomes.len() || args.grouping.named().next().is_some()) {
        terminal::print(summary::readable(&by, &summaries))?;
    }
    scoring::say_notes(table.rows.iter().map(|row| table.text(row, "distorted")), &outcomes, 8);
    let failures = if failed > 0 { format!("; {failed} failed, as its column `error` says") } else { String::new() };
    terminal::say(format_args!("Wrote {} to {}{failures}.", count(outcomes.len(), "pair"), args.output.display()));
    Ok(if failed > 0 { Status::Failed } else { Status::Done })
}

/// Gives the known columns their usual names, and fills `bytes` from the files in `bitstream`.
fn complete(table: &mut Table, folder: &Path) -> Result<()> {
    for name in KNOWN.split(' ') {
        if let Some(column) = table.column(name) {
            table.columns[column] = name.into();
        }
    }
    let Some(bitstream) = table.column("bitstream") else { return Ok(()) };
    if table.column(sizes::BYTES).is_some() {
        return Ok(());
    }
    table.columns.push("bytes".into());
    for row in &mut table.rows {
        let (cell, place) = (&row.cells[bitstream], format!("{}, line {}", table.name, row.line));
        let size = (!cell.is_empty()).then(|| fs::metadata(input::locate(folder, cell))).transpose();
        let size = size.with_context(|| format!("{place}: cannot read the bitstream {cell}"))?;
        ensure!(size.as_ref().is_none_or(fs::Metadata::is_file), "{place}: the bitstream {cell} is not a file");
        row.cells.push(size.map(|size| size.len().to_string()).unwrap_or_default());
    }
    Ok(())
}

fn pair(table: &Table, row: &Row, folder: &Path, method: Option<u64>, journal: Option<&Journal>) -> Pair {
    let source =
        |column| Source { name: table.text(row, column).into(), path: input::locate(folder, table.text(row, column)) };
    let (reference, distorted) = (source("reference"), source("distorted"));
    let identity = |source: &Source| Some((source.name.clone(), journal::stamp(&source.path)?));
    let key = method.zip(identity(&reference).zip(identity(&distorted))).map(journal::key);
    let outcome = match ["reference", "distorted"].into_iter().find(|column| table.text(row, column).is_empty()) {
        Some(column) => {
            let error = table.error_at(row, format_args!("it names no {column} file")).to_string();
            terminal::error(&error);
            Some(Err(error))
        }
        None => journal.zip(key).and_then(|(journal, key)| journal.get(key)).cloned().map(Ok),
    };
    Pair { reference, distorted, key, outcome }
}

/// Gives each pair an outcome, preparing each reference once wherever its rows stand.
fn score(pairs: &mut [Pair], options: &Options, mut journal: Option<&mut Journal>) -> Result<()> {
    let resumed = pairs.iter().filter(|pair| matches!(pair.outcome, Some(Ok(_)))).count();
    if resumed > 0 {
        terminal::note(format_args!("resuming with {resumed} of {} already scored", count(pairs.len(), "pair")));
    }
    let waiting: Vec<&mut Pair> = pairs.iter_mut().filter(|pair| pair.outcome.is_none()).collect();
    let style = ProgressStyle::with_template("{bar:30} {pos}/{len}, {eta} left  {wide_msg}")?;
    let total = waiting.len() as u64;
    let bar = ProgressBar::new(total).with_style(style);
    bar.enable_steady_tick(Duration::from_millis(500));

    for (_, group) in grouped(waiting, |pair| pair.reference.name.clone()) {
        let (sources, slots): (Vec<_>, Vec<_>) =
            group.into_iter().map(|pair| ((&pair.reference, &pair.distorted), (pair.key, &mut pair.outcome))).unzip();
        let distorted: Vec<&Source> = sources.iter().map(|(_, distorted)| *distorted).collect();
        let failure = |error: anyhow::Error| {
            bar.suspend(|| terminal::error(format_args!("{error:#}")));
            format!("{error:#}")
        };
        let mut series = Series::new(sources[0].0, &distorted).map_err(failure);
        for (source, (key, slot)) in distorted.iter().zip(slots) {
            bar.set_message(terminal::plain(&source.name));
            let outcome = series
                .as_mut()
                .map_err(|error| error.clone())
                .and_then(|series| series.score_next(options).map(|comparison| comparison.report).map_err(failure));
            if let (Some(journal), Some(key), Ok(figures)) = (&mut journal, key, &outcome) {
                journal.add(key, figures)?;
            }
            bar.inc(1);
            // A log file gets lines in place of the bar.
            if let (true, Ok(figures)) = (bar.is_hidden(), &outcome) {
                terminal::say(format_args!("[{}/{total}] {} {:.2}", bar.position(), source.name, figures.score));
            }
            *slot = Some(outcome);
        }
    }
    bar.finish_and_clear();
    Ok(())
}
