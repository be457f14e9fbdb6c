//! Clouds from paths and arrays, and their attributes back as arrays.

use std::path::PathBuf;

use bytemuck::{Pod, cast_slice};
use numpy::{Element, IntoPyArray, PyArray1, PyReadonlyArray1};
use pyo3::prelude::*;

use super::{error, threads};
use crate::cli::input;
use crate::cloud::{self, Builder, Colors, Positions};

/// Whatever can stand for a cloud.
#[derive(FromPyObject)]
pub enum Source<'py> {
    Cloud(Bound<'py, Cloud>),
    Path(PathBuf),
    Arrays(Arrays<'py>),
}

/// Flat, contiguous arrays, whose shapes the Python half has checked.
#[derive(FromPyObject)]
pub struct Arrays<'py> {
    name: String,
    positions: PositionArray<'py>,
    colors: Option<ColorArray<'py>>,
    whole_colors: bool,
    normals: Option<PyReadonlyArray1<'py, f32>>,
    reflectance: Option<PyReadonlyArray1<'py, f32>>,
}

#[derive(FromPyObject)]
enum PositionArray<'py> {
    Single(PyReadonlyArray1<'py, f32>),
    Double(PyReadonlyArray1<'py, f64>),
}

#[derive(FromPyObject)]
enum ColorArray<'py> {
    Bytes(PyReadonlyArray1<'py, u8>),
    Numbers(PyReadonlyArray1<'py, f32>),
}

/// Work that borrows from Python's objects, but needs no lock.
pub type Deferred<'a, T> = Box<dyn FnOnce() -> T + Send + 'a>;

fn triples<'a, T: Element + Pod>(array: &'a PyReadonlyArray1<T>) -> PyResult<&'a [[T; 3]]> {
    Ok(array.as_slice()?.as_chunks().0)
}

impl Source<'_> {
    pub fn loader(&self) -> PyResult<Deferred<'_, PyResult<cloud::Cloud>>> {
        Ok(match self {
            Self::Cloud(cloud) => {
                let cloud = &cloud.get().0;
                Box::new(|| Ok(cloud.clone()))
            }
            Self::Path(path) => Box::new(|| input::cloud(path).map_err(|cause| error::reading_cloud(path, cause))),
            Self::Arrays(arrays) => arrays.loader()?,
        })
    }
}

impl Arrays<'_> {
    fn loader(&self) -> PyResult<Deferred<'_, PyResult<cloud::Cloud>>> {
        let positions: Deferred<Positions> = match &self.positions {
            PositionArray::Single(array) => {
                let rows = triples(array)?;
                Box::new(|| rows.to_vec().into())
            }
            PositionArray::Double(array) => {
                let rows = triples(array)?;
                Box::new(|| rows.iter().copied().collect())
            }
        };
        let colors = match &self.colors {
            Some(ColorArray::Bytes(array)) => Some(Colors::Bytes(triples(array)?.to_vec())),
            Some(ColorArray::Numbers(array)) if self.whole_colors => Some(Colors::Integers(triples(array)?.to_vec())),
            Some(ColorArray::Numbers(array)) => Some(Colors::Floats(triples(array)?.to_vec())),
            None => None,
        };
        let normals = self.normals.as_ref().map(triples).transpose()?.map(<[_]>::to_vec);
        let reflectance = self.reflectance.as_ref().map(|array| array.as_slice()).transpose()?.map(<[_]>::to_vec);
        let name = &self.name;
        Ok(Box::new(move || {
            let builder = Builder { positions: positions(), colors, normals, reflectance, ..Builder::default() };
            Ok(builder.finish(name).map_err(crate::Error::from)?)
        }))
    }
}

/// Lays a value per finite point out as a value per row of the input, with `gap` in the rows that were dropped.
pub fn by_input_row<T: Copy>(values: impl IntoIterator<Item = T>, dropped_rows: &[u32], gap: T) -> Vec<T> {
    let (mut values, mut rows) = (values.into_iter(), Vec::new());
    for &dropped in dropped_rows {
        rows.extend(values.by_ref().take(dropped as usize - rows.len()));
        rows.push(gap);
    }
    rows.extend(values);
    rows
}

#[pyclass(frozen, module = "pointgrade._core")]
pub struct Cloud(cloud::Cloud);

type Array<'py, T> = Bound<'py, PyArray1<T>>;

impl Cloud {
    fn flat<'py, T: Pod, E: Element + Pod>(
        &self,
        py: Python<'py>,
        values: impl IntoIterator<Item = T>,
        gap: T,
    ) -> Array<'py, E> {
        cast_slice(&by_input_row(values, self.0.dropped_rows(), gap)).to_vec().into_pyarray(py)
    }
}

#[pymethods]
impl Cloud {
    #[new]
    fn new(py: Python, source: Source) -> PyResult<Self> {
        threads::run(py, source.loader()?).map(Self)
    }

    fn state<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        Ok(pythonize::pythonize(py, &self.0)?)
    }

    #[staticmethod]
    fn from_state(state: &Bound<PyAny>) -> PyResult<Self> {
        Ok(Self(pythonize::depythonize(state)?))
    }

    fn name(&self) -> &str {
        &self.0.name
    }

    fn notes(&self) -> Vec<String> {
        self.0.notes.clone()
    }

    fn rows(&self) -> usize {
        self.0.positions.len() + self.0.dropped_rows().len()
    }

    /// The names of the attributes that it has.
    fn attributes(&self) -> Vec<&'static str> {
        let cloud::Cloud { colors, normals, reflectance, .. } = &self.0;
        let all =
            [("colors", colors.is_some()), ("normals", normals.is_some()), ("reflectance", reflectance.is_some())];
        all.into_iter().filter_map(|(name, present)| present.then_some(name)).collect()
    }

    fn positions<'py>(&self, py: Python<'py>) -> Array<'py, f64> {
        self.flat(py, self.0.coordinates(), [f64::NAN; 3])
    }

    fn colors<'py>(&self, py: Python<'py>) -> Option<Array<'py, u8>> {
        Some(self.flat(py, self.0.colors.as_ref()?.iter().copied(), [0; 3]))
    }

    fn normals<'py>(&self, py: Python<'py>) -> Option<Array<'py, f32>> {
        Some(self.flat(py, self.0.normals.as_ref()?.iter().copied(), [f32::NAN; 3]))
    }

    fn reflectance<'py>(&self, py: Python<'py>) -> Option<Array<'py, f32>> {
        Some(self.flat(py, self.0.reflectance.as_ref()?.iter().copied(), f32::NAN))
    }
}
