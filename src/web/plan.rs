//! A subjective test's plan, for `<point-grade-test>`.

use wasm_bindgen::prelude::*;

use crate::subjective::plan::{self, Plan};

/// One subject's [`plan::Schedule`], as JSON.
#[wasm_bindgen]
pub fn schedule_test(json: &str, subject: &str) -> Result<String, JsError> {
    Ok(serde_json::to_string(&Plan::read(json)?.schedule(subject))?)
}

/// The longest plan, so that a longer one need not be read.
#[wasm_bindgen]
pub fn max_plan_bytes() -> usize {
    plan::MAX_BYTES
}
