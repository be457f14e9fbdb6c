//! `pointgrade batch`: a table of pairs, or a folder, to a table of results.

use std::collections::BTreeSet;
use std::ops::{ControlFlow, Range};
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Result, ensure};
use indicatif::{ProgressBar, ProgressStyle};

use super::findings::{self, Gate, Heatmaps};
use super::journal::{self, Journal};
use super::output::{Kind, Output};
use super::scoring::{self, Errors, Job};
use super::settings::Settings;
use super::summary::{self, Grouping};
use super::terminal::{self, count};
use super::{Status, folder, input};
use crate::model::Scorer;
use crate::study::results::{self, Outcome};
use crate::study::summary::summarize;
use crate::table::{Row, Table};

const EXAMPLES: &str = "\
A table of pairs:
  reference,distorted,codec,bytes
  loot.ply,gpcc/r1.ply,gpcc,10240

Examples:
  pointgrade batch pairs.csv -o results.csv
  pointgrade batch study/ -o results.csv --fail-below 2.5
  pointgrade batch frames.csv -o results.csv --group-by sequence,qp
  parallel pointgrade batch pairs.csv --shard {}/4 -o part{}.csv ::: 1 2 3 4

To resume after a kill or a failed pair, run the same command again.";

/// The columns that other commands read. They pass through in lower case.
const KNOWN: &str = "reference distorted normals bitstream study group sequence content frame codec rate bytes mos ci";

/// Score every pair in a table or a folder, and write a table of results
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// A table with the columns `reference` and `distorted`: paths, absolute or relative to it. Other columns pass
    /// through. Or a folder of references, decodes and bitstreams
    #[arg(value_name = "PAIRS.csv|FOLDER")]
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
    heatmaps: Heatmaps,
    #[command(flatten)]
    gate: Gate,
    #[command(flatten)]
    grouping: Grouping,
}

fn shard(text: &str) -> Result<[u32; 2], &'static str> {
    let shard = text.split_once('/').and_then(|(i, n)| Some([i.parse().ok()?, n.parse().ok()?]));
    shard.filter(|[i, n]| (1..=*n).contains(i)).ok_or("give I/N with I from 1 to N, such as 2/8")
}

pub fn run(args: Args) -> Result<Status> {
    let earlier = args
        .output
        .is_file()
        .then(|| input::table(&args.output, &["reference", "distorted", "score_low"]).ok())
        .flatten();
    let (mut table, folder) = pairs(&args, earlier.as_ref())?;
    let locate = |cell: &str| input::locate(folder, cell);
    scoring::add_sizes(&mut table, locate)?;
    let mut jobs: Vec<Job> = table.rows.iter().map(|row| Job::new(&table, row, &args.settings, locate)).collect();
    let clouds = jobs.iter().flat_map(Job::files).map(|source| source.path.clone());
    let bitstreams = table.rows.iter().map(|row| locate(table.text(row, "bitstream")));
    let inputs = clouds.chain(bitstreams).chain([args.pairs.clone(), PathBuf::from(&args.settings.model)]);
    let output = Output::new(&args.output, Kind::Results, inputs)?;

    // Runs of rows, so that a shard shares few references with others, and the outputs join in the table's order.
    let [i, n] = args.shard.unwrap_or([1, 1]);
    let edge = |i: u32| (jobs.len() as u64 * u64::from(i) / u64::from(n)) as usize;
    let own = edge(i - 1)..edge(i);
    if args.settings.peak.is_none() {
        scoring::share_peaks(&table, &mut jobs, &own);
    }
    let mut journal = output.file().map(Journal::open).transpose()?;
    let (outcomes, has_errors) = score(&args, &jobs, own.clone(), journal.as_mut())?;

    table.rows = table.rows[own].to_vec();
    let mut results = results::table(&table, &outcomes);
    let kept = earlier.map_or(0, |earlier| results::keep_earlier(&mut results, &earlier));
    output.write(results.to_csv())?;
    // After a failure the journal stays, so that the next run scores only what was mended.
    journal.filter(|journal| !has_errors || journal.is_empty()).map_or(Ok(()), Journal::remove)?;

    let by = args.grouping.columns(&table);
    let summaries = summarize(&results, &by)?;
    if !output.is_stdout() && (summaries.len() < outcomes.len() || args.grouping.named().next().is_some()) {
        terminal::print(summary::readable(&by, &summaries))?;
    }
    findings::say_remarks(&outcomes, 8);
    let status = args.gate.check(&results)?;
    let failed = outcomes.iter().filter(|outcome| outcome.is_err()).count() - kept;
    let mut done = format!("Wrote {} to {}", count(outcomes.len(), "pair"), args.output.display());
    done.extend((failed > 0).then(|| format!("; {failed} failed, as its column `error` says")));
    done.extend((kept > 0).then(|| format!("; {kept} could not be scored again, and kept the earlier result")));
    terminal::say(done + ".");
    Ok(if has_errors { Status::Failed } else { status })
}

