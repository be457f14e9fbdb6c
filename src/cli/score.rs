//! `pointgrade score`: one reference against any number of distorted clouds, or a sequence frame by frame.

use std::ops::ControlFlow;
use std::path::PathBuf;

use anyhow::Result;

use super::findings::{self, Gate, Heatmaps};
use super::scoring::{self, Errors, Job};
use super::settings::Settings;
use super::{Status, folder, summary, terminal};
use crate::report::{Grade, Report};
use crate::study::results::{self, Outcome};
use crate::study::sizes::{self, bits_per_point};
use crate::study::summary::summarize;
use crate::table::Table;

const EXAMPLES: &str = "\
Examples:
  pointgrade score original.ply decoded.ply
  pointgrade score original.ply decodes/*.ply --csv > results.csv
  pointgrade score frames/ gpcc/r1/ gpcc/r2/
  pointgrade score original.ply decoded.ply --heatmap damage.ply
  pointgrade score original.ply decodes/*.ply --heatmap '{}-damage.ply' --map geometry
  pointgrade score original.ply decoded.ply --fail-below 3.5

Exit status: 0 done, 1 a score is below --fail-below, 2 an error.";

/// Score distorted clouds against their reference, from 1 (bad) to 5 (excellent)
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The original, or a folder of a sequence's frames
    reference: PathBuf,
    /// Its decodes or other versions, or folders of them. One that fails does not stop the rest
    #[arg(required = true)]
    distorted: Vec<PathBuf>,
    /// Print a line of JSON per distorted file, with every feature and metric
    #[arg(long, conflicts_with = "csv")]
    json: bool,
    /// Print a CSV table with the columns that `batch` writes
    #[arg(long)]
    csv: bool,
    #[command(flatten)]
    settings: Settings,
    #[command(flatten)]
    heatmaps: Heatmaps,
    #[command(flatten)]
    gate: Gate,
}

pub fn run(args: Args) -> Result<Status> {
    let options = args.settings.options()?;
    let (pairs, mut jobs) = pairs(&args)?;
    let heatmaps = args.heatmaps.outputs(&jobs, &args.settings.model)?;
    let all = 0..jobs.len();
    if options.peak.is_none() {
        scoring::share_peaks(&pairs, &mut jobs, &all);
    }

    let (mut printer, mut errors) = (Printer::new(&pairs), Errors::default());
    let mut outcomes: Vec<Outcome> = vec![Err("not scored".into()); jobs.len()];
    scoring::score(&jobs, all, &args.settings, &options, !heatmaps.is_empty(), |i, compared| {
        if let Ok(comparison) = &compared {
            if args.json {
                terminal::print(serde_json::to_string(&comparison.report)?)?;
            } else if !args.csv {
                printer.print(i, &comparison.report)?;
            }
            if let Some(Err(error)) = heatmaps.get(i).map(|output| args.heatmaps.write(output, comparison)) {
                errors.say(&error);
            }
        }
        outcomes[i] = compared.map(|comparison| comparison.report).map_err(|error| errors.say(&error));
        let is_in_vain = terminal::closed() && heatmaps.is_empty() && args.gate.fail_below.is_none();
        Ok(if is_in_vain { ControlFlow::Break(()) } else { ControlFlow::Continue(()) })
    })?;

    let results = results::table(&pairs, &outcomes);
    let has_frames = pairs.column("frame").is_some();
    if args.csv {
        terminal::print(results.to_csv())?;
    } else if has_frames && !args.json {
        let by = ["folder", "content"];
        terminal::print(format_args!("\n{}", summary::readable(&by, &summarize(&results, &by)?)))?;
    }
    findings::say_remarks(&outcomes, if has_frames { 8 } else { usize::MAX });
    Ok(args.gate.check(&results)?.max(if errors.any() { Status::Failed } else { Status::Done }))
}

fn pairs(Args { reference, distorted, settings, .. }: &Args) -> Result<(Table, Vec<Job>)> {
    let has_folders = distorted.iter().chain([reference]).any(|path| path.is_dir());
    let mut table = if has_folders {
        folder::frames(reference, distorted)?
    } else {
        folder::refuse_frames(reference, distorted)?;
        let pair = |path: &PathBuf| [reference, path].map(|path| path.to_string_lossy().into_owned()).to_vec();
        Table::new(["reference", "distorted"], distorted.iter().map(pair))
    };
    // A path that is not UTF-8 differs from its name.
    let given = |name: &str| distorted.iter().chain([reference]).find(|path| path.to_string_lossy() == name).cloned();
    let locate = |name: &str| name.contains('\u{fffd}').then(|| given(name)).flatten().unwrap_or_else(|| name.into());
    scoring::add_sizes(&mut table, locate)?;
    let jobs = table.rows.iter().map(|row| Job::new(&table, row, settings, locate)).collect();
    Ok((table, jobs))
}

/// Prints the table for people, a row at a time.
struct Printer<'a> {
    pairs: &'a Table,
    header: Option<Vec<String>>,
    widths: Vec<usize>,
}

impl<'a> Printer<'a> {
    fn new(pairs: &'a Table) -> Self {
        let header = ["distorted", "grade", "score", "90% interval", "D1 dB", "D2 dB", " Y dB", "Cb dB", "Cr dB"];
        let header = header.into_iter().chain(pairs.column("bytes").map(|_| "bits/point"));
        let header: Vec<String> = header.map(String::from).collect();
        let mut widths: Vec<usize> = header.iter().map(String::len).collect();
        widths[0] =
            pairs.rows.iter().map(|row| pairs.text(row, "distorted").chars().count()).fold(widths[0], usize::max);
        widths[1] = Grade::Excellent.name().len();
        Self { pairs, header: Some(header), widths }
    }

    fn print(&mut self, row: usize, report: &Report) -> Result<()> {
        if let Some(header) = self.header.take() {
            terminal::print(terminal::line(&header, &self.widths, 2))?;
        }
        let (score, [low, high]) = (report.score, report.interval);
        let name = report.distorted.name.clone();
        let mut cells =
            vec![name, Grade::of(score).to_string(), format!("{score:.2}"), format!("{low:.2} to {high:.2}")];
        let psnr = |metric| terminal::figure(report.metrics.get(&format!("{metric}_psnr")));
        cells.extend(["d1", "d2", "y", "cb", "cr"].map(psnr));
        let bytes = sizes::read(self.pairs, &self.pairs.rows[row]).ok().and_then(|sizes| sizes.total);
        cells.push(terminal::figure(bytes.map(|bytes| bits_per_point(bytes, report.reference.points as f64))));
        terminal::print(terminal::line(&cells, &self.widths, 2))
    }
}
