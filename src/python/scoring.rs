//! Scores, metrics and maps, as dictionaries and arrays.

use std::collections::BTreeMap;
use std::path::Path;

use numpy::IntoPyArray;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::PyDict;
use pythonize::pythonize;

use super::cloud::{Deferred, Source, by_input_row};
use super::{error, threads};
use crate::cli::input;
use crate::parts::Ignore;
use crate::report::{self, Comparison, Direction, Maps, PointMaps, Prepared, Region};
use crate::{Cloud, Map, Options, Report, parallel};

/// How many of the worst regions come with maps.
const REGIONS: usize = 5;

/// A reference, and what acts on it before it is prepared.
#[derive(FromPyObject)]
pub struct Original<'py> {
    cloud: Source<'py>,
    normals: Option<Source<'py>>,
    color_bits: Option<u8>,
}

impl Original<'_> {
    fn loader(&self) -> PyResult<Deferred<'_, PyResult<Cloud>>> {
        let (cloud, color_bits) = (self.cloud.loader()?, self.color_bits);
        let normals = self.normals.as_ref().map(Source::loader).transpose()?;
        Ok(Box::new(move || {
            let mut cloud = cloud()?;
            if let Some(bits) = color_bits {
                cloud.set_color_bits(bits);
            }
            if let Some(normals) = normals {
                cloud.take_normals(&normals()?)?;
            }
            Ok(cloud)
        }))
    }
}

/// The other options.
#[derive(FromPyObject)]
pub struct Request {
    model: String,
    peak: Option<f64>,
    threshold: Option<f64>,
    ignore: Vec<String>,
    align: bool,
    screen: Option<f64>,
    maps: bool,
    point_maps: bool,
}

impl Request {
    fn options(&self) -> PyResult<Options> {
        let ignored = |name: &String| {
            let choices = Ignore::ALL.map(Ignore::name).join(", ");
            Ignore::named(name).ok_or_else(|| PyValueError::new_err(format!("ignore takes {choices}, not {name:?}")))
        };
        let ignore = self.ignore.iter().map(ignored).collect::<PyResult<_>>()?;
        let scorer = input::scorer(&self.model).map_err(|cause| error::reading_model(Path::new(&self.model), cause))?;
        let Self { peak, threshold, align, screen, .. } = *self;
        let options = Options { scorer, peak, threshold, ignore, align, screen };
        options.check()?;
        Ok(options)
    }
}

#[pyfunction]
pub fn metrics<'py>(
    py: Python<'py>,
    reference: Original,
    distorted: Source,
    peak: Option<f64>,
    threshold: Option<f64>,
    align: bool,
) -> PyResult<Bound<'py, PyAny>> {
    let (reference, distorted) = (reference.loader()?, distorted.loader()?);
    let metrics = threads::run(py, || {
        let (reference, distorted) = parallel::join(reference, distorted);
        Ok(crate::metrics(reference?, distorted?, &Options { peak, threshold, align, ..Options::default() })?)
    })?;
    Ok(pythonize(py, &metrics)?)
}

/// Reads and prepares the two clouds side by side.
#[pyfunction]
pub fn score<'py>(
    py: Python<'py>,
    reference: Original,
    distorted: Source,
    request: Request,
) -> PyResult<Bound<'py, PyAny>> {
    let (reference, distorted, options) = (reference.loader()?, distorted.loader()?, request.options()?);
    let outcome = threads::run(py, || {
        let (reference, distorted) = parallel::join(reference, distorted);
        let (reference, mut distorted) = (reference?, distorted?);
        distorted.adopt(&reference.convention());
        let dropped = [reference.dropped_rows().to_vec(), distorted.dropped_rows().to_vec()];
        let (reference, distorted) = parallel::join(|| report::Reference::new(reference), || Prepared::new(distorted));
        Ok(Outcome::new(reference?.compare_prepared(distorted?, &options)?, &dropped, &request))
    })?;
    outcome.into_dict(py)
}

#[pyclass(frozen, module = "pointgrade._core")]
pub struct Reference {
    prepared: report::Reference,
    dropped_rows: Vec<u32>,
}

