//! Errors and panics as JavaScript errors that have a `kind`, and a `file` if one is at fault.

use js_sys::Reflect;
use wasm_bindgen::prelude::*;

use crate::Error;
use crate::cloud::ReadError;

pub fn js_error(kind: &str, message: &str, file: Option<&str>) -> JsValue {
    let error = js_sys::Error::new(message).into();
    set(&error, "kind", kind);
    set(&error, "file", file);
    error
}

pub fn set(object: &JsValue, name: &str, value: impl Into<JsValue>) {
    Reflect::set(object, &name.into(), &value.into()).unwrap_throw();
}

impl From<Error> for JsValue {
    fn from(error: Error) -> Self {
        js_error(error.kind().name(), &error.to_string(), error.file())
    }
}

impl From<ReadError> for JsValue {
    fn from(error: ReadError) -> Self {
        Error::from(error).into()
    }
}

/// A panic would otherwise be a bare trap, like running out of memory.
#[wasm_bindgen(start)]
fn report_panics() {
    std::panic::set_hook(Box::new(|panic| {
        wasm_bindgen::throw_val(js_error("internal", &format!("pointgrade has a bug: it {panic}"), None))
    }));
}
