//! What `score` and `batch` share: their options, and the order in which files are read and compared.

use std::path::PathBuf;

use crate::cloud::Cloud;
use crate::parallel;
use crate::report::{Comparison, Direction, Options, Prepared, Reference, Report};
use crate::study::grouped;
use crate::study::results::{Figures, Outcome};
use anyhow::{Context, Result};

use super::{input, terminal};

#[derive(clap::Args)]
pub struct Settings {
    /// A built-in model (default, patch, local, geometry), or a file that `train` wrote
    #[arg(long, value_name = "NAME|FILE", default_value = "default")]
    pub model: String,
    /// The peak of geometry PSNR [default: 2^bits - 1 for a voxelized reference, else its longest side]
    #[arg(long, value_name = "P", value_parser = peak)]
    pub peak: Option<f64>,
}

fn peak(text: &str) -> Result<f64, &'static str> {
    text.parse().ok().filter(|peak: &f64| peak.is_finite() && *peak > 0.0).ok_or("give a number above zero")
}

impl Settings {
    pub fn options(&self) -> Result<Options> {
        Ok(Options { scorer: input::scorer(&self.model)?, peak: self.peak })
    }
}

/// A cloud's file, and its name as the user wrote it.
pub struct Source {
    pub name: String,
    pub path: PathBuf,
}

/// A distorted cloud that is ready to be compared, and a copy of it if one is kept.
type Ready = (Prepared, Option<Cloud>);

/// One reference and its distorted files.
///
/// Each file is read and prepared during the work on the one before it, and no sooner, so that every core is busy and
/// memory does not grow with the number of files.
pub struct Series<'a> {
    reference: Reference,
    original: Option<Cloud>,
    keep: Option<Direction>,
    waiting: &'a [&'a Source],
    ahead: Option<Result<Ready>>,
}

/// A scored pair, and the cloud that was to be kept.
pub struct Scored<'a> {
    pub comparison: Comparison<'a>,
    pub kept: Option<Cloud>,
}

impl<'a> Series<'a> {
    /// Fails only for the reference. `keep` asks for the cloud that a heat map of that direction is drawn on.
    pub fn new(reference: &Source, distorted: &'a [&'a Source], keep: Option<Direction>) -> Result<Self> {
        let prepare_reference = || -> Result<_> {
            let cloud = input::cloud(&reference.path, None)?;
            let copy = (keep == Some(Direction::Forward)).then(|| cloud.clone());
            Ok((Reference::new(&reference.name, cloud)?, copy))
        };
        // The first file chooses its own origin, which is nearly always the reference's. If not, it must be read again,
        // which a pipe does not allow.
        let prepare_first = || {
            let first = distorted.first().filter(|first| first.path.is_file())?;
            let cloud = input::cloud(&first.path, None).ok()?;
            Some((cloud.origin, prepare(first, cloud, keep)))
        };
        let (prepared, first) = parallel::join(prepare_reference, prepare_first);
        let (reference, original) = prepared?;
        let ahead = first.filter(|(origin, _)| *origin == reference.origin()).map(|(_, ready)| ready);
        Ok(Self { reference, original, keep, waiting: distorted, ahead })
    }

    /// Scores the next distorted file. Call it once for each.
    pub fn score_next(&mut self, options: &Options) -> Result<Scored<'_>> {
        let source = self.waiting.split_off_first().context("every file is scored")?;
        let (origin, keep) = (Some(self.reference.origin()), self.keep);
        let load = |source: &&Source| prepare(source, input::cloud(&source.path, origin)?, keep);
        let current = self.ahead.take().unwrap_or_else(|| load(source));
        let (reference, original) = (&self.reference, &self.original);
        let compare = || {
            let (prepared, copy) = current?;
            let comparison = reference.compare_prepared(prepared, options);
            Ok(Scored {
                comparison: comparison.with_context(|| format!("cannot score {}", source.name))?,
                kept: copy.or_else(|| original.clone()),
            })
        };
        let scored;
        (scored, self.ahead) = parallel::join(compare, || self.waiting.first().map(load));
        scored
    }
}

fn prepare(source: &Source, cloud: Cloud, keep: Option<Direction>) -> Result<Ready> {
    let copy = (keep == Some(Direction::Backward)).then(|| cloud.clone());
    Ok((Prepared::new(&source.name, cloud)?, copy))
}

pub fn figures(report: &Report) -> Result<Figures> {
    Ok(serde_json::from_value(serde_json::to_value(report)?)?)
}

/// Says up to `most` different notes, each once, and names its files unless it holds for all that were scored.
pub fn say_notes<'a>(files: impl Iterator<Item = &'a str>, outcomes: &[Outcome], most: usize) {
    let scored: Vec<_> =
        files.zip(outcomes).filter_map(|(file, outcome)| Some((file, outcome.as_ref().ok()?))).collect();
    let notes = scored.iter().flat_map(|(file, figures)| figures.notes.iter().map(move |note| (note, *file)));
    let mut notes = grouped(notes, |(note, _)| *note);
    notes.sort_by_key(|(_, files)| std::cmp::Reverse(files.len()));
    for (note, files) in notes.iter().take(most) {
        terminal::note(match files[..] {
            _ if files.len() == scored.len() => note.to_string(),
            [(_, only)] => format!("{only}: {note}"),
            _ => format!("{} and {} more: {note}", files[0].1, files.len() - 1),
        });
    }
    if notes.len() > most {
        terminal::note(format_args!("the column `notes` has {} more", notes.len() - most));
    }
}
