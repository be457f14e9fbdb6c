//! `pointgrade train`

use std::path::PathBuf;

use crate::model::learn::{self, Set};
use anyhow::Result;

use super::output::{Kind, Output};
use super::ratings::{Fits, Learning, Ratings};
use super::terminal;

const EXAMPLES: &str = "\
Examples:
  pointgrade train results.csv --features patch -o model.json
  pointgrade train results.csv --features 'patch.forward.*' --only study=ICIP20 --tune -o model.json
  pointgrade score original.ply decoded.ply --model model.json";

/// Trains a model on rated pairs
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    ratings: Ratings,
    /// patch, local, cells, geometry, or patterns such as 'patch.*.color.*' with commas between them
    #[arg(long, value_name = "SET")]
    features: String,
    #[command(flatten)]
    learning: Learning,
    /// The model file to write
    #[arg(short, long, value_name = "MODEL.json")]
    output: PathBuf,
}

pub fn run(args: Args) -> Result<()> {
    let set = Set::named(&args.features)?;
    let output = Output::new(&args.output, Kind::Model, &args.ratings.tables)?;
    let rows = args.ratings.read(&format!("the set {}", args.features), None, |row| set.covers(row))?;
    let model = learn::train(&rows.iter().collect::<Vec<_>>(), &set, args.learning.recipe(), &Fits::new()?)?;
    output.write(model.to_json())?;

    let training = model.training();
    terminal::say(format_args!(
        "Trained on {} rows of {}. Nine in ten held-out errors are within {:.2}.",
        training.rows,
        terminal::count(training.contents.len(), "content"),
        model.margin()
    ));
    for (study, offset) in training.offsets.iter().filter(|(_, offset)| **offset != 0.0) {
        terminal::note(format_args!("moved the ratings of {study} by {offset:+.2}, onto the studies' common scale"));
    }
    if training.contents.len() == 1 {
        terminal::note("with one content, rows were held out instead: expect larger errors on other contents");
    }
    Ok(())
}
