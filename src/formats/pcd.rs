//! The Point Cloud Library's PCD: text, binary rows, or binary columns packed with LZF.

use super::fields::{self, Field, is_packed_color, vector_names};
use super::layout::Layout;
use super::points::{Column, Points};
use super::scalar::Scalar;
use super::text::{lines, not_a_number, number};
use crate::cloud::{Builder, Cause, MAX_FILE_BYTES, MAX_HEADER_BYTES, check_count};
use crate::excerpt::excerpt;

/// LZF unpacks three bytes to 264 at most.
const MAX_RATIO: u64 = 88;

#[derive(Clone, Copy, PartialEq)]
enum Encoding {
    Ascii,
    Binary,
    Compressed,
}

struct Declaration {
    name: String,
    scalar: Scalar,
    count: usize,
}

impl Declaration {
    fn size(&self) -> usize {
        self.count * self.scalar.size()
    }
}

struct Header {
    fields: Vec<Declaration>,
    rows: usize,
    encoding: Encoding,
    /// Where the body starts.
    length: usize,
}

pub(super) fn check(start: &[u8], length: u64) -> Result<usize, Cause> {
    let header = Header::parse(start)?;
    let available = length.saturating_sub(header.length as u64);
    match header.encoding {
        Encoding::Binary => Cause::check_room(header.rows, header.row_length(), available)?,
        Encoding::Compressed => drop(header.packed_length(&start[header.length..], available)?),
        Encoding::Ascii => {}
    }
    Ok(header.rows)
}

/// Reads a file that [`check`] has passed. PCL pads binary files to whole pages, so more may follow the points.
pub(super) fn read(bytes: &[u8]) -> Result<Builder, Cause> {
    let header = Header::parse(bytes)?;
    let body = &bytes[header.length..];
    match header.encoding {
        Encoding::Ascii => read_text(&header, body),
        Encoding::Binary => read_binary(&header, body),
        Encoding::Compressed => {
            let packed = &body[8..][..header.packed_length(body, body.len() as u64)?];
            let length = header.rows * header.row_length() as usize;
            let unpacked = lzf::decompress(packed, length).ok().filter(|unpacked| unpacked.len() == length);
            read_binary(&header, &unpacked.ok_or_else(|| Cause::damaged("its points cannot be unpacked"))?)
        }
    }
}

fn read_binary(header: &Header, data: &[u8]) -> Result<Builder, Cause> {
    let by_column = header.encoding == Encoding::Compressed;
    let (mut fields, mut offset) = (Vec::new(), 0);
    for field @ Declaration { name, scalar, count } in &header.fields {
        let stride = if by_column { field.size() } else { header.row_length() as usize };
        let first = Column { bytes: &data[offset..], stride, scalar: *scalar, big_endian: false };
        fields.push(Field { name: name.clone(), first, count: *count });
        offset += if by_column { header.rows * field.size() } else { field.size() };
    }
    fields::read(&fields, header.rows)
}

fn read_text(header: &Header, body: &[u8]) -> Result<Builder, Cause> {
    let width: usize = header.fields.iter().map(|field| field.count).sum();
    // A column for each word of a row, then three for a packed color.
    let (mut columns, mut packed) = (Vec::new(), None);
    for Declaration { name, scalar, count } in &header.fields {
        let mut names = vector_names(name, *count).map_or(Vec::new(), Vec::from);
        if is_packed_color(name, *scalar, *count) {
            packed = Some((columns.len(), *scalar));
        } else if *count == 1 {
            names.push(name);
        }
        names.resize(*count, "");
        columns.extend(names.into_iter().map(|name| (name, *scalar)));
    }
    if packed.is_some() {
        columns.extend(["red", "green", "blue"].map(|name| (name, Scalar::U8)));
    }
    let layout = Layout::find(columns.iter().map(|&(name, _)| name))?;
    let mut points = Points::new(&layout, |index| columns[index].1, header.rows.min(body.len() / (2 * width) + 1))?;

    let mut rows = lines(body).filter(|line| !line.iter().all(|&byte| byte <= b' '));
    let mut values = vec![0.0; columns.len()];
    for row in 1..=header.rows as u64 {
        let bad = |problem| Cause::Row { element: "point".into(), row, problem };
        let truncated = || Cause::Truncated { element: "point".into(), row, rows: header.rows as u64 };
        let mut words = rows.next().ok_or_else(truncated)?.split(|&byte| byte <= b' ').filter(|word| !word.is_empty());
        for value in &mut values[..width] {
            let too_few = || bad("has fewer values than the header declares".into());
            let word = words.next().ok_or_else(|| if rows.next().is_none() { truncated() } else { too_few() })?;
            *value = number(word).ok_or_else(|| bad(not_a_number(word)))?;
        }
        if words.next().is_some() {
            return Err(bad("has more values than the header declares".into()));
        }
        if let Some((column, scalar)) = packed {
            // A float is printed as the number that the color's bits happen to spell.
            let bits = if scalar.is_float() { (values[column] as f32).to_bits() } else { values[column] as i64 as u32 };
            let [_, red, green, blue] = bits.to_be_bytes().map(f64::from);
            values[width..].copy_from_slice(&[red, green, blue]);
        }
        points.push(&values).map_err(bad)?;
    }
    match rows.next() {
        Some(_) => Err(Cause::Surplus { element: "point".into(), rows: header.rows as u64 }),
        None => Ok(points.finish()),
    }
}

