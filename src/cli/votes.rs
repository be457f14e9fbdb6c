//! `pointgrade votes`: a viewing test's votes to scores.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use crate::study::grouped;
use crate::subjective::votes::{self, Mean, Score, Stimulus, Subject, Vote};
use crate::table::Table;
use anyhow::{Result, bail, ensure};

use super::input;
use super::output::{Kind, Output};
use super::terminal::{self, count};

const EXAMPLES: &str = "\
Examples:
  pointgrade votes votes/*.csv --root test -o scores.csv
  pointgrade votes by-stimulus.csv --pairs pairs.csv -o scores.csv
  pointgrade batch scores.csv -o results.csv";

/// Turn a viewing test's votes into mean opinion scores, with 95% intervals and ITU-R BT.500 screening
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Tables with a row per vote (subject, distorted, vote), or a row per stimulus and a column per subject
    #[arg(value_name = "VOTES.csv", required = true)]
    votes: Vec<PathBuf>,
    /// Where to write the scores, as a table that `batch` reads
    #[arg(short, long, value_name = "SCORES.csv")]
    output: PathBuf,
    /// The folder that the votes' paths start from, usually the plan's [default: the vote file's]
    #[arg(long, value_name = "FOLDER")]
    root: Option<PathBuf>,
    /// A table of pairs that gives each stimulus its files, matched by the distorted file's name
    #[arg(long, value_name = "PAIRS.csv")]
    pairs: Option<PathBuf>,
    /// The worst and the best vote, which become 1 and 5
    #[arg(long, value_name = "WORST:BEST", default_value = "1:5", value_parser = scale, allow_hyphen_values = true)]
    scale: [f64; 2],
    /// Keep every subject
    #[arg(long)]
    no_screening: bool,
}

fn scale(text: &str) -> Result<[f64; 2], &'static str> {
    let ends = text.split_once(':').and_then(|(worst, best)| Some([worst.parse::<f64>().ok()?, best.parse().ok()?]));
    ends.filter(|[worst, best]| (best - worst).is_normal()).ok_or("give two different numbers, such as 0:100")
}

pub fn run(args: Args) -> Result<()> {
    let inputs = || args.votes.iter().chain(&args.pairs);
    let output = Output::new(&args.output, Kind::Scores, inputs())?;
    let home = output.file().and_then(Path::parent);
    let mut votes = read(&args, home)?;
    if !args.no_screening {
        screen(&mut votes);
    }
    let scores = votes::scores(&votes, args.scale);
    let mut table = tabulate(&scores);
    if let Some(pairs) = &args.pairs {
        table = join(table, pairs, home)?;
    }

    let cells = table.rows.iter().flat_map(|row| table.texts(row, &["reference", "distorted"]));
    let clouds: BTreeSet<PathBuf> = cells.map(|cell| input::locate(home.unwrap_or(Path::new("")), cell)).collect();
    let lost: Vec<_> = clouds.iter().filter(|cloud| !cloud.is_file()).collect();
    if table.column("reference").and(table.column("distorted")).is_none() {
        terminal::note("the votes do not name each pair's files, which `batch` needs: give them with --pairs");
    } else if let Some(first) = lost.first() {
        let files = count(lost.len(), "file");
        terminal::note(format_args!("`batch` will not find {files}, such as {}: give --root", first.display()));
    }
    Output::new(&args.output, Kind::Scores, &clouds)?.write(table.to_csv())?;
    let subjects: BTreeSet<_> = votes.iter().map(|vote| &vote.subject).collect();
    let (scores, votes, subjects) =
        (count(table.rows.len(), "score"), count(votes.len(), "vote"), count(subjects.len(), "subject"));
    terminal::say(format_args!("Wrote {scores} to {}, from {votes} of {subjects}.", args.output.display()));
    Ok(())
}

/// Every file's votes, with paths that hold for a table in `home`.
fn read(args: &Args, home: Option<&Path>) -> Result<Vec<Vote>> {
    let (mut reader, mut votes) = (votes::Reader::new(args.scale), Vec::new());
    for (i, path) in args.votes.iter().enumerate() {
        let again = |earlier: &PathBuf| path.is_file() && same_file::is_same_file(earlier, path).unwrap_or(false);
        ensure!(!args.votes[..i].iter().any(again), "{} is given twice", path.display());
        let folder = args.root.as_deref().unwrap_or(input::folder(path));
        for mut vote in reader.read(&input::table(path, &[votes::STIMULUS])?)? {
            for cell in [&mut vote.stimulus.reference, &mut vote.stimulus.distorted] {
                *cell = relocate(cell, folder, home);
            }
            votes.push(vote);
        }
    }
    ensure!(!votes.is_empty(), "there are no votes, training trials aside");
    let named = votes.iter().map(|vote| &vote.stimulus).filter(|stimulus| !stimulus.reference.is_empty());
    for ([.., file], same) in grouped(named, |of| [&of.study, &of.reference, &of.name, &of.distorted]) {
        if let Some(other) = same.iter().find(|other| other.content != same[0].content) {
            bail!("the votes give {file} two contents: \"{}\" and \"{}\"", same[0].content, other.content);
        }
    }
    if !reader.subjects.is_empty() {
        terminal::note(format_args!("took these columns for subjects: {}", Vec::from_iter(reader.subjects).join(", ")));
    }
    if reader.copies > 0 {
        terminal::note(format_args!("left out {} that came twice", count(reader.copies, "vote")));
    }
    Ok(votes)
}

/// The path in `cell`, which starts from `folder`, for a table in `home`. One that leads nowhere stays as it is.
fn relocate(cell: &str, folder: &Path, home: Option<&Path>) -> String {
    let path = input::locate(folder, cell);
    // Only the folder is resolved: the name of a link is the name that the user knows.
    let real = input::folder(&path).join(".").canonicalize().ok().zip(path.file_name()).filter(|_| path.is_file());
    let Some(real) = real.map(|(folder, name)| folder.join(name)) else { return cell.to_owned() };
    home.and_then(|home| real.strip_prefix(home).ok()).unwrap_or(&real).to_string_lossy().into_owned()
}

fn screen(votes: &mut Vec<Vote>) {
    let screening = votes::screen(votes);
    for (name, Subject { votes, above, below }) in &screening.rejected {
        terminal::note(format_args!(
            "rejected {name}: of {votes} votes, {above} lie far above the panel and {below} far below"
        ));
    }
    if screening.void {
        terminal::note("screening would reject every subject, so all are kept");
    } else if screening.rejected.is_empty() {
        terminal::note("screening rejected no subject");
    }
    votes.retain(|vote| !screening.rejected.contains_key(&vote.subject));
}

fn tabulate(scores: &[Score]) -> Table {
    let row = |Score { stimulus, mos, dmos }: &Score| {
        let Stimulus { study, method, content, name, reference, distorted } = stimulus;
        let (count, dmos) = (Some(mos.votes as f64), dmos.as_ref());
        let numbers = [Some(mos.value), mos.ci(), mos.std, count, dmos.map(|mean| mean.value), dmos.and_then(Mean::ci)];
        let labels = [study, method, content, name, reference, distorted].map(String::clone);
        labels.into_iter().chain(numbers.map(terminal::cell)).collect()
    };
    let columns = "study method content stimulus reference distorted mos ci std votes dmos dmos_ci";
    let mut table = Table::new(columns.split(' '), scores.iter().map(row));
    table.drop_empty_columns(|name| !["ci", "std"].contains(&name));
    table
}

/// Each row of `scores` after the row of the pairs' table that holds its files.
fn join(scores: Table, path: &Path, home: Option<&Path>) -> Result<Table> {
    let mut pairs = input::table(path, &["reference", "distorted"])?;
    let stem =
        |cell: &str| cell.rsplit(['/', '\\']).next().unwrap_or(cell).to_lowercase().trim_end_matches(".ply").to_owned();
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
    let (mut rows, mut unmatched) = (Vec::new(), Vec::new());
    for score in &scores.rows {
        let (name, content) = (scores.text(score, "stimulus|distorted"), scores.text(score, "content"));
        let fits = |pair: &&_| content.is_empty() || ["", content].contains(&pairs.text(pair, "content"));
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
