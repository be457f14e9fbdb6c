//! `pointgrade evaluate`

mod paper;
mod plot;
mod text;

use std::path::{Path, PathBuf};

use crate::features::{Attribute, Feature};
use crate::model::learn::{self, Evaluation, Judged, Learner, Rated};
use anyhow::{Result, ensure};
use clap::ArgGroup;
use serde::Serialize;

use super::output::{Kind, Output};
use super::ratings::{Fits, Learning, Ratings};
use super::{input, terminal};

const EXAMPLES: &str = "\
Examples:
  pointgrade evaluate results.csv --plot scatter.svg
  pointgrade evaluate results.csv --cross-validate --features patch --folds
  pointgrade evaluate results.csv --train-on ICIP20 --features patch
  pointgrade evaluate results.csv table.csv --cross-validate --features default
  pointgrade evaluate results.csv --paper";

/// Measures how well a score agrees with ratings
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
#[command(group = ArgGroup::new("learns").args(["cross_validate", "train_on", "paper"]).multiple(true))]
#[command(group = ArgGroup::new("how").args(["features", "tune", "no_align"]).multiple(true).requires("learns"))]
pub struct Args {
    #[command(flatten)]
    ratings: Ratings,
    /// Judge a trained model: default, patch, local, cells, geometry, or a model file
    #[arg(long, value_name = "NAME|FILE", default_value = "default", conflicts_with = "learns")]
    model: String,
    /// Leave one content out: score each by a model trained on the others
    #[arg(long)]
    cross_validate: bool,
    /// Also leave out the rows that agree with the tested one in this column, such as its kind of damage
    #[arg(long, value_name = "COLUMN", requires = "cross_validate")]
    hold_out: Option<String>,
    /// Train on this study and test on the others, still without the content under test
    #[arg(long, value_name = "STUDY")]
    train_on: Option<String>,
    /// What to train: patch, local, cells, geometry, patterns such as 'patch.forward.*', or the whole default score
    #[arg(long, value_name = "SET", default_value = "default")]
    features: String,
    #[command(flatten)]
    learning: Learning,
    /// Print the paper's five tables, for each study
    #[arg(long, conflicts_with_all = ["train_on", "features", "folds", "plot"])]
    paper: bool,
    /// Also print each content's figures
    #[arg(long)]
    folds: bool,
    /// Print all figures as JSON
    #[arg(long)]
    json: bool,
    /// Draw ratings against predictions
    #[arg(long, value_name = "OUT.svg")]
    plot: Option<PathBuf>,
}

/// One evaluation, as `--json` prints it.
#[derive(Serialize)]
struct Run {
    schema: u32,
    /// The model's or the set's name.
    scorer: String,
    /// Whether models were trained anew without each content.
    cross_validated: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    train_on: Option<String>,
    #[serde(flatten)]
    evaluation: Evaluation,
}

impl Run {
    fn new(scorer: &str, cross_validated: bool, train_on: Option<&str>, judged: &[Judged]) -> Self {
        let (scorer, train_on) = (scorer.to_owned(), train_on.map(String::from));
        Self { schema: 1, scorer, cross_validated, train_on, evaluation: Evaluation::new(judged) }
    }
}

pub fn run(args: Args) -> Result<()> {
    if args.paper {
        return paper::run(&args);
    }
    let inputs = args.ratings.tables.iter().map(PathBuf::as_path).chain([Path::new(&args.model)]);
    let plot = args.plot.as_deref().map(|path| Output::new(path, Kind::Plot, inputs)).transpose()?;
    let learns = args.cross_validate || args.train_on.is_some();
    let rows;
    let judged = if learns {
        let learner = Learner::new(&args.features, args.learning.recipe())?;
        rows = args
            .ratings
            .read(&format!("the set {}", args.features), args.hold_out.as_deref(), |row| learner.covers(row))?;
        if args.features == "default"
            && rows.iter().all(|row| row.features.keys().any(|name| matches!(name, Feature::Patch(..))))
        {
            terminal::note("local learns from these pairs alone; add a table of local features to test it as built in");
        }
        held_out(&learner, &rows.iter().collect::<Vec<_>>(), args.train_on.as_deref())?
    } else {
        let scorer = input::scorer(&args.model)?;
        let usable = |row: &Rated| !scorer.members(&row.features).is_empty();
        rows = args.ratings.read(&format!("the model {}", args.model), None, usable)?;
        let seen = |row: &&Rated| {
            let mut contents =
                scorer.members(&row.features).into_iter().flat_map(|(model, _)| &model.training().contents);
            contents.any(|content| content.eq_ignore_ascii_case(&row.content))
        };
        if let count @ 1.. = rows.iter().filter(seen).count() {
            terminal::note(format_args!(
                "{count} of {} rows name a content that the model was trained on, which flatters the figures; \
                 --cross-validate holds each content out",
                rows.len()
            ));
        }
        let lacks_cells = |row: &&Rated| {
            let has = |wanted: fn(&Feature) -> bool| row.features.keys().any(wanted);
            has(|feature| matches!(feature, Feature::Patch(_, Attribute::Color, _)))
                && !has(|feature| matches!(feature, Feature::Cell(..)))
        };
        if let ("default", count @ 1..) = (scorer.name(), rows.iter().filter(lacks_cells).count()) {
            terminal::note(format_args!(
                "{count} rows lack the features of cells, so that model sits out; run batch again for the whole score"
            ));
        }
        learn::judge(&scorer, &rows.iter().collect::<Vec<_>>())?
    };
    let run = Run::new(if learns { &args.features } else { &args.model }, learns, args.train_on.as_deref(), &judged);
    if let Some(plot) = plot {
        plot.write(plot::scatter(&run, &judged))?;
    }
    terminal::print(if args.json { serde_json::to_string(&run)? } else { text::report(&run, args.folds) })
}

/// Scores every row, or those outside the study `train_on`, by models that never saw its content.
fn held_out<'a>(learner: &Learner, rows: &[&'a Rated], train_on: Option<&str>) -> Result<Vec<Judged<'a>>> {
    let (training, tests) = match train_on {
        None => (rows.to_vec(), rows.to_vec()),
        Some(study) => {
            let (inside, outside): (Vec<_>, Vec<_>) =
                rows.iter().partition(|row| row.study.eq_ignore_ascii_case(study));
            ensure!(!inside.is_empty(), "no usable row has \"{study}\" in the column \"study\"");
            ensure!(!outside.is_empty(), "there is no other study than {study} to test on");
            (inside, outside)
        }
    };
    Ok(learner.cross_validate(&training, &tests, &Fits::new()?)?)
}