impl Header {
    fn parse(start: &[u8]) -> Result<Self, Cause> {
        let start = &start[..start.len().min(MAX_HEADER_BYTES)];
        let (mut names, mut types, mut sizes, mut counts) = (Vec::new(), Vec::new(), Vec::new(), Vec::new());
        let (mut width, mut height, mut points, mut length) = (None, 1, None, 0);
        for (line, line_number) in start.split_inclusive(|&byte| byte == b'\n').zip(1..) {
            length += line.len();
            let invalid = || Cause::HeaderLine { format: "PCD", line: line_number, text: excerpt(line.trim_ascii()) };
            let text = String::from_utf8_lossy(super::detect::text_start(line)).to_ascii_lowercase();
            let words: Vec<_> = text.split_ascii_whitespace().collect();
            let whole = |word: &&str| word.parse::<u64>().map_err(|_| invalid());
            match &words[..] {
                ["fields", words @ ..] => names = words.iter().map(|&name| name.to_owned()).collect(),
                ["type", words @ ..] => {
                    types = words.iter().map(|word| word.to_uppercase().parse().unwrap_or('?')).collect()
                }
                ["size", words @ ..] => sizes = words.iter().map(whole).collect::<Result<_, _>>()?,
                ["count", words @ ..] => counts = words.iter().map(whole).collect::<Result<_, _>>()?,
                ["width", word] => width = Some(whole(word)?),
                ["height", word] => height = whole(word)?,
                ["points", word] => points = Some(whole(word)?),
                ["data", word] => {
                    let encoding = match *word {
                        "ascii" => Encoding::Ascii,
                        "binary" => Encoding::Binary,
                        "binary_compressed" => Encoding::Compressed,
                        _ => return Err(invalid()),
                    };
                    // An unorganized cloud may leave its width at zero.
                    let area = width.map(|width: u64| width.saturating_mul(height)).filter(|&area| area > 0);
                    let rows = check_count(points.or(area).unwrap_or(0))?;
                    if area.is_some_and(|area| area != rows as u64) {
                        return Err(Cause::damaged("its header's POINTS is not WIDTH times HEIGHT"));
                    }
                    return Ok(Self { fields: declarations(names, &types, &sizes, &counts)?, rows, encoding, length });
                }
                [] | ["version" | "viewpoint", ..] => {}
                [first, ..] if first.starts_with('#') => {}
                _ if length == start.len() => break,
                _ => return Err(invalid()),
            }
        }
        Err(if start.len() == MAX_HEADER_BYTES {
            Cause::LongHeader
        } else {
            Cause::damaged("its header has no DATA line")
        })
    }

    fn row_length(&self) -> u64 {
        self.fields.iter().map(|field| field.size() as u64).sum()
    }

    /// Checks the two lengths that a compressed body of `available` bytes starts with, and gives the first.
    fn packed_length(&self, body: &[u8], available: u64) -> Result<usize, Cause> {
        let too_short = || Cause::damaged("it ends before its compressed points do");
        let [packed, unpacked, ..] = body.as_chunks().0 else { return Err(too_short()) };
        let [packed, unpacked] = [packed, unpacked].map(|bytes| u64::from(u32::from_le_bytes(*bytes)));
        match unpacked {
            _ if packed + 8 > available => Err(too_short()),
            _ if unpacked != self.rows as u64 * self.row_length() || unpacked > MAX_RATIO * packed => {
                Err(Cause::damaged("its compressed data is not of the size that its header declares"))
            }
            _ if unpacked > MAX_FILE_BYTES => Err(Cause::TooManyBytes(unpacked)),
            _ => Ok(packed as usize),
        }
    }
}

fn declarations(names: Vec<String>, types: &[char], sizes: &[u64], counts: &[u64]) -> Result<Vec<Declaration>, Cause> {
    /// The longest descriptors of PCL have about two thousand.
    const MAX_VALUES: u64 = 100_000;
    let invalid = || Cause::damaged("its header's FIELDS, SIZE, TYPE and COUNT do not agree");
    let lengths_agree =
        [types.len(), sizes.len(), counts.len()].iter().all(|&length| length == 0 || length == names.len());
    if names.is_empty()
        || !lengths_agree
        || counts.iter().map(|&count| count.min(MAX_VALUES)).sum::<u64>() >= MAX_VALUES
    {
        return Err(invalid());
    }
    let declaration = |(index, name): (usize, String)| {
        let scalar =
            Scalar::of(*types.get(index).unwrap_or(&'F'), *sizes.get(index).unwrap_or(&4)).ok_or_else(invalid)?;
        let count = counts.get(index).map_or(1, |&count| count as usize);
        if count == 0 { Err(invalid()) } else { Ok(Declaration { name, scalar, count }) }
    };
    names.into_iter().enumerate().map(declaration).collect()
}