#[pymethods]
impl Reference {
    #[new]
    fn new(py: Python, original: Original) -> PyResult<Self> {
        let load = original.loader()?;
        threads::run(py, || {
            let cloud = load()?;
            Ok(Self { dropped_rows: cloud.dropped_rows().to_vec(), prepared: report::Reference::new(cloud)? })
        })
    }

    fn score<'py>(&self, py: Python<'py>, distorted: Source, request: Request) -> PyResult<Bound<'py, PyAny>> {
        let (load, options) = (distorted.loader()?, request.options()?);
        let outcome = threads::run(py, || {
            let distorted = load()?;
            let dropped = [self.dropped_rows.clone(), distorted.dropped_rows().to_vec()];
            Ok(Outcome::new(self.prepared.compare(distorted, &options)?, &dropped, &request))
        })?;
        outcome.into_dict(py)
    }
}

/// What Python keeps of a comparison. The clouds are let go, so that a list of results stays small.
struct Outcome {
    report: Report,
    /// Forward, then backward.
    maps: Option<[Columns; 2]>,
    point_maps: Option<[Columns; 2]>,
    regions: Option<Vec<Region>>,
}

/// A value for each row of one input.
struct Columns {
    values: BTreeMap<Map, Vec<f32>>,
    /// A row of the other input, or −1.
    nearest: Option<Vec<i64>>,
}

impl Outcome {
    /// `dropped` holds the rows that the reference and the distorted cloud left out.
    fn new(comparison: Comparison, dropped: &[Vec<u32>; 2], request: &Request) -> Self {
        let by_row = |direction: Direction, mut values: BTreeMap<Map, Vec<f32>>| {
            values.insert(Map::Quality, comparison.quality(direction));
            let with_gaps = |values| by_input_row(values, &dropped[direction as usize], f32::NAN);
            values.into_iter().map(|(map, values)| (map, with_gaps(values))).collect()
        };
        let of_patches = |direction| {
            let Maps { patch, values } = comparison.maps(direction);
            let spread = |by_patch: Vec<f32>| patch.iter().map(|&patch| by_patch[patch as usize]).collect();
            let values = values.into_iter().map(|(map, by_patch)| (map, spread(by_patch))).collect();
            Columns { values: by_row(direction, values), nearest: None }
        };
        let of_points = |direction| {
            let PointMaps { nearest, values } = comparison.point_maps(direction);
            let (own, other) = (&dropped[direction as usize], &dropped[1 - direction as usize]);
            // How many finite points come before each dropped row.
            let before: Vec<u32> = other.iter().zip(0..).map(|(row, earlier)| row - earlier).collect();
            let input_row = |point: u32| i64::from(point) + before.partition_point(|&count| count <= point) as i64;
            let nearest = by_input_row(nearest.into_iter().map(input_row), own, -1);
            Columns { values: by_row(direction, values), nearest: Some(nearest) }
        };
        Self {
            maps: request.maps.then(|| Direction::ALL.map(of_patches)),
            point_maps: request.point_maps.then(|| Direction::ALL.map(of_points)),
            regions: (request.maps || request.point_maps).then(|| comparison.regions(REGIONS)),
            report: comparison.report,
        }
    }

    fn into_dict(self, py: Python<'_>) -> PyResult<Bound<'_, PyAny>> {
        let both_ways = |columns: [Columns; 2]| {
            let ways = PyDict::new(py);
            for (direction, Columns { values, nearest }) in Direction::ALL.into_iter().zip(columns) {
                let maps = PyDict::new(py);
                values.into_iter().try_for_each(|(map, values)| maps.set_item(map.name(), values.into_pyarray(py)))?;
                nearest.into_iter().try_for_each(|nearest| maps.set_item("nearest", nearest.into_pyarray(py)))?;
                ways.set_item(direction.name(), maps)?;
            }
            PyResult::Ok(ways)
        };
        let fields = PyDict::new(py);
        fields.set_item("report", pythonize(py, &self.report)?)?;
        fields.set_item("maps", self.maps.map(both_ways).transpose()?)?;
        fields.set_item("point_maps", self.point_maps.map(both_ways).transpose()?)?;
        fields.set_item("regions", pythonize(py, &self.regions)?)?;
        Ok(fields.into_any())
    }
}
