//! What `score` and `batch` make of their results besides tables: heat maps, the check of `--fail-below`, and remarks.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use clap::builder::{PossibleValuesParser, TypedValueParser};

use super::output::{Kind, Output};
use super::scoring::Job;
use super::{Status, terminal};
use crate::report::heat::Map;
use crate::report::{Comparison, Direction, Report, heatmap};
use crate::study::grouped;
use crate::study::names::Name;
use crate::study::results::Outcome;
use crate::table::Table;

#[derive(clap::Args, Debug)]
pub struct Heatmaps {
    /// Write a cloud in heat-map colors, with every map as a scalar field; {} stands for the distorted file's name
    #[arg(long, value_name = "OUT.ply")]
    pub heatmap: Option<String>,
    /// The map that colors the heat map
    #[arg(long, default_value = "quality", requires = "heatmap")]
    #[arg(value_parser = PossibleValuesParser::new(Map::ALL.map(Map::name)).try_map(|name| Map::named(&name).ok_or("no such map")))]
    map: Map,
    /// Draw the heat map on the reference, not on the distorted cloud
    #[arg(long, requires = "heatmap")]
    on_reference: bool,
}

impl Heatmaps {
    /// An output for each job, or none if no heat map was asked for.
    pub fn outputs(&self, jobs: &[Job], model: &str) -> Result<Vec<Output>> {
        let Some(pattern) = &self.heatmap else { return Ok(Vec::new()) };
        ensure!(
            jobs.len() == 1 || pattern.contains("{}"),
            "several heat maps would be written to {pattern}: put {{}} in its name"
        );
        let files = jobs.iter().flat_map(Job::files).map(|source| source.path.as_path()).chain([Path::new(model)]);
        let inputs: BTreeSet<PathBuf> = files.filter_map(|path| fs::canonicalize(path).ok()).collect();
        let output = |(name, job): (String, &Job)| {
            let path = PathBuf::from(pattern.replace("{}", &name));
            let same = fs::canonicalize(&path).ok().and_then(|path| inputs.get(&path));
            let output = Output::new(&path, Kind::Heatmap, job.files().map(|source| &source.path).chain(same))?;
            ensure!(!output.is_stdout(), "the heat map cannot go to standard output, where the scores go");
            Ok(output)
        };
        distinct_names(jobs).into_iter().zip(jobs).map(output).collect()
    }

    pub fn write(&self, output: &Output, comparison: &Comparison) -> Result<()> {
        let direction = if self.on_reference { Direction::Forward } else { Direction::Backward };
        output.write_with(|out| heatmap::write(out, comparison, direction, self.map, self.map.range()))
    }
}

/// Each distorted file's stem, with as little more as tells all apart: folders, the extension, the row's number.
fn distinct_names(jobs: &[Job]) -> Vec<String> {
    let names: Vec<Name> = jobs.iter().map(|job| Name::new(&job.distorted.name)).collect();
    let spell = |depth: usize, with_extension: bool| -> Vec<String> {
        let spell = |name: &Name| {
            let folders = &name.folders[name.folders.len().saturating_sub(depth)..];
            let parts = folders.iter().chain([&name.stem]).chain(with_extension.then_some(&name.extension));
            parts.map(String::as_str).collect::<Vec<_>>().join("-")
        };
        names.iter().map(spell).collect()
    };
    // Some file systems do not tell letter case.
    let are_distinct =
        |all: &Vec<String>| all.iter().map(|name| name.to_lowercase()).collect::<BTreeSet<_>>().len() == all.len();
    let deepest = names.iter().map(|name| name.folders.len()).max().unwrap_or(0);
    let mut spellings =
        [false, true].into_iter().flat_map(|extension| (0..=deepest).map(move |depth| spell(depth, extension)));
    let numbered = || spell(0, false).iter().zip(1..).map(|(name, row)| format!("{row}-{name}")).collect();
    spellings.find(are_distinct).unwrap_or_else(numbered)
}

#[derive(clap::Args)]
pub struct Gate {
    /// Exit with status 1 if any score is below this
    #[arg(long, value_name = "SCORE", value_parser = finite)]
    pub fail_below: Option<f64>,
}

fn finite(text: &str) -> Result<f64, &'static str> {
    text.parse().ok().filter(|score: &f64| score.is_finite()).ok_or("give a number, such as 3.5")
}

impl Gate {
    /// Names each row of `results` whose score is too low.
    pub fn check(&self, results: &Table) -> Result<Status> {
        let mut status = Status::Done;
        for row in &results.rows {
            if let Some((score, least)) =
                results.number(row, "score")?.zip(self.fail_below).filter(|(score, least)| score < least)
            {
                terminal::say(format_args!(
                    "{} scores {score:.4}, which is below {least}.",
                    results.text(row, "distorted")
                ));
                status = Status::Below;
            }
        }
        Ok(status)
    }
}

/// Says the routine notes, and then the faults, where they are seen last. Says up to `most` of each.
pub fn say_remarks(outcomes: &[Outcome], most: usize) {
    let reports: Vec<&Report> = outcomes.iter().flatten().collect();
    let is_fault = |report: &Report, note: &String| report.faults.iter().any(|fault| fault.message == *note);
    for (label, wanted) in [("note", false), ("fault", true)] {
        let remarks = reports.iter().flat_map(|report| {
            let own = report.notes.iter().filter(|note| is_fault(report, note) == wanted);
            own.map(|note| (note, &report.distorted.name))
        });
        let mut remarks = grouped(remarks, |(note, _)| *note);
        remarks.sort_by_key(|(_, files)| std::cmp::Reverse(files.len()));
        for (note, files) in remarks.iter().take(most) {
            terminal::say(match files[..] {
                _ if files.len() == reports.len() => format!("{label}: {note}"),
                [(_, only)] => format!("{label}: {only}: {note}"),
                _ => format!("{label}: {} and {} more: {note}", files[0].1, files.len() - 1),
            });
        }
        if remarks.len() > most {
            terminal::say(format_args!("{label}: a table of results has {} more, under `notes`", remarks.len() - most));
        }
    }
}
