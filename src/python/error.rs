//! Turns errors into exceptions.

use std::io;
use std::path::Path;

use pyo3::exceptions::{PyIsADirectoryError, PyOSError, PyValueError};
use pyo3::import_exception;
use pyo3::prelude::*;

use crate::Error;
use crate::parts::ErrorKind;

import_exception!(pointgrade, CloudError);
import_exception!(pointgrade, ModelError);

impl From<Error> for PyErr {
    fn from(error: Error) -> Self {
        let message = error.to_string();
        match (error.file(), error.kind()) {
            (Some(file), _) => CloudError::new_err((message, file.to_owned())),
            (None, ErrorKind::Model) => ModelError::new_err(message),
            (None, _) => PyValueError::new_err(message),
        }
    }
}

pub fn reading_cloud(path: &Path, error: anyhow::Error) -> PyErr {
    let message = format!("{error:#}");
    os_error(path, &error).unwrap_or_else(|| CloudError::new_err((message, path.display().to_string())))
}

pub fn reading_model(path: &Path, error: anyhow::Error) -> PyErr {
    os_error(path, &error).unwrap_or_else(|| ModelError::new_err(format!("{error:#}")))
}

/// What `open` would raise, if the fault is not in the file's contents.
fn os_error(path: &Path, error: &anyhow::Error) -> Option<PyErr> {
    if path.is_dir() {
        return Some(PyIsADirectoryError::new_err(format!("{error:#}")));
    }
    let cause = error.downcast_ref::<io::Error>()?;
    Some(match cause.raw_os_error().filter(|_| cfg!(unix)) {
        Some(number) => {
            let words = cause.to_string().replace(&format!(" (os error {number})"), "");
            PyOSError::new_err((number, words, path.as_os_str().to_owned()))
        }
        None => io::Error::new(cause.kind(), format!("{error:#}")).into(),
    })
}
