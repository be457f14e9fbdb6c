//! Tells a file's format from its first bytes and its name.

use crate::cloud::Cause;

/// How much of a file's start is looked at.
const LOOK: usize = 1 << 14;

/// A format that clouds are read from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "lowercase")]
#[allow(missing_docs)] // The names say it.
pub enum Format {
    Ply,
    Las,
    Laz,
    Draco,
    Pcd,
    E57,
    /// A table of numbers, with or without a header.
    Xyz,
    /// The same, in a file named `.pts`.
    Pts,
    /// The same, in a file named `.csv`.
    Csv,
    Npy,
    Kitti,
    NuScenes,
}

impl Format {
    /// The endings of the names that clouds usually have.
    pub const EXTENSIONS: [&str; 16] = [
        "ply", "las", "laz", "drc", "pcd", "e57", "xyz", "xyzn", "xyzrgb", "pts", "csv", "tsv", "txt", "asc", "npy",
        "bin",
    ];

    /// The format of a file that is a cloud, from its name and its first 16 KiB.
    ///
    /// A codec's `.bin` bitstream is none, and nor is a `.csv` or `.txt` file that holds anything but points.
    pub fn of(name: &str, start: &[u8]) -> Option<Self> {
        format(name, start).ok()
    }

    /// Whether the file is what a codec wrote, so that its size is its rate.
    pub fn is_bitstream(self) -> bool {
        self == Self::Draco
    }

    /// What people call the format.
    pub fn name(self) -> &'static str {
        match self {
            Self::Ply => "PLY",
            Self::Las => "LAS",
            Self::Laz => "LAZ",
            Self::Draco => "Draco",
            Self::Pcd => "PCD",
            Self::E57 => "E57",
            Self::Xyz => "XYZ",
            Self::Pts => "PTS",
            Self::Csv => "CSV",
            Self::Npy => "NumPy",
            Self::Kitti => "KITTI",
            Self::NuScenes => "nuScenes",
        }
    }
}

pub(super) fn format(name: &str, start: &[u8]) -> Result<Format, Cause> {
    let start = &start[..start.len().min(LOOK)];
    let text = crate::text::decode(start).trim_start().to_ascii_lowercase();
    if let Some(format) = by_signature(start, &text) {
        return Ok(format);
    }
    let name = &file_name(name);
    let extension = name.rsplit_once('.').map_or("", |(_, extension)| extension);
    // Floats can begin like anything, so a sweep is recognized before the formats that are refused.
    if extension == "bin"
        && let Some(format) = sweep(name, start)
    {
        return Ok(format);
    }
    refuse_known(start, &text)?;
    match extension {
        "bin" => Err(Cause::NotASweep),
        "ply" if is_table(&text) => Err(Cause::Unsupported(
            "this is a table of numbers with no PLY header. If it is a whole cloud, name it .xyz".into(),
        )),
        "ply" => Err(Cause::NotAsNamed("PLY")),
        "las" | "laz" => Err(Cause::NotAsNamed("LAS or LAZ")),
        "drc" => Err(Cause::NotAsNamed("Draco")),
        "pcd" => Err(Cause::NotAsNamed("PCD")),
        "e57" => Err(Cause::NotAsNamed("valid E57")),
        "npy" => Err(Cause::NotAsNamed("NumPy")),
        "ptx" => Err(Cause::OtherFormat { kind: "a PTX file", advice: "Export it as E57, which keeps the poses" }),
        "xyz" | "xyzn" | "xyzrgb" => Ok(Format::Xyz),
        "pts" => Ok(Format::Pts),
        "csv" if is_table(&text) => Ok(Format::Csv),
        "csv" | "tsv" | "txt" | "asc" if !is_table(&text) => Err(Cause::Unsupported(
            "this is not a table of points. That needs rows of three or more numbers, or columns named x, y and z"
                .into(),
        )),
        _ if is_table(&text) => Ok(Format::Xyz),
        _ => Err(Cause::UnknownFormat),
    }
}

/// In lowercase, and without the query that an address may end in.
pub(super) fn file_name(name: &str) -> String {
    let is_address = name.contains("://") || name.rsplit_once('?').is_some_and(|(_, query)| query.contains('='));
    name.split_once('?').filter(|_| is_address).map_or(name, |(path, _)| path).to_ascii_lowercase()
}

/// The text after a byte-order mark and blanks.
pub(super) fn text_start(start: &[u8]) -> &[u8] {
    start.strip_prefix("\u{feff}".as_bytes()).unwrap_or(start).trim_ascii_start()
}

