//! `pointgrade votes`: a viewing test's votes to scores.

mod scores;

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use crate::study::grouped;
use crate::subjective::votes::{self, Rows, Subject, Vote};
use crate::table;
use anyhow::{Result, bail, ensure};

use super::input;
use super::output::{Kind, Output};
use super::terminal::{self, count};
use scores::{join, relocate, tabulate};

const EXAMPLES: &str = "\
Examples:
  pointgrade votes votes/*.csv --root test -o scores.csv
  pointgrade votes by-stimulus.csv --pairs pairs.csv -o scores.csv
  pointgrade batch scores.csv -o results.csv";

/// Turn a viewing test's votes into mean opinion scores, with 95% intervals and ITU-R BT.500 screening
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Tables with a row per vote (subject, distorted, vote), per stimulus or per subject; or the JSON that a test posts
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
    /// What each row of the tables holds [default: what their columns show]
    #[arg(long, value_name = "WHAT")]
    rows: Option<Rows>,
    /// Columns or rows that hold votes, whatever they look like
    #[arg(long, value_name = "NAMES", value_delimiter = ',')]
    count: Vec<String>,
    /// Columns or rows to leave out
    #[arg(long, value_name = "NAMES", value_delimiter = ',')]
    skip: Vec<String>,
    /// Further columns that tell apart stimuli of one name, as `codec` and `point_size` do
    #[arg(long, value_name = "COLUMNS", value_delimiter = ',')]
    conditions: Vec<String>,
}

fn scale(text: &str) -> Result<[f64; 2], &'static str> {
    let ends = text.split_once(':').and_then(|(worst, best)| Some([worst.parse::<f64>().ok()?, best.parse().ok()?]));
    ends.filter(|[worst, best]| (best - worst).is_normal()).ok_or("give two different numbers, such as 0:100")
}

pub fn run(args: Args) -> Result<()> {
    let inputs = || args.votes.iter().chain(&args.pairs);
    let output = Output::new(&args.output, Kind::Scores, inputs())?;
    let home = output.file().and_then(Path::parent);
    let mut votes = one_per_subject(&read(&args, home)?);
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
    let mut reader = votes::Reader::new(votes::Options {
        scale: args.scale,
        rows: args.rows,
        count: args.count.clone(),
        skip: args.skip.clone(),
        conditions: args.conditions.clone(),
    });
    let (mut files, mut located) = (BTreeSet::new(), BTreeMap::new());
    for path in &args.votes {
        let is_new = !path.is_file() || files.insert(path.canonicalize()?);
        ensure!(is_new, "{} is given twice", path.display());
        let folder = args.root.as_deref().unwrap_or(input::folder(path));
        let locate = |cell: &str| -> String {
            located.entry((folder, cell.to_owned())).or_insert_with(|| relocate(cell, folder, home)).clone()
        };
        reader.read(&path.to_string_lossy(), &input::bytes(path, table::MAX_BYTES as u64)?, locate)?;
    }
    let (votes, notes) = reader.finish().map_err(anyhow::Error::msg)?;
    ensure!(!votes.is_empty(), "there are no votes, training trials aside");
    let named = votes.iter().map(|vote| &vote.stimulus).filter(|stimulus| !stimulus.reference.is_empty());
    for ([.., file], same) in grouped(named, |of| [&of.study, &of.reference, &of.name, &of.distorted]) {
        if let Some(other) = same.iter().find(|other| other.content != same[0].content) {
            bail!("the votes give {file} two contents: \"{}\" and \"{}\"", same[0].content, other.content);
        }
    }
    notes.iter().for_each(terminal::note);
    Ok(votes)
}

/// Averages each subject's votes on a stimulus, and says whose they were.
fn one_per_subject(votes: &[Vote]) -> Vec<Vote> {
    const SHOWN: usize = 5;
    let averaged = votes::average_repeats(votes);
    let mut repeats: Vec<&(Vote, usize)> = averaged.iter().filter(|(_, times)| *times > 1).collect();
    repeats.sort_by_key(|(_, times)| Reverse(*times));
    for (Vote { subject, stimulus, .. }, times) in repeats.iter().take(SHOWN) {
        let name = if stimulus.name.is_empty() { &stimulus.distorted } else { &stimulus.name };
        terminal::note(format_args!("{subject} voted {times} times on {name}; their mean counts as one vote"));
    }
    if repeats.len() > SHOWN {
        terminal::note(format_args!("averaged {} in the same way", count(repeats.len() - SHOWN, "more repeat")));
    }
    averaged.into_iter().map(|(vote, _)| vote).collect()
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
