//! Training models on ratings, and judging them on contents that they have not seen. Not in the wasm.

mod agreement;
mod align;
mod evaluation;
mod fit;
mod learner;
mod set;
mod validate;

use std::collections::BTreeMap;

pub use agreement::Agreement;
pub use evaluation::{Evaluation, Figures, Judged, judge};
pub use fit::{MAX_ROWS, Recipe};
pub use learner::Learner;
pub use set::Set;
pub use validate::train;

use crate::features::Features;

/// One rated stimulus.
#[derive(Clone, Debug, Default)]
pub struct Rated {
    /// Ratings of one study share a scale.
    pub study: String,
    /// The heading under which the row is reported: its study, told apart if several tables have that study.
    pub group: String,
    /// The original that it was made from. Rows of one content are held out together, across studies too.
    pub content: String,
    /// Rows of one kind are held out together too. Empty unless that was asked for.
    pub kind: String,
    /// The mean opinion score, from 1 to 5.
    pub mos: f64,
    pub features: Features,
    /// Other metrics to report beside the model, by name.
    pub baselines: BTreeMap<String, f64>,
}

impl Rated {
    /// Whether a model gave the rating, and not people. Such rows have this study.
    pub fn is_model_labelled(&self) -> bool {
        self.study.eq_ignore_ascii_case("model-labelled")
    }
}

/// Hears of the fits, which take nearly all the time.
pub trait Progress: Sync {
    /// That many more are to come.
    fn expect(&self, _fits: usize) {}
    fn one_done(&self) {}
}

impl Progress for () {}

/// Why a model could not be trained or judged.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("no feature matches {0:?}; a set is patch, local, cells, geometry, or a pattern such as 'patch.forward.*'")]
    Set(String),
    #[error("training {set:?} takes at least 3 rated rows with all its features, and there are {rows}")]
    TooFew { set: String, rows: usize },
    #[error("{0} rows are over the limit of {MAX_ROWS} for training")]
    TooMany(usize),
    #[error("leaving one content out takes at least two contents, named in a \"content\" or \"reference\" column")]
    OneContent,
    #[error("training failed: {0}")]
    Solver(#[from] linfa_svm::SvmError),
    #[error(transparent)]
    Model(#[from] super::Error),
}

/// Items by key, in the keys' order.
fn group_by<T, K: Ord>(items: impl IntoIterator<Item = T>, key: impl Fn(&T) -> K) -> BTreeMap<K, Vec<T>> {
    let mut groups = BTreeMap::<K, Vec<T>>::new();
    for item in items {
        groups.entry(key(&item)).or_default().push(item);
    }
    groups
}
