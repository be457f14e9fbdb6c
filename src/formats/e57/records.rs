//! A scan's records, a packet at a time and a field at a time.
//!
//! The `e57` crate's own readers pass each value through a queue. That took 110 ms for a million colored points, and
//! made the whole read slower than pye57's.

use e57::{PointCloud, RecordDataType};

use crate::cloud::Cause;

const CHECKSUM_BYTES: usize = 4;
const SECTION_HEADER_BYTES: usize = 32;
const DATA_PACKET: u8 = 1;

/// Reads on through a file, leaving out and checking the checksum that ends each page.
struct Pages<'a> {
    file: &'a [u8],
    page_size: usize,
    /// What is left of the current page, and where the next starts.
    rest: &'a [u8],
    next: usize,
}

impl<'a> Pages<'a> {
    fn at(file: &'a [u8], page_size: usize, offset: u64) -> Result<Self, Cause> {
        let offset = usize::try_from(offset).unwrap_or(usize::MAX);
        let mut pages = Self { file, page_size, rest: &[], next: offset - offset % page_size };
        pages.read(offset % page_size, &mut Vec::new())?;
        Ok(pages)
    }

    /// Replaces what `out` holds by the next `length` bytes.
    fn read(&mut self, length: usize, out: &mut Vec<u8>) -> Result<(), Cause> {
        out.clear();
        while out.len() < length {
            if self.rest.is_empty() {
                self.turn()?;
            }
            let (taken, rest) = self.rest.split_at(self.rest.len().min(length - out.len()));
            out.extend_from_slice(taken);
            self.rest = rest;
        }
        Ok(())
    }

    fn turn(&mut self) -> Result<(), Cause> {
        let page = self.file.get(self.next..).and_then(|rest| rest.get(..self.page_size)?.split_last_chunk());
        let (data, checksum): (_, &[u8; CHECKSUM_BYTES]) = page.ok_or_else(|| Cause::damaged("it ends in a scan"))?;
        if crc32c::crc32c(data) != u32::from_be_bytes(*checksum) {
            return Err(Cause::damaged(format!("the page at byte {} has a wrong checksum", self.next)));
        }
        (self.rest, self.next) = (data, self.next + self.page_size);
        Ok(())
    }
}

/// One field's bits that packets have brought.
struct Stream<'a> {
    data_type: &'a RecordDataType,
    /// The bits of each value. A constant has none.
    width: usize,
    bytes: Vec<u8>,
    /// How many of the bits are used up.
    used: u64,
}

impl<'a> Stream<'a> {
    fn new(data_type: &'a RecordDataType) -> Self {
        let width = match *data_type {
            RecordDataType::Single { .. } => 32,
            RecordDataType::Double { .. } => 64,
            RecordDataType::Integer { min, max } | RecordDataType::ScaledInteger { min, max, .. } => {
                64 - max.abs_diff(min).leading_zeros() as usize
            }
        };
        Self { data_type, width, bytes: Vec::new(), used: 0 }
    }

    fn append(&mut self, bytes: &[u8]) {
        let used_bytes = (self.used / 8) as usize;
        if 2 * used_bytes >= self.bytes.len() {
            self.bytes.drain(..used_bytes);
            self.used %= 8;
        }
        self.bytes.extend_from_slice(bytes);
    }

    fn available(&self) -> u64 {
        (8 * self.bytes.len() as u64 - self.used).checked_div(self.width as u64).unwrap_or(u64::MAX)
    }

    /// Replaces what `values` holds by the next `count` values.
    fn take(&mut self, count: usize, values: &mut Vec<f64>) {
        let rest = &self.bytes[(self.used / 8) as usize..];
        let integers = |min: i64| {
            let (width, first) = (self.width, (self.used % 8) as usize);
            (0..count).map(move |index| min.wrapping_add_unsigned(bits(rest, first + index * width, width)) as f64)
        };
        values.clear();
        match *self.data_type {
            RecordDataType::Single { .. } => {
                values.extend(rest.as_chunks().0[..count].iter().map(|bytes| f64::from(f32::from_le_bytes(*bytes))));
            }
            RecordDataType::Double { .. } => {
                values.extend(rest.as_chunks().0[..count].iter().map(|bytes| f64::from_le_bytes(*bytes)));
            }
            RecordDataType::Integer { min, .. } => values.extend(integers(min)),
            RecordDataType::ScaledInteger { min, scale, offset, .. } => {
                values.extend(integers(min).map(|value| value * scale + offset));
            }
        }
        self.used += (count * self.width) as u64;
    }
}

/// The `width` bits from bit `start` on, least significant first.
#[inline(always)]
fn bits(bytes: &[u8], start: usize, width: usize) -> u64 {
    let rest = &bytes[start / 8..];
    let word = match rest.first_chunk() {
        Some(chunk) => u128::from_le_bytes(*chunk),
        None => rest.iter().rfold(0, |word, &byte| word << 8 | u128::from(byte)),
    };
    (word >> (start % 8)) as u64 & ((1_u128 << width) - 1) as u64
}

/// Gives `take` the scan's records in blocks: their count, and for each of the `wanted` fields a column of values.
pub(super) fn read(
    file: &[u8],
    page_size: usize,
    scan: &PointCloud,
    wanted: &[usize],
    mut take: impl FnMut(usize, &[Vec<f64>]),
) -> Result<(), Cause> {
    /// Bounds a block of fields that are all constant.
    const MAX_BLOCK: u64 = 1 << 16;
    let bad_packet = || Cause::damaged("a packet does not match its scan");
    let mut packet = Vec::new();
    Pages::at(file, page_size, scan.file_offset)?.read(SECTION_HEADER_BYTES, &mut packet)?;
    let mut pages = Pages::at(file, page_size, u64::from_le_bytes(packet.as_chunks().0[2]))?;

    let mut streams: Vec<_> = wanted.iter().map(|&field| Stream::new(&scan.prototype[field].data_type)).collect();
    let (mut columns, mut left) = (vec![Vec::new(); wanted.len()], scan.records);
    while left > 0 {
        let count = streams.iter().map(Stream::available).fold(left.min(MAX_BLOCK), u64::min) as usize;
        if count > 0 {
            streams.iter_mut().zip(&mut columns).for_each(|(stream, column)| stream.take(count, column));
            take(count, &columns);
            left -= count as u64;
            continue;
        }
        // A packet starts with its kind, its flags, and its length less one.
        pages.read(4, &mut packet)?;
        let (kind, length) = (packet[0], usize::from(u16::from_le_bytes([packet[2], packet[3]])) + 1);
        pages.read(length.checked_sub(4).ok_or_else(bad_packet)?, &mut packet)?;
        if kind == DATA_PACKET {
            let parts = parts(&packet).filter(|parts| parts.len() == scan.prototype.len()).ok_or_else(bad_packet)?;
            streams.iter_mut().zip(wanted).for_each(|(stream, &field)| stream.append(parts[field]));
        }
    }
    Ok(())
}

/// A data packet has the count of fields, each field's length, and then each field's bytes.
fn parts(packet: &[u8]) -> Option<Vec<&[u8]>> {
    let (count, rest) = packet.split_first_chunk()?;
    let (lengths, mut rest) = rest.split_at_checked(2 * usize::from(u16::from_le_bytes(*count)))?;
    lengths.as_chunks().0.iter().map(|length| rest.split_off(..usize::from(u16::from_le_bytes(*length)))).collect()
}
