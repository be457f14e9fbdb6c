//! Holding contents out: to measure a scorer, to size its interval and to tune it.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::fit::{Recipe, fit, rounded};
use super::{Error, Judged, Rated, Set, group_by};
use crate::model::Model;
use crate::model::scorer::{self, Scorer};
use crate::parallel;

const LEAST_ROWS: usize = 3;
/// The share of ratings that an interval is to hold.
const COVERAGE: f64 = 0.9;

/// Trains a model on the rows that suit the set. Its margin comes from the errors on held-out contents.
pub fn train(rows: &[&Rated], set: &Set, recipe: Recipe) -> Result<Model, Error> {
    let (rows, set) = prepare(rows, set, recipe)?;
    let margin = margin(held_out_errors(&rows, &set, recipe, 20)?);
    Ok(Model { margin: rounded(margin, 3), ..fit(&rows, &set, recipe.align)? })
}

/// The rows to train on, and the set with the hyperparameters to use.
fn prepare<'a>(rows: &[&'a Rated], set: &Set, recipe: Recipe) -> Result<(Vec<&'a Rated>, Set), Error> {
    let rows: Vec<&Rated> = rows.iter().copied().filter(|row| set.covers(row)).collect();
    if rows.len() < LEAST_ROWS {
        return Err(Error::TooFew { set: set.name.clone(), rows: rows.len() });
    }
    if !recipe.tune {
        return Ok((rows, set.clone()));
    }
    let trials = parallel::map(set.variants(), |variant| {
        let loss: f64 = held_out_errors(&rows, &variant, recipe, 3)?.iter().map(|error| error * error).sum();
        Ok((loss, variant))
    });
    let best = trials.into_iter().collect::<Result<Vec<_>, Error>>()?.into_iter().min_by(|a, b| a.0.total_cmp(&b.0));
    Ok((rows, best.map_or_else(|| set.clone(), |(_, variant)| variant)))
}

/// Each row's error when its content is held out, in at most so many folds. One content alone is split by rows.
fn held_out_errors(rows: &[&Rated], set: &Set, recipe: Recipe, folds: usize) -> Result<Vec<f64>, Error> {
    let mut units: Vec<Vec<&Rated>> = group_by(rows.iter().copied(), |row| &row.content).into_values().collect();
    if units.len() == 1 {
        units = rows.iter().map(|&row| vec![row]).collect();
    }
    let errors = parallel::map(0..folds.min(units.len()), |fold| {
        let side = |held: bool| units.iter().enumerate().filter(move |(index, _)| (index % folds == fold) == held);
        let model = fit(&side(false).flat_map(|(_, unit)| unit).copied().collect::<Vec<_>>(), set, recipe.align)?;
        side(true).flat_map(|(_, unit)| unit).map(|row| Ok(model.estimate(&row.features)?.score - row.mos)).collect()
    });
    Ok(errors.into_iter().collect::<Result<Vec<Vec<f64>>, Error>>()?.concat())
}

/// The size that nine in ten new errors will not exceed. With few errors to go by, that is the largest.
fn margin(errors: impl IntoIterator<Item = f64>) -> f64 {
    let mut sizes: Vec<f64> = errors.into_iter().map(f64::abs).collect();
    sizes.sort_by(f64::total_cmp);
    let rank = (COVERAGE * (sizes.len() + 1) as f64).ceil() as usize;
    sizes.get(rank - 1).or(sizes.last()).copied().unwrap_or(0.0)
}

/// What is trained anew in each fold: one model, or all that make the default score.
#[derive(Clone, Debug)]
pub struct Learner {
    sets: Vec<Set>,
    recipe: Recipe,
}

impl Learner {
    /// `name` is a set's, or `default`.
    pub fn new(name: &str, recipe: Recipe) -> Result<Self, Error> {
        let names = if name == scorer::DEFAULT { &["patch", "local", "geometry"][..] } else { &[name] };
        Ok(Self { sets: names.iter().map(|name| Set::named(name)).collect::<Result<_, _>>()?, recipe })
    }

    /// Whether the row has the features to be scored.
    pub fn covers(&self, row: &Rated) -> bool {
        self.sets.iter().any(|set| set.covers(row))
    }

    /// Scores each of `tests` by models that were tuned, aligned and fitted on `training` without its content.
    /// `on_fold` is called, with the number of folds, as each ends.
    pub fn cross_validate<'a>(
        &self,
        training: &[&Rated],
        tests: &[&'a Rated],
        on_fold: impl Fn(usize) + Sync,
    ) -> Result<Vec<Judged<'a>>, Error> {
        let seen: BTreeSet<&String> = training.iter().map(|row| &row.content).collect();
        // Contents that training never had can share one fold.
        let folds = group_by(tests.iter().copied(), |row| seen.get(&row.content).copied());
        if seen.len() == 1 && folds.keys().any(Option::is_some) {
            return Err(Error::OneContent);
        }
        let models = parallel::map(&folds, |(&held, tests)| {
            let rest: Vec<&Rated> = training.iter().copied().filter(|row| Some(&row.content) != held).collect();
            let models = self.models(&rest, tests);
            on_fold(folds.len());
            models
        });
        let models = models.into_iter().collect::<Result<Vec<_>, _>>()?;

        let mut errors = Vec::new();
        for (models, tests) in models.iter().zip(folds.values()) {
            for (model, row) in models.iter().flat_map(|model| tests.iter().map(move |row| (model, row))) {
                let counts = self.sets.iter().any(|set| set.name == model.name && set.covers(row));
                if counts || self.sets.len() == 1 {
                    errors.push((model.name.clone(), &row.content, model.estimate(&row.features)?.score - row.mos));
                }
            }
        }
        let mut judged = Vec::new();
        for (models, tests) in models.into_iter().zip(folds.values()) {
            for (content, rows) in group_by(tests.iter().copied(), |row| &row.content) {
                // A content's interval comes from the errors on the others.
                let with_margin = |model: &Model| {
                    let others = errors.iter().filter(|(name, other, _)| *name == model.name && *other != content);
                    Arc::new(Model { margin: margin(others.map(|error| error.2)), ..model.clone() })
                };
                let scorer = Scorer { models: models.iter().map(with_margin).collect(), blend: self.sets.len() > 1 };
                judged.extend(super::judge(&scorer, &rows)?);
            }
        }
        Ok(judged)
    }

    /// The models that `tests` call for.
    fn models(&self, training: &[&Rated], tests: &[&Rated]) -> Result<Vec<Model>, Error> {
        let serves = |set: &Set, row: &Rated| {
            set.covers(row) && (self.sets.len() == 1 || scorer::blends(&set.name, &row.features))
        };
        let needed = self.sets.iter().filter(|set| tests.iter().any(|row| serves(set, row)));
        let model = |set: &Set| {
            // The built-in local model learns from the published table alone, whose rows have no other features.
            let bare: Vec<&Rated> = training.iter().copied().filter(|row| !self.sets[0].covers(row)).collect();
            let apart = self.sets.len() > 1 && set.name == "local" && bare.iter().any(|row| set.covers(row));
            let (rows, set) = prepare(if apart { &bare } else { training }, set, self.recipe)?;
            fit(&rows, &set, self.recipe.align)
        };
        needed.map(model).collect()
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn margin_is_the_conformal_quantile() {
        assert_eq!(super::margin((1..=99).map(|size| -f64::from(size))), 90.0);
        assert_eq!(super::margin([0.5, -2.0, 1.0]), 2.0);
    }
}
