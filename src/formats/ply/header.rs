//! The header, and the limits that it is held to.
//!
//! `ply-rs-bw`'s grammar refuses headers that real programs write: bare CRs, free text, `bool`, `int64`, and names such
//! as `scalar_Illuminance_(PCV)`. Rewriting a header to suit it takes more code than reading the words.

use ply_rs_bw::ply::Encoding;

use crate::cloud::{Cause, MAX_HEADER_BYTES, check_count};
use crate::excerpt::excerpt;
use crate::formats::layout::Layout;
use crate::formats::scalar::Scalar;

/// A truncated file up to this long is read to its end, to name the very row. A longer one is refused unread.
const QUICK_TO_READ: u64 = 50_000_000;

pub(super) struct Property {
    pub name: String,
    pub scalar: Scalar,
    /// The type of the length, if this is a list.
    pub list: Option<Scalar>,
}

pub(super) struct Element {
    pub name: String,
    pub rows: u64,
    pub properties: Vec<Property>,
}

pub(super) struct Header {
    pub encoding: Encoding,
    pub elements: Vec<Element>,
    /// Where the body starts.
    pub length: usize,
    /// Which of the elements holds the points.
    pub vertex: usize,
    /// Which of that element's properties hold each attribute.
    pub layout: Layout,
}

impl Element {
    /// The bytes in each binary row, unless it has a list.
    pub fn stride(&self) -> Option<usize> {
        self.properties.iter().map(|property| property.list.is_none().then(|| property.scalar.size())).sum()
    }

    /// The fewest bytes that a row can take.
    pub fn least_row(&self, encoding: Encoding) -> usize {
        let least = |p: &Property| if encoding == Encoding::Ascii { 2 } else { p.list.unwrap_or(p.scalar).size() };
        self.properties.iter().map(least).sum()
    }
}

impl Header {
    /// Reads the header from the `start` of a file that has `file_length` bytes.
    pub fn parse(start: &[u8], file_length: u64) -> Result<Self, Cause> {
        let (encoding, elements, length) = declarations(&start[..start.len().min(MAX_HEADER_BYTES)])?;
        let mut candidates = (0..elements.len()).filter(|&i| matches!(&*elements[i].name, "vertex" | "vertices"));
        let vertex = candidates.next().ok_or(Cause::NoPoints)?;
        if candidates.next().is_some() {
            return Err(Cause::Twice("the vertex element".into()));
        }
        let properties = &elements[vertex].properties;
        if properties.iter().any(|property| property.name == "packed_position") {
            return Err(Cause::CompressedSplat);
        }
        // A list is no attribute, whatever its name.
        let names = properties.iter().map(|property| if property.list.is_none() { &*property.name } else { "" });
        let header = Self { encoding, layout: Layout::find(names)?, elements, length, vertex };
        header.check_sizes(file_length)?;
        Ok(header)
    }

    fn check_sizes(&self, file_length: u64) -> Result<(), Cause> {
        check_count(self.vertices().rows)?;
        if file_length <= QUICK_TO_READ {
            return Ok(());
        }
        // Text needs no line end after its last value.
        let mut left = file_length - self.length as u64 + u64::from(self.encoding == Encoding::Ascii);
        for element @ Element { name, rows, .. } in &self.elements {
            let least = element.least_row(self.encoding) as u64;
            let too_short = || Cause::TooShort { element: name.clone(), row: left / least + 1, rows: *rows };
            left = left.checked_sub(least.saturating_mul(*rows)).ok_or_else(too_short)?;
        }
        Ok(())
    }

    pub fn vertices(&self) -> &Element {
        &self.elements[self.vertex]
    }

    pub fn is_mesh(&self) -> bool {
        self.elements.iter().any(|element| matches!(&*element.name, "face" | "tristrips") && element.rows > 0)
    }
}

/// The encoding, the elements and the header's length.
fn declarations(start: &[u8]) -> Result<(Encoding, Vec<Element>, usize), Cause> {
    // The format was told by this word.
    let mut rest = &crate::formats::detect::text_start(start)[b"ply".len()..];
    // Where lines end in a bare CR, an LF after the last one is the first byte of the body.
    let bare_cr = matches!(rest, [b'\r', next, ..] if !next.is_ascii_whitespace());
    let (mut encoding, mut elements) = (None, Vec::<Element>::new());
    for number in 1.. {
        let end = rest.iter().position(|byte| matches!(byte, b'\r' | b'\n'));
        let (line, after) = rest.split_at(end.unwrap_or(rest.len()));
        rest = match after {
            [b'\r', b'\n', rest @ ..] if !bare_cr => rest,
            [_, rest @ ..] => rest,
            [] if start.len() == MAX_HEADER_BYTES => return Err(Cause::LongHeader),
            [] if line.trim_ascii() == b"end_header" => after,
            [] => break,
        };
        let invalid = || Cause::HeaderLine { format: "PLY", line: number, text: excerpt(line) };
        let scalar = |name| scalar_named(name).ok_or_else(invalid);
        let lowercase = String::from_utf8_lossy(line).to_ascii_lowercase();
        let name = |words: &[&str]| excerpt(words.join(" ").as_bytes());
        let mut add = |property| elements.last_mut().map(|last| last.properties.push(property)).ok_or_else(invalid);
        match &lowercase.split_ascii_whitespace().collect::<Vec<_>>()[..] {
            ["format", "ascii", ..] => encoding = Some(Encoding::Ascii),
            ["format", "binary_little_endian", ..] => encoding = Some(Encoding::BinaryLittleEndian),
            ["format", "binary_big_endian", ..] => encoding = Some(Encoding::BinaryBigEndian),
            ["element", words @ .., rows] if !words.is_empty() => {
                let rows = rows.parse().map_err(|_| invalid())?;
                elements.push(Element { name: name(words), rows, properties: Vec::new() });
            }
            ["property", "list", length, entry, words @ ..] if !words.is_empty() => {
                add(Property { name: name(words), scalar: scalar(entry)?, list: Some(scalar(length)?) })?;
            }
            ["property", value, words @ ..] if !words.is_empty() => {
                add(Property { name: name(words), scalar: scalar(value)?, list: None })?;
            }
            ["end_header"] => return Ok((encoding.ok_or(Cause::NoFormat)?, elements, start.len() - rest.len())),
            ["format" | "element" | "property" | "end_header", ..] => return Err(invalid()),
            // Comments, and the free text that some programs write without the keyword.
            _ => {}
        }
    }
    Err(Cause::NoHeaderEnd)
}

fn scalar_named(name: &str) -> Option<Scalar> {
    Some(match name {
        "char" | "int8" => Scalar::I8,
        "uchar" | "uint8" | "bool" => Scalar::U8,
        "short" | "int16" => Scalar::I16,
        "ushort" | "uint16" => Scalar::U16,
        "int" | "int32" => Scalar::I32,
        "uint" | "uint32" => Scalar::U32,
        "int64" => Scalar::I64,
        "uint64" => Scalar::U64,
        "float" | "float32" => Scalar::F32,
        "double" | "float64" => Scalar::F64,
        _ => return None,
    })
}
