//! A reader for each file format, all feeding one [`Builder`]; and the writers.

mod detect;
#[cfg(feature = "formats")]
pub mod draco;
#[cfg(feature = "formats")]
mod e57;
#[cfg(feature = "formats")]
mod fields;
#[cfg(feature = "formats")]
mod las;
mod layout;
#[cfg(feature = "formats")]
mod npy;
#[cfg(feature = "formats")]
mod pcd;
pub mod ply;
mod points;
mod scalar;
#[cfg(feature = "formats")]
mod sweep;
#[cfg(feature = "formats")]
mod text;
#[cfg(feature = "formats")]
mod unnamed;

pub use crate::cloud::{Cause, MAX_FILE_BYTES, MAX_HEADER_BYTES, MAX_POINTS, ReadError as Error};
pub use detect::Format;

use crate::cloud::{Builder, Cloud};

const MESH_NOTE: &str = "The file is a mesh. Only its vertices were read, not its faces.";

/// What a file's start says of it.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize)]
pub struct Declared {
    /// The file's format.
    pub format: Format,
    /// How many rows of points it has, if its start tells.
    pub points: Option<usize>,
}

/// Refuses a file, if it can, from its first [`MAX_HEADER_BYTES`] and its length, so that a huge one need not be read.
pub fn check(name: &str, start: &[u8], length: u64) -> Result<Declared, Error> {
    declared(name, start, length).map_err(|cause| cause.in_file(name))
}

/// Reads a cloud in any format. The first bytes tell which; text and LiDAR sweeps are also told by the `name`'s ending.
pub fn read(name: &str, bytes: &[u8]) -> Result<Cloud, Error> {
    numbers(name, bytes).map_err(|cause| cause.in_file(name))?.finish(name)
}

fn declared(name: &str, start: &[u8], length: u64) -> Result<Declared, Cause> {
    let start = &start[..start.len().min(MAX_HEADER_BYTES)];
    let format = detect::format(name, start)?;
    if length > MAX_FILE_BYTES {
        return Err(Cause::TooManyBytes(length));
    }
    let points = match format {
        Format::Ply => Some(ply::check(start, length)?),
        #[cfg(feature = "formats")]
        Format::Las | Format::Laz => Some(las::check(start, length)?),
        #[cfg(feature = "formats")]
        Format::Pcd => Some(pcd::check(start, length)?),
        #[cfg(feature = "formats")]
        Format::Npy => Some(npy::check(start, length)?),
        #[cfg(feature = "formats")]
        Format::Kitti | Format::NuScenes => Some(sweep::check(format, length)?),
        _ => None,
    };
    Ok(Declared { format, points })
}

#[cfg(feature = "formats")]
fn numbers(name: &str, bytes: &[u8]) -> Result<Builder, Cause> {
    match declared(name, bytes, bytes.len() as u64)?.format {
        Format::Ply => ply::read(bytes),
        Format::Las | Format::Laz => las::read(bytes),
        Format::Draco => draco::read(bytes),
        Format::Pcd => pcd::read(bytes),
        Format::E57 => e57::read(bytes),
        Format::Xyz | Format::Pts | Format::Csv => text::read(bytes, &detect::file_name(name)),
        Format::Npy => npy::read(bytes),
        format @ (Format::Kitti | Format::NuScenes) => sweep::read(format, bytes),
    }
}

#[cfg(not(feature = "formats"))]
fn numbers(name: &str, bytes: &[u8]) -> Result<Builder, Cause> {
    match declared(name, bytes, bytes.len() as u64)?.format {
        Format::Ply => ply::read(bytes),
        other => Err(Cause::NotBuilt(other.name())),
    }
}
