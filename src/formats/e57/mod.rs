//! E57: every scan of a file, each moved by its pose. The `e57` crate reads the file's description of its scans.

mod records;

use std::io::Cursor;

use e57::RecordName::{self, *};
use e57::{E57Reader, PointCloud, RecordDataType};
use nalgebra::{Isometry3, Point3, Quaternion, Translation3, UnitQuaternion};

use crate::cloud::{Builder, Cause, Colors, Positions, check_count, reserve};

pub(super) fn read(bytes: &[u8]) -> Result<Builder, Cause> {
    let file = E57Reader::new(Cursor::new(bytes)).map_err(damaged)?;
    if file.header().phys_length > bytes.len() as u64 {
        return Err(Cause::damaged("it is shorter than its header declares"));
    }
    let scans: Vec<_> = file.pointclouds().into_iter().filter(|scan| scan.records > 0).collect();
    let count = check_count(scans.iter().fold(0, |sum, scan| scan.records.saturating_add(sum)))?;
    if count / 8 > bytes.len() {
        return Err(Cause::damaged("it is too short for the points that it declares"));
    }
    let limits: Vec<_> = scans.iter().filter(|scan| scan.has_color()).map(color_limit).collect();
    let limits_differ = limits.iter().any(|limit| *limit != limits[0]);

    let mut points = Points {
        positions: Positions::with_capacity(count)?,
        colors: (!limits.is_empty()).then(|| reserve(count)).transpose()?,
        intensities: scans.iter().any(PointCloud::has_intensity).then(|| reserve(count)).transpose()?,
    };
    for scan in &scans {
        let gain = color_limit(scan).filter(|_| limits_differ).map_or(1.0, |limit| 255.0 / limit);
        let fields = Fields::find(scan)?;
        let take = |count, columns: &[Vec<f64>]| points.extend(&fields, gain, count, columns);
        records::read(bytes, file.header().page_size as usize, scan, &fields.wanted, take)?;
    }

    let colorless = scans.len() - limits.len();
    let notes = [
        (scans.len() > 1).then(|| format!("The file's {} scans were joined, each in its pose.", scans.len())),
        (colorless > 0 && !limits.is_empty()).then(|| format!("Scans with no color were read as black: {colorless}.")),
    ];
    // Converters put bytes into wider fields, so only a limit of 255 is taken at its word.
    let colors = points.colors.map(|colors| match limits[0] {
        _ if limits_differ => Colors::Levels(colors),
        Some(255.0) => Colors::Levels(colors),
        Some(256.0..) => Colors::Integers(colors),
        _ => Colors::Floats(colors),
    });
    let notes = notes.into_iter().flatten().collect();
    Ok(Builder { positions: points.positions, colors, reflectance: points.intensities, notes, ..Builder::default() })
}

/// The library's own message is general. The inner one has the cause.
fn damaged(error: e57::Error) -> Cause {
    Cause::damaged(std::error::Error::source(&error).map_or_else(|| error.to_string(), ToString::to_string))
}

/// The top of a scan's range of colors, if it states one.
fn color_limit(scan: &PointCloud) -> Option<f64> {
    let red = &scan.prototype.iter().find(|field| field.name == ColorRed)?.data_type;
    let stated = scan.color_limits.as_ref().and_then(|limits| limits.red_max.as_ref()?.to_f64(red).ok());
    stated.or(if let RecordDataType::Integer { max, .. } = red { Some(*max as f64) } else { None })
}

/// The fields of a scan that are read, and where among those each attribute is.
struct Fields {
    wanted: Vec<usize>,
    position: [usize; 3],
    is_spherical: bool,
    /// A point whose value here is not zero has no position.
    invalid: Option<usize>,
    color: Option<[usize; 3]>,
    intensity: Option<usize>,
    pose: Option<Isometry3<f64>>,
}

impl Fields {
    fn find(scan: &PointCloud) -> Result<Self, Cause> {
        let mut wanted = Vec::new();
        let mut find = |name: RecordName| {
            wanted.push(scan.prototype.iter().position(|field| field.name == name)?);
            Some(wanted.len() - 1)
        };
        let is_spherical = !scan.has_cartesian();
        let (position, invalid) = if is_spherical {
            ([SphericalRange, SphericalAzimuth, SphericalElevation], SphericalInvalidState)
        } else {
            ([CartesianX, CartesianY, CartesianZ], CartesianInvalidState)
        };
        let (invalid, intensity) = (find(invalid), find(Intensity));
        let mut find_all = |[a, b, c]: [RecordName; 3]| Some([find(a)?, find(b)?, find(c)?]);
        let position = find_all(position).ok_or_else(|| Cause::NoCoordinate("Cartesian or spherical".into()))?;
        let color = find_all([ColorRed, ColorGreen, ColorBlue]);
        let pose = scan.transform.as_ref().map(|e57::Transform { rotation, translation }| {
            let rotation = Quaternion::new(rotation.w, rotation.x, rotation.y, rotation.z);
            // Some writers leave an unused rotation at zero.
            let rotation = UnitQuaternion::try_new(rotation, 0.0).unwrap_or_default();
            Isometry3::from_parts(Translation3::new(translation.x, translation.y, translation.z), rotation)
        });
        let pose = pose.filter(|pose| *pose != Isometry3::identity());
        Ok(Self { wanted, position, is_spherical, invalid, color, intensity, pose })
    }
}

struct Points {
    positions: Positions,
    colors: Option<Vec<[f32; 3]>>,
    intensities: Option<Vec<f32>>,
}

impl Points {
    fn extend(&mut self, fields: &Fields, color_gain: f64, count: usize, columns: &[Vec<f64>]) {
        let triple = |[a, b, c]: [usize; 3], row: usize| [columns[a][row], columns[b][row], columns[c][row]];
        let is_valid = |row: usize| fields.invalid.is_none_or(|at| columns[at][row] == 0.0);
        for row in 0..count {
            let mut position = triple(fields.position, row);
            if fields.is_spherical {
                let [range, azimuth, elevation] = position;
                let level = range * elevation.cos();
                position = [level * azimuth.cos(), level * azimuth.sin(), range * elevation.sin()];
            }
            if let Some(pose) = &fields.pose {
                position = (pose * Point3::from(position)).into();
            }
            self.positions.push(if is_valid(row) { position } else { [f64::NAN; 3] });
        }
        if let Some(colors) = &mut self.colors {
            let level = |value: f64| (color_gain * value) as f32;
            let stored = (0..count).map(|row| fields.color.map_or([0.0; 3], |at| triple(at, row)));
            colors.extend(stored.map(|[red, green, blue]| [level(red), level(green), level(blue)]));
        }
        if let Some(intensities) = &mut self.intensities {
            intensities.extend((0..count).map(|row| fields.intensity.map_or(0.0, |at| columns[at][row] as f32)));
        }
    }
}
