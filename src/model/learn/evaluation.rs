//! The figures of an evaluation: for each study, for each of its contents, and for the baselines.

use std::collections::{BTreeMap, BTreeSet};

use serde::Serialize;

use super::agreement::mean;
use super::{Agreement, Error, Rated, group_by};
use crate::model::{Prediction, Scorer};

/// A rated row beside its prediction.
pub struct Judged<'a> {
    pub row: &'a Rated,
    pub prediction: Prediction,
}

/// Scores rows with a scorer that is already trained.
pub fn judge<'a>(scorer: &Scorer, rows: &[&'a Rated]) -> Result<Vec<Judged<'a>>, Error> {
    rows.iter().map(|&row| Ok(Judged { row, prediction: scorer.predict(&row.features)? })).collect()
}

#[derive(Clone, Debug, Serialize)]
pub struct Evaluation {
    pub studies: BTreeMap<String, Figures>,
    /// All rows as one study.
    pub pooled: Figures,
}

/// How one predictor did on one study.
#[derive(Clone, Debug, Serialize)]
pub struct Figures {
    /// Over all the study's rows at once.
    #[serde(flatten)]
    pub pooled: Agreement,
    /// Means over the contents, as the paper reports them.
    pub fold_mean_plcc: Option<f64>,
    pub fold_mean_srocc: Option<f64>,
    pub fold_mean_plcc_logistic: Option<f64>,
    /// The share of ratings inside their interval.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub coverage: Option<f64>,
    /// By content.
    pub folds: BTreeMap<String, Agreement>,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub baselines: BTreeMap<String, Figures>,
}

impl Evaluation {
    pub fn new(judged: &[Judged]) -> Self {
        let studies = group_by(judged, |one| one.row.group.clone());
        let with_baselines = |rows: &[&Judged]| Figures { baselines: baselines(rows), ..Figures::of_scores(rows) };
        Self {
            studies: studies.into_iter().map(|(study, rows)| (study, with_baselines(&rows))).collect(),
            pooled: Figures::of_scores(&judged.iter().collect::<Vec<_>>()),
        }
    }
}

impl Figures {
    fn new(values: Vec<(&Rated, f64)>) -> Self {
        let agreement = |values: &[(&Rated, f64)]| {
            let (predicted, rated): (Vec<f64>, Vec<f64>) = values.iter().map(|&(row, value)| (value, row.mos)).unzip();
            Agreement::new(&predicted, &rated)
        };
        let contents = group_by(values.iter().copied(), |(row, _)| row.content.clone());
        let folds: BTreeMap<_, _> = contents.into_iter().map(|(content, rows)| (content, agreement(&rows))).collect();
        Self {
            pooled: agreement(&values),
            fold_mean_plcc: mean(folds.values().filter_map(|fold| fold.plcc)),
            fold_mean_srocc: mean(folds.values().filter_map(|fold| fold.srocc)),
            fold_mean_plcc_logistic: mean(folds.values().filter_map(|fold| fold.plcc_logistic)),
            coverage: None,
            folds,
            baselines: BTreeMap::new(),
        }
    }

    fn of_scores(judged: &[&Judged]) -> Self {
        let covered = |one: &&Judged| (one.prediction.interval[0]..=one.prediction.interval[1]).contains(&one.row.mos);
        let coverage = mean(judged.iter().map(covered).map(f64::from));
        Self { coverage, ..Self::new(judged.iter().map(|one| (one.row, one.prediction.score)).collect()) }
    }
}

/// Each baseline, on the rows that have it. An error falls as quality rises, so its sign is turned.
fn baselines(judged: &[&Judged]) -> BTreeMap<String, Figures> {
    let names: BTreeSet<&String> = judged.iter().flat_map(|one| one.row.baselines.keys()).collect();
    let figures = |name: &String| {
        let sign = if name.ends_with("psnr") { 1.0 } else { -1.0 };
        let values = judged.iter().filter_map(|one| Some((one.row, sign * one.row.baselines.get(name)?)));
        let mut figures = Figures::new(values.collect());
        // A metric is not on the ratings' scale.
        figures.folds.values_mut().chain([&mut figures.pooled]).for_each(|agreement| agreement.rmse = None);
        (name.clone(), figures)
    };
    names.into_iter().map(figures).collect()
}
