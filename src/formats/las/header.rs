//! The header of LAS 1.0 to 1.4, and the records that come before and after the points.

use crate::cloud::{Cause, check_count};

/// The length of the header of LAS 1.0 to 1.2, and that of 1.4.
const SHORT: usize = 227;
const LONG: usize = 375;
/// The length of each point format, and where it has its color.
const FORMATS: [(usize, Option<usize>); 11] = [
    (20, None),
    (28, None),
    (26, Some(20)),
    (34, Some(28)),
    (57, None),
    (63, Some(28)),
    (30, None),
    (36, Some(30)),
    (38, Some(30)),
    (59, None),
    (67, Some(30)),
];

pub(super) struct Header {
    length: usize,
    records: u32,
    /// Where the extended records start, and how many there are.
    extended: (u64, u32),
    /// Whether the format allows nothing but points after `offset`.
    ends_with_points: bool,
    /// Where the points start.
    pub offset: usize,
    pub points: usize,
    pub format: u8,
    pub compressed: bool,
    pub point_length: usize,
    /// Where in a point its color is.
    pub color: Option<usize>,
    pub scale: [f64; 3],
    pub translation: [f64; 3],
    /// The least and the greatest coordinates, as the writer claims them.
    pub bounds: [[f64; 3]; 2],
}

/// The `N` bytes at a place in a file.
pub(super) fn bytes_at<const N: usize>(bytes: &[u8], at: u64) -> Result<[u8; N], Cause> {
    let found = usize::try_from(at).ok().and_then(|at| bytes.get(at..)?.first_chunk());
    found.copied().ok_or_else(|| Cause::damaged("it ends before a part that it should have"))
}

impl Header {
    pub fn parse(start: &[u8], file_length: u64) -> Result<Self, Cause> {
        let short = |at| bytes_at(start, at).map(u16::from_le_bytes);
        let word = |at| bytes_at(start, at).map(u32::from_le_bytes);
        let long = |at| bytes_at(start, at).map(u64::from_le_bytes);
        let triple = |at: u64, step: u64| -> Result<_, Cause> {
            Ok([long(at)?, long(at + step)?, long(at + 2 * step)?].map(f64::from_bits))
        };
        let ([major, minor], [format]) = (bytes_at(start, 24)?, bytes_at(start, 104)?);
        let (length, offset) = (usize::from(short(94)?), word(96)? as usize);
        if major != 1 || length < SHORT || offset < length {
            return Err(Cause::damaged("its header is not that of LAS 1.0 to 1.4"));
        }
        let (compressed, format) = (format & 0xc0 != 0, format & 0x3f);
        let point_length = usize::from(short(105)?);
        let Some(&(_, color)) = FORMATS.get(usize::from(format)).filter(|(least, _)| point_length >= *least) else {
            return Err(Cause::damaged(format!("LAS has no point format {format} of {point_length} bytes")));
        };
        let is_long = minor >= 4 && length >= LONG;
        let long_count = if is_long { long(247)? } else { 0 };
        let extended = if is_long { (long(235)?, word(243)?) } else { (0, 0) };
        let header = Self {
            length,
            records: word(100)?,
            extended,
            ends_with_points: extended.1 == 0 && (minor < 3 || long(227) == Ok(0)),
            offset,
            points: check_count(if long_count > 0 { long_count } else { word(107)?.into() })?,
            format,
            compressed,
            point_length,
            color,
            scale: triple(131, 8)?,
            translation: triple(155, 8)?,
            bounds: [triple(187, 16)?, triple(179, 16)?],
        };
        if !header.scale.iter().all(|scale| scale.is_normal()) || !header.translation.iter().all(|x| x.is_finite()) {
            return Err(Cause::damaged("its scale or offset is not a usable number"));
        }
        if !compressed {
            header.check_length(file_length.saturating_sub(offset as u64))?;
        }
        Ok(header)
    }

    fn check_length(&self, available: u64) -> Result<(), Cause> {
        let (rows, row_length) = (self.points as u64, self.point_length as u64);
        Cause::check_room(self.points, row_length, available)?;
        // Padding is harmless, but whole points mean that the count is wrong.
        if self.ends_with_points && available > rows * row_length && available.is_multiple_of(row_length) {
            return Err(Cause::Surplus { element: "point".into(), rows });
        }
        Ok(())
    }

    /// The data of the record before the points that has this owner and number.
    pub fn record<'a>(&self, bytes: &'a [u8], owner: &str, number: u16) -> Result<Option<&'a [u8]>, Cause> {
        let mut at = self.length as u64;
        for _ in 0..self.records {
            let head: [u8; 54] = bytes_at(bytes, at)?;
            let [found, length] = [18, 20].map(|at| u16::from_le_bytes([head[at], head[at + 1]]));
            at += head.len() as u64;
            if head[2..].starts_with(owner.as_bytes()) && found == number {
                return Ok(bytes[at as usize..].get(..length.into()));
            }
            at += u64::from(length);
        }
        Ok(None)
    }

    /// Walks the records after the points, since a file that is cut short anywhere cannot be trusted.
    pub fn check_end(&self, bytes: &[u8]) -> Result<(), Cause> {
        let (mut at, count) = self.extended;
        for _ in 0..count {
            let length = u64::from_le_bytes(bytes_at(bytes, at.saturating_add(20))?);
            at = at.saturating_add(60).saturating_add(length);
            bytes_at::<0>(bytes, at)?;
        }
        Ok(())
    }
}
