//! `pointgrade score`: one reference against any number of distorted clouds.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use crate::report::heat::Map;
use crate::report::heatmap;
use crate::report::{Direction, Grade, Report};
use crate::study::results::{self, Outcome};
use crate::table::Table;
use anyhow::{Result, ensure};
use clap::builder::{PossibleValuesParser, TypedValueParser};

use super::output::{Kind, Output};
use super::scoring::{self, Series, Source};
use super::settings::Settings;
use super::{Status, terminal};

const EXAMPLES: &str = "\
Examples:
  pointgrade score original.ply decoded.ply
  pointgrade score original.ply decodes/*.ply --csv > results.csv
  pointgrade score original.ply decoded.ply --heatmap damage.ply
  pointgrade score original.ply decodes/*.ply --heatmap '{}-damage.ply' --map geometry
  pointgrade score original.ply decoded.ply --fail-below 3.5

Exit status: 0 done, 1 a score is below --fail-below, 2 an error.";

/// Score distorted clouds against their reference, from 1 (bad) to 5 (excellent)
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The original, as a PLY file
    reference: PathBuf,
    /// Its decodes or other versions. One that fails does not stop the rest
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
    /// Write a cloud in heat-map colors, with the distances as scalar fields; {} stands for the distorted file's name
    #[arg(long, value_name = "OUT.ply")]
    heatmap: Option<String>,
    /// The map that colors the heat map
    #[arg(long, default_value = "overall", requires = "heatmap")]
    #[arg(value_parser = PossibleValuesParser::new(Map::ALL.map(Map::name)).try_map(|name| Map::named(&name).ok_or("no such map")))]
    map: Map,
    /// Draw the heat map on the reference (what was lost), not on the distorted cloud (what is wrong)
    #[arg(long, requires = "heatmap")]
    on_reference: bool,
    /// Exit with status 1 if any score is below this
    #[arg(long, value_name = "SCORE", value_parser = threshold)]
    fail_below: Option<f64>,
}

fn threshold(text: &str) -> Result<f64, &'static str> {
    text.parse().ok().filter(|score: &f64| score.is_finite()).ok_or("give a number, such as 3.5")
}

pub fn run(args: Args) -> Result<Status> {
    let options = args.settings.options()?;
    let heatmaps = args.heatmap.as_deref().map(|pattern| heatmap_outputs(pattern, &args)).transpose()?;
    let direction = if args.on_reference { Direction::Forward } else { Direction::Backward };
    let source = |path: &PathBuf| Source { name: path.to_string_lossy().into_owned(), path: path.clone() };
    let (reference, distorted) = (source(&args.reference), args.distorted.iter().map(source).collect::<Vec<_>>());
    let distorted: Vec<&Source> = distorted.iter().collect();
    let mut series = Series::new(&reference, &distorted)?;

    let mut printer = Printer::new(&args, &distorted);
    let mut status = Status::Done;
    for (index, source) in distorted.iter().enumerate() {
        let done = match series.score_next(&options) {
            Ok(comparison) => {
                let score = printer.scored(&comparison.report)?;
                if let Some(least) = args.fail_below.filter(|&least| score < least) {
                    terminal::say(format_args!("{} scores {score:.4}, which is below {least}.", source.name));
                    status = status.max(Status::Below);
                }
                let write = |outputs: &Vec<Output>| {
                    outputs[index]
                        .write_with(|out| heatmap::write(out, &comparison, direction, args.map, args.map.range()))
                };
                heatmaps.as_ref().map_or(Ok(()), write)
            }
            Err(error) => {
                printer.outcomes.push(Err(format!("{error:#}")));
                Err(error)
            }
        };
        if let Err(error) = done {
            terminal::error(format_args!("{error:#}"));
            status = Status::Failed;
        }
        if terminal::closed() && heatmaps.is_none() && args.fail_below.is_none() {
            break;
        }
    }
    if args.csv {
        let pairs = distorted.iter().map(|source| vec![reference.name.clone(), source.name.clone()]);
        terminal::print(results::table(&Table::new(["reference", "distorted"], pairs), &printer.outcomes).to_csv())?;
    }
    scoring::say_notes(distorted.iter().map(|source| source.name.as_str()), &printer.outcomes, usize::MAX);
    Ok(status)
}

/// Shows each result as it comes, in the form that was asked for.
struct Printer<'a> {
    args: &'a Args,
    widths: Vec<usize>,
    started: bool,
    outcomes: Vec<Outcome>,
}

impl<'a> Printer<'a> {
    const HEADER: [&'static str; 9] =
        ["distorted", "grade", "score", "90% interval", "D1 dB", "D2 dB", " Y dB", "Cb dB", "Cr dB"];

    fn new(args: &'a Args, distorted: &[&Source]) -> Self {
        let mut widths = Self::HEADER.map(str::len).to_vec();
        widths[0] = distorted.iter().map(|source| source.name.chars().count()).fold(widths[0], usize::max);
        widths[1] = "excellent".len();
        Self { args, widths, started: false, outcomes: Vec::new() }
    }

    fn scored(&mut self, report: &Report) -> Result<f64> {
        let name = &report.distorted.name;
        if self.args.json {
            terminal::print(serde_json::to_string(report)?)?;
        } else if !self.args.csv {
            if !std::mem::replace(&mut self.started, true) {
                terminal::print(terminal::line(&Self::HEADER.map(String::from), &self.widths, 2))?;
            }
            let [low, high] = report.interval;
            let mut row = vec![
                name.clone(),
                Grade::of(report.score).to_string(),
                format!("{:.2}", report.score),
                format!("{low:.2} to {high:.2}"),
            ];
            let psnr = |metric| terminal::figure(report.metrics.get(&format!("{metric}_psnr")));
            row.extend(["d1", "d2", "y", "cb", "cr"].map(psnr));
            terminal::print(terminal::line(&row, &self.widths, 2))?;
        }
        self.outcomes.push(Ok(report.clone()));
        Ok(report.score)
    }
}

fn heatmap_outputs(pattern: &str, args: &Args) -> Result<Vec<Output>> {
    let model = PathBuf::from(&args.settings.model);
    let mut taken = BTreeSet::new();
    let stem = |path: &Path| path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
    let alike = args.distorted.iter().map(|path| stem(path)).collect::<BTreeSet<_>>().len() < args.distorted.len();
    let output = |distorted: &PathBuf| {
        // Studies keep a folder per codec, with the same names in each.
        let folder = distorted.parent().and_then(Path::file_name).filter(|_| alike);
        let prefix = folder.map_or(String::new(), |folder| format!("{}-", folder.to_string_lossy()));
        let path = pattern.replace("{}", &(prefix + &stem(distorted)));
        let output =
            Output::new(Path::new(&path), Kind::Heatmap, args.distorted.iter().chain([&args.reference, &model]))?;
        ensure!(!output.is_stdout(), "the heat map cannot go to standard output, where the scores go");
        ensure!(
            taken.insert(path.clone()),
            "two heat maps would be written to {path}: put {{}} in its name, and give the distorted files different names"
        );
        Ok(output)
    };
    args.distorted.iter().map(output).collect()
}
