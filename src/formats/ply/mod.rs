//! PLY files: reading what real programs write, and writing what they read.

mod body;
mod header;
#[cfg(test)]
mod tests;
mod values;
mod voxels;
mod write;

pub use write::{Field, write};

use crate::cloud::{Builder, Cause};
use header::Header;

pub(super) fn check(start: &[u8], length: u64) -> Result<usize, Cause> {
    Ok(Header::parse(start, length)?.vertices().rows as usize)
}

pub(super) fn read(bytes: &[u8]) -> Result<Builder, Cause> {
    let header = Header::parse(bytes, bytes.len() as u64)?;
    let mut cloud = body::read(&header, bytes)?;
    if header.is_mesh() {
        cloud.notes.push(super::MESH_NOTE.into());
    }
    Ok(cloud)
}
