//! The page's study: which file is what.

use serde::Serialize;
use serde_wasm_bindgen::from_value;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::study::{self, Edit, GivenFile, Original, Pair, Place, Question, kinds, sizes};

/// One state of a study. Each change gives a new one, and so the old one is its undo.
#[wasm_bindgen]
#[derive(Default)]
pub struct Study {
    study: study::Study,
    references: Vec<Original>,
    pairs: Vec<Pair>,
}

#[derive(Serialize, Tsify)]
pub struct Overview {
    references: Vec<Original>,
    pairs: Vec<Pair>,
    question: Option<Question>,
    loose_ends: Vec<String>,
    has_typed_values: bool,
}

#[wasm_bindgen]
impl Study {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    /// The study with these files, and the tables that `read_listing` gave. `undefined` if none of them is of use.
    pub fn with_files(
        &self,
        files: Vec<Ts<GivenFile>>,
        listings: Vec<JsValue>,
        place: Ts<Place>,
    ) -> Result<Option<Study>, JsError> {
        let (mut study, has_tables) = (self.study.clone(), !listings.is_empty());
        let listings = listings.into_iter().map(from_value).collect::<Result<_, _>>()?;
        let files = files.iter().map(Ts::to_rust).collect::<Result<_, _>>()?;
        let used = study.add(files, listings, place.to_rust()?);
        Ok((used > 0 || has_tables).then(|| Self::of(study)))
    }

    pub fn with_edit(&self, edit: Ts<Edit>) -> Result<Study, JsError> {
        let mut study = self.study.clone();
        study.edit(edit.to_rust()?);
        Ok(Self::of(study))
    }

    pub fn overview(&self) -> Result<Ts<Overview>, JsError> {
        let overview = Overview {
            references: self.references.clone(),
            pairs: self.pairs.clone(),
            question: self.study.question(),
            loose_ends: self.study.loose_ends(&self.pairs),
            has_typed_values: self.study.has_typed_values(),
        };
        Ok(overview.into_ts()?)
    }
}

impl Study {
    fn of(study: study::Study) -> Self {
        Self { references: study.references(), pairs: study.pairs(), study }
    }
}

/// How many of a file's first bytes [`holds_points`] needs. None, if its name says enough.
#[wasm_bindgen]
pub fn telling_bytes(path: &str) -> usize {
    if kinds::needs_a_look(path) { kinds::START_BYTES } else { 0 }
}

#[wasm_bindgen]
pub fn holds_points(path: &str, start: &[u8]) -> bool {
    kinds::holds_points(path, start)
}

#[wasm_bindgen]
pub fn bits_per_point(bytes: f64, reference_points: f64) -> f64 {
    sizes::bits_per_point(bytes, reference_points)
}

/// The Draco position bits worth trying for a cloud of so many points.
#[wasm_bindgen]
pub fn draco_ladder(points: usize) -> Vec<u8> {
    crate::shrink::ladder(points)
}
