//! An evaluation as a table to read.

use crate::model::learn::{Agreement, Figures};

use super::Run;
use crate::cli::terminal;

const HEADER: [&str; 9] = ["", "n", "PLCC", "SROCC", "RMSE", "logistic PLCC", "mean PLCC", "mean SROCC", "in interval"];
const KEY: &str = "PLCC, SROCC and RMSE are raw and pooled; the means are over contents.";

pub fn report(run: &Run, folds: bool) -> String {
    let mut rows = vec![HEADER.map(String::from).to_vec()];
    for (study, figures) in &run.evaluation.studies {
        rows.push(row(study.clone(), figures));
        let folds = figures.folds.iter().filter(|_| folds);
        rows.extend(folds.map(|(content, agreement)| cells(format!("  content {content}"), agreement)));
        rows.extend(figures.baselines.iter().map(|(name, figures)| row(format!("  baseline {name}"), figures)));
    }
    if run.evaluation.studies.len() > 1 {
        rows.push(row("All studies".into(), &run.evaluation.pooled));
    }
    format!("{}\n\n{}\n{KEY}", title(run), terminal::columns(&rows, 1))
}

pub fn title(run: &Run) -> String {
    terminal::plain(match &run.train_on {
        Some(study) => format!("{}, trained on {study}", run.scorer),
        None if run.cross_validated => format!("{}, leaving one content out", run.scorer),
        None => format!("{}, as trained", run.scorer),
    })
}

fn row(name: String, figures: &Figures) -> Vec<String> {
    let coverage = figures.coverage.map_or(String::new(), |share| format!("{:.1}%", 100.0 * share));
    let means = [figures.fold_mean_plcc, figures.fold_mean_srocc].map(number);
    cells(name, &figures.pooled).into_iter().chain(means).chain([coverage]).collect()
}

fn cells(name: String, agreement: &Agreement) -> Vec<String> {
    let numbers = [agreement.plcc, agreement.srocc, agreement.rmse, agreement.plcc_logistic].map(number);
    [name, agreement.n.to_string()].into_iter().chain(numbers).collect()
}

pub fn number(value: Option<f64>) -> String {
    value.map_or("-".into(), |value| format!("{value:.3}"))
}
