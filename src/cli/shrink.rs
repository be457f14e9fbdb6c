//! `pointgrade shrink`: the smallest Draco file that reaches a score.

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use serde::Serialize;

use super::output::{Kind, Output};
use super::settings::positive;
use super::{input, terminal};
use crate::formats::Format;
use crate::report::Options;
use crate::shrink::{Attempt, Shrunk, shrink};

const EXAMPLES: &str = "\
Examples:
  pointgrade shrink scan.laz --target 4.5 -o scan.drc
  pointgrade shrink statue.ply --target 4 --screen 1000 -o web.drc";

/// Compresses a cloud with Draco, to the fewest bits that reach a score
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// A cloud in any format
    cloud: PathBuf,
    /// The score to reach, from 1 (bad) to 5 (excellent)
    #[arg(long, value_name = "SCORE", value_parser = score)]
    target: f64,
    /// The Draco file to write
    #[arg(short, long, value_name = "OUT.drc")]
    output: PathBuf,
    /// Score for a viewer who sees the whole cloud this many pixels across, and try fewer points too
    #[arg(long, value_name = "PIXELS", value_parser = positive)]
    screen: Option<f64>,
    /// How many bits the colors have, where the file does not say [default: a guess, which a note states]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(1..=32))]
    color_bits: Option<u8>,
    /// Print one line of JSON
    #[arg(long)]
    json: bool,
}

fn score(text: &str) -> Result<f64, &'static str> {
    text.parse().ok().filter(|score| (1.0..=5.0).contains(score)).ok_or("give a score from 1 to 5")
}

#[derive(Serialize)]
struct Outcome<'a> {
    schema: u32,
    #[serde(flatten)]
    chosen: Attempt,
    attempts: &'a [Attempt],
    notes: &'a [String],
}

pub fn run(args: Args) -> Result<()> {
    let extension = args.output.extension().unwrap_or_default().to_string_lossy().to_lowercase();
    let names_another_format = extension != "drc" && extension != "bin" && Format::EXTENSIONS.contains(&&*extension);
    ensure!(!names_another_format, "shrink writes Draco, so name the output .drc, not .{extension}");
    let output = Output::new(&args.output, Kind::Draco, [&args.cloud])?;
    ensure!(!(args.json && output.is_stdout()), "the file and the JSON cannot both go to standard output");

    let mut cloud = input::cloud(&args.cloud)?;
    if let Some(bits) = args.color_bits {
        cloud.set_color_bits(bits);
    }
    let mut attempts = Vec::new();
    let progress = |attempt: &Attempt| {
        if !args.json {
            terminal::say(format_args!("tried {}", describe(attempt)));
        }
        attempts.push(*attempt);
    };
    let options = Options { screen: args.screen, ..Options::default() };
    let Shrunk { attempt, file } = shrink(&cloud, args.target, &options, progress)
        .with_context(|| format!("nothing was written for {}", args.cloud.display()))?;
    output.write(file)?;

    let losses = [
        (cloud.dropped > 0).then(|| {
            format!("Left out {} with a coordinate that is not finite.", terminal::count(cloud.dropped, "point"))
        }),
        cloud.normals.is_some().then(|| "The normals were left out.".into()),
    ];
    let notes: Vec<_> = cloud.notes.into_iter().chain(losses.into_iter().flatten()).collect();
    if args.json {
        let outcome = Outcome { schema: 1, chosen: attempt, attempts: &attempts, notes: &notes };
        return terminal::print(serde_json::to_string(&outcome)?);
    }
    notes.iter().for_each(terminal::note);
    let line = format!("{}: {}", args.output.display(), describe(&attempt));
    if output.is_stdout() {
        terminal::say(line);
        return Ok(());
    }
    terminal::print(line)
}

fn describe(&Attempt { bits, bytes, score, points }: &Attempt) -> String {
    format!(
        "{}, {}, {bytes} bytes, score {score:.2}",
        terminal::count(bits.into(), "bit"),
        terminal::count(points, "point")
    )
}
