//! The chunks of a LAZ file.
//!
//! The `laz` crate trusts the counts and lengths that it reads, and panics or takes gigabytes on wrong ones. So they are
//! checked here, and it is given one chunk at a time.

use std::io::Cursor;

use laz::laszip::ChunkTable;
use laz::record::{LayeredPointRecordDecompressor, RecordDecompressor, SequentialPointRecordDecompressor};
use laz::{DecompressionSelection, LazItem, LazItemRecordBuilder, LazItemType, LazVlr};

use super::Point;
use super::header::{Header, bytes_at};
use crate::cloud::Cause;

/// The compressor of LASzip 1, which wrote all points as one chunk with no table.
const POINTWISE: u16 = 1;
/// The first point format whose fields are packed in separate layers.
const FIRST_LAYERED: u8 = 6;

pub(super) struct Chunk<'a> {
    bytes: &'a [u8],
    points: usize,
}

pub(super) struct Packed<'a> {
    header: &'a Header,
    items: Vec<LazItem>,
    /// Whether the chunks' lengths are known, and so can be checked.
    has_table: bool,
    pub chunks: Vec<Chunk<'a>>,
}

fn bad_table() -> Cause {
    Cause::damaged("its table of compressed chunks is missing, or does not match its points")
}

fn bad_points() -> Cause {
    Cause::damaged("its compressed points cannot be unpacked")
}

/// No arithmetic code starts with four bytes of ones, and `laz` indexes out of bounds on one that does.
fn is_code(bytes: &[u8]) -> bool {
    !bytes.starts_with(&[0xff; 4])
}

impl<'a> Packed<'a> {
    pub fn new(header: &'a Header, bytes: &'a [u8]) -> Result<Self, Cause> {
        let record = header.record(bytes, LazVlr::USER_ID, LazVlr::RECORD_ID)?;
        let record = record.ok_or_else(|| Cause::damaged("it does not say how it is compressed"))?;
        let settings = LazVlr::from_buffer(record).map_err(Cause::damaged)?;
        if !describe_points(settings.items(), header) {
            return Err(Cause::damaged("its compression does not match its point format"));
        }
        let has_table = u16::from_le_bytes(bytes_at(record, 0)?) != POINTWISE;
        let chunks = if has_table {
            chunks(header, &settings, bytes)?
        } else {
            vec![Chunk { bytes: bytes.get(header.offset..).ok_or_else(bad_points)?, points: header.points }]
        };
        Ok(Self { header, items: settings.items().clone(), has_table, chunks })
    }

    /// LAZ has no checksum. But after damage the decoder ends in the wrong place, or its points leave the file's box.
    pub fn unpack(&self, chunk: &Chunk) -> Result<Vec<Point>, Cause> {
        let (points, is_sound);
        if self.header.format >= FIRST_LAYERED {
            self.check_layers(chunk)?;
            points =
                self.decompress(&mut LayeredPointRecordDecompressor::new(Cursor::new(chunk.bytes)), chunk.points)?;
            is_sound = self.stay_in_bounds(&points);
        } else {
            chunk.bytes.get(self.header.point_length..).filter(|rest| is_code(rest)).ok_or_else(bad_points)?;
            let mut decompressor = SequentialPointRecordDecompressor::new(chunk.bytes);
            points = self.decompress(&mut decompressor, chunk.points)?;
            is_sound = if self.has_table { decompressor.get().is_empty() } else { self.stay_in_bounds(&points) };
        }
        if is_sound { Ok(points) } else { Err(bad_points()) }
    }

    fn decompress<R>(&self, decompressor: &mut impl RecordDecompressor<R>, count: usize) -> Result<Vec<Point>, Cause> {
        decompressor.set_fields_from(&self.items).map_err(Cause::damaged)?;
        decompressor
            .set_selection(DecompressionSelection::base().decompress_z().decompress_intensity().decompress_rgb());
        // The points take memory as they come, not as they are claimed.
        let (mut points, mut row) = (Vec::with_capacity(count.min(1 << 16)), vec![0; self.header.point_length]);
        for _ in 0..count {
            decompressor.decompress_next(&mut row).map_err(|_| bad_points())?;
            points.push(Point::new(&row, self.header));
        }
        Ok(points)
    }