/// The table of pairs, and the folder that its paths start from.
fn pairs<'a>(args: &'a Args, earlier: Option<&Table>) -> Result<(Table, &'a Path)> {
    if args.pairs.is_dir() {
        let mut table = folder::pairs(&args.pairs)?;
        if let Some(missing) = args.grouping.named().find(|column| table.column(column).is_none()) {
            return Err(table.error(format_args!("its pairs have no column \"{missing}\"")).into());
        }
        if let Some(earlier) = earlier.filter(|_| args.shard.is_none()) {
            add_vanished(&mut table, earlier, &args.pairs);
        }
        return Ok((table, &args.pairs));
    }
    let needs: Vec<&str> = ["reference", "distorted"].into_iter().chain(args.grouping.named()).collect();
    let mut table = input::table(&args.pairs, &needs)?;
    ensure!(!table.rows.is_empty(), table.error("it has no pairs"));
    for name in KNOWN.split(' ') {
        if let Some(column) = table.column(name) {
            table.columns[column] = name.into();
        }
    }
    Ok((table, input::folder(&args.pairs)))
}

/// Lists again the earlier pairs whose files have left the folder, so that their results are kept.
fn add_vanished(table: &mut Table, earlier: &Table, folder: &Path) {
    let is_there = |row: &Row, column| folder.join(earlier.text(row, column)).exists();
    let is_whole = |row: &&Row| is_there(row, "reference") && is_there(row, "distorted");
    // If none of its files is here, the earlier table is of another study.
    if !earlier.rows.iter().any(|row| is_there(row, "reference") || is_there(row, "distorted")) {
        return;
    }
    let vanished: Vec<&Row> =
        earlier.rows.iter().filter(|row| !is_whole(row) && !earlier.text(row, "score").is_empty()).collect();
    let names: BTreeSet<&str> = vanished.iter().map(|row| earlier.text(row, "distorted")).collect();
    let is_orphan = |row: &Row| table.text(row, "reference").is_empty() && names.contains(table.text(row, "distorted"));
    let columns: Vec<&str> = table.columns.iter().map(String::as_str).collect();
    let again =
        |row: &Row| Row { line: row.line, cells: earlier.texts(row, &columns).into_iter().map(String::from).collect() };
    table.rows =
        table.rows.iter().filter(|row| !is_orphan(row)).cloned().chain(vanished.into_iter().map(again)).collect();
}

/// The outcomes of the jobs in `own`, from the journal where it has them, and whether anything went wrong.
fn score(
    args: &Args,
    jobs: &[Job],
    own: Range<usize>,
    mut journal: Option<&mut Journal>,
) -> Result<(Vec<Outcome>, bool)> {
    let heatmaps = args.heatmaps.outputs(jobs, &args.settings.model)?;
    let method = method(args);
    let options = args.settings.options()?;
    let first = own.start;
    let keys: Vec<Option<u64>> = jobs[own.clone()].iter().map(|job| key(job, method?)).collect();
    let resume = |i: usize| {
        let lacks_heatmap = heatmaps.get(i).is_some_and(|output| !output.file().is_some_and(Path::exists));
        journal.as_ref()?.get(keys[i - first]?).filter(|_| !lacks_heatmap).cloned().map(Ok)
    };
    let mut outcomes: Vec<Option<Outcome>> = own.clone().map(resume).collect();
    let waiting: Vec<usize> = own.filter(|i| outcomes[i - first].is_none()).collect();
    let (total, resumed) = (waiting.len(), outcomes.len() - waiting.len());
    if resumed > 0 {
        terminal::note(format_args!("resuming with {resumed} of {} already scored", count(outcomes.len(), "pair")));
    }

    let style = ProgressStyle::with_template("{bar:30} {pos}/{len}, {eta} left  {wide_msg}")?;
    let (bar, mut errors) = (ProgressBar::new(total as u64).with_style(style), Errors::default());
    bar.enable_steady_tick(Duration::from_millis(500));
    scoring::score(jobs, waiting.into_iter(), &args.settings, &options, !heatmaps.is_empty(), |i, compared| {
        let name = &jobs[i].distorted.name;
        bar.set_message(terminal::plain(name));
        bar.inc(1);
        if let Ok(comparison) = &compared {
            match heatmaps.get(i).map(|output| args.heatmaps.write(output, comparison)) {
                Some(Err(error)) => drop(bar.suspend(|| errors.say(&error))),
                _ => journal
                    .as_mut()
                    .zip(keys[i - first])
                    .map_or(Ok(()), |(journal, key)| journal.add(key, &comparison.report))?,
            }
            // A log file gets lines in place of the bar.
            if bar.is_hidden() {
                terminal::say(format_args!("[{}/{total}] {name} {:.2}", bar.position(), comparison.report.score));
            }
        }
        let report = compared.map(|comparison| comparison.report);
        outcomes[i - first] = Some(report.map_err(|error| bar.suspend(|| errors.say(&error))));
        Ok(ControlFlow::Continue(()))
    })?;
    bar.finish_and_clear();
    Ok((outcomes.into_iter().flatten().collect(), errors.any()))
}

/// A number that changes with the program, the model or an option.
fn method(Args { settings, heatmaps, .. }: &Args) -> Option<u64> {
    // The built-in models are part of the program, so its file stands for them.
    let program = journal::stamp(&std::env::current_exe().ok()?)?;
    let model = if Scorer::named(&settings.model).is_some() { 0 } else { journal::stamp(Path::new(&settings.model))? };
    Some(journal::key((program, env!("CARGO_PKG_VERSION"), model, format!("{settings:?} {heatmaps:?}"))))
}

/// A job's place in the journal. `None` if there is no telling whether its files have changed.
fn key(job: &Job, method: u64) -> Option<u64> {
    let files: Option<Vec<_>> = job.files().map(|source| Some((&source.name, journal::stamp(&source.path)?))).collect();
    Some(journal::key((method, files?, job.peak.map(f64::to_bits))))
}
