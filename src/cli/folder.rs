//! Folders of files as studies.

use std::fs;
use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use walkdir::WalkDir;

use super::{input, terminal};
use crate::report::heatmap;
use crate::study::names::{Name, is_one_of, natural_order};
use crate::study::{Basis, GivenFile, Listing, Pair, Place, Question, Role, Study, kinds, results};
use crate::table::{self, Table};

/// The pairs that the files in `folder` make, with paths that start there. Says what it guessed.
pub fn pairs(folder: &Path) -> Result<Table> {
    let (mut files, mut listings) = (Vec::new(), Vec::new());
    for (path, id) in paths(folder, usize::MAX)?.iter().zip(0..) {
        let Some(file) = describe(id, path, path.strip_prefix(folder)?)? else { continue };
        if file.holds_points || !is_one_of("csv tsv", &Name::new(&file.path).extension) {
            files.push(file);
            continue;
        }
        match Listing::read(id, &file.path, &input::bytes(path, table::MAX_BYTES as u64)?) {
            Ok(listing) if listing.is_results => {}
            Ok(listing) => listings.push(listing),
            Err(error) => terminal::note(format_args!("left out {error}")),
        }
    }
    let mut study = Study::default();
    study.add(kinds::without_strays(files), listings, Place::Anywhere);
    let (references, mut pairs) = (study.references(), study.pairs());
    if references.is_empty() || matches!(study.question(), Some(Question::Reference { .. })) {
        bail!(
            "{}: no name says which cloud is the reference. Put the references in a folder named `reference`, or list \
             the pairs in a table",
            folder.display()
        );
    }
    ensure!(!pairs.is_empty(), "{} holds no distorted cloud", folder.display());
    if let Some(first) = references.iter().find(|reference| reference.basis == Basis::Guess) {
        let more = if references.len() > 1 { format!(" and {} more", references.len() - 1) } else { String::new() };
        terminal::note(format_args!(
            "took {}{more} for the reference. A table of pairs in the folder overrules this",
            first.path
        ));
    }
    study.loose_ends(&pairs).iter().for_each(terminal::note);
    pairs.sort_by(|a, b| natural_order(&a.content, &b.content));
    Ok(Table { name: folder.display().to_string(), ..results::pairs_table(&references, &pairs) })
}

/// The frames of `reference` with their decodes in each of `distorted`, frame by frame. Each may be a file or a folder.
///
/// The column `folder` says which of `distorted` a decode is from.
pub fn frames(reference: &Path, distorted: &[PathBuf]) -> Result<Table> {
    let mut ids = 0..;
    let mut add = |study: &mut Study, paths: Vec<PathBuf>, role| -> Result<()> {
        let files = paths.iter().zip(&mut ids).map(|(path, id)| describe(id, path, path));
        let files = files.collect::<Result<Vec<_>>>()?.into_iter().flatten().collect();
        study.add(kinds::without_strays(files), Vec::new(), Place::Box { role, shown: None });
        Ok(())
    };
    // The decodes often lie in folders beside the frames, so deeper files count only if the top has no cloud.
    let mut originals = Study::default();
    for depth in [1, usize::MAX] {
        if originals.references().is_empty() {
            add(&mut originals, paths(reference, depth)?, Role::Reference)?;
        }
    }
    let references = originals.references();
    ensure!(!references.is_empty(), "{} holds no point cloud", reference.display());

    let mut all: Vec<(String, Pair)> = Vec::new();
    let source =
        |path: &&PathBuf| if path.is_dir() { (*path).clone() } else { path.parent().unwrap_or(path).to_owned() };
    for (folder, given) in crate::study::grouped(distorted, source) {
        let mut study = originals.clone();
        let found = given.iter().map(|path| paths(path, usize::MAX)).collect::<Result<Vec<_>>>()?;
        add(&mut study, found.concat(), Role::Distorted)?;
        let pairs = study.pairs();
        ensure!(!pairs.is_empty(), "{} holds no point cloud", folder.display());
        study.loose_ends(&pairs).iter().for_each(|note| terminal::note(format_args!("{}: {note}", folder.display())));
        let parent = |pair: &Pair| pair.path.rsplit_once('/').map_or(".", |(parent, _)| parent).to_owned();
        all.extend(pairs.into_iter().map(|pair| (parent(&pair), pair)));
    }
    all.sort_by_cached_key(|(_, pair)| {
        references.iter().position(|one| Some(one.key) == pair.reference).unwrap_or(usize::MAX)
    });
    let (folders, pairs): (Vec<String>, Vec<Pair>) = all.into_iter().unzip();
    let mut table = results::pairs_table(&references, &pairs);
    table.columns.push("folder".into());
    table.rows.iter_mut().zip(folders).for_each(|(row, folder)| row.cells.push(folder));
    Ok(table)
}

