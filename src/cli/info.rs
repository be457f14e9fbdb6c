//! `pointgrade info`: what the reader finds in a file.

use std::path::PathBuf;

use crate::cloud::merge;
use crate::formats::ply;
use anyhow::Result;
use serde::Serialize;

use super::{input, terminal};

const EXAMPLES: &str = "\
Examples:
  pointgrade info scan.ply
  pointgrade info scan.ply --json";

/// Describes a PLY file's points as they are read, before duplicates are merged
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// A PLY file
    file: PathBuf,
    /// Print one line of JSON
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Info<'a> {
    schema: u32,
    name: &'a str,
    points: usize,
    dropped: usize,
    duplicates: usize,
    #[serde(flatten)]
    summary: ply::Summary,
    normals: bool,
    notes: &'a [String],
}

pub fn run(args: Args) -> Result<()> {
    let (name, bytes) = (args.file.to_string_lossy(), input::ply(&args.file)?);
    let summary = ply::summarize(&name, &bytes)?;
    let cloud = ply::read(&name, &bytes, None)?;
    let info = Info {
        schema: 1,
        name: &name,
        points: cloud.positions.len(),
        dropped: cloud.dropped,
        duplicates: merge::duplicates(&cloud.positions),
        summary,
        normals: cloud.normals.is_some(),
        notes: &cloud.notes,
    };
    if args.json {
        return terminal::print(serde_json::to_string(&info)?);
    }
    info.notes.iter().for_each(terminal::note);
    let color = info.summary.mean_color.map_or("none".into(), |[r, g, b]| format!("{r:.1} {g:.1} {b:.1}"));
    let rows = [
        ("file", name.to_string()),
        ("points", info.points.to_string()),
        ("not finite", info.dropped.to_string()),
        ("duplicates", info.duplicates.to_string()),
        ("min", info.summary.min.map(coordinate).join(" ")),
        ("max", info.summary.max.map(coordinate).join(" ")),
        ("mean color", color),
        ("normals", if info.normals { "yes" } else { "none" }.into()),
    ];
    terminal::print(terminal::columns(&rows.map(|(label, value)| vec![label.into(), value]), 2))
}

/// A float's 0.1 as 0.1, not as 0.10000000149011612.
fn coordinate(x: f64) -> String {
    let shortest = if f64::from(x as f32) == x { format!("{:?}", x as f32) } else { format!("{x:?}") };
    shortest.trim_end_matches(".0").into()
}
