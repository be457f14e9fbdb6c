//! What `score` and `batch` share: a table of pairs as jobs, and the order in which files are read and compared.

use std::fs;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, ensure};

use super::settings::Settings;
use super::{input, terminal};
use crate::cloud::Cloud;
use crate::features::metrics::default_peak;
use crate::report::{Comparison, Options, Prepared, Reference};
use crate::study::{grouped, results, sizes};
use crate::table::{Row, Table};
use crate::{memory, parallel};

/// A cloud's file, and its name as the user wrote it.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Source {
    pub name: String,
    pub path: PathBuf,
}

/// One pair to score.
pub struct Job {
    pub reference: Source,
    pub normals: Option<Source>,
    pub distorted: Source,
    /// The peak of its sequence, if it is a frame of one.
    pub peak: Option<f64>,
    /// Why its row makes no pair.
    pub flaw: Option<String>,
}

impl Source {
    fn read(&self) -> Result<Cloud> {
        Ok(Cloud { name: self.name.clone(), ..input::cloud(&self.path)? })
    }
}

impl Job {
    /// The pair in a row, whose cells `locate` turns into paths.
    pub fn new(table: &Table, row: &Row, settings: &Settings, locate: impl Fn(&str) -> PathBuf) -> Self {
        let source = |column| Source { name: table.text(row, column).into(), path: locate(table.text(row, column)) };
        let (reference, distorted) = (source("reference"), source("distorted"));
        let for_all = settings.normals.clone().map(|path| Source { name: path.display().to_string(), path });
        let normals = Some(source("normals")).filter(|normals| !normals.name.is_empty()).or(for_all);
        let flaw = match (reference.name.is_empty(), distorted.name.is_empty()) {
            (_, true) => Some(table.error_at(row, "it names no distorted file").to_string()),
            (true, false) => Some(format!("{} has no reference", distorted.name)),
            (false, false) => None,
        };
        Self { reference, normals, distorted, peak: None, flaw }
    }

    pub fn files(&self) -> impl Iterator<Item = &Source> {
        [&self.reference, &self.distorted].into_iter().chain(&self.normals)
    }
}

/// Fills the empty cells of `bytes` from the files in `bitstream`, and from decodes that are Draco files.
pub fn add_sizes(table: &mut Table, locate: impl Fn(&str) -> PathBuf) -> Result<()> {
    let (mut found, mut needs_column) = (Vec::new(), table.column("bitstream").is_some());
    for row in &table.rows {
        let [bitstream, distorted] = ["bitstream", "distorted"].map(|column| table.text(row, column));
        let is_draco = Path::new(distorted).extension().is_some_and(|extension| extension.eq_ignore_ascii_case("drc"));
        needs_column |= is_draco;
        found.push(match sizes::read(table, row).map(|sizes| sizes.total) {
            Ok(None) if !bitstream.is_empty() => {
                let unreadable = || table.error_at(row, format_args!("cannot read the bitstream {bitstream}"));
                let file = fs::metadata(locate(bitstream)).with_context(unreadable)?;
                ensure!(file.is_file(), table.error_at(row, format_args!("the bitstream {bitstream} is not a file")));
                Some(file.len())
            }
            Ok(None) if is_draco => fs::metadata(locate(distorted)).ok().map(|file| file.len()),
            _ => None,
        });
    }
    if table.column("bytes").is_none() && needs_column {
        table.columns.push("bytes".into());
        table.rows.iter_mut().for_each(|row| row.cells.push(String::new()));
    }
    let Some(column) = table.column("bytes") else { return Ok(()) };
    for (row, bytes) in table.rows.iter_mut().zip(found) {
        if let Some(bytes) = bytes {
            row.cells[column] = bytes.to_string();
        }
    }
    Ok(())
}

