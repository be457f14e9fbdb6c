//! A PCD file's header, and the limits that it is held to.

use crate::cloud::{Cause, MAX_FILE_BYTES, MAX_HEADER_BYTES, check_count};
use crate::excerpt::excerpt;
use crate::formats::detect::text_start;
use crate::formats::scalar::Scalar;

/// LZF unpacks three bytes to 264 at most.
const MAX_RATIO: u64 = 88;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Encoding {
    Ascii,
    Binary,
    Compressed,
}

pub(super) struct Declaration {
    pub name: String,
    pub scalar: Scalar,
    pub count: usize,
}

impl Declaration {
    pub fn size(&self) -> usize {
        self.count * self.scalar.size()
    }
}

pub(super) struct Header {
    pub fields: Vec<Declaration>,
    pub rows: usize,
    pub encoding: Encoding,
    /// Where the body starts.
    pub length: usize,
}

impl Header {
    pub fn parse(start: &[u8]) -> Result<Self, Cause> {
        let start = &start[..start.len().min(MAX_HEADER_BYTES)];
        let (mut names, mut types, mut sizes, mut counts) = (Vec::new(), Vec::new(), Vec::new(), Vec::new());
        let (mut width, mut height, mut points, mut length) = (None, 1, None, 0);
        for (line, line_number) in start.split_inclusive(|&byte| byte == b'\n').zip(1..) {
            length += line.len();
            let invalid = || Cause::HeaderLine { format: "PCD", line: line_number, text: excerpt(line.trim_ascii()) };
            let text = String::from_utf8_lossy(text_start(line)).to_ascii_lowercase();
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

    pub fn row_length(&self) -> u64 {
        self.fields.iter().map(|field| field.size() as u64).sum()
    }

    /// Checks the two lengths that a compressed body of `available` bytes starts with, and gives the first.
    pub fn packed_length(&self, body: &[u8], available: u64) -> Result<usize, Cause> {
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