    /// A layered chunk has its first point unpacked, its count, each layer's length, and then the layers.
    fn check_layers(&self, chunk: &Chunk) -> Result<(), Cause> {
        let layers = |item: &LazItem| match item.item_type() {
            LazItemType::Point14 => 9,
            LazItemType::RGBNIR14 => 2,
            LazItemType::Byte14(count) => u64::from(count),
            _ => 1,
        };
        let layers: u64 = self.items.iter().map(layers).sum();
        let start = self.header.point_length as u64;
        let word = |index: u64| bytes_at(chunk.bytes, start + 4 * index).map(u32::from_le_bytes);
        let mut end = start + 4 * (1 + layers);
        for layer in 1..=layers {
            let length = word(layer)?;
            if length > 0 && !is_code(&bytes_at::<4>(chunk.bytes, end)?) {
                return Err(bad_points());
            }
            end += u64::from(length);
        }
        if word(0)? as usize == chunk.points && end == chunk.bytes.len() as u64 { Ok(()) } else { Err(bad_points()) }
    }

    /// Some writers get the box wrong, so it counts only if it holds the chunk's first point, which is not packed.
    fn stay_in_bounds(&self, points: &[Point]) -> bool {
        let [min, max] = self.header.bounds;
        let margin = [0, 1, 2].map(|axis| 0.01 * (max[axis] - min[axis]) + 2.0 * self.header.scale[axis].abs());
        let is_inside = |point: &Point| {
            let position = point.coordinates(self.header);
            (0..3).all(|axis| (min[axis] - margin[axis]..=max[axis] + margin[axis]).contains(&position[axis]))
        };
        min == max || !points.first().is_some_and(is_inside) || points.iter().all(is_inside)
    }
}

/// Whether the packed items are those of the header's point format.
fn describe_points(items: &[LazItem], header: &Header) -> bool {
    let kinds = |items: &[LazItem]| items.iter().map(|item| (item.item_type(), item.size())).collect::<Vec<_>>();
    let of_format = |extra| LazItemRecordBuilder::default_for_point_format_id(header.format, extra).unwrap_or_default();
    let least: usize = of_format(0).iter().map(|item| usize::from(item.size())).sum();
    let extra = header.point_length.saturating_sub(least) as u16;
    !items.is_empty() && kinds(items) == kinds(&of_format(extra))
}

fn chunks<'a>(header: &Header, settings: &LazVlr, bytes: &'a [u8]) -> Result<Vec<Chunk<'a>>, Cause> {
    let place = |at: usize| bytes_at(bytes, at as u64).map(i64::from_le_bytes);
    // A writer that cannot go back puts the table's place at the end of the file.
    let table_start = match place(header.offset)? {
        -1 => place(bytes.len() - 8)?,
        start => start,
    };
    let table_start = usize::try_from(table_start).map_err(|_| bad_table())?;
    let mut data = bytes.get(header.offset + 8..table_start).ok_or_else(bad_table)?;
    let table = &bytes[table_start..];
    let count = u32::from_le_bytes(bytes_at(table, 4)?) as usize;
    if count > data.len() / header.point_length + 1 || !is_code(&table[8..]) {
        return Err(bad_table());
    }
    let varies = settings.uses_variable_size_chunks();
    let table = ChunkTable::read(&mut Cursor::new(table), varies).map_err(|_| bad_table())?;

    let (mut chunks, mut left) = (Vec::new(), header.points as u64);
    for entry in table.as_ref() {
        let points = if varies { entry.point_count } else { left.min(settings.chunk_size().into()) };
        left = left.checked_sub(points).ok_or_else(bad_table)?;
        let bytes = usize::try_from(entry.byte_count).ok().and_then(|length| data.split_off(..length));
        match bytes.ok_or_else(bad_table)? {
            bytes if points > 0 => chunks.push(Chunk { bytes, points: points as usize }),
            // Some writers end with an empty chunk.
            bytes if varies || bytes.len() < header.point_length => {}
            _ => return Err(bad_table()),
        }
    }
    if left == 0 { Ok(chunks) } else { Err(bad_table()) }
}
