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

/// The names in a plan that clash. `resolve` turns a file's address into a full one.
#[wasm_bindgen]
pub fn plan_clashes(json: &str, resolve: &js_sys::Function) -> Result<Vec<String>, JsError> {
    let resolve = |address: &str| {
        let full = resolve.call1(&JsValue::NULL, &address.into()).ok().and_then(|full| full.as_string());
        full.unwrap_or_else(|| address.to_owned())
    };
    Ok(Plan::read(json)?.clashes(resolve))
}
