//! What each kind of output looks like, so that it replaces nothing but an earlier one of itself.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use crate::formats::draco;
use crate::report::heatmap;
use crate::table;

/// Every kind shows itself within this many bytes of its start.
const START_BYTES: u64 = 1 << 20;
/// A heat map does so within this many, and the rest is slow to read as text.
const HEADER_BYTES: u64 = 4096;

#[derive(Clone, Copy)]
pub enum Kind {
    /// The table that `batch` writes.
    Results,
    /// The table that `votes` writes.
    Scores,
    Model,
    Plot,
    /// What `bd-rate --plot` writes.
    Curves,
    Heatmap,
    /// The file that `shrink` writes.
    Draco,
}

impl Kind {
    pub fn name(self) -> &'static str {
        match self {
            Self::Results => "table of results",
            Self::Scores => "table of scores",
            Self::Model => "model",
            Self::Plot => "plot",
            Self::Curves => "plot of curves",
            Self::Heatmap => "heat map",
            Self::Draco => "shrunk cloud",
        }
    }

    /// Whether the file is an output of this kind, or holds nothing to lose.
    pub fn may_replace(self, path: &Path) -> io::Result<bool> {
        let mut start = Vec::new();
        File::open(path)?
            .take(if matches!(self, Self::Heatmap) { HEADER_BYTES } else { START_BYTES })
            .read_to_end(&mut start)?;
        let text = table::decode(&start);
        let header = text.lines().next().unwrap_or_default();
        let is_ours = match self {
            Self::Results => header.contains("score,score_low,score_high,"),
            // Results that were made from scores have these columns too, but not as their last.
            Self::Scores => {
                header.trim_end_matches(",dmos_ci").trim_end_matches(",dmos").ends_with(",mos,ci,std,votes")
            }
            Self::Model => text.starts_with(r#"{"schema":"#) && text.contains(r#""training":{"rows":"#),
            Self::Plot => text.starts_with("<svg xmlns='") && text.contains(">Predicted score</text>"),
            Self::Curves => header.starts_with("<svg ") && header.contains("data-by='pointgrade'"),
            Self::Heatmap => start.starts_with(b"ply") && heatmap::is_heatmap(&start),
            Self::Draco => start.starts_with(b"DRACO") && text.contains(draco::GENERATOR),
        };
        Ok(is_ours || start.is_empty())
    }
}
