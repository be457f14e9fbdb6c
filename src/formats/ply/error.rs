//! Why a file was refused, in its user's words.

use super::{MAX_FILE_BYTES, MAX_HEADER_BYTES, MAX_POINTS};

/// A refused file. Whatever its message quotes of the file is escaped to printable ASCII.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("{name}: {cause}")]
pub struct Error {
    /// The name that the reader was given.
    pub name: String,
    /// What is wrong with the file.
    pub cause: Cause,
}

/// What is wrong with a file. Rows and lines count from 1.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[allow(missing_docs)] // The messages say it.
pub enum Cause {
    #[error("the file is empty")]
    Empty,
    #[error("this is {kind}, not a PLY file. {advice}")]
    OtherFormat { kind: &'static str, advice: &'static str },
    #[error("this is not a PLY file: it does not begin with \"ply\"")]
    NotPly,
    #[error("the file is truncated or damaged: its header has no end_header line")]
    NoHeaderEnd,
    #[error("the header is longer than the limit of {} MiB, or has no end_header line", MAX_HEADER_BYTES >> 20)]
    LongHeader,
    #[error("line {line} of the header is not valid PLY: \"{text}\"")]
    HeaderLine { line: usize, text: String },
    #[error("the header has no format line")]
    NoFormat,
    #[error("the header declares {0} twice")]
    Twice(String),
    #[error("the file has no points")]
    NoPoints,
    #[error("the file has no points with finite coordinates")]
    NoFinitePoints,
    #[error("the points have no {0} coordinate")]
    NoCoordinate(String),
    #[error("this is a compressed Gaussian splat, with no x, y, z. Export it as an uncompressed PLY")]
    CompressedSplat,
    #[error("the file has {0} points, over the limit of {max} million{HINT}", max = MAX_POINTS / 1_000_000)]
    TooManyPoints(u64),
    #[error("the file has {0} bytes, over the limit of {max} GB{HINT}", max = MAX_FILE_BYTES / 1_000_000_000)]
    TooManyBytes(u64),
    #[error("there is not enough memory for {0} points{HINT}")]
    OutOfMemory(usize),
    #[error("the file is truncated: it ends in {element} row {row} of {rows}")]
    Truncated { element: String, row: u64, rows: u64 },
    #[error("the file is truncated: it is too short to hold {element} row {row} of {rows}")]
    TooShort { element: String, row: u64, rows: u64 },
    #[error("{element} row {row} {problem}")]
    Row { element: String, row: u64, problem: String },
    #[error("more data follows {element} row {rows}, which the header says is the last. Check its counts and types")]
    Surplus { element: String, rows: u64 },
}

const HINT: &str = if super::IN_BROWSER { " in a browser. The command line takes larger clouds" } else { "" };

impl Cause {
    pub(super) fn in_file(self, name: &str) -> Error {
        Error { name: name.to_owned(), cause: self }
    }

    /// Names a file that does not begin as a PLY does.
    pub(super) fn not_ply(start: &[u8]) -> Self {
        const UNPACK: &str = "Unpack it first";
        const CONVERT: &str = "Convert it to PLY first, for example with CloudCompare";
        let text = String::from_utf8_lossy(&start[..start.len().min(4096)]).to_lowercase();
        let has_line = |word| text.lines().any(|line| line.trim_start().starts_with(word));
        let is_numbers = |line: &str| line.bytes().all(|byte| b"0123456789+-.e,; \t".contains(&byte));
        let (kind, advice) = match start {
            [] => return Self::Empty,
            [b'P', b'K', 3 | 5 | 7, ..] => ("a ZIP archive", UNPACK),
            [0x1f, 0x8b, ..] => ("a gzip archive", UNPACK),
            [0xfd, b'7', b'z', b'X', b'Z', ..] => ("an xz archive", UNPACK),
            [b'B', b'Z', b'h', ..] => ("a bzip2 archive", UNPACK),
            [b'7', b'z', 0xbc, ..] => ("a 7z archive", UNPACK),
            [b'R', b'a', b'r', b'!', ..] => ("a RAR archive", UNPACK),
            [0xff, 0xfe, ..] | [0xfe, 0xff, ..] => ("UTF-16 text", "Save it as ASCII or UTF-8"),
            _ if start.starts_with(b"LASF") => ("a LAS or LAZ file", CONVERT),
            _ if start.starts_with(b"ASTM-E57") => ("an E57 file", CONVERT),
            _ if start.starts_with(b"DRACO") => ("a Draco file", "Decode it first: draco_decoder -i IN.drc -o OUT.ply"),
            _ if text.starts_with("version https://git-lfs") => ("a Git LFS pointer", "Fetch the file: git lfs pull"),
            _ if text.starts_with('<')
                && ["<!doctype html", "<html", "<head", "<body"].iter().any(|tag| text.contains(tag)) =>
            {
                ("a web page (HTML)", "Check that the address leads to the file itself")
            }
            _ if has_line("# .pcd") || has_line("fields ") => {
                ("a PCD file", "Convert it first: pcl_pcd2ply IN.pcd OUT.ply")
            }
            _ if has_line("v ") || has_line("mtllib ") => ("a Wavefront OBJ file", CONVERT),
            _ if text.lines().take(3).all(is_numbers) => ("a table of numbers with no header", CONVERT),
            _ => return Self::NotPly,
        };
        Self::OtherFormat { kind, advice }
    }
}

/// The start of a file's text, short and safe enough to quote.
pub(super) fn excerpt(text: &[u8]) -> String {
    text[..text.len().min(60)].escape_ascii().to_string()
}
