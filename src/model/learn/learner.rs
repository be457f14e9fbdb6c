//! Measures a score on rows that none of its models saw.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::fit::{self, Recipe, fit};
use super::validate::{margin, prepare};
use super::{Error, Judged, Progress, Rated, Set, group_by};
use crate::features::Feature;
use crate::model::Model;
use crate::model::blend::BLEND;
use crate::model::scorer::{self, Models, Scorer};

/// What is trained anew in each fold: one model, or all that make the default score.
#[derive(Clone, Debug)]
pub struct Learner {
    members: Vec<Member>,
    recipe: Recipe,
}

#[derive(Clone, Debug)]
struct Member {
    set: Set,
    never_learns_from: Vec<String>,
}

impl Member {
    fn learns_from(&self, row: &Rated) -> bool {
        self.set.covers(row) && !self.never_learns_from.iter().any(|study| study.eq_ignore_ascii_case(&row.study))
    }
}

/// Rows that are held out together, and the models that never saw their like.
struct Fold<'a> {
    tests: Vec<&'a Rated>,
    models: Vec<Model>,
}

impl Learner {
    /// `name` is a set's, or `default`.
    pub fn new(name: &str, recipe: Recipe) -> Result<Self, Error> {
        let member =
            |name: &str, never: &[String]| Ok(Member { set: Set::named(name)?, never_learns_from: never.into() });
        let members = if name == scorer::DEFAULT {
            let all = BLEND.with_color.iter().chain(&BLEND.without_color);
            all.map(|one| member(&one.model, &one.never_learns_from)).collect::<Result<_, Error>>()?
        } else {
            vec![member(name, &[])?]
        };
        Ok(Self { members, recipe })
    }

    fn blends(&self) -> bool {
        self.members.len() > 1
    }

    /// Whether the row has the features to be scored.
    pub fn covers(&self, row: &Rated) -> bool {
        self.members.iter().any(|member| member.set.covers(row))
    }

    /// Scores each of `tests` by models that were tuned, aligned and fitted on `training` without its content, and
    /// without its kind if it has one.
    pub fn cross_validate<'a>(
        &self,
        training: &[&Rated],
        tests: &[&'a Rated],
        progress: &dyn Progress,
    ) -> Result<Vec<Judged<'a>>, Error> {
        let seen: BTreeSet<&String> = training.iter().map(|row| &row.content).collect();
        if seen.len() == 1 && tests.iter().any(|row| seen.contains(&row.content)) {
            return Err(Error::OneContent);
        }
        let groups = group_by(tests.iter().copied(), |row| (&row.content, &row.kind));
        let mut folds: Vec<Fold> = groups.into_values().map(|tests| Fold { tests, models: Vec::new() }).collect();
        let mut errors = Vec::new();
        for member in &self.members {
            self.train_in_folds(member, training, &mut folds, progress)?;
            for Fold { tests, models } in &folds {
                let Some(model) = models.last().filter(|model| model.name == member.set.name) else { continue };
                for &row in tests.iter().filter(|row| member.learns_from(row)) {
                    errors.push((&member.set.name, row, model.estimate(&row.features)?.score - row.mos));
                }
            }
        }

        let mut judged = Vec::new();
        for Fold { tests, models } in folds {
            // A content's interval comes from the errors on the others.
            let with_margin = |model: Model| {
                let others =
                    errors.iter().filter(|(name, row, _)| **name == model.name && row.content != tests[0].content);
                Arc::new(Model { margin: margin(others.map(|&(_, row, error)| (row, error))), ..model })
            };
            let mut models: Vec<_> = models.into_iter().map(with_margin).collect();
            let scorer =
                Scorer(if self.blends() { Models::Retrained(models) } else { Models::Alone(models.remove(0)) });
            judged.extend(super::judge(&scorer, &tests)?);
        }
        Ok(judged)
    }

    /// Adds the member's model to each fold that calls for it. Folds that leave the same rows to learn from share a fit.
    fn train_in_folds(
        &self,
        member: &Member,
        training: &[&Rated],
        folds: &mut [Fold],
        progress: &dyn Progress,
    ) -> Result<(), Error> {
        let rows = self.rows_for(member, training);
        let left_by = |held: &Rated| -> Vec<usize> {
            let differs = |row: &Rated| row.content != held.content && (held.kind.is_empty() || row.kind != held.kind);
            (0..rows.len()).filter(|&index| differs(rows[index])).collect()
        };
        let needy = folds.iter_mut().filter(|fold| fold.tests.iter().any(|row| self.calls_for(member, row)));
        let shares = group_by(needy, |fold| left_by(fold.tests[0]));
        fit::each(shares.into_iter().collect(), rows.len(), progress, |(left, folds)| {
            let left: Vec<&Rated> = left.into_iter().map(|index| rows[index]).collect();
            let (left, set) = prepare(&left, &member.set, self.recipe, &())?;
            let model = fit(&left, &set, self.recipe.align)?;
            folds.into_iter().for_each(|fold| fold.models.push(model.clone()));
            Ok(())
        })?;
        Ok(())
    }

    fn calls_for(&self, member: &Member, row: &Rated) -> bool {
        let name = &member.set.name;
        let speaks = *name == BLEND.color_judge || BLEND.members(&row.features).iter().any(|one| one.model == *name);
        member.set.covers(row) && (speaks || !self.blends())
    }

    /// The built-in `local` learns from the published table alone, whose rows have no patch features.
    fn rows_for<'a>(&self, member: &Member, training: &[&'a Rated]) -> Vec<&'a Rated> {
        let rows: Vec<&Rated> = training.iter().copied().filter(|row| member.learns_from(row)).collect();
        let is_bare = |row: &&Rated| !row.features.keys().any(|feature| matches!(feature, Feature::Patch(..)));
        let bare: Vec<&Rated> = rows.iter().copied().filter(is_bare).collect();
        if self.blends() && !bare.is_empty() { bare } else { rows }
    }
}