/// Refuses decodes of several frames against one frame, which is what a shell pattern gives.
pub fn refuse_frames(reference: &Path, distorted: &[PathBuf]) -> Result<()> {
    let name = |path: &Path| Name::new(&path.to_string_lossy());
    let folder = reference.parent().filter(|folder| *folder != Path::new("")).unwrap_or(Path::new("."));
    let (own, decodes) = (name(reference), distorted.iter().map(|path| (path, name(path))).collect::<Vec<_>>());
    if own.numbers().0.is_empty() || !decodes.iter().any(|(path, decode)| *path != reference && decode.contains(&own)) {
        return Ok(());
    }
    let siblings = paths(folder, 1).unwrap_or_default().into_iter().map(|path| name(&path));
    for frame in siblings.filter(|frame| frame.words != own.words && frame.numbers().1 == own.numbers().1) {
        let is_the_frame = |decode: &Name| decode.folders == own.folders && decode.words == frame.words;
        if let Some((path, _)) = decodes.iter().find(|(_, decode)| decode.contains(&frame) && !is_the_frame(decode)) {
            bail!(
                "{} is named after another frame than {}. To pair each frame with its own, give the folders: \
                 pointgrade score REFERENCE_FOLDER DISTORTED_FOLDER",
                path.display(),
                reference.display()
            );
        }
    }
    Ok(())
}

/// The files at or under `top`, but for hidden ones such as macOS's `._a.ply`.
fn paths(top: &Path, depth: usize) -> Result<Vec<PathBuf>> {
    let walk = WalkDir::new(top).max_depth(depth).follow_links(true);
    let walk = walk.sort_by(|a, b| natural_order(&a.file_name().to_string_lossy(), &b.file_name().to_string_lossy()));
    let is_visible =
        |entry: &walkdir::DirEntry| entry.depth() == 0 || !entry.file_name().to_string_lossy().starts_with('.');
    let entries = walk.into_iter().filter_entry(is_visible).collect::<Result<Vec<_>, _>>();
    let entries = entries.map_err(|error| anyhow::anyhow!("cannot read {}: {error}", top.display()))?;
    Ok(entries.into_iter().filter(|entry| entry.file_type().is_file()).map(|entry| entry.into_path()).collect())
}

/// The file as a study knows it, under the name `shown`. An earlier heat map is no part of a study.
fn describe(id: u32, path: &Path, shown: &Path) -> Result<Option<GivenFile>> {
    let shown = shown.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/");
    let bytes = fs::metadata(path).with_context(|| format!("cannot read {}", path.display()))?.len();
    // A cloud that cannot be opened fails when it is scored, and then spoils only its own row.
    let mut start = Vec::new();
    let _ = fs::File::open(path).and_then(|file| file.take(kinds::START_BYTES as u64).read_to_end(&mut start));
    let holds_points = kinds::needs_a_look(&shown) && kinds::holds_points(&shown, &start);
    Ok((!heatmap::is_heatmap(&start)).then_some(GivenFile { id, path: shown, bytes, holds_points }))
}
