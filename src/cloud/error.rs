//! Why a file or an array was refused, in its user's words.

use super::{MAX_FILE_BYTES, MAX_HEADER_BYTES, MAX_POINTS};

/// A refused file. Whatever its message quotes of the file has its control characters escaped.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("{name}: {cause}")]
pub struct ReadError {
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
    #[error("this is {kind}, which pointgrade does not read. {advice}")]
    OtherFormat { kind: &'static str, advice: &'static str },
    #[error("this is a web page (HTML), not a point cloud. Check that the address leads to the file itself")]
    WebPage,
    #[error("this is not a {0} file: it does not begin as one does")]
    NotAsNamed(&'static str),
    #[error(
        "this is not a point cloud in a format that pointgrade reads: PLY, LAS, LAZ, Draco, PCD, E57, XYZ, PTS, CSV, NumPy or a LiDAR sweep"
    )]
    UnknownFormat,
    #[error(
        "this is not a LiDAR sweep of 32-bit floats. If it is a codec's bitstream, decode it and give the decoded cloud"
    )]
    NotASweep,
    #[error("this build of pointgrade reads only PLY. {0} needs its feature `formats`")]
    NotBuilt(&'static str),
    #[error("the file is truncated or damaged: {0}")]
    Damaged(String),
    /// A sound file that cannot be read as it is. The text says what to do.
    #[error("{0}")]
    Unsupported(String),
    #[error("there are {length} {attribute} for {points} points")]
    Length { attribute: &'static str, length: usize, points: usize },
    #[error("the file is truncated or damaged: its header has no end_header line")]
    NoHeaderEnd,
    #[error("the header is longer than the limit of {} MiB, or has no end", MAX_HEADER_BYTES >> 20)]
    LongHeader,
    #[error("line {line} of the header is not valid {format}: \"{text}\"")]
    HeaderLine { format: &'static str, line: usize, text: String },
    #[error("the header has no format line")]
    NoFormat,
    #[error("line {line} {problem}")]
    Line { line: usize, problem: String },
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
    /// A fault that a reader or its library found. Its words may quote the file.
    #[cfg(feature = "formats")]
    pub(crate) fn damaged(fault: impl std::fmt::Display) -> Self {
        Self::Damaged(crate::excerpt::excerpt(fault.to_string()))
    }

    /// Refuses rows of one length that `available` bytes cannot hold.
    #[cfg(feature = "formats")]
    pub(crate) fn check_room(rows: usize, row_length: u64, available: u64) -> Result<(), Self> {
        match available.checked_div(row_length) {
            Some(whole) if whole < rows as u64 => {
                Err(Self::Truncated { element: "point".into(), row: whole + 1, rows: rows as u64 })
            }
            _ => Ok(()),
        }
    }

    pub(crate) fn in_file(self, name: &str) -> ReadError {
        ReadError { name: name.to_owned(), cause: self }
    }
}
