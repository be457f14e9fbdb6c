//! The table of scores, with paths that `batch` can follow.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use anyhow::{Result, bail, ensure};

use crate::cli::{input, terminal};
use crate::study::grouped;
use crate::subjective::votes::{self, Mean, Score, Stimulus};
use crate::table::{Row, Table};

const LABELS: [&str; 6] = ["study", "method", "content", "stimulus", "reference", "distorted"];
const FIGURES: [&str; 6] = ["mos", "ci", "std", "votes", "dmos", "dmos_ci"];

pub fn tabulate(scores: &[Score]) -> Table {
    let mut conditions = BTreeMap::<&str, BTreeSet<&String>>::new();
    for (name, value) in scores.iter().flat_map(|score| &score.stimulus.conditions) {
        conditions.entry(name).or_default().insert(value);
    }
    // Every vote of a test records its view, which is news only where it varies.
    conditions.retain(|name, values| !FIGURES.contains(name) && (values.len() > 1 || !Stimulus::VIEW.contains(name)));
    let row = |Score { stimulus, mos, dmos }: &Score| {
        let Stimulus { study, method, content, name, reference, distorted, .. } = stimulus;
        let (count, dmos) = (Some(mos.votes as f64), dmos.as_ref());
        let numbers = [Some(mos.value), mos.ci(), mos.std, count, dmos.map(|mean| mean.value), dmos.and_then(Mean::ci)];
        let labels = [study, method, content, name, reference, distorted].map(String::clone);
        let conditions = conditions.keys().map(|name| stimulus.conditions.get(*name).cloned().unwrap_or_default());
        labels.into_iter().chain(conditions).chain(numbers.map(terminal::cell)).collect()
    };
    let columns = LABELS.into_iter().chain(conditions.keys().copied()).chain(FIGURES);
    let mut table = Table::new(columns, scores.iter().map(row));
    table.drop_empty_columns(|name| !["ci", "std"].contains(&name));
    table
}

/// Each row of `scores` after the row of the pairs' table that holds its files.
pub fn join(scores: Table, path: &Path, home: Option<&Path>) -> Result<Table> {
    let mut pairs = input::table(path, &["reference", "distorted"])?;
    for column in ["reference", "distorted", "bitstream"].map(|name| pairs.column(name)).into_iter().flatten() {
        pairs
            .rows
            .iter_mut()
            .for_each(|row| row.cells[column] = relocate(&row.cells[column], input::folder(path), home));
    }
    let by_name: BTreeMap<_, _> = grouped(&pairs.rows, |row| stem(pairs.text(row, "distorted"))).into_iter().collect();
    let is_file = |name: &str| ["reference", "distorted"].iter().any(|file| file.eq_ignore_ascii_case(name));
    let theirs = |i: &usize| is_file(&pairs.columns[*i]) || scores.column(&pairs.columns[*i]).is_none();
    let theirs: Vec<usize> = (0..pairs.columns.len()).filter(theirs).collect();
    let ours: Vec<usize> = (0..scores.columns.len()).filter(|&i| !is_file(&scores.columns[i])).collect();
    let both = |pair: &[String], score: &[String]| -> Vec<String> {
        theirs.iter().map(|&i| &pair[i]).chain(ours.iter().map(|&i| &score[i])).cloned().collect()
    };
    let describes =
        |&i: &usize| !["study", "method", "stimulus"].iter().chain(&FIGURES).any(|name| *name == scores.columns[i]);
    let shared: Vec<(usize, usize)> =
        ours.iter().copied().filter(describes).filter_map(|i| Some((i, pairs.column(&scores.columns[i])?))).collect();
    let (mut rows, mut unmatched) = (Vec::new(), Vec::new());
    for score in &scores.rows {
        let name = scores.text(score, "stimulus|distorted");
        // A content, a codec or the like, where both tables have one, tells apart the files of one name.
        let agrees = |pair: &Row, &(ours, theirs): &(usize, usize)| {
            let (ours, theirs) = (&score.cells[ours], &pair.cells[theirs]);
            ours.is_empty() || theirs.is_empty() || ours.eq_ignore_ascii_case(theirs)
        };
        let fits = |pair: &&Row| shared.iter().all(|columns| agrees(pair, columns));
        match by_name.get(&stem(name)).into_iter().flatten().copied().filter(fits).collect::<Vec<_>>()[..] {
            [] => unmatched.push(name),
            [pair] => rows.push(both(&pair.cells, &score.cells)),
            [first, second, ..] => {
                bail!(pairs.error_at(second, format_args!("this and line {} both fit \"{name}\"", first.line)))
            }
        }
    }
    ensure!(!rows.is_empty(), pairs.error("no distorted file in it has the name of a stimulus"));
    if !unmatched.is_empty() {
        terminal::note(format_args!("left out, as {} has no such file: {}", pairs.name, unmatched.join(", ")));
    }
    Ok(Table::new(both(&pairs.columns, &scores.columns), rows))
}

/// A file's name in lower case, without its folder or a cloud's extension.
fn stem(cell: &str) -> String {
    let name = cell.rsplit(['/', '\\']).next().unwrap_or(cell).to_lowercase();
    name.rsplit_once('.').filter(|_| votes::is_file(&name)).map_or(&name[..], |(stem, _)| stem).to_owned()
}

/// The path in `cell`, which starts from `folder`, for a table in `home`. One that leads nowhere is kept.
pub fn relocate(cell: &str, folder: &Path, home: Option<&Path>) -> String {
    let path = input::locate(folder, cell);
    // Only the folder is resolved: the name of a link is the name that the user knows.
    let real = input::folder(&path).join(".").canonicalize().ok().zip(path.file_name()).filter(|_| path.is_file());
    let Some(real) = real.map(|(folder, name)| folder.join(name)) else {
        return cell.trim_start_matches("./").to_owned();
    };
    home.and_then(|home| real.strip_prefix(home).ok()).unwrap_or(&real).to_string_lossy().into_owned()
}
