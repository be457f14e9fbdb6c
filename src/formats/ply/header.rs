//! The header, and the limits that it is held to.
//!
//! `ply-rs-bw`'s grammar refuses headers that real programs write: bare CRs, free text, `bool`, `int64`, and names such
//! as `scalar_Illuminance_(PCV)`. Rewriting a header to suit it takes more code than reading the words.

use ply_rs_bw::ply::Encoding;

use super::error::{Cause, excerpt};
use super::values::Scalar;
use super::{MAX_FILE_BYTES, MAX_HEADER_BYTES, MAX_POINTS};

const POSITION: [&str; 3] = ["x", "y", "z"];
const NORMALS: [[&str; 3]; 2] = [["nx", "ny", "nz"], ["normal_x", "normal_y", "normal_z"]];
const SPLAT: [&str; 3] = ["f_dc_0", "f_dc_1", "f_dc_2"];
const COLORS: [[&str; 3]; 5] = [
    ["red", "green", "blue"],
    ["r", "g", "b"],
    ["diffuse_red", "diffuse_green", "diffuse_blue"],
    ["scalar_red", "scalar_green", "scalar_blue"],
    SPLAT,
];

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
    pub position: [usize; 3],
    pub color: Option<[usize; 3]>,
    pub normal: Option<[usize; 3]>,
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

    fn find(&self, name: &str) -> Option<usize> {
        self.properties.iter().position(|property| property.name == name && property.list.is_none())
    }

    fn find_all(&self, [a, b, c]: [&str; 3]) -> Option<[usize; 3]> {
        Some([self.find(a)?, self.find(b)?, self.find(c)?])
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
        let vertices = &elements[vertex];
        let position = vertices.find_all(POSITION).ok_or_else(|| match vertices.find("packed_position") {
            Some(_) => Cause::CompressedSplat,
            None => {
                let missing: Vec<_> = POSITION.into_iter().filter(|name| vertices.find(name).is_none()).collect();
                Cause::NoCoordinate(missing.join(", "))
            }
        })?;
        let color = COLORS.into_iter().find_map(|names| vertices.find_all(names));
        let normal = NORMALS.into_iter().find_map(|names| vertices.find_all(names));
        for &used in [Some(position), color, normal].iter().flatten().flatten() {
            let name = &vertices.properties[used].name;
            if vertices.properties[used + 1..].iter().any(|property| &property.name == name) {
                return Err(Cause::Twice(format!("the property {name}")));
            }
        }
        let header = Self { encoding, elements, length, vertex, position, color, normal };
        header.check_sizes(file_length)?;
        Ok(header)
    }

    fn check_sizes(&self, file_length: u64) -> Result<(), Cause> {
        match self.vertices().rows {
            0 => return Err(Cause::NoPoints),
            rows if rows > MAX_POINTS => return Err(Cause::TooManyPoints(rows)),
            _ if file_length > MAX_FILE_BYTES => return Err(Cause::TooManyBytes(file_length)),
            _ if file_length <= QUICK_TO_READ => return Ok(()),
            _ => {}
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

    /// Whether the colors are a Gaussian splat's first spherical harmonics.
    pub fn is_splat(&self) -> bool {
        self.color.is_some_and(|[red, ..]| self.vertices().properties[red].name == SPLAT[0])
    }

    /// What the file holds that the cloud leaves out.
    pub fn notes(&self) -> Vec<String> {
        let mut notes = Vec::new();
        if self.elements.iter().any(|element| matches!(&*element.name, "face" | "tristrips") && element.rows > 0) {
            notes.push("The file is a mesh. Only its vertices were read, not its faces.".into());
        }
        let hints_at_color = |name: &&str| self.vertices().find(name).is_some();
        if let (None, Some(name)) =
            (self.color, ["red", "green", "blue", "rgb", "rgba"].into_iter().find(hints_at_color))
        {
            notes.push(format!(
                "The property {name} was ignored: color needs the three properties red, green and blue."
            ));
        }
        notes
    }
}

/// The encoding, the elements and the header's length.
fn declarations(start: &[u8]) -> Result<(Encoding, Vec<Element>, usize), Cause> {
    let text = start.strip_prefix("\u{feff}".as_bytes()).unwrap_or(start).trim_ascii_start();
    let (magic, mut rest) = text.split_at(text.iter().position(u8::is_ascii_whitespace).unwrap_or(text.len()));
    if !magic.eq_ignore_ascii_case(b"ply") {
        return Err(Cause::not_ply(text));
    }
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
        let invalid = || Cause::HeaderLine { line: number, text: excerpt(line) };
        let scalar = |name| Scalar::named(name).ok_or_else(invalid);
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
