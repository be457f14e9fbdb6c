//! What `score` and `batch` share: the order in which files are read and compared.

use std::path::PathBuf;

use crate::cloud::Cloud;
use crate::parallel;
use crate::report::{Comparison, Options, Prepared, Reference};
use crate::study::grouped;
use crate::study::results::Outcome;
use anyhow::{Context, Result};

use super::{input, terminal};

/// A cloud's file, and its name as the user wrote it.
pub struct Source {
    pub name: String,
    pub path: PathBuf,
}

/// One reference and its distorted files.
///
/// Each file is read and prepared during the work on the one before it, and no sooner, so that every core is busy and
/// memory does not grow with the number of files.
pub struct Series<'a> {
    reference: Reference,
    waiting: &'a [&'a Source],
    ahead: Option<Result<Prepared>>,
}

impl Source {
    fn read(&self) -> Result<Cloud> {
        Ok(Cloud { name: self.name.clone(), ..input::cloud(&self.path)? })
    }
}

impl<'a> Series<'a> {
    /// Fails only for the reference.
    pub fn new(reference: &Source, distorted: &'a [&'a Source]) -> Result<Self> {
        let (original, first) = parallel::join(|| reference.read(), || distorted.first().map(|first| first.read()));
        let original = original?;
        let convention = original.convention();
        let prepare = |cloud: Result<Cloud>| {
            let mut cloud = cloud?;
            cloud.adopt(&convention);
            Ok(Prepared::new(cloud)?)
        };
        let (reference, ahead) = parallel::join(|| Reference::new(original), || first.map(prepare));
        Ok(Self { reference: reference?, waiting: distorted, ahead })
    }

    /// Scores the next distorted file. Call it once for each.
    pub fn score_next(&mut self, options: &Options) -> Result<Comparison> {
        let source = self.waiting.split_off_first().context("every file is scored")?;
        let reference = &self.reference;
        let load = |source: &&Source| Ok(reference.prepare(source.read()?, options)?);
        let current = self.ahead.take().unwrap_or_else(|| load(source));
        let compare =
            || reference.compare_prepared(current?, options).with_context(|| format!("cannot score {}", source.name));
        let scored;
        (scored, self.ahead) = parallel::join(compare, || self.waiting.first().map(load));
        scored
    }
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