/// Gives the frames of each sequence the largest of their peaks, so that D1 does not jump as the subject moves.
///
/// `jobs` are those of the table's rows. Only sequences with a row in `wanted` are read.
pub fn share_peaks(table: &Table, jobs: &mut [Job], wanted: &std::ops::Range<usize>) {
    let has_frames = table.column("frame|rate").is_some();
    let sequence = |&i: &usize| {
        let row = &table.rows[i];
        (table.text(row, "study"), table.text(row, if has_frames { "sequence|content" } else { "sequence" }))
    };
    for ((_, name), rows) in grouped(0..jobs.len(), sequence) {
        let frames = grouped(&rows, |&&i| jobs[i].reference.path.clone());
        let is_sequence = frames.len() > 1 && (!name.is_empty() || table.column("frame").is_some());
        if !is_sequence || !rows.iter().any(|row| wanted.contains(row)) {
            continue;
        }
        // A pipe can be read only once, and a frame that cannot be read fails later with its own message.
        let peak_of = |(path, _): &(PathBuf, _)| Some(default_peak(&path.is_file().then(|| input::cloud(path))?.ok()?));
        let peak = frames.iter().filter_map(peak_of).reduce(f64::max);
        rows.iter().for_each(|&i| jobs[i].peak = peak);
    }
}

/// Scores the `chosen` jobs, and gives `take` each one's place and result. Each reference is prepared once.
///
/// Only one distorted cloud is held at a time, so that a series needs no more memory than a pair.
pub fn score(
    jobs: &[Job],
    chosen: impl Iterator<Item = usize>,
    settings: &Settings,
    options: &Options,
    with_maps: bool,
    mut take: impl FnMut(usize, Result<Comparison>) -> Result<ControlFlow<()>>,
) -> Result<()> {
    let needs_rows = with_maps || options.align;
    let all_series = grouped(chosen, |&i| (&jobs[i].reference, &jobs[i].normals, &jobs[i].flaw));
    if all_series.len() > 1 {
        memory::keep_less();
    }
    for (_, series) in all_series {
        let (reference, mut first) = match start(&jobs[series[0]], settings, options) {
            Ok((mut reference, first)) => {
                if !needs_rows {
                    reference.forget_rows();
                }
                (Ok(reference), first)
            }
            Err(error) => (Err(format!("{error:#}")), None),
        };
        for i in series {
            let compared = match &reference {
                Ok(reference) => compare(reference, &jobs[i], first.take(), options, needs_rows),
                Err(message) => Err(anyhow!("{message}")),
            };
            if take(i, compared)?.is_break() {
                return Ok(());
            }
        }
    }
    Ok(())
}

/// Prepares a job's reference, and beside it the distorted cloud, unless that must first be aligned to it.
fn start(job: &Job, settings: &Settings, options: &Options) -> Result<(Reference, Option<Result<Prepared>>)> {
    ensure!(job.flaw.is_none(), job.flaw.clone().unwrap_or_default());
    let (original, first) = parallel::join(|| job.reference.read(), || (!options.align).then(|| job.distorted.read()));
    let mut original = original?;
    if let Some(bits) = settings.color_bits {
        original.set_color_bits(bits);
    }
    if let Some(normals) = &job.normals {
        original.take_normals(&normals.read()?)?;
    }
    let convention = original.convention();
    let prepare = |cloud: Result<Cloud>| {
        let mut cloud = cloud?;
        cloud.adopt(&convention);
        Ok(Prepared::new(cloud)?)
    };
    let (reference, first) = parallel::join(|| Reference::new(original), || first.map(prepare));
    Ok((reference?, first))
}

fn compare(
    reference: &Reference,
    job: &Job,
    prepared: Option<Result<Prepared>>,
    options: &Options,
    needs_rows: bool,
) -> Result<Comparison> {
    let mut prepared = prepared.unwrap_or_else(|| Ok(reference.prepare(job.distorted.read()?, options)?))?;
    if !needs_rows {
        prepared.forget_rows();
    }
    let compared = reference.compare_prepared(prepared, options);
    let mut comparison = match compared {
        Err(error) if error.file().is_none() => {
            return Err(error).context(format!("cannot score {}", job.distorted.name));
        }
        compared => compared?,
    };
    if let Some(peak) = job.peak {
        results::set_sequence_peak(&mut comparison.report, peak);
    }
    Ok(comparison)
}

/// Says each error once, since a reference that cannot be read fails all of its pairs.
#[derive(Default)]
pub struct Errors(std::collections::BTreeSet<String>);

impl Errors {
    pub fn say(&mut self, error: &anyhow::Error) -> String {
        let message = format!("{error:#}");
        if self.0.insert(message.clone()) {
            terminal::error(&message);
        }
        message
    }

    pub fn any(&self) -> bool {
        !self.0.is_empty()
    }
}
