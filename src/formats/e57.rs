//! E57: every scan of a file, each moved by its pose.

use std::io::Cursor;

use e57::{CartesianCoordinate, E57Reader, PointCloud, RecordDataType, RecordName};

use crate::cloud::{Builder, Cause, Colors, Positions, check_count, reserve};

pub(super) fn read(bytes: &[u8]) -> Result<Builder, Cause> {
    let mut file = E57Reader::new(Cursor::new(bytes)).map_err(damaged)?;
    if file.header().phys_length > bytes.len() as u64 {
        return Err(Cause::damaged("it is shorter than its header declares"));
    }
    let scans: Vec<_> = file.pointclouds().into_iter().filter(|scan| scan.records > 0).collect();
    let count = check_count(scans.iter().fold(0, |sum, scan| scan.records.saturating_add(sum)))?;
    // Every point takes a bit or more, and the library would fill memory with points that take none.
    if count / 8 > bytes.len()
        || scans.iter().any(|scan| scan.prototype.iter().all(|field| is_constant(&field.data_type)))
    {
        return Err(Cause::damaged("it holds no data for the points that it declares"));
    }
    let tops: Vec<_> = scans.iter().filter(|scan| scan.has_color()).map(color_limit).collect();
    let ranges_differ = tops.iter().any(|top| *top != tops[0]);

    let mut positions = Positions::with_capacity(count)?;
    let mut colors = (!tops.is_empty()).then(|| reserve(count)).transpose()?;
    let mut intensities = scans.iter().any(PointCloud::has_intensity).then(|| reserve(count)).transpose()?;
    let mut colorless = 0;
    for scan in &scans {
        let mut points = file.pointcloud_simple(scan).map_err(damaged)?;
        points.intensity_to_color(false);
        points.normalize_intensity(false);
        points.normalize_color(false);
        let gain = color_limit(scan).filter(|_| ranges_differ).map_or(1.0, |top| (255.0 / top) as f32);
        // A packet that completes no point is reported as an internal error, and the next one goes on from it.
        for point in points.filter(|point| !matches!(point, Err(e57::Error::Internal { .. }))) {
            let point = point.map_err(damaged)?;
            let position =
                if let CartesianCoordinate::Valid { x, y, z } = point.cartesian { Some([x, y, z]) } else { None };
            positions.push(position.unwrap_or([f64::NAN; 3]));
            if let Some(colors) = &mut colors {
                colorless += usize::from(position.is_some() && point.color.is_none());
                colors
                    .push(point.color.map_or([0.0; 3], |color| [color.red, color.green, color.blue].map(|x| gain * x)));
            }
            if let Some(intensities) = &mut intensities {
                intensities.push(point.intensity.unwrap_or(0.0));
            }
        }
    }

    let notes = [
        (scans.len() > 1).then(|| format!("The file's {} scans were joined, each in its pose.", scans.len())),
        (colorless > 0).then(|| format!("Missing colors were read as black, in {colorless} of the points.")),
    ];
    // Converters put bytes into wider fields, so only a limit of 255 is taken at its word.
    let colors = colors.map(|colors: Vec<[f32; 3]>| match tops[0] {
        _ if ranges_differ => Colors::Levels(colors),
        Some(255.0) => Colors::Levels(colors),
        Some(256.0..) => Colors::Integers(colors),
        _ => Colors::Floats(colors),
    });
    let notes = notes.into_iter().flatten().collect();
    Ok(Builder { positions, colors, reflectance: intensities, notes, ..Builder::default() })
}

/// The library's own message is general. The innermost one has the cause.
fn damaged(error: e57::Error) -> Cause {
    Cause::damaged(std::error::Error::source(&error).map_or_else(|| error.to_string(), ToString::to_string))
}

fn is_constant(field: &RecordDataType) -> bool {
    matches!(field, RecordDataType::Integer { min, max } | RecordDataType::ScaledInteger { min, max, .. } if min >= max)
}

/// The top of a scan's range of colors, if it states one.
fn color_limit(scan: &PointCloud) -> Option<f64> {
    let red = &scan.prototype.iter().find(|field| field.name == RecordName::ColorRed)?.data_type;
    let stated = scan.color_limits.as_ref().and_then(|limits| limits.red_max.as_ref()?.to_f64(red).ok());
    stated.or(if let RecordDataType::Integer { max, .. } = red { Some(*max as f64) } else { None })
}
