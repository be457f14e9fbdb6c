//! `pointgrade pc-error`: a stand-in for MPEG's pc_error. `docs/pc-error.md` lists the differences.

mod arguments;
mod print;

use std::time::Instant;

use anyhow::{Context, Result};

pub use arguments::{Args, by_program_name};

use super::{input, terminal};
use crate::cloud::{Cloud, merge};
use crate::features::distances;
use crate::features::metrics::{self, ColorSpace, Points, Rules, TiedColors};
use crate::parallel;
use crate::report::{Duplicates, Prepared};
use print::{Style, number};

pub fn run(args: Args) -> Result<()> {
    let mut lines = print::heading(&args);
    let done = compare(&args, &mut lines);
    terminal::print(lines.join("\n") + "\n")?;
    done
}

/// Adds what pc_error prints to `lines`, as far as it gets.
fn compare(args: &Args, lines: &mut Vec<String>) -> Result<()> {
    let (mut reference, normals, mut distorted) = read(args)?;
    let started = Instant::now();
    let warnings = drop_unused(args, &mut reference, &mut distorted);
    let [last_of_reference, last_of_distorted] = [&reference, &distorted].map(last_point);
    let said_of_normals = match normals {
        Some(cloud) => print::reading(args, "normal 1", last_point(&cloud), merge::duplicates(&cloud.positions)),
        None => args.normals().map(|_| "Normals loaded from file1.".to_string()).into_iter().collect(),
    };

    let duplicates = [Duplicates::KeepAll, Duplicates::KeepFirst, Duplicates::Average][usize::from(args.dropdups)];
    let prepare = |cloud| Prepared::with_duplicates(cloud, duplicates);
    let (reference, distorted) = parallel::join(|| prepare(reference), || prepare(distorted));
    let (reference, distorted) = (reference?, distorted?);
    let [old, new] = [&reference, &distorted].map(|cloud| cloud.shape.tree.points());
    lines.extend(print::reading(args, "file 1", last_of_reference, reference.points() - old));
    lines.extend(said_of_normals);
    lines.extend(print::reading(args, "file 2", last_of_distorted, distorted.points() - new));

    let peak = peak(args, &reference, lines)?;
    let ratio = number(new as f32 / old as f32);
    lines.push(format!("Point cloud sizes for org version, dec version, and the scaling ratio: {old}, {new}, {ratio}"));
    if reference.given_normals().is_some() {
        lines.push("Calculate D2 with normal calculated from cloudA.".into());
    }
    lines.extend(["Normals prepared.", ""].into_iter().chain(warnings).map(String::from));
    lines.extend(measure(args, &reference, &distorted, peak));
    let seconds = number(started.elapsed().as_millis() as f64 / 1000.0);
    lines.push(format!("Job done! {seconds} seconds elapsed (excluding the time to load the point clouds)."));
    Ok(())
}

/// The reference with its normals, the file that those came from if it is another, and the distorted cloud.
fn read(args: &Args) -> Result<(Cloud, Option<Cloud>, Cloud)> {
    let normals_file = args.normals().filter(|&path| *path != args.reference);
    let (reference, (normals, distorted)) = parallel::join(
        || input::cloud(&args.reference),
        || parallel::join(|| normals_file.map(|path| input::cloud(path)).transpose(), || input::cloud(&args.distorted)),
    );
    let (mut reference, normals, mut distorted) = (reference?, normals?, distorted?);
    if let Some(normals) = &normals {
        reference.take_normals(normals)?;
    }
    anyhow::ensure!(args.normals().is_none() || reference.normals.is_some(), "{} has no normals", reference.name);
    distorted.adopt(&reference.convention());
    for cloud in [Some(&reference), normals.as_ref(), Some(&distorted)].into_iter().flatten() {
        cloud.notes.iter().for_each(|note| terminal::note(format_args!("{}: {note}", cloud.name)));
        if cloud.dropped > 0 {
            let points = terminal::count(cloud.dropped, "point");
            terminal::note(format_args!("{}: Left out {points} with a coordinate that is not finite.", cloud.name));
        }
    }
    Ok((reference, normals, distorted))
}

