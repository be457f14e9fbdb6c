//! PLY files: reading what real programs write, and writing what they read.

mod body;
mod color;
mod error;
mod header;
#[cfg(test)]
mod tests;
mod values;
mod voxels;
mod write;

pub use error::{Cause, Error};
pub use write::{Field, write};

use crate::cloud::{Cloud, origin};
use header::Header;

const IN_BROWSER: bool = cfg!(target_arch = "wasm32");

/// The most rows of points in one file.
pub const MAX_POINTS: u64 = if IN_BROWSER { 16_000_000 } else { 100_000_000 };
/// The longest file. A browser gives wasm 4 GiB in all.
pub const MAX_FILE_BYTES: u64 = if IN_BROWSER { 2_000_000_000 } else { 32_000_000_000 };
/// The longest header, and so all of a file that [`check`] looks at.
pub const MAX_HEADER_BYTES: usize = 1 << 20;
/// The most entries in one list. Old scans keep a whole mesh in a single list of triangle strips.
pub const MAX_LIST_ENTRIES: u32 = 250_000_000;

/// Refuses a file, if it can, from its first [`MAX_HEADER_BYTES`] and its length, so that a huge one need not be read.
/// Returns how many rows of points the header declares.
pub fn check(name: &str, start: &[u8], length: u64) -> Result<usize, Error> {
    Header::parse(start, length).map(|header| header.vertices().rows as usize).map_err(|cause| cause.in_file(name))
}

/// Reads a file's finite points. `name` is for messages only.
///
/// Read a distorted cloud with its reference's `origin`. Without one the reader chooses it: zero, unless the cloud lies
/// far from zero for its size.
pub fn read(name: &str, bytes: &[u8], origin: Option<[f64; 3]>) -> Result<Cloud, Error> {
    let read_at = |origin| read_at(bytes, origin).map_err(|cause| cause.in_file(name));
    let mut cloud = read_at(origin.unwrap_or_default())?;
    // Reading again spares every ordinary cloud a copy in f64. A cloud that f32 cannot even resolve needs both rounds.
    for _ in 0..if origin.is_none() { 2 } else { 0 } {
        let Some(shift) = origin::shift(&cloud.positions) else { break };
        let origin = std::array::from_fn(|axis| cloud.origin[axis] + shift[axis]);
        drop(cloud);
        cloud = read_at(origin)?;
    }
    Ok(Cloud { name: name.to_owned(), ..cloud })
}

fn read_at(bytes: &[u8], origin: [f64; 3]) -> Result<Cloud, Cause> {
    let header = Header::parse(bytes, bytes.len() as u64)?;
    let narrow = |[x, y, z]: [f64; 3]| [(x - origin[0]) as f32, (y - origin[1]) as f32, (z - origin[2]) as f32];
    let mut points = body::read(&header, bytes, narrow)?;
    let dropped = points.keep(|p| p[0].is_finite() & p[1].is_finite() & p[2].is_finite())?;

    let mut notes = header.notes();
    let colors = points.colors.map(|colors| colors.into_bytes(&mut notes));
    let normals = points.normals.filter(|normals| {
        let usable = |n: &[f32; 3]| (1e-12..1e12).contains(&(n[0] * n[0] + n[1] * n[1] + n[2] * n[2]));
        let bad = normals.iter().filter(|normal| !usable(normal)).count();
        if bad > 0 {
            notes.push(format!("The file's normals were ignored: {bad} of {} are zero or invalid.", normals.len()));
        }
        bad == 0
    });
    Ok(Cloud { origin, positions: points.positions, colors, normals, dropped, notes, ..Cloud::default() })
}

/// Figures of a file's finite points at the file's own precision, which a [`Cloud`] does not keep.
#[derive(Clone, Debug, PartialEq, serde::Serialize)]
pub struct Summary {
    /// The least coordinate on each axis.
    pub min: [f64; 3],
    /// The greatest coordinate on each axis.
    pub max: [f64; 3],
    /// Mean red, green and blue, from 0 to 255.
    pub mean_color: Option<[f64; 3]>,
}

/// Measures the points that [`read`] keeps.
pub fn summarize(name: &str, bytes: &[u8]) -> Result<Summary, Error> {
    let measure = || {
        let mut points = body::read(&Header::parse(bytes, bytes.len() as u64)?, bytes, |position| position)?;
        points.keep(|position| position.iter().all(|&x| (x as f32).is_finite()))?;
        let along = |axis: usize| points.positions.iter().map(move |position| position[axis]);
        Ok(Summary {
            min: std::array::from_fn(|axis| along(axis).fold(f64::INFINITY, f64::min)),
            max: std::array::from_fn(|axis| along(axis).fold(f64::NEG_INFINITY, f64::max)),
            mean_color: points.colors.as_ref().map(color::Colors::mean),
        })
    };
    measure().map_err(|cause: Cause| cause.in_file(name))
}
