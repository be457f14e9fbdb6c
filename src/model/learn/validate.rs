//! Training one model, and holding contents out to size its interval and to tune it.

use super::fit::{self, Recipe, fit, rounded};
use super::{Error, Progress, Rated, Set, group_by};
use crate::model::Model;

const LEAST_ROWS: usize = 3;
/// The share of ratings that an interval is to hold.
const COVERAGE: f64 = 0.9;
const FOLDS_FOR_MARGIN: usize = 20;
const FOLDS_FOR_TUNING: usize = 3;

/// Trains a model on the rows that suit the set. Its margin comes from the errors on held-out contents.
pub fn train(rows: &[&Rated], set: &Set, recipe: Recipe, progress: &dyn Progress) -> Result<Model, Error> {
    let (rows, set) = prepare(rows, set, recipe, progress)?;
    let errors = held_out_errors(&rows, &set, recipe, FOLDS_FOR_MARGIN, progress)?;
    Ok(Model { margin: rounded(margin(errors), 3), ..fit(&rows, &set, recipe.align)? })
}

/// The rows to train on, and the set with the hyperparameters to use.
pub(super) fn prepare<'a>(
    rows: &[&'a Rated],
    set: &Set,
    recipe: Recipe,
    progress: &dyn Progress,
) -> Result<(Vec<&'a Rated>, Set), Error> {
    let rows: Vec<&Rated> = rows.iter().copied().filter(|row| set.covers(row)).collect();
    if rows.len() < LEAST_ROWS {
        return Err(Error::TooFew { set: set.name.clone(), rows: rows.len() });
    }
    if rows.len() > fit::MAX_ROWS {
        return Err(Error::TooMany(rows.len()));
    }
    let mut best = (f64::INFINITY, set.clone());
    for variant in set.variants().filter(|_| recipe.tune) {
        let errors = held_out_errors(&rows, &variant, recipe, FOLDS_FOR_TUNING, progress)?;
        let loss: f64 = errors.iter().map(|(_, error)| error * error).sum();
        if loss < best.0 {
            best = (loss, variant);
        }
    }
    Ok((rows, best.1))
}

/// Each row's error when its content is held out, in at most so many folds. One content alone is split by rows.
fn held_out_errors<'a>(
    rows: &[&'a Rated],
    set: &Set,
    recipe: Recipe,
    folds: usize,
    progress: &dyn Progress,
) -> Result<Vec<(&'a Rated, f64)>, Error> {
    let mut units: Vec<Vec<&Rated>> = group_by(rows.iter().copied(), |row| &row.content).into_values().collect();
    if units.len() == 1 {
        units = rows.iter().map(|&row| vec![row]).collect();
    }
    let errors = fit::each((0..folds.min(units.len())).collect(), rows.len(), progress, |fold| {
        let side = |held: bool| units.iter().enumerate().filter(move |(index, _)| (index % folds == fold) == held);
        let model = fit(&side(false).flat_map(|(_, unit)| unit).copied().collect::<Vec<_>>(), set, recipe.align)?;
        let error = |&row: &&'a Rated| Ok((row, model.estimate(&row.features)?.score - row.mos));
        side(true).flat_map(|(_, unit)| unit).map(error).collect::<Result<Vec<_>, Error>>()
    });
    Ok(errors?.concat())
}

/// The size that nine in ten new errors will not exceed. With few errors to go by, that is the largest.
/// An interval speaks of people, so a model's labels count only where there are no others.
pub(super) fn margin<'a>(errors: impl IntoIterator<Item = (&'a Rated, f64)>) -> f64 {
    let by_source = group_by(errors, |(row, _)| row.is_model_labelled());
    let mut sizes: Vec<f64> = by_source.values().take(1).flatten().map(|(_, error)| error.abs()).collect();
    sizes.sort_by(f64::total_cmp);
    let rank = (COVERAGE * (sizes.len() + 1) as f64).ceil() as usize;
    sizes.get(rank - 1).or(sizes.last()).copied().unwrap_or(0.0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn margin_is_the_conformal_quantile_of_the_errors_on_peoples_ratings() {
        let (rated, labelled) = (Rated::default(), Rated { study: "Model-labelled".into(), ..Rated::default() });
        assert_eq!(margin((1..=99).map(|size| (&rated, -f64::from(size)))), 90.0);
        assert_eq!(margin([(&rated, 0.5), (&rated, -2.0), (&rated, 1.0), (&labelled, 9.0)]), 2.0);
        assert_eq!(margin([(&labelled, 9.0)]), 9.0);
    }
}
