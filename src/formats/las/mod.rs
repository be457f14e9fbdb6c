//! LAS and LAZ.
//!
//! A point's position, intensity and color have fixed places, so they are taken straight from its bytes. The `laz`
//! crate unpacks compressed points.

mod chunks;
mod header;

use crate::cloud::{Builder, Cause, Colors, Positions, reserve};
use header::Header;

/// How many chunks are unpacked side by side. It bounds the memory that they take.
const BATCH: usize = 16;

/// What a cloud takes of a point, as it is stored.
#[derive(Clone, Copy)]
struct Point {
    position: [i32; 3],
    intensity: u16,
    color: [u16; 3],
}

impl Point {
    #[inline]
    fn new(bytes: &[u8], header: &Header) -> Self {
        let short = |at: usize| u16::from_le_bytes([bytes[at], bytes[at + 1]]);
        let word = |at: usize| i32::from_le_bytes([bytes[at], bytes[at + 1], bytes[at + 2], bytes[at + 3]]);
        let color = header.color.map_or([0; 3], |at| [short(at), short(at + 2), short(at + 4)]);
        Self { position: [word(0), word(4), word(8)], intensity: short(12), color }
    }

    #[inline]
    fn coordinates(&self, header: &Header) -> [f64; 3] {
        let along = |axis: usize| f64::from(self.position[axis]) * header.scale[axis] + header.translation[axis];
        [along(0), along(1), along(2)]
    }
}

pub(super) fn check(start: &[u8], length: u64) -> Result<usize, Cause> {
    Ok(Header::parse(start, length)?.points)
}

pub(super) fn read(bytes: &[u8]) -> Result<Builder, Cause> {
    let header = Header::parse(bytes, bytes.len() as u64)?;
    header.check_end(bytes)?;
    let packed = header.compressed.then(|| chunks::Packed::new(&header, bytes)).transpose()?;

    let mut positions = Positions::with_capacity(header.points)?;
    let mut intensities = reserve(header.points)?;
    let mut colors = reserve(if header.color.is_some() { header.points } else { 0 })?;
    let mut add = |point: Point| {
        positions.push(point.coordinates(&header));
        intensities.push(f32::from(point.intensity));
        if header.color.is_some() {
            let [red, green, blue] = point.color;
            colors.push([red.into(), green.into(), blue.into()]);
        }
    };
    if let Some(packed) = packed {
        for batch in packed.chunks.chunks(BATCH) {
            for points in crate::parallel::map(batch, |chunk| packed.unpack(chunk)) {
                points?.into_iter().for_each(&mut add);
            }
        }
    } else {
        let rows = bytes[header.offset..].chunks_exact(header.point_length).take(header.points);
        rows.for_each(|row| add(Point::new(row, &header)));
    }

    // Every point has these fields, so a writer with nothing to put there leaves zeros.
    let is_used = |values: &[f32]| values.iter().any(|&value| value != 0.0);
    let has_color = is_used(colors.as_flattened());
    let note = (header.color.is_some() && !has_color).then(|| "Every color is zero, so the file has none.".into());
    Ok(Builder {
        positions,
        colors: has_color.then_some(Colors::Integers(colors)),
        reflectance: is_used(&intensities).then_some(intensities),
        notes: note.into_iter().collect(),
        ..Builder::default()
    })
}