fn by_signature(start: &[u8], text: &str) -> Option<Format> {
    let first_word = text_start(start).split(u8::is_ascii_whitespace).next().unwrap_or_default();
    Some(match start {
        _ if first_word.eq_ignore_ascii_case(b"ply") => Format::Ply,
        // The top bits of the point format mark compression.
        _ if start.starts_with(b"LASF") && start.get(104).is_some_and(|format| format & 0xc0 != 0) => Format::Laz,
        _ if start.starts_with(b"LASF") => Format::Las,
        _ if start.starts_with(b"DRACO") => Format::Draco,
        _ if start.starts_with(b"ASTM-E57") => Format::E57,
        _ if start.starts_with(b"\x93NUMPY") => Format::Npy,
        _ if text.starts_with("# .pcd") || has_line(text, "fields ") => Format::Pcd,
        _ => return None,
    })
}

fn has_line(text: &str, start: &str) -> bool {
    text.lines().take(100).any(|line| line.trim_start().starts_with(start))
}

/// Names the files that people give by mistake.
fn refuse_known(start: &[u8], text: &str) -> Result<(), Cause> {
    const UNPACK: &str = "Unpack it first";
    const CONVERT: &str = "Convert it to PLY first, for example with CloudCompare";
    let is_html =
        text.starts_with('<') && ["<!doctype html", "<html", "<head", "<body"].iter().any(|tag| text.contains(tag));
    let (kind, advice) = match start {
        _ if text.is_empty() && start.len() < LOOK => return Err(Cause::Empty),
        _ if is_html => return Err(Cause::WebPage),
        [b'P', b'K', 3 | 5 | 7, ..] => ("a ZIP archive", UNPACK),
        [0x1f, 0x8b, ..] => ("a gzip archive", UNPACK),
        [0xfd, b'7', b'z', b'X', b'Z', ..] => ("an xz archive", UNPACK),
        [b'B', b'Z', b'h', ..] => ("a bzip2 archive", UNPACK),
        [b'7', b'z', 0xbc, ..] => ("a 7z archive", UNPACK),
        [b'R', b'a', b'r', b'!', ..] => ("a RAR archive", UNPACK),
        [b'g', b'l', b'T', b'F', ..] => ("a glTF file", CONVERT),
        [0xff, 0xfe, ..] | [0xfe, 0xff, ..] if text.starts_with("ply") => {
            ("PLY in UTF-16", "Save it as ASCII or UTF-8")
        }
        _ if text.starts_with("version https://git-lfs") => ("a Git LFS pointer", "Fetch the file: git lfs pull"),
        _ if has_line(text, "v ") || has_line(text, "mtllib ") => ("a Wavefront OBJ file", CONVERT),
        _ if text.starts_with("off") && text[3..].starts_with(char::is_whitespace) => ("an OFF mesh", CONVERT),
        _ => return Ok(()),
    };
    Err(Cause::OtherFormat { kind, advice })
}

/// Whether text starts with columns named x, y and z, or with rows of numbers that no other names head.
fn is_table(text: &str) -> bool {
    let mut has_names = false;
    for line in text.split(['\n', '\r']).take(200) {
        let cells: Vec<_> =
            line.split([' ', '\t', ',', ';', '"', '/', '#', '(', '[']).filter(|cell| !cell.is_empty()).collect();
        if super::layout::Layout::names_position(&cells) {
            return true;
        }
        if cells.len() >= 3 && cells.iter().all(|cell| cell.parse::<f64>().is_ok()) {
            return !has_names;
        }
        has_names |=
            !line.starts_with(['#', '/']) && line.split([',', ';', '\t']).filter(|cell| !cell.is_empty()).count() >= 3;
    }
    false
}

pub(super) fn is_beyond_a_sweep(value: f32) -> bool {
    value.is_finite() & (value.abs() > 1e8)
}

/// A sweep has no header, so its numbers must look like one's. Two in five of a bitstream's would be huge.
fn sweep(name: &str, start: &[u8]) -> Option<Format> {
    let values: Vec<f32> = start.as_chunks().0.iter().map(|bytes| f32::from_le_bytes(*bytes)).collect();
    let sizes = values.iter().filter(|value| value.is_finite() && **value != 0.0).map(|value| value.abs());
    let is_text = start.iter().all(|byte| byte.is_ascii_graphic() || byte.is_ascii_whitespace());
    let tiny = sizes.clone().filter(|&size| size < 1e-20).count();
    if is_text || sizes.clone().any(is_beyond_a_sweep) || 4 * tiny >= sizes.count() {
        return None;
    }
    let column = |index: usize, width: usize| values.iter().skip(index).step_by(width);
    // Some tools name nuScenes' sweeps `.bin`. The ring's number in every fifth place gives them away.
    let has_rings = values.len() >= 40
        && column(4, 5).all(|ring| ring.fract() == 0.0 && *ring >= 0.0)
        && column(0, 5).any(|x| x.fract() != 0.0);
    let (format, width) =
        if name.ends_with(".pcd.bin") || has_rings { (Format::NuScenes, 5) } else { (Format::Kitti, 4) };
    // With rows of another width, coordinates would turn up as negative intensities.
    let negative = column(3, width).filter(|&&intensity| intensity < 0.0).count();
    let rows = values.len() / width;
    (rows > 0 && negative <= 2 + rows / 20).then_some(format)
}
