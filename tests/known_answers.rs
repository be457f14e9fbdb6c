//! Features and metrics against what other programs and papers give on real clouds.

mod common;

use std::collections::HashMap;
use std::path::Path;

use pointgrade::Cloud;
use pointgrade::{Options, Reference, Report};

type Row = HashMap<String, String>;

fn read(path: &Path) -> Cloud {
    pointgrade::read("cloud", &std::fs::read(path).unwrap()).unwrap()
}

fn rows(path: &Path) -> Vec<Row> {
    csv::Reader::from_path(path).unwrap().deserialize().map(Result::unwrap).collect()
}

fn numbers(row: &Row) -> impl Iterator<Item = (&String, f64)> {
    row.iter().filter_map(|(name, cell)| Some((name, cell.parse().ok()?)))
}

fn report(reference: &Reference, distorted: &Path) -> Report {
    reference.compare(read(distorted), &Options::default()).unwrap().report
}

#[test]
#[ignore = "needs the outside data"]
fn metrics_equal_pc_error() {
    let (data, shared) = (common::data(), common::shared());
    for row in rows(&shared.join("tables/pc_error.csv")) {
        let reference = Reference::new(read(&data.join(&row["reference"]))).unwrap();
        let options = Options { peak: Some(1023.0), ..Options::default() };
        let report = reference.compare(read(&data.join(&row["distorted"])), &options).unwrap().report;
        for (name, expected) in numbers(&row) {
            let (found, tolerance) =
                (report.metrics.get(name).unwrap(), if name.ends_with("psnr") { 1e-3 } else { 1e-4 * expected });
            assert!((found - expected).abs() <= tolerance, "{name} of {}: {found}, not {expected}", row["distorted"]);
        }
    }
}

#[test]
#[ignore = "needs the outside data"]
fn local_features_are_near_the_published_ones() {
    let (data, shared) = (common::data(), common::shared());
    let mut references = HashMap::new();
    let mut worst = (0.0, String::new());
    for row in rows(&shared.join("tables/local-features-check.csv")) {
        let distorted = data.join("rated").join(&row["distorted"]);
        let reference = references
            .entry(distorted.with_file_name("reference.ply"))
            .or_insert_with_key(|path| Reference::new(read(path)).unwrap());
        let features = report(reference, &distorted).features;
        for (name, expected) in numbers(&row) {
            let gap = (features[&pointgrade::internal::features::Feature::named(name).unwrap()] - expected).abs();
            if gap > worst.0 || gap.is_nan() {
                worst = (gap, format!("{name} of {}", row["distorted"]));
            }
        }
    }
    println!("largest gap: {worst:?}");
    assert!(worst.0 < 0.03 && !worst.1.is_empty(), "{worst:?}");
}

#[test]
#[ignore = "needs the outside data and CloudCompare"]
fn roughness_equals_cloudcompare() {
    use pointgrade::internal::features::{shape::Shape, surface};
    use pointgrade::internal::search::{LANES, Tree};

    let data = common::data();
    let (folder, path) = (tempfile::tempdir().unwrap(), data.join("bench/reference.ply"));
    let (tree, rows) = Tree::new(read(&path).positions.into_iter().zip(0..));
    let shape = Shape::new(tree, Vec::new());
    let out = folder.path().join("roughness.asc");
    let run = std::process::Command::new("CloudCompare")
        .env("QT_QPA_PLATFORM", "offscreen")
        .args(["-SILENT", "-AUTO_SAVE", "OFF", "-C_EXPORT_FMT", "ASC", "-O", path.to_str().unwrap()])
        .args(["-ROUGH", &shape.radius.to_string(), "-SAVE_CLOUDS", "FILE", out.to_str().unwrap()])
        .output();
    assert!(run.expect("the tests on real data need CloudCompare on PATH").status.success());
    let text = std::fs::read_to_string(out).unwrap();
    let theirs: Vec<f32> = text.lines().map(|line| line.rsplit(' ').next().unwrap().parse().unwrap()).collect();

    let ours = surface::Surface((0..surface::pieces(&shape)).map(|piece| surface::fit(&shape, piece, false)).collect());
    let gap = |(slot, &row): (usize, &u32)| (ours.leaf(slot / LANES)[1][slot % LANES] - theirs[row as usize]).abs();
    let gaps: Vec<f32> = rows.iter().enumerate().filter(|(_, row)| !theirs[**row as usize].is_nan()).map(gap).collect();
    let equal = gaps.iter().filter(|&&gap| gap < 1e-3).count();
    println!("{equal} of {} within 0.001 of a voxel", gaps.len());
    assert!(gaps.len() > 800_000 && equal * 100 >= gaps.len() * 99);
}
