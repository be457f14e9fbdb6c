//! pc_error's lines. Scripts look for these exact labels, with their spaces.

use super::Args;
use crate::features::metrics::{ColorSpace, Measured, REFLECTANCE_PEAK, Squares, geometry_psnr, psnr};

/// The version of pc_error whose output this is. Scripts read it from the end of the first line.
const MPEG_VERSION: &str = "0.14.2";

/// A number as C's `%.9g` prints it.
pub fn number(value: impl Into<f64>) -> String {
    let value: f64 = value.into();
    let scientific = format!("{value:.8e}");
    let Some((digits, exponent)) = scientific.split_once('e') else { return scientific };
    let exponent: i32 = exponent.parse().unwrap_or_default();
    let trim = |text: &str| match text.contains('.') {
        true => text.trim_end_matches('0').trim_end_matches('.').to_string(),
        false => text.to_string(),
    };
    match exponent {
        -4..9 => trim(&format!("{value:.*}", (8 - exponent) as usize)),
        _ => format!("{}e{exponent:+03}", trim(digits)),
    }
}

/// The version and the settings.
pub fn heading(args: &Args) -> Vec<String> {
    let path = |path: Option<&std::path::PathBuf>| path.map(|path| path.display().to_string()).unwrap_or_default();
    let settings = [
        ("infile1:", path(Some(&args.reference))),
        ("infile2:", path(Some(&args.distorted))),
        ("normal1:", path(args.normals())),
        ("singlePass:", number(args.single_pass)),
        ("hausdorff:", number(args.hausdorff)),
        ("color:", number(args.color)),
        ("lidar:", number(args.lidar)),
        ("resolution:", number(args.resolution)),
        ("dropDuplicates:", number(args.dropdups)),
        ("neighborsProc:", number(args.neighbors_proc)),
        ("averageNormals:", number(args.average_normals)),
        ("mseSpace:", number(args.mse_space)),
        ("nbThreads:", number(args.nb_threads.unwrap_or(1))),
    ];
    let mut lines = vec![
        format!("PCC quality measurement software, version {MPEG_VERSION}"),
        format!("Computed by pointgrade {}, in the format of MPEG's pc_error", env!("CARGO_PKG_VERSION")),
        String::new(),
    ];
    lines.extend(settings.map(|(label, value)| format!("{label:16}{value}")));
    lines.extend(args.single_pass.then(|| "force running a single pass".to_string()));
    lines.push(String::new());
    lines
}

/// What is said of a file that was read.
pub fn reading(args: &Args, file: &str, last_point: [f64; 3], duplicates: usize) -> Vec<String> {
    let point = last_point.map(number).join(" ");
    let mut lines = vec![format!("Verifying if the data is loaded correctly.. The last point is: {point}")];
    if duplicates > 0 && args.dropdups > 0 {
        let fate = if args.dropdups == 1 { "dropped" } else { "averaged" };
        lines.push(format!("WARNING: {duplicates} points with same coordinates found and {fate}"));
    }
    lines.push(format!("Reading {file} done."));
    lines
}

/// How to print the figures.
pub struct Style {
    pub peak: f64,
    pub color_space: ColorSpace,
    pub hausdorff: bool,
}

impl Style {
    /// Each direction that was measured, and the worse of the two.
    pub fn blocks(&self, forward: &Measured, backward: Option<&Measured>) -> Vec<String> {
        let mut lines = vec!["1. Use infile1 (A) as reference, loop over A, use normals on B. (A->B).".to_string()];
        lines.extend(self.block('1', forward));
        if let Some(backward) = backward {
            lines.push("2. Use infile2 (B) as reference, loop over B, use normals on A. (B->A).".to_string());
            lines.extend(self.block('2', backward));
            lines.push("3. Final (symmetric).".to_string());
            lines.extend(self.block('F', &forward.worse(backward)));
        }
        lines
    }

    fn block(&self, mark: char, measured: &Measured) -> Vec<String> {
        let mut lines = Vec::new();
        let mut line = |label: String, value: f64| lines.push(format!("{label:22}: {}", number(value)));

        let kinds = [("p2point", Some(measured.point)), ("p2plane", measured.plane)];
        let geometry = kinds.into_iter().filter_map(|(kind, squares)| Some((kind, squares?)));
        for (kind, Squares { mean, .. }) in geometry.clone() {
            line(format!("   mse{mark}      ({kind})"), mean);
            line(format!("   mse{mark},PSNR ({kind})"), geometry_psnr(self.peak, mean));
        }
        for (kind, Squares { max, .. }) in geometry.filter(|_| self.hausdorff) {
            let mark = if mark == 'F' { ' ' } else { mark };
            line(format!("   h.       {mark}({kind})"), max);
            line(format!("   h.,PSNR  {mark}({kind})"), geometry_psnr(self.peak, max));
        }

        let colors = [
            ("   ", measured.color, self.color_space.peaks()),
            (" h.", measured.color_max.filter(|_| self.hausdorff), ColorSpace::Rgb.peaks()),
        ];
        for (start, errors, peaks) in colors {
            for (channel, &error) in errors.iter().flatten().enumerate() {
                line(format!("{start}c[{channel}],    {mark}"), error);
            }
            for (channel, &error) in errors.iter().flatten().enumerate() {
                line(format!("{start}c[{channel}],PSNR{mark}"), psnr(peaks[channel], error));
            }
        }

        if let Some(Squares { mean, max }) = measured.reflectance {
            for (start, error) in [("   ", mean)].into_iter().chain(self.hausdorff.then_some((" h.", max))) {
                line(format!("{start}r,       {mark}"), error);
                line(format!("{start}r,PSNR   {mark}"), psnr(REFLECTANCE_PEAK, error));
            }
        }
        lines
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn numbers_are_as_c_prints_them() {
        let cases = [
            (0.0, "0"),
            (1023.0, "1023"),
            (100_000_000.0, "100000000"),
            (999_999_999.6, "1e+09"),
            (f64::from(1.023f32), "1.023"),
            (0.000_384_020_471_2, "0.000384020471"),
            (8.597_492_08e-5, "8.59749208e-05"),
            (-2.5, "-2.5"),
            (f64::INFINITY, "inf"),
        ];
        for (value, text) in cases {
            assert_eq!(super::number(value), text);
        }
    }
}
