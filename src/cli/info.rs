//! `pointgrade info`: what the reader finds in a file.

use std::path::PathBuf;

use crate::cloud::merge;
use crate::formats::{self, Format};
use crate::parallel;
use anyhow::Result;
use serde::Serialize;

use super::{input, terminal};

const EXAMPLES: &str = "\
Examples:
  pointgrade info scan.ply
  pointgrade info scan.laz --json";

/// Describes a file's points as they are read, before duplicates are merged
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// A cloud in any format
    file: PathBuf,
    /// Print one line of JSON
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Info<'a> {
    schema: u32,
    name: &'a str,
    format: Format,
    points: usize,
    dropped: usize,
    duplicates: usize,
    min: [f64; 3],
    max: [f64; 3],
    mean_color: Option<[f64; 3]>,
    mean_reflectance: Option<f64>,
    normals: bool,
    notes: &'a [String],
}

pub fn run(args: Args) -> Result<()> {
    let (name, bytes) = (args.file.to_string_lossy(), input::cloud_bytes(&args.file)?);
    let format = formats::check(&name, &bytes, bytes.len() as u64)?.format;
    let cloud = formats::read(&name, &bytes)?;
    drop(bytes);
    let (duplicates, ([min, max], mean_color)) =
        parallel::join(|| merge::duplicates(&cloud.positions), || (cloud.bounds(), cloud.mean_color()));
    let mean = |values: &Vec<f32>| values.iter().copied().map(f64::from).sum::<f64>() / values.len() as f64;
    let info = Info {
        schema: 1,
        name: &name,
        format,
        points: cloud.positions.len(),
        dropped: cloud.dropped,
        duplicates,
        min,
        max,
        mean_color,
        mean_reflectance: cloud.reflectance.as_ref().map(mean),
        normals: cloud.normals.is_some(),
        notes: &cloud.notes,
    };
    if args.json {
        return terminal::print(serde_json::to_string(&info)?);
    }
    info.notes.iter().for_each(terminal::note);
    let color = info.mean_color.map_or("none".into(), |[r, g, b]| format!("{r:.1} {g:.1} {b:.1}"));
    let rows = [
        ("file", name.to_string()),
        ("format", format.name().into()),
        ("points", info.points.to_string()),
        ("not finite", info.dropped.to_string()),
        ("duplicates", info.duplicates.to_string()),
        ("min", info.min.map(coordinate).join(" ")),
        ("max", info.max.map(coordinate).join(" ")),
        ("mean color", color),
        ("mean reflectance", info.mean_reflectance.map_or("none".into(), |mean| (mean as f32).to_string())),
        ("normals", if info.normals { "yes" } else { "none" }.into()),
    ];
    terminal::print(terminal::columns(&rows.map(|(label, value)| vec![label.into(), value]), 2))
}

/// A float's 0.1 as 0.1, not as 0.10000000149011612.
fn coordinate(x: f64) -> String {
    let shortest = if f64::from(x as f32) == x { format!("{:?}", x as f32) } else { format!("{x:?}") };
    shortest.trim_end_matches(".0").into()
}
