//! LiDAR sweeps: rows of 32-bit floats with no header. KITTI's are x, y, z and reflectance; nuScenes adds the ring.

use super::layout::Layout;
use super::points::Column;
use super::scalar::Scalar;
use super::{Format, detect, fields};
use crate::cloud::{Builder, Cause, check_count};

fn row_length(format: Format) -> usize {
    if format == Format::NuScenes { 20 } else { 16 }
}

pub(super) fn check(format: Format, length: u64) -> Result<usize, Cause> {
    let row = row_length(format) as u64;
    if !length.is_multiple_of(row) {
        let name = format.name();
        return Err(Cause::damaged(format!(
            "a {name} sweep has {row} bytes a point, which do not divide its {length}"
        )));
    }
    check_count(length / row)
}

pub(super) fn read(format: Format, bytes: &[u8]) -> Result<Builder, Cause> {
    let rows = check(format, bytes.len() as u64)?;
    // Without an early exit, this loop uses SIMD.
    let values = bytes.as_chunks().0.iter().map(|value| f32::from_le_bytes(*value));
    if values.fold(false, |any, value| any | detect::is_beyond_a_sweep(value)) {
        return Err(Cause::damaged("some of its numbers are too large for a LiDAR sweep"));
    }
    let column =
        |at| Column { bytes: &bytes[at..], stride: row_length(format), scalar: Scalar::F32, big_endian: false };
    fields::read_columns(&Layout::find(["x", "y", "z", "intensity"])?, &[0, 4, 8, 12].map(column), rows)
}
