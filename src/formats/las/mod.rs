//! LAS and LAZ.
//!
//! A point's position, intensity and color have fixed places, so they are taken straight from its bytes. The `laz`
//! crate unpacks compressed points.

mod chunks;
mod header;

use crate::cloud::{Builder, Cause, Colors, Positions, reserve};
use crate::parallel;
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
    #[inline(always)]
    fn new(bytes: &[u8], header: &Header) -> Self {
        let (start, words) = (&bytes[..14], bytes[..12].as_chunks().0);
        let shorts = header.color.map_or(&[[0; 2]; 3][..], |at| bytes[at..][..6].as_chunks().0);
        Self {
            position: [i32::from_le_bytes(words[0]), i32::from_le_bytes(words[1]), i32::from_le_bytes(words[2])],
            intensity: u16::from_le_bytes([start[12], start[13]]),
            color: [u16::from_le_bytes(shorts[0]), u16::from_le_bytes(shorts[1]), u16::from_le_bytes(shorts[2])],
        }
    }

    #[inline(always)]
    fn levels(&self) -> [f32; 3] {
        let [red, green, blue] = self.color;
        [red.into(), green.into(), blue.into()]
    }

    #[inline(always)]
    fn coordinates(&self, header: &Header) -> [f64; 3] {
        let along = |axis: usize| f64::from(self.position[axis]) * header.scale[axis] + header.translation[axis];
        [along(0), along(1), along(2)]
    }
}

struct Columns {
    positions: Positions,
    intensities: Vec<f32>,
    colors: Vec<[f32; 3]>,
}

impl Columns {
    fn extend(&mut self, points: impl Iterator<Item = Point> + Clone + Sync, header: &Header) {
        parallel::join(
            || self.positions.extend(points.clone().map(|point| point.coordinates(header))),
            || {
                self.intensities.extend(points.clone().map(|point| f32::from(point.intensity)));
                if header.color.is_some() {
                    self.colors.extend(points.clone().map(|point| point.levels()));
                }
            },
        );
    }
}

pub(super) fn check(start: &[u8], length: u64) -> Result<usize, Cause> {
    Ok(Header::parse(start, length)?.points)
}

pub(super) fn read(bytes: &[u8]) -> Result<Builder, Cause> {
    let header = Header::parse(bytes, bytes.len() as u64)?;
    header.check_end(bytes)?;
    let packed = header.compressed.then(|| chunks::Packed::new(&header, bytes)).transpose()?;

    let mut columns = Columns {
        positions: Positions::with_capacity(header.points)?,
        intensities: reserve(header.points)?,
        colors: reserve(if header.color.is_some() { header.points } else { 0 })?,
    };
    if let Some(packed) = packed {
        for batch in packed.chunks.chunks(BATCH) {
            for points in parallel::map(batch, |chunk| packed.unpack(chunk)) {
                columns.extend(points?.iter().copied(), &header);
            }
        }
    } else {
        let rows = bytes[header.offset..][..header.points * header.point_length].chunks_exact(header.point_length);
        columns.extend(rows.map(|row| Point::new(row, &header)), &header);
    }
    let Columns { positions, intensities, colors } = columns;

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
