//! How to score: the options that `score` and `batch` share.

use std::path::PathBuf;

use anyhow::Result;
use clap::builder::{PossibleValuesParser, TypedValueParser};

use super::input;
use crate::report::{Ignore, Options};

#[derive(clap::Args, Debug)]
pub struct Settings {
    /// A built-in model (default, patch, local, cells, geometry), or a file that `train` wrote
    #[arg(long, value_name = "NAME|FILE", default_value = "default")]
    pub model: String,
    /// Leave these out of the score, such as color for a geometry codec. PSNRs stay as they are
    #[arg(long, value_name = "WHAT", value_delimiter = ',', value_parser = ignored())]
    pub ignore: Vec<Ignore>,
    /// Remove a small shift, turn or scale from the distorted cloud first
    #[arg(long)]
    pub align: bool,
    /// Score for a viewer who sees the whole cloud this many pixels across
    #[arg(long, value_name = "PIXELS", value_parser = positive)]
    pub screen: Option<f64>,
    /// How many bits the colors have, where the files do not say [default: a guess, which a note states]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(1..=32))]
    pub color_bits: Option<u8>,
    /// A file with the reference's points and their normals, for D2
    #[arg(long, value_name = "FILE")]
    pub normals: Option<PathBuf>,
    /// The peak of geometry PSNR [default: 2^bits - 1 for a voxelized reference, else its longest side]
    #[arg(long, value_name = "P", value_parser = positive)]
    pub peak: Option<f64>,
    /// The distance within which a point counts for precision and recall [default: the reference's radius]
    #[arg(long, value_name = "DISTANCE", value_parser = positive)]
    pub threshold: Option<f64>,
}

pub fn positive(text: &str) -> Result<f64, &'static str> {
    text.parse().ok().filter(|value: &f64| value.is_finite() && *value > 0.0).ok_or("give a number above zero")
}

fn ignored() -> impl TypedValueParser<Value = Ignore> {
    PossibleValuesParser::new(Ignore::ALL.map(Ignore::name)).try_map(|name| Ignore::named(&name).ok_or("unknown"))
}

impl Settings {
    pub fn options(&self) -> Result<Options> {
        let Self { peak, threshold, align, screen, .. } = *self;
        Ok(Options { scorer: input::scorer(&self.model)?, peak, threshold, ignore: self.ignore.clone(), align, screen })
    }
}