/// Takes away the attributes that will not be compared. Gives pc_error's warnings about them.
fn drop_unused(args: &Args, reference: &mut Cloud, distorted: &mut Cloud) -> Vec<&'static str> {
    let color = args.color && reference.colors.is_some() && distorted.colors.is_some();
    let reflectance = args.lidar && reference.reflectance.is_some() && distorted.reflectance.is_some();
    distorted.normals = None;
    for cloud in [reference, distorted] {
        cloud.colors.take_if(|_| !color);
        cloud.reflectance.take_if(|_| !reflectance);
    }
    let warnings = [
        (args.color && !color, "WARNING: no color properties in input files, disabling color metrics."),
        (args.lidar && !reflectance, "WARNING: no reflectance property in input files, disabling reflectance metrics."),
        (
            reflectance && args.neighbors_proc != 0,
            "WARNING: reflectance metrics are computed without neighborsProc parameter.",
        ),
    ];
    warnings.into_iter().filter_map(|(applies, warning)| applies.then_some(warning)).collect()
}

fn last_point(cloud: &Cloud) -> [f64; 3] {
    let position = cloud.positions.last().copied().unwrap_or_default();
    [0, 1, 2].map(|axis| cloud.origin[axis] + f64::from(position[axis]))
}

fn peak(args: &Args, reference: &Prepared, lines: &mut Vec<String>) -> Result<f64> {
    let peak = if args.resolution > 0.0 {
        // The misspelling is pc_error's.
        lines.push(format!("Imported intrinsic resoluiton: {}", number(args.resolution)));
        args.resolution.into()
    } else {
        let [least, most] = metrics::spacing_range(&reference.shape.tree)
            .with_context(|| format!("{} has no spacing to take the peak from: give --resolution", reference.name))?;
        let range = format!("{}, {}", number(least), number(most));
        lines.push(format!("Minimum and maximum NN distances (intrinsic resolutions): {range}"));
        most
    };
    lines.push(format!("Peak distance for PSNR: {}", number(peak)));
    Ok(peak)
}

/// The blocks of figures.
fn measure(args: &Args, reference: &Prepared, distorted: &Prepared, peak: f64) -> Vec<String> {
    let color_space = match args.mse_space {
        0 => ColorSpace::Rgb,
        8 => ColorSpace::YCoCg,
        _ => ColorSpace::YCbCr,
    };
    let tied_colors = match args.neighbors_proc {
        0 => TiedColors::Single,
        2 if args.dropdups == 2 => TiedColors::WeightedMean,
        3 => TiedColors::MostAlike,
        4 => TiedColors::LeastAlike,
        _ => TiedColors::Mean,
    };
    let rules = Rules { color_space, tied_colors, one_normal: !args.average_normals, threshold: None };
    let weights = |cloud: &Prepared| if tied_colors == TiedColors::WeightedMean { cloud.weights() } else { Vec::new() };
    let normals = reference.given_normals();
    // Lending normals takes the matches of both directions.
    let [forward, backward] = if args.single_pass && normals.is_none() {
        let (from, to) = (&reference.shape, &distorted.shape);
        [distances::find_all_matches(&from.tree, &to.tree, from.tolerance()), Vec::new()]
    } else {
        reference.matches_both_ways(&distorted.shape.tree)
    };
    let pair = metrics::Pair {
        reference: Points { weights: &weights(reference), ..reference.attributes() },
        distorted: Points { weights: &weights(distorted), ..distorted.attributes() },
        matches: [&forward, &backward],
        normals,
    };
    let style = Style { peak, color_space, hausdorff: args.hausdorff };
    if args.single_pass {
        return style.blocks(&pair.forward(rules), None);
    }
    let [forward, backward] = pair.both_ways(rules);
    style.blocks(&forward, Some(&backward))
}
