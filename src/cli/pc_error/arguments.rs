//! pc_error's command line, in the syntax of 0.13 and later (`--name=value`, `-c 1`) and of 0.12 (`--name value`, `-c`).

use std::ffi::OsString;
use std::path::PathBuf;

use clap::builder::{BoolishValueParser, OsStringValueParser, TypedValueParser};
use clap::{Arg, ArgAction, value_parser};

const EXAMPLE: &str = "\
Example:
  pointgrade pc-error -a original.ply -b decoded.ply -n normals.ply --color=1 --resolution=1023

A switch takes 0 or 1, and alone means 1. This command also runs when the program is named pc_error or pc_error_d.";

/// Stand in for MPEG's pc_error: its options, its defaults and its output
#[derive(clap::Parser)]
#[command(args_override_self = true, after_help = EXAMPLE)]
pub struct Args {
    /// The reference
    #[arg(short = 'a', long = "fileA", value_name = "FILE", allow_hyphen_values = true)]
    pub reference: PathBuf,
    /// The decoded cloud
    #[arg(short = 'b', long = "fileB", value_name = "FILE", allow_hyphen_values = true)]
    pub distorted: PathBuf,
    /// The reference's positions with normals [default: the reference's own normals, if it has any]
    #[arg(short = 'n', long = "inputNorm", value_name = "FILE")]
    // Scripts pass an empty word for no file, which the parser of paths refuses.
    #[arg(value_parser = OsStringValueParser::new().map(PathBuf::from))]
    normals: Option<PathBuf>,
    /// Measure from A to B only
    #[arg(short = 's', long = "singlePass", switch = false)]
    pub single_pass: bool,
    /// Print the largest errors too
    #[arg(short = 'd', long, switch = false)]
    pub hausdorff: bool,
    /// Compare color
    #[arg(short = 'c', long, switch = false)]
    pub color: bool,
    /// Compare reflectance
    #[arg(short = 'l', long, switch = false)]
    pub lidar: bool,
    /// The peak of geometry PSNR. 0 takes the largest distance from a point of A to its nearest neighbor
    #[arg(short = 'r', long, value_name = "PEAK", default_value_t = 0.0, value_parser = peak)]
    #[arg(allow_negative_numbers = true)]
    pub resolution: f32,
    /// Points at one position: 0 keeps all, 1 the first, 2 the first with their mean color and reflectance
    #[arg(long, value_name = "N", default_value_t = 2, value_parser = value_parser!(u8).range(0..=2), bare_is_one = ())]
    pub dropdups: u8,
    /// The color of tied matches: 0 one of them, 1 their mean, 2 weighted by merged points, 3 most alike, 4 least alike
    #[arg(long = "neighborsProc", value_name = "N", default_value_t = 1, bare_is_one = ())]
    #[arg(value_parser = value_parser!(u8).range(0..=4))]
    pub neighbors_proc: u8,
    /// Average point-to-plane errors and normals over tied matches
    #[arg(long = "averageNormals", switch = true)]
    pub average_normals: bool,
    /// The color space: 0 RGB, 1 BT.709 YCbCr, 8 YCoCg-R
    #[arg(long = "mseSpace", value_name = "N", default_value_t = 1, value_parser = color_space, bare_is_one = ())]
    pub mse_space: u8,
    /// How many threads to use; the results are the same for any number [default: one per core]
    #[arg(long = "nbThreads", value_name = "N", value_parser = value_parser!(u16).range(0..=1024), bare_is_one = ())]
    pub nb_threads: Option<u16>,
}

impl Args {
    /// The file of `-n`, unless that is empty.
    pub fn normals(&self) -> Option<&PathBuf> {
        self.normals.as_ref().filter(|path| !path.as_os_str().is_empty())
    }
}

/// The two kinds of option that pc_error has and clap lacks.
trait Syntax {
    fn bare_is_one(self, _: ()) -> Self;
    fn switch(self, default: bool) -> Self;
}

impl Syntax for Arg {
    fn bare_is_one(self, (): ()) -> Self {
        self.num_args(0..=1).default_missing_value("1")
    }

    fn switch(self, default: bool) -> Self {
        self.action(ArgAction::Set)
            .value_name("0|1")
            .value_parser(BoolishValueParser::new())
            .hide_possible_values(true)
            .default_value(if default { "1" } else { "0" })
            .bare_is_one(())
    }
}

fn peak(text: &str) -> Result<f32, &'static str> {
    text.parse().ok().filter(|peak: &f32| peak.is_finite() && *peak >= 0.0).ok_or("it must be a number of 0 or more")
}

fn color_space(text: &str) -> Result<u8, &'static str> {
    text.parse().ok().filter(|space| [0, 1, 8].contains(space)).ok_or("it must be 0, 1 or 8")
}

/// Turns the command line of a program named `pc_error` or `pc_error_d` into that of `pointgrade pc-error`.
pub fn by_program_name(words: impl IntoIterator<Item = OsString>) -> Vec<OsString> {
    let mut words: Vec<OsString> = words.into_iter().collect();
    let program = words.first().map(PathBuf::from).unwrap_or_default();
    if program.file_stem().is_some_and(|name| name == "pc_error" || name == "pc_error_d") {
        words.splice(..1, ["pointgrade".into(), "pc-error".into()]);
    }
    words
}
