//! The paper's five tables, on whatever studies the user holds.

use std::collections::BTreeSet;

use crate::model::learn::{Figures, Learner, Rated};
use anyhow::Result;

use super::{Args, Run, held_out, text};
use crate::cli::terminal;

const DIRECTIONS: [&str; 3] = ["patch.forward.*", "patch.backward.*", "patch"];
const ATTRIBUTES: [&str; 5] =
    ["patch.*.geometry.*", "patch.*.color.*", "patch.*.curvature.*", "patch.*.roughness.*", "patch"];

pub fn run(args: &Args) -> Result<()> {
    let learner = |set| Learner::new(set, args.learning.recipe());
    let whole = learner("patch")?;
    let rows = args.ratings.read("the set patch", None, |row| whole.covers(row))?;
    let rows: Vec<&Rated> = rows.iter().collect();
    let studies: BTreeSet<&str> = rows.iter().map(|row| row.study.as_str()).collect();

    let (mut within, mut across) = (Vec::new(), Vec::new());
    for study in studies.iter().copied() {
        // As in the paper, each study stands alone.
        let own: Vec<&Rated> = rows.iter().copied().filter(|row| row.study == study).collect();
        if own.iter().all(|row| row.content == own[0].content) && studies.len() > 1 {
            terminal::note(format_args!("{study} has one content, so it is only tested on"));
            continue;
        }
        for set in DIRECTIONS.into_iter().chain(ATTRIBUTES).collect::<BTreeSet<_>>() {
            within.push(Run::new(set, true, None, &held_out(&learner(set)?, &own, None)?));
        }
        if studies.len() > 1 {
            across.push(Run::new("patch", true, Some(study), &held_out(&whole, &rows, Some(study))?));
        }
    }
    if args.json {
        return within.iter().chain(&across).try_for_each(|run| terminal::print(serde_json::to_string(run)?));
    }
    terminal::print(tables(&within, &across))
}

fn tables(within: &[Run], across: &[Run]) -> String {
    let results = |set: &'static str| {
        let runs = within.iter().filter(move |run| run.scorer == set);
        runs.flat_map(|run| &run.evaluation.studies).map(move |(study, figures)| (study.as_str(), set, figures))
    };
    let baselines = results("patch").flat_map(|(study, set, figures)| {
        let baselines = figures.baselines.iter().map(move |(name, figures)| (study, name.as_str(), figures));
        baselines.chain([(study, set, figures)])
    });
    let transfers = across.iter().flat_map(|run| {
        let from = run.train_on.as_deref().unwrap_or_default();
        run.evaluation.studies.iter().map(move |(to, figures)| (from, to.as_str(), figures))
    });
    let tables = [
        table("Table 1: each direction", ["Study", "Features"], DIRECTIONS.into_iter().flat_map(results)),
        table("Table 2: each attribute", ["Study", "Features"], ATTRIBUTES.into_iter().flat_map(results)),
        table("Tables 3 and 4: baselines", ["Study", "Method"], baselines),
        table("Table 5: one study to another", ["Trained on", "Tested on"], transfers),
    ];
    tables.concat() + "Each figure is a mean over contents, and no model saw the content that it scored."
}

fn table<'a>(title: &str, heads: [&str; 2], lines: impl Iterator<Item = (&'a str, &'a str, &'a Figures)>) -> String {
    let line = |(study, name, figures): (&str, &str, &Figures)| {
        let means = [figures.fold_mean_plcc, figures.fold_mean_srocc, figures.fold_mean_plcc_logistic];
        [study, name].map(String::from).into_iter().chain(means.map(text::number)).collect()
    };
    let mut rows: Vec<Vec<String>> = lines.map(line).collect();
    if rows.is_empty() {
        return String::new();
    }
    rows.sort_by(|a, b| a[0].cmp(&b[0]));
    rows.insert(0, heads.into_iter().chain(["PLCC", "SROCC", "logistic PLCC"]).map(String::from).collect());
    format!("{title}\n{}\n", terminal::columns(&rows, 2))
}
